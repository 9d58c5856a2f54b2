#include "tool/gpu-tidy/fixing/Trial.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/fixing/Draft.h"
#include "tool/gpu-tidy/report/Groups.h"
#include "tool/gpu-tidy/run/Jobs.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {
namespace {

using FixList = std::vector<Finding *>;

/// A parse that reads an edited file.
struct Reader {
  Job Parse;
  std::vector<std::string> Reads;
  Results Before;

  std::string name() const {
    return "'" + llvm::sys::path::filename(Parse.ToParse.File).str() + "'";
  }
  bool sees(ArrayRef<Edit> Fix) const {
    return llvm::any_of(Fix, [&](const Edit &Each) {
      return llvm::is_contained(Reads, Each.File);
    });
  }
};

/// The text that some fixes make together.
struct Attempt {
  Attempt(ArrayRef<Finding *> Fixes, bool WithNotes, const Runner &Parses)
      : Edited(Parses.drafted()) {
    for (const Finding *Each : Fixes)
      if (Edited.take(Each->fix(WithNotes)))
        Mended.insert({Each->key(), Each->groupKey()});
    for (const Finding *Each : Fixes)
      if (Each->Check == "gpu-host-call" && Mended.count(Each->key()))
        for (const Edit &Marker : Each->Main.Edits)
          Markers.emplace(Marker.File, Edited.endOf(Marker));
    Texts = std::make_shared<const EditedTexts>(Edited.texts());
  }

  Job jobFor(const Reader &Through) const {
    Job Made = Through.Parse;
    Made.Edited = Texts;
    Made.NewMarkers = Markers;
    return Made;
  }

  Draft Edited;
  std::set<FindingKey> Mended;
  decltype(Job::NewMarkers) Markers;
  std::shared_ptr<const EditedTexts> Texts;
};

/// Its fix stands on a note only because the parse is not linked.
bool awaitsProof(const Results &Parsed, const Finding &Found) {
  return llvm::any_of(Parsed.Unlinked, [&](const Linkable &Own) {
    return llvm::any_of(Own.Findings, [&](const OpenFinding &Open) {
      return Open.does(Proviso::Effect::Allows) &&
             Open.Found.key() == Found.key();
    });
  });
}

class Trial {
public:
  Trial(FixList Live, bool WithNotes, Runner &Parses, const Options &Given)
      : Live(std::move(Live)), WithNotes(WithNotes), Parses(Parses),
        Given(Given) {}

  Expected<bool> run(std::vector<Reader> Readers) {
    Expected<std::vector<Results>> Before = Parses.run(llvm::map_to_vector<0>(
        Readers, [](const Reader &R) { return R.Parse; }));
    if (!Before)
      return Before.takeError();
    for (auto [Each, Found] : llvm::zip(Readers, *Before)) {
      Each.Before = std::move(Found);
      requireAgreement(Each);
    }
    // What passed beside a withdrawn fix has to pass without it too.
    for (size_t Count = 0; std::exchange(Count, Live.size()) != Live.size();) {
      llvm::erase_if(Readers,
                     [&](const Reader &R) { return fixesSeenBy(R).empty(); });
      if (llvm::Error Problem = tryAll(Readers))
        return Problem;
    }
    return ShowsMore;
  }

private:
  FixList fixesSeenBy(const Reader &Through) const {
    FixList Seen;
    llvm::copy_if(Live, std::back_inserter(Seen), [&](const Finding *Each) {
      return Through.sees(Each->fix(WithNotes));
    });
    return Seen;
  }

  void withdraw(Finding *Failed, const Twine &Reason) {
    Failed->withdrawFixes(Reason);
    llvm::erase(Live, Failed);
  }

  /// A file that was not audited may use a header's template in a way that
  /// needs another fix, or allows none.
  void requireAgreement(const Reader &Through) {
    // With the wrong flags, a source for MPI instantiates none of them.
    if (Through.Parse.ToParse.IsGuessed && !Through.Before.Incomplete.empty())
      return;
    std::map<FindingKey, const Finding *> Theirs;
    for (const Finding &Each : Through.Before.Findings)
      Theirs[Each.key()] = &Each;
    const FixCarriers Carriers(Through.Before.Findings);
    for (Finding *Ours : fixesSeenBy(Through))
      if (const auto Twin = Theirs.find(Ours->key()); Twin != Theirs.end()) {
        Finding WithFixes = *Twin->second;
        Carriers.passOn(WithFixes);
        // The link step adds edits in files that this parse does not read.
        std::vector<Edit> Within;
        llvm::copy_if(Ours->fix(true), std::back_inserter(Within),
                      [&](const Edit &Each) {
                        return Through.Before.Included.count(Each.File) ||
                               Through.Before.Files.count(Each.File);
                      });
        if ((Ours->isFixable() && !awaitsProof(Through.Before, WithFixes)) ||
            Within.empty() || WithFixes.fix(true) != ArrayRef(Within))
          Ours->agreeWith(WithFixes);
      }
    llvm::erase_if(Live, [&](const Finding *Each) {
      return Each->fix(WithNotes).empty();
    });
  }

  llvm::Error tryAll(ArrayRef<Reader> Readers) {
    const Attempt Whole(Live, WithNotes, Parses);
    Expected<std::vector<Results>> After = Parses.run(llvm::map_to_vector<0>(
        Readers, [&](const Reader &R) { return Whole.jobFor(R); }));
    if (!After)
      return After.takeError();
    ShowsMore = false;
    for (size_t I = 0; I < Readers.size(); ++I) {
      ShowsMore |= !groupsToFixNext((*After)[I]).empty();
      Expected<std::string> Fault = faultIn((*After)[I], Whole, Readers[I]);
      if (!Fault)
        return Fault.takeError();
      if (Fault->empty())
        continue;
      FixList Passed;
      if (llvm::Error Problem =
              sift(Readers[I], Passed, fixesSeenBy(Readers[I])))
        return Problem;
    }
    return llvm::Error::success();
  }

  /// Halves \p Suspects until each that fails beside \p Passed stands alone.
  llvm::Error sift(const Reader &Through, FixList &Passed,
                   ArrayRef<Finding *> Suspects) {
    if (Suspects.empty())
      return llvm::Error::success();
    FixList Both = Passed;
    llvm::append_range(Both, Suspects);
    const Attempt Part(Both, WithNotes, Parses);
    Expected<std::vector<Results>> After = Parses.run(Part.jobFor(Through));
    Expected<std::string> Fault =
        After ? faultIn(After->front(), Part, Through) : After.takeError();
    if (!Fault)
      return Fault.takeError();
    if (Fault->empty()) {
      Passed = std::move(Both);
    } else if (Suspects.size() == 1) {
      withdraw(Suspects.front(), *Fault);
    } else {
      const size_t Half = Suspects.size() / 2;
      if (llvm::Error Problem =
              sift(Through, Passed, Suspects.take_front(Half)))
        return Problem;
      return sift(Through, Passed, Suspects.drop_front(Half));
    }
    return llvm::Error::success();
  }

  std::set<FindingKey> groupsToFixNext(const Results &After) const {
    std::set<FindingKey> Groups;
    for (const Finding &Each : After.Findings)
      if (Given.Fix && !Each.fix(Given.FixNotes).empty())
        Groups.insert(Each.groupKey());
    return Groups;
  }

  /// Empty if there is none.
  Expected<std::string> faultIn(const Results &After, const Attempt &Tried,
                                const Reader &Through) {
    if (After.Files.empty())
      return "it could not be tried with " + Through.name();
    if (!After.Errors.empty()) {
      // A trial instantiates more than an audit, so it may meet older errors.
      Expected<std::vector<Results>> Unedited =
          Parses.run(Attempt({}, WithNotes, Parses).jobFor(Through));
      if (!Unedited)
        return Unedited.takeError();
      llvm::StringMap<int> Older;
      for (const Message &Each : Unedited->front().Errors)
        ++Older[Each.Text];
      for (const Message &Each : After.Errors)
        if (Older[Each.Text]-- <= 0)
          return "with it, " + Through.name() +
                 " would not compile: " + Each.Text;
    }
    std::set<FindingKey> MayStay;
    std::set<FindingKey> MustGo;
    for (const Finding &Each : Through.Before.Findings)
      if (!Tried.Mended.count(Each.key()) &&
          !Tried.Mended.count(Each.groupKey()))
        MayStay.insert(Each.key());
      else
        MustGo.insert(Each.key());
    const std::set<FindingKey> Next = groupsToFixNext(After);
    for (const Finding &Each : After.Findings)
      if (const FindingKey Key{Tried.Edited.before(Each.Main.At), Each.Check};
          !MayStay.count(Key) &&
          (MustGo.count(Key) || !Next.count(Each.groupKey())))
        return "the fixed code would have this finding: " + Each.Main.Text;
    return "";
  }

  FixList Live;
  bool WithNotes;
  Runner &Parses;
  const Options &Given;
  bool ShowsMore = false;
};

} // namespace

bool exportsFixes(const Options &Given) {
  return !Given.ExportFixes.empty() || Given.OutputFormat == Format::Sarif ||
         Given.OutputFormat == Format::Html;
}

Expected<bool> tryFixes(ArrayRef<Finding *> Findings, bool WithNotes,
                        Runner &Parses, Configurations &Configured,
                        const Options &Given) {
  FixList Fixes;
  std::set<std::string> Edited;
  Draft Together(Parses.drafted());
  for (Finding *Each : Findings) {
    const ArrayRef<Edit> Fix = Each->fix(WithNotes);
    if (Together.take(Fix)) {
      Fixes.push_back(Each);
      for (const Edit &Change : Fix)
        Edited.insert(Change.File);
    } else if (!Fix.empty()) {
      Each->withdrawFixes(Together.changedOnDisk().count(Fix.front().File)
                              ? "the file changed during the run"
                              : "it overlaps the fix of another finding");
    }
  }
  if (Fixes.empty())
    return false;

  Expected<std::vector<Job>> Jobs =
      jobsThatRead(std::vector(Edited.begin(), Edited.end()), Parses.audited(),
                   Configured, Given);
  if (!Jobs)
    return Jobs.takeError();
  std::vector<Reader> Readers;
  for (Job &Each : *Jobs) {
    std::vector<std::string> Reads =
        Each.Scanned ? Each.Scanned->Touched
                     : std::vector(Edited.begin(), Edited.end());
    Each.Scanned.reset();
    Readers.push_back({std::move(Each), std::move(Reads)});
  }
  return Trial(std::move(Fixes), WithNotes, Parses, Given)
      .run(std::move(Readers));
}

} // namespace clang::tidy::gpu
