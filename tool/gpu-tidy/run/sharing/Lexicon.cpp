#include "tool/gpu-tidy/run/sharing/Lexicon.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/BitVector.h"

namespace clang::tidy::gpu {

FileKey keyOf(FileEntryRef File) {
  return llvm::hash_combine(File.getUniqueID().getDevice(),
                            File.getUniqueID().getFile());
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
  Token T;
  for (Raw.LexFromRawLexer(T); T.isNot(tok::eof); Raw.LexFromRawLexer(T)) {
    if (T.isAtStartOfLine())
      InDirective = T.is(tok::hash);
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
    if (!InDirective && (Number != OtherToken || FollowsDirective))
      Made.Code.push_back(
          {Raw.getCurrentBufferOffset() - T.getLength(), Number});
    FollowsDirective = InDirective;
  }
  return Made;
}

} // namespace clang::tidy::gpu
