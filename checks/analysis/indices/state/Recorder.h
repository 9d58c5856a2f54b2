// Writes the trace of the launch that is being run. Without one it does
// nothing.
#pragma once

#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

class Recorder : RunPart {
public:
  using RunPart::RunPart;

  /// How far the accesses and the trace have got.
  struct Mark {
    size_t Accesses, Events, Axes;
    unsigned Syncs;
  };
  Mark mark() const;
  void discardSince(const Mark &From);
  /// The same for code that does run, whose barriers must not be overlooked.
  void blurSince(const Mark &From, SourceLocation Loc);
  bool writesSharedSince(const Mark &From) const;
  /// What it depends on whether a thread gets here.
  Sway swayOfPath() const;

  void read(const Region *Element, const Expr *Node);
  void read(const Argument &From) { read(From.Element, From.Node); }
  /// \p Source is null for `++`. Without an operator, it is a plain store.
  void write(const Argument &Target, const Argument *Source,
             std::optional<BinaryOperatorKind> Operator);
  void atomic(const Region *Element, const Expr *Node);
  void sync(Event::Kind Is, SourceLocation Loc);
  /// If a loop wrapper's kernel calls it, it is the user's kernel.
  void enterLambda(const Routine &Body);
  void doubt(SourceLocation Loc, const Twine &Reason);
  /// Nothing more can be said of this launch.
  void giveUp(SourceLocation Loc, const Twine &Reason);

  /// Returns its number; none if there is only one thread along it.
  std::optional<unsigned> addAxis(const Axis &New);
  /// \p Entry is the path before the loop's own conditions.
  Scope *open(const Term &Index, const Term &Taken, const Step *Entry,
              SourceLocation Loc);
  /// Closes all that was opened within \p Outer.
  void closeTo(Scope *Outer);

private:
  Event *add(Event::Kind Is, SourceLocation Loc);
  Event *access(Event::Kind Is, const Region *Element, const Expr *Node);
  void giveBit(const Term &Index, Sway Besides);
};

} // namespace clang::tidy::gpu::indices
