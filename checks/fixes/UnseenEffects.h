// What the words of host code that was not parsed show of its effects.
#pragma once

#include "checks/fixes/OtherBuilds.h"

namespace clang::tidy::gpu {

/// Whether it at most computes and prints, and assigns only to what it declares
/// itself. It may also call or launch \p Kernel, a variable that holds one.
bool isPlainlyHarmless(Unit &U, const Excerpt &Unseen, StringRef Kernel = {});

bool assigns(const RawToken &T);
/// A keyword after which a name is used, and not declared, as `return` or
/// `and`.
bool precedesOperand(const RawToken &T);

} // namespace clang::tidy::gpu
