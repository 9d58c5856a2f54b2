#include "checks/analysis/indices/models/Launches.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::indices {

struct Launches::IndexSpace {
  SmallVector<Interval, 4> Sides;
  /// The numbers of teams and of threads in each.
  const Value *Teams = nullptr;
  /// The kernel gets the number of its box before the indices.
  bool NumbersBoxes = false;
  /// The counts after the first: sides if the kernel takes an index for each,
  /// as in `forall(nx, ny, [](int x, int y) {})`.
  SmallVector<Interval, 2> Further;
};

void Launches::runOnDevice(const Kernel &K, llvm::function_ref<void()> Body) {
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
  const llvm::SaveAndRestore OwnGrid(Threads.Known);
  const llvm::SaveAndRestore OwnJumps(R.Departures);
  R.Work.Entered.insert(K.Body);
  if (!U.Branches.hides(K.Body->range()))
    Body();
  // A loop that was cut short has not shown all that it changes.
  if (R.Fuel < 0) {
    R.Accesses.resize(AccessesBefore);
    R.Work.CutShort.insert(K.Body);
  }
  M.rewind(From, Before);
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
  } else if (All.size() > 2 && !C.launchesFunction()) {
    Shape = {All[1], All[2]};
    All = {};
  }
  if (Shape.size() < 2)
    return;
  runOnDevice(**Found, [&] {
    Threads.enter(Shape[0].Held, Shape[1].Held, 3);
    if (Shape.size() > 2)
      Threads.Known.SharedBytes =
          Shape[2].isDefault() ? Pool.of(0) : Shape[2].Held;
    Core.enter(*(*Found)->Body, nullptr, All, {});
  });
}

void Launches::runAlone(const Kernel &K) {
  runOnDevice(K, [&] {
    Arguments Given;
    if (K.Is == Kernel::Kind::Function) {
      Threads.enter(nullptr, nullptr, 3);
      const llvm::SaveAndRestore FromHost(Pool.IsOnDevice, false);
      for (const ParmVarDecl *Each : K.Body->Function->parameters())
        Given.push_back({nullptr, Each->getType(), {}, &Pool.unknown()});
    }
    Core.enter(*K.Body, nullptr, Given, {});
  });
}

Arguments Launches::indicesFor(const Routine &Body, const IndexSpace *Space) {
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
  if (Space->Teams)
    Threads.enter(itemAt(Space->Teams, 0), itemAt(Space->Teams, 1), 1);
  const auto NameOf = [&](unsigned Position) {
    return shortName(*Body.Function->getParamDecl(Position));
  };
  if (Space->NumbersBoxes && !Numbers.empty())
    Numbers.erase(Numbers.begin());
  SmallVector<Interval, 4> Sides = Space->Sides;
  if (Numbers.size() > Sides.size())
    llvm::append_range(Sides, Space->Further);
  if (Numbers.size() == Sides.size()) {
    for (const auto [Position, Side] : llvm::zip(Numbers, Sides))
      Given[Position].Held = Pool.of(indexIn(Side, NameOf(Position)));
  } else if (Numbers.empty() && Points.size() == 1) {
    SmallVector<const Value *, 3> Items;
    for (const auto [I, Side] : llvm::enumerate(Space->Sides))
      Items.push_back(Pool.of(
          indexIn(Side, NameOf(Points[0]) + "[" + std::to_string(I) + "]")));
    Given[Points[0]].Held = &Pool.tuple(Items);
  }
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
    Core.enter(*Body, &Callable, indicesFor(*Body, Space), {});
  };
  if (R.Running && Space) {
    const State Before = M.Now;
    const Fork From = M.fork();
    const llvm::SaveAndRestore OwnJumps(R.Departures);
    Enter();
    M.Now = Before;
    for (const Place &At : M.writtenSince(From))
      M.forget(At);
  } else if (!R.Running && K) {
    runOnDevice(*K, Enter);
  } else if (!R.Running && R.Work.leadsToLaunch(*Body) &&
             R.Work.admits(*Body)) {
    Space = nullptr;
    Enter();
  }
  return true;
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
  for (const Argument &Each : All.take_back(C.Arguments.size())) {
    const ShapeRole Role = roleOf(Each);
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
                        Role == ShapeRole::BoxData});
    } else if (LastBox && Role == ShapeRole::Point) {
      for (unsigned I = 0; I < BoxAxes; ++I) {
        Interval &Side = Spaces.back().Sides[I];
        Side = {Side.Begin - Boxed.itemOf(Each, I),
                Side.End + Boxed.itemOf(Each, I)};
      }
    } else if (LastBox && isCount(Each)) {
      Spaces.back().Sides.push_back({0, number(Each)});
    } else if (!HasLaunched && !Spaces.empty() && isCount(Each)) {
      Spaces.back().Further.push_back({0, number(Each)});
    } else if (HasLaunched || !Spaces.empty()) {
      continue;
    } else if (isCount(Each)) {
      Spaces.push_back({{{0, number(Each)}}});
    } else if (Role == ShapeRole::Teams) {
      Spaces.push_back({{}, Each.Held});
    } else if (Each.Held && Each.Held->Role == ShapeRole::Tuple) {
      IndexSpace &Made = Spaces.emplace_back();
      for (unsigned I = 0; I < Each.Held->Rank; ++I)
        Made.Sides.push_back({0, Boxed.itemOf(Each, I)});
    } else if (const auto Sides = Spans.sidesOf(Each.Held); !Sides.empty()) {
      Spaces.push_back({Sides});
    } else if (Each.Type->isDependentType() && !recordOf(Each.Type)) {
      IsReadable = false;
    }
  }
  if (U.Name.of(C.named()).Shape != ShapeRole::Loop)
    return Core.callUnknown(C, All);
  // A reduction puts its result in one of the last arguments.
  for (const Argument &Each : All.drop_front())
    if (Each.At && !Each.Type.isConstQualified() &&
        roleOf(Each) == ShapeRole::None &&
        callOperatorsOf(recordOf(Each.Type)).empty() &&
        !(Each.Held && Each.Held->Code))
      M.forget(*Each.At);
}

} // namespace clang::tidy::gpu::indices
