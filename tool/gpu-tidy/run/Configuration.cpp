#include "tool/gpu-tidy/run/Configuration.h"
#include "clang-tidy/GlobList.h"
#include "tool/gpu-tidy/CheckList.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/Results.h"
#include "tool/gpu-tidy/run/Checking.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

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
  for (const auto *Filter :
       {&Options.HeaderFilterRegex, &Options.ExcludeHeaderFilterRegex})
    if (std::string Cause;
        !Filter->value_or("").empty() && !llvm::Regex(**Filter).isValid(Cause))
      return fileError(Source, "header filter '" + **Filter + "': " + Cause);
  if (llvm::Error Problem = checkOptions(Options))
    return fileError(Source, llvm::toString(std::move(Problem)));
  return llvm::Error::success();
}

static Expected<ClangTidyOptions> parseTidyOptions(StringRef Text,
                                                   StringRef Source) {
  // An older --dump-config wrote this key, so many projects' files have
  // it.
  static const llvm::Regex Retired("^AnalyzeTemporaryDtors:.*",
                                   llvm::Regex::Newline);
  const std::string Current = Retired.sub("", Text);
  std::string Complaint;
  llvm::ErrorOr<ClangTidyOptions> Parsed = parseConfigurationWithDiags(
      {Current, Source}, [&](const llvm::SMDiagnostic &Each) {
        if (Complaint.empty())
          Complaint = "line " + std::to_string(Each.getLineNo()) + ": " +
                      Each.getMessage().str();
      });
  if (!Parsed)
    return fileError(Source, Complaint.empty() ? Parsed.getError().message()
                                               : Complaint);
  if (llvm::Error Problem = checkNames(*Parsed, Source, true))
    return Problem;
  return *Parsed;
}

static Expected<ClangTidyOptions> readTidyOptions(StringRef File) {
  Expected<std::string> Text = readText(File);
  if (!Text)
    return Text.takeError();
  return parseTidyOptions(*Text, File);
}

Configurations::Configurations(ConfigurationOverrides Overrides)
    : Overrides(std::move(Overrides)) {}

static Expected<ClangTidyOptions>
inheriting(Expected<ClangTidyOptions> Own,
           llvm::function_ref<Expected<ClangTidyOptions>()> Parent) {
  if (!Own || !Own->InheritParentConfig.value_or(false))
    return Own;
  Expected<ClangTidyOptions> Outer = Parent();
  if (!Outer)
    return Outer;
  return Outer->merge(*Own, 1);
}

/// clang-tidy's own provider would print a bad file's errors and pass over it.
Expected<ClangTidyOptions> Configurations::fromFolder(StringRef Folder) {
  if (Folder.empty())
    return ClangTidyOptions();
  const auto Parent = [&] {
    return fromFolder(llvm::sys::path::parent_path(Folder));
  };
  const std::string File = Folder.str() + "/.clang-tidy";
  uint64_t Size = 0;
  if (llvm::sys::fs::file_size(File, Size) || Size == 0)
    return Parent();
  if (Source.empty())
    Source = File;
  return inheriting(readTidyOptions(File), Parent);
}

Expected<ClangTidyOptions> Configurations::withReplacement(StringRef Folder) {
  const auto Usual = [&] { return fromFolder(Folder); };
  if (Overrides.File)
    return inheriting(readTidyOptions(*Overrides.File), Usual);
  return Overrides.Text
             ? inheriting(parseTidyOptions(*Overrides.Text, "--config"), Usual)
             : Usual();
}

Expected<const Configuration &> Configurations::ofFile(StringRef File) {
  const StringRef Folder = llvm::sys::path::parent_path(File);
  if (const auto Known = ByFolder.find(Folder); Known != ByFolder.end())
    return Known->second;
  if (llvm::Error Problem = checkNames(Overrides.Last, "command line", false))
    return Problem;
  Source = Overrides.File.value_or(Overrides.Text ? "--config" : "");
  Expected<ClangTidyOptions> Written = withReplacement(Folder);
  if (!Written)
    return Written.takeError();
  Written->Checks = withGpuChecks(Written->Checks);

  Configuration Made;
  Made.Tidy.HeaderFilterRegex = ".*";
  Made.Tidy.mergeWith(*Written, 1).mergeWith(Overrides.Last, 2);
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
      StringRef(llvm::join(Made.Descriptions, ";"));
  return ByFolder[Folder] = std::move(Made);
}

} // namespace clang::tidy::gpu
