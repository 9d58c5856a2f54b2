// Runs the checks on a parsed file, with clang-tidy's options and NOLINT.
#pragma once

#include "checks/fixes/CheckoutSearch.h"
#include "tool/gpu-tidy/run/Job.h"
#include "tool/gpu-tidy/run/Problems.h"
#include "tool/gpu-tidy/run/UserText.h"

namespace clang::tidy::gpu {

struct Checked {
  /// The findings, and the kernels seen and hidden.
  Results Found;
  /// Whether any check had something to say, even if it was filtered out.
  bool AnyReported = false;
  NamesSought Sought;
};

/// \p Prepared may be null.
Checked runChecks(ASTContext &AST, Preprocessor &PP, const UserText &Text,
                  const Problems &Seen, const Job &Parsed, Unit *Prepared);

/// Indexes the headers so far and reads their markers, so that the workers that
/// are forked from this process need not. \p Prepared is its own host's work.
void prepareForChecks(std::optional<Unit> &Prepared, ASTContext &AST,
                      Preprocessor &PP, const UserText &Text,
                      const Job &Parsed);

/// Refuses a gpu option that no check has, or whose value it cannot read.
llvm::Error checkOptions(const ClangTidyOptions &Options);

} // namespace clang::tidy::gpu
