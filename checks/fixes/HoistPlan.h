// What one kernel needs copied, and where; the names are not chosen yet.
#pragma once

#include "checks/fixes/MemberCopy.h"
#include "checks/fixes/Slot.h"

namespace clang::tidy::gpu {

struct Hoist {
  MemberCopy Copy;
  /// The spellings to replace with the local's name.
  SmallVector<Span, 2> Uses;
  /// A macro's body names the member, so the local must take its very name.
  bool MustKeepName = false;
  bool IsArray = false;
};

struct HoistPlan {
  const ThisCapture *Bug;
  Slot Place;
  std::vector<Hoist> Hoists;
  /// Code that only the CPU compiles still uses 'this'.
  bool KeepsThis = false;

  const Routine &kernel() const { return *Bug->kernel().Body; }
};

/// \p Versions are the kernel's template and all its instantiations.
OrRefusal<HoistPlan> planHoists(Analysis &A, const ThisCapture &Bug,
                                ArrayRef<const Routine *> Versions);

} // namespace clang::tidy::gpu
