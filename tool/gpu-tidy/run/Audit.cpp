#include "tool/gpu-tidy/run/Audit.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/link/Link.h"
#include "tool/gpu-tidy/run/Census.h"
#include "tool/gpu-tidy/run/HeaderFilter.h"
#include "tool/gpu-tidy/run/Jobs.h"
#include "tool/gpu-tidy/run/branches/Variants.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::tidy::gpu {

static void applyHeaderFilter(FinishedJob &Each) {
  const Command &Used = Each.Done.ToParse;
  HeaderFilter(*Each.Done.Configured, Used.Folder).apply(Used.File, Each.Found);
}

/// A parse that read a header knows what hides the code in it; one that only
/// skipped its #include does not.
static void dropSecondHandHidden(MutableArrayRef<FinishedJob> Finished) {
  llvm::DenseSet<StringRef> Read;
  for (const FinishedJob &Each : Finished)
    Read.insert(Each.Found.Included.begin(), Each.Found.Included.end());
  for (FinishedJob &Each : Finished)
    llvm::erase_if(Each.Found.Hidden, [&](const HiddenCode &Code) {
      return Read.contains(Code.At.File) &&
             !Each.Found.Included.count(Code.At.File);
    });
}

/// A library that is kept in the project, and given by -isystem.
static void dropSystemHeaders(std::vector<std::string> &Headers,
                              ArrayRef<Job> Jobs) {
  std::set<std::pair<StringRef, StringRef>> Spelled;
  for (const Job &Each : Jobs)
    for (ArrayRef<std::string> Rest = Each.ToParse.Arguments; Rest.size() >= 2;
         Rest = Rest.drop_front())
      if (Rest.front() == "-isystem")
        Spelled.emplace(Rest[1], Each.ToParse.Folder);
  for (const auto &[Path, From] : Spelled) {
    const std::string Folder = resolvedPath(Path, From);
    llvm::erase_if(Headers,
                   [&](StringRef File) { return isWithin(File, Folder); });
  }
}

Expected<Results> audit(const Selection &Selected, Configurations &Configured,
                        const Options &Given, Runner &Parses) {
  Expected<ChosenJobs> Chosen = chooseJobs(Selected, Configured, Given);
  if (!Chosen)
    return Chosen.takeError();
  Results All;
  All.Incomplete = Selected.Unusable;
  All.LeftOut = Selected.LeftOut;
  All.Unlisted.insert(Chosen->UnusedHeaders.begin(),
                      Chosen->UnusedHeaders.end());

  const Configuration *AtRoot = nullptr;
  if (!Chosen->Unlisted.empty()) {
    Expected<const Configuration &> Read =
        Configured.ofFile(Selected.Root + "/.");
    if (!Read)
      return Read.takeError();
    AtRoot = &*Read;
  }
  std::vector<std::string> Sources;
  std::vector<std::string> Headers;
  for (const std::string &File : Chosen->Unlisted)
    (isHeaderFile(File) ? Headers : Sources).push_back(File);
  const auto Search = [&](std::vector<std::string> &Files) {
    const auto Skim = [&](StringRef Text) -> std::string {
      return spellsGpuCode(Text, AtRoot->Known) ? "GPU code" : "";
    };
    for (const std::string &File : std::exchange(Files, {}))
      if (!Parses.skim(File, "GPU code" + AtRoot->Digest, Skim).empty())
        All.Unlisted.insert(File);
  };

  // After one edit, the search is best done while the one worker parses.
  Expected<std::vector<Results>> OfEach =
      Parses.run(Chosen->Jobs, [&] { Search(Sources); });
  if (!OfEach)
    return OfEach.takeError();
  std::vector<FinishedJob> Finished;
  for (auto [Done, Found] : llvm::zip(Chosen->Jobs, *OfEach))
    applyHeaderFilter(
        Finished.emplace_back(FinishedJob{Done, std::move(Found)}));
  dropSecondHandHidden(Finished);
  if (Given.AllBranches) {
    Expected<std::vector<FinishedJob>> Variants =
        parseVariants(Finished, Parses);
    if (!Variants)
      return Variants.takeError();
    for (FinishedJob &Each : *Variants)
      applyHeaderFilter(Finished.emplace_back(std::move(Each)));
    dropSecondHandHidden(Finished);
  }
  if (Given.WholeProgram) {
    Expected<Results> Together =
        link(Finished, Selected, Configured, Given, Parses);
    if (!Together)
      return Together.takeError();
    All.add(std::move(*Together));
  }

  for (FinishedJob &Each : Finished) {
    Each.Found.Unlinked.clear();
    if (Each.Found.Incomplete.empty())
      Each.Found.Errors.clear();
    All.add(std::move(Each.Found));
  }

  if (!Headers.empty()) {
    const HeaderFilter Filter(*AtRoot, Selected.Root);
    llvm::erase_if(Headers, [&](const std::string &File) {
      return All.Included.count(File) || !Filter.passes(File);
    });
    dropSystemHeaders(Headers, Chosen->Jobs);
  }
  Search(Sources);
  Search(Headers);
  All.settle();
  return All;
}

} // namespace clang::tidy::gpu
