// A project's wrapper that has several back ends: a plain loop in this build,
// and a launch in an overload or branch that this build does not take.
#pragma once

#include "checks/analysis/kernels/Callables.h"

namespace clang::tidy::gpu {

/// Who picked the loop. Ordered by how sure the launch is.
enum class LoopChoice : uint8_t {
  /// There is no launch beside it.
  Nobody,
  /// The caller, as far as can be seen; it may pick the same in every build.
  Caller,
  /// The build's configuration, so that a GPU build launches.
  Build,
};

/// \p Body is what a wrapper calls on the host, with the calls that brought it.
LoopChoice whoPickedLoop(Unit &U, const Callable &Body);

} // namespace clang::tidy::gpu
