// What device code can do in place of a library's host function or class.
#pragma once

#include "checks/analysis/bugs/HostCalls.h"

namespace clang::tidy::gpu {

/// In the words of the kernel's own library, if that has any. May be empty.
StringRef replacementFor(Unit &U, const HostCall &Bug);

} // namespace clang::tidy::gpu
