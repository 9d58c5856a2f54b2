// Follows an #include that the preprocessor skipped.
#pragma once

#include "checks/analysis/source/SourceTokens.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::tidy::gpu {

/// Asks the file system for all that the ranges would include, and so on.
void lookUpSkippedIncludes(Preprocessor &PP, ArrayRef<SourceRange> Skipped,
                           llvm::DenseSet<const FileEntry *> Known);

/// Looks it up as the preprocessor would.
OptionalFileEntryRef headerOf(const Directive &Include, FileID In,
                              Preprocessor &PP);
/// The same, but empty for a system header.
OptionalFileEntryRef userHeaderOf(const Directive &Include, FileID In,
                                  Preprocessor &PP);

} // namespace clang::tidy::gpu
