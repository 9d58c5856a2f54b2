// One parse of one file.
#pragma once

#include "tool/gpu-tidy/commands/Command.h"
#include "tool/gpu-tidy/run/Configuration.h"
#include "tool/gpu-tidy/run/Snapshot.h"
#include "tool/gpu-tidy/run/sharing/Reading.h"
#include <set>

namespace clang::tidy::gpu {

struct Job {
  Command ToParse;
  const Configuration *Configured = nullptr;
  /// The top of the project. If that is no git checkout, it is only a guess.
  std::string Root;
  bool IsCheckout = false;
  /// It is another configuration of a file that parses, and so is not worth
  /// finishing once its headers are in ruins.
  bool MayGiveUp = false;
  /// It is only to see parts of device code whose kernels the build has judged.
  bool SamplesSizes = false;
  /// Empty until the file is scanned, and if that fails.
  std::optional<Reading> Scanned;
  /// Null unless it is to try fixes.
  std::shared_ptr<const EditedTexts> Edited;
  /// Where in those texts each marker ends that a safe fix puts on a function.
  std::set<std::pair<std::string, int64_t>> NewMarkers;
  /// What it reads in place of files: Edited, over the fixes of earlier rounds.
  std::shared_ptr<const EditedTexts> Overlay;
  /// Its facts are wanted. This is the same for all jobs of a run.
  bool IsLinked = false;

  /// Whether a file outside system folders is the project's, and no library's.
  bool isOwn(StringRef File) const;
  /// Equal for jobs that give equal results from the same files.
  std::string identity() const;
};

} // namespace clang::tidy::gpu
