// What the code around an expression does with the object that it names.
#pragma once

#include "checks/analysis/program/Program.h"

namespace clang::tidy::gpu {

/// Steps into an object: a field, or null for an element or a pointee.
using Path = SmallVector<const FieldDecl *, 4>;

struct Use {
  enum class Kind : uint8_t {
    Discarded,
    Read,
    /// From Value.
    Assigned,
    /// By ++ or a compound assignment.
    Modified,
    /// Given to Callee, by reference or by address.
    Passed,
    /// Callee is one of its methods.
    Called,
    /// A reference or pointer to it is kept or returned.
    Aliased,
  };

  Kind How = Kind::Read;
  /// The part of the object that is used.
  Path Steps;
  /// The outermost expression that still denotes that part, or its address.
  const Expr *Top = nullptr;
  const Expr *Value = nullptr;
  const Call *Callee = nullptr;
  unsigned ArgumentIndex = 0;
  bool ByAddress = false;
  /// The callee or alias gets it as const.
  bool IsConst = false;

  bool writes() const { return How == Kind::Assigned || How == Kind::Modified; }
  bool mayWrite() const {
    return writes() ||
           (How != Kind::Read && How != Kind::Discarded && !IsConst);
  }
};

enum class Follow : uint8_t {
  /// Stay inside the object: loading a pointer from it is a read.
  Object,
  /// Go on through the pointers that are loaded from it.
  Pointers,
};

Use classifyUse(Site At, Program &Code, Names &AllNames,
                Follow Reach = Follow::Object);

/// Whether the call yields an element of a handle, or a pointer to them.
bool isElementAccess(const Call &C, const Handle &Of);
/// Null unless it is such an access, also one that a user's class inherits.
const Handle *handleAccessedBy(Names &All, const Call &C);

} // namespace clang::tidy::gpu
