#include "checks/support/Checkout.h"
#include "checks/support/FileKinds.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <set>

namespace clang::tidy::gpu {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

StringRef Checkout::rootAround(StringRef Folder) {
  for (StringRef Each = Folder; !Each.empty(); Each = path::parent_path(Each))
    if (fs::exists(Each + "/.git"))
      return Each;
  return {};
}

StringRef Checkout::rootFor(StringRef Folder) {
  const StringRef Root = rootAround(Folder);
  return Root.empty() ? Folder : Root;
}

std::string Checkout::nameMadeFrom(StringRef Name) {
  const auto [Stem, Suffixes] = Name.split('.');
  std::string Made = Stem.str();
  for (const StringRef Each : llvm::split(Suffixes, '.'))
    if (!Each.empty() &&
        !llvm::is_contained(
            {"in", "cmake", "cmakein", "meson", "template", "tmpl"}, Each))
      (Made += '.') += Each;
  return Made;
}

Checkout::Checkout(StringRef Root) : RootLength(Root.size()) {
  constexpr size_t MaxEntries = 200'000;
  std::error_code Problem;
  size_t Count = 0;
  // Links may lead in circles.
  std::set<fs::UniqueID> Folders;
  const auto IsNew = [&](const Twine &Folder) {
    fs::UniqueID Id;
    return !fs::getUniqueID(Folder, Id) && Folders.insert(Id).second;
  };
  IsNew(Root);
  for (fs::recursive_directory_iterator Each(Root, Problem), End; Each != End;
       Each.increment(Problem)) {
    if (++Count > MaxEntries) {
      IsWhole = false;
      return;
    }
    const StringRef Name = path::filename(Each->path());
    if (Each->type() == fs::file_type::regular_file ||
        !fs::is_directory(Each->path())) {
      const std::string Made = nameMadeFrom(Name);
      ByName[Made].push_back(Each->path());
      if (isSourceFile(Made) || isHeaderFile(Made))
        ByName[AnyCode].push_back(Each->path());
    } else if (Name.starts_with(".") ||
               fs::exists(Each->path() + "/CMakeCache.txt") ||
               !IsNew(Each->path())) {
      Each.no_push();
    }
  }
}

ArrayRef<std::string> Checkout::filesNamed(StringRef Name) const {
  const auto Found = ByName.find(Name);
  if (Found == ByName.end())
    return {};
  return Found->second;
}

uint64_t Checkout::digestOf(StringRef Name) const {
  uint64_t Digest = IsWhole;
  for (const StringRef Each : filesNamed(Name))
    Digest += llvm::xxh3_64bits(Each.drop_front(RootLength));
  return Digest;
}

} // namespace clang::tidy::gpu
