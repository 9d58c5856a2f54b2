#include "tool/gpu-tidy/run/Audit.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/run/Census.h"
#include "tool/gpu-tidy/run/Jobs.h"
#include "tool/gpu-tidy/run/Parse.h"
#include "tool/gpu-tidy/run/Progress.h"
#include "tool/gpu-tidy/run/sharing/Scan.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

namespace clang::tidy::gpu {
namespace {

std::string macroSuffix(const Job &Done) {
  return Done.Macros.empty()
             ? ""
             : " (with -D" + llvm::join(Done.Macros, " -D") + ")";
}

void keepOnly(ArrayRef<std::string> Headers, Results &Found) {
  const auto IsElsewhere = [&](const Place &At) {
    return !llvm::is_contained(Headers, At.File);
  };
  llvm::erase_if(Found.Findings, [&](const Finding &Each) {
    return IsElsewhere(Each.Main.At);
  });
  llvm::erase_if(Found.Hidden, [&](const HiddenKernel &Each) {
    return IsElsewhere(Each.At);
  });
  for (const Place &Kernel : llvm::make_early_inc_range(Found.Kernels))
    if (IsElsewhere(Kernel))
      Found.Kernels.erase(Place(Kernel));
}

/// Gets each job's results from the cache or from a worker.
class JobRunner {
public:
  JobRunner(MutableArrayRef<Job> Jobs, const Options &Given, StringRef Root,
            const ResultCache *Cache)
      : Jobs(Jobs), Given(Given), Root(Root), Cache(Cache), OfEach(Jobs.size()),
        Shown(styleOf(Given), Jobs.size()) {}

  Expected<std::vector<Results>> run(llvm::function_ref<void()> Meanwhile) {
    const std::vector<Job *> Left = takeFromCache();
    if (!Given.Reuses) {
      // A scan made to choose files must not make them share headers unasked.
      for (Job *Each : Left)
        Each->Scanned.reset();
    } else if (llvm::Error Problem =
                   scan(jobsWithPartners(Left), {}, Given.Limits)) {
      return Problem;
    }
    const std::vector<Step> Steps = planSteps(Left);
    std::vector<Task> Tasks;
    Tasks.reserve(Steps.size());
    for (const Step &Each : Steps)
      Tasks.push_back(Each.Runs);
    if (llvm::Error Problem = runTasks(
            std::move(Tasks), Given.Limits,
            [&](Worker &Self) {
              if (Given.Verbose)
                llvm::sys::PrintStackTraceOnErrorSignal("gpu-tidy");
              runStep(Self, Steps, Cache);
            },
            [&](size_t Index, Expected<std::string> Output) {
              return !takeOutput(*Steps[Index].For, std::move(Output));
            },
            Meanwhile))
      return Problem;
    if (Cache && !Left.empty())
      Cache->prune();
    return std::move(OfEach);
  }

private:
  static Progress::Style styleOf(const Options &Given) {
    if (Given.Quiet)
      return Progress::Style::Silent;
    return llvm::errs().has_colors() && !Given.Verbose ? Progress::Style::Bar
                                                       : Progress::Style::Lines;
  }

  std::vector<Job *> takeFromCache() {
    Snapshot Files;
    std::vector<Job *> Left;
    for (Job &Each : Jobs) {
      if (std::optional<Results> Kept =
              Cache ? Cache->lookUp(Each, Files) : std::nullopt)
        take(Each, std::move(*Kept), "cached");
      else
        Left.push_back(&Each);
    }
    return Left;
  }

  /// False if the file has to be parsed again, on its own.
  bool takeOutput(const Job &Done, Expected<std::string> Output) {
    const char How = Output ? Output->front() : ParsedAlone;
    if (How == NeedsOwnParse) {
      Declined[&Done] = ", since " + Output->substr(1);
      return false;
    }
    Expected<Results> Found =
        Output ? llvm::json::parse<Results>(StringRef(*Output).drop_front())
               : Output.takeError();
    Results Failure;
    if (!Found)
      Failure.Incomplete[Done.ToParse.File] = llvm::toString(Found.takeError());
    take(Done, std::move(Failure.Incomplete.empty() ? *Found : Failure),
         How == ParsedAfterHeaders ? "parsed after shared headers"
                                   : "parsed alone" + Declined[&Done]);
    return true;
  }

  void take(const Job &Done, Results Found, const std::string &How) {
    for (auto &[File, Cause] : Found.Incomplete)
      Cause += macroSuffix(Done);
    // What another project's headers hide is not this checkout's to enable.
    if (IsCheckout)
      llvm::erase_if(Found.Hidden, [&](const HiddenKernel &Each) {
        return !isWithin(Each.At.File, Root) &&
               Each.At.File != Done.ToParse.File;
      });
    if (!Done.ToParse.OnlyFor.empty())
      keepOnly(Done.ToParse.OnlyFor, Found);
    OfEach[&Done - Jobs.data()] = std::move(Found);
    Shown.advance(relativePath(Done.ToParse.File, Root).str() +
                  macroSuffix(Done) + (Given.Verbose ? ": " + How : ""));
  }

  MutableArrayRef<Job> Jobs;
  const Options &Given;
  StringRef Root;
  const bool IsCheckout = llvm::sys::fs::exists(Root + "/.git");
  const ResultCache *Cache;
  std::vector<Results> OfEach;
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

Expected<Results> audit(const Selection &Selected, Configurations &Configured,
                        const Options &Given) {
  Results All;
  All.Incomplete = Selected.Unusable;
  std::optional<ResultCache> Cache;
  if (llvm::Error Problem = openCache(Given, Selected.Root).moveInto(Cache))
    return Problem;
  std::vector<Job> Jobs;
  if (llvm::Error Problem =
          chooseJobs(Selected, Configured, Given, All).moveInto(Jobs))
    return Problem;

  ArrayRef<std::string> Unsearched = Selected.Unlisted;
  const Configuration *AtRoot = nullptr;
  if (!Unsearched.empty()) {
    Expected<const Configuration &> Read =
        Configured.ofFile(Selected.Root + "/.");
    if (!Read)
      return Read.takeError();
    AtRoot = &*Read;
  }
  // After one edit, this is best done while the one worker parses.
  const auto SearchUnlisted = [&] {
    if (!Unsearched.empty())
      All.Unlisted =
          filesWithKernels(std::exchange(Unsearched, {}), AtRoot->Known);
  };
  for (bool AddsBranches = Given.AllBranches; !Jobs.empty();
       AddsBranches = false) {
    Expected<std::vector<Results>> OfEach =
        JobRunner(Jobs, Given, Selected.Root, Cache ? &*Cache : nullptr)
            .run(SearchUnlisted);
    if (!OfEach)
      return OfEach.takeError();
    Jobs =
        AddsBranches ? jobsForHiddenKernels(Jobs, *OfEach) : std::vector<Job>();
    for (Results &Each : *OfEach)
      All.add(std::move(Each));
  }

  SearchUnlisted();
  All.settle();
  return All;
}

} // namespace clang::tidy::gpu
