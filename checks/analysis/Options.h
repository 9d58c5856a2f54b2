// The options that change what the analysis counts as a bug.
#pragma once

#include <cstdint>

namespace clang::tidy::gpu {

/// Ordered by how much is shared.
enum class UnifiedMemory : uint8_t { None, Managed, System };

struct AnalysisOptions {
  UnifiedMemory Memory = UnifiedMemory::None;
  bool RelaxedConstexpr = true;
  /// Whether the program that runs the checks links files.
  bool AcrossFiles = false;
};

} // namespace clang::tidy::gpu
