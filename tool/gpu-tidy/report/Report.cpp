#include "tool/gpu-tidy/report/Report.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/report/Groups.h"

namespace clang::tidy::gpu {

void Report::applyBaseline() {
  Accepted = Known.takeAccepted(Found.Findings, Root);
  const FixCarriers Carriers(Accepted);
  for (const std::vector<size_t> &Members : groupsOf(Found.Findings))
    Carriers.passOn(Found.Findings[Members.front()]);
}

void Report::groupFindings() {
  Ungrouped = std::exchange(Found.Findings, grouped(Found.Findings));
  Found.InBaseline = static_cast<int64_t>(groupsOf(Accepted).size());
  llvm::append_range(Ungrouped, Accepted);
}

std::string Report::nameOf(StringRef File) const {
  return asUtf8(relativePath(File, Root));
}

std::pair<int64_t, int64_t> characterColumns(const Message &M) {
  const StringRef Line = M.sourceLine();
  const size_t Start = M.At.Column - 1;
  const int64_t First = (Line.starts_with("\xEF\xBB\xBF") ? 0 : 1) +
                        characterCount(Line.take_front(Start));
  return {First, First + characterCount(Line.substr(Start, M.tokenLength()))};
}

} // namespace clang::tidy::gpu
