#include "checks/SharedOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

namespace clang::tidy::gpu {
namespace {

struct Option {
  llvm::StringLiteral Key;
  llvm::StringLiteral Default;

  /// clang-tidy also takes an option's last word alone as its key.
  StringRef valueIn(const ClangTidyOptions::OptionMap &Options) const {
    for (const StringRef Each : {StringRef(Key), Key.rsplit('.').second})
      if (const auto Found = Options.find(Each); Found != Options.end())
        return StringRef(Found->second.Value).trim();
    return Default;
  }

  llvm::Error invalid(StringRef Value, StringRef Expected) const {
    return llvm::createStringError("option " + Key + " is '" + Value +
                                   "'; expected " + Expected);
  }
};

constexpr Option LibrariesOption{"gpu-tidy.Libraries", ""};
constexpr Option MemoryOption{"gpu-host-memory.UnifiedMemory", "none"};
constexpr Option ConstexprOption{"gpu-host-call.RelaxedConstexpr", "true"};

} // namespace

/// Searches upwards from the source file, as clang-tidy does for .clang-tidy.
static std::string locate(StringRef Description, StringRef SourceFile) {
  if (llvm::sys::path::is_absolute(Description))
    return Description.str();
  for (StringRef Folder = llvm::sys::path::parent_path(SourceFile);
       !Folder.empty(); Folder = llvm::sys::path::parent_path(Folder)) {
    SmallString<256> Candidate(Folder);
    llvm::sys::path::append(Candidate, Description);
    if (llvm::sys::fs::exists(Candidate))
      return std::string(Candidate);
  }
  return Description.str();
}

Expected<SharedOptions>
readSharedOptions(const ClangTidyOptions::OptionMap &Options,
                  StringRef SourceFile) {
  const StringRef MemoryText = MemoryOption.valueIn(Options);
  const auto Memory =
      llvm::StringSwitch<std::optional<UnifiedMemory>>(MemoryText)
          .CaseLower("none", UnifiedMemory::None)
          .CaseLower("managed", UnifiedMemory::Managed)
          .CaseLower("system", UnifiedMemory::System)
          .Default(std::nullopt);
  if (!Memory)
    return MemoryOption.invalid(MemoryText, "none, managed or system");

  const StringRef RelaxedText = ConstexprOption.valueIn(Options);
  const std::optional<bool> Relaxed = RelaxedText == "0" || RelaxedText == "1"
                                          ? RelaxedText == "1"
                                          : llvm::yaml::parseBool(RelaxedText);
  if (!Relaxed)
    return ConstexprOption.invalid(RelaxedText, "true or false");

  std::vector<std::string> Files, Words;
  for (const StringRef Each :
       llvm::split(LibrariesOption.valueIn(Options), ';'))
    if (Libraries::enablesBuiltIn(Each.trim()))
      Words.emplace_back(Each.trim());
    else if (!Each.trim().empty())
      Files.push_back(locate(Each.trim(), SourceFile));
  Expected<Libraries> Known =
      Libraries::load(llvm::to_vector(llvm::concat<std::string>(Files, Words)));
  if (!Known)
    return Known.takeError();

  return SharedOptions{{*Memory, *Relaxed},
                       std::move(*Known),
                       std::move(Files),
                       std::move(Words)};
}

void storeSharedOptions(const ClangTidyOptions::OptionMap &From,
                        ClangTidyOptions::OptionMap &Into) {
  for (const Option &Each : {LibrariesOption, MemoryOption, ConstexprOption})
    Into[Each.Key] = Each.valueIn(From);
}

} // namespace clang::tidy::gpu
