// How report formats escape text.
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

/// These mean something in a line of a baseline.
inline std::string baselinePath(StringRef Path) {
  return percentEncoded(
      Path, [](char C) { return StringRef("%:#<\r\n").contains(C); });
}

inline std::string uriPath(StringRef Path) {
  return percentEncoded(Path, [](char C) {
    return !llvm::isAlnum(C) && !StringRef("/-._~").contains(C);
  });
}

} // namespace clang::tidy::gpu
