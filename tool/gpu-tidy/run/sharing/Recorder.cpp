#include "tool/gpu-tidy/run/sharing/Recorder.h"
#include "clang/Lex/HeaderSearch.h"

namespace clang::tidy::gpu {

Recorder &Recorder::attach(Preprocessor &PP, Lexicon &Words) {
  auto Made = std::make_unique<Recorder>(PP, Words);
  Recorder &Attached = *Made;
  PP.addPPCallbacks(std::move(Made));
  return Attached;
}

/// How often a system header is read depends on the order, and does not matter.
void Recorder::addOnce(uint64_t Fact) {
  if (Facts.insert(Fact).second)
    Taken.Fingerprint += Fact;
}

/// Covers the macros in its body too. Zero if the name is no macro.
uint64_t Recorder::meaningOf(unsigned Name) {
  if (Name >= Macros.size() || !Macros[Name].Definition)
    return 0;
  Macro &Known = Macros[Name];
  if (std::exchange(Known.Epoch, Epoch) == Epoch)
    return Known.Meaning;
  Known.Meaning = 0;
  llvm::hash_code Meaning = llvm::hash_combine(
      Known.Definition->isFunctionLike(), Known.Definition->getNumParams());
  for (const Token &T : Known.Definition->tokens()) {
    if (const IdentifierInfo *Word = T.getIdentifierInfo()) {
      const int Parameter = Known.Definition->getParameterNum(Word);
      Meaning =
          Parameter >= 0
              ? llvm::hash_combine(Meaning, Parameter)
              : llvm::hash_combine(Meaning, Word->getName(),
                                   meaningOf(Words.numberOf(Word->getName())));
    } else if (T.isLiteral() && T.getLiteralData()) {
      Meaning = llvm::hash_combine(
          Meaning, StringRef(T.getLiteralData(), T.getLength()));
    } else {
      Meaning = llvm::hash_combine(Meaning, T.getKind());
    }
  }
  return Known.Meaning = Meaning;
}

bool Recorder::expands(Lexicon::Word W) const {
  const MacroInfo *Definition =
      W.Number < Macros.size() ? Macros[W.Number].Definition : nullptr;
  return Definition && !(W.IsDeclaredAsObject && Definition->isFunctionLike());
}

/// One library's header may configure another. The C library's own macros,
/// which start with '_', only keep it from declaring things twice.
void Recorder::readSystemTextUpTo(unsigned Offset) {
  OpenFile &Current = Open.back();
  for (; !Current.Unread.empty() && Current.Unread.front().Offset < Offset;
       Current.Unread = Current.Unread.drop_front()) {
    const Lexicon::Word W = Current.Unread.front();
    if (W.IsGated)
      addOnce(llvm::hash_combine(Current.Key, W.Offset, true));
    if (expands(W) && !Macros[W.Number].IsReserved)
      addOnce(llvm::hash_combine(Current.Key, W.Offset, meaningOf(W.Number)));
  }
}

void Recorder::readUpTo(unsigned Offset) {
  OpenFile &Current = Open.back();
  if (!Current.IsUsers)
    return readSystemTextUpTo(Offset);
  if (const auto Start = std::exchange(Current.NextStretch, std::nullopt)) {
    Stretches[Current.File].emplace_back(*Start, Taken.Order.size());
    Taken.Order.emplace_back(Current.Key, *Start);
  }
  const auto Read = Current.Unread.take_while(
      [&](Lexicon::Word W) { return W.Offset < Offset; });
  for (const Lexicon::Word W : Read) {
    Taken.Fingerprint += (Current.Key + BraceDepth) * (Current.Key ^ W.Offset);
    BraceDepth += (W.Number == Lexicon::OpeningBrace) -
                  (W.Number == Lexicon::ClosingBrace);
    if (expands(W))
      Taken.Fingerprint +=
          llvm::hash_combine(Current.Key, W.Offset, meaningOf(W.Number));
  }
  Current.Unread = Current.Unread.drop_front(Read.size());
}

void Recorder::readUpTo(SourceLocation Loc) {
  if (!Open.empty())
    readUpTo(Sources.getFileOffset(Sources.getFileLoc(Loc)));
}

void Recorder::enter(FileID File, bool IsSystem) {
  OpenFile &Entered = Open.emplace_back(OpenFile{File});
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry)
    return;
  const Lexicon::Text &Text = Words.textOf(File, Sources, PP.getLangOpts());
  const FileKey Key = keyOf(*Entry);
  if (Text.Code.empty())
    Forwarding.insert(Key);
  if (!IsSystem) {
    Entered = {File, Key, true, Text.Code, 0};
    return;
  }

  // What stands for the main file while headers are shared has no words.
  if (!Text.Names.empty())
    Entered = {File, Key, false, Text.Code};
  if (Paying)
    Taken.Headers[*Paying].Bytes += Entry->getSize();
  for (const unsigned Name : Text.Names)
    if (Name < Macros.size() && Macros[Name].IsSetByUser)
      addOnce(llvm::hash_combine(Key, meaningOf(Name)));
}

void Recorder::LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                                SrcMgr::CharacteristicKind Kind, FileID,
                                SourceLocation) {
  if (Reason == LexedFileChangeReason::EnterFile) {
    enter(File, SrcMgr::isSystem(Kind));
  } else if (!Open.empty()) {
    readUpTo(UINT_MAX);
    Open.pop_back();
  }
}

void Recorder::InclusionDirective(SourceLocation Hash, const Token &,
                                  StringRef Name, bool IsAngled,
                                  CharSourceRange, OptionalFileEntryRef File,
                                  StringRef, StringRef, const Module *, bool,
                                  SrcMgr::CharacteristicKind Kind) {
  readUpTo(Hash);
  if (!Open.back().IsUsers || !File)
    return;
  Open.back().NextStretch = Sources.getFileOffset(Hash) + 1;
  const FileKey Key = keyOf(*File);
  addOnce(Key);
  Paying.reset();
  if (!Asked.insert(Key).second || BraceDepth != 0)
    return;
  // Only the search path makes a header a system header.
  const bool IsSystem = SrcMgr::isSystem(Kind);
  const std::string Written = (IsSystem ? Name : File->getName()).str();
  Taken.Headers.push_back(
      {Key, IsSystem && IsAngled ? "<" + Written + ">" : '"' + Written + '"',
       IsSystem ? 0 : static_cast<uint64_t>(File->getSize())});
  HeaderFiles.push_back(File);
  Paying = Taken.Headers.size() - 1;
}

void Recorder::setMacro(const Token &Name, const MacroInfo *Definition) {
  readUpTo(Name.getLocation());
  const StringRef Word = Name.getIdentifierInfo()->getName();
  const unsigned Number = Words.numberOf(Word);
  Macros.resize(std::max<size_t>(Macros.size(), Words.size()));
  // Since C++11, <cstdint> and <cinttypes> pay these no heed.
  const bool IsObsolete = llvm::is_contained(
      {"__STDC_LIMIT_MACROS", "__STDC_CONSTANT_MACROS", "__STDC_FORMAT_MACROS"},
      Word);
  Macros[Number] = {Definition,
                    !Open.empty() && Open.back().IsUsers && !IsObsolete,
                    Word.starts_with("_")};
  ++Epoch;
}

void Recorder::MacroDefined(const Token &Name,
                            const MacroDirective *Directive) {
  setMacro(Name, Directive->getMacroInfo());
}

void Recorder::MacroUndefined(const Token &Name, const MacroDefinition &Old,
                              const MacroDirective *) {
  if (Old)
    setMacro(Name, nullptr);
}

void Recorder::SourceRangeSkipped(SourceRange Range, SourceLocation) {
  readUpTo(Range.getBegin());
  const unsigned End = Sources.getFileOffset(Range.getEnd());
  Open.back().Unread = Open.back().Unread.drop_while(
      [&](Lexicon::Word W) { return W.Offset < End; });
}

/// Clang calls a header guarded even if its `#ifndef` lacks the `#define`.
static bool isReadOnce(Preprocessor &PP, FileEntryRef Header) {
  HeaderFileInfo &Known = PP.getHeaderSearchInfo().getFileInfo(Header);
  const IdentifierInfo *Guard =
      Known.getControllingMacro(PP.getExternalSource());
  return Known.isPragmaOnce || (Guard && PP.isMacroDefined(Guard));
}

const Reading &Recorder::finish() {
  for (; !Open.empty(); Open.pop_back())
    readUpTo(UINT_MAX);
  std::vector<MovableHeader> Guarded;
  for (auto [Header, File] : llvm::zip(Taken.Headers, HeaderFiles))
    if ((Forwarding.contains(Header.Key) || isReadOnce(PP, *File)) &&
        StringRef(Header.Spelling).count('"') <= 2)
      Guarded.push_back(std::move(Header));
  Taken.Headers = std::move(Guarded);
  return Taken;
}

std::optional<unsigned> Recorder::stretchAt(SourceLocation Loc) const {
  const auto [File, Offset] = Sources.getDecomposedExpansionLoc(Loc);
  const auto InFile = Stretches.find(File);
  if (InFile == Stretches.end())
    return std::nullopt;
  return std::prev(
             llvm::upper_bound(InFile->second, std::pair(Offset, UINT_MAX)))
      ->second;
}

} // namespace clang::tidy::gpu
