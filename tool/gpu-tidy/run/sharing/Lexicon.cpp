#include "tool/gpu-tidy/run/sharing/Lexicon.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/BitVector.h"

namespace clang::tidy::gpu {

FileKey keyOf(FileEntryRef File) {
  return llvm::hash_combine(File.getUniqueID().getDevice(),
                            File.getUniqueID().getFile());
}

/// Takes the words of a directive in turn.
static void followConditionals(StringRef Word, StringRef &Keyword,
                               SmallVectorImpl<bool> &Gates) {
  if (Keyword.empty()) {
    Keyword = Word;
    if (Word.starts_with("if"))
      Gates.push_back(false);
    else if (Word == "endif" && Gates.size() > 1)
      Gates.pop_back();
  } else if (Keyword.starts_with("if") || Keyword.starts_with("elif")) {
    Gates.back() |= !Word.starts_with("_") && Word != "defined";
  }
}

const Lexicon::Text &Lexicon::textOf(FileID File, const SourceManager &Sources,
                                     const LangOptions &Language) {
  const auto [Entry, IsNew] =
      Texts.try_emplace(keyOf(*Sources.getFileEntryRefForID(File)));
  Text &Made = Entry->second;
  if (!IsNew)
    return Made;
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources, Language);
  llvm::BitVector Seen;
  bool InDirective = false;
  bool FollowsDirective = true;
  StringRef Keyword;
  // For each open conditional, whether it tests a name that is not reserved.
  SmallVector<bool> Gates{true};
  tok::TokenKind Last = tok::unknown, BeforeLast = tok::unknown;
  Token T;
  for (Raw.LexFromRawLexer(T); T.isNot(tok::eof); Raw.LexFromRawLexer(T)) {
    if (T.isAtStartOfLine()) {
      InDirective = T.is(tok::hash);
      Keyword = "";
    }
    if (InDirective && T.is(tok::raw_identifier))
      followConditionals(T.getRawIdentifier(), Keyword, Gates);
    unsigned Number = T.is(tok::l_brace) ? OpeningBrace : OtherToken;
    if (T.is(tok::r_brace)) {
      Number = ClosingBrace;
    } else if (T.is(tok::raw_identifier)) {
      Number = numberOf(T.getRawIdentifier());
      Seen.resize(size());
      if (!Seen.test(Number))
        Made.Names.push_back(Number);
      Seen.set(Number);
    }
    if (!InDirective && !FollowsDirective && Last == tok::raw_identifier &&
        llvm::is_contained({tok::raw_identifier, tok::star, tok::amp},
                           BeforeLast) &&
        T.isOneOf(tok::comma, tok::r_paren, tok::semi, tok::equal))
      Made.Code.back().IsDeclaredAsObject = true;
    BeforeLast = std::exchange(Last, T.getKind());
    if (!InDirective && (Number != OtherToken || FollowsDirective))
      Made.Code.push_back({Raw.getCurrentBufferOffset() - T.getLength(), Number,
                           FollowsDirective && Gates.back()});
    FollowsDirective = InDirective;
  }
  return Made;
}

} // namespace clang::tidy::gpu
