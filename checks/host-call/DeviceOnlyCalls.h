// Calls from host code to functions and lambdas that exist only on the device.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct DeviceOnlyCall {
  const Call *At;
  const FunctionDecl *Callee;
  Marker Marked;
  /// The caller is marked for both sides, and only nvcc is sure to object.
  bool FromBothSides = false;
};

/// With \p ForNvcc, also in marked code that the host is not seen to run.
std::vector<DeviceOnlyCall> findDeviceOnlyCalls(Analysis &A, bool ForNvcc);

} // namespace clang::tidy::gpu
