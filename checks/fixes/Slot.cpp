#include "checks/fixes/Slot.h"
#include "checks/fixes/MacroArguments.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/Vocabulary.h"
#include "clang/AST/StmtCXX.h"

namespace clang::tidy::gpu {

static bool isBodyOf(const Stmt &Parent, const Stmt *Child) {
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return If->getThen() == Child || If->getElse() == Child;
  if (const auto *For = dyn_cast<ForStmt>(&Parent))
    return For->getBody() == Child;
  if (const auto *For = dyn_cast<CXXForRangeStmt>(&Parent))
    return For->getBody() == Child;
  if (const auto *While = dyn_cast<WhileStmt>(&Parent))
    return While->getBody() == Child;
  if (const auto *Do = dyn_cast<DoStmt>(&Parent))
    return Do->getBody() == Child;
  return isa<CompoundStmt, LabelStmt, SwitchCase, CapturedStmt>(Parent);
}

namespace {

class SlotFinder {
public:
  SlotFinder(Unit &U, const Routine &Kernel)
      : U(U), Kernel(Kernel),
        Function(Span::covering(U, Kernel.outermost().range())) {}

  OrRefusal<Slot> find() {
    if (!climb())
      return Refusal{
          Kernel.location(),
          "there is no statement outside a macro's body to put a copy before"};
    Result.Node = Statement;
    Result.Statement = Result.Rest = spanOf(*Statement);
    const Span Text = Result.Statement;
    if (Text.tokens(U).empty() ||
        !isOnlyEvaluated(U, {Text.File, Text.Begin, Text.Begin + 1}, Function))
      return Refusal{Statement->getBeginLoc(),
                     "a macro quotes or pastes this statement"};
    if (!endImpliesStart(U, Text) || !startImpliesEnd(U, Text))
      return Refusal{Statement->getBeginLoc(),
                     "#if divides this statement, so another build may start "
                     "or end it elsewhere"};
    Result.AllowsBraces = !isa<DeclStmt>(Statement) &&
                          Span::spelling(U, Statement->getSourceRange());
    const bool IsInBlock = findFollowing();
    Result.IsBody = Parent != Block && !isa<CapturedStmt>(Parent);
    Result.NeedsBraces =
        !IsInBlock || (!isa<DeclStmt>(Statement) && !standsPlainlyInBlock());
    if (Result.NeedsBraces && !Result.AllowsBraces)
      return Refusal{Statement->getBeginLoc(),
                     "a copy would need braces around this statement, which "
                     "would change its meaning"};
    return Result;
  }

private:
  bool isInMacroArgument() const {
    return Parent->getBeginLoc().isMacroID() &&
           isWrittenInFile(U, Parent->getBeginLoc());
  }

  /// Finds the innermost statement that the user wrote as one.
  bool climb() {
    Statement = Kernel.node();
    for (const Routine *In = Kernel.Parent; In;) {
      Parent = U.Code.parentOf(Statement, *In);
      if (!Parent) {
        const bool IsLoopsOwn = Kernel.LoopMacro && In == Kernel.Parent;
        if (!In->Lambda ||
            (!IsLoopsOwn && isWrittenInFile(U, In->Lambda->getEndLoc())))
          return false;
        Statement = In->node();
        In = In->Parent;
        continue;
      }
      const SourceLocation Keyword = Parent->getBeginLoc();
      const bool IsApart = U.Sources.getExpansionLoc(Keyword) !=
                           U.Sources.getExpansionLoc(Statement->getBeginLoc());
      if (isBodyOf(*Parent, Statement) &&
          (IsApart || (isWrittenInFile(U, Keyword) &&
                       Span::spelling(U, Statement->getSourceRange())))) {
        Result.In = In;
        return true;
      }
      Statement = Parent;
    }
    return false;
  }

  /// With the semicolon.
  Span spanOf(const Stmt &S) const {
    std::optional<Span> Exact;
    if (isInMacroArgument())
      Exact = Span::spelling(U, S.getSourceRange());
    Span Text = Exact.value_or(Span::covering(U, S.getSourceRange()));
    const ArrayRef<RawToken> After = U.Tokens.of(Text.File).from(Text.End);
    if (!isa<DeclStmt>(S) && !After.empty() && After.front().is(tok::semi))
      Text.End = After.front().endOffset();
    return Text;
  }

  /// False if the statement is the whole body of another.
  bool findFollowing() {
    const Stmt *Labelled = Statement;
    const Stmt *Outer = Parent;
    while (isa_and_nonnull<SwitchCase, LabelStmt>(Outer)) {
      Labelled = Outer;
      Outer = U.Code.parentOf(Outer, *Result.In);
    }
    Block = dyn_cast_or_null<CompoundStmt>(Outer);
    if (!Block)
      return false;
    const ArrayRef<const Stmt *> All(Block->body_begin(), Block->size());
    Result.Following =
        All.drop_front(llvm::find(All, Labelled) - All.begin() + 1);
    Result.Rest.End =
        std::max(Result.Rest.End, Span::of(U, Block->getSourceRange()).End);
    return true;
  }

  /// Whether every build takes a declaration in front of the statement for just
  /// that. An `if` under #if, a pragma or a macro may govern the one statement
  /// after it, and no jump may pass a declaration. A copy under one #if must
  /// not meet its namesake under another either, nor an included file.
  bool standsPlainlyInBlock() const {
    const Span Text = Result.Statement;
    const RawToken &Before = U.Tokens.of(Text.File).before(Text.Begin).back();
    const Span Whole = Span::covering(U, Block->getSourceRange());
    const auto Spells = [](ArrayRef<RawToken> Tokens,
                           ArrayRef<StringRef> Words) {
      return llvm::any_of(Tokens, [&](const RawToken &T) {
        return llvm::is_contained(Words, T.Text);
      });
    };
    bool IsInSwitch = false;
    for (const Stmt *S = Block; S; S = U.Code.parentOf(S, *Result.In))
      IsInSwitch |= isa<SwitchStmt>(S);
    return Parent == Block && !Before.InDirective &&
           llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace},
                              Before.Kind) &&
           !(IsInSwitch &&
             (isa_and_nonnull<SwitchStmt>(U.Code.parentOf(Block, *Result.In)) ||
              Spells(Result.Rest.tokens(U), {"case", "default"}))) &&
           llvm::none_of(U.Tokens.of(Text.File).Directives,
                         [&](const Directive &D) {
                           return D.Keyword.starts_with("include") &&
                                  Result.Rest.contains(D.Offset);
                         }) &&
           startImpliesEnd(U, {Text.File, Whole.Begin, Text.Begin}) &&
           !vocabularyOf(U, Kernel.outermost()).SpellsGoto;
  }

  Unit &U;
  const Routine &Kernel;
  const Span Function;
  const Stmt *Statement = nullptr;
  const Stmt *Parent = nullptr;
  const CompoundStmt *Block = nullptr;
  Slot Result;
};

} // namespace

OrRefusal<Slot> findSlot(Unit &U, const Routine &Kernel) {
  return SlotFinder(U, Kernel).find();
}

} // namespace clang::tidy::gpu
