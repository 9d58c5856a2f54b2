// Makes one method public, which is a matter of judgement.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Empty unless the declaration has its lines to itself.
std::vector<FixItHint> makePublic(Unit &U, const FunctionDecl &Method);

} // namespace clang::tidy::gpu
