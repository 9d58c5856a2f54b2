// Answers where a pointer or an object came from.
#pragma once

#include "checks/analysis/memory/Tracer.h"

namespace clang::tidy::gpu {

class Origins {
public:
  Origins(Unit &U, Sides &Where) : U(U), Where(Where), Trace(U, Where) {}

  /// \p Side is where the expression is evaluated: a routine can run on both.
  Origin storageOf(Site Object, Space Side);
  Origin pointeeOf(Site Pointer, Space Side, PathRef Inside = {});
  /// Where that is not seen, what the pointee's class says of a pointer that
  /// the device is to use.
  Origin pointeeOnDevice(Site Pointer, Space Side);
  /// The object of a member access or method call; a null node means 'this'.
  Origin objectOf(Site Base, bool IsArrow, Space Side);

  /// Whether 'this' in \p Method is seen to be valid on the device too.
  bool thisIsShared(const Routine &Method);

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

private:
  Origin finish(Origin Found);
  void findWriters();
  void addWriter(Site At, Space Side);
  Space memoryOfConstruction(Site Made);

  Unit &U;
  Sides &Where;
  Tracer Trace;

  bool HasWriters = false;
  llvm::DenseMap<const void *, SmallVector<Writer, 1>> Writers;
  llvm::DenseSet<const void *> Registered;
  /// Classes that are built in memory that could not be traced.
  SmallVector<std::pair<const CXXRecordDecl *, Space>, 2> PlacedElsewhere;
};

} // namespace clang::tidy::gpu
