#include "checks/fixes/DeviceReadiness.h"
#include "checks/analysis/bugs/Accesses.h"
#include "checks/analysis/bugs/HostCalls.h"
#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/program/Bodies.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/ConstUse.h"
#include "checks/fixes/Namesakes.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/Overlap.h"
#include "checks/fixes/PlainCode.h"
#include "checks/fixes/PlainText.h"
#include "checks/fixes/SteadyText.h"
#include "checks/libraries/ShapeRole.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/StmtCXX.h"

namespace clang::tidy::gpu {
namespace {

bool isHostFeature(const Stmt &S) {
  return isa<CXXThrowExpr, CXXTryStmt, CXXTypeidExpr, CXXDynamicCastExpr,
             AsmStmt, CoroutineBodyStmt, AddrLabelExpr, CapturedStmt>(S);
}

class ReadinessJudge {
public:
  ReadinessJudge(Analysis &A, const Routine &Marked,
                 SmallVectorImpl<const FunctionDecl *> &Needed)
      : A(A), U(A.U), Marked(Marked), Needed(Needed) {}

  std::optional<Refusal> judge() {
    const FunctionDecl &Function = *Marked.Function;
    if (Function.isMain() || Function.isVariadic())
      refuse(Function.getLocation(), LacksFeature);
    for (const ParmVarDecl *Each : Function.parameters())
      object(Each->getType(), Each->getLocation());
    object(Function.getReturnType(), Function.getLocation());
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
      object(typeDeclaredBy(Marked.Class), Function.getLocation());
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Function.getDeclContext());
        Class && Class->getNumBases() > 0 &&
        !skippedBranches(U,
                         Span::covering(U, {Class->getLocation(),
                                            Class->getBraceRange().getBegin()}))
             .empty())
      refuse(Class->getLocation(), ForOtherBuild);
    whole(Marked);
    return Refused;
  }

private:
  static constexpr StringRef LacksFeature =
      "uses a feature that the device lacks";

  static constexpr StringRef LacksType = "uses a type that the device lacks";

  static constexpr StringRef Unproved =
      "has code that is not known to work on the device";

  static constexpr StringRef ForOtherBuild =
      "has code for another build, which may not work on the device";

  void refuse(SourceLocation Loc, StringRef Problem) {
    if (!Refused)
      Refused = {Loc.isValid() ? Loc : Marked.Function->getLocation(),
                 "'" + shortName(*Marked.Function) + "' " + Problem.str()};
  }

  void need(const FunctionDecl *Callee) {
    if (Callee && !llvm::is_contained(Needed, Callee))
      Needed.push_back(Callee);
  }

  void whole(const Routine &Function) {
    if (!Followed.insert(&Function).second)
      return;
    Function.forEachWithin([&](const Routine &R) { routine(R); });
    const Span Text = Span::covering(U, Function.range());
    if (const Routine *Template = spellsIfConstexpr(Text.tokens(U))
                                      ? templateOf(U, Function)
                                      : nullptr)
      Template->forEachWithin([&](const Routine &R) { routine(R); });
    if (assertsOnHost(U, Text))
      refuse({}, "has an assertion that works only on the host");
    if (namesMacroThatMayVary(U, Text))
      refuse({},
             "uses a constant that is a variable of the host in another build");
    if (const SourceLocation Loc = findUnfitUnseenText(U, Function);
        Loc.isValid())
      refuse(Loc, ForOtherBuild);
    if (!Refused)
      Refused = objectionToWords(U, Function);
  }

  void routine(const Routine &R) {
    if (R.LoopMacro || (R.Lambda && U.markerOf(R).forDevice()))
      refuse(R.location(), "holds a kernel");
    for (const Stmt *Root : R.Roots)
      statement(*Root, R);
  }

  void statement(const Stmt &S, const Routine &In) {
    if (S.getBeginLoc().isValid() &&
        !U.isCompiledFor(Space::Device, S.getBeginLoc()) &&
        !U.isCompiledFor(Space::Device, S.getEndLoc()) &&
        !isa<CompoundStmt>(S)) {
      // The arguments of an assertion are compiled, though its body is not.
      for (const Stmt *Child : S.children())
        if (Child)
          statement(*Child, In);
      return;
    }
    if (!isPlainSyntax(S) && !isOfAssertion(S))
      refuse(S.getBeginLoc(), isHostFeature(S) ? LacksFeature : Unproved);
    if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
      for (const Decl *Each : Declarations->decls()) {
        if (const auto *Variable = dyn_cast<VarDecl>(Each))
          variable(*Variable, In);
        else if (const auto *Alias = dyn_cast<TypedefNameDecl>(Each))
          alias(*Alias);
        else if (!isa<UsingDecl, UsingDirectiveDecl, NamespaceAliasDecl,
                      StaticAssertDecl, EnumDecl>(Each))
          refuse(Each->getLocation(), Unproved);
      }
    if (const auto *E = dyn_cast<Expr>(&S))
      expression(*E, In);
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&S))
      statement(*Default->getExpr(), In);
    const auto Judge = [&](const Stmt &Child) { statement(Child, In); };
    if (const auto *List = dyn_cast<InitListExpr>(&S);
        List && List->hasArrayFiller())
      Judge(*List->getArrayFiller());
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
      for (const Expr *Copy : Lambda->capture_inits())
        if (isa_and_nonnull<CXXConstructExpr, ArrayInitLoopExpr>(Copy))
          Judge(*Copy);
    // Another build may take the other branch.
    if (const auto *If = dyn_cast<IfStmt>(&S))
      for (const Stmt *Child : If->children())
        Judge(*Child);
    else
      forEachEvaluatedChild(S, U.Context, Judge);
  }

  /// `assert` names its place, and may hold a statement.
  bool isOfAssertion(const Stmt &S) {
    return isa<SourceLocExpr, StmtExpr>(S) &&
           U.Sources.isInSystemMacro(S.getBeginLoc());
  }

  void variable(const VarDecl &Variable, const Routine &In) {
    if (const auto *Parts = dyn_cast<DecompositionDecl>(&Variable))
      for (const BindingDecl *Each : Parts->bindings())
        if (const VarDecl *Held = Each->getHoldingVar();
            Held && Held->hasInit())
          statement(*Held->getInit(), In);
    if (Variable.getType()->isVariablyModifiedType() ||
        Variable.getTLSKind() != VarDecl::TLS_None ||
        (Variable.isStaticLocal() && !Variable.isConstexpr() &&
         (!Variable.getType().isConstQualified() ||
          Variable.getType().isDestructedType())))
      refuse(Variable.getLocation(), LacksFeature);
    if (Variable.getType()->isArrayType() && variesBetweenBuilds(U, Variable))
      refuse(Variable.getLocation(), ForOtherBuild);
    // Where another build lacks it, its name may mean anything.
    if (!isCompiledWith(U, Variable.getLocation(),
                        In.outermost().Roots.back()->getEndLoc()) ||
        !hasConstantExtents(U, Variable.getTypeSourceInfo()) ||
        (Variable.isStaticLocal() && Variable.hasInit() &&
         !namesOnlyConstants(U, *Variable.getInit())))
      refuse(Variable.getLocation(), ForOtherBuild);
    object(Variable.getType(), Variable.getLocation());
  }

  void alias(const TypedefNameDecl &Alias) {
    type(Alias.getUnderlyingType(), Alias.getLocation());
    if (!hasConstantExtents(U, Alias.getTypeSourceInfo()))
      refuse(Alias.getLocation(), ForOtherBuild);
  }

  /// `double gamma = GAMMA`, as a default argument or a field's initialiser.
  bool isDefaultThatMayVary(const Expr &E) {
    const Expr *Value =
        isa<CXXDefaultArgExpr>(E)    ? cast<CXXDefaultArgExpr>(E).getExpr()
        : isa<CXXDefaultInitExpr>(E) ? cast<CXXDefaultInitExpr>(E).getExpr()
                                     : nullptr;
    if (!Value || Value->getBeginLoc().isInvalid() ||
        U.Sources.isInSystemHeader(Value->getBeginLoc()))
      return false;
    const Span Text = Span::covering(U, Value->getSourceRange());
    return !unseenText(U, Text).empty() || namesMacroThatMayVary(U, Text);
  }

  void type(QualType Type, SourceLocation Loc) {
    if (!isPlainType(U, Type))
      refuse(Loc, LacksType);
    else if (!Type.isNull() && Type->isArithmeticType() &&
             variesBetweenBuilds(U, Type))
      refuse(Loc, "uses a type that the device may lack in another build");
  }

  void expression(const Expr &E, const Routine &In) {
    if (const auto *Plain = dyn_cast<CallExpr>(&E))
      Callees.insert(Plain->getCallee()->IgnoreParenImpCasts());
    // `1.0_rt` and `DBL_MAX` start as a `long double`.
    if (!isa<FloatingLiteral>(E) && !Callees.contains(E.IgnoreParenImpCasts()))
      type(E.getType(), E.getExprLoc());
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&E);
        Size && Size->getTypeOfArgument()->isVariablyModifiedType())
      refuse(E.getExprLoc(), LacksFeature);
    const VarDecl *Variable = isa<DeclRefExpr>(E) ? variableOf(&E) : nullptr;
    if (const auto *Member = dyn_cast<MemberExpr>(&E))
      Variable = dyn_cast<VarDecl>(Member->getMemberDecl());
    if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
      if (const auto *Part = dyn_cast<BindingDecl>(Name->getDecl()))
        Variable = dyn_cast_or_null<VarDecl>(Part->getDecomposedDecl());
    if (hasChosenDefault(U, E) || isDefaultThatMayVary(E) ||
        isEnumeratorThatMayVary(U, E) ||
        (Variable && Variable->hasGlobalStorage() && mayNameAnother(U, E, In)))
      refuse(E.getExprLoc(), ForOtherBuild);
    // The host's half of a function for both sides would not link.
    if (Variable && isBuiltInOfDevice(U, *Variable))
      refuse(E.getExprLoc(), "uses a variable that only the device has");
    if (Variable && Variable->hasGlobalStorage() &&
        !isAlwaysFolded(*Variable, {&E, &In}) &&
        U.Marks.of(*Variable).Runs == Space::None &&
        !U.Marks.of(*Variable).IsManaged &&
        !(Variable->isStaticLocal() && Variable->hasConstantInitialization()))
      refuse(E.getExprLoc(), "uses a variable of the host");
    if (E.isPRValue() && isa<CallExpr, CXXConstructExpr, InitListExpr>(E))
      object(E.getType(), E.getExprLoc());
    if (std::optional<Call> C = asCall(E, In.Class)) {
      C->In = &In;
      call(*C);
    }
  }

  /// Of all other uses of a constant, nvcc folds some and rejects the rest.
  bool takesOnlyValue(Site Name) {
    const Use Found = U.useOf(Name);
    if (Found.Callee)
      return llvm::is_contained({ShapeRole::Minimum, ShapeRole::Maximum},
                                U.Name.of(Found.Callee->named()).Shape) &&
             isConstantCall(U, *Found.Callee) &&
             (Found.Callee->Node->isPRValue() ||
              takesOnlyValue({Found.Callee->Node, Name.In}));
    // With another precision, a reference binds the constant and not a copy.
    const Stmt *User = userOf(U, Name);
    return (Found.How == Use::Kind::Read ||
            Found.How == Use::Kind::Discarded) &&
           !(isa_and_nonnull<MaterializeTemporaryExpr>(User) &&
             hasSwitches(U)) &&
           !choiceOfObjectAround(U, Name);
  }

  /// nvcc may know no element of a table at namespace scope, whatever the
  /// index.
  bool isAlwaysFolded(const VarDecl &Global, Site Name) {
    const VarDecl *Initialized = nullptr;
    const bool HasValueYet =
        Global.getAnyInitializer(Initialized)
            ? U.isBefore(Initialized->getLocation(), Name.Node->getExprLoc()) ||
                  Global.isConstexpr()
            : Global.isConstexpr();
    return isFoldedConstant(U, Global, Name) && HasValueYet &&
           (Name.In->IsTemplate || U.Name.of(&Global).Library ||
            takesOnlyValue(Name)) &&
           !anyPartOf(U, Global.getType(), isPointerOrReference) &&
           !(Global.getType()->isArrayType() &&
             Global.getDeclContext()->isFileContext()) &&
           isConstantInEveryBuild(U, Global);
  }

  void call(const Call &C) {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.named());
    if (const auto *Made = dyn_cast_or_null<CXXConstructorDecl>(Method);
        Made && Made->isInheritingConstructor())
      return refuse(C.NameLoc, Unproved);
    if (const FunctionDecl *Unmarked = hostOnlyCalleeOf(A, C);
        Unmarked && !isMiscompiledByNvcc(U, *Unmarked))
      return need(Unmarked);
    if (C.LaunchesFunction || (Method && Method->isVirtual()) ||
        !(C.Callee ? isPlainCall(C) : C.Node->isInstantiationDependent()))
      refuse(C.NameLoc, "makes a call that may not work on the device");
  }

  bool isPlainCall(const Call &C) {
    const FunctionDecl &Callee = *C.Callee;
    if (Callee.isTrivial())
      return true;
    if (isa<UserDefinedLiteral>(C.Node))
      return isConstantCall(U, C);
    if (isLambdaCallOperator(&Callee))
      return isOwnLambda(Callee);
    const Space Runs = U.Marks.of(Callee).Runs;
    if (Runs != Space::None && !bodyOwner(Callee) &&
        !U.Name.of(&Callee).IsDeviceApi && !Callee.isDefaulted())
      refuse(C.NameLoc, "calls device code of another file, which only some "
                        "builds can link");
    if ((U.Name.of(&Callee).Library || U.Name.of(&Callee).IsDeviceApi) &&
        !isNamesake(U, Callee))
      return isPlainLibraryCall(U, C);
    if (Runs != Space::None)
      return Runs == Space::Both && !mayCallAnother(U, C);
    // A defaulted or constexpr function takes the side of its caller.
    const Routine *Body = Callee.isDefaulted() || Callee.isConstexpr()
                              ? U.Code.routineOf(&Callee)
                              : nullptr;
    if (Body)
      whole(*Body);
    return Body != nullptr;
  }

  /// One that was made in code which is judged here, or that is marked.
  bool isOwnLambda(const FunctionDecl &Operator) {
    const Routine *Body = U.Code.routineOf(&Operator);
    return Body &&
           (Followed.contains(&Body->outermost()) ||
            llvm::is_contained(Needed, Body->outermost().Function) ||
            A.Where.runsOnDevice(Body->Parent ? *Body->Parent : *Body) ||
            U.markerOf(*Body).Runs == Space::Both);
  }

  /// An object of the type is made and destroyed.
  void object(QualType Type, SourceLocation Loc) {
    anyPartOf(U, Type, [&](QualType Part) {
      const CXXRecordDecl *Class =
          Part->isReferenceType() ? nullptr : recordOf(Part);
      if (!Class || !Class->hasDefinition()) {
        type(Part, Loc);
      } else if (U.Name.of(Class).Owner) {
        refuse(Loc,
               "makes a '" + shortName(*Class) + "', which only the host has");
      } else if (hasOtherParts(U, *Class)) {
        refuse(Loc, ForOtherBuild);
      } else if (Class->isDynamicClass()) {
        refuse(Loc, Unproved);
      } else if (const CXXDestructorDecl *Destructor = Class->getDestructor();
                 Destructor && isHostOnly(A, *Destructor)) {
        need(Destructor);
      }
      return Refused.has_value();
    });
  }

  Analysis &A;
  Unit &U;
  const Routine &Marked;
  SmallVectorImpl<const FunctionDecl *> &Needed;
  llvm::DenseSet<const Routine *> Followed;
  llvm::DenseSet<const Expr *> Callees;
  std::optional<Refusal> Refused;
};

} // namespace

bool isBuiltInOfDevice(Unit &U, const NamedDecl &Named) {
  return isa<VarDecl>(Named) && Named.hasAttr<CUDADeviceAttr>() &&
         Named.getDeclContext()->getRedeclContext()->isTranslationUnit() &&
         U.Sources.isInSystemHeader(Named.getLocation());
}

const Stmt *findHostFeature(Unit &U, const Stmt &Code) {
  if (isHostFeature(Code) && U.isCompiledFor(Space::Device, Code.getBeginLoc()))
    return &Code;
  for (const Stmt *Child : Code.children())
    if (const Stmt *Found = Child ? findHostFeature(U, *Child) : nullptr)
      return Found;
  return nullptr;
}

std::optional<Refusal>
objectionToDeviceUse(Analysis &A, const Routine &Body,
                     SmallVectorImpl<const FunctionDecl *> &Needed) {
  return ReadinessJudge(A, Body, Needed).judge();
}

} // namespace clang::tidy::gpu
