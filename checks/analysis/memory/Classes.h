// What a class's declaration says about where its objects can be.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

const FunctionDecl *ownAllocatorOf(const CXXRecordDecl *Class);
bool hasManagedBase(Unit &U, const CXXRecordDecl *Class);
/// Whether `new` may place it anywhere but the heap, here or in a GPU build.
bool mayAllocateItself(Unit &U, const CXXRecordDecl *Class);

/// Whether placement new builds one, if only with the implicit copy
/// constructor.
bool isEverPlaced(Unit &U, const CXXRecordDecl &Class);

/// It has constructors of its own, and the device can run none of them.
bool isBuiltOnlyOnHost(Unit &U, const CXXRecordDecl *Class);

/// It holds host containers or views, and nothing prepares it for the device.
bool livesOnHost(Unit &U, const CXXRecordDecl *Class);

} // namespace clang::tidy::gpu
