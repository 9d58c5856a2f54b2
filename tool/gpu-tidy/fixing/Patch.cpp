#include "tool/gpu-tidy/fixing/Patch.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::tidy::gpu {
namespace {

constexpr size_t ContextLines = 3;

struct PatchLine {
  /// ' ', '-' or '+'.
  char Sign;
  StringRef Text;
};

std::vector<StringRef> linesWithEnds(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.substr(Lines.back().size()))
    Lines.push_back(Text.take_front(Text.split('\n').first.size() + 1));
  return Lines;
}

/// Fixes are small, so after each difference the nearest equal lines are taken.
std::vector<PatchLine> compareLines(ArrayRef<StringRef> Old,
                                    ArrayRef<StringRef> New) {
  std::vector<PatchLine> Lines;
  const auto Take = [&](char Sign, ArrayRef<StringRef> &From, size_t Count) {
    for (const StringRef Each : From.take_front(Count))
      Lines.push_back({Sign, Each});
    From = From.drop_front(Count);
  };
  const auto Nearest = [&]() -> std::pair<size_t, size_t> {
    for (size_t Sum = 0; Sum < Old.size() + New.size(); ++Sum)
      for (size_t Gone = 0; Gone <= Sum && Gone < Old.size(); ++Gone)
        if (Sum - Gone < New.size() && Old[Gone] == New[Sum - Gone])
          return {Gone, Sum - Gone};
    return {Old.size(), New.size()};
  };
  while (!Old.empty() || !New.empty()) {
    const auto [Gone, Added] = Nearest();
    Take('-', Old, Gone);
    Take('+', New, Added);
    if (!Old.empty()) {
      Take(' ', Old, 1);
      New = New.drop_front();
    }
  }
  return Lines;
}

std::string hunksOf(ArrayRef<PatchLine> Lines) {
  const auto IsShown = [&](size_t Index) {
    return llvm::any_of(Lines.take_front(Index + ContextLines + 1)
                            .drop_front(Index - std::min(Index, ContextLines)),
                        [](const PatchLine &Each) { return Each.Sign != ' '; });
  };
  std::string Text;
  size_t OldLine = 1;
  size_t NewLine = 1;
  for (size_t I = 0; I < Lines.size(); ++I, ++OldLine, ++NewLine) {
    std::string Body;
    const size_t OldStart = OldLine;
    const size_t NewStart = NewLine;
    for (; I < Lines.size() && IsShown(I); ++I) {
      Body += Lines[I].Sign + Lines[I].Text.str();
      if (!Lines[I].Text.ends_with("\n"))
        Body += "\n\\ No newline at end of file\n";
      OldLine += Lines[I].Sign != '+';
      NewLine += Lines[I].Sign != '-';
    }
    if (!Body.empty())
      Text +=
          llvm::formatv("@@ -{0},{1} +{2},{3} @@\n{4}", OldStart,
                        OldLine - OldStart, NewStart, NewLine - NewStart, Body);
  }
  return Text;
}

} // namespace

std::string renderPatch(const Fixed &Made, StringRef Root) {
  std::string Patch;
  for (const auto &[Path, Text] : Made.After) {
    const StringRef Name = relativePath(Path, Root).ltrim('/');
    // A tab ends a name that holds spaces.
    Patch += llvm::formatv("--- a/{0}{1}\n+++ b/{0}{1}\n", Name,
                           Name.contains(' ') ? "\t" : "");
    Patch += hunksOf(
        compareLines(linesWithEnds(Made.Before.at(Path)), linesWithEnds(Text)));
  }
  return Patch;
}

} // namespace clang::tidy::gpu
