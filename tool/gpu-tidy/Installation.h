// Finds the files that are installed with the program, wherever the tree is.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <string>

namespace clang::tidy::gpu {

Expected<std::string> pluginPath();

/// The manual's page of a check: the installed one, or else that of the clone
/// which this program was built in. Empty if there is neither.
std::string pathOfPage(StringRef Check);

/// Holds include/ with Clang's own headers, such as stddef.h: the copy in a
/// self-contained tree, and else that of the LLVM which the build used.
const std::string &resourceFolder();
/// Refuses a program that was parted from them: no file would parse.
llvm::Error checkResourceFolder();

} // namespace clang::tidy::gpu
