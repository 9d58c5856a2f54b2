// The described libraries whose sources lie in the project, as a submodule's
// do.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Such as `amrex/Src`. A library that holds \p Source itself has none.
std::vector<std::string> foldersOfLibraries(Unit &U, Preprocessor &PP,
                                            StringRef Source);

} // namespace clang::tidy::gpu
