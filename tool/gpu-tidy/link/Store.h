// The facts of a project's last whole audit, kept for the editor.
#pragma once

#include "checks/analysis/facts/Facts.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang::tidy::gpu {

/// Empty if the user has no cache folder.
std::string factStoreOf(StringRef Root);

/// A store that cannot be written only costs the editor some findings.
void storeFacts(StringRef Root, ArrayRef<const FileFacts *> Files);

/// Empty if the store is missing, damaged or of another version.
std::vector<FileFacts> loadFacts(StringRef Store);

} // namespace clang::tidy::gpu
