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

/// What a launcher of functions gives its kernel, as far as the text shows.
SmallVector<const Expr *> argumentsPassedOn(const Call &C,
                                            const Launcher &Rule);

/// Several where a wrapper launches whichever function it is given.
SmallVector<FunctionLaunch, 1> functionsLaunchedBy(Unit &U, const Call &C);

} // namespace clang::tidy::gpu
