// Which branches of #if a place stands in.
#pragma once

#include "checks/analysis/source/Condition.h"

namespace clang::tidy::gpu {

struct IfBranch {
  /// The directives of its conditional, up to its own.
  ArrayRef<const Directive *> Chain;
  unsigned EndOffset = 0;
  /// Where to look up what its macros were in this parse.
  SourceLocation Loc;

  /// Whether it may be taken: a condition that cannot be told does not bar it.
  bool isOpen(llvm::function_ref<MacroValue(StringRef)> ValueOf) const;
  /// The macros that it and the branches before it test.
  SmallVector<StringRef> macros() const;
};

/// Outermost first.
using Nest = SmallVector<IfBranch, 2>;

/// X for `#ifdef X`, `#if defined(X)` and `#if X`, else empty.
StringRef macroRequiredBy(const Directive &Test);

class Nesting {
public:
  Nesting(const SourceManager &Sources, SourceTokens &Tokens)
      : Sources(Sources), Tokens(Tokens) {}

  /// Without include guards and the like: `#ifndef X` that defines X.
  Nest around(FileID File, unsigned Offset);

private:
  const SourceManager &Sources;
  SourceTokens &Tokens;
};

/// As under `#if 0`.
bool isDeadCode(const Nest &Around);

/// Whether the directive after \p Test defines the macro that it finds missing.
bool guardsDefinition(const Directive &Test);

} // namespace clang::tidy::gpu
