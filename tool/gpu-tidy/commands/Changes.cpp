#include "tool/gpu-tidy/commands/Changes.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/commands/Programs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

Expected<std::set<std::string>> changedFiles(StringRef Checkout,
                                             StringRef Revision) {
  const std::vector<StringRef> Queries[] = {
      {"-C", Checkout, "diff", "--name-only", "--no-renames", "--relative",
       "-z", "--end-of-options", Revision, "--"},
      {"-C", Checkout, "ls-files", "--others", "--exclude-standard", "-z"}};
  std::set<std::string> Changed;
  for (const std::vector<StringRef> &Query : Queries) {
    Expected<std::string> Names = outputOf("git", Query);
    if (!Names)
      return fileError(Checkout, "cannot list the changes since '" + Revision +
                                     "': " + llvm::toString(Names.takeError()));
    for (const StringRef Name : llvm::split(*Names, '\0'))
      if (!Name.empty())
        Changed.insert(resolvedPath(Name, Checkout));
  }
  return Changed;
}

bool affectsEveryFile(StringRef File) {
  const StringRef Name = llvm::sys::path::filename(File);
  // Of a submodule, git names only the folder.
  if (llvm::sys::fs::is_directory(File))
    return true;
  return !File.contains("/CMakeFiles/") &&
         (llvm::is_contained({".clang-tidy", "CMakeLists.txt",
                              "CMakePresets.json", "Makefile", "GNUmakefile",
                              "meson.build"},
                             Name) ||
          Name.ends_with(".cmake") || Name.ends_with(".mk") ||
          Name.ends_with(".in"));
}

} // namespace clang::tidy::gpu
