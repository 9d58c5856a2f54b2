// A stretch of one file, for questions of the form "between here and there".
#pragma once

#include "checks/analysis/program/Unit.h"
#include "clang/Lex/MacroInfo.h"

namespace clang::tidy::gpu {

struct Span {
  FileID File;
  unsigned Begin = 0;
  /// Just past the last character.
  unsigned End = 0;

  /// All that the range takes up in its file, whole macro calls included.
  static Span covering(Unit &U, SourceRange Range) {
    const ArrayRef<RawToken> Tokens = U.Tokens.covering(Range);
    if (Tokens.empty())
      return {};
    return {U.Sources.getFileID(U.Sources.getExpansionLoc(Range.getBegin())),
            Tokens.front().Offset, Tokens.back().endOffset()};
  }

  /// The text that expands to just the range, which may be a macro's call.
  static std::optional<Span> expandingTo(Unit &U, SourceRange Range) {
    const CharSourceRange Chars =
        Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                                 U.Sources, U.Context.getLangOpts());
    if (Chars.isInvalid())
      return std::nullopt;
    const auto [File, Begin] = U.Sources.getDecomposedLoc(Chars.getBegin());
    return Span{File, Begin, U.Sources.getFileOffset(Chars.getEnd())};
  }

  /// Exactly the range's own text; empty if part of it is in a macro's body.
  /// `PICK(1, m_dz)` may expand to just `m_dz` here, and yet the call is not
  /// its text: it must stay for other builds.
  static std::optional<Span> spelling(Unit &U, SourceRange Range) {
    for (SourceLocation First, Last;
         U.Sources.isMacroArgExpansion(Range.getBegin(), &First) &&
         U.Sources.isMacroArgExpansion(Range.getEnd(), &Last) && First == Last;)
      Range = {U.Sources.getImmediateSpellingLoc(Range.getBegin()),
               U.Sources.getImmediateSpellingLoc(Range.getEnd())};
    return expandingTo(U, Range);
  }

  /// The same for a value that is to be replaced, so that it calls no macro.
  static std::optional<Span> ofOperand(Unit &U, SourceRange Range) {
    const std::optional<Span> Text = spelling(U, Range);
    const auto Calls = [&](const RawToken &T) {
      const MacroInfo *Macro =
          T.isIdentifier()
              ? U.Macro.definitionAt(T.Text, Text->locationOf(U, T.Offset))
              : nullptr;
      return Macro && Macro->isFunctionLike();
    };
    return Text && llvm::none_of(Text->tokens(U), Calls) ? Text : std::nullopt;
  }

  /// The range's own text if it has any, else the macro calls that make it.
  static Span of(Unit &U, SourceRange Range) {
    return expandingTo(U, Range).value_or(covering(U, Range));
  }

  SourceLocation locationOf(Unit &U, unsigned Offset) const {
    return U.Sources.getComposedLoc(File, Offset);
  }
  ArrayRef<Directive> directives(Unit &U) const {
    return U.Tokens.of(File).directivesBetween(Begin, End);
  }
  bool contains(unsigned Offset) const {
    return Begin <= Offset && Offset < End;
  }
  bool contains(Unit &U, SourceLocation Loc) const {
    const auto [In, Offset] =
        U.Sources.getDecomposedLoc(U.Sources.getFileLoc(Loc));
    return In == File && contains(Offset);
  }
  bool operator==(const Span &Other) const {
    return File == Other.File && Begin == Other.Begin && End == Other.End;
  }

  StringRef text(Unit &U) const {
    return U.Sources.getBufferData(File).slice(Begin, End);
  }
  ArrayRef<RawToken> tokens(Unit &U) const {
    return U.Tokens.of(File).between(Begin, End);
  }
  FixItHint replaceWith(Unit &U, StringRef Text) const {
    return FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(U.Sources.getComposedLoc(File, Begin),
                                      U.Sources.getComposedLoc(File, End)),
        Text);
  }
};

/// Whether the token stands in the file, perhaps in a macro's argument, and not
/// in a macro's body.
inline bool isWrittenInFile(Unit &U, SourceLocation Loc) {
  return Loc.isValid() &&
         U.Sources.getFileLoc(Loc) == U.Sources.getSpellingLoc(Loc);
}

} // namespace clang::tidy::gpu
