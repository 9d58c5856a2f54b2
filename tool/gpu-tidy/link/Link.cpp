#include "tool/gpu-tidy/link/Link.h"
#include "checks/analysis/source/Words.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/link/Answers.h"
#include "tool/gpu-tidy/link/Project.h"
#include "tool/gpu-tidy/link/Quotes.h"
#include "tool/gpu-tidy/link/Store.h"
#include "tool/gpu-tidy/run/HeaderFilter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <deque>

namespace clang::tidy::gpu {
namespace {

/// What a reader of the cell has to name: `values` for "Grid::values(".
void addReaderWords(const Cell &Fed, llvm::StringSet<> &Words) {
  Words.insert(Fed.UserWord);
  if (const StringRef Name = StringRef(Fed.DefinerWord).rtrim('(');
      !Name.ends_with("::"))
    Words.insert(Name.substr(Name.rfind(':') + 1));
}

class LinkStep {
public:
  LinkStep(Project Rest, const Options &Given, Runner &Parses)
      : Rest(std::move(Rest)), Given(Given), Parses(Parses),
        LeavesToMerge(Given.Part.Count > 1 &&
                      Given.OutputFormat == Format::Sarif) {}

  Expected<Results> run(MutableArrayRef<FinishedJob> Finished, StringRef Root) {
    for (FinishedJob &Each : Finished)
      take(Each, true);
    if (!Given.ChangedSince.empty())
      if (llvm::Error Problem = addReadersOfChanges())
        return Problem;
    if (llvm::Error Problem = addWhatIsNeeded())
      return Problem;

    const std::vector<FileFacts> Absent = absences(true);
    Linker Linked = linkerWith(Absent);
    for (const auto [Own, Each] : llvm::zip(Parts, Finished)) {
      llvm::erase_if(Own.Findings,
                     [&, &Facts = Own.Facts](const OpenFinding &Open) {
                       return Open.does(Proviso::Effect::Allows) &&
                              dependsOnBuild(Facts, Open.Asked);
                     });
      withdrawContradicted(Linked, Own, Each.Found);
      addExcerpts(Each.Found.Findings, quoteFindings(Each.Found.Findings));
    }
    if (LeavesToMerge)
      return leftToMerge();
    Results Made;
    for (const Linkable &Own : Parts)
      addAnswers(Linked, Own, Made);
    addExcerpts(Made.Findings, quoteFindings(Made.Findings));
    if (Given.Reuses && Given.CacheFolder.empty() && !Rest.hasJobs())
      storeFacts(Root, factsWith(Absent));
    return Made;
  }

private:
  /// Another configuration is not the program that the other files make up, and
  /// a file with errors is known only by its words.
  void take(FinishedJob &Each, bool IsAudited) {
    Results &Found = Each.Found;
    const Command &Used = Each.Done.ToParse;
    Linkable &Own = Parts.emplace_back(
        Found.Unlinked.empty() ? Linkable() : std::move(Found.Unlinked[0]));
    Found.Unlinked.clear();
    Own.Facts.File = Used.File;
    for (const std::string &File : Found.Included)
      Read.insert(File);
    if (!Found.Incomplete.empty())
      Failed.push_back(Used.File);
    if (!Found.Incomplete.empty() || !Used.Settings.empty()) {
      Own.Facts.Facts.clear();
      Own.Facts.UnparsedWords.clear();
      llvm::erase_if(Own.Findings, [](const OpenFinding &Open) {
        return Open.does(Proviso::Effect::Brings);
      });
    } else if (IsAudited) {
      const auto Open =
          std::stable_partition(Found.Verdicts.begin(), Found.Verdicts.end(),
                                [](const Verdict &V) { return !V.Inquiry; });
      Own.Verdicts.assign(Open, Found.Verdicts.end());
      Found.Verdicts.erase(Open, Found.Verdicts.end());
    }
    for (Verdict &Kept : Found.Verdicts)
      Kept.Inquiry = 0;
  }

  /// A fix must hold in every build, and the facts are those of one.
  bool dependsOnBuild(const FileFacts &In, Row Asked) {
    if (!Conditional) {
      Conditional.emplace();
      for (const StringRef File : Read.keys())
        addConditionalWordsOf(
            llvm::expectedToOptional(readText(File)).value_or(""),
            *Conditional);
      Rest.addWordsOfUnreadHeaders(Read, *Conditional);
    }
    return llvm::any_of(
        at(In.Inquiries, Asked).Value.All, [&](const Source &Each) {
          const Cell &Named = at(In.Cells, Each.From);
          return Conditional->contains(Named.UserWord) ||
                 (Each.IsPremise && Conditional->contains(Named.DefinerWord));
        });
  }

  /// False if no file has any of the words.
  Expected<bool> parseFilesWith(llvm::StringSet<> Words, bool KeepsFindings) {
    const std::vector<Job> Jobs = Rest.takeJobsWith(std::move(Words), Read);
    Expected<std::vector<Results>> OfEach = Parses.run(Jobs);
    if (!OfEach)
      return OfEach.takeError();
    for (auto [Done, Found] : llvm::zip(Jobs, *OfEach)) {
      FinishedJob Made{Done, std::move(Found)};
      HeaderFilter(*Done.Configured, Done.ToParse.Folder)
          .apply(Done.ToParse.File, Made.Found);
      take(Made, false);
      if (!KeepsFindings)
        Parts.back().Findings.clear();
    }
    return !Jobs.empty();
  }

  /// A change may bring a finding into a file that does not include it.
  llvm::Error addReadersOfChanges() {
    const size_t Changed = Parts.size();
    llvm::StringSet<> Fed, Words;
    const auto ReadsFed = [&](const FileFacts &In, const Claim &Value) {
      bool Reads = false;
      forEachSourceOf(Value, [&](const Source &Each) {
        Reads |= Each.From && Fed.contains(at(In.Cells, Each.From).Key);
      });
      return Reads;
    };
    for (bool Grows = true; std::exchange(Grows, false);) {
      for (const auto [Index, Own] : llvm::enumerate(Parts))
        for (const Fact &Each : Own.Facts.Facts)
          if (const Cell &Into = at(Own.Facts.Cells, Each.Into);
              (Index < Changed || ReadsFed(Own.Facts, Each.Value)) &&
              Fed.insert(Into.Key).second) {
            addReaderWords(Into, Words);
            Grows = true;
          }
      if (!Grows)
        if (llvm::Error Problem = parseFilesWith(Words, true).moveInto(Grows))
          return Problem;
    }
    for (Linkable &Own : llvm::drop_begin(Parts, Changed))
      llvm::erase_if(Own.Findings, [&](const OpenFinding &Open) {
        return !Open.does(Proviso::Effect::Brings) ||
               !ReadsFed(Own.Facts, at(Own.Facts.Inquiries, Open.Asked).Value);
      });
    return llvm::Error::success();
  }

  llvm::Error addWhatIsNeeded() {
    for (bool Grows = Rest.hasJobs(); Grows;) {
      Linker Linked = linkerWith({});
      llvm::StringSet<> Words;
      for (const Linkable &Own : Parts)
        for (const OpenFinding &Open : Own.Findings)
          if (!(LeavesToMerge && Open.does(Proviso::Effect::Brings)) &&
              !Linked.answer(Own.Facts, Open.Asked).IsFinal)
            Linked.addWordsOf(Own.Facts, Open.Asked, Words);
      if (llvm::Error Problem =
              parseFilesWith(std::move(Words), false).moveInto(Grows))
        return Problem;
    }
    return llvm::Error::success();
  }

  std::vector<FileFacts> absences(bool OfUnneeded) {
    llvm::StringSet<> Words;
    for (const Linkable &Own : Parts)
      for (const Cell &Each : Own.Facts.Cells) {
        Words.insert(Each.UserWord);
        Words.insert(Each.DefinerWord);
      }
    std::vector<FileFacts> Absent;
    std::vector<std::string> Files = Rest.unparsed(OfUnneeded);
    llvm::append_range(Files, Failed);
    if (!Words.empty())
      for (const std::string &File : Files)
        if (!Read.contains(File) || llvm::is_contained(Failed, File))
          Absent.push_back(Rest.absenceOf(File, Words));
    return Absent;
  }

  std::vector<const FileFacts *> factsWith(ArrayRef<FileFacts> Absent) const {
    std::vector<const FileFacts *> All;
    All.reserve(Parts.size() + Absent.size());
    for (const Linkable &Own : Parts)
      All.push_back(&Own.Facts);
    llvm::append_range(All, llvm::make_pointer_range(Absent));
    return All;
  }

  Linker linkerWith(ArrayRef<FileFacts> Absent) const {
    return linkerOf(factsWith(Absent));
  }

  Results leftToMerge() {
    Results Made;
    for (FileFacts &Each : absences(false))
      Made.Unlinked.push_back({std::move(Each)});
    for (Linkable &Own : Parts) {
      llvm::erase_if(Own.Findings, [](const OpenFinding &Open) {
        return !Open.does(Proviso::Effect::Brings);
      });
      Made.Unlinked.push_back(std::move(Own));
    }
    Made.Quoted = quoteUnlinked(Made.Unlinked);
    return Made;
  }

  Project Rest;
  const Options &Given;
  Runner &Parses;
  const bool LeavesToMerge;
  /// Those of the audited jobs come first, in their order.
  std::deque<Linkable> Parts;
  llvm::StringSet<> Read;
  std::vector<std::string> Failed;
  /// The words that stand under some #if in those files.
  std::optional<llvm::StringSet<>> Conditional;
};

} // namespace

Expected<Results> link(MutableArrayRef<FinishedJob> Finished,
                       const Selection &Selected, Configurations &Configured,
                       const Options &Given, Runner &Parses) {
  return LinkStep(Project(Selected,
                          llvm::map_to_vector(Finished,
                                              [](const FinishedJob &Each) {
                                                return &Each.Done;
                                              }),
                          Configured, Given, Parses),
                  Given, Parses)
      .run(Finished, Selected.Root);
}

} // namespace clang::tidy::gpu
