// The clang-tidy configuration of each file, checked before any is parsed.
#pragma once

#include "checks/SharedOptions.h"
#include "llvm/ADT/StringMap.h"

namespace clang::tidy::gpu {

struct ConfigurationOverrides {
  /// Either takes the place of .clang-tidy.
  std::optional<std::string> Text;
  std::optional<std::string> File;
  /// From the command line; it wins over any file.
  ClangTidyOptions Last;
};

struct Configuration {
  ClangTidyOptions Tidy;
  std::vector<StringRef> Checks;
  Libraries Known;
  /// The library descriptions that it names.
  std::vector<std::string> Descriptions;
  /// Changes with all that can change a result.
  std::string Digest;
};

class Configurations {
public:
  explicit Configurations(ConfigurationOverrides Overrides);

  Expected<const Configuration &> ofFile(StringRef File);

private:
  Expected<ClangTidyOptions> withReplacement(StringRef Folder);
  Expected<ClangTidyOptions> fromFolder(StringRef Folder);

  ConfigurationOverrides Overrides;
  llvm::StringMap<Configuration> ByFolder;
  /// Where the configuration in hand was written.
  std::string Source;
};

} // namespace clang::tidy::gpu
