#include "tool/gpu-tidy/run/branches/Variants.h"
#include "tool/gpu-tidy/commands/MacroSettings.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {
namespace {

/// Each round goes one #if or #include deeper than could be seen before.
constexpr unsigned MaxRounds = 5;

/// A parse that further ones can start from.
struct Lead {
  const FinishedJob *Build;
  std::vector<std::string> Settings;
  std::vector<HiddenCode> Hidden;
  /// The code that it was made to see.
  std::set<Place> Aims;
  bool AimsAtKernels = false;
  /// A header whose absence makes the parse not worth starting.
  std::string Lacks;
};

std::vector<std::string> joinedSettings(ArrayRef<std::string> Earlier,
                                        ArrayRef<std::string> Later) {
  std::map<StringRef, StringRef> ByName;
  for (const StringRef Each : llvm::concat<const std::string>(Earlier, Later))
    ByName[MacroSetting(Each).Name] = Each;
  const auto All = llvm::make_second_range(ByName);
  return {All.begin(), All.end()};
}

/// Picks few parses that between them see each piece of hidden code, and a
/// template's kernel in each of its instantiations.
class RoundPlanner {
public:
  RoundPlanner(const Results &SoFar, std::set<Place> &Tried)
      : SoFar(SoFar), Tried(Tried) {}

  std::vector<Lead> plan(ArrayRef<Lead> Leads) {
    std::map<Place, std::vector<Way>> WaysTo;
    for (const Lead &From : Leads) {
      uint64_t Size = 0;
      std::ignore =
          llvm::sys::fs::file_size(From.Build->Done.ToParse.File, Size);
      for (const HiddenCode &Each : From.Hidden)
        if (!Each.Settings.empty() && !SoFar.saw(Each.At) &&
            (!Tried.count(Each.At) || From.Aims.count(Each.At)))
          WaysTo[Each.At].push_back(
              {&From, &Each, joinedSettings(From.Settings, Each.Settings),
               Size});
    }
    // Code with few ways to it goes first, and may bring a header's along.
    auto InOrder = llvm::to_vector(
        llvm::make_pointer_range(llvm::make_second_range(WaysTo)));
    llvm::stable_sort(InOrder, [](const auto *A, const auto *B) {
      return A->size() < B->size();
    });
    for (const std::vector<Way> *Ways : InOrder)
      cover(*Ways);
    std::vector<Lead> Next;
    for (Lead &Each : llvm::make_second_range(Planned))
      Next.push_back(std::move(Each));
    return Next;
  }

private:
  struct Way {
    const Lead *From;
    const HiddenCode *To;
    std::vector<std::string> Settings;
    uint64_t FileSize;
  };

  /// A header's own source file knows it best, and a small file costs least.
  auto rank(const Way &Each) const {
    const FinishedJob &Build = *Each.From->Build;
    const bool IsItsSource = llvm::sys::path::stem(Build.Done.ToParse.File) ==
                             llvm::sys::path::stem(Each.To->At.File);
    return std::tuple(!Each.To->Lacks.empty(), Each.To->Instances.empty(),
                      !Build.Found.Incomplete.empty(),
                      !Planned.count({&Build, Each.Settings}), !IsItsSource,
                      Each.Settings.size(), Each.FileSize);
  }

  void cover(ArrayRef<Way> Ways) {
    auto Ranked = llvm::map_to_vector(
        Ways, [&](const Way &Each) { return std::pair(rank(Each), &Each); });
    llvm::sort(Ranked);
    std::set<StringRef> Instances;
    for (const Way &Each :
         llvm::make_pointee_range(llvm::make_second_range(Ranked))) {
      const size_t Before = Instances.size();
      Instances.insert(Each.To->Instances.begin(), Each.To->Instances.end());
      if (&Each != Ranked.front().second &&
          (Instances.size() == Before ||
           (Each.To->IsPart && !Each.To->IsGuess)))
        continue;
      Lead &Made = Planned[{Each.From->Build, Each.Settings}];
      Made.Build = Each.From->Build;
      Made.Settings = Each.Settings;
      Made.AimsAtKernels |= !Each.To->IsPart || Each.To->IsGuess;
      // Where the build lacks headers too, one more says nothing.
      if (Made.Build->Found.Incomplete.empty())
        Made.Lacks = Each.To->Lacks;
      Made.Aims.insert(Each.To->At);
      Tried.insert(Each.To->At);
    }
  }

  const Results &SoFar;
  std::set<Place> &Tried;
  std::map<std::pair<const FinishedJob *, std::vector<std::string>>, Lead>
      Planned;
};

bool anyPlaceOf(const Finding &Each,
                llvm::function_ref<bool(const Place &)> Test) {
  return Test(Each.Main.At) ||
         llvm::any_of(Each.Notes,
                      [&](const Message &Note) { return Test(Note.At); });
}

/// Why the configuration does not parse where the build does; empty if it does.
std::string newFailure(const Results &Variant, const Results &Build) {
  for (const std::string &Header :
       llvm::make_first_range(Variant.MissingHeaders))
    if (!Build.MissingHeaders.count(Header))
      return "'" + Header + "' not found";
  return Variant.Incomplete.empty() ||
                 (!Build.Incomplete.empty() && !Variant.Files.empty())
             ? ""
             : Variant.Incomplete.begin()->second;
}

/// False if nothing further should be built on it.
bool keepTrusted(FinishedJob &Variant, const Results &Build,
                 const LinesByFile &Unsupported) {
  Results &Found = Variant.Found;
  const Command &Used = Variant.Done.ToParse;
  std::string Failure = newFailure(Found, Build);
  const bool HasErrors = !Found.Incomplete.empty();
  for (const Labelled &Each : Found.Contradictions)
    if (!Build.Contradictions.count(Each)) {
      // No build has these macros together.
      Failure = Each.text();
      Found = {};
      break;
    }
  // The host's code is the build's to judge, and so is all that it parsed
  // without errors.
  const bool IsDevicePass = llvm::any_of(Used.Settings, [&](StringRef Each) {
    return Variant.Done.Configured->Known.lookUpMacro(MacroSetting(Each).Name)
        .MeansDevicePass;
  });
  // The build's own parse speaks for the code that it saw.
  llvm::erase_if(Found.Verdicts,
                 [&](const Verdict &Each) { return Build.saw(Each.At); });
  llvm::erase_if(Found.Findings, [&](const Finding &Each) {
    return holdsPlace(Unsupported, Each.Main.At);
  });
  if (HasErrors || IsDevicePass)
    llvm::erase_if(Found.Findings, [&](const Finding &Each) {
      return !anyPlaceOf(Each,
                         [&](const Place &At) {
                           return Found.saw(At) && !Build.saw(At);
                         }) ||
             (HasErrors &&
              llvm::any_of(Build.Findings, [&](const Finding &Known) {
                return Known.Main.At == Each.Main.At &&
                       Known.Check == Each.Check;
              }));
    });
  if (!Failure.empty()) {
    llvm::erase_if(Found.Findings, [&](const Finding &Each) {
      return anyPlaceOf(
          Each, [&](const Place &At) { return holdsPlace(Found.Broken, At); });
    });
    for (const Place &Kernel : llvm::make_early_inc_range(Found.Kernels))
      if (holdsPlace(Found.Broken, Kernel))
        Found.Kernels.erase(Place(Kernel));
    for (const auto &[File, Lines] : Found.Broken)
      llvm::append_range(Found.Skipped[File], Lines);
    Found.Unparsed.insert(
        {{Used.File}, spelledAsFlags(Used.Settings) + ": " + Failure});
  }
  for (Finding &Each : Found.Findings)
    if (llvm::none_of(Build.Findings, [&](const Finding &Known) {
          return Known.key() == Each.key();
        }))
      Each.Notes.push_back(
          {Each.Main.At,
           "seen in the configuration with " + spelledAsFlags(Used.Settings),
           Each.Main.Excerpt, Each.Main.FirstLine});
  Found.Incomplete.clear();
  Found.MissingHeaders.clear();
  return Failure.empty();
}

} // namespace

Expected<std::vector<FinishedJob>> parseVariants(ArrayRef<FinishedJob> Builds,
                                                 Runner &Parses) {
  Results SoFar;
  std::vector<Lead> Leads;
  for (const FinishedJob &Each : Builds) {
    SoFar.addReading(Each.Found);
    Leads.push_back({&Each, {}, Each.Found.Hidden});
  }
  std::vector<FinishedJob> All;
  std::set<Place> Tried;
  LinesByFile Unsupported;
  for (unsigned Round = 0; Round < MaxRounds && !Leads.empty(); ++Round) {
    for (const Lead &From : Leads)
      for (const HiddenCode &Each : From.Hidden)
        if (Each.OnlyStops)
          Unsupported[Each.At.File].emplace_back(Each.FirstLine, Each.LastLine);
    Leads = RoundPlanner(SoFar, Tried).plan(Leads);
    llvm::erase_if(Leads, [&](const Lead &Each) {
      if (!Each.Lacks.empty())
        All.emplace_back(FinishedJob{Each.Build->Done})
            .Found.Unparsed.insert({{Each.Build->Done.ToParse.File},
                                    spelledAsFlags(Each.Settings) + ": '" +
                                        Each.Lacks + "' not found"});
      return !Each.Lacks.empty();
    });
    const auto Jobs = llvm::map_to_vector<0>(Leads, [](const Lead &Each) {
      Job Made = Each.Build->Done;
      Made.ToParse = withSettings(std::move(Made.ToParse), Each.Settings);
      Made.MayGiveUp = Each.Build->Found.Incomplete.empty();
      Made.SamplesSizes = !Each.AimsAtKernels;
      Made.Scanned.reset();
      return Made;
    });
    Expected<std::vector<Results>> OfEach = Parses.run(Jobs);
    if (!OfEach)
      return OfEach.takeError();
    for (auto [From, Done, Found] : llvm::zip(Leads, Jobs, *OfEach)) {
      FinishedJob &Made = All.emplace_back(FinishedJob{Done, std::move(Found)});
      if (keepTrusted(Made, From.Build->Found, Unsupported))
        From.Hidden = Made.Found.Hidden;
      else
        Parses.distrust(Done);
      for (HiddenCode &Each : Made.Found.Hidden)
        if (!Each.Settings.empty())
          Each.Settings = joinedSettings(From.Settings, Each.Settings);
      SoFar.addReading(Made.Found);
    }
  }
  return All;
}

} // namespace clang::tidy::gpu
