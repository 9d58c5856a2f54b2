// What fixes ask about the files that lie around a source. It is remembered, so
// that a cached result can be tied to the answers.
#pragma once

#include "checks/analysis/program/Unit.h"
#include "checks/support/Checkout.h"
#include <map>

namespace clang::tidy::gpu {

/// Absolute, and without `..`.
std::string plainPathOf(Unit &U, FileID File);

/// The checkout around \p Folder, in which the caller looks \p Name up.
const Checkout &searchCheckout(Unit &U, StringRef Folder, StringRef Name);

/// By a folder and a name, `Checkout::digestOf` that name.
using NamesSought = std::map<std::string, uint64_t>;
const NamesSought &namesSoughtInCheckout(Unit &U);

} // namespace clang::tidy::gpu
