#include "tool/gpu-tidy/report/Baseline.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/report/Encoding.h"
#include "tool/gpu-tidy/report/Groups.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"

namespace clang::tidy::gpu {

static constexpr StringRef BaselineHeading = "# gpu-tidy baseline, format ";
static constexpr StringRef BaselineFormat = "2";
static constexpr StringRef FormatOfGroups = "1";

static std::string baselineLineOf(const Finding &F, StringRef Root) {
  const std::string Path =
      baselinePath(asUtf8(relativePath(F.Main.At.File, Root)));
  const std::string Code =
      asUtf8(F.Main.sourceLine().split("//").first.rtrim("\\ \t\r"));
  SmallVector<StringRef> Words;
  llvm::SplitString(Code, Words);
  return StringRef(Path + ": " + F.Check + ": " + llvm::join(Words, " "))
      .rtrim()
      .str();
}

/// Spaces count only in the path, so that reformatting changes nothing.
static std::string baselineKeyOf(StringRef Line) {
  const auto [Path, Rest] = Line.split(':');
  std::string Key = Path.trim().str() + ':';
  llvm::copy_if(Rest, std::back_inserter(Key),
                [](char C) { return !llvm::isSpace(C); });
  return Key;
}

Baseline::Baseline(ArrayRef<Finding> Findings, StringRef Root) {
  for (const Finding &F : Findings)
    Lines.insert(baselineLineOf(F, Root));
}

Expected<Baseline> Baseline::parse(StringRef Text, StringRef File) {
  const llvm::Regex Entry("^[^:]+: *[a-z]+-[-a-z0-9.]+ *:");
  Baseline Result;
  bool HasHeading = false;
  unsigned Number = 0;
  for (StringRef Line : llvm::split(Text, '\n')) {
    ++Number;
    Line = Line.trim();
    if (Line.consume_front(BaselineHeading)) {
      if (Line != BaselineFormat && Line != FormatOfGroups)
        return fileError(File, "has baseline format '" + Line +
                                   "'; this gpu-tidy reads up to format " +
                                   BaselineFormat);
      Result.ListsGroups |= Line == FormatOfGroups;
      HasHeading = true;
    } else if (!Line.empty() && !Line.starts_with("#")) {
      if (!HasHeading)
        break;
      if (Line.starts_with("<<<<<<<"))
        return fileError(File.str() + ":" + std::to_string(Number),
                         "has an unresolved merge conflict");
      if (!Entry.match(Line) || !llvm::json::isUTF8(Line))
        return fileError(File.str() + ":" + std::to_string(Number),
                         "expected 'path: check: source line', in UTF-8");
      Result.Lines.insert(Line.str());
    }
  }
  if (!HasHeading)
    return fileError(File, "is not a baseline: it does not start with '" +
                               BaselineHeading + BaselineFormat + "' in UTF-8");
  return Result;
}

std::string Baseline::text() const {
  std::string Text =
      (BaselineHeading + (ListsGroups ? FormatOfGroups : BaselineFormat) + "\n")
          .str();
  for (const std::string &Line : Lines)
    Text += Line + '\n';
  return Text;
}

std::vector<Finding> Baseline::takeAccepted(std::vector<Finding> &Findings,
                                            StringRef Root) const {
  llvm::StringMap<int64_t> Unused;
  for (const std::string &Line : Lines)
    ++Unused[baselineKeyOf(Line)];
  const auto Claim = [&](size_t Index) {
    return Unused[baselineKeyOf(baselineLineOf(Findings[Index], Root))]-- > 0;
  };
  std::vector<bool> IsListed(Findings.size());
  const std::vector<std::vector<size_t>> Groups = groupsOf(Findings);
  // Of the lines that read alike, format 1 meant those that lead a group.
  for (const std::vector<size_t> &Members : Groups)
    IsListed[Members.front()] = ListsGroups && Claim(Members.front());
  for (const std::vector<size_t> &Members : Groups) {
    bool ExcusesRest = false;
    for (const size_t Index : Members) {
      IsListed[Index] = IsListed[Index] || ExcusesRest || Claim(Index);
      ExcusesRest = ListsGroups && IsListed[Index];
    }
  }

  std::vector<Finding> Accepted;
  std::vector<Finding> New;
  for (const auto [Index, F] : llvm::enumerate(Findings))
    (IsListed[Index] ? Accepted : New).push_back(std::move(F));
  Findings = std::move(New);
  return Accepted;
}

std::vector<std::string> fingerprintsOf(ArrayRef<Finding> Findings,
                                        StringRef Root) {
  llvm::StringMap<unsigned> Seen;
  std::vector<std::string> Fingerprints;
  for (const Finding &F : Findings) {
    const std::string Key = baselineKeyOf(baselineLineOf(F, Root));
    Fingerprints.push_back(hashOf(Key + '\n' + std::to_string(++Seen[Key])));
  }
  return Fingerprints;
}

} // namespace clang::tidy::gpu
