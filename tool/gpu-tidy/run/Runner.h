// Gets each job's results: from earlier in this run, from the cache, or from a
// worker.
#pragma once

#include "tool/gpu-tidy/Options.h"
#include "tool/gpu-tidy/run/Cache.h"

namespace clang::tidy::gpu {

class Runner {
public:
  static Expected<Runner> open(const Options &Given, StringRef Root);

  /// One result for each job; they all have the same edits, or none.
  /// \p Meanwhile runs once while the first workers do, if there are any.
  Expected<std::vector<Results>>
  run(ArrayRef<Job> Jobs, llvm::function_ref<void()> Meanwhile = nullptr);

  /// What \p Skim makes of the text of a file that is not parsed, from the
  /// cache if it is there. \p Purpose holds all else that it depends on.
  std::string skim(StringRef File, StringRef Purpose,
                   llvm::function_ref<std::string(StringRef)> Skim) const;
  /// Keeps the cache within its size, also in a run that parsed nothing.
  void pruneSkims() const;

  /// The jobs so far that read the files as they are.
  ArrayRef<Job> audited() const { return Audited; }
  /// Takes out of those a configuration that does not parse here, so that it
  /// has no say over fixes.
  void distrust(const Job &Failed);

  /// From now on, jobs read these texts in place of the files.
  void assume(const EditedTexts &Texts);
  const EditedTexts &drafted() const { return Drafted; }

private:
  Runner(const Options &Given, StringRef Root, std::optional<ResultCache> Cache)
      : Given(Given), Root(Root), Cache(std::move(Cache)) {}

  const Options &Given;
  std::string Root;
  std::optional<ResultCache> Cache;
  mutable bool HasNewSkims = false;
  std::vector<Job> Audited;
  EditedTexts Drafted;
  /// Packed results, by the job's identity.
  llvm::StringMap<std::string> Done;
};

} // namespace clang::tidy::gpu
