// Objects that hold a host and a device copy, and flags that say which is
// newer.
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/flow/Recorder.h"
#include "checks/analysis/kernels/SpelledSpace.h"

namespace clang::tidy::gpu::flow {

/// The half that the call is about; None if that is not known.
static Space sideOfPairCall(Unit &U, const Call &C, const FlowRule &Rule) {
  if (const Expr *Switch = C.argument(Rule.If)) {
    const std::optional<bool> IsOn = constantCondition(bare(Switch), U.Context);
    return !IsOn ? Space::None : *IsOn ? Space::Device : Space::Host;
  }
  if (Rule.Side != Space::None)
    return Rule.Side;
  const Space Spelled = spaceOfCall(U, C, 0, {C.In, {}, {}, true}).Agreed;
  return Spelled == Space::Host || Spelled == Space::Device ? Spelled
                                                            : Space::None;
}

static bool computesOnDevice(const Walker &W, const Tracked *Pair) {
  return Pair && Pair->is(FlowRole::TrackedPair) &&
         (Pair->PrefersDevice ? isUnder(W.Under, *Pair->PrefersDevice)
                              : Pair->Class->Side == Space::Device);
}

/// A guard that nothing is under: it may prefer the device, or may not.
static const Guard UnknownPreference{};

static Part openHalf(Walker &W, const Invocation &I, Space Side, bool Syncs,
                     bool Marks) {
  Tracked &Pair = *I.Object.Object;
  const Part Half{&W.Line.Things.halfOf(Pair, Side), I.Object.Slice,
                  I.Object.Varies, Pair.is(FlowRole::TrackedPair)};
  const bool IsCurrent = Pair.Current == Half.Object;
  // The copy, if one is needed, blocks.
  if (Syncs && (!IsCurrent || Pair.is(FlowRole::MarkedPair)))
    W.append(Event::Kind::MayWait, {}, I.C);
  Pair.Current = Half.Object;
  if (Syncs)
    W.append(Event::Kind::Syncs, Half, I.C);
  if (Marks)
    W.append(Event::Kind::Marks, Half, I.C);
  if (Side == Space::Device && !computesOnDevice(W, &Pair))
    Pair.PrefersDevice = W.Under;
  // The base's memory is written, and its flags do not show it.
  if (Pair.Base && Marks && Side == Space::Device)
    W.append(Event::Kind::Stores, {&W.Line.Things.halfOf(*Pair.Base, Side)},
             I.C)
        .Through = &Pair;
  else if (Pair.Base)
    W.escape(Part{Pair.Base}, I.C.Node);
  if (Pair.Base && Syncs && Pair.Base->Current &&
      Pair.Base->Current->Memory != Side && !IsCurrent)
    W.A.Asked.unjudged(Question::Order, I.C.NameLoc,
                       "it is not followed whether the flags of this alias "
                       "agree with those of its base");
  return Half;
}

/// `v = 0.0` and `v += w` run where the vectors prefer.
static std::optional<Value> recordComputation(Walker &W, const Invocation &I) {
  const Tracked &Pair = *I.Object.Object;
  const bool TakesNumbers = llvm::all_of(I.C.Arguments, [](const Expr *Each) {
    return Each->getType()->isArithmeticType();
  });
  if (!TakesNumbers && llvm::any_of(I.C.Arguments, [](const Expr *Each) {
        return Each->isXValue() || Each->getType()->isPointerType();
      }))
    return std::nullopt;
  const bool OnDevice = computesOnDevice(W, &Pair) ||
                        llvm::any_of(I.Arguments, [&](const Value &Each) {
                          return computesOnDevice(W, Each.Object);
                        });
  if (!OnDevice && (!TakesNumbers || Pair.isExposed() || Pair.PrefersDevice))
    return std::nullopt;
  for (const Value &Each : I.Arguments)
    W.escape(Each, I.C.Node);
  const bool Overwrites = !isa<CXXMethodDecl>(I.C.named()) ||
                          I.C.named()->getOverloadedOperator() == OO_Equal;
  const Part Half =
      openHalf(W, I, OnDevice ? Space::Device : Space::Host, !Overwrites, true);
  W.append(Event::Kind::Stores, Half, I.C);
  return Value();
}

static bool mayRunUsersOverride(Analysis &A, const Call &C) {
  return isDispatched(C) && llvm::any_of(A.Where.overridersOf(*C.Callee),
                                         [&](const FunctionDecl *Each) {
                                           return !A.U.Name.of(Each).Library;
                                         });
}

/// `solver.Mult(b, x)` does much that is not seen, and then leaves `x` newer on
/// the device.
static Value recordProduction(Walker &W, const Invocation &I) {
  const Value Result = recordOpaque(W, I);
  for (const unsigned Index : I.Facts.Flow->Writes) {
    const Value Made = I.argument(Index);
    if (!Made || Made.IsElement || !Made.Object->is(FlowRole::TrackedPair))
      continue;
    Made.Object->Library = I.Facts.Library;
    const Part Half =
        openHalf(W, {I.C, I.Facts, Made}, Space::Device, true, true);
    W.append(Event::Kind::Stores, Half, I.C);
  }
  return Result;
}

bool picksMemory(ArrayRef<const Expr *> Arguments) {
  return llvm::any_of(Arguments, [](const Expr *Each) {
    return Each->getType()->isEnumeralType();
  });
}

/// `MakeRef(base, 0, n)` and `MakeRef(&space, base, 0)`
static Tracked *baseAmong(const Invocation &I) {
  for (const auto [Argument, Given] : llvm::zip(I.C.Arguments, I.Arguments))
    if (Given && Given.Object->is(FlowRole::TrackedPair) &&
        !isPointerTyped(Argument))
      return Given.Object;
  return nullptr;
}

/// Which of its halves are valid is not known at first.
static Tracked &makeAlias(Walker &W, const Invocation &I, Tracked &Base) {
  Tracked &Alias = *W.make(I.C.Node->getType(), false).Object;
  Alias.PrefersDevice = &UnknownPreference;
  W.escape(Part{&Alias}, I.C.Node);
  Alias.Base = &Base;
  return Alias;
}

Part constructAlias(Walker &W, const Invocation &I) {
  Tracked *Base = I.Facts.Flow && I.Facts.Flow->Does == FlowRole::Alias
                      ? baseAmong(I)
                      : nullptr;
  return Base ? Part{&makeAlias(W, I, *Base)} : Part();
}

/// `vector.GetBlock(1)`, which is the same alias each time.
static std::optional<Value> recordWindow(Walker &W, const Invocation &I) {
  Tracked &Whole = *I.Object.Object;
  const std::optional<int64_t> Index =
      I.C.Arguments.size() == 1
          ? constantIndex(I.C.Arguments.front(), W.U.Context)
          : std::nullopt;
  if (!Index || I.Object.Slice || !flowRuleOf(W.U, I.C.Node->getType()))
    return std::nullopt;
  if (!Whole.Numbered.contains(*Index)) {
    Tracked &Window = makeAlias(W, I, Whole);
    Window.Holder = &Whole;
    Window.Owners = 2;
    Whole.Numbered[*Index] = &Window;
  }
  return Part{Whole.Numbered[*Index]};
}

/// `array.Max()` and `array = 0` take the half as it is.
static std::optional<Value> recordLoopOverHalf(Walker &W, const Invocation &I) {
  const FlowRule &Rule = *I.Facts.Flow;
  if (!I.Object || Rule.Side == Space::None ||
      (!Rule.Writes.empty() &&
       llvm::any_of(I.C.Arguments, [&](const Expr *Each) {
         return isReferent(W.U, Each->getType());
       })))
    return std::nullopt;
  for (const Value &Each : I.Arguments)
    W.escape(Each, I.C.Node);
  W.append(useOfOperand(Rule, 0),
           {&W.Line.Things.halfOf(*I.Object.Object, Rule.Side), I.Object.Slice,
            I.Object.Varies},
           I.C);
  return Value();
}

std::optional<Value> recordPairCall(Walker &W, const Invocation &I) {
  const Call &C = I.C;
  const FlowRule *Rule = I.Facts.Flow;
  if (Rule && Rule->Does == FlowRole::Produce && W.F->Side == Space::Host &&
      !mayRunUsersOverride(W.A, C))
    return recordProduction(W, I);
  // `add(x, y, sum)` computes into its last argument.
  if (Rule && Rule->Does == FlowRole::Compute && !C.Object && !I.Object &&
      !I.Arguments.empty() && I.Arguments.back() &&
      !I.Arguments.back().IsElement)
    return recordPairCall(W, {C,
                              I.Facts,
                              I.Arguments.back(),
                              {I.Arguments.begin(), I.Arguments.end() - 1}});
  const Value Subject = C.Object || I.Object ? I.Object : I.argument(0);
  if (!Rule || !Subject || W.F->Side != Space::Host)
    return std::nullopt;
  Tracked &Pair = *Subject.Object;
  if (!Pair.Class && C.Object)
    Pair.Class = flowRuleOf(W.U, objectTypeOf(C));
  if (!Pair.is(FlowRole::MarkedPair) && !Pair.is(FlowRole::TrackedPair))
    return std::nullopt;
  Pair.Library = I.Facts.Library;

  switch (Rule->Does) {
  case FlowRole::Reallocate:
    W.append(Event::Kind::MayWait, {}, C);
    // It keeps memory that is large enough, and with that its flags.
    W.append(Event::Kind::Allocates, Subject, C).StartsOnHost =
        !Pair.isExposed() && !Pair.Current && !picksMemory(C.Arguments);
    return Value();
  case FlowRole::Prefer:
    if (const Expr *Wanted = C.argument(0))
      Pair.PrefersDevice = constantCondition(Wanted, W.U.Context) == true
                               ? W.Under
                               : &UnknownPreference;
    return Value();
  case FlowRole::Alias:
    W.escape(Subject, C.Node);
    Pair.PrefersDevice = &UnknownPreference;
    if (Tracked *Base = baseAmong(I);
        Base && Base != &Pair && !Pair.Base && !Pair.IsShared) {
      Pair.Base = Base;
      return Value();
    }
    return std::nullopt;
  case FlowRole::Window:
    return recordWindow(W, I);
  case FlowRole::Access:
    return recordLoopOverHalf(W, I);
  case FlowRole::Compute:
    return recordComputation(W, I);
  case FlowRole::Half:
  case FlowRole::Mark:
  case FlowRole::Sync:
  case FlowRole::Read:
  case FlowRole::Write:
  case FlowRole::ReadWrite:
    break;
  default:
    return std::nullopt;
  }

  const Space Side = sideOfPairCall(W.U, C, *Rule);
  if (Side == Space::None || !I.Object) {
    if (!computesOnDevice(W, &Pair))
      Pair.PrefersDevice = &UnknownPreference;
    return std::nullopt;
  }
  if (Rule->Does != FlowRole::Half) {
    const Part Half =
        openHalf(W, I, Side,
                 Rule->Does != FlowRole::Mark && Rule->Does != FlowRole::Write,
                 Rule->Does != FlowRole::Sync && Rule->Does != FlowRole::Read);
    return C.Node->getType()->isVoidType() ? Part() : Half;
  }
  const Part Half{&W.Line.Things.halfOf(Pair, Side), Subject.Slice,
                  Subject.Varies, Pair.is(FlowRole::TrackedPair)};
  if (const Handle *View = W.U.Name.handleOf(C.Node->getType()))
    Half.Object->View = View;
  else if (C.Node->isLValue())
    return W.access(Half, *C.Node, C.Arguments);
  return Half;
}

} // namespace clang::tidy::gpu::flow
