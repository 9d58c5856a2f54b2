#include "checks/analysis/bugs/Dispatches.h"
#include "checks/analysis/bugs/Excuses.h"
#include "checks/analysis/bugs/Ownership.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/memory/Classes.h"

namespace clang::tidy::gpu {

std::optional<Dispatch> asDispatch(Analysis &A, const Call &C, Space Side) {
  if (C.Candidates.size() != 1 || !isDispatched(C) ||
      !A.U.isCompiledFor(Side, C.NameLoc))
    return std::nullopt;
  Dispatch D{&C, Side, A.Origin.objectOf({C.Object, C.In}, C.IsArrow, Side)};
  const QualType Type = knownTypeOf(C.Object);
  const CXXRecordDecl *Class =
      Type.isNull()
          ? C.In->Class
          : recordOf(Type->isPointerType() ? Type->getPointeeType() : Type);
  D.Class = Class;
  D.Builder = A.Origin.builderOf(D.Object, Class);
  if (D.Builder.Built == Space::Unknown && !D.Object.isKnown() &&
      Side == Space::Device && A.Where.deviceCode().lookup(C.In).From &&
      isBuiltOnlyOnHost(A.U, Class)) {
    D.Object = {Space::Unknown, Space::Host, Origin::Source::Class,
                Class->getLocation(), Class};
    D.Builder = {Space::Host, Class->getLocation()};
    if (A.Options.AcrossFiles)
      D.Object.addCell(Elsewhere{Elsewhere::Role::Placed, Class}, {});
  }
  return D;
}

static const FunctionDecl *enclosingVirtualFunction(Analysis &A,
                                                    const Routine &R) {
  for (const Routine *Each = &R; Each;
       Each = A.Where.deviceCode().lookup(Each).Previous)
    if (const auto *Method =
            dyn_cast_or_null<CXXMethodDecl>(Each->outermost().Function);
        Method && Method->isVirtual() && A.U.Marks.of(*Method).forDevice())
      return Method;
  return nullptr;
}

/// The device method that dispatches through a field of its own object, or
/// null.
static const FunctionDecl *delegatingMethod(Analysis &A, const Call &C) {
  const auto Access =
      C.Object ? asMemberAccess(*bare(C.Object), C.In->Class) : std::nullopt;
  const bool IsOwnField =
      Access && Access->field() &&
      (!Access->Base || isa<CXXThisExpr>(bare(Access->Base)));
  return IsOwnField && !C.In->Parent && A.Where.kernelsOf(*C.In).empty()
             ? C.In->Function
             : nullptr;
}

static bool buildsPolymorphicObject(const Routine &R) {
  return llvm::any_of(R.Expressions, [](const Expr *E) {
    const auto *New = dyn_cast<CXXNewExpr>(E);
    const CXXRecordDecl *Class =
        New ? recordOf(New->getAllocatedType()) : nullptr;
    return Class && Class->hasDefinition() && Class->isPolymorphic();
  });
}

static void record(Analysis &A, const Dispatch &D, const Reach &Runs) {
  const SourceLocation Loc = D.At->NameLoc;
  A.Across.leaveOpen(
      Usage::DeviceDispatch, Loc,
      {D.crossesSides() || !Runs.isSure() ? Origin::unknown() : D.Object,
       D.Class});
  if (D.crossesSides() && Runs.Is == Reach::Kind::Maybe)
    A.Asked.unjudged(Question::VirtualCall, Loc, Runs.Reason, Runs.Loc);
  else if (D.Builder.Built == Space::Host || D.Builder.Built == Space::Device)
    A.Asked.judged(Question::VirtualCall, Loc);
  else if (D.Object.isKnown())
    A.Asked.unjudged(Question::VirtualCall, Loc,
                     "it is not seen which side built the object",
                     D.Object.Loc);
  else
    A.Asked.unjudged(Question::VirtualCall, Loc, D.Object.reason(),
                     D.Object.DoubtLoc);
}

static Proviso provisoOf(Analysis &A, const Dispatch &D) {
  const Usage Used =
      D.Side == Space::Host ? Usage::HostDispatch : Usage::DeviceDispatch;
  if (D.crossesSides() && A.Options.AcrossFiles)
    return {Proviso::Effect::Withdraws,
            A.Across.inquire(Used, {D.Object, D.Class})};
  if (D.mayCrossSides() && dispatchesOnDevice(A.U, D.Class))
    return {Proviso::Effect::Brings,
            A.Across.inquire(Used, {D.Object, D.Class},
                             guardsElsewhere(A, *D.At->In, D.Side))};
  return {};
}

std::vector<Dispatch> findDispatches(Analysis &A, bool AnyOnDevice) {
  const bool DeviceBuildsAny = llvm::any_of(
      llvm::make_first_range(A.Where.deviceCode()),
      [](const Routine *R) { return buildsPolymorphicObject(*R); });
  Ownership Owner(A);
  std::vector<Dispatch> Found;
  const auto Scan = [&](const Routine &R, Space Side, bool KeepsAll) {
    for (const Call *C : R.Calls) {
      // Only an object that a kernel built can be wrong on the host.
      if (Side == Space::Host && !DeviceBuildsAny &&
          (!isDispatched(*C) || !A.U.Marks.of(*C->named()).forDevice()))
        continue;
      std::optional<Dispatch> D = asDispatch(A, *C, Side);

      if (!D || (Side == Space::Device && Owner.crossedBadly({C->Object, &R})))
        continue;
      const Reach Runs = whetherItRuns(A.U, {C->Node, &R}, Side);
      if (Side == Space::Device && A.Where.runsOnDevice(R) &&
          !R.IsInSystemHeader)
        record(A, *D, Runs);
      if (!Runs.isSure() || (Side == Space::Device && !A.Where.runsOnDevice(R)))
        D->Builder.Built = Space::Unknown;
      else if (D->crossesSides() || !KeepsAll)
        D->Depends = provisoOf(A, *D);
      D->NestedIn = enclosingVirtualFunction(A, R);
      if (!D->NestedIn)
        D->NestedIn = delegatingMethod(A, *C);
      if (D->crossesSides() || D->Depends.isOpen() || KeepsAll)
        Found.push_back(std::move(*D));
    }
  };
  for (const Routine *R : A.U.Code.routines()) {
    // A kernel in another file may call any marked function.
    if (A.Where.runsOnDevice(*R) ||
        (AnyOnDevice && !A.U.Code.isSuperseded(*R) &&
         A.U.markerOf(R->outermost()).forDevice()))
      Scan(*R, Space::Device, AnyOnDevice);
    if ((DeviceBuildsAny || A.Options.AcrossFiles) &&
        !A.U.Code.isSuperseded(*R) && A.Where.runsOnHost(*R))
      Scan(*R, Space::Host, false);
  }
  return Found;
}

} // namespace clang::tidy::gpu
