// The warnings that a fix must not bring, since the command makes them errors.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// \p Groups switch it on too. All are named without their `-W`.
bool makesErrorOf(Unit &U, StringRef Warning, ArrayRef<StringRef> Groups);

/// `i < sizes[0]` and `printf(format)` are quiet only while the named table is
/// a constant, which its copy is not.
bool mayWarnOfLostConstant(Unit &U, Site Name);

/// Whether such a warning objects to the class's implicit copy constructor.
bool forbidsImplicitCopy(Unit &U, const CXXRecordDecl &Class);

} // namespace clang::tidy::gpu
