#include "checks/analysis/indices/language/Interpreter.h"
#include "checks/analysis/kernels/Captures.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::indices {

using Lifetime = Machine::Lifetime;

static bool isConstant(QualType Type, const ASTContext &Context) {
  return Context.getBaseElementType(Type.getNonReferenceType())
      .isConstQualified();
}

Operand Interpreter::initialValue(QualType Type, const Expr *Initializer) {
  // In a template, no constructor has been chosen for these yet.
  if (const auto *List = dyn_cast_or_null<ParenListExpr>(
          Initializer ? Initializer->IgnoreImplicit() : nullptr);
      List && (List->getNumExprs() != 1 || recordOf(Type))) {
    Call Open;
    Open.Node = List;
    Open.NameLoc = List->getBeginLoc();
    Open.Arguments = const_cast<ParenListExpr *>(List)->exprs();
    return construct(Type, Open);
  }
  Operand Given = evaluate(Initializer);
  if (Type->isReferenceType())
    return Given;
  // Writes to the elements of an array are not followed.
  if (Type->isArrayType() && !isConstant(Type, U.Context))
    return {};
  Log.read(Given.Element, Initializer);
  return load(Given);
}

const Value *Interpreter::fieldValue(const FieldDecl &Field,
                                     const Expr *Initializer) {
  const Operand Given = initialValue(Field.getType(), Initializer);
  if (!Given.At)
    return Given.Held;
  if (!isConstant(Field.getType(), U.Context))
    M.abandon(*Given.At);
  Value &Reference = Pool.unknown();
  Reference.Target = Given.At;
  return &Reference;
}

/// In a CPU build only the marker's spelling is left, on a plain local.
bool Interpreter::isInBlockMemory(const VarDecl &Variable) {
  return Variable.hasAttr<CUDASharedAttr>() ||
         (R.Running && Variable.isLocalVarDecl() &&
          (!Variable.hasInit() || isa<CXXConstructExpr>(Variable.getInit())) &&
          U.Marks.of(Variable).Runs == Space::Device);
}

void Interpreter::declare(const VarDecl &Variable) {
  const bool IsInBlock = isInBlockMemory(Variable);
  const bool IsShared = !Variable.hasLocalStorage() || IsInBlock;
  const unsigned MacrosBefore = R.ThreadMacros;
  if (IsShared && isConstant(Variable.getType(), U.Context))
    return;
  const Operand Given =
      IsShared ? Operand()
               : initialValue(Variable.getType(), Variable.getInit());
  const Place At = Given.At ? *Given.At : M.allocate(Given.Held);
  R.Current->Variables[&Variable] = At;
  if (R.ThreadMacros != MacrosBefore)
    Varying.insert(&Variable);
  if (R.Tracing && (IsInBlock || Variable.getType()->isReferenceType()))
    R.Current->Elements[&Variable] =
        IsInBlock ? Memory.whole(&Variable, Region::Kind::Block)
                  : Given.Element;
  if (const auto *Whole = dyn_cast<DecompositionDecl>(&Variable)) {
    for (const BindingDecl *Name : Whole->bindings())
      R.Current->Variables[Name] = M.allocate(nullptr);
    if (Given.At && !isConstant(Variable.getType(), U.Context))
      M.abandon(At);
  }
  if (IsShared)
    M.abandon(At);
}

Place Interpreter::placeOfGlobal(const ValueDecl &Named) {
  const auto *Canonical = cast<ValueDecl>(Named.getCanonicalDecl());
  if (const auto Known = Globals.find(Canonical); Known != Globals.end())
    return Known->second;
  const llvm::SaveAndRestore OnHost(Pool.IsOnDevice, false);
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  const bool IsConstant = !Variable || isConstant(Named.getType(), U.Context);
  Globals[Canonical] =
      M.allocate(nullptr, IsConstant ? Lifetime::Earlier : Lifetime::Shared);
  if (Variable && IsConstant && !Variable->getType()->isReferenceType() &&
      (Variable->isConstexpr() || Variable->isFileVarDecl()) &&
      !isa<ParmVarDecl>(Variable) && Variable->getAnyInitializer() &&
      !U.Sources.isInSystemHeader(Variable->getLocation()) &&
      !Variable->hasAttr<CUDAConstantAttr>()) {
    const Operand Given =
        initialValue(Variable->getType(), Variable->getAnyInitializer());
    Globals[Canonical] = M.allocate(Given.Held, Lifetime::Earlier);
  }
  return Globals[Canonical];
}

Place Interpreter::placeOf(const ValueDecl &Named, Frame &In) {
  if (const auto Known = In.Variables.find(&Named); Known != In.Variables.end())
    return Known->second;
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  const Closure *Around = In.Captured;
  if (!Around || (Variable && Variable->isFileVarDecl()) ||
      isa<NonTypeTemplateParmDecl>(Named))
    return placeOfGlobal(Named);
  Place Outer = placeOf(Named, *Around->MadeIn);
  if (Variable ? !Variable->hasLocalStorage() ||
                     capturesByReference(*In.Of, *Variable)
               : Around->Lambda->getCaptureDefault() == LCD_ByRef)
    return Outer;
  // A mutable lambda that is called twice sees its own writes.
  const bool MayDiffer = Around->Lambda->isMutable() && In.CallLoc.isValid();
  return In.Variables[&Named] =
             M.allocate(MayDiffer ? nullptr : M.read(Outer, Around->AtCreation),
                        Lifetime::Earlier);
}

Place Interpreter::thisOf(Frame &In) {
  if (In.This)
    return *In.This;
  if (!In.Captured) {
    const llvm::SaveAndRestore OnHost(Pool.IsOnDevice, false);
    return In.This.emplace(M.allocate(nullptr, Lifetime::Shared));
  }
  Place Outer = thisOf(*In.Captured->MadeIn);
  if (!copiesThis(*In.Of))
    return Outer;
  return In.This.emplace(
      M.allocate(M.read(Outer, In.Captured->AtCreation), Lifetime::Earlier));
}

/// \p Named is null for 'this'.
const Region *Interpreter::elementOf(const ValueDecl *Named, const Frame &In) {
  if (Named ? In.Variables.contains(Named) : In.This.has_value())
    return In.Elements.lookup(Named);
  if (In.Captured)
    return elementOf(Named, *In.Captured->MadeIn);
  return nullptr;
}

Operand Interpreter::evaluateName(const DeclRefExpr &Name) {
  const ValueDecl *Named = Name.getDecl();
  const auto *Variable = dyn_cast<VarDecl>(Named);
  const bool Varies = R.Running && Varying.contains(Variable);
  R.ThreadMacros += Varies;
  if (!Variable ||
      (!Varies && Variable->isUsableInConstantExpressions(U.Context)))
    if (const Value *Constant = constantOf(Name))
      return Constant;
  if (Variable && Variable->isFileVarDecl())
    if (const Value *Position = Library->coordinates(U.Name.of(Variable).Shape))
      // How a library lays its teams out on the grid is not known.
      return Position->Rank == 1 ? &Pool.unknown() : Position;
  if (!isa<VarDecl, BindingDecl, NonTypeTemplateParmDecl>(Named))
    return {};
  Operand Result = placeOf(*Named, *R.Current);
  if (!R.Tracing || !Variable)
    return Result;
  if (!Variable->isFileVarDecl())
    Result.Element = elementOf(Named, *R.Current);
  else if (Variable->hasAttr<CUDASharedAttr>())
    Result.Element =
        Memory.whole(Variable->getCanonicalDecl(), Region::Kind::Block);
  else if (!isConstant(Variable->getType(), U.Context) &&
           Variable->hasAttr<CUDADeviceAttr>() &&
           !Variable->hasAttr<CUDAConstantAttr>())
    Result.Element =
        Memory.whole(Variable->getCanonicalDecl(), Region::Kind::Global);
  return Result;
}

Operand Interpreter::pointee(const Value *Pointer) {
  Operand Result = Operand::elementAt(
      R.Tracing ? Memory.at(Memory.behind(Pointer), {0}) : nullptr);
  if (!Pointer || Pointer->ElementSize != 0 || Pointer->Number)
    return Result;
  Result.At = Pointer->Target;
  if (Result.At || Pointer->Memory)
    return Result;
  if (!Pointees.contains(Pointer->Identity)) {
    const llvm::SaveAndRestore AsPointer(Pool.IsOnDevice, !Pointer->IsUniform);
    Pointees[Pointer->Identity] = M.allocate(
        Pointer->IsUniform ? Pool.part(Pointer, keyOf(Part::Pointee)) : nullptr,
        Lifetime::Shared);
  }
  Result.At = Pointees[Pointer->Identity];
  return Result;
}

Operand Interpreter::evaluateMember(const Expr &E, const MemberAccess &Member) {
  Operand Object = Member.Base ? evaluate(Member.Base) : thisOf(*R.Current);
  if (!Member.Base)
    Object.Element = elementOf(nullptr, *R.Current);
  else if (Member.IsArrow)
    Object = pointee(load(Object));
  const FieldDecl *Field = Member.field();
  std::optional<Key> Which;
  if (Field)
    Which = keyOf(*Field);
  else if (const auto *Open = dyn_cast<CXXDependentScopeMemberExpr>(&E))
    Which = keyOfAxis(Open->getMember());
  else if (!Object.At && Member.Members.size() == 1)
    Which = keyOfAxis(Member.Members[0]->getDeclName());

  if (!Which)
    return constantOf(E);
  if (Field && (Field->getParent()->isUnion() || Field->isMutable() ||
                Field->isBitField()))
    return {};
  if (Field && U.Name.of(Field).Shape == ShapeRole::Same)
    return Object;
  if (Object.At)
    Object.At->Fields.push_back(*Which);
  else
    Object.Held = Pool.part(Object.Held, *Which);
  const bool IsReference = Field && Field->getType()->isReferenceType();
  Object.Element = IsReference ? nullptr : Memory.field(Object.Element, *Which);
  if (IsReference)
    if (const Value *Reference = load(Object); Reference && Reference->Target)
      return *Reference->Target;
  return Object;
}

/// A lambda may be called where that is not seen.
void Interpreter::abandonWhatItWrites(const Routine &Body) {
  Body.forEachWithin([&](const Routine &In) {
    for (const Expr *E : In.Expressions) {
      if (isa<CXXThisExpr>(E) && !copiesThis(Body) &&
          !isConstant(E->getType()->getPointeeType(), U.Context) &&
          U.useOf({E, &In}).mayWrite())
        M.abandon(thisOf(*R.Current));
      const VarDecl *Variable = isa<DeclRefExpr>(E) ? variableOf(E) : nullptr;
      if (!Variable || !capturesByReference(Body, *Variable) ||
          isConstant(Variable->getType(), U.Context))
        continue;
      const Routine *Declarer = U.Code.declarerOf(Variable);
      if (Declarer && !Declarer->isWithin(Body) && U.useOf({E, &In}).mayWrite())
        M.abandon(placeOf(*Variable, *R.Current));
    }
  });
}

const Value *Interpreter::makeClosure(const LambdaExpr &Lambda) {
  for (const LambdaCapture &Each : Lambda.explicit_captures())
    if (Lambda.isInitCapture(&Each))
      declare(*cast<VarDecl>(Each.getCapturedVar()));
  // Neither a kernel nor its twin for the CPU can write to the host's stack.
  if (const auto Bodies = U.Code.routinesOfClosure(Lambda.getLambdaClass());
      !Bodies.empty() && !R.Where.isClosureKernel(*Bodies.back()) &&
      !U.markerOf(*Bodies.back()).IsHostLambda)
    abandonWhatItWrites(*Bodies.back());
  Value &Made = Pool.unknown();
  Made.Code = &Closures.emplace_back(Closure{&Lambda, R.Current, M.Now.Cells});
  return &Made;
}

} // namespace clang::tidy::gpu::indices
