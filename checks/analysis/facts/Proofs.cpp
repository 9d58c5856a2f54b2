// The linker's proofs: claims that need all their premises, where any one
// source is enough for the others.
#include "checks/analysis/facts/Linker.h"

namespace clang::tidy::gpu {

/// A list that hands its tail to itself has parts without end.
static constexpr size_t MaxPartDepth = 6;

Linker::Parts Linker::provedBy(const FileFacts &In, const Claim &Proof) {
  std::optional<Parts> Agreed;
  uint32_t Depth = 0;
  for (const Source &Each : Proof.All) {
    const Node *Of = nodeOf(In, Each);
    if (Each.IsPremise ? Of && Of->Proved.empty() : traitsOf(In, Each) != 0)
      return {};
    const std::string &Prefix = at(In.Texts, Each.Part);
    if (!Each.IsPremise)
      continue;
    if (Prefix.empty()) {
      if (Of)
        Depth = std::max(Depth, Of->Proved.begin()->second + 1);
      continue;
    }
    Parts Own;
    if (!Of)
      Own.emplace(Prefix, 0);
    else
      for (const auto &[Part, Steps] : Of->Proved)
        if (StringRef(Part).count('.') < MaxPartDepth)
          Own.emplace(Prefix == "." ? Part : Prefix + Part, Steps + 1);
    Parts Both;
    for (const auto &[Part, Steps] : Own)
      if (!Agreed || Agreed->count(Part))
        Both.emplace(Part, std::max(Steps, Agreed ? Agreed->at(Part) : 0));
    Agreed = std::move(Both);
  }
  Parts Proved = Agreed.value_or(Parts{{"", 0}});
  for (uint32_t &Steps : llvm::make_second_range(Proved))
    Steps = std::max(Steps, Depth);
  return Proved;
}

void Linker::prove(ArrayRef<Node *> Fresh) {
  for (bool Grows = true; std::exchange(Grows, false);)
    for (Node *Into : llvm::reverse(Fresh))
      for (const Given &Each : Into->Facts)
        if (Each.What->Value.isProof())
          for (const auto &[Part, Steps] :
               provedBy(*Each.In, Each.What->Value)) {
            uint32_t &Least =
                Into->Proved.try_emplace(Part, Never).first->second;
            Grows |= Steps < Least;
            Least = std::min(Least, Steps);
          }
}

void Linker::addTrailOfProof(const FileFacts &In, const Claim &Proof,
                             StringRef Part, std::vector<LinkNote> &Notes) {
  for (const Source &Each : Proof.All) {
    if (!Each.IsPremise)
      continue;
    if (Each.Says.Text)
      Notes.push_back(linkNoteOf(In, Each.Says));
    const Node *Of = nodeOf(In, Each);
    if (!Of)
      continue;
    const StringRef Prefix = at(In.Texts, Each.Part);
    const auto &[Inner, Steps] =
        Prefix.empty()
            ? *Of->Proved.begin()
            : *Of->Proved.find(Prefix == "." ? Part
                                             : Part.drop_front(Prefix.size()));
    for (const Given &Next : Of->Facts)
      if (const Parts Own = Next.What->Value.isProof()
                                ? provedBy(*Next.In, Next.What->Value)
                                : Parts();
          Own.count(Inner) && Own.at(Inner) == Steps) {
        addTrailOfProof(*Next.In, Next.What->Value, Inner, Notes);
        break;
      }
  }
}

} // namespace clang::tidy::gpu
