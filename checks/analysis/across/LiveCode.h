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

} // namespace clang::tidy::gpu
