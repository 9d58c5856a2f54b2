// Which parses an audit needs.
#pragma once

#include "tool/gpu-tidy/Options.h"
#include "tool/gpu-tidy/run/Job.h"

namespace clang::tidy::gpu {

struct ChosenJobs {
  std::vector<Job> Jobs;
  /// The headers that were named, and that no file includes.
  std::vector<std::string> UnusedHeaders;
  /// The files that have no command, and that these jobs may well not read.
  std::vector<std::string> Unlisted;
};

Expected<std::vector<Job>> jobsOf(ArrayRef<Command> Commands, StringRef Root,
                                  Configurations &Configured);

Expected<ChosenJobs> chooseJobs(const Selection &Selected,
                                Configurations &Configured,
                                const Options &Given);

/// Those of \p Audited, and of all the build's commands, that read one of
/// \p Files. Their scans tell which.
Expected<std::vector<Job>> jobsThatRead(ArrayRef<std::string> Files,
                                        ArrayRef<Job> Audited,
                                        Configurations &Configured,
                                        const Options &Given);

} // namespace clang::tidy::gpu
