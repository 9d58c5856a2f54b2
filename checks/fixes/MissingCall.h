// Adds the copy, mark or wait that a timeline lacks.
#pragma once

#include "checks/analysis/flow/Paths.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

struct MissingCall {
  /// As it should read.
  std::string Text;
  FixItHint Edit;
};

/// Puts \p Text before \p Before, where it runs least often and is still apart
/// from each of \p Apart. The \p Named must be in scope there.
OrRefusal<MissingCall> insertCall(Unit &U, const flow::Event &Before,
                                  ArrayRef<const Expr *> Apart,
                                  ArrayRef<const ValueDecl *> Named,
                                  std::string Text);

/// Puts \p Text before or after the outermost statement around \p Named in
/// which that means one thing and the device is left alone.
std::optional<FixItHint> insertBeside(Unit &U, Site Named, bool After,
                                      const std::string &Text);

/// The wait for the cause's work, before the use.
OrRefusal<MissingCall> insertWait(Unit &U, const flow::Meeting &Bug);

/// The variable, or the member of 'this', that names the object; or null.
const ValueDecl *plainNameOf(const flow::Timeline &Line,
                             const flow::Tracked &Object);

/// The name in quotes, or else \p Otherwise.
std::string quotedName(const flow::Tracked &Object, StringRef Otherwise);

} // namespace clang::tidy::gpu
