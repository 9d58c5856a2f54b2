// The files of the project that a run was not asked for. Their words tell which
// of them a question needs.
#pragma once

#include "tool/gpu-tidy/run/Jobs.h"
#include "tool/gpu-tidy/run/Runner.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

class Project {
public:
  /// \p Audited are the run's own jobs.
  Project(const Selection &Selected, ArrayRef<const Job *> Audited,
          Configurations &Configured, const Options &Given,
          const Runner &Parses);

  bool hasJobs() const { return !Left.empty(); }

  /// Takes out the jobs whose source has one of the words, or includes a header
  /// that has one and that is not among \p Read.
  std::vector<Job> takeJobsWith(llvm::StringSet<> Words,
                                const llvm::StringSet<> &Read);

  /// The sources that have no usable command, and with \p AndLeft those whose
  /// jobs were not taken.
  std::vector<std::string> unparsed(bool AndLeft) const;

  /// Another build may include the headers that are not among \p Read.
  void addWordsOfUnreadHeaders(const llvm::StringSet<> &Read,
                               llvm::StringSet<> &Words);

  /// Stands for a file that is not parsed: it has those of \p Words that are in
  /// its text.
  FileFacts absenceOf(const std::string &File, const llvm::StringSet<> &Words);

private:
  ArrayRef<StringRef> wordsIn(const std::string &File);

  const Runner &Parses;
  std::vector<Job> Left;
  std::vector<std::string> WithoutCommand;
  std::vector<std::string> Headers;
  /// The words, one on each line, and the same as a list.
  std::map<std::string, std::pair<std::string, SmallVector<StringRef, 0>>>
      WordsByFile;
};

} // namespace clang::tidy::gpu
