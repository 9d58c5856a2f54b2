// Tries fixes on the text in memory, with every command that reads an edited
// file.
#pragma once

#include "tool/gpu-tidy/run/Runner.h"

namespace clang::tidy::gpu {

/// Text alone only previews a fix; other formats hand it on.
bool exportsFixes(const Options &Given);

/// Withdraws, with a note, each fix that brings an error or a finding, or that
/// leaves its own. Those that stay have passed together. True if the fixed
/// text has findings with fixes, which only --fix lets a fix uncover.
Expected<bool> tryFixes(ArrayRef<Finding *> Findings, bool WithNotes,
                        Runner &Parses, Configurations &Configured,
                        const Options &Given);

} // namespace clang::tidy::gpu
