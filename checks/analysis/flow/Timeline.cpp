// Which functions get a timeline.
#include "checks/analysis/flow/Recorder.h"
#include "checks/analysis/memory/MemberMirrors.h"
#include "checks/libraries/ShapeRole.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu::flow {

const Expr *Event::anchor() const {
  const Expr *Found = At;
  for (const Frame *Each = Run; Each->Caller; Each = Each->Caller)
    if (!Each->In->LoopMacro)
      Found = Each->Entry;
  return Found;
}

const Routine &Event::root() const {
  const Frame *Outermost = Run;
  while (Outermost->Caller)
    Outermost = Outermost->Caller;
  return *Outermost->In;
}

SourceLocation Event::place() const {
  const Expr *Anchor = !At || Run->In->isWithin(root()) ? nullptr : anchor();
  return Anchor ? Anchor->getBeginLoc() : Loc;
}

Space memoryOf(Analysis &A, const Tracked &Object) {
  if (Object.Memory != Space::None)
    return Object.Memory;
  return Object.FirstUse.Node
             ? A.Origin.pointeeOf(Object.FirstUse, Space::Host).Memory
             : Space::Unknown;
}

StringRef methodFor(const Tracked &Pair, FlowRole Role, Space Side) {
  if (Pair.Library)
    for (const FlowRule &Each : Pair.Library->Flow)
      if (Each.Does == Role && !Each.Remedy.empty() && Each.Side == Side)
        return Each.Remedy;
  return {};
}

bool hasSeparateHalves(Analysis &A, const Tracked &Pair) {
  return Pair.is(FlowRole::TrackedPair) ? Pair.Memory != Space::Both
                                        : memoryOf(A, Pair) == Space::Device;
}

namespace {

struct AllTimelines {
  bool AreMade = false;
  std::deque<Timeline> Lines;
};

class RootFinder {
public:
  explicit RootFinder(Analysis &A) : A(A), U(A.U) {}

  void record(std::deque<Timeline> &Lines) {
    for (const Routine *R : U.Code.routines())
      if (!U.Code.isSuperseded(*R) && !A.Where.runsOnDevice(*R) && isSeed(*R))
        addRoot(*R);
    addCallers();
    for (const Routine *R : U.Code.routines())
      if (A.Options.AcrossFiles && U.Sources.isInMainFile(R->location()) &&
          mayHaveEndElsewhere(*R))
        Roots.insert(&R->outermost());
    for (const Routine *Root : Roots) {
      if (!Root->Function || U.Code.isSuperseded(*Root) ||
          isInMarkedCode(U, *Root) || A.Where.runsOnDevice(*Root))
        continue;
      Timeline &Line = Lines.emplace_back(U, *Root);
      if (const Stmt *Obstacle = recordTimeline(A, Line)) {
        A.Asked.unjudged(Question::Order, Obstacle->getBeginLoc(),
                         "the order of work is not followed past a 'goto'");
        Lines.pop_back();
      } else {
        addMemberMirrors(Line);
      }
    }
  }

private:
  void addRoot(const Routine &R) {
    Roots.insert(&R);
    Roots.insert(&R.outermost());
  }

  /// Whether it does something that a later use may come too early for, or
  /// that uses may come too late for.
  bool isSeed(const Routine &R) {
    bool IsSeed = llvm::any_of(
        R.Nested, [](const Routine *Inner) { return bool(Inner->LoopMacro); });
    for (const Call *C : R.Calls) {
      const NameFacts &Facts = U.Name.of(C->named());
      if (Facts.Rule && Facts.Rule->Mirrors != CallRule::Mirror::None) {
        addMaker(*C);
        IsSeed = true;
      }
      // `make_unique<Solver>()` shows what its virtual calls run.
      if (const CXXRecordDecl *Made = Facts.Shape == ShapeRole::Make
                                          ? classBehind(U, C->Node->getType())
                                          : nullptr)
        IsSeed |= Made->hasDefinition() && Made->isPolymorphic() &&
                  holdingsOf(U, C->Node->getType()) != Holdings::None;
      IsSeed |= C->LaunchesFunction || ruleOfLibrarysWork(U, *C) ||
                (Facts.Flow && startsQuestion(*C));
    }
    return IsSeed;
  }

  /// Whether it uses or hands on what another file may have left unready.
  bool mayHaveEndElsewhere(const Routine &R) {
    const auto Holds = [&](const Expr *Given) {
      return Given && holdingsOf(U, Given->getType()) != Holdings::None;
    };
    return llvm::any_of(R.Calls, [&](const Call *C) {
      const FlowRule *Rule = U.Name.of(C->named()).Flow;
      if (Rule)
        return llvm::is_contained(
            {FlowRole::Half, FlowRole::Access, FlowRole::Transfer}, Rule->Does);
      const auto *Member = dyn_cast_or_null<MemberExpr>(bare(C->Object));
      const auto *Field =
          Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
      return (Field && U.Name.ofType(Field->getType()).IsCapturable) ||
             (isLinkedCall(U, *C) &&
              (Holds(C->Object) || llvm::any_of(C->Arguments, Holds)));
    });
  }

  bool startsQuestion(const Call &C) {
    const FlowRule &Rule = *U.Name.of(C.named()).Flow;
    switch (Rule.Does) {
    case FlowRole::Enqueue:
    case FlowRole::Replay:
    case FlowRole::Operate:
    case FlowRole::Reduce:
    case FlowRole::Finalize:
    case FlowRole::Mark:
    case FlowRole::Sync:
    case FlowRole::Prefer:
    case FlowRole::Produce:
      return true;
    case FlowRole::Block:
      return !Rule.Writes.empty() || U.Name.of(C.named()).Launches;
    case FlowRole::Write:
    case FlowRole::ReadWrite:
      return Rule.Side != Space::Host;
    case FlowRole::Compute: {
      const auto PrefersDevice = [&](QualType Type) {
        const FlowRule *Class = flowRuleOf(U, Type);
        return Class && Class->Side == Space::Device;
      };
      return PrefersDevice(objectTypeOf(C)) ||
             llvm::any_of(C.Arguments, [&](const Expr *Each) {
               return PrefersDevice(bare(Each)->getType());
             });
    }
    default:
      return false;
    }
  }

  /// A caller may hold the other end of the bug.
  void addCallers() {
    constexpr unsigned MaxCallerLevels = 3;
    size_t Next = 0;
    for (unsigned Level = 0; Level < MaxCallerLevels; ++Level)
      for (const size_t End = Roots.size(); Next < End; ++Next)
        if (const Routine *Callee = Roots[Next]; Callee->Function)
          for (const Call *Caller : U.Code.callersOf(*Callee))
            if (isHelperOf(U, Callee->Function, *Caller->In))
              addRoot(*Caller->In);
  }

  void addMaker(const Call &Maker) {
    if (const auto Pair = memberMirrorMadeBy(U, Maker)) {
      Members[Pair->Mirror].push_back(*Pair);
      for (const Site Used : U.Code.usesOf(Pair->Mirror))
        addRoot(Used.In->outermost());
    }
  }

  void addMemberMirrors(Timeline &Line) {
    if (Members.empty())
      return;
    for (const Tracked &Holder : Line.Things.all())
      for (const auto &[Field, Mirror] : Holder.Members)
        for (const MemberMirror &Each : Members.lookup(Field))
          if (const Slot *View = Holder.Members.lookup(Each.View);
              View && View->Held && Mirror->Held &&
              Mirror->Held.Object->Allocation.isInvalid())
            Line.Mirrors.push_back({View->Held, Mirror->Held.Object, Each.Maker,
                                    Each.ViewArgument});
  }

  Analysis &A;
  Unit &U;
  llvm::SetVector<const Routine *> Roots;
  llvm::DenseMap<const ValueDecl *, SmallVector<MemberMirror, 1>> Members;
};

} // namespace

const std::deque<Timeline> &timelinesOf(Analysis &A) {
  AllTimelines &All = A.U.memo<AllTimelines>();
  if (!std::exchange(All.AreMade, true))
    RootFinder(A).record(All.Lines);
  return All.Lines;
}

} // namespace clang::tidy::gpu::flow
