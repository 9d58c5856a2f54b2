#include "tool/gpu-tidy/run/Job.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/Results.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"

namespace clang::tidy::gpu {

bool Job::isOwn(StringRef File) const {
  return !IsCheckout || isWithin(File, Root) || File == ToParse.File;
}

std::string Job::identity() const {
  std::vector<std::string> Parts{
      Configured->Digest,
      ToParse.File,
      ToParse.Folder,
      Root,
      SamplesSizes ? "some" : "all",
      IsCheckout ? "git" : "folder",
      ToParse.InfersDeviceCode ? "inferred" : "marked",
      ToParse.OffloadedAlgorithms,
      ToParse.SharesAllMemory ? "shared" : "separate",
      ToParse.LinksNoDeviceCode ? "whole" : "relocatable",
      ToParse.ConstexprIsHostOnly ? "strict" : "relaxed",
      Edited      ? "trial"
      : MayGiveUp ? "attempt"
                  : "audit"};
  if (Edited)
    for (const auto &[Path, Text] : *Edited)
      Parts.push_back(Path + hashOf(Text));
  for (const int64_t Offset : llvm::make_second_range(NewMarkers))
    Parts.push_back(std::to_string(Offset));
  llvm::append_range(Parts, ToParse.Arguments);
  llvm::append_range(Parts, ToParse.Settings);
  for (const ImportedModule &Each : ToParse.Imports)
    llvm::append_range(Parts, Each.Interface->Arguments);
  if (llvm::is_contained(Parts, "-march=native"))
    Parts.push_back(llvm::sys::getHostCPUName().str());
  return llvm::join(Parts, StringRef("\0", 1));
}

} // namespace clang::tidy::gpu
