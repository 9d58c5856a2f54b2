// The command line.
#pragma once

#include "tool/gpu-tidy/commands/Selection.h"
#include "tool/gpu-tidy/run/Configuration.h"
#include "tool/gpu-tidy/run/Workers.h"

namespace clang::tidy::gpu {

struct Shard {
  /// From 1.
  unsigned Index = 1;
  unsigned Count = 1;
};

struct Options {
  Request Asked;
  ConfigurationOverrides Overrides;
  WorkerLimits Limits;
  Shard Part;
  std::string ChangedSince;
  bool AllBranches = false;
  bool AllowIncomplete = false;

  /// Whether to share parsed headers and to keep results.
  bool Reuses = true;
  /// Empty for the user's own cache folder.
  std::string CacheFolder;
  uint64_t CacheBytes = 0;

  bool Fix = false;
  bool FixNotes = false;
  std::string ExportFixes;

  bool ListChecks = false;
  bool Quiet = false;
  bool Verbose = false;
  /// Empty to go by the configuration, and else by the terminal.
  std::optional<bool> UseColor;
};

/// Prints and exits for --help and --version.
Expected<Options> parseOptions(int Count, const char **Words);

} // namespace clang::tidy::gpu
