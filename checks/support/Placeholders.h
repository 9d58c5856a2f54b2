#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

/// Puts the two in the places of `{0}` and `{1}`. Unlike `formatv`, it leaves
/// the other braces of code alone.
inline std::string filled(StringRef Pattern, StringRef First,
                          StringRef Second = "") {
  SmallVector<std::string, 2> Pieces;
  for (const StringRef Piece : llvm::split(Pattern, "{0}"))
    Pieces.push_back(llvm::join(llvm::split(Piece, "{1}"), Second));
  return llvm::join(Pieces, First);
}

} // namespace clang::tidy::gpu
