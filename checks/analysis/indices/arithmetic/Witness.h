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

} // namespace clang::tidy::gpu::indices
