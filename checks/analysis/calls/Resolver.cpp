#include "checks/analysis/calls/Resolver.h"
#include "clang/AST/Attr.h"

namespace clang::tidy::gpu {

bool isDispatched(const Call &C) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.named());
  if (!Method || C.IsQualified || !Method->isVirtual() ||
      Method->hasAttr<FinalAttr>() || Method->getParent()->isEffectivelyFinal())
    return false;
  if (!C.Object)
    return true;
  // A constructor or destructor calls its own class's version.
  if (isa<CXXThisExpr>(bare(C.Object)) && C.In && !C.In->Parent &&
      isa_and_nonnull<CXXConstructorDecl, CXXDestructorDecl>(C.In->Function))
    return false;
  if (C.Object->isTypeDependent())
    return C.IsArrow;
  return !Method->getDevirtualizedMethod(C.Object, false);
}

/// A call that needs no virtual table may still run an overrider: that of a
/// variable's own class.
static const FunctionDecl *boundCallee(const Call &C) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.named());
  const FunctionDecl *Overrider =
      Method && Method->isVirtual() && !C.IsQualified && C.Object &&
              !C.Object->isTypeDependent()
          ? Method->getDevirtualizedMethod(C.Object, false)
          : nullptr;
  return Overrider ? Overrider : C.named();
}

static const FunctionDecl *overriderIn(const CXXRecordDecl *Exact,
                                       const Call &C) {
  return Exact ? cast<CXXMethodDecl>(C.named())->getCorrespondingMethodInClass(
                     Exact, true)
               : nullptr;
}

/// A method of a class for a space, which a GPU build specialises.
static bool hasHiddenSpecialisation(Unit &U, const FunctionDecl &Function) {
  return !U.Sources.isInSystemHeader(Function.getLocation()) &&
         U.Name.isInClassForSpace(Function) &&
         U.Branches.hidesSpecialisation(
             Function.getLocation(),
             cast<CXXRecordDecl>(Function.getDeclContext())->getName());
}

Resolution resolve(Unit &U, const Call &C, const CXXRecordDecl *Exact) {
  using Doubt = Resolution::Doubt;
  if (C.Candidates.size() != 1)
    return {nullptr,
            C.Candidates.empty() ? Doubt::Indirect : Doubt::Overloaded};
  const FunctionDecl *Callee =
      isDispatched(C) ? overriderIn(Exact, C) : boundCallee(C);
  if (!Callee)
    return {nullptr, Doubt::Virtual};
  const Routine *Body = U.Code.routineOf(Callee);
  if (!Body)
    return {nullptr, Doubt::Unseen};
  if (U.Branches.byConditionals(Body->location()) != LeftOut::No ||
      U.Branches.isInReplacedHeader(Body->location()) ||
      hasHiddenSpecialisation(U, *Callee))
    return {nullptr, Doubt::Replaced};
  return {Body};
}

const char *describe(Resolution::Doubt Why) {
  switch (Why) {
  case Resolution::Doubt::None:
  case Resolution::Doubt::Indirect:
    return "the function that is called is not known";
  case Resolution::Doubt::Overloaded:
    return "it is not known which overload of '{0}' is called";
  case Resolution::Doubt::Virtual:
    return "'{0}' is virtual";
  case Resolution::Doubt::Unseen:
    return "the body of '{0}' is not seen";
  case Resolution::Doubt::Replaced:
    return "a GPU build has another '{0}'";
  }
  llvm_unreachable("unknown doubt");
}

const CXXRecordDecl *
classForwardedTo(Unit &U, const Call &C,
                 llvm::function_ref<bool(const CXXRecordDecl &)> IsWanted) {
  const FunctionTemplateDecl *Template =
      C.Callee ? C.Callee->getPrimaryTemplate() : nullptr;
  if (!Template || !U.Sources.isInSystemHeader(Template->getLocation()) ||
      !Template->getTemplateParameters()->hasParameterPack())
    return nullptr;
  const auto *Container =
      dyn_cast<ClassTemplateSpecializationDecl>(C.Callee->getDeclContext());
  for (const TemplateArgument &Each :
       Container ? Container->getTemplateArgs().asArray()
                 : C.Callee->getTemplateSpecializationArgs()->asArray())
    if (const CXXRecordDecl *Class =
            Each.getKind() == TemplateArgument::Type
                ? Each.getAsType()->getAsCXXRecordDecl()
                : nullptr;
        Class && Class->hasDefinition() && IsWanted(*Class))
      return Class;
  return nullptr;
}

const CXXRecordDecl *classForwardedTo(Unit &U, const Call &C) {
  return classForwardedTo(U, C, [&](const CXXRecordDecl &Class) {
    return !Class.isLambda() &&
           !U.Sources.isInSystemHeader(Class.getLocation());
  });
}

} // namespace clang::tidy::gpu
