#include "checks/fixes/Overlap.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::tidy::gpu {

bool anyOwnedClass(Unit &U, QualType Type,
                   llvm::function_ref<bool(const CXXRecordDecl &)> Test) {
  llvm::SetVector<const CXXRecordDecl *> Owned;
  const auto Add = [&](QualType Each) {
    if (const CXXRecordDecl *Class =
            Each->isReferenceType() ? nullptr : recordOf(Each);
        Class && Class->hasDefinition())
      Owned.insert(Class);
    return false;
  };
  anyPartOf(U, Type, Add);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t I = 0; I < Owned.size(); ++I) {
    const CXXRecordDecl &Class = *Owned[I];
    if (Test(Class))
      return true;
    if ((U.Name.of(&Class).Owner || Class.isInStdNamespace()) &&
        !U.Name.of(&Class).IsCapturable)
      anyTypeWithin(typeDeclaredBy(&Class),
                    [&](QualType Held) { return anyPartOf(U, Held, Add); });
  }
  return false;
}

/// Whether an object of one type can be accessed as the other.
static bool areAlike(Unit &U, QualType A, QualType B) {
  if (recordOf(A) && recordOf(B))
    return recordOf(A)->getLocation() == recordOf(B)->getLocation();
  if ((A->isDependentType() && !recordOf(A)) ||
      (B->isDependentType() && !recordOf(B)))
    return true;
  if (A->isIntegralOrEnumerationType() && B->isIntegralOrEnumerationType())
    return U.Context.getTypeSize(A) == U.Context.getTypeSize(B);
  return (A->isPointerType() && B->isPointerType()) ||
         U.Context.hasSameUnqualifiedType(A, B);
}

static bool holds(Unit &U, QualType Outer, QualType Inner) {
  Inner = U.Context.getBaseElementType(Inner);
  return anyPartOf(U, Outer,
                   [&](QualType Part) { return areAlike(U, Part, Inner); });
}

/// `values = others` writes to the elements, and `double &dt` may be one.
static bool holdsOrOwns(Unit &U, QualType Outer, QualType Inner) {
  return holds(U, Outer, Inner) ||
         anyOwnedClass(U, Outer, [&](const CXXRecordDecl &Class) {
           return U.Name.of(&Class).Owner && !canBeDereferenced(&Class) &&
                  anyTypeWithin(typeDeclaredBy(&Class), [&](QualType Held) {
                    return !Held->isFunctionType() && !Held->isVoidType() &&
                           holds(U, Held, Inner);
                  });
         });
}

static bool isBytes(QualType Type) {
  return Type->isVoidType() || Type->isCharType() || Type->isStdByteType();
}

/// As for a Fortran module's variable, which so may have two names.
static bool hasOtherSymbol(const VarDecl &Global) {
  return Global.hasAttr<AsmLabelAttr>() || Global.hasAttr<AliasAttr>();
}

bool mayOverlap(Unit &U, const Store &Written, const VarDecl &Variable) {
  const QualType Own = Variable.getType().getNonReferenceType();
  if (!Variable.getType()->isReferenceType()) {
    if (Written.Within || Own.isConstQualified())
      return declaresSameEntity(Written.Within, &Variable) ||
             (Written.Within && Written.Within->hasGlobalStorage() &&
              (hasOtherSymbol(*Written.Within) || hasOtherSymbol(Variable)));
    if (Written.Field)
      return holds(U, Own, typeDeclaredBy(Written.Field->getParent()));
  }
  return mayOverlap(U, Written, Own);
}

bool mayOverlap(Unit &U, const Store &Written, QualType Anywhere) {
  return Written.Type.isNull() ||
         (isBytes(Written.Type) && !Written.Field && !Written.IsVariable) ||
         holdsOrOwns(U, Written.Type, Anywhere) ||
         holds(U, Anywhere, Written.Type);
}

bool mayOverlap(Unit &U, const Store &Written,
                ArrayRef<const FieldDecl *> Member) {
  const QualType Type = Written.Type;
  if (Type.isNull())
    return true;
  const FieldDecl &Leaf = *Member.back();
  const QualType LeafType = Leaf.getType().getNonReferenceType();
  const bool IsBytes = isBytes(Type);
  const bool IsInUnion = llvm::any_of(Member, [](const FieldDecl *F) {
    const RecordDecl *Holder = F->getParent();
    while (!Holder->isUnion() && Holder->isAnonymousStructOrUnion())
      Holder = cast<RecordDecl>(Holder->getParent());
    return Holder->isUnion();
  });
  // The referent of `double &m_rate` may be any double at all.
  if (Leaf.getType()->isReferenceType())
    return mayOverlap(U, Written, LeafType);
  if (holdsOrOwns(U, Type, typeDeclaredBy(Leaf.getParent())))
    return true;
  if (Written.IsVariable)
    return false;
  if (IsInUnion)
    return true;
  // An array of reals is often cast to one of complex numbers.
  if (!Written.Field)
    return IsBytes || holds(U, LeafType, Type) ||
           (LeafType->isArrayType() && !Written.Within &&
            holds(U, Type, LeafType));
  return Written.Field->getLocation() == Leaf.getLocation() ||
         holds(U, LeafType, typeDeclaredBy(Written.Field->getParent()));
}

} // namespace clang::tidy::gpu
