#include "tool/gpu-tidy/Help.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

Expected<std::string> pageOfCheck(StringRef Name) {
  static constexpr std::pair<const char *, const char *> Pages[] = {
#include "CheckPages.inc"
  };
  SmallVector<StringRef> Known;
  for (const auto &[File, Text] : Pages) {
    const StringRef Check = llvm::sys::path::stem(File);
    if (Check == Name || Check == "gpu-" + Name.str())
      return Text;
    Known.push_back(Check);
  }
  return llvm::createStringError("unknown check '" + Name +
                                 "'; the checks are " +
                                 llvm::join(Known, ", "));
}

Expected<std::string> pluginPathLine(const char *ProgramName) {
  static char InThisProgram;
  const std::string Program =
      llvm::sys::fs::getMainExecutable(ProgramName, &InThisProgram);
  SmallString<256> Plugin(
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(Program)));
  llvm::sys::path::append(Plugin, "lib", "libGpuTidy.so");
  if (!llvm::sys::fs::exists(Plugin))
    return fileError(Plugin, "the plugin is missing");
  return (Plugin + "\n").str();
}

} // namespace clang::tidy::gpu
