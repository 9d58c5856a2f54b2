// Finds and reads compile_commands.json.
#pragma once

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"

namespace clang::tidy::gpu {

/// \p Given is the file or its folder. If it is empty, the usual build folders
/// are searched, from \p Near upwards.
Expected<std::string> findDatabase(StringRef Given, StringRef Near);

Expected<std::unique_ptr<tooling::CompilationDatabase>>
loadDatabase(StringRef File);

} // namespace clang::tidy::gpu
