#include "checks/fixes/HoistPlan.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/fixes/Changes.h"
#include "checks/fixes/CopySafety.h"

namespace clang::tidy::gpu {

static bool isUnderIfConstexpr(Unit &U, Site At, const Routine &Closure) {
  const Stmt *S = At.Node;
  for (const Routine *In = At.In; In != Closure.Parent;
       S = In->node(), In = In->Parent)
    for (; S; S = U.Code.parentOf(S, *In))
      if (const auto *If = dyn_cast<IfStmt>(S); If && If->isConstexpr())
        return true;
  return false;
}

/// The uses in all instantiations, and those that only the template shows.
static SmallVector<ThisUse, 8> allUses(Unit &U,
                                       ArrayRef<const Routine *> Versions) {
  SmallVector<ThisUse, 8> Uses;
  for (const Routine *Each : Versions)
    llvm::append_range(Uses, thisUsesOf(U, *Each));
  llvm::DenseSet<SourceLocation> Instantiated;
  for (const ThisUse &Each : Uses)
    if (!Each.At.In->IsTemplate)
      Instantiated.insert(Each.Loc);
  llvm::erase_if(Uses, [&](const ThisUse &Each) {
    return Each.At.In->IsTemplate && Instantiated.contains(Each.Loc);
  });
  llvm::stable_sort(Uses, [&](const ThisUse &A, const ThisUse &B) {
    return U.isBefore(U.Sources.getFileLoc(A.Loc), U.Sources.getFileLoc(B.Loc));
  });
  return Uses;
}

namespace {

class Planner {
public:
  Planner(Analysis &A, HoistPlan &Plan) : A(A), U(A.U), Plan(Plan) {}

  std::optional<Refusal> add(const ThisUse &Used) {
    const bool IsUnresolved = !Used.Member && !isa<CXXThisExpr>(Used.At.Node);
    if (!Used.Faults && !IsUnresolved) {
      Plan.KeepsThis = true;
      return std::nullopt;
    }
    OrRefusal<MemberCopy> Chain = chainFrom(U, Used.At);
    if (const auto *Refused = std::get_if<Refusal>(&Chain))
      return *Refused;
    const MemberCopy &Copy = *std::get_if<MemberCopy>(&Chain);
    if (std::optional<Refusal> Refused = objectionTo(A, Copy))
      return Refused;
    if (std::optional<Refusal> Refused = checkUnchanged(Copy))
      return Refused;

    // Each instantiation may find the member in another class.
    const std::optional<Span> Text = textOf(Copy);
    auto Known = llvm::find_if(Plan.Hoists, [&](const Hoist &H) {
      return H.Copy.key() == Copy.key() ||
             (Text && llvm::is_contained(H.Uses, *Text));
    });
    if (Known == Plan.Hoists.end()) {
      if (std::optional<Refusal> Refused = checkFirstUse(Used))
        return Refused;
      Known = Plan.Hoists.insert(Known, Hoist{Copy});
    }
    return merge(*Known, Copy, Text);
  }

private:
  std::optional<Span> textOf(const MemberCopy &Copy) {
    const SourceRange Range = Copy.Leaf.Node->getSourceRange();
    return isWrittenInFile(U, Range.getBegin()) &&
                   isWrittenInFile(U, Range.getEnd())
               ? Span::spelling(U, Range)
               : std::nullopt;
  }

  const Routine &versionAround(const Routine &In) const {
    const Routine *R = &In;
    while (R->location() != Plan.kernel().location())
      R = R->Parent;
    return *R;
  }

  std::optional<Refusal> checkUnchanged(const MemberCopy &Copy) {
    for (const Path &Read : Copy.Reads)
      if (const SourceLocation Change = findChange(
              U, Copy.Leaf.In->outermost(), Plan.Place.UntilLaunch, Read);
          Change.isValid())
        return Refusal{Change,
                       "'" + Copy.text() +
                           "' may change here, between a copy and the launch"};
    return std::nullopt;
  }

  std::optional<Refusal> checkFirstUse(const ThisUse &Used) {
    const Routine &Closure = versionAround(*Used.At.In);
    const bool CapturesImplicitly =
        !Closure.Lambda || Closure.Lambda->getCaptureDefault() == LCD_ByCopy;
    if (CapturesImplicitly && !U.Context.getLangOpts().HIP &&
        Sides::needsMarkers(&Plan.Bug->kernel()) &&
        isUnderIfConstexpr(U, Used.At, Closure))
      return Refusal{Used.Loc,
                     "nvcc rejects a first capture under 'if constexpr'"};
    return std::nullopt;
  }

  std::optional<Refusal> merge(Hoist &Into, const MemberCopy &Copy,
                               std::optional<Span> Text) {
    const SourceLocation Loc = Copy.Leaf.Node->getExprLoc();
    const auto Overlaps = [&](const Span &Other) {
      return Other.Begin == Text->Begin && !(Other == *Text);
    };
    const auto IsBitField = [](const MemberCopy &C) {
      return C.leafField() && C.leafField()->isBitField();
    };
    if (IsBitField(Copy) != IsBitField(Into.Copy) ||
        (Text && llvm::any_of(Plan.Hoists, [&](const Hoist &H) {
           return llvm::any_of(H.Uses, Overlaps);
         })))
      return Refusal{Loc,
                     "the template's instantiations need different copies"};

    Into.IsArray |= Copy.Type->isArrayType();
    if (Copy.Qualifier.empty() && !Into.Copy.Qualifier.empty())
      Into.Copy = Copy;
    if (Text && Text->File == Plan.Place.Statement.File) {
      if (!llvm::is_contained(Into.Uses, *Text))
        Into.Uses.push_back(*Text);
      return std::nullopt;
    }
    if (Copy.Chain.size() > 1 || !Copy.leafField() || Copy.SpellsThis ||
        !Copy.Qualifier.empty())
      return Refusal{Loc, "the body of a macro uses '" + Copy.text() + "'"};
    Into.MustKeepName = true;
    return std::nullopt;
  }

  Analysis &A;
  Unit &U;
  HoistPlan &Plan;
};

} // namespace

static std::optional<Refusal> checkCaptureLists(Unit &U,
                                                const Routine &Closure) {
  std::optional<Refusal> Refused;
  Closure.forEachWithin([&](const Routine &R) {
    if (!R.Lambda || thisUsesOf(U, R).empty())
      return;
    const LambdaCaptureDefault Default = R.Lambda->getCaptureDefault();
    const bool NeedsNames =
        Default == LCD_None || (&R == &Closure && Default == LCD_ByRef);
    if (copiesThis(R))
      Refused = {R.location(), "this inner lambda copies the whole object"};
    else if (NeedsNames && !isWrittenInFile(U, R.location()))
      Refused = {R.location(), "the capture list is in the body of a macro"};
  });
  return Refused;
}

OrRefusal<HoistPlan> planHoists(Analysis &A, const ThisCapture &Bug,
                                ArrayRef<const Routine *> Versions) {
  const OrRefusal<Slot> Place = findSlot(A, Bug.kernel());
  if (const auto *Refused = std::get_if<Refusal>(&Place))
    return *Refused;
  HoistPlan Plan{&Bug, *std::get_if<Slot>(&Place)};
  Planner Adder(A, Plan);
  for (const ThisUse &Used : allUses(A.U, Versions))
    if (std::optional<Refusal> Refused = Adder.add(Used))
      return *Refused;
  if (std::optional<Refusal> Refused = checkCaptureLists(A.U, Plan.kernel()))
    return *Refused;
  return Plan;
}

} // namespace clang::tidy::gpu
