#include "checks/analysis/bugs/Flaws.h"
#include "checks/analysis/bugs/SpecialMembers.h"
#include "checks/analysis/memory/Elsewhere.h"
#include "checks/analysis/program/Bodies.h"

namespace clang::tidy::gpu {

static void prependStep(Flaw &Found, Flaw::Step Step) {
  Found.Steps.insert(Found.Steps.begin(), Step);
}

/// By a specialisation such as `is_device_copyable<Mine> : std::true_type`.
static bool isDeclaredCapturable(Unit &U, const CXXRecordDecl &Class) {
  const auto Vouches = [&](const ClassTemplateSpecializationDecl *Each) {
    const ArrayRef<TemplateArgument> For = Each->getTemplateArgs().asArray();
    const CXXRecordDecl *Named =
        For.empty() || For[0].getKind() != TemplateArgument::Type
            ? nullptr
            : recordOf(For[0].getAsType());
    return Each->isExplicitSpecialization() && Named &&
           !U.Sources.isInSystemHeader(Each->getLocation()) &&
           (declaresSameEntity(Named, &Class) ||
            declaresSameEntity(Named, Class.getTemplateInstantiationPattern()));
  };
  for (const auto &Library : U.Name.libraries().all())
    for (const std::string &Name : Library->CapturableIf)
      if (const auto *Trait = dyn_cast_or_null<ClassTemplateDecl>(
              lookUpQualified(U.Context, Name))) {
        SmallVector<ClassTemplatePartialSpecializationDecl *, 8> Partial;
        Trait->getPartialSpecializations(Partial);
        if (llvm::any_of(Trait->specializations(), Vouches) ||
            llvm::any_of(Partial, Vouches))
          return true;
      }
  return false;
}

std::optional<Flaw> FlawFinder::find(QualType Type, const FieldSet *Touched) {
  if (Type.isNull() || Type->isReferenceType())
    return std::nullopt;
  if (const ArrayType *Array = U.Context.getAsArrayType(Type)) {
    std::optional<Flaw> Found = find(Array->getElementType(), Touched);
    if (Found)
      prependStep(
          *Found,
          {Flaw::Step::Kind::Element, {}, Type, Array->getElementType()});
    return Found;
  }
  const CXXRecordDecl *Class = recordOf(Type);
  // A lambda's captures are judged where it is written.
  if (!Class || Class->isLambda() || Sound.contains(Class) ||
      !Active.insert(Class).second)
    return std::nullopt;
  std::optional<Flaw> Found =
      inClass(Type.getUnqualifiedType(), *Class, Touched);
  Active.erase(Class);
  if (Found && U.StandIns.includes(Class))
    Found.reset();
  if (!Found && !Touched)
    Sound.insert(Class);
  return Found;
}

std::optional<Flaw> FlawFinder::inClass(QualType Type,
                                        const CXXRecordDecl &Class,
                                        const FieldSet *Touched) {
  const NameFacts &Facts = U.Name.of(&Class);
  if (Facts.IsCapturable || isDeclaredCapturable(U, Class))
    return std::nullopt;
  if (Facts.Owner)
    return Flaw{Flaw::Kind::OwnsHostMemory, Type, {}, Facts.Owner->Remedy};
  if (!Class.hasDefinition() || Class.isInvalidDecl() ||
      U.Branches.ofToken(Class.getLocation()) == LeftOut::OfGpuBuild)
    return std::nullopt;

  const bool IsLibrarys =
      Facts.IsDeviceApi || U.Sources.isInSystemHeader(Class.getLocation());
  std::optional<Flaw> Found =
      inParts(Type, Class, IsLibrarys ? nullptr : Touched);
  if (!Found && IsLibrarys && !Facts.IsDeviceApi &&
      !Class.isDependentContext() && !Class.isTriviallyCopyable())
    if (std::optional<Flaw> Held = inArguments(Type, Class))
      return Held;
  if (Found && IsLibrarys) {
    // The way through a tuple's insides tells the user nothing.
    const auto IsArgument = [&](QualType Inner) {
      return anyTypeWithin(Type, [&](QualType Each) {
        return recordOf(Each) == recordOf(Inner) && recordOf(Each) != &Class;
      });
    };
    const auto *Outermost =
        llvm::find_if(Found->Steps, [&](const Flaw::Step &S) {
          return recordOf(S.Inner) && IsArgument(S.Inner);
        });
    if (Outermost != Found->Steps.end()) {
      const QualType Argument = Outermost->Inner.getCanonicalType();
      Found->Steps.erase(Found->Steps.begin(), std::next(Outermost));
      prependStep(*Found,
                  {Flaw::Step::Kind::TemplateArgument, {}, Type, Argument});
    } else if (Facts.IsDeviceApi) {
      Found.reset();
    }
  }
  return Found || Facts.IsDeviceApi ? Found : ofOwnCode(Type, Class);
}

/// A variant keeps its alternatives in raw storage.
std::optional<Flaw> FlawFinder::inArguments(QualType Type,
                                            const CXXRecordDecl &Class) {
  const auto *Specialization =
      dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (!Specialization || !U.Name.of(&Class).Library)
    return std::nullopt;
  for (const TemplateArgument &Pack :
       Specialization->getTemplateArgs().asArray())
    if (Pack.getKind() == TemplateArgument::Pack)
      for (const TemplateArgument &Each : Pack.pack_elements())
        if (Each.getKind() == TemplateArgument::Type)
          if (std::optional<Flaw> Found = find(Each.getAsType())) {
            prependStep(*Found, {Flaw::Step::Kind::TemplateArgument,
                                 {},
                                 Type,
                                 Each.getAsType()});
            return Found;
          }
  return std::nullopt;
}

std::optional<Flaw> FlawFinder::inParts(QualType Type,
                                        const CXXRecordDecl &Class,
                                        const FieldSet *Touched) {
  const auto Counts = [&](const std::optional<Flaw> &Found, bool IsTouched) {
    return Found && (IsTouched || Found->Is == Flaw::Kind::FreesInDestructor);
  };
  for (const CXXBaseSpecifier &Base : Class.bases()) {
    if (Base.isVirtual())
      return Flaw{Flaw::Kind::HasVirtualBase, Type, Base.getBeginLoc()};
    std::optional<Flaw> Found = find(Base.getType(), Touched);
    const bool IsLibraryBase = U.Name.ofType(Base.getType()).Library ||
                               U.Name.ofType(Base.getType()).Owner;
    if (Counts(Found, !Touched || !IsLibraryBase)) {
      prependStep(*Found, {Flaw::Step::Kind::Base, Base.getBeginLoc(), Type,
                           Base.getType()});
      return Found;
    }
  }
  for (const FieldDecl *Field : Class.fields()) {
    std::optional<Flaw> Found = find(Field->getType(), Touched);
    const bool IsTouched =
        !Touched || llvm::any_of(*Touched, [&](const FieldDecl *Each) {
          return Each->getLocation() == Field->getLocation();
        });
    if (Counts(Found, IsTouched) &&
        U.isCompiledFor(Space::Device, Field->getLocation())) {
      prependStep(*Found, {Flaw::Step::Kind::Field, Field->getLocation(), Type,
                           Field->getType(), Field});
      return Found;
    }
  }
  return std::nullopt;
}

static const CXXMethodDecl *unseenCauseOf(Flaw::Kind Is,
                                          const CXXRecordDecl &Class) {
  if (llvm::none_of(Class.fields(), [](const FieldDecl *Field) {
        return Field->getType()->isPointerType();
      }))
    return nullptr;
  for (const CXXMethodDecl *Method : Class.methods())
    if ((Is == Flaw::Kind::FreesInDestructor
             ? isa<CXXDestructorDecl>(Method)
             : isa<CXXConstructorDecl>(Method) && maySetFields(*Method)) &&
        Method->isUserProvided() && isDefinedOnce(*Method) &&
        !bodyOwner(*Method))
      return Method;
  return nullptr;
}

std::optional<Flaw> FlawFinder::ofOwnCode(QualType Type,
                                          const CXXRecordDecl &Class) {
  if (!U.Sources.isInSystemHeader(Class.getLocation())) {
    for (const auto &[Is, Loc, Remedy] :
         {std::tuple(
              Flaw::Kind::FreesInDestructor, whereDestructorFrees(U, Class),
              "pass a plain pointer or view, and keep the owner on the host"),
          std::tuple(Flaw::Kind::PointsIntoItself,
                     wherePointsIntoItself(U, Class),
                     "keep an index in place of the pointer")})
      if (const CXXMethodDecl *Unseen =
              Is == Supposed ? unseenCauseOf(Is, Class) : nullptr;
          Loc.isValid() || Unseen)
        return Flaw{Is, Type, Loc, Remedy, {}, Unseen};
  }
  if (Strict)
    if (const SourceLocation Loc = whereCopyIsNotTrivial(Class); Loc.isValid())
      return Flaw{Flaw::Kind::IsNotTriviallyCopyable, Type, Loc};
  return std::nullopt;
}

} // namespace clang::tidy::gpu
