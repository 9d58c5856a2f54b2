// Finds the #if chains of a file, and evaluates their conditions under macro
// values that the caller chooses.
#pragma once

#include "checks/analysis/source/SourceTokens.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang::tidy::gpu {

struct Conditional {
  /// The #if, then each #elif and the #else.
  SmallVector<const Directive *, 2> Branches;
  /// Of the #endif.
  unsigned EndOffset = 0;

  unsigned endOfBranch(size_t Index) const {
    return Index + 1 < Branches.size() ? Branches[Index + 1]->Offset
                                       : EndOffset;
  }
};

/// In the order of their ends, so inner ones come first.
std::vector<Conditional> conditionalsOf(const FileTokens &File);

/// The #ifndef that opens it, or null.
const Directive *includeGuardOf(const FileTokens &File);

/// Either part may be unknown.
struct MacroValue {
  std::optional<bool> Defined;
  std::optional<int64_t> Number;
};

/// Empty when the result is unknown. #else is true.
std::optional<bool>
evaluateCondition(const Directive &Branch,
                  llvm::function_ref<MacroValue(StringRef)> ValueOf);

} // namespace clang::tidy::gpu
