// Adds the copy that a stale mirror, view or half lacks.
#pragma once

#include "checks/fixes/MissingCall.h"
#include "checks/stale-mirror/StaleHalves.h"
#include "checks/stale-mirror/StaleMirrors.h"

namespace clang::tidy::gpu {

OrRefusal<MissingCall> refreshMirror(Unit &U, const StaleMirror &Bug);

/// A mark or a sync, or both; the first is the one to speak of.
OrRefusal<std::vector<MissingCall>> refreshHalf(Unit &U, const StaleHalf &Bug);

} // namespace clang::tidy::gpu
