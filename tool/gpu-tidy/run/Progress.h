// Progress on standard error: a bar on a terminal, a line per file in a log.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace clang::tidy::gpu {

class Progress {
public:
  enum class Style : uint8_t { Silent, Bar, Lines };

  Progress(Style Shown, size_t Total) : Shown(Shown), Total(Total) {}
  Progress(const Progress &) = delete;
  ~Progress();

  void advance(StringRef Description);

private:
  Style Shown;
  size_t Total;
  size_t Done = 0;
};

} // namespace clang::tidy::gpu
