// Mends what clangd says of our findings, in its messages to the editor.
#pragma once

#include "llvm/Support/JSON.h"

namespace clang::tidy::gpu {

/// clangd links each check to clang-tidy's manual, which has no page for ours.
void linkToOurPages(llvm::json::Object &Published);

/// For a fix with several edits, clangd's title only repeats the warning.
void nameQuickFix(llvm::json::Object &Action);

} // namespace clang::tidy::gpu
