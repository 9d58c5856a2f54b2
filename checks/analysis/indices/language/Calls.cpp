#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/indices/language/Interpreter.h"
#include "checks/analysis/memory/Elsewhere.h"
#include "checks/support/LLVMVersions.h"
#include "clang/Basic/Builtins.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::indices {

static constexpr unsigned MaxCallDepth = 16;
/// How deep the host's helpers are followed where they lead to no launch.
static constexpr unsigned MaxHelperDepth = 3;

static bool hasObject(const Call &C) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.named());
  if (Method && Method->isStatic())
    return false;
  return C.Object || (Method && !isa<CXXConstructorDecl>(Method));
}

Arguments Interpreter::argumentsOf(const Call &C) {
  Arguments All;
  if (hasObject(C) && !C.Object) {
    const Place This = thisOf(*R.Current);
    All.push_back({nullptr, U.Context.DependentTy, This, M.read(This),
                   elementOf(nullptr, *R.Current)});
  } else if (hasObject(C)) {
    Argument &Object = All.emplace_back(argument(C.Object));
    if (C.IsArrow) {
      const Operand Target = pointee(Object.Held);
      Object = {C.Object,
                Object.Type->isPointerType() ? Object.Type->getPointeeType()
                                             : U.Context.DependentTy,
                Target.At, load(Target), Target.Element};
    }
  }
  for (const Expr *Each : C.Arguments)
    All.push_back(argument(Each));
  return All;
}

const Routine *Interpreter::bodyToFollow(const Call &C) {
  if (!C.named() || U.Sources.isInSystemHeader(C.named()->getLocation()))
    return nullptr;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(C.named()))
    if (Method->isExplicitObjectMemberFunction() ||
        roleOf(typeDeclaredBy(Method->getParent())) != ShapeRole::None)
      return nullptr;
  const Routine *Body = resolve(U, C).Body;
  // Which specialisation a template's call will pick is not known.
  if (!Body || (!C.Callee && !C.TemplateArguments.empty()))
    return nullptr;
  unsigned Depth = 0;
  unsigned Helpers = 0;
  for (const Frame *Each = R.Current; Each; Each = Each->Caller) {
    if (Each->Of == Body || ++Depth > MaxCallDepth)
      return nullptr;
    Helpers += !R.Work.leadsToLaunch(*Each->Of);
  }
  if (R.Running)
    return U.Branches.hides(Body->range()) ? nullptr : Body;
  return (Helpers < MaxHelperDepth || R.Work.leadsToLaunch(*Body)) &&
                 R.Work.admits(*Body)
             ? Body
             : nullptr;
}

void Interpreter::initializeMembers(const CXXConstructorDecl &Constructor) {
  const Place This = thisOf(*R.Current);
  for (const CXXCtorInitializer *Each : Constructor.inits()) {
    if (const FieldDecl *Field = Each->getMember()) {
      Place At = This;
      At.Fields.push_back(keyOf(*Field));
      M.write(At, fieldValue(*Field, Each->getInit()));
    } else if (const Value *Base = valueOf(Each->getInit())) {
      Value &Whole = Pool.copyOf(M.read(This));
      for (const auto &[Which, Given] : Base->Parts)
        Pool.set(Whole, Which, Given);
      M.write(This, &Whole);
    }
  }
}

Operand Interpreter::enter(const Routine &Callee, const Argument *Object,
                           ArrayRef<Argument> Given, SourceLocation CallLoc) {
  Frame &Inner = R.Frames.emplace_back();
  Inner.Of = &Callee;
  Inner.Caller = R.Current;
  Inner.CallLoc = CallLoc;
  const Fork From = M.fork();
  if (Object && Callee.Lambda)
    Inner.Captured = Object->Held ? Object->Held->Code : nullptr;
  else if (Object)
    Inner.This = Object->At ? *Object->At : M.allocate(Object->Held);
  if (Object && Object->Element && !Callee.Lambda)
    Inner.Elements[nullptr] = Object->Element;
  if (R.Running && Callee.Lambda)
    Log.enterLambda(Callee);
  if (Callee.Function)
    for (const auto [Index, Parameter] :
         llvm::enumerate(Callee.Function->parameters())) {
      const bool IsReference = Parameter->getType()->isReferenceType();
      if (Parameter->isParameterPack())
        Given = {};
      if (Index >= Given.size())
        Inner.Variables[Parameter] = M.allocate(
            nullptr, IsReference && !R.Running ? Machine::Lifetime::Shared
                                               : Machine::Lifetime::Local);
      else
        Inner.Variables[Parameter] = IsReference && Given[Index].At
                                         ? *Given[Index].At
                                         : M.allocate(Given[Index].Held);
      if (Index < Given.size() && Given[Index].Element) {
        if (IsReference)
          Inner.Elements[Parameter] = Given[Index].Element;
        else
          Log.read(Given[Index]);
      }
    }

  const llvm::SaveAndRestore InCallee(R.Current, &Inner);
  const llvm::SaveAndRestore OwnJumps(Gotos);
  // The body of a loop macro can jump out of itself.
  std::vector<State> Left;
  const llvm::SaveAndRestore OwnBreaks(Breaks, &Left);
  const llvm::SaveAndRestore OwnContinues(Continues, &Left);
  const unsigned DeparturesBefore = R.Departures;
  if (const auto *Constructor =
          dyn_cast_or_null<CXXConstructorDecl>(Callee.Function))
    initializeMembers(*Constructor);
  execute(Callee.Roots.back());

  Operand Result;
  for (const auto &[Returned, Held] : llvm::reverse(Inner.Returns)) {
    const State Later = M.Now;
    Term IsEarlier;
    M.Now = M.join(From, Returned, Later, &IsEarlier);
    Result = choose(IsEarlier, Held, Returned, Result, Later);
  }
  R.Departures -= Inner.Returns.size();
  if (R.Departures == DeparturesBefore)
    M.Now.Path = From.Path;
  Inner.Returns.clear();
  return Result;
}

static bool mayChange(const Call &C, const Argument &Given,
                      std::optional<unsigned> Position) {
  if (Given.Type.isConstQualified())
    return false;
  return C.Candidates.empty() ||
         llvm::any_of(C.Candidates, [&](const FunctionDecl *Callee) {
           const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
           if (!Position)
             return !Method || !Method->isConst();
           const ParmVarDecl *Parameter = parameterFor(*Callee, *Position);
           if (!Parameter)
             return false;
           const QualType Type = Parameter->getType().getNonPackExpansionType();
           return Type->isReferenceType() &&
                  !Type->getPointeeType().isConstQualified();
         });
}

/// A function of plain values from a system header, such as `sqrt`, can hold no
/// barrier.
void Interpreter::traceUnknown(const Call &C, ArrayRef<Argument> All) {
  const FunctionDecl *Callee = C.named();
  const NameFacts &Facts = U.Name.of(Callee);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const auto IsPlain = [&](const Argument &Each) {
    return Each.Type->isArithmeticType() || Each.Type->isEnumeralType() ||
           (Each.Node && isa<StringLiteral, PredefinedExpr>(
                             Each.Node->IgnoreParenImpCasts()));
  };
  const bool IsOfSystem =
      Callee && (Callee->isImplicit() || Facts.Library ||
                 U.Sources.isInSystemHeader(Callee->getLocation()));
  const bool IsPure = IsOfSystem && Facts.Thread == ThreadRole::None &&
                      !All.empty() && !Callee->getReturnType()->isVoidType() &&
                      llvm::all_of(All, IsPlain);
  if (!IsPure)
    R.Operands |= AnySway;
  for (const Argument &Each : All)
    if (IsPure && Each.Type.isConstQualified())
      Log.read(Each);
  const auto IsInert = [&](const Argument &Each) {
    return IsPlain(Each) || roleOf(Each) != ShapeRole::None;
  };
  if (IsPure || Facts.Thread != ThreadRole::None ||
      (Callee && (Callee->isNoReturn() || Callee->isTrivial() ||
                  Callee->isConstexpr())) ||
      (IsOfSystem && (isa<CXXConstructorDecl>(Callee) ||
                      ((Method || Callee->isOverloadedOperator()) &&
                       llvm::all_of(All, IsInert)))))
    return;
  Log.sync(Event::Kind::Opaque, C.NameLoc);
  Log.doubt(C.NameLoc, Callee ? "'" + shortName(*Callee) + "' is not followed"
                              : "the function that is called is not known");
}

void Interpreter::callUnknown(const Call &C, ArrayRef<Argument> All) {
  if (R.Tracing)
    traceUnknown(C, All);
  const size_t First = All.size() - C.Arguments.size();
  for (const auto [Index, Given] : llvm::enumerate(All)) {
    const auto Position =
        Index < First ? std::nullopt : std::optional<unsigned>(Index - First);
    // A template's open call is not suspected of changing a loop's counter.
    if (C.Candidates.empty() && llvm::is_contained(Counters, Given.At))
      continue;
    // A constructor may keep the reference, and write through it later.
    if (Given.At && mayChange(C, Given, Position))
      isa<CallExpr>(C.Node) ? M.forget(*Given.At) : M.abandon(*Given.At);
    if (!Given.Held || !Given.Type->isPointerType() ||
        Given.Type->getPointeeType().isConstQualified())
      continue;
    if (Given.Held->Target)
      M.forget(*Given.Held->Target);
    else if (Pointees.contains(Given.Held->Identity))
      M.forget(Pointees[Given.Held->Identity]);
  }
  const FunctionDecl *Callee = C.named();
  if (!R.Running &&
      (!Callee || (!U.Name.of(Callee).Library && !Callee->isImplicit() &&
                   !U.Sources.isInSystemHeader(Callee->getLocation()))))
    M.forgetShared();
  if (C.Callee && C.Callee->isNoReturn()) {
    ++R.Aborts;
    depart();
  }
}

const Value *Interpreter::build(QualType Class, ArrayRef<Argument> Given,
                                SourceLocation Loc) {
  const CXXRecordDecl *Record = recordOf(Class);
  const auto Fitting = Record && Record->hasDefinition()
                           ? constructorsTaking(*Record, Given.size())
                           : SmallVector<const CXXConstructorDecl *>();
  if (Fitting.size() != 1)
    return nullptr;
  for (const auto [Each, Parameter] :
       llvm::zip(Given, Fitting[0]->parameters()))
    if (Parameter->getType().getNonReferenceType()->isIntegerType() !=
            Each.Type->isIntegerType() ||
        recordOf(Each.Type) == Record)
      return nullptr;
  Call Forwarded;
  Forwarded.Callee = Fitting[0];
  Forwarded.Candidates = {Fitting[0]};
  const Routine *Body = bodyToFollow(Forwarded);
  if (!Body)
    return nullptr;
  const Argument Made{nullptr, Class, M.allocate(nullptr), nullptr};
  enter(*Body, &Made, Given, Loc);
  return M.read(*Made.At);
}

Operand Interpreter::construct(QualType Type, const Call &C) {
  const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(C.Callee);
  const Arguments All = argumentsOf(C);
  const ShapeRole Role = roleOf(Type);
  if (Constructor && Constructor->isCopyOrMoveConstructor() &&
      (!Constructor->isUserProvided() || Role != ShapeRole::None))
    return Log.read(All[0]), All[0].Held;
  if (Role != ShapeRole::None)
    return Library->construct(Role, All, C.NameLoc);
  if (isSmartPointer(U, Type) && All.size() == 1 && All[0].Held &&
      All[0].Held->Target)
    return All[0].Held;
  if (const Routine *Body = Constructor ? bodyToFollow(C) : nullptr) {
    const Argument Made{C.Node, Type, M.allocate(nullptr), nullptr};
    enter(*Body, &Made, All, C.NameLoc);
    return M.read(*Made.At);
  }
  if (Constructor || recordOf(Type) || All.size() != 1)
    callUnknown(C, All);
  return {};
}

Operand Interpreter::evaluateCall(const Call &C) {
  if (C.Callee && C.Callee->isConstexpr() && C.Arguments.empty())
    if (const Value *Constant = constantOf(*C.Node))
      return Constant;
  if (C.Callee && C.Callee->getBuiltinID() == Builtin::BI__builtin_expect)
    return evaluate(C.Arguments[0]);
  const NameFacts &Facts = U.Name.of(C.named());
  if (Facts.Shape == ShapeRole::Allocate)
    return Library->allocate(C);
  const Arguments All = argumentsOf(C);
  if (!M.Now.IsLive)
    return {};
  if (std::optional<Operand> Result = Library->call(C, All))
    return *Result;

  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
  if (Method && Method->isTrivial() && All.size() == 2 && All[0].Element) {
    Log.read(All[1]);
    Log.write(All[0], &All[1], std::nullopt);
  }
  if (Method && All.size() == 2 && All[0].At &&
      Method->getOverloadedOperator() == OO_Equal) {
    const ShapeRole Role = roleOf(All[0]);
    if (Role == ShapeRole::None
            ? !Method->isUserProvided() || isSmartPointer(U, All[0].Type)
            : Role == roleOf(All[1]))
      return M.write(*All[0].At, All[1].Held), *All[0].At;
    // Assigning a number to an array fills it.
    if (Role == ShapeRole::Vector && All[1].Type->isArithmeticType())
      return *All[0].At;
  }
  if (const Routine *Body =
          Facts.Thread == ThreadRole::None ? bodyToFollow(C) : nullptr)
    return enter(*Body, hasObject(C) ? &All[0] : nullptr,
                 ArrayRef(All).take_back(C.Arguments.size()), C.NameLoc);
  callUnknown(C, All);
  // The result may be a way to change the object later.
  if (Method && hasObject(C) && All[0].At && !Method->isConst() &&
      C.Node->isLValue() && !C.Node->getType().isConstQualified() &&
      !C.Node->getType()->isFloatingType() && roleOf(All[0]) == ShapeRole::None)
    M.abandon(*All[0].At);
  return C.Callee && C.Callee->isConstexpr() ? constantOf(*C.Node) : nullptr;
}

} // namespace clang::tidy::gpu::indices
