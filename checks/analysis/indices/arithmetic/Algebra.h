// The atoms that terms are made of: symbols, quotients and choices.
#pragma once

#include "checks/analysis/indices/arithmetic/Term.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <map>
#include <string>

namespace clang::tidy::gpu::indices {

using Conditions = SmallVector<Term, 4>;

/// The indices that a value may depend on, a bit for each.
using Sway = uint64_t;
/// Set where that is not known.
constexpr Sway AnySway = Sway{1} << 63;

struct Atom {
  enum class Kind : uint8_t {
    /// Unknown, and the same throughout a launch.
    Size,
    /// Takes every value of its range in a launch.
    Index,
    /// Unknown, and it may depend on the indices.
    Data,
    /// Operands[0] / Operands[1], rounded down; the divisor is positive.
    Quotient,
    /// Operands[0] >= 0 ? Operands[1] : Operands[2].
    Choice,
  };

  Kind Is;
  SmallVector<Term, 0> Operands;
  bool IsNonNegative = false;
  /// Of an index: bounds that hold wherever it is in use.
  std::optional<Term> Least, Greatest;
  std::string Name;
  /// The symbols in it, at any depth, sorted.
  SmallVector<AtomId, 2> Symbols;
  unsigned Depth = 0;
  /// Of an index or of data.
  Sway Sways = AnySway;
  /// Of data: it is an element as it was read, and not computed.
  bool IsElement = false;
};

class Algebra {
public:
  Term symbol(Atom::Kind Is, bool IsNonNegative = false);
  Atom &operator[](AtomId Id) { return Atoms[Id]; }

  Term choice(const Term &Condition, const Term &Then, const Term &Else);
  Term floorQuotient(const Term &Dividend, const Term &Divisor);
  /// Rounded towards zero, as in C++.
  Term quotient(const Term &Dividend, const Term &Divisor);
  /// An atom that stands for all of \p Sum, and keeps products with it short.
  Term grouped(const Term &Sum) {
    return compound(Atom::Kind::Quotient, {Sum, 1});
  }
  /// The same if \p Sum has been grouped before, else itself.
  Term asGrouped(const Term &Sum) const;
  Term minimum(const Term &A, const Term &B) { return choice(B - A, A, B); }
  Term maximum(const Term &A, const Term &B) { return choice(A - B, A, B); }

  Term both(const Term &A, const Term &B) { return choice(A, B, -1); }
  Term either(const Term &A, const Term &B) { return choice(A, 0, B); }
  Term isZero(const Term &T) { return both(T, -T); }
  /// Appends simpler conditions that together say the same.
  void addConjuncts(const Term &Condition, SmallVectorImpl<Term> &Into);

  /// Sorted, so outer indices come before inner ones.
  SmallVector<AtomId, 4> symbolsOf(const Term &T) const;
  bool mentions(const Term &T, Atom::Kind Is) const;
  bool dependsOn(const Term &T, AtomId Symbol) const;
  Sway swayOf(const Term &T) const;
  /// By the signs of its parts alone.
  bool isNonNegative(const Term &T) const;
  /// By the bounds of its indices alone: a quick test that most accesses pass.
  bool holdsWithinBounds(Term Condition) const;

  /// Rebuilds \p T with the atoms, at any depth, that \p Rule gives a term for.
  Term rewrite(const Term &T,
               llvm::function_ref<std::optional<Term>(AtomId)> Rule);
  Term substitute(const Term &T, AtomId Replaced, const Term &By);

  std::string print(const Term &T) const;

  /// Counts the steps of all reasoning so far, which a search is limited by.
  /// Unlike time, it is the same on every machine.
  int64_t Effort = 0;
  /// By their bytes: whether some conditions contradict, and what effort that
  /// took. A kernel asks the same of each array that it indexes alike.
  llvm::StringMap<std::pair<bool, int64_t>> Contradictions;

private:
  bool anySymbolOf(const Term &T, llvm::function_ref<bool(AtomId)> Test) const;
  Term compound(Atom::Kind Is, SmallVector<Term, 0> Operands);
  std::string print(AtomId Id, bool IsAlone) const;

  std::deque<Atom> Atoms;
  std::map<SmallVector<Term, 0>, AtomId> Compounds;
};

} // namespace clang::tidy::gpu::indices
