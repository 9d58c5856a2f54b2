// The command line.
#pragma once

#include "tool/gpu-tidy/commands/Selection.h"
#include "tool/gpu-tidy/report/Report.h"
#include "tool/gpu-tidy/run/Configuration.h"
#include "tool/gpu-tidy/run/Workers.h"

namespace clang::tidy::gpu {

enum class Format : uint8_t { Text, Sarif, GitLab, GitHub, Html };

struct Options {
  Request Asked;
  ConfigurationOverrides Overrides;
  WorkerLimits Limits;
  Shard Part;
  std::string ChangedSince;
  bool AllBranches = true;
  bool WholeProgram = true;
  bool AllowIncomplete = false;

  /// Whether to share parsed headers and to keep results.
  bool Reuses = true;
  /// Empty for the user's own cache folder.
  std::string CacheFolder;
  uint64_t CacheBytes = 0;

  bool Fix = false;
  bool FixNotes = false;
  /// The fixes are made in memory only.
  bool PrintsPatch = false;
  std::string ExportFixes;

  /// Whether the paths are SARIF files to join, and not sources.
  bool Merges = false;
  Format OutputFormat = Format::Text;
  std::string Output;
  bool ListsUnjudged = false;
  std::optional<std::string> BaselineToRead;
  std::optional<std::string> BaselineToWrite;

  bool ListChecks = false;
  std::optional<std::string> CheckToExplain;
  bool PrintsPluginPath = false;
  bool Quiet = false;
  bool Verbose = false;
  /// Empty to go by the configuration, and else by the terminal.
  std::optional<bool> UseColor;
};

/// Prints and exits for --help and --version. An error with no text has been
/// printed already.
Expected<Options> parseOptions(int Count, const char **Words);

} // namespace clang::tidy::gpu
