// Events and lists of them, each of which stands for some queued work.
#include "checks/analysis/flow/Recorder.h"

namespace clang::tidy::gpu::flow {

bool holdsEvents(Unit &U, QualType Type) {
  return anyTypeWithin(Type, [&](QualType Each) {
    const FlowRule *Class = flowRuleOf(U, Each);
    return Class && Class->Does == FlowRole::Signal;
  });
}

Part makeEventList(Walker &W, QualType Type) {
  const Part List = W.make(Type, false);
  List.Object->IsCreated = true;
  return List;
}

Value signalOf(Walker &W, const Call &C, const Work *Started) {
  if (!Started || !holdsEvents(W.U, C.Node->getType()))
    return {};
  const Part Signal = makeEventList(W, C.Node->getType());
  Signal.Object->Signals.push_back(Started);
  return Signal;
}

std::optional<Value> recordEventListCall(Walker &W, const Invocation &I) {
  Tracked *List = I.Object.Object;
  if (!I.Facts.Flow || I.Facts.Flow->Does != FlowRole::Collect || !List ||
      !List->IsCreated || !holdsEvents(W.U, List->Type) ||
      I.Arguments.size() != 1 ||
      !flowRuleOf(W.U, I.C.Arguments.front()->getType()))
    return std::nullopt;
  List->Listed.push_back(I.argument(0).Object);
  return Value();
}

} // namespace clang::tidy::gpu::flow
