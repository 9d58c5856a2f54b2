#include "tool/gpu-tidy/report/Apply.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::tidy::gpu {
namespace {

struct EditedFile {
  std::string Text;
  std::string Hash;
  std::set<Edit> Edits;

  /// An equal edit is no clash: it is made once.
  bool clashesWith(const Edit &New) const {
    const auto Next = Edits.lower_bound(New);
    const auto Overlap = [](const Edit &First, const Edit &Second) {
      return First.Offset + First.Length > Second.Offset;
    };
    return !Edits.count(New) &&
           ((Next != Edits.end() && Overlap(New, *Next)) ||
            (Next != Edits.begin() && Overlap(*std::prev(Next), New)));
  }

  std::string edited() const {
    std::string Result;
    int64_t Copied = 0;
    for (const Edit &Each : Edits) {
      Result += StringRef(Text).slice(Copied, Each.Offset).str() + Each.Text;
      Copied = Each.Offset + Each.Length;
    }
    return Result + StringRef(Text).substr(Copied).str();
  }
};

ArrayRef<Edit> editsOf(const Finding &Each, bool WithNotes) {
  if (Each.isFixable() || !WithNotes)
    return Each.Main.Edits;
  const auto Note = llvm::find_if(
      Each.Notes, [](const Message &M) { return !M.Edits.empty(); });
  return Note == Each.Notes.end() ? ArrayRef<Edit>() : ArrayRef(Note->Edits);
}

class Fixer {
public:
  /// Returns whether the fix was taken.
  bool take(ArrayRef<Edit> Fix) {
    if (Fix.empty() ||
        !llvm::all_of(Fix, [&](const Edit &Each) { return fits(Each); }))
      return false;
    for (const Edit &Each : Fix)
      Files[Each.File].Edits.insert(Each);
    return true;
  }

  void write() {
    for (const auto &[Path, File] : Files) {
      if (File.Edits.empty())
        continue;
      if (llvm::Error Problem = writeText(Path, File.edited())) {
        Result.Failures.push_back(llvm::toString(std::move(Problem)));
        Unwritten.insert(Path);
      } else {
        ++Result.Files;
      }
    }
    for (const std::string &Path : Changed)
      Result.Skipped.push_back(Path + ": changed during the run");
  }

  bool wrote(ArrayRef<Edit> Fix) const {
    return llvm::none_of(
        Fix, [&](const Edit &Each) { return Unwritten.count(Each.File); });
  }

  Applied Result;

private:
  bool fits(const Edit &Each) {
    const auto [Entry, IsNew] = Files.try_emplace(Each.File);
    EditedFile &File = Entry->second;
    if (IsNew)
      if (const auto Buffer = llvm::MemoryBuffer::getFile(Each.File)) {
        File.Text = (*Buffer)->getBuffer();
        File.Hash = hashOf(File.Text);
      }
    if (File.Hash != Each.FileHash)
      Changed.insert(Each.File);
    return File.Hash == Each.FileHash && !File.clashesWith(Each);
  }

  std::map<std::string, EditedFile> Files;
  std::set<std::string> Changed;
  std::set<std::string> Unwritten;
};

} // namespace

Applied applyFixes(const Results &Found, bool WithNotes) {
  Fixer Fixes;
  std::vector<const Finding *> Taken;
  for (const Finding &Each : Found.Findings)
    if (Fixes.take(editsOf(Each, WithNotes)))
      Taken.push_back(&Each);
  Fixes.write();

  // A finding that shares a fix points to the other finding, or to its note.
  std::set<Place> Mended;
  for (const Finding *Each : Taken)
    if (Fixes.wrote(editsOf(*Each, WithNotes))) {
      ++Fixes.Result.Mended;
      Mended.insert(Each->Main.At);
      for (const Message &Note : Each->Notes)
        Mended.insert(Note.At);
    }
  Fixes.Result.Mended +=
      llvm::count_if(Found.Findings, [&](const Finding &Each) {
        return Each.Main.Edits.empty() && Each.fixedWith() &&
               Mended.count(Each.fixedWith()->At);
      });
  return std::move(Fixes.Result);
}

} // namespace clang::tidy::gpu
