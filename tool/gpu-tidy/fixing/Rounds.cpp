#include "tool/gpu-tidy/fixing/Rounds.h"
#include "tool/gpu-tidy/fixing/Trial.h"

namespace clang::tidy::gpu {
namespace {

/// Each round removes a finding for good, so this only bounds the time.
constexpr size_t MaxFixRounds = 8;

class Rounds {
public:
  Rounds(std::vector<Finding> &Reported, bool WithNotes)
      : Reported(Reported), WithNotes(WithNotes) {}

  /// False if there was no fix to take.
  bool take(std::vector<Finding> &Findings, Runner &Parses) {
    // Keys are those of the files on disk, in every round.
    for (Finding &Each : Findings) {
      Each.Main.At.Offset = original(Each.Main.At).Offset;
      Each.Group.Offset = original(Each.Group).Offset;
    }
    Draft Edited = takeFixes(Findings, WithNotes, Made);
    const EditedTexts Texts = Edited.texts();
    if (!Drafts.empty())
      report(Findings);
    Drafts.push_back(std::move(Edited));
    Parses.assume(Texts);
    return !Texts.empty() && Drafts.size() < MaxFixRounds;
  }

  Place original(Place At) const {
    for (const Draft &Each : llvm::reverse(Drafts))
      At = Each.before(At);
    return At;
  }

  Fixed Made;

private:
  /// Edits for a text that was never on disk are shown, but not handed on.
  void report(ArrayRef<Finding> Later) {
    std::map<FindingKey, size_t> Positions;
    for (const auto [Index, Each] : llvm::enumerate(Reported))
      Positions[Each.key()] = Index;
    for (Finding Each : Later) {
      const auto Known = Positions.find(Each.key());
      const auto Mended = Made.Mended.find(Each.groupKey());
      if (Known == Positions.end()) {
        Each.Main.Edits.clear();
        for (Message &Note : Each.Notes)
          Note.Edits.clear();
        Reported.push_back(std::move(Each));
      } else if (Mended != Made.Mended.end()) {
        Finding &First = Reported[Known->second];
        llvm::erase_if(First.Notes, [](const Message &Note) {
          return StringRef(Note.Text).starts_with("no automatic fix");
        });
        Message &Note = First.Notes.emplace_back(First.Main);
        Note.Text = "another fix has made way for the fix of this finding";
        Note.Edits.clear();
        Note.Diff = Each.Main.Diff;
      }
    }
  }

  std::vector<Finding> &Reported;
  bool WithNotes;
  std::vector<Draft> Drafts;
};

} // namespace

Expected<Fixed> fixInRounds(std::vector<Finding> &Found,
                            ArrayRef<Finding> Accepted,
                            llvm::function_ref<Expected<Results>()> Audit,
                            Runner &Parses, Configurations &Configured,
                            const Options &Given) {
  std::set<FindingKey> LeftAlone;
  for (const Finding &Each : Accepted)
    LeftAlone.insert(Each.key());
  Rounds All(Found, Given.FixNotes);
  std::vector<Finding> Later;
  for (std::vector<Finding> *Current = &Found;; Current = &Later) {
    Expected<bool> ShowsMore =
        tryFixes(llvm::to_vector(llvm::make_pointer_range(*Current)),
                 Given.FixNotes || (Current == &Found && exportsFixes(Given)),
                 Parses, Configured, Given);
    if (!ShowsMore)
      return ShowsMore.takeError();
    if (!All.take(*Current, Parses) || !*ShowsMore)
      return std::move(All.Made);
    Expected<Results> Again = Audit();
    if (!Again)
      return Again.takeError();
    Later = std::move(Again->Findings);
    llvm::erase_if(Later, [&](const Finding &Each) {
      return LeftAlone.count({All.original(Each.Main.At), Each.Check});
    });
  }
}

} // namespace clang::tidy::gpu
