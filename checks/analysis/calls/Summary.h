// What a function does to each argument and to its object, and whether it may
// wait for the device. Each answer is worked out once.
#pragma once

#include "checks/analysis/calls/Resolver.h"

namespace clang::tidy::gpu {

/// What happens on some path, in the function or in those that it calls.
struct Effects {
  bool Reads = false;
  bool Writes = false;
  /// A reference or pointer to it may outlive the call.
  bool Keeps = false;
  /// The result refers to it.
  bool Returns = false;
  /// The device's version loads or stores it with no pointer or local alias on
  /// the way. A method that is not seen is taken to do so to its object.
  bool IsAccessedOnDevice = false;

  /// The first call that gets it and is not seen; the rest is then a lower
  /// bound.
  const Call *Unseen = nullptr;
  /// With `{0}` for the callee's name.
  const char *Why = nullptr;

  bool mayWrite() const { return Writes || Keeps || Returns || Unseen; }
};

/// To the parameter, or with no index to `*this`. With Follow::Pointers, to
/// what it points to instead.
Effects summaryOf(Unit &U, const Routine &Body, std::optional<unsigned> Index,
                  Follow Reach = Follow::Object);

/// Of one use in \p In, through the callees and local aliases that it leads to.
Effects effectsOf(Unit &U, const Use &Used, const Routine &In);

} // namespace clang::tidy::gpu
