// One iteration stands for all: what the body changes is forgotten first, and
// the counter is an index. Where a later iteration may not be reached, only the
// first is run.
#include "checks/analysis/indices/language/Interpreter.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"
#include <set>

namespace clang::tidy::gpu::indices {

struct Interpreter::Loop {
  const Stmt *Preamble = nullptr;
  /// Null where the body runs regardless.
  const Expr *Condition = nullptr;
  const Stmt *Body = nullptr;
  /// What runs after the body, other than the counter's step.
  const Expr *Tail = nullptr;
  /// Of a loop over a container.
  const VarDecl *Element = nullptr;

  const VarDecl *Counter = nullptr;
  /// Null for one.
  const Expr *Stride = nullptr;
  int Direction = 1;
  const Stmt *Node = nullptr;

  void readStep(const Expr *Increment);
};

void Interpreter::Loop::readStep(const Expr *Increment) {
  const Expr *First = bare(Increment);
  const Expr *Second = nullptr;
  if (const auto *Comma = dyn_cast_or_null<BinaryOperator>(First);
      Comma && Comma->isCommaOp()) {
    First = bare(Comma->getLHS());
    Second = Comma->getRHS();
  }
  OverloadedOperatorKind Kind = OO_None;
  SmallVector<const Stmt *, 2> Operands;
  if (const auto *Unary = dyn_cast_or_null<UnaryOperator>(First)) {
    Kind = UnaryOperator::getOverloadedOperator(Unary->getOpcode());
    Operands = {Unary->getSubExpr()};
  } else if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(First)) {
    Kind = BinaryOperator::getOverloadedOperator(Binary->getOpcode());
    Operands = {Binary->getLHS(), Binary->getRHS()};
  } else if (const auto *Open = dyn_cast_or_null<CXXOperatorCallExpr>(First);
             Open && !Open->getDirectCallee()) {
    Kind = Open->getOperator();
    llvm::append_range(Operands, Open->arguments());
  }
  const bool HasStride = Kind == OO_PlusEqual || Kind == OO_MinusEqual;
  if (HasStride || Kind == OO_PlusPlus || Kind == OO_MinusMinus)
    Counter = variableOf(cast<Expr>(Operands[0]));
  if (Counter && !Counter->getType()->isIntegerType() &&
      !Counter->getType()->isDependentType())
    Counter = nullptr;
  Tail = Counter ? Second : Increment;
  Stride = HasStride ? cast<Expr>(Operands[1]) : nullptr;
  Direction = Kind == OO_PlusPlus || Kind == OO_PlusEqual ? 1 : -1;
}

void Interpreter::executeLoop(const Stmt &S) {
  Loop L;
  if (const auto *For = dyn_cast<ForStmt>(&S)) {
    execute(For->getInit());
    L = {For->getConditionVariableDeclStmt(), For->getCond(), For->getBody()};
    L.readStep(For->getInc());
  } else if (const auto *While = dyn_cast<WhileStmt>(&S)) {
    L = {While->getConditionVariableDeclStmt(), While->getCond(),
         While->getBody()};
  } else if (const auto *Do = dyn_cast<DoStmt>(&S)) {
    if (constantCondition(Do->getCond(), U.Context) == false)
      return runBlock(*Do->getBody());
    L = {nullptr, nullptr, Do->getBody(), Do->getCond()};
  } else {
    const auto &Each = cast<CXXForRangeStmt>(S);
    execute(Each.getInit());
    const Argument Container = argument(Each.getRangeInit());
    if (Container.At && Container.Held && Container.Held->Rank > 0 &&
        Container.Held->Role == ShapeRole::Tuple)
      M.forget(*Container.At);
    L = {nullptr, nullptr, Each.getBody(), nullptr, Each.getLoopVariable()};
  }
  L.Node = &S;
  const Kernel *K = R.Running ? nullptr : R.Work.loopMacroAt(S.getBeginLoc());
  if (!K)
    return runLoop(L);
  const size_t ReturnsBefore = R.Current->Returns.size();
  Library->runOnDevice(*K, [&] { runLoop(L); });
  R.Current->Returns.resize(ReturnsBefore);
}

/// The body of `do { } while (false)`, as macros have it.
void Interpreter::runBlock(const Stmt &Body) {
  const Fork From = M.fork();
  std::vector<State> Ends;
  const llvm::SaveAndRestore Inner(Breaks, &Ends);
  const llvm::SaveAndRestore Same(Continues, &Ends);
  execute(&Body);
  for (const State &End : llvm::reverse(Ends))
    M.Now = M.join(From, End, M.Now);
  R.Departures -= Ends.size();
}

/// Returns the index that stands for the iteration, and the counter's stride.
std::pair<Term, Term> Interpreter::setCounter(const Loop &L, bool IsFirstOnly) {
  const Place At = placeOf(*L.Counter, *R.Current);
  const Term First = Pool.number(M.read(At));
  const Term Stride = (L.Stride ? number(argument(L.Stride)) : 1) * L.Direction;
  const bool IsPlain = Stride == 1 || Stride == -1;
  // The host's loops hold for every iteration, as an unknown size does.
  const Term Index =
      Math.symbol(R.Running ? Atom::Kind::Index : Atom::Kind::Size,
                  !IsPlain || (Stride == 1 && Math.isNonNegative(First)));
  Atom &Made = Math[*Index.atom()];
  Made.Name = (IsPlain ? "" : "steps of ") + shortName(*L.Counter);
  const Term Taken = IsPlain ? (Index - First) * Stride : Index;
  (Stride == -1 ? Made.Greatest : Made.Least) = IsPlain ? First : 0;
  if (R.Running)
    Log.open(Index, Taken, M.Now.Path, L.Node->getBeginLoc());
  M.assume(Taken);
  if (IsFirstOnly)
    M.assume(-Taken);
  if (!Stride.constant())
    M.assume(Stride * L.Direction - 1);
  M.write(At, Pool.of(First + Taken * Stride));
  return {Index, Stride};
}

/// Whether \p S reads an element, or calls a function, with the counter.
static bool readsAt(const Stmt *S, const VarDecl &Counter,
                    bool IsInside = false) {
  if (!S)
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(S))
    return IsInside && Name->getDecl() == &Counter;
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(S);
  IsInside |=
      Operator
          ? llvm::is_contained({OO_Call, OO_Subscript}, Operator->getOperator())
          : isa<CallExpr>(S) ||
                (isa<Expr>(S) && dereferencedPointer(*cast<Expr>(S)));
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return readsAt(Child, Counter, IsInside);
  });
}

/// Returns whether the condition, once false, stays false.
bool Interpreter::enterCounted(const Loop &L, const Term &Index,
                               const Term &Stride) {
  Atom &Made = Math[*Index.atom()];
  execute(L.Preamble);
  const Step *Before = M.Now.Path;
  if (L.Condition)
    M.Now = split(*L.Condition).first;
  SmallVector<const Step *, 4> Tests;
  for (; M.Now.Path != Before; M.Now.Path = M.Now.Path->Previous)
    Tests.push_back(M.Now.Path);

  // A scan such as `text[n] != 0` ends wherever its data say.
  bool IsMonotone = !readsAt(L.Condition, *L.Counter);
  for (const Step *Test : llvm::reverse(Tests)) {
    const Term &Holds = Test->Condition;
    if (!Math.dependsOn(Holds, *Index.atom())) {
      Test->Is == Step::Kind::Assumption ? M.assume(Holds) : M.branch(Holds);
      continue;
    }
    const auto [Slope, Rest] = Holds.factorOut(*Index.atom());
    const bool Falls = !Math.dependsOn(Rest, *Index.atom()) &&
                       (Math.isNonNegative(Stride == -1 ? Slope : -Slope) ||
                        (!Stride.constant() && Slope == -Stride * L.Direction));
    IsMonotone &= Falls;
    if (Falls && (Slope == 1 || Slope == -1))
      (Slope == 1 ? Made.Least : Made.Greatest) = Rest * -Slope;
    M.assume(Holds);
  }
  return IsMonotone;
}

/// Returns whether every iteration that its conditions allow is reached.
bool Interpreter::runIteration(const Loop &L, bool IsFirstOnly,
                               SmallVectorImpl<Place> &Changed) {
  const size_t ReturnsBefore = R.Current->Returns.size();
  const unsigned GotosBefore = Gotos;
  std::vector<State> Broken, Continued;
  const llvm::SaveAndRestore Inner(Breaks, &Broken);
  const llvm::SaveAndRestore Next(Continues, &Continued);

  Scope *const Outer = R.Within;
  const auto [Index, Stride] =
      L.Counter ? setCounter(L, IsFirstOnly) : std::pair<Term, Term>();
  const Fork From = M.fork();
  bool IsCounted = false;
  if (L.Counter) {
    IsCounted = enterCounted(L, Index, Stride);
    if (R.Tracing)
      Library->countedLoop(*L.Node, R.Within);
  } else if (L.Element) {
    R.Current->Variables[L.Element] = M.allocate(nullptr);
    M.branchBlindly();
  } else if (execute(L.Preamble); L.Condition) {
    M.Now = split(*L.Condition).first;
  }
  execute(L.Body);
  if (!M.Now.IsLive && !Continued.empty())
    M.Now = Continued.front();
  // What the tail does only matters for what it changes.
  const Recorder::Mark BeforeTail = Log.mark();
  evaluate(L.Tail);
  Log.blurSince(BeforeTail, L.Node->getBeginLoc());
  Log.closeTo(Outer);

  const std::set<Place> Known(Changed.begin(), Changed.end());
  for (const Place &At : M.writtenSince(From))
    if (!Known.count(At))
      Changed.push_back(At);
  return IsCounted && Broken.empty() && Gotos == GotosBefore &&
         R.Current->Returns.size() == ReturnsBefore;
}

/// The second shows a barrier that is missing between them, as in
/// `for (s = n / 2; s > 0; s /= 2) if (t < s) a[t] += a[t + s];`.
void Interpreter::runFirstIterations(const Loop &L,
                                     SmallVectorImpl<Place> &Changed) {
  const Recorder::Mark Before = Log.mark();
  const size_t ScopesBefore = R.Tracing ? R.Tracing->Scopes.size() : 0;
  runIteration(L, true, Changed);
  if (!Log.writesSharedSince(Before) || !M.Now.IsLive || L.Element ||
      Log.mark().Axes != Before.Axes ||
      (L.Counter && R.Tracing->Scopes[ScopesBefore].IsSpread))
    return;
  const size_t Accesses = R.Accesses.size();
  if (L.Counter) {
    const Place At = placeOf(*L.Counter, *R.Current);
    const Term Stride = L.Stride ? number(argument(L.Stride)) : 1;
    M.write(At, Pool.of(Pool.number(M.read(At)) + Stride * L.Direction));
  }
  runIteration(L, true, Changed);
  R.Accesses.resize(Accesses);
}

void Interpreter::runLoop(const Loop &L) {
  constexpr unsigned MaxPasses = 6;
  const std::optional<Place> Counter =
      L.Counter ? std::optional(placeOf(*L.Counter, *R.Current)) : std::nullopt;
  const State Entry = M.Now;
  const Recorder::Mark Before = Log.mark();
  const size_t ReturnsBefore = R.Current->Returns.size();
  const unsigned DeparturesBefore = R.Departures;
  const unsigned GotosBefore = Gotos;
  SmallVector<Place, 4> Changed;
  const auto Restart = [&](bool Forgets) {
    M.Now = Entry;
    for (const Place &At : Forgets ? ArrayRef(Changed) : ArrayRef<Place>())
      M.forget(At);
  };

  for (const ValueDecl *Variable : ChangedBy.lookup(L.Body))
    if (R.Current->Variables.contains(Variable))
      Changed.push_back(R.Current->Variables.at(Variable));
  if (Counter)
    Counters.push_back(*Counter);

  const unsigned SkippedBefore = R.SkippedLaunches;
  const unsigned WideSyncsBefore = R.WideSyncs;
  bool IsComplete = false;
  for (unsigned Pass = 1; R.Fuel >= 0; ++Pass) {
    const llvm::SaveAndRestore Mode(R.IsSurvey,
                                    R.IsSurvey || !R.Running || !Counter);
    const size_t Known = Changed.size();
    Restart(true);
    if (Pass == MaxPasses)
      R.Fuel -= M.forgetAll();
    IsComplete = runIteration(L, false, Changed);
    if (Changed.size() == Known || Pass == MaxPasses)
      break;
    Log.discardSince(Before);
  }
  if (!R.IsSurvey &&
      (R.Running ? !IsComplete || llvm::is_contained(Changed, Counter)
                 : R.SkippedLaunches != SkippedBefore)) {
    Log.discardSince(Before);
    Restart(!R.Running);
    const bool Syncs = R.Syncs != Before.Syncs;
    if (R.Running)
      runFirstIterations(L, Changed);
    else
      runIteration(L, false, Changed);
    // The later iterations hold barriers too.
    Restart(false);
    if (Syncs)
      Log.sync(R.WideSyncs == WideSyncsBefore ? Event::Kind::WarpBarrier
                                              : Event::Kind::Opaque,
               L.Node->getBeginLoc());
  }

  Restart(true);
  if (Counter)
    M.forget(Counters.pop_back_val());
  auto &Remembered = ChangedBy[L.Body];
  Remembered.clear();
  if (!Changed.empty())
    for (const auto &[Variable, At] : R.Current->Variables)
      if (llvm::is_contained(Changed, At))
        Remembered.push_back(Variable);
  R.Departures = DeparturesBefore;
  if (R.Current->Returns.size() != ReturnsBefore || Gotos != GotosBefore)
    leaveLoopEarly(ReturnsBefore);
}

/// Some iteration may return, and which is not known.
void Interpreter::leaveLoopEarly(size_t ReturnsBefore) {
  R.Current->Returns.resize(ReturnsBefore);
  const Term Returns = Pool.number(nullptr);
  const State After = M.Now;
  M.branch(Returns);
  R.Current->Returns.emplace_back(std::exchange(M.Now, After), Operand());
  M.branch(negated(Returns));
  ++R.Departures;
}

} // namespace clang::tidy::gpu::indices
