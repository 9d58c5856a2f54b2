// The execution or memory space that the user wrote. In a CPU build all spaces
// are one type, so this reads type sugar; in a GPU build, the canonical type.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct Spelling {
  /// Unknown when the callers of a template disagree.
  Space Agreed = Space::None;
  bool SomewhereDevice = false;

  Spelling() = default;
  Spelling(Space S) : Agreed(S), SomewhereDevice(S == Space::Device) {}
  bool empty() const { return Agreed == Space::None; }
};

/// Where the template parameters in a type get their arguments from.
struct SpellingScope {
  const Routine *In = nullptr;
  /// The call that reached In, then its caller's, and so on. Where it is empty,
  /// all callers count.
  ArrayRef<const Call *> Callers;
  /// The class, as written, that the type is a member of.
  QualType Object;
  /// A project's alias for a host policy may name another in a GPU build,
  /// unless it is called something like `HostSpace`.
  bool DistrustAliases = false;
  /// The scope that Object was written in, if that has an object too.
  const SpellingScope *Outer = nullptr;
};

Spelling spaceOfType(Unit &U, QualType Type, const SpellingScope &Scope);
Spelling spaceOfValue(Unit &U, const Expr *Value, const SpellingScope &Scope);
/// For a call whose rule is that it spells the space of its result.
Spelling spaceOfResult(Unit &U, const Call &C, const SpellingScope &Scope);
/// The one whose enumerators name spaces, as in `launch(ExecPlace::HOST, ...)`.
const Expr *argumentThatPicksSpace(Unit &U, const Call &C);
/// From the call's template arguments, else from its leading arguments.
Spelling spaceOfCall(Unit &U, const Call &C, unsigned ArgumentCount,
                     const SpellingScope &Scope);

} // namespace clang::tidy::gpu
