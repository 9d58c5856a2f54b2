// The host variables that a lambda or a loop macro's body takes along.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct Capture {
  const VarDecl *Variable;
  Site FirstUse;
  bool ByReference;
};

/// Works from the uses, since Clang finds no captures in a template's lambda
/// and a CPU build's loop macro has no lambda.
SmallVector<Capture, 8> capturesOf(Unit &U, const Routine &Closure);

/// How \p Closure would take a variable that is declared outside it.
bool capturesByReference(const Routine &Closure, const VarDecl &Variable);

/// Whether \p Closure holds a copy of the object, as with [*this].
bool copiesThis(const Routine &Closure);

} // namespace clang::tidy::gpu
