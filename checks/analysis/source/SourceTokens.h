// Files as they are spelled: before macro expansion, skipped branches included.
#pragma once

#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/TinyPtrVector.h"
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

  /// What an #include spells between its quotes or brackets; else empty.
  StringRef header() const;
  /// Without folders: of that, or of the string that a #define may keep for
  /// one.
  StringRef fileName() const;
};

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

struct FileTokens {
  /// The tokens point into this copy, so they outlive the parse.
  std::string Text;
  std::vector<RawToken> Tokens;
  std::vector<Directive> Directives;
  /// In the order of their ends, so inner ones come first.
  std::vector<Conditional> Conditionals;
  /// Each #define, by its name.
  llvm::DenseMap<StringRef, llvm::TinyPtrVector<const Directive *>> Defines;

  ArrayRef<RawToken> before(unsigned Offset) const;
  ArrayRef<RawToken> from(unsigned Offset) const;
  ArrayRef<RawToken> between(unsigned Begin, unsigned End) const;
  ArrayRef<Directive> directivesBetween(unsigned Begin, unsigned End) const;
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
