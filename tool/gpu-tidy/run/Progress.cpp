#include "tool/gpu-tidy/run/Progress.h"
#include "tool/gpu-tidy/Results.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::tidy::gpu {

static constexpr StringRef ClearLine = "\r\033[K";

Progress::~Progress() {
  if (Shown == Style::Bar && Done > 0)
    llvm::errs() << ClearLine;
}

void Progress::advance(StringRef Description) {
  constexpr size_t BarWidth = 24;
  constexpr size_t NameWidth = 36;
  ++Done;
  const size_t Filled = Done * BarWidth / Total;
  if (Shown == Style::Lines)
    llvm::errs() << llvm::formatv("[{0}/{1}] {2}\n", Done, Total,
                                  printable(Description))
                        .str();
  else if (Shown == Style::Bar)
    llvm::errs() << llvm::formatv("{0}[{1}{2}] {3}/{4} {5}", ClearLine,
                                  std::string(Filled, '#'),
                                  std::string(BarWidth - Filled, '.'), Done,
                                  Total,
                                  printable(Description.take_back(NameWidth)))
                        .str();
}

} // namespace clang::tidy::gpu
