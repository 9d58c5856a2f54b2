// What a kernel reads from the host. Each subject is mended wholly or not at
// all, and apart from the others.
#pragma once

#include "checks/fixes/MemberCopy.h"
#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

struct HoistSubject {
  /// A global, a local that leads to host memory, or a singleton's accessor.
  /// Null for `this`.
  const NamedDecl *Root = nullptr;
  /// All over the kernel's function, in source order: those of each
  /// instantiation, and those that only the template shows.
  SmallVector<ThisUse, 8> Uses;
  /// Those of `this` are the statement's alone; these come just before it.
  SmallVector<ThisUse, 0> Earlier;
};

/// \p Versions are the kernel's template and all its instantiations.
HoistSubject objectOfKernel(Unit &U, ArrayRef<const Routine *> Versions,
                            Span Statement);
SmallVector<HoistSubject, 0> hostReadsOf(Analysis &A, const Kernel &K,
                                         ArrayRef<const Routine *> Versions);

/// Whether the pointer of \p Step is seen to lead to host memory.
bool leadsToHostMemory(Analysis &A, const Hop &Step);

} // namespace clang::tidy::gpu
