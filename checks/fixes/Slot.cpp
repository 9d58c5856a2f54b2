#include "checks/fixes/Slot.h"
#include "checks/LLVMVersions.h"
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
  return isa<CompoundStmt, LabelStmt, SwitchCase>(Parent);
}

/// Whether a jump from outside \p S can land in it.
static bool holdsLabel(const Stmt *S, bool CasesCount = true) {
  if (!S || isa<Expr>(S))
    return false;
  return isa<LabelStmt>(S) || (CasesCount && isa<SwitchCase>(S)) ||
         llvm::any_of(S->children(), [&](const Stmt *Child) {
           return holdsLabel(Child, CasesCount && !isa<SwitchStmt>(S));
         });
}

static const Stmt *withoutCaseLabels(const Stmt *S) {
  while (const auto *Label = dyn_cast<SwitchCase>(S))
    S = Label->getSubStmt();
  return S;
}

namespace {

class SlotFinder {
public:
  SlotFinder(Analysis &A, const Kernel &K) : A(A), U(A.U), K(K) {}

  OrRefusal<Slot> find() {
    if (!climb())
      return Refusal{
          K.Body->location(),
          "there is no statement outside a macro's body to put a copy before"};
    Result.Statement = Result.UntilLaunch = Result.Scope = spanOf(*Statement);
    if (const auto *If = dyn_cast<IfStmt>(Statement);
        If && If->getIfLoc().isFileID() && If->getRParenLoc().isFileID())
      Result.UntilLaunch.End = U.Sources.getFileOffset(If->getRParenLoc());
    findScope();
    if (Result.Braced && (isa<DeclStmt>(Statement) ||
                          !Span::spelling(U, Statement->getSourceRange())))
      return Refusal{Statement->getBeginLoc(),
                     "a copy would need braces around this statement, which "
                     "would change its meaning"};
    if (!followHolders() || !launchesWithin(Result.UntilLaunch))
      return Refusal{K.Body->location(),
                     "the kernel may be launched later, when "
                     "a copy made here is out of date"};
    return Result;
  }

private:
  bool isInMacroArgument() const {
    return Parent->getBeginLoc().isMacroID() &&
           isWrittenInFile(U, Parent->getBeginLoc());
  }

  /// Finds the innermost statement that the user wrote as one.
  bool climb() {
    Statement = K.Body->node();
    for (const Routine *In = K.Body->Parent; In;) {
      Parent = U.Code.parentOf(Statement, *In);
      if (!Parent) {
        const bool IsLoopsOwn = K.Body->LoopMacro && In == K.Body->Parent;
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

  /// A build with OpenMP applies the pragma to the one statement after it.
  bool followsOpenMpPragma() const {
    ArrayRef<RawToken> Before =
        U.Tokens.of(Result.Statement.File).before(Result.Statement.Begin);
    for (; !Before.empty() && Before.back().InDirective; takeLast(Before))
      if (Before.size() > 1 && Before.back().Text == "omp" &&
          Before.drop_back().back().Text == "pragma")
        return !isa<DeclStmt>(Statement);
    return false;
  }

  void findScope() {
    const Stmt *Labelled = Statement;
    const Stmt *Outer = Parent;
    while (isa_and_nonnull<SwitchCase>(Outer)) {
      Labelled = Outer;
      Outer = U.Code.parentOf(Outer, *Result.In);
    }
    const auto *Block = dyn_cast_or_null<CompoundStmt>(Outer);
    if (!Block || followsOpenMpPragma()) {
      Result.Braced = Result.Statement;
      return;
    }
    const ArrayRef<const Stmt *> All(Block->body_begin(), Block->size());
    const size_t Position = llvm::find(All, Labelled) - All.begin();
    Following = All.drop_front(Position + 1);
    const auto HoldsLabel = [](const Stmt *S) { return holdsLabel(S); };
    if (Labelled == Statement && llvm::none_of(Following, HoldsLabel)) {
      Result.Scope.End = spanOf(*All.back()).End;
      return;
    }

    // No jump may pass a declaration, so the copies get a block: the whole case
    // if that hides no declaration, else the one statement.
    Following = Following.take_until(HoldsLabel);
    size_t First = Position;
    while (First > 0 && !holdsLabel(All[First]))
      --First;
    const auto Section =
        All.slice(First, Position + 1 - First + Following.size());
    if (!isa<SwitchCase>(All[First]) ||
        llvm::any_of(Section, [](const Stmt *S) {
          return isa<DeclStmt>(withoutCaseLabels(S)) ||
                 holdsLabel(withoutCaseLabels(S));
        })) {
      Following = {};
      Result.Braced = Result.Statement;
      return;
    }
    Result.Braced = spanOf(*withoutCaseLabels(Section.front()));
    Result.Scope.End = Result.Braced->End =
        spanOf(*withoutCaseLabels(Section.back())).End;
  }

  static bool mayHoldKernel(const VarDecl &Variable) {
    const QualType Type = Variable.getType().getNonReferenceType();
    return Type->isDependentType() || anyTypeWithin(Type, [](QualType Each) {
             return recordOf(Each) && recordOf(Each)->isLambda();
           });
  }

  /// Extends UntilLaunch over the variables that hold the kernel. Fails if one
  /// of them escapes.
  bool followHolders() {
    SmallVector<const VarDecl *, 2> Holders;
    const auto AddHolders = [&](const Stmt *S) {
      if (const auto *Declarations = dyn_cast<DeclStmt>(S))
        for (const Decl *Each : Declarations->decls())
          if (const auto *Variable = dyn_cast<VarDecl>(Each);
              Variable && mayHoldKernel(*Variable))
            Holders.push_back(Variable);
    };
    AddHolders(Statement);
    for (const Stmt *Later :
         Holders.empty() ? ArrayRef<const Stmt *>() : Following) {
      const Span Text = spanOf(*Later);
      if (llvm::any_of(Holders, [&](const VarDecl *Holder) {
            return llvm::any_of(U.Code.usesOf(Holder), [&](Site At) {
              return Text.contains(U, At.Node->getExprLoc());
            });
          })) {
        Result.UntilLaunch.End = Text.End;
        AddHolders(Later);
      }
    }
    return llvm::all_of(Holders, [&](const VarDecl *Holder) {
      return Holder->hasLocalStorage() &&
             llvm::none_of(U.Code.usesOf(Holder), [&](Site At) {
               return escapes(At) ||
                      !Result.UntilLaunch.contains(U, At.Node->getExprLoc());
             });
    });
  }

  bool escapes(Site Holder) {
    for (const Stmt *S = U.Code.parentOf(Holder.Node, *Holder.In); S;
         S = U.Code.parentOf(S, *Holder.In)) {
      const auto *E = dyn_cast<Expr>(S);
      if (!E)
        return isa<ReturnStmt>(S) && recordOf(Holder.Node->getType()) &&
               bare(cast<ReturnStmt>(S)->getRetValue()) == Holder.Node;
      if (const Call *C = U.Code.callAt({E, Holder.In});
          C && C->named() &&
          U.Name.of(dyn_cast<CXXRecordDecl>(C->named()->getDeclContext()))
              .Owner)
        return true;
    }
    return false;
  }

  bool launchesWithin(Span Text) {
    const Launch &L = K.Launched;
    if (!L.isSeen() || L.IsDeferred)
      return false;
    if (!L.Launcher)
      return true;
    SmallVector<const Call *, 3> Calls{L.Launcher};
    llvm::append_range(Calls, L.Callers);
    // A wrapper that launches from a lambda of its own may have queued that.
    return Text.contains(U, Calls.back()->NameLoc) &&
           llvm::all_of(Calls, [&](const Call *C) {
             return !C->In->Lambda || C->In == Result.In ||
                    A.Where.runsOnHost(*C->In);
           });
  }

  Analysis &A;
  Unit &U;
  const Kernel &K;
  const Stmt *Statement = nullptr;
  const Stmt *Parent = nullptr;
  /// The statements after it that see the copies.
  ArrayRef<const Stmt *> Following;
  Slot Result;
};

} // namespace

OrRefusal<Slot> findSlot(Analysis &A, const Kernel &K) {
  return SlotFinder(A, K).find();
}

} // namespace clang::tidy::gpu
