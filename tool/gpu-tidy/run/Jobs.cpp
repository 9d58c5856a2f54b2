#include "tool/gpu-tidy/run/Jobs.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/TidyFiles.h"
#include "tool/gpu-tidy/commands/Changes.h"
#include "tool/gpu-tidy/run/Affected.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

Expected<std::vector<Job>> jobsOf(ArrayRef<Command> Commands, StringRef Root,
                                  Configurations &Configured) {
  const bool IsCheckout = llvm::sys::fs::exists(Root + "/.git");
  std::vector<Job> Jobs;
  for (const Command &Each : Commands) {
    Expected<const Configuration &> Own = Configured.ofFile(Each.File);
    if (!Own)
      return Own.takeError();
    std::vector<std::string> &Arguments =
        Jobs.emplace_back(Job{Each, &*Own, Root.str(), IsCheckout})
            .ToParse.Arguments;
    addExtraArguments(Own->Tidy, Arguments, 0, Arguments.size() - 1);
  }
  return Jobs;
}

Expected<ChosenJobs> chooseJobs(const Selection &Selected,
                                Configurations &Configured,
                                const Options &Given) {
  std::vector<Command> Commands = Selected.Commands;
  keepShard(Commands, Given.Part.Index, Given.Part.Count);
  ChosenJobs Chosen{{}, {}, Selected.Unlisted};
  if (llvm::Error Problem =
          jobsOf(Commands, Selected.Root, Configured).moveInto(Chosen.Jobs))
    return Problem;
  if (!Selected.Headers.empty() && Given.Part.Index == 1) {
    Expected<std::vector<Job>> Includers =
        jobsOf(Selected.PossibleIncluders, Selected.Root, Configured);
    if (!Includers)
      return Includers.takeError();
    if (llvm::Error Problem = keepIncluders(*Includers, Selected.Headers, Given)
                                  .moveInto(Chosen.UnusedHeaders))
      return Problem;
    llvm::append_range(Chosen.Jobs, *Includers);
  }
  if (Given.ChangedSince.empty())
    return Chosen;

  Expected<std::set<std::string>> Changed =
      changedFiles(Selected.Root, Given.ChangedSince);
  if (!Changed)
    return Changed.takeError();
  llvm::erase_if(Chosen.Unlisted, [&](const std::string &File) {
    return isHeaderFile(File) && !Changed->count(File);
  });
  if (llvm::Error Problem =
          keepAffected(Chosen.Jobs, *Changed, Selected, Given))
    return Problem;
  return Chosen;
}

Expected<std::vector<Job>> jobsThatRead(ArrayRef<std::string> Files,
                                        ArrayRef<Job> Audited,
                                        Configurations &Configured,
                                        const Options &Given) {
  Expected<std::vector<Command>> Commands = possibleReaders(Given.Asked, Files);
  Expected<std::vector<Job>> Jobs =
      Commands ? jobsOf(*Commands, Audited.front().Root, Configured)
               : Commands.takeError();
  if (!Jobs)
    return Jobs;
  llvm::append_range(*Jobs, Audited);
  llvm::StringSet<> Distinct;
  llvm::erase_if(*Jobs, [&](const Job &Each) {
    return !Distinct.insert(Each.identity()).second;
  });
  if (llvm::Error Problem = scanFor(*Jobs, {Files}, Given.Limits))
    return Problem;
  llvm::erase_if(*Jobs, [](const Job &Each) {
    return Each.Scanned && Each.Scanned->Touched.empty();
  });
  return Jobs;
}

} // namespace clang::tidy::gpu
