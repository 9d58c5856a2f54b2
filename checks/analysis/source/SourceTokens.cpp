#include "checks/analysis/source/SourceTokens.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <mutex>

namespace clang::tidy::gpu {

StringRef Directive::header() const {
  if (Keyword != "include" || Operands.empty() || Operands[0].isIdentifier())
    return "";
  return StringRef(Operands[0].Text.begin(),
                   Operands.back().endOffset() - Operands[0].Offset)
      .trim("<>\"");
}

StringRef Directive::fileName() const {
  return llvm::sys::path::filename(
      Keyword == "define" && !Operands.empty() &&
              Operands.back().is(tok::string_literal)
          ? Operands.back().Text.trim('"')
          : header());
}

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

ArrayRef<Directive> FileTokens::directivesBetween(unsigned Begin,
                                                  unsigned End) const {
  const auto FirstFrom = [&](unsigned Offset) {
    return llvm::partition_point(ArrayRef(Directives), [&](const Directive &D) {
      return D.Offset < Offset;
    });
  };
  return {FirstFrom(Begin), FirstFrom(std::max(Begin, End))};
}

static std::vector<RawToken> lex(StringRef Text, const LangOptions &Language) {
  constexpr size_t UsualBytesPerToken = 6;
  std::vector<RawToken> Tokens;
  Tokens.reserve(Text.size() / UsualBytesPerToken);
  Lexer Raw(SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());
  bool InDirective = false;
  Token T;
  for (Raw.LexFromRawLexer(T); T.isNot(tok::eof); Raw.LexFromRawLexer(T)) {
    if (T.isAtStartOfLine())
      InDirective = T.is(tok::hash);
    const unsigned End = Raw.getCurrentBufferOffset();
    // A token that opens a continued line starts at the backslash.
    StringRef Spelling = Text.slice(End - T.getLength(), End);
    if (Spelling.starts_with('\\'))
      Spelling = Spelling.ltrim("\\\r\n");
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

static std::vector<Conditional>
findConditionals(ArrayRef<Directive> Directives) {
  std::vector<Conditional> Open, Closed;
  for (const Directive &D : Directives) {
    if (D.Keyword.starts_with("if")) {
      Open.push_back({{&D}});
    } else if (D.Keyword.starts_with("el") && !Open.empty()) {
      Open.back().Branches.push_back(&D);
    } else if (D.Keyword == "endif" && !Open.empty()) {
      Closed.push_back({std::move(Open.back().Branches), D.Offset});
      Open.pop_back();
    }
  }
  return Closed;
}

static std::shared_ptr<const FileTokens> tokensOf(StringRef Text,
                                                  const LangOptions &Language) {
  auto Made = std::make_shared<FileTokens>();
  Made->Text = Text;
  Made->Tokens = lex(Made->Text, Language);
  Made->Directives = findDirectives(Made->Tokens);
  Made->Conditionals = findConditionals(Made->Directives);
  for (const Directive &D : Made->Directives)
    if (D.Keyword == "define" && !D.Operands.empty())
      Made->Defines[D.Operands.front().Text].push_back(&D);
  return Made;
}

std::shared_ptr<const FileTokens> tokensOfText(StringRef Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 =
      Language.LineComment = true;
  return tokensOf(Text, Language);
}

/// An editor analyses a file anew after each edit, with the same headers.
static std::shared_ptr<const FileTokens>
tokensOfHeader(StringRef Text, const LangOptions &Language) {
  constexpr size_t MaxKeptBytes = 8 << 20;
  static std::mutex Lock;
  static std::map<std::tuple<uint64_t, LangStandard::Kind, bool>,
                  std::shared_ptr<const FileTokens>>
      Kept;
  static size_t KeptBytes = 0;
  const std::scoped_lock Guard(Lock);
  if (KeptBytes > MaxKeptBytes) {
    Kept.clear();
    KeptBytes = 0;
  }
  auto &Tokens =
      Kept[{llvm::xxh3_64bits(Text), Language.LangStd, bool(Language.CUDA)}];
  if (!Tokens) {
    Tokens = tokensOf(Text, Language);
    KeptBytes += Text.size();
  }
  return Tokens;
}

const FileTokens &SourceTokens::of(FileID File) {
  std::shared_ptr<const FileTokens> &Known = Files[File];
  if (!Known) {
    const StringRef Text =
        File.isValid() ? Sources.getBufferDataOrNone(File).value_or("") : "";
    Known = File == Sources.getMainFileID() ? tokensOf(Text, Language)
                                            : tokensOfHeader(Text, Language);
  }
  return *Known;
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

bool isPlainName(ArrayRef<RawToken> Tokens, size_t Index) {
  const auto TextBefore = [&](size_t Distance) {
    return Index < Distance ? StringRef() : Tokens[Index - Distance].Text;
  };
  return Tokens[Index].isIdentifier() && !Tokens[Index].InDirective &&
         !llvm::is_contained({".", "->", "::"}, TextBefore(1)) &&
         !(TextBefore(1) == "(" &&
           llvm::is_contained({"sizeof", "decltype"}, TextBefore(2))) &&
         !(Index + 1 < Tokens.size() && Tokens[Index + 1].is(tok::coloncolon));
}

} // namespace clang::tidy::gpu
