// How the preprocessor would treat the same source in a GPU build.
#pragma once

#include "checks/analysis/source/Condition.h"
#include "checks/analysis/source/Macros.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

/// Ordered by how much is left out.
enum class LeftOut : uint8_t { No, OfDevicePass, OfGpuBuild };

class GpuBranches {
public:
  GpuBranches(Preprocessor &PP, SourceTokens &Tokens, Macros &AllMacros)
      : Sources(PP.getSourceManager()), IsGpuLanguage(PP.getLangOpts().CUDA),
        Tokens(Tokens), AllMacros(AllMacros) {}

  /// By the conditionals around the place in its file alone.
  LeftOut byConditionals(SourceLocation Loc);
  /// Whether a GPU build has other text in the place of its header's #include.
  bool isInReplacedHeader(SourceLocation Loc);
  /// By those conditionals and by the macros that produced the token.
  LeftOut ofToken(SourceLocation Loc);
  /// Which passes of a GPU build compile the place, by its conditionals: Host,
  /// Device or Both. Unknown if neither is seen to.
  Space passOf(SourceLocation Loc);
  /// Whether \p Range holds code for GPU builds that this parse skipped, and,
  /// given a name, whether that code mentions it.
  bool hides(SourceRange Range, StringRef Name = {});
  /// That code, branch by branch.
  SmallVector<ArrayRef<RawToken>> hiddenIn(SourceRange Range);
  /// Whether the place comes right after `#ifdef GPU`, `if (...) {...} else`,
  /// `#endif` in \p Block.
  bool followsHiddenElse(SourceLocation Loc, SourceRange Block);
  /// As hides, for the whole file that holds \p Loc.
  bool fileHides(SourceLocation Loc, StringRef Name);
  /// Whether what that file hides has `struct Name<`.
  bool hidesSpecialisation(SourceLocation Loc, StringRef Name);
  /// The tokens that a GPU build compiles in place of the branch around \p Loc.
  ArrayRef<RawToken> replacementOf(SourceLocation Loc);
  /// What a macro is to an #if at that place in this parse.
  MacroValue parsedValueOf(StringRef Macro, SourceLocation Loc) {
    return valueIn(Build::Parsed, Macro, Loc);
  }
  /// For when a macro turns out to be a switch.
  void forget() { Files.clear(); }

private:
  enum class Build : uint8_t { Parsed, GpuHostPass, GpuDevicePass };

  /// One branch of a conditional that tests a GPU macro.
  struct Branch {
    unsigned ConditionalBegin;
    unsigned Begin;
    unsigned End;
    LeftOut Status;
    bool IsSkipped;
    bool IsInHostPass = false;
    /// Skipped, and not as the `#else` of `#ifdef USE_CUDA` is in a CUDA build.
    bool IsHidden = false;
  };

  struct FileBranches {
    std::vector<Branch> Branches;
    llvm::StringSet<> HiddenNames;
    llvm::StringSet<> HiddenSpecialisations;
  };

  const FileBranches &branchesOf(FileID File);
  void addConditional(FileID File, const Conditional &Whole);
  bool dependsOnGpu(StringRef Macro, SourceLocation Loc);
  void learnAliasOfDevicePass(StringRef Macro, SourceLocation Loc);
  bool definesForDevicePassAlone(const FileTokens &Text, StringRef Macro);
  MacroValue valueIn(Build Kind, StringRef Macro, SourceLocation Loc);
  bool dropsArguments(const MacroCall &Call);

  const SourceManager &Sources;
  bool IsGpuLanguage;
  SourceTokens &Tokens;
  Macros &AllMacros;
  std::map<FileID, FileBranches> Files;
  /// The macros that were looked at as aliases.
  llvm::StringSet<> Examined;
};

} // namespace clang::tidy::gpu
