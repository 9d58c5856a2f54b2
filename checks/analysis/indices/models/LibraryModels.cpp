#include "checks/analysis/indices/models/LibraryModels.h"
#include "checks/analysis/memory/Wrapping.h"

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
               ? Indexed.makeView(Role, Given, Loc)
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
    const auto SizeAt = [&](size_t I) {
      return I >= Sizes.size() || Sizes[I].isDefault() ? Pool.of(1)
             : isCount(Sizes[I]) ? Pool.of(number(Sizes[I]))
                                 : nullptr;
    };
    Value &Made = Pool.tuple({Pool.of(number(Sizes[0])), SizeAt(1), SizeAt(2)});
    Made.Role = Role;
    if (recordOf(Sizes[1].Type))
      Made.Over = ThreadRole::OverTeam;
    return &Made;
  }
  case ShapeRole::Blocks:
  case ShapeRole::WorkItems:
    // The indices of an `nd_range` with an offset are not followed.
    if (Role == ShapeRole::WorkItems && Given.size() > 2 &&
        !Given[2].isDefault()) {
      Value &Shifted = Pool.unknown();
      Shifted.Role = ShapeRole::Irregular;
      return &Shifted;
    }
    return Given.size() > 1
               ? Spans.makeBlocks(Role, Given[0].Held, Given[1].Held)
               : nullptr;
  case ShapeRole::Buffer:
    return nullptr;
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
  const QualType Type = C.TemplateArguments[0].getArgument().getAsType();
  const ShapeRole Role = roleOf(Type);
  const Value *Made = Role == ShapeRole::None ? Core.build(Type, All, C.NameLoc)
                                              : construct(Role, All, C.NameLoc);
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

/// `index + 1`, where the index is a `sycl::id<1>`.
const Value *LibraryModels::combineIndices(const Call &C,
                                           ArrayRef<Argument> All) {
  const OverloadedOperatorKind Operator =
      C.Callee ? C.Callee->getOverloadedOperator() : OO_None;
  if (All.size() != 2 ||
      !llvm::is_contained({OO_Plus, OO_Minus, OO_Star}, Operator) ||
      roleOf(C.Node->getType()) != ShapeRole::Tuple ||
      !U.Name.of(C.Callee).Library)
    return nullptr;
  SmallVector<Term, 2> Numbers;
  for (const Argument &Each : All)
    if (Each.Held && Each.Held->Role == ShapeRole::Tuple &&
        Each.Held->Rank == 1)
      Numbers.push_back(Pool.number(itemAt(Each.Held, 0)));
    else if (isCount(Each))
      Numbers.push_back(number(Each));
    else
      return nullptr;
  return &Pool.tuple(Pool.of(Operator == OO_Plus    ? Numbers[0] + Numbers[1]
                             : Operator == OO_Minus ? Numbers[0] - Numbers[1]
                                                    : Numbers[0] * Numbers[1]));
}

std::optional<Operand> LibraryModels::callShaped(const Call &C,
                                                 ArrayRef<Argument> All) {
  static const Argument None{nullptr, QualType(), std::nullopt, nullptr};
  if (All.empty() && roleOfCall(C) != ShapeRole::ThreadRank)
    return std::nullopt;
  const Argument &First = All.empty() ? None : All[0];
  if (isa_and_nonnull<CXXConversionDecl>(C.Callee) && First.Held &&
      C.Node->getType()->isIntegerType() &&
      U.Sources.isInSystemHeader(C.Callee->getLocation())) {
    // The coordinates of a thread, where a library wraps them in a class.
    if (First.Held->Number)
      return First.Held;
    if (First.Held->Role == ShapeRole::Tuple && First.Held->Rank == 1)
      return itemAt(First.Held, 0);
  }
  if (const Value *Index = combineIndices(C, All))
    return Index;
  switch (const ShapeRole Role = roleOfCall(C)) {
  case ShapeRole::None:
    return std::nullopt;
  case ShapeRole::View:
  case ShapeRole::Tuple:
    return construct(Role, All, C.NameLoc);
  case ShapeRole::Range: {
    // The team of a nested range may be of any type.
    const Value *Range =
        All.size() > 1 && !isCount(First) && roleOf(First) == ShapeRole::None
            ? Spans.makeRange(All.drop_front())
            : construct(Role, All, C.NameLoc);
    if (!Range)
      return Operand();
    Value &Made = Pool.copyOf(Range);
    Made.Over = Threaded.threadRoleOf(C);
    return &Made;
  }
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
  case ShapeRole::Data: {
    Regions Memory(R);
    const Region *Elements = Indexed.elementsOf(First);
    // A view's pointer runs through all its dimensions, in some order.
    if (Indexed.rankOf(First) != 1U)
      Elements = Memory.reshaped(Elements, {});
    if (First.At && roleOf(First) == ShapeRole::FixedSize)
      M.abandon(*First.At);
    if (const auto Bounds = boundsOfVector(First);
        Bounds && !(First.Held && First.Held->IsBorrowed) &&
        !isUnmanaged(U, First.Type.getNonReferenceType()))
      return Memory.leadingTo(
          Elements,
          Raw.pointerTo(*Bounds, sizeOfElement(C.Node->getType()),
                        First.Held ? First.Held->Origin : SourceLocation()));
    return Memory.leadingTo(Elements);
  }
  case ShapeRole::Same:
    return Indexed.sameShape(C, All);
  case ShapeRole::Make:
    return make(C, All);
  case ShapeRole::Pointer:
    return C.Node->isGLValue() ? Core.pointee(First.Held) : First.Held;
  case ShapeRole::Slice:
    return Indexed.slice(C, All);
  case ShapeRole::Resize:
    return resize(C, All);
  case ShapeRole::Minimum:
  case ShapeRole::Maximum: {
    for (const Argument &Each : All)
      Recorder(R).read(Each);
    if (C.Node->isGLValue() && C.Node->getType()->isRealFloatingType() &&
        R.Tracing)
      return Pool.real(R.Operands);
    if (All.size() != 2 || !isCount(First) || !isCount(All[1]))
      return Operand();
    const Term A = wrapped(number(First), First.Type);
    const Term B = wrapped(number(All[1]), All[1].Type);
    return Pool.of(Role == ShapeRole::Minimum ? Math.minimum(A, B)
                                              : Math.maximum(A, B));
  }
  case ShapeRole::Quotient:
    if (All.size() != 2 || !isCount(First) || !isCount(All[1]) ||
        Math.swayOf(number(All[1])) != 0)
      return std::nullopt;
    return Pool.of(Math.floorQuotient(number(First), number(All[1])));
  case ShapeRole::ThreadRank: {
    Term Rank;
    for (const int Axis : {2, 1, 0})
      Rank =
          Rank * Pool.number(itemAt(coordinates(ShapeRole::BlockSize), Axis)) +
          Pool.number(itemAt(coordinates(ShapeRole::ThreadIndex), Axis));
    return Pool.of(Rank);
  }
  case ShapeRole::ThreadIndex:
  case ShapeRole::BlockIndex:
  case ShapeRole::BlockSize:
  case ShapeRole::GridSize:
  case ShapeRole::GlobalIndex:
  case ShapeRole::GlobalSize:
    if (roleOf(C.Node->getType()) == ShapeRole::Tuple)
      return coordinates(Role);
    if (recordOf(C.Node->getType()))
      return Operand();
    return itemAt(coordinates(Role),
                  C.Arguments.empty() ? 0 : number(All.back()));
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
  if (C.LaunchesFunction || Facts.Shape == ShapeRole::GridLaunch)
    return Launched.launchFunction(C, All), Operand();
  if (Facts.Launches || Facts.Shape == ShapeRole::Loop)
    return Launched.launchCallables(C, All), Operand();
  if (Facts.RunsOnce && R.Running)
    return Launched.runOnce(C, All), Operand();
  if (std::optional<Operand> Result = Threaded.call(C, All))
    return Result;
  return callShaped(C, All);
}

} // namespace clang::tidy::gpu::indices
