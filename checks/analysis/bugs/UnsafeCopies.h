// Arguments, captures and functors that a launch's bytewise copy breaks.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/analysis/bugs/Flaws.h"

namespace clang::tidy::gpu {

struct UnsafeCopy {
  enum class Kind : uint8_t { Argument, Capture, Functor, This };

  Kind Is;
  const Kernel *In;
  SourceLocation Loc;
  /// Null for a functor, for '*this' and for an unnamed parameter.
  const NamedDecl *Named;
  QualType Type;
  Flaw Broken;
  /// The kernel never touches the offending field.
  bool IsUntouched = false;
  Proviso Depends;
};

std::vector<UnsafeCopy> findUnsafeCopies(Analysis &A, bool Strict);

/// The fields that \p Entry and the device code that it calls name.
FieldSet fieldsTouchedFrom(Analysis &A, const Routine &Entry);

} // namespace clang::tidy::gpu
