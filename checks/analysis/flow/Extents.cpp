#include "checks/analysis/flow/Extents.h"
#include "checks/analysis/flow/Recorder.h"
#include "checks/libraries/ShapeRole.h"

namespace clang::tidy::gpu::flow {
namespace {

/// `2 * n * sizeof(T)` as a number of elements.
struct Length {
  int64_t Constant = 1;
  std::multiset<std::string> Factors;
  /// One of them is the `size()` of a container.
  bool IsSize = false;

  bool operator==(const Length &Other) const {
    return Constant == Other.Constant && Factors == Other.Factors;
  }
};

} // namespace

static void multiplyBy(Unit &U, const Expr *Factor, Length &Product) {
  Factor = Factor->IgnoreParenCasts();
  const auto *Binary = dyn_cast<BinaryOperator>(Factor);
  const auto *Made = dyn_cast<CallExpr>(Factor);
  const VarDecl *Named = variableOf(Factor);
  if (Binary && Binary->getOpcode() == BO_Mul) {
    multiplyBy(U, Binary->getLHS(), Product);
    multiplyBy(U, Binary->getRHS(), Product);
  } else if (Named && Named->isLocalVarDecl() && Named->hasInit() &&
             llvm::none_of(U.Code.usesOf(Named), [&](Site At) {
               return U.useOf(At).mayWrite() ||
                      !U.isBefore(Named->getEndLoc(), At.Node->getBeginLoc());
             })) {
    multiplyBy(U, Named->getInit(), Product);
  } else if (!isa<UnaryExprOrTypeTraitExpr>(Factor)) {
    const std::optional<int64_t> Constant = constantIndex(Factor, U.Context);
    if (!Constant ||
        llvm::MulOverflow(Product.Constant, *Constant, Product.Constant))
      Product.Factors.insert(textOf(*Factor, U.Context));
    Product.IsSize |=
        Made && U.Name.of(Made->getDirectCallee()).Shape == ShapeRole::Size;
  }
}

static Length lengthOf(Unit &U, const Expr *Count) {
  Length Product;
  multiplyBy(U, Count, Product);
  return Product;
}

static bool isCount(const Expr *Argument) {
  const QualType Type = Argument->getType();
  return !isa<CXXDefaultArgExpr>(Argument) && !Type.isNull() &&
         Type->isIntegerType() && !Type->isEnumeralType();
}

/// The `n` of `cudaMallocHost(&p, n)` and of `Vector v(n)`, or null.
static const Expr *allocatedCount(Unit &U, const Meeting &M) {
  for (const Event &E : M.Line->eventsOf(*M.Object))
    if (const Call *Maker = E.Does == Event::Kind::Allocates
                                ? U.Code.callAt({E.At, E.Run->In})
                                : nullptr)
      if (const auto *Count = llvm::find_if(Maker->Arguments, isCount);
          Count != Maker->Arguments.end())
        return *Count;
  return nullptr;
}

/// The indices of `p[i]` and `v[i]`; none for `*p` and `p->field`.
static SmallVector<const Expr *, 1> indicesOf(Unit &U, const Event &Access) {
  if (const auto *Subscript = dyn_cast_or_null<ArraySubscriptExpr>(Access.At))
    return {Subscript->getIdx()};
  const Call *C = Access.Indices.empty()
                      ? nullptr
                      : U.Code.callAt({Access.At, Access.Run->In});
  return C ? llvm::to_vector<1>(C->Arguments) : SmallVector<const Expr *, 1>();
}

/// `3 * i + j`, in loops that start at zero.
static bool startsAtZero(Unit &U, const Expr *Index, const Guard *Under) {
  const auto *Binary = dyn_cast<BinaryOperator>(Index->IgnoreParenCasts());
  if (!Binary)
    return rangeOfIndex(Index, Under, U.Context).Low == 0;
  const bool Left = startsAtZero(U, Binary->getLHS(), Under);
  const bool Right = startsAtZero(U, Binary->getRHS(), Under);
  return Binary->getOpcode() == BO_Mul
             ? Left || Right
             : Binary->getOpcode() == BO_Add && Left && Right;
}

/// `p[n - 1]` and `p[3]`, with a count of `n` or 4.
static bool isBelow(Unit &U, const Expr *Index, const Length &Count,
                    bool IsInElements) {
  if (const std::optional<int64_t> Constant = constantIndex(Index, U.Context))
    return IsInElements && Count.Factors.empty() && *Constant < Count.Constant;
  const auto *Binary = dyn_cast<BinaryOperator>(Index->IgnoreParenCasts());
  return Binary && Binary->getOpcode() == BO_Sub &&
         constantIndex(Binary->getRHS(), U.Context) > 0 &&
         lengthOf(U, Binary->getLHS()) == Count;
}

/// The fields in `&p->sum`.
static Path fieldsAt(const Expr *Address) {
  Path Fields;
  const auto *Taken = dyn_cast<UnaryOperator>(Address->IgnoreParenCasts());
  const Expr *Place = Taken && Taken->getOpcode() == UO_AddrOf
                          ? Taken->getSubExpr()->IgnoreParens()
                          : nullptr;
  while (const auto *Member = dyn_cast_or_null<MemberExpr>(Place)) {
    Fields.insert(Fields.begin(), dyn_cast<FieldDecl>(Member->getMemberDecl()));
    Place = Member->isArrow() ? nullptr : Member->getBase()->IgnoreParens();
  }
  return Fields;
}

/// `copyAsync(kind, v.begin(), v.end(), to)`
static bool takesWholeRange(const Call &Copy, std::optional<unsigned> From) {
  const auto *Last = dyn_cast_or_null<CallExpr>(
      From ? bare(Copy.argument(*From + 1)) : nullptr);
  return Last && Last->getDirectCallee() &&
         llvm::is_contained({"end", "cend"},
                            shortName(*Last->getDirectCallee()));
}

bool isWithinCopy(Unit &U, const Meeting &M) {
  const Event &Copy = *M.Cause, &Use = *M.Use;
  const Expr *Start =
      Copy.Does == Event::Kind::Copies
          ? Copy.Callee->argument(Copy.On.Object == M.Object ? Copy.By->To
                                                             : Copy.By->From)
          : nullptr;
  if (!Start || !isPointerTyped(Start) ||
      takesWholeRange(*Copy.Callee, Copy.By->From))
    return true;
  if (const Path Fields = fieldsAt(Start);
      Fields.size() > Use.Fields.size()
          ? !Use.Fields.empty()
          : !std::equal(Fields.begin(), Fields.end(), Use.Fields.begin()))
    return false;
  const bool SharesStart =
      Copy.partOf(*M.Object).Slice == Use.partOf(*M.Object).Slice;
  const auto Indices = indicesOf(U, Use);
  if (SharesStart && llvm::all_of(Indices, [&](const Expr *Index) {
        return startsAtZero(U, Index, Use.Under);
      }))
    return true;
  const auto Counts =
      llvm::to_vector(llvm::make_filter_range(Copy.Callee->Arguments, isCount));
  if (Counts.empty())
    return false;
  const Length Copied = lengthOf(U, Counts.back());
  const Expr *Allocated = allocatedCount(U, M);
  const bool IsInElements =
      anyNode(Counts.back(), llvm::IsaPred<UnaryExprOrTypeTraitExpr>);
  const auto Bytes = constantIndex(Counts.back(), U.Context);
  if (Allocated && (Copied == lengthOf(U, Allocated) ||
                    (Bytes && Bytes == constantIndex(Allocated, U.Context))))
    return true;
  return (Copied.IsSize && Copied.Factors.size() == 1) ||
         (SharesStart && Indices.size() == 1 &&
          isBelow(U, Indices.front(), Copied, IsInElements));
}

} // namespace clang::tidy::gpu::flow
