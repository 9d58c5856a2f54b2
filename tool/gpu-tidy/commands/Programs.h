// Other programs' command lines and output. No shell is involved.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::tidy::gpu {

std::vector<std::string> wordsOf(StringRef CommandLine);

/// The error holds the first line that the program complained with.
Expected<std::string> outputOf(StringRef Program,
                               ArrayRef<StringRef> Arguments);

} // namespace clang::tidy::gpu
