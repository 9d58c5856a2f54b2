// Applies fixes to the files.
#pragma once

#include "tool/gpu-tidy/fixing/Draft.h"

namespace clang::tidy::gpu {

/// What fixes make of the files, before any is written.
struct Fixed {
  /// By path.
  std::map<std::string, std::string> Before, After;
  /// The files that the fix of each mended group edits.
  std::map<FindingKey, std::set<std::string>> Mended;
  /// The files that have changed since they were analysed.
  std::set<std::string> Stale;
};

struct Applied {
  size_t Mended = 0;
  size_t Files = 0;
  /// One line for each file that has changed since it was analysed.
  std::vector<std::string> Skipped;
  /// The files whose other hard links still have the old text.
  std::vector<std::string> Unlinked;
  /// One line for each file that could not be written.
  std::vector<std::string> Failures;
};

/// Adds the findings' fixes to \p Into, and gives what they alone do. A fix is
/// taken whole or not at all; of two that clash, the first.
Draft takeFixes(ArrayRef<Finding> Findings, bool WithNotes, Fixed &Into);

Applied writeFixes(const Fixed &Made);

} // namespace clang::tidy::gpu
