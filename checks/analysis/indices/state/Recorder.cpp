#include "checks/analysis/indices/state/Recorder.h"

namespace clang::tidy::gpu::indices {

Recorder::Mark Recorder::mark() const {
  return {R.Accesses.size(), R.Tracing ? R.Tracing->Events.size() : 0,
          R.Tracing ? R.Tracing->Axes.size() : 0, R.Syncs};
}

void Recorder::discardSince(const Mark &From) {
  R.Accesses.resize(From.Accesses);
  if (!R.Tracing)
    return;
  R.Tracing->Events.resize(From.Events);
  R.Tracing->Axes.resize(From.Axes);
}

void Recorder::blurSince(const Mark &From, SourceLocation Loc) {
  if (writesSharedSince(From))
    doubt(Loc, "this expression is not followed");
  discardSince(From);
  if (R.Syncs != From.Syncs)
    sync(Event::Kind::Opaque, Loc);
}

bool Recorder::writesSharedSince(const Mark &From) const {
  return R.Tracing &&
         llvm::any_of(ArrayRef(R.Tracing->Events).drop_front(From.Events),
                      [](const Event &Each) {
                        return Each.isAccess() && Each.Is != Event::Kind::Read;
                      });
}

Sway Recorder::swayOfPath() const {
  Sway All = 0;
  for (const Step *Each = M.Now.Path; Each && Each != R.Tracing->Start;
       Each = Each->Previous)
    if (Each->Is == Step::Kind::DeviceBranch)
      All |= Math.swayOf(Each->Condition);
  return All;
}

Event *Recorder::add(Event::Kind Is, SourceLocation Loc) {
  if (!R.Tracing || R.IsSurvey || !M.Now.IsLive)
    return nullptr;
  return &R.Tracing->Events.emplace_back(
      Event{Is, Loc, M.Now.Path, R.Within, R.Statement, R.Current});
}

Event *Recorder::access(Event::Kind Is, const Region *Element,
                        const Expr *Node) {
  if (!Element || !Element->isShared() || !Node)
    return nullptr;
  if (Is != Event::Kind::Atomic && Node->getType().isVolatileQualified()) {
    doubt(Node->getBeginLoc(), "its threads talk through volatile memory");
    return nullptr;
  }
  // The code of an implicit `operator=` stands at its class.
  SourceLocation Loc = Node->getBeginLoc();
  for (const Frame *In = R.Current;
       In && In->CallLoc.isValid() && In->Of->Function &&
       In->Of->Function->isDefaulted();
       In = In->Caller)
    Loc = In->CallLoc;
  Event *Made = add(Is, Loc);
  if (Made) {
    Made->At = Element;
    Made->Node = Node;
  }
  return Made;
}

void Recorder::read(const Region *Element, const Expr *Node) {
  access(Event::Kind::Read, Element, Node);
}

void Recorder::atomic(const Region *Element, const Expr *Node) {
  access(Event::Kind::Atomic, Element, Node);
}

void Recorder::write(const Argument &Target, const Argument *Source,
                     std::optional<BinaryOperatorKind> Operator) {
  if (!R.Tracing)
    return;
  if (!Target.Element && !Target.At)
    doubt(Target.Node->getBeginLoc(),
          "it is not known which memory is written");
  // `flag |= 1` stores the same bits whoever comes first.
  const bool SetsFlag = (Operator == BO_Or || Operator == BO_And) && Source &&
                        Source->Held && Source->Held->Number &&
                        Source->Held->Number->constant();
  Event *Made =
      access(Operator && !SetsFlag ? Event::Kind::Update : Event::Kind::Write,
             Target.Element, Target.Node);
  if (!Made)
    return;
  Made->Operator = Operator;
  if (!Source)
    return;
  Made->Source = Source->Node;
  Made->StoredSway = Pool.swayOf(Source->Held);
  if (Source->Held && Source->Held->Number && !Operator)
    Made->Number = *Source->Held->Number;
}

void Recorder::sync(Event::Kind Is, SourceLocation Loc) {
  R.Syncs += M.Now.IsLive;
  R.WideSyncs += M.Now.IsLive && Is != Event::Kind::WarpBarrier;
  add(Is, Loc);
}

void Recorder::enterLambda(const Routine &Body) {
  const auto Own = R.Where.kernelsOf(Body);
  if (Own.empty() || R.IsSurvey || !M.Now.IsLive)
    return;
  R.Work.Entered.insert(&Body);
  if (!R.Tracing)
    return;
  R.Work.Traced.try_emplace(&Body);
  if (R.Tracing->Of->Body == R.Tracing->Entered &&
      &Body.outermost() != &R.Tracing->Entered->outermost())
    R.Tracing->Of = Own.front();
}

void Recorder::doubt(SourceLocation Loc, const Twine &Reason) {
  if (R.Tracing && !R.Tracing->Open && !R.IsSurvey && M.Now.IsLive)
    R.Tracing->Open = {Reason.str(), Loc};
}

void Recorder::giveUp(SourceLocation Loc, const Twine &Reason) {
  if (R.Tracing && !std::exchange(R.Tracing->IsVoid, true))
    R.Tracing->Open = {Reason.str(), Loc};
}

/// The indices that are in use at one time all get different bits.
void Recorder::giveBit(const Term &Index, Sway Besides) {
  size_t Position = R.Tracing->Axes.size();
  for (const Scope *Each = R.Within; Each; Each = Each->Outer)
    ++Position;
  if (const std::optional<AtomId> Id = Index.atom(); Id && Position < 63)
    Math[*Id].Sways = Sway{1} << Position | Besides;
}

std::optional<unsigned> Recorder::addAxis(const Axis &New) {
  if (!R.Tracing || New.Count == 1)
    return std::nullopt;
  giveBit(New.Index, 0);
  R.Tracing->Axes.push_back(New);
  return R.Tracing->Axes.size() - 1;
}

Scope *Recorder::open(const Term &Index, const Term &Taken, const Step *Entry,
                      SourceLocation Loc) {
  if (!R.Tracing)
    return nullptr;
  // The counter of `for (i = thread; ...; ++i)` depends on the thread.
  const std::optional<AtomId> Id = Index.atom();
  giveBit(Index, Id ? Math.swayOf(Taken.factorOut(*Id).second) : 0);
  Scope &Made = R.Tracing->Scopes.emplace_back(Scope{R.Within, Index, Taken});
  Made.Begin = R.Tracing->Events.size();
  Made.Entry = Entry;
  Made.Loc = Loc;
  R.Within = &Made;
  return &Made;
}

void Recorder::closeTo(Scope *Outer) {
  for (; R.Within != Outer; R.Within = R.Within->Outer)
    R.Within->End = R.Tracing->Events.size();
}

} // namespace clang::tidy::gpu::indices
