// Which routines run on the device in a GPU build, and which on the host.
#pragma once

#include "checks/analysis/kernels/Kernels.h"
#include "llvm/ADT/MapVector.h"

namespace clang::tidy::gpu {

/// The shortest way in which the device gets to a routine.
struct DevicePath {
  /// Null for a function that is compiled for the device but is not seen
  /// called.
  const Kernel *From = nullptr;
  /// Null for a kernel's own body.
  const Routine *Previous = nullptr;
  /// Null where the routine is nested in the previous one.
  const Call *Via = nullptr;
};

class Sides {
public:
  explicit Sides(Unit &U);
  Sides(const Sides &) = delete;

  ArrayRef<Kernel> kernels() const { return Found.Kernels; }
  /// One per launch that enters the device at this routine.
  ArrayRef<const Kernel *> kernelsOf(const Routine &Body) const;
  /// Whether the routine is a lambda or loop body that is copied to the device.
  bool isClosureKernel(const Routine &R) const;

  const llvm::MapVector<const Routine *, DevicePath> &deviceCode() const {
    return Device;
  }
  bool runsOnDevice(const Routine &R) const { return Device.contains(&R); }
  /// Only where that is seen: a marked function needs a caller on the host.
  bool runsOnHost(const Routine &R);
  bool runsOn(Space Side, const Routine &R);
  /// Host or Device if it is just one of them, else Unknown.
  Space sideOf(const Routine &R);

  /// The calls from the kernel to \p R.
  SmallVector<const Call *, 4> callChainTo(const Routine &R) const;
  /// Those that have a body in this file.
  SmallVector<const FunctionDecl *, 2>
  overridersOf(const FunctionDecl &Method) const {
    return Overriders.lookup(Method.getCanonicalDecl());
  }
  /// The callee, and for a virtual one its marked overriders.
  SmallVector<const FunctionDecl *, 1> targetsOf(const Call &C);
  /// Whether device code that starts at \p From needs markers on what it calls.
  static bool needsMarkers(const Kernel *From);

private:
  void reach(const Routine *R, DevicePath Path);
  void spreadFrom(size_t First);
  bool canRunOnDevice(const FunctionDecl &Callee, const Kernel *From);
  bool leadsToUserCode(const FunctionDecl &Callee);
  bool isCompiledForDeviceAnyway(const Routine &R);
  bool isOnlyForKernels(const Routine &R);
  bool computeRunsOnHost(const Routine &R);

  Unit &U;
  KernelSet Found;
  llvm::DenseMap<const Routine *, SmallVector<const Kernel *, 1>> ByBody;
  llvm::MapVector<const Routine *, DevicePath> Device;
  llvm::DenseMap<const Routine *, bool> Host;
  llvm::DenseMap<const Decl *, SmallVector<const FunctionDecl *, 2>> Overriders;
};

} // namespace clang::tidy::gpu
