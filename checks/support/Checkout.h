// The files of the checkout around a source, by name.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace clang::tidy::gpu {

class Checkout {
public:
  /// The name under which all sources and headers are listed.
  static constexpr StringRef AnyCode = "*";

  /// The nearest folder with a `.git`, from \p Folder upwards; empty if none.
  static StringRef rootAround(StringRef Folder);

  /// Where to search on behalf of \p Folder: that root, or else the folder.
  static StringRef rootFor(StringRef Folder);
  /// `config.h` for the templates `config.h.in` and `config.cmake.h`, and any
  /// other name itself.
  static std::string nameMadeFrom(StringRef Name);

  /// Leaves out hidden folders and CMake's build folders.
  explicit Checkout(StringRef Root);

  /// With the templates for that name.
  ArrayRef<std::string> filesNamed(StringRef Name) const;
  /// False if there were too many files to list.
  bool isWhole() const { return IsWhole; }
  /// Of those two answers. It is the same in a copy of the checkout.
  uint64_t digestOf(StringRef Name) const;

private:
  size_t RootLength;
  llvm::StringMap<std::vector<std::string>> ByName;
  bool IsWhole = true;
};

} // namespace clang::tidy::gpu
