// GitHub's workflow commands and GitLab's code quality report.
#include "tool/gpu-tidy/report/Coverage.h"
#include "tool/gpu-tidy/report/Encoding.h"
#include "tool/gpu-tidy/report/Gaps.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::tidy::gpu {

static std::string commandData(StringRef Text) {
  return percentEncoded(asUtf8(Text),
                        [](char C) { return StringRef("%\r\n").contains(C); });
}

static std::string commandProperty(StringRef Text) {
  return percentEncoded(
      asUtf8(Text), [](char C) { return StringRef("%\r\n:,").contains(C); });
}

std::string asGitHub(const Report &R) {
  std::string Commands;
  for (const Finding &F : R.Found.Findings) {
    std::string Text = F.Main.Text + " [" + F.Check + "]";
    for (const Message &Note : F.Notes)
      Text += llvm::formatv("\n{0}:{1}: note: {2}", R.nameOf(Note.At.File),
                            Note.At.Line, Note.Text);
    const auto [First, End] = characterColumns(F.Main);
    Commands += llvm::formatv(
        "::{0} file={1},line={2},col={3},endColumn={4},title={5}::{6}\n",
        F.IsError ? "error" : "warning",
        commandProperty(R.nameOf(F.Main.At.File)), F.Main.At.Line, First, End,
        commandProperty(F.Check), commandData(Text));
  }
  for (const Gap &G : gapsOf(R, R.ListsUnjudged))
    Commands +=
        llvm::formatv("::{0} file={1},line={2},title=gpu-tidy::{3}\n",
                      G.Why == Gap::Incomplete ? "error" : "notice",
                      commandProperty(R.nameOf(G.File)),
                      std::max<int64_t>(1, G.Line), commandData(G.Text));
  if (const std::string Coverage = coverageLine(R.Found); !Coverage.empty())
    Commands += "::notice title=gpu-tidy::in device code, " + Coverage + "\n";
  return Commands;
}

std::string asGitLab(const Report &R) {
  using llvm::json::Object;
  llvm::json::Array Issues;
  const auto Add = [&](StringRef Check, StringRef Text, StringRef Severity,
                       StringRef File, int64_t Line, std::string Fingerprint) {
    Issues.push_back(
        Object{{"check_name", asUtf8(Check)},
               {"description", asUtf8(Text)},
               {"severity", Severity},
               {"fingerprint", std::move(Fingerprint)},
               {"location", Object{{"path", R.nameOf(File)},
                                   {"lines", Object{{"begin", Line}}}}}});
  };
  for (const auto [F, Fingerprint] :
       llvm::zip(R.Found.Findings, fingerprintsOf(R.Found.Findings, R.Root)))
    Add(F.Check, F.Main.Text, F.IsError ? "critical" : "major", F.Main.At.File,
        F.Main.At.Line, Fingerprint);
  llvm::StringMap<unsigned> Repeats;
  // Otherwise GitLab would show a broken file's findings as resolved, silently.
  for (const Gap &G : gapsOf(R, R.ListsUnjudged))
    if (G.Why == Gap::Incomplete)
      Add(G.id(), G.Text, "info", G.File, 1, hashOf(R.nameOf(G.File)));
    else if (const std::string Key = R.nameOf(G.File) + '\n' + G.Text;
             G.Why == Gap::Unjudged)
      Add(G.id(), G.Text, "info", G.File, G.Line,
          hashOf(Key + std::to_string(++Repeats[Key])));
  // The format has no place for a summary. One fingerprint keeps the issue from
  // showing as new whenever a count changes.
  const auto Open = llvm::find_if(R.Found.Verdicts, [](const Verdict &Each) {
    return !Each.Reason.empty();
  });
  if (Open != R.Found.Verdicts.end())
    Add("coverage", "in device code, " + coverageLine(R.Found), "info",
        Open->At.File, Open->At.Line, hashOf("coverage"));
  return llvm::formatv("{0:2}\n", llvm::json::Value(std::move(Issues)));
}

} // namespace clang::tidy::gpu
