// Where objects live: variables, their parts, and the implicit object.
#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/analysis/memory/Classes.h"
#include "checks/analysis/memory/Tracer.h"

namespace clang::tidy::gpu {

static Origin local(Space Side, SourceLocation Loc, const NamedDecl *Named,
                    const void *Identity) {
  Origin O{Side, Side, Origin::Source::Local, Loc, Named};
  O.Objects.push_back(Identity);
  return O;
}

static Origin kernelCopy(SourceLocation Made, const NamedDecl *Named,
                         SourceLocation Crossing) {
  Origin O{Space::Device, Space::Host, Origin::Source::KernelCopy, Made, Named};
  O.Crossing = Crossing;
  return O;
}

static const Expr *withoutConversions(const Expr *E) {
  for (;;) {
    E = E->IgnoreParens();
    const auto *Cast = dyn_cast<CastExpr>(E);
    if (const auto *Full = dyn_cast<FullExpr>(E))
      E = Full->getSubExpr();
    else if (Cast && Cast->isGLValue())
      E = Cast->getSubExpr();
    else if (isIdentityCall(*E))
      E = cast<CallExpr>(E)->getArg(0);
    else if (isa<ParenListExpr, CXXDefaultInitExpr, CXXDefaultArgExpr>(E) &&
             bare(E) != E)
      E = bare(E);
    else
      return E;
  }
}

Origin Tracer::storageOf(const Expr *E, const Frame &F) {
  if (!E || isExhausted())
    return E ? Origin::cutShort() : Origin::unknown();
  E = withoutConversions(E);
  if (isa<MaterializeTemporaryExpr>(E) ||
      (E->isPRValue() && !E->isTypeDependent()))
    return local(F.Side, E->getExprLoc(), nullptr, E);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      return storageOfVariable(*Variable, *E, F);
  if (const VarDecl *Whole = globalDecomposedFor(*E)) {
    Origin Part = storageOfGlobal(*Whole, F);
    Part.Named = cast<DeclRefExpr>(E)->getDecl();
    return Part;
  }

  if (const auto Access = asMemberAccess(*E, F.In->Class)) {
    if (Access->Members.size() == 1)
      if (const auto *Static = dyn_cast<VarDecl>(Access->Members[0]))
        return storageOfGlobal(*Static, F);
    if (!Access->field())
      return Origin::unknown();
    if (!Access->field()->getType()->isReferenceType())
      return ofObject(Access->Base, Access->IsArrow, {}, F);
    Origin Referent = ofField(*Access, {}, F);
    Referent.Reference = Access->field();
    return Referent;
  }
  if (const auto *Bound = dyn_cast<BinaryOperator>(E);
      Bound && Bound->isPtrMemOp())
    return ofObject(Bound->getLHS(), Bound->getOpcode() == BO_PtrMemI, {}, F);
  if (const Call *C = U.Code.callAt({E, F.In}))
    return storageOfResult(*C, F);
  if (const Expr *Pointer = dereferencedPointer(*E))
    return pointeeOf(Pointer, {}, F);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    Origin Either = storageOf(Choice->getTrueExpr(), F);
    Either.add(storageOf(Choice->getFalseExpr(), F));
    return Either;
  }
  return Origin::unknown();
}

Origin Tracer::storageOfResult(const Call &C, const Frame &F) {
  if (const Handle *View = handleAccessedBy(U.Name, C)) {
    if (View->Transfers && F.Side != Space::Device)
      return Origin::unknown();
    return View->Elements == Handle::Storage::Inline
               ? ofObject(C.Object, C.IsArrow, {}, F)
               : pointeeOf(C.Object, {}, F);
  }
  if (const CallRule *Rule = U.Name.of(C.named()).Rule)
    return yieldsElement(C) ? byRule(*Rule, C, {}, F) : Origin::unknown();
  return overReturns(C, std::nullopt, F);
}

Origin Tracer::storageOfGlobal(const VarDecl &Variable, const Frame &F) {
  const Marker Marked = U.Marks.of(Variable);
  Space Memory = Space::Host;
  if (Marked.IsManaged || U.Name.ofType(Variable.getType()).IsDeviceGlobal)
    Memory = Space::Both;
  else if (Marked.Runs != Space::None)
    Memory = Marked.Runs;
  else if (U.Branches.ofToken(Variable.getLocation()) != LeftOut::No ||
           (F.Side == Space::Device && Variable.hasExternalStorage() &&
            U.Marks.mayBeRedeclaredForDevice(Variable)))
    Memory = Space::Unknown;
  else if (Variable.isStaticLocal())
    if (const Routine *Declarer = U.Code.declarerOf(&Variable))
      Memory = moveTo(*Declarer, F).Side;
  Origin O =
      Origin{Memory, Memory == Space::Host ? Space::Host : Space::Unknown,
             Origin::Source::Global, Variable.getLocation(), &Variable}
          .doubting("a GPU build may declare '{0}' otherwise", &Variable);
  O.Objects.push_back(Variable.getCanonicalDecl());
  return O;
}

/// The host's `&table` is not the address that the device knows it by.
/// \p IsCalled says that a call on the host led to this use.
static void noteShadow(Unit &U, Site Name, bool IsCalled, Origin &Variable) {
  const ValueDecl *Initialized = Name.In->outermost().Initialized;
  const auto *Global = dyn_cast_or_null<VarDecl>(Initialized);
  const Use Found = U.useOf(Name);
  // `__device__ double *row = table;` is the device's own doing.
  if (Found.How != Use::Kind::Aliased || !Found.ByAddress ||
      (Global && U.Marks.of(*Global).Runs != Space::None))
    return;
  Variable.MayBeHost = true;
  const SourceLocation Loc = Name.Node->getExprLoc();
  const bool DiffersOnGpu =
      U.Branches.ofToken(Loc) != LeftOut::No ||
      llvm::any_of(U.Macro.callsAround(Loc), [&](const MacroCall &Each) {
        return U.Branches.byConditionals(Each.Definition) != LeftOut::No;
      });
  // The device may be the one to build an object, or to run a marked function.
  Variable.IsShadow =
      !DiffersOnGpu &&
      (Initialized ? Global && !U.Marks.of(*Global).IsManaged
                   : IsCalled || !U.markerOf(*Name.In).forDevice());
}

Origin Tracer::storageOfVariable(const VarDecl &Variable, const Expr &Use,
                                 const Frame &F) {
  const bool IsReference = Variable.getType()->isReferenceType();
  const Routine *Declarer = U.Code.declarerOf(&Variable);
  if (!Variable.hasLocalStorage() && !IsReference) {
    Origin O = storageOfGlobal(Variable, F);
    if (O.Memory == Space::Device && F.Side == Space::Host && F.In)
      noteShadow(U, {&Use, F.In}, F.Entered, O);
    return O;
  }
  if (!Declarer)
    return Origin::unknown();

  // A reference to a global is a constant, which only Clang's CUDA captures.
  const bool IsCaptured =
      Variable.hasLocalStorage() && !cast<DeclRefExpr>(Use).isNonOdrUse() &&
      !(IsReference && Variable.isUsableInConstantExpressions(U.Context) &&
        (!U.Context.getLangOpts().CUDA ||
         mayBeBuiltByNvcc(U, Use.getExprLoc())));
  for (const Routine *R = F.In; IsCaptured && R && R != Declarer; R = R->Parent)
    if (!capturesByReference(*R, Variable)) {
      if (F.Side == Space::Device && Where.isClosureKernel(*R))
        return kernelCopy(Variable.getLocation(), &Variable, Use.getExprLoc());
      return local(moveTo(*R, F).Side, Variable.getLocation(), &Variable,
                   &Variable);
    }

  const Frame Home = moveTo(*Declarer, F);
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable);
  if (IsReference)
    return once(&Variable, Inquiry::Storage, {}, Home, [&] {
      return Parameter ? overArguments(*Parameter, std::nullopt, Home)
                       : storageOf(Variable.getInit(), Home);
    });

  for (const Kernel *K : Where.kernelsOf(*Declarer))
    if (K->Is == Kernel::Kind::Function &&
        (Parameter || Variable.isInitCapture()))
      return kernelCopy(Variable.getLocation(), &Variable, K->Launched.Loc);
  if (Variable.isInitCapture() && F.Side != Home.Side)
    return kernelCopy(Variable.getLocation(), &Variable, Use.getExprLoc());
  return local(Home.Side, Variable.getLocation(), &Variable, &Variable);
}

/// \p Inside starts at a pointer to the object, so an empty path asks where the
/// object itself is.
Origin Tracer::ofObject(const Expr *Object, bool IsArrow, PathRef Inside,
                        const Frame &F) {
  if (!Object)
    return pointeeOfThis(Inside, F);
  if (IsArrow)
    return pointeeOf(Object, Inside, F);
  return Inside.empty() ? storageOf(Object, F)
                        : pointeeOf(Object, Inside.drop_front(), F);
}

Origin Tracer::pointeeOfThis(PathRef Inside, const Frame &F) {
  if (Inside.empty())
    for (const Routine *R = F.In; R->Parent; R = R->Parent)
      if (copiesThis(*R))
        return F.Side == Space::Device && Where.isClosureKernel(*R)
                   ? kernelCopy(R->location(), R->Class, R->location())
                   : local(moveTo(*R, F).Side, R->location(), nullptr, R);
  const Frame Home = moveTo(F.In->outermost(), F);
  return once(Home.In, Inquiry::OwnObject, Inside, Home,
              [&] { return ofCallersObjects(Inside, Home); });
}

Origin Tracer::ofUnseenObject(PathRef Inside, const Frame &F) {
  if (!Inside.empty())
    return Inside.size() < 2 || !Inside[1]
               ? Origin::unknown()
               : ofClassField(*Inside[1], Inside.drop_front(2),
                              F.IgnoresCallers ? Inquiry::AnyObject
                                               : Inquiry::OwnObject);
  // A host method's object is on the host, unless its class is prepared for
  // other memory.
  if (F.Side != Space::Host || F.IgnoresCallers || !F.In->Function ||
      !F.In->Class || F.In->IsInSystemHeader ||
      U.markerOf(*F.In).Runs != Space::None ||
      mayAllocateItself(U, F.In->Class) || isEverPlaced(U, *F.In->Class)) {
    Origin Unplaced = Origin::unknown(
        "it is not seen where the object of '{0}' lies", F.In->Function);
    Unplaced.MayBeHost = true;
    return Unplaced;
  }
  Origin O{Space::Host, Space::Host, Origin::Source::This,
           F.In->Function->getLocation(), F.In->Function};
  O.Objects.push_back(F.In->Class);
  O.addCell(ifAcross(Elsewhere{Elsewhere::Role::Placed, F.In->Class}), O.Loc);
  return O;
}

Origin Tracer::ofCallersObjects(PathRef Inside, const Frame &F) {
  if (!F.In->Function || isa<CXXConstructorDecl>(F.In->Function))
    return ofUnseenObject(Inside, F);
  if (F.Entered && resolve(U, *F.Entered).Body == F.In)
    return ofObject(F.Entered->Object, F.Entered->IsArrow, Inside, *F.Caller);
  if (F.IgnoresCallers)
    return ofUnseenObject(Inside, F);

  Origin All;
  bool AnySeen = false;
  for (const Kernel *K : Where.kernelsOf(*F.In)) {
    if (F.Side != Space::Device)
      break;
    if (K->Arguments.empty())
      return ofUnseenObject(Inside, F);
    const auto [Functor, In] = K->Arguments.front();
    const VarDecl *Variable = variableOf(Functor);
    All.add(Inside.empty()
                ? kernelCopy(Variable ? Variable->getLocation()
                                      : Functor->getExprLoc(),
                             K->FunctorClass, K->Launched.Loc)
                : pointeeOf(Functor, Inside.drop_front(), {In, Space::Host}));
    AnySeen = true;
  }
  SmallVector<const Call *, 4> Callers(U.Code.callersOf(*F.In));
  if (const Call *Dispatch = Where.deviceCode().lookup(F.In).Via;
      Dispatch && !llvm::is_contained(Callers, Dispatch))
    Callers.push_back(Dispatch);
  for (const Call *C : Callers)
    if (!All.isHopeless() && Where.runsOn(F.Side, *C->In)) {
      All.add(ofObject(C->Object, C->IsArrow, Inside, {C->In, F.Side}));
      AnySeen = true;
    }
  if (!AnySeen)
    return ofUnseenObject(Inside, F);
  // Another file may call it on an object whose field is in host memory.
  if (Inside.size() >= 2 && Inside[1] &&
      All.isAllWithinReachOf(Space::Device) &&
      isSharedFunction(U, F.In->Function) &&
      !U.Sources.isInMainFile(F.In->Function->getFirstDecl()->getLocation()))
    All.addCell(cellAt(*Inside[1], Inside.drop_front(2)),
                Inside[1]->getLocation());
  return All;
}

} // namespace clang::tidy::gpu
