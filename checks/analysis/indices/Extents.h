// Members whose extent is another member, as with `m_heat("heat", m_cells)`.
// One file builds the object, and a kernel in another counts on it.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

struct EqualExtent {
  /// From the class of Count to the view.
  Path View;
  unsigned Dimension;
  const FieldDecl *Count;

  /// The same in all files.
  std::string text() const;
};

/// Whether it can be a step or the count of an EqualExtent.
bool bearsOnExtents(Unit &U, const FieldDecl &Field);

/// Those that hold when the constructor ends, with where each view is sized.
std::vector<std::pair<EqualExtent, SourceLocation>>
extentsSetBy(Analysis &A, const Routine &Constructor);

/// The sizes on the way to an access that the extent of its array, which is
/// unknown, may be equal to.
SmallVector<std::pair<EqualExtent, Term>, 1> guessExtents(Run &Ran,
                                                          const Access &At);

/// What other files must show for it to hold of every object, at all times.
std::optional<Proof> proofOf(const EqualExtent &Equal);

} // namespace clang::tidy::gpu::indices
