#include "checks/fixes/MissingCall.h"
#include "checks/fixes/Layout.h"

namespace clang::tidy::gpu {

static bool statementEncloses(Unit &U, const Stmt &Outer, const Stmt *Inner,
                              const Routine &In) {
  while (Inner && Inner != &Outer)
    Inner = U.Code.parentOf(Inner, In);
  return Inner;
}

static const Stmt *statementToPrecede(Unit &U, const Routine &In,
                                      const Expr *Anchor,
                                      ArrayRef<const Expr *> Apart) {
  const Stmt *Best = nullptr;
  for (const Stmt *S = Anchor; S; S = U.Code.parentOf(S, In)) {
    if (isa<SwitchCase, LabelStmt>(S) ||
        llvm::any_of(Apart, [&](const Expr *E) {
          return statementEncloses(U, *S, E, In);
        }))
      break;
    if (isa_and_nonnull<CompoundStmt>(U.Code.parentOf(S, In)))
      Best = S;
    // Outside a branch, the call would run when nothing needs it.
    if (Best && isa_and_nonnull<IfStmt>(U.Code.parentOf(S, In)))
      break;
  }
  return Best;
}

/// Whether the plain name means \p Named at the statement.
static bool isNameInScope(Unit &U, const ValueDecl &Named, const Stmt *At,
                          const Routine &In) {
  const auto Means = [&](const Decl *Each) {
    const auto *Other = dyn_cast<NamedDecl>(Each);
    return Other && Other->getDeclName() == Named.getDeclName();
  };
  for (const Stmt *Outer = U.Code.parentOf(At, In); Outer;
       At = Outer, Outer = U.Code.parentOf(Outer, In))
    for (const Stmt *Earlier : Outer->children()) {
      if (Earlier == At)
        break;
      if (const auto *Declared = dyn_cast_or_null<DeclStmt>(Earlier);
          Declared && llvm::any_of(Declared->decls(), Means))
        return llvm::is_contained(Declared->decls(), &Named);
    }
  if (llvm::any_of(In.Function->parameters(), Means))
    return llvm::is_contained(In.Function->parameters(), &Named);
  return isa<FieldDecl>(Named) && !In.Lambda &&
         Named.getDeclContext() == In.Class;
}

/// The last statement of the block that ends at \p End, or the jump that stands
/// there.
static const Stmt *statementAtScopeEnd(SourceLocation End, const Routine &In) {
  const Stmt *Found = nullptr;
  anyNode(In.Roots.back(), [&](const Stmt &S) {
    if (const auto *Block = dyn_cast<CompoundStmt>(&S))
      for (const Stmt *Each : Block->body())
        if (Block->getRBracLoc() == End || Each->getBeginLoc() == End)
          Found = Each;
    return Found != nullptr;
  });
  return Found;
}

/// It is indented as the block's statements are, not as its brace is.
static FixItHint insertBeforeBrace(Unit &U, SourceLocation Brace,
                                   const Stmt &Last, const std::string &Text) {
  FixItHint Edit = insertBefore(U, Span::covering(U, Brace), {Text});
  if (StringRef(Edit.CodeToInsert).contains('\n'))
    Edit.CodeToInsert.insert(
        0, Lexer::getIndentationForLine(
               U.Sources.getExpansionLoc(Last.getBeginLoc()), U.Sources)
               .substr(Lexer::getIndentationForLine(Brace, U.Sources).size()));
  return Edit;
}

OrRefusal<MissingCall> insertCall(Unit &U, const flow::Event &Before,
                                  ArrayRef<const Expr *> Apart,
                                  ArrayRef<const ValueDecl *> Named,
                                  std::string Text) {
  const Routine &In = Before.At ? Before.root() : *Before.Run->In;
  const Stmt *Next = Before.At
                         ? statementToPrecede(U, In, Before.anchor(), Apart)
                         : statementAtScopeEnd(Before.Loc, In);
  const bool IsAtBrace =
      Next && !Before.At && Next->getBeginLoc() != Before.Loc;
  if (!Next || !(IsAtBrace ? Before.Loc : Next->getBeginLoc()).isFileID())
    return Refusal{Before.place(), "no statement between the write and this "
                                   "use can take the call"};
  if (llvm::any_of(Named, [&](const ValueDecl *Each) {
        return !Each || !In.Function || !isNameInScope(U, *Each, Next, In);
      }))
    return Refusal{Before.place(), "what the call needs has no name here"};
  const FixItHint Edit =
      IsAtBrace ? insertBeforeBrace(U, Before.Loc, *Next, Text + ";")
                : insertBefore(U, Span::covering(U, Next->getSourceRange()),
                               {Text + ";"});
  return MissingCall{std::move(Text), Edit};
}

OrRefusal<MissingCall> insertWait(Unit &U, const flow::Meeting &Bug) {
  const flow::Work &Queued = *Bug.Cause->By;
  const auto [Head, Tail] = StringRef(Queued.Rule->Remedy).split("{0}");
  if (Queued.Rule->Remedy.empty())
    return Refusal{Queued.Loc, "the library's description names no wait"};
  std::string Text = Head.str();
  SmallVector<const ValueDecl *, 1> Named;
  if (Head.size() != Queued.Rule->Remedy.size()) {
    Named.push_back(Queued.Queue ? plainNameOf(*Bug.Line, *Queued.Queue.Object)
                                 : nullptr);
    if (!Named.front() || Named.front()->getType()->isPointerType())
      return Refusal{Queued.Loc, "the queue has no name here"};
    Text += shortName(*Named.front()) + Tail.str();
  }
  return insertCall(U, *Bug.Use, Bug.Cause->anchor(), Named, Text);
}

const ValueDecl *plainNameOf(const flow::Timeline &Line,
                             const flow::Tracked &Object) {
  if (!isa_and_nonnull<FieldDecl>(Object.Name))
    return Object.Name;
  const flow::Slot *Own =
      Line.This ? Line.This.Object->Members.lookup(Object.Name) : nullptr;
  return Own && Own->Held.Object == &Object ? Object.Name : nullptr;
}

std::string quotedName(const flow::Tracked &Object, StringRef Otherwise) {
  // A half has the name of its pair.
  const flow::Tracked &Named = Object.isHalf() ? *Object.Holder : Object;
  return Named.Name ? "'" + shortName(*Named.Name) + "'" : Otherwise.str();
}

} // namespace clang::tidy::gpu
