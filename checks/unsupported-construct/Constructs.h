// Parts of C++ that device code does not have.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct UnsupportedConstruct {
  enum class Kind : uint8_t {
    Throw,
    Try,
    DynamicCast,
    TypeId,
    ThreadLocal,
    VariableLengthArray,
    DynamicStatic,
  };

  Kind Is;
  SourceLocation Loc;
  /// The variable, for the last three kinds.
  const VarDecl *Declared = nullptr;
  /// It stands in a branch of `if constexpr` that a GPU build may discard.
  bool MayBeDiscarded = false;
  const Routine *In = nullptr;
  /// Whose marker or launcher makes it device code; may be null.
  const Description *Library = nullptr;
  const CXXThrowExpr *Thrown = nullptr;
};

/// With \p ForNvcc, also in marked code that no kernel reaches.
std::vector<UnsupportedConstruct> findUnsupportedConstructs(Analysis &A,
                                                            bool ForNvcc);

} // namespace clang::tidy::gpu
