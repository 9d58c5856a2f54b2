// What the checks on races say alike.
#pragma once

#include "checks/analysis/indices/races/Race.h"
#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

/// "reads", "writes", "updates" or "atomically updates".
StringRef verbOf(const Event &Access);

/// The calls from the kernel to the event, innermost first.
SmallVector<const Frame *, 2> callsTo(const Trace &In, const Event &At);

/// The library's words under that key of 'remedy', with \p Arguments for `{0}`
/// and `{1}`; empty if it has none.
std::string remedyOf(const Trace &In, const std::string &Key,
                     StringRef First = {}, StringRef Second = {});

} // namespace clang::tidy::gpu::indices
