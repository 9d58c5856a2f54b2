// The flags that make Clang parse CUDA and HIP, with or without a toolkit.
#pragma once

#include "tool/gpu-tidy/commands/Flags.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::tidy::gpu {

/// \p CompilerPrefix is the folder above the compiler's own, or empty.
std::vector<std::string> cudaFlags(const Flags &Given,
                                   StringRef CompilerPrefix);
std::vector<std::string> hipFlags(const Flags &Given, StringRef CompilerPrefix);
/// Empty if there is none.
std::string findCuda(const Flags &Given, StringRef CompilerPrefix);

/// The real files, and the headers that stand in for a missing toolkit.
IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> fileSystemWithStandIns();

} // namespace clang::tidy::gpu
