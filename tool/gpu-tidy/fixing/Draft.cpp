#include "tool/gpu-tidy/fixing/Draft.h"
#include "tool/gpu-tidy/run/Chevrons.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::tidy::gpu {

/// An equal edit is no clash: it is made once.
bool Draft::EditedFile::clashesWith(const Edit &New) const {
  const auto Next = Edits.lower_bound(New);
  const auto Overlap = [](const Edit &First, const Edit &Second) {
    return First.Offset + First.Length > Second.Offset;
  };
  return !Edits.count(New) &&
         ((Next != Edits.end() && Overlap(New, *Next)) ||
          (Next != Edits.begin() && Overlap(*std::prev(Next), New)));
}

Draft::Draft(const std::map<std::string, std::string> &Earlier) {
  for (const auto &[Path, Text] : Earlier)
    Files[Path] = {Text, hashAsParsed(Text), {}};
}

bool Draft::fits(const Edit &Each) {
  const auto [Entry, IsNew] = Files.try_emplace(Each.File);
  EditedFile &File = Entry->second;
  if (IsNew)
    if (const auto Buffer = llvm::MemoryBuffer::getFile(Each.File)) {
      File.Text = (*Buffer)->getBuffer();
      File.Hash = hashAsParsed(File.Text);
    }
  if (File.Hash != Each.FileHash)
    Changed.insert(Each.File);
  return File.Hash == Each.FileHash && !File.clashesWith(Each);
}

bool Draft::take(ArrayRef<Edit> Fix) {
  if (Fix.empty() ||
      !llvm::all_of(Fix, [&](const Edit &Each) { return fits(Each); }))
    return false;
  for (const Edit &Each : Fix)
    Files[Each.File].Edits.insert(Each);
  return true;
}

std::map<std::string, std::string> Draft::texts() const {
  std::map<std::string, std::string> Texts;
  for (const auto &[Path, File] : Files) {
    if (File.Edits.empty())
      continue;
    std::string &Text = Texts[Path];
    int64_t Copied = 0;
    for (const Edit &Each : File.Edits) {
      Text += StringRef(File.Text).slice(Copied, Each.Offset).str() + Each.Text;
      Copied = Each.Offset + Each.Length;
    }
    Text += StringRef(File.Text).substr(Copied);
  }
  return Texts;
}

std::map<std::string, std::string> Draft::originals() const {
  std::map<std::string, std::string> Texts;
  for (const auto &[Path, File] : Files)
    if (!File.Edits.empty())
      Texts[Path] = File.Text;
  return Texts;
}

int64_t Draft::endOf(const Edit &Taken) const {
  int64_t End = Taken.Offset + Taken.Length;
  for (const Edit &Each : Files.at(Taken.File).Edits)
    if (!(Taken < Each))
      End += static_cast<int64_t>(Each.Text.size()) - Each.Length;
  return End;
}

Place Draft::before(Place After) const {
  const auto Found = Files.find(After.File);
  if (Found == Files.end())
    return After;
  for (const Edit &Each : Found->second.Edits) {
    if (After.Offset < Each.Offset)
      break;
    const auto Size = static_cast<int64_t>(Each.Text.size());
    if (After.Offset < Each.Offset + Size)
      return {After.File, Each.Offset};
    After.Offset += Each.Length - Size;
  }
  return After;
}

} // namespace clang::tidy::gpu
