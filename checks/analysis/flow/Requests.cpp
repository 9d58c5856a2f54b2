// Transfers that a handle stands for: they use their buffer each time that they
// are started, and a receive has its data when it is waited for.
#include "checks/analysis/flow/Recorder.h"

namespace clang::tidy::gpu::flow {

/// The handle in `&request`, `&requests[1]` or `requests.data()`.
static Walker::Request handleAt(Walker &W, const Expr *Address) {
  Walker::Request Found{};
  const Expr *E = bare(Address);
  if (const auto *Taken = dyn_cast_or_null<UnaryOperator>(E);
      Taken && Taken->getOpcode() == UO_AddrOf)
    E = bare(Taken->getSubExpr());
  if (const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(E)) {
    Found.Index = constantIndex(Element->getIdx(), W.U.Context);
    E = bare(Element->getBase());
  } else if (const Call *C = W.U.Code.callAt({E, W.F->In});
             C && W.U.Name.handleOf(objectTypeOf(*C))) {
    if (C->argument(0))
      Found.Index = constantIndex(C->argument(0), W.U.Context);
    E = bare(C->Object);
  }
  const auto *Member = dyn_cast_or_null<MemberExpr>(E);
  if (!Member) {
    Found.Name = variableOf(E);
  } else if (isa<CXXThisExpr>(bare(Member->getBase()))) {
    Found.Name = Member->getMemberDecl();
    Found.Holder = W.F->This.Object;
  }
  return Found;
}

static void prepare(Walker &W, const Invocation &I, Walker::Request Made) {
  const FlowRule &Rule = *I.Facts.Flow;
  const unsigned Index = (Rule.Reads.empty() ? Rule.Writes : Rule.Reads)[0];
  const Value Buffer = I.argument(Index);
  // One handle may serve several buffers in turn.
  bool IsAmbiguous = !Made.Name || Buffer.IsAddress;
  for (Walker::Request &Earlier : W.Requests)
    if (Earlier.sharesName(Made) &&
        (!Earlier.Index || !Made.Index || Earlier.Index == Made.Index)) {
      W.escape(std::exchange(Earlier.Buffer, {}), I.C.Node);
      IsAmbiguous = true;
    }
  if (IsAmbiguous)
    W.escape(Buffer, I.C.Node);
  else
    Made.Buffer = Buffer;
  // Code that is not seen may start it.
  if (Buffer)
    Buffer.Object->HasEscaped = true;
  Made.Does = useOfOperand(Rule, Index);
  W.Requests.push_back(Made);
}

static void start(Walker &W, const Invocation &I,
                  const Walker::Request &First) {
  const Expr *Count = I.C.Arguments.size() > 1 ? I.C.argument(0) : nullptr;
  const std::optional<int64_t> Number =
      Count ? constantIndex(Count, W.U.Context) : 1;
  const auto IsStarted = [&](const Walker::Request &Each) {
    const int64_t Place = Each.Index.value_or(0) - First.Index.value_or(0);
    return Each.sharesName(First) &&
           (Each.Index ? Number && (First.Index || Count) && 0 <= Place &&
                             Place < *Number
                       : !First.Index);
  };
  bool IsKnown = false;
  for (const Walker::Request &Each : W.Requests)
    if (Each.Buffer && IsStarted(Each)) {
      W.append(Each.Does, Each.Buffer, I.C);
      IsKnown = true;
    }
  if (IsKnown)
    return;
  W.append(Event::Kind::Unseen, {}, I.C.Node);
  if (!W.Line.Works.empty())
    W.A.Asked.unjudged(Question::Order, I.C.NameLoc,
                       "it is not seen which buffer this request transfers");
}

void postReceive(Walker &W, const Invocation &I) {
  W.Line.Events[W.Last].Arrives = Event::Arrival::Unseen;
  W.Receives.emplace_back(handleAt(W, I.C.argument(I.Facts.Flow->Queue)),
                          W.Last);
}

static void complete(Walker &W, const Invocation &I,
                     const Walker::Request &First) {
  const bool TakesOne = I.Facts.Flow->Queue == 0U;
  llvm::erase_if(W.Receives, [&](const auto &Each) {
    const auto &[Handle, Index] = Each;
    if (!Handle.sharesName(First) ||
        (TakesOne ? Handle.Index != First.Index
                  : Handle.Index && Handle.Index < First.Index))
      return false;
    W.Line.Events[Index].Arrives = Event::Arrival::Later;
    const Event Posted = W.Line.Events[Index];
    Event &Arrival = W.append(Posted.Does, Posted.On, I.C);
    if (!isUnconditional(Posted.Under))
      Arrival.Under = Posted.Under;
    return true;
  });
}

std::optional<Value> recordRequestCall(Walker &W, const Invocation &I) {
  const FlowRule *Rule = I.Facts.Flow;
  if (!Rule || W.F->Side != Space::Host)
    return std::nullopt;
  if (Rule->Does == FlowRole::Start)
    start(W, I, handleAt(W, I.C.argument(Rule->Queue)));
  else if (Rule->Does == FlowRole::Complete)
    complete(W, I, handleAt(W, I.C.argument(Rule->Queue)));
  else if (Rule->Does == FlowRole::Prepare &&
           !(Rule->Reads.empty() && Rule->Writes.empty()))
    prepare(W, I, handleAt(W, I.C.argument(Rule->Queue)));
  else
    return std::nullopt;
  return Value();
}

} // namespace clang::tidy::gpu::flow
