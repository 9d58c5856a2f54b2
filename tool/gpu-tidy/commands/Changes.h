// Asks git which files a change touches.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>

namespace clang::tidy::gpu {

/// Committed, staged, unstaged and untracked changes since \p Revision.
Expected<std::set<std::string>> changedFiles(StringRef Checkout,
                                             StringRef Revision);

/// Whether the file can change the flags or options of any other.
bool affectsEveryFile(StringRef File);

} // namespace clang::tidy::gpu
