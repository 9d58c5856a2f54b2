// Which body a call runs in a GPU build, or why that is not known.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct Resolution {
  enum class Doubt : uint8_t {
    None,
    Indirect,
    /// In a template, or after an error, several overloads remain.
    Overloaded,
    Virtual,
    Unseen,
    /// A GPU build has another body in the place of this one.
    Replaced,
  };

  /// Null unless there is no doubt.
  const Routine *Body = nullptr;
  Doubt Why = Doubt::None;
};

/// \p Exact is the class that the call's object is known to be built as.
Resolution resolve(Unit &U, const Call &C,
                   const CXXRecordDecl *Exact = nullptr);

/// With `{0}` for the callee's name.
const char *describe(Resolution::Doubt Why);

/// Whether the object's virtual table picks the callee.
bool isDispatched(const Call &C);

/// The user's class that a library constructs from the call's arguments, as in
/// `make_unique<Table>(p)` and `tables.emplace_back(p)`; else null.
const CXXRecordDecl *classForwardedTo(Unit &U, const Call &C);
/// The same for any class that is wanted.
const CXXRecordDecl *
classForwardedTo(Unit &U, const Call &C,
                 llvm::function_ref<bool(const CXXRecordDecl &)> IsWanted);

} // namespace clang::tidy::gpu
