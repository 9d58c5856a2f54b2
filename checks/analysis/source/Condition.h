// Evaluates the conditions of #if under macro values that the caller chooses.
#pragma once

#include "checks/analysis/source/SourceTokens.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang::tidy::gpu {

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
