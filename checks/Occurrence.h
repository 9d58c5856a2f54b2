// Bugs with one remedy, such as the members that one kernel reads, show as one
// warning. Each is still a bug of its own, which only its own NOLINT or line of
// a baseline excuses.
#pragma once

#include "checks/analysis/facts/Facts.h"
#include "clang/Basic/SourceLocation.h"
#include <string>
#include <tuple>

namespace clang::tidy::gpu {

/// What the bugs of one group have in common.
using GroupKey = std::tuple<SourceLocation, SourceLocation, unsigned>;

struct Occurrence {
  SourceLocation Loc;
  GroupKey Group;
  /// The group's warning has one note for each other subject.
  std::string Subject;
  std::string AsNote;
  Proviso Depends;
};

/// For a program that gets a warning for each, and groups them itself.
struct GroupedWarning {
  StringRef Check;
  Occurrence Own;
  /// Of the group's first warning.
  SourceLocation First;
};

/// For a program that links files, and so settles the warning itself.
struct ProvisionalWarning {
  StringRef Check;
  SourceLocation Loc;
  Proviso Depends;
  /// The member that a fix copies, or the marker that it adds.
  std::string Subject;
};

struct Unit;

struct WarningListener {
  /// If set, the checks read it in place of one of their own.
  Unit *Indexed = nullptr;
  /// Without it, no facts are gathered for other files.
  bool LinksFiles = false;
  std::vector<GroupedWarning> Grouped;
  std::vector<ProvisionalWarning> Provisional;
};

} // namespace clang::tidy::gpu
