#include "checks/analysis/memory/Elsewhere.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/program/Bodies.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

namespace clang::tidy::gpu {

bool carriesAddress(Unit &U, QualType Type) {
  if (Type.isNull())
    return false;
  Type = Type.getNonReferenceType();
  if (const Handle *View = U.Name.handleOf(Type))
    return View->Elements == Handle::Storage::Wrapped;
  // `const char *` is nearly always a label.
  return Type->isPointerType() && !(Type->getPointeeType()->isCharType() &&
                                    Type->getPointeeType().isConstQualified());
}

bool dispatchesOnDevice(Unit &U, const CXXRecordDecl *Class) {
  return anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
    return Each.hasDefinition() && Each.isPolymorphic() &&
           llvm::any_of(Each.methods(), [&](const CXXMethodDecl *Method) {
             return Method->isVirtual() && U.Marks.of(*Method).forDevice();
           });
  });
}

bool isDefinedOnce(const FunctionDecl &Function) {
  const TemplateSpecializationKind Kind =
      Function.getTemplateSpecializationKind();
  // Linkage is slow to work out, so it comes last.
  return !Function.getMostRecentDecl()->isInlined() && !Function.isImplicit() &&
         !Function.isDependentContext() &&
         (Kind != TSK_ImplicitInstantiation || !bodyOwner(Function)) &&
         Function.isExternallyVisible();
}

bool isSharedFunction(Unit &U, const FunctionDecl *Function) {
  return Function && !Function->isImplicit() &&
         !isLambdaCallOperator(Function) &&
         (Function->isExternallyVisible() ||
          (isa<CXXMethodDecl>(Function) &&
           cast<CXXMethodDecl>(Function)->isVirtual())) &&
         !U.Sources.isInSystemHeader(Function->getFirstDecl()->getLocation()) &&
         !U.Name.of(Function).Rule && !U.Name.of(Function).Launches;
}

bool isLinkedCall(Unit &U, const Call &C) {
  return C.Callee && isa<CallExpr>(C.Node) && !C.LaunchesFunction &&
         isSharedFunction(U, C.Callee) && isDefinedOnce(*C.Callee) &&
         !U.Name.of(C.Callee).Flow && !isDispatched(C) &&
         (!isa<CXXMethodDecl>(C.Callee) || C.IsQualified ||
          !cast<CXXMethodDecl>(C.Callee)->isVirtual());
}

bool maySetFields(const CXXMethodDecl &Method) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Method);
  const bool CopiesWhole = Constructor ? Constructor->isCopyOrMoveConstructor()
                                       : Method.isCopyAssignmentOperator() ||
                                             Method.isMoveAssignmentOperator();
  return Method.isUserProvided() && !Method.isDeleted() &&
         !Method.isPureVirtual() && !Method.isStatic() && !Method.isConst() &&
         !isa<CXXDestructorDecl>(Method) && !CopiesWhole;
}

SmallVector<const CXXConstructorDecl *>
constructorsTaking(const CXXRecordDecl &Class, size_t Arguments) {
  SmallVector<const CXXConstructorDecl *> Fitting;
  for (const CXXConstructorDecl *Each : Class.ctors())
    if (maySetFields(*Each) && Each->getMinRequiredArguments() <= Arguments &&
        Arguments <= Each->getNumParams())
      Fitting.push_back(Each);
  return Fitting;
}

SmallVector<const CXXMethodDecl *, 2> slotsOf(const CXXMethodDecl &Method) {
  SmallVector<const CXXMethodDecl *, 2> Slots;
  if (Method.isVirtual())
    Slots.push_back(Method.getCanonicalDecl());
  for (size_t Next = 0; Next < Slots.size();)
    for (const CXXMethodDecl *Base : Slots[Next++]->overridden_methods())
      if (!llvm::is_contained(Slots, Base))
        Slots.push_back(Base);
  return Slots;
}

bool mayBindField(const FunctionDecl &Function, QualType Parameter) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
  return Constructor && Parameter->isReferenceType() &&
         llvm::any_of(Constructor->getParent()->fields(),
                      [&](const FieldDecl *Field) {
                        return Field->getType()->isReferenceType() &&
                               Function.getASTContext().hasSameUnqualifiedType(
                                   Field->getType()->getPointeeType(),
                                   Parameter->getPointeeType());
                      });
}

static bool suitsRole(Unit &U, Elsewhere::Role Is, const FunctionDecl &Function,
                      QualType Type, bool IsReferent) {
  if (Is == Elsewhere::Role::Output) {
    const QualType Target = Type->getPointeeType();
    return !Target.isNull() && !Target.isConstQualified() &&
           carriesAddress(U, Target);
  }
  if (!IsReferent)
    return carriesAddress(U, Type);
  // Most references to classes go to host code, and the sum of them is large.
  const CXXRecordDecl *Class = recordOf(Type);
  const bool IsPlainData =
      Class && Class->hasDefinition() && !Class->isDependentContext() &&
      Class->isAggregate() && Class->isTriviallyCopyable() &&
      !U.Name.of(Class).Library;
  return Type->isReferenceType() &&
         (Is == Elsewhere::Role::Result || IsPlainData ||
          mayBindField(Function, Type) || dispatchesOnDevice(U, Class));
}

std::optional<Elsewhere> cellOf(Unit &U, Elsewhere::Role Is,
                                const FunctionDecl *Function, unsigned Index,
                                Space Side, bool IsReferent) {
  const bool IsResult = Is == Elsewhere::Role::Result;
  if (!Function || (!IsResult && Index >= Function->getNumParams()) ||
      !suitsRole(U, Is, *Function,
                 IsResult ? Function->getReturnType()
                          : Function->getParamDecl(Index)->getType(),
                 IsReferent) ||
      !isSharedFunction(U, Function))
    return std::nullopt;
  if (Function->hasAttr<CUDAGlobalAttr>())
    Side = Space::Device;
  else if (U.Marks.of(*Function).Runs == Space::None)
    Side = Side == Space::Device ? Space::None : Space::Host;
  if (Side == Space::None)
    return std::nullopt;
  return Elsewhere{Is, Function->getCanonicalDecl(), Index, Side, IsReferent};
}

/// The `T *` of `T *&`, `T **`, `T *[3]` or `std::vector<T *>`.
static QualType elementOf(Unit &U, QualType Type) {
  if (const ArrayType *Array = U.Context.getAsArrayType(Type))
    return Array->getElementType();
  const auto *Container =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(recordOf(Type));
  if (Container && !Type->isReferenceType() && U.Name.handleOf(Type) &&
      Container->getTemplateArgs()[0].getKind() == TemplateArgument::Type &&
      U.Name.handleOf(Type)->Default == Space::Host)
    return Container->getTemplateArgs()[0].getAsType();
  return Type->getPointeeType();
}

std::optional<Elsewhere> cellOfStores(Unit &U, const ValueDecl &Named,
                                      bool OfElements) {
  const QualType Type = Named.getType();
  const auto *Class = dyn_cast<CXXRecordDecl>(Named.getDeclContext());
  if (U.Sources.isInSystemHeader(Named.getLocation()) ||
      !Named.getIdentifier() || Named.isTemplated() ||
      (Class && (Class->isUnion() || Class->isLambda())) ||
      U.Name.of(&Named).Rule ||
      !(OfElements                ? carriesAddress(U, elementOf(U, Type))
        : Type->isReferenceType() ? isa<FieldDecl>(Named)
                                  : carriesAddress(U, Type)))
    return std::nullopt;
  return Elsewhere{Elsewhere::Role::Stored,
                   cast<NamedDecl>(Named.getCanonicalDecl()), OfElements};
}

} // namespace clang::tidy::gpu
