// What calls, constructors and new-expressions yield.
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/analysis/memory/Classes.h"
#include "checks/analysis/memory/Pools.h"
#include "checks/analysis/memory/Tracer.h"
#include "checks/analysis/memory/Wrapping.h"

namespace clang::tidy::gpu {

static Origin allocation(Space Memory, Space Built, const Expr &At) {
  Origin O{Memory, Built, Origin::Source::Allocation, At.getExprLoc()};
  O.Objects.push_back(&At);
  return O;
}

static bool holdsAddress(Unit &U, const Expr *E) {
  const QualType Type = knownTypeOf(E);
  return Type->isPointerType() || Type->isArrayType() ||
         (U.Name.handleOf(Type) && !U.Name.ofType(Type).Owner);
}

bool Tracer::yieldsElement(const Call &C) {
  return C.Object && C.Node->isGLValue() && C.named()->isOverloadedOperator();
}

Origin Tracer::ofCall(const Call &C, PathRef Inside, const Frame &F) {
  if (const Handle *View = handleAccessedBy(U.Name, C)) {
    const bool YieldsElement =
        C.Node->isTypeDependent()
            ? C.named()->getReturnType()->isReferenceType() ||
                  C.named()->isOverloadedOperator()
            : C.Node->isGLValue();
    const Path Within = YieldsElement ? prepend(nullptr, Inside) : Path(Inside);
    if (View->Elements == Handle::Storage::Inline && Within.empty())
      return ofObject(C.Object, C.IsArrow, {}, F);

    return pointeeOf(C.Object, C.IsArrow ? prepend(nullptr, Within) : Within,
                     F);
  }
  // `arrays[box]` is a view of the same pool as its list.
  if (const CallRule *Rule = U.Name.of(C.named()).Rule)
    return Rule->Out || (yieldsElement(C) &&
                         !(Rule->Memory == CallRule::Result::Same &&
                           U.Name.handleOf(C.Node->getType())))
               ? Origin::unknown()
               : byRule(*Rule, C, Inside, F);
  return overReturns(C, Inside, F);
}

/// Whether the variable or field is given a memory type that both sides reach.
bool Tracer::asksForSharedMemory(const Expr *Object) {
  const auto NamesSharedMemory = [&](const Expr *Maker) {
    const std::optional<Call> C =
        Maker ? asCall(*bare(Maker), nullptr) : std::nullopt;
    return C && llvm::any_of(C->Arguments, [&](const Expr *Argument) {
             const auto *Name = dyn_cast<DeclRefExpr>(bare(Argument));
             return Name &&
                    U.Name.of(Name->getDecl()).NamesSpace == Space::Both;
           });
  };
  const VarDecl *Variable = variableOf(Object);
  const auto Access =
      Object ? asMemberAccess(*bare(Object), nullptr) : std::nullopt;
  const FieldDecl *Field = Access ? Access->field() : nullptr;
  if (!Variable && !Field)
    return false;
  if (NamesSharedMemory(Variable ? Variable->getInit()
                                 : Field->getInClassInitializer()))
    return true;
  if (Field)
    for (const auto *Constructor :
         cast<CXXRecordDecl>(Field->getParent())->ctors())
      if (const Routine *Body = U.Code.routineOf(Constructor))
        for (const CXXCtorInitializer *Each :
             cast<CXXConstructorDecl>(Body->Function)->inits())
          if (Each->getMember() == Field && NamesSharedMemory(Each->getInit()))
            return true;
  return llvm::any_of(Variable ? U.Code.usesOf(Variable) : U.Code.usesOf(Field),
                      [&](Site At) {
                        const Use Found = U.useOf(At);
                        return NamesSharedMemory(
                            Found.Callee ? Found.Callee->Node : Found.Value);
                      });
}

Space Tracer::spaceByRule(const CallRule &Rule, const Call &C, const Frame &F) {
  if (const Expr *Choice = C.argument(Rule.Unless);
      Choice && !isa<CXXDefaultArgExpr>(Choice))
    return Space::Unknown;
  if (const Expr *Flag = C.argument(Rule.If)) {
    const std::optional<bool> IsOn = constantCondition(Flag, U.Context);
    if (!IsOn)
      return Space::Unknown;
    if (!*IsOn)
      return asksForSharedMemory(C.Object) ? Space::Both : Space::Host;
  }
  switch (Rule.Memory) {
  case CallRule::Result::Host:
    return asksForSharedMemory(C.Object) ? Space::Both : Space::Host;
  case CallRule::Result::Device:
    return asksForSharedMemory(C.Object) ? Space::Both : Space::Device;
  case CallRule::Result::Both:
    return Space::Both;
  case CallRule::Result::Pooled:
    return spaceOfPool(U, C.Object, Rule.Default);
  case CallRule::Result::Spelled: {
    SmallVector<const Call *, 4> Callers;
    for (const Frame *Each = &F; Each && Each->Entered; Each = Each->Caller)
      Callers.push_back(Each->Entered);
    return spaceOfResult(U, C, {F.In, Callers}).Agreed;
  }
  default:
    return Space::Unknown;
  }
}

/// Fresh memory holds no pointer until one is stored in it.
Origin Tracer::ofRawMemory(Origin Memory, PathRef Inside) {
  if (Inside.empty())
    return Memory;
  return Inside.size() >= 2 && Inside[1]
             ? assignmentsTo(*Inside[1], Inside.drop_front(2), false)
             : Origin();
}

Origin Tracer::ofMirrored(const Call &C, PathRef Inside, const Frame &F) {
  for (const Expr *Argument : C.Arguments)
    if (U.Name.handleOf(knownTypeOf(Argument)))
      return pointeeOf(Argument, Inside, F);
  return Origin::unknown();
}

/// The device's mirror of a device view is that view, whatever it lies over.
std::optional<Origin> Tracer::ofWrappedOriginal(const CallRule &Rule,
                                                const Call &C, const Frame &F) {
  if (Rule.Mirrors != CallRule::Mirror::Aliased &&
      Rule.Mirrors != CallRule::Mirror::Copied)
    return std::nullopt;
  for (const Expr *Argument : C.Arguments)
    if (U.Name.handleOf(knownTypeOf(Argument)) &&
        spaceOfValue(U, Argument, {F.In}).Agreed == Space::Device)
      if (Origin Original = pointeeOf(Argument, {}, F);
          Original.IsWrapped || Original.WrapsUnknown)
        return Original;
  return std::nullopt;
}

Origin Tracer::byRule(const CallRule &Rule, const Call &C, PathRef Inside,
                      const Frame &F) {
  if (Rule.Memory == CallRule::Result::Same) {
    if (C.Object)
      return pointeeOf(C.Object, Inside, F);
    const auto *Source = llvm::find_if(C.Arguments, [&](const Expr *Argument) {
      return holdsAddress(U, Argument) ||
             U.Name.handleOf(knownTypeOf(Argument));
    });
    return Source == C.Arguments.end() ? Origin::unknown()
                                       : pointeeOf(*Source, Inside, F);
  }

  Origin O;
  if (Rule.Memory == CallRule::Result::New) {
    const bool Constructs = !C.TemplateArguments.empty() &&
                            C.TemplateArguments[0].getArgument().getKind() ==
                                TemplateArgument::Type;
    const QualType Made = Constructs
                              ? C.TemplateArguments[0].getArgument().getAsType()
                              : QualType();
    if (Constructs && (Made->isDependentType() || !Inside.empty()))
      return Origin::unknown();
    O = allocate(recordOf(Made), nullptr, *C.Node, F);
    O.Built = Constructs ? F.Side : Space::None;
  } else {
    const bool IsTypedAllocator = !C.Object && !Rule.If &&
                                  C.Node->getType()->isPointerType() &&
                                  Rule.Memory != CallRule::Result::Host;
    const bool IsRaw =
        Rule.Out || IsTypedAllocator || C.Node->getType()->isVoidPointerType();
    const Space Memory = spaceByRule(Rule, C, F);
    if (std::optional<Origin> Same = Memory == Space::Device && Inside.empty()
                                         ? ofWrappedOriginal(Rule, C, F)
                                         : std::nullopt)
      return *Same;
    O = allocation(Memory, IsRaw ? Space::None : Space::Unknown, *C.Node);
    O.IsLibraryMemory = U.Name.of(C.named()).Library && !Rule.Out;
    // A mirror's pointers are those of its view, or stored in it later.
    if (!IsRaw && !Inside.empty())
      return U.Name.handleOf(C.Node->getType()) &&
                     Rule.Memory == CallRule::Result::Spelled
                 ? ofMirrored(C, Inside, F)
                 : Origin::unknown("it is not seen what is stored in the "
                                   "memory that '{0}' gives",
                                   C.named(), C.NameLoc);
    // A mirror's elements are constructed where they are.
    if (Memory == Space::Host && U.Name.handleOf(C.Node->getType()))
      O.Built = Space::Host;
  }
  if (!U.isCompiledFor(F.Side, C.NameLoc))
    return Origin::unknown("only a CPU build sets it", nullptr, C.NameLoc);
  O.Loc = C.NameLoc;
  O.Named = C.named();
  O.Maker = &C;
  O = std::move(O).doubting(
      "the space of what '{0}' gives is only known when the program runs",
      C.named(), C.NameLoc);
  if (Rule.Memory == CallRule::Result::Pooled && !O.isKnown() && AcrossFiles)
    for (const FunctionDecl *HostPool : hostPools(U))
      llvm::append_range(
          O.Sources,
          Origin()
              .askedOf(Elsewhere{Elsewhere::Role::Pools, HostPool}, C.NameLoc)
              .Sources);
  return ofRawMemory(std::move(O), Inside);
}

Origin Tracer::allocate(const CXXRecordDecl *Class,
                        const FunctionDecl *Allocator, const Expr &At,
                        const Frame &F) {
  // A library's CPU back end allocates what its GPU back end would not.
  if (F.In->IsInSystemHeader || !U.isCompiledFor(F.Side, At.getExprLoc()))
    return Origin::unknown("a GPU build may allocate it otherwise", nullptr,
                           At.getExprLoc());
  Origin O = allocation(F.Side, F.Side, At);
  if (!Allocator)
    Allocator = ownAllocatorOf(Class);
  const Routine *Body = U.Code.routineOf(Allocator);
  if (hasManagedBase(U, Class)) {
    O.Memory = Space::Both;
  } else if (Body && !Body->IsInSystemHeader && Body->Returns.size() == 1) {
    O.Memory = pointeeOf(Body->Returns[0]->getRetValue(), {},
                         {Body, F.Side, nullptr, nullptr, true})
                   .Memory;
    if (O.empty())
      O.Memory = Space::Unknown;
  } else if (mayAllocateItself(U, Class)) {
    O.Memory = Space::Unknown;
  }
  return O;
}

Origin Tracer::ofNew(const CXXNewExpr &New, PathRef Inside, const Frame &F) {
  if (!Inside.empty()) {
    Origin Fields = ofRawMemory({}, Inside);
    if (New.hasInitializer() && !Fields.isHopeless())
      Fields.add(pointeeOf(New.getInitializer(),
                           New.isArray() ? Inside : Inside.drop_front(), F));
    return Fields;
  }
  const QualType Made = U.Context.getBaseElementType(New.getAllocatedType());
  if (const Expr *Storage = placementAddressOf(New)) {
    Origin O = pointeeOf(Storage, {}, F);
    if (!O.isKnown())
      O = allocation(Space::Unknown, F.Side, New);
    O.Built = F.Side;
    O.Sources.clear();
    return O;
  }
  if ((Made->isDependentType() && !recordOf(Made)) ||
      New.getNumPlacementArgs() > 0)
    return allocation(Space::Unknown, F.Side, New);
  return allocate(recordOf(Made), New.getOperatorNew(), New, F);
}

Origin Tracer::ofHandleConstruction(const Expr &E,
                                    ArrayRef<const Expr *> Arguments,
                                    const Frame &F) {
  const Handle *View = U.Name.handleOf(E.getType());
  if (!View || View->Elements == Handle::Storage::Inline)
    return Origin::unknown();
  if (Arguments.empty() && !U.Name.ofType(E.getType()).Owner)
    return {};
  const Expr *First = Arguments.empty() ? nullptr : bare(Arguments.front());
  if (View->Elements == Handle::Storage::Wrapped)
    return First ? pointeeOf(First, {}, F) : Origin();

  // `View(view_wrap(pointer), n)`
  if (const Call *Wrapper = First ? U.Code.callAt({First, F.In}) : nullptr;
      Wrapper && !holdsAddress(U, First) && Wrapper->argument(0))
    if (const CallRule *Rule = U.Name.of(Wrapper->named()).Rule;
        Rule && Rule->Memory == CallRule::Result::Same)
      First = bare(Wrapper->argument(0));
  if (First && !isLabel(*First, E.getType()) && holdsAddress(U, First) &&
      !U.Name.ofType(E.getType()).Owner) {
    Origin Source = pointeeOf(First, {}, F);
    const Handle *Given = U.Name.handleOf(knownTypeOf(First));
    if ((!Given || Given->Elements != Handle::Storage::Spelled) &&
        !Source.empty())
      (Source.isKnown() ? Source.IsWrapped : Source.WrapsUnknown) = true;
    return Source;
  }
  const Space Memory = spaceOfType(U, E.getType(), {F.In}).Agreed;
  Origin O = allocation(Memory == Space::None ? Space::Unknown : Memory,
                        Memory == Space::Host ? Memory : Space::Unknown, E);
  O.From = Origin::Source::Type;
  O.IsLibraryMemory = true;
  // A view constructs its elements in its own space; a vector does not.
  if (Memory == Space::Device && !U.Name.ofType(E.getType()).Owner)
    O.Built = Space::Device;
  return O;
}

Origin Tracer::ofConstruction(const Call &C, PathRef Inside, const Frame &F) {
  if (Inside.empty())
    return ofHandleConstruction(*C.Node, C.Arguments, F);
  if (const Handle *View = U.Name.handleOf(C.Node->getType())) {
    if (View->Elements == Handle::Storage::Wrapped)
      return C.Arguments.empty() ? Origin()
                                 : pointeeOf(C.Arguments.front(), Inside, F);
    // Elements that were given no value hold no address, unless their class's
    // constructor puts one there.
    const bool AreBlank = llvm::all_of(C.Arguments, [](const Expr *Each) {
      return isa<CXXDefaultArgExpr, StringLiteral>(Each) ||
             isa<StringLiteral>(bare(Each)) || Each->getType()->isIntegerType();
    });
    const auto *Field = llvm::find_if(
        Inside, [](const FieldDecl *Step) { return Step != nullptr; });
    return AreBlank && (Field == Inside.end() ||
                        (cast<CXXRecordDecl>((*Field)->getParent())
                             ->hasTrivialDefaultConstructor()))
               ? Origin()
               : Origin::unknown();
  }
  if (C.Node->getType()->isArrayType())
    Inside = Inside.drop_front();
  if (Inside.empty() || !Inside.front())
    return Origin::unknown();
  if (C.Callee->isTrivial())
    return {};
  const auto [Body, Why] = resolve(U, C);
  if (!Body)
    return unfollowed(C, Why);
  const Frame Inner{Body, F.Side, &C, &F};
  Origin All =
      ofInitializer(*Body, *Inside.front(), Inside.drop_front(), Inner);
  if (!All.isHopeless())
    All.add(storesThroughThis(*Body, Inside, Inner));
  return All;
}

} // namespace clang::tidy::gpu
