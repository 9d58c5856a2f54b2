// What the plugin and the programs that embed the checks have in common.
#pragma once

#include "clang-tidy/ClangTidyCheck.h"

namespace clang::tidy::gpu {

/// A finding with this note has no edits of its own, yet --fix mends it.
constexpr llvm::StringLiteral FixedWithEarlierNote =
    "the fix for an earlier finding mends this one too";

#define GPU_CHECK(Name, Class, Summary)                                        \
  std::unique_ptr<ClangTidyCheck> create##Class##Check(                        \
      StringRef CheckName, ClangTidyContext *Context);
#include "checks/Checks.def"

} // namespace clang::tidy::gpu
