// Where a kernel's text names its object although this parse has no use there:
// under a skipped #if, in a disabled assert, in another definition of a macro.
#pragma once

#include "checks/analysis/bugs/ThisCaptures.h"
#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

struct UnseenUse {
  /// Empty for 'this' as a whole.
  StringRef Member;
  /// With its `this->`. Empty in the body of a macro.
  std::optional<Span> Text;
  SourceLocation Loc;
  /// Its neighbours, as in `i < m_n`, show that a number would only be read.
  bool IsOperand = false;
  /// As in `m_u(i)`, `m_p[i]` and `m_p->x`: a view or pointer would only be
  /// read.
  bool IsIndexed = false;
  /// 2 in `m_w[i][j]`.
  unsigned Subscripts = 0;
};

/// \p Seen are the uses of 'this' in every version of the kernel's function.
SmallVector<UnseenUse> unseenUsesIn(Unit &U, const Routine &Kernel,
                                    ArrayRef<ThisUse> Seen);

} // namespace clang::tidy::gpu
