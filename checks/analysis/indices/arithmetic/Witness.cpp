// The proof starts from any point that reaches the access, so the conditions
// that hold there are facts. It then moves one index after another to where
// some condition is just met, until the facts imply all conditions and the
// fault at the new point.
#include "checks/analysis/indices/arithmetic/Witness.h"
#include "checks/support/LLVMVersions.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace clang::tidy::gpu::indices {
namespace {

/// Nearly all searches are for a fault that is not there. Once they have taken
/// much, the rest of the function's get only what a plain proof needs.
int64_t allowance(const Algebra &Math) {
  constexpr int64_t Much = 200'000, Thorough = 50'000, Plain = 3'000;
  return Math.Effort < Much ? Thorough : Plain;
}

class WitnessSearch {
public:
  WitnessSearch(Algebra &Math, ArrayRef<Term> Facts)
      : Math(Math), Facts(Facts), EffortLimit(Math.Effort + allowance(Math)) {}

  bool meet(ArrayRef<Term> Goals) {
    const auto *Unmet =
        llvm::find_if(Goals, [&](const Term &Goal) { return !holds(Goal); });
    if (Unmet == Goals.end())
      return true;
    if (!Math.mentions(*Unmet, Atom::Kind::Index) || isSpent() || --Moves < 0 ||
        llvm::any_of(
            Goals,
            [&](const Term &Goal) {
              return !Math.mentions(Goal, Atom::Kind::Index) && !holds(Goal);
            }) ||
        contradict(Math,
                   llvm::to_vector(llvm::concat<const Term>(Goals, Facts))))
      return false;
    const auto Symbols = Math.symbolsOf(*Unmet);
    for (const AtomId Index : llvm::reverse(Symbols))
      if (Math[Index].Is == Atom::Kind::Index)
        for (const Term &Value : edgesOf(Index, *Unmet, Goals))
          if (!isSpent() && move(Index, Value, Goals))
            return true;
    return false;
  }

  Point Found;

private:
  bool isSpent() const { return Moves < 0 || Math.Effort > EffortLimit; }

  bool holds(const Term &Goal) {
    const auto [Entry, IsNew] = Proved.try_emplace(Goal);
    if (IsNew && Math.Effort <= EffortLimit)
      Entry->second = imply(Math, Facts, Goal);
    return Entry->second;
  }

  bool move(AtomId Index, const Term &Value, ArrayRef<Term> Goals) {
    Conditions Moved;
    for (const Term &Goal : Goals)
      Math.addConjuncts(Math.substitute(Goal, Index, Value), Moved);
    Found.emplace_back(Index, Value);
    if (meet(Moved))
      return true;
    Found.pop_back();
    return false;
  }

  /// The values of \p Index at which a goal only just holds.
  Conditions edgesOf(AtomId Index, const Term &First, ArrayRef<Term> Goals) {
    Conditions Edges;
    addEdge(Index, First, Edges);
    for (const Term &Goal : Goals)
      addEdge(Index, Goal, Edges);
    for (const Term &Goal : Goals)
      addEdgesOfChoices(Index, Goal, Edges, 2);
    return Edges;
  }

  void addEdgesOfChoices(AtomId Index, const Term &Goal, Conditions &Edges,
                         unsigned Depth) {
    for (const Monomial &M : Goal.monomials()) {
      const AtomId Id = M.Factors.back();
      if (Depth == 0 || Math[Id].Is != Atom::Kind::Choice || isSpent() ||
          !Math.dependsOn(Goal, Index))
        continue;
      const ArrayRef<Term> Operands = Math[Id].Operands;
      for (const Term &Each : {Math.substitute(Goal, Id, Operands[1]),
                               Math.substitute(Goal, Id, Operands[2]),
                               Operands[0], negated(Operands[0])}) {
        addEdge(Index, Each, Edges);
        addEdgesOfChoices(Index, Each, Edges, Depth - 1);
      }
    }
  }

  void addEdge(AtomId Index, const Term &Goal, Conditions &Edges) {
    const auto [Slope, Rest] = Goal.factorOut(Index);
    if (Slope == 0 || Math.mentions(Slope, Atom::Kind::Index) ||
        Math.mentions(Goal, Atom::Kind::Data) || Math.dependsOn(Rest, Index))
      return;
    const bool Rises = Slope.constant() ? Slope.offset() > 0 : holds(Slope - 1);
    if (!Rises && !holds(-Slope - 1))
      return;
    const Term Edge = Rises ? -Math.floorQuotient(Rest, Slope)
                            : Math.floorQuotient(Rest, -Slope);
    if (!llvm::is_contained(Edges, Edge))
      Edges.push_back(Edge);
  }

  Algebra &Math;
  ArrayRef<Term> Facts;
  std::map<Term, bool> Proved;
  int Moves = 48;
  int64_t EffortLimit;
};

/// Moves the conditions that share symbols with \p Group, at any remove, to it.
void absorbRelated(Algebra &Math, Conditions &Group, Conditions &Others) {
  llvm::SmallDenseSet<AtomId, 16> Symbols;
  for (size_t Done = 0; Done < Group.size();) {
    for (; Done < Group.size(); ++Done)
      insertAll(Symbols, Math.symbolsOf(Group[Done]));
    llvm::erase_if(Others, [&](const Term &Condition) {
      const bool IsRelated =
          llvm::any_of(Math.symbolsOf(Condition),
                       [&](AtomId Id) { return Symbols.contains(Id); });
      if (IsRelated)
        Group.push_back(Condition);
      return IsRelated;
    });
  }
}

/// Whether a size that nothing else constrains can undo the fault, as an
/// unknown extent does. That is the usual case, and is quicker to see.
bool hasFreeSize(Algebra &Math, const Term &Fault, ArrayRef<Term> Others) {
  return llvm::any_of(Fault.monomials(), [&](const Monomial &M) {
    const AtomId Id = M.Factors[0];
    const auto Mentions = [&](const Term &T) { return Math.dependsOn(T, Id); };
    return M.Factors.size() == 1 && Math[Id].Is == Atom::Kind::Size &&
           (M.Coefficient < 0 || !Math[Id].IsNonNegative) &&
           !Mentions(Fault - Term::product(Id, M.Coefficient)) &&
           llvm::none_of(Others, Mentions);
  });
}

/// A witness has to serve for all sizes, and the reasoning is far quicker with
/// numbers in their place. \p Group starts with the fault.
bool someSizesAvoid(Algebra &Math, ArrayRef<Term> Group) {
  constexpr int64_t Roomy = 16;
  return llvm::any_of(std::array<int64_t, 2>{0, Roomy}, [&](int64_t Growth) {
    llvm::SmallDenseMap<AtomId, int64_t> Sizes;
    std::set<AtomId> Symbols;
    for (const Term &Condition : Group)
      insertAll(Symbols, Math.symbolsOf(Condition));
    for (const AtomId Id : Symbols)
      if (Math[Id].Is == Atom::Kind::Size)
        Sizes.insert({Id, Roomy + Growth * Sizes.size()});
    Conditions Fixed;
    for (const Term &Condition : Group)
      Fixed.push_back(Math.rewrite(Condition, [&](AtomId Id) {
        return Sizes.contains(Id) ? std::optional<Term>(Sizes.at(Id))
                                  : std::nullopt;
      }));
    return !Sizes.empty() && !contradict(Math, ArrayRef(Fixed).drop_front()) &&
           contradict(Math, Fixed);
  });
}

/// Each call takes some conditions that are related to one another.
template <typename Test>
bool allGroups(Algebra &Math, Conditions Left, const Test &Passes) {
  while (!Left.empty()) {
    Conditions Group{Left.pop_back_val()};
    absorbRelated(Math, Group, Left);
    if (!Passes(Group))
      return false;
  }
  return true;
}

/// \p Group holds conditions of the access, and may start with the fault.
std::optional<Witness> witnessOf(Algebra &Math, const Reach &Access,
                                 const Conditions &Group, bool TrustsGuards) {
  Witness Result;
  Conditions Goals;
  bool HasUnknowns = false;
  for (const Term &Condition : Group) {
    const bool HasIndex = Math.mentions(Condition, Atom::Kind::Index);
    const bool HasData = Math.mentions(Condition, Atom::Kind::Data);
    const bool IsGuard = llvm::is_contained(Access.Guards, Condition);
    const bool IsRange = llvm::is_contained(Access.Ranges, Condition);
    // A switch or a mask may be what keeps the kernel off the bad point.
    if (!HasData && (IsRange || (IsGuard && HasIndex && TrustsGuards)))
      Result.Facts.push_back(Condition);
    if (HasIndex || HasData || !IsRange)
      Goals.push_back(Condition);
    HasUnknowns |= HasData || Math.mentions(Condition, Atom::Kind::Size);
  }
  WitnessSearch Search(Math, Result.Facts);
  const bool IsProved = Search.meet(Goals);
  if (!IsProved && HasUnknowns)
    return std::nullopt;
  // Facts that cannot hold would prove anything.
  const std::optional<Point> Example = findExample(Math, Group);
  if (!Example)
    return std::nullopt;
  Result.At = HasUnknowns ? Search.Found : *Example;
  return Result;
}

/// Whether the example serves for all sizes, with each index as far from its
/// least value as it is there.
bool generalises(Algebra &Math, ArrayRef<Term> Goals, ArrayRef<Term> Facts,
                 const Point &Example) {
  Conditions OnSizes(Facts);
  llvm::erase_if(OnSizes, [&](const Term &Each) {
    return Math.mentions(Each, Atom::Kind::Index);
  });
  Point Corner;
  for (const auto &[Id, Value] : Example) {
    const Atom &Of = Math[Id];
    if (Of.Is != Atom::Kind::Index)
      continue;
    const Term Least = Of.Least && !Math.mentions(*Of.Least, Atom::Kind::Index)
                           ? *Of.Least
                           : Term();
    Corner.emplace_back(Id, Value + Least - valueAt(Math, Least, Example));
  }
  return llvm::all_of(Goals, [&](const Term &Goal) {
    const Term There = valueAt(Math, Goal, Corner);
    // The prover gives up on many facts, and those on sizes mostly do.
    return imply(Math, OnSizes, There) || imply(Math, Facts, There);
  });
}

bool holdsForAllSizes(Algebra &Math, const Conditions &Goals,
                      ArrayRef<Term> Facts, ArrayRef<Term> Hopes,
                      const Point &Example) {
  if (llvm::all_of(
          Goals,
          [&](const Term &Goal) { return llvm::is_contained(Facts, Goal); }) ||
      llvm::none_of(Goals, [&](const Term &Goal) {
        return Math.mentions(Goal, Atom::Kind::Size);
      }))
    return true;
  Conditions Related = Goals;
  Conditions Others(Facts);
  absorbRelated(Math, Related, Others);
  Conditions Known(ArrayRef(Related).drop_front(Goals.size()));
  for (const Term &Hope : Hopes) {
    if (llvm::is_contained(Known, Hope) ||
        llvm::none_of(Related, [&](const Term &Each) {
          return llvm::any_of(Math.symbolsOf(Hope), [&](AtomId Id) {
            return Math.dependsOn(Each, Id);
          });
        }))
      continue;
    Known.push_back(Hope);
    if (contradict(Math, Known))
      Known.pop_back();
  }
  return generalises(Math, Goals, Known, Example) ||
         WitnessSearch(Math, Known).meet(Goals);
}

} // namespace

Meeting findMeeting(Algebra &Math, ArrayRef<Term> Goals, ArrayRef<Term> Facts,
                    ArrayRef<Term> Hopes) {
  std::set<Term> Simple;
  for (const Term &Goal : Goals) {
    Conditions Parts;
    Math.addConjuncts(Goal, Parts);
    Simple.insert(Parts.begin(), Parts.end());
  }
  SmallVector<Conditions, 4> Groups;
  if (!allGroups(Math, Conditions(Simple.begin(), Simple.end()),
                 [&](const Conditions &Group) {
                   Groups.push_back(Group);
                   return !contradict(Math, Group);
                 }))
    return {Meeting::Kind::Never};
  Meeting Found{Meeting::Kind::Always};
  for (const Conditions &Group : Groups) {
    const std::optional<Point> Example = findExample(Math, Group);
    if (!Example)
      return {Meeting::Kind::Unknown};
    llvm::append_range(Found.Example, *Example);
    if (Found.Is == Meeting::Kind::Always &&
        !holdsForAllSizes(Math, Group, Facts, Hopes, *Example))
      Found.Is = Meeting::Kind::Sometimes;
  }
  return Found;
}

std::optional<Witness> findWitness(Algebra &Math, const Reach &Access,
                                   const Term &Fault) {
  Conditions Others(Access.Ranges);
  llvm::append_range(Others, Access.Guards);
  if (hasFreeSize(Math, Fault, Others))
    return std::nullopt;
  Conditions Group{Fault};
  absorbRelated(Math, Group, Others);
  if (Fault.isLost() || someSizesAvoid(Math, Group) || contradict(Math, Group))
    return std::nullopt;

  // An access that is never right is more likely in a branch that these sizes
  // never take, so then the branch must be proved to be taken.
  const bool TrustsGuards = Access.Guards.empty() ||
                            !imply(Math, ArrayRef(Group).drop_front(), Fault);
  std::optional<Witness> Found = witnessOf(Math, Access, Group, TrustsGuards);
  if (Found && allGroups(Math, Others, [&](const Conditions &Unrelated) {
        return witnessOf(Math, Access, Unrelated, TrustsGuards).has_value();
      }))
    return Found;
  return std::nullopt;
}

} // namespace clang::tidy::gpu::indices
