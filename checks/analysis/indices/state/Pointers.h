// Pointers that know how far they may go.
#pragma once

#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

/// Zero if it is not known.
int64_t bytesIn(QualType Type, const ASTContext &Context);

class Pointers : RunPart {
public:
  using RunPart::RunPart;

  const Value *pointerTo(const Interval &Bounds, int64_t ElementSize,
                         SourceLocation Origin);
  const Value *advanced(const Argument &Pointer, const Term &By);
  std::optional<Interval> boundsOf(const Argument &Pointer);
  int64_t sizeOfPointee(QualType Pointer) const;
};

} // namespace clang::tidy::gpu::indices
