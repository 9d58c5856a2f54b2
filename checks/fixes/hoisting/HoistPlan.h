// What one kernel needs copied, and where; the names are not chosen yet.
#pragma once

#include "checks/fixes/Slot.h"
#include "checks/fixes/hoisting/Interference.h"
#include "checks/fixes/hoisting/Subjects.h"

namespace clang::tidy::gpu {

struct Hoist {
  MemberCopy Copy;
  /// Each spelling in the file.
  SmallVector<Span, 2> Uses;
  /// A macro names or quotes the member, so the local must take its very name.
  bool MustKeepName = false;
  /// The local is a reference, which the kernel's capture copies. A view then
  /// lives no longer than the kernel, and an array does not decay.
  bool IsReference = false;
  /// A reference to it would be a constant, which no lambda captures.
  bool NeedsAddress = false;
  /// No use is sure to be compiled whenever the copy is.
  bool MayBeUnused = true;
  bool IsUnjudged = false;
};

struct HoistPlan {
  const Kernel *Of;
  Slot Place;
  std::vector<Hoist> Hoists;
  /// The methods that become static, by name, and the edits for that.
  SmallVector<std::string, 0> Statics;
  std::vector<FixItHint> StaticEdits;
  /// Something that gets no copy, such as a static member, still uses 'this'.
  bool KeepsThis = true;
  bool CopiesCaptures = false;
  /// What other files must show for the plan to be safe.
  Proof Awaited;
  /// What the kernel writes, of which they must show no part to be the host's.
  KernelOutputs Outputs;

  const Routine &kernel() const { return *Of->Body; }
  /// What the copies add to the kernel's arguments, views aside.
  int64_t bytes(Unit &U) const;
  /// \p Other is for another subject of the same kernel.
  void add(const HoistPlan &Other);
};

/// See SteadyText.h.
std::optional<Refusal> objectionToWordsOf(Analysis &A, const HoistPlan &Plan);

/// Whether a local takes the place of the text that holds \p Name.
bool isHoisted(Unit &U, const HoistPlan &Plan, const Expr &Name);

enum class Daring : uint8_t {
  /// Follows the pointers that the host is proved able to follow.
  Proved,
  /// Follows no pointer.
  Shallow,
  /// Also follows those that other files may prove.
  Awaiting,
  /// Makes the usual edit, also where that needs the user's judgement.
  Usual,
};

/// \p Versions are the kernel's template and all its instantiations.
OrRefusal<HoistPlan> planHoists(Analysis &A, HoistPlan Empty,
                                ArrayRef<const Routine *> Versions,
                                const HoistSubject &Subject, Daring How);

} // namespace clang::tidy::gpu
