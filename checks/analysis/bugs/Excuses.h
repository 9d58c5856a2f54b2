// Why an access to the other side's memory may never happen in a GPU build.
#pragma once

#include "checks/analysis/bugs/WrongMemory.h"

namespace clang::tidy::gpu {

bool isExcused(Analysis &A, const WrongMemory &Wrong, Site Access);

} // namespace clang::tidy::gpu
