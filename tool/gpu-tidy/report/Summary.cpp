#include "tool/gpu-tidy/report/Summary.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

static std::string counted(size_t Count, StringRef Noun) {
  return std::to_string(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

static std::string section(const Twine &Heading, ArrayRef<std::string> Lines,
                           bool IsWhole) {
  constexpr size_t MaxLines = 10;
  if (Lines.empty())
    return "";
  std::string Text = "gpu-tidy: " + Heading.str() + "\n";
  const ArrayRef<std::string> Shown =
      IsWhole ? Lines : Lines.take_front(MaxLines);
  for (const std::string &Line : Shown)
    Text += "  " + printable(Line) + "\n";
  if (Shown.size() < Lines.size())
    Text += "  and " + std::to_string(Lines.size() - Shown.size()) +
            " more (--verbose lists all)\n";
  return Text;
}

static std::string summariseFindings(const Results &Found,
                                     const Applied &Fixes) {
  std::map<std::string, std::pair<size_t, size_t>> ByCheck;
  size_t Fixable = 0;
  for (const Finding &Each : Found.Findings) {
    ++ByCheck[Each.Check].first;
    ByCheck[Each.Check].second += Each.isFixable();
    Fixable += Each.isFixable();
  }
  std::string Text = "gpu-tidy: analysed " +
                     counted(Found.Files.size(), "file") + " and " +
                     counted(Found.Kernels.size(), "kernel") + ": " +
                     counted(Found.Findings.size(), "finding");
  if (!Found.Findings.empty())
    Text += ", " + std::to_string(Fixable) + " fixable with --fix";
  if (Found.InBaseline > 0)
    Text += "; " + std::to_string(Found.InBaseline) + " more in the baseline";
  Text += "\n";
  for (const auto &[Check, Counts] : ByCheck)
    Text += "  " + Check + ": " + std::to_string(Counts.first) + " (" +
            std::to_string(Counts.second) + " fixable)\n";
  if (Fixes.Files > 0)
    Text += "gpu-tidy: fixed " + counted(Fixes.Mended, "finding") + " in " +
            counted(Fixes.Files, "file") + "\n";
  return Text;
}

static SmallVector<std::string> hiddenLines(const Results &Found,
                                            StringRef Root) {
  std::map<std::vector<std::string>, std::vector<const Place *>> ByMacros;
  for (const HiddenKernel &Each : Found.Hidden)
    ByMacros[Each.Macros].push_back(&Each.At);
  SmallVector<std::string> Lines;
  for (const auto &[Macros, Places] : ByMacros)
    Lines.push_back(
        (Macros.empty() ? "no -D would enable "
                        : "-D" + llvm::join(Macros, " -D") + " would enable ") +
        counted(Places.size(), "kernel") + ", the first at " +
        relativePath(Places.front()->File, Root).str() + ":" +
        std::to_string(Places.front()->Line));
  return Lines;
}

std::string renderSummary(const Results &Found, const Applied &Fixes,
                          const SummaryStyle &Style) {
  const auto Named = [&](StringRef Path) {
    return relativePath(Path, Style.Root).str();
  };
  SmallVector<std::string> Incomplete;
  for (const auto &[File, Cause] : Found.Incomplete)
    Incomplete.push_back(Named(File) + ": " + Named(Cause));
  SmallVector<std::string> Missing;
  for (const auto &[Header, Includer] : Found.MissingHeaders)
    Missing.push_back(Header + " (needed by " + Named(Includer) + ")");
  std::vector<std::string> Unlisted;
  llvm::transform(Found.Unlisted, std::back_inserter(Unlisted), Named);

  return (Style.Quiet ? "" : summariseFindings(Found, Fixes)) +
         section(counted(Incomplete.size(), "file") + " not fully analysed:",
                 Incomplete, true) +
         section(counted(Missing.size(), "header") + " not found:", Missing,
                 true) +
         section(counted(Found.Hidden.size(), "kernel") +
                     " hidden by #if (see --all-branches):",
                 hiddenLines(Found, Style.Root), Style.Verbose) +
         section(counted(Unlisted.size(), "file") +
                     " with kernels not in the compile database:",
                 Unlisted, Style.Verbose) +
         section("not fixed:", Fixes.Skipped, true) +
         section("error: cannot write fixes:", Fixes.Failures, true);
}

} // namespace clang::tidy::gpu
