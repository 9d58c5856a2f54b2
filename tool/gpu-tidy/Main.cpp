#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/Help.h"
#include "tool/gpu-tidy/Installation.h"
#include "tool/gpu-tidy/Options.h"
#include "tool/gpu-tidy/fixing/Patch.h"
#include "tool/gpu-tidy/fixing/Rounds.h"
#include "tool/gpu-tidy/fixing/Trial.h"
#include "tool/gpu-tidy/report/Coverage.h"
#include "tool/gpu-tidy/report/Export.h"
#include "tool/gpu-tidy/report/LineHashes.h"
#include "tool/gpu-tidy/report/Merge.h"
#include "tool/gpu-tidy/report/Summary.h"
#include "tool/gpu-tidy/report/Text.h"
#include "tool/gpu-tidy/run/Audit.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace clang::tidy::gpu {

enum ExitStatus : uint8_t { Clean, HasFindings, Failed };

static Expected<ExitStatus> answer(Expected<std::string> Text) {
  if (!Text)
    return Text.takeError();
  if (llvm::Error Problem = writeText("-", *Text))
    return Problem;
  return Clean;
}

static Expected<ExitStatus> listChecks(Configurations &Configured,
                                       const Request &Asked) {
  const std::string Path =
      resolvedPath(Asked.Paths.empty() ? "." : Asked.Paths.front());
  Expected<const Configuration &> Here =
      Configured.ofFile(llvm::sys::fs::is_directory(Path) ? Path + "/." : Path);
  if (!Here)
    return Here.takeError();
  std::string List = "Enabled checks:\n";
  for (const StringRef Name : Here->Checks)
    List += "    " + Name.str() + "\n";
  return answer(List);
}

static std::string rendered(const Report &Made, const Options &Given) {
  switch (Given.OutputFormat) {
  case Format::Sarif:
    return asSarif(Made);
  case Format::GitLab:
    return asGitLab(Made);
  case Format::GitHub:
    return asGitHub(Made);
  case Format::Html:
    return asHtml(Made);
  case Format::Text:
    break;
  }
  return renderText(
             Made.Found,
             Given.UseColor.value_or(
                 Given.Output == "-" && llvm::outs().has_colors() &&
                 llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty())) +
         (Made.ListsUnjudged ? renderUnjudged(Made.Found) : "");
}

static Expected<ExitStatus> deliver(const Report &Made, const Options &Given) {
  const Results &Found = Made.Found;
  if (!Given.PrintsPatch || Given.Output != "-")
    if (llvm::Error Problem = writeText(Given.Output, rendered(Made, Given)))
      return Problem;
  if (Given.PrintsPatch)
    if (llvm::Error Problem =
            writeText("-", renderPatch(Made.Fixes, Made.Root)))
      return Problem;
  if (!Given.ExportFixes.empty())
    if (llvm::Error Problem =
            writeText(Given.ExportFixes, renderReplacements(Found)))
      return Problem;
  const Applied Fixes =
      Given.Fix && !Given.PrintsPatch ? writeFixes(Made.Fixes) : Applied();
  llvm::errs() << renderSummary(
      Found, Fixes,
      {Made.Root, Given.Quiet, Given.Verbose, Made.Part.Count > 1});
  if (!Fixes.Failures.empty() ||
      (!Found.Incomplete.empty() && !Given.AllowIncomplete))
    return Failed;
  return Found.Findings.size() > Fixes.Mended ? HasFindings : Clean;
}

/// Changes with the sources and settings that all shards must have in common.
static Expected<std::string> identityOf(const Selection &Selected,
                                        Configurations &Configured,
                                        const Options &Given) {
  std::string Decisive = Given.ChangedSince + (Given.AllBranches ? " all" : "");
  for (const Command &Each : Selected.Commands) {
    Expected<const Configuration &> Own = Configured.ofFile(Each.File);
    if (!Own)
      return Own.takeError();
    Decisive +=
        Own->Digest + Own->HeaderFilter + Own->ExcludedHeaders +
        llvm::sys::path::filename(Each.File).str() +
        hashOf(llvm::expectedToOptional(readText(Each.File)).value_or(""));
  }
  return hashOf(Decisive);
}

/// Tries the very fixes that are to be applied, or else all that are exported.
static llvm::Error keepSoundFixes(Report &Made, const Selection &Selected,
                                  Runner &Parses, Configurations &Configured,
                                  const Options &Given) {
  if (Given.Fix) {
    for (Finding &Each : Made.Accepted)
      Each.withdrawFixes("the finding is in the baseline");
    return fixInRounds(
               Made.Found.Findings, Made.Accepted,
               [&] { return audit(Selected, Configured, Given, Parses); },
               Parses, Configured, Given)
        .moveInto(Made.Fixes);
  }
  if (!exportsFixes(Given))
    return llvm::Error::success();
  auto Findings =
      llvm::to_vector(llvm::make_pointer_range(Made.Found.Findings));
  if (Given.OutputFormat == Format::Sarif)
    llvm::append_range(Findings, llvm::make_pointer_range(Made.Accepted));
  return tryFixes(Findings, true, Parses, Configured, Given).takeError();
}

static llvm::Error applyBaseline(Report &Made, std::optional<Baseline> Known,
                                 const Options &Given) {
  if (Given.BaselineToWrite) {
    Known.emplace(Made.Found.Findings, Made.Root);
    if (llvm::Error Problem = writeText(*Given.BaselineToWrite, Known->text()))
      return Problem;
  }
  if (Known)
    Made.Known = std::move(*Known);
  Made.applyBaseline();
  return llvm::Error::success();
}

static llvm::Error checkOutputs(const Options &Given,
                                std::vector<std::string> Inputs) {
  if (llvm::Error Problem =
          checkNotAnInput(Given.BaselineToWrite.value_or("-"), Inputs))
    return Problem;
  // Only a baseline may replace a baseline.
  for (const auto &Baseline : {Given.BaselineToRead, Given.BaselineToWrite})
    if (Baseline)
      Inputs.push_back(*Baseline);
  if (llvm::Error Problem = checkNotAnInput(Given.Output, Inputs))
    return Problem;
  return checkNotAnInput(Given.ExportFixes, Inputs);
}

/// Those that are known before any file is parsed.
static Expected<std::vector<std::string>> inputsOf(const Selection &Selected,
                                                   Configurations &Configured) {
  std::set<std::string> Inputs = Selected.LeftOut;
  Inputs.insert(Selected.Database);
  for (const Command &Each : llvm::concat<const Command>(
           Selected.Commands, Selected.PossibleIncluders)) {
    Expected<const Configuration &> Own = Configured.ofFile(Each.File);
    if (!Own)
      return Own.takeError();
    Inputs.insert(Each.File);
    for (const auto *Files : {&Each.Origins, &Own->Sources, &Own->Descriptions})
      Inputs.insert(Files->begin(), Files->end());
  }
  return std::vector(Inputs.begin(), Inputs.end());
}

static Expected<Report> audited(const Options &Given,
                                Configurations &Configured,
                                const std::optional<Baseline> &Known) {
  if (llvm::Error Problem = checkResourceFolder())
    return Problem;
  Expected<Selection> Selected = select(Given.Asked);
  if (!Selected)
    return Selected.takeError();
  Expected<std::vector<std::string>> Inputs = inputsOf(*Selected, Configured);
  if (llvm::Error Problem =
          Inputs ? checkOutputs(Given, *Inputs) : Inputs.takeError())
    return Problem;
  Report Made{{}, Selected->Root, Given.Part};
  if (Given.Part.Count > 1)
    if (llvm::Error Problem =
            identityOf(*Selected, Configured, Given).moveInto(Made.Part.Audit))
      return Problem;
  Expected<Runner> Parses = Runner::open(Given, Selected->Root);
  if (!Parses)
    return Parses.takeError();
  if (llvm::Error Problem =
          audit(*Selected, Configured, Given, *Parses).moveInto(Made.Found))
    return Problem;
  Parses->pruneSkims();
  if (llvm::Error Problem = checkOutputs(
          Given, {Made.Found.Included.begin(), Made.Found.Included.end()}))
    return Problem;
  if (Given.OutputFormat == Format::Sarif)
    addLineHashes(Made.Found);
  if (llvm::Error Problem = applyBaseline(Made, Known, Given))
    return Problem;
  if (llvm::Error Problem =
          keepSoundFixes(Made, *Selected, *Parses, Configured, Given))
    return Problem;
  return Made;
}

static Expected<Report> merged(const Options &Given,
                               const std::optional<Baseline> &Known) {
  if (llvm::Error Problem = checkOutputs(Given, Given.Asked.Paths))
    return Problem;
  std::vector<NamedText> Files;
  for (const std::string &Path : Given.Asked.Paths)
    if (llvm::Error Problem =
            readText(Path).moveInto(Files.emplace_back(NamedText{Path}).Text))
      return Problem;
  Expected<Report> Made = mergeSarif(Files, checkoutAround(resolvedPath(".")));
  if (Made)
    if (llvm::Error Problem = applyBaseline(*Made, Known, Given))
      return Problem;
  if (Made && Given.Fix)
    takeFixes(Made->Found.Findings, Given.FixNotes, Made->Fixes);
  return Made;
}

static Expected<Baseline> readBaseline(StringRef File) {
  Expected<std::string> Text = readText(File);
  return Text ? Baseline::parse(*Text, File) : Text.takeError();
}

static Expected<ExitStatus> run(int Count, const char **Words) {
  Expected<Options> Given = parseOptions(Count, Words);
  if (!Given)
    return Given.takeError();
  if (Given->CheckToExplain)
    return answer(pageOfCheck(*Given->CheckToExplain));
  if (Given->PrintsPluginPath)
    return answer(pluginPathLine());
  Configurations Configured(Given->Overrides);
  if (Given->ListChecks)
    return listChecks(Configured, Given->Asked);
  std::optional<Baseline> Known;
  if (Given->BaselineToRead)
    if (llvm::Error Problem =
            readBaseline(*Given->BaselineToRead).moveInto(Known))
      return Problem;

  Expected<Report> Made = Given->Merges ? merged(*Given, Known)
                                        : audited(*Given, Configured, Known);
  if (!Made)
    return Made.takeError();
  Made->groupFindings();
  Made->ListsUnjudged = Given->ListsUnjudged;
  return deliver(*Made, *Given);
}

} // namespace clang::tidy::gpu

int main(int Count, const char **Words) {
  using namespace clang::tidy::gpu;
  llvm::Expected<ExitStatus> Status = run(Count, Words);
  if (Status)
    return *Status;
  if (const std::string Cause = llvm::toString(Status.takeError());
      !Cause.empty())
    llvm::errs() << "gpu-tidy: error: " << printable(Cause) << '\n';
  return Failed;
}
