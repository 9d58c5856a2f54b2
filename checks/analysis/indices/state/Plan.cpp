#include "checks/analysis/indices/state/Plan.h"

namespace clang::tidy::gpu::indices {

static constexpr unsigned CallerLevels = 3;
static constexpr unsigned MaxVisits = 12;
/// In expressions: enough for a getter or for a constructor that sizes arrays.
static constexpr size_t SmallHelper = 80;

Plan::Plan(Unit &U, const Sides &Where) : U(U) {
  for (const Kernel &K : Where.kernels()) {
    const Call *Outermost = K.Launched.Launcher;
    if (K.Body && K.Body->LoopMacro) {
      ByLoopMacro[K.Body->LoopMacro->Loc] = &K;
      Roots.insert(K.Body->Parent);
    }
    if (!K.Body || !Outermost)
      continue;
    ByLauncher[Outermost->Node].push_back(&K);
    for (const Call *Caller : K.Launched.Callers)
      Wrappers.insert(std::exchange(Outermost, Caller)->In);
    Roots.insert(Outermost->In);
  }
  size_t Done = 0;
  for (unsigned Level = 0; Level < CallerLevels; ++Level)
    for (const size_t End = Roots.size(); Done < End; ++Done) {
      const Routine &Inner = *Roots[Done];
      if (Inner.Parent)
        Roots.insert(Inner.Parent);
      for (const Call *C : U.Code.callersOf(Inner))
        Roots.insert(C->In);
    }
}

bool Plan::admitsInstance(const Routine &Body) {
  constexpr size_t MaxInstances = 256;
  auto &Known = Instances[Body.location()];
  if (Known.size() < MaxInstances)
    Known.insert(&Body);
  if (!Known.contains(&Body))
    CutShort[&Body] = TooManyInstances;
  return Known.contains(&Body);
}

bool Plan::admits(const Routine &Callee) {
  if (Wrappers.contains(&Callee))
    return true;
  if (Roots.contains(&Callee))
    return ++Visits[&Callee] <= MaxVisits;
  return Callee.Expressions.size() <= SmallHelper;
}

ArrayRef<const Kernel *> Plan::launchedBy(const Expr &Launcher) const {
  const auto Found = ByLauncher.find(&Launcher);
  if (Found == ByLauncher.end())
    return {};
  return Found->second;
}

const Kernel *Plan::loopMacroAt(SourceLocation Loc) const {
  if (Loc.isMacroID() && !ByLoopMacro.empty())
    for (const MacroCall &Around : U.Macro.callsAround(Loc))
      if (const Kernel *K = ByLoopMacro.lookup(Around.Loc);
          K && !Around.ViaArgument)
        return K;
  return nullptr;
}

} // namespace clang::tidy::gpu::indices
