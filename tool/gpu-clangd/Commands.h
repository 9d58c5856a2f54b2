// GPU compilers' commands, as the editor needs them.
#pragma once

#include "clang/Tooling/CompilationDatabase.h"

namespace clang::tidy::gpu {

/// Leaves alone a command that Clang understands as it is.
void translateForEditor(tooling::CompileCommand &Original, StringRef File);

/// Whether the file's last command was nvcc's, without relaxed constexpr.
bool isConstexprHostOnly(StringRef File);

/// A header borrows a source file's command. Clang, in lending it, drops the
/// values of nvcc's options and the language; this lends it whole.
std::unique_ptr<tooling::CompilationDatabase>
withWholeGpuCommands(std::unique_ptr<tooling::CompilationDatabase> Inferring);

} // namespace clang::tidy::gpu
