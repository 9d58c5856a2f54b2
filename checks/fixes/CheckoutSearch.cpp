#include "checks/fixes/CheckoutSearch.h"
#include "clang/Basic/FileManager.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {
namespace {

struct CheckoutSearches {
  llvm::StringMap<Checkout> ByRoot;
  NamesSought Sought;
};

} // namespace

std::string plainPathOf(Unit &U, FileID File) {
  SmallString<256> Path(
      U.Sources.getFilename(U.Sources.getLocForStartOfFile(File)));
  U.Sources.getFileManager().makeAbsolutePath(Path);
  llvm::sys::path::remove_dots(Path, true);
  return std::string(Path);
}

const Checkout &searchCheckout(Unit &U, StringRef Folder, StringRef Name) {
  CheckoutSearches &All = U.memo<CheckoutSearches>();
  const StringRef Root = Checkout::rootFor(Folder);
  const Checkout &Files = All.ByRoot.try_emplace(Root, Root).first->second;
  All.Sought[(Folder + "/" + Name).str()] = Files.digestOf(Name);
  return Files;
}

const NamesSought &namesSoughtInCheckout(Unit &U) {
  return U.memo<CheckoutSearches>().Sought;
}

} // namespace clang::tidy::gpu
