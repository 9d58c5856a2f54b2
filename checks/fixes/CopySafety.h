// Whether a copy of a member is that member, and works on the GPU.
#pragma once

#include "checks/fixes/MemberCopy.h"

namespace clang::tidy::gpu {

/// For all of a kernel's copies. A launch takes 4 KiB of arguments before
/// CUDA 12.1.
inline constexpr int64_t MaxCopyBytes = 2048;

/// Judges one use: what the kernel does with the value, and the value's type.
std::optional<Refusal> objectionTo(Analysis &A, const MemberCopy &Copy);

/// Whether it holds a pointer of which nothing is known.
bool holdsUnjudgedPointer(Analysis &A, const MemberCopy &Copy);
/// In a class of an unknown library, whose uses of it no audit would list.
bool hidesUnjudgedPointer(Analysis &A, const MemberCopy &Copy);

/// What other files must answer of those pointers, and of where the copy is
/// read from.
SmallVector<Row, 1> inquiriesAbout(Analysis &A, const MemberCopy &Copy);

/// Whether copying and destroying it do nothing that the program could notice.
bool copiesQuietly(Unit &U, QualType Type);

/// The memory that must stay as it is while the copy stands in for it.
ReadSet readsOf(Analysis &A, const MemberCopy &Copy);

} // namespace clang::tidy::gpu
