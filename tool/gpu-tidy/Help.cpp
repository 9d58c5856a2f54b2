#include "tool/gpu-tidy/Help.h"
#include "tool/gpu-tidy/Installation.h"
#include "llvm/ADT/StringExtras.h"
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

Expected<std::string> pluginPathLine() {
  Expected<std::string> Plugin = pluginPath();
  if (!Plugin)
    return Plugin.takeError();
  return *Plugin + "\n";
}

} // namespace clang::tidy::gpu
