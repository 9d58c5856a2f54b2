#include "checks/unsupported-construct/Constructs.h"
#include "checks/analysis/bugs/Ownership.h"
#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/build/Conditions.h"
#include "clang/AST/StmtCXX.h"

namespace clang::tidy::gpu {
namespace {

using ConstructKind = UnsupportedConstruct::Kind;
using Constructs = SmallVector<UnsupportedConstruct, 0>;

/// `int n = size` under `#else`, where a GPU build has `constexpr int n = MAX`.
bool dependsOnCpuBuild(Unit &U, const Stmt *S) {
  if (!S)
    return false;
  const auto *Name = dyn_cast<DeclRefExpr>(S);
  return !U.isCompiledFor(Space::Device, S->getBeginLoc()) ||
         (Name && !U.Sources.isInSystemHeader(Name->getDecl()->getLocation()) &&
          !U.isCompiledFor(Space::Device, Name->getDecl()->getLocation())) ||
         llvm::any_of(S->children(), [&](const Stmt *Child) {
           return dependsOnCpuBuild(U, Child);
         });
}

/// `static MY_TLS int n`, where a GPU build defines the macro as nothing.
bool hasCpuOnlySpecifier(Unit &U, const VarDecl &Variable) {
  const SourceLocation Loc = Variable.getLocation();
  return llvm::any_of(
      U.Tokens.covering({Variable.getBeginLoc(), Loc}), [&](const RawToken &T) {
        const MacroInfo *Macro =
            T.isIdentifier() ? U.Macro.definitionAt(T.Text, Loc) : nullptr;
        return T.InDirective ||
               (Macro && U.Branches.byConditionals(Macro->getDefinitionLoc()) !=
                             LeftOut::No);
      });
}

/// Compilers fold more than the standard asks, such as `2 * a_const_double`.
bool needsRunTime(Unit &U, const Expr *E) {
  return E && !E->isInstantiationDependent() && !E->isEvaluatable(U.Context) &&
         !dependsOnCpuBuild(U, E);
}

/// CUDA lets a static have a constructor that does nothing, as `Cell() {}`.
bool constructsNothing(const Expr &Init) {
  const auto *Made = dyn_cast<CXXConstructExpr>(&Init);
  if (!Made || Made->getNumArgs() > 0)
    return false;
  const auto *Defined =
      cast_or_null<CXXConstructorDecl>(Made->getConstructor()->getDefinition());
  const auto *Body =
      Defined ? dyn_cast_or_null<CompoundStmt>(Defined->getBody()) : nullptr;
  return !Body ||
         (Body->body_empty() &&
          llvm::all_of(Defined->inits(), [](const CXXCtorInitializer *Each) {
            return constructsNothing(*Each->getInit());
          }));
}

bool destroysSomething(const VarDecl &Variable) {
  const CXXRecordDecl *Class =
      Variable.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class ? Class->getDestructor() : nullptr;
  const auto *Body = Destructor && !Destructor->isConstexpr()
                         ? dyn_cast_or_null<CompoundStmt>(Destructor->getBody())
                         : nullptr;
  return Body && !Body->body_empty();
}

bool isDynamicStatic(Unit &U, const VarDecl &Variable) {
  if (!Variable.isStaticLocal() || Variable.isConstexpr() ||
      Variable.getType()->isDependentType())
    return false;
  const Expr *Init = Variable.getInit();
  const bool RunsCode = Init && !Variable.hasConstantInitialization() &&
                        !constructsNothing(*Init) && needsRunTime(U, Init);
  // Clang makes a static of each `__shared__` variable.
  return (RunsCode || destroysSomething(Variable)) &&
         !U.Marks.of(Variable).forDevice();
}

bool hasVariableLength(Unit &U, QualType Type) {
  while (Type->isVariablyModifiedType()) {
    const ArrayType *Array = U.Context.getAsArrayType(Type);
    const auto *Variable = dyn_cast_or_null<VariableArrayType>(Array);
    if (Variable && needsRunTime(U, Variable->getSizeExpr()))
      return true;
    Type = Array ? Array->getElementType() : Type->getPointeeType();
    if (Type.isNull())
      break;
  }
  return false;
}

std::optional<ConstructKind> kindOfVariable(Unit &U, const VarDecl &Variable) {
  if (Variable.isInvalidDecl())
    return std::nullopt;
  if (Variable.getTSCSpec() != TSCS_unspecified)
    return ConstructKind::ThreadLocal;
  if (hasVariableLength(U, Variable.getType()))
    return ConstructKind::VariableLengthArray;
  if (isDynamicStatic(U, Variable))
    return ConstructKind::DynamicStatic;
  return std::nullopt;
}

/// nvcc objects to these as it reads them, whatever is instantiated later.
bool isSeenWhenParsed(const UnsupportedConstruct &Found) {
  return Found.Is < ConstructKind::VariableLengthArray;
}

/// Leaves lambdas out: they are routines of their own.
void collectConstructs(Unit &U, const Stmt &S, bool MayBeDiscarded,
                       Constructs &Into) {
  const auto Add = [&](ConstructKind Is, SourceLocation Loc,
                       const VarDecl *Declared = nullptr) {
    Into.push_back({Is, Loc, Declared, MayBeDiscarded});
  };
  if (isa<LambdaExpr>(S))
    return;
  if (const auto *Thrown = dyn_cast<CXXThrowExpr>(&S)) {
    Add(ConstructKind::Throw, S.getBeginLoc());
    Into.back().Thrown = Thrown;
    return;
  }
  if (const auto *Try = dyn_cast<CXXTryStmt>(&S)) {
    Add(ConstructKind::Try, S.getBeginLoc());
    return collectConstructs(U, *Try->getTryBlock(), MayBeDiscarded, Into);
  }
  if (isa<CXXDynamicCastExpr>(S))
    Add(ConstructKind::DynamicCast, S.getBeginLoc());
  else if (isa<CXXTypeidExpr>(S))
    Add(ConstructKind::TypeId, S.getBeginLoc());
  else if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
    for (const Decl *Each : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        if (const auto Is = kindOfVariable(U, *Variable);
            Is && !hasCpuOnlySpecifier(U, *Variable))
          Add(*Is, Variable->getLocation(), Variable);

  const auto *If = dyn_cast<IfStmt>(&S);
  if (If && If->isConsteval())
    return;
  for (const Stmt *Child : S.children()) {
    if (!Child)
      continue;
    bool IsDoubtful = false;
    if (If && If->isConstexpr() &&
        (Child == If->getThen() || Child == If->getElse()))
      IsDoubtful = constantCondition(If->getCond(), U.Context) !=
                       (Child == If->getThen()) ||
                   comparesSpaces(U, If->getCond()) ||
                   valueOnGpu(U, If->getCond()) != OnGpu::Unrelated;
    collectConstructs(U, *Child, MayBeDiscarded || IsDoubtful, Into);
  }
}

/// An unmarked `constexpr` function may throw, even if a kernel calls it.
bool isHeldToDeviceRules(Analysis &A, const Routine &R) {
  const FunctionDecl *Outer = R.outermost().Function;
  return A.Where.runsOnDevice(R) &&
         (!Outer || !Outer->isConstexpr() || isInMarkedCode(A.U, R));
}

const Description *libraryOfDeviceCode(Analysis &A, const Routine &R) {
  const Kernel *From = A.Where.deviceCode().lookup(&R).From;
  return From && From->Launched.Library ? From->Launched.Library
                                        : markerAround(A.U, R).Library;
}

} // namespace

std::vector<UnsupportedConstruct> findUnsupportedConstructs(Analysis &A,
                                                            bool ForNvcc) {
  Unit &U = A.U;
  // An instantiation lacks the branches that it discards, so its template's
  // count too. They end at the same place.
  llvm::DenseMap<SourceLocation, const Routine *> Templates;
  for (const Routine *R : U.Code.routines())
    if (R->IsTemplate)
      Templates[R->Roots.back()->getEndLoc()] = R;
  const auto ConstructsOf = [&](const Routine &R) {
    Constructs Here;
    for (const Stmt *Root : R.Roots)
      collectConstructs(U, *Root, false, Here);
    return Here;
  };

  Ownership Owner(A);
  std::vector<UnsupportedConstruct> Found;
  for (const Routine *R : U.Code.routines()) {
    if ((!A.Where.runsOnDevice(*R) && !markerAround(U, *R).forDevice()) ||
        !Owner.isUsersCode(*R))
      continue;
    Constructs Here = ConstructsOf(*R);
    if (const Routine *Template =
            R->IsTemplate ? nullptr
                          : Templates.lookup(R->Roots.back()->getEndLoc()))
      llvm::copy_if(ConstructsOf(*Template), std::back_inserter(Here),
                    isSeenWhenParsed);
    if (Here.empty())
      continue;
    const Description *Library = libraryOfDeviceCode(A, *R);
    const bool ByNvcc = ForNvcc && markerAround(U, *R).forDevice() &&
                        mayBeBuiltByNvcc(U, Library, R->location());
    if (!isHeldToDeviceRules(A, *R) &&
        !(ByNvcc && existsInPass(U, *R, Space::Device)))
      continue;
    for (UnsupportedConstruct &Each : Here)
      if (U.isCompiledFor(Space::Device, Each.Loc) &&
          (!Each.MayBeDiscarded || (ByNvcc && isSeenWhenParsed(Each)))) {
        Each.In = R;
        Each.Library = Library;
        Found.push_back(Each);
      }
  }
  // A place is reported once, and best with its way from a kernel.
  std::stable_partition(Found.begin(), Found.end(), [&](const auto &Each) {
    return A.Where.runsOnDevice(*Each.In);
  });
  return Found;
}

} // namespace clang::tidy::gpu
