#include "checks/analysis/memory/Tracer.h"
#include "checks/analysis/build/Conditions.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/kernels/Variants.h"
#include "clang/AST/Attr.h"

namespace clang::tidy::gpu {

static constexpr unsigned MaxTraceSteps = 2000;
static constexpr size_t MaxDepth = 100;
static constexpr size_t MaxPathLength = 12;
static constexpr size_t MaxPassed = 32;
static constexpr char NoLaunchSeen[] = "no launch is seen that gives '{0}'";

bool Tracer::isExhausted() { return ++Steps > MaxTraceSteps; }

Path Tracer::prepend(const FieldDecl *Step, PathRef Rest) {
  Path Longer{Step};
  llvm::append_range(Longer, Rest);
  return Longer;
}

/// Ends cycles, which add no source, and remembers what any caller may ask.
Origin Tracer::once(const void *Subject, Inquiry Asked, PathRef Inside,
                    const Frame &F, llvm::function_ref<Origin()> Compute) {
  const Key Asking{Subject, Asked, F.Side, llvm::hash_value(Inside), F.Entered};
  const bool IsGeneral = Inside.empty() && !F.Entered && !F.IgnoresCallers;
  if (const auto Known = Answers.find(Asking);
      IsGeneral && Known != Answers.end())
    return Known->second;
  if (Active.size() > MaxDepth || Inside.size() > MaxPathLength)
    return Origin::cutShort();
  if (!Active.insert(Asking).second) {
    ++Cycles;
    return {};
  }
  const unsigned CyclesBefore = Cycles;
  Origin Answer = Compute();
  // What one caller stores in an object or a global, another may replace.
  if (Asked != Inquiry::Value || !Inside.empty())
    Answer.Passed.clear();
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

/// Another file may call a function for both sides on either of them.
Space Tracer::sideOf(const Routine &R) {
  return R.Function && !R.Lambda && U.markerOf(R).Runs == Space::Both &&
                 isDefinedOnce(*R.Function) &&
                 !U.Sources.isInMainFile(
                     R.Function->getFirstDecl()->getLocation())
             ? Space::Unknown
             : Where.sideOf(R);
}

Origin Tracer::ofExpression(const Expr *E, std::optional<PathRef> Inside,
                            const Frame &F) {
  return Inside ? pointeeOf(E, *Inside, F) : storageOf(E, F);
}

void noteSwitch(Unit &U, const FunctionDecl &Callee,
                ArrayRef<const Expr *> Arguments, Origin &Given) {
  Given.IsChosen |= (Given.Memory == Space::Host || Given.isOpen()) &&
                    maySwitchDeviceOff(U, Callee, Arguments);
}

Origin Tracer::ofArgument(const Call &C, unsigned Index,
                          std::optional<PathRef> Inside, const Frame &F) {
  Origin Given = ofExpression(C.argument(Index), Inside, F);
  if (C.Callee)
    noteSwitch(U, *C.Callee, C.Arguments, Given);
  return Given;
}

/// The callers of an inline function give their arguments to its body where
/// they are, so its cell is mostly empty.
Origin Tracer::ofOtherCallers(const ParmVarDecl &Parameter, bool IsReferent,
                              const Frame &F, bool AnySeen) {
  const FunctionDecl *Function = F.In->Function;
  std::optional<Elsewhere> Cell =
      cellOf(U, Elsewhere::Role::Argument, Function,
             Parameter.getFunctionScopeIndex(), F.Side, IsReferent);
  if (!Cell)
    return {};
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  Cell->IsRequired =
      !AnySeen && isDefinedOnce(*Function) && !(Method && Method->isVirtual());
  Origin All;
  const auto Add = [&] {
    Origin Callers = Origin().askedOf(Cell, Parameter.getLocation());
    Callers.PassesOn = true;
    All.addCell(Cell, Parameter.getLocation());
    All.Passed.push_back(std::make_shared<const Origin>(std::move(Callers)));
  };
  Add();
  Cell->IsDispatched = true;
  if (Method)
    for (const CXXMethodDecl *Slot : slotsOf(*Method)) {
      Cell->Of = Slot;
      Add();
    }
  return All;
}

/// In a CPU build, `fill<Host>` and `fill<Default>` are one instantiation, as
/// are those for a flag or a tag that stands for them. `fill<double>` is not.
static bool mayServeSeveralSpaces(Unit &U, const FunctionDecl &Function) {
  if (!Function.isTemplateInstantiation() || U.Context.getLangOpts().CUDA)
    return false;
  const TemplateArgumentList *Arguments =
      Function.getTemplateSpecializationArgs();
  return !Arguments || !Function.getDeclContext()->isFileContext() ||
         !llvm::all_of(Arguments->asArray(), [](const TemplateArgument &Each) {
           return Each.getKind() == TemplateArgument::Type &&
                  Each.getAsType()
                      ->getPointeeOrArrayElementType()
                      ->isArithmeticType();
         });
}

Origin Tracer::overArguments(const ParmVarDecl &Parameter,
                             std::optional<PathRef> Inside, const Frame &F) {
  const unsigned Index = Parameter.getFunctionScopeIndex();
  if (Parameter.isParameterPack())
    return Origin::unknown("it comes in the pack '{0}'", &Parameter);
  if (F.Entered && resolve(U, *F.Entered).Body == F.In)
    return ofArgument(*F.Entered, Index, Inside, *F.Caller);
  if (F.IgnoresCallers)
    return Origin::unknown("it is whatever a caller gives for '{0}'",
                           &Parameter);

  Origin All;
  bool AnySeen = false;
  const bool CallersAreApart = Parameter.getType()->isPointerType() &&
                               !F.In->Parent && !F.In->IsTemplate &&
                               !mayServeSeveralSpaces(U, *F.In->Function);
  const bool HasCell = AcrossFiles && Inside.value_or(PathRef()).empty();
  Origin::Set Passed;
  const auto Add = [&](const Origin &One, Site Made, Space Side) {
    if (CallersAreApart)
      llvm::append_range(Passed, shownToBePassed(U, One, Made, Side));
    All.add(One);
    AnySeen = true;
  };
  for (const Kernel *K : Where.kernelsOf(*F.In)) {
    if (K->Is == Kernel::Kind::Function && !K->Launched.isSeen())
      continue;
    if (K->Is != Kernel::Kind::Function || Index >= K->Arguments.size())
      return Origin::unknown(K->Launched.isSeen() ? "the launcher gives '{0}'"
                                                  : NoLaunchSeen,
                             &Parameter);
    const Site Argument = K->Arguments[Index];
    Origin One =
        ofExpression(Argument.Node, Inside, {Argument.In, Space::Host});
    if (K->Launched.Launcher && K->Launched.Launcher->LaunchesFunction)
      noteSwitch(U, *K->Entry, K->Launched.Launcher->Arguments, One);
    One.Crossing = Argument.Node->getExprLoc();
    if (Parameter.getType()->isReferenceType())
      One.Reference = &Parameter;
    Add(One, Argument, Space::Host);
  }
  for (const Call *C : U.Code.callersOf(*F.In)) {
    if ((All.isHopeless() && !CallersAreApart) || C->LaunchesFunction ||
        !Where.runsOn(F.Side, *C->In))
      continue;
    if (C->Candidates.size() != 1)
      return unfollowed(*C, Resolution::Doubt::Overloaded);
    if (U.isCompiledFor(F.Side, C->NameLoc))
      Add(ofArgument(*C, Index, Inside, {C->In, F.Side}), {C->Node, C->In},
          F.Side);
  }
  if (AnySeen && !U.Code.usesOf(F.In->Function).empty())
    All.add(Origin::unknown(CalledByAddress, F.In->Function));
  const Origin Others =
      HasCell ? ofOtherCallers(Parameter, !Inside, F, AnySeen) : Origin();
  if (AnySeen) {
    All.add(Others);
  } else {
    All = Origin::unknown(Where.kernelsOf(*F.In).empty() ? NoCallerSeen
                                                         : NoLaunchSeen,
                          &Parameter);
    All.Sources = Others.Sources;
    All.Loc = Parameter.getLocation();
  }
  if (CallersAreApart)
    llvm::append_range(Passed, Others.Passed);
  All.Passed = std::move(Passed);
  return All;
}

Origin Tracer::unfollowed(const Call &C, Resolution::Doubt Why) {
  return Origin::unknown(describe(Why), C.named(), C.NameLoc);
}

Origin Tracer::overReturns(const Call &C, std::optional<PathRef> Inside,
                           const Frame &F) {
  using Doubt = Resolution::Doubt;
  const auto [Body, Why] = resolve(U, C);
  if (Body)
    return ofReturns(Inside, {Body, F.Side, &C, &F});
  std::optional<Elsewhere> Cell;
  if (AcrossFiles && Inside.value_or(PathRef()).empty() &&
      (Why == Doubt::Unseen || Why == Doubt::Virtual) &&
      U.isCompiledFor(F.Side, C.NameLoc))
    Cell = cellOf(U, Elsewhere::Role::Result, C.named(), 0, F.Side, !Inside);
  if (Cell) {
    // An overrider in another file may run, although the call needs no table.
    const auto *Method = dyn_cast<CXXMethodDecl>(C.named());
    Cell->IsDispatched = Method && Method->isVirtual() && !C.IsQualified;
    Cell->IsRequired = true;
  }
  return unfollowed(C, Why).askedOf(Cell, C.NameLoc);
}

Origin Tracer::ofReturns(std::optional<PathRef> Inside, const Frame &Inner) {
  const Routine &Body = *Inner.In;
  const auto Replaced = [&] {
    return Origin::unknown(describe(Resolution::Doubt::Replaced), Body.Function,
                           Inner.Entered ? Inner.Entered->NameLoc
                                         : SourceLocation());
  };
  if (Body.Returns.empty() || U.Branches.hides(Body.range(), "return") ||
      isPickedBySpace(U, Body.Function))
    return Replaced();
  Origin All;
  for (const ReturnStmt *Return : Body.Returns)
    if (const Site Value{Return->getRetValue(), &Body};
        !All.isHopeless() && !(Value.Node && Inner.Entered &&
                               isRuledOutByArguments(U, Value, *Inner.Entered)))
      All.add(whetherItIsCompiled(U, Value).isSure() &&
                      (Inner.Side != Space::Device ||
                       U.isCompiledFor(Space::Device, Return->getReturnLoc()))
                  ? ofExpression(Value.Node, Inside, Inner)
                  : Replaced());
  return All;
}

Origin Tracer::contributionTo(const Elsewhere &Cell) {
  const Path Inside(Cell.Is == Elsewhere::Role::Stored ? Cell.Index : 0);
  if (const auto *Field = dyn_cast<FieldDecl>(Cell.Of))
    return ofClassField(*Field, Inside, Inquiry::ThisFile);
  if (const auto *Global = dyn_cast<VarDecl>(Cell.Of))
    return ofGlobalHere(*Global, Inside);
  const Routine &Body = *U.Code.routineOf(cast<FunctionDecl>(Cell.Of));
  if (U.Branches.byConditionals(Body.location()) != LeftOut::No)
    return Origin::unknown(describe(Resolution::Doubt::Replaced), Cell.Of);
  const Frame Inner{&Body, Cell.Side};
  if (Cell.Is == Elsewhere::Role::Result)
    return ofReturns(Cell.IsReferent ? std::nullopt : std::optional(PathRef()),
                     Inner);
  const ParmVarDecl *Parameter = Body.Function->getParamDecl(Cell.Index);
  if (U.Branches.hides(Body.range(), Parameter->getName()))
    return Origin::unknown("code that was not parsed uses '{0}'", Parameter);
  return storesAt(U.Code.usesOf(Parameter),
                  Path(Parameter->getType()->isPointerType()), Inner);
}

Origin::Set shownToBePassed(Unit &U, const Origin &One, Site Call, Space Side) {
  Origin::Set Shown;
  if (!One.Passed.empty() && runsUnconditionally(U, Call))
    Shown = One.Passed;
  if ((One.isKnown() || One.isOpen()) && !One.IsWrapped &&
      whetherItRuns(U, Call, Side).isSure()) {
    auto Whole = std::make_shared<Origin>(One);
    Whole->Passed.clear();
    Shown.insert(Shown.begin(), std::move(Whole));
  }
  // Callers multiply at each level.
  Shown.truncate(std::min(Shown.size(), MaxPassed));
  return Shown;
}

} // namespace clang::tidy::gpu
