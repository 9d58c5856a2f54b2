// clangd has no interface for extensions, so the linker sends some of its calls
// here (--wrap). CMake reads their symbols from this file.
#include "clang-tidy/ClangTidyOptions.h"
#include "tool/gpu-clangd/Commands.h"
#include "tool/gpu-clangd/Wording.h"
#include "tool/gpu-tidy/CheckList.h"
#include "tool/gpu-tidy/TidyFiles.h"
#include "tool/gpu-tidy/commands/StandIns.h"

namespace clang::tidy::gpu {

using TidyProvider = llvm::function_ref<void(ClangTidyOptions &, StringRef)>;
using OwnedDatabase = std::unique_ptr<tooling::CompilationDatabase>;

/// Calls to \p Symbol reach hookedName, which may call realName.
#define HOOK(Name, Type, Symbol)                                               \
  using Name##Function = Type;                                                 \
  Name##Function real##Name __asm__("__real_" Symbol);                         \
  Name##Function hooked##Name __asm__("__wrap_" Symbol)

// clang-format off
HOOK(IsFastCheck, std::optional<bool>(StringRef),
     "_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE");
HOOK(TidyOptions, ClangTidyOptions(TidyProvider, StringRef),
     "_ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_");
HOOK(ParseOptions, llvm::ErrorOr<ClangTidyOptions>(llvm::MemoryBufferRef, DiagCallback),
     "_ZN5clang4tidy27parseConfigurationWithDiagsEN4llvm15MemoryBufferRefENS1_12function_refIFvRKNS1_12SMDiagnosticEEEE");
HOOK(InferCommands, OwnedDatabase(OwnedDatabase),
     "_ZN5clang7tooling27inferMissingCompileCommandsESt10unique_ptrINS0_19CompilationDatabaseESt14default_deleteIS2_EE");
HOOK(AdjustCommand, void(const void *, tooling::CompileCommand &, StringRef),
     "_ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE");
HOOK(FileSystem, std::unique_ptr<llvm::vfs::FileSystem>(),
     "_ZN4llvm3vfs24createPhysicalFileSystemEv");
HOOK(DiagnosticsToJson, llvm::json::Value(const void *),
     "_ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE");
HOOK(ActionToJson, llvm::json::Value(const void *),
     "_ZN5clang6clangd6toJSONERKNS0_10CodeActionE");
// clang-format on

/// clangd runs only the checks that its makers have timed.
std::optional<bool> hookedIsFastCheck(StringRef Name) {
  return Name.starts_with("gpu-") ? true : realIsFastCheck(Name);
}

ClangTidyOptions hookedTidyOptions(TidyProvider Provider, StringRef File) {
  ClangTidyOptions Options = realTidyOptions(Provider, File);
  // There is none with --clang-tidy=false.
  if (Provider)
    Options.Checks = withGpuChecks(Options.Checks);
  fitToCompiler(Options, lastGpuCommandOf(File));
  return Options;
}

llvm::ErrorOr<ClangTidyOptions> hookedParseOptions(llvm::MemoryBufferRef Text,
                                                   DiagCallback Complain) {
  return realParseOptions(
      {readableTidyText(Text.getBuffer()), Text.getBufferIdentifier()},
      Complain);
}

OwnedDatabase hookedInferCommands(OwnedDatabase Listed) {
  return withWholeGpuCommands(realInferCommands(std::move(Listed)));
}

/// Every command comes by here, before the user's edits from .clangd.
void hookedAdjustCommand(const void *Mangler, tooling::CompileCommand &Command,
                         StringRef File) {
  translateForEditor(Command, File);
  addConfiguredArguments(Command, File);
  realAdjustCommand(Mangler, Command, File);
}

llvm::json::Value hookedDiagnosticsToJson(const void *Published) {
  llvm::json::Value Json = realDiagnosticsToJson(Published);
  linkToOurPages(*Json.getAsObject());
  return Json;
}

llvm::json::Value hookedActionToJson(const void *Action) {
  llvm::json::Value Json = realActionToJson(Action);
  nameQuickFix(*Json.getAsObject());
  return Json;
}

std::unique_ptr<llvm::vfs::FileSystem> hookedFileSystem() {
  // Only the top layer: the real files must keep a working folder per thread.
  auto Files = std::make_unique<llvm::vfs::OverlayFileSystem>(realFileSystem());
  Files->pushOverlay(*fileSystemWithStandIns()->overlays_begin());
  return Files;
}

} // namespace clang::tidy::gpu
