#include "checks/analysis/indices/models/Launches.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::indices {

/// A kernel is entered from its launch, and again from the callers of that.
static constexpr unsigned MaxTraces = 4;

Trace *Launches::startTrace(const Kernel &K) {
  if (++R.Work.Traced[K.Body] > MaxTraces)
    return nullptr;
  Trace &Made = R.Traces.emplace_back();
  Made.Of = &K;
  Made.Entered = K.Body;
  Made.IsFunction = K.Is == Kernel::Kind::Function;
  Made.Library = K.Launched.Library;
  if (const auto *Global = Made.IsFunction
                               ? K.Body->Function->getAttr<CUDAGlobalAttr>()
                               : nullptr)
    for (const MacroCall &Around : U.Macro.callsAround(Global->getLocation()))
      if (!Made.Library)
        Made.Library = U.Macro.facts(Around.Name).MarkerLibrary;
  Made.Start = M.Now.Path;
  for (const Frame *Each = R.Current; Each; Each = Each->Caller)
    Made.Callers.push_back(Each->Of);
  return &Made;
}

void Launches::runOnDevice(const Kernel &K, bool IsTraced,
                           llvm::function_ref<void()> Body) {
  if (R.IsSurvey) {
    ++R.SkippedLaunches;
    return;
  }
  const Fork From = M.fork();
  const State Before = M.Now;
  const size_t AccessesBefore = R.Accesses.size();
  const llvm::SaveAndRestore OnDevice(Pool.IsOnDevice, true);
  const llvm::SaveAndRestore InKernel(R.Running, &K);
  const llvm::SaveAndRestore OwnFuel(R.Fuel, FullTank);
  const llvm::SaveAndRestore OwnGrid(Layout.Known);
  const llvm::SaveAndRestore OwnJumps(R.Departures);
  const llvm::SaveAndRestore OwnTrace(R.Tracing,
                                      IsTraced ? startTrace(K) : nullptr);
  R.Work.Entered.insert(K.Body);
  if (U.Branches.hides(K.Body->range()))
    Log.giveUp({}, "a GPU build has other code in it");
  else if (!R.Work.admitsInstance(*K.Body))
    Log.giveUp({}, TooManyInstances);
  else
    Body();
  // A loop that was cut short has not shown all that it changes.
  if (R.Fuel < 0) {
    R.Accesses.resize(AccessesBefore);
    R.Work.CutShort[K.Body] = TooLong;
    Log.giveUp({}, "it is too long");
  }
  M.rewind(From, Before);
}

void Launches::runLoopMacro(const Kernel &K, llvm::function_ref<void()> Body) {
  runOnDevice(K, true, Body);
}

/// Such a kernel takes the shape that each callable asks for.
static bool runsCallable(const Routine &Body) {
  return llvm::any_of(Body.Function->parameters(), [](const ParmVarDecl *Each) {
    return !callOperatorsOf(recordOf(Each->getType())).empty() &&
           Each->getType()->getAs<SubstTemplateTypeParmType>();
  });
}

void Launches::launchFunction(const Call &C, ArrayRef<Argument> All) {
  const auto Launched = R.Work.launchedBy(*C.Node);
  const auto *Found = llvm::find_if(Launched, [](const Kernel *K) {
    return K->Is == Kernel::Kind::Function;
  });
  if (R.Running || Found == Launched.end() || C.Candidates.size() != 1)
    return;
  Arguments Shape;
  if (const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(C.Node)) {
    for (const Expr *Each : Chevrons->getConfig()->arguments())
      Shape.push_back(Core.argument(Each));
  } else if (All.size() > 2 && !C.LaunchesFunction) {
    Shape = {All[1], All[2]};
    All = {};
  }
  if (Shape.size() < 2)
    return;
  // A library's description says how its launchers spread a kernel.
  const bool IsInsideLauncher =
      U.Name.of((*Found)->Entry).Library && runsCallable(*(*Found)->Body);
  runOnDevice(**Found, !IsInsideLauncher, [&] {
    Layout.enterBlocks(Shape[0].Held, Shape[1].Held);
    if (Shape.size() > 2)
      Layout.Known.SharedBytes =
          Shape[2].isDefault() ? Pool.of(0) : Shape[2].Held;
    // What a launch by an array of arguments passes is not followed.
    Core.enter(*(*Found)->Body, nullptr,
               All.empty() ? unknownArguments(*(*Found)->Body) : Arguments(All),
               {});
  });
}

Arguments Launches::unknownArguments(const Routine &Body) {
  const llvm::SaveAndRestore FromHost(Pool.IsOnDevice, false);
  Arguments Given;
  for (const ParmVarDecl *Each : Body.Function->parameters())
    Given.push_back({nullptr, Each->getType(), {}, &Pool.unknown()});
  return Given;
}

void Launches::runAlone(const Kernel &K) {
  const bool IsFunction = K.Is == Kernel::Kind::Function;
  const bool KnowsItsShape = IsFunction && !runsCallable(*K.Body);
  runOnDevice(K, KnowsItsShape, [&] {
    if (KnowsItsShape)
      Layout.enterBlocks(nullptr, nullptr);
    Core.enter(*K.Body, nullptr,
               IsFunction ? unknownArguments(*K.Body) : Arguments(), {});
  });
}

Term Launches::bind(const Call &C, const IndexSpace &Space,
                    const Interval &Side, StringRef Name, bool IsParallel) {
  const Step *Entry = M.Now.Path;
  const Term Index = indexIn(Side, Name);
  const bool IsNested = Space.Over != ThreadRole::None;
  if (IsParallel && !IsNested) {
    // A side of a box whose index is not used may be one cell thick.
    Log.addAxis({Axis::Kind::Grid, Index, Side.End - Side.Begin,
                 !Space.IsBox && Space.Sides.size() <= 1, false, Space.IsBox});
    return Index;
  }
  Scope *Loop = Log.open(Index, Index - Side.Begin, Entry, C.NameLoc);
  if (IsNested)
    Threaded.spread(Loop, Space.Over);
  return Index;
}

/// As `forall_2D(n, x, y, body)`. In a batch, each layer of a block takes its
/// own iteration.
void Launches::enterBlock(const Call &C, const IndexSpace &Space,
                          const Term &Iteration) {
  const ThreadRole Role = Threaded.threadRoleOf(C);
  int64_t Rank = Role == ThreadRole::Batched  ? 2
                 : Role == ThreadRole::Blocks ? 3
                                              : 0;
  if (Role == ThreadRole::Blocks && !C.TemplateArguments.empty() &&
      U.Name.of(C.named()).Launches->Kernel &&
      C.TemplateArguments[0].getArgument().getKind() ==
          TemplateArgument::Expression)
    Rank =
        number(Core.argument(C.TemplateArguments[0].getArgument().getAsExpr()))
            .constant()
            .value_or(0);
  SmallVector<const Value *, 3> Sizes(3, Pool.of(1));
  for (size_t I = 0; Rank > 1 && I < std::min<size_t>(3, Space.Further.size());
       ++I)
    Sizes[I] = Pool.of(Space.Further[I].End);
  if (Rank == 0)
    return;
  Layout.enterBlock(&Pool.tuple(Sizes));
  if (R.Tracing && Rank == 2 && Layout.Known.ThreadAxes[2])
    R.Tracing->Batch =
        Iteration - R.Tracing->Axes[*Layout.Known.ThreadAxes[2]].Index;
}

Arguments Launches::indicesFor(const Call &C, const Routine &Body,
                               const IndexSpace *Space) {
  Arguments Given;
  SmallVector<unsigned, 4> Numbers, Points;
  for (const ParmVarDecl *Each : Body.Function->parameters()) {
    const QualType Type = Each->getType().getNonReferenceType();
    const ShapeRole Role = roleOf(Type);
    const bool IsResult =
        Each->getType()->isLValueReferenceType() && !Type.isConstQualified();
    if (Role == ShapeRole::Point || Role == ShapeRole::Tuple)
      Points.push_back(Given.size());
    else if (!IsResult && !Type->isBooleanType() && !recordOf(Type) &&
             (Type->isIntegerType() || Type->isDependentType()))
      Numbers.push_back(Given.size());
    Given.push_back({nullptr, Type, {}, nullptr});
  }
  if (!Space)
    return Given;
  if (Space->IsOnce)
    return Threaded.spread(Log.open(0, 0, M.Now.Path, C.NameLoc), Space->Over),
           Given;
  if (Space->Teams)
    return Layout.enterTeams(Space->Teams), Given;
  if (Space->Blocks) {
    const Value *Block = itemAt(Space->Blocks, 1);
    return Layout.enterBlocks(itemAt(Space->Blocks, 0), Block,
                              Block->Rank ? std::min(Block->Rank, 3U) : 3),
           Given;
  }
  const auto NameOf = [&](unsigned Position) {
    return shortName(*Body.Function->getParamDecl(Position));
  };
  const auto Unknown = [&] {
    const llvm::SaveAndRestore FromHost(Pool.IsOnDevice, false);
    return Pool.number(nullptr);
  };
  if (Space->NumbersBoxes && !Numbers.empty()) {
    Given[Numbers[0]].Held =
        Pool.of(bind(C, *Space, {0, Unknown()}, NameOf(Numbers[0]), true));
    Numbers.erase(Numbers.begin());
  }
  SmallVector<Interval, 4> Sides = Space->Sides;
  if (Numbers.size() > Sides.size())
    llvm::append_range(Sides, Space->Further);
  while (Space->IsUnknown && Sides.size() < Numbers.size())
    Sides.push_back({Unknown(), Unknown()});
  SmallVector<const Value *, 3> Items;
  const bool TakesPoint = Numbers.empty() && Points.size() == 1;
  if (Sides.empty() || (!TakesPoint && Numbers.size() != Sides.size()))
    return Log.giveUp(C.NameLoc,
                      "it is not known which indices this loop runs over"),
           Given;
  for (const auto [I, Side] : llvm::enumerate(Sides))
    Items.push_back(Pool.of(
        bind(C, *Space, Side,
             TakesPoint ? NameOf(Points[0]) + "[" + std::to_string(I) + "]"
                        : NameOf(Numbers[I]),
             !Space->IsBox || I < BoxAxes)));
  if (TakesPoint)
    Given[Points[0]].Held = &Pool.tuple(Items);
  for (const auto [Position, Item] : llvm::zip(Numbers, Items))
    Given[Position].Held = Item;
  if (Space->Over == ThreadRole::None && Items.size() == 1)
    enterBlock(C, *Space, Pool.number(Items[0]));
  return Given;
}

/// Returns whether the argument is a lambda or a functor of this launch.
bool Launches::launchCallable(const Call &C, const Argument &Callable,
                              const IndexSpace *Space) {
  const Routine *Body = nullptr;
  const Kernel *K = nullptr;
  if (Callable.Held && Callable.Held->Code) {
    const auto Bodies =
        U.Code.routinesOfClosure(Callable.Held->Code->Lambda->getLambdaClass());
    if (Bodies.empty())
      return true;
    Body = Bodies.back();
    // A loop macro may put its kernel in a lambda of its own.
    const bool IsWrapped = Body->Nested.size() == 1 &&
                           Body->Nested[0]->LoopMacro &&
                           Body->Nested[0]->Roots == Body->Roots;
    const auto Own = R.Where.kernelsOf(IsWrapped ? *Body->Nested[0] : *Body);
    K = Own.empty() ? nullptr : Own.front();
  } else {
    for (const Kernel *Each : R.Work.launchedBy(*C.Node)) {
      if (Each->Is != Kernel::Kind::Functor ||
          Each->FunctorClass != recordOf(Callable.Type) ||
          Each->Entry->getOverloadedOperator() != OO_Call)
        continue;
      // Which of several operators runs over this range is not known.
      if (Body && Body != Each->Body)
        return true;
      K = Each;
      Body = K->Body;
    }
    if (!Body)
      return false;
  }

  const auto Enter = [&] {
    Scope *const Outer = R.Within;
    Core.enter(*Body, &Callable, indicesFor(C, *Body, Space), {});
    Log.closeTo(Outer);
  };
  if (R.Running && Space) {
    const State Before = M.Now;
    const Fork From = M.fork();
    const llvm::SaveAndRestore OwnJumps(R.Departures);
    Enter();
    M.Now = Before;
    for (const Place &At : M.writtenSince(From))
      M.forget(At);
  } else if (R.Running) {
    Log.sync(Event::Kind::Opaque, C.NameLoc);
    Log.doubt(C.NameLoc, "this loop is not followed");
  } else if (K) {
    runOnDevice(*K, Space && Threaded.threadRoleOf(C) != ThreadRole::None,
                Enter);
  } else if (R.Work.leadsToLaunch(*Body) && R.Work.admits(*Body)) {
    Space = nullptr;
    Enter();
  }
  return true;
}

void Launches::runOnce(const Call &C, ArrayRef<Argument> All) {
  IndexSpace Space;
  Space.IsOnce = true;
  Space.Over =
      !All.empty() && All[0].Held ? All[0].Held->Over : ThreadRole::None;
  if (All.size() < 2 || !launchCallable(C, All[1], &Space))
    return Core.callUnknown(C, All);
  if (All.size() == 2)
    return;
  // Handing a value to the whole team takes a barrier.
  if (All[2].At)
    M.forget(*All[2].At);
  if (Space.Over != ThreadRole::OverLanes)
    Log.sync(Event::Kind::Barrier, C.NameLoc);
}

std::optional<Launches::IndexSpace> Launches::spaceOf(const Argument &Range) {
  if (Range.Held && Range.Held->Role == ShapeRole::Irregular)
    return std::nullopt;
  IndexSpace Made;
  const ShapeRole Role = roleOf(Range);
  Made.Over = Range.Held && R.Running ? Range.Held->Over : ThreadRole::None;
  if (isCount(Range)) {
    Made.Sides.push_back({0, number(Range)});
  } else if (Role == ShapeRole::Teams) {
    Made.Teams = &Pool.copyOf(Range.Held);
  } else if (Role == ShapeRole::Blocks || Role == ShapeRole::WorkItems) {
    Made.Blocks = &Pool.copyOf(Range.Held);
  } else if (Range.Held && Range.Held->Role == ShapeRole::Tuple) {
    for (unsigned I = 0; I < Range.Held->Rank; ++I)
      Made.Sides.push_back({0, Boxed.itemOf(Range, I)});
  } else {
    Made.Sides = Spans.sidesOf(Range.Held);
    Made.IsUnknown =
        Made.Sides.empty() && Role == ShapeRole::Range && !R.Running;
    if (Made.Sides.empty() && !Made.IsUnknown)
      return std::nullopt;
  }
  return Made;
}

void Launches::launchCallables(const Call &C, ArrayRef<Argument> All) {
  bool IsReadable =
      U.Name.of(C.named()).Shape == ShapeRole::Loop &&
      llvm::none_of(C.TemplateArguments, [&](const TemplateArgumentLoc &Each) {
        return Each.getArgument().getKind() == TemplateArgument::Type &&
               anyTypeWithin(Each.getArgument().getAsType(), [&](QualType T) {
                 return roleOf(T) == ShapeRole::Irregular;
               });
      });
  // Ranges and kernels pair up in order. A box may be followed by a number of
  // components, and a set of boxes also by ghost cells.
  std::deque<IndexSpace> Spaces;
  const Argument *LastBox = nullptr;
  bool HasLaunched = false;
  ThreadRole Over = ThreadRole::None;
  for (const Argument &Each : All.take_back(C.Arguments.size())) {
    const ShapeRole Role = roleOf(Each);
    if (R.Running && !Spaces.empty()) {
      if (Spaces[0].Over == ThreadRole::None)
        Spaces[0].Over = Threaded.policyOf(C);
      if (Spaces[0].Over == ThreadRole::None)
        Spaces[0].Over = ThreadRole::Unmodelled;
      Over = Spaces[0].Over;
    }
    if (launchCallable(C, Each,
                       IsReadable && !Spaces.empty() ? &Spaces[0] : nullptr)) {
      if (!Spaces.empty())
        Spaces.pop_front();
      LastBox = nullptr;
      HasLaunched = true;
    } else if (Role == ShapeRole::Box || Role == ShapeRole::BoxData) {
      LastBox = &Each;
      Spaces.push_back({{Boxed.sideOf(Each, 0), Boxed.sideOf(Each, 1),
                         Boxed.sideOf(Each, 2)},
                        nullptr,
                        Role == ShapeRole::BoxData,
                        true});
    } else if (LastBox && Role == ShapeRole::Point) {
      for (unsigned I = 0; I < BoxAxes; ++I) {
        Interval &Side = Spaces.back().Sides[I];
        Side = {Side.Begin - Boxed.itemOf(Each, I),
                Side.End + Boxed.itemOf(Each, I)};
      }
    } else if (LastBox && isCount(Each)) {
      Spaces.back().Sides.push_back({0, number(Each)});
    } else if (HasLaunched || !Spaces.empty()) {
      // `parallel_for(range, offset, kernel)`
      IsReadable &= HasLaunched || Role != ShapeRole::Tuple;
    } else if (std::optional<IndexSpace> Made = spaceOf(Each)) {
      // The sizes of a block follow, or come after the kernel.
      for (const Argument &Later : ArrayRef(&Each + 1, All.end()))
        if (isCount(Later) && !Later.isDefault())
          Made->Further.push_back({0, number(Later)});
      Spaces.push_back(std::move(*Made));
    } else if (Each.Type->isDependentType() && !recordOf(Each.Type)) {
      IsReadable = false;
    }
  }
  if (U.Name.of(C.named()).Shape != ShapeRole::Loop)
    return Core.callUnknown(C, All);
  if (R.Running && !HasLaunched) {
    Log.sync(Event::Kind::Opaque, C.NameLoc);
    Log.doubt(C.NameLoc, "this loop is not followed");
  }
  if (R.Running && Threaded.threadRoleOf(C) == ThreadRole::Collective &&
      Over != ThreadRole::OverLanes)
    Log.sync(Event::Kind::Barrier, C.NameLoc);
  // A reduction puts its result in one of the last arguments.
  for (const Argument &Each : All.drop_front())
    if (Each.At && !Each.Type.isConstQualified() &&
        roleOf(Each) == ShapeRole::None &&
        callOperatorsOf(recordOf(Each.Type)).empty() &&
        !(Each.Held && Each.Held->Code))
      M.forget(*Each.At);
}

} // namespace clang::tidy::gpu::indices
