// Files as they are spelled: before macro expansion, skipped branches included.
#pragma once

#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TokenKinds.h"
#include <map>
#include <memory>
#include <vector>

namespace clang::tidy::gpu {

struct RawToken {
  StringRef Text;
  unsigned Offset;
  tok::TokenKind Kind;
  bool StartsLine;
  bool InDirective;

  bool is(tok::TokenKind K) const { return Kind == K; }
  bool isIdentifier() const { return Kind == tok::raw_identifier; }
  unsigned endOffset() const { return Offset + Text.size(); }
};

struct Directive {
  /// "if", "define" and so on.
  StringRef Keyword;
  unsigned Offset;
  ArrayRef<RawToken> Operands;
};

struct FileTokens {
  /// The tokens point into this copy, so they outlive the parse.
  std::string Text;
  std::vector<RawToken> Tokens;
  std::vector<Directive> Directives;

  ArrayRef<RawToken> before(unsigned Offset) const;
  ArrayRef<RawToken> from(unsigned Offset) const;
  ArrayRef<RawToken> between(unsigned Begin, unsigned End) const;
};

/// Whether the token can name a variable or a member of 'this'.
bool isPlainName(ArrayRef<RawToken> Tokens, size_t Index);

/// For a file that no parse reads.
std::shared_ptr<const FileTokens> tokensOfText(StringRef Text);

/// Lexes each file once, on demand.
class SourceTokens {
public:
  SourceTokens(const SourceManager &Sources, const LangOptions &Language)
      : Sources(Sources), Language(Language) {}

  const FileTokens &of(FileID File);
  /// The tokens of the file that spells \p Loc, from it to the file's end.
  ArrayRef<RawToken> from(SourceLocation Loc);
  ArrayRef<RawToken> before(SourceLocation Loc);
  /// The tokens that \p Range takes up in its file, whole macro calls included.
  ArrayRef<RawToken> covering(SourceRange Range);

private:
  const SourceManager &Sources;
  const LangOptions &Language;
  std::map<FileID, std::shared_ptr<const FileTokens>> Files;
};

} // namespace clang::tidy::gpu
