#include "tool/gpu-tidy/link/Quotes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::tidy::gpu {

template <typename Self, typename Visitor>
static void forEachMessageOf(Self &Found, Visitor Visit) {
  Visit(Found.Main);
  llvm::for_each(Found.Notes, Visit);
}

void dropExcerpts(Finding &Open) {
  forEachMessageOf(Open, [](Message &Each) { Each.Excerpt.clear(); });
}

using WantedLines = std::map<std::string, std::set<int64_t>>;

static void wantLinesOf(const Finding &Found, WantedLines &Wanted) {
  forEachMessageOf(Found, [&](const Message &Each) {
    if (Each.Excerpt.empty())
      Wanted[Each.At.File].insert(Each.At.Line);
  });
}

static QuotedLines readLines(const WantedLines &Wanted) {
  QuotedLines Read;
  for (const auto &[File, Lines] : Wanted) {
    const auto Buffer = llvm::MemoryBuffer::getFile(File);
    StringRef Rest = Buffer ? (*Buffer)->getBuffer() : "";
    for (int64_t Line = 1; !Rest.empty(); ++Line) {
      const auto [Text, After] = Rest.split('\n');
      Rest = After;
      if (const auto Near = Lines.lower_bound(Line - ExcerptMargin);
          Near != Lines.end() && *Near <= Line + ExcerptMargin)
        Read[File][Line] = Text.rtrim('\r');
    }
  }
  return Read;
}

QuotedLines quoteFindings(ArrayRef<Finding> Findings) {
  WantedLines Wanted;
  for (const Finding &Each : Findings)
    wantLinesOf(Each, Wanted);
  return readLines(Wanted);
}

QuotedLines quoteUnlinked(ArrayRef<Linkable> Files) {
  WantedLines Wanted;
  for (const Linkable &Own : Files) {
    const auto Want = [&](const Remark &Said) {
      if (Said.Text)
        Wanted[at(Own.Facts.Files, Said.File)].insert(Said.Line);
    };
    // A doubt is never part of a finding.
    const auto WantSource = [&](const Source &Each) {
      if (!(Each.Traits & maskOf(Trait::MemoryUnknown)))
        Want(Each.Says);
    };
    for (const OpenFinding &Each : Own.Findings)
      wantLinesOf(Each.Found, Wanted);
    for (const Inquiry &Each : Own.Facts.Inquiries)
      forEachSourceOf(Each.Value, WantSource);
    for (const Fact &Each : Own.Facts.Facts) {
      if (!Each.Value.All.empty())
        Want(Each.Says);
      forEachSourceOf(Each.Value, WantSource);
    }
  }
  return readLines(Wanted);
}

void addExcerpts(MutableArrayRef<Finding> Findings, const QuotedLines &Lines) {
  for (Finding &Found : Findings)
    forEachMessageOf(Found, [&](Message &Each) {
      const auto InFile = Lines.find(Each.At.File);
      if (!Each.Excerpt.empty() || InFile == Lines.end())
        return;
      Each.FirstLine = std::max<int64_t>(1, Each.At.Line - ExcerptMargin);
      for (const auto &Line : llvm::make_range(
               InFile->second.lower_bound(Each.FirstLine),
               InFile->second.upper_bound(Each.At.Line + ExcerptMargin)))
        Each.Excerpt.push_back(Line.second);
    });
}

} // namespace clang::tidy::gpu
