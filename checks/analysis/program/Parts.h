// What lies inside an object.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Visits the type and all that lies inside its objects: bases, fields and
/// elements. It does not look into the library types that are made for capture.
bool anyPartOf(Unit &U, QualType Type, llvm::function_ref<bool(QualType)> Test);

/// A handle whose elements lie outside the object.
bool isViewOfMemory(Unit &U, QualType Type);

bool isSmartPointer(Unit &U, QualType Type);

} // namespace clang::tidy::gpu
