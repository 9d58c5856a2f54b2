// Paths, and reading and writing whole files with errors that name them.
#pragma once

#include "checks/support/FileKinds.h"
#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::tidy::gpu {

/// "<file>: <cause>".
llvm::Error fileError(StringRef File, const Twine &Cause);

/// Absolute, with links resolved, so that one file has one name.
std::string resolvedPath(StringRef Path, StringRef Folder = {});
bool isWithin(StringRef Path, StringRef Folder);
/// Unchanged if it is outside \p Root.
StringRef relativePath(StringRef Path, StringRef Root);

/// Sorted. Hidden folders, CMake's own, and one where gpu-tidy is installed
/// with Clang's headers, such as a venv, are left out.
std::vector<std::string> sourcesUnder(StringRef Folder,
                                      bool WithHeaders = false);
/// The git checkout that holds \p Folder; else the current folder if that does,
/// and else \p Folder.
std::string checkoutAround(const std::string &Folder);

/// Without a byte order mark.
Expected<std::string> readText(StringRef Path);
/// Refuses, before any work is done, a path that a report cannot or must not go
/// to.
llvm::Error checkOutputPath(StringRef Path);
/// Refuses an output that is one of \p Inputs, under any name.
llvm::Error checkNotAnInput(StringRef Output, ArrayRef<std::string> Inputs);
/// Whole or not at all; "-" is standard output.
llvm::Error writeText(StringRef Path, StringRef Text);

} // namespace clang::tidy::gpu
