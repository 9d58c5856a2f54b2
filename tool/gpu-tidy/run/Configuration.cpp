#include "tool/gpu-tidy/run/Configuration.h"
#include "clang-tidy/GlobList.h"
#include "tool/gpu-tidy/CheckList.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/Results.h"
#include "tool/gpu-tidy/TidyFiles.h"
#include "tool/gpu-tidy/run/Checking.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace clang::tidy::gpu {

static constexpr StringRef AllChecks[] = {
#define GPU_CHECK(Name, Class, Summary) Name,
#include "checks/Checks.def"
};

/// Other tools share a configuration file, so only names like ours are judged.
static llvm::Error checkNames(const ClangTidyOptions &Options, StringRef Source,
                              bool IsShared) {
  for (StringRef Glob : globsOf(Options.Checks)) {
    const bool Removes = Glob.consume_front("-");
    const GlobList Pattern(Glob);
    if ((Glob.starts_with("gpu") || (!IsShared && !Removes)) &&
        llvm::none_of(AllChecks,
                      [&](StringRef Name) { return Pattern.contains(Name); }))
      return fileError(Source,
                       "unknown check '" + Glob + "'; see --list-checks");
  }
  if (llvm::Error Problem = checkOptions(Options))
    return fileError(Source, llvm::toString(std::move(Problem)));
  return llvm::Error::success();
}

Configurations::Configurations(ConfigurationOverrides Overrides)
    : Overrides(std::move(Overrides)) {}

static llvm::Error checkFilters(const ClangTidyOptions &Options,
                                StringRef Source) {
  for (const auto *Filter :
       {&Options.HeaderFilterRegex, &Options.ExcludeHeaderFilterRegex})
    if (std::string Cause;
        !Filter->value_or("").empty() && !llvm::Regex(**Filter).isValid(Cause))
      return fileError(Source, "header filter '" + **Filter + "': " + Cause);
  return llvm::Error::success();
}

Expected<ClangTidyOptions>
Configurations::writtenFor(StringRef Folder,
                           std::vector<std::string> &Files) const {
  const auto Check = [&](const ClangTidyOptions &Options, StringRef Source) {
    Files.push_back(Source.str());
    return checkNames(Options, Source, true);
  };
  if (!Overrides.File && !Overrides.Text)
    return tidyOptionsOfFolder(Folder, Check);
  Expected<std::string> Text =
      Overrides.File ? readText(*Overrides.File) : *Overrides.Text;
  if (!Text)
    return Text.takeError();
  return tidyOptionsFrom(*Text, Overrides.File.value_or("--config"), Folder,
                         Check);
}

Expected<const Configuration &> Configurations::ofFile(StringRef File) {
  const StringRef Folder = llvm::sys::path::parent_path(File);
  if (const auto Known = ByFolder.find(Folder); Known != ByFolder.end())
    return Known->second;
  if (llvm::Error Problem = checkNames(Overrides.Last, "command line", false))
    return Problem;
  if (llvm::Error Problem = checkFilters(Overrides.Last, "command line"))
    return Problem;
  Configuration Made;
  Expected<ClangTidyOptions> Written = writtenFor(Folder, Made.Sources);
  if (!Written)
    return Written.takeError();
  const std::string Source = Made.Sources.empty() ? "" : Made.Sources.front();
  // Projects write these for style checks, often as '' to spare their headers.
  if (!namesGpuChecks(Written->Checks) && !Overrides.Text)
    Written->HeaderFilterRegex = Written->ExcludeHeaderFilterRegex =
        std::nullopt;
  Written->Checks = withGpuChecks(Written->Checks);

  Made.Tidy.HeaderFilterRegex = ".*";
  Made.Tidy.mergeWith(*Written, 1).mergeWith(Overrides.Last, 2);
  if (llvm::Error Problem = checkFilters(Made.Tidy, Source))
    return Problem;
  Made.HeaderFilter = *std::exchange(Made.Tidy.HeaderFilterRegex, ".*");
  Made.ExcludedHeaders =
      std::exchange(Made.Tidy.ExcludeHeaderFilterRegex, std::nullopt)
          .value_or("");
  const GlobList Enabled(*Made.Tidy.Checks);
  llvm::copy_if(AllChecks, std::back_inserter(Made.Checks),
                [&](StringRef Name) { return Enabled.contains(Name); });
  if (Made.Checks.empty())
    return llvm::createStringError(
        "no check is on; see --checks and .clang-tidy");
  Made.Tidy.Checks = llvm::join(Made.Checks, ",");

  Expected<SharedOptions> Shared =
      readSharedOptions(Made.Tidy.CheckOptions, File);
  if (!Shared)
    return fileError(Source, llvm::toString(Shared.takeError()));
  Made.Known = std::move(Shared->Known);
  Made.Descriptions = std::move(Shared->Descriptions);
  std::string Decisive = configurationAsText(Made.Tidy);
  for (std::string &Description : Made.Descriptions) {
    Description = resolvedPath(Description);
    Decisive += llvm::expectedToOptional(readText(Description)).value_or("");
  }
  Made.Digest = hashOf(Decisive);
  // A worker runs in the build's folder.
  Made.Tidy.CheckOptions["gpu-tidy.Libraries"] =
      StringRef(llvm::join(Made.Descriptions, ";") + ";" +
                llvm::join(Shared->Enabled, ";"));
  return ByFolder[Folder] = std::move(Made);
}

} // namespace clang::tidy::gpu
