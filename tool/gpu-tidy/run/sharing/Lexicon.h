// The words of each file as numbers, so that a whole translation unit can be
// held against the macro table in a millisecond.
#pragma once

#include "tool/gpu-tidy/run/sharing/Reading.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringMap.h"

namespace clang::tidy::gpu {

FileKey keyOf(FileEntryRef File);

class Lexicon {
public:
  /// The numbers below FirstName stand for tokens that are no names.
  enum : uint8_t { OtherToken, OpeningBrace, ClosingBrace, FirstName };

  struct Word {
    unsigned Offset;
    unsigned Number;
    /// It starts code that is compiled or not by a macro that anyone may set.
    bool IsGated = false;
    /// As the parameter in `MPI_Win_fence(int assert, ...)`, which a macro with
    /// parameters leaves alone.
    bool IsDeclaredAsObject = false;
  };

  struct Text {
    /// The names and braces outside directives, and the first token after each.
    std::vector<Word> Code;
    /// Each name once, those in directives too.
    std::vector<unsigned> Names;
  };

  unsigned numberOf(StringRef Name) {
    return Numbers.try_emplace(Name, size()).first->second;
  }
  unsigned size() const { return FirstName + Numbers.size(); }
  const Text &textOf(FileID File, const SourceManager &Sources,
                     const LangOptions &Language);

private:
  llvm::StringMap<unsigned> Numbers;
  std::map<FileKey, Text> Texts;
};

} // namespace clang::tidy::gpu
