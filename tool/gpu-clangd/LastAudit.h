// Gives the checks what the project's last audit found out about other files.
#pragma once

#include "checks/analysis/across/OtherFiles.h"

namespace clang::tidy::gpu {

/// Of a file that has changed since, only its words are known.
KnownFacts factsOfLastAudit(StringRef File, StringRef Text);

} // namespace clang::tidy::gpu
