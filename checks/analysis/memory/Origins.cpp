#include "checks/analysis/memory/Origins.h"
#include "checks/analysis/memory/Classes.h"

namespace clang::tidy::gpu {

Origin Origins::storageOf(Site Object, Space Side) {
  Trace.startQuestion();
  return finish(Trace.storageOf(Object.Node, {Object.In, Side}));
}

Origin Origins::pointeeOf(Site Pointer, Space Side, PathRef Inside) {
  Trace.startQuestion();
  return finish(Pointer.Node
                    ? Trace.pointeeOf(Pointer.Node, Inside, {Pointer.In, Side})
                    : Trace.pointeeOfThis(Inside, {Pointer.In, Side}));
}

Origin Origins::elementsOfPooled(const Call &C) {
  Trace.startQuestion();
  return finish(
      Trace.byRule(*U.Name.of(C.named()).Rule, C, {}, {C.In, Space::Host}));
}

Origin Origins::pointeeOrNull(Site Pointer, Space Side) {
  Trace.startQuestion();
  return withSharing(Trace.pointeeOf(Pointer.Node, {}, {Pointer.In, Side}));
}

Origin Origins::pointeeOnDevice(Site Pointer, Space Side) {
  Origin Traced = pointeeOf(Pointer, Side);
  const QualType Type = knownTypeOf(Pointer.Node);
  if (Traced.isKnown() || !Type->isPointerType())
    return Traced;
  const CXXRecordDecl *Class = recordOf(Type->getPointeeType());
  // Only a pointer that the host handed over: the device may point at its copy.
  // A __global__ function's callers copy objects of any class by their bytes.
  const Kernel *From = Where.deviceCode().lookup(Pointer.In).From;
  const bool CameFromHost =
      Side == Space::Host ||
      (livesOnHost(U, Class) &&
       !(From && From->Is == Kernel::Kind::Function &&
         variableOf(Pointer.Node)) &&
       storageOf({bare(Pointer.Node), Pointer.In}, Side).From ==
           Origin::Source::KernelCopy);
  if (!CameFromHost || !livesOnHost(U, Class))
    return Traced;
  Origin ByClass{Space::Host, Space::Host, Origin::Source::Class,
                 Class->getLocation(), Class};
  ByClass.Objects.push_back(Class);
  ByClass.addCell(Trace.ifAcross(Elsewhere{Elsewhere::Role::Placed, Class}),
                  ByClass.Loc);
  if (Traced.dependsOnOtherFiles())
    llvm::append_range(ByClass.Sources, Traced.Sources);
  return ByClass;
}

Origin Origins::objectOf(Site Base, bool IsArrow, Space Side) {
  return IsArrow || !Base.Node ? pointeeOf(Base, Side) : storageOf(Base, Side);
}

Origin Origins::finish(Origin Found) {
  if (!Found.empty())
    return withSharing(std::move(Found));
  Origin Unset = Origin::unknown("it is not seen to be set", nullptr);
  Unset.Loc = Found.Loc;
  Unset.Sources = std::move(Found.Sources);
  return Unset;
}

Origin Origins::contributionTo(const Elsewhere &Cell) {
  Trace.startQuestion();
  Origin Found = Trace.contributionTo(Cell);
  Found.Passed.clear();
  return withSharing(std::move(Found));
}

ArrayRef<Origins::Rewrite> Origins::rewritesElsewhere() {
  findWriters();
  return Rewrites;
}

/// Host memory that is registered, or is on a heap that both sides share.
Origin Origins::withSharing(Origin Found) {
  findWriters();
  const bool SharesHeap = U.Name.libraries().sharesHeap();
  if (Registered.empty() && !SharesHeap)
    return Found;
  for (Origin::Set *Parts : {&Found.Sources, &Found.Passed})
    for (std::shared_ptr<const Origin> &Each : *Parts)
      if (Each->Memory == Space::Host)
        Each = std::make_shared<const Origin>(withSharing(*Each));
  if (Found.Memory != Space::Host)
    return Found;
  using Source = Origin::Source;
  if (SharesHeap && (Found.From == Source::This || Found.From == Source::Class))
    return Origin::unknown("it is not seen whether the object is on the heap",
                           nullptr, Found.Loc);
  if (SharesHeap &&
      (Found.From == Source::Allocation || Found.From == Source::Type)) {
    Found.Memory = Space::Both;
    return Found;
  }
  if (llvm::none_of(Found.Objects, [&](const void *Object) {
        return Registered.contains(Object);
      }))
    return Found;
  Found.Memory = Space::Both;
  Found.IsRegistered = true;
  const SourceLocation Made = Found.Loc;
  return std::move(Found).doubting(
      "it is host memory, within reach only while it is registered", nullptr,
      Made);
}

void Origins::record(const Origin &Target, const Writer &By) {
  for (const void *Object : Target.Objects)
    if (By.Built == Space::None)
      Registered.insert(Object);
    else
      Writers[Object].push_back(By);
  if (Target.dependsOnOtherFiles())
    Rewrites.push_back({Target, By});
}

bool Origins::isIdle(const Routine &R) const {
  const Kernel *From = Where.deviceCode().lookup(&R).From;
  return From && From->Is == Kernel::Kind::Function &&
         !From->Launched.isSeen() &&
         U.Sources.isInMainFile(From->Entry->getFirstDecl()->getLocation()) &&
         !From->Entry->isTemplated() &&
         !From->Entry->isTemplateInstantiation() &&
         !From->Entry->isReferenced();
}

void Origins::addWriter(Site At, Space Side) {
  const Frame F{At.In, Side};
  const auto Target = [&](const Expr *Address) {
    Trace.startQuestion();
    return Trace.pointeeOf(Address, {}, F);
  };
  if (const auto *New = dyn_cast<CXXNewExpr>(At.Node)) {
    const CXXRecordDecl *Class = recordOf(New->getAllocatedType());
    const Origin Storage = Target(New);
    record(Storage, {Side, New->getBeginLoc()});
    if (!Storage.isKnown())
      record(Target(placementAddressOf(*New)), {Side, New->getBeginLoc()});
    if (!Storage.isKnown() && Class && !isIdle(*At.In))
      PlacedElsewhere.push_back({Class, Side});
    return;
  }
  const Call &C = *U.Code.callAt(At);
  const CallRule &Rule = *U.Name.of(C.named()).Rule;
  if (const Expr *Pinned = C.argument(Rule.Registers)) {
    record(Target(Pinned), {Space::None, C.NameLoc});
    return;
  }
  // A copy may take its execution space first.
  const bool SkipsFirst = U.Name.isSpace(knownTypeOf(C.argument(0)));
  const Expr *From = C.argument(Rule.From.value_or(0) + SkipsFirst);
  Origin Source = Target(From);
  if (Source.Built == Space::None) {
    const Writer Placed = builderOf(Source, nullptr);
    Source.Built = Placed.Built;
    Source.Loc = Placed.Loc;
  }
  record(Target(C.argument(Rule.To.value_or(0) + SkipsFirst)),
         {Source.Built == Space::None ? Space::Unknown : Source.Built,
          C.NameLoc, &C, Source.Loc});
}

static bool involvesPolymorphicType(const Expr *E) {
  return anyTypeWithin(E->IgnoreParenCasts()->getType(), [](QualType Each) {
    const CXXRecordDecl *Class = recordOf(Each);
    return Class && Class->hasDefinition() && Class->isPolymorphic();
  });
}

/// Also through a view of their bytes: `View<char *> to((char *)model, size)`.
static bool movesPolymorphicObjects(const Call &C) {
  return llvm::any_of(C.Arguments, [](const Expr *Argument) {
    const VarDecl *View = variableOf(Argument);
    const auto *Made = dyn_cast_or_null<CXXConstructExpr>(
        bare(View ? View->getInit() : Argument));
    return involvesPolymorphicType(Argument) ||
           (Made && Made->getNumArgs() > 0 &&
            involvesPolymorphicType(Made->getArg(0)));
  });
}

void Origins::findWriters() {
  if (std::exchange(HasWriters, true))
    return;
  for (const Routine *R : U.Code.routines()) {
    if (U.Code.isSuperseded(*R))
      continue;
    for (const Expr *E : R->Expressions)
      if (const auto *New = dyn_cast<CXXNewExpr>(E);
          New && placementAddressOf(*New))
        addWriter({E, R}, Where.sideOf(*R));
  }
  // Copies come second: their source may have been built in place.
  for (const Routine *R : U.Code.routines()) {
    if (U.Code.isSuperseded(*R))
      continue;
    for (const Call *C : R->Calls)
      if (const CallRule *Rule = U.Name.of(C->named()).Rule;
          Rule &&
          (Rule->Registers || (Rule->To && movesPolymorphicObjects(*C))))
        addWriter({C->Node, R}, Where.sideOf(*R));
  }
}

Origins::Writer Origins::builderOf(const Origin &Object,
                                   const CXXRecordDecl *Class) {
  findWriters();
  Writer Result{Space::None, Object.Loc};
  bool AllWritten = !Object.Objects.empty();
  for (const void *Each : Object.Objects) {
    const auto Found = Writers.find(Each);
    AllWritten &= Found != Writers.end();
    if (Found == Writers.end())
      continue;
    for (const Writer &W : Found->second) {
      const Space Built = join(Result.Built, W.Built);
      Result = W;
      Result.Built = Built;
    }
  }
  if (!AllWritten)
    Result.Built = join(Result.Built, Object.Built);

  const bool CanBeRebuilt =
      Object.Memory != Space::Host && Object.From != Origin::Source::KernelCopy;
  for (const auto &[Placed, Side] : PlacedElsewhere)
    if (CanBeRebuilt && anyInHierarchy(Placed, [&](const CXXRecordDecl &Base) {
          return &Base == Class;
        }))
      Result.Built = Result.Built == Side ? Side : Space::Unknown;
  return Result;
}

Space Origins::memoryOfConstruction(Site Made) {
  const Space Side = Where.sideOf(*Made.In);
  const auto *New =
      dyn_cast_or_null<CXXNewExpr>(U.Code.parentOf(Made.Node, *Made.In));
  return New ? pointeeOf({New, Made.In}, Side).Memory : Side;
}

Space Origins::memoryOfThis(const Routine &Method) {
  const Origin Object = pointeeOf({nullptr, &Method}, Space::Host);
  if (Object.isKnown() && Object.From != Origin::Source::This)
    return Object.Memory == Space::Host ? Space::Host : Space::Both;
  // As an element of `std::vector<Patch, Managed<Patch>>`.
  if (U.Name.libraries().sharesHeap() || Object.hasHiddenSpace())
    return Space::Both;
  bool AnyShared = mayAllocateItself(U, Method.Class);
  for (const Site Made : U.Code.constructionsOf(Method.Class)) {
    const auto *Construct = dyn_cast<CXXConstructExpr>(Made.Node);
    if (Construct &&
        Construct->getConstructionKind() != CXXConstructionKind::Complete)
      continue;
    const Space Memory = memoryOfConstruction(Made);
    if (Memory == Space::Host)
      return Space::Host;
    AnyShared |= Memory == Space::Both;
  }
  return AnyShared ? Space::Both : Space::None;
}

} // namespace clang::tidy::gpu
