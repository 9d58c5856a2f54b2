#include "checks/analysis/bugs/HostCalls.h"
#include "checks/analysis/bugs/Dispatches.h"
#include "checks/analysis/bugs/Ownership.h"
#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/kernels/Variants.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"

namespace clang::tidy::gpu {

static bool isUsers(Unit &U, const FunctionDecl &Function) {
  return !U.Sources.isInSystemHeader(Function.getLocation());
}

/// The device's own `max` and `sqrt` take one or two numbers, so they stand in
/// for no `max(a, b, c)` or `min(Vec, Vec)` of the project's.
static bool isOwnOverload(Unit &U, const FunctionDecl &Function) {
  if (!isUsers(U, *Function.getFirstDecl()) || U.Name.of(&Function).Library ||
      Function.isExternC())
    return false;
  return llvm::any_of(Function.parameters(),
                      [](const ParmVarDecl *Each) {
                        return recordOf(Each->getType());
                      }) ||
         Function.getNumParams() > 2;
}

/// CUDA's headers declare a device overload beside the host's function. One
/// with other parameters may yet beat a template.
static bool hasDeviceOverload(Unit &U, const FunctionDecl &Function) {
  const bool YieldsToAny =
      !isUsers(U, *Function.getFirstDecl()) ||
      ((Function.isTemplated() || Function.getPrimaryTemplate()) &&
       !isOwnOverload(U, Function));
  return U.Context.getLangOpts().CUDA &&
         llvm::any_of(
             Function.getDeclContext()->getRedeclContext()->lookup(
                 Function.getDeclName()),
             [&](const NamedDecl *Each) {
               const FunctionDecl *Other =
                   Each->getUnderlyingDecl()->getAsFunction();
               return Other && Other->hasAttr<CUDADeviceAttr>() &&
                      ((U.Sources.isInSystemHeader(Other->getLocation()) &&
                        YieldsToAny) ||
                       U.Context.hasSameFunctionTypeIgnoringExceptionSpec(
                           Other->getType(), Function.getType()));
             });
}

/// A GPU build has another declaration of it, in a branch that is skipped here.
static bool isCpuVariant(Unit &U, const FunctionDecl &Function) {
  return llvm::any_of(Function.redecls(), [&](const FunctionDecl *Each) {
    if (U.Branches.ofToken(Each->getLocation()) != LeftOut::No)
      return true;
    // A header of stand-ins may be included for the CPU alone, and one of
    // prototypes by way of others.
    for (SourceLocation Loc = Each->getLocation();
         Loc.isValid() && isUsers(U, *Each);) {
      Loc = U.Sources.getIncludeLoc(
          U.Sources.getFileID(U.Sources.getExpansionLoc(Loc)));
      if (U.Branches.byConditionals(Loc) != LeftOut::No)
        return true;
      if (Function.isDefined())
        break;
    }
    return false;
  });
}

/// The device's space would have selected a marked one.
static bool isVariantForHostSpace(Unit &U, const FunctionDecl &Function) {
  return isPickedBySpace(U, &Function) &&
         llvm::any_of(rivalsOf(Function), [&](const FunctionDecl *Rival) {
           return U.Marks.of(*Rival).forDevice();
         });
}

/// nvcc drops the `constexpr` of an instantiation that breaks its rules, as
/// `square(Dual)` does if a `Dual` has only an ordinary constructor.
static bool losesConstexpr(Unit &U, const FunctionDecl &Function) {
  const LangOptions &Language = U.Context.getLangOpts();
  if (!Function.isTemplateInstantiation() || Function.isTemplated() ||
      !isUsers(U, Function) || U.Name.of(&Function).Library ||
      Language.CPlusPlus23 || !mayBeBuiltByNvcc(U, Function.getLocation()))
    return false;
  const auto IsNoLiteral = [&](QualType Type) {
    return !Type->isUndeducedType() && !Type->isIncompleteType() &&
           !Type->isLiteralType(U.Context);
  };
  return IsNoLiteral(Function.getReturnType()) ||
         llvm::any_of(Function.decls(),
                      [&](const Decl *Each) {
                        const auto *Local = dyn_cast<VarDecl>(Each);
                        return Local && (IsNoLiteral(Local->getType()) ||
                                         (!Language.CPlusPlus20 &&
                                          !isa<ParmVarDecl>(Local) &&
                                          !Local->hasInit()));
                      }) ||
         llvm::any_of(Function.parameters(), [&](const ParmVarDecl *Each) {
           return IsNoLiteral(Each->getType());
         });
}

bool isHostOnly(Analysis &A, const FunctionDecl &Function) {
  Unit &U = A.U;
  // One that is defaulted outside its class is a function like any other. To
  // nvcc, so is a virtual one.
  if (Function.isImplicit() ||
      (Function.getFirstDecl()->isDefaulted() &&
       (!Function.getFirstDecl()->isVirtualAsWritten() ||
        !mayBeBuiltByNvcc(U, Function.getLocation()))) ||
      Function.isDeleted() || Function.isInvalidDecl() ||
      Function.isConsteval() || isLambdaCallOperator(&Function) ||
      Function.hasAttr<CUDAGlobalAttr>() ||
      Function.isReplaceableGlobalAllocationFunction())
    return false;
  const NameFacts &Facts = U.Name.of(&Function);
  if (Facts.IsNotNvccApi && U.Sources.isInSystemHeader(Function.getLocation()))
    return true;
  if (Function.isConstexpr()
          ? A.Options.RelaxedConstexpr && !losesConstexpr(U, Function)
          : Function.hasAttr<CUDADeviceAttr>())
    return false;
  if (Facts.IsDeviceApi && !Facts.IsHostApi && !isOwnOverload(U, Function))
    return false;
  return U.Marks.of(Function).Runs == Space::None &&
         (Facts.IsHostApi ||
          (!isCpuVariant(U, Function) && !isVariantForHostSpace(U, Function) &&
           (Function.isConstexpr() || !hasDeviceOverload(U, Function))));
}

/// Overloads of a device API that allocate or launch: their first argument is a
/// label or a count.
static bool isHostOverload(Unit &U, const Call &C) {
  const Expr *First =
      C.Callee && !isUsers(U, *C.Callee) ? bare(C.argument(0)) : nullptr;
  if (!First)
    return false;
  const Launcher *Launches = U.Name.of(C.Callee).Launches;
  if (Launches && Launches->Where == Launcher::Placement::Policy)
    return First->getType()->isIntegerType();
  const Handle *View = isa<CXXConstructExpr>(C.Node)
                           ? U.Name.handleOf(C.Node->getType())
                           : nullptr;
  return View && View->Elements == Handle::Storage::Spelled &&
         isa<StringLiteral>(First);
}

/// After `using namespace std`, a plain `max(x, y)` of numbers is the GPU
/// compiler's own in a GPU build.
static bool findsCompilersOverload(Unit &U, const Call &C) {
  const auto *Plain = dyn_cast<CallExpr>(C.Node);
  const auto *Name =
      Plain ? dyn_cast<DeclRefExpr>(Plain->getCallee()->IgnoreImplicit())
            : nullptr;
  return Name && C.Callee && !isUsers(U, *C.Callee) && !Name->hasQualifier() &&
         !Name->hasExplicitTemplateArgs() &&
         U.Name.ofText(shortName(*C.Callee)).IsDeviceApi &&
         llvm::all_of(C.Arguments, [](const Expr *Each) {
           return Each->getType()->isArithmeticType();
         });
}

/// `max(a, b)` finds the device's own overload, but `max<double>(a, b)` only
/// the project's unmarked template.
static bool namesOwnTemplate(Unit &U, const Call &C) {
  const auto *Plain = dyn_cast<CallExpr>(C.Node);
  const auto *Name =
      Plain ? dyn_cast<DeclRefExpr>(Plain->getCallee()->IgnoreParenImpCasts())
            : nullptr;
  return Name && Name->hasExplicitTemplateArgs() && C.Callee &&
         U.Name.of(C.Callee).IsDeviceApi && !U.Name.of(C.Callee).Library &&
         isUsers(U, *C.Callee) && !C.Callee->isConstexpr() &&
         U.Marks.of(*C.Callee).Runs == Space::None &&
         !isCpuVariant(U, *C.Callee);
}

const FunctionDecl *hostOnlyCalleeOf(Analysis &A, const Call &C) {
  if (isHostOverload(A.U, C) || namesOwnTemplate(A.U, C))
    return C.Callee;
  if (findsCompilersOverload(A.U, C))
    return nullptr;
  const bool IsMiscompiled = C.Callee && A.Options.RelaxedConstexpr &&
                             isMiscompiledByNvcc(A.U, *C.Callee);
  if ((IsMiscompiled || A.U.Name.of(C.named()).IsNotNvccApi) &&
      (!mayBeBuiltByNvcc(A.U, C.NameLoc) ||
       C.Node->isInstantiationDependent() ||
       C.Node->isEvaluatable(A.U.Context)))
    return nullptr;
  if (IsMiscompiled)
    return C.Callee;
  // `using Base::Base` runs the constructor that it inherits.
  if (const auto *Made = dyn_cast_or_null<CXXConstructorDecl>(C.Callee);
      Made && Made->isInheritingConstructor()) {
    const FunctionDecl *Inherited =
        Made->getInheritedConstructor().getConstructor();
    return isHostOnly(A, *Inherited) ? Inherited : nullptr;
  }
  // Until it is instantiated, a template may yet find another overload of a
  // library's function.
  const auto *Plain = dyn_cast<CallExpr>(C.Node);
  const auto *Lookup =
      Plain ? dyn_cast<UnresolvedLookupExpr>(Plain->getCallee()) : nullptr;
  const bool IsSettled =
      C.Callee ||
      llvm::all_of(C.Candidates,
                   [&](const FunctionDecl *Each) {
                     return isUsers(A.U, *Each) && !A.U.Name.of(Each).Library;
                   }) ||
      isa<RecoveryExpr>(C.Node) ||
      (Lookup && (!Lookup->requiresADL() ||
                  llvm::none_of(C.Arguments, [](const Expr *Argument) {
                    return Argument->isTypeDependent();
                  })));
  return IsSettled && !C.Candidates.empty() &&
                 llvm::all_of(C.Candidates,
                              [&](const FunctionDecl *Each) {
                                return isHostOnly(A, *Each);
                              }) &&
                 !A.U.StandIns.chooseCallee(C)
             ? C.named()
             : nullptr;
}

/// `throw Error(text)` and `typeid(a) == typeid(b)` are one bug each.
static bool isPartOfUnsupportedConstruct(Unit &U, const Call &C) {
  for (const Stmt *S = C.Node; S; S = U.Code.parentOf(S, *C.In))
    if (isa<CXXThrowExpr, CXXCatchStmt>(S))
      return true;
  return isa_and_nonnull<CXXTypeidExpr>(bare(C.Object));
}

/// What the range-for goes over, if the call is one that it implies.
static const Expr *rangeBehind(Unit &U, const Call &C) {
  for (const Stmt *S = C.Node, *Outer; S; S = Outer) {
    Outer = U.Code.parentOf(S, *C.In);
    if (const auto *Loop = dyn_cast_or_null<CXXForRangeStmt>(Outer))
      return llvm::is_contained<const Stmt *>(
                 {Loop->getInit(), Loop->getRangeStmt(), Loop->getBody()}, S)
                 ? nullptr
                 : Loop->getRangeInit();
  }
  return nullptr;
}

/// `work` in `work[s]` and `for (x : work)`, `std::cerr` in `std::cerr << a <<
/// b`.
static const Expr *hostObjectOf(Unit &U, const Call &C) {
  if (isUsers(U, *C.named()))
    return nullptr;
  const Expr *Object =
      isa<CXXConstructExpr>(C.Node) ? C.Node : rangeBehind(U, C);
  for (const Call *Step = Object ? nullptr : &C; Step;) {
    Object = bare(Step->Object                           ? Step->Object
                  : isa<CXXOperatorCallExpr>(Step->Node) ? Step->argument(0)
                                                         : nullptr);
    Step = Object ? U.Code.callAt({Object, C.In}) : nullptr;
    if (Step && (!Step->named() ||
                 Step->named()->getOverloadedOperator() != OO_LessLess))
      break;
  }
  // `std::sort(work.begin(), work.end())`
  if (const Call *Start =
          Object ? nullptr : U.Code.callAt({bare(C.argument(0)), C.In});
      Start && variableOf(Start->Object) &&
      U.Code.declarerOf(variableOf(Start->Object)) == C.In)
    Object = bare(Start->Object);
  return Object && anyInHierarchy(recordOf(knownTypeOf(Object)),
                                  [&](const CXXRecordDecl &Class) {
                                    return U.Name.of(&Class).Owner ||
                                           Class.isInStdNamespace();
                                  })
             ? Object
             : nullptr;
}

static bool belongsToAnotherCheck(Analysis &A, Ownership &Owner,
                                  const Call &C) {
  if (Owner.isUsersCode(*C.In) && isPartOfUnsupportedConstruct(A.U, C))
    return true;
  if (const Expr *Range =
          isUsers(A.U, *C.named()) ? nullptr : rangeBehind(A.U, C))
    return Owner.crossedBadly({Range, C.In});
  // An element's method needs its marker wherever the elements come to lie.
  const VarDecl *Element = variableOf(C.Object);
  if (Element && Element->isCXXForRangeDecl() && isUsers(A.U, *C.named()) &&
      !cast<CXXMethodDecl>(C.named())->isVirtual())
    return false;
  const bool IsMethod = isa<CXXMethodDecl>(C.named()) &&
                        !isa<CXXConstructorDecl>(C.named()) &&
                        C.named()->isCXXInstanceMember();
  if (IsMethod && Owner.crossedBadly({C.Object, C.In}))
    return true;
  const std::optional<Dispatch> Virtual = asDispatch(A, C, Space::Device);
  if (Virtual && Virtual->crossesSides())
    return true;
  // Copying or comparing a container is a use of that container.
  return !IsMethod && llvm::any_of(C.Arguments, [&](const Expr *Argument) {
    return A.U.Name.ofType(knownTypeOf(bare(Argument))).Owner &&
           Owner.crossedBadly({Argument, C.In});
  });
}

/// The last `else` of `if constexpr (N == 1) ... else if constexpr (N == 2)
/// ...` is for arguments that nobody should give, and no instantiation is seen
/// to.
static bool isInCatchAllOfTemplate(Unit &U, const Call &C) {
  const auto OpenTestAbove = [&](const Stmt *S) {
    const auto *If = dyn_cast_or_null<IfStmt>(U.Code.parentOf(S, *C.In));
    return If && If->isConstexpr() && If->getElse() == S &&
                   If->getCond()->isValueDependent()
               ? If
               : nullptr;
  };
  for (const Stmt *S = C.In->IsTemplate ? C.Node : nullptr; S;
       S = U.Code.parentOf(S, *C.In))
    if (const IfStmt *Last = isa<IfStmt>(S) ? nullptr : OpenTestAbove(S);
        Last && OpenTestAbove(Last))
      return true;
  return false;
}

/// The call itself or, inside a library, the user's call that led there.
static const Call *usersCallFor(Analysis &A, Ownership &Owner, const Call &C) {
  if (Owner.isUsersCode(*C.In))
    return &C;
  if (!isUsers(A.U, *C.named()) || A.U.Name.of(C.named()).Library)
    return nullptr;
  const auto Chain = A.Where.callChainTo(*C.In);
  for (const Call *Step : llvm::reverse(Chain))
    if (Owner.isUsersCode(*Step->In))
      return Step;
  return nullptr;
}

/// The user's destructor that runs for the local or temporary that \p Made
/// makes, or null.
static const FunctionDecl *destructorRunFor(Unit &U, Site Made) {
  if (!isa<CXXConstructExpr, InitListExpr>(Made.Node) ||
      Made.Node->isTypeDependent())
    return nullptr;
  const Stmt *Parent = U.Code.parentOf(Made.Node, *Made.In);
  if (isa_and_nonnull<ExprWithCleanups>(Parent))
    Parent = U.Code.parentOf(Parent, *Made.In);
  const CXXRecordDecl *Class = recordOf(Made.Node->getType());
  const CXXDestructorDecl *Destructor =
      Class && isa_and_nonnull<DeclStmt, CXXBindTemporaryExpr>(Parent)
          ? Class->getDestructor()
          : nullptr;
  return Destructor && isUsers(U, *Destructor) &&
                 U.isCompiledFor(Space::Device, Made.Node->getExprLoc())
             ? Destructor
             : nullptr;
}

std::vector<HostCall> findHostCalls(Analysis &A) {
  Unit &U = A.U;
  Ownership Owner(A);
  std::vector<HostCall> Found;
  llvm::DenseSet<const Routine *> UnmarkedEntries;
  for (const Kernel &K : A.Where.kernels())
    if (K.Is == Kernel::Kind::Functor && Sides::needsMarkers(&K) &&
        isUsers(U, *K.Entry) && isHostOnly(A, *K.Entry)) {
      UnmarkedEntries.insert(K.Body);
      Found.push_back({K.Entry, K.Launched.Loc, nullptr, &K});
    }

  for (const auto &[R, Path] : A.Where.deviceCode()) {
    if (!Sides::needsMarkers(Path.From) || UnmarkedEntries.contains(R))
      continue;
    SourceRange LastLibraryCall;
    for (const Call *C : R->Calls) {
      const FunctionDecl *Callee = hostOnlyCalleeOf(A, *C);
      const Call *Written = Callee ? usersCallFor(A, Owner, *C) : nullptr;
      if (!Written || !U.isCompiledFor(Space::Device, C->NameLoc) ||
          !U.isCompiledFor(Space::Device, C->Node->getBeginLoc()) ||
          !U.isCompiledFor(Space::Device, C->Node->getEndLoc()) ||
          !whetherItIsCompiled(U, {C->Node, R}, true).isSure() ||
          isLeftOutDefault(U, {C->Node, R}, Space::Device) ||
          isInCatchAllOfTemplate(U, *C) || belongsToAnotherCheck(A, Owner, *C))
        continue;
      // `std::cout << a << b` is one bug.
      if (!isUsers(U, *Callee)) {
        if (LastLibraryCall.isValid() &&
            U.Sources.isPointWithin(C->NameLoc, LastLibraryCall.getBegin(),
                                    LastLibraryCall.getEnd()))
          continue;
        LastLibraryCall = C->Node->getSourceRange();
      }
      Found.push_back({Callee, Written->NameLoc, Written->In, Path.From});
      Found.back().Object = Written == C ? hostObjectOf(U, *C) : nullptr;
    }
    if (!Owner.isUsersCode(*R))
      continue;
    for (const Expr *E : R->Expressions)
      if (const FunctionDecl *Destructor = destructorRunFor(U, {E, R});
          Destructor && isHostOnly(A, *Destructor))
        Found.push_back({Destructor, E->getExprLoc(), R, Path.From});
  }
  return Found;
}

} // namespace clang::tidy::gpu
