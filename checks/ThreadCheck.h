// The base of the checks that compare the threads of a launch.
#pragma once

#include "checks/GpuCheck.h"
#include "checks/analysis/indices/races/Wording.h"

namespace clang::tidy::gpu {

class ThreadCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

protected:
  void noteWay(const indices::Trace &In, const indices::Event &At) {
    for (const indices::Frame *Each : indices::callsTo(In, At))
      note(Each->CallLoc, "reached through this call to '%0'")
          << shortName(*Each->Of->Function);
    noteLaunch(*In.Of);
  }
};

} // namespace clang::tidy::gpu
