// Calls from device code to functions that exist only on the host.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct HostCall {
  const FunctionDecl *Callee;
  /// In the user's code.
  SourceLocation Loc;
  /// Null where the launch itself makes the call, of a functor's operator.
  const Routine *Caller;
  /// Null if no kernel is seen to get there.
  const Kernel *From;
  /// The launch, where it is the library that calls an operator of a value.
  const Call *ByLibrary = nullptr;
  /// Where device code makes the object whose initialisers lead to Loc.
  SourceLocation ImpliedAt;
  /// The host's container or stream that a library's call works on or makes.
  const Expr *Object = nullptr;
};

std::vector<HostCall> findHostCalls(Analysis &A);

bool isHostOnly(Analysis &A, const FunctionDecl &Function);
/// The callee, if every function that the call can mean is host-only.
const FunctionDecl *hostOnlyCalleeOf(Analysis &A, const Call &C);

} // namespace clang::tidy::gpu
