// Which lambdas and functors an argument can be, through variables and
// wrappers.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct Callable {
  const CXXRecordDecl *Class;
  /// The expression that the user passed, as far out as it can be followed.
  Site Object;
  /// The wrappers' calls, from the launch outwards.
  SmallVector<const Call *, 2> Callers;
  /// It came as a template argument of a library's class, such as an iterator.
  bool IsEmbedded = false;
};

/// \p Callers, if any, is the chain that is already known to lead to \p
/// Argument.
SmallVector<Callable, 1> callablesOf(Unit &U, Site Argument,
                                     ArrayRef<const Call *> Callers = {});

/// The call operators that a launch runs: those of the policy's work tag, and
/// the marked ones if there are any.
SmallVector<const FunctionDecl *, 1>
launchedOperators(Unit &U, const Callable &Functor, const Call &Launch);

/// Those with their instantiations, and the other methods that the library
/// calls.
SmallVector<const FunctionDecl *, 2>
entriesOfFunctor(Unit &U, const Callable &Functor, const Call &C);

} // namespace clang::tidy::gpu
