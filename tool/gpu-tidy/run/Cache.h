// Keeps each file's results, tied to all that its parse asked of the file
// system.
#pragma once

#include "tool/gpu-tidy/Results.h"
#include "tool/gpu-tidy/run/Job.h"
#include "tool/gpu-tidy/run/Snapshot.h"

namespace clang::tidy::gpu {

class ResultCache {
public:
  /// Entries name files relative to \p Root, so another checkout can use them.
  static Expected<ResultCache> open(StringRef Folder, StringRef Root,
                                    uint64_t MaxBytes);

  std::optional<Results> lookUp(const Job &Wanted, Snapshot &Files) const;
  /// An entry that cannot be written only costs the next run its time.
  void store(const Job &Done, Snapshot &Files, StringRef ResultsAsJson) const;
  void prune() const;

private:
  std::string pathOf(const Job &Wanted) const;

  std::string Folder;
  std::string Root;
  uint64_t MaxBytes = 0;
  /// Of this program, and of the variables that steer Clang.
  std::string Identity;
};

} // namespace clang::tidy::gpu
