// The code to write where data lie on the wrong side and no edit is mechanical.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

/// For a value that only has to be captured.
std::string copyIntoLocal(Unit &U, const Expr &Value);

/// How the kernel \p From, which may be null, gets at the host's \p Data.
std::string wayToDevice(Analysis &A, Site Data, const Kernel *From);

/// How the host gets at the device's \p Data.
std::string wayToHost(Analysis &A, Site Data);

/// How the kernel \p From gives back what it writes to the host's \p Target.
std::string wayBack(Analysis &A, Site Target, const Kernel &From);

} // namespace clang::tidy::gpu
