#include "checks/analysis/indices/arithmetic/Equations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace clang::tidy::gpu::indices {
namespace {

class EquationSolver {
public:
  EquationSolver(Algebra &Math, llvm::function_ref<bool(AtomId)> IsTwin)
      : Math(Math), IsTwin(IsTwin) {}

  void solve(Conditions Zeros, Solution Partial, bool MayCarry) {
    // A remainder waits for an equation that makes the quotients equal.
    Conditions Waiting, Known;
    while (!Zeros.empty()) {
      const Term Zero = valueAt(Math, Zeros.pop_back_val(), Partial.Solved);
      if (Zero == 0)
        continue;
      if (isNeverZero(Zero))
        return;
      bool Waits = false;
      if (const std::optional<Rows> Split = rowsOf(Zero, Known, Waits)) {
        // The last of one row is next to the first of the next: `a[i + 1]`.
        if (const int64_t Offset = Split->Column.offset(); MayCarry && Offset) {
          const int Carry = Offset > 0 ? 1 : -1;
          Conditions Carried = Waiting;
          llvm::append_range(Carried, Zeros);
          Carried.append(
              {Split->Row + Carry, Split->Column - Split->Stride * Carry});
          solve(std::move(Carried), Partial, false);
        }
        Zeros.append({Split->Row, Split->Column});
      } else if (Waits) {
        Waiting.push_back(Zero);
        continue;
      } else if (!eliminate(Zero, Partial)) {
        Partial.Rest.append({Zero, -Zero});
        Known.append({Zero, -Zero});
      }
      Zeros.insert(Zeros.begin(), Waiting.begin(), Waiting.end());
      Waiting.clear();
    }
    for (const Term &Zero : Waiting)
      Partial.Rest.append({Zero, -Zero});
    for (Term &Each : Partial.Rest)
      Each = valueAt(Math, Each, Partial.Solved);
    Found.insert(Found.begin(), std::move(Partial));
  }

  SmallVector<Solution, 1> Found;

private:
  /// Stride * Row + Column.
  struct Rows {
    Term Stride, Row, Column;
  };

  bool isNeverZero(const Term &Zero) {
    return Math.isNonNegative(Zero - 1) || Math.isNonNegative(-Zero - 1) ||
           Zero.tightened() != -(-Zero).tightened();
  }

  bool varies(AtomId Id) {
    return Math.mentions(Term::product(Id), Atom::Kind::Index);
  }

  bool hasBothThreads(const Term &T) {
    const auto Symbols = Math.symbolsOf(T);
    return llvm::any_of(Symbols, IsTwin) &&
           llvm::any_of(Symbols, [&](AtomId Id) {
             return Math[Id].Is == Atom::Kind::Index && !IsTwin(Id);
           });
  }

  bool hasConstantBounds(const Term &T) {
    return llvm::all_of(Math.symbolsOf(T), [&](AtomId Id) {
      const Atom &Of = Math[Id];
      return Of.Least && Of.Least->constant() && Of.Greatest &&
             Of.Greatest->constant();
    });
  }

  /// `i % n` is `i - n * (i / n)`. Whether \p One has such a quotient and \p
  /// Other its `i`, which outgrows any stride.
  bool tearsRemainder(const Term &One, const Term &Other) {
    for (const AtomId Quotient : varyingFactorsOf(One))
      for (const AtomId Each : varyingFactorsOf(Other))
        if (const auto [Slope, Divisor] = slopeOf(Math[Quotient], Each);
            Slope != 0 && Other.factorOut(Each).first * Divisor +
                                  Other.factorOut(Quotient).first * Slope !=
                              0)
          return true;
    return false;
  }

  SmallVector<AtomId, 8> varyingFactorsOf(const Term &T) {
    SmallVector<AtomId, 8> Found;
    for (const Monomial &M : T.monomials())
      llvm::copy_if(M.Factors, std::back_inserter(Found),
                    [&](AtomId Id) { return varies(Id); });
    return Found;
  }

  /// How a quotient grows with an atom, as a fraction. `i / (nx * ny)` grows
  /// with `i / nx` too.
  std::pair<Term, Term> slopeOf(const Atom &Quotient, AtomId By) {
    if (Quotient.Is != Atom::Kind::Quotient || Quotient.Operands[1] == 1)
      return {0, 1};
    if (const Atom &Finer = Math[By]; Finer.Is == Atom::Kind::Quotient &&
                                      Finer.Operands[0] == Quotient.Operands[0])
      if (const auto [Ratio, Rest] =
              Quotient.Operands[1].divideBy(Finer.Operands[1]);
          Rest == 0 && Ratio != 1)
        return {1, Ratio};
    return {Quotient.Operands[0].factorOut(By).first, Quotient.Operands[1]};
  }

  /// The least stride first. Sets \p Waits if it would take a row that is not
  /// among the \p Known zeros.
  std::optional<Rows> rowsOf(const Term &Zero, ArrayRef<Term> Known,
                             bool &Waits) {
    SmallVector<Monomial, 4> Strides;
    for (const Monomial &M : Zero.monomials()) {
      SmallVector<AtomId> Fixed;
      llvm::copy_if(M.Factors, std::back_inserter(Fixed),
                    [&](AtomId Id) { return !varies(Id); });
      const Monomial Stride{FactorList(Fixed), std::abs(M.Coefficient)};
      if (Stride.Factors.size() < M.Factors.size() &&
          (!Stride.Factors.empty() || Stride.Coefficient > 1))
        Strides.push_back(Stride);
    }
    llvm::stable_sort(Strides, [](const Monomial &A, const Monomial &B) {
      return std::pair(A.Factors.size(), A.Coefficient) <
             std::pair(B.Factors.size(), B.Coefficient);
    });
    for (const Monomial &Each : Strides) {
      const Term Stride = Term::product(Each.Factors, Each.Coefficient);
      auto [Row, Column] = Zero.divideBy(Stride);
      if (Each.Factors.empty() && 2 * Column.offset() > Each.Coefficient) {
        Row = Row + 1;
        Column = Column - Stride;
      }
      if (tearsRemainder(Column, Row))
        continue;
      if (tearsRemainder(Row, Column)) {
        if (llvm::is_contained(Known, Row))
          return Rows{Stride, 0, Column};
        Waits = true;
        continue;
      }
      const Term Spread = Column - Column.offset();
      if (Each.Factors.empty() && Spread != 0 &&
          !(Math.holdsWithinBounds(Stride - 1 - Spread) &&
            Math.holdsWithinBounds(Stride - 1 + Spread)) &&
          (hasConstantBounds(Spread) || !hasBothThreads(Row)))
        continue;
      if (Each.Factors.empty() || Column == 0 || hasBothThreads(Row))
        return Rows{Stride, Row, Column};
    }
    return std::nullopt;
  }

  bool eliminate(const Term &Zero, Solution &Partial) {
    for (const Monomial &M : llvm::reverse(Zero.monomials())) {
      const AtomId Id = M.Factors[0];
      if (M.Factors.size() != 1 || std::abs(M.Coefficient) != 1 ||
          Math[Id].Is != Atom::Kind::Index)
        continue;
      const Term Value = Term::product(Id) - Zero * M.Coefficient;
      if (!Math.dependsOn(Value, Id)) {
        Partial.Solved.emplace_back(Id, Value);
        return true;
      }
    }
    return false;
  }

  Algebra &Math;
  llvm::function_ref<bool(AtomId)> IsTwin;
};

} // namespace

SmallVector<Solution, 1> solve(Algebra &Math, ArrayRef<Term> Zeros,
                               llvm::function_ref<bool(AtomId)> IsTwin) {
  EquationSolver Solver(Math, IsTwin);
  Solver.solve(Conditions(Zeros), {}, true);
  return std::move(Solver.Found);
}

} // namespace clang::tidy::gpu::indices
