#include "tool/gpu-tidy/Results.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace clang::tidy::gpu {

std::string asUtf8(StringRef Bytes) {
  return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
}

int64_t characterCount(StringRef Bytes) {
  return llvm::count_if(asUtf8(Bytes),
                        [](char C) { return (C & 0xC0) != 0x80; });
}

std::string printable(StringRef Text) {
  std::string Safe;
  for (const unsigned char Byte : Text) {
    if ((Byte < ' ' && Byte != '\t') || Byte == 0x7F)
      Safe += "<U+" + llvm::utohexstr(Byte, false, 4) + ">";
    else
      Safe += static_cast<char>(Byte);
  }
  return Safe;
}

std::string hashOf(StringRef Bytes) {
  const llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::utohexstr(Hash.high64, true, 16) +
         llvm::utohexstr(Hash.low64, true, 16);
}

StringRef Message::sourceLine() const {
  const auto Index = static_cast<size_t>(At.Line - FirstLine);
  return Index < Excerpt.size() ? StringRef(Excerpt[Index]) : StringRef();
}

size_t Message::tokenLength() const {
  const StringRef Word =
      sourceLine().substr(At.Column - 1).take_while([](char C) {
        return isAsciiIdentifierContinue(C) || !isASCII(C);
      });
  return std::max<size_t>(1, Word.size());
}

ArrayRef<Edit> Finding::fix(bool WithNotes) const {
  if (isFixable() || !WithNotes)
    return Main.Edits;
  const auto Note =
      llvm::find_if(Notes, [](const Message &M) { return !M.Edits.empty(); });
  return Note == Notes.end() ? ArrayRef<Edit>() : ArrayRef(Note->Edits);
}

void Finding::withdrawFixes(const Twine &Reason) {
  if (fix(true).empty())
    return;
  llvm::erase_if(Notes, [](const Message &M) { return !M.Edits.empty(); });
  Main.Edits.clear();
  Main.Diff.clear();
  Notes.push_back(Main);
  Notes.back().Text = (NoFix + Reason).str();
}

void Finding::agreeWith(const Finding &Twin) {
  if (fix(true).empty() ||
      (fix(true) == Twin.fix(true) && isFixable() == Twin.isFixable()))
    return;
  // The twin's notes say why it has no safe fix.
  const bool OnlyDoubts = fix(true) == Twin.fix(true);
  if (!Twin.isFixable())
    *this = Twin;
  if (!OnlyDoubts)
    withdrawFixes("two parses of this code need different ones");
}

std::string Labelled::text() const {
  return At.Line == 0 ? Label
                      : At.File + ":" + std::to_string(At.Line) + ": " + Label;
}

bool holdsPlace(const LinesByFile &Lines, const Place &At) {
  const auto InFile = Lines.find(At.File);
  return InFile != Lines.end() &&
         llvm::any_of(InFile->second, [&](const auto &Range) {
           return Range.first <= At.Line && At.Line <= Range.second;
         });
}

void Results::addReading(const Results &Other) {
  for (const std::string &File : Other.Included) {
    const bool IsNew = Included.insert(File).second;
    const auto Theirs = Other.Skipped.find(File);
    if (Theirs == Other.Skipped.end()) {
      Skipped.erase(File);
    } else if (IsNew) {
      Skipped.insert(*Theirs);
    } else if (const auto Ours = Skipped.find(File);
               Ours != Skipped.end() && Ours->second != Theirs->second) {
      std::set<std::pair<int64_t, int64_t>> Common;
      for (const auto &[First, Last] : Ours->second)
        for (const auto &[OtherFirst, OtherLast] : Theirs->second)
          if (First <= OtherLast && OtherFirst <= Last)
            Common.emplace(std::max(First, OtherFirst),
                           std::min(Last, OtherLast));
      Ours->second.assign(Common.begin(), Common.end());
    }
  }
}

void Results::add(Results Other) {
  addReading(Other);
  llvm::move(Other.Errors, std::back_inserter(Errors));
  llvm::move(Other.Findings, std::back_inserter(Findings));
  llvm::move(Other.Hidden, std::back_inserter(Hidden));
  llvm::move(Other.Verdicts, std::back_inserter(Verdicts));
  llvm::move(Other.Unlinked, std::back_inserter(Unlinked));
  for (auto &[File, Lines] : Other.Quoted)
    Quoted[File].merge(Lines);
  Files.merge(Other.Files);
  Kernels.merge(Other.Kernels);
  Incomplete.merge(Other.Incomplete);
  MissingHeaders.merge(Other.MissingHeaders);
  // What is left was in both; the choice must not depend on which came first.
  for (const auto &[Header, Includer] : Other.MissingHeaders)
    MissingHeaders[Header] = std::min(MissingHeaders[Header], Includer);
  Unlisted.merge(Other.Unlisted);
  Unparsed.merge(Other.Unparsed);
  Offloads.merge(Other.Offloads);
  BuildNeeds.merge(Other.BuildNeeds);
  for (const auto &[Name, Exists] : Other.Described)
    Described[Name] |= Exists;
  Silenced.merge(Other.Silenced);
  Filtered.merge(Other.Filtered);
  LeftOut.merge(Other.LeftOut);
  InBaseline += Other.InBaseline;
}

/// Two files may word a header's finding differently. Ordering those too makes
/// merged shards keep the one that a whole run keeps.
static bool comesBefore(const Finding &A, const Finding &B) {
  const auto Key = [](const Finding &F) {
    return std::tie(F.Main.At, F.Check, F.Group, F.Main.Text);
  };
  if (Key(A) != Key(B))
    return Key(A) < Key(B);
  return std::lexicographical_compare(
      A.Notes.begin(), A.Notes.end(), B.Notes.begin(), B.Notes.end(),
      [](const Message &X, const Message &Y) {
        return std::tie(X.At, X.Text) < std::tie(Y.At, Y.Text);
      });
}

static std::vector<Finding> eachOnce(std::vector<Finding> All) {
  llvm::stable_sort(All, comesBefore);
  std::vector<Finding> Kept;
  for (Finding &Next : All) {
    Finding *Last = Kept.empty() ? nullptr : &Kept.back();
    if (Last && Last->Main.At == Next.Main.At && Last->Check == Next.Check)
      Last->agreeWith(Next);
    else
      Kept.push_back(std::move(Next));
  }
  return Kept;
}

/// A parse whose kernels reach a place knows best, and among those, one with no
/// answer leaves the place without one.
static void keepOneVerdictEach(std::vector<Verdict> &All) {
  const auto Key = [](const Verdict &V) {
    return std::tuple<const Place &, int64_t, bool, bool, const std::string &,
                      const Place &>(V.At, V.Asked, V.IsUnreached,
                                     V.Reason.empty(), V.Reason, V.Cause);
  };
  llvm::sort(
      All, [&](const Verdict &A, const Verdict &B) { return Key(A) < Key(B); });
  All.erase(llvm::unique(All,
                         [](const Verdict &A, const Verdict &B) {
                           return A.At == B.At && A.Asked == B.Asked;
                         }),
            All.end());
}

void Results::settle() {
  keepOneVerdictEach(Verdicts);
  Findings = eachOnce(std::move(Findings));
  for (const Finding &Shown : Findings) {
    Silenced.erase({Shown.Main.At, Shown.Check});
    Filtered.erase({Shown.Main.At, Shown.Check});
  }

  llvm::erase_if(Hidden, [&](const HiddenCode &Each) {
    return Each.IsGuess || saw(Each.At);
  });
  llvm::sort(Hidden, [](const HiddenCode &A, const HiddenCode &B) {
    const auto Key = [](const HiddenCode &Each) {
      return std::tuple<const Place &, bool, bool, size_t,
                        const std::vector<std::string> &>(
          Each.At, Each.IsPart, Each.Settings.empty(), Each.Settings.size(),
          Each.Settings);
    };
    return Key(A) < Key(B);
  });
  Hidden.erase(
      llvm::unique(Hidden, [](const HiddenCode &A,
                              const HiddenCode &B) { return A.At == B.At; }),
      Hidden.end());
  for (HiddenCode &Each : Hidden) {
    Each.Instances.clear();
    // A header that only another configuration includes is named once.
    Unlisted.erase(Each.At.File);
  }

  const auto Key = [](const Message &M) { return std::tie(M.At, M.Text); };
  llvm::sort(Errors, [&](const Message &A, const Message &B) {
    return Key(A) < Key(B);
  });
  Errors.erase(
      llvm::unique(Errors, [&](const Message &A,
                               const Message &B) { return Key(A) == Key(B); }),
      Errors.end());
  for (const std::string &File : Included)
    Unlisted.erase(File);
}

} // namespace clang::tidy::gpu
