#include "checks/analysis/indices/arithmetic/Term.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace clang::tidy::gpu::indices {

static constexpr size_t MaxMonomials = 32;

Term Term::product(ArrayRef<AtomId> SortedFactors, int64_t Coefficient) {
  Term Result;
  Result.add(SortedFactors, Coefficient);
  return Result;
}

Term Term::lost() {
  Term Result;
  Result.IsLost = true;
  return Result;
}

void Term::add(ArrayRef<AtomId> Factors, int64_t Coefficient, int64_t Scale) {
  if (IsLost || Coefficient == 0 || Scale == 0)
    return;
  if (Factors.size() > FactorList::MaxDegree) {
    *this = lost();
    return;
  }
  Monomial *Position = nullptr;
  if (!Factors.empty()) {
    const FactorList Added(Factors);
    // Most terms are built in their order.
    Position = Parts.end();
    while (Position != Parts.begin() && !(Position[-1].Factors < Added))
      --Position;
    if (Position == Parts.end() || !(Position->Factors == Added))
      Position = Parts.insert(Position, {Added, 0});
  }
  int64_t &Sum = Factors.empty() ? Offset : Position->Coefficient;
  if (llvm::MulOverflow(Coefficient, Scale, Coefficient) ||
      llvm::AddOverflow(Sum, Coefficient, Sum) || Sum == INT64_MIN ||
      Parts.size() > MaxMonomials)
    *this = lost();
  else if (Sum == 0 && !Factors.empty())
    Parts.erase(Position);
}

std::optional<AtomId> Term::atom() const {
  if (Offset == 0 && Parts.size() == 1 && Parts[0].Coefficient == 1 &&
      Parts[0].Factors.size() == 1)
    return Parts[0].Factors[0];
  return std::nullopt;
}

std::pair<Term, Term> Term::factorOut(AtomId Atom) const {
  Term Coefficient;
  Term Rest = IsLost ? lost() : Term(Offset);
  for (const Monomial &M : Parts) {
    SmallVector<AtomId> Left(M.Factors.begin(), M.Factors.end());
    const auto *Found = llvm::find(Left, Atom);
    const bool HasAtom = Found != Left.end();
    if (HasAtom)
      Left.erase(Found);
    (HasAtom ? Coefficient : Rest).add(Left, M.Coefficient);
  }
  return {Coefficient, Rest};
}

std::pair<Term, Term> Term::divideBy(const Term &Divisor) const {
  const bool IsMonomial = Divisor.Parts.size() == 1 && Divisor.Offset == 0;
  const Monomial By = IsMonomial ? Divisor.Parts[0]
                                 : Monomial{{}, Divisor.constant().value_or(0)};
  if (IsLost || By.Coefficient <= 0)
    return {0, *this};
  Term Quotient;
  Term Rest = Offset;
  if (!IsMonomial) {
    Quotient = llvm::divideFloorSigned(Offset, By.Coefficient);
    Rest = llvm::mod(Offset, By.Coefficient);
  }
  for (const Monomial &M : Parts) {
    SmallVector<AtomId> Left;
    std::set_difference(M.Factors.begin(), M.Factors.end(), By.Factors.begin(),
                        By.Factors.end(), std::back_inserter(Left));
    if (M.Coefficient % By.Coefficient == 0 &&
        Left.size() + By.Factors.size() == M.Factors.size())
      Quotient.add(Left, M.Coefficient / By.Coefficient);
    else
      Rest.add(M.Factors, M.Coefficient);
  }
  return {Quotient, Rest};
}

Term Term::tightened() const {
  int64_t Common = 0;
  for (const Monomial &M : Parts)
    Common = std::gcd(Common, M.Coefficient);
  return Common > 1 ? divideBy(Common).first : *this;
}

void Term::addMultiple(const Term &Other, int64_t Scale) {
  if (Other.IsLost)
    *this = lost();
  add({}, Other.Offset, Scale);
  for (const Monomial &M : Other.Parts)
    add(M.Factors, M.Coefficient, Scale);
}

Term operator*(const Term &A, const Term &B) {
  if (A.IsLost || B.IsLost)
    return Term::lost();
  Term Product;
  Product.add({}, A.Offset, B.Offset);
  for (const Monomial &Right : B.Parts)
    Product.add(Right.Factors, Right.Coefficient, A.Offset);
  for (const Monomial &Left : A.Parts) {
    Product.add(Left.Factors, Left.Coefficient, B.Offset);
    for (const Monomial &Right : B.Parts) {
      SmallVector<AtomId> Factors;
      std::merge(Left.Factors.begin(), Left.Factors.end(),
                 Right.Factors.begin(), Right.Factors.end(),
                 std::back_inserter(Factors));
      Product.add(Factors, Left.Coefficient, Right.Coefficient);
    }
  }
  return Product;
}

static bool operator==(const Monomial &A, const Monomial &B) {
  return A.Coefficient == B.Coefficient && A.Factors == B.Factors;
}

static bool operator<(const Monomial &A, const Monomial &B) {
  return std::tie(A.Coefficient, A.Factors) <
         std::tie(B.Coefficient, B.Factors);
}

bool operator==(const Term &A, const Term &B) {
  return A.Offset == B.Offset && A.IsLost == B.IsLost && A.Parts == B.Parts;
}

bool operator<(const Term &A, const Term &B) {
  return std::tie(A.Offset, A.IsLost, A.Parts) <
         std::tie(B.Offset, B.IsLost, B.Parts);
}

} // namespace clang::tidy::gpu::indices
