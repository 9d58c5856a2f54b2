// Which __global__ function a launch runs, and with which arguments.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct FunctionLaunch {
  const FunctionDecl *Function;
  SmallVector<Site, 1> Arguments;
  /// The call of the wrapper that was given the function, if there is one.
  SmallVector<const Call *, 1> Callers;
};

/// Several where a wrapper launches whichever function it is given.
SmallVector<FunctionLaunch, 1> functionsLaunchedBy(Unit &U, const Call &C);

} // namespace clang::tidy::gpu
