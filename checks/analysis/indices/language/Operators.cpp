// Numbers are kept without overflow. An unsigned one wraps only where that
// shows: when it is compared, divided or widened.
#include "checks/analysis/indices/language/Interpreter.h"

namespace clang::tidy::gpu::indices {

static bool mayBeInteger(QualType Type) {
  return Type->isIntegralOrEnumerationType() ||
         (Type->isDependentType() && !recordOf(Type) &&
          !Type->isPointerType() && !Type->isArrayType());
}

static std::optional<Term> comparison(Algebra &Math, BinaryOperatorKind Kind,
                                      const Term &Difference) {
  switch (Kind) {
  case BO_GE:
    return Difference;
  case BO_GT:
    return Difference - 1;
  case BO_LE:
    return -Difference;
  case BO_LT:
    return negated(Difference);
  case BO_EQ:
    return Math.isZero(Difference);
  case BO_NE:
    return negated(Math.isZero(Difference));
  default:
    return std::nullopt;
  }
}

static Term bitwise(Algebra &Math, BinaryOperatorKind Kind, const Term &A,
                    const Term &B) {
  const int64_t Bits = B.constant().value_or(-1);
  // `(n + 255) & ~255` rounds to a multiple.
  if (const auto Cleared = static_cast<uint32_t>(~Bits);
      Kind == BO_And && llvm::isMask_32(Cleared) && Cleared < INT32_MAX)
    return Math.floorQuotient(A, Cleared + 1) * (Cleared + 1);
  if (Bits < 0)
    return Term::lost();
  if (Kind == BO_Shl || Kind == BO_Shr) {
    if (Bits > 30)
      return Term::lost();
    const int64_t Power = int64_t{1} << Bits;
    return Kind == BO_Shl ? A * Power : Math.floorQuotient(A, Power);
  }
  if (const auto Known = A.constant())
    return Kind == BO_And  ? *Known & Bits
           : Kind == BO_Or ? *Known | Bits
                           : *Known ^ Bits;
  if (Kind == BO_And && llvm::isMask_64(Bits) && Bits < INT32_MAX)
    return A - Math.floorQuotient(A, Bits + 1) * (Bits + 1);
  return Term::lost();
}

/// A product of sums such as `(ie - is + 1) * (je - js + 1)` would soon grow
/// too long.
Term Interpreter::factor(const Term &Own, const Term &Other) {
  const auto IsSize = [&](const Term &T) {
    return !T.constant() && Math.swayOf(T) == 0;
  };
  if (Own.monomials().size() < 2 || Other.constant())
    return Own;
  return IsSize(Own) && IsSize(Other) ? Math.grouped(Own) : Math.asGrouped(Own);
}

const Value *Interpreter::compute(BinaryOperatorKind Kind, const Argument &Left,
                                  const Argument &Right) {
  if (Left.Type->isPointerType() && mayBeInteger(Right.Type) &&
      BinaryOperator::isAdditiveOp(Kind))
    return Raw.advanced(Left, Kind == BO_Add ? number(Right) : -number(Right));
  // `in != out`, where both were given the same pointer.
  if (BinaryOperator::isEqualityOp(Kind) && Left.Type->isPointerType() &&
      Left.Held && Right.Held && Left.Held->Identity == Right.Held->Identity)
    return Pool.of(Kind == BO_EQ);
  if (!Left.Held || !Right.Held || !mayBeInteger(Left.Type) ||
      !mayBeInteger(Right.Type))
    return nullptr;
  Term A = number(Left);
  Term B = number(Right);
  if (BinaryOperator::isAdditiveOp(Kind))
    return Pool.of(Kind == BO_Add ? A + B : A - B);
  if (Kind == BO_Mul)
    return Pool.of(factor(A, B) * factor(B, A));

  // These differ only in a template, a shift or a compound assignment.
  const bool RightDecides = !BinaryOperator::isShiftOp(Kind) &&
                            Left.Type->isSignedIntegerOrEnumerationType();
  const QualType Common = RightDecides ? Right.Type : Left.Type;
  A = wrapped(A, Common);
  B = wrapped(B, Common);
  if (const std::optional<Term> Holds = comparison(Math, Kind, A - B))
    return Pool.of(Math.choice(*Holds, 1, 0));
  if (BinaryOperator::isShiftOp(Kind) || BinaryOperator::isBitwiseOp(Kind))
    return Pool.of(bitwise(Math, Kind, A, B));
  if ((Kind != BO_Div && Kind != BO_Rem) ||
      (Kind == BO_Div && Common->isDependentType()) ||
      Math.mentions(B, Atom::Kind::Index) || Math.mentions(B, Atom::Kind::Data))
    return nullptr;
  B = Math.asGrouped(B);
  const Term Quotient = Common->isUnsignedIntegerType()
                            ? Math.floorQuotient(A, B)
                            : Math.quotient(A, B);
  return Pool.of(Kind == BO_Div ? Quotient : A - Quotient * B);
}

/// Of `ceil(float(n) / 256)`, with which grids are often sized; else null.
const Value *Interpreter::roundedUp(const Expr &Real) {
  const auto *Ceiling = dyn_cast<CallExpr>(Real.IgnoreParenImpCasts());
  const FunctionDecl *Callee = Ceiling ? Ceiling->getDirectCallee() : nullptr;
  if (!Callee || Ceiling->getNumArgs() != 1 ||
      !llvm::is_contained({"ceil", "ceilf"}, shortName(*Callee)))
    return nullptr;
  const auto *Ratio =
      dyn_cast<BinaryOperator>(Ceiling->getArg(0)->IgnoreParenImpCasts());
  if (!Ratio || Ratio->getOpcode() != BO_Div ||
      !Ratio->getType()->isFloatingType() || Ratio->HasSideEffects(U.Context))
    return nullptr;
  const auto Whole = [&](const Expr *Side) -> Term {
    const Expr *Inner = Side->IgnoreParenCasts();
    if (const auto *Literal = dyn_cast<FloatingLiteral>(Inner);
        Literal && Literal->getValue().isInteger() &&
        Literal->getValueAsApproximateDouble() < INT32_MAX)
      return static_cast<int64_t>(Literal->getValueAsApproximateDouble());
    return Inner->getType()->isIntegerType() ? number(argument(Inner))
                                             : Term::lost();
  };
  const Term Dividend = Whole(Ratio->getLHS());
  const Term Divisor = Whole(Ratio->getRHS());
  if (R.Running || Dividend.isLost() || Divisor.isLost())
    return nullptr;
  return Pool.of(Math.floorQuotient(Dividend + Divisor - 1, Divisor));
}

/// Arithmetic in a type narrower than int wraps too soon to be ignored.
static bool keepsResults(QualType Type, const ASTContext &Context) {
  return Type->isDependentType() || !Context.isPromotableIntegerType(Type);
}

/// An element, a field of one, or a local that starts as either.
static bool isStoredNumber(const Expr *E) {
  const VarDecl *Local = variableOf(E);
  E = bare(Local ? Local->getInit() : E);
  while (const auto *Member = dyn_cast_or_null<MemberExpr>(E))
    E = bare(Member->getBase());
  return isa_and_nonnull<ArraySubscriptExpr, CXXOperatorCallExpr>(E);
}

Operand Interpreter::evaluateBinary(BinaryOperatorKind Kind, const Expr &Left,
                                    const Expr &Right) {
  if (Kind == BO_Comma)
    return evaluate(&Left), evaluate(&Right);
  if (BinaryOperator::isLogicalOp(Kind)) {
    const auto Second = [&]() -> Operand {
      return Pool.of(Math.choice(truthOf(argument(&Right)), 1, 0));
    };
    const auto Decided = [&]() -> Operand { return Pool.of(Kind == BO_LOr); };
    return Kind == BO_LAnd ? fork(Left, Second, Decided)
                           : fork(Left, Decided, Second);
  }
  if (!BinaryOperator::isAssignmentOp(Kind)) {
    const Argument First = argument(&Left);
    const Argument Second = argument(&Right);
    Log.read(First);
    Log.read(Second);
    // One real number that equals another is mostly the only one that does,
    // unless it is a stored mark, as in `mask(i) == 0.0`.
    if (BinaryOperator::isEqualityOp(Kind) && First.Type->isFloatingType() &&
        !(isStoredNumber(&Left) &&
          isa<FloatingLiteral, IntegerLiteral>(Right.IgnoreParenCasts())))
      R.Operands |= AnySway;
    return compute(Kind, First, Second);
  }
  const Argument Source = argument(&Right);
  const Argument Target = argument(&Left);
  Log.read(Source);
  Log.write(
      Target, &Source,
      Kind == BO_Assign
          ? std::nullopt
          : std::optional(BinaryOperator::getOpForCompoundAssignment(Kind)));
  if (R.Tracing && Target.At && Target.Type->isFloatingType())
    AssignedReals[Target.At->Cell] |=
        Pool.swayOf(Source.Held) | Log.swayOfPath();
  if (!Target.At || Target.Type->isFloatingType())
    return {};
  if (Kind == BO_Assign)
    M.write(*Target.At, Source.Held);
  else if (keepsResults(Target.Type, U.Context))
    M.write(*Target.At,
            compute(BinaryOperator::getOpForCompoundAssignment(Kind), Target,
                    Source));
  else
    M.forget(*Target.At);
  return *Target.At;
}

Operand Interpreter::evaluateUnary(UnaryOperatorKind Kind, const Expr &Sub) {
  if (Kind == UO_AddrOf)
    return addressOf(Sub);
  const Argument Of = argument(&Sub);
  if (UnaryOperator::isIncrementDecrementOp(Kind)) {
    Log.write(Of, nullptr,
              UnaryOperator::isIncrementOp(Kind) ? BO_Add : BO_Sub);
    if (!Of.At)
      return R.Operands |= AnySway, Operand();
    const Argument One{nullptr, U.Context.IntTy, {}, Pool.of(1)};
    M.write(*Of.At,
            keepsResults(Of.Type, U.Context)
                ? compute(UnaryOperator::isIncrementOp(Kind) ? BO_Add : BO_Sub,
                          Of, One)
                : nullptr);
    return UnaryOperator::isPostfix(Kind) ? Operand(Of.Held) : *Of.At;
  }
  switch (Kind) {
  case UO_Deref:
    if (const auto Bounds = Raw.boundsOf(Of);
        Bounds && !Of.Type->getPointeeType()->isArrayType())
      noteAccess(Of, std::nullopt, 0, *Bounds, &Sub);
    return Of.Type->isPointerType() && recordOf(Of.Type->getPointeeType())
               ? pointee(Of.Held)
               : Operand::elementAt(Of.Type->isPointerType() && R.Tracing
                                        ? Memory.at(Memory.behind(Of.Held), {0})
                                        : nullptr);
  case UO_LNot:
    return Pool.of(Math.choice(truthOf(Of), 0, 1));
  case UO_Minus:
    return mayBeInteger(Of.Type) ? Pool.of(-number(Of)) : nullptr;
  case UO_Not:
    return Of.Held && Of.Held->Number && Of.Held->Number->constant()
               ? Pool.of(-number(Of) - 1)
               : nullptr;
  case UO_Plus:
  case UO_Extension:
    return Of.Held;
  default:
    return {};
  }
}

std::optional<Operand> Interpreter::evaluateOperator(const Expr &E) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return evaluateBinary(Binary->getOpcode(), *Binary->getLHS(),
                          *Binary->getRHS());
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return evaluateUnary(Unary->getOpcode(), *Unary->getSubExpr());
  // A template leaves an operator open if any overload of it is in sight.
  const auto *Open = dyn_cast<CXXOperatorCallExpr>(&E);
  const bool IsOnNumber =
      Open && Open->isAssignmentOp() &&
      U.Name.ofType(Open->getArg(0)->getType()).Thread == ThreadRole::Number;
  if (!Open || (Open->getDirectCallee() && !IsOnNumber) ||
      llvm::is_contained({OO_Call, OO_Subscript, OO_Arrow},
                         Open->getOperator()))
    return std::nullopt;
  const OverloadedOperatorKind Kind = Open->getOperator();
  if (Open->getNumArgs() == 1 || Kind == OO_PlusPlus || Kind == OO_MinusMinus)
    return evaluateUnary(
        UnaryOperator::getOverloadedOpcode(Kind, Open->getNumArgs() == 2),
        *Open->getArg(0));
  return evaluateBinary(BinaryOperator::getOverloadedOpcode(Kind),
                        *Open->getArg(0), *Open->getArg(1));
}

} // namespace clang::tidy::gpu::indices
