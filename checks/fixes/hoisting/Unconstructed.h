// Copying a View follows a pointer in it, so a copy needs its member to be
// alive even where the kernel never reads it.
#pragma once

#include "checks/fixes/MemberCopy.h"

namespace clang::tidy::gpu {

/// As in a method that `dt(stable_dt())` calls before a later member is made,
/// or in a union.
bool mayCopyUnconstructed(Unit &U, const MemberCopy &Copy);

/// GCC sees the copy read a number that a constructor leaves unset.
bool mayWarnOfUnsetMember(Unit &U, const MemberCopy &Copy);

} // namespace clang::tidy::gpu
