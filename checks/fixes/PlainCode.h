// The part of C++ that every GPU compiler takes in device code. It is listed,
// so what nobody has thought of is left out.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Of the node alone, not of its children or of what it calls.
bool isPlainSyntax(const Stmt &S);

/// A number of the device's, an enumeration or a class, or a pointer, reference
/// or fixed array of one.
bool isPlainType(Unit &U, QualType Type);

/// Whether the compiler works its result out, and so runs nothing.
bool isConstantCall(Unit &U, const Call &C);

/// A call of a library's function that works on the device and runs none of the
/// project's code, but for lambdas.
bool isPlainLibraryCall(Unit &U, const Call &C);

} // namespace clang::tidy::gpu
