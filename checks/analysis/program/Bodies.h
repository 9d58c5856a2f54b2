// Which definition stands for a function.
#pragma once

#include "clang/AST/Decl.h"
#include <functional>

namespace clang::tidy::gpu {

/// The function's own definition, or for one that is never instantiated its
/// template's. Null if there is neither.
const FunctionDecl *bodyOwner(const FunctionDecl &Function);

/// The same, and with its body in place if that was put off.
const FunctionDecl *loadedBodyOwner(const FunctionDecl &Function);

/// A parser that puts instantiations off gives here the way to catch one up.
void setLateInstantiator(std::function<void(FunctionDecl &)> Instantiate);

} // namespace clang::tidy::gpu
