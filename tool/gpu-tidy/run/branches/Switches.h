// Finds the fewest changes to macros that a build could make, and that lead the
// preprocessor to a place which it skipped.
#pragma once

#include "tool/gpu-tidy/run/branches/MacroRules.h"

namespace clang::tidy::gpu {

class Switches {
public:
  Switches(Unit &U, MacroRules &Rules,
           llvm::function_ref<bool(SourceLocation)> IsInProject)
      : U(U), Rules(Rules), IsInProject(IsInProject) {}

  /// Empty if there are none. \p Skipped is the one of \p Goal that this parse
  /// turned away from.
  MacroChanges toReach(const Nest &Goal, const IfBranch &Skipped);

private:
  using Change = std::pair<StringRef, MacroValue>;
  using Test = llvm::function_ref<bool(const MacroChanges &)>;

  bool canBeSet(StringRef Macro, SourceLocation Loc);
  bool isSwitchInHeader(StringRef Macro, const MacroRules::Definition &Written);
  void addChanges(StringRef Macro, const IfBranch &Tested,
                  std::vector<Change> &Into);
  void addChanges(const Nest &Goal, std::vector<Change> &Into);
  const Nest *refusalOf(const MacroChanges &Changes);
  void dropAlternatives(MacroChanges &Changes, SourceLocation Loc, Test Works);

  Unit &U;
  MacroRules &Rules;
  llvm::function_ref<bool(SourceLocation)> IsInProject;
  std::optional<bool> CommandHasMarker;
};

/// As MacroSetting reads them, sorted by name.
std::vector<std::string> asSettings(Unit &U, const MacroChanges &Changes);

} // namespace clang::tidy::gpu
