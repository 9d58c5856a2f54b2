// Built-in arrays and pointers.
#include "checks/analysis/indices/language/Interpreter.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::indices {

std::optional<Term> Interpreter::lengthOfArray(const Expr &Array) {
  const ArrayType *Type = U.Context.getAsArrayType(knownTypeOf(&Array));
  if (const auto *Fixed = dyn_cast_or_null<ConstantArrayType>(Type)) {
    // Old code ends a struct with such an array and allocates more behind it.
    if (Fixed->getZExtSize() <= 1 && isa<MemberExpr>(bare(&Array)))
      return std::nullopt;
    return Fixed->getSExtSize();
  }
  const VarDecl *Variable = variableOf(&Array);
  if (const auto *Open = dyn_cast_or_null<DependentSizedArrayType>(Type);
      Open && Open->getSizeExpr())
    return number(argument(Open->getSizeExpr()));
  if (Type && Variable && Variable->hasAttr<CUDASharedAttr>() &&
      Library->sharedBytes())
    if (const int64_t Size = bytesIn(Type->getElementType(), U.Context)) {
      R.SizedByLaunch = Variable->getLocation();
      return Math.floorQuotient(Pool.number(Library->sharedBytes()), Size);
    }
  return std::nullopt;
}

static SourceLocation declarationOf(const Expr *Array) {
  if (const auto *Member = dyn_cast<MemberExpr>(bare(Array)))
    return Member->getMemberDecl()->getLocation();
  const VarDecl *Variable = variableOf(Array);
  return Variable ? Variable->getLocation() : SourceLocation();
}

const Value *Interpreter::decayed(const Expr &Array) {
  const Region *Elements = Memory.inside(argument(&Array));
  // A pointer into a row or a field often goes on into the next.
  const VarDecl *Variable = variableOf(&Array);
  const auto Length = Variable && !Variable->getType()->isReferenceType()
                          ? lengthOfArray(Array)
                          : std::nullopt;
  if (!Length)
    return Memory.leadingTo(Elements);
  const QualType Element =
      U.Context.getAsArrayType(Variable->getType())->getElementType();
  return Memory.leadingTo(Elements, Raw.pointerTo({0, *Length},
                                                  bytesIn(Element, U.Context),
                                                  Variable->getLocation()));
}

const Value *Interpreter::addressOf(const Expr &Sub) {
  const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Sub.IgnoreParens());
  if (Subscript && !Subscript->isTypeDependent()) {
    const Argument Pointer = argument(Subscript->getBase());
    return Raw.advanced(Pointer, number(argument(Subscript->getIdx())));
  }
  const llvm::SaveAndRestore Skipped(R.Addressed, bare(&Sub));
  const Operand Object = evaluate(&Sub);
  if (Object.At && !Sub.getType().isConstQualified())
    M.abandon(*Object.At);
  return Memory.leadingTo(
      Memory.addressOf(Object.Element || !Object.At || !R.Tracing
                           ? Object.Element
                           : Memory.whole(nullptr, Region::Kind::Private)));
}

Operand Interpreter::evaluateSubscript(const ArraySubscriptExpr &Subscript) {
  const bool IsOpen = Subscript.isTypeDependent();
  const Expr *Written = IsOpen ? Subscript.getLHS() : Subscript.getBase();
  const Expr *Position = IsOpen ? Subscript.getRHS() : Subscript.getIdx();
  const Expr *Array = Written->IgnoreParenImpCasts();
  const bool IsArray = knownTypeOf(Array)->isArrayType();
  Argument Base = argument(IsArray ? Array : Written);
  const Argument Given = argument(Position);
  if (!R.Running && !IsArray)
    return {};
  const std::optional<Term> Length =
      IsArray ? lengthOfArray(*Array) : std::nullopt;
  const std::optional<Interval> Bounds =
      Length    ? Interval{0, *Length}
      : IsArray ? std::nullopt
      : IsOpen && roleOf(Base) != ShapeRole::None
          ? Library->boundsOfVector(Base)
          : Raw.boundsOf(Base);
  Operand Result;
  if (R.Tracing && (IsArray || Base.Type->isPointerType()))
    Result.Element =
        Memory.inRow(IsArray ? Memory.inside(Base) : Memory.behind(Base.Held),
                     Pool.number(Given.Held));
  if (!Bounds || !Given.Held)
    return Result;

  unsigned Dimension = 0;
  const Value *Table = Base.Held;
  if (IsArray) {
    while (const auto *Row = dyn_cast<ArraySubscriptExpr>(bare(Base.Node))) {
      if (!Row->getType()->isArrayType())
        break;
      Base.Node = Row->getLHS();
      ++Dimension;
    }
    Value &Declared = Pool.unknown();
    Declared.Origin = declarationOf(Base.Node);
    Base.Held = &Declared;
  }
  const Term Index = number(Given);
  if (R.Addressed != &Subscript)
    noteAccess(Base,
               Dimension > 0 || Subscript.getType()->isArrayType()
                   ? std::optional(Dimension)
                   : std::nullopt,
               Index, *Bounds, Position);
  Result.Held =
      IsArray && Table && Table->Role == ShapeRole::Tuple &&
              Subscript.getType().isConstQualified() &&
              (Index.constant() || Subscript.getType()->isIntegerType())
          ? itemAt(Table, Index)
          : nullptr;
  return Result;
}

const Value *Interpreter::evaluateNew(const CXXNewExpr &New) {
  for (const Expr *Where : New.placement_arguments())
    evaluate(Where);
  if (const auto Size = New.getArraySize(); Size && New.isArray()) {
    const Term Length = number(argument(*Size));
    return Raw.pointerTo({0, Length}, Raw.sizeOfPointee(New.getType()),
                         New.getBeginLoc());
  }
  const Value *Object = valueOf(New.getInitializer());
  if (New.getNumPlacementArgs() > 0 || !New.getConstructExpr())
    return nullptr;
  Value &Pointer = Pool.unknown();
  Pointer.Target = M.allocate(Object, Machine::Lifetime::Shared);
  return &Pointer;
}

} // namespace clang::tidy::gpu::indices
