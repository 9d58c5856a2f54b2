#include "checks/analysis/indices/races/Wording.h"
#include "checks/support/Placeholders.h"

namespace clang::tidy::gpu::indices {

StringRef verbOf(const Event &Access) {
  switch (Access.Is) {
  case Event::Kind::Read:
    return "reads";
  case Event::Kind::Write:
    return "writes";
  case Event::Kind::Update:
    return "updates";
  default:
    return "atomically updates";
  }
}

SmallVector<const Frame *, 2> callsTo(const Trace &In, const Event &At) {
  SmallVector<const Frame *, 2> Calls;
  for (const Frame *Each = At.In; Each && !In.Of->Body->isWithin(*Each->Of);
       Each = Each->Caller)
    if (Each->CallLoc.isValid())
      Calls.push_back(Each);
  return Calls;
}

std::string remedyOf(const Trace &In, const std::string &Key, StringRef First,
                     StringRef Second) {
  if (!In.Library || !In.Library->Threads.Remedies.count(Key))
    return {};
  return filled(In.Library->Threads.Remedies.at(Key), First, Second);
}

} // namespace clang::tidy::gpu::indices
