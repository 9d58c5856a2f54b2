// Memory that is used after its end, or that ends after its library's.
#pragma once

#include "checks/analysis/flow/Paths.h"

namespace clang::tidy::gpu {

/// The cause releases the memory, and the use is part of work queued later.
std::vector<flow::Meeting> findDanglingWork(Analysis &A);

/// The cause shuts the library down, and the use is the end of the owner.
std::vector<flow::Meeting> findLateReleases(Analysis &A);

} // namespace clang::tidy::gpu
