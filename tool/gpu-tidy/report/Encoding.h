// How report formats spell and measure text.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

inline std::string percentEncoded(StringRef Text,
                                  llvm::function_ref<bool(char)> IsSpecial) {
  std::string Encoded;
  for (const char &C : Text)
    Encoded +=
        IsSpecial(C) ? "%" + llvm::toHex(StringRef(&C, 1)) : std::string{C};
  return Encoded;
}

/// In code points.
inline int64_t characterCount(StringRef Utf8) {
  return llvm::count_if(Utf8, [](char C) { return (C & 0xC0) != 0x80; });
}

} // namespace clang::tidy::gpu
