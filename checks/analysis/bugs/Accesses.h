// Which expressions really load or store, as opposed to computing an address.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Whether the object at \p Lvalue is read or written here, or by the function
/// that it is handed to.
bool isAccessed(Unit &U, Site Lvalue);

/// The same for the object of `Pointer->method()`.
bool isAccessedThrough(Unit &U, Site Pointer);

/// Whether the callee's own body loads or stores through that pointer.
bool dereferencesArgument(Unit &U, const Call &C, unsigned Index);

/// Whether nvcc puts the constant's value into device code, so that this use
/// needs no storage.
bool isFoldedConstant(Unit &U, const VarDecl &Global, Site Name);

/// The `hot ? steel : water` that picks the named object or a part of it; or
/// null.
const ConditionalOperator *choiceOfObjectAround(Unit &U, Site Name);

/// Whether the compiler knows its initial value, or may once it instantiates.
bool hasConstantValue(Unit &U, const VarDecl &Global);

/// The class of \p Given, the object or an argument of a library's call, if it
/// holds pointers that the library may follow and is no handle; else null.
const CXXRecordDecl *classWhosePointersGoTo(Unit &U, const Call &C,
                                            const Expr *Given, bool IsArrow);

} // namespace clang::tidy::gpu
