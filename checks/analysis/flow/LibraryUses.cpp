// Library calls that read and write elements: algorithms, reducers and MPI.
#include "checks/analysis/build/Conditions.h"
#include "checks/analysis/flow/Recorder.h"

namespace clang::tidy::gpu::flow {

static Event::Kind kindOfUse(bool Reads, bool Writes) {
  return !Writes ? Event::Kind::Reads
         : Reads ? Event::Kind::Updates
                 : Event::Kind::Stores;
}

Event::Kind useOfOperand(const FlowRule &Rule, unsigned Index) {
  return kindOfUse(llvm::is_contained(Rule.Reads, Index),
                   llvm::is_contained(Rule.Writes, Index));
}

/// `sort(view)` and `fill("label", space, view, 0)`, but not those that take
/// iterators.
static std::optional<Value> recordAlgorithm(Walker &W, const Invocation &I) {
  const FlowRule &Rule = *I.Facts.Flow;
  const auto IsOperand = [](const Value &Each) {
    return Each && !Each.IsElement && Each.Object->View &&
           Each.Object->View->Elements != Handle::Storage::Inline &&
           (Each.Object->Class || Each.Object->isHalf());
  };
  const unsigned Count = llvm::count_if(I.Arguments, IsOperand);
  if (llvm::any_of(llvm::concat<const unsigned>(Rule.Reads, Rule.Writes),
                   [&](unsigned Index) { return Index >= Count; }))
    return std::nullopt;
  unsigned Index = 0;
  for (const Value &Each : I.Arguments)
    if (IsOperand(Each))
      W.append(useOfOperand(Rule, Index++), Each, I.C);
    else
      W.escape(Each, I.C.Node);
  W.append(Event::Kind::MayWait, {}, I.C);
  return Value();
}

/// `fab.plus<RunOn::Device>(other)`
static Value recordOperation(Walker &W, const Invocation &I) {
  const bool GoesByMemory = I.C.Callee && !I.C.Callee->getPrimaryTemplate();
  const OnGpu Runs = runsOnGpuByChoice(W.U, I.C).value_or(
      GoesByMemory ? OnGpu::True : OnGpu::False);
  if (Runs != OnGpu::True)
    return Runs == OnGpu::False ? Value() : recordOpaque(W, I);
  Work &Started = W.enqueue(I.C.NameLoc, I.Facts.Flow, {});
  if (const Tracked *Target = I.Object.Object;
      GoesByMemory && (!Target || Target->Allocation.isInvalid() ||
                       Target->Memory == Space::Both))
    Started.Doubt =
        "the copy before it is queued only if it involves the device";
  // It may be for a part of the box, or for some components.
  const auto Touch = [&](Event::Kind Does, Part On) {
    Event &Added = W.append(Does, On, I.C);
    Added.By = &Started;
    Added.SkipsSome = true;
  };
  for (const Value &Each : I.Arguments)
    if (Each && Each.Object->is(FlowRole::Pooled))
      Touch(Event::Kind::Reads, Each);
  if (I.Object)
    Touch(Event::Kind::Updates, I.Object);
  return {};
}

/// `MPI_IN_PLACE` is a number that poses as an address.
static bool isPlaceholder(const Expr *Buffer, const ASTContext &Context) {
  const Expr *Number = Buffer ? Buffer->IgnoreParenCasts() : nullptr;
  return Number && Number->getType()->isIntegerType() &&
         constantCondition(Number, Context) == true;
}

static Value recordTransfer(Walker &W, const Invocation &I) {
  const FlowRule &Rule = *I.Facts.Flow;
  const bool IsInPlace = llvm::any_of(Rule.Reads, [&](unsigned Index) {
    return isPlaceholder(I.C.argument(Index), W.U.Context);
  });
  // `if (rank != root) MPI_Bcast(...)`
  const bool MayOnlyReceive = Rule.If && !isUnconditional(W.Under);
  for (const auto [Index, Given] : llvm::enumerate(I.Arguments)) {
    const bool Reads = llvm::is_contained(Rule.Reads, Index);
    const bool Writes = llvm::is_contained(Rule.Writes, Index);
    if (Given.IsAddress)
      W.escape(Given, I.C.Node);
    else if (Given && (Reads || Writes))
      W.append(MayOnlyReceive ? Event::Kind::MayStore
                              : kindOfUse(Reads || IsInPlace, Writes),
               Given, I.C);
    if (Rule.Queue && Writes && Given && !Given.IsAddress)
      postReceive(W, I);
  }
  if (Rule.HasOwnQueue)
    W.append(Event::Kind::MayWait, {}, I.C);
  return {};
}

std::optional<Value> recordLibraryUse(Walker &W, const Invocation &I) {
  if (!I.Facts.Flow || W.F->Side != Space::Host)
    return std::nullopt;
  switch (I.Facts.Flow->Does) {
  case FlowRole::Access:
    return recordAlgorithm(W, I);
  case FlowRole::Operate:
    return recordOperation(W, I);
  case FlowRole::Transfer:
    return recordTransfer(W, I);
  case FlowRole::Reducer:
    if (Part Result = I.argument(0); Result && Result.Object->HasElements) {
      Result.IsReduced = Result.IsBorrowed = true;
      return Result;
    }
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

} // namespace clang::tidy::gpu::flow
