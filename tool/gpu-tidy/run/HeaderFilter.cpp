#include "tool/gpu-tidy/run/HeaderFilter.h"
#include "tool/gpu-tidy/Files.h"

namespace clang::tidy::gpu {

HeaderFilter::HeaderFilter(const Configuration &Configured, StringRef Folder)
    : PassesAll(Configured.HeaderFilter == ".*" &&
                Configured.ExcludedHeaders.empty()),
      Wanted(Configured.HeaderFilter), Excluded(Configured.ExcludedHeaders),
      Folder(Folder) {}

bool HeaderFilter::passes(StringRef File) const {
  // An empty pattern is not valid, and matches nothing.
  const auto Matches = [&](const llvm::Regex &Filter) {
    return Filter.match(File) || Filter.match(relativePath(File, Folder));
  };
  return PassesAll || isSourceFile(File) ||
         (Matches(Wanted) && !Matches(Excluded));
}

void HeaderFilter::apply(StringRef MainFile, Results &Found) const {
  const auto Passes = [&](const Place &At) {
    return At.File == MainFile || passes(At.File);
  };
  // As in clang-tidy, a note in the user's code is enough.
  const auto Shows = [&](const Finding &Each) {
    return Passes(Each.Main.At) ||
           llvm::any_of(Each.Notes, [&](const Message &Note) {
             return Found.Included.count(Note.At.File) && Passes(Note.At);
           });
  };
  for (Linkable &Own : Found.Unlinked)
    for (OpenFinding &Open : Own.Findings)
      Open.IsFiltered = !Shows(Open.Found);
  llvm::erase_if(Found.Findings, [&](const Finding &Each) {
    if (Shows(Each))
      return false;
    Found.Filtered.insert({Each.Main.At, Each.Check});
    return true;
  });
  llvm::erase_if(Found.Verdicts,
                 [&](const Verdict &Each) { return !Passes(Each.At); });
  llvm::erase_if(Found.Hidden,
                 [&](const HiddenCode &Each) { return !Passes(Each.At); });
}

} // namespace clang::tidy::gpu
