#include "tool/gpu-tidy/run/Messages.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

static size_t startOfLine(StringRef Text, size_t Offset) {
  return Text.take_front(Offset).rfind('\n') + 1;
}

static int64_t columnAfter(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return characterCount(Text.substr(startOfLine(Text, Text.size()))) + 1;
}

static SmallVector<StringRef> linesOf(StringRef Text) {
  SmallVector<StringRef> Lines;
  for (const StringRef Line : llvm::split(Text, '\n'))
    Lines.push_back(Line.rtrim('\r'));
  return Lines;
}

/// One hunk for each run of edits that share lines.
static void addDiff(StringRef Text, StringRef Path, ArrayRef<Edit> Edits,
                    std::vector<std::string> &Diff) {
  while (!Edits.empty()) {
    const size_t Begin = startOfLine(Text, Edits.front().Offset);
    const int64_t FirstLine = Edits.front().Line;
    size_t Copied = Begin;
    size_t End = Begin;
    std::string After;
    for (; !Edits.empty() && startOfLine(Text, Edits.front().Offset) <= End;
         Edits = Edits.drop_front()) {
      After +=
          Text.slice(Copied, Edits.front().Offset).str() + Edits.front().Text;
      Copied = Edits.front().Offset + Edits.front().Length;
      End = std::min(Text.find('\n', Copied), Text.size());
    }
    After += Text.slice(Copied, End);
    const SmallVector<StringRef> OldLines = linesOf(Text.slice(Begin, End));
    const SmallVector<StringRef> NewLines = linesOf(After);
    ArrayRef<StringRef> Old = OldLines;
    ArrayRef<StringRef> New = NewLines;
    while (!Old.empty() && !New.empty() && Old.back() == New.back()) {
      Old = Old.drop_back();
      New = New.drop_back();
    }
    Diff.push_back("@" + Path.str() + ":" + std::to_string(FirstLine));
    for (const StringRef Line : Old)
      Diff.push_back("-" + Line.str());
    for (const StringRef Line : New)
      Diff.push_back("+" + Line.str());
  }
}

void addEdits(Message &Into, const std::string &Path, StringRef Text,
              const std::string &Hash,
              const tooling::Replacements &Replacements) {
  size_t Counted = 0;
  int64_t Line = 1;
  for (const tooling::Replacement &Each : Replacements) {
    Line +=
        Text.slice(std::exchange(Counted, Each.getOffset()), Each.getOffset())
            .count('\n');
    const StringRef Through =
        Text.take_front(Each.getOffset() + Each.getLength());
    Into.Edits.push_back(
        {Path, Each.getOffset(), Each.getLength(),
         Each.getReplacementText().str(), Hash, Line,
         columnAfter(Text.take_front(Counted)),
         Line + int64_t(Through.drop_front(Counted).count('\n')),
         columnAfter(Through)});
  }
  addDiff(Text, Path, ArrayRef(Into.Edits).take_back(Replacements.size()),
          Into.Diff);
}

FileID MessageMaker::fileNamed(StringRef Name) {
  const auto [Entry, IsNew] = Files.try_emplace(Name);
  if (IsNew)
    if (const OptionalFileEntryRef File =
            Sources.getFileManager().getOptionalFileRef(Name))
      Entry->second = Sources.translateFile(*File);
  return Entry->second;
}

const std::string &MessageMaker::pathOf(FileID File) {
  const auto [Entry, IsNew] = Paths.try_emplace(File);
  if (IsNew)
    Entry->second =
        resolvedPath(Sources.getFilename(Sources.getLocForStartOfFile(File)));
  return Entry->second;
}

Place MessageMaker::placeOf(SourceLocation Loc) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Loc));
  return {pathOf(File), Offset, Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset)};
}

/// A generated line would else be repeated in each finding near it.
static constexpr size_t LongestMargin = 500;

Message MessageMaker::messageOf(const tooling::DiagnosticMessage &Written) {
  Message Made;
  Made.Text = Written.Message;
  if (const FileID File = fileNamed(Written.FilePath); File.isValid()) {
    Made.At = placeOf(Sources.getComposedLoc(File, Written.FileOffset));
    Made.FirstLine = std::max<int64_t>(1, Made.At.Line - ExcerptMargin);
    StringRef Rest = Sources.getBufferData(File).substr(Sources.getFileOffset(
        Sources.translateLineCol(File, Made.FirstLine, 1)));
    for (int64_t Line = Made.FirstLine;
         Line <= Made.At.Line + ExcerptMargin && !Rest.empty(); ++Line) {
      const StringRef Text = Rest.split('\n').first.rtrim('\r');
      const bool IsShown = Line == Made.At.Line || Text.size() <= LongestMargin;
      Made.Excerpt.push_back(IsShown ? Text.str() : "...");
      Rest = Rest.split('\n').second;
    }
  }
  std::map<std::string, std::pair<FileID, const tooling::Replacements *>>
      ByPath;
  // On LLVM 19, a structured binding would name a copy of the value.
  for (const auto &Entry : Written.Fix) {
    const FileID File = fileNamed(Entry.getKey());
    ByPath[pathOf(File)] = {File, &Entry.getValue()};
  }
  for (const auto &[Path, InFile] : ByPath) {
    const auto [File, Replacements] = InFile;
    std::string &Hash = Hashes[File];
    if (Hash.empty())
      Hash = hashOf(Sources.getBufferData(File));
    addEdits(Made, Path, Sources.getBufferData(File), Hash, *Replacements);
  }
  return Made;
}

Finding MessageMaker::findingOf(const ClangTidyError &Diagnostic) {
  Finding Made{Diagnostic.DiagnosticName, Diagnostic.IsWarningAsError,
               messageOf(Diagnostic.Message)};
  for (const tooling::DiagnosticMessage &Note : Diagnostic.Notes) {
    Made.Notes.push_back(messageOf(Note));
    if (Made.Notes.back().At.File.empty())
      Made.Notes.back().At = Made.Main.At;
  }
  return Made;
}

} // namespace clang::tidy::gpu
