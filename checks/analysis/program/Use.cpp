#include "checks/analysis/program/Use.h"
#include "checks/analysis/program/Syntax.h"

namespace clang::tidy::gpu {

bool isElementAccess(const Call &C, const Handle &Of) {
  const FunctionDecl *Method = C.named();
  if (!Method || !C.Object)
    return false;
  if (isa<CXXConversionDecl>(Method))
    return Method->getReturnType()->isPointerType();
  return llvm::is_contained({OO_Call, OO_Subscript, OO_Star, OO_Arrow},
                            Method->getOverloadedOperator()) ||
         (Method->getIdentifier() &&
          llvm::is_contained(Of.Accessors, Method->getName()));
}

static bool isInitializedFrom(const VarDecl &Variable, const Expr *Value) {
  const auto *List = dyn_cast_or_null<ParenListExpr>(Variable.getInit());
  return List ? llvm::is_contained(List->children(), Value)
              : Variable.getInit() == Value;
}

/// `new (&view) View(data, n)` gives the object at \p Address another value.
static bool rebuilds(const CXXNewExpr &New, const Expr &Address) {
  const QualType Old = Address.IgnoreParenCasts()->getType()->getPointeeType();
  return placementAddressOf(New) == &Address && New.hasInitializer() &&
         !New.isArray() && !Old.isNull() &&
         Old->getCanonicalTypeUnqualified() ==
             New.getAllocatedType()->getCanonicalTypeUnqualified();
}

namespace {

/// Climbs from an expression to the first parent that acts on it.
class Climber {
public:
  Climber(Site At, Program &Code, Names &AllNames, Follow Reach)
      : In(*At.In), Code(Code), AllNames(AllNames), Reach(Reach) {
    Result.Top = At.Node;
    Result.ByAddress = isa<CXXThisExpr>(At.Node);
  }

  Use climb() {
    for (;;) {
      const Stmt *Parent = Code.consumerOf(Result.Top, In);
      const auto *Outer = dyn_cast_or_null<Expr>(Parent);
      if (!Outer || isa<LambdaExpr>(Outer)) {
        finishAtStatement(Parent);
        return Result;
      }
      const Expr *Next = step(*Outer);
      if (!Next)
        return Result;
      Result.Top = Next;
    }
  }

private:
  /// Each step returns the expression to go on from, or null when done.
  const Expr *finish(Use::Kind How) {
    Result.How = How;
    return nullptr;
  }

  const Expr *bindTo(QualType Target, Use::Kind How) {
    if (!Result.ByAddress && !Target.isNull() && !Target->isReferenceType())
      return finish(Use::Kind::Read);
    const QualType Source = Result.Top->getType();
    const QualType Seen = Result.ByAddress ? Source->getPointeeType() : Source;
    Result.IsConst = !Seen.isNull() && Seen.isConstQualified();
    if (!Result.ByAddress && !Target.isNull())
      Result.IsConst |= Target.getNonReferenceType().isConstQualified();
    return finish(How);
  }

  /// Dependent code has no casts to say that an array decays or a pointer
  /// loads.
  const Expr *enterPointee(const Expr &Outer) {
    if (!Result.ByAddress) {
      const QualType Type = knownTypeOf(Result.Top);
      if (!Type->isArrayType() && Type->isPointerType() &&
          Reach == Follow::Object)
        return finish(Use::Kind::Read);
      Result.Steps.push_back(nullptr);
    }
    Result.ByAddress = false;
    return &Outer;
  }

  const Expr *step(const Expr &Outer) {
    if (isa<ParenExpr, FullExpr, MaterializeTemporaryExpr,
            CXXBindTemporaryExpr>(Outer) ||
        isIdentityCall(Outer))
      return &Outer;
    if (const auto *Cast = dyn_cast<CastExpr>(&Outer))
      return stepCast(*Cast);
    if (const auto Access = asMemberAccess(Outer, In.Class))
      return stepMember(Outer, *Access);
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Outer))
      if (Operator->isAssignmentOp() && Operator->getArg(0) == Result.Top)
        return assign(Operator->getOperator() == OO_Equal, Operator->getArg(1));
    if (const Call *C = Code.callAt({&Outer, &In}))
      return stepCall(*C);
    if (dereferencedPointer(Outer) == Result.Top)
      return enterPointee(Outer);
    if (const auto *Unary = dyn_cast<UnaryOperator>(&Outer))
      return stepUnary(*Unary);
    if (const auto *Binary = dyn_cast<BinaryOperator>(&Outer))
      return stepBinary(*Binary);
    if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Outer))
      return Choice->getCond() == Result.Top ? finish(Use::Kind::Read) : &Outer;
    if (isa<ArrayInitLoopExpr>(Outer)) {
      Result.Steps.push_back(nullptr);
      return finish(Use::Kind::Read);
    }
    if (const auto *New = dyn_cast<CXXNewExpr>(&Outer);
        New && Result.ByAddress && rebuilds(*New, *Result.Top)) {
      Result.ByAddress = false;
      return assign(true, New->getInitializer());
    }
    if (isa<ArraySubscriptExpr, CXXDeleteExpr, CXXNewExpr>(Outer))
      return finish(Result.ByAddress ? Use::Kind::Discarded : Use::Kind::Read);
    return Result.Top->getType()->isScalarType() && Outer.isTypeDependent() &&
                   !Result.ByAddress
               ? finish(Use::Kind::Read)
               : bindTo(QualType(), Use::Kind::Aliased);
  }

  const Expr *stepCast(const CastExpr &Cast) {
    switch (Cast.getCastKind()) {
    case CK_ToVoid:
    case CK_PointerToBoolean:
      return finish(Use::Kind::Discarded);
    case CK_LValueToRValue:
      if (Reach == Follow::Object || !Cast.getType()->isPointerType())
        return finish(Use::Kind::Read);
      [[fallthrough]];
    case CK_ArrayToPointerDecay:
      Result.Steps.push_back(nullptr);
      Result.ByAddress = true;
      return &Cast;
    case CK_PointerToIntegral:
      return finish(Use::Kind::Aliased);
    default:
      return Result.ByAddress || Cast.isGLValue() ? &Cast
                                                  : finish(Use::Kind::Read);
    }
  }

  const Expr *stepUnary(const UnaryOperator &Unary) {
    if (Unary.getOpcode() == UO_AddrOf) {
      Result.ByAddress = true;
      return &Unary;
    }
    return finish(Unary.isIncrementDecrementOp() ? Use::Kind::Modified
                                                 : Use::Kind::Read);
  }

  const Expr *assign(bool IsPlain, const Expr *Value) {
    Result.Value = Value;
    return finish(IsPlain ? Use::Kind::Assigned : Use::Kind::Modified);
  }

  const Expr *stepBinary(const BinaryOperator &Binary) {
    const bool IsLeft = Binary.getLHS() == Result.Top;
    if (Binary.isAssignmentOp() && IsLeft)
      return assign(Binary.getOpcode() == BO_Assign, Binary.getRHS());
    if (Binary.isCommaOp())
      return IsLeft ? finish(Use::Kind::Discarded) : &Binary;
    if (Binary.isPtrMemOp())
      return finish(Use::Kind::Aliased);
    if (!Result.ByAddress)
      return finish(Use::Kind::Read);
    if (Binary.isAssignmentOp())
      return bindTo(QualType(), Use::Kind::Aliased);
    return Binary.isAdditiveOp() ? &Binary : finish(Use::Kind::Discarded);
  }

  const Expr *stepMember(const Expr &Outer, const MemberAccess &Access) {
    if (Access.IsArrow && !enterPointee(Outer))
      return nullptr;
    if (!Access.Members.empty() && !Access.Members[0]->isCXXInstanceMember())
      return finish(Use::Kind::Discarded);
    if (const FieldDecl *Field = Access.field()) {
      Result.Steps.push_back(Field);
      return &Outer;
    }
    const auto *Parent = dyn_cast_or_null<Expr>(Code.parentOf(&Outer, In));
    if (const Call *C = Code.callAt({Parent, &In});
        C && C->Object == Result.Top)
      return callMethod(*C);
    return &Outer;
  }

  const Expr *callMethod(const Call &C) {
    const QualType Type = knownTypeOf(C.Object);
    const Handle *Container = AllNames.handleOf(Type);
    if (Container && Container->Elements == Handle::Storage::Inline &&
        isElementAccess(C, *Container)) {
      Result.Steps.push_back(nullptr);
      Result.ByAddress =
          C.Node->getType()->isPointerType() && C.Node->isPRValue();
      return C.Node;
    }
    Result.Callee = &C;
    Result.IsConst = Type.isConstQualified() ||
                     (!C.Candidates.empty() &&
                      llvm::all_of(C.Candidates, [](const FunctionDecl *F) {
                        const auto *Method = dyn_cast<CXXMethodDecl>(F);
                        return Method && Method->isConst();
                      }));
    return finish(Use::Kind::Called);
  }

  const Expr *stepCall(const Call &C) {
    if (C.Object == Result.Top)
      return callMethod(C);
    const auto *Position = llvm::find(C.Arguments, Result.Top);
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(C.Node);
    if (Operator && !C.Callee)
      return stepDependentOperator(*Operator);
    const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(C.Callee);
    if (Position == C.Arguments.end() ||
        (Constructor && Constructor->isCopyConstructor()))
      return finish(Use::Kind::Read);
    Result.Callee = &C;
    Result.ArgumentIndex = Position - C.Arguments.begin();

    // Among overloads, the parameter that allows the callee the most decides.
    QualType Target;
    for (const FunctionDecl *F : C.Candidates) {
      const ParmVarDecl *Parameter = parameterFor(*F, Result.ArgumentIndex);
      if (!Parameter && F->isVariadic())
        return bindTo(Result.Top->getType(), Use::Kind::Passed);
      if (!Parameter)
        continue;
      const QualType Type = Parameter->getType().getNonPackExpansionType();
      if (Target.isNull() || !Target->isReferenceType() ||
          (Type->isReferenceType() &&
           Target->getPointeeType().isConstQualified()))
        Target = Type;
    }
    return bindTo(Target, Use::Kind::Passed);
  }

  const Expr *stepDependentOperator(const CXXOperatorCallExpr &Operator) {
    const OverloadedOperatorKind Kind = Operator.getOperator();
    if (Kind == OO_PlusPlus || Kind == OO_MinusMinus)
      return finish(Use::Kind::Modified);
    if (Operator.getNumArgs() == 1 && Kind == OO_Star)
      return enterPointee(Operator);
    if (Operator.getNumArgs() == 1 && Kind == OO_Amp)
      return finish(Use::Kind::Aliased);
    return finish(Use::Kind::Read);
  }

  void finishAtStatement(const Stmt *Parent) {
    SmallVector<const Decl *, 2> Declared;
    if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Parent))
      llvm::append_range(Declared, Declarations->decls());
    if (const auto *Lambda = dyn_cast_or_null<LambdaExpr>(Parent))
      for (const LambdaCapture &Capture : Lambda->explicit_captures())
        if (Capture.capturesVariable())
          Declared.push_back(Capture.getCapturedVar());
    for (const Decl *Each : Declared)
      if (const auto *Variable = dyn_cast<VarDecl>(Each);
          Variable && isInitializedFrom(*Variable, Result.Top)) {
        bindTo(Variable->getType(), Use::Kind::Aliased);
        return;
      }

    if (isa_and_nonnull<ReturnStmt>(Parent) && In.Function)
      bindTo(In.Function->getReturnType(), Use::Kind::Aliased);
    else if (!Parent && !In.LoopMacro && !In.IsTemplate)
      bindTo(QualType(), Use::Kind::Aliased);
    else
      finish(isa_and_nonnull<CompoundStmt>(Parent) ? Use::Kind::Discarded
                                                   : Use::Kind::Read);
  }

  const Routine &In;
  Program &Code;
  Names &AllNames;
  Follow Reach;
  Use Result;
};

} // namespace

Use classifyUse(Site At, Program &Code, Names &AllNames, Follow Reach) {
  return Climber(At, Code, AllNames, Reach).climb();
}

const Handle *handleAccessedBy(Names &All, const Call &C) {
  const QualType Type = knownTypeOf(C.Object);
  const Handle *View = All.handleOf(Type);
  if (!View && All.of(C.named()).Library)
    View = All.viewUnder(Type);
  return View && isElementAccess(C, *View) ? View : nullptr;
}

} // namespace clang::tidy::gpu
