#include "checks/support/Checkout.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace clang::tidy::gpu {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

StringRef Checkout::rootAround(StringRef Folder) {
  for (StringRef Each = Folder; !Each.empty(); Each = path::parent_path(Each))
    if (fs::exists(Each + "/.git"))
      return Each;
  return Folder;
}

Checkout::Checkout(StringRef Root) : RootLength(Root.size()) {
  constexpr size_t MaxEntries = 200'000;
  std::error_code Problem;
  size_t Count = 0;
  for (fs::recursive_directory_iterator Each(Root, Problem, false), End;
       Each != End; Each.increment(Problem)) {
    if (++Count > MaxEntries) {
      IsWhole = false;
      return;
    }
    StringRef Name = path::filename(Each->path());
    if (Each->type() != fs::file_type::directory_file) {
      Name.consume_back(".in");
      ByName[Name].push_back(Each->path());
    } else if (Name.starts_with(".") ||
               fs::exists(Each->path() + "/CMakeCache.txt")) {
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
