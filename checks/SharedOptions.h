// The options that all checks obey, since they change the one analysis.
#pragma once

#include "checks/analysis/Options.h"
#include "checks/libraries/Libraries.h"
#include "clang-tidy/ClangTidyOptions.h"

namespace clang::tidy::gpu {

struct SharedOptions {
  AnalysisOptions Analysis;
  Libraries Known;
  /// The files of the user's own descriptions.
  std::vector<std::string> Descriptions;
  /// The words beside them that enable built-in ones.
  std::vector<std::string> Enabled;
};

/// \p SourceFile anchors the relative paths of library descriptions.
Expected<SharedOptions>
readSharedOptions(const ClangTidyOptions::OptionMap &Options,
                  StringRef SourceFile);

/// For --dump-config and --verify-config.
void storeSharedOptions(const ClangTidyOptions::OptionMap &From,
                        ClangTidyOptions::OptionMap &Into);

} // namespace clang::tidy::gpu
