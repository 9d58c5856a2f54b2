// Fixes what a kernel reads from the host, by copies that it can capture. The
// fixes of one function are made together, whichever check asks first, so that
// they share names, braces and capture lists.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

struct KernelFix {
  /// All that one statement needs: its findings have the same edits.
  std::vector<FixItHint> Edits;
  /// Why there is no safe fix. Edits are then the usual ones, if any.
  std::optional<Refusal> Refused;
  /// What the edits do, for a note at Loc.
  std::string Advice;
  SourceLocation Loc;
  /// The copied pointers that may yet lead to host memory, each with a use.
  SmallVector<std::pair<std::string, SourceLocation>, 1> Unjudged;
  /// What other files may know of the pointers that the edits copy or rely on.
  std::vector<std::pair<std::string, Row>> Inquiries;
  /// The proof by which other files can make the usual edits safe, if any.
  Row Awaited = 0;

  bool isUsual() const { return Refused && !Advice.empty(); }
  ArrayRef<FixItHint> usualEdits() const {
    return Refused ? ArrayRef(Edits) : ArrayRef<FixItHint>();
  }
  ArrayRef<FixItHint> safeEdits() const {
    return Refused ? ArrayRef<FixItHint>() : ArrayRef(Edits);
  }
};

/// For a kernel's uses of 'this'.
const KernelFix *fixOfObject(Analysis &A, const Routine &Kernel);
/// For a lambda's captures by reference.
const KernelFix *fixOfCaptures(Analysis &A, const Routine &Kernel);
/// For a local that the kernel captures, but needs only some fields of.
const KernelFix *fixOfCapturedLocal(Analysis &A, const Routine &Kernel,
                                    const NamedDecl &Local);
/// For the chain that starts as \p At does: from a global, a local or a
/// singleton. Null if there is none, or it is not a part of a lambda or a
/// loop's body.
const KernelFix *fixOfHostRead(Analysis &A, Site At);

} // namespace clang::tidy::gpu
