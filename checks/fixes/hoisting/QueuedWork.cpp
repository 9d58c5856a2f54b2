#include "checks/fixes/hoisting/QueuedWork.h"
#include "checks/libraries/FlowRole.h"

namespace clang::tidy::gpu {

static bool isAwaitedAtOnce(Unit &U, const Call &C) {
  const Stmt *Outer = U.Code.parentOf(C.Node, *C.In);
  while (Outer && isa<Expr>(Outer) && !isa<CallExpr>(Outer))
    Outer = U.Code.parentOf(Outer, *C.In);
  const Call *Next = U.Code.callAt({dyn_cast_or_null<Expr>(Outer), C.In});
  return Next && bare(Next->Object) == C.Node && U.Name.of(Next->named()).Waits;
}

bool staysQueued(Unit &U, const Call &C) {
  const NameFacts &Facts = U.Name.of(C.named());
  if (Facts.Launches && Facts.Launches->Where == Launcher::Placement::Host)
    return Facts.Launches->Deferred;
  return Facts.Flow && Facts.Flow->Does == FlowRole::Enqueue &&
         Facts.Flow->Side == Space::Host && !isAwaitedAtOnce(U, C);
}

ArrayRef<const Call *> queuedCalls(Unit &U) {
  struct Queued {
    std::optional<std::vector<const Call *>> Calls;
  };
  auto &Calls = U.memo<Queued>().Calls;
  if (!Calls) {
    Calls.emplace();
    for (const Routine *R : U.Code.routines())
      for (const Call *C : R->Calls)
        if (!U.Code.isSuperseded(*C) && staysQueued(U, *C))
          Calls->push_back(C);
  }
  return *Calls;
}

} // namespace clang::tidy::gpu
