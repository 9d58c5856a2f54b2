// Answers where a pointer or an object came from.
#pragma once

#include "checks/analysis/memory/Tracer.h"

namespace clang::tidy::gpu {

class Origins {
public:
  Origins(Unit &U, Sides &Where, bool AcrossFiles)
      : U(U), Where(Where), Trace(U, Where, AcrossFiles) {}

  /// \p Side is where the expression is evaluated: a routine can run on both.
  Origin storageOf(Site Object, Space Side);
  Origin pointeeOf(Site Pointer, Space Side, PathRef Inside = {});
  /// The same, but empty for a null pointer.
  Origin pointeeOrNull(Site Pointer, Space Side);
  /// Where that is not seen, what the pointee's class says of a pointer that
  /// the device is to use.
  Origin pointeeOnDevice(Site Pointer, Space Side);
  /// Of the object on which the host calls a method with a `pooled` rule.
  Origin elementsOfPooled(const Call &C);
  /// The object of a member access or method call; a null node means 'this'.
  Origin objectOf(Site Base, bool IsArrow, Space Side);

  /// Host, Both if the device can reach the object, or None if this file does
  /// not show where it lies.
  Space memoryOfThis(const Routine &Method);

  /// A later placement new or bytewise copy that set the object's bytes.
  struct Writer {
    Space Built;
    SourceLocation Loc;
    /// For a copy, the function that copies and the object that it copied.
    const Call *Copy = nullptr;
    SourceLocation SourceLoc;
  };
  /// The side that constructed the object, with the event that decided it.
  Writer builderOf(const Origin &Object, const CXXRecordDecl *Class);

  /// Whether it belongs to a kernel of this very file that nothing launches,
  /// and so builds nothing.
  bool isIdle(const Routine &R) const;

  /// What this file puts into a cell of stores, an output or a result.
  Origin contributionTo(const Elsewhere &Cell);
  /// Memory of other files that this one registers, or builds an object in.
  struct Rewrite {
    Origin Target;
    /// None for a registration.
    Writer By;
  };
  ArrayRef<Rewrite> rewritesElsewhere();

private:
  Origin withSharing(Origin Found);
  Origin finish(Origin Found);
  void findWriters();
  void addWriter(Site At, Space Side);
  void record(const Origin &Target, const Writer &By);
  Space memoryOfConstruction(Site Made);

  Unit &U;
  Sides &Where;
  Tracer Trace;

  bool HasWriters = false;
  llvm::DenseMap<const void *, SmallVector<Writer, 1>> Writers;
  llvm::DenseSet<const void *> Registered;
  std::vector<Rewrite> Rewrites;
  /// Classes that are built in memory that could not be traced.
  SmallVector<std::pair<const CXXRecordDecl *, Space>, 2> PlacedElsewhere;
};

} // namespace clang::tidy::gpu
