#include "tool/gpu-tidy/run/Offload.h"
#include "checks/support/LLVMVersions.h"
#include "tool/gpu-tidy/run/Messages.h"
#include "tool/gpu-tidy/run/branches/Nesting.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

static uint64_t bitOfWord(StringRef Word) {
  return uint64_t(1) << (Word.front() + 7 * Word.size()) % 64;
}

OffloadWords::OffloadWords(const Libraries &Known, bool OffloadsAlgorithms)
    : Models(Known.unknownOffloads()) {
  for (const UnknownOffload *Each : Models)
    if (OffloadsAlgorithms || !Each->NeedsOption)
      for (const StringRef Name : Each->Names)
        Launches[Name.substr(Name.rfind(':') + 1)].emplace_back(Each->Model,
                                                                Name);
  for (const StringRef Word : Launches.keys())
    Initials |= Word.empty() ? 0 : bitOfWord(Word);
  Initials |= bitOfWord("pragma") | bitOfWord("_Pragma");
}

StringRef OffloadWords::modelOfPragma(ArrayRef<StringRef> Words) const {
  const std::string Line = llvm::join(Words, " ");
  const auto Matches = [&](const Pattern &Each) { return Each.matches(Line); };
  for (const UnknownOffload *Each : Models)
    if (llvm::any_of(Each->Pragmas, Matches) &&
        llvm::none_of(Each->Except, Matches))
      return Each->Model;
  return "";
}

static bool endsWithName(ArrayRef<RawToken> Text, StringRef Name) {
  for (; !Text.empty() && Name.consume_back(Text.back().Text);
       Text = Text.drop_back())
    if (Name.empty())
      return true;
  return false;
}

StringRef OffloadWords::modelAt(const RawToken &Word,
                                ArrayRef<RawToken> Text) const {
  if (!Word.isIdentifier() || !(Initials & bitOfWord(Word.Text)))
    return "";
  const size_t Count = &Word - Text.begin() + 1;
  const ArrayRef<RawToken> Rest = Text.drop_front(Count);
  if (Word.InDirective && Word.Text == "pragma")
    return modelOfPragma(llvm::map_to_vector(
        Rest.take_until([](const RawToken &T) { return T.StartsLine; }),
        [](const RawToken &T) { return T.Text; }));
  if (Word.Text == "_Pragma" && Rest.size() >= 2) {
    SmallVector<StringRef> Words;
    llvm::SplitString(Rest[1].Text, Words, "\" \t(),");
    return modelOfPragma(Words);
  }
  if (const auto Known = Launches.find(Word.Text); Known != Launches.end())
    for (const auto &[Model, Name] : Known->second)
      if (endsWithName(Text.take_front(Count), Name))
        return Model;
  return "";
}

std::set<Labelled> findUnknownOffload(Unit &U, const UserText &Text,
                                      const Job &Parsed) {
  const OffloadWords Words(Parsed.Configured->Known,
                           !Parsed.ToParse.OffloadedAlgorithms.empty());
  Nesting Places(U.Sources, U.Tokens);
  MessageMaker Messages(U.Sources);
  struct WithNone : llvm::DenseSet<FileID> {};
  std::set<Labelled> Found;
  for (const auto &[File, Path] : Text.Files) {
    if (!Parsed.isOwn(Path) || U.memo<WithNone>().contains(File))
      continue;
    const size_t Before = Found.size();
    const ArrayRef<RawToken> Tokens = U.Tokens.of(File).Tokens;
    for (const RawToken &T : Tokens)
      if (const StringRef Model = Words.modelAt(T, Tokens);
          !Model.empty() && !isDeadCode(Places.around(File, T.Offset)))
        Found.insert(
            {Messages.placeOf(U.Sources.getComposedLoc(File, T.Offset)),
             Model.str()});
    if (Found.size() == Before)
      U.memo<WithNone>().insert(File);
  }
  return Found;
}

} // namespace clang::tidy::gpu
