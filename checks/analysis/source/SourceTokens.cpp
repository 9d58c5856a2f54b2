#include "checks/analysis/source/SourceTokens.h"
#include "clang/Lex/Lexer.h"

namespace clang::tidy::gpu {

ArrayRef<RawToken> FileTokens::before(unsigned Offset) const {
  const auto End = llvm::partition_point(
      Tokens, [&](const RawToken &T) { return T.Offset < Offset; });
  return ArrayRef(Tokens).take_front(End - Tokens.begin());
}

ArrayRef<RawToken> FileTokens::from(unsigned Offset) const {
  return ArrayRef(Tokens).drop_front(before(Offset).size());
}

ArrayRef<RawToken> FileTokens::between(unsigned Begin, unsigned End) const {
  return before(std::max(Begin, End)).drop_front(before(Begin).size());
}

static std::vector<RawToken> lex(FileID File, const SourceManager &Sources,
                                 const LangOptions &Language) {
  std::vector<RawToken> Tokens;
  const std::optional<llvm::MemoryBufferRef> Buffer =
      Sources.getBufferOrNone(File);
  if (!Buffer)
    return Tokens;
  const StringRef Text = Buffer->getBuffer();
  Lexer Raw(File, *Buffer, Sources, Language);
  bool InDirective = false;
  Token T;
  for (Raw.LexFromRawLexer(T); T.isNot(tok::eof); Raw.LexFromRawLexer(T)) {
    if (T.isAtStartOfLine())
      InDirective = T.is(tok::hash);
    const unsigned End = Raw.getCurrentBufferOffset();
    // A token that opens a continued line starts at the backslash.
    const StringRef Spelling =
        Text.slice(End - T.getLength(), End).ltrim("\\\r\n");
    Tokens.push_back({Spelling, unsigned(End - Spelling.size()), T.getKind(),
                      T.isAtStartOfLine(), InDirective});
  }
  return Tokens;
}

static std::vector<Directive> findDirectives(ArrayRef<RawToken> Tokens) {
  std::vector<Directive> Found;
  for (size_t I = 0; I < Tokens.size(); ++I) {
    if (!Tokens[I].StartsLine || !Tokens[I].InDirective)
      continue;
    const ArrayRef<RawToken> Line = Tokens.drop_front(I + 1).take_until(
        [](const RawToken &T) { return T.StartsLine; });
    if (!Line.empty())
      Found.push_back({Line.front().Text, Tokens[I].Offset, Line.drop_front()});
  }
  return Found;
}

const FileTokens &SourceTokens::of(FileID File) {
  const auto [Entry, IsNew] = Files.try_emplace(File);
  if (IsNew && File.isValid()) {
    Entry->second.Tokens = lex(File, Sources, Language);
    Entry->second.Directives = findDirectives(Entry->second.Tokens);
  }
  return Entry->second;
}

ArrayRef<RawToken> SourceTokens::from(SourceLocation Loc) {
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Loc);
  return of(File).from(Offset);
}

ArrayRef<RawToken> SourceTokens::before(SourceLocation Loc) {
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Loc);
  return of(File).before(Offset);
}

ArrayRef<RawToken> SourceTokens::covering(SourceRange Range) {
  const CharSourceRange InFile = Sources.getExpansionRange(Range);
  const auto [File, Begin] = Sources.getDecomposedLoc(InFile.getBegin());
  const auto [EndFile, End] = Sources.getDecomposedLoc(InFile.getEnd());
  return File == EndFile ? of(File).between(Begin, End + 1)
                         : ArrayRef<RawToken>();
}

} // namespace clang::tidy::gpu
