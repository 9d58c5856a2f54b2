#include "checks/analysis/indices/arithmetic/Prover.h"
#include "checks/support/LLVMVersions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstraintSystem.h"

namespace clang::tidy::gpu::indices {
namespace {

constexpr unsigned MaxCases = 32;
constexpr size_t MaxRows = 96;

/// Conditions as linear inequalities, with an unknown for each monomial.
class Relaxation {
public:
  Relaxation(Algebra &Math, ArrayRef<Term> All) : Math(Math) {
    for (const Term &Condition : All)
      add(Condition);
    // NOLINTNEXTLINE(modernize-loop-convert): a definition can add to the list.
    for (size_t I = 0; I < Seen.size(); ++I)
      define(Seen[I]);
    if (IsNonLinear)
      addProducts();
    Math.Effort += static_cast<int64_t>(Rows.size() * Columns.size());
  }

  bool hasNoSolution() const {
    llvm::ConstraintSystem System;
    for (const Term &Condition : Rows) {
      if (Condition.constant().value_or(0) < 0)
        return true;
      SmallVector<int64_t, 16> Row(Columns.size() + 1);
      Row[0] = Condition.offset();
      for (const Monomial &M : Condition.monomials())
        Row[Columns.at(M.Factors)] = -M.Coefficient;
      System.addVariableRowFill(Row);
    }
    return System.size() > 0 && !System.mayHaveSolution();
  }

  const Atom *firstChoice() const {
    for (const AtomId Id : Seen)
      if (Math[Id].Is == Atom::Kind::Choice)
        return &Math[Id];
    return nullptr;
  }

private:
  void add(const Term &Condition) {
    Term Row = Condition.tightened();
    if (Row.isLost() || Rows.size() >= MaxRows || llvm::is_contained(Rows, Row))
      return;
    for (const Monomial &M : Rows.emplace_back(std::move(Row)).monomials()) {
      Columns.try_emplace(M.Factors, Columns.size() + 1);
      insertAll(Seen, M.Factors);
      IsNonLinear |= M.Factors.size() > 1;
    }
  }

  void define(AtomId Id) {
    const Atom &Of = Math[Id];
    if (Of.IsNonNegative)
      add(Term::product(Id));
    if (Of.Is != Atom::Kind::Quotient)
      return;
    const Term Remainder = Of.Operands[0] - Term::product(Id) * Of.Operands[1];
    add(Of.Operands[1] - 1);
    add(Remainder);
    add(Of.Operands[1] - 1 - Remainder);
  }

  /// Whether their sum can have a single part.
  static bool mayLeaveOne(ArrayRef<Monomial> A, ArrayRef<Monomial> B) {
    return A.size() <= B.size() + 1 && B.size() <= A.size() + 1 &&
           (A.empty() || B.empty() || A.front().Factors == B.front().Factors ||
            A.back().Factors == B.back().Factors);
  }

  bool hasProduct(const Monomial &A, const Monomial &B) const {
    const auto [Low, High] = std::minmax(A.Factors[0], B.Factors[0]);
    return Columns.count(FactorList({Low, High}));
  }

  /// Two conditions imply their product, which relates the monomials of a
  /// flattened index such as i * m + j.
  void addProducts() {
    Conditions Linear;
    for (const Term &Row : Rows)
      if (llvm::all_of(Row.monomials(),
                       [](const Monomial &M) { return M.Factors.size() == 1; }))
        Linear.push_back(Row);
    // The two ends of a range say that its size is positive.
    for (size_t I = 0, Given = Linear.size(); I < Given; ++I)
      for (size_t J = 0; J < I; ++J)
        if (mayLeaveOne(Linear[I].monomials(), Linear[J].monomials()))
          if (const Term Sum = Linear[I] + Linear[J];
              Sum.monomials().size() == 1 && !llvm::is_contained(Linear, Sum))
            Linear.push_back(Sum);
    for (const auto [I, Left] : llvm::enumerate(Linear))
      for (const Term &Right : ArrayRef(Linear).take_front(I)) {
        // The product of the first parts, or of the last, cancels with none.
        const ArrayRef<Monomial> A = Left.monomials(), B = Right.monomials();
        if (!A.empty() && !B.empty() &&
            !(hasProduct(A.front(), B.front()) &&
              hasProduct(A.back(), B.back())))
          continue;
        const Term Product = Left * Right;
        if (llvm::all_of(Product.monomials(), [&](const Monomial &M) {
              return Columns.count(M.Factors);
            }))
          add(Product);
      }
  }

  Algebra &Math;
  SmallVector<Term, 32> Rows;
  std::map<FactorList, size_t> Columns;
  llvm::SmallSetVector<AtomId, 16> Seen;
  bool IsNonLinear = false;
};

/// Takes a branch of each choice whose condition \p Decide has an answer for.
Term takeBranches(
    Algebra &Math, const Term &T,
    llvm::function_ref<std::optional<bool>(const Term &)> Decide) {
  return Math.rewrite(T, [&](AtomId Id) -> std::optional<Term> {
    const Atom &Of = Math[Id];
    if (Of.Is == Atom::Kind::Choice)
      if (const std::optional<bool> Holds = Decide(Of.Operands[0]))
        return takeBranches(Math, Of.Operands[*Holds ? 1 : 2], Decide);
    return std::nullopt;
  });
}

bool contradictByCases(Algebra &Math, ArrayRef<Term> All, unsigned &Budget) {
  Conditions Simple;
  for (const Term &Condition : All)
    Math.addConjuncts(Condition, Simple);
  const Relaxation Linear(Math, Simple);
  if (Linear.hasNoSolution())
    return true;
  const Atom *Split = Linear.firstChoice();
  if (!Split || Budget == 0)
    return false;
  --Budget;
  const Term &Test = Split->Operands[0];
  return llvm::all_of(std::array{true, false}, [&](bool Holds) {
    Conditions Case{Holds ? Test : negated(Test)};
    for (const Term &Condition : Simple)
      Case.push_back(takeBranches(Math, Condition, [&](const Term &Other) {
        return Other == Test ? std::optional(Holds) : std::nullopt;
      }));
    return contradictByCases(Math, Case, Budget);
  });
}

/// Fixes one symbol after another, each at the value nearest to zero that is
/// not refuted.
class ExampleSearch {
public:
  explicit ExampleSearch(Algebra &Math) : Math(Math) {}

  bool complete(ArrayRef<Term> All) {
    std::optional<AtomId> Next;
    for (const Term &Condition : All) {
      if (Condition.isLost() || Condition.constant().value_or(0) < 0)
        return false;
      for (const AtomId Id : Math.symbolsOf(Condition))
        Next = std::min(Next.value_or(Id), Id);
    }
    return !Next || tryValues(All, *Next, 1) || tryValues(All, *Next, -1);
  }

  Point Found;

private:
  bool tryValues(ArrayRef<Term> All, AtomId Symbol, int64_t Sign) {
    constexpr unsigned MaxTries = 4;
    if (Sign < 0 && Math[Symbol].IsNonNegative)
      return false;
    int64_t From = Sign < 0;
    for (unsigned Try = 0; Try < MaxTries; ++Try) {
      const auto Least = leastFrom(All, Term::product(Symbol, Sign), From);
      if (!Least)
        return false;
      Conditions Rest;
      for (const Term &Condition : All)
        Rest.push_back(Math.substitute(Condition, Symbol, *Least * Sign));
      Found.emplace_back(Symbol, *Least * Sign);
      if (complete(Rest))
        return true;
      Found.pop_back();
      From = *Least + 1;
    }
    return false;
  }

  std::optional<int64_t> leastFrom(ArrayRef<Term> All, const Term &Value,
                                   int64_t From) {
    constexpr int64_t Limit = int64_t{1} << 31;
    const auto MayBeWithin = [&](int64_t Width) {
      Conditions Narrowed{Value - From, From + Width - 1 - Value};
      llvm::append_range(Narrowed, All);
      return --Budget > 0 && !contradict(Math, Narrowed);
    };
    if (MayBeWithin(1))
      return From;
    if (!MayBeWithin(Limit))
      return std::nullopt;
    int64_t Width = 2;
    for (; Width < Limit && !MayBeWithin(Width); Width *= 2)
      ;
    while ((Width /= 2) > 0)
      if (!MayBeWithin(Width))
        From += Width;
    return From;
  }

  Algebra &Math;
  int Budget = 400;
};

} // namespace

Term valueAt(Algebra &Math, Term T, const Point &At) {
  for (const auto &[Symbol, Value] : At)
    T = Math.substitute(T, Symbol, Value);
  return T;
}

bool contradict(Algebra &Math, ArrayRef<Term> All) {
  SmallVector<int64_t, 128> Key;
  for (const Term &Each : All) {
    Key.append(
        {Each.isLost() ? -1 : int64_t(Each.monomials().size()), Each.offset()});
    for (const Monomial &M : Each.monomials()) {
      Key.append({int64_t(M.Factors.size()), M.Coefficient});
      llvm::append_range(Key, M.Factors);
    }
  }
  const auto [Entry, IsNew] = Math.Contradictions.try_emplace(StringRef(
      reinterpret_cast<const char *>(Key.data()), Key.size_in_bytes()));
  auto &[Contradict, Effort] = Entry->second;
  if (IsNew) {
    const int64_t Before = Math.Effort;
    unsigned Budget = MaxCases;
    Contradict = contradictByCases(Math, All, Budget);
    Effort = std::exchange(Math.Effort, Before) - Before;
  }
  Math.Effort += Effort;
  return Contradict;
}

bool imply(Algebra &Math, ArrayRef<Term> Facts, const Term &Goal) {
  if (Goal.isLost())
    return false;
  if (Math.isNonNegative(Goal) || llvm::is_contained(Facts, Goal))
    return true;
  Conditions All{negated(Goal)};
  llvm::append_range(All, Facts);
  return contradict(Math, All);
}

Term settle(Algebra &Math, ArrayRef<Term> Facts, const Term &T) {
  return takeBranches(Math, T, [&](const Term &Test) -> std::optional<bool> {
    if (imply(Math, Facts, Test))
      return true;
    if (imply(Math, Facts, negated(Test)))
      return false;
    return std::nullopt;
  });
}

std::optional<Point> findExample(Algebra &Math, ArrayRef<Term> All) {
  ExampleSearch Search(Math);
  if (Search.complete(All))
    return std::move(Search.Found);
  return std::nullopt;
}

} // namespace clang::tidy::gpu::indices
