// What a routine spells and declares, gathered once: a long function has many
// kernels, and each would otherwise read all of it again.
#pragma once

#include "checks/fixes/Span.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

/// Of a routine and those in it.
struct Vocabulary {
  /// What a new local could capture: the names that the text or its macros
  /// spell plainly, and the pasted ones, which only the parse has.
  llvm::StringSet<> Names;
  /// The variables and functions that the parse refers to by name.
  llvm::DenseMap<const IdentifierInfo *, SmallVector<SourceLocation, 1>>
      References;
  /// Where the names that the parse understood are spelled.
  llvm::DenseSet<SourceLocation> Parsed;
  /// Parameters and locals, each with the routine that declares it.
  llvm::StringMap<SmallVector<std::pair<const NamedDecl *, const Routine *>, 1>>
      Locals;
  SmallVector<Span, 0> LocalClasses;
  bool SpellsGoto = false;
  /// The two sides of each `##` in its macros; empty for a parameter.
  SmallVector<std::pair<StringRef, StringRef>, 0> Pastes;
  /// Another build takes one of its macros from text that is not at hand.
  bool HasUnknownMacro = false;

  bool mayBePasted(StringRef Name) const;
};

const Vocabulary &vocabularyOf(Unit &U, const Routine &R);

} // namespace clang::tidy::gpu
