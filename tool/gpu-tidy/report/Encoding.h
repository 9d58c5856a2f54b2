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

} // namespace clang::tidy::gpu
