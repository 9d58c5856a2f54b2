// Hands each call of a described library to the model that knows it.
#pragma once

#include "checks/analysis/indices/models/Arrays.h"
#include "checks/analysis/indices/models/Launches.h"
#include "checks/analysis/indices/state/Pointers.h"

namespace clang::tidy::gpu::indices {

class LibraryModels : public Models, RunPart {
public:
  LibraryModels(Run &R, Language &Core)
      : RunPart(R), Core(Core), Raw(R), Spans(R), Boxed(R), Indexed(R, Boxed),
        Layout(R), Threaded(R, Layout),
        Launched(R, Core, Boxed, Layout, Threaded) {}

  std::optional<Operand> call(const Call &C, ArrayRef<Argument> All) override;
  const Value *allocate(const Call &C) override;
  const Value *construct(ShapeRole Role, ArrayRef<Argument> Given,
                         SourceLocation Loc) override;
  std::optional<Interval> boundsOfVector(const Argument &Array) override {
    return Indexed.rankOf(Array) == 1U ? Indexed.boundsOf(Array, 0)
                                       : std::nullopt;
  }
  const Value *coordinates(ShapeRole Role) override {
    return Layout.coordinates(Role);
  }
  const Value *sharedBytes() override { return Layout.Known.SharedBytes; }
  void runOnDevice(const Kernel &K, llvm::function_ref<void()> Body) override {
    Launched.runLoopMacro(K, Body);
  }
  std::optional<const Value *> literal(const IntegerLiteral &Number) override {
    return Threaded.literal(Number);
  }
  void emptyStatement(const NullStmt &Empty) override {
    Threaded.emptyStatement(Empty);
  }
  void countedLoop(const Stmt &Loop, Scope *Opened) override {
    Threaded.countedLoop(Loop, Opened);
  }
  void runAlone(const Kernel &K) { Launched.runAlone(K); }

private:
  ShapeRole roleOfCall(const Call &C);
  const Value *combineIndices(const Call &C, ArrayRef<Argument> All);
  std::optional<Operand> callShaped(const Call &C, ArrayRef<Argument> All);
  std::optional<Operand> resize(const Call &C, ArrayRef<Argument> All);
  std::optional<Operand> make(const Call &C, ArrayRef<Argument> All);
  int64_t sizeOfElement(QualType Pointer) const;

  Language &Core;
  Pointers Raw;
  Ranges Spans;
  Boxes Boxed;
  Arrays Indexed;
  Grid Layout;
  Threads Threaded;
  Launches Launched;
};

} // namespace clang::tidy::gpu::indices
