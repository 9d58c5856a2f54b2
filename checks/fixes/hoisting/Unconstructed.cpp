#include "checks/fixes/hoisting/Unconstructed.h"
#include "checks/analysis/program/Bodies.h"
#include "checks/fixes/Warnings.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu {

static bool isInMemberInitializer(Unit &U, const Call &C) {
  const Routine &Around = C.In->outermost();
  return isa_and_nonnull<FieldDecl>(Around.Initialized) ||
         (isa_and_nonnull<CXXConstructorDecl>(Around.Function) &&
          U.isBefore(C.NameLoc, Around.Roots.back()->getBeginLoc()));
}

static bool runsFromMemberInitializer(Unit &U, const Routine &Method) {
  llvm::SmallSetVector<const Routine *, 4> Reached;
  Reached.insert(&Method);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t I = 0; I < Reached.size(); ++I)
    for (const Call *C : U.Code.callersOf(*Reached[I])) {
      if (!isa_and_nonnull<CXXThisExpr>(bare(C->Object)))
        continue;
      if (isInMemberInitializer(U, *C))
        return true;
      Reached.insert(&C->In->outermost());
    }
  return false;
}

static bool hasUnseenConstructor(const CXXRecordDecl &Class) {
  return llvm::any_of(Class.ctors(), [](const CXXConstructorDecl *Each) {
    return Each->isUserProvided() && !bodyOwner(*Each);
  });
}

bool mayCopyUnconstructed(Unit &U, const MemberCopy &Copy) {
  if (!Copy.Type.isDestructedType())
    return false;
  const Routine &Method = Copy.Leaf.In->outermost();
  if (Copy.isWholeObject())
    return hasUnseenConstructor(*Method.Class) ||
           runsFromMemberInitializer(U, Method);
  const bool IsInUnion = llvm::any_of(Copy.Chain, [](const NamedDecl *Step) {
    const auto *Field = dyn_cast<FieldDecl>(Step);
    return Field && Field->getParent()->isUnion();
  });
  return IsInUnion ||
         (Copy.startsAtMember() && isUnderCondition(U, Copy.Leaf) &&
          runsFromMemberInitializer(U, Method));
}

bool mayWarnOfUnsetMember(Unit &U, const MemberCopy &Copy) {
  const FieldDecl *Field = Copy.leafField();
  if (!Field || Field->hasInClassInitializer() ||
      Copy.Type.isDestructedType() ||
      !(makesErrorOf(U, "uninitialized", {"all", "extra"}) ||
        makesErrorOf(U, "maybe-uninitialized", {"all", "extra"})))
    return false;
  const auto &Class = *cast<CXXRecordDecl>(Field->getParent());
  // GCC cannot look into one that another file defines.
  const auto LeavesUnset = [&](const CXXConstructorDecl *Each) {
    const auto *Body = cast_or_null<CXXConstructorDecl>(bodyOwner(*Each));
    return Body && !Each->isCopyOrMoveConstructor() &&
           llvm::none_of(Body->inits(), [&](const CXXCtorInitializer *Set) {
             return Set->isDelegatingInitializer() ||
                    (Set->isWritten() && Set->getMember() &&
                     Set->getMember()->getLocation() == Field->getLocation());
           });
  };
  return isUnderCondition(U, Copy.Leaf) &&
         (!Class.hasUserDeclaredConstructor() ||
          llvm::any_of(Class.ctors(), LeavesUnset));
}

} // namespace clang::tidy::gpu
