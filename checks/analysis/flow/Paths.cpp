#include "checks/analysis/flow/Paths.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/flow/Recorder.h"
#include "checks/analysis/program/Errors.h"

namespace clang::tidy::gpu::flow {

/// The search from a cause ends after this many later ones, which keeps the
/// work in step with a function's size.
static constexpr unsigned MaxRepeats = 32;
static constexpr unsigned MaxUsesPerCause = 32;

static const Guard *loopAround(const Guard *One, const Guard *Other) {
  while (One && !(One->isLoop() && isUnder(Other, One)))
    One = One->Outer;
  return One;
}

static bool anyGuard(const Guard *Innermost, const Guard *End,
                     llvm::function_ref<bool(const Guard &)> Test) {
  for (const Guard *Each = Innermost; Each != End; Each = Each->Outer)
    if (!Each->isLoop() && Test(*Each))
      return true;
  return false;
}

bool Meeting::sharesLoop() const {
  return loopAround(Cause->Under, Use->Under);
}

bool Meeting::needsNextPass() const {
  return Use <= Cause || anyGuard(Cause->Under, nullptr, [&](const Guard &One) {
           return anyGuard(Use->Under, nullptr, [&](const Guard &Other) {
             return One.Branch == Other.Branch && One.Outer == Other.Outer &&
                    One.Arm != Other.Arm;
           });
         });
}

static const Expr *conditionOfBranch(const Stmt &S) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getCond();
  if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    return Switch->getCond();
  const auto *Choice = dyn_cast<ConditionalOperator>(&S);
  return Choice ? Choice->getCond() : nullptr;
}

static const ValueDecl *valueNamedBy(const Stmt &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return dyn_cast<VarDecl>(Name->getDecl());
  const auto *Member = dyn_cast<MemberExpr>(&S);
  return Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
}

namespace {

/// What the branches of a function test.
struct Tests {
  llvm::DenseMap<const ValueDecl *, llvm::SmallPtrSet<const Stmt *, 2>>
      Branches;
  /// Those that test a local `bool`.
  llvm::SmallPtrSet<const Stmt *, 2> OfFlags;
  /// A parameter or a member switches between its ways.
  bool HasSwitch = false;
};
struct TestsByRoutine : std::map<const Routine *, Tests> {};

} // namespace

static const Tests &testsIn(Unit &U, const Routine &In) {
  const auto [Entry, IsNew] = U.memo<TestsByRoutine>().try_emplace(&In);
  Tests &Found = Entry->second;
  if (IsNew)
    anyNode(In.Roots.back(), [&](const Stmt &Branch) {
      return anyNode(conditionOfBranch(Branch), [&](const Stmt &Operand) {
        if (const ValueDecl *Tested = valueNamedBy(Operand)) {
          const QualType Type = Tested->getType().getNonReferenceType();
          Found.Branches[Tested].insert(&Branch);
          if (Type->isBooleanType() && Tested->getKind() == Decl::Var &&
              Tested->getParentFunctionOrMethod())
            Found.OfFlags.insert(&Branch);
          Found.HasSwitch |= isa<ParmVarDecl, FieldDecl>(Tested) &&
                             (Type->isBooleanType() || Type->isEnumeralType());
        }
        return false;
      });
    });
  return Found;
}

/// Another branch may go by this one: it tests one of its variables, or a local
/// flag that may record them. One that comes after the use decides nothing.
static bool isRetested(Unit &U, const Guard &G, const Meeting &M) {
  const Routine &In = G.In->outermost();
  const Tests &All = testsIn(U, In);
  const Expr *Use =
      &In == &M.Line->Root && !M.needsNextPass() ? M.Use->anchor() : nullptr;
  const auto IsBefore = [&](const Stmt *One, const Stmt *Other) {
    return U.isBefore(U.Sources.getExpansionLoc(One->getBeginLoc()),
                      U.Sources.getExpansionLoc(Other->getBeginLoc()));
  };
  const auto MayDecide = [&](const Stmt *Other) {
    return Other != G.Branch && !(Use && IsBefore(Use, Other));
  };
  if (!isUnder(M.Use->Under, &G) &&
      llvm::any_of(All.OfFlags, [&](const Stmt *Other) {
        return IsBefore(G.Branch, Other) && MayDecide(Other);
      }))
    return true;
  return anyNode(G.Condition, [&](const Stmt &Operand) {
    const ValueDecl *Tested = valueNamedBy(Operand);
    const auto Found = All.Branches.find(Tested);
    return Found != All.Branches.end() &&
           ((Found->second.size() > 1 &&
             llvm::any_of(Found->second, MayDecide)) ||
            // `solved || x(0) > 0`
            anyGuard(M.Use->Under, nullptr, [&](const Guard &Other) {
              return Other.Branch != G.Branch &&
                     anyNode(Other.Condition, [&](const Stmt &Each) {
                       return valueNamedBy(Each) == Tested;
                     });
            }));
  });
}

static bool isSameTest(Unit &U, const Guard &One, const Guard &Other) {
  llvm::FoldingSetNodeID First, Second;
  One.Condition->Profile(First, U.Context, true);
  Other.Condition->Profile(Second, U.Context, true);
  return One.Arm == Other.Arm && First == Second;
}

/// `step % 10 == 0` is not for the first or the last pass alone.
static bool recurs(const Guard &G) {
  return anyNode(G.Condition, [](const Stmt &S) {
    const auto *Operator = dyn_cast<BinaryOperator>(&S);
    return Operator && Operator->getOpcode() == BO_Rem;
  });
}

bool canRunTogether(Unit &U, const Meeting &M) {
  const auto IsOnHost = [&](const Guard &G) { return G.Side == Space::Host; };
  if (anyGuard(M.Cause->Under, nullptr, [&](const Guard &G) {
        return IsOnHost(G) && isRetested(U, G, M) &&
               !anyGuard(M.Use->Under, nullptr, [&](const Guard &Other) {
                 return isSameTest(U, G, Other);
               });
      }))
    return false;
  if (!M.needsNextPass())
    return true;
  const Guard *Loop = loopAround(M.Cause->Under, M.Use->Under);
  const auto IsOnce = [&](const Guard &G) { return IsOnHost(G) && !recurs(G); };
  return Loop && !anyGuard(M.Use->Under, Loop, IsOnce) &&
         !anyGuard(M.Cause->Under, Loop, IsOnce);
}

static bool isOnce(const Guard &G) {
  return G.Side == Space::Host && !recurs(G);
}

bool mayPrecedeAll(const Timeline &Line, const Event &At,
                   ArrayRef<unsigned> Others) {
  return llvm::all_of(Others, [&](unsigned Index) {
    const Guard *Loop = loopAround(At.Under, Line.Events[Index].Under);
    return Line.indexOf(At) < Index &&
           (!Loop || anyGuard(At.Under, Loop, isOnce));
  });
}

bool isUndoneByEarlierPass(const Timeline &Line, const Event &At,
                           ArrayRef<unsigned> Doing,
                           ArrayRef<unsigned> Undoing) {
  return llvm::any_of(Undoing, [&](unsigned Index) {
    const Guard *Under = Line.Events[Index].Under;
    const Guard *Loop = loopAround(At.Under, Under);
    return Loop && Loop->Side == Space::Host &&
           !anyNode(Loop->Branch,
                    llvm::IsaPred<BreakStmt, ContinueStmt, ReturnStmt>) &&
           !anyGuard(Under, Loop, isOnce) &&
           !anyGuard(At.Under, Loop, isOnce) &&
           llvm::none_of(Doing, [&](unsigned Each) {
             return isUnder(Line.Events[Each].Under, Loop);
           });
  });
}

const char *doubtAboutWrite(Unit &U, const Timeline &Line, const Event &Write,
                            const Tracked &Other) {
  if (Write.Arrives == Event::Arrival::Unseen)
    return "it is not seen when the receive before it is complete";
  const Expr *Earlier = nullptr;
  if (Write.Filler)
    for (const Event &E : Line.eventsOf(Other))
      if (&E < &Write && E.mayWrite(Other))
        Earlier = E.Filler;
  if (!Earlier)
    return nullptr;
  const auto NumberOf = [&](const Expr *E) {
    const auto *Real = dyn_cast<FloatingLiteral>(E->IgnoreParenCasts());
    return Real ? Real->getValueAsApproximateDouble()
                : std::optional<double>(
                      constantIndex(E->IgnoreParenCasts(), U.Context));
  };
  return textOf(*Earlier, U.Context) == textOf(*Write.Filler, U.Context) ||
                 (NumberOf(Earlier) &&
                  NumberOf(Earlier) == NumberOf(Write.Filler))
             ? "both sides may have been filled with one value"
             : nullptr;
}

bool hasSwitch(Unit &U, const Routine &Function) {
  return testsIn(U, Function).HasSwitch;
}

bool isDoubtful(Unit &U, const Event &E) {
  const Expr *At = E.At;
  for (const Frame *Run = E.Run; Run; At = Run->Entry, Run = Run->Caller) {
    // A helper may also leave early, so any of its switches counts.
    if ((At && !whetherItRuns(U, {At, Run->In}, Run->Side).isSure()) ||
        (Run->Caller && !Run->In->Parent && Run->Side == Space::Host &&
         hasSwitch(U, *Run->In)) ||
        hasErrors(U, *Run->In))
      return true;
  }
  return false;
}

/// An event that may settle the question, on some path to the use.
static const Event *remedyBetween(const Meeting &M, const Inquiry &Asked) {
  const ArrayRef<Event> Events = M.Line->Events;
  const unsigned Use = M.Line->indexOf(*M.Use);
  llvm::DenseSet<std::pair<unsigned, unsigned>> Seen;
  std::deque<std::pair<const Event *, const Event *>> Pending{
      {M.Cause, nullptr}};
  for (; !Pending.empty(); Pending.pop_front()) {
    const auto [From, Remedy] = Pending.front();
    for (const unsigned Index : From->Next) {
      const Event &E = Events[Index];
      if (&E == M.Use && Remedy)
        return Remedy;
      if (&E == M.Use || &E == M.Cause || E.LoopStart > Use ||
          !Seen.insert({Index, Remedy != nullptr}).second)
        continue;
      const Bearing Does = Asked.BearingOf(E);
      if (Does != Bearing::Voids)
        Pending.emplace_back(&E, !Remedy && (Does == Bearing::Settles ||
                                             Does == Bearing::MaySettle)
                                     ? &E
                                     : Remedy);
    }
  }
  return nullptr;
}

/// The proof that the calls between are quiet, if nothing else is in doubt.
static Proviso quietCallsBetween(Analysis &A, const Meeting &M,
                                 const Inquiry &Asked) {
  Proof Quiet;
  const auto BearingOf = [&](const Event &E) {
    if (!E.isUnseen() || !E.Callee || !isLinkedCall(A.U, *E.Callee))
      return Asked.BearingOf(E);
    Quiet.Obstacles.push_back(drivingBy(*E.Callee->Callee));
    return Bearing::None;
  };
  if (remedyBetween(M, {Asked.Horizon, BearingOf}) || Quiet.empty() ||
      isDoubtful(A.U, *M.Cause) || isDoubtful(A.U, *M.Use))
    return {};
  return {Proviso::Effect::Brings, A.Across.inquire(Quiet)};
}

static std::string reasonOf(const Event &Doubt) {
  if (Doubt.Does == Event::Kind::Hidden)
    return "a GPU build has other code before it";
  const FunctionDecl *Callee = Doubt.Callee ? Doubt.Callee->named() : nullptr;
  if (Doubt.Does == Event::Kind::MayStore)
    return MayNotWrite;
  if (Doubt.Does == Event::Kind::Escapes)
    return "code that is not followed gets the memory before it";
  return (Callee ? "'" + shortName(*Callee) + "'" : "code that is not seen") +
         " runs before it, and may copy or wait";
}

/// A halo exchange receives the ghosts, works on the rest, and copies last.
static bool mayWorkBesideTransfer(const Meeting &M, const Inquiry &Asked) {
  return (M.Cause->isByTransfer() || M.Cause->completesTransfer()) &&
         M.Cause->On.Slice && !M.Use->Indices.empty() &&
         llvm::any_of(
             ArrayRef(M.Line->Events).drop_front(M.Line->indexOf(*M.Use) + 1),
             [&](const Event &E) {
               return llvm::is_contained({Bearing::Settles, Bearing::MaySettle},
                                         Asked.BearingOf(E));
             });
}

/// `for (...) if (i < n) a[i] = 0;` in a kernel is taken to run.
static bool isSkippedOnlyByLoops(const Event &Remedy, const Meeting &M) {
  const Guard *Shared = Remedy.Under;
  while (!isUnder(M.Cause->Under, Shared) && !isUnder(M.Use->Under, Shared))
    Shared = Shared->Outer;
  return Shared != Remedy.Under &&
         !anyGuard(Remedy.Under, Shared,
                   [](const Guard &G) { return G.Side == Space::Host; });
}

/// \p Doubt is the first event on the way that may have settled it, and
/// \p Unproved says why the use may do no harm even so.
static void judgeMeeting(Analysis &A, const Meeting &M, const Inquiry &Asked,
                         const Event *Doubt, const char *Unproved,
                         std::vector<Meeting> &Found) {
  const auto LeaveOpen = [&](std::string Reason, const Event &At) {
    A.Asked.unjudged(Question::Order, M.Use->Loc, std::move(Reason), At.Loc);
  };
  if (!Doubt)
    Doubt = remedyBetween(M, Asked);
  if (Doubt && Asked.BearingOf(*Doubt) == Bearing::Settles) {
    if (!isSkippedOnlyByLoops(*Doubt, M))
      LeaveOpen("only some paths to it copy or wait", *Doubt);
    return;
  }
  if (!canRunTogether(A.U, M))
    return LeaveOpen("its conditions may rule out the work before it",
                     *M.Cause);
  if (Unproved)
    return LeaveOpen(Unproved, *M.Cause);
  if (Doubt && Doubt->isUnseen() && Asked.AsksOtherFiles)
    if (const Proviso Depends = quietCallsBetween(A, M, Asked); Depends.Asked)
      Found.push_back({M.Line, M.Object, M.Cause, M.Use, Depends});
  if (Doubt)
    LeaveOpen(reasonOf(*Doubt), *Doubt);
  else if (isDoubtful(A.U, *M.Cause) || isDoubtful(A.U, *M.Use))
    LeaveOpen("a GPU build may not run both it and the work before it",
              *M.Cause);
  else if (mayWorkBesideTransfer(M, Asked))
    LeaveOpen("the transfer before it may be of other elements", *M.Cause);
  else
    Found.push_back(M);
}

void findMisuses(Analysis &A, const Timeline &Line, const Tracked &Object,
                 const Event &Cause, const Inquiry &Asked,
                 std::vector<Meeting> &Found) {
  // The paths with no doubt on them come first.
  std::deque<std::pair<const Event *, const Event *>> Pending{
      {&Cause, nullptr}};
  llvm::SmallDenseSet<unsigned, 32> Seen;
  unsigned Repeats = 0, Uses = 0;
  bool IsOpen = false;
  while (!Pending.empty() && Uses < MaxUsesPerCause) {
    const auto [From, Doubt] = Pending.front();
    Pending.pop_front();
    for (const unsigned Index : From->Next) {
      const Event &E = Line.Events[Index];
      if (E.LoopStart > Asked.Horizon || !Seen.insert(Index).second)
        continue;
      if (const Meeting M{&Line, &Object, &Cause, &E};
          &E != &Cause && Asked.IsMisuse(M)) {
        ++Uses;
        judgeMeeting(A, M, Asked, Doubt, Asked.DoubtOfCause, Found);
      } else if (const char *Unproved =
                     !IsOpen && &E != &Cause && Asked.DoubtAbout
                         ? Asked.DoubtAbout(M)
                         : nullptr) {
        // The first such use shows the place to review.
        IsOpen = true;
        judgeMeeting(A, M, Asked, Doubt, Unproved, Found);
      }
      const Bearing Does = Asked.BearingOf(E);
      if (&E == &Cause || Does == Bearing::Settles || Does == Bearing::Voids ||
          (Does == Bearing::Repeats && ++Repeats > MaxRepeats))
        continue;
      if (Doubt || Does == Bearing::MaySettle)
        Pending.emplace_back(&E, Doubt ? Doubt : &E);
      else
        Pending.emplace_front(&E, nullptr);
    }
  }
}

llvm::DenseSet<unsigned> eventsAfter(const Timeline &Line,
                                     ArrayRef<unsigned> Starts,
                                     unsigned Horizon, EventTest Stops) {
  llvm::DenseSet<unsigned> Reached;
  SmallVector<unsigned, 32> Pending(Starts);
  while (!Pending.empty())
    for (const unsigned Index : Line.Events[Pending.pop_back_val()].Next)
      if (const Event &E = Line.Events[Index]; E.LoopStart <= Horizon &&
                                               Reached.insert(Index).second &&
                                               !(Stops && Stops(E)))
        Pending.push_back(Index);
  return Reached;
}

SmallVector<unsigned> eventsWhere(const Timeline &Line, const Tracked &Object,
                                  EventTest Holds) {
  return llvm::to_vector(
      llvm::make_filter_range(Object.Events, [&](unsigned Index) {
        return Holds(Line.Events[Index]);
      }));
}

bool areApart(const Event &Write, const Expr *Written, const Event &Use,
              const Expr *Used) {
  return llvm::any_of(llvm::zip(Write.Fields, Use.Fields),
                      [](auto Steps) {
                        return std::get<0>(Steps) != std::get<1>(Steps);
                      }) ||
         (Written == Used &&
          llvm::any_of(llvm::zip(Write.Indices, Use.Indices), [](auto Both) {
            return !std::get<0>(Both).meets(std::get<1>(Both));
          }));
}

bool overlap(const Event &Write, const Expr *Written, const Event &Use,
             const Expr *Used) {
  const auto IsWhole = [](const Event &E, const Expr *Slice) {
    return !Slice && !E.SkipsSome &&
           llvm::none_of(E.Indices, std::mem_fn(&IndexRange::isConstant));
  };
  if (areApart(Write, Written, Use, Used))
    return false;
  // `subview(v, 0, ALL)` and `subview(v, 1, ALL)` may be apart.
  if (Written != Used)
    return IsWhole(Write, Written) || IsWhole(Use, Used);
  return llvm::all_of(llvm::zip(Write.Indices, Use.Indices), [&](auto Both) {
    const auto [W, R] = Both;
    return (W.isConstant() && R.isConstant()) ||
           (!(Write.SkipsSome && R.isZero()) && !(Use.SkipsSome && W.isZero()));
  });
}

bool hidesName(Unit &U, const Timeline &Line, StringRef Name) {
  return llvm::any_of(Line.WithHiddenCode, [&](const Routine *Each) {
    return U.Branches.hides(Each->range(), Name);
  });
}

bool askAbout(Analysis &A, const Timeline &Line, ArrayRef<unsigned> Uses,
              ArrayRef<const Tracked *> Objects) {
  const char *Doubt = nullptr;
  for (const Tracked *Each : Objects)
    if (Each->isLost())
      Doubt = "a name for the memory may come to mean other memory";
    else if ((Each->Name && hidesName(A.U, Line, shortName(*Each->Name))) ||
             (Each->Allocation.isValid() &&
              !A.U.isCompiledFor(Space::Host, Each->Allocation)))
      Doubt = "a GPU build has other code for the memory";
  for (const unsigned Index : Uses)
    if (Doubt)
      A.Asked.unjudged(Question::Order, Line.Events[Index].Loc, Doubt);
    else
      A.Asked.judged(Question::Order, Line.Events[Index].Loc);
  return !Doubt;
}

SmallVector<unsigned> exposuresOf(const Timeline &Line, const Tracked &Object) {
  SmallVector<unsigned> Found(Line.Hidden.begin(), Line.Hidden.end());
  if (Object.isExposed())
    llvm::append_range(Found, Line.Unseen);
  for (const Tracked *Each = &Object; Each; Each = Each->Holder)
    Found.append(eventsWhere(Line, *Each, [](const Event &E) {
      return E.Does == Event::Kind::Escapes;
    }));
  return Found;
}

} // namespace clang::tidy::gpu::flow
