#include "checks/analysis/program/Parts.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::tidy::gpu {

/// A `std::bitset` hands out references to its words; a view keeps its own.
static bool isOpaque(Unit &U, const CXXRecordDecl &Class) {
  return U.Name.of(&Class).IsCapturable && !Class.isInStdNamespace();
}

bool anyPartOf(Unit &U, QualType Type,
               llvm::function_ref<bool(QualType)> Test) {
  llvm::SmallPtrSet<const CXXRecordDecl *, 8> Opened;
  SmallVector<QualType, 8> Pending{Type};
  while (!Pending.empty()) {
    const QualType Part = U.Context.getBaseElementType(Pending.pop_back_val());
    if (Test(Part))
      return true;
    if (const auto *Complex = Part->getAs<ComplexType>())
      Pending.push_back(Complex->getElementType());
    else if (const auto *Vector = Part->getAs<VectorType>())
      Pending.push_back(Vector->getElementType());
    const CXXRecordDecl *Class =
        Part->isReferenceType() ? nullptr : recordOf(Part);
    if (!Class || !Class->hasDefinition() || isOpaque(U, *Class) ||
        !Opened.insert(Class).second)
      continue;
    for (const CXXBaseSpecifier &Base : Class->bases())
      Pending.push_back(Base.getType());
    for (const FieldDecl *Field : Class->fields())
      Pending.push_back(Field->getType());
  }
  return false;
}

bool isViewOfMemory(Unit &U, QualType Type) {
  const Handle *View = U.Name.handleOf(Type);
  return View && View->Elements != Handle::Storage::Inline;
}

bool isSmartPointer(Unit &U, QualType Type) {
  const Handle *Wrapper = U.Name.handleOf(Type);
  return Wrapper && Wrapper->Elements == Handle::Storage::Wrapped &&
         U.Name.ofType(Type).Owner && !Type->isReferenceType();
}

} // namespace clang::tidy::gpu
