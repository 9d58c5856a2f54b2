#include "checks/analysis/calls/Summary.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu {
namespace {

constexpr unsigned MaxSummaryDepth = 24;

struct SummaryMemo {
  /// By routine and parameter, or by local alias. Empty while it is worked out.
  std::map<std::tuple<const void *, int, Follow>, std::optional<Effects>> Known;
  unsigned Depth = 0;
};

void addEffects(Effects &Into, const Effects &More) {
  Into.Reads |= More.Reads;
  Into.Writes |= More.Writes;
  Into.Keeps |= More.Keeps;
  Into.Returns |= More.Returns;
  Into.IsAccessedOnDevice |= More.IsAccessedOnDevice;
  if (!Into.Unseen) {
    Into.Unseen = More.Unseen;
    Into.Why = More.Why;
  }
}

Effects notSeen(const Call &C, const char *Why, bool IsObject = false) {
  Effects Found;
  Found.IsAccessedOnDevice = IsObject;
  Found.Unseen = &C;
  Found.Why = Why;
  return Found;
}

/// Empty where it would need its own answer.
std::optional<Effects> recallEffects(Unit &U, const void *Of, int Index,
                                     Follow Reach,
                                     llvm::function_ref<Effects()> WorkOut) {
  SummaryMemo &Memo = U.memo<SummaryMemo>();
  if (Memo.Depth >= MaxSummaryDepth)
    return std::nullopt;
  const auto [Entry, IsNew] = Memo.Known.try_emplace({Of, Index, Reach});
  if (IsNew) {
    const llvm::SaveAndRestore Deeper(Memo.Depth, Memo.Depth + 1);
    Entry->second = WorkOut();
  }
  return Entry->second;
}

/// With \p HasGpuVariant, a CPU variant shows what the GPU's hidden one does.
Effects effectsAt(Unit &U, ArrayRef<Site> Uses, Follow Reach,
                  bool HasGpuVariant = false) {
  Effects Found;
  for (const Site At : Uses) {
    const Use Used = U.useOf(At, Reach);
    const bool CopiesPointer = Reach == Follow::Pointers && Used.Steps.empty();
    Effects Own = effectsOf(U, Used, *At.In);
    // `p = q` and `++p` leave what p points to alone.
    if (CopiesPointer && !Used.Callee && Used.How != Use::Kind::Aliased)
      continue;
    Own.IsAccessedOnDevice &=
        !CopiesPointer &&
        (HasGpuVariant ||
         U.isCompiledFor(Space::Device, At.Node->getExprLoc()));
    addEffects(Found, Own);
  }
  return Found;
}

std::optional<Effects> findSummary(Unit &U, const Routine &Body,
                                   std::optional<unsigned> Index,
                                   Follow Reach) {
  const ParmVarDecl *Parameter =
      Index ? parameterFor(*Body.Function, *Index) : nullptr;
  if (Index && !Parameter)
    return std::nullopt;
  return recallEffects(U, &Body, Index ? int(*Index) : -1, Reach, [&] {
    if (Parameter)
      return effectsAt(
          U, U.Code.usesOf(Parameter), Reach,
          Reach == Follow::Object && Parameter->getIdentifier() &&
              U.Branches.hides(Body.range(), Parameter->getName()));
    SmallVector<Site, 16> Uses;
    Body.forEachWithin([&](const Routine &R) {
      for (const Expr *E : R.Expressions)
        if (isa<CXXThisExpr>(E))
          Uses.push_back({E, &R});
    });
    return effectsAt(U, Uses, Reach, true);
  });
}

Effects effectsOfRule(const CallRule &Rule, const Use &Used) {
  Effects Found;
  Found.IsAccessedOnDevice =
      llvm::is_contained(Rule.Accesses, Used.ArgumentIndex);
  Found.Reads = Rule.To != Used.ArgumentIndex;
  Found.Writes = !Used.IsConst && Rule.From != Used.ArgumentIndex;
  Found.Returns = Rule.Memory == CallRule::Result::Same;
  return Found;
}

Effects effectsOfCallee(Unit &U, const Use &Used) {
  const Call &C = *Used.Callee;
  const NameFacts &Facts = U.Name.of(C.named());
  const bool IsObject = Used.How == Use::Kind::Called;
  const Resolution Callee = resolve(U, C);
  if (C.Candidates.size() != 1)
    return notSeen(C, describe(Callee.Why));
  if (C.LaunchesFunction || Facts.Launches)
    return notSeen(C, "'{0}' hands it to a kernel");
  if (Facts.Rule && !IsObject)
    return effectsOfRule(*Facts.Rule, Used);
  if (!Callee.Body)
    return notSeen(C, describe(Callee.Why), IsObject);

  const bool IsPointer = !IsObject && Used.ByAddress;
  const std::optional<Effects> Inner =
      findSummary(U, *Callee.Body,
                  IsObject ? std::nullopt : std::optional(Used.ArgumentIndex),
                  IsPointer ? Follow::Pointers : Follow::Object);
  if (!Inner)
    return notSeen(C, "'{0}' is recursive, variadic or too deep in the calls");
  Effects Found = *Inner;
  Found.IsAccessedOnDevice &= !IsPointer;
  if (!Found.Unseen && U.Branches.hides(Callee.Body->range()))
    addEffects(Found, notSeen(C, "a GPU build has other code in '{0}'"));
  return Found;
}

/// The local variable that is initialised with the address or reference.
const VarDecl *aliasMadeBy(const Use &Used, const Stmt *Consumer) {
  if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Consumer))
    for (const Decl *Each : Declarations->decls())
      if (const auto *Local = dyn_cast<VarDecl>(Each);
          Local && Local->getInit() == Used.Top && Local->hasLocalStorage() &&
          !isa<DecompositionDecl>(Local))
        return Local;
  return nullptr;
}

Effects effectsOfAlias(Unit &U, const Use &Used, const Routine &In) {
  const Stmt *Consumer = U.Code.consumerOf(Used.Top, In);
  const Follow Reach = Used.ByAddress ? Follow::Pointers : Follow::Object;
  std::optional<Effects> Found;
  if (const VarDecl *Alias = aliasMadeBy(Used, Consumer))
    Found = recallEffects(U, Alias, 0, Reach, [&] {
      return effectsAt(U, U.Code.usesOf(Alias), Reach);
    });
  if (!Found) {
    Found.emplace();
    (isa_and_nonnull<ReturnStmt>(Consumer) && !In.Parent ? Found->Returns
                                                         : Found->Keeps) = true;
  }
  Found->IsAccessedOnDevice = false;
  return *Found;
}

} // namespace

Effects summaryOf(Unit &U, const Routine &Body, std::optional<unsigned> Index,
                  Follow Reach) {
  Effects Anything;
  Anything.Reads = Anything.Writes = Anything.Keeps = true;
  return findSummary(U, Body, Index, Reach).value_or(Anything);
}

Effects effectsOf(Unit &U, const Use &Used, const Routine &In) {
  Effects Found;
  switch (Used.How) {
  case Use::Kind::Discarded:
    break;
  case Use::Kind::Read:
  case Use::Kind::Assigned:
  case Use::Kind::Modified:
    Found.Reads = Used.How != Use::Kind::Assigned;
    Found.Writes = Used.How != Use::Kind::Read;
    Found.IsAccessedOnDevice = !Used.ByAddress;
    break;
  case Use::Kind::Aliased:
    return effectsOfAlias(U, Used, In);
  case Use::Kind::Passed:
  case Use::Kind::Called:
    Found = effectsOfCallee(U, Used);
    // What the caller does with `get(x)`, it does to x.
    if (const Call &C = *Used.Callee; std::exchange(Found.Returns, false)) {
      Use Next = U.useOf({C.Node, &In});
      Found.Keeps |= C.Node->isPRValue() && Next.How != Use::Kind::Discarded;
      Effects Later = C.Node->isPRValue() ? Effects() : effectsOf(U, Next, In);
      // An access to a returned number is reported at the call.
      Later.IsAccessedOnDevice &= !C.Node->getType()->isScalarType();
      addEffects(Found, Later);
    }
    break;
  }
  return Found;
}

} // namespace clang::tidy::gpu
