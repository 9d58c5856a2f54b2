// How Clang should parse one file.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace clang::tidy::gpu {

struct Command;

struct ImportedModule {
  std::string Name;
  std::shared_ptr<const Command> Interface;
};

struct Command {
  std::string Folder;
  /// Resolved, so that it compares with other paths.
  std::string File;
  /// For Clang's driver: no program name, and the input comes last.
  std::vector<std::string> Arguments;
  /// The database lacks the file, and the flags are those of another.
  bool IsGuessed = false;
  /// An nvcc command without --expt-relaxed-constexpr.
  bool ConstexprIsHostOnly = false;
  /// An nvcc command without relocatable device code.
  bool LinksNoDeviceCode = false;
  /// nvc++ compiles for the device whatever a kernel calls, marked or not.
  bool InfersDeviceCode = false;
  /// If the standard library's parallel algorithms run on the GPU, the word
  /// that enables their descriptions.
  std::string OffloadedAlgorithms;
  /// Those algorithms reach the host's stack and globals too.
  bool SharesAllMemory = false;
  /// The files that the arguments came from, such as response files.
  std::vector<std::string> Origins;
  /// The C++ modules that it needs, each after those that it imports.
  std::vector<ImportedModule> Imports;
  /// What makes it another configuration than the build's; see MacroSetting.
  std::vector<std::string> Settings;
};

} // namespace clang::tidy::gpu
