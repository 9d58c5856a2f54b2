// What nvcc compiles for the device. Clang, and so hipcc, objects only to code
// that a kernel reaches, while nvcc holds all marked code to its rules.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// False where this parse shows that another compiler builds \p Library's code.
bool mayBeBuiltByNvcc(Unit &U, const Description *Library, SourceLocation Loc);
/// The same for any library.
bool mayBeBuiltByNvcc(Unit &U, SourceLocation Loc);

/// Whether it is a library's constexpr function that runs something which nvcc
/// drops with no warning, as `std::copy` of numbers runs `memmove`.
bool isMiscompiledByNvcc(Unit &U, const FunctionDecl &Function);

/// Whether it is a `long double` that is wider than the `double` which nvcc's
/// device code takes it for.
bool isNarrowedByNvcc(Unit &U, QualType Type, SourceLocation Loc);

/// The marker of the routine, or of the nearest one around it that has one.
Marker markerAround(Unit &U, const Routine &R);

/// Whether a GPU build has the routine in its pass for \p Side: it is no
/// template, or that pass is seen to instantiate it.
bool existsInPass(Unit &U, const Routine &R, Space Side);

} // namespace clang::tidy::gpu
