// Answers one file's inquiries at once, for an editor, which has the facts of
// the other files at hand.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/analysis/facts/Linker.h"

namespace clang::tidy::gpu {

struct KnownFacts {
  std::vector<std::shared_ptr<const FileFacts>> Files;
  /// They hold those of this very text, from a parse that skipped no body.
  bool HasOwn = false;
};

/// Takes a file's path and text. It may be called from any thread.
using FactFinder = std::function<KnownFacts(StringRef, StringRef)>;
void setFactFinder(FactFinder Find);
KnownFacts findKnownFacts(StringRef File, StringRef Text);

class OtherFiles {
public:
  OtherFiles(Analysis &A, KnownFacts Known);

  Answer answer(Row Asked) { return linked().answer(own(), Asked); }
  std::vector<LinkNote> causeOf(Row Asked) {
    return linked().causeOf(own(), Asked);
  }

private:
  const FileFacts &own() { return A.Across.written(); }
  Linker &linked();

  Analysis &A;
  KnownFacts Known;
  std::optional<Linker> Linked;
  size_t OwnFactsLinked = 0;
};

} // namespace clang::tidy::gpu
