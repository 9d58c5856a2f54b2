// What a condition in the code comes to in a GPU build that uses its GPU.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

enum class OnGpu : uint8_t {
  /// It says nothing of sides, as `n > 0` does.
  Unrelated,
  /// As `use_gpu` and `engine != Engine::CPU`.
  True,
  False,
  /// It asks about sides, but its answer is not known: `isManaged(p)`.
  Either,
};

OnGpu valueOnGpu(Unit &U, const Expr *Condition);
/// By the written template argument of `fab.setVal<RunOn::Host>(0)`.
std::optional<OnGpu> runsOnGpuByChoice(Unit &U, const Call &C);

/// Whether an argument is a constant such as `false` or `Backend::Serial`,
/// which may keep the others from the device.
bool maySwitchDeviceOff(Unit &U, const FunctionDecl &Callee,
                        ArrayRef<const Expr *> Arguments);

/// As `m_weighted` and `kind == Kind::Managed` do, and `i < n` does not.
bool testsFlag(const Expr *Condition);

/// Whether a constant is made of literals, macros and the user's plain
/// constants, none of which a GPU build defines otherwise.
bool isSameInAllBuilds(Unit &U, const Expr *Constant);

/// As `is_same_v<Space, HostSpace>` does.
bool comparesSpaces(Unit &U, const Stmt *Condition);

} // namespace clang::tidy::gpu
