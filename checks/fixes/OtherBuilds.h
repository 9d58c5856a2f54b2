// The text that another build may compile where this parse did not. It is part
// of the program, so a fix must hold for it too.
#pragma once

#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

struct Excerpt {
  FileID File;
  ArrayRef<RawToken> Tokens;
  /// Where the text that was asked about leads to it.
  SourceLocation Loc;
  /// Set for the body of a macro.
  std::optional<SpelledDefinition> Macro;

  /// It stands for text that is not at hand: a skipped #include, or a macro
  /// that a compile command or a skipped header may define.
  bool IsUnknown = false;

  /// The body of a macro that the text at \p Used leads to.
  static Excerpt ofMacro(Unit &U, const SpelledDefinition &Macro,
                         SourceLocation Used);

  bool spells(StringRef Word) const;
  bool isParameter(const RawToken &T) const;
  /// Whether the token is a name that a local could capture: no parameter, and
  /// not after `.`, `->` or `::`.
  bool isPlain(const RawToken &T) const;
  /// With the `a::b::` before it.
  std::string qualifiedName(const RawToken &T) const;
};

/// Every definition, in force or not, of the project's macros that \p Text
/// uses, directly or through others.
SmallVector<Excerpt> macrosReachedFrom(Unit &U, Span Text,
                                       bool OfLibrariesToo = false);

/// The files outside system folders that this parse read, and those that it
/// would read with other switches.
ArrayRef<FileID> projectFiles(Unit &U);
/// All their text that another build may compile, and this one perhaps not.
SmallVector<Excerpt> skippedInProject(Unit &U);
/// Whether a macro in a header that was not read spells the name.
bool isInUnreadMacro(Unit &U, StringRef Name);

/// Whether another build may include a header that is not at hand, which may
/// bring any macro: `#include SETTINGS`, or `<windows.h>` under an #if.
bool includesUnknownHeader(Unit &U);
/// Whether one of them has a #define of the name, in force or not.
bool isDefinedAsMacro(Unit &U, StringRef Name);
/// Whether an #if in one of them asks about the name.
bool isSwitch(Unit &U, StringRef Name);

/// Whether the project's text has an #if, or a macro of the compile command.
bool hasSwitches(Unit &U);

/// Whether it stands under `#ifndef` of its own name, so that a compile command
/// can give another.
bool isDefault(Unit &U, const SpelledDefinition &Macro);

/// The branches of #if in \p Text that are not sure to have been taken.
SmallVector<Excerpt> skippedBranches(Unit &U, Span Text);

/// Those, the macros that builds define differently, and the arguments that a
/// macro may drop, as `assert` does.
SmallVector<Excerpt> unseenText(Unit &U, Span Text);

/// Whether another build includes a header in the place of this declaration, or
/// of the header that holds it.
bool mayComeFromOtherHeader(Unit &U, StringRef Name, SourceLocation Declared,
                            SourceLocation Used);
/// The same for a project's macro.
bool mayBeDefinedUnseen(Unit &U, StringRef Name, SourceLocation Loc);

/// Whether a build that compiles the end of \p Text compiles its start too.
bool endImpliesStart(Unit &U, Span Text);
/// Whether a build that compiles the start of \p Text compiles its end too.
bool startImpliesEnd(Unit &U, Span Text);
/// Whether every build that reads the file compiles this place of it.
bool isUnconditional(Unit &U, FileID File, unsigned Offset);
/// Whether each #if around \p Declared stands around \p Used too, or one that
/// reads the same.
bool isCompiledWith(Unit &U, SourceLocation Declared, SourceLocation Used);

/// `decltype`, or GNU's `typeof`.
bool takesType(StringRef Word);
/// Whether it may apply one of them to \p Name, also as a macro's argument.
bool spellsTypeOf(const Excerpt &Text, StringRef Name);
/// Whether the token is in the operand of a word that is wanted.
bool isUnderOperator(ArrayRef<RawToken> Tokens, const RawToken &T,
                     llvm::function_ref<bool(StringRef)> IsWanted);
/// Whether that is `sizeof`, `decltype` or the like.
bool isUnevaluated(ArrayRef<RawToken> Tokens, const RawToken &T);

/// One of OpenMP or OpenACC, which only some builds read.
bool isParallelPragma(const Directive &D);

bool spellsIfConstexpr(ArrayRef<RawToken> Tokens);
/// The text from the first `if constexpr` on, in \p Text and in each macro that
/// it uses.
SmallVector<Excerpt> constexprBranches(Unit &U, Span Text);
/// The template that the routine was instantiated from, or null.
const Routine *templateOf(Unit &U, const Routine &Instance);

/// Whether any of the project's text that this parse skipped has the word.
bool isInSkippedText(Unit &U, StringRef Name);

} // namespace clang::tidy::gpu
