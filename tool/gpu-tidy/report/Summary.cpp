#include "tool/gpu-tidy/report/Summary.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/commands/MacroSettings.h"
#include "tool/gpu-tidy/report/Coverage.h"
#include "llvm/ADT/SmallVectorExtras.h"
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
  if (const std::string Coverage = coverageLine(Found); !Coverage.empty())
    Text += "gpu-tidy: in device code, " + Coverage + "\n";
  else if (Found.Kernels.empty() && Found.Files.size() > 1)
    Text += "gpu-tidy: no kernel was found, so no device code was judged; if "
            "this build's policies are all the host's, audit a GPU build\n";
  if (Fixes.Files > 0)
    Text += "gpu-tidy: fixed " + counted(Fixes.Mended, "finding") + " in " +
            counted(Fixes.Files, "file") + "\n";
  return Text;
}

static std::string placeText(const Place &At, StringRef Root) {
  return relativePath(At.File, Root).str() + ":" + std::to_string(At.Line);
}

static std::string countedCode(ArrayRef<const HiddenCode *> All) {
  const size_t Parts =
      llvm::count_if(All, [](const HiddenCode *Each) { return Each->IsPart; });
  SmallVector<std::string> Counts;
  if (Parts < All.size())
    Counts.push_back(counted(All.size() - Parts, "kernel"));
  if (Parts > 0)
    Counts.push_back(counted(Parts, "piece") + " of device code");
  return llvm::join(Counts, " and ");
}

static std::string summariseHidden(const Results &Found,
                                   const SummaryStyle &Style) {
  std::map<std::vector<std::string>, std::vector<const HiddenCode *>>
      BySettings;
  for (const HiddenCode &Each : Found.Hidden)
    BySettings[Each.Settings].push_back(&Each);
  SmallVector<std::string> Lines;
  for (const auto &[Settings, Code] : BySettings) {
    std::string Line = (Settings.empty() ? "no -D" : spelledAsFlags(Settings)) +
                       " would enable " + countedCode(Code) +
                       ", the first at " +
                       placeText(Code.front()->At, Style.Root);
    if (Style.Verbose)
      for (const HiddenCode *Each : llvm::drop_begin(Code))
        Line += ", " + placeText(Each->At, Style.Root);
    Lines.push_back(std::move(Line));
  }
  return section(
      countedCode(llvm::to_vector(llvm::make_pointer_range(Found.Hidden))) +
          " hidden by #if:",
      Lines, Style.Verbose);
}

static std::string summariseOffloads(const Results &Found,
                                     const SummaryStyle &Style) {
  std::map<StringRef, std::vector<const Place *>> ByModel;
  for (const Labelled &Each : Found.Offloads)
    ByModel[Each.Label].push_back(&Each.At);
  SmallVector<std::string> Lines;
  for (const auto &[Model, Places] : ByModel) {
    Lines.push_back(Model.str() + ": " + std::to_string(Places.size()) +
                    ", the first at " + placeText(*Places.front(), Style.Root));
    if (Style.Verbose)
      for (const Place *At : llvm::drop_begin(Places))
        Lines.back() += ", " + placeText(*At, Style.Root);
  }
  return section(counted(Found.Offloads.size(), "offloaded region") +
                     " not judged:",
                 Lines, true);
}

static std::string summariseBuildNeeds(const Results &Found,
                                       const SummaryStyle &Style) {
  std::map<StringRef, const Place *> First;
  for (const Labelled &Each : Found.BuildNeeds)
    First.emplace(Each.Label, &Each.At);
  SmallVector<std::string> Lines;
  for (const auto &[Need, At] : First)
    Lines.push_back(Need.str() + ", as at " + placeText(*At, Style.Root));
  return section("a GPU build will need:", Lines, true);
}

/// Quiet keeps the counts only where they say that something was not judged.
static std::string summariseQuietly(const Results &Found) {
  return llvm::any_of(Found.Verdicts,
                      [](const Verdict &Each) { return !Each.Reason.empty(); })
             ? "gpu-tidy: in device code, " + coverageLine(Found) + "\n"
             : "";
}

static std::string summariseSuppressed(const Results &Found) {
  std::string Text;
  if (!Found.Silenced.empty())
    Text += "gpu-tidy: " + counted(Found.Silenced.size(), "finding") +
            " hidden by NOLINT\n";
  if (!Found.Filtered.empty())
    Text += "gpu-tidy: " + counted(Found.Filtered.size(), "finding") +
            " hidden by header filters\n";
  return Text;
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
  SmallVector<std::string> Errors;
  if (Style.Verbose)
    for (const Message &Each : Found.Errors)
      Errors.push_back(Named(Labelled{Each.At, Each.Text}.text()));
  SmallVector<std::string> Unparsed;
  for (const Labelled &Each : Found.Unparsed) {
    const auto [Flags, Cause] = StringRef(Each.Label).split(": ");
    Unparsed.push_back(Named(Each.At.File) + " with " + Flags.str() + ": " +
                       Named(Cause));
  }
  SmallVector<std::string> Unlisted;
  SmallVector<std::string> Unused;
  for (const std::string &File : Found.Unlisted)
    if (!isHeaderFile(File) || !Style.IsShard)
      (isHeaderFile(File) ? Unused : Unlisted).push_back(Named(File));
  SmallVector<std::string> Idle;
  for (const auto &[Name, Exists] : Found.Described)
    if (!Exists && !Style.IsShard)
      Idle.push_back(Named(Name));
  const auto LeftOut = llvm::map_to_vector(Found.LeftOut, Named);

  return (Style.Quiet ? summariseQuietly(Found)
                      : summariseFindings(Found, Fixes) +
                            summariseBuildNeeds(Found, Style)) +
         summariseSuppressed(Found) +
         section(counted(Incomplete.size(), "file") + " not fully analysed:",
                 Incomplete, true) +
         section(counted(Missing.size(), "header") + " not found:", Missing,
                 true) +
         section("Clang gave " + counted(Errors.size(), "error") + ":", Errors,
                 true) +
         summariseHidden(Found, Style) +
         section(counted(Unparsed.size(), "other configuration") +
                     " could not be parsed here:",
                 Unparsed, Style.Verbose) +
         summariseOffloads(Found, Style) +
         section(counted(Unlisted.size(), "file") +
                     " with kernels not in the compile database:",
                 Unlisted, Style.Verbose) +
         section(counted(Unused.size(), "header") +
                     " that no analysed file includes:",
                 Unused, Style.Verbose) +
         section(counted(LeftOut.size(), "file") +
                     " left out as not C++, CUDA or HIP:",
                 LeftOut, Style.Verbose) +
         section(counted(Idle.size(), "described name") +
                     " that nothing in the analysed files has:",
                 Idle, Style.Verbose) +
         section("not fixed:", Fixes.Skipped, true) +
         section("fixed, but other hard links to it keep the old text:",
                 Fixes.Unlinked, true) +
         section("error: cannot write fixes:", Fixes.Failures, true);
}

} // namespace clang::tidy::gpu
