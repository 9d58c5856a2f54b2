// Tests the reasoning of gpu-index-range on its own, with no source code in
// between: worked examples, then random conditions against enumeration.
#include "checks/analysis/indices/arithmetic/Witness.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <functional>
#include <random>

using namespace clang::tidy::gpu::indices;

static unsigned Failures = 0;

static void expect(bool Holds, const llvm::Twine &What) {
  if (!Holds) {
    llvm::errs() << "failed: " << What << "\n";
    ++Failures;
  }
}

namespace {

struct Symbols {
  Term named(Atom::Kind Is, llvm::StringRef Name) {
    const Term Made = Math.symbol(Is);
    Math[Made.monomials()[0].Factors[0]].Name = Name;
    return Made;
  }

  Algebra Math;
  Term N = named(Atom::Kind::Size, "n");
  Term M = named(Atom::Kind::Size, "m");
  Term I = named(Atom::Kind::Index, "i");
  Term J = named(Atom::Kind::Index, "j");
  Term Mask = named(Atom::Kind::Data, "mask");
};

/// A term together with a way to compute it that owes nothing to the Algebra.
struct Sample {
  Term Symbolic;
  std::function<int64_t(int64_t N, int64_t I, int64_t J)> Compute;
};

class Sampler {
public:
  Sampler(Symbols &S, std::mt19937 &Random) : S(S), Random(Random) {}

  Sample draw(unsigned Depth) {
    const int64_t Small = static_cast<int64_t>(Random() % 7) - 3;
    const unsigned Kind = Random() % (Depth == 0 ? 4 : 11);
    if (Kind < 4) {
      const std::array<Term, 4> Leaves{S.N, S.I, S.J, 0};
      return {Leaves[Kind] + Small, [=](int64_t N, int64_t I, int64_t J) {
                return std::array<int64_t, 4>{N, I, J, 0}[Kind] + Small;
              }};
    }
    const Sample A = draw(Depth - 1);
    const Sample B = draw(Depth - 1);
    const auto Combine = [&](const Term &Whole, auto Operation) -> Sample {
      return {Whole, [=](int64_t N, int64_t I, int64_t J) {
                return Operation(A.Compute(N, I, J), B.Compute(N, I, J));
              }};
    };
    const int64_t Divisor = std::abs(Small) + 1;
    switch (Kind) {
    case 4:
      return Combine(A.Symbolic + B.Symbolic, std::plus<>());
    case 5:
      return Combine(A.Symbolic * B.Symbolic, std::multiplies<>());
    case 6:
      return Combine(S.Math.quotient(A.Symbolic, Divisor),
                     [=](int64_t X, int64_t) { return X / Divisor; });
    case 7:
      return Combine(S.Math.minimum(A.Symbolic, B.Symbolic),
                     [](int64_t X, int64_t Y) { return std::min(X, Y); });
    case 8:
      return Combine(
          S.Math.choice(S.Math.isZero(A.Symbolic - B.Symbolic), 0, -1),
          [](int64_t X, int64_t Y) { return X == Y ? 0 : -1; });
    default:
      return Combine(A.Symbolic - B.Symbolic, std::minus<>());
    }
  }

private:
  Symbols &S;
  std::mt19937 &Random;
};

} // namespace

static void testTerms() {
  Symbols S;
  expect((S.N + 1) * (S.N - 1) == S.N * S.N - 1, "terms have one form");
  expect((S.N * INT64_MAX * 2).isLost(), "overflow loses a term");
  expect((S.N * 4 - 6).tightened() == S.N - 2, "4n >= 6 means n >= 2");
  expect(S.Math.quotient(-7, 2) == -3, "a quotient rounds towards zero");
  expect(S.Math.floorQuotient(S.N * S.M * 4, S.M * 2) == S.N * 2,
         "exact division leaves no quotient");
  expect(S.Math.print(S.I * 2 - S.N - 1) == "2 * i - n - 1", "printing");
}

static void testProofs() {
  Symbols S;
  const Conditions Cells{S.I, S.N - 1 - S.I, S.J, S.M - 1 - S.J};
  expect(imply(S.Math, Cells, S.N * S.M - 1 - (S.I * S.M + S.J)),
         "a flattened index is below the product");
  expect(!imply(S.Math, Cells, S.M - 1 - S.I), "sizes are unrelated");
  expect(!imply(S.Math, Cells, Term::lost()), "nothing lost is proved");
  expect(imply(S.Math, {S.N}, S.Math.quotient(S.N + 63, 64) * 64 - S.N),
         "a rounded grid covers its array");
  expect(!findExample(S.Math, {S.Math.isZero(S.I * 2 - S.J * 2 - 1)}),
         "no integers differ by a half");
}

static void testWitnesses() {
  Symbols S;
  const auto IndexAt = [&](const Conditions &Guards, const Term &Fault) {
    const auto Found =
        findWitness(S.Math, {{S.I, S.N - 1 - S.I}, Guards}, Fault);
    return Found ? S.Math.print(valueAt(S.Math, S.I, Found->At)) : "none";
  };
  expect(IndexAt({}, -S.I) == "0", "i - 1 is below the start");
  expect(IndexAt({S.I - 1}, -S.I) == "none", "a guard keeps it inside");
  expect(IndexAt({S.I - 1}, S.I + 1 - S.N) == "n - 1", "one side is guarded");
  expect(IndexAt({}, S.I - S.M) == "none", "the extent may be large enough");
  expect(IndexAt({S.Mask}, -S.I) == "none", "data may keep it off the edge");
  expect(IndexAt({S.M}, -S.I) == "none", "a switch may be off");
  expect(IndexAt({S.I - S.N}, S.I - S.N) == "none", "dead code is no fault");
}

/// As in a stencil whose wrapper takes one flat index apart again.
static void testEffort() {
  Symbols S;
  const Term Start = S.named(Atom::Kind::Size, "start");
  const Term Rows = S.N - Start + 1;
  const Term Row = S.Math.quotient(S.I, S.M);
  const Reach Way{{S.I, Rows * S.M - 1 - S.I, S.M - 1}, {}};
  expect(!findWitness(S.Math, Way, -(Row + Start)), "there may be ghost cells");
  expect(S.Math.Effort < 500, "and that needs no search");
}

static void testAgainstEnumeration() {
  constexpr int64_t Limit = 6;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 Random(1);
  unsigned Refuted = 0;
  unsigned Proved = 0;
  for (unsigned Round = 0; Round < 1000; ++Round) {
    Symbols S;
    Sampler Draw(S, Random);
    const Sample Guard = Draw.draw(2);
    const Sample Fault = Draw.draw(2);
    const Reach Way{{S.I, S.N - 1 - S.I, S.J, 2 - S.J}, {Guard.Symbolic}};
    Conditions All{Guard.Symbolic, Fault.Symbolic};
    llvm::append_range(All, Way.Ranges);
    const bool IsRefuted = contradict(S.Math, All);
    const bool IsProved = findWitness(S.Math, Way, Fault.Symbolic).has_value();
    Refuted += IsRefuted;
    Proved += IsProved;
    const std::string Case = S.Math.print(Guard.Symbolic) + " >= 0, " +
                             S.Math.print(Fault.Symbolic) + " >= 0";

    if (const auto Example = findExample(S.Math, All)) {
      const auto At = [&](const Term &T) {
        return valueAt(S.Math, T, *Example).offset();
      };
      expect(Guard.Compute(At(S.N), At(S.I), At(S.J)) >= 0 &&
                 Fault.Compute(At(S.N), At(S.I), At(S.J)) >= 0,
             "the example meets " + Case);
    }
    for (int64_t N = 1; N <= Limit; ++N) {
      bool Reaches = false;
      bool Faults = false;
      for (int64_t I = 0; I < N; ++I)
        for (int64_t J = 0; J <= 2; ++J) {
          const bool Passes = Guard.Compute(N, I, J) >= 0;
          Reaches |= Passes;
          Faults |= Passes && Fault.Compute(N, I, J) >= 0;
        }
      expect(!IsRefuted || !Faults, "nothing meets " + Case);
      expect(!IsProved || Faults == Reaches, "every size meets " + Case);
    }
  }
  expect(Refuted > 100 && Proved > 100, "many cases are decided");
}

int main() {
  testTerms();
  testProofs();
  testWitnesses();
  testEffort();
  testAgainstEnumeration();
  return Failures == 0 ? 0 : 1;
}
