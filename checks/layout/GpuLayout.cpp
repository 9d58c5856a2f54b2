#include "checks/layout/GpuLayout.h"
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/libraries/ShapeRole.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

/// The element type, then the properties.
static SmallVector<QualType, 4> argumentsOfView(Unit &U, QualType Type) {
  const auto *View =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(recordOf(Type));
  SmallVector<QualType, 4> All;
  if (U.Name.of(View).Layout == LayoutRole::View)
    for (const TemplateArgument &Outer : View->getTemplateArgs().asArray())
      for (const TemplateArgument &Each :
           Outer.getKind() == TemplateArgument::Pack ? Outer.pack_elements()
                                                     : ArrayRef(Outer))
        if (Each.getKind() == TemplateArgument::Type)
          All.push_back(Each.getAsType());
  return All;
}

/// `double *[3]` gives 0 and 3.
static SmallVector<int64_t, 4> extentsInType(Unit &U, QualType Type) {
  SmallVector<int64_t, 4> Extents;
  const auto Arguments = argumentsOfView(U, Type);
  if (Arguments.empty())
    return Extents;
  QualType Data = Arguments.front();
  while (const auto *Array = U.Context.getAsConstantArrayType(Data)) {
    Extents.push_back(Array->getSExtSize());
    Data = Array->getElementType();
  }
  for (; Data->isPointerType(); Data = Data->getPointeeType())
    Extents.insert(Extents.begin(), 0);
  return Extents;
}

unsigned rankOfView(Unit &U, QualType Type) {
  return extentsInType(U, Type).size();
}

static bool namesLayout(Unit &U, QualType Type) {
  return llvm::is_contained(
      {LayoutRole::FirstFastest, LayoutRole::LastFastest, LayoutRole::Strided},
      U.Name.ofType(Type).Layout);
}

static GpuLayout defaultLayoutIn(Unit &U, QualType Spelled,
                                 const SpellingScope &Scope) {
  const Space Where = spaceOfType(U, Spelled, Scope).Agreed;
  if (Where == Space::Device)
    return {LayoutRole::FirstFastest, true};
  return {Where == Space::Host ? LayoutRole::LastFastest : LayoutRole::None};
}

/// The host's order may be what a CPU build made of any default, and a view
/// that names nothing may be a mirror, so little is left without the spelling.
static GpuLayout layoutOfCanonical(Unit &U, QualType Type,
                                   const SpellingScope &Scope) {
  const auto Arguments = argumentsOfView(U, Type);
  const auto *Named = llvm::find_if(
      Arguments, [&](QualType Each) { return namesLayout(U, Each); });
  const LayoutRole Order =
      U.Name.ofType(Named == Arguments.end() ? Type : *Named).Layout;
  if (Order == LayoutRole::FirstFastest || Order == LayoutRole::Strided)
    return {Order};
  const GpuLayout Default =
      Arguments.size() == 1 ? defaultLayoutIn(U, Type, Scope) : GpuLayout();
  return Default.DiffersOnCpu ? Default : GpuLayout();
}

/// Of a view's type, or of a layout's.
static GpuLayout layoutAsSpelled(Unit &U, QualType Written,
                                 SpellingScope Scope) {
  const Type *T = namedType(Written.getTypePtr());
  if (const auto *Reference = dyn_cast<ReferenceType>(T))
    return layoutAsSpelled(U, Reference->getPointeeTypeAsWritten(), Scope);
  if (const auto *Decltype = dyn_cast<DecltypeType>(T))
    return layoutOfValue(U, {Decltype->getUnderlyingExpr(), Scope.In});
  if (isa<DeducedType>(T))
    return {};
  if (const auto *Alias = dyn_cast<TypedefType>(T)) {
    const QualType Owner = ownerOfAlias(Written.getTypePtr());
    // A view's member types, its mirror's among them, keep its layout.
    if (U.Name.of(Alias->getDecl()).Library &&
        !Alias->getDecl()->getDeclContext()->isFileContext()) {
      if (Owner.isNull())
        return {};
      return U.Name.ofType(Owner).NamesSpace == Space::None
                 ? layoutAsSpelled(U, Owner, Scope)
                 : defaultLayoutIn(U, Owner, Scope);
    }
    if (U.Branches.ofToken(Alias->getDecl()->getLocation()) != LeftOut::No)
      return {};
    if (!Owner.isNull())
      Scope.Object = Owner;
    return layoutAsSpelled(U, Alias->desugar(), Scope);
  }
  if (const auto *Parameter = dyn_cast<SubstTemplateTypeParmType>(T);
      Parameter &&
      (!isa<TypeAliasTemplateDecl>(Parameter->getAssociatedDecl()) ||
       Parameter->getReplacementType().isCanonical()))
    return layoutOfCanonical(U, Written, Scope);
  if (const auto *View = dyn_cast<TemplateSpecializationType>(T)) {
    if (View->isTypeAlias())
      return U.Branches.ofToken(
                 View->getTemplateName().getAsTemplateDecl()->getLocation()) ==
                     LeftOut::No
                 ? layoutAsSpelled(U, View->getAliasedType(), Scope)
                 : GpuLayout();
    if (U.Name.ofType(Written).Layout != LayoutRole::View)
      return {};
    for (const TemplateArgument &Each : View->template_arguments())
      if (Each.getKind() == TemplateArgument::Type &&
          namesLayout(U, Each.getAsType()))
        return layoutAsSpelled(U, Each.getAsType(), Scope);
    return defaultLayoutIn(U, Written, Scope);
  }
  if (isa<TagType>(T))
    return namesLayout(U, Written) && !Written->isCanonicalUnqualified() &&
                   U.Name.ofType(Written).Layout == LayoutRole::LastFastest
               ? GpuLayout{LayoutRole::LastFastest}
               : layoutOfCanonical(U, Written, Scope);
  const QualType Next = T->getLocallyUnqualifiedSingleStepDesugaredType();
  return Next.getTypePtr() == T ? GpuLayout() : layoutAsSpelled(U, Next, Scope);
}

GpuLayout layoutOfType(Unit &U, QualType Type, const Routine &In) {
  // Where the space is not known, a GPU build may have another alias too.
  return Type->isDependentType() ||
                 spaceOfType(U, Type, {&In}).Agreed == Space::Unknown
             ? GpuLayout()
             : layoutAsSpelled(U, Type, {&In});
}

std::optional<int64_t> integerConstant(Unit &U, const Expr *E) {
  Expr::EvalResult Result;
  return E && !E->isInstantiationDependent() &&
                 E->EvaluateAsInt(Result, U.Context)
             ? Result.Val.getInt().tryExtValue()
             : std::nullopt;
}

/// The initialiser of a local that is never given another view or other sizes.
static const Expr *lastingValueOf(Unit &U, const VarDecl *Local) {
  if (!Local || !Local->isLocalVarDecl())
    return nullptr;
  const bool IsChanged = llvm::any_of(U.Code.usesOf(Local), [&](Site At) {
    const Use Found = U.useOf(At);
    const FunctionDecl *Callee = Found.Callee ? Found.Callee->named() : nullptr;
    if (!Found.Steps.empty() || !Found.mayWrite())
      return false;
    return !Callee || Callee->getOverloadedOperator() == OO_Equal ||
           U.Name.of(Callee).Shape == ShapeRole::Resize ||
           !U.Name.of(Callee).Library;
  });
  return IsChanged ? nullptr : Local->getInit();
}

static const Expr *extentAsGiven(Unit &U, const Expr *View,
                                 unsigned Dimension) {
  const auto *Made = dyn_cast_or_null<CXXConstructExpr>(
      bare(lastingValueOf(U, variableOf(View))));
  // A label or a pointer comes first.
  return Made && Dimension + 1 < Made->getNumArgs() &&
                 !rankOfView(U, Made->getArg(0)->getType()) &&
                 !isa<CXXDefaultArgExpr>(Made->getArg(Dimension + 1))
             ? Made->getArg(Dimension + 1)
             : nullptr;
}

std::optional<int64_t> constantExtent(Unit &U, const Expr *View,
                                      unsigned Dimension) {
  const auto Fixed = extentsInType(U, View->getType());
  return Dimension < Fixed.size() && Fixed[Dimension]
             ? Fixed[Dimension]
             : integerConstant(U, extentAsGiven(U, View, Dimension));
}

/// `pair(0, n)` may be the whole dimension, and `pair(1, n)` is not.
static GpuLayout::Gaps gapsOfRange(Unit &U, const Expr *Range, const Expr *View,
                                   unsigned Dimension) {
  using Gaps = GpuLayout::Gaps;
  if (const Expr *Value = lastingValueOf(U, variableOf(Range)))
    Range = Value;
  const std::optional<Call> Pair = asCall(*bare(Range)->IgnoreCasts(), nullptr);
  if (!Pair || Pair->Arguments.size() != 2 ||
      U.Name.ofType(Range->getType()).Shape != ShapeRole::Tuple ||
      (!isa<CXXConstructExpr>(Pair->Node) && !U.Name.of(Pair->Callee).Library))
    return Gaps::Maybe;
  if (integerConstant(U, Pair->Arguments[0]) != 0)
    return Gaps::OutsideRange;
  const Expr *End = bare(Pair->Arguments[1]);
  const std::optional<int64_t> Count = integerConstant(U, End);
  if (const auto Extent = constantExtent(U, View, Dimension); Extent && Count)
    return *Count < *Extent ? Gaps::OutsideRange : Gaps::None;
  const VarDecl *Extent = variableOf(extentAsGiven(U, View, Dimension));
  if (Extent && Extent == variableOf(End))
    return Gaps::None;
  const auto *Less = dyn_cast<BinaryOperator>(End);
  const bool IsPart =
      Less ? (Less->getOpcode() == BO_Sub || Less->getOpcode() == BO_Div) &&
                 Extent && Extent == variableOf(Less->getLHS())
           : isa_and_nonnull<ParmVarDecl>(Extent) &&
                 isa_and_nonnull<ParmVarDecl>(variableOf(End));
  return IsPart ? Gaps::OutsideRange : Gaps::Maybe;
}

GpuLayout layoutOfSlice(Unit &U, Site View, ArrayRef<const Expr *> Indices) {
  using Gaps = GpuLayout::Gaps;
  GpuLayout Slice = layoutOfValue(U, View);
  if (!Slice.isDense() || Indices.size() != rankOfView(U, View.Node->getType()))
    return {};
  Gaps OfFaster = Gaps::None;
  for (unsigned Step = 0; Step < Indices.size(); ++Step) {
    const unsigned Dimension = Slice.Order == LayoutRole::FirstFastest
                                   ? Step
                                   : Indices.size() - 1 - Step;
    const QualType Type = Indices[Dimension]->getType();
    if (Type->isIntegralOrEnumerationType()) {
      if (constantExtent(U, View.Node, Dimension) != 1)
        OfFaster = Gaps::BesideIndex;
      continue;
    }
    Slice.Skips = OfFaster;
    if (U.Name.ofType(Type).Shape != ShapeRole::Whole)
      OfFaster = std::max(
          OfFaster, gapsOfRange(U, Indices[Dimension], View.Node, Dimension));
  }
  if (Slice.Skips != Gaps::None)
    Slice.Order = LayoutRole::Strided;
  return Slice;
}

static GpuLayout layoutOfNamed(Unit &U, const ValueDecl &Named, Site At) {
  if (U.Branches.ofToken(Named.getLocation()) != LeftOut::No)
    return {};
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  const Expr *Init =
      Variable && !isa<ParmVarDecl>(Variable) ? Variable->getInit() : nullptr;
  if (Init && Named.getType().getNonReferenceType()->getContainedDeducedType())
    return layoutOfValue(U, {Init, At.In});
  GpuLayout Found = spaceOfValue(U, At.Node, {At.In}).Agreed == Space::Unknown
                        ? GpuLayout()
                        : layoutAsSpelled(U, Named.getType(), {At.In});
  Found.Declared = &Named;
  // A strided view has the gaps of the slice that it was made from.
  const auto *Held = dyn_cast_or_null<CXXConstructExpr>(
      Found.Order == LayoutRole::Strided ? bare(lastingValueOf(U, Variable))
                                         : nullptr);
  if (Held && Held->getNumArgs() > 0 &&
      rankOfView(U, Held->getArg(0)->getType()) ==
          rankOfView(U, Named.getType())) {
    Found = layoutOfValue(U, {Held->getArg(0), At.In});
    Found.Order = LayoutRole::Strided;
  }
  return Found;
}

static GpuLayout layoutOfResult(Unit &U, const Call &C, const Routine &In) {
  const NameFacts &Facts = U.Name.of(C.Callee);
  if (Facts.Shape == ShapeRole::Slice && !C.Arguments.empty())
    return layoutOfSlice(U, {C.argument(0), &In}, C.Arguments.drop_front());
  if (Facts.Rule && Facts.Rule->Mirrors != CallRule::Mirror::None)
    for (const Expr *Each : C.Arguments)
      if (rankOfView(U, Each->getType())) {
        GpuLayout Mirror = layoutOfValue(U, {Each, &In});
        Mirror.Skips = GpuLayout::Gaps::None;
        return Mirror;
      }
  if (Facts.Shape == ShapeRole::Same && C.Object)
    return layoutOfValue(U, {C.Object, &In});
  return C.Callee && !Facts.Library
             ? layoutOfType(U, C.Callee->getReturnType(), In)
             : GpuLayout();
}

GpuLayout layoutOfValue(Unit &U, Site View) {
  const Expr *E = bare(View.Node);
  if (!E || E->isTypeDependent() || E->containsErrors() ||
      !rankOfView(U, E->getType()))
    return {};
  if (const VarDecl *Variable = variableOf(E))
    return layoutOfNamed(U, *Variable, {E, View.In});
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return U.Name.of(Member->getMemberDecl()).Shape == ShapeRole::Same
               ? layoutOfValue(U, {Member->getBase(), View.In})
               : layoutOfNamed(U, *Member->getMemberDecl(), {E, View.In});
  if (isa<CallExpr>(E))
    return layoutOfResult(U, *asCall(*E, nullptr), *View.In);
  return isa<CXXTemporaryObjectExpr, ExplicitCastExpr>(E)
             ? layoutOfType(U, E->getType(), *View.In)
             : GpuLayout();
}

} // namespace clang::tidy::gpu
