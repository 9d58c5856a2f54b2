#include "checks/fixes/hoisting/HopProofs.h"
#include "checks/analysis/program/Errors.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/MemberCopy.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/Overlap.h"
#include "checks/libraries/ShapeRole.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

static std::string neverNull(const FieldDecl &Pointer) {
  return shortName(Pointer) + " is set";
}

/// What dies after the pointer may call back into the object.
static bool isOutlivedByCode(Unit &U, const FieldDecl &Pointer) {
  const auto RunsCode = [&](QualType Type) {
    return anyOwnedClass(U, Type, [&](const CXXRecordDecl &Class) {
      const CXXDestructorDecl *Destructor = Class.getDestructor();
      const Routine *Body = Destructor ? U.Code.routineOf(Destructor) : nullptr;
      return Destructor && Destructor->isUserProvided() &&
             !U.Name.of(&Class).Library &&
             !U.Sources.isInSystemHeader(Class.getLocation()) &&
             !(Body && Body->Calls.empty());
    });
  };
  const auto &Class = *cast<CXXRecordDecl>(Pointer.getParent());
  return llvm::any_of(Class.bases(),
                      [&](const CXXBaseSpecifier &Base) {
                        return RunsCode(Base.getType());
                      }) ||
         llvm::any_of(Class.fields(), [&](const FieldDecl *Field) {
           return Field->getFieldIndex() < Pointer.getFieldIndex() &&
                  RunsCode(Field->getType());
         });
}

/// Skipped text need not name the pointer: it can move from an object whose
/// destructor it lacks, or take the object apart with `auto &[p] = object`.
static bool mayBeResetInOtherBuild(Unit &U, const FieldDecl &Pointer) {
  const auto &Class = *cast<CXXRecordDecl>(Pointer.getParent());
  const Span Text = Span::covering(U, Class.getSourceRange());
  const auto Decomposes = [](const Excerpt &Unseen) {
    return llvm::any_of(Unseen.Tokens.drop_front(!Unseen.Tokens.empty()),
                        [](const RawToken &T) {
                          return T.is(tok::l_square) &&
                                 llvm::is_contained({"auto", "&", "&&"},
                                                    (&T)[-1].Text);
                        });
  };
  return differsBetweenBuilds(U, &Class) ||
         llvm::any_of(Text.tokens(U), std::mem_fn(&RawToken::InDirective)) ||
         llvm::any_of(unseenText(U, Text),
                      [](const Excerpt &Each) {
                        return Each.Macro && Each.Macro->Parameters.empty() &&
                               Each.Tokens.empty();
                      }) ||
         llvm::any_of(skippedInProject(U), Decomposes);
}

std::optional<Proof> proofOfNeverNull(Unit &U, const FieldDecl &Pointer) {
  const auto &Class = *cast<CXXRecordDecl>(Pointer.getParent());
  // A move leaves a null pointer behind.
  if (!isSmartPointer(U, Pointer.getType()) || Pointer.isMutable() ||
      Class.hasMoveConstructor() || Class.hasMoveAssignment() ||
      mayBeResetInOtherBuild(U, Pointer) || isOutlivedByCode(U, Pointer))
    return std::nullopt;
  std::optional<Proof> Whole = proofForEachObject(Class, neverNull(Pointer));
  if (!Whole)
    return std::nullopt;
  Whole->Obstacles.push_back({Elsewhere::Role::Changes, &Pointer});
  if (Pointer.getAccess() != AS_private)
    Whole->Obstacles.push_back(lackOfProgram());
  return Whole;
}

std::optional<Proof> proofOfPlainAccessor(Unit &U,
                                          const FunctionDecl &Accessor) {
  if (!isSharedFunction(U, &Accessor) || !isDefinedOnce(Accessor) ||
      U.Code.routineOf(&Accessor))
    return std::nullopt;
  return Proof{
      {{Elsewhere{Elsewhere::Role::Finds, Accessor.getCanonicalDecl()}}}};
}

/// Numbers, and the standard containers and strings of them.
static bool isPlainData(QualType Type) {
  return !anyTypeWithin(Type, [&](QualType Each) {
    const CXXRecordDecl *Class = recordOf(Each);
    if (!Class)
      return isPointerOrReference(Each) &&
             !Each->getPointeeType()->isCharType();
    return !Class->isInStdNamespace() ||
           (Class->hasDefinition() && Class->isPolymorphic());
  });
}

static bool touchesOnlyItself(Unit &U, const Routine &Body,
                              const CXXRecordDecl &Class) {
  const auto IsShared = [&](const Expr *E) {
    const VarDecl *Variable = variableOf(E);
    return isa<CXXNewExpr, CXXThrowExpr>(E) ||
           (Variable && Variable->hasGlobalStorage() &&
            !(Variable->isUsableInConstantExpressions(U.Context) &&
              isPlainData(Variable->getType())));
  };
  const auto IsPlain = [&](const Call *C) {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C->Callee);
    return Method && !U.Name.of(Method).Waits &&
           isPlainData(typeDeclaredBy(Method->getParent()));
  };
  const Span Text = Span::covering(U, Body.range());
  return Body.Nested.empty() && !hasErrors(U, Body) &&
         isUnconditional(U, Text.File, Text.Begin) &&
         unseenText(U, Text).empty() && !dependsOnChoice(U, Text, Class) &&
         llvm::none_of(Body.Expressions, IsShared) &&
         llvm::all_of(Body.Calls, IsPlain);
}

bool isBuiltUnnoticed(Unit &U, const VarDecl &Object) {
  if (!Object.isStaticLocal() || (Object.hasConstantInitialization() &&
                                  !Object.needsDestruction(U.Context)))
    return true;
  const auto *Made = dyn_cast_or_null<CXXConstructExpr>(Object.getInit());
  if (!Made || Made->getNumArgs() > 0)
    return false;
  const CXXConstructorDecl &Constructor = *Made->getConstructor();
  const CXXRecordDecl &Class = *Constructor.getParent();
  const Routine *Body = U.Code.routineOf(&Constructor);
  return Class.getNumBases() == 0 &&
         !(Class.getDestructor() && Class.getDestructor()->isUserProvided()) &&
         (Body ? touchesOnlyItself(U, *Body, Class)
               : !Constructor.isUserProvided()) &&
         llvm::all_of(Class.fields(), [&](const FieldDecl *Field) {
           const Routine *Initial = U.Code.initializerOf(*Field);
           return isPlainData(Field->getType()) &&
                  (Initial ? touchesOnlyItself(U, *Initial, Class)
                           : !Field->hasInClassInitializer() ||
                                 (Field->getInClassInitializer() &&
                                  Field->getInClassInitializer()->isEvaluatable(
                                      U.Context)));
         });
}

/// `make_unique<Field>(n)` and `new Field(n)`.
static bool givesNewObject(Unit &U, const Expr *Value) {
  Value = bare(Value);
  if (const auto *Wrapper = dyn_cast_or_null<CXXConstructExpr>(Value))
    return Wrapper->getNumArgs() > 0 && givesNewObject(U, Wrapper->getArg(0));
  if (const auto *New = dyn_cast_or_null<CXXNewExpr>(Value))
    return !New->shouldNullCheckAllocation();
  const auto *Maker = dyn_cast_or_null<CallExpr>(Value);
  return Maker && U.Name.of(Maker->getDirectCallee()).Shape == ShapeRole::Make;
}

/// Whether the code uses its object for more than its fields.
static bool handsOutThis(const Stmt *S) {
  if (const auto *Default = dyn_cast_or_null<CXXDefaultInitExpr>(S))
    return handsOutThis(Default->getExpr());
  const auto *Member = dyn_cast_or_null<MemberExpr>(S);
  if (!S || (Member && isa<FieldDecl>(Member->getMemberDecl()) &&
             isa<CXXThisExpr>(bare(Member->getBase()))))
    return false;
  return isa<CXXThisExpr>(S) || llvm::any_of(S->children(), handsOutThis);
}

/// The constructor sets it once, on every path, before anything can use it.
static bool isSetForGood(Unit &U, const FieldDecl &Pointer,
                         const Routine &Body) {
  bool IsSet = false;
  for (const CXXCtorInitializer *Each :
       cast<CXXConstructorDecl>(Body.Function)->inits()) {
    if (!IsSet && handsOutThis(Each->getInit()))
      return false;
    IsSet |= Each->getMember() == &Pointer &&
             givesNewObject(U, Each->isInClassMemberInitializer()
                                   ? Pointer.getInClassInitializer()
                                   : Each->getInit());
  }
  SmallVector<ThisUse, 4> Uses = thisUsesOf(U, Body);
  for (const ThisUse &Used : Uses) {
    if (!IsSet &&
        (Used.At.In != &Body || !isa_and_nonnull<FieldDecl>(Used.Member)))
      return false;
    if (Used.Member != &Pointer || !U.useOf(Used.At).mayWrite())
      continue;
    const auto *Assignment = dyn_cast_or_null<CXXOperatorCallExpr>(
        U.Code.parentOf(Used.At.Node, Body));
    const Stmt *Outer =
        Assignment ? U.Code.parentOf(Assignment, Body) : nullptr;
    if (isa_and_nonnull<FullExpr>(Outer))
      Outer = U.Code.parentOf(Outer, Body);
    if (Outer != Body.Roots.back() || Assignment->getOperator() != OO_Equal ||
        Assignment->getArg(0) != Used.At.Node || handsOutThis(Assignment) ||
        !givesNewObject(U, Assignment->getArg(1)))
      return false;
    IsSet = true;
  }
  return IsSet && Body.Returns.empty() &&
         !anyNode(Body.Roots.back(), llvm::IsaPred<LabelStmt>) &&
         !hasErrors(U, Body) &&
         unseenText(U, Span::covering(U, Body.range())).empty();
}

void offerHopProofs(Analysis &A) {
  Unit &U = A.U;
  for (const Routine *R : U.Code.routines()) {
    if (!R->Function || R->Lambda || R->IsTemplate)
      continue;
    const FunctionDecl *Function = R->Function->getCanonicalDecl();
    if (isa<CXXConstructorDecl>(Function)) {
      for (const FieldDecl *Field : R->Class->fields())
        if (isSmartPointer(U, Field->getType()) && isSetForGood(U, *Field, *R))
          A.Across.give(buildingBy(*Function, neverNull(*Field)), Proof());
    } else if (Function->param_empty() && !Function->isCXXInstanceMember() &&
               isPointerOrReference(Function->getReturnType()) &&
               isDefinedOnce(*Function)) {
      if (const VarDecl *Object = singletonOf(U, *R->Function);
          Object && isBuiltUnnoticed(U, *Object))
        A.Across.give({Elsewhere::Role::Finds, Function}, Proof());
    }
  }
}

} // namespace clang::tidy::gpu
