// What text that is not parsed can have to do with, by its spelling alone.
#pragma once

#include "checks/analysis/source/SourceTokens.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

inline constexpr char PlacementWord[] = "new(";

/// Adds each identifier. For what looks like the definition of `A::f`, also
/// adds "f(", "A::f(" and "A::"; for a placement new, PlacementWord; and a word
/// for each #include.
void addWordsOf(ArrayRef<RawToken> Text, llvm::StringSet<> &Words);

std::string includeWordOf(StringRef Header);

/// The same for a whole file's text.
llvm::StringSet<> wordsOf(StringRef Text);
/// Those under an #if other than its include guard, or in a #define.
void addConditionalWordsOf(StringRef Text, llvm::StringSet<> &Words);

} // namespace clang::tidy::gpu
