#include "checks/analysis/memory/Classes.h"

namespace clang::tidy::gpu {

const FunctionDecl *ownAllocatorOf(const CXXRecordDecl *Class) {
  if (!Class)
    return nullptr;
  const auto Found = lookUpMember(
      Class,
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_New));
  return Found.empty() ? nullptr : Found.front()->getAsFunction();
}

bool hasManagedBase(Unit &U, const CXXRecordDecl *Class) {
  return anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
    return U.Name.of(&Each).IsManagedBase;
  });
}

bool mayAllocateItself(Unit &U, const CXXRecordDecl *Class) {
  return ownAllocatorOf(Class) ||
         !lookUpMember(Class, U.Context.DeclarationNames.getCXXOperatorName(
                                  OO_Array_New))
              .empty() ||
         hasManagedBase(U, Class) ||
         anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
           return !U.Sources.isInSystemHeader(Each.getLocation()) &&
                  (U.Branches.hides(Each.getSourceRange(), "operator") ||
                   U.Branches.ofToken(Each.getLocation()) != LeftOut::No);
         });
}

static SmallVector<const CXXConstructorDecl *, 4>
declaredConstructors(const CXXRecordDecl &Class) {
  SmallVector<const CXXConstructorDecl *, 4> Found;
  for (const Decl *Member : Class.decls())
    if (const auto *Constructor =
            dyn_cast_or_null<CXXConstructorDecl>(Member->getAsFunction());
        Constructor && !Constructor->isImplicit() && !Constructor->isDeleted())
      Found.push_back(Constructor);
  return Found;
}

static bool mayHaveDeviceConstructor(Unit &U, const CXXRecordDecl &Class) {
  return U.Branches.hides(Class.getSourceRange(), Class.getName()) ||
         llvm::any_of(declaredConstructors(Class),
                      [&](const CXXConstructorDecl *Constructor) {
                        return U.Marks.of(*Constructor).Runs != Space::None;
                      });
}

bool isEverPlaced(Unit &U, const CXXRecordDecl &Class) {
  struct Answers : llvm::DenseMap<const CXXRecordDecl *, bool> {};
  const auto [Known, IsNew] = U.memo<Answers>().try_emplace(&Class);
  if (IsNew)
    Known->second =
        llvm::any_of(U.Code.constructionsOf(&Class), [&](Site Made) {
          const auto *New = dyn_cast_or_null<CXXNewExpr>(
              U.Code.parentOf(Made.Node, *Made.In));
          return New && New->getNumPlacementArgs() > 0;
        });
  return Known->second;
}

bool isBuiltOnlyOnHost(Unit &U, const CXXRecordDecl *Class) {
  if (!Class || !Class->hasDefinition())
    return false;
  const auto Constructors = declaredConstructors(*Class);
  return !Constructors.empty() && !mayHaveDeviceConstructor(U, *Class) &&
         !isEverPlaced(U, *Class) &&
         llvm::none_of(Constructors, [](const CXXConstructorDecl *Each) {
           return Each->isDefaulted() || Each->isConstexpr();
         });
}

bool livesOnHost(Unit &U, const CXXRecordDecl *Class) {
  if (!Class || !Class->hasDefinition() || mayAllocateItself(U, Class) ||
      mayHaveDeviceConstructor(U, *Class) || isEverPlaced(U, *Class))
    return false;
  const bool NeedsHost = isBuiltOnlyOnHost(U, Class);
  return anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
    if (U.Name.of(&Each).Owner)
      return true;
    return Each.hasDefinition() && !U.Name.of(&Each).IsCapturable &&
           llvm::any_of(Each.fields(), [&](const FieldDecl *Field) {
             if (Field->getType()->isReferenceType() ||
                 U.Branches.ofToken(Field->getLocation()) ==
                     LeftOut::OfGpuBuild)
               return false;
             const NameFacts &Facts = U.Name.ofType(Field->getType());
             return Facts.Owner ||
                    (NeedsHost && Facts.AsHandle &&
                     Facts.AsHandle->Elements == Handle::Storage::Spelled);
           });
  });
}

} // namespace clang::tidy::gpu
