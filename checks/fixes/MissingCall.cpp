#include "checks/fixes/MissingCall.h"
#include "checks/analysis/calls/Driving.h"
#include "checks/fixes/Layout.h"
#include "checks/support/Placeholders.h"

namespace clang::tidy::gpu {

/// By the text too, since the body of a loop macro is a routine of its own.
static bool statementEncloses(Unit &U, const Stmt &Outer, const Stmt *Inner,
                              const Routine &In) {
  if (Inner && Span::covering(U, Outer.getSourceRange())
                   .contains(U, Inner->getBeginLoc()))
    return true;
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
    return Refusal{Before.place(),
                   "the missing call needs an object that has no name here"};
  const FixItHint Edit =
      IsAtBrace ? insertBeforeBrace(U, Before.Loc, *Next, Text + ";")
                : insertBefore(U, Span::covering(U, Next->getSourceRange()),
                               {Text + ";"});
  return MissingCall{std::move(Text), Edit};
}

std::optional<FixItHint> insertBeside(Unit &U, Site Named, bool After,
                                      const std::string &Text) {
  const Routine &In = *Named.In;
  const Stmt *Best = nullptr;
  for (const Stmt *S = Named.Node; U.Code.parentOf(S, In);
       S = U.Code.parentOf(S, In)) {
    const Span Whole = Span::covering(U, S->getSourceRange());
    const auto IsLocal = [&](const Stmt &Part) {
      const auto *Name = dyn_cast<DeclRefExpr>(&Part);
      return Name && Whole.contains(U, Name->getDecl()->getLocation());
    };
    if (anyNode(Named.Node, IsLocal) || isa<SwitchCase, LabelStmt>(S) ||
        (After && anyNode(S, llvm::IsaPred<ReturnStmt>)) ||
        llvm::any_of(In.Calls, [&](const Call *C) {
          return Whole.contains(U, C->NameLoc) && mayDriveDevice(U, *C);
        }))
      break;
    if (isa<CompoundStmt>(U.Code.parentOf(S, In)) &&
        S->getBeginLoc().isFileID())
      Best = S;
  }
  if (!Best)
    return std::nullopt;
  const auto &Block = *cast<CompoundStmt>(U.Code.parentOf(Best, In));
  const auto *Next = llvm::find(Block.body(), Best) + After;
  return Next == Block.body_end()
             ? insertBeforeBrace(U, Block.getRBracLoc(), *Best, Text + ";")
             : insertBefore(U, Span::covering(U, (*Next)->getSourceRange()),
                            {Text + ";"});
}

/// For work that another file queues: the wait that the launchers of a library
/// in this file name, if it is the same for any queue.
static StringRef waitForAll(Unit &U, SourceLocation Loc) {
  for (const auto &Library : U.Name.libraries().all())
    for (const FlowRule &Each : Library->Flow)
      if (const StringRef Name = StringRef(Each.Remedy).rtrim("()");
          Each.Does == FlowRole::Enqueue && !Name.empty() &&
          (U.Macro.definitionAt(Name, Loc) || lookUpQualified(U.Context, Name)))
        return Each.Remedy;
  return {};
}

/// The wait precedes no statement that holds this. For work that meets its own
/// next run, that is the test of the loop.
static const Expr *apartFrom(const flow::Meeting &Bug) {
  const flow::Guard *Loop = Bug.Cause->Under;
  const auto *For =
      Bug.Use == Bug.Cause && Loop ? dyn_cast<ForStmt>(Loop->Branch) : nullptr;
  return For && For->getCond() && Loop->In == &Bug.Line->Root
             ? For->getCond()
             : Bug.Cause->anchor();
}

OrRefusal<MissingCall> insertWait(Unit &U, const flow::Meeting &Bug) {
  if (!Bug.Cause->By) {
    const StringRef Wait = waitForAll(U, Bug.Use->Loc);
    if (Wait.empty())
      return Refusal{Bug.Cause->Loc, "it is not known which queue to wait for"};
    return insertCall(U, *Bug.Use, Bug.Cause->anchor(), {}, Wait.str());
  }
  const flow::Work &Queued = *Bug.Cause->By;
  if (Queued.Rule->Remedy.empty())
    return Refusal{Queued.Loc, "the library's description names no wait"};
  std::string Text = Queued.Rule->Remedy;
  SmallVector<const ValueDecl *, 1> Named;
  if (StringRef(Text).contains("{0}")) {
    Named.push_back(Queued.Queue && !Queued.Queue.Object->IsMany
                        ? plainNameOf(*Bug.Line, *Queued.Queue.Object)
                        : nullptr);
    if (!Named.front() || Named.front()->getType()->isPointerType())
      return Refusal{Queued.Loc, "the queue has no name here"};
    Text = filled(Text, shortName(*Named.front()));
  }
  return insertCall(U, *Bug.Use, apartFrom(Bug), Named, Text);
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
