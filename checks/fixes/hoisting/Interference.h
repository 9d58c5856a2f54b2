// Proves that code leaves some memory alone. What is not proved harmless counts
// as a change: any call can reach the object.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/fixes/Overlap.h"
#include "checks/fixes/hoisting/Journey.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu {

/// What other files must not show, if a kernel's stores are to miss its copies.
struct KernelOutputs {
  /// To be the host's: `solver.step(&solver.dt)`.
  std::vector<Origin> Memory;
  /// To be lent out: `Solver() : m_view(m_weights, 4) {}`.
  llvm::SmallSetVector<const FieldDecl *, 2> Members;

  void add(const KernelOutputs &Other) {
    llvm::append_range(Memory, Other.Memory);
    Members.insert(Other.Members.begin(), Other.Members.end());
  }
};

/// What a proof leaves to other files.
struct Provisos {
  /// What they could show, which is taken for granted only if this is given.
  Proof *Awaited = nullptr;
  KernelOutputs *Outputs = nullptr;
};

/// The first thing on \p Way, or in the kernel itself, that may write to one of
/// \p Reads; invalid if nothing can.
SourceLocation findInterference(Analysis &A, const Routine &Kernel,
                                const Journey &Way, const ReadSet &Reads,
                                Provisos Left = {});

/// Copies that are taken as a kernel is made, in place of reads as it runs.
struct EarlyCopies {
  ReadSet Reads;
  /// A copy keeps something alive.
  bool HoldsMemory = false;
  /// The locals that the kernel no longer copies, and so keeps nothing of
  /// alive.
  SmallVector<const VarDecl *, 0> Dropped;
  /// The edit is for a note, so it need only hold for the code that is seen.
  bool IsReviewed = false;
  /// What a message calls them.
  std::string Name;
};

std::optional<Refusal> objectionToEarly(Analysis &A, const Routine &Kernel,
                                        const EarlyCopies &Copies,
                                        Provisos Left = {});

} // namespace clang::tidy::gpu
