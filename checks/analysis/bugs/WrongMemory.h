// Code on one side that reaches memory which only the other side has.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct WrongMemory {
  /// The side that makes the access.
  Space Side;
  /// The pointer, view or object through which it is made.
  Site Through;
  Origin Memory;
  /// Null on the host, and for a device function with no kernel in sight.
  const Kernel *From = nullptr;
  /// The algorithm or reducer that makes the access for the user, or null.
  const Call *By = nullptr;
  /// Through names the memory itself, and is no pointer to it.
  bool IsDirect = false;
  /// The kernel, or else the host function, that makes the access.
  SourceLocation Within;
  Proviso Depends;
  /// The host reads it only to copy it into a kernel.
  bool IsCaptured = false;

  /// Where Through is evaluated.
  Space evaluatedOn() const { return By ? Space::Host : Side; }
};

/// Those that this file shows come before those that others may.
std::vector<WrongMemory> findWrongMemory(Analysis &A);

} // namespace clang::tidy::gpu
