#include "checks/fixes/Slot.h"
#include "checks/analysis/source/Condition.h"
#include "checks/fixes/MacroArguments.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/Vocabulary.h"
#include "checks/support/LLVMVersions.h"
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
    if (isa<Expr>(Statement) && Statement->getEndLoc().isFileID() &&
        !Text.tokens(U).back().is(tok::semi))
      return Refusal{Statement->getBeginLoc(),
                     "the launch is repeated over a parameter pack"};
    if (sharesMacroWithEarlier())
      return Refusal{Statement->getBeginLoc(),
                     "a macro runs other statements before this one"};
    if (!endImpliesStart(U, Text) || !startImpliesEnd(U, Text))
      return Refusal{Statement->getBeginLoc(),
                     "#if divides this statement, so another build may start "
                     "or end it elsewhere"};
    if (hasOtherHead(Kernel) || hasOtherHead(Kernel.outermost()))
      return Refusal{Kernel.location(),
                     "another build has other parameters here"};
    if (isReadTwice(Text.File))
      return Refusal{Kernel.location(),
                     "this file is included more than once, and may mean "
                     "something else each time"};
    if (mayBeStaticElsewhere())
      return Refusal{Statement->getBeginLoc(),
                     "another build may make this variable static"};
    if (mayStartEarlier())
      return Refusal{Statement->getBeginLoc(),
                     "another build may start this statement earlier, with a "
                     "macro, a pragma or text under #if"};
    // Braces around `WRAP(launch(); more();)` would take in more than it.
    const bool IsArgument =
        !isInMacroArgument() &&
        U.Sources.isMacroArgExpansion(Statement->getBeginLoc()) &&
        isWrittenInFile(U, Statement->getBeginLoc());
    Result.AllowsBraces = !isa<DeclStmt>(Statement) && !IsArgument &&
                          Span::spelling(U, Statement->getSourceRange());
    const bool IsInBlock = findFollowing();
    if (sharesVaryingMacroWithLater())
      return Refusal{
          Statement->getBeginLoc(),
          "another build's macro may run later statements before this one"};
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

  /// `#define STEP(...) update(); parallel_for(__VA_ARGS__)`. A described loop
  /// only sets up its bounds.
  bool sharesMacroWithEarlier() const {
    const auto *Around = dyn_cast<CompoundStmt>(Parent);
    if (!Around || !Statement->getBeginLoc().isMacroID() ||
        Around->body_front() == Statement ||
        U.Macro.facts(Result.Statement.tokens(U).front().Text).Loop)
      return false;
    const Span Earlier =
        spanOf(**std::prev(llvm::find(Around->body(), Statement)));
    return Earlier.File == Result.Statement.File &&
           Earlier.End > Result.Statement.Begin;
  }

  /// `SUBCYCLE(launch(); m_dt /= 2)`, which is a loop in another build.
  bool sharesVaryingMacroWithLater() const {
    return !Result.Following.empty() && Statement->getBeginLoc().isMacroID() &&
           !U.Macro.facts(Result.Statement.tokens(U).front().Text)
                .IsLibraryMacro &&
           spanOf(*Result.Following.front()).Begin < Result.Statement.End &&
           !unseenText(U, Result.Statement).empty();
  }

  bool hasOtherHead(const Routine &R) const {
    Span Head = Span::of(U, R.range());
    Head.End = Span::of(U, R.Roots.front()->getSourceRange()).Begin;
    return !R.LoopMacro && Head.Begin < Head.End &&
           (!endImpliesStart(U, Head) ||
            (R.Lambda && !skippedBranches(U, Head).empty()));
  }

  bool mayBeStaticElsewhere() const {
    const auto *Declarations = dyn_cast<DeclStmt>(Statement);
    if (!Declarations)
      return false;
    Span Head = Result.Statement;
    Head.End =
        Span::covering(U, (*Declarations->decl_begin())->getLocation()).Begin;
    return Head.Begin < Head.End && llvm::any_of(
                                        unseenText(U, Head),
                                        [](const Excerpt &Unseen) {
                                          return Unseen.IsUnknown ||
                                                 Unseen.spells("static") ||
                                                 Unseen.spells("thread_local");
                                        });
  }

  bool isReadTwice(FileID File) const {
    const auto Entry = U.Sources.getFileEntryRefForID(File);
    return !includeGuardOf(U.Tokens.of(File)) &&
           llvm::any_of(projectFiles(U), [&](FileID Other) {
             return Other != File &&
                    U.Sources.getFileEntryRefForID(Other) == Entry;
           });
  }

  /// Whether a statement may follow, as after `;` and `if (...)`.
  bool leavesRoom(ArrayRef<RawToken> Tokens) const {
    if (Tokens.empty() ||
        llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace, tok::colon},
                           Tokens.back().Kind))
      return true;
    for (int Depth = 0;
         Tokens.size() > 1 && (Depth > 0 || Tokens.back().is(tok::r_paren));) {
      const RawToken &T = takeLast(Tokens);
      Depth += T.is(tok::r_paren) - T.is(tok::l_paren);
      if (Depth == 0)
        break;
    }
    return !isa<DeclStmt>(Statement) &&
           llvm::is_contained({"if", "constexpr", "for", "while", "else", "do"},
                              Tokens.back().Text);
  }

  /// From the end of what every build has before the statement.
  Span gapBefore() const {
    const Span Text = Result.Statement;
    Span Gap{Text.File, Text.Begin, Text.Begin};
    int Depth = 0;
    for (const RawToken &T :
         llvm::reverse(U.Tokens.of(Text.File).before(Text.Begin))) {
      if (T.InDirective && !T.StartsLine && (&T)[-1].StartsLine)
        Depth += (T.Text == "endif") - (Depth > 0 && T.Text.starts_with("if"));
      if (!T.InDirective && Depth == 0 &&
          llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, T.Kind))
        break;
      Gap.Begin = T.Offset;
    }
    // The head of a loop or a branch is no part of it.
    if (!isa<CompoundStmt>(Parent))
      for (const Stmt *Child : Parent->children())
        if (Child && Child != Statement && spanOf(*Child).End <= Text.Begin)
          Gap.Begin = std::max(Gap.Begin, spanOf(*Child).End);
    return Gap;
  }

  /// As with `#ifdef X total = #endif sum(...);`, or after a macro that is
  /// empty here and `static` elsewhere. An `if (...)` there only calls for
  /// braces.
  bool mayStartEarlier() const {
    if (Parent->getBeginLoc().isMacroID())
      return false;
    const Span Gap = gapBefore();
    const auto TakesNoBlock = [](const Directive &D) {
      return isParallelPragma(D) &&
             llvm::any_of(D.Operands,
                          [](const RawToken &T) { return T.Text == "atomic"; });
    };
    const auto LeadsUp = [&](const Excerpt &Unseen) {
      ArrayRef<RawToken> Code = Unseen.Tokens;
      while (!Unseen.Macro && !Code.empty() && Code.back().InDirective)
        Code = Code.drop_back();
      const ArrayRef<RawToken> Next =
          U.Tokens.of(Unseen.File)
              .from(Code.empty() ? 0 : Code.back().endOffset());
      const bool IsArgument = !Next.empty() && Next.front().is(tok::r_paren);
      return !IsArgument && isLastIn(Gap, Unseen) && !leavesRoom(Code);
    };
    return llvm::any_of(Gap.directives(U), TakesNoBlock) ||
           llvm::any_of(unseenText(U, Gap), LeadsUp);
  }

  /// A macro before a `;` does not lead up to the statement.
  bool isLastIn(Span Gap, const Excerpt &Unseen) const {
    Gap.Begin = U.Sources.getFileOffset(Unseen.Loc);
    return !Unseen.Macro || llvm::none_of(Gap.tokens(U), [](const RawToken &T) {
      return T.is(tok::semi);
    });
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
  /// not meet its namesake under another either, nor an included file, nor
  /// become a `section` of its own.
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
           llvm::none_of(Result.Rest.directives(U),
                         [](const Directive &D) {
                           return D.Keyword.starts_with("include") ||
                                  (isParallelPragma(D) &&
                                   D.Operands.back().Text == "section");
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
