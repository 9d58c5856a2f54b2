#include "checks/analysis/indices/races/TwoThreads.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace clang::tidy::gpu::indices {

TwoThreads::TwoThreads(Run &Ran, const Trace &Of)
    : Ran(Ran), Math(Ran.Math), Of(Of),
      EffortBefore(std::exchange(Math.Effort, 0)) {
  splitFlatIndices();
}

static Term withDigits(Algebra &Math, const Term &T, AtomId Whole,
                       AtomId Quotient, const Term &Row, const Term &Joined) {
  if (!Math.dependsOn(T, Whole))
    return T;
  return Math.rewrite(T, [&](AtomId Id) {
    return Id == Quotient ? std::optional(Row)
           : Id == Whole  ? std::optional(Joined)
                          : std::nullopt;
  });
}

/// A loop wrapper makes `j = n / width` and `i = n - j * width` of one index,
/// and they are easier to reason about as indices in their own right.
void TwoThreads::splitFlatIndices() {
  constexpr size_t MaxSplits = 8;
  std::set<Term> Unique;
  for (const Event &Each : Of.Events)
    if (Each.At)
      for (const Term &Index : Each.At->Indices)
        if (llvm::any_of(Index.monomials(), [&](const Monomial &M) {
              return llvm::any_of(M.Factors, [&](AtomId Id) {
                return !Math[Id].Operands.empty();
              });
            }))
          Unique.insert(Index);
  Conditions Terms(Unique.begin(), Unique.end());
  while (Splits.size() < MaxSplits && splitOne(Terms))
    ;
}

bool TwoThreads::splitOne(Conditions &Terms) {
  std::optional<AtomId> Widest;
  const auto DegreeOf = [&](AtomId Id) {
    return Math[Id].Operands[1].monomials()[0].Factors.size();
  };
  for (const Term &Each : Terms)
    Math.rewrite(Each, [&](AtomId Id) -> std::optional<Term> {
      const Atom &Part = Math[Id];
      const auto Whole = Part.Is == Atom::Kind::Quotient
                             ? Part.Operands[0].atom()
                             : std::nullopt;
      if (Whole && !Part.Operands[1].constant() && Math[*Whole].Least == 0 &&
          Math[*Whole].Greatest &&
          (*Math[*Whole].Greatest + 1).divideBy(Part.Operands[1]).second == 0 &&
          (!Widest || DegreeOf(Id) > DegreeOf(*Widest)))
        Widest = Id;
      return std::nullopt;
    });
  if (!Widest)
    return false;
  const AtomId Whole = *Math[*Widest].Operands[0].atom();
  const Term Stride = Math[*Widest].Operands[1];
  const auto Digit = [&](const Term &Count) {
    const Term Made = Math.symbol(Atom::Kind::Index, true);
    Math[*Made.atom()].Least = 0;
    Math[*Made.atom()].Greatest = Count - 1;
    Math[*Made.atom()].Sways = Math[Whole].Sways;
    return Made;
  };
  const Term Row = Digit((*Math[Whole].Greatest + 1).divideBy(Stride).first);
  const Term Column = Digit(Stride);
  Splits.push_back({Whole, *Widest, Row, Column, Stride});
  for (Term &Each : Terms)
    Each = withDigits(Math, Each, Whole, *Widest, Row, Row * Stride + Column);
  return true;
}

Term TwoThreads::first(const Term &T) {
  if (Splits.empty() && Of.Definitions.empty())
    return T;
  const auto [Entry, IsNew] = FirstOf.try_emplace(T, T);
  if (!IsNew)
    return Entry->second;
  Term &Made = Entry->second;
  for (const Split &Each : Splits)
    Made = withDigits(Math, Made, Each.Whole, Each.Quotient, Each.Row,
                      Each.Row * Each.Stride + Each.Column);
  for (const auto &[Index, Value] : llvm::reverse(Of.Definitions))
    if (Math.dependsOn(Made, Index))
      Made = Math.substitute(Made, Index, Value);
  return Made;
}

Term TwoThreads::twinOf(const Term &T) {
  if (const auto Known = SecondOf.find(T); Known != SecondOf.end())
    return Known->second;
  const Term Made = Math.rewrite(T, [&](AtomId Id) -> std::optional<Term> {
    if (Math[Id].Is != Atom::Kind::Index)
      return std::nullopt;
    if (!Twins.contains(Id)) {
      const Term Twin = Math.symbol(Atom::Kind::Index, Math[Id].IsNonNegative);
      Twins[Id] = Twin;
      Seconds.insert(*Twin.atom());
      for (const auto Bound : {&Atom::Least, &Atom::Greatest})
        if (Math[Id].*Bound)
          Math[*Twin.atom()].*Bound = second(*(Math[Id].*Bound));
    }
    return Twins[Id];
  });
  return SecondOf[T] = Made;
}

Term TwoThreads::withDataFixed(const Term &T) {
  if (!Math.mentions(T, Atom::Kind::Data))
    return T;
  return Math.rewrite(T, [&](AtomId Id) -> std::optional<Term> {
    if (Math[Id].Is != Atom::Kind::Data)
      return std::nullopt;
    if (!Fixed.contains(Id)) {
      const Term Size = Math.symbol(Atom::Kind::Size, Math[Id].IsNonNegative);
      Fixed[Id] = Size;
    }
    return Fixed[Id];
  });
}

bool TwoThreads::counts(unsigned Along) const {
  const Axis &Each = Of.Axes[Along];
  return Each.IsSure || Each.Count.constant() ||
         (Of.Used & Math.swayOf(Each.Index));
}

const Scope *TwoThreads::spreadOver(const Event &At, unsigned Along) const {
  for (const Scope *Each = At.Within; Each; Each = Each->Outer)
    if (llvm::is_contained(Each->Over, Along))
      return Each;
  return nullptr;
}

static bool usesIndex(Algebra &Math, const Trace &Of, const Event &At,
                      AtomId Index) {
  const auto Has = [&](const Term &T) { return Math.dependsOn(T, Index); };
  for (const Step *Each = At.Path; Each && Each != Of.Start;
       Each = Each->Previous)
    if (Each->Is == Step::Kind::DeviceBranch && Has(Each->Condition))
      return true;
  for (const Scope *Each = At.Within; Each; Each = Each->Outer)
    if (Has(Each->Taken))
      return true;
  return At.At && llvm::any_of(At.At->Indices, Has);
}

static Term shareOf(const Scope &Spread, unsigned Along) {
  return Spread.Over.front() == Along ? Spread.Taken : 0;
}

Term TwoThreads::ownerOf(const Event &At, unsigned Along) const {
  const Term &Index = Of.Axes[Along].Index;
  const Scope *Spread = spreadOver(At, Along);
  return Spread && !usesIndex(Math, Of, At, *Index.atom())
             ? shareOf(*Spread, Along)
             : Index;
}

Sway TwoThreads::bitOf(const Term &Index) const {
  // The others are those of the indices that its range depends on, which are
  // older.
  return llvm::bit_floor(Math.swayOf(Index) & ~AnySway);
}

Sway TwoThreads::bitsOf(const Event &At, unsigned Along) const {
  const Scope *Spread = spreadOver(At, Along);
  Sway Bits =
      Math.swayOf(Of.Axes[Along].Index) |
      (Spread && Spread->Over.front() == Along ? bitOf(Spread->Index) : 0);
  for (const auto &[Index, Value] : Of.Definitions)
    if (Math.swayOf(Value) & Bits)
      Bits |= bitOf(Term::product(Index));
  return Bits & ~AnySway;
}

bool TwoThreads::isFlattened(const Event &At, unsigned Along) {
  const Term Owner = ownerOf(At, Along);
  return first(Owner) != Owner;
}

void TwoThreads::demandOneBlock(const Event &A, const Event &B, Demands &All) {
  if (Of.Batch)
    return All.Zeros.push_back(first(*Of.Batch) - second(*Of.Batch));
  for (const auto [Along, Each] : llvm::enumerate(Of.Axes))
    if (Each.Is == Axis::Kind::Grid)
      All.Zeros.push_back(first(ownerOf(A, Along)) - second(ownerOf(B, Along)));
}

void TwoThreads::demandEqual(const Event &A, const Event &B, Sway Bits,
                             Demands &All) {
  const auto Pin = [&](const Term &Index) {
    if (bitOf(Index) & Bits)
      All.Zeros.push_back(first(Index) - second(Index));
  };
  for (const Axis &Each : Of.Axes)
    Pin(Each.Index);
  for (const Scope *Own = A.Within; Own; Own = Own->Outer)
    for (const Scope *Other = B.Within; Other; Other = Other->Outer)
      if (Own == Other)
        Pin(Own->Index);
}

bool TwoThreads::isRoomy(AtomId Index) const {
  const Term Own = Term::product(Index);
  const auto IsThin = [&](AtomId Id) { return Ran.MayBeThin.contains(Id); };
  return llvm::any_of(Of.Axes,
                      [&](const Axis &Each) {
                        return Each.Index == Own &&
                               llvm::none_of(Math.symbolsOf(Each.Count),
                                             IsThin);
                      }) ||
         llvm::any_of(Of.Scopes, [&](const Scope &Each) {
           return Each.IsSpread && Each.Index == Own;
         });
}

/// A range that is spread over threads, and a test such as `i < n`, are taken
/// to let three of them through.
void TwoThreads::addHopes(const Step &Condition, const Scope *Repeated,
                          Conditions &Hopes) {
  const Term Holds = first(Condition.Condition);
  const auto Symbols = Math.symbolsOf(Holds);
  for (const AtomId Index : Symbols) {
    const bool IsRepeated = Repeated && Repeated->Index.atom() == Index;
    const Term Slope = Holds.factorOut(Index).first;
    const bool Falls = Math.isNonNegative(-Slope);
    if (Math[Index].Is != Atom::Kind::Index || Slope == 0 ||
        !(IsRepeated || (Falls && isRoomy(Index))))
      continue;
    const std::optional<Term> &From =
        Falls ? Math[Index].Least : Math[Index].Greatest;
    // `if (i < domain.lo)` picks a layer of ghost cells, which may be one.
    if (!From ||
        (Condition.Is == Step::Kind::DeviceBranch && !From->constant()))
      continue;
    Term Hope = Math.substitute(Holds, Index,
                                first(*From) + (!IsRepeated ? 2
                                                : Falls     ? 1
                                                            : -1));
    for (const AtomId Other : llvm::reverse(Symbols))
      if (Math[Other].Is == Atom::Kind::Index && Math[Other].Least)
        Hope = Math.substitute(Hope, Other, first(*Math[Other].Least));
    if (!Hope.constant() && !Math.mentions(Hope, Atom::Kind::Index))
      Hopes.push_back(withDataFixed(Hope));
  }
}

void TwoThreads::demandReached(bool IsSecond, const Step &Condition,
                               Demands &All, const Scope *Repeated) {
  // The digits of a flat index have bounds of their own.
  if (llvm::any_of(Splits, [&](const Split &Each) {
        const Term Whole = Term::product(Each.Whole);
        return Condition.Condition == Whole ||
               Condition.Condition == *Math[Each.Whole].Greatest - Whole;
      }))
    return;
  Conditions Parts;
  Math.addConjuncts(withDataFixed(of(IsSecond, Condition.Condition)), Parts);
  llvm::append_range(All.Goals, Parts);
  llvm::append_range(All.Facts, Parts);
  addHopes(Condition, Repeated, All.Hopes);
}

void TwoThreads::boundDigits(Demands &All) {
  for (const Split &Each : Splits)
    for (const Term &Digit : {Each.Row, Each.Column}) {
      if (first(Digit) != Digit)
        continue;
      const Term Last = *Math[*Digit.atom()].Greatest;
      for (const Term &Own : {Digit, twinOf(Digit)}) {
        All.Goals.append({Own, Last - Own});
        All.Facts.append({Own, Last - Own});
      }
      All.Hopes.push_back(Last - 2);
    }
}

SmallVector<Solution, 1> TwoThreads::solve(ArrayRef<Term> Zeros) {
  Math.Effort += static_cast<int64_t>(Zeros.size());
  return indices::solve(Math, Zeros,
                        [&](AtomId Id) { return Seconds.contains(Id); });
}

/// The threads differ if any of these is not zero.
Conditions TwoThreads::gapsOf(const Event &A, const Event &B, unsigned Along) {
  const Term Own = first(ownerOf(A, Along));
  const Term Index = Of.Axes[Along].Index;
  if (Of.Axes[Along].Is != Axis::Kind::Grid || Own == Index)
    return {withDataFixed(second(ownerOf(B, Along)) - Own)};
  Conditions Gaps;
  const auto Digits = Math.symbolsOf(Own);
  for (const AtomId Id : llvm::reverse(Digits))
    if (Math[Id].Is == Atom::Kind::Index)
      Gaps.push_back(twinOf(Term::product(Id)) - Term::product(Id));
  return Gaps;
}

Encounter TwoThreads::meet(const Event &A, const Event &B, unsigned Along,
                           Demands All, int64_t Distance) {
  boundDigits(All);
  // A thread that asks for its index inside a range is taken in its first turn.
  for (const auto [Number, Each] : llvm::enumerate(Of.Axes))
    for (const bool IsSecond : {false, true})
      if (const Event &At = IsSecond ? B : A;
          const Scope *Spread = spreadOver(At, Number))
        if (ownerOf(At, Number) == Each.Index)
          All.Zeros.push_back(
              of(IsSecond, Each.Index - shareOf(*Spread, Number)));
  for (Term &Each : All.Zeros)
    Each = withDataFixed(Each);

  Conditions Gaps;
  for (const Term &Gap : gapsOf(A, B, Along)) {
    Gaps.push_back(Gap);
    Gaps.push_back(-Gap);
  }
  const bool GoesRound = spreadOver(A, Along) || spreadOver(B, Along);
  Encounter Best;
  for (const Solution &Each : solve(All.Zeros))
    for (const Term &Apart : Gaps) {
      const Term Gap = valueAt(Math, Apart, Each.Solved);
      if (Gap.constant().value_or(Distance) < Distance)
        continue;
      Conditions Goals = Each.Rest;
      Goals.push_back(Gap - Distance);
      if (GoesRound)
        Goals.push_back(Of.Axes[Along].Count - 1 - Gap);
      for (const Term &Goal : All.Goals)
        Goals.push_back(valueAt(Math, Goal, Each.Solved));
      const Meeting Found =
          isSpent() ? Meeting{Meeting::Kind::Unknown}
                    : findMeeting(Math, Goals, All.Facts, All.Hopes);
      if (Found.Is > Best.Is) {
        Best = {Found.Is, Each.Solved};
        llvm::append_range(Best.At, Found.Example);
      }
      if (Best.Is == Meeting::Kind::Always)
        return Best;
    }
  return Best;
}

int64_t TwoThreads::numberAt(const Term &T, const Point &At) {
  return Math
      .rewrite(valueAt(Math, withDataFixed(T), At),
               [&](AtomId Id) {
                 return Math[Id].Operands.empty() ? std::optional<Term>(0)
                                                  : std::nullopt;
               })
      .offset();
}

std::pair<std::string, std::string> TwoThreads::namesOf(const Event &A,
                                                        const Event &B,
                                                        unsigned Along,
                                                        const Point &At) {
  const auto AreNamesAlike = [&](unsigned Number) {
    const Scope *Own = spreadOver(A, Number);
    const Scope *Other = spreadOver(B, Number);
    return Own && Other &&
           numberAt(first(Own->Index) - second(Other->Index), At) == 0;
  };
  SmallVector<std::string, 2> Names[2];
  for (const auto [Number, Each] : llvm::enumerate(Of.Axes)) {
    if (Number != Along &&
        (Each.Is == Axis::Kind::Lane ||
         numberAt(first(ownerOf(A, Number)) - second(ownerOf(B, Number)), At) ==
             0))
      continue;
    for (const bool IsSecond : {false, true}) {
      const Scope *Spread = spreadOver(IsSecond ? B : A, Number);
      // Two ranges may give one iteration to different threads.
      const bool IsOwn =
          Spread && shareOf(*Spread, Number) != 0 && !AreNamesAlike(Number);
      const Term &Index = IsOwn ? Spread->Index : Each.Index;
      const std::string &Name = Math[*Index.atom()].Name;
      Names[IsSecond].push_back(
          (Name.empty() ? "index" : Name) + " = " +
          std::to_string(numberAt(
              of(IsSecond, IsOwn ? Index : ownerOf(IsSecond ? B : A, Number)),
              At)));
    }
  }
  const auto Joined = [](ArrayRef<std::string> Parts) {
    return Parts.size() == 1 ? Parts[0] : "(" + llvm::join(Parts, ", ") + ")";
  };
  return {Joined(Names[0]), Joined(Names[1])};
}

std::string TwoThreads::elementOf(const Event &Access, const Point &At) {
  SmallVector<std::string, 4> Parts;
  for (const Term &Index : Access.At->Indices) {
    const bool IsKnown =
        (Index.constant() || Math.mentions(Index, Atom::Kind::Index)) &&
        llvm::all_of(
            Math.symbolsOf(withDataFixed(first(Index))), [&](AtomId Id) {
              return Math[Id].Is == Atom::Kind::Index ||
                     llvm::is_contained(llvm::make_first_range(At), Id);
            });
    // An example may have any bounds, but `element -1` would mislead.
    if (!IsKnown || numberAt(first(Index), At) < 0)
      return {};
    Parts.push_back(std::to_string(numberAt(first(Index), At)));
  }
  return Parts.size() > 1 ? "(" + llvm::join(Parts, ", ") + ")"
                          : llvm::join(Parts, "");
}

} // namespace clang::tidy::gpu::indices
