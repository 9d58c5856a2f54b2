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

  /// False if the job's own file or command is new, which is quick to tell.
  bool mayHave(const Job &Wanted) const;
  /// The job's packed results, if the files still answer as they did.
  std::optional<std::string> lookUp(const Job &Wanted) const;
  void store(const Job &Done, Snapshot &Files, StringRef Packed) const;

  /// \p Key must hold all that the contents depend on, but for this program.
  std::optional<std::string> read(StringRef Key) const;
  /// An entry that cannot be written only costs the next run its time.
  void write(StringRef Key, const std::string &Contents) const;
  void prune() const;

private:
  std::string pathOf(StringRef Key) const;

  std::string Folder;
  std::string Root;
  uint64_t MaxBytes = 0;
  /// Of this program, and of the variables that steer Clang.
  std::string Identity;

  /// How the files stand, by each question as entries spell it.
  struct Survey {
    explicit Survey(const std::shared_ptr<const EditedTexts> &Overlay)
        : Overlay(Overlay), Files(Overlay) {}

    std::shared_ptr<const EditedTexts> Overlay;
    Snapshot Files;
    llvm::StringMap<uint64_t> Digests;
  };
  mutable std::shared_ptr<Survey> Latest;
};

} // namespace clang::tidy::gpu
