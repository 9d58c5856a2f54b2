#include "checks/index-range/Explanation.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu::indices {
namespace {

class Explainer {
public:
  Explainer(Run &Ran, const Access &At, const Witness &Proof,
            const ASTContext &Context)
      : Ran(Ran), Math(Ran.Math), At(At), Proof(Proof), Context(Context),
        Index(settle(Math, Proof.Facts, At.Index)) {}

  OutOfRange explain() {
    OutOfRange Found{At.From, At.Written->getBeginLoc(), sourceOf(At.Array),
                     At.Dimension};
    Found.Origin = At.Origin;
    addCalls(Found);
    // A helper's parameters say less than the kernel's indices do.
    const bool IsSpelled = At.Written->getType()->isIntegerType() &&
                           (Found.Calls.empty() || !isPlain(Index));
    Found.Index = IsSpelled ? sourceOf(At.Written) : print(Index);
    const Term Begin = there(At.Bounds.Begin);
    const Term End = there(At.Bounds.End);
    Term Value = there(Index);
    for (const Term &Edge : {Begin - 1, End})
      if (isNamed(Edge) && imply(Math, Proof.Facts, Math.isZero(Value - Edge)))
        Value = Edge;
    Found.Value = print(Value);
    Found.Witness = coordinates();
    Found.First = print(Begin);
    if (isNamed(End)) {
      Found.Last = print(End - 1);
      Found.Extent = print(End - Begin);
    }
    return Found;
  }

private:
  std::string sourceOf(const Expr *E) const {
    return E ? textOf(*E, Context) : "";
  }

  Term there(const Term &T) {
    return settle(Math, Proof.Facts, valueAt(Math, T, Proof.At));
  }

  bool isPlain(const Term &T) {
    return llvm::all_of(T.monomials(), [&](const Monomial &M) {
      return llvm::all_of(M.Factors,
                          [&](AtomId Id) { return Math[Id].Operands.empty(); });
    });
  }

  /// Names a symbol by the expression that first gave it.
  bool isNamed(const Term &T) {
    bool AllAre = true;
    for (const AtomId Id : Math.symbolsOf(T)) {
      if (Math[Id].Name.empty())
        Math[Id].Name = sourceOf(Ran.Spellings.lookup(Id));
      AllAre &= !Math[Id].Name.empty();
    }
    return AllAre;
  }

  std::string print(const Term &T) {
    isNamed(T);
    return Math.print(T);
  }

  std::string coordinates() {
    SmallVector<std::string, 3> Each;
    bool AreSimple = true;
    for (const AtomId Id : Math.symbolsOf(At.Index)) {
      const Term Own = Term::product(Id);
      const Term Value = there(Own);
      AreSimple &= isPlain(Value);
      if (Value != Own)
        Each.push_back(print(Own) + " = " + print(Value));
    }
    if (AreSimple)
      return llvm::join(Each, ", ");
    // The block and the thread of a symbolic position only make sense together.
    Term Varying;
    for (const Monomial &M : Index.monomials())
      if (const Term Own = Term::product(M.Factors, M.Coefficient);
          Math.mentions(Own, Atom::Kind::Index))
        Varying = Varying + Own;
    return isPlain(Varying) ? print(Varying) + " = " + print(there(Varying))
                            : "";
  }

  void addCalls(OutOfRange &Found) const {
    bool IsOnDevice = true;
    for (const Frame *In = At.In; In; In = In->Caller) {
      IsOnDevice &= !At.From->Body->isWithin(*In->Of);
      if (In->CallLoc.isValid())
        (IsOnDevice ? Found.Calls : Found.HostCalls)
            .emplace_back(In->CallLoc, In->Of->Function);
    }
  }

  Run &Ran;
  Algebra &Math;
  const Access &At;
  const Witness &Proof;
  const ASTContext &Context;
  const Term Index;
};

} // namespace

OutOfRange describe(Run &Ran, const Access &At, const Witness &Proof,
                    const ASTContext &Context) {
  return Explainer(Ran, At, Proof, Context).explain();
}

} // namespace clang::tidy::gpu::indices
