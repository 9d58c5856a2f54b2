#include "checks/analysis/bugs/SpecialMembers.h"

namespace clang::tidy::gpu {

static const FieldDecl *ownFieldIn(const Expr *E) {
  const auto Access =
      E ? asMemberAccess(*E->IgnoreParenCasts(), nullptr) : std::nullopt;
  return Access && isa_and_nonnull<CXXThisExpr>(bare(Access->Base))
             ? Access->field()
             : nullptr;
}

using FieldValueVisitor =
    llvm::function_ref<void(const FieldDecl &, const Expr &)>;

static void forEachValueGivenBy(Unit &U, const Routine &Constructor,
                                FieldValueVisitor Visit) {
  for (const CXXCtorInitializer *Each :
       cast<CXXConstructorDecl>(Constructor.Function)->inits())
    if (Each->getMember() && Each->isWritten())
      Visit(*Each->getMember(), *Each->getInit());
  for (const Expr *E : Constructor.Expressions)
    if (const FieldDecl *Field = ownFieldIn(E))
      if (const Use Found = U.useOf({E, &Constructor});
          Found.How == Use::Kind::Assigned && Found.Steps.empty())
        Visit(*Field, *Found.Value);
}

static void forEachInitializer(Unit &U, const CXXRecordDecl &Class,
                               FieldValueVisitor Visit) {
  for (const FieldDecl *Field : Class.fields())
    if (Field->getInClassInitializer())
      Visit(*Field, *Field->getInClassInitializer());
  for (const CXXConstructorDecl *Constructor : Class.ctors())
    if (const Routine *Body = U.Code.routineOf(Constructor))
      forEachValueGivenBy(U, *Body, Visit);
}

/// A function that is not seen frees the pointer if another one supplied it.
static bool isFreedBy(Unit &U, const Call &C, const FieldDecl &Pointer,
                      const CXXRecordDecl &Class) {
  if (const CallRule *Rule = U.Name.of(C.named()).Rule)
    return Rule->Frees;
  if (!C.named() || U.Code.routineOf(C.named()) ||
      U.Sources.isInSystemHeader(C.named()->getLocation()))
    return false;
  bool IsAllocated = false;
  forEachInitializer(U, Class, [&](const FieldDecl &Field, const Expr &Value) {
    const auto *Source = dyn_cast<CallExpr>(bare(&Value)->IgnoreParenCasts());
    IsAllocated |= Field.getLocation() == Pointer.getLocation() && Source &&
                   !isa<CXXMemberCallExpr>(Source);
  });
  return IsAllocated;
}

/// A flag or a count can spare the memory when a copy is destroyed.
static bool testsOtherState(const Stmt &Condition, const FieldDecl *Pointer) {
  if (const auto *E = dyn_cast<Expr>(&Condition)) {
    if (const FieldDecl *Field = ownFieldIn(E))
      return Field != Pointer;
    if (isa<CallExpr>(E) || dereferencedPointer(*E))
      return true;
  }
  return llvm::any_of(Condition.children(), [&](const Stmt *Child) {
    return Child && testsOtherState(*Child, Pointer);
  });
}

static bool isGuarded(Unit &U, Site At, const FieldDecl *Pointer) {
  if (!At.In->Returns.empty())
    return true;
  for (const Stmt *S = At.Node; S; S = U.Code.parentOf(S, *At.In))
    if (const auto *If = dyn_cast<IfStmt>(S))
      if (!If->getCond() || testsOtherState(*If->getCond(), Pointer))
        return true;
  return false;
}

/// `Buffer(const Buffer &other) : data(other.data), owned(nullptr) {}`, which a
/// copy constructor of another file may be too.
static bool mayBeNullInCopies(Unit &U, const CXXRecordDecl &Class,
                              const FieldDecl &Pointer) {
  for (const CXXConstructorDecl *Each : Class.ctors()) {
    if (!Each->isCopyConstructor() || !Each->isUserProvided())
      continue;
    const Routine *Body = U.Code.routineOf(Each);
    if (!Body)
      return true;
    const Expr *Last = nullptr;
    forEachValueGivenBy(U, *Body,
                        [&](const FieldDecl &Field, const Expr &Value) {
                          if (Field.getLocation() == Pointer.getLocation())
                            Last = &Value;
                        });
    return Last && bare(Last)->isNullPointerConstant(
                       U.Context, Expr::NPC_ValueDependentIsNotNull);
  }
  return false;
}

static SourceLocation findFree(Unit &U, const Routine &Body,
                               const CXXRecordDecl &Class, unsigned Depth) {
  constexpr unsigned MaxHelpers = 2;
  for (const Expr *E : Body.Expressions) {
    const Call *C = U.Code.callAt({E, &Body});
    const FieldDecl *Freed = nullptr;
    if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E))
      Freed = ownFieldIn(Delete->getArgument());
    for (const Expr *Argument : C ? C->Arguments : ArrayRef<const Expr *>())
      if (const FieldDecl *Field = ownFieldIn(Argument);
          Field && Field->getType()->isPointerType() &&
          isFreedBy(U, *C, *Field, Class))
        Freed = Field;
    const Routine *Helper =
        C && Depth < MaxHelpers && isa_and_nonnull<CXXThisExpr>(bare(C->Object))
            ? U.Code.routineOf(C->named())
            : nullptr;
    if ((!Freed && !Helper) || !U.isCompiledFor(Space::Host, E->getExprLoc()) ||
        isGuarded(U, {E, &Body}, Freed))
      continue;
    if (Freed && mayBeNullInCopies(U, Class, *Freed))
      continue;
    if (Freed)
      return E->getExprLoc();
    if (const SourceLocation Loc = findFree(U, *Helper, Class, Depth + 1);
        Loc.isValid())
      return Loc;
  }
  return {};
}

SourceLocation whereDestructorFrees(Unit &U, const CXXRecordDecl &Class) {
  const CXXDestructorDecl *Destructor = Class.getDestructor();
  const Routine *Body = Destructor && Destructor->isUserProvided()
                            ? U.Code.routineOf(Destructor)
                            : nullptr;
  return Body ? findFree(U, *Body, Class, 0) : SourceLocation();
}

static bool isOwnAddress(const Expr *E) {
  E = bare(E)->IgnoreParenCasts();
  if (const auto *Offset = dyn_cast<BinaryOperator>(E))
    return Offset->isAdditiveOp() && isOwnAddress(Offset->getLHS());
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return List->getNumInits() == 1 && isOwnAddress(List->getInit(0));
  const auto *Address = dyn_cast<UnaryOperator>(E);
  if (Address && Address->getOpcode() == UO_AddrOf) {
    E = Address->getSubExpr()->IgnoreParens();
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      return isOwnAddress(Element->getBase());
    const FieldDecl *Field = ownFieldIn(E);
    return Field && !Field->getType()->isReferenceType();
  }
  const FieldDecl *Field = ownFieldIn(E);
  return Field && Field->getType()->isArrayType();
}

SourceLocation wherePointsIntoItself(Unit &U, const CXXRecordDecl &Class) {
  SourceLocation Found;
  forEachInitializer(U, Class, [&](const FieldDecl &Field, const Expr &Value) {
    if (Found.isInvalid() && Field.getType()->isPointerType() &&
        isOwnAddress(&Value))
      Found = Value.getExprLoc();
  });
  return Found;
}

SourceLocation whereCopyIsNotTrivial(const CXXRecordDecl &Class) {
  for (const CXXMethodDecl *Method : Class.methods()) {
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
    const bool IsSpecial = Constructor
                               ? Constructor->isCopyOrMoveConstructor()
                               : isa<CXXDestructorDecl>(Method) ||
                                     Method->isCopyAssignmentOperator() ||
                                     Method->isMoveAssignmentOperator();
    if (Method->isVirtual() || (IsSpecial && Method->isUserProvided()))
      return Method->getLocation();
  }
  return {};
}

} // namespace clang::tidy::gpu
