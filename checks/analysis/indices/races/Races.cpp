#include "checks/analysis/indices/races/Races.h"
#include "checks/analysis/indices/Runs.h"
#include "checks/analysis/indices/races/Alternatives.h"
#include "checks/analysis/indices/races/Order.h"

namespace clang::tidy::gpu::indices {
namespace {

using Does = Event::Kind;

class LaunchJudge {
public:
  LaunchJudge(Run &Ran, const Trace &Of, Races &Found)
      : U(Ran.U), Math(Ran.Math), Of(Of), Found(Found), Both(Ran, Of),
        Sequence(Math, Of, Both), Open(Of.Open) {}

  std::optional<Doubt> judge() {
    llvm::MapVector<const void *, SmallVector<size_t, 8>> ByMemory;
    for (const auto [Position, Each] : llvm::enumerate(Of.Events))
      if (Each.isAccess())
        ByMemory[Each.At->Root].push_back(Position);
    for (; Memory < ByMemory.size(); ++Memory)
      judgeMemory(ByMemory.begin()[Memory].second);
    if (Both.isSpent())
      return Doubt{"the proof ran out of its budget", {}};
    return Open;
  }

private:
  /// One pair of accesses, along one axis.
  struct Suspect {
    const Overlap &Way;
    const Event &Earlier, &Later;
    unsigned Along;
    bool IsInOneBlock;
  };

  void doubt(SourceLocation Loc, const Twine &Reason) {
    if (!Open)
      Open = {Reason.str(), Loc};
  }

  /// An access that races with itself says most, so those come first.
  void judgeMemory(ArrayRef<size_t> Positions) {
    SmallVector<size_t, 8> Writes;
    for (const size_t Each : Positions)
      if (Of.Events[Each].Is != Does::Read && !judgePair(Each, Each))
        Writes.push_back(Each);
    for (const size_t Write : Writes)
      for (const size_t Other : Positions)
        if (Both.isSpent() ||
            ((Of.Events[Other].Is == Does::Read ||
              (Other < Write && llvm::binary_search(Writes, Other))) &&
             judgePair(std::min(Write, Other), std::max(Write, Other))))
          break;
  }

  bool judgePair(size_t First, size_t Second) {
    const Event &A = Of.Events[First];
    const Event &B = Of.Events[Second];
    if (Both.isSpent() || (A.Is == Does::Atomic && B.Is == Does::Atomic) ||
        A.At->Fields != B.At->Fields)
      return false;
    if (A.At->Is == Region::Kind::Global &&
        judgeOverlap({&A, &B, {}, nullptr, acrossBlocks(First, Second)}, false))
      return true;
    return llvm::any_of(
               Of.Axes,
               [](const Axis &Each) { return Each.Is != Axis::Kind::Grid; }) &&
           llvm::any_of(
               Sequence.overlapsOf(First, Second),
               [&](const Overlap &Way) { return judgeOverlap(Way, true); });
  }

  /// Only a kernel function can wait for its whole grid.
  const Event *acrossBlocks(size_t First, size_t Second) {
    if (!Of.IsFunction)
      return nullptr;
    for (const Scope *Loop = Of.Events[First].Within; Loop;
         Loop = Loop->Outer) {
      First = Loop->Begin;
      Second = std::max(Second, Loop->End);
    }
    return Sequence.firstOf(Does::Opaque, First, Second);
  }

  /// Views of one buffer in two shapes still differ in what comes before them,
  /// as `Reshape(s[0], ...)` and `Reshape(s[1], ...)` do.
  static size_t comparableIndices(const Region &A, const Region &B) {
    if (A.Form == B.Form && A.Indices.size() == B.Indices.size())
      return A.Indices.size();
    if (A.Form.empty() || B.Form.empty() || A.Form[0] != B.Form[0])
      return 0;
    return A.Form[0].offset();
  }

  bool judgeOverlap(const Overlap &Way, bool IsInOneBlock) {
    const Event &A = *Way.Earlier;
    const Event &B = *Way.Later;
    Demands All{Way.Zeros};
    if (IsInOneBlock)
      Both.demandOneBlock(A, B, All);
    // Most pairs are parted by the indices that are known.
    Conditions Plain = All.Zeros;
    for (size_t I = 0; I < comparableIndices(*A.At, *B.At); ++I) {
      const Term Own = Both.first(A.At->Indices[I]);
      const Term Other = Both.second(B.At->Indices[I]);
      All.Zeros.push_back(Own - Other);
      if (!(swayOfData(Own) | swayOfData(Other)))
        Plain.push_back(Own - Other);
    }
    const auto Solutions = Both.solve(Plain);
    for (const auto [Along, Each] : llvm::enumerate(Of.Axes)) {
      if ((Each.Is != Axis::Kind::Grid) != IsInOneBlock || !Both.counts(Along))
        continue;
      // A range over lanes ends with them in step.
      if (const Scope *Lanes = Both.spreadOver(A, Along);
          Each.Is == Axis::Kind::Lane &&
          (!Lanes || Lanes != Both.spreadOver(B, Along)))
        continue;
      const Term Apart = Both.first(Both.ownerOf(A, Along)) -
                         Both.second(Both.ownerOf(B, Along));
      if (llvm::any_of(Solutions,
                       [&](const Solution &One) {
                         return valueAt(Math, Apart, One.Solved) != 0;
                       }) &&
          judgeSuspect({Way, A, B, static_cast<unsigned>(Along), IsInOneBlock},
                       All))
        return true;
    }
    return false;
  }

  Sway swayOfData(const Term &T) {
    Sway All = T.isLost() ? AnySway : 0;
    for (const AtomId Id : Math.symbolsOf(T))
      if (Math[Id].Is == Atom::Kind::Data)
        All |= Math[Id].Sways;
    return All;
  }

  bool elementFollows(const Event &Access, unsigned Along) {
    return llvm::any_of(Access.At->Indices, [&](const Term &Index) {
      return Math.swayOf(Index) & Both.bitsOf(Access, Along);
    });
  }

  bool valueFollows(const Event &Store, unsigned Along) {
    return !(Store.StoredSway & AnySway) &&
           (Store.StoredSway & Both.bitsOf(Store, Along)) &&
           !Both.isFlattened(Store, Along);
  }

  template <typename Test> bool anyGuard(const Event &At, const Test &Passes) {
    for (const Step *Each = At.Path; Each && Each != Of.Start;
         Each = Each->Previous)
      if (Each->Is == Step::Kind::DeviceBranch && !Of.Asserted.contains(Each) &&
          Passes(Each->Condition))
        return true;
    return false;
  }

  bool hasGuardOnData(const Event &At) {
    return anyGuard(At,
                    [&](const Term &Holds) { return swayOfData(Holds) != 0; });
  }

  bool guardFollows(const Event &At, unsigned Along) {
    return anyGuard(At, [&](const Term &Holds) {
      return Math.swayOf(Holds) & Both.bitsOf(At, Along);
    });
  }

  SmallVector<const Step *, 0> threadTestsOf(const Event &At) {
    Sway Bits = AnySway;
    for (const auto [Along, Each] : llvm::enumerate(Of.Axes))
      if (Each.Is != Axis::Kind::Grid)
        Bits |= Both.bitsOf(At, Along);
    SmallVector<const Step *, 0> Tests;
    for (const Step *Each = At.Path; Each && Each != Of.Start;
         Each = Each->Previous)
      if ((Math.swayOf(Each->Condition) & Bits) &&
          !Of.Asserted.contains(Each) &&
          llvm::none_of(Of.Axes, [&](const Axis &Own) {
            return Each->Condition == Own.Index ||
                   Each->Condition == Own.Count - 1 - Own.Index;
          }))
        Tests.push_back(Each);
    return Tests;
  }

  /// Whether every thread along the axis makes this very store.
  bool isRepeatedAlong(const Event &Store, unsigned Along) {
    return Store.Is == Does::Write && !Both.spreadOver(Store, Along) &&
           !elementFollows(Store, Along) && !valueFollows(Store, Along) &&
           !guardFollows(Store, Along);
  }

  std::optional<double> constantStoredBy(const Event &Store) {
    if (Store.Number && Store.Number->constant())
      return static_cast<double>(Store.Number->offset());
    Expr::EvalResult Result;
    if (!Store.Source || Store.Source->isInstantiationDependent() ||
        Store.Number || Store.StoredSway != 0 ||
        !Store.Source->EvaluateAsRValue(Result, U.Context) ||
        !Result.Val.isFloat())
      return std::nullopt;
    llvm::APFloat Real = Result.Val.getFloat();
    bool IsInexact = false;
    Real.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmTowardZero,
                 &IsInexact);
    return Real.convertToDouble();
  }

  /// `n(0) = n(0) + w(i)`
  bool isMadeOfOldValue(const Event &Store) const {
    if (!isArithmetic(Store.Source))
      return false;
    for (const Event &Each :
         llvm::reverse(ArrayRef<Event>(Of.Events.data(), &Store))) {
      if (Each.Statement != Store.Statement)
        break;
      if (Each.Is == Does::Read && Each.At->Root == Store.At->Root &&
          Each.At->Fields == Store.At->Fields &&
          Each.At->Indices == Store.At->Indices)
        return true;
    }
    return false;
  }

  /// `to(i, j, layer) = from(i, j, k)`, over a box that is one cell thick.
  bool mayCopySlab(const Suspect &Pair) {
    const Axis &Along = Of.Axes[Pair.Along];
    return Along.IsOfBox && !Along.Count.constant() &&
           llvm::any_of(Pair.Earlier.At->Indices, [&](const Term &Index) {
             return !Index.constant() && Math.swayOf(Index) == 0;
           });
  }

  std::optional<Race::Kind> harmOfStores(const Suspect &Pair) {
    const Event &A = Pair.Earlier;
    const auto Own = constantStoredBy(A);
    const auto Other = constantStoredBy(Pair.Later);
    if (A.Operator || Pair.Later.Operator || (Own && Own == Other))
      return std::nullopt;
    if (Own && Other)
      return Race::Kind::Overwrite;
    if (&A == &Pair.Later && isMadeOfOldValue(A))
      return Race::Kind::LostUpdate;
    // `if (bad(i)) where(0) = i` is content with any of them.
    if (&A == &Pair.Later && !elementFollows(A, Pair.Along) &&
        !(A.StoredSway & AnySway)) {
      IsUnclear = mayCopySlab(Pair);
      return valueFollows(A, Pair.Along) && !hasGuardOnData(A)
                 ? std::optional(Race::Kind::Overwrite)
                 : std::nullopt;
    }
    // Two cells may well store the same on the face between them.
    IsUnclear = true;
    return Race::Kind::Overwrite;
  }

  static bool isArithmetic(const Expr *E) {
    const auto *Operation = dyn_cast_or_null<BinaryOperator>(bare(E));
    return Operation &&
           (Operation->isAdditiveOp() || Operation->isMultiplicativeOp());
  }

  /// None if either order gives the same.
  std::optional<Race::Kind> harmOf(const Suspect &Pair) {
    const Event &A = Pair.Earlier;
    const Event &B = Pair.Later;
    IsUnclear = false;
    if (A.Is == Does::Update && B.Is == Does::Update)
      return &A == &B || !Pair.IsInOneBlock ? Race::Kind::LostUpdate
                                            : Race::Kind::Hazard;
    if (A.Is == Does::Write && B.Is == Does::Write)
      return harmOfStores(Pair);
    if (isScatterOverSharedBins(Pair) && !hasGuardOnData(A) &&
        !hasGuardOnData(B))
      return Race::Kind::Hazard;
    // `if (x < least[0]) atomicMin(least, x)` only spares itself some work.
    if (A.Is == Does::Read && B.Is == Does::Atomic)
      return std::nullopt;
    if (A.Is != Does::Read && B.Is != Does::Read)
      return Race::Kind::Hazard;

    const bool ReadsFirst = A.Is == Does::Read;
    const Event &Store = ReadsFirst ? B : A;
    if (Store.Is != Does::Write || elementFollows(Store, Pair.Along))
      return Race::Kind::Hazard;
    const bool IsGlobal = Store.At->Is == Region::Kind::Global;
    // A flag, as in `if (!found(0) && x(i) > 0) found(0) = 1`.
    if ((Store.Operator || constantStoredBy(Store)) &&
        (IsGlobal || (ReadsFirst && hasGuardOnData(Store))))
      return std::nullopt;
    const bool IsRepeated = isRepeatedAlong(Store, Pair.Along);
    // The reader has stored the same itself.
    if (!ReadsFirst && IsRepeated)
      return std::nullopt;
    if (!ReadsFirst || Pair.Way.Repeated || A.At->Indices != B.At->Indices)
      return Race::Kind::Hazard;
    // `n(0) = n(0) + 1` and `if (x > top(0)) top(0) = x`; `max(a(m), 0)` by a
    // whole team gives the same however often it is done.
    if (isArithmetic(Store.Source) || valueFollows(Store, Pair.Along))
      return Race::Kind::LostUpdate;
    IsUnclear = IsGlobal;
    return Race::Kind::Hazard;
  }

  /// Whether several threads may be taken to pass these tests on data: one
  /// `x(i) > 0` or `kind(i) == 3`. `id(i) == wanted`, `__popc(i) == 0`, and the
  /// two tests of `lo(i) <= x && x < hi(i)`, often pick a single thread.
  bool arePassedBySeveral(ArrayRef<Term> Tests, Sway Bits) {
    if (Tests.empty())
      return true;
    const Sway Depends = Math.swayOf(Tests[0]);
    const auto Symbols = Math.symbolsOf(Tests[0]);
    const bool IsEquality = Tests.size() == 2 && Tests[0] == -Tests[1];
    return !(Depends & AnySway) && (Depends & Bits) &&
           !Math.mentions(Tests[0], Atom::Kind::Index) &&
           (IsEquality
                ? Symbols.size() == 1 && Math[Symbols.front()].IsElement
                : Tests.size() == 1 && (Symbols.size() == 1 ||
                                        Math[Tests[0].monomials()[0].Factors[0]]
                                            .Operands.empty()));
  }

  /// Returns whether the conditions of both accesses are understood.
  bool demandPaths(const Suspect &Pair, Demands &All) {
    const Sway Bits = Both.bitsOf(Pair.Earlier, Pair.Along) |
                      Both.bitsOf(Pair.Later, Pair.Along);
    Conditions OnData, Switches[2];
    Sway Shared = 0;
    for (const bool IsSecond : {false, true}) {
      const Event &At = IsSecond ? Pair.Later : Pair.Earlier;
      for (const Step *Each = At.Path; Each; Each = Each->Previous) {
        const Term &Holds = Each->Condition;
        const Sway Data = swayOfData(Holds);
        const bool IsGuard =
            Each->Is == Step::Kind::DeviceBranch && !Of.Asserted.contains(Each);
        if (!(Data & (Bits | AnySway))) {
          Shared |= Data;
          Both.demandReached(IsSecond, *Each, All, Pair.Way.Repeated);
          if (IsGuard && !Math.mentions(Holds, Atom::Kind::Index))
            Switches[IsSecond].push_back(Holds);
        } else if (IsGuard) {
          if (!llvm::is_contained(OnData, Holds))
            OnData.push_back(Holds);
        } else if (llvm::any_of(Math.symbolsOf(Holds), [&](AtomId Id) {
                     return Math[Id].Is == Atom::Kind::Index &&
                            llvm::any_of(At.At->Indices,
                                         [&](const Term &Index) {
                                           return Math.dependsOn(Index, Id);
                                         }) &&
                            !Of.Asserted.contains(Each);
                   })) {
          // The element lies in a range that comes from data.
          return false;
        }
      }
    }
    Both.demandEqual(Pair.Earlier, Pair.Later, Shared, All);
    // `if (pack) write; if (unpack) read;` may never do both.
    const auto Covers = [](const Conditions &Many, const Conditions &Few) {
      return llvm::all_of(Few, [&](const Term &Each) {
        return llvm::is_contained(Many, Each);
      });
    };
    if (!Covers(Switches[0], Switches[1]) &&
        !Covers(Switches[1], Switches[0]) &&
        !contradict(Math, llvm::to_vector(
                              llvm::concat<Term>(Switches[0], Switches[1]))))
      return false;
    // A mask may keep neighbours apart, as in a red-black sweep.
    return OnData.empty() || (!elementFollows(Pair.Earlier, Pair.Along) &&
                              !elementFollows(Pair.Later, Pair.Along) &&
                              arePassedBySeveral(OnData, Bits));
  }

  /// Returns whether both threads see the same data in their indices.
  bool demandSameData(const Suspect &Pair, Demands &All) {
    for (const Event *At : {&Pair.Earlier, &Pair.Later})
      for (const Term &Index : At->At->Indices) {
        const Sway Data = swayOfData(Index);
        if (Data & (Both.bitsOf(*At, Pair.Along) | AnySway))
          return false;
        Both.demandEqual(Pair.Earlier, Pair.Later, Data, All);
      }
    return true;
  }

  /// `bins[t] = 0` beside `atomicAdd(&bins[key[i]], 1)`: the atomic is only
  /// needed because a thread reaches the bins of others.
  bool isScatterOverSharedBins(const Suspect &Pair) {
    const bool ScattersFirst = Pair.Earlier.Is == Does::Atomic;
    const Event &Scatter = ScattersFirst ? Pair.Earlier : Pair.Later;
    const Event &Own = ScattersFirst ? Pair.Later : Pair.Earlier;
    if (Scatter.Is != Does::Atomic || Scatter.At->Is != Region::Kind::Block ||
        Scatter.At->Indices.size() != 1 || Own.At->Indices.size() != 1)
      return false;
    const auto Bin = Scatter.At->Indices[0].atom();
    const Term &Slot = Own.At->Indices[0];
    return Bin && Math[*Bin].Is == Atom::Kind::Data &&
           (Math[*Bin].Sways & Both.bitsOf(Scatter, Pair.Along)) &&
           !swayOfData(Slot) && Slot.offset() == 0 &&
           elementFollows(Own, Pair.Along);
  }

  /// A lock may be taken before the access, by an atomic or by unseen code.
  const Event *lockAround(const Suspect &Pair) {
    const size_t First =
        std::min(&Pair.Earlier, &Pair.Later) - Of.Events.data();
    const size_t Last = std::max(&Pair.Earlier, &Pair.Later) - Of.Events.data();
    if (const Event *Lock = Sequence.firstOf(Does::Lock, 0, Last))
      return Lock;
    return Pair.Earlier.At->Is == Region::Kind::Global &&
                   Sequence.firstOf(Does::Opaque, Last, Of.Events.size())
               ? Sequence.firstOf(Does::Opaque, 0, First)
               : nullptr;
  }

  bool judgeSuspect(const Suspect &Pair, Demands All) {
    const Event &A = Pair.Earlier;
    const Event &B = Pair.Later;
    const std::optional<Race::Kind> Harm = harmOf(Pair);
    if (!Harm)
      return false;
    const auto Unjudged = [&](SourceLocation Loc, StringRef Reason) {
      return doubt(Loc, Reason), false;
    };
    if (A.At->Form != B.At->Form ||
        A.At->Indices.size() != B.At->Indices.size())
      return Unjudged(B.Loc, "one piece of memory is used in two shapes");
    if (isScatterOverSharedBins(Pair)) {
      All = {Pair.Way.Zeros};
      Both.demandOneBlock(A, B, All);
    } else if (!demandSameData(Pair, All)) {
      if (&A == &B && A.Is == Does::Update && !lockAround(Pair) &&
          !hasAtomicAlternative(U, A))
        Found.Indirect.emplace_back(&Of, &A);
      return Unjudged(A.Is == Does::Read ? B.Loc : A.Loc,
                      "an index comes from data");
    }
    const Event *Between = Pair.Way.Between;
    const bool IsByWarps = Between && Between->Is == Does::WarpBarrier;
    const Event *Unseen = Between && !IsByWarps ? Between : lockAround(Pair);
    // Nothing can be proved, and the kernel is unjudged already.
    if (Open && (Unseen || IsUnclear))
      return false;
    if (!demandPaths(Pair, All))
      return Unjudged(B.Loc, "data decide which threads make this access");
    if (IsByWarps &&
        Math[*Of.Axes[Pair.Along].Index.atom()].Sways != firstThreadBit())
      return Unjudged(Between->Loc,
                      "it is not known which threads form a warp");

    const int64_t Warp = U.Context.getLangOpts().HIP ? 64 : 32;
    const Encounter Met =
        Both.meet(A, B, Pair.Along, std::move(All), IsByWarps ? Warp : 1);
    if (Met.Is == Meeting::Kind::Never)
      return false;
    if (Met.Is != Meeting::Kind::Always)
      return Unjudged(B.Loc, "sizes decide whether two threads meet here");
    if (Unseen)
      return Unjudged(Unseen->Loc, "this may put its threads in order");
    if (IsUnclear)
      return Unjudged(B.Loc,
                      "several threads store here, perhaps the same value");
    if (hasAtomicAlternative(U, A) || hasAtomicAlternative(U, B) ||
        !U.isCompiledFor(Space::Device, A.Loc) ||
        !U.isCompiledFor(Space::Device, B.Loc) ||
        (Pair.IsInOneBlock && &A != &B && mayHideBarrier(U, A, B)))
      return Unjudged(B.Loc, "a GPU build may run other code here");

    Race Made{*Harm, &Of, &A, &B};
    std::tie(Made.EarlierThread, Made.LaterThread) =
        Both.namesOf(A, B, Pair.Along, Met.At);
    Made.Element = Both.elementOf(A, Met.At);
    Made.NeedsBarrier = *Harm != Race::Kind::LostUpdate && canBeParted(Pair);
    Made.GoesRound = Pair.Way.Repeated;
    Made.IsRepeated = Pair.IsInOneBlock && !Both.spreadOver(B, Pair.Along) &&
                      !valueFollows(B, Pair.Along) &&
                      !guardFollows(B, Pair.Along);
    Made.Memory = Memory;
    Made.ThreadTests = threadTestsOf(B);
    Made.WarpBarrier = IsByWarps ? Between : nullptr;
    Found.Proved.push_back(std::move(Made));
    return true;
  }

  Sway firstThreadBit() {
    for (const Axis &Each : Of.Axes)
      if (Each.Is == Axis::Kind::Thread)
        return Math.swayOf(Each.Index);
    return 0;
  }

  bool canBeParted(const Suspect &Pair) {
    const Event &A = Pair.Earlier;
    const Event &B = Pair.Later;
    if (!Pair.IsInOneBlock)
      return false;
    if (Pair.Way.Repeated)
      return true;
    const Scope *Range = Both.spreadOver(A, Pair.Along);
    return &A != &B && (!Range || Range != Both.spreadOver(B, Pair.Along)) &&
           (A.Statement != B.Statement || A.At->Is == Region::Kind::Block);
  }

  Unit &U;
  Algebra &Math;
  const Trace &Of;
  Races &Found;
  TwoThreads Both;
  Order Sequence;
  unsigned Memory = 0;
  std::optional<Doubt> Open;
  /// Of the last harm: it is harm only if the stored values differ.
  bool IsUnclear = false;
};

} // namespace

const Races &racesOf(Analysis &A) {
  Runs &All = runsOf(A);
  if (All.Raced)
    return *All.Raced;
  Races &Found = All.Raced.emplace();
  All.forEachLaunch([&](Run &Ran, const Trace &Of) {
    recordVerdict(A, Of,
                  Of.IsVoid ? Of.Open : LaunchJudge(Ran, Of, Found).judge());
  });
  for (const Kernel &K : A.Where.kernels())
    if (K.Body && !K.Body->IsInSystemHeader &&
        !All.Work.Traced.contains(K.Body) && !A.U.Code.isSuperseded(*K.Body) &&
        (K.Is != Kernel::Kind::Functor ||
         K.Entry->getOverloadedOperator() == OO_Call))
      A.Asked.unjudged(Question::Threads, K.Body->location(),
                       "it is not known how its launch spreads it over threads",
                       {}, K.Body->IsTemplate);
  return Found;
}

} // namespace clang::tidy::gpu::indices
