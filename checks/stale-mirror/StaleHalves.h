// Objects with a host and a device copy, of which one is used while the other
// holds newer data.
#pragma once

#include "checks/analysis/flow/Paths.h"

namespace clang::tidy::gpu {

/// Its object is the stale half.
struct StaleHalf : flow::Meeting {
  /// The write was not declared, so that no sync copies it.
  bool IsUnmarked = false;
  /// The last call before the use that asked for the stale half, and got no
  /// copy; or null.
  const flow::Event *Request = nullptr;
  /// If not empty, the half is up to date, but under this macro its accessor
  /// asserts that the other is invalid.
  StringRef AssertedUnder;
};

/// The method, if the host reaches the element by one that is not const. A
/// debug build takes that for a write.
const CXXMethodDecl *mutableAccessorOf(Unit &U, const flow::Event &E);

std::vector<StaleHalf> findStaleHalves(Analysis &A);

} // namespace clang::tidy::gpu
