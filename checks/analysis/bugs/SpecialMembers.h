// What a class's constructors and destructor do that a bytewise copy skips or
// repeats. Each function gives the place, or an invalid location.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// A copy's destructor would free what the original still uses.
SourceLocation whereDestructorFrees(Unit &U, const CXXRecordDecl &Class);

SourceLocation wherePointsIntoItself(Unit &U, const CXXRecordDecl &Class);

/// The class's own special member or virtual function; its parts aside.
SourceLocation whereCopyIsNotTrivial(const CXXRecordDecl &Class);

} // namespace clang::tidy::gpu
