#include "tool/gpu-tidy/commands/Programs.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

namespace clang::tidy::gpu {

static constexpr unsigned SecondsToWait = 120;

std::vector<std::string> wordsOf(StringRef CommandLine) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(CommandLine, Saver, Words);
  return {Words.begin(), Words.end()};
}

Expected<std::string> outputOf(StringRef Program,
                               ArrayRef<StringRef> Arguments) {
  const auto Path = llvm::sys::findProgramByName(Program);
  if (!Path)
    return fileError(Program, "not found");
  std::array<SmallString<128>, 2> Captured;
  std::array<llvm::FileRemover, 2> Removers;
  for (auto [File, Remover] : llvm::zip(Captured, Removers)) {
    if (const auto Problem =
            llvm::sys::fs::createTemporaryFile("gpu-tidy", "txt", File))
      return fileError("temporary file", Problem.message());
    Remover.setFile(File);
  }
  SmallVector<StringRef> Words{*Path};
  llvm::append_range(Words, Arguments);
  std::string Failure;
  if (llvm::sys::ExecuteAndWait(
          *Path, Words, std::nullopt,
          {StringRef(), Captured[0].str(), Captured[1].str()}, SecondsToWait, 0,
          &Failure) == 0)
    return readText(Captured[0]);
  Failure += llvm::expectedToOptional(readText(Captured[1])).value_or("");
  return fileError(Program, Failure.empty()
                                ? "failed"
                                : StringRef(Failure).split('\n').first);
}

} // namespace clang::tidy::gpu
