#include "checks/host-call/ValueOperators.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/kernels/Callables.h"
#include "clang/AST/DeclFriend.h"

namespace clang::tidy::gpu {

static const CXXRecordDecl *usersClassIn(Unit &U, QualType Type) {
  if (Type->isPointerType())
    Type = Type->getPointeeType();
  const CXXRecordDecl *Class =
      Type->isDependentType() ? nullptr : recordOf(Type);
  return Class && Class->hasDefinition() && !Class->isLambda() &&
                 !U.Sources.isInSystemHeader(Class->getLocation()) &&
                 !U.Name.of(Class).Library
             ? Class
             : nullptr;
}

/// The `T` of `T *`, `View<T *>`, `Min<T>` or an iterator over a vector of `T`.
static const CXXRecordDecl *valueClassOf(Unit &U, QualType Type) {
  Type = Type.getNonReferenceType();
  if (Type->isPointerType())
    return usersClassIn(U, Type);
  const auto *Holder =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(recordOf(Type));
  if (!Holder || !U.Name.of(Holder).Library ||
      Holder->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return nullptr;
  const QualType First = Holder->getTemplateArgs()[0].getAsType();
  if (const CXXRecordDecl *Class = usersClassIn(U, First))
    return U.Name.handleOf(Type) || U.Name.of(Holder).Operates ? Class
                                                               : nullptr;
  return U.Name.handleOf(First) ? valueClassOf(U, First) : nullptr;
}

/// The members, friends and neighbours of the class that `a OP b` may mean.
static SmallVector<const FunctionDecl *, 2>
binaryOperatorsOf(Unit &U, const CXXRecordDecl &Class, StringRef Symbol) {
  DeclarationName Name;
  for (unsigned Kind = OO_None + 1; Kind < NUM_OVERLOADED_OPERATORS; ++Kind)
    if (Symbol == getOperatorSpelling(OverloadedOperatorKind(Kind)))
      Name = U.Context.DeclarationNames.getCXXOperatorName(
          OverloadedOperatorKind(Kind));
  SmallVector<const NamedDecl *, 2> Named = lookUpMember(&Class, Name);
  llvm::append_range(Named, Class.getEnclosingNamespaceContext()->lookup(Name));
  for (const FriendDecl *Each : Class.friends())
    if (Each->getFriendDecl() && Each->getFriendDecl()->getDeclName() == Name)
      Named.push_back(Each->getFriendDecl());

  const auto MayTakeClass = [&](const ParmVarDecl *Parameter) {
    const CXXRecordDecl *Taken = recordOf(Parameter->getType());
    return Parameter->getType()->isDependentType()
               ? !Taken || Taken->getLocation() == Class.getLocation()
               : anyInHierarchy(&Class, [&](const CXXRecordDecl &Each) {
                   return &Each == Taken;
                 });
  };
  SmallVector<const FunctionDecl *, 2> Operators;
  for (const NamedDecl *Each : Named)
    if (const FunctionDecl *F = Each->getUnderlyingDecl()->getAsFunction();
        F && F->getNumParams() + isa<CXXMethodDecl>(F) == 2 &&
        llvm::all_of(F->parameters(), MayTakeClass))
      Operators.push_back(F);
  return Operators;
}

/// A functor or a reducer may bring its own way to combine results.
static bool hasOwnJoin(Unit &U, const CXXRecordDecl *Class,
                       const ValueOperator &Rule) {
  return !Rule.Unless.empty() &&
         !lookUpMember(Class, &U.Context.Idents.get(Rule.Unless)).empty();
}

using Operand = std::pair<const CXXRecordDecl *, const ValueOperator *>;

static SmallVector<Operand, 1> operandsOf(Analysis &A, const Call &Launch) {
  Unit &U = A.U;
  SmallVector<Operand, 1> Operands;
  const ValueOperator *Own = U.Name.of(Launch.Callee).Operates;
  SmallVector<Callable, 1> Callables;
  for (const Expr *Argument : Launch.Arguments) {
    const QualType Type = Argument->getType();
    if (const ValueOperator *Given = U.Name.ofType(Type).Operates)
      Operands.emplace_back(valueClassOf(U, Type), Given);
    if (U.Name.ofType(Type).Operates ||
        (Own && hasOwnJoin(U, recordOf(Type), *Own)))
      Own = nullptr;
    else if (!U.Name.handleOf(Type))
      llvm::append_range(Callables, callablesOf(U, {Argument, Launch.In}));
  }
  // The first range holds the keys; further ones are only moved along.
  const auto *Range = llvm::find_if(Launch.Arguments, [&](const Expr *Each) {
    const QualType Type = Each->getType();
    return Type->isPointerType() || U.Name.handleOf(Type) ||
           canBeDereferenced(recordOf(Type));
  });
  if (Own && !Own->OnResult && Callables.empty() && Operands.empty() &&
      Range != Launch.Arguments.end())
    Operands.emplace_back(valueClassOf(U, (*Range)->getType()), Own);
  if (Own && Own->OnResult && !Callables.empty())
    for (const FunctionDecl *Kernel :
         launchedOperators(U, Callables.front(), Launch))
      for (const ParmVarDecl *Each : Kernel->parameters())
        if (Each->getType()->isLValueReferenceType() &&
            !Each->getType()->getPointeeType().isConstQualified())
          Operands.emplace_back(usersClassIn(U, Each->getType()), Own);
  return Operands;
}

/// A sort of a host view runs on the host, whatever the default is.
static bool isLaunchedOnDevice(Analysis &A, const Call &Launch) {
  Unit &U = A.U;
  for (const Kernel &K : A.Where.kernels())
    if (K.Launched.Launcher == &Launch)
      return true;
  const ValueOperator *Own = U.Name.of(Launch.Callee).Operates;
  return !(Own && Own->OnResult) && !A.Where.runsOnDevice(*Launch.In) &&
         placeLaunch(U, Launch, Launch.Arguments.size(), nullptr, {}).Side ==
             Space::Device;
}

std::vector<HostCall> findHostValueOperators(Analysis &A) {
  Unit &U = A.U;
  std::vector<HostCall> Found;
  for (const Routine *R : U.Code.routines())
    for (const Call *C : R->Calls) {
      const NameFacts &Facts = U.Name.of(C->Callee);
      if (!Facts.Launches || !Facts.LauncherLibrary->Markers.Required)
        continue;
      for (const auto &[Class, Rule] : operandsOf(A, *C)) {
        const auto Operators =
            Class ? binaryOperatorsOf(U, *Class, Rule->Operator)
                  : SmallVector<const FunctionDecl *, 2>();
        if (Operators.empty() ||
            !llvm::all_of(
                Operators,
                [&](const FunctionDecl *F) { return isHostOnly(A, *F); }) ||
            !isLaunchedOnDevice(A, *C) ||
            !U.isCompiledFor(Space::Device, C->NameLoc) ||
            !whetherItIsCompiled(U, {C->Node, R}, true).isSure())
          continue;
        for (const FunctionDecl *Each : Operators)
          Found.push_back({Each, C->NameLoc, nullptr, nullptr, C});
      }
    }
  return Found;
}

} // namespace clang::tidy::gpu
