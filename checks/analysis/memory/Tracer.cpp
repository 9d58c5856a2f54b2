#include "checks/analysis/memory/Tracer.h"
#include "checks/analysis/kernels/Guards.h"
#include "checks/analysis/kernels/Variants.h"
#include "clang/AST/Attr.h"

namespace clang::tidy::gpu {

static constexpr unsigned MaxTraceSteps = 2000;
static constexpr size_t MaxDepth = 100;
static constexpr size_t MaxPathLength = 12;

bool Tracer::isExhausted() { return ++Steps > MaxTraceSteps; }

Path Tracer::prepend(const FieldDecl *Step, PathRef Rest) {
  Path Longer{Step};
  llvm::append_range(Longer, Rest);
  return Longer;
}

/// Ends cycles, which add no source, and remembers what any caller may ask.
Origin Tracer::once(const void *Subject, Question Asked, PathRef Inside,
                    const Frame &F, llvm::function_ref<Origin()> Compute) {
  const Key Asking{Subject, Asked, F.Side, llvm::hash_value(Inside), F.Entered};
  const bool IsGeneral = Inside.empty() && !F.Entered && !F.IgnoresCallers;
  if (const auto Known = Answers.find(Asking);
      IsGeneral && Known != Answers.end())
    return Known->second;
  if (Active.size() > MaxDepth || Inside.size() > MaxPathLength)
    return Origin::unknown();
  if (!Active.insert(Asking).second) {
    ++Cycles;
    return {};
  }
  const unsigned CyclesBefore = Cycles;
  const Origin Answer = Compute();
  Active.erase(Asking);
  if (IsGeneral &&
      (Active.empty() || Cycles == CyclesBefore || Answer.isHopeless()))
    Answers[Asking] = Answer;
  return Answer;
}

const Routine *Tracer::kernelAround(const Routine &R) const {
  for (const Routine *Each = &R; Each; Each = Each->Parent)
    if (Where.isClosureKernel(*Each))
      return Each;
  return nullptr;
}

/// To another routine of the same function, which may lie across a launch.
Frame Tracer::moveTo(const Routine &Other, const Frame &F) const {
  Frame Moved = F;
  Moved.In = &Other;
  if (const Routine *Target = kernelAround(Other);
      Target != kernelAround(*F.In))
    Moved.Side = Target ? Space::Device : Space::Host;
  if (&Other.outermost() != &F.In->outermost())
    Moved.Entered = nullptr;
  return Moved;
}

Origin Tracer::overArguments(const ParmVarDecl &Parameter, const Frame &F,
                             ArgumentTrace Trace) {
  const unsigned Index = Parameter.getFunctionScopeIndex();
  if (Parameter.isParameterPack())
    return Origin::unknown();
  if (F.Entered && U.Code.routineOf(F.Entered->named()) == F.In)
    return Trace(F.Entered->argument(Index), *F.Caller);
  if (F.IgnoresCallers)
    return Origin::unknown();

  Origin All;
  bool AnySeen = false;
  for (const Kernel *K : Where.kernelsOf(*F.In)) {
    if (K->Is != Kernel::Kind::Function || Index >= K->Arguments.size())
      return Origin::unknown();
    const Site Argument = K->Arguments[Index];
    Origin One = Trace(Argument.Node, {Argument.In, Space::Host});
    One.Crossing = Argument.Node->getExprLoc();
    if (Parameter.getType()->isReferenceType())
      One.Reference = &Parameter;
    All.add(One);
    AnySeen = true;
  }
  for (const Call *C : U.Code.callersOf(*F.In)) {
    if (All.isHopeless() || C->launchesFunction() ||
        !Where.runsOn(F.Side, *C->In))
      continue;
    if (C->Candidates.size() != 1)
      return Origin::unknown();
    if (!U.isCompiledFor(F.Side, C->NameLoc))
      continue;
    All.add(Trace(C->argument(Index), {C->In, F.Side}));
    AnySeen = true;
  }
  return AnySeen ? All : Origin::unknown();
}

/// Null where another body may run: an override, or a GPU build's variant.
const Routine *Tracer::bodyToFollow(const Call &C) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.named());
  if (C.Candidates.size() != 1 ||
      (Method && Method->isVirtual() && !C.IsQualified))
    return nullptr;
  const Routine *Body = U.Code.routineOf(C.named());
  if (!Body || U.Branches.byConditionals(Body->location()) != LeftOut::No)
    return nullptr;
  return Body;
}

Origin Tracer::overReturns(const Call &C, const Frame &F, ArgumentTrace Trace) {
  const Routine *Body = bodyToFollow(C);
  if (!Body || Body->Returns.empty() ||
      U.Branches.hides(Body->range(), "return") ||
      isPickedBySpace(U, Body->Function))
    return Origin::unknown();
  const Frame Inner{Body, F.Side, &C, &F};
  Origin All;
  for (const ReturnStmt *Return : Body->Returns)
    if (!All.isHopeless())
      All.add(isChosenBySide(U, {Return->getRetValue(), Body})
                  ? Origin::unknown()
                  : Trace(Return->getRetValue(), Inner));
  return All;
}

} // namespace clang::tidy::gpu
