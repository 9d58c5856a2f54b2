// What one use of a local variable does to the variable's own bytes.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct Touch {
  enum class Kind : uint8_t {
    Reads,
    /// Writes a value that owes nothing to the old one.
    Replaces,
    /// Writes a value that is made from the old one.
    Updates,
    /// It may write, or it writes through a pointer or a view.
    Unknown,
  };

  Kind Does;
  Site At;
  Use How;

  bool writes() const {
    return Does == Kind::Replaces || Does == Kind::Updates;
  }
  bool needsValue() const {
    return Does == Kind::Reads || Does == Kind::Updates;
  }
  bool overlaps(const Touch &Other) const;
};

/// In the order of the source.
std::vector<Touch> touchesOf(Unit &U, const VarDecl &Local);

/// Whether the variable is named anywhere in \p S.
bool namesVariable(const Stmt *S, const VarDecl &Variable);

} // namespace clang::tidy::gpu
