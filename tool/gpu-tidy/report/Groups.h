// Findings with one remedy stay apart until a baseline has had its say, and
// then show as one.
#pragma once

#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

/// The positions in \p Findings of each group's members, its first one first.
std::vector<std::vector<size_t>> groupsOf(ArrayRef<Finding> Findings);

/// Only a group's first finding in a file carries the fixes.
class FixCarriers {
public:
  explicit FixCarriers(ArrayRef<Finding> Findings);

  /// Gives \p Heir the fixes, if their carrier is one of those findings.
  void passOn(Finding &Heir) const;

private:
  std::map<std::pair<FindingKey, std::string>, const Finding *> ByGroupAndFile;
};

/// One finding for each group, with a note for each further subject.
std::vector<Finding> grouped(ArrayRef<Finding> Findings);

} // namespace clang::tidy::gpu
