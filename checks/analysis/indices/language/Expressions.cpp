#include "checks/analysis/indices/language/Interpreter.h"

namespace clang::tidy::gpu::indices {

const Value *Interpreter::load(const Operand &From) {
  return From.At ? M.read(*From.At) : From.Held;
}

const Value *Interpreter::valueOf(const Expr *E) {
  const Operand Result = evaluate(E);
  Log.read(Result.Element, E);
  return load(Result);
}

Argument Interpreter::argument(const Expr *E) {
  const Operand Result = evaluate(E);
  // Only a template lacks the conversions that give an operand its type.
  QualType Type = E->isTypeDependent() ? knownTypeOf(E) : E->getType();
  // A list of initialisers in parentheses has no type.
  if (Type.isNull())
    Type = U.Context.DependentTy;
  // An array may inherit its methods from a base that is not described.
  if (Type->isRecordType() && roleOf(Type) == ShapeRole::None)
    if (const QualType Own = E->IgnoreParenImpCasts()->getType();
        Own->isRecordType() && roleOf(Own) != ShapeRole::None)
      Type = Own.withCVRQualifiers(Type.getCVRQualifiers());
  return {E, Type, Result.At, load(Result), Result.Element};
}

const Value *Interpreter::constantOf(const Expr &E) {
  Expr::EvalResult Result;
  if (E.getType().isNull() || E.isInstantiationDependent() ||
      !E.getType()->isIntegralOrEnumerationType() ||
      !E.EvaluateAsInt(Result, U.Context))
    return nullptr;
  const std::optional<int64_t> Number = Result.Val.getInt().tryExtValue();
  return Number && *Number != INT64_MIN ? Pool.of(*Number) : nullptr;
}

/// `short lane = threadIdx.x;` is the index itself if that fits. If it may not,
/// it is still no datum, which several threads could be taken to share.
const Value *Interpreter::narrowed(const CastExpr &Cast, const Argument &From) {
  if (!From.Held || !From.Held->Number ||
      !Math.mentions(*From.Held->Number, Atom::Kind::Index))
    return constantOf(Cast);
  const Term Number = *From.Held->Number;
  const unsigned Bits = U.Context.getIntWidth(Cast.getType()) -
                        Cast.getType()->isSignedIntegerOrEnumerationType();
  if (Math.holdsWithinBounds(Number) &&
      Math.holdsWithinBounds(-Number + ((int64_t{1} << Bits) - 1)))
    return From.Held;
  R.Operands |= AnySway;
  return nullptr;
}

Operand Interpreter::evaluateCast(const CastExpr &Cast) {
  const Expr *Sub = Cast.getSubExpr();
  const QualType To = Cast.getType();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    // Choosing between two variables only to read one leaves them known.
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Sub->IgnoreParens()))
      return fork(
          *Choice->getCond(), [&] { return valueOf(Choice->getTrueExpr()); },
          [&] { return valueOf(Choice->getFalseExpr()); });
    return To->isFloatingType() || Sub->getType().isVolatileQualified()
               ? (valueOf(Sub), nullptr)
               : valueOf(Sub);
  case CK_NoOp:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_AddressSpaceConversion:
    return evaluate(Sub);
  case CK_ArrayToPointerDecay:
    return decayed(*Sub);
  case CK_BitCast: {
    const Value *Pointer = valueOf(Sub);
    const Value *Same =
        Pointer && (Pointer->ElementSize != 0 || Pointer->Target) ? Pointer
                                                                  : nullptr;
    const QualType Element = To->getPointeeType();
    if (Element.isNull())
      return Same;
    return Memory.leadingTo(
        Memory.reshaped(Memory.behind(Pointer),
                        {reinterpret_cast<intptr_t>(
                            Element.getCanonicalType().getTypePtr())}),
        Same);
  }
  case CK_IntegralToBoolean:
    return Pool.of(Math.choice(truthOf(argument(Sub)), 1, 0));
  case CK_IntegralCast: {
    const Argument From = argument(Sub);
    const unsigned Width = U.Context.getIntWidth(To);
    const unsigned FromWidth = U.Context.getIntWidth(From.Type);
    if (Width < U.Context.getIntWidth(U.Context.IntTy) && Width <= FromWidth)
      return narrowed(Cast, From);
    if (Width > FromWidth && From.Held && From.Held->Number)
      return Pool.of(wrapped(number(From), From.Type));
    // An unknown gets its sign from its own type.
    return From.Held ? Pool.of(number(From)) : nullptr;
  }
  case CK_FloatingToIntegral:
    if (const Value *Count = roundedUp(*Sub))
      return Count;
    return evaluate(Sub), constantOf(Cast);
  case CK_Dependent:
    if (To->isIntegerType() && !To->isBooleanType() &&
        U.Context.getIntWidth(To) >= U.Context.getIntWidth(U.Context.IntTy))
      return valueOf(Sub);
    [[fallthrough]];
  default:
    if (const Operand From = evaluate(Sub); From.At && Cast.isGLValue())
      M.abandon(*From.At);
    return constantOf(Cast);
  }
}

Operand Interpreter::evaluateList(const InitListExpr &List) {
  const QualType Type = List.getType();
  const ShapeRole Role = roleOf(Type);
  if (List.getNumInits() == 1 &&
      (Type->isScalarType() || Role == ShapeRole::FixedSize ||
       (List.isSemanticForm() && !Type->isVoidType() && List.isTransparent())))
    return evaluate(List.getInit(0));
  if (List.getNumInits() == 0 && Type->isIntegerType())
    return Pool.of(0);

  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (!Record || Role == ShapeRole::Tuple) {
    SmallVector<const Value *, 4> Items;
    for (const Expr *Each : List.inits())
      Items.push_back(valueOf(Each));
    return List.hasArrayFiller() ? nullptr : &Pool.tuple(Items);
  }
  if (Record->isUnion() || Record->getNumBases() > 0 ||
      llvm::any_of(Record->fields(), [](const FieldDecl *Field) {
        return Field->isUnnamedBitField();
      }))
    return evaluateUnknown(List);
  // A default initialiser would need this object as its 'this'.
  Value &Made = Pool.unknown();
  for (const auto [Field, Given] : llvm::zip(Record->fields(), List.inits()))
    Pool.set(Made, keyOf(*Field),
             isa<CXXDefaultInitExpr>(Given) ? constantOf(*Given)
                                            : fieldValue(*Field, Given));
  return &Made;
}

/// Its parts may run under conditions of its own, and may be changed by it.
Operand Interpreter::evaluateUnknown(const Expr &E) {
  if (const Value *Constant = constantOf(E))
    return Constant;
  const Recorder::Mark Before = Log.mark();
  const Fork From = M.fork();
  forEachEvaluatedChild(E, U.Context, [&](const Stmt &Child) {
    const auto *Sub = dyn_cast<Expr>(&Child);
    if (!Sub)
      return execute(&Child);
    if (const Argument Given = argument(Sub);
        Given.At && !Given.Type.isConstQualified())
      M.abandon(*Given.At);
  });
  for (const Place &At : M.writtenSince(From))
    M.forget(At);
  Log.blurSince(Before, E.getBeginLoc());
  R.Operands |= AnySway;
  return {};
}

static const Expr *withoutWrapper(const Expr &E) {
  if (const auto *Parenthesised = dyn_cast<ParenExpr>(&E))
    return Parenthesised->getSubExpr();
  if (const auto *Full = dyn_cast<FullExpr>(&E))
    return Full->getSubExpr();
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&E))
    return Temporary->getSubExpr();
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&E))
    return Bound->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return Default->getExpr();
  if (const auto *Substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(&E))
    return Substituted->getReplacement();
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(&E))
    return List->getSubExpr();
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(&E))
    return Property->getSyntacticForm();
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&E))
    return isa_and_nonnull<DeclRefExpr>(Opaque->getSourceExpr())
               ? Opaque->getSourceExpr()
               : nullptr;
  if (const auto *List = dyn_cast<ParenListExpr>(&E))
    return List->getNumExprs() == 1 ? List->getExpr(0) : nullptr;
  return isIdentityCall(E) ? cast<CallExpr>(E).getArg(0) : nullptr;
}

/// An unknown that is made of known operands depends only on what they do:
/// `first(row)` is the same for all the threads of a row.
void Interpreter::addSway(const Expr &E, Operand &Result) {
  const QualType Type = E.getType();
  if (Result.Element) {
    R.Operands = Memory.swayOf(*Result.Element);
    if (Result.At || Result.Held || Type.isNull())
      return;
    if (Type->isPointerType() ||
        (recordOf(Type) && U.Name.handleOf(Type) &&
         !llvm::is_contained({ShapeRole::FixedSize, ShapeRole::FixedBounds},
                             roleOf(Type))))
      Result.Held = Memory.leadingTo(Memory.through(Result.Element));
  } else if (const Value *Known = load(Result); Known || Result.At) {
    R.Operands = Pool.swayOf(Known) |
                 (Result.At ? AssignedReals.lookup(Result.At->Cell) : 0);
    if (Known && Known->Number &&
        !Math.mentions(*Known->Number, Atom::Kind::Data))
      R.Tracing->Used |= R.Operands;
    return;
  } else if (E.isGLValue()) {
    R.Operands |= AnySway;
  }
  if (Type.isNull() || (R.Operands & AnySway))
    return;
  if (Type->isRealFloatingType()) {
    Result.Held = Pool.real(R.Operands);
  } else if (Type->isIntegralOrEnumerationType()) {
    Value &Number = Pool.swayedBy(R.Operands);
    Number.IsElement = bool(Result.Element);
    Result.Held = &Number;
  }
}

Operand Interpreter::evaluate(const Expr *E) {
  if (!E || !spend())
    return {};
  if (!R.Tracing)
    return evaluateNode(*E);
  const Sway Others = std::exchange(R.Operands, 0);
  Operand Result = evaluateNode(*E);
  addSway(*E, Result);
  R.Operands |= Others;
  return Result;
}

Operand Interpreter::evaluateNode(const Expr &Node) {
  const Expr *E = &Node;
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return evaluateCast(*Cast);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return evaluateName(*Name);
  if (isa<FloatingLiteral, StringLiteral>(E))
    return {};
  if (const auto *Number = dyn_cast<IntegerLiteral>(E); Number && R.Running)
    if (const std::optional<const Value *> Place = Library->literal(*Number))
      return *Place;
  if (const Expr *Inner = withoutWrapper(*E))
    return evaluate(Inner);
  if (std::optional<Operand> Result = evaluateOperator(*E))
    return *Result;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    const auto Side = [&](const Expr *Of) {
      return E->isPRValue() || E->getType().isConstQualified() ||
                     E->isTypeDependent()
                 ? valueOf(Of)
                 : evaluate(Of);
    };
    return fork(
        *Choice->getCond(), [&] { return Side(Choice->getTrueExpr()); },
        [&] { return Side(Choice->getFalseExpr()); });
  }
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return evaluateSubscript(*Subscript);
  if (const auto Member = asMemberAccess(*E, R.Current->Of->Class))
    return evaluateMember(*E, *Member);
  if (const auto *Property = dyn_cast<MSPropertyRefExpr>(E)) {
    const auto Axis = keyOfAxis(Property->getPropertyDecl()->getDeclName());
    return Axis ? Pool.part(valueOf(Property->getBaseExpr()), *Axis) : nullptr;
  }
  if (isa<CXXThisExpr>(E)) {
    Value &Pointer = Pool.unknown();
    Pointer.Target = thisOf(*R.Current);
    Pointer.Memory = Memory.addressOf(elementOf(nullptr, *R.Current));
    return &Pointer;
  }
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E))
    return makeClosure(*Lambda);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return evaluateList(*List);
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return evaluateNew(*New);
  if (const auto *Open = dyn_cast<CXXUnresolvedConstructExpr>(E)) {
    Call C;
    C.Node = E;
    C.NameLoc = E->getBeginLoc();
    C.Arguments = {Open->arg_begin(), Open->arg_end()};
    return construct(Open->getTypeAsWritten(), C);
  }
  if (const std::optional<Call> C = asCall(*E, R.Current->Of->Class))
    return isa<CXXConstructExpr>(E) ? construct(E->getType(), *C)
                                    : evaluateCall(*C);
  const Operand Result = evaluateUnknown(*E);
  if (isa<CXXThrowExpr>(E)) {
    ++R.Aborts;
    depart();
  }
  return Result;
}

} // namespace clang::tidy::gpu::indices
