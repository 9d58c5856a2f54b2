#include "tool/gpu-tidy/TidyFiles.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/commands/Flags.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

namespace clang::tidy::gpu {

std::string readableTidyText(StringRef Text) {
  // An older --dump-config wrote this key, so many projects' files have it.
  static const llvm::Regex Retired("^AnalyzeTemporaryDtors:.*",
                                   llvm::Regex::Newline);
  Text.consume_front("\xEF\xBB\xBF");
  // A comment may be in Latin-1.
  return Retired.sub("", llvm::json::isUTF8(Text) ? Text.str()
                                                  : llvm::json::fixUTF8(Text));
}

Expected<ClangTidyOptions> tidyOptionsFrom(StringRef Text, StringRef Source,
                                           StringRef Folder,
                                           TidyFileCheck Check) {
  const std::string Readable = readableTidyText(Text);
  std::string Complaint;
  llvm::ErrorOr<ClangTidyOptions> Own = parseConfigurationWithDiags(
      {Readable, Source}, [&](const llvm::SMDiagnostic &Each) {
        if (Complaint.empty())
          Complaint = "line " + std::to_string(Each.getLineNo()) + ": " +
                      Each.getMessage().str();
      });
  if (!Own)
    return fileError(Source,
                     Complaint.empty() ? Own.getError().message() : Complaint);
  if (Check)
    if (llvm::Error Problem = Check(*Own, Source))
      return Problem;
  if (!Own->InheritParentConfig.value_or(false))
    return *Own;
  Expected<ClangTidyOptions> Outer = tidyOptionsOfFolder(Folder, Check);
  if (!Outer)
    return Outer;
  return Outer->merge(*Own, 1);
}

Expected<ClangTidyOptions> tidyOptionsOfFolder(StringRef Folder,
                                               TidyFileCheck Check) {
  if (Folder.empty())
    return ClangTidyOptions();
  const StringRef Parent = llvm::sys::path::parent_path(Folder);
  const std::string File = Folder.str() + "/.clang-tidy";
  uint64_t Size = 0;
  if (llvm::sys::fs::file_size(File, Size) || Size == 0)
    return tidyOptionsOfFolder(Parent, Check);
  Expected<std::string> Text = readText(File);
  if (!Text)
    return Text.takeError();
  return tidyOptionsFrom(*Text, File, Parent, Check);
}

void fitToCompiler(ClangTidyOptions &Options, const Command &Used) {
  if (Used.ConstexprIsHostOnly)
    Options.CheckOptions["gpu-host-call.RelaxedConstexpr"] = "false";
  if (Used.LinksNoDeviceCode)
    Options.CheckOptions["gpu-host-call.RelocatableDeviceCode"] = "false";
  if (Used.SharesAllMemory)
    Options.CheckOptions["gpu-host-memory.UnifiedMemory"] = "system";
  if (!Used.OffloadedAlgorithms.empty())
    Options.CheckOptions["gpu-tidy.Libraries"].Value +=
        ";" + Used.OffloadedAlgorithms;
  if (Used.InfersDeviceCode && Options.Checks)
    *Options.Checks += ",-gpu-host-call,-gpu-lambda-restriction";
}

void addExtraArguments(const ClangTidyOptions &Options,
                       std::vector<std::string> &Arguments, size_t Start,
                       size_t End) {
  const auto Insert =
      [&](size_t Position,
          const std::optional<ClangTidyOptions::ArgList> &Extra) {
        const std::vector<std::string> Kept =
            Extra ? readFlags(*Extra).Kept : std::vector<std::string>();
        Arguments.insert(Arguments.begin() + Position, Kept.begin(),
                         Kept.end());
      };
  Insert(End, Options.ExtraArgs);
  Insert(Start, Options.ExtraArgsBefore);
}

} // namespace clang::tidy::gpu
