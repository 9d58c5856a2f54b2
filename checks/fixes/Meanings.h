// A macro may expand one word of its argument to several things. An edit
// changes them all.
#pragma once

#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

/// Whether the parse of \p Function has a word of \p Text in two roles, as
/// `t` in `[](double t) { return e; }(1) - e`, where `e` takes it.
bool hasSeveralMeanings(Unit &U, Span Text, const Routine &Function);

} // namespace clang::tidy::gpu
