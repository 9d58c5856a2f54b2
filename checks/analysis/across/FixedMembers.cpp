#include "checks/analysis/across/FixedMembers.h"
#include "checks/analysis/calls/Summary.h"
#include "checks/analysis/indices/Extents.h"
#include "checks/analysis/program/Errors.h"

namespace clang::tidy::gpu {

/// `mesh.refine()` changes a member only by way of that member's own.
static bool replacesWhole(Unit &U, const FieldDecl &Field, Site At) {
  const Use Used = U.useOf(At);
  if (!Used.mayWrite() || (!Used.Steps.empty() && Used.Steps.front()))
    return false;
  if (Used.How == Use::Kind::Called && Used.Callee->named()) {
    if (Used.Callee->named()->getOverloadedOperator() == OO_Equal)
      return true;
    if (!U.Name.ofType(Field.getType()).Library)
      return false;
  }
  return effectsOf(U, Used, *At.In).mayWrite();
}

void offerChangeAt(Analysis &A, Site At) {
  Unit &U = A.U;
  const auto Access = asMemberAccess(*At.Node, At.In->Class);
  const FieldDecl *Field = Access ? Access->field() : nullptr;
  if (!Field || U.Sources.isInSystemHeader(Field->getLocation()) ||
      isSmartPointer(U, Field->getType()) ||
      !indices::bearsOnExtents(U, *Field))
    return;
  const bool IsBeingBuilt =
      isa_and_nonnull<CXXConstructorDecl>(At.In->Function) &&
      At.In->Class == Field->getParent() &&
      (!Access->Base || isa<CXXThisExpr>(bare(Access->Base)));
  if (!IsBeingBuilt && replacesWhole(U, *Field, At))
    A.Across.give({Elsewhere::Role::Changes, Field}, maskOf(Trait::Holds), {},
                  {});
}

void offerExtents(Analysis &A) {
  for (const Routine *R : A.U.Code.routines())
    if (const auto *Constructor =
            dyn_cast_or_null<CXXConstructorDecl>(R->Function);
        Constructor && !R->IsTemplate && !hasErrors(A.U, *R) &&
        !A.U.Branches.hides(R->range()))
      for (const auto &[Equal, Loc] : indices::extentsSetBy(A, *R))
        A.Across.give(
            buildingBy(*Constructor, Equal.text()),
            Proof{{{std::nullopt, "", Loc, "the array gets its size here"}}});
}

} // namespace clang::tidy::gpu
