// Tells which names in a project's own descriptions stand for something.
#pragma once

#include "checks/analysis/program/Unit.h"
#include <map>

namespace clang::tidy::gpu {

/// For each "<description>: <name>", whether this parse may have such a name.
std::map<std::string, bool> findDescribedNames(Unit &U, Preprocessor &PP);

} // namespace clang::tidy::gpu
