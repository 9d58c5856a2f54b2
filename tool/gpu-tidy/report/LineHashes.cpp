// Any stable value would do for code scanning, but GitHub's upload action works
// out its own, and warns of each result that has another. So this is the same.
#include "tool/gpu-tidy/report/LineHashes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::tidy::gpu {

/// In UTF-16, without blanks, with '\n' for each line end, and an end mark.
static SmallVector<llvm::UTF16> hashedUnitsOf(StringRef Bytes) {
  std::string Kept;
  char Previous = 0;
  for (const char C : asUtf8(Bytes)) {
    if (C != ' ' && C != '\t' && (C != '\n' || Previous != '\r'))
      Kept += C == '\r' ? '\n' : C;
    Previous = C;
  }
  SmallVector<llvm::UTF16> Units;
  llvm::convertUTF8ToUTF16String(Kept, Units);
  Units.push_back(0xFFFF);
  return Units;
}

/// For each line, a polynomial of the 100 units from its start, and how many
/// lines so far have had that value.
static std::vector<std::string> lineHashesOf(StringRef File) {
  const auto Text = llvm::MemoryBuffer::getFile(File);
  if (!Text)
    return {};
  const SmallVector<llvm::UTF16> Units = hashedUnitsOf((*Text)->getBuffer());
  std::vector<std::string> Hashes;
  std::map<uint64_t, unsigned> Repeats;
  for (size_t Start = 0; Start < Units.size(); ++Start) {
    if (Start > 0 && Units[Start - 1] != '\n')
      continue;
    uint64_t Hash = 0;
    for (size_t At = Start; At < Start + 100; ++At)
      Hash = (Hash * 37) + (At < Units.size() ? Units[At] : 0);
    Hashes.push_back(llvm::utohexstr(Hash, /*LowerCase=*/true) + ":" +
                     std::to_string(++Repeats[Hash]));
  }
  return Hashes;
}

void addLineHashes(Results &Found) {
  std::map<std::string, std::vector<std::string>> ByFile;
  const auto Add = [&](Finding &F) {
    const Place &At = F.Main.At;
    const auto [Entry, IsNew] = ByFile.try_emplace(At.File);
    std::vector<std::string> &Hashes = Entry->second;
    if (IsNew)
      Hashes = lineHashesOf(At.File);
    if (At.Line >= 1 && size_t(At.Line) <= Hashes.size())
      F.LineHash = Hashes[At.Line - 1];
  };
  llvm::for_each(Found.Findings, Add);
  for (Linkable &Parse : Found.Unlinked)
    for (OpenFinding &Each : Parse.Findings)
      Add(Each.Found);
}

} // namespace clang::tidy::gpu
