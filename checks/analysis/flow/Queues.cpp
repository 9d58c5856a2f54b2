// Launches of lambdas and functors, copies, waits and events.
#include "checks/analysis/build/Conditions.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/flow/Recorder.h"
#include "checks/analysis/kernels/Callables.h"
#include "checks/analysis/kernels/Placement.h"
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/libraries/ShapeRole.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::flow {

static bool hasRole(const FlowRule *Rule, FlowRole Role) {
  return Rule && Rule->Does == Role;
}

static bool queuesWork(const FlowRule *Rule) {
  return hasRole(Rule, FlowRole::Enqueue) || hasRole(Rule, FlowRole::Block);
}

static Part defaultQueueOf(Walker &W) { return {W.Line.DefaultQueue}; }

Part queueFrom(Walker &W, const Expr *Written, Part Given) {
  return isa_and_nonnull<CXXDefaultArgExpr>(Written) ||
                 (Written && isZero(Written, W.U.Context))
             ? defaultQueueOf(W)
             : Given;
}

static void addDependencies(Walker &W, const Invocation &I, Work &Waiting) {
  for (const auto [Argument, Given] : llvm::zip(I.C.Arguments, I.Arguments))
    if (!isa<CXXDefaultArgExpr>(Argument) &&
        holdsEvents(W.U, Argument->getType()))
      Waiting.After.push_back(Given.Object);
}

Work &startWork(Walker &W, const Invocation &I) {
  if (W.Group)
    return *W.Group;
  const FlowRule &Rule = *I.Facts.Flow;
  Part Queue = I.Object;
  if (Rule.Does == FlowRole::Block)
    Queue = defaultQueueOf(W);
  else if (Rule.Queue)
    Queue = queueFrom(W, I.C.argument(Rule.Queue), I.argument(Rule.Queue));
  // A policy stands for the queue that it was made with.
  for (const Value &Policy : I.Arguments)
    if (I.Facts.Launches && !Queue && Policy.isQueue())
      Queue = Policy;
  Work &Started = W.enqueue(I.C.NameLoc, &Rule, Queue);
  addDependencies(W, I, Started);
  return Started;
}

const FlowRule *ruleOfLibrarysWork(Unit &U, const Call &C) {
  const NameFacts &Facts = U.Name.of(C.named());
  const FlowRule *Rule =
      Facts.Launches && !Facts.Flow && !C.Arguments.empty()
          ? U.Name.ofType(knownTypeOf(bare(C.Arguments.front()))).Flow
          : Facts.Flow;
  return hasRole(Rule, FlowRole::MayEnqueue) ? Rule : nullptr;
}

void recordLibrarysWork(Walker &W, const Invocation &I, const FlowRule &Rule) {
  Work *Started = nullptr;
  for (const auto [Argument, Given] : llvm::zip(I.C.Arguments, I.Arguments))
    if (Given && !Given.IsAddress && Given.Object->HasElements &&
        isPointerTyped(Argument) &&
        !Argument->getType()->getPointeeType().isConstQualified()) {
      if (!Started)
        Started = &W.enqueue(I.C.NameLoc, &Rule, {});
      Started->Doubt =
          "the library call before it may return before it is done";
      W.append(Event::Kind::MayStore, Given, I.C).By = Started;
    }
}

/// Whether the policy's range may start after zero.
static bool rangeStartsLate(Unit &U, const Expr *Policy) {
  const VarDecl *Variable = variableOf(Policy);
  const Expr *Made = bare(Variable ? Variable->getInit() : Policy);
  const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Made);
  if (!Construct ||
      U.Name.ofType(Construct->getType()).Shape != ShapeRole::Range)
    return false;
  for (const Expr *Bound : Construct->arguments()) {
    if (const auto *List = dyn_cast<InitListExpr>(bare(Bound)))
      return llvm::any_of(List->inits(), [&](const Expr *Each) {
        return !isZero(Each, U.Context);
      });
    if (Bound->getType()->isIntegerType())
      return !isZero(Bound, U.Context);
  }
  return false;
}

/// The frame in which the launcher runs that argument, if it is a kernel whose
/// body and side are known.
static std::optional<Frame> kernelFrameOf(Walker &W, const Invocation &I,
                                          unsigned Index) {
  const Value &Given = I.Arguments[Index];
  if (!Given || Given.Object->View || Given.Object->Class)
    return std::nullopt;
  const Routine *Body = Given.Object->Closure;
  const CXXRecordDecl *Functor =
      Body ? nullptr : recordOf(knownTypeOf(I.C.Arguments[Index]));
  if (Functor && !W.U.Name.of(Functor).Library)
    if (const auto Operators = launchedOperators(W.U, {Functor}, I.C);
        Operators.size() == 1)
      Body = W.U.Code.routineOf(Operators.front());
  if (!W.canSplice(Body, true))
    return std::nullopt;
  SmallVector<const Call *, 4> Callers;
  for (const Frame *Each = W.F; Each->Caller; Each = Each->Caller)
    if (const Call *C = W.U.Code.callAt({Each->Entry, Each->Caller->In}))
      Callers.push_back(C);
  const Placement Where = I.Facts.Launches
                              ? placeLaunch(W.U, I.C, Index, Functor, Callers)
                              : Placement();
  if (Where.Side == Space::Unknown || Where.IsConditional)
    return std::nullopt;
  const Slot *Captured = Given.Object->Members.lookup(nullptr);
  Frame Inner = W.frameFor(*Body, I.C.Node,
                           Functor    ? Given
                           : Captured ? Captured->Held
                                      : Part());
  if (Where.Side != Space::None && W.F->Side == Space::Host)
    Inner.Side = Where.Side;
  Inner.SkipsSome |= llvm::any_of(I.C.Arguments, [&](const Expr *Each) {
    return rangeStartsLate(W.U, Each);
  });
  return Inner;
}

static Value recordLaunch(Walker &W, const Invocation &I) {
  const FlowRule *Rule = I.Facts.Flow;
  const bool IsQueued = queuesWork(Rule) || hasRole(Rule, FlowRole::Reduce);
  // A group's `host_task` runs in its turn, and not where it is written.
  if (W.Group && !IsQueued && W.F->Side == Space::Host) {
    W.Group->After.push_back(nullptr);
    if (W.Line.Works.size() > 1)
      W.A.Asked.unjudged(Question::Order, I.C.NameLoc,
                         "what a task on the host uses is not followed");
    return recordOpaque(W, I);
  }
  Invocation Rest = I;
  Work *Started = nullptr;
  bool HasRun = false, OnDevice = false,
       Blocks = hasRole(Rule, FlowRole::Block);
  for (const auto [Index, Given] : llvm::enumerate(I.Arguments)) {
    const Expr *Argument = I.C.Arguments[Index];
    if (HasRun && I.Facts.Shape == ShapeRole::Loop) {
      // The result of a reduction, which is waited for unless the device can
      // reach it.
      const bool IsView = Given && Given.Object->View;
      const Space Memory = IsView ? memoryOf(W.A, *Given.Object) : Space::Host;
      Blocks |= hasRole(Rule, FlowRole::Reduce) && Memory != Space::Device &&
                Memory != Space::Both;
      if (IsView) {
        W.append(Event::Kind::Stores, Given, Argument).By = Started;
        Rest.Arguments[Index] = {};
      }
    } else if (std::optional<Frame> Inner = kernelFrameOf(W, I, Index)) {
      OnDevice = Inner->Side != W.F->Side;
      if (OnDevice && IsQueued) {
        Started = Started ? Started : &startWork(W, I);
        Started->Kernel = Inner->In;
        Inner->By = Started;
      }
      W.splice(*Inner);
      Rest.Arguments[Index] = {};
      HasRun = true;
    }
  }
  if (!HasRun || !IsQueued) {
    if (W.Group)
      W.Group->After.push_back(nullptr);
    return recordOpaque(W, Rest);
  }
  for (const Value &Each : Rest.Arguments)
    if (Each.IsReduced && Started)
      W.append(Event::Kind::Updates, Each, I.C).By = Started;
    else if (Each && !Each.Object->IsCreated &&
             (Each.Object->HasElements || !Each.Object->Members.empty()))
      W.escape(Each, I.C.Node);
  if (OnDevice && Blocks)
    W.append(Event::Kind::Waits, {}, I.C);
  return signalOf(W, I.C, Started);
}

/// `cudaMemset` and `cudaMemcpyDeviceToDevice`, which need not wait.
static bool staysOnDevice(Unit &U, const Invocation &I) {
  if (!I.Facts.Flow->Writes.empty())
    return true;
  const auto *Kind = dyn_cast_or_null<DeclRefExpr>(
      I.Facts.Rule ? bare(I.C.argument(I.Facts.Rule->Direction)) : nullptr);
  const CallRule *Told = Kind ? U.Name.of(Kind->getDecl()).Rule : nullptr;
  return Told && Told->ToSide == Space::Device &&
         Told->FromSide == Space::Device;
}

static Value recordCopy(Walker &W, const Invocation &I) {
  const Call &C = I.C;
  const FlowRule *Rule = I.Facts.Flow;
  const CallRule *Operands = I.Facts.Rule;
  std::optional<unsigned> To = Operands ? Operands->To : std::nullopt;
  std::optional<unsigned> From = Operands ? Operands->From : std::nullopt;
  if (!To && !Rule->Writes.empty())
    To = Rule->Writes.front();
  bool IsQueued = queuesWork(Rule);
  // `deep_copy(space, to, from)`: a queue in the place of an operand may be
  // left out, and the copy then waits.
  if (To && From && (!Rule || Rule->Queue == To)) {
    const Expr *First = C.argument(To), *Extra = C.argument(*From + 1);
    const bool HasQueue = Extra && !isa<CXXDefaultArgExpr>(Extra) &&
                          !isReferent(W.U, knownTypeOf(First));
    To = *To + HasQueue;
    From = *From + HasQueue;
    IsQueued &= HasQueue;
  }
  Work *Started = IsQueued ? &startWork(W, I) : nullptr;
  if (Started)
    std::tie(Started->To, Started->From) = std::tie(To, From);
  else
    W.append(Event::Kind::Waits, {}, C);
  const Value Target = I.argument(To), Source = I.argument(From);
  for (const Value &Each : {Target, Source})
    if (Each && (Each.IsAddress || Each.Object->is(FlowRole::MarkedPair)))
      W.escape(Each, C.Node);
  // As from a list of pairs. It may be any view that other code can reach.
  if (!Target && W.U.Name.handleOf(knownTypeOf(C.argument(To))))
    W.append(Event::Kind::Unseen, {}, C);
  if (Target || Source) {
    Event &Copy = W.append(Event::Kind::Copies, Target, C, Source);
    const Expr *Filler = C.argument(From);
    Copy.By = Started;
    if (Filler && Filler->getType()->isArithmeticType())
      Copy.Filler = Filler;
    Copy.StoresZero = isZero(Filler, W.U.Context);
  }
  if (hasRole(Rule, FlowRole::Block))
    W.append(staysOnDevice(W.U, I) ? Event::Kind::MayWait : Event::Kind::Waits,
             Started->Queue, C);
  return signalOf(W, C, Started);
}

/// `queue.submit([&](handler &h) { ... })`
static Value recordGroup(Walker &W, const Invocation &I) {
  const Tracked *Closure = I.argument(0).Object;
  if (!Closure || !W.canSplice(Closure->Closure, true) || W.Group)
    return recordOpaque(W, I);
  Work &Started = startWork(W, I);
  const llvm::SaveAndRestore KeepGroup(W.Group, &Started);
  const Slot *Captured = Closure->Members.lookup(nullptr);
  Invocation Inner{I.C, I.Facts};
  Inner.Arguments.emplace_back(Part{&W.Line.Things.add()});
  W.splice(W.frameFor(*Closure->Closure, I.C.Node,
                      Captured ? Captured->Held : Part()),
           &Inner);
  // An accessor, which is given the handler, orders work too.
  if (Inner.Arguments.front().Object->HasEscaped)
    Started.After.push_back(nullptr);
  return signalOf(W, I.C, &Started);
}

static Value recordCreation(Walker &W, const Invocation &I) {
  const FlowRule &Rule = *I.Facts.Flow;
  const bool IsApart =
      constantCondition(I.C.argument(Rule.If), W.U.Context) == true;
  if (!Rule.Queue) {
    const Part Array = W.make(I.C.Node->getType(), false);
    if (Array)
      Array.Object->HoldsQueues = true;
    return Array;
  }
  const Value Out = I.argument(Rule.Queue);
  // `for (...) cudaStreamCreate(&streams[i]);`
  if (Tracked *Array = Out.IsAddress && Out && Out.Object->IsMany && Out.Varies
                           ? Out.Object->Holder
                           : nullptr;
      Array && Array->Type->isArrayType() && !Array->isExposed() &&
      Out.Object->Uses == 1) {
    Array->HoldsQueues = true;
    Array->IsApart = IsApart;
    return {};
  }
  if (!Out.IsAddress)
    return recordOpaque(W, I);
  Tracked &Made = W.Line.Things.add();
  Made.IsCreated = true;
  Made.IsApart = IsApart;
  W.assign({Out.Place->Held, Out.Place}, Part{&Made}, *I.C.Node);
  return {};
}

/// `cudaStreamWaitEvent(stream, event)`, after which the host goes on at once.
static Value recordWaitOfQueue(Walker &W, const Invocation &I) {
  const unsigned Index = *I.Facts.Flow->Queue;
  Tracked *Queue = I.argument(Index).Object;
  const Tracked *Signal = I.argument(Index + 1).Object;
  if (!Queue || !Queue->IsCreated || Queue->IsMany || !Signal ||
      Signal->Signals.empty()) {
    W.append(Event::Kind::Waits, I.argument(Index + 1), I.C);
    return {};
  }
  Queue->Awaits.push_back(Signal);
  // The default queue now waits for that work by way of this queue.
  for (const Work *Each : Signal->Signals)
    if (Each->Queue)
      Each->Queue.Object->IsApart &= Queue->IsApart;
  return {};
}

std::optional<Value> recordQueueCall(Walker &W, const Invocation &I) {
  const Call &C = I.C;
  const FlowRule *Rule = I.Facts.Flow;
  const CallRule *Memory = I.Facts.Rule;
  if (hasRole(Rule, FlowRole::Submit))
    return recordGroup(W, I);
  if (I.Facts.Launches ? !I.Facts.Launches->Deferred : I.Facts.RunsOnce)
    return recordLaunch(W, I);
  if (W.F->Side != Space::Host)
    return std::nullopt;
  if ((Memory && Memory->To && Memory->Accesses.empty()) ||
      (queuesWork(Rule) && !Rule->Writes.empty()))
    return recordCopy(W, I);
  if (!Rule)
    return std::nullopt;
  switch (Rule->Does) {
  case FlowRole::Wait:
    // `DefaultHostExecutionSpace().fence()` does not wait for the device.
    if (C.Object &&
        spaceOfValue(W.U, C.Object, {C.In, {}, {}, true}).Agreed == Space::Host)
      return Value();
    W.append(Event::Kind::Waits,
             Rule->Queue ? queueFrom(W, C.argument(Rule->Queue),
                                     I.argument(Rule->Queue))
             : I.Object || C.Arguments.empty() ||
                     !holdsEvents(W.U, C.Arguments.front()->getType())
                 ? Part(I.Object)
                 : Part(I.argument(0)),
             C);
    return Value();
  case FlowRole::Record:
    if (Tracked *Signal = I.argument(0).Object) {
      Signal->Signals.push_back(&startWork(W, I));
      if (Signal->IsMany && I.argument(0).isQueue())
        Objects::lose(Signal->Holder);
    }
    return Value();
  case FlowRole::Depend:
    if (Rule->Queue)
      return recordWaitOfQueue(W, I);
    if (W.Group)
      addDependencies(W, I, *W.Group);
    return Value();
  case FlowRole::Rotate:
    for (const auto &[Owner, Block] :
         std::exchange(W.Blocks[I.Object.Object], {}))
      W.append(Event::Kind::Allocates, {Block}, C);
    if (!W.KeepsOneQueue)
      W.append(Event::Kind::Rotates, {}, C);
    return Value();
  case FlowRole::OneQueue:
    if (constantCondition(C.argument(Rule->If), W.U.Context) == true)
      return Value();
    W.KeepsOneQueue = true;
    if (Rule->If)
      W.DoubtOfWork = "the work before it may have run on the host";
    return Value();
  case FlowRole::Capture:
    W.DoubtOfWork = "the work before it may only have been put in a graph";
    return Value();
  case FlowRole::EndCapture:
    W.DoubtOfWork = nullptr;
    return Value();
  case FlowRole::Replay:
    W.A.Asked.unjudged(Question::Order, C.NameLoc,
                       "what the work of a graph uses is not followed");
    return std::nullopt;
  case FlowRole::NoWait:
    W.WaitOfRotation = Event::Kind::MayWait;
    return Value();
  case FlowRole::Create:
    return recordCreation(W, I);
  default:
    return std::nullopt;
  }
}

} // namespace clang::tidy::gpu::flow
