#include "tool/gpu-tidy/run/Runner.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/commands/MacroSettings.h"
#include "tool/gpu-tidy/run/Parse.h"
#include "tool/gpu-tidy/run/Progress.h"
#include "tool/gpu-tidy/run/sharing/Scan.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

namespace clang::tidy::gpu {
namespace {

std::string macroSuffix(const Job &Done) {
  const std::vector<std::string> &Settings = Done.ToParse.Settings;
  return Settings.empty() ? "" : " (with " + spelledAsFlags(Settings) + ")";
}

/// Jobs that are started together, and so can share headers.
class Batch {
public:
  /// Each job's packed results go to its slot.
  Batch(MutableArrayRef<Job> Jobs, ArrayRef<std::string *> Slots,
        const Options &Given, StringRef Root, const ResultCache *Cache)
      : Jobs(Jobs), Slots(Slots), Given(Given), Root(Root), Cache(Cache),
        Shown(styleOf(Given), Jobs.size()) {}

  llvm::Error run(llvm::function_ref<void()> Meanwhile) {
    const std::vector<Job *> Edited = fewEditedFiles();
    std::vector<Job *> Left;
    const auto LookUpOthers = [&] {
      for (Job &Each : Jobs)
        if (!llvm::is_contained(Edited, &Each) && !takeFromCache(Each))
          Left.push_back(&Each);
    };
    if (Edited.empty())
      LookUpOthers();
    else if (llvm::Error Problem = parseAll(Edited, [&] {
               LookUpOthers();
               std::exchange(Meanwhile, nullptr)();
             }))
      return Problem;
    if (llvm::Error Problem = parseAll(Left, Meanwhile))
      return Problem;
    if (Cache && !(Edited.empty() && Left.empty()))
      Cache->prune();
    return llvm::Error::success();
  }

private:
  static constexpr unsigned MaxRounds = 3;

  /// Those that are sure to miss the cache, if they leave a core free to look
  /// the others up meanwhile; else none.
  std::vector<Job *> fewEditedFiles() const {
    std::vector<Job *> Edited;
    if (Cache)
      for (Job &Each : Jobs) {
        if (!Cache->mayHave(Each))
          Edited.push_back(&Each);
        if (Edited.size() >= Given.Limits.Jobs)
          return {};
      }
    return Edited;
  }

  llvm::Error parseAll(std::vector<Job *> Waiting,
                       llvm::function_ref<void()> Meanwhile) {
    if (!Given.Reuses) {
      // A scan made to choose files must not make them share headers unasked.
      for (Job *Each : Waiting)
        Each->Scanned.reset();
    } else if (llvm::Error Problem =
                   scan(jobsWithPartners(Waiting), {}, Given.Limits)) {
      return Problem;
    }
    for (unsigned Round = 1; !Waiting.empty(); ++Round)
      if (llvm::Error Problem = parse(Waiting, Round == MaxRounds,
                                      std::exchange(Meanwhile, nullptr)))
        return Problem;
    return llvm::Error::success();
  }

  /// Leaves in \p Waiting the files for which the shared headers had the wrong
  /// order, as when they include <mpi.h> before <stdio.h>: they may agree with
  /// each other. The first few are not worth the wait.
  llvm::Error parse(std::vector<Job *> &Waiting, bool IsLastRound,
                    llvm::function_ref<void()> Meanwhile) {
    constexpr unsigned Few = 2;
    const std::vector<Step> Steps = planSteps(std::exchange(Waiting, {}));
    std::vector<Task> Tasks;
    Tasks.reserve(Steps.size());
    for (const Step &Each : Steps)
      Tasks.push_back(Each.Runs);
    unsigned OutOfOrder = 0;
    return runTasks(
        std::move(Tasks), Given.Limits,
        [&](Worker &Self) {
          if (Given.Verbose)
            llvm::sys::PrintStackTraceOnErrorSignal("gpu-tidy");
          runStep(Self, Steps, Cache);
        },
        [&](size_t Index, Expected<std::string> Output) {
          Job &Done = Jobs[Steps[Index].For - Jobs.data()];
          const bool Waits = Output && Output->front() == NeedsOtherOrder &&
                             !IsLastRound && ++OutOfOrder > Few;
          if (Waits)
            Waiting.push_back(&Done);
          return !takeOutput(Done, std::move(Output)) && !Waits;
        },
        Meanwhile);
  }

  static Progress::Style styleOf(const Options &Given) {
    if (Given.Quiet)
      return Progress::Style::Silent;
    return llvm::errs().has_colors() && !Given.Verbose ? Progress::Style::Bar
                                                       : Progress::Style::Lines;
  }

  bool takeFromCache(const Job &Wanted) {
    std::optional<std::string> Kept =
        Cache ? Cache->lookUp(Wanted) : std::nullopt;
    if (!Kept)
      return false;
    take(Wanted, std::move(*Kept), "cached");
    return true;
  }

  /// False if the file has to be parsed again.
  bool takeOutput(const Job &Done, Expected<std::string> Output) {
    const char How = Output ? Output->front() : ParsedAlone;
    if (How == NeedsOwnParse || How == NeedsOtherOrder) {
      Declined[&Done] = ", since " + Output->substr(1);
      return false;
    }
    Results Failure;
    if (!Output)
      Failure.Incomplete[Done.ToParse.File] =
          llvm::toString(Output.takeError());
    take(Done,
         Failure.Incomplete.empty() ? Output->substr(1) : pack(Failure, Root),
         How == ParsedAfterHeaders ? "parsed after shared headers"
                                   : "parsed alone" + Declined[&Done]);
    return true;
  }

  void take(const Job &Done, std::string Packed, const std::string &How) {
    *Slots[&Done - Jobs.data()] = std::move(Packed);
    Shown.advance(relativePath(Done.ToParse.File, Root).str() +
                  macroSuffix(Done) + (Done.Edited ? " (trying fixes)" : "") +
                  (Given.Verbose ? ": " + How : ""));
  }

  MutableArrayRef<Job> Jobs;
  ArrayRef<std::string *> Slots;
  const Options &Given;
  StringRef Root;
  const ResultCache *Cache;
  std::map<const Job *, std::string> Declined;
  Progress Shown;
};

Expected<std::optional<ResultCache>> openCache(const Options &Given,
                                               StringRef Root) {
  if (!Given.Reuses)
    return std::nullopt;
  if (!Given.CacheFolder.empty())
    return ResultCache::open(Given.CacheFolder, Root, Given.CacheBytes);
  // A home that cannot be written to, as in many containers, is no mistake.
  SmallString<256> Usual;
  if (!llvm::sys::path::cache_directory(Usual))
    return std::nullopt;
  llvm::sys::path::append(Usual, "gpu-tidy", "results");
  return llvm::expectedToOptional(
      ResultCache::open(Usual, Root, Given.CacheBytes));
}

} // namespace

void Runner::pruneSkims() const {
  if (HasNewSkims)
    Cache->prune();
}

Expected<Runner> Runner::open(const Options &Given, StringRef Root) {
  Expected<std::optional<ResultCache>> Cache = openCache(Given, Root);
  if (!Cache)
    return Cache.takeError();
  return Runner(Given, Root, std::move(*Cache));
}

void Runner::assume(const EditedTexts &Texts) {
  for (auto Entry = Done.begin(); Entry != Done.end();) {
    const auto Old = Entry++;
    const Results Found = unpack(Old->second, Root).value_or(Results());
    if (llvm::any_of(llvm::make_first_range(Texts),
                     [&](const std::string &Path) {
                       return Found.Included.count(Path) ||
                              Found.Files.count(Path);
                     }) ||
        Found.Files.empty())
      Done.erase(Old);
  }
  llvm::erase_if(Audited, [&](const Job &Each) {
    return !Done.contains(Each.identity());
  });
  for (const auto &[Path, Text] : Texts)
    Drafted[Path] = Text;
}

void Runner::distrust(const Job &Failed) {
  const std::string Identity = Failed.identity();
  llvm::erase_if(Audited, [&](const Job &Each) {
    return Each.ToParse.File == Failed.ToParse.File &&
           Each.identity() == Identity;
  });
}

Expected<std::vector<Results>>
Runner::run(ArrayRef<Job> Jobs, llvm::function_ref<void()> Meanwhile) {
  const auto Identities = llvm::map_to_vector(
      Jobs, [](const Job &Each) { return Each.identity(); });
  std::shared_ptr<const EditedTexts> Overlay =
      Jobs.empty() ? nullptr : Jobs.front().Edited;
  if (!Drafted.empty()) {
    EditedTexts Both = Overlay ? *Overlay : EditedTexts();
    Both.insert(Drafted.begin(), Drafted.end());
    Overlay = std::make_shared<const EditedTexts>(std::move(Both));
  }
  std::vector<Job> New;
  std::vector<std::string *> Slots;
  for (const auto [Each, Identity] : llvm::zip(Jobs, Identities))
    if (const auto [Entry, IsNew] = Done.try_emplace(Identity); IsNew) {
      New.emplace_back(Each).Overlay = Overlay;
      New.back().IsLinked = Given.WholeProgram;
      Slots.push_back(&Entry->second);
    }
  std::vector<Results> OfEach(Jobs.size());
  llvm::BitVector IsUnpacked(Jobs.size());
  const auto Unpack = [&](bool AreAllDone) {
    for (const auto [Index, Each] : llvm::enumerate(Jobs)) {
      const std::string &Packed = Done[Identities[Index]];
      if (IsUnpacked[Index] || (Packed.empty() && !AreAllDone))
        continue;
      IsUnpacked.set(Index);
      if (std::optional<Results> Found = unpack(Packed, Root))
        OfEach[Index] = std::move(*Found);
      else
        OfEach[Index].Incomplete[Each.ToParse.File] = "its results are damaged";
    }
  };
  const auto WhileParsing = [&] {
    Unpack(false);
    if (Meanwhile)
      Meanwhile();
  };
  if (!New.empty())
    if (llvm::Error Problem =
            Batch(New, Slots, Given, Root, Cache ? &*Cache : nullptr)
                .run(WhileParsing))
      return Problem;
  for (Job &Each : New)
    if (!Each.Edited)
      Audited.push_back(std::move(Each));
  Unpack(true);
  return OfEach;
}

std::string
Runner::skim(StringRef File, StringRef Purpose,
             llvm::function_ref<std::string(StringRef)> Skim) const {
  const std::string Text =
      llvm::expectedToOptional(readText(File)).value_or("");
  if (!Cache)
    return Skim(Text);
  const std::string Key = hashOf(Text) + Purpose.str();
  if (std::optional<std::string> Kept = Cache->read(Key))
    return std::move(*Kept);
  std::string Made = Skim(Text);
  Cache->write(Key, Made);
  HasNewSkims = true;
  return Made;
}

} // namespace clang::tidy::gpu
