#include "checks/analysis/across/OtherFiles.h"
#include "checks/analysis/across/Offers.h"

namespace clang::tidy::gpu {

static FactFinder &factFinder() {
  static FactFinder Find;
  return Find;
}

void setFactFinder(FactFinder Find) { factFinder() = std::move(Find); }

KnownFacts findKnownFacts(StringRef File, StringRef Text) {
  return factFinder() ? factFinder()(File, Text) : KnownFacts();
}

OtherFiles::OtherFiles(Analysis &A, KnownFacts Known)
    : A(A), Known(std::move(Known)) {}

Linker &OtherFiles::linked() {
  if (!Known.HasOwn) {
    if (!Linked)
      offerOwnCode(A);
    offerWhatIsRead(A);
  }
  if (!Linked || OwnFactsLinked != own().Facts.size()) {
    std::vector<const FileFacts *> All{&own()};
    for (const auto &Each : Known.Files)
      All.push_back(Each.get());
    Linked.emplace(All);
    OwnFactsLinked = own().Facts.size();
  }
  return *Linked;
}

} // namespace clang::tidy::gpu
