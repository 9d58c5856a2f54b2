// The questions that the checks asked about device code, and which of them got
// no answer. A clean audit promises nothing about those.
#pragma once

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include <string>

namespace clang::tidy::gpu {

enum class Question : uint8_t {
  /// Whether a pointer or view leads to memory that its side can reach.
  Memory,
  VirtualCall,
  IndirectCall,
  /// Whatever an analysis would have asked, had a limit not cut it short.
  CutShort,
  /// Whether memory is up to date, finished with and alive where it is used.
  Order,
  /// Whether the threads of a kernel keep out of each other's way.
  Threads,
  /// Whether the host can reach memory from a library's pool.
  HostUse,
};

class Ledger {
public:
  struct Entry {
    /// Empty if it was judged, as a bug or as fine.
    std::string Reason;
    /// Where the reason lies, if that is elsewhere.
    SourceLocation Cause;
    /// Nothing here instantiates or calls it, so another file may know better.
    bool IsUnreached = false;
  };

  using Answers = llvm::MapVector<std::pair<SourceLocation, Question>, Entry>;

  explicit Ledger(const SourceManager &Sources) : Sources(Sources) {}

  void judged(Question Asked, SourceLocation Loc) { answer(Asked, Loc, {}); }
  void unjudged(Question Asked, SourceLocation Loc, std::string Reason,
                SourceLocation Cause = {}, bool IsUnreached = false) {
    answer(Asked, Loc, {std::move(Reason), Cause, IsUnreached});
  }

  const Answers &entries() const { return Entries; }

private:
  /// One instantiation without an answer leaves the place without one.
  void answer(Question Asked, SourceLocation Loc, Entry Given) {
    const auto Rank = [](const Entry &Each) {
      return std::pair(Each.IsUnreached, Each.Reason.empty());
    };
    Entry &Known =
        Entries.insert({{Sources.getFileLoc(Loc), Asked}, Given}).first->second;
    if (Rank(Given) < Rank(Known))
      Known = std::move(Given);
  }

  const SourceManager &Sources;
  Answers Entries;
};

} // namespace clang::tidy::gpu
