#include "checks/layout/LayoutAssumptions.h"
#include "checks/analysis/bugs/Ownership.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/layout/Walks.h"
#include "checks/libraries/ShapeRole.h"

namespace clang::tidy::gpu {
namespace {

class LayoutAssumptionFinder {
public:
  explicit LayoutAssumptionFinder(Analysis &A) : A(A), U(A.U), Owner(A) {}

  std::vector<LayoutAssumption> find() {
    for (const Routine *R : U.Code.routines())
      for (const Call *C : R->Calls)
        if (C->Callee && U.Name.of(C->Callee).Library &&
            !U.Code.isSuperseded(*C)) {
          judgeCopy(*C);
          judgeConversion(*C);
          judgeRow(*C);
        }
    return std::move(Found);
  }

private:
  using Kind = LayoutAssumption::Kind;
  using Gaps = GpuLayout::Gaps;

  unsigned rankOf(const Expr *E) {
    return E ? rankOfView(U, bare(E)->getType()) : 0;
  }

  static bool haveOtherOrders(const GpuLayout &One, const GpuLayout &Other) {
    return One.isDense() && Other.isDense() && One.Order != Other.Order;
  }

  /// No kernel reaches both sides, so only a run of bytes can cross.
  void judgeCopy(const Call &C) {
    const CallRule *Rule = U.Name.of(C.Callee).Rule;
    const bool MakesMirror = Rule && Rule->Mirrors == CallRule::Mirror::Copied;
    if (!Rule || (!Rule->To && !MakesMirror) ||
        A.Options.Memory != UnifiedMemory::None)
      return;
    SmallVector<const Expr *, 2> Views;
    llvm::copy_if(C.Arguments, std::back_inserter(Views),
                  [&](const Expr *Each) { return rankOf(Each) > 0; });
    if (MakesMirror)
      Views.push_back(C.Node);
    if (Views.size() != 2)
      return;
    const auto SpaceOf = [&](const Expr *View) {
      return spaceOfValue(U, View, {C.In}).Agreed;
    };
    if (std::minmax({SpaceOf(Views[0]), SpaceOf(Views[1])}) !=
        std::pair(Space::Host, Space::Device))
      return;
    const GpuLayout One = layoutOfValue(U, {Views[0], C.In});
    const GpuLayout Other = layoutOfValue(U, {Views[1], C.In});
    const GpuLayout &Gappiest = One.Skips < Other.Skips ? Other : One;
    if (Gappiest.Skips > Gaps::Maybe)
      add(Kind::CopiesSlice, C, Gappiest);
    else if (Gappiest.Skips == Gaps::Maybe)
      doubt(C, "it is not known whether the slice that is copied has gaps");
    else if (rankOf(Views[0]) > 1 && haveOtherOrders(One, Other))
      add(Kind::CopiesOtherOrder, C, Other.DiffersOnCpu ? Other : One);
  }

  /// By a constructor or an assignment; `View(table, 3, ALL)` slices as well.
  void judgeConversion(const Call &C) {
    const bool IsAssignment = C.Callee->getOverloadedOperator() == OO_Equal;
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(C.Callee);
    if ((!IsAssignment && !Constructor) ||
        (Constructor && Constructor->isCopyOrMoveConstructor()))
      return;
    const unsigned Rank = rankOf(IsAssignment ? C.Object : C.Node);
    const Expr *Source = bare(C.argument(0));
    if (!Rank || !rankOf(Source))
      return;
    // The temporary that an assignment converts to has lost its spelling.
    if (const auto *Converted = dyn_cast<CXXConstructExpr>(Source);
        IsAssignment && Converted && Converted->getNumArgs() == 1 &&
        !isa<CXXTemporaryObjectExpr>(Converted))
      Source = Converted->getArg(0);
    const auto Indices =
        C.Arguments.drop_front().take_until(llvm::IsaPred<CXXDefaultArgExpr>);
    const GpuLayout From = Indices.empty()
                               ? layoutOfValue(U, {Source, C.In})
                               : layoutOfSlice(U, {Source, C.In}, Indices);
    if (From.Order == LayoutRole::None)
      return;
    const GpuLayout To = IsAssignment
                             ? layoutOfValue(U, {C.Object, C.In})
                             : layoutOfType(U, C.Node->getType(), *C.In);
    if (From.DiffersOnCpu && From.Skips == Gaps::BesideIndex && To.isDense())
      add(Kind::HoldsSlice, C, From);
    else if (Rank > 1 && haveOtherOrders(From, To) &&
             From.DiffersOnCpu != To.DiffersOnCpu)
      add(Kind::HoldsOtherOrder, C, From.DiffersOnCpu ? From : To);
  }

  /// `&a(i, 0)` starts a row, while `&a(0, 0)` may be all the elements in any
  /// order, and `&a(0, j)` is a column of code that knows the GPU's layout.
  bool startsRow(const Call &Element) {
    const ArrayRef<const Expr *> Indices = Element.Arguments;
    return Indices.size() > 1 && Indices.size() == rankOf(Element.Object) &&
           integerConstant(U, Indices.back()) &&
           integerConstant(U, Indices.front()) != 0 &&
           constantExtent(U, bare(Element.Object), 0) != 1;
  }

  /// The address of an element, or the data of a slice.
  void judgeRow(const Call &C) {
    const Expr *Pointer = C.Node;
    const bool IsData = U.Name.of(C.Callee).Shape == ShapeRole::Data;
    if (!IsData) {
      if (C.Callee->getOverloadedOperator() != OO_Call || !rankOf(C.Object))
        return;
      const Stmt *Parent = U.Code.parentOf(C.Node, *C.In);
      while (isa_and_nonnull<ParenExpr>(Parent))
        Parent = U.Code.parentOf(Parent, *C.In);
      const auto *Address = dyn_cast_or_null<UnaryOperator>(Parent);
      if (!Address || Address->getOpcode() != UO_AddrOf || !startsRow(C))
        return;
      Pointer = Address;
    }
    const GpuLayout Layout = layoutOfValue(U, {C.Object, C.In});
    if (!Layout.DiffersOnCpu ||
        (IsData ? Layout.Skips != Gaps::BesideIndex : !Layout.isDense()))
      return;
    if (const SourceLocation Walk = whereWalked(U, {Pointer, C.In});
        Walk.isValid())
      add(Kind::WalksRow, C, Layout, Walk);
  }

  /// As `if (a.span_is_contiguous())` does, or an overload for `LayoutRight`.
  SourceLocation whereLayoutIsTested(const Routine &Outermost) {
    SourceLocation Loc;
    if (Outermost.Function)
      for (const ParmVarDecl *Each : Outermost.Function->parameters())
        if (llvm::is_contained(
                {LayoutRole::FirstFastest, LayoutRole::LastFastest},
                U.Name.ofType(Each->getType()).Layout))
          Loc = Each->getBeginLoc();
    Outermost.forEachWithin([&](const Routine &R) {
      for (const Call *C : R.Calls)
        if (U.Name.of(C->named()).Layout == LayoutRole::Query)
          Loc = C->NameLoc;
    });
    return Loc;
  }

  void doubt(const Call &C, std::string Reason, SourceLocation Cause = {}) {
    if (Owner.isUsersCode(*C.In))
      A.Asked.unjudged(Question::Memory, C.NameLoc, std::move(Reason), Cause);
  }

  void add(Kind Is, const Call &C, const GpuLayout &Layout,
           SourceLocation Walk = {}) {
    const Reach Runs = whetherItRuns(U, {C.Node, C.In},
                                     A.Where.runsOnDevice(*C.In) ? Space::Device
                                                                 : Space::Host);
    if (Runs.Is == Reach::Kind::No || !Owner.isUsersCode(*C.In))
      return;
    if (!Runs.isSure())
      return doubt(C, Runs.Reason, Runs.Loc);
    if (const SourceLocation Test = whereLayoutIsTested(C.In->outermost());
        Test.isValid())
      return doubt(C, "its function asks how a view is laid out", Test);
    Found.push_back({Is, &C, Layout, U.Name.of(C.Callee).Library, Walk});
  }

  Analysis &A;
  Unit &U;
  Ownership Owner;
  std::vector<LayoutAssumption> Found;
};

} // namespace

std::vector<LayoutAssumption> findLayoutAssumptions(Analysis &A) {
  return LayoutAssumptionFinder(A).find();
}

} // namespace clang::tidy::gpu
