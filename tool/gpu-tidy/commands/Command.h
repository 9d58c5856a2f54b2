// How Clang should parse one file.
#pragma once

#include <string>
#include <vector>

namespace clang::tidy::gpu {

struct Command {
  std::string Folder;
  /// Resolved, so that it compares with other paths.
  std::string File;
  /// For Clang's driver: no program name, and the input comes last.
  std::vector<std::string> Arguments;
  /// An nvcc command without --expt-relaxed-constexpr.
  bool ConstexprIsHostOnly = false;
  /// If not empty, the file is parsed only for the findings in these headers.
  std::vector<std::string> OnlyFor;
};

} // namespace clang::tidy::gpu
