#include "tool/gpu-tidy/Installation.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

/// Links to the program, such as pipx makes, are followed.
static std::string installedPath(StringRef FromPrefix) {
  const std::string Program =
      llvm::sys::fs::getMainExecutable("gpu-tidy", nullptr);
  return (llvm::sys::path::parent_path(llvm::sys::path::parent_path(Program)) +
          "/" + FromPrefix)
      .str();
}

static bool holdsClangHeaders(StringRef Folder) {
  return llvm::sys::fs::exists(Folder + "/include/stddef.h");
}

Expected<std::string> pluginPath() {
  std::string Plugin = installedPath("lib/libGpuTidy.so");
  if (!llvm::sys::fs::exists(Plugin))
    return fileError(Plugin, "the plugin is missing");
  return Plugin;
}

std::string pathOfPage(StringRef Check) {
  for (const StringRef Manual : {"share/doc/gpu-tidy", "..", "../.."})
    if (const std::string Page =
            installedPath((Manual + "/docs/checks/" + Check + ".md").str());
        llvm::sys::fs::exists(Page))
      return resolvedPath(Page);
  return "";
}

const std::string &resourceFolder() {
  static const std::string Folder = []() -> std::string {
    const std::string Own = installedPath(GPU_TIDY_OWN_RESOURCE_DIR);
    return holdsClangHeaders(Own) ? Own : GPU_TIDY_RESOURCE_DIR;
  }();
  return Folder;
}

llvm::Error checkResourceFolder() {
  if (holdsClangHeaders(resourceFolder()))
    return llvm::Error::success();
  return llvm::createStringError(
      "Clang's built-in headers are in neither " +
      installedPath(GPU_TIDY_OWN_RESOURCE_DIR) + " nor " + resourceFolder() +
      "; keep bin/ and lib/ together, and link to the program instead of "
      "copying it");
}

} // namespace clang::tidy::gpu
