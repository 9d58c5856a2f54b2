#include "checks/analysis/program/Program.h"
#include "checks/analysis/program/Bodies.h"
#include "checks/analysis/program/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/AST/StmtCXX.h"

namespace clang::tidy::gpu {

/// Finds the bodies and initialisers; Program::index reads what is in them.
class Program::DeclarationFinder
    : public RecursiveASTVisitor<DeclarationFinder> {
public:
  explicit DeclarationFinder(Program &Into) : Into(Into) {}

  bool shouldVisitTemplateInstantiations() const { return true; }
  bool TraverseDecl(Decl *D) {
    if (!D ||
        (!isa<TranslationUnitDecl>(D) &&
         Into.Context.getSourceManager().isInSystemHeader(D->getLocation())))
      return true;
    if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
      if (Function->doesThisDeclarationHaveABody() && !Function->isImplicit())
        Into.addFunction(*Function);
    } else if (const auto *Field = dyn_cast<FieldDecl>(D)) {
      Into.Fields.insert(Field);
      if (Field->getInClassInitializer())
        Into.addInitializer(*Field, *Field->getInClassInitializer());
    } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
      if (Variable->hasInit() && !Variable->isConstexpr())
        Into.addInitializer(*Variable, *Variable->getInit());
    } else {
      return RecursiveASTVisitor::TraverseDecl(D);
    }
    return true;
  }
  bool TraverseStmt(Stmt *) { return true; }
  bool TraverseTypeLoc(TypeLoc, bool = true) { return true; }

private:
  Program &Into;
};

void Program::catchUp() {
  IsCatchingUp = true;
  DeclarationFinder(*this).TraverseAST(Context);
  IsCatchingUp = false;
  for (const Routine &R : llvm::drop_begin(Routines, UserRoutines.size()))
    UserRoutines.push_back(&R);
  indexCallers();
}

bool Program::isOutdated() const {
  const auto IsResolved = [](Site At) {
    if (const auto Access = asMemberAccess(*At.Node, At.In->Class))
      return !Access->Members.empty();
    const std::optional<Call> Made = asCall(*At.Node, At.In->Class);
    return Made && Made->named();
  };
  const auto IsNew = [&](const FunctionDecl *Operator) {
    return Operator->getBody() &&
           !ByFunction.contains(Operator->getCanonicalDecl());
  };
  return llvm::any_of(Unresolved, IsResolved) ||
         llvm::any_of(GenericLambdas, [&](const FunctionTemplateDecl *Each) {
           return llvm::any_of(Each->specializations(), IsNew);
         });
}

void Program::addFunction(const FunctionDecl &Function) {
  // Launchers are known by name; their CPU bodies would only mislead.
  if (ByFunction.contains(Function.getCanonicalDecl()) || !Function.getBody() ||
      ((Function.isTemplated() || Function.isTemplateInstantiation()) &&
       AllNames.of(&Function).Launches))
    return;
  Routine &R = Routines.emplace_back();
  R.Function = &Function;
  R.IsTemplate = Function.isDependentContext();
  R.IsInSystemHeader =
      Context.getSourceManager().isInSystemHeader(Function.getLocation());
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    R.Class = Method->isInstance() ? Method->getParent() : nullptr;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      R.Roots.push_back(Initializer->getInit());
  R.Roots.push_back(Function.getBody());
  fill(R);
}

void Program::addInitializer(const ValueDecl &Declared,
                             const Expr &Initializer) {
  if (Declarers.contains(&Declared))
    return;
  Routine &R = Routines.emplace_back();
  R.Initialized = &Declared;
  R.IsTemplate = Declared.isTemplated();
  if (const auto *Field = dyn_cast<FieldDecl>(&Declared))
    R.Class = dyn_cast<CXXRecordDecl>(Field->getParent());
  Declarers[&Declared] = &R;
  R.Roots.push_back(&Initializer);
  fill(R);
}

Routine &Program::addNested(Routine &Parent) {
  Routine &R = Routines.emplace_back();
  R.Parent = &Parent;
  R.Class = Parent.Class;
  R.IsTemplate = Parent.IsTemplate;
  R.IsInSystemHeader = Parent.IsInSystemHeader;
  Parent.Nested.push_back(&R);
  return R;
}

void Program::addLambda(const LambdaExpr &Lambda, Routine &Parent) {
  for (const LambdaCapture &Capture : Lambda.explicit_captures())
    if (Lambda.isInitCapture(&Capture))
      Declarers[cast<VarDecl>(Capture.getCapturedVar())] = &Parent;

  SmallVector<const FunctionDecl *, 2> Operators{Lambda.getCallOperator()};
  if (const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator()) {
    llvm::append_range(Operators, Generic->specializations());
    GenericLambdas.push_back(Generic);
  }
  for (const FunctionDecl *Operator : Operators) {
    if (!Operator->getBody())
      continue;
    Routine &R = addNested(Parent);
    R.Function = Operator;
    R.Lambda = &Lambda;
    R.IsTemplate = Operator->isDependentContext();
    R.Roots.push_back(Operator->getBody());
    ByClosure[Lambda.getLambdaClass()].push_back(&R);
    fill(R);
  }
}

/// A statement that a loop macro took as an argument and put in its own braces
/// or lambda.
bool Program::addLoopBody(const Stmt &Body, const Stmt &Loop, Routine &Parent) {
  if (!isa<CompoundStmt, LambdaExpr>(Loop) || isa<NullStmt>(Body) ||
      !Loop.getBeginLoc().isMacroID())
    return false;
  const auto LoopsAround = [&](const Stmt &S, bool ViaArgument) {
    auto Found = AllMacros.callsAround(S.getBeginLoc());
    llvm::erase_if(Found, [&](const MacroCall &M) {
      return !AllMacros.facts(M.Name).Loop || M.ViaArgument != ViaArgument;
    });
    return Found;
  };
  const auto Calls = LoopsAround(Body, true);
  if (Calls.empty() || !LoopsAround(Body, false).empty() ||
      LoopsAround(Loop, false).empty())
    return false;
  Routine &R = addNested(Parent);
  R.LoopMacro = Calls.back();
  R.Roots.push_back(&Body);
  fill(R);
  return true;
}

/// An initialiser does not tell, and is taken for one.
static bool isInstantiation(const Routine &R) {
  return !R.IsTemplate &&
         ((R.Function && R.Function->isTemplateInstantiation()) ||
          (R.Parent ? isInstantiation(*R.Parent) : !R.Function));
}

void Program::fill(Routine &R) {
  if (R.Function) {
    ByFunction[R.Function->getCanonicalDecl()] = &R;
    for (const ParmVarDecl *Parameter : R.Function->parameters())
      Declarers[Parameter] = &R;
  }
  if (isInstantiation(R))
    InstantiatedRoutines.insert(R.Roots.back()->getEndLoc());
  for (const Stmt *Root : R.Roots)
    if (!R.Lambda || !addLoopBody(*Root, *R.Lambda, R))
      index(*Root, R);
}

void Program::index(const Stmt &S, Routine &In) {
  if (const auto *E = dyn_cast<Expr>(&S))
    indexExpression(*E, In);
  else if (const auto *Return = dyn_cast<ReturnStmt>(&S))
    In.Returns.push_back(Return);
  else if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
    for (Decl *Each : Declarations->decls()) {
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        Declarers[Variable] = &In;
      else if (isa<CXXRecordDecl>(Each))
        DeclarationFinder(*this).TraverseDecl(Each);
    }
  forEachEvaluatedChild(S, Context, [&](const Stmt &Child) {
    if (!addLoopBody(Child, S, In))
      index(Child, In);
  });
}

void Program::indexExpression(const Expr &E, Routine &In) {
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
    return addLambda(*Lambda, In);

  const Decl *Used = nullptr;
  bool IsRelevant =
      isa<CXXThisExpr, CXXNewExpr, CXXDeleteExpr, CXXUnresolvedConstructExpr>(
          E);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
    // A kernel's address is taken to launch it or to ask about it.
    const bool TakesAddress = isa<FunctionDecl>(Name->getDecl()) &&
                              Name != LastCallee &&
                              !Name->getDecl()->hasAttr<CUDAGlobalAttr>();
    if (TakesAddress || isa<VarDecl, BindingDecl>(Name->getDecl()))
      Used = Name->getDecl();
    IsRelevant = Used || isa<FieldDecl>(Name->getDecl());
    if (const FieldDecl *Field = fieldAliasedBy(E);
        Field && IsCatchingUp && !Field->getType()->isArithmeticType())
      Uses[Field->getCanonicalDecl()].push_back({&E, &In});
  } else if (const auto Access = asMemberAccess(E, In.Class)) {
    IsRelevant = true;
    if (Access->Members.empty())
      Unresolved.push_back({&E, &In});
    if (Access->field() && !Access->field()->getType()->isArithmeticType())
      Used = Access->field();
  } else if (isa<CXXConstructExpr, InitListExpr, CXXParenListInitExpr>(E)) {
    IsRelevant = true;
    Used = recordOf(E.getType());
  }
  // Library code that is indexed on demand adds uses of its own locals only.
  if (Used && (IsCatchingUp || Declarers.lookup(Used) == &In))
    Uses[Used->getCanonicalDecl()].push_back({&E, &In});

  if (const auto *Plain = dyn_cast<CallExpr>(&E))
    LastCallee = Plain->getCallee()->IgnoreParenImpCasts();
  std::optional<Call> Found = asCall(E, In.Class);
  if (Found) {
    IsRelevant = true;
    Found->In = &In;
    const Call &C = Calls.emplace_back(std::move(*Found));
    In.Calls.push_back(&C);
    CallsBySite[{&E, &In}] = &C;
    if (isInstantiation(In))
      InstantiatedCalls.insert(E.getEndLoc());
  }
  if (isa<CallExpr, ArraySubscriptExpr>(E) && E.isTypeDependent() &&
      !(Found && In.Calls.back()->named()))
    Unresolved.push_back({&E, &In});
  if (IsRelevant || dereferencedPointer(E))
    In.Expressions.push_back(&E);
}

/// As Kokkos' serial back end calls a kernel. Its headers are the user's code
/// when they are given by -I, and a GPU build has another back end.
static bool isLibrarysCallBack(Names &AllNames, const Call &C,
                               const FunctionDecl &Callee) {
  const FunctionDecl *Caller = C.In->outermost().Function;
  if (!Caller || !Caller->isTemplateInstantiation() ||
      !isa<CXXMethodDecl>(Callee) || !AllNames.of(Caller).Library)
    return false;
  const Decl *Written = &Callee;
  while (const DeclContext *Outer = Written->getParentFunctionOrMethod())
    Written = cast<Decl>(Outer);
  return AllNames.of(dyn_cast<NamedDecl>(Written)).Library !=
         AllNames.of(Caller).Library;
}

/// Which of the two has the body may change with the code that comes later.
void Program::indexCallers() {
  for (const Call &C : llvm::drop_begin(Calls, IndexedCalls))
    for (const FunctionDecl *Candidate : C.Candidates) {
      Named[Candidate->getCanonicalDecl()].push_back({&C, Candidate});
      if (const FunctionDecl *Pattern =
              Candidate->getTemplateInstantiationPattern();
          Pattern && !declaresSameEntity(Pattern, Candidate))
        Named[Pattern->getCanonicalDecl()].push_back({&C, Candidate});
    }
  IndexedCalls = Calls.size();
  Callers.clear();
}

const Routine *Program::routineOf(const FunctionDecl *Function) {
  const FunctionDecl *Owner = Function ? loadedBodyOwner(*Function) : nullptr;
  if (!Owner)
    return nullptr;
  // A lambda is indexed with the function around it.
  const FunctionDecl *Outer = Owner;
  while (Outer && isLambdaCallOperator(Outer))
    Outer = dyn_cast<FunctionDecl>(Outer->getParent()->getParent());
  if (Outer)
    addFunction(*Outer);
  return ByFunction.lookup(Owner->getCanonicalDecl());
}

template <typename Map, typename Key>
static ArrayRef<typename Map::mapped_type::value_type>
entriesOf(const Map &Entries, const Key &Wanted) {
  const auto Found = Entries.find(Wanted);
  if (Found == Entries.end())
    return {};
  return Found->second;
}

ArrayRef<const Routine *>
Program::routinesOfClosure(const CXXRecordDecl *Closure) {
  return entriesOf(ByClosure, Closure);
}

bool Program::isSuperseded(const Routine &R) const {
  return R.IsTemplate &&
         InstantiatedRoutines.contains(R.Roots.back()->getEndLoc());
}

bool Program::isSuperseded(const Call &C) const {
  return C.In->IsTemplate && InstantiatedCalls.contains(C.Node->getEndLoc());
}

ArrayRef<const Call *> Program::callersOf(const Routine &Callee) {
  const FunctionDecl *Owner = Callee.Function;
  const auto [Known, IsNew] = Callers.try_emplace(Owner);
  if (IsNew && Owner)
    for (const auto &[C, Candidate] :
         entriesOf(Named, Owner->getCanonicalDecl()))
      if (!isSuperseded(*C) && bodyOwner(*Candidate) == Owner &&
          !isLibrarysCallBack(AllNames, *C, *Owner))
        Known->second.push_back(C);
  return Known->second;
}

ArrayRef<Site> Program::usesOf(const ValueDecl *Named) const {
  return entriesOf(Uses, Named->getCanonicalDecl());
}

ArrayRef<Site> Program::constructionsOf(const CXXRecordDecl *Record) const {
  return entriesOf(Uses, Record->getCanonicalDecl());
}

const Stmt *Program::consumerOf(const Expr *Value, const Routine &In) {
  const Stmt *Parent = parentOf(Value, In);
  return isa_and_nonnull<ParenListExpr>(Parent) ? parentOf(Parent, In) : Parent;
}

const Stmt *Program::parentOf(const Stmt *Child, const Routine &In) {
  const auto [Entry, IsNew] = Parents.try_emplace(&In);
  auto &Map = Entry->second;
  if (IsNew) {
    constexpr unsigned UsualNodesPerExpression = 3;
    Map.reserve(In.Expressions.size() * UsualNodesPerExpression);
    SmallVector<const Stmt *, 32> Pending(In.Roots.begin(), In.Roots.end());
    while (!Pending.empty()) {
      const Stmt *Parent = Pending.pop_back_val();
      forEachEvaluatedChild(*Parent, Context, [&](const Stmt &Each) {
        Map[&Each] = Parent;
        Pending.push_back(&Each);
      });
    }
  }
  return Map.lookup(Child);
}

} // namespace clang::tidy::gpu
