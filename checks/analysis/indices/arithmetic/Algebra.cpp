#include "checks/analysis/indices/arithmetic/Algebra.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu::indices {

static constexpr unsigned MaxAtomDepth = 16;

Term Algebra::symbol(Atom::Kind Is, bool IsNonNegative) {
  const auto Id = static_cast<AtomId>(Atoms.size());
  Atoms.push_back({Is, {}, IsNonNegative});
  Atoms.back().Symbols.push_back(Id);
  return Term::product(Id);
}

Term Algebra::compound(Atom::Kind Is, SmallVector<Term, 0> Operands) {
  if (const auto Known = Compounds.find(Operands); Known != Compounds.end())
    return Term::product(Known->second);
  Atom Made{Is, Operands};
  for (const Term &Operand : Operands) {
    llvm::append_range(Made.Symbols, symbolsOf(Operand));
    for (const Monomial &M : Operand.monomials())
      for (const AtomId Factor : M.Factors)
        Made.Depth = std::max(Made.Depth, Atoms[Factor].Depth + 1);
    if (Operand.isLost() || Made.Depth > MaxAtomDepth)
      return Term::lost();
  }
  llvm::sort(Made.Symbols);
  Made.Symbols.erase(llvm::unique(Made.Symbols), Made.Symbols.end());
  Made.IsNonNegative =
      Is == Atom::Kind::Quotient
          ? isNonNegative(Operands[0])
          : isNonNegative(Operands[1]) && isNonNegative(Operands[2]);
  const auto Id = static_cast<AtomId>(Atoms.size());
  Atoms.push_back(std::move(Made));
  Compounds.emplace(std::move(Operands), Id);
  return Term::product(Id);
}

Term Algebra::choice(const Term &Condition, const Term &Then,
                     const Term &Else) {
  if (Then == Else || isNonNegative(Condition))
    return Then;
  if (isNonNegative(negated(Condition)))
    return Else;
  if (Condition.isLost())
    return Condition;
  // One spelling for a condition and its opposite.
  if (Condition.monomials().back().Coefficient < 0)
    return choice(negated(Condition), Else, Then);
  return compound(Atom::Kind::Choice, {Condition.tightened(), Then, Else});
}

Term Algebra::floorQuotient(const Term &Dividend, const Term &Divisor) {
  if (Divisor.constant().value_or(1) <= 0)
    return Term::lost();
  if (Dividend == Divisor && !Divisor.isLost())
    return 1;
  const auto [Whole, Rest] = Dividend.divideBy(Divisor);
  if (Rest == 0 || (Rest.constant() && Divisor.constant()))
    return Whole;
  // `(block * 256 + thread) / 256` is the same for all threads of a block.
  if (const std::optional<AtomId> Index = Rest.atom();
      Index && Atoms[*Index].Is == Atom::Kind::Index && isNonNegative(Rest) &&
      holdsWithinBounds(Divisor - 1 - Rest))
    return Whole;
  // `i / nx / ny` is `i / (nx * ny)`.
  if (const std::optional<AtomId> Inner = Rest.atom();
      Inner && Atoms[*Inner].Is == Atom::Kind::Quotient &&
      Atoms[*Inner].Operands[1] != 1)
    return Whole + floorQuotient(Atoms[*Inner].Operands[0],
                                 Atoms[*Inner].Operands[1] * Divisor);
  return Whole + compound(Atom::Kind::Quotient, {Rest, Divisor});
}

Term Algebra::quotient(const Term &Dividend, const Term &Divisor) {
  const Term Down = floorQuotient(Dividend, Divisor);
  return isNonNegative(Dividend)
             ? Down
             : choice(Dividend, Down, -floorQuotient(-Dividend, Divisor));
}

void Algebra::addConjuncts(const Term &Condition, SmallVectorImpl<Term> &Into) {
  if (Condition.constant().value_or(-1) >= 0)
    return;
  for (const Monomial &M : Condition.monomials()) {
    const Atom &First = Atoms[M.Factors[0]];
    if (M.Factors.size() != 1 || First.Is != Atom::Kind::Choice)
      continue;
    const Term Rest = Condition - Term::product(M.Factors, M.Coefficient);
    const Term Then = Rest + First.Operands[1] * M.Coefficient;
    const Term Else = Rest + First.Operands[2] * M.Coefficient;
    const bool NeedsThen = isNonNegative(negated(Else));
    if (NeedsThen || isNonNegative(negated(Then))) {
      addConjuncts(NeedsThen ? First.Operands[0] : negated(First.Operands[0]),
                   Into);
      return addConjuncts(NeedsThen ? Then : Else, Into);
    }
  }
  Into.push_back(Condition.tightened());
}

SmallVector<AtomId, 4> Algebra::symbolsOf(const Term &T) const {
  SmallVector<AtomId, 4> Symbols;
  for (const Monomial &M : T.monomials())
    for (const AtomId Factor : M.Factors)
      llvm::append_range(Symbols, Atoms[Factor].Symbols);
  llvm::sort(Symbols);
  Symbols.erase(llvm::unique(Symbols), Symbols.end());
  return Symbols;
}

bool Algebra::anySymbolOf(const Term &T,
                          llvm::function_ref<bool(AtomId)> Test) const {
  for (const Monomial &M : T.monomials())
    for (const AtomId Factor : M.Factors)
      if (llvm::any_of(Atoms[Factor].Symbols, Test))
        return true;
  return false;
}

bool Algebra::mentions(const Term &T, Atom::Kind Is) const {
  return anySymbolOf(T, [&](AtomId Id) { return Atoms[Id].Is == Is; });
}

bool Algebra::dependsOn(const Term &T, AtomId Symbol) const {
  return anySymbolOf(T, [&](AtomId Id) { return Id == Symbol; });
}

Sway Algebra::swayOf(const Term &T) const {
  Sway All = T.isLost() ? AnySway : 0;
  anySymbolOf(T, [&](AtomId Id) {
    if (Atoms[Id].Is != Atom::Kind::Size)
      All |= Atoms[Id].Sways;
    return false;
  });
  return All;
}

Term Algebra::asGrouped(const Term &Sum) const {
  if (Sum.monomials().size() < 2)
    return Sum;
  const auto Known = Compounds.find({Sum, 1});
  return Known == Compounds.end() ? Sum : Term::product(Known->second);
}

bool Algebra::isNonNegative(const Term &T) const {
  return !T.isLost() && T.offset() >= 0 &&
         llvm::all_of(T.monomials(), [&](const Monomial &M) {
           return M.Coefficient > 0 && llvm::all_of(M.Factors, [&](AtomId Id) {
                    return Atoms[Id].IsNonNegative;
                  });
         });
}

bool Algebra::holdsWithinBounds(Term Condition) const {
  while (!isNonNegative(Condition)) {
    std::optional<AtomId> Innermost;
    for (const Monomial &M : Condition.monomials())
      if (Atoms[M.Factors.back()].Is == Atom::Kind::Index)
        Innermost = std::max(Innermost.value_or(0), M.Factors.back());
    if (!Innermost)
      return false;
    const auto [Coefficient, Rest] = Condition.factorOut(*Innermost);
    const bool Rises = isNonNegative(Coefficient);
    const std::optional<Term> &Worst =
        Rises ? Atoms[*Innermost].Least : Atoms[*Innermost].Greatest;
    if (!Worst || (!Rises && !isNonNegative(-Coefficient)))
      return false;
    Condition = Coefficient * *Worst + Rest;
  }
  return true;
}

namespace {

/// Each step gives nothing where it leaves its part as it is, as most do.
class Rewriter {
public:
  Rewriter(Algebra &Math, llvm::function_ref<std::optional<Term>(AtomId)> Rule)
      : Math(Math), Rule(Rule) {}

  std::optional<Term> term(const Term &Whole) {
    bool Changes = false;
    for (const Monomial &M : Whole.monomials()) {
      ++Math.Effort;
      for (const AtomId Factor : M.Factors)
        Changes |= changes(Factor);
    }
    if (!Changes)
      return std::nullopt;
    Term Sum = Whole.offset();
    for (const Monomial &M : Whole.monomials()) {
      Term Product = valueOf(M.Factors[0]);
      for (const AtomId Factor : llvm::drop_begin(M.Factors))
        Product = Product * valueOf(Factor);
      Sum.addMultiple(Product, M.Coefficient);
    }
    return Sum;
  }

private:
  static constexpr unsigned Same = ~0U;

  bool changes(AtomId Id) {
    if (const auto Known = Done.find(Id); Known != Done.end())
      return Known->second != Same;
    std::optional<Term> New = atom(Id);
    const bool Changes = New && New->atom() != Id;
    Done[Id] = Changes ? Values.size() : Same;
    if (Changes)
      Values.push_back(std::move(*New));
    return Changes;
  }

  Term valueOf(AtomId Id) const {
    const unsigned Index = Done.at(Id);
    return Index == Same ? Term::product(Id) : Values[Index];
  }

  std::optional<Term> atom(AtomId Id) {
    if (std::optional<Term> Replacement = Rule(Id))
      return Replacement;
    const Atom &Old = Math[Id];
    SmallVector<std::optional<Term>, 3> New;
    for (const Term &Operand : Old.Operands)
      New.push_back(term(Operand));
    if (llvm::count(New, std::nullopt) == llvm::size(New))
      return std::nullopt;
    const auto Operand = [&](size_t I) -> const Term & {
      return New[I] ? *New[I] : Old.Operands[I];
    };
    return Old.Is == Atom::Kind::Choice
               ? Math.choice(Operand(0), Operand(1), Operand(2))
               : Math.floorQuotient(Operand(0), Operand(1));
  }

  Algebra &Math;
  llvm::function_ref<std::optional<Term>(AtomId)> Rule;
  llvm::SmallDenseMap<AtomId, unsigned, 32> Done;
  SmallVector<Term, 4> Values;
};

} // namespace

Term Algebra::rewrite(const Term &T,
                      llvm::function_ref<std::optional<Term>(AtomId)> Rule) {
  return Rewriter(*this, Rule).term(T).value_or(T);
}

Term Algebra::substitute(const Term &T, AtomId Replaced, const Term &By) {
  const ArrayRef<AtomId> Needed = Atoms[Replaced].Symbols;
  return rewrite(T, [&](AtomId Id) -> std::optional<Term> {
    if (Id == Replaced)
      return By;
    // An atom is younger than its parts, and has all their symbols.
    if (Id < Replaced ||
        !std::includes(Atoms[Id].Symbols.begin(), Atoms[Id].Symbols.end(),
                       Needed.begin(), Needed.end()))
      return Term::product(Id);
    return std::nullopt;
  });
}

std::string Algebra::print(AtomId Id, bool IsAlone) const {
  const Atom &Of = Atoms[Id];
  if (Of.Operands.empty())
    return Of.Name.empty() ? "?" : Of.Name;
  if (Of.Is == Atom::Kind::Quotient && Of.Operands[1] == 1)
    return IsAlone ? print(Of.Operands[0]) : "(" + print(Of.Operands[0]) + ")";
  const auto Operand = [&](const Term &T) {
    const auto Single = T.atom();
    return Single         ? print(*Single, false)
           : T.constant() ? print(T)
                          : "(" + print(T) + ")";
  };
  const std::string Text =
      Of.Is == Atom::Kind::Quotient
          ? Operand(Of.Operands[0]) + " / " + Operand(Of.Operands[1])
          : print(Of.Operands[0]) + " >= 0 ? " + Operand(Of.Operands[1]) +
                " : " + Operand(Of.Operands[2]);
  return IsAlone ? Text : "(" + Text + ")";
}

std::string Algebra::print(const Term &T) const {
  if (T.isLost())
    return "?";
  SmallVector<Monomial, 4> Ordered(T.monomials());
  if (T.offset() != 0 || Ordered.empty())
    Ordered.push_back({{}, T.offset()});
  std::stable_partition(Ordered.begin(), Ordered.end(),
                        [](const Monomial &M) { return M.Coefficient > 0; });
  std::string Text;
  for (const Monomial &M : Ordered) {
    SmallVector<std::string, 3> Factors;
    if (std::abs(M.Coefficient) != 1 || M.Factors.empty())
      Factors.push_back(std::to_string(std::abs(M.Coefficient)));
    for (const AtomId Factor : M.Factors)
      Factors.push_back(print(Factor, T.atom().has_value()));
    if (M.Coefficient < 0)
      Text += Text.empty() ? "-" : " - ";
    else if (!Text.empty())
      Text += " + ";
    Text += llvm::join(Factors, " * ");
  }
  return Text;
}

} // namespace clang::tidy::gpu::indices
