// Whether code can reach a member or a variable other than by its name.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/fixes/Overlap.h"

namespace clang::tidy::gpu {

bool isMutableGlobal(const VarDecl *Variable);

/// A described one, or a class derived from it.
bool isContainer(Unit &U, const CXXRecordDecl *Class);

/// Only its name reaches a local that is never lent out.
bool mayHaveAlias(Unit &U, const VarDecl &Variable);

/// Whether this file lets out the address of any of \p Reads. \p ByReference
/// also counts a reference that a function is only lent.
bool addressEscapes(Unit &U, const ReadSet &Reads, bool ByReference);

/// Whether a View of this file may lie elsewhere than its type says.
bool mayLayViewsOverMemory(Unit &U);

/// Tells the other files which of their members this one lets out for good.
void offerLentMembers(Analysis &A);
/// Those of \p Reads that the other files tell of.
SmallVector<const FieldDecl *, 1> lendableElsewhere(Unit &U,
                                                    const ReadSet &Reads);

/// In neither way, and by no code that is not seen.
bool isNeverLent(Unit &U, const ReadSet &Reads);

} // namespace clang::tidy::gpu
