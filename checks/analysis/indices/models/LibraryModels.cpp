#include "checks/analysis/indices/models/LibraryModels.h"

namespace clang::tidy::gpu::indices {

const Value *LibraryModels::construct(ShapeRole Role, ArrayRef<Argument> Given,
                                      SourceLocation Loc) {
  const ArrayRef<Argument> Written = withoutDefaults(Given);
  if (Written.size() == 1 && roleOf(Written[0]) == Role &&
      Role != ShapeRole::BoxIterator)
    return Written[0].Held;
  if (Written.empty() && Role != ShapeRole::Tuple)
    return nullptr;
  switch (Role) {
  case ShapeRole::View:
  case ShapeRole::LayoutView:
    // After a label or a pointer. After another view, they would be a slice.
    return roleOf(Given[0]) == ShapeRole::None && !isCount(Given[0])
               ? Indexed.makeArray(
                     Role, Given.drop_front(), Loc,
                     Given[0].Type->isPointerType() &&
                         !Given[0].Type->getPointeeType()->isCharType())
               : nullptr;
  case ShapeRole::Vector:
    return isCount(Given[0]) && !Given[0].Type->isEnumeralType()
               ? Indexed.makeArray(Role, Given.take_front(), Loc)
               : nullptr;
  case ShapeRole::Tuple:
    return Spans.makeTuple(Given);
  case ShapeRole::Range:
    return Spans.makeRange(Given);
  case ShapeRole::Teams: {
    const ArrayRef<Argument> Sizes =
        Given.drop_front(recordOf(Given[0].Type) && Given.size() > 2 ? 1 : 0);
    if (Sizes.size() < 2 || !isCount(Sizes[0]))
      return nullptr;
    Value &Made = Pool.tuple({Pool.of(number(Sizes[0])),
                              isCount(Sizes[1]) ? Sizes[1].Held : nullptr});
    Made.Role = Role;
    return &Made;
  }
  default:
    return Boxed.makeBoxShape(Role, Written, Loc);
  }
}

std::optional<Operand> LibraryModels::resize(const Call &C,
                                             ArrayRef<Argument> All) {
  const Argument &Array = All[0];
  const ShapeRole Role = roleOf(Array);
  if (!Array.At || Role == ShapeRole::None)
    return std::nullopt;
  M.write(*Array.At, Role == ShapeRole::View
                         ? Indexed.makeArray(Role, All.drop_front(), C.NameLoc)
                         : construct(Role, All.drop_front(), C.NameLoc));
  return Operand();
}

const Value *LibraryModels::allocate(const Call &C) {
  const CallRule *Rule = U.Name.of(C.named()).Rule;
  const Expr *Out = Rule ? C.argument(Rule->Out) : nullptr;
  std::optional<Place> Receiver;
  std::optional<Term> Size;
  for (const Expr *Each : C.Arguments) {
    const auto *Address = dyn_cast<UnaryOperator>(Each->IgnoreParenCasts());
    if (Each == Out && Address && Address->getOpcode() == UO_AddrOf)
      Receiver = Core.evaluate(Address->getSubExpr()).At;
    else if (const Argument Given = Core.argument(Each);
             !Size && (isCount(Given) || Given.Type->isDependentType()))
      Size = number(Given);
  }
  const Value *Memory =
      Size ? Raw.pointerTo({0, *Size},
                           Out ? 1 : Raw.sizeOfPointee(C.Node->getType()),
                           C.NameLoc)
           : nullptr;
  if (Receiver)
    M.write(*Receiver, Memory);
  return Out ? nullptr : Memory;
}

/// As `make_unique<MultiFab>(boxes, owners, 1, 0)` does.
std::optional<Operand> LibraryModels::make(const Call &C,
                                           ArrayRef<Argument> All) {
  if (C.TemplateArguments.empty() ||
      C.TemplateArguments[0].getArgument().getKind() != TemplateArgument::Type)
    return std::nullopt;
  const ShapeRole Role =
      roleOf(C.TemplateArguments[0].getArgument().getAsType());
  const Value *Made =
      Role == ShapeRole::None ? nullptr : construct(Role, All, C.NameLoc);
  if (!Made)
    return std::nullopt;
  Value &Pointer = Pool.unknown();
  Pointer.Target = M.allocate(Made, Machine::Lifetime::Shared);
  return &Pointer;
}

/// The role of a call. The operators of a class with a role have theirs by it.
ShapeRole LibraryModels::roleOfCall(const Call &C) {
  const FunctionDecl *Callee = C.named();
  if (!Callee) {
    // In a template: a variable of open type that is known to hold an array.
    const auto *Open = dyn_cast<CallExpr>(C.Node);
    return Open && Open->getCallee() == C.Object ? ShapeRole::Element
                                                 : ShapeRole::None;
  }
  const ShapeRole Own = U.Name.of(Callee).Shape;
  const OverloadedOperatorKind Kind = Callee->getOverloadedOperator();
  if (Own == ShapeRole::None && (Kind == OO_Call || Kind == OO_Subscript) &&
      U.Name.of(dyn_cast<CXXRecordDecl>(Callee->getParent())).Shape !=
          ShapeRole::None)
    return ShapeRole::Element;
  return Own;
}

std::optional<Operand> LibraryModels::callShaped(const Call &C,
                                                 ArrayRef<Argument> All) {
  if (All.empty())
    return std::nullopt;
  const Argument &First = All[0];
  if (isa_and_nonnull<CXXConversionDecl>(C.Callee) && First.Held &&
      C.Node->getType()->isIntegerType() &&
      U.Sources.isInSystemHeader(C.Callee->getLocation())) {
    // The coordinates of a thread, where a library wraps them in a class.
    if (First.Held->Number)
      return First.Held;
    if (First.Held->Role == ShapeRole::Tuple && First.Held->Rank == 1)
      return itemAt(First.Held, 0);
  }
  switch (const ShapeRole Role = roleOfCall(C)) {
  case ShapeRole::None:
    return std::nullopt;
  case ShapeRole::View:
  case ShapeRole::Tuple:
  case ShapeRole::Range:
    // The team of a nested range may be of any type.
    return Role == ShapeRole::Range && All.size() > 1 && !isCount(First) &&
                   roleOf(First) == ShapeRole::None
               ? Spans.makeRange(All.drop_front())
               : construct(Role, All, C.NameLoc);
  case ShapeRole::Element:
    return Indexed.accessElement(C, All);
  case ShapeRole::Extent: {
    const int64_t Dimension = number(All.back()).constant().value_or(-1);
    const auto Bounds =
        Dimension >= 0 ? Indexed.boundsOf(First, Dimension) : std::nullopt;
    return Bounds ? Pool.of(Bounds->End) : nullptr;
  }
  case ShapeRole::Size:
    if (const auto Bounds = boundsOfVector(First))
      return Pool.of(Bounds->End);
    return Operand();
  case ShapeRole::Data:
    if (First.At && roleOf(First) == ShapeRole::FixedSize)
      M.abandon(*First.At);
    if (const auto Bounds = boundsOfVector(First);
        Bounds && !(First.Held && First.Held->IsBorrowed))
      return Raw.pointerTo(*Bounds, sizeOfElement(C.Node->getType()),
                           First.Held ? First.Held->Origin : SourceLocation());
    return Operand();
  case ShapeRole::Same:
    return Indexed.sameShape(All);
  case ShapeRole::Make:
    return make(C, All);
  case ShapeRole::Pointer:
    if (!First.Held || !First.Held->Target)
      return std::nullopt;
    return C.Node->isGLValue() ? Operand(*First.Held->Target) : First.Held;
  case ShapeRole::Slice:
    return Indexed.slice(C, All);
  case ShapeRole::Resize:
    return resize(C, All);
  case ShapeRole::Minimum:
  case ShapeRole::Maximum: {
    if (All.size() != 2 || !isCount(First) || !isCount(All[1]))
      return Operand();
    const Term A = wrapped(number(First), First.Type);
    const Term B = wrapped(number(All[1]), All[1].Type);
    return Pool.of(Role == ShapeRole::Minimum ? Math.minimum(A, B)
                                              : Math.maximum(A, B));
  }
  case ShapeRole::ThreadIndex:
  case ShapeRole::BlockIndex:
  case ShapeRole::BlockSize:
  case ShapeRole::GridSize:
    return itemAt(coordinates(Role), C.Object ? 0 : number(First));
  case ShapeRole::Keeps:
    if (First.At && roleOf(First) == ShapeRole::FixedSize)
      M.abandon(*First.At);
    return Operand();
  default:
    return Boxed.callOnBox(Role, C, All);
  }
}

/// Of a pointer, or of a library's class that stands for one.
int64_t LibraryModels::sizeOfElement(QualType Pointer) const {
  if (const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          Pointer->getAsCXXRecordDecl());
      Class && Class->getTemplateArgs()[0].getKind() == TemplateArgument::Type)
    Pointer = U.Context.getPointerType(Class->getTemplateArgs()[0].getAsType());
  return Raw.sizeOfPointee(Pointer);
}

std::optional<Operand> LibraryModels::call(const Call &C,
                                           ArrayRef<Argument> All) {
  const NameFacts &Facts = U.Name.of(C.named());
  if (C.launchesFunction() || Facts.Shape == ShapeRole::GridLaunch)
    return Launched.launchFunction(C, All), Operand();
  if (Facts.Launches || Facts.Shape == ShapeRole::Loop)
    return Launched.launchCallables(C, All), Operand();
  return callShaped(C, All);
}

} // namespace clang::tidy::gpu::indices
