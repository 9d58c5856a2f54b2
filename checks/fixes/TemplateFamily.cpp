#include "checks/fixes/TemplateFamily.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/OtherBuilds.h"
#include "clang/AST/DeclFriend.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu {

const FunctionDecl &primaryOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern(false);
  return *(Pattern ? Pattern : &Function)->getCanonicalDecl();
}

/// The classes that \p Scope stands for, if it is in a template.
static SmallVector<const DeclContext *> instancesOf(const DeclContext &Scope) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Scope);
  if (!Class || !Class->isDependentContext())
    return {&Scope};
  const NamedDecl *Named = Class;
  if (const auto *Partial =
          dyn_cast<ClassTemplatePartialSpecializationDecl>(Class))
    Named = Partial->getSpecializedTemplate();
  SmallVector<const DeclContext *> All;
  for (const DeclContext *Outer : instancesOf(*Named->getDeclContext()))
    for (const NamedDecl *Each :
         Outer->getRedeclContext()->lookup(Named->getDeclName()))
      if (const auto *Template = dyn_cast<ClassTemplateDecl>(Each))
        llvm::append_range(All, Template->specializations());
      else if (const auto *Nested = dyn_cast<CXXRecordDecl>(Each))
        All.push_back(Nested);
  return All;
}

SmallVector<const FunctionDecl *>
functionsMadeFrom(Unit &U, const FunctionDecl &Primary) {
  if (!Primary.isTemplated())
    return {};
  llvm::SmallSetVector<const FunctionDecl *, 4> All;
  const auto Add = [&](const FunctionDecl *Each) {
    if (Each && !Each->isTemplated() && &primaryOf(*Each) == &Primary)
      All.insert(Each->getCanonicalDecl());
  };
  for (const DeclContext *Scope : instancesOf(*Primary.getDeclContext()))
    for (const Decl *Each : Scope->decls())
      if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Each))
        llvm::for_each(Template->specializations(), Add);
      else
        Add(dyn_cast<FunctionDecl>(Each));
  // A friend is declared in its class, and belongs to the namespace.
  for (const Routine *R : U.Code.routines())
    Add(R->Function);
  return SmallVector<const FunctionDecl *>(All.getArrayRef());
}

bool isExplicitSpecialization(const FunctionDecl &Function) {
  return Function.getTemplateSpecializationKind() == TSK_ExplicitSpecialization;
}

SmallVector<const FunctionDecl *, 4>
declarationsToMark(const FunctionDecl &Function) {
  const bool IsPrimary = declaresSameEntity(&primaryOf(Function), &Function);
  SmallVector<const FunctionDecl *, 4> All;
  // Clang makes up a first declaration for an explicit specialisation.
  for (const FunctionDecl *Each : Function.redecls())
    if (!Each->isImplicit() &&
        (IsPrimary || (isExplicitSpecialization(Function) &&
                       Each->getNumTemplateParameterLists() > 0)))
      All.push_back(Each);
  return All;
}

std::optional<Refusal> objectionToInstance(const FunctionDecl &Made) {
  const std::string Name = "'" + qualifiedName(Made) + "'";
  const auto *Method = dyn_cast<CXXMethodDecl>(&Made);
  if (Method && Method->isVirtual())
    return Refusal{Made.getLocation(),
                   Name + " is virtual in another instantiation"};
  // Clang's CUDA wants a marker on `template float square(float);` too.
  const TemplateSpecializationKind Kind = Made.getTemplateSpecializationKind();
  if (isTemplateExplicitInstantiationOrSpecialization(Kind) &&
      !isExplicitSpecialization(Made) && Made.getPrimaryTemplate())
    return Refusal{Made.getPointOfInstantiation(),
                   Name + " is instantiated explicitly, without the marker"};
  return std::nullopt;
}

void forEachFunction(Unit &U, const DeclContext &Scope,
                     llvm::function_ref<void(const FunctionDecl &)> Visit) {
  for (const Decl *Each : Scope.decls()) {
    if (const auto *Friend = dyn_cast<FriendDecl>(Each))
      Each = Friend->getFriendDecl();
    if (const auto *Template = dyn_cast_or_null<TemplateDecl>(Each))
      Each = Template->getTemplatedDecl();
    if (!Each || U.Sources.isInSystemHeader(Each->getLocation()))
      continue;
    if (const auto *Function = dyn_cast<FunctionDecl>(Each))
      Visit(*Function);
    else if (const auto *Inner = dyn_cast<DeclContext>(Each))
      forEachFunction(U, *Inner, Visit);
  }
}

/// `friend T dot<>(Vec, Vec);` in a template is no redeclaration to Clang.
static const FunctionDecl *unmarkedFriendNaming(Unit &U,
                                                const FunctionDecl &Primary) {
  const auto &Unmarked = U.once([&] {
    std::vector<const FunctionDecl *> Friends;
    forEachFunction(U, *U.Context.getTranslationUnitDecl(),
                    [&](const FunctionDecl &Each) {
                      if (Each.getFriendObjectKind() &&
                          !Each.isThisDeclarationADefinition() &&
                          U.Marks.ofDeclaration(Each).Runs == Space::None)
                        Friends.push_back(&Each);
                    });
    return Friends;
  });
  for (const FunctionDecl *Each : Unmarked)
    if (Each->getDeclName() == Primary.getDeclName() &&
        !declaresSameEntity(Each, &Primary))
      return Each;
  return nullptr;
}

/// Skipped text names the template, or another one that calls it.
static bool
mayBeInstantiatedUnseen(Unit &U, const FunctionDecl &Primary,
                        llvm::DenseSet<const FunctionDecl *> &Seen) {
  if (!Primary.isTemplated() || !Seen.insert(&Primary).second)
    return false;
  // An operator or a constructor is used by way of its class.
  const auto *Method = dyn_cast<CXXMethodDecl>(&Primary);
  if (isInSkippedText(U, shortName(Primary)) ||
      (Method && isInSkippedText(U, shortName(*Method->getParent()))))
    return true;
  for (const FunctionDecl *Each : functionsMadeFrom(U, Primary))
    if (const Routine *Body = U.Code.routineOf(Each))
      for (const Call *C : U.Code.callersOf(*Body))
        if (const FunctionDecl *Caller = C->In->outermost().Function;
            Caller && mayBeInstantiatedUnseen(U, primaryOf(*Caller), Seen))
          return true;
  return false;
}

std::optional<Refusal> objectionToUnseenKin(Unit &U,
                                            const FunctionDecl &Primary) {
  const SourceLocation Loc = Primary.getLocation();
  const std::string Name = "'" + qualifiedName(Primary) + "'";
  if (!alternativesOf(U, Primary).empty())
    return Refusal{Loc, "another build declares " + Name + " elsewhere"};
  llvm::DenseSet<const FunctionDecl *> Seen;
  if (mayBeInstantiatedUnseen(U, Primary, Seen))
    return Refusal{Loc, "another build may specialise or instantiate " + Name};
  if (const FunctionDecl *Friend = unmarkedFriendNaming(U, Primary))
    return Refusal{Friend->getLocation(), "this friend may be " + Name +
                                              ", and would lack the marker"};
  return std::nullopt;
}

} // namespace clang::tidy::gpu
