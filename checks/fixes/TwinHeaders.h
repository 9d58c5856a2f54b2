// A build may pick a header by its include path, as with `-I problems/sod` or
// `-I problems/sedov` for `#include "prob.h"`.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// The other files that its #include finds in the folders beside the one that
/// this build gives. Copies of it do not count.
ArrayRef<FileEntryRef> twinsOf(Unit &U, FileID Header);

} // namespace clang::tidy::gpu
