// Runs the checks on a parsed file, with clang-tidy's options, filters and
// NOLINT.
#pragma once

#include "checks/libraries/Libraries.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "tool/gpu-tidy/Results.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::tidy::gpu {

struct Checked {
  /// The findings, and the kernels seen and hidden.
  Results Found;
  /// Whether any check had something to say, even if it was filtered out.
  bool AnyReported = false;
};

/// \p Skipped are the ranges of the user's files that #if left out.
Checked runChecks(ASTContext &AST, Preprocessor &PP, StringRef File,
                  const ClangTidyOptions &Options,
                  ArrayRef<SourceRange> Skipped);

/// Lexes the headers so far and matches their names. Both are kept for the
/// process, so the workers that are forked from it need not do so again.
void prepareForChecks(ASTContext &AST, Preprocessor &PP,
                      const Libraries &Known);

/// Refuses a gpu option that no check has, or whose value it cannot read.
llvm::Error checkOptions(const ClangTidyOptions &Options);

} // namespace clang::tidy::gpu
