// Integer polynomials. What their atoms stand for is the Algebra's business.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <optional>

namespace clang::tidy::gpu::indices {

using AtomId = uint32_t;

/// Sorted, with an atom repeated for its powers.
/// Terms are copied all the time, so it lies wholly in its own bytes.
class FactorList {
public:
  static constexpr size_t MaxDegree = 6;

  FactorList() = default;
  explicit FactorList(ArrayRef<AtomId> Sorted) : Count(Sorted.size()) {
    llvm::copy(Sorted, Atoms.begin());
  }

  operator ArrayRef<AtomId>() const { return {begin(), end()}; }
  const AtomId *begin() const { return Atoms.data(); }
  const AtomId *end() const { return begin() + Count; }
  size_t size() const { return Count; }
  bool empty() const { return Count == 0; }
  AtomId operator[](size_t Index) const { return Atoms[Index]; }
  AtomId back() const { return Atoms[Count - 1]; }

  bool operator==(const FactorList &Other) const {
    return Count == Other.Count && Atoms == Other.Atoms;
  }
  bool operator<(const FactorList &Other) const {
    return std::lexicographical_compare(begin(), end(), Other.begin(),
                                        Other.end());
  }

private:
  std::array<AtomId, MaxDegree> Atoms{};
  uint8_t Count = 0;
};

struct Monomial {
  FactorList Factors;
  int64_t Coefficient;
};

class Term {
public:
  Term(int64_t Value = 0) : Offset(Value) {}
  static Term product(ArrayRef<AtomId> SortedFactors, int64_t Coefficient = 1);
  /// Stands for what overflowed or grew too large. Nothing is proved of it.
  static Term lost();

  bool isLost() const { return IsLost; }
  std::optional<int64_t> constant() const {
    return Parts.empty() && !IsLost ? std::optional(Offset) : std::nullopt;
  }
  /// The atom, if the term is nothing else.
  std::optional<AtomId> atom() const;
  int64_t offset() const { return Offset; }
  ArrayRef<Monomial> monomials() const { return Parts; }

  /// {C, R} such that the term is C * Atom + R, and R has no factor Atom.
  std::pair<Term, Term> factorOut(AtomId Atom) const;
  /// {Q, R} such that the term is Q * Divisor + R, where Q takes the monomials
  /// that divide exactly.
  std::pair<Term, Term> divideBy(const Term &Divisor) const;
  /// With coprime coefficients, and non-negative for just the same integers.
  Term tightened() const;

  void addMultiple(const Term &Other, int64_t Scale);

  friend Term operator*(const Term &A, const Term &B);
  friend bool operator==(const Term &A, const Term &B);
  friend bool operator<(const Term &A, const Term &B);

private:
  void add(ArrayRef<AtomId> Factors, int64_t Coefficient, int64_t Scale = 1);

  /// Sorted by their factors.
  SmallVector<Monomial, 2> Parts;
  int64_t Offset;
  bool IsLost = false;
};

inline Term operator+(Term A, const Term &B) {
  A.addMultiple(B, 1);
  return A;
}
inline Term operator-(Term A, const Term &B) {
  A.addMultiple(B, -1);
  return A;
}
inline Term operator-(const Term &A) { return Term() - A; }
inline bool operator!=(const Term &A, const Term &B) { return !(A == B); }

/// A condition is a term, and holds where the term is not negative.
inline Term negated(const Term &Condition) { return Term(-1) - Condition; }

} // namespace clang::tidy::gpu::indices
