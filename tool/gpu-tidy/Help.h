// What the tool can tell about itself.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <string>

namespace clang::tidy::gpu {

/// The check's page of the manual. The "gpu-" may be left out.
Expected<std::string> pageOfCheck(StringRef Name);

/// One line. The plugin is found from this program, so that both can be moved.
Expected<std::string> pluginPathLine();

} // namespace clang::tidy::gpu
