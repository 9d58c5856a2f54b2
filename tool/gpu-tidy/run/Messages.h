// Turns clang-tidy's diagnostics into findings that carry their own source.
#pragma once

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "tool/gpu-tidy/Results.h"
#include "clang/Basic/SourceManager.h"

namespace clang::tidy::gpu {

/// \p Text and \p Hash are those of the file at \p Path.
void addEdits(Message &Into, const std::string &Path, StringRef Text,
              const std::string &Hash,
              const tooling::Replacements &Replacements);

class MessageMaker {
public:
  explicit MessageMaker(const SourceManager &Sources) : Sources(Sources) {}

  Finding findingOf(const ClangTidyError &Diagnostic);
  Place placeOf(SourceLocation Loc);

private:
  Message messageOf(const tooling::DiagnosticMessage &Written);
  FileID fileNamed(StringRef Name);
  const std::string &pathOf(FileID File);

  const SourceManager &Sources;
  llvm::StringMap<FileID> Files;
  std::map<FileID, std::string> Paths;
  std::map<FileID, std::string> Hashes;
};

} // namespace clang::tidy::gpu
