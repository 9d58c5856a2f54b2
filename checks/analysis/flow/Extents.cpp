#include "checks/analysis/flow/Extents.h"
#include "checks/analysis/flow/Recorder.h"

namespace clang::tidy::gpu::flow {
namespace {

/// `2 * n * sizeof(T)` as a number of elements.
struct Length {
  int64_t Constant = 1;
  /// The value of the `sizeof`, or 0.
  int64_t ElementSize = 0;
  std::multiset<std::string> Factors;
  /// One of them is a variable that changes.
  bool Changes = false;

  bool equals(const Length &Other) const {
    const bool CountsAlike =
        ElementSize == Other.ElementSize || !ElementSize || !Other.ElementSize;
    return !Changes && Factors == Other.Factors &&
           ((CountsAlike && Constant == Other.Constant) ||
            bytes() == Other.bytes());
  }
  /// `v.size()`, for the object of that name.
  bool isSizeOf(const Tracked *Object) const {
    return Object && Object->Name &&
           equals({1, 0, {shortName(*Object->Name) + ".size()"}});
  }

private:
  uint64_t bytes() const {
    return uint64_t(Constant) * (ElementSize ? ElementSize : 1);
  }
};

} // namespace

static void multiplyBy(Unit &U, const Expr *Factor, Length &Product) {
  Factor = Factor->IgnoreParenCasts();
  const auto *Binary = dyn_cast<BinaryOperator>(Factor);
  const VarDecl *Named = variableOf(Factor);
  const bool Changes =
      Named && llvm::any_of(U.Code.usesOf(Named), [&](Site At) {
        return U.useOf(At).writes() ||
               (Named->isLocalVarDecl() &&
                !U.isBefore(Named->getEndLoc(), At.Node->getBeginLoc()));
      });
  const std::optional<int64_t> Constant = constantIndex(Factor, U.Context);
  Product.Changes |= Changes;
  if (Binary && Binary->getOpcode() == BO_Mul) {
    multiplyBy(U, Binary->getLHS(), Product);
    multiplyBy(U, Binary->getRHS(), Product);
  } else if (Named && Named->isLocalVarDecl() && Named->hasInit() && !Changes) {
    multiplyBy(U, Named->getInit(), Product);
  } else if (Constant && isa<UnaryExprOrTypeTraitExpr>(Factor)) {
    Product.ElementSize = *Constant;
  } else if (!Constant ||
             llvm::MulOverflow(Product.Constant, *Constant, Product.Constant)) {
    Product.Factors.insert(textOf(*Factor, U.Context));
  }
}

static std::optional<Length> lengthOf(Unit &U, const Expr *Count) {
  if (!Count)
    return std::nullopt;
  Length Product;
  multiplyBy(U, Count, Product);
  return Product;
}

static const Expr *firstCountAmong(ArrayRef<const Expr *> Arguments) {
  for (const Expr *Each : Arguments)
    if (const QualType Type = Each->getType();
        !isa<CXXDefaultArgExpr>(Each) && !Type.isNull() &&
        Type->isIntegerType() && !Type->isEnumeralType())
      return Each;
  return nullptr;
}

/// The `n` of `cudaMallocHost(&p, n)` and of `Vector v(n)`.
static std::optional<Length> allocatedLength(Unit &U, const Timeline &Line,
                                             const Tracked *Object) {
  const Expr *Count = nullptr;
  if (Object)
    for (const Event &E : Line.eventsOf(*Object))
      if (const Call *Maker = E.Does == Event::Kind::Allocates
                                  ? U.Code.callAt({E.At, E.Run->In})
                                  : nullptr)
        Count = firstCountAmong(Maker->Arguments);
  return lengthOf(U, Count);
}

/// The indices of `p[i]` and `v(i, j)`, and none for `*p` and `p->field`.
/// Empty for `v.back()`.
static std::optional<SmallVector<const Expr *, 1>>
indicesOf(Unit &U, const Event &Access) {
  SmallVector<const Expr *, 1> Indices;
  const Call *C = U.Code.callAt({Access.At, Access.Run->In});
  if (const auto *Subscript = dyn_cast_or_null<ArraySubscriptExpr>(Access.At))
    Indices.push_back(Subscript->getIdx());
  else if (C && !Access.Indices.empty())
    Indices.assign(C->Arguments.begin(), C->Arguments.end());
  else if (C && C->named() && shortName(*C->named()) == "back")
    return std::nullopt;
  return Indices;
}

static bool mentions(const Stmt *Code, const VarDecl *Variable) {
  return Variable && anyNode(Code, [&](const Stmt &S) {
           const auto *Name = dyn_cast<DeclRefExpr>(&S);
           return Name && Name->getDecl() == Variable;
         });
}

/// `3 * i + j`, in loops that start at zero and under no `if (i >= n)`.
static bool startsAtZero(Unit &U, const Expr *Index, const Guard *Under) {
  if (const auto *Binary =
          dyn_cast<BinaryOperator>(Index->IgnoreParenCasts())) {
    const bool Left = startsAtZero(U, Binary->getLHS(), Under);
    const bool Right = startsAtZero(U, Binary->getRHS(), Under);
    return Binary->getOpcode() == BO_Mul
               ? Left || Right
               : Binary->getOpcode() == BO_Add && Left && Right;
  }
  for (const Guard *Each = Under; Each; Each = Each->Outer)
    if (mentions(Each->Condition, variableOf(Index)))
      return false;
  return rangeOfIndex(Index, Under, U.Context).Low == 0;
}

/// `p[n - 1]` and `p[3]`, with a count of `n` or 4.
static bool isBelow(Unit &U, const Expr *Index, QualType Element,
                    const Length &Count) {
  if (Count.ElementSize && Element->isArithmeticType() &&
      U.Context.getTypeSizeInChars(Element).getQuantity() > Count.ElementSize)
    return false;
  if (const std::optional<int64_t> Constant = constantIndex(Index, U.Context))
    return Count.ElementSize && Count.Factors.empty() &&
           *Constant < Count.Constant;
  const auto *Binary = dyn_cast<BinaryOperator>(Index->IgnoreParenCasts());
  return Binary && Binary->getOpcode() == BO_Sub &&
         constantIndex(Binary->getRHS(), U.Context) > 0 &&
         lengthOf(U, Binary->getLHS())->equals(Count);
}

/// `&p->sum` and `p->table`, for a use of another field.
static bool isOfOtherField(const Expr *Address,
                           ArrayRef<const FieldDecl *> Used) {
  const Expr *Place = Address->IgnoreParenCasts();
  if (const auto *Taken = dyn_cast<UnaryOperator>(Place);
      Taken && Taken->getOpcode() == UO_AddrOf)
    Place = Taken->getSubExpr()->IgnoreParens();
  else if (!Place->getType()->isArrayType())
    return false;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Place);
      Element &&
      Element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType())
    Place = Element->getBase()->IgnoreParenImpCasts();
  const auto *Member = dyn_cast<MemberExpr>(Place);
  return Member && !Used.empty() &&
         !llvm::is_contained(Used, Member->getMemberDecl());
}

/// `copyAsync(kind, v.begin(), v.end(), to)`
static bool takesWholeRange(const Call &Copy, std::optional<unsigned> From) {
  const auto *Last = dyn_cast_or_null<CallExpr>(
      From ? bare(Copy.argument(*From + 1)) : nullptr);
  return Last && Last->getDirectCallee() &&
         llvm::is_contained({"end", "cend"},
                            shortName(*Last->getDirectCallee()));
}

static bool isWithinCopy(Unit &U, const Meeting &M) {
  const Event &Copy = *M.Cause, &Use = *M.Use;
  const Call &C = *Copy.Callee;
  const std::optional<unsigned> To = Copy.By->To, From = Copy.By->From;
  const bool IsTarget = Copy.On.Object == M.Object;
  const Expr *Start = C.argument(IsTarget ? To : From);
  if (!Start || !isPointerTyped(Start))
    return true;
  // A fill's count comes after its value.
  const Expr *Count = firstCountAmong(
      ArrayRef(C.Arguments)
          .drop_front(std::min<size_t>(
              C.Arguments.size(), std::max(*To, From.value_or(*To + 1)) + 1)));
  if (isOfOtherField(Start, Use.Fields) ||
      anyNode(Count, llvm::IsaPred<OffsetOfExpr>))
    return false;

  const bool IsRange = takesWholeRange(C, From);
  const std::optional<Length> Allocated = allocatedLength(U, *M.Line, M.Object);
  const std::optional<Length> Copied =
      IsRange ? allocatedLength(U, *M.Line, Copy.Source.Object)
              : lengthOf(U, Count);
  if ((IsRange &&
       (!IsTarget || (Allocated && Allocated->isSizeOf(Copy.Source.Object)))) ||
      (Copied && (Copied->isSizeOf(M.Object) ||
                  (Allocated && Copied->equals(*Allocated)))))
    return true;
  const auto Indices = indicesOf(U, Use);
  return Indices &&
         Copy.partOf(*M.Object).Slice == Use.partOf(*M.Object).Slice &&
         llvm::all_of(*Indices, [&](const Expr *Index) {
           return startsAtZero(U, Index, Use.Under) ||
                  (Copied && isBelow(U, Index, Use.At->getType(), *Copied));
         });
}

/// `offsets(n)` or `p[n + 1]`, after a launch that was given `n`.
static bool liesBeyondLaunch(Unit &U, const Expr *Index, const Call &Launch) {
  if (const auto *Sum = dyn_cast<BinaryOperator>(Index->IgnoreParenCasts()))
    return Sum->getOpcode() == BO_Add &&
           (liesBeyondLaunch(U, Sum->getLHS(), Launch) ||
            liesBeyondLaunch(U, Sum->getRHS(), Launch));
  const std::string Text = textOf(*Index->IgnoreParenCasts(), U.Context);
  return !isZero(Index, U.Context) &&
         llvm::any_of(Launch.Arguments, [&](const Expr *Argument) {
           return !isa<LambdaExpr>(bare(Argument)) &&
                  anyNode(Argument, [&](const Stmt &S) {
                    const auto *Bound = dyn_cast<Expr>(&S);
                    return Bound && !Bound->getType().isNull() &&
                           Bound->getType()->isIntegerType() &&
                           textOf(*Bound, U.Context) == Text;
                  });
         });
}

static bool isWithinKernel(Unit &U, const Meeting &M) {
  const Frame *Run = M.Cause->Run;
  while (Run->Caller && Run->Caller->By)
    Run = Run->Caller;
  const Call *Launch = Run->By && Run->Entry
                           ? U.Code.callAt({Run->Entry, Run->Caller->In})
                           : nullptr;
  const auto Indices = indicesOf(U, *M.Use);
  return !Launch || !Indices || M.Cause->IsShifted ||
         llvm::any_of(M.Cause->Indices, std::mem_fn(&IndexRange::isConstant)) ||
         llvm::none_of(*Indices, [&](const Expr *Index) {
           return liesBeyondLaunch(U, Index, *Launch);
         });
}

bool isWithinWork(Unit &U, const Meeting &M) {
  return M.Cause->Does == Event::Kind::Copies && M.Cause->By->To
             ? isWithinCopy(U, M)
             : isWithinKernel(U, M);
}

} // namespace clang::tidy::gpu::flow
