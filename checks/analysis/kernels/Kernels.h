// Finds the kernels: the code at which the device is entered.
#pragma once

#include "checks/analysis/kernels/Placement.h"

namespace clang::tidy::gpu {

struct Launch {
  /// Null for a loop macro, and for a kernel whose launch is not seen.
  const Call *Launcher = nullptr;
  /// The calls of the project's wrappers, from the launcher outwards.
  SmallVector<const Call *, 2> Callers;
  /// What the user wrote to launch it; invalid if the launch is not seen.
  SourceLocation Loc;
  std::string Name;
  const Description *Library = nullptr;
  bool IsConditional = false;
  bool IsDeferred = false;

  bool isSeen() const { return Loc.isValid(); }
};

struct Kernel {
  enum class Kind : uint8_t { Closure, Functor, Function };

  Kind Is;
  /// Null if the body is not seen.
  const Routine *Body;
  Launch Launched;
  /// Of a functor or a __global__ function.
  const FunctionDecl *Entry = nullptr;
  const CXXRecordDecl *FunctorClass = nullptr;
  /// The functor as the user passed it, or the function's arguments.
  SmallVector<Site, 1> Arguments;
};

struct KernelSet {
  /// A lambda that a kernel copies and calls is a kernel too.
  std::vector<Kernel> Kernels;
  /// What is seen to reach a launcher that runs it on the host.
  llvm::DenseSet<const Routine *> LaunchedOnHost;
  /// Calls in a wrapper's plain loop, beside which the wrapper has a launch.
  llvm::DenseSet<const Call *> OneOfBackends;
};

KernelSet findKernels(Unit &U);

/// Whether the routine, or one around it, has a device marker.
bool isInMarkedCode(Unit &U, const Routine &R);

/// A host call in a function with a hidden GPU branch is that branch's
/// stand-in.
bool standsInForLaunch(Unit &U, const Call &C);

} // namespace clang::tidy::gpu
