#include "checks/fixes/PlainCode.h"
#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/program/Bodies.h"
#include "checks/fixes/Overlap.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"

namespace clang::tidy::gpu {

bool isPlainSyntax(const Stmt &S) {
  const bool IsStatement =
      isa<CompoundStmt, DeclStmt, NullStmt, IfStmt, ForStmt, CXXForRangeStmt,
          WhileStmt, DoStmt, SwitchStmt, SwitchCase, BreakStmt, ContinueStmt,
          ReturnStmt, AttributedStmt, LabelStmt, GotoStmt>(S);
  const bool IsOperand =
      isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral,
          CXXBoolLiteralExpr, CXXNullPtrLiteralExpr, GNUNullExpr, DeclRefExpr,
          MemberExpr, CXXThisExpr, UnaryExprOrTypeTraitExpr, TypeTraitExpr,
          SizeOfPackExpr, SubstNonTypeTemplateParmExpr, PredefinedExpr,
          ConstantExpr>(S);
  const bool IsOperation =
      isa<ParenExpr, UnaryOperator, BinaryOperator, ConditionalOperator,
          ArraySubscriptExpr, ImplicitCastExpr, CStyleCastExpr,
          CXXFunctionalCastExpr, CXXStaticCastExpr, CXXConstCastExpr,
          CXXReinterpretCastExpr, CallExpr, CXXRewrittenBinaryOperator>(S);
  const bool MakesObject =
      isa<CXXConstructExpr, InitListExpr, ImplicitValueInitExpr,
          CXXScalarValueInitExpr, CXXDefaultArgExpr, CXXDefaultInitExpr,
          ExprWithCleanups, MaterializeTemporaryExpr, CXXBindTemporaryExpr,
          CXXStdInitializerListExpr, ArrayInitLoopExpr, ArrayInitIndexExpr,
          OpaqueValueExpr, LambdaExpr>(S);
  // A template's instantiations show what these become.
  const bool IsOpen =
      isa<OverloadExpr, DependentScopeDeclRefExpr, CXXDependentScopeMemberExpr,
          CXXUnresolvedConstructExpr, ParenListExpr, CXXFoldExpr,
          PackExpansionExpr>(S);
  return IsStatement || IsOperand || IsOperation || MakesObject || IsOpen;
}

static const Type &innermostOf(QualType Type) {
  if (Type->isPointerType() || Type->isReferenceType())
    return innermostOf(Type->getPointeeType());
  const auto *Fixed =
      dyn_cast_or_null<ConstantArrayType>(Type->getAsArrayTypeUnsafe());
  if (Fixed ? !Fixed->isZeroSize() : Type->isIncompleteArrayType())
    return innermostOf(Type->getAsArrayTypeUnsafe()->getElementType());
  return *Type;
}

bool isPlainType(Unit &U, QualType Type) {
  if (Type.isNull() || Type->isDependentType() || Type->isPlaceholderType())
    return true;
  const clang::Type &Inner = innermostOf(Type);
  return Inner.isVoidType() || Inner.isNullPtrType() || Inner.isRecordType() ||
         Inner.isEnumeralType() || Inner.isUndeducedType() ||
         Inner.isSpecificBuiltinType(BuiltinType::Float) ||
         Inner.isSpecificBuiltinType(BuiltinType::Double) ||
         (Inner.isBuiltinType() && Inner.isIntegerType() &&
          U.Context.getTypeSize(&Inner) <= 64);
}

bool isConstantCall(Unit &U, const Call &C) {
  return !C.Node->isInstantiationDependent() &&
         C.Node->isEvaluatable(U.Context);
}

static bool holdsClass(Unit &U, QualType Type,
                       llvm::function_ref<bool(const CXXRecordDecl &)> Test) {
  return anyPartOf(U, Type, [&](QualType Part) {
    const CXXRecordDecl *Class = innermostOf(Part).getAsCXXRecordDecl();
    return Class && Test(*Class);
  });
}

/// As `Kokkos::max(a, b)` may run the project's `operator<`.
static bool involvesProjectsClass(Unit &U, const Call &C) {
  const auto IsProjects = [&](const CXXRecordDecl &Class) {
    return !Class.isLambda() && !U.Name.of(&Class).Library &&
           !U.Sources.isInSystemHeader(Class.getLocation());
  };
  const auto Involves = [&](const Expr *E) {
    const CXXRecordDecl *Class = recordOf(E->getType());
    return !(Class && Class->isLambda()) &&
           holdsClass(U, E->getType(), IsProjects);
  };
  return llvm::any_of(C.Arguments, Involves) ||
         (C.Node->isPRValue() && !C.Node->getType()->isPointerType() &&
          Involves(C.Node));
}

/// nvcc lacks most of them.
static bool isPlainBuiltin(Unit &U, const Call &C) {
  const std::string Name = shortName(*C.Callee);
  const bool IsMath =
      U.Name.ofText(StringRef(Name).substr(strlen("__builtin_"))).IsDeviceApi &&
      llvm::all_of(C.Arguments, [](const Expr *Each) {
        return Each->getType()->isArithmeticType();
      });
  return IsMath || C.Callee->getBuiltinID() == Builtin::BI__builtin_expect ||
         isConstantCall(U, C);
}

/// As `std::array::at` does.
static bool throwsByHelper(Unit &U, const FunctionDecl &Function) {
  const Routine *Body = U.Code.routineOf(&Function);
  return Body && llvm::any_of(Body->Calls, [](const Call *C) {
           return C->Callee && C->Callee->isNoReturn() && C->NameLoc.isFileID();
         });
}

bool isPlainLibraryCall(Unit &U, const Call &C) {
  const FunctionDecl &Callee = *C.Callee;
  const NameFacts &Facts = U.Name.of(&Callee);
  if (llvm::is_contained({Builtin::BImove, Builtin::BIforward},
                         Callee.getBuiltinID()))
    return true;
  if (StringRef(shortName(Callee)).starts_with("__builtin_"))
    return isPlainBuiltin(U, C);
  if (involvesProjectsClass(U, C) || (Facts.Launches && !Facts.IsDeviceApi))
    return false;
  if (U.Marks.of(Callee).Runs == Space::Both)
    return Facts.IsDeviceApi || bodyOwner(Callee);

  // The library may have no marker on these, or one that a macro hides.
  const auto HoldsOnly = [&](llvm::function_ref<bool(const NameFacts &)> Fits) {
    const auto Passes = [&](const Expr *E) {
      const CXXRecordDecl *Class =
          E ? innermostOf(E->getType()).getAsCXXRecordDecl() : nullptr;
      return !Class || Fits(U.Name.of(Class));
    };
    return llvm::all_of(C.Arguments, Passes) && Passes(C.Object) &&
           Passes(C.Node);
  };
  if (Callee.isConstexpr() || Callee.isDefaulted())
    return isConstantCall(U, C) ||
           (!isMiscompiledByNvcc(U, Callee) && !throwsByHelper(U, Callee) &&
            HoldsOnly([](const NameFacts &Class) {
              return !Class.Owner && (Class.Shape != ShapeRole() ||
                                      Class.AsHandle || Class.IsCapturable);
            }));
  const bool IsDescribedMethod =
      C.Object && (Facts.Shape != ShapeRole() || Facts.Thread != ThreadRole());
  // `std::remquo(x, 90, &q)` is a template for the host alone.
  const bool TakesNumbers =
      !C.Arguments.empty() &&
      !(Callee.isInStdNamespace() && Callee.getPrimaryTemplate() &&
        C.Arguments.back()->getType()->isPointerType()) &&
      HoldsOnly([](const NameFacts &) { return false; });
  return Facts.IsDeviceApi && (IsDescribedMethod || TakesNumbers);
}

} // namespace clang::tidy::gpu
