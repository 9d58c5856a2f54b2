#include "tool/gpu-tidy/report/Report.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

void Report::applyBaseline() {
  Accepted = Known.takeAccepted(Found.Findings, Root);
  Found.InBaseline = static_cast<int64_t>(Accepted.size());
}

std::string Report::nameOf(StringRef File) const {
  return asUtf8(relativePath(File, Root));
}

StringRef Gap::id() const {
  static constexpr StringRef Ids[] = {"not-fully-analysed", "missing-header",
                                      "hidden-kernel", "not-in-database"};
  return Ids[Why];
}

std::vector<Gap> gapsOf(const Results &R) {
  std::vector<Gap> Gaps;
  const auto Add = [&](Gap::Kind Why, const std::string &File, int64_t Line,
                       const std::string &Text) {
    Gaps.push_back({Why, File, Line, asUtf8(Text)});
  };
  for (const auto &[File, Cause] : R.Incomplete)
    Add(Gap::Incomplete, File, 0, "not fully analysed: " + Cause);
  for (const auto &[Header, Includer] : R.MissingHeaders)
    Add(Gap::MissingHeader, Includer, 0, "header '" + Header + "' is missing");
  for (const HiddenKernel &Kernel : R.Hidden)
    Add(Gap::Hidden, Kernel.At.File, Kernel.At.Line,
        Kernel.Macros.empty() ? "kernel hidden by #if"
                              : "kernel hidden by #if; it needs " +
                                    llvm::join(Kernel.Macros, " and "));
  for (const std::string &File : R.Unlisted)
    Add(Gap::Unlisted, File, 0,
        "has kernels, but the compile database lacks it");
  return Gaps;
}

std::pair<int64_t, int64_t> characterColumns(const Message &M) {
  const StringRef Line = M.sourceLine();
  const size_t Start = M.At.Column - 1;
  const int64_t First = (Line.starts_with("\xEF\xBB\xBF") ? 0 : 1) +
                        characterCount(Line.take_front(Start));
  return {First, First + characterCount(Line.substr(Start, M.tokenLength()))};
}

} // namespace clang::tidy::gpu
