#include "tool/gpu-tidy/fixing/Apply.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::tidy::gpu {

Draft takeFixes(ArrayRef<Finding> Findings, bool WithNotes, Fixed &Into) {
  Draft Edited(Into.After);
  for (const Finding &Each : Findings)
    if (Edited.take(Each.fix(WithNotes)))
      for (const Edit &Change : Each.fix(WithNotes))
        Into.Mended[Each.groupKey()].insert(Change.File);
  Into.Before.merge(Edited.originals());
  for (auto &[Path, Text] : Edited.texts())
    Into.After[Path] = std::move(Text);
  Into.Stale.insert(Edited.changedOnDisk().begin(),
                    Edited.changedOnDisk().end());
  return Edited;
}

/// The files that have changed on disk since, and those that share a fix with
/// one.
static std::set<std::string> outOfDateFiles(const Fixed &Made) {
  std::set<std::string> Files;
  for (const auto &[Path, Text] : Made.Before)
    if (const auto Now = llvm::MemoryBuffer::getFile(Path);
        !Now || (*Now)->getBuffer() != Text)
      Files.insert(Path);
  for (size_t Count = 0; std::exchange(Count, Files.size()) != Files.size();)
    for (const auto &Together : llvm::make_second_range(Made.Mended))
      if (llvm::any_of(Together, [&](const std::string &Path) {
            return Files.count(Path);
          }))
        Files.insert(Together.begin(), Together.end());
  return Files;
}

Applied writeFixes(const Fixed &Made) {
  Applied Result;
  std::set<std::string> Unwritten = outOfDateFiles(Made);
  std::set<std::string> Stale = Unwritten;
  Stale.insert(Made.Stale.begin(), Made.Stale.end());
  for (const auto &[Path, Text] : Made.After) {
    if (Unwritten.count(Path))
      continue;
    llvm::sys::fs::file_status Old;
    const bool IsLinked =
        !llvm::sys::fs::status(Path, Old) && Old.getLinkCount() > 1;
    if (llvm::Error Problem = writeText(Path, Text)) {
      Result.Failures.push_back(llvm::toString(std::move(Problem)));
      Unwritten.insert(Path);
    } else {
      ++Result.Files;
      if (IsLinked)
        Result.Unlinked.push_back(Path);
    }
  }
  for (const std::string &Path : Stale)
    Result.Skipped.push_back(Path + ": changed during the run");
  Result.Mended = llvm::count_if(Made.Mended, [&](const auto &Each) {
    return llvm::none_of(Each.second, [&](const std::string &Path) {
      return Unwritten.count(Path);
    });
  });
  return Result;
}

} // namespace clang::tidy::gpu
