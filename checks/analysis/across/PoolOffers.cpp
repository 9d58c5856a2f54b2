#include "checks/analysis/across/PoolOffers.h"
#include "checks/analysis/across/LiveCode.h"
#include "checks/analysis/memory/Pools.h"

namespace clang::tidy::gpu {

static bool isPooledContainer(Unit &U, const CXXRecordDecl &Class) {
  struct Known : llvm::DenseMap<const CXXRecordDecl *, bool> {};
  const auto IsAccessor = [&](const Decl *Member) {
    const CallRule *Rule = U.Name.of(Member->getAsFunction()).Rule;
    return Rule && Rule->Memory == CallRule::Result::Pooled;
  };
  const auto [Entry, IsNew] = U.memo<Known>().try_emplace(&Class);
  if (IsNew)
    Entry->second = anyInHierarchy(&Class, [&](const CXXRecordDecl &Each) {
      return U.Name.of(&Each).Owner && llvm::any_of(Each.decls(), IsAccessor);
    });
  return Entry->second;
}

/// As `FArrayBox(box, 1, values.data())` does; else null.
static const Expr *foreignMemoryIn(Analysis &A, const Call &C,
                                   const CXXRecordDecl &AnyPool) {
  Unit &U = A.U;
  const auto IsPooled = [&](const CXXRecordDecl &Class) {
    return isPooledContainer(U, Class);
  };
  const auto *Made = dyn_cast_or_null<CXXConstructorDecl>(C.Callee);
  if (Made ? !IsPooled(*Made->getParent()) : !classForwardedTo(U, C, IsPooled))
    return nullptr;
  const auto IsReached = [](const std::shared_ptr<const Origin> &Each) {
    return Each->isAllWithinReachOf(Space::Device) || Each->isPooled();
  };
  for (const Expr *Each : C.Arguments)
    if (const QualType Type = Each->getType();
        (carriesAddress(U, Type) || Type->isArrayType()) &&
        classBehind(U, Type) != &AnyPool &&
        !llvm::all_of(A.Origin.pointeeOf({Each, C.In}, Space::Host).sources(),
                      IsReached))
      return Each;
  return nullptr;
}

/// `dynamic_cast<CArena *>(The_Arena())` only names a pool that is there.
static bool mayBringObject(const Expr &E) {
  return !E.getType()->isPointerType() || isa<CXXNewExpr, CallExpr>(E);
}

static void offerDoubts(Analysis &A, const Routine &R,
                        const FunctionDecl &HostPool) {
  Unit &U = A.U;
  const auto Doubt = [&](SourceLocation Loc, const std::string &Cause) {
    A.Across.give({Elsewhere::Role::Pools, &HostPool},
                  maskOf(Trait::MemoryUnknown), Loc,
                  "its container may have the memory " + Cause);
  };
  const CXXRecordDecl *AnyPool = classBehind(U, HostPool.getReturnType());
  const std::string OfHostPool = "of '" + shortName(HostPool) + "'";
  // The index has calls, but no function that is only named.
  const ArrayRef<RawToken> Text = U.Tokens.covering(R.range());
  for (const RawToken &T : Text)
    if (T.Text == HostPool.getName() &&
        (&T == &Text.back() || !(&T)[1].is(tok::l_paren)))
      Doubt(R.location(), OfHostPool);
  for (const Expr *E : R.Expressions)
    if (const CXXRecordDecl *Class = classBehind(U, E->getType());
        Class != AnyPool && mayBringObject(*E) &&
        anyInHierarchy(
            Class, [&](const CXXRecordDecl &Each) { return &Each == AnyPool; }))
      Doubt(E->getExprLoc(), "of a '" + shortName(*Class) + "'");
  for (const Call *C : R.Calls) {
    // `The_Cpu_Arena()->alloc(n)` gives the pool to nobody.
    const auto IsCalledOnIt = [&](const Call *Outer) {
      return bare(Outer->Object) == C->Node;
    };
    if (declaresSameEntity(C->named(), &HostPool) &&
        llvm::none_of(R.Calls, IsCalledOnIt))
      Doubt(C->NameLoc, OfHostPool);
    else if (const Expr *Foreign = foreignMemoryIn(A, *C, *AnyPool))
      Doubt(Foreign->getExprLoc(), "that one is laid over");
  }
}

void offerPools(Analysis &A, const Routine &R) {
  for (const FunctionDecl *HostPool : hostPools(A.U))
    // What the library keeps in that pool, it keeps to itself.
    if (A.U.Name.of(R.outermost().Function).Library !=
        A.U.Name.of(HostPool).Library)
      offerDoubts(A, R, *HostPool);
}

} // namespace clang::tidy::gpu
