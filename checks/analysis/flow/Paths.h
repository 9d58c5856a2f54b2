// Questions about the paths of a timeline. A bug needs a cause, a use, and no
// remedy on any path between the two.
#pragma once

#include "checks/analysis/flow/Timeline.h"
#include <array>
#include <set>

namespace clang::tidy::gpu::flow {

using EventTest = llvm::function_ref<bool(const Event &)>;

/// What an event does to the question that a cause has opened.
enum class Bearing : uint8_t {
  None,
  /// It is a later cause, from which the same uses are found.
  Repeats,
  Settles,
  /// It is not seen, and may settle it.
  MaySettle,
  /// From here on it is about other memory.
  Voids,
};

/// A use that comes after a cause.
struct Meeting {
  const Timeline *Line;
  const Tracked *Object;
  const Event *Cause;
  const Event *Use;
  /// What other files must show for it to be a bug.
  Proviso Depends;

  /// The use is in a later pass of a loop.
  bool needsNextPass() const;
  /// Both are in one loop.
  bool sharesLoop() const;
};

struct Inquiry {
  /// No use comes after this event, except by a loop.
  unsigned Horizon;
  llvm::function_ref<Bearing(const Event &)> BearingOf;
  llvm::function_ref<bool(const Meeting &)> IsMisuse;
  /// Of a use that is no proved misuse: why it is not proved harmless either,
  /// or null.
  llvm::function_ref<const char *(const Meeting &)> DoubtAbout = nullptr;
  /// A function that leaves the device alone cannot settle it.
  bool AsksOtherFiles = false;
  /// Why the cause may have done no harm, or null.
  const char *DoubtOfCause = nullptr;
};

/// Adds the misuses that surely follow \p Cause. One that something unseen may
/// excuse goes to the ledger instead.
void findMisuses(Analysis &A, const Timeline &Line, const Tracked &Object,
                 const Event &Cause, const Inquiry &Asked,
                 std::vector<Meeting> &Found);

/// Enters the uses in the ledger. False if they cannot be judged, since the
/// timeline may not hold all that happens to one of the objects.
bool askAbout(Analysis &A, const Timeline &Line, ArrayRef<unsigned> Uses,
              ArrayRef<const Tracked *> Objects);

/// Whether code for GPU builds that this parse skipped mentions the name.
bool hidesName(Unit &U, const Timeline &Line, StringRef Name);

/// Keeps the first for each cause and use: a helper's own bug shows again in
/// each caller.
template <typename Finding> void dropRepeats(std::vector<Finding> &Found) {
  const auto PlaceOf = [](const Event *E) {
    return std::pair(E->Loc, E->By ? E->By->Loc : SourceLocation());
  };
  std::set<std::array<std::pair<SourceLocation, SourceLocation>, 2>> Seen;
  llvm::erase_if(Found, [&](const Meeting &Each) {
    return !Seen.insert({PlaceOf(Each.Cause), PlaceOf(Each.Use)}).second;
  });
}

/// Where code that is not seen may do anything to the object.
SmallVector<unsigned> exposuresOf(const Timeline &Line, const Tracked &Object);

/// The events up to \p Horizon that can follow one of \p Starts. A path ends
/// with the first that \p Stops.
llvm::DenseSet<unsigned> eventsAfter(const Timeline &Line,
                                     ArrayRef<unsigned> Starts,
                                     unsigned Horizon,
                                     EventTest Stops = nullptr);

/// The positions of the object's events for which \p Holds.
SmallVector<unsigned> eventsWhere(const Timeline &Line, const Tracked &Object,
                                  EventTest Holds);

/// Whether \p At may run only before the others, as under `if (step == 0)`.
bool mayPrecedeAll(const Timeline &Line, const Event &At,
                   ArrayRef<unsigned> Others);

/// Whether a pass of the loop around \p At undoes, for the next pass, what only
/// code outside the loop does: `mark(); for (...) { write(); sync(); }`.
bool isUndoneByEarlierPass(const Timeline &Line, const Event &At,
                           ArrayRef<unsigned> Doing,
                           ArrayRef<unsigned> Undoing);

/// Why a write to one of two copies may leave the \p Other up to date, or null.
const char *doubtAboutWrite(Unit &U, const Timeline &Line, const Event &Write,
                            const Tracked &Other);

/// The control flow has paths that the conditions on them rule out.
bool canRunTogether(Unit &U, const Meeting &M);

/// Whether a parameter or a member switches between the function's ways.
bool hasSwitch(Unit &U, const Routine &Function);

/// A GPU build, or this caller of a helper, may never get there.
bool isDoubtful(Unit &U, const Event &E);

/// Whether two accesses are of different fields, or of different constant
/// indices in one slice.
bool areApart(const Event &Write, const Expr *Written, const Event &Use,
              const Expr *Used);

inline constexpr const char *MayNotWrite =
    "it is not known whether the work before it writes the memory";
/// For accesses that neither are apart nor overlap.
inline constexpr const char *MayBeOtherElements =
    "it and the work before it may concern different elements";

/// Whether two accesses surely meet in some element. The slices are those that
/// each goes through.
bool overlap(const Event &Write, const Expr *Written, const Event &Use,
             const Expr *Used);

} // namespace clang::tidy::gpu::flow
