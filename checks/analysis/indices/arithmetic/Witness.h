// Proves that a launch which reaches an access also reaches it with a bad
// index, whatever the sizes and the data are.
#pragma once

#include "checks/analysis/indices/arithmetic/Prover.h"

namespace clang::tidy::gpu::indices {

/// The conditions under which an access runs.
struct Reach {
  /// Taken to hold somewhere: the launch happens, and no range is empty.
  Conditions Ranges;
  /// The branches that the kernel takes.
  Conditions Guards;
};

struct Witness {
  /// Values for indices, each in terms of sizes and of the later ones. An index
  /// that is left out may be any that reaches the access.
  Point At;
  /// What was taken to hold.
  Conditions Facts;
};

std::optional<Witness> findWitness(Algebra &Math, const Reach &Access,
                                   const Term &Fault);

/// Whether some indices meet all the goals.
struct Meeting {
  enum class Kind : uint8_t {
    Never,
    /// Neither proved nor refuted.
    Unknown,
    /// For some sizes, which these may never be.
    Sometimes,
    Always,
  };

  Kind Is;
  /// Numbers for the indices and the sizes.
  Point Example;
};

/// "Always" is for all sizes that allow the \p Facts, and as many of the
/// \p Hopes as agree with them.
Meeting findMeeting(Algebra &Math, ArrayRef<Term> Goals, ArrayRef<Term> Facts,
                    ArrayRef<Term> Hopes);

} // namespace clang::tidy::gpu::indices
