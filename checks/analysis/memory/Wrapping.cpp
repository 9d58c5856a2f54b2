#include "checks/analysis/memory/Wrapping.h"
#include "checks/analysis/calls/Resolver.h"

namespace clang::tidy::gpu {

bool makesView(Unit &U, const Call &C) {
  const auto IsView = [&](const CXXRecordDecl &Class) {
    return U.Name.of(&Class).AsHandle && U.Name.of(&Class).IsCapturable;
  };
  return !C.Node->isInstantiationDependent() &&
         (anyInHierarchy(recordOf(C.Node->getType()), IsView) ||
          classForwardedTo(U, C, IsView));
}

bool isLabel(const Expr &First, QualType View) {
  if (isa<StringLiteral, PredefinedExpr>(First))
    return true;
  const QualType Given = First.getType();
  if (!Given->getPointeeOrArrayElementType()->isCharType())
    return false;
  const auto *Class =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(recordOf(View));
  const QualType Element =
      Class && Class->getTemplateArgs()[0].getKind() == TemplateArgument::Type
          ? Class->getTemplateArgs()[0].getAsType()->getPointeeType()
          : QualType();
  return !Given->isPointerType() || Element.isNull() ||
         !Element->isCharType() ||
         (Given->getPointeeType().isConstQualified() &&
          !Element.isConstQualified());
}

/// As `view_wrap(values)` and `forward_as_tuple(values, 4)` do.
static bool packsAddress(Unit &U, QualType Type) {
  const auto *Class =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(recordOf(Type));
  const auto IsAddress = [](const TemplateArgument &Each) {
    return Each.getKind() == TemplateArgument::Type &&
           Each.getAsType().getNonReferenceType()->isPointerType() &&
           !Each.getAsType()
                .getNonReferenceType()
                ->getPointeeType()
                ->isAnyCharacterType();
  };
  return Class && U.Name.of(Class).Library &&
         Class->getTemplateArgs().size() == 1 &&
         Class->getTemplateArgs()[0].getKind() == TemplateArgument::Pack &&
         llvm::any_of(Class->getTemplateArgs()[0].pack_elements(), IsAddress);
}

/// `view.assign_data(values)`
static bool changesView(Unit &U, const Call &C) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
  return Method && C.Object && !Method->isConst() &&
         U.Name.of(Method->getParent()).AsHandle &&
         U.Name.of(Method->getParent()).IsCapturable;
}

const Expr *memoryWrappedBy(Unit &U, const Call &C) {
  const QualType Made = C.Node->getType();
  const auto IsMemory = [&](const Expr *Given) {
    const QualType Type = Given->getType();
    if (Type->isPointerType() || Type->isArrayType())
      return !isLabel(*bare(Given), Made);
    const Handle *Span = U.Name.handleOf(Type);
    return Span ? Span->Elements == Handle::Storage::Wrapped &&
                      Span != U.Name.handleOf(Made)
                : packsAddress(U, knownTypeOf(Given));
  };
  if (!makesView(U, C) && !changesView(U, C))
    return nullptr;
  const auto *Found = llvm::find_if(C.Arguments, IsMemory);
  return Found == C.Arguments.end() ? nullptr : *Found;
}

bool isUnmanaged(Unit &U, QualType Type) {
  struct Answers : llvm::DenseMap<const void *, bool> {};
  const Handle *Kind = U.Name.handleOf(Type);
  const StringRef Word = Kind ? StringRef(Kind->Unmanaged) : "";
  const auto [Known, IsNew] = U.memo<Answers>().try_emplace(Type.getTypePtr());
  for (QualType Last; IsNew && !Word.empty() && !Known->second && Last != Type;
       Last = std::exchange(Type, Type.getSingleStepDesugaredType(U.Context)))
    Known->second = StringRef(Type.getAsString()).contains(Word);
  return Known->second;
}

} // namespace clang::tidy::gpu
