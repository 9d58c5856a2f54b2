#include "tool/gpu-tidy/report/Coverage.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::tidy::gpu {
namespace {

struct QuestionWords {
  StringRef Id;
  StringRef One;
  StringRef Many;
};

constexpr QuestionWords WordsOfQuestions[] = {
    {"memoryUses", "pointer or View use", "pointer and View uses"},
    {"virtualCalls", "virtual call", "virtual calls"},
    {"indirectCalls", "indirect call", "indirect calls"},
    {"cutShort", "code", "places that a limit cut short"},
    {"orderedUses", "order of work", "uses after other work"},
    {"kernelThreads", "threads of a kernel", "kernels' threads"},
    {"hostUses", "use by the host", "the host's uses of pooled memory"}};

/// A damaged report may hold any number.
size_t positionOf(const Verdict &Each) {
  return std::min<size_t>(Each.Asked, std::size(WordsOfQuestions) - 1);
}

} // namespace

std::vector<Tally> talliesOf(const Results &Found) {
  std::vector<Tally> Tallies;
  for (const QuestionWords &Words : WordsOfQuestions)
    Tallies.push_back({Words.Id, Words.Many});
  for (const Verdict &Each : Found.Verdicts) {
    Tally &Own = Tallies[positionOf(Each)];
    ++(Each.Reason.empty() ? Own.Judged : Own.Unjudged);
  }
  return Tallies;
}

std::string coverageLine(const Results &Found) {
  SmallVector<std::string> Parts;
  for (const Tally &Each : talliesOf(Found))
    if (Each.Judged + Each.Unjudged > 0)
      Parts.push_back(llvm::formatv("{0}: {1} judged, {2} unjudged", Each.Name,
                                    Each.Judged, Each.Unjudged));
  return llvm::join(Parts, "; ");
}

std::string unjudgedText(const Verdict &Open) {
  return ("unjudged " + WordsOfQuestions[positionOf(Open)].One + ": " +
          Open.Reason)
      .str();
}

std::string renderUnjudged(const Results &Found) {
  std::string Text;
  const auto Add = [&](const Place &At, const std::string &Said) {
    Text += llvm::formatv("{0}:{1}:{2}: {3}\n", printable(At.File), At.Line,
                          At.Column, printable(Said));
  };
  for (const Verdict &Each : Found.Verdicts) {
    if (Each.Reason.empty())
      continue;
    Add(Each.At, "remark: " + unjudgedText(Each));
    if (Each.Cause.Line > 0 && !(Each.Cause == Each.At))
      Add(Each.Cause, "note: the reason lies here");
  }
  return Text;
}

} // namespace clang::tidy::gpu
