#include "tool/gpu-tidy/report/Groups.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

std::vector<std::vector<size_t>> groupsOf(ArrayRef<Finding> Findings) {
  std::map<FindingKey, size_t> Positions;
  std::vector<std::vector<size_t>> Groups;
  for (const auto [Index, Each] : llvm::enumerate(Findings)) {
    const auto [Known, IsNew] =
        Positions.try_emplace(Each.groupKey(), Groups.size());
    if (IsNew)
      Groups.emplace_back();
    std::vector<size_t> &Members = Groups[Known->second];
    Members.insert(Each.follows() ? Members.end() : Members.begin(), Index);
  }
  return Groups;
}

FixCarriers::FixCarriers(ArrayRef<Finding> Findings) {
  for (const Finding &Each : Findings)
    if (!Each.fix(true).empty())
      ByGroupAndFile.try_emplace({Each.groupKey(), Each.Main.At.File}, &Each);
}

void FixCarriers::passOn(Finding &Heir) const {
  const auto Found = ByGroupAndFile.find({Heir.groupKey(), Heir.Main.At.File});
  if (!Heir.follows() || !Heir.fix(true).empty() ||
      Found == ByGroupAndFile.end())
    return;
  const Finding *Carrier = Found->second;
  Heir.Main.Edits = Carrier->Main.Edits;
  Heir.Main.Diff = Carrier->Main.Diff;
  llvm::copy_if(Carrier->Notes, std::back_inserter(Heir.Notes),
                [](const Message &Note) { return !Note.Edits.empty(); });
}

std::vector<Finding> grouped(ArrayRef<Finding> Findings) {
  std::vector<std::vector<size_t>> Groups = groupsOf(Findings);
  llvm::sort(Groups);
  std::vector<Finding> Shown;
  for (const std::vector<size_t> &Members : Groups) {
    Finding &Leader = Shown.emplace_back(Findings[Members.front()]);
    llvm::StringSet<> Subjects{Leader.Subject};
    for (const size_t Index : llvm::drop_begin(Members))
      if (const Finding &Each = Findings[Index];
          Subjects.insert(Each.Subject).second && !Each.AsNote.empty())
        Leader.Notes.push_back({Each.Main.At, Each.AsNote, Each.Main.Excerpt,
                                Each.Main.FirstLine});
  }
  return Shown;
}

} // namespace clang::tidy::gpu
