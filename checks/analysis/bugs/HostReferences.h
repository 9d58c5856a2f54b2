// Kernels that hold a reference to a host object.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct HostReference {
  /// The captured variable, the functor's field or the kernel's parameter.
  const ValueDecl *Holder;
  /// The first use on the device.
  SourceLocation Loc;
  Origin Referent;
  Proviso Depends;
};

struct KernelReferences {
  const Kernel *In;
  SmallVector<HostReference, 2> References;
};

std::vector<KernelReferences> findHostReferences(Analysis &A);

/// The referent, if the variable or field at \p Name is such a reference.
std::optional<Origin> hostReferentAt(Analysis &A, Site Name);

} // namespace clang::tidy::gpu
