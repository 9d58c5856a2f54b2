// Bugs of order with one end or both in a function of another file. Each
// function tells which parts of its arguments it leaves unready, and which it
// takes to be ready; the link step joins the two.
#pragma once

#include "checks/analysis/flow/Paths.h"

namespace clang::tidy::gpu::flow {

enum class Lag : uint8_t {
  /// The other side has newer data.
  Stale,
  /// A kernel may still be writing it.
  Unfinished,
};

/// Adds this file's facts, and gives the bugs that other files may prove. The
/// cause of one may be the end of a call, and its use the start of one.
std::vector<Meeting> linkTimelines(Analysis &A, Lag Kind);

} // namespace clang::tidy::gpu::flow
