// The part of a file's headers that the file itself brings into the program.
#pragma once

#include "checks/analysis/program/Unit.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu {

struct LiveCode {
  llvm::SetVector<const Routine *> Routines;
  /// Those that it may construct, with their bases.
  llvm::SetVector<const CXXRecordDecl *> Classes;
};

const LiveCode &liveCodeOf(Unit &U);

/// The user's class that a library constructs from the call's arguments, as in
/// `make_unique<Table>(p)` and `tables.emplace_back(p)`; else null.
const CXXRecordDecl *classForwardedTo(Unit &U, const Call &C);
/// The same for any class that is wanted.
const CXXRecordDecl *
classForwardedTo(Unit &U, const Call &C,
                 llvm::function_ref<bool(const CXXRecordDecl &)> IsWanted);

} // namespace clang::tidy::gpu
