// Virtual calls, and the side that built the object behind each.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct Dispatch {
  const Call *At;
  Space Side;
  Origin Object;
  Origins::Writer Builder;
  /// The virtual function that the call is inside of, or the method that makes
  /// it through a field; else null.
  const FunctionDecl *NestedIn = nullptr;
  /// The object's static class.
  const CXXRecordDecl *Class = nullptr;
  Proviso Depends;

  bool crossesSides() const {
    return Builder.Built == (Side == Space::Host ? Space::Device : Space::Host);
  }
  /// Whether other files may show that it does.
  bool mayCrossSides() const {
    return Builder.Built != Side && Object.isOpen();
  }
};

/// Those that cross sides, or may; with \p AnyOnDevice, all others on the
/// device too.
std::vector<Dispatch> findDispatches(Analysis &A, bool AnyOnDevice);

/// The call as made on \p Side, unless the compiler binds it statically.
std::optional<Dispatch> asDispatch(Analysis &A, const Call &C, Space Side);

} // namespace clang::tidy::gpu
