#include "checks/analysis/bugs/WrongMemory.h"
#include "checks/analysis/bugs/Accesses.h"
#include "checks/analysis/bugs/Dispatches.h"
#include "checks/analysis/bugs/Excuses.h"
#include "checks/analysis/bugs/HostCalls.h"
#include "checks/analysis/bugs/HostScope.h"
#include "checks/analysis/bugs/Ownership.h"
#include "checks/analysis/build/Conditions.h"
#include "checks/analysis/build/DeviceOnlyText.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/analysis/kernels/Variants.h"
#include "checks/libraries/ShapeRole.h"

namespace clang::tidy::gpu {

/// An algorithm runs wherever a policy in place of its first iterator says.
static bool startsWithPolicy(Unit &U, const Call &C, const CallRule &Rule) {
  const QualType First = knownTypeOf(C.argument(0));
  return llvm::is_contained(Rule.Accesses, 0U) && recordOf(First) &&
         !U.Name.handleOf(First) && !canBeDereferenced(recordOf(First));
}

static bool isOperationOnElements(Unit &U, const Call &C) {
  const Handle *Container = U.Name.handleOf(knownTypeOf(C.Object));
  if (!Container || !C.named() ||
      !llvm::is_contained(Container->Operations, shortName(*C.named())))
    return false;
  // Beside a marked `set(i)`, an unmarked `set()` launches a kernel.
  return U.Marks.of(*C.named()).forDevice() ||
         llvm::none_of(rivalsOf(*C.named()), [&](const FunctionDecl *Rival) {
           return U.Marks.of(*Rival).forDevice();
         });
}

namespace {

class AccessFinder {
public:
  explicit AccessFinder(Analysis &A) : A(A), U(A.U), Owner(A) {}

  std::vector<WrongMemory> find() {
    for (const Routine *R : llvm::make_first_range(A.Where.deviceCode()))
      if (Owner.isUsersCode(*R)) {
        scan(*R, Space::Device);
        scanInitializersRunBy(*R);
        doubtDroppedText(*R);
      }
    const auto Near = routinesNearDeviceMemory(U);
    for (const Routine *R : U.Code.routines())
      if (Near.contains(&R->outermost()) && !U.Code.isSuperseded(*R) &&
          !R->Expressions.empty() && A.Where.runsOnHost(*R) &&
          Owner.isUsersCode(*R))
        scan(*R, Space::Host);
    for (const Kernel &K : A.Where.kernels())
      if (K.Is == Kernel::Kind::Closure && Owner.isUsersCode(*K.Body))
        checkCopiedReferents(*K.Body);
    std::stable_partition(Found.begin(), Found.end(), [](const WrongMemory &W) {
      return !W.Depends.isOpen();
    });
    return std::move(Found);
  }

private:
  void scan(const Routine &R, Space Side) {
    // A virtual call on a host object explains all other uses of that object.
    if (Side == Space::Device)
      for (const Call *C : R.Calls)
        if (const auto Virtual = asDispatch(A, *C, Side);
            Virtual && (Virtual->crossesSides() || Virtual->mayCrossSides()))
          Explained.insert({unitOf(R, Side), Virtual->Object.Loc});
    for (const Expr *E : R.Expressions) {
      if (const Call *C = U.Code.callAt({E, &R}))
        checkCall(*C, Side);
      else if (const Expr *Pointer = dereferencedPointer(*E))
        checkPointer({Pointer, &R}, {E, &R}, Side);
      else
        checkName({E, &R}, Side);
      if (Side == Space::Device)
        checkReferenceField({E, &R});
    }
  }

  /// After `const Parm &parm = *d_parm;`, `[=]` makes the host copy the object.
  void checkCopiedReferents(const Routine &Closure) {
    if (!Closure.Lambda || !Closure.Parent || Closure.IsTemplate ||
        A.Where.runsOnDevice(*Closure.Parent))
      return;
    for (const Capture &Each : capturesOf(U, Closure)) {
      const QualType Type = Each.Variable->getType();
      if (Each.ByReference || !Type->isReferenceType() || isEmptyClass(Type) ||
          Each.Variable->isInitCapture() ||
          U.Code.declarerOf(Each.Variable) != Closure.Parent)
        continue;
      const Site Name{Each.FirstUse.Node, Closure.Parent};
      const Origin Memory = A.Origin.storageOf(Name, Space::Host);
      if (isWrong(Memory, Space::Host) ||
          mayBeWrong(Memory, Name, Space::Host)) {
        WrongMemory Wrong{Space::Host, Name, Memory};
        Wrong.IsCaptured = true;
        report(std::move(Wrong), {Closure.Lambda, Closure.Parent});
      }
    }
  }

  void doubtDroppedText(const Routine &R) {
    if (ReadAsText.insert(R.location()).second)
      for (const DeviceOnlyText &Each : deviceOnlyTextIn(U, R))
        if (llvm::any_of(Each.Arguments, std::mem_fn(&RawToken::isIdentifier)))
          A.Asked.unjudged(Question::Memory, Each.Loc,
                           "this build drops the code in '" + Each.Macro.str() +
                               "'");
  }

  /// `double x = scale;` in a class, where device code builds the object.
  void scanInitializersRunBy(const Routine &R) {
    const auto Scan = [&](const Stmt *S) {
      const auto *Default = dyn_cast_or_null<CXXDefaultInitExpr>(S);
      const Routine *Own =
          Default ? U.Code.initializerOf(*Default->getField()) : nullptr;
      if (Own && Owner.isUsersCode(*Own) && Initializers.insert(Own).second)
        for (const Expr *E : Own->Expressions)
          checkName({E, Own}, Space::Device);
    };
    if (U.isCompiledFor(Space::Device, R.location()))
      llvm::for_each(R.Roots, Scan);
    for (const Expr *E : R.Expressions) {
      const auto *Made = dyn_cast<CXXConstructExpr>(E);
      const auto *List = dyn_cast<InitListExpr>(E);
      const CXXRecordDecl *Class =
          Made || List ? recordOf(E->getType()) : nullptr;
      if (!Class || !Class->hasDefinition() ||
          !Class->hasInClassInitializer() ||
          !U.isCompiledFor(Space::Device, E->getExprLoc()) ||
          !whetherItRuns(U, {E, &R}, Space::Device).isSure())
        continue;
      if (List)
        llvm::for_each(List->inits(), Scan);
      else if (Made->getConstructor()->isDefaulted())
        for (const CXXCtorInitializer *Each : Made->getConstructor()->inits())
          Scan(Each->getInit());
    }
  }

  bool isWrong(const Origin &Memory, Space Side) const {
    if (Side == Space::Device)
      return Memory.IsShadow ||
             (Memory.Memory == Space::Host && !A.deviceReadsHostMemory());
    return Side == Space::Host && Memory.Memory == Space::Device &&
           !(Memory.IsLibraryMemory && A.Options.Memory != UnifiedMemory::None);
  }

  bool mayBeWrong(const Origin &Memory, Site Through, Space Side) {
    if (Side == Space::Device)
      return !A.deviceReadsHostMemory() && mayProveWrong(Memory, Side);
    return Side == Space::Host && mayProveWrong(Memory, Side) &&
           mayLieOnDevice(classBehind(U, knownTypeOf(Through.Node)));
  }

  /// Host code is full of pointers to classes that no kernel could use.
  bool mayLieOnDevice(const CXXRecordDecl *Class) {
    if (!Class || !Class->hasDefinition() || Class->isDependentContext() ||
        Class->isTriviallyCopyable())
      return true;
    const auto [Entry, IsNew] = ForDevice.try_emplace(Class);
    if (IsNew)
      Entry->second = llvm::any_of(Class->methods(), [&](const auto *Method) {
        return U.Marks.of(*Method).forDevice();
      });
    return Entry->second;
  }

  Pointee usedAt(Site Access, const Origin &Memory, Space Side) {
    return {Memory, nullptr,
            Side == Space::Device && Memory.isOpen() &&
                dependsOnFlag(A, Access, Side)};
  }

  /// What other files must show, or must not, for it to be a bug.
  Proviso provisoOf(const WrongMemory &Wrong, Site Access) {
    const Usage Used =
        Wrong.Side == Space::Host ? Usage::HostAccess : Usage::DeviceAccess;
    Origin Memory = Wrong.Memory;
    if (isWrong(Memory, Wrong.Side))
      return Memory.dependsOnOtherFiles()
                 ? Proviso{Proviso::Effect::Withdraws,
                           A.Across.inquire(Used, {Memory})}
                 : Proviso();
    if (!Memory.Passed.empty() && !happensForEveryCaller(A, Access, Wrong.Side))
      Memory.Passed.clear();
    return {Proviso::Effect::Brings,
            mayProveWrong(Memory, Wrong.Side)
                ? A.Across.inquire(Used, usedAt(Access, Memory, Wrong.Side),
                                   guardsElsewhere(A, *Access.In, Wrong.Side))
                : 0};
  }

  SourceLocation unitOf(const Routine &In, Space Side) {
    const Kernel *From = A.Where.deviceCode().lookup(&In).From;
    return (Side == Space::Device && From && From->Body ? *From->Body
                                                        : In.outermost())
        .location();
  }

  /// SYCL gives the device a copy of a constant, whose address a kernel may
  /// take.
  bool isDevicesOwnConstant(const Origin &Memory, const Routine &In) {
    const auto *Global = dyn_cast_or_null<VarDecl>(Memory.Named);
    return Memory.From == Origin::Source::Global && Global &&
           Memory.Crossing.isInvalid() &&
           Global->getType().isConstQualified() &&
           hasConstantValue(U, *Global) &&
           !Sides::needsMarkers(A.Where.deviceCode().lookup(&In).From);
  }

  void report(WrongMemory Wrong, Site Access) {
    const Routine &In = *Access.In;
    const Space Evaluated = Wrong.evaluatedOn();
    if (Evaluated == Space::Device && isDevicesOwnConstant(Wrong.Memory, In))
      return;
    const Reach Happens = whetherItHappens(A, Wrong, Access);
    if (Happens.Is == Reach::Kind::Maybe) {
      if (isWrong(Wrong.Memory, Wrong.Side))
        A.Asked.unjudged(Question::Memory, firstUseOf(Wrong.Through),
                         Happens.Reason, Happens.Loc);
      else if (Wrong.Side == Space::Device)
        A.Across.leaveOpen(Usage::DeviceAccess, firstUseOf(Wrong.Through),
                           {Origin::unknown()});
    }
    if (!Happens.isSure() ||
        (Evaluated == Space::Device && Owner.crossedBadly(Wrong.Through)) ||
        Explained.contains({unitOf(In, Evaluated), Wrong.Memory.Loc}))
      return;
    Wrong.Depends = provisoOf(Wrong, Access);
    if (Wrong.Depends.isOpen() && !Wrong.Depends.Asked)
      return;
    Wrong.Within = unitOf(In, Evaluated);
    if (Evaluated == Space::Device)
      Wrong.From = A.Where.deviceCode().lookup(&In).From;
    Found.push_back(std::move(Wrong));
  }

  /// A pointer or view counts once in each function or kernel.
  SourceLocation firstUseOf(Site Through) {
    const Expr *E = bare(Through.Node);
    const auto Access = asMemberAccess(*E, Through.In->Class);
    const Decl *Named =
        Access ? static_cast<const Decl *>(Access->field()) : variableOf(E);
    const Routine *Whole = Through.In;
    while (Whole->Parent && !A.Where.isClosureKernel(*Whole))
      Whole = Whole->Parent;
    return Named ? FirstUses
                       .try_emplace({Whole->location(), Named->getLocation()},
                                    E->getExprLoc())
                       .first->second
                 : E->getExprLoc();
  }

  /// Unlike most memory of unknown origin, a pool's is the device's by default.
  void notePooledUse(const Origin &Memory, Site Through, Site Access) {
    const CallRule *Rule =
        U.Name.of(dyn_cast_or_null<FunctionDecl>(Memory.About)).Rule;
    if (!Rule || Rule->Memory != CallRule::Result::Pooled ||
        A.Options.Memory != UnifiedMemory::None || Through.In->IsTemplate ||
        whetherItRuns(U, Access, Space::Host).Is == Reach::Kind::No)
      return;
    if (Memory.isKnown())
      A.Asked.judged(Question::HostUse, firstUseOf(Through));
    else
      A.Asked.unjudged(Question::HostUse, firstUseOf(Through),
                       "it is not seen which pool this memory comes from",
                       Memory.DoubtLoc);
  }

  /// Notes in the ledger whether the origin is known, and gives the source of
  /// it that \p Side cannot reach, if any; or all of it, if other files may
  /// show one.
  const Origin *judge(const Origin &Memory, Site Through, Site Access,
                      Space Side) {
    const Origin *Wrong = isWrong(Memory, Side) ? &Memory : nullptr;
    for (const std::shared_ptr<const Origin> &Each : Memory.Passed)
      if (!Wrong && isWrong(*Each, Side) &&
          happensForEveryCaller(A, Access, Side))
        Wrong = Each.get();
    const Origin *Suspect =
        Wrong || !mayBeWrong(Memory, Through, Side) ? Wrong : &Memory;
    if (!U.isCompiledFor(Side, Access.Node->getExprLoc()))
      return Suspect;
    if (Side != Space::Device) {
      notePooledUse(Memory, Through, Access);
      return Suspect;
    }
    const bool IsAssumed = Memory.isKnown() && Memory.isAssumed();
    if (!Through.In->IsTemplate && !A.deviceReadsHostMemory())
      A.Across.leaveOpen(Usage::DeviceAccess, firstUseOf(Through),
                         usedAt(Access,
                                Wrong || IsAssumed ? Origin::unknown() : Memory,
                                Side));
    if (Wrong || A.deviceReadsHostMemory() ||
        (!IsAssumed && (Memory.isKnown() || Memory.isAllWithinReachOf(Side))))
      A.Asked.judged(Question::Memory, firstUseOf(Through));
    else
      A.Asked.unjudged(
          Question::Memory, firstUseOf(Through),
          Through.In->IsTemplate ? "its template is not instantiated"
                                 : Memory.reason(),
          Through.In->IsTemplate ? SourceLocation() : Memory.DoubtLoc,
          Through.In->IsTemplate || StringRef(Memory.Doubt) == NoCallerSeen);
    return Suspect;
  }

  /// The call is wrong before its argument is.
  bool goesToHostFunction(const Call *C, Space Side) {
    return Side == Space::Device && C &&
           Sides::needsMarkers(A.Where.deviceCode().lookup(C->In).From) &&
           hostOnlyCalleeOf(A, *C);
  }

  void checkPointer(Site Pointer, Site Access, Space Side) {
    // The object of a method is judged where the method is called.
    if (isa<CXXThisExpr>(bare(Pointer.Node)))
      return checkName(Access, Side);
    const QualType Type = knownTypeOf(Pointer.Node);
    if (Type->isArrayType() || Type->isFunctionPointerType() ||
        (recordOf(Type) && !U.Name.handleOf(Type)))
      return;
    const Origin Memory = Side == Space::Device
                              ? A.Origin.pointeeOnDevice(Pointer, Side)
                              : A.Origin.pointeeOf(Pointer, Side);
    const Origin *Wrong = judge(Memory, Pointer, Access, Side);
    if (!Wrong)
      return;
    const auto Member = asMemberAccess(*Access.Node, Access.In->Class);
    const bool IsMethodCall = Member && !Member->field();
    if (IsMethodCall ? isAccessedThrough(U, Pointer) : isAccessed(U, Access))
      report({Side, Pointer, *Wrong}, Access);
  }

  /// `table->first` leads out of the table, if that field is a reference.
  void checkReferenceField(Site Name) {
    const auto *Member = dyn_cast<MemberExpr>(Name.Node);
    if (!Member || !Member->isArrow() ||
        isa<CXXThisExpr>(bare(Member->getBase())) ||
        !isa<FieldDecl>(Member->getMemberDecl()) ||
        !Member->getMemberDecl()->getType()->isReferenceType() ||
        !isAccessed(U, Name) ||
        isWrong(A.Origin.pointeeOnDevice({Member->getBase(), Name.In},
                                         Space::Device),
                Space::Device))
      return;
    const Origin Memory = A.Origin.storageOf(Name, Space::Device);
    if (const Origin *Wrong = judge(Memory, Name, Name, Space::Device))
      report({Space::Device, Name, *Wrong}, Name);
  }

  /// A global, or a local reference to something elsewhere.
  void checkName(Site Name, Space Side) {
    const VarDecl *Variable =
        isa<DeclRefExpr>(Name.Node) ? variableOf(Name.Node) : nullptr;
    if (const auto *Member = dyn_cast<MemberExpr>(Name.Node))
      Variable = dyn_cast<VarDecl>(Member->getMemberDecl());
    else if (!Variable)
      Variable = globalDecomposedFor(*Name.Node);
    if (!Variable || isa<ParmVarDecl>(Variable) ||
        (Variable->hasLocalStorage() &&
         !Variable->getType()->isReferenceType()))
      return;
    const bool IsGlobal = !Variable->getType()->isReferenceType();
    if (IsGlobal && (Side == Space::Host ? isConstantOnHost(*Variable, Name)
                                         : isConstantOnDevice(*Variable, Name)))
      return;
    const Origin Memory = A.Origin.storageOf(Name, Side);
    if (!isWrong(Memory, Side))
      return;
    if (const auto *Global = dyn_cast_or_null<VarDecl>(Memory.Named);
        !IsGlobal && Global && Global->hasGlobalStorage() &&
        isConstantOnDevice(*Global, Name))
      return;
    // Merely naming a host global is an error in device code.
    const bool IsReached =
        IsGlobal && Side == Space::Device
            ? U.useOf(Name).How != Use::Kind::Discarded
            : isAccessed(U, Name) || (IsGlobal && isGivenToKernel(Name));
    if (IsReached && !goesToHostFunction(U.useOf(Name).Callee, Side))
      report({Side, Name, Memory, nullptr, nullptr, true}, Name);
  }

  /// On the host, a device variable's name stands for a shadow of it.
  bool isGivenToKernel(Site Name) {
    const Use Found = U.useOf(Name);
    return Found.ByAddress && Found.Callee && Found.Callee->LaunchesFunction;
  }

  /// A function for both sides runs on one of them, and launches nothing, so it
  /// cannot use both sides' memory.
  void checkMixedArguments(const Call &C) {
    if (!C.Callee || isa<CXXConstructorDecl>(C.Callee) || C.Callee->hasBody() ||
        U.Marks.of(*C.Callee).Runs != Space::Both)
      return;
    if (llvm::any_of(C.Arguments, [&](const Expr *Argument) {
          return Argument->getType()->isPointerType() &&
                 A.Origin.pointeeOf({Argument, C.In}, Space::Host).Memory ==
                     Space::Host;
        }))
      for (const Expr *Argument : C.Arguments)
        if (Argument->getType()->isPointerType())
          checkArgument(C, Argument, Space::Host, Space::Host);
  }

  /// The host may read `__device__ const float pi = 3.14f`, which is folded.
  bool isConstantOnHost(const VarDecl &Global, Site Name) {
    return Global.getType().isConstQualified() &&
           (!U.Context.getLangOpts().CUDA ||
            (Global.getType()->isScalarType() &&
             U.useOf(Name).How == Use::Kind::Read &&
             hasConstantValue(U, Global)));
  }

  bool isConstantOnDevice(const VarDecl &Global, Site Name) {
    return isFoldedConstant(U, Global, Name) ||
           U.Name.of(&Global).IsDeviceApi ||
           (Global.getType().isConstQualified() &&
            !Sides::needsMarkers(A.Where.deviceCode().lookup(Name.In).From));
  }

  void checkArgument(const Call &C, const Expr *Argument, Space Evaluated,
                     Space Side) {
    const QualType Type = knownTypeOf(Argument);
    const Handle *View = U.Name.handleOf(Type);
    if (!Argument || Type->isFunctionPointerType() ||
        (!Type->isPointerType() && !Type->isArrayType() &&
         (!View || (View->Transfers && Side == Space::Host))))
      return;
    const Origin Memory = A.Origin.pointeeOf({Argument, C.In}, Evaluated);
    if (Evaluated == Space::Device && !Type->isArrayType() &&
        !isa<UnaryOperator>(bare(Argument)))
      judge(Memory, {Argument, C.In}, {C.Node, C.In}, Side);
    if (isWrong(Memory, Side) || mayBeWrong(Memory, {Argument, C.In}, Side))
      report({Side,
              {Argument, C.In},
              Memory,
              nullptr,
              Evaluated == Space::Host ? &C : nullptr},
             {C.Node, C.In});
  }

  /// A SYCL kernel may call a container's methods, if it has a way to one.
  bool isOfHostOwner(Site Object, Space Side) {
    return Side == Space::Device && Object.Node &&
           U.Name.ofType(knownTypeOf(Object.Node)).Owner &&
           !Sides::needsMarkers(A.Where.deviceCode().lookup(Object.In).From) &&
           !Owner.crossedBadly(Object);
  }

  void doubtOwner(const Call &C, const Expr *Object) {
    judge(Origin::unknown("the memory that '{0}' owns is not followed",
                          recordOf(knownTypeOf(Object)), C.NameLoc),
          {Object, C.In}, {C.Node, C.In}, Space::Device);
  }

  /// `fab(cell)` and `fab.setVal<RunOn::Host>(0)`
  void checkPooledObject(const Call &C) {
    const CallRule *Rule = U.Name.of(C.named()).Rule;
    const Site Object{C.Object, C.In}, Whole{C.Node, C.In};
    if (!C.Object || !Rule || Rule->Memory != CallRule::Result::Pooled ||
        !(C.named()->getOverloadedOperator() == OO_Call
              ? isAccessed(U, Whole)
              : runsOnGpuByChoice(U, C) == OnGpu::False))
      return;
    const Origin Memory = A.Origin.elementsOfPooled(C);
    if (judge(Memory, Object, Whole, Space::Host) == &Memory)
      report({Space::Host, Object, Memory}, Whole);
  }

  void checkCall(const Call &C, Space Side) {
    const Site Whole{C.Node, C.In};
    if (const Handle *View = handleAccessedBy(U.Name, C)) {
      // A range-for has a hidden name for its container.
      const VarDecl *Hidden = variableOf(C.Object);
      const bool IsOfRangeFor =
          Hidden && Hidden->isImplicit() && Hidden->hasInit();
      const bool IsIterator = isOfHostOwner({C.Object, C.In}, Side) &&
                              C.Node->isPRValue() &&
                              recordOf(C.Node->getType());
      // A short string lies in its own object.
      if (isOfHostOwner({C.Object, C.In}, Side) &&
          C.Node->getType()->isCharType())
        return doubtOwner(C, C.Object);
      const bool YieldsElement =
          C.Node->isGLValue() ||
          C.named()->getOverloadedOperator() == OO_Call ||
          C.named()->getOverloadedOperator() == OO_Subscript ||
          (IsIterator && IsOfRangeFor);
      if (IsIterator && !IsOfRangeFor)
        doubtOwner(C, C.Object);
      if (View->Elements == Handle::Storage::Inline || !YieldsElement ||
          (View->Transfers && Side == Space::Host))
        return;
      const Site Object{IsOfRangeFor ? Hidden->getInit() : C.Object, C.In};
      const Origin Memory = A.Origin.pointeeOf(Object, Side);
      if (judge(Memory, Object, Whole, Side) == &Memory &&
          (C.Node->isPRValue() || isAccessed(U, Whole) ||
           (View->ChecksSide && !Memory.IsWrapped &&
            U.useOf(Whole).ByAddress)) &&
          !goesToHostFunction(&C, Side))
        report({Side, Object, Memory}, Whole);
      return;
    }

    if (isOperationOnElements(U, C))
      return checkOperation(C, Side);

    if (U.Name.of(C.named()).Shape != ShapeRole::Size &&
        isOfHostOwner({C.Object, C.In}, Side))
      doubtOwner(C, C.Object);
    if (C.Callee && U.Sources.isInSystemHeader(C.Callee->getLocation()))
      for (const Expr *Argument : C.Arguments)
        if (isOfHostOwner({Argument, C.In}, Side))
          doubtOwner(C, Argument);
    if (Side == Space::Host)
      checkPooledObject(C);

    const NameFacts &Facts = U.Name.of(C.named());
    if (C.Callee && C.Node->isGLValue() && !Facts.Rule &&
        (!U.Sources.isInSystemHeader(C.Callee->getLocation()) ||
         (Side == Space::Host && C.Object &&
          U.Marks.of(*C.Callee).forDevice())))
      checkReturnedReference(C, Side);
    // An error may have cost the call an argument, and shifted the others.
    if (isa<RecoveryExpr>(C.Node) && (Facts.Rule || Facts.Launches))
      return;
    if (Facts.Rule) {
      if (startsWithPolicy(U, C, *Facts.Rule) || goesToHostFunction(&C, Side))
        return;
      for (const unsigned Index : Facts.Rule->Accesses)
        checkArgument(C, C.argument(Index), Side, Side);
      checkArgument(C, C.argument(Facts.Rule->Out), Side, Side);
      if (Side == Space::Host && Facts.Rule->To)
        checkDirection(C, *Facts.Rule);
    } else if (Facts.Launches && Facts.Launches->Dereferences &&
               Side == Space::Host) {
      const Space Runs = placeLaunch(U, C, 0, nullptr, {}).Side;
      for (const Expr *Argument : C.Arguments)
        checkArgument(C, Argument, Side, Runs);
    } else if (Side == Space::Host && isa<CXXConstructExpr>(C.Node)) {
      checkReducer(C);
    } else if (C.Object && C.Candidates.empty() && C.Node->isTypeDependent()) {
      checkUnresolvedAccess(C, Side);
    } else if (Side == Space::Host) {
      checkMixedArguments(C);
    } else if (C.Callee &&
               U.Sources.isInSystemHeader(C.Callee->getLocation()) &&
               !hostOnlyCalleeOf(A, C)) {
      if (C.Object)
        noteCarriedPointers(C, C.Object, C.IsArrow);
      // A library's body is not scanned, so its accesses count at the call.
      for (const auto [Index, Argument] : llvm::enumerate(C.Arguments))
        if (Argument->getType()->isPointerType() &&
            dereferencesArgument(U, C, Index))
          checkArgument(C, Argument, Side, Side);
        else
          noteHandover(C, Argument);
    }
  }

  /// The library may or may not follow the pointer, so there is no finding.
  void noteHandover(const Call &C, const Expr *Pointer) {
    noteCarriedPointers(C, Pointer, false);
    if (!isa<DeclRefExpr, MemberExpr>(bare(Pointer)) ||
        !bare(Pointer)->getType()->isPointerType())
      return;
    const Origin Memory = A.Origin.pointeeOf({Pointer, C.In}, Space::Device);
    if (!Memory.isKnown())
      judge(Memory, {Pointer, C.In}, {C.Node, C.In}, Space::Device);
  }

  /// `parser(x)` follows pointers that the host put in the object.
  void noteCarriedPointers(const Call &C, const Expr *Object, bool IsArrow) {
    const CXXRecordDecl *Class = classWhosePointersGoTo(U, C, Object, IsArrow);
    if (!Class || !U.isCompiledFor(Space::Device, C.NameLoc) ||
        A.deviceReadsHostMemory() ||
        A.Origin.objectOf({bare(Object), C.In}, IsArrow, Space::Device).From !=
            Origin::Source::KernelCopy)
      return;
    const SourceLocation Use = firstUseOf({Object, C.In});
    A.Across.leaveOpen(Usage::DeviceAccess, Use, {Origin::unknown()});
    A.Asked.unjudged(Question::Memory, Use,
                     "the pointers that '" + shortName(*Class) +
                         "' holds are not followed into the library");
  }

  void checkOperation(const Call &C, Space Side) {
    const Site Whole{C.Node, C.In};
    const Origin Memory = A.Origin.pointeeOf({C.Object, C.In}, Side);
    if (judge(Memory, {C.Object, C.In}, Whole, Side) == &Memory)
      report({Side, {C.Object, C.In}, Memory}, Whole);
  }

  /// A copy is told the sides of its pointers by its name or by an enumerator.
  void checkDirection(const Call &C, const CallRule &Copy) {
    const auto *Kind =
        dyn_cast_or_null<DeclRefExpr>(bare(C.argument(Copy.Direction)));
    const CallRule *Told = Kind ? U.Name.of(Kind->getDecl()).Rule : &Copy;
    if (!Told || Told->ToSide == Space::None)
      return;
    checkArgument(C, C.argument(Copy.To), Space::Host, Told->ToSide);
    checkArgument(C, C.argument(Copy.From), Space::Host, Told->FromSide);
  }

  /// An accessor only computes an address; its caller makes the access.
  void checkReturnedReference(const Call &C, Space Side) {
    const Site Whole{C.Node, C.In};
    if (!C.Node->getType()->isScalarType() || !isAccessed(U, Whole) ||
        (Side == Space::Device && hostOnlyCalleeOf(A, C)))
      return;
    const Origin Memory = A.Origin.storageOf(Whole, Side);
    if (Memory.From != Origin::Source::Global &&
        (isWrong(Memory, Side) || mayBeWrong(Memory, Whole, Side)))
      report({Side, C.Object ? Site{C.Object, C.In} : Whole, Memory}, Whole);
  }

  /// In a template, `mirror(i)` has no type yet, but its maker is known.
  void checkUnresolvedAccess(const Call &C, Space Side) {
    const auto *Plain = dyn_cast<CallExpr>(C.Node);
    if (!Plain || Plain->getCallee() != C.Object)
      return;
    const Origin Memory = A.Origin.pointeeOf({C.Object, C.In}, Side);
    if (Memory.Maker && isWrong(Memory, Side) && isAccessed(U, {C.Node, C.In}))
      report({Side, {C.Object, C.In}, Memory}, {C.Node, C.In});
  }

  void checkReducer(const Call &C) {
    const CallRule *Rule = U.Name.ofType(C.Node->getType()).Rule;
    const Expr *Result = Rule ? C.argument(Rule->Reduces) : nullptr;
    if (!Result || U.Name.handleOf(knownTypeOf(Result)) ||
        recordOf(Result->getType()) == recordOf(C.Node->getType()))
      return;
    const Space Claimed = spaceOfType(U, C.Node->getType(), {C.In}).Agreed;
    const Origin Memory = A.Origin.storageOf({Result, C.In}, Space::Host);
    if (isWrong(Memory, Claimed))
      report({Claimed, {Result, C.In}, Memory, nullptr, &C, true},
             {C.Node, C.In});
  }

  Analysis &A;
  Unit &U;
  Ownership Owner;
  std::vector<WrongMemory> Found;
  llvm::DenseSet<std::pair<SourceLocation, SourceLocation>> Explained;
  llvm::SmallPtrSet<const Routine *, 4> Initializers;
  llvm::DenseSet<SourceLocation> ReadAsText;
  llvm::DenseMap<std::pair<SourceLocation, SourceLocation>, SourceLocation>
      FirstUses;
  llvm::DenseMap<const CXXRecordDecl *, bool> ForDevice;
};

} // namespace

std::vector<WrongMemory> findWrongMemory(Analysis &A) {
  return AccessFinder(A).find();
}

} // namespace clang::tidy::gpu
