#include "tool/gpu-tidy/link/Store.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/Results.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

std::string factStoreOf(StringRef Root) {
  SmallString<256> Path;
  if (!llvm::sys::path::cache_directory(Path))
    return "";
  // With this prefix it is pruned with the results.
  llvm::sys::path::append(Path, "gpu-tidy", "results",
                          "llvmcache-facts-" +
                              hashOf((GPU_TIDY_VERSION + Root).str()));
  return std::string(Path);
}

/// The first line is a checksum of the rest, which starts with a digest of what
/// the facts were made from.
static std::string checkedTextOf(StringRef Store) {
  const std::string Text =
      llvm::expectedToOptional(readText(Store)).value_or("");
  const auto [Checksum, Rest] = StringRef(Text).split('\n');
  return Checksum == hashOf(Rest) ? Rest.str() : "";
}

void storeFacts(StringRef Root, ArrayRef<const FileFacts *> Files) {
  std::string Inputs;
  for (const FileFacts *Each : Files)
    Inputs += llvm::formatv("{0} {1} {2} {3}\n", Each->File, Each->Facts.size(),
                            llvm::join(Each->Hashes, ""),
                            llvm::join(Each->UnparsedWords, " "));
  const std::string Store = factStoreOf(Root);
  const std::string Digest = hashOf(Inputs) + "\n";
  if (Store.empty() || StringRef(checkedTextOf(Store)).starts_with(Digest))
    return;
  Results All;
  for (const FileFacts *Each : Files)
    All.Unlinked.emplace_back(Linkable{*Each}).Facts.Inquiries.clear();
  const std::string Text = Digest + pack(All, "");
  llvm::consumeError(writeText(Store, hashOf(Text) + "\n" + Text));
}

std::vector<FileFacts> loadFacts(StringRef Store) {
  const std::string Text = checkedTextOf(Store);
  std::vector<FileFacts> Files;
  if (auto All = unpack(StringRef(Text).split('\n').second, ""))
    for (Linkable &Each : All->Unlinked)
      Files.push_back(std::move(Each.Facts));
  return Files;
}

} // namespace clang::tidy::gpu
