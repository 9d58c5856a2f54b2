#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/Options.h"
#include "tool/gpu-tidy/report/Apply.h"
#include "tool/gpu-tidy/report/Export.h"
#include "tool/gpu-tidy/report/Summary.h"
#include "tool/gpu-tidy/report/Text.h"
#include "tool/gpu-tidy/run/Audit.h"
#include "llvm/Support/Process.h"

namespace clang::tidy::gpu {

enum ExitStatus : uint8_t { Clean, HasFindings, Failed };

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
  if (llvm::Error Problem = writeText("-", List))
    return Problem;
  return Clean;
}

static Expected<ExitStatus> report(const Options &Given, const Results &Found,
                                   StringRef Root) {
  const bool InColor = Given.UseColor.value_or(
      llvm::outs().has_colors() &&
      llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty());
  if (llvm::Error Problem = writeText("-", renderText(Found, InColor)))
    return Problem;
  if (!Given.ExportFixes.empty())
    if (llvm::Error Problem =
            writeText(Given.ExportFixes, renderReplacements(Found)))
      return Problem;
  const Applied Fixes =
      Given.Fix ? applyFixes(Found, Given.FixNotes) : Applied();
  llvm::errs() << renderSummary(Found, Fixes,
                                {Root, Given.Quiet, Given.Verbose});
  if (!Fixes.Failures.empty() ||
      (!Found.Incomplete.empty() && !Given.AllowIncomplete))
    return Failed;
  return Found.Findings.size() > Fixes.Mended ? HasFindings : Clean;
}

static Expected<ExitStatus> run(int Count, const char **Words) {
  Expected<Options> Given = parseOptions(Count, Words);
  if (!Given)
    return Given.takeError();
  Configurations Configured(Given->Overrides);
  if (Given->ListChecks)
    return listChecks(Configured, Given->Asked);
  Expected<Selection> Selected = select(Given->Asked);
  if (!Selected)
    return Selected.takeError();
  Expected<Results> Found = audit(*Selected, Configured, *Given);
  if (!Found)
    return Found.takeError();
  return report(*Given, *Found, Selected->Root);
}

} // namespace clang::tidy::gpu

int main(int Count, const char **Words) {
  using namespace clang::tidy::gpu;
  llvm::Expected<ExitStatus> Status = run(Count, Words);
  if (Status)
    return *Status;
  llvm::errs() << "gpu-tidy: error: "
               << printable(llvm::toString(Status.takeError())) << '\n';
  return Failed;
}
