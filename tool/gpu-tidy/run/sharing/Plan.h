// Chooses which headers to parse once for which files. The plan is a tree: each
// inner step adds the headers that all files below it include, and no others.
#pragma once

#include "tool/gpu-tidy/run/Job.h"
#include "tool/gpu-tidy/run/Workers.h"

namespace clang::tidy::gpu {

struct Step {
  Task Runs;
  /// The file to analyse; for a host, one of its files.
  const Job *For = nullptr;
  /// A host's #include lines. A host with none instantiates what the headers
  /// so far have asked for; that may fail without the loss of those headers.
  std::string Includes;
  /// How many are analysed from here on.
  size_t Files = 1;
};

/// The jobs that have the same flags as another, and so are worth a scan.
std::vector<Job *> jobsWithPartners(ArrayRef<Job *> Jobs);

/// In the order in which to start them. Unscanned jobs share nothing.
std::vector<Step> planSteps(ArrayRef<Job *> Jobs);

} // namespace clang::tidy::gpu
