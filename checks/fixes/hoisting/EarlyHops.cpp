#include "checks/fixes/hoisting/EarlyHops.h"
#include "checks/analysis/bugs/Accesses.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/Vocabulary.h"
#include "checks/fixes/hoisting/HopProofs.h"
#include "checks/fixes/hoisting/Interference.h"
#include "checks/libraries/ShapeRole.h"
#include "clang/AST/StmtCXX.h"

namespace clang::tidy::gpu {

/// Whether \p Child runs whenever \p Parent does, and before all else in it.
static bool alwaysRuns(const Stmt &Parent, const Stmt *Child) {
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return Child == If->getCond() && !If->isConstexpr();
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Parent))
    return Child == Choice->getCond();
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent))
    return !Binary->isLogicalOp() || Child == Binary->getLHS();
  if (const auto *For = dyn_cast<ForStmt>(&Parent))
    return Child == For->getInit() || Child == For->getCond();
  if (const auto *Declarations = dyn_cast<DeclStmt>(&Parent))
    return llvm::all_of(Declarations->decls(), [](const Decl *Each) {
      return isa<VarDecl>(Each) && cast<VarDecl>(Each)->hasLocalStorage();
    });
  if (const auto *Builtin = dyn_cast<CallExpr>(&Parent);
      Builtin && Builtin->getBuiltinCallee())
    return false;
  return isa<Expr>(Parent) && !isa<BinaryConditionalOperator, StmtExpr>(Parent);
}

static bool mayJumpIn(Unit &U, Span Text) {
  return llvm::any_of(Text.tokens(U), [&](const RawToken &T) {
    return T.Text == "case" || T.Text == "default";
  });
}

/// Whether another build may put a condition before the read, or a block around
/// it. \p Lead ends with the read, and \p Text with the kernel.
static bool mayBeGuardedElsewhere(Unit &U, Span Lead, Span Text) {
  const auto IsOpenEnded = [](const Excerpt &Unseen) {
    const ArrayRef<RawToken> Tokens = Unseen.Tokens;
    return Unseen.IsUnknown ||
           !(Tokens.empty() || Tokens.back().is(tok::semi) ||
             Tokens.back().is(tok::r_brace));
  };
  const auto ClosesBlock = [](const Excerpt &Unseen) {
    int Depth = 0;
    return llvm::any_of(Unseen.Tokens, [&](const RawToken &T) {
      Depth += T.is(tok::l_brace) - T.is(tok::r_brace);
      return Depth < 0;
    });
  };
  return llvm::any_of(unseenText(U, Lead), IsOpenEnded) ||
         llvm::any_of(unseenText(U, Text), ClosesBlock);
}

/// All that runs from \p Earlier to the end of the kernel's statement, if that
/// cannot be reached any other way.
static std::optional<Journey> wayFrom(Unit &U, Site Earlier,
                                      const Slot &Place) {
  llvm::DenseMap<const Stmt *, const Stmt *> TowardsKernel;
  for (const Stmt *S = Place.Node, *Child = nullptr; S;
       Child = S, S = U.Code.parentOf(S, *Place.In))
    TowardsKernel[S] = Child;
  const Stmt *Own = Earlier.Node;
  const Stmt *Shared = U.Code.parentOf(Own, *Place.In);
  for (; Shared && !TowardsKernel.contains(Shared);
       Own = Shared, Shared = U.Code.parentOf(Shared, *Place.In))
    if (!alwaysRuns(*Shared, Own))
      return std::nullopt;
  if (!Shared)
    return std::nullopt;

  Journey Way;
  unsigned LeadBegin = Span::covering(U, Shared->getSourceRange()).Begin;
  if (const auto *Block = dyn_cast<CompoundStmt>(Shared)) {
    const auto *First = llvm::find(Block->body(), Own);
    const auto *Last = llvm::find(Block->body(), TowardsKernel[Block]);
    if (First > Last)
      return std::nullopt;
    if (First != Block->body_begin())
      LeadBegin = Span::covering(U, First[-1]->getSourceRange()).End;
    for (const Stmt *Each : llvm::make_range(First, Last + 1))
      Way.Steps.push_back({Each, Place.In});
  } else if (alwaysRuns(*Shared, Own)) {
    Way.Steps.push_back({Shared, Place.In});
  } else {
    return std::nullopt;
  }
  const Span Text = Span::covering(U, {Way.Steps.front().Code->getBeginLoc(),
                                       Way.Steps.back().Code->getEndLoc()});
  const Span Read = Span::covering(U, Earlier.Node->getSourceRange());
  const bool IsInEveryBuild =
      Earlier.Node->getExprLoc().isFileID()
          ? startImpliesEnd(U, {Text.File, Text.Begin, Read.Begin})
          : unseenText(U, Read).empty();
  // In `check(p), launch(p->n, ...)`, the copy would come before the check.
  const Span Ahead{Text.File, Place.Statement.Begin, Read.Begin};
  const bool MayLeaveFirst =
      llvm::any_of(
          Place.In->Calls,
          [&](const Call *C) {
            return Ahead.contains(U, C->Node->getEndLoc()) &&
                   !(C->Callee &&
                     (isa<CXXConstructorDecl>(C->Callee) ||
                      C->Callee->getOverloadedOperator() == OO_Arrow) &&
                     U.Sources.isInSystemHeader(C->Callee->getLocation()));
          }) ||
      llvm::any_of(Place.Statement.tokens(U), [&](const RawToken &T) {
        return Ahead.contains(T.Offset) &&
               llvm::is_contained({"throw", "return", "break", "continue"},
                                  T.Text);
      });
  if (!IsInEveryBuild || MayLeaveFirst || Read.File != Text.File ||
      mayBeGuardedElsewhere(
          U, {Text.File, std::min(LeadBegin, Read.Begin), Read.Begin}, Text) ||
      !endImpliesStart(U, {Text.File, Text.Begin,
                           std::max(Text.Begin, Place.Statement.Begin)}) ||
      mayJumpIn(U, {Text.File, Text.Begin,
                    std::max(Text.Begin, Place.Statement.Begin)}) ||
      vocabularyOf(U, Place.In->outermost()).SpellsGoto)
    return std::nullopt;
  Way.Text.push_back(Text);
  return Way;
}

/// The value of a local pointer that never gets another; else no node.
static Site onlyValueOf(Unit &U, const MemberCopy &Pointer) {
  const auto *Variable = dyn_cast<VarDecl>(Pointer.Chain.back());
  const Routine *Declarer = Variable ? U.Code.declarerOf(Variable) : nullptr;
  if (!Declarer || !Variable->hasLocalStorage() || isa<ParmVarDecl>(Variable) ||
      !Variable->getType()->isPointerType() ||
      !unseenText(U, Span::covering(U, Declarer->range())).empty() ||
      llvm::any_of(U.Code.usesOf(Variable),
                   [&](Site At) { return U.useOf(At).mayWrite(); }))
    return {};
  return {bare(Variable->getInit()), Declarer};
}

/// As with `const Config *config = &defaults;`.
static bool holdsAddressForGood(Unit &U, const MemberCopy &Pointer) {
  const Site Value = onlyValueOf(U, Pointer);
  const auto *Address = dyn_cast_or_null<UnaryOperator>(Value.Node);
  const Expr *Object = Address && Address->getOpcode() == UO_AddrOf
                           ? bare(Address->getSubExpr())
                           : nullptr;
  return Object &&
         (variableOf(Object) || accessorOf(U.Code.callAt({Object, Value.In})));
}

/// A call that may build its object the first time.
static bool isOfAccessor(const Hop &Step) {
  return Step.Is == Hop::Kind::Call && !Step.OnlyReads;
}

/// Where the host code at \p Start takes the same step. `&p->x` shows nothing
/// of a pointer that may be the device's.
static std::optional<Site> twinOf(Analysis &A, const Hop &Step, Site Start) {
  std::optional<Site> Twin;
  Site Pointer;
  bool LooksUpNext = false;
  chainFrom(A.U, Start, [&](const Hop &Other) {
    if (Twin) {
      LooksUpNext = Other.OnlyReads && !Other.From.Reads.Elements.empty() &&
                    Other.From.Chain.size() == Step.From.Chain.size() + 1;
      return false;
    }
    if (Other.Is == Step.Is && Other.From.key() == Step.From.key() &&
        Other.From.Reads.Variables == Step.From.Reads.Variables) {
      Twin = Other.Access;
      Pointer = Other.From.Leaf;
    }
    return true;
  });
  if (!Twin || isOfAccessor(Step) ||
      (LooksUpNext && leadsToHostMemory(A, Step)))
    return Twin;
  const auto Member = asMemberAccess(*Twin->Node, Twin->In->Class);
  if (!Member)
    return std::nullopt;
  if (!Member->field())
    return Step.Is == Hop::Kind::Pointer &&
                   A.U.Code.routineOf(Member->Members[0]->getAsFunction()) &&
                   isAccessedThrough(A.U, Pointer)
               ? Twin
               : std::nullopt;
  const Use Found = A.U.useOf(*Twin);
  const NameFacts &Part = A.U.Name.ofType(knownTypeOf(Found.Top));
  const bool Loads = Found.How == Use::Kind::Called
                         ? Part.Owner || Part.IsCapturable
                         : isAccessed(A.U, *Twin);
  const bool Binds = Found.How == Use::Kind::Aliased && !Found.ByAddress;
  return Loads || (Binds && leadsToHostMemory(A, Step)) ? Twin : std::nullopt;
}

bool hostCanTake(Analysis &A, const Hop &Step, const Routine &Kernel,
                 const HoistSubject &Of) {
  Unit &U = A.U;
  if (isOfAccessor(Step)) {
    const VarDecl *Object =
        Step.From.Chain.size() == 1 && !Step.From.startsAtMember()
            ? singletonOf(U, *cast<FunctionDecl>(Step.From.Chain[0]))
            : nullptr;
    if (!Object)
      return false;
    // Only the first call builds it, and fixes when it dies.
    if (isBuiltUnnoticed(U, *Object))
      return true;
  } else if (holdsAddressForGood(U, Step.From)) {
    return true;
  }
  const OrRefusal<Slot> Found = findSlot(U, Kernel);
  const auto *Place = std::get_if<Slot>(&Found);
  const auto HasTakenIt = [&](const ThisUse &Used) {
    const std::optional<Site> Twin =
        Used.At.In == Place->In ? twinOf(A, Step, Used.At) : std::nullopt;
    // A first call must keep its turn among the statement's other
    // effects.
    if (!Twin || (isOfAccessor(Step) && Place->Statement.contains(U, Used.Loc)))
      return false;
    const std::optional<Journey> Way = wayFrom(U, *Twin, *Place);
    return Way &&
           findInterference(A, Kernel, *Way, Step.From.Reads).isInvalid();
  };
  return Place && (llvm::any_of(llvm::reverse(Of.Uses), HasTakenIt) ||
                   llvm::any_of(llvm::reverse(Of.Earlier), HasTakenIt));
}

/// Whether this file makes one with `new`, or keeps one in a container.
static bool isKeptOnHeap(Unit &U, const CXXRecordDecl *Class) {
  const auto &Kept = U.once([&] {
    llvm::DenseSet<const Decl *> Classes;
    const auto Add = [&](QualType Each) {
      if (const CXXRecordDecl *Held = recordOf(Each))
        Classes.insert(Held->getCanonicalDecl());
      return false;
    };
    for (const Routine *R : U.Code.routines())
      for (const Expr *E : R->Expressions)
        if (const auto *New = dyn_cast<CXXNewExpr>(E))
          Add(New->getAllocatedType());
        else if (!E->getType().isNull() && U.Name.ofType(E->getType()).Owner)
          anyTypeWithin(E->getType(), Add);
    return Classes;
  });
  return Class && Kept.contains(Class->getCanonicalDecl());
}

bool mayReadDeadObject(Unit &U, const MemberCopy &Copy,
                       const HoistSubject &Of) {
  const auto IsSure = [&](const ThisUse &Used) {
    return Used.Member == Copy.Chain.front() && !isUnderCondition(U, Used.At);
  };
  const auto IsSureOnHost = [&](const ThisUse &Used) {
    return !Used.At.In->Lambda && IsSure(Used);
  };
  const auto LeadsToHeap = [&](const Path &Member) {
    return llvm::any_of(Member, [&](const FieldDecl *Step) {
      return Step->getType()->isReferenceType() &&
             isKeptOnHeap(U, recordOf(Step->getType()));
    });
  };
  if (llvm::none_of(Copy.Reads.Fields, goesThroughReference) ||
      llvm::any_of(Of.Uses, IsSureOnHost) ||
      llvm::any_of(Of.Earlier, IsSureOnHost))
    return false;
  return (isUnderCondition(U, Copy.Leaf) && llvm::none_of(Of.Uses, IsSure)) ||
         llvm::any_of(Copy.Reads.Fields, LeadsToHeap);
}

std::optional<Proof> proofOfStep(Unit &U, const Hop &Step) {
  if (Step.Is == Hop::Kind::Call)
    return Step.From.Chain.size() == 1 && !Step.From.startsAtMember()
               ? proofOfPlainAccessor(U,
                                      *cast<FunctionDecl>(Step.From.Chain[0]))
               : std::nullopt;
  const FieldDecl *Pointer = Step.From.leafField();
  // `Field *field = block.field.get();`
  if (const Site Value = onlyValueOf(U, Step.From); Value.Node)
    if (const Call *C = U.Code.callAt(Value);
        C && U.Name.of(C->Callee).Shape == ShapeRole::Pointer)
      if (const auto *Member = dyn_cast_or_null<MemberExpr>(bare(C->Object)))
        Pointer = dyn_cast<FieldDecl>(Member->getMemberDecl());
  return Pointer ? proofOfNeverNull(U, *Pointer) : std::nullopt;
}

} // namespace clang::tidy::gpu
