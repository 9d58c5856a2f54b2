// Turns any compiler's command into one that Clang can parse the file with.
#pragma once

#include "checks/libraries/Description.h"
#include "tool/gpu-tidy/commands/Command.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/StringMap.h"

namespace clang::tidy::gpu {

class Translator {
public:
  /// Only the wrappers whose paths match \p TrustedDrivers are ever run.
  explicit Translator(Patterns TrustedDrivers)
      : TrustedDrivers(std::move(TrustedDrivers)) {}

  /// Empty for a file that is not C++, CUDA or HIP.
  Expected<std::optional<Command>>
  translate(const tooling::CompileCommand &Original);

private:
  Expected<std::vector<std::string>>
  flagsOfWrapper(const std::string &Compiler);

  Patterns TrustedDrivers;
  llvm::StringMap<std::vector<std::string>> WrapperFlags;
};

/// The command with those macros defined; a GPU compiler's own macro selects
/// its language instead.
Command withMacros(Command Base, ArrayRef<std::string> Macros);

} // namespace clang::tidy::gpu
