#include "checks/analysis/kernels/Kernels.h"
#include "checks/LLVMVersions.h"
#include "checks/analysis/kernels/Callables.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/analysis/kernels/SpelledSpace.h"
#include "clang/AST/Attr.h"
#include <set>

namespace clang::tidy::gpu {

bool isInMarkedCode(Unit &U, const Routine &R) {
  return R.LoopMacro || U.markerOf(R).forDevice() ||
         (R.Parent && isInMarkedCode(U, *R.Parent));
}

bool standsInForLaunch(Unit &U, const Call &C) {
  return !U.isCompiledFor(Space::Host, C.NameLoc) ||
         (isa_and_nonnull<ParmVarDecl>(variableOf(C.Object)) &&
          U.Branches.hides(C.In->outermost().range()));
}

namespace {

class KernelFinder {
public:
  explicit KernelFinder(Unit &U) : U(U) {}

  KernelSet find() {
    for (const Routine *R : U.Code.routines()) {
      if (R->LoopMacro)
        addLoop(*R);
      for (const Call *C : R->Calls)
        if ((C->launchesFunction() || U.Name.of(C->named()).Launches) &&
            !isInMarkedCode(U, *R) && !isLeftOut(C->NameLoc))
          addLaunch(*C);
    }
    for (const Routine *R : U.Code.routines())
      addIfUnlaunched(*R);
    llvm::erase_if(Result.Kernels, [&](const Kernel &K) {
      return K.Is == Kernel::Kind::Closure &&
             (U.Code.isSuperseded(*K.Body) || isMadeOnDevice(*K.Body));
    });
    return std::move(Result);
  }

private:
  bool isLeftOut(SourceLocation Loc) {
    return U.Branches.byConditionals(Loc) == LeftOut::OfGpuBuild;
  }

  bool isMadeOnDevice(const Routine &Closure) {
    for (const Routine *R = Closure.Parent; R; R = R->Parent)
      if (Launched.contains(R) || U.markerOf(*R).forDevice())
        return true;
    return false;
  }

  void add(Kernel K) {
    if (K.Is == Kernel::Kind::Closure && !Launched.insert(K.Body).second)
      return;
    Launched.insert(K.Body);
    Result.Kernels.push_back(std::move(K));
  }

  Launch describe(const Call &Launcher, ArrayRef<const Call *> Callers,
                  Placement Where) {
    const Call &Written = Callers.empty() ? Launcher : *Callers.back();
    const NameFacts &Facts = U.Name.of(Launcher.named());
    Launch L{&Launcher,
             SmallVector<const Call *, 2>(Callers),
             Written.NameLoc,
             Written.named() ? shortName(*Written.named()) : "<<<>>>",
             Facts.LauncherLibrary,
             Where.IsConditional,
             Facts.Launches && Facts.Launches->Deferred};
    for (const MacroCall &Macro : U.Macro.callsAround(L.Loc))
      if (!Macro.ViaArgument) {
        L.Name = Macro.Name;
        L.Loc = Macro.Loc;
      }
    return L;
  }

  void addLoop(const Routine &Body) {
    const MacroCall &Loop = *Body.LoopMacro;
    const Placement Where = placeLoopMacro(U, Loop);
    if (Where.Side == Space::Host)
      Result.LaunchedOnHost.insert(&Body);
    else if (!isLeftOut(Loop.Loc))
      add({Kernel::Kind::Closure, &Body,
           Launch{nullptr,
                  {},
                  Loop.Loc,
                  Loop.Name.str(),
                  U.Macro.facts(Loop.Name).LoopLibrary,
                  Where.IsConditional}});
  }

  void addLaunch(const Call &C) {
    const Launcher *Rule = U.Name.of(C.named()).Launches;
    if (!Rule && !C.named())
      return addLaunchOfParameter(C);
    if (!Rule)
      return addFunctionLaunch(C, C.Callee ? C.Callee : C.named(), C.Arguments);
    if (const FunctionDecl *Function =
            functionNamedBy(C.argument(Rule->Kernel)))
      return addFunctionLaunch(
          C, Function,
          Rule->ArgumentArray
              ? addressedArguments(C.argument(Rule->ArgumentArray))
              : SmallVector<const Expr *>(
                    C.Arguments.drop_front(Rule->Kernel.value_or(0) + 1)));
    for (unsigned I = 0; I < C.Arguments.size(); ++I)
      if (Rule->Kernel.value_or(I) == I)
        for (const Callable &Each : callablesOf(U, {C.Arguments[I], C.In}))
          addCallable(Each, C, I);
  }

  /// A wrapper that launches the function that it is given.
  void addLaunchOfParameter(const Call &C) {
    const auto GivenBy = [&](const Call &Caller,
                             const Expr *E) -> const Expr * {
      const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(variableOf(E));
      return Parameter && U.Code.declarerOf(Parameter) == C.In
                 ? Caller.argument(Parameter->getFunctionScopeIndex())
                 : nullptr;
    };
    if (C.In->IsTemplate)
      return;
    for (const Call *Caller : U.Code.callersOf(*C.In)) {
      const FunctionDecl *Function =
          functionNamedBy(GivenBy(*Caller, C.Object));
      if (!Function)
        continue;
      Kernel K{Kernel::Kind::Function, U.Code.routineOf(Function),
               describe(C, Caller, {}), Function};
      for (const Expr *Argument : C.Arguments) {
        const Expr *Given = GivenBy(*Caller, Argument);
        K.Arguments.push_back(Given ? Site{Given, Caller->In}
                                    : Site{Argument, C.In});
      }
      add(std::move(K));
    }
  }

  static const FunctionDecl *functionNamedBy(const Expr *E) {
    E = E ? E->IgnoreParenCasts() : nullptr;
    if (const auto *Address = dyn_cast_or_null<UnaryOperator>(E))
      E = Address->getSubExpr()->IgnoreParenCasts();
    const auto *Name = dyn_cast_or_null<DeclRefExpr>(E);
    return Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
  }

  /// The variables in `void *arguments[] = {&a, &b}`.
  static SmallVector<const Expr *> addressedArguments(const Expr *Array) {
    const VarDecl *Variable =
        Array ? variableOf(Array->IgnoreParenCasts()) : nullptr;
    const auto *List = dyn_cast_or_null<InitListExpr>(
        Variable ? bare(Variable->getInit()) : nullptr);
    SmallVector<const Expr *> Arguments;
    for (const Expr *Each : List ? List->inits() : ArrayRef<Expr *>()) {
      const auto *Address = dyn_cast<UnaryOperator>(Each->IgnoreParenCasts());
      if (!Address || Address->getOpcode() != UO_AddrOf)
        break;
      Arguments.push_back(Address->getSubExpr());
    }
    return Arguments;
  }

  void addFunctionLaunch(const Call &C, const FunctionDecl *Function,
                         ArrayRef<const Expr *> Arguments) {
    Kernel K{Kernel::Kind::Function, U.Code.routineOf(Function),
             describe(C, {}, {}), Function};
    for (const Expr *Argument : Arguments) {
      K.Arguments.push_back({Argument, C.In});
      for (const Callable &Each : callablesOf(U, {Argument, C.In}))
        addCarried(Each, C, 0);
    }
    if (Function && !U.Code.isSuperseded(C))
      add(std::move(K));
  }

  void addCallable(const Callable &Target, const Call &C, unsigned Index) {
    if (Target.Class->isLambda())
      return addClosure(Target, C, Index);
    const Placement Where =
        placeLaunch(U, C, Index, Target.Class, Target.Callers);
    const bool IsSuperseded = U.Code.isSuperseded(
        Target.Callers.empty() ? C : *Target.Callers.back());
    for (const FunctionDecl *Entry : entriesOf(Target, C)) {
      const Routine *Body = U.Code.routineOf(Entry);
      if (Where.Side == Space::Host)
        Result.LaunchedOnHost.insert(Body);
      if (!IsSuperseded && runsOnDevice(C, Where, U.Marks.of(*Entry))) {
        Kernel K{Kernel::Kind::Functor, Body,
                 describe(C, Target.Callers, Where), Entry, Target.Class};
        if (!Target.IsEmbedded)
          K.Arguments.push_back(Target.Object);
        add(std::move(K));
      }
    }
    addCarried(Target, C, Index);
  }

  /// Tells a reduction's own methods from others of the same name.
  static bool takesResultOf(const FunctionDecl &Method,
                            const FunctionDecl &Operator) {
    if (Method.param_empty() || Operator.getNumParams() < 2)
      return false;
    const QualType Result = Operator.parameters().back()->getType();
    const QualType Taken = Method.getParamDecl(0)->getType();
    return Result->isReferenceType() && Taken->isReferenceType() &&
           !Taken->getPointeeType().isConstQualified() &&
           Method.getASTContext().hasSameUnqualifiedType(
               Result->getPointeeType(), Taken->getPointeeType());
  }

  /// The call operators with their instantiations, and the other methods that
  /// the library calls.
  SmallVector<const FunctionDecl *, 2> entriesOf(const Callable &Functor,
                                                 const Call &C) {
    SmallVector<const FunctionDecl *, 2> Entries(
        launchedOperators(U, Functor, C));
    if (const Description *Library = U.Name.of(C.named()).LauncherLibrary;
        Library && !Entries.empty())
      for (const std::string &Name : Library->FunctorMethods)
        for (const NamedDecl *Member :
             lookUpMember(Functor.Class, &U.Context.Idents.get(Name)))
          if (const FunctionDecl *Method = Member->getAsFunction();
              Method && (U.Marks.of(*Method).forDevice() ||
                         takesResultOf(*Method, *Entries.front())))
            Entries.push_back(Method);
    SmallVector<const FunctionDecl *, 2> Instantiated;
    for (const FunctionDecl *Entry : Entries) {
      const size_t Before = Instantiated.size();
      if (const auto *Template = Entry->getDescribedFunctionTemplate())
        llvm::copy_if(Template->specializations(),
                      std::back_inserter(Instantiated),
                      [](const FunctionDecl *F) { return F->hasBody(); });
      if (Instantiated.size() == Before)
        Instantiated.push_back(Entry);
    }
    return Instantiated;
  }

  /// A launch that the device pass leaves out instantiates no kernel there, so
  /// generic code puts only host launches in such a place.
  bool runsOnDevice(const Call &Launch, Placement Where, const Marker &Marked) {
    return Where.Side == Space::Device ||
           (Where.Side == Space::Unknown && Marked.forDevice() &&
            U.Branches.byConditionals(Launch.NameLoc) == LeftOut::No);
  }

  /// The lambdas that travel as this value or in its fields.
  void addCarried(const Callable &Value, const Call &C, unsigned Index) {
    if (Value.Class->isLambda())
      return addClosure(Value, C, Index);
    anyTypeWithin(typeDeclaredBy(Value.Class), [&](QualType T) {
      const CXXRecordDecl *Held = T->getAsCXXRecordDecl();
      if (Held && Held->isLambda())
        addClosure({Held, Value.Object, Value.Callers}, C, Index);
      return false;
    });
  }

  void addClosure(const Callable &Lambda, const Call &C, unsigned Index) {
    if (!Explored
             .insert({Lambda.Class, &C,
                      Lambda.Callers.empty() ? nullptr : Lambda.Callers.back()})
             .second)
      return;
    const Placement Where = placeLaunch(U, C, Index, nullptr, Lambda.Callers);
    for (const Routine *Body : U.Code.routinesOfClosure(Lambda.Class)) {
      const Marker Marked = U.markerOf(*Body);
      if (Where.Side == Space::Host || Marked.IsHostLambda)
        Result.LaunchedOnHost.insert(Body);
      else if (runsOnDevice(C, Where, Marked) && !isLeftOut(Body->location()))
        add({Kernel::Kind::Closure, Body, describe(C, Lambda.Callers, Where)});
      for (const Capture &Captured : capturesOf(U, *Body))
        for (Callable &Inner : callablesOf(U, Captured.FirstUse)) {
          Inner.Callers.insert(Inner.Callers.begin(), Lambda.Callers.begin(),
                               Lambda.Callers.end());
          addCarried(Inner, C, Index);
        }
    }
  }

  bool isCalledOnlyByHost(const Routine &R, unsigned Depth = 0) {
    constexpr unsigned MaxDepth = 4;
    const ArrayRef<const Call *> Callers = U.Code.callersOf(R);
    return Depth <= MaxDepth && !Callers.empty() &&
           llvm::all_of(Callers, [&](const Call *C) {
             return !standsInForLaunch(U, *C) &&
                    (!isInMarkedCode(U, *C->In) ||
                     Result.LaunchedOnHost.contains(C->In) ||
                     isCalledOnlyByHost(*C->In, Depth + 1));
           });
  }

  /// Whether the lambda goes into a host container, or to an unknown function
  /// together with a host policy.
  bool isHandedToHost(const Routine &Closure) {
    const Use Given = U.useOf({Closure.Lambda, Closure.Parent});
    const Call *C = Given.Callee;
    if (!C || !C->named())
      return false;
    if (U.Name.of(dyn_cast<CXXRecordDecl>(C->named()->getDeclContext())).Owner)
      return true;
    return llvm::any_of(C->Arguments, [&](const Expr *Argument) {
      const QualType Type = knownTypeOf(Argument);
      return !U.Name.handleOf(Type) && !U.Name.ofType(Type).Owner &&
             spaceOfValue(U, Argument, {C->In}).Agreed == Space::Host;
    });
  }

  void addIfUnlaunched(const Routine &R) {
    const bool IsGlobal = R.Function && R.Function->hasAttr<CUDAGlobalAttr>();
    if ((!R.Lambda && !IsGlobal) || Launched.contains(&R) ||
        U.Code.isSuperseded(R))
      return;
    if (IsGlobal)
      return add({Kernel::Kind::Function, &R, {}, R.Function});
    const Marker Marked = U.markerOf(R);
    if (!Marked.forDevice() || Result.LaunchedOnHost.contains(&R) ||
        isMadeOnDevice(R) || isLeftOut(R.location()) || isCalledOnlyByHost(R) ||
        isHandedToHost(R))
      return;
    addWithCaptured(R, Marked.Library);
  }

  /// For a kernel whose launch is not seen: it takes along the lambdas that it
  /// captures.
  void addWithCaptured(const Routine &Closure, const Description *Library) {
    if (Launched.contains(&Closure))
      return;
    Kernel K{Kernel::Kind::Closure, &Closure};
    K.Launched.Library = Library;
    add(std::move(K));
    for (const Capture &Captured : capturesOf(U, Closure))
      for (const Callable &Inner : callablesOf(U, Captured.FirstUse))
        for (const Routine *Body : U.Code.routinesOfClosure(Inner.Class))
          if (!isLeftOut(Body->location()))
            addWithCaptured(*Body, Library);
  }

  Unit &U;
  KernelSet Result;
  llvm::DenseSet<const Routine *> Launched;
  std::set<std::tuple<const CXXRecordDecl *, const Call *, const Call *>>
      Explored;
};

} // namespace

KernelSet findKernels(Unit &U) { return KernelFinder(U).find(); }

} // namespace clang::tidy::gpu
