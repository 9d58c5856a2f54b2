#include "checks/analysis/build/Conditions.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

static OnGpu negated(OnGpu Value) {
  if (Value == OnGpu::True || Value == OnGpu::False)
    return Value == OnGpu::True ? OnGpu::False : OnGpu::True;
  return Value;
}

/// For `&&` and `||` alike: the `else` of `use_gpu && n > 100` is the host's
/// fallback, and the `then` of `on_host || n < 100` too.
static OnGpu together(OnGpu A, OnGpu B) {
  if (A == OnGpu::Unrelated || A == B)
    return B;
  return B == OnGpu::Unrelated ? A : OnGpu::Either;
}

static OnGpu byGuess(Unit &U, StringRef Name, bool IsMode) {
  const Guess Sounds = U.Name.guessFrom(Name);
  const bool IsHost = Sounds.Host || (IsMode && Sounds.HostMode);
  if (Sounds.Shared || (Sounds.Gpu && IsHost) ||
      (Sounds.Negated && (Sounds.Gpu || IsHost)))
    return OnGpu::Either;
  if (Sounds.Gpu)
    return OnGpu::True;
  return IsHost ? OnGpu::False : OnGpu::Unrelated;
}

/// \p IsTested: a number counts as a flag only where it is used as one.
static OnGpu ofName(Unit &U, const ValueDecl &Named, bool IsTested) {
  const NameFacts &Facts = U.Name.of(&Named);
  if (Facts.IsOtherBackend)
    return OnGpu::Unrelated;
  if (Facts.HoldsOnGpu)
    return *Facts.HoldsOnGpu ? OnGpu::True : OnGpu::False;
  if (Facts.IsSpaceQuery ||
      U.Name.of(dyn_cast<NamedDecl>(Named.getDeclContext())).IsSpaceQuery)
    return OnGpu::Either;
  // A library's status codes only sound like sides.
  const QualType Type = isa<FunctionDecl>(Named)
                            ? cast<FunctionDecl>(Named).getReturnType()
                            : Named.getType().getNonReferenceType();
  const bool IsEnumerator = isa<EnumConstantDecl>(Named);
  if (U.Sources.isInSystemHeader(Named.getLocation()) ||
      U.Name.guessFrom(Named.getNameAsString()).Status ||
      !(IsEnumerator || Type->isBooleanType() ||
        (IsTested && Type->isIntegerType() && !isa<FunctionDecl>(Named))))
    return OnGpu::Unrelated;
  return byGuess(U, Named.getNameAsString(), IsEnumerator);
}

static const ValueDecl *namedBy(const Stmt *S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(S))
    return Name->getDecl();
  const auto *Member = dyn_cast<MemberExpr>(S);
  return Member ? Member->getMemberDecl() : nullptr;
}

static bool mentionsSide(Unit &U, const Stmt *S) {
  return S &&
         ((namedBy(S) && ofName(U, *namedBy(S), false) != OnGpu::Unrelated) ||
          llvm::any_of(S->children(), [&](const Stmt *Child) {
            return mentionsSide(U, Child);
          }));
}

/// `Device::Allows(Backend::OCCA_MASK)` asks about no side.
static bool asksForOtherBackend(Unit &U, const CallExpr &Query) {
  return Query.getNumArgs() == 1 && namedBy(bare(Query.getArg(0))) &&
         U.Name.of(namedBy(bare(Query.getArg(0)))).IsOtherBackend;
}

static OnGpu valueOf(Unit &U, const Expr *E, unsigned Locals);

static OnGpu ofComparison(Unit &U, const BinaryOperator &Comparison,
                          unsigned Locals) {
  const Expr *Left = bare(Comparison.getLHS());
  const Expr *Right = bare(Comparison.getRHS());
  const auto IsEnumerator = [](const Expr *E) {
    return isa_and_nonnull<EnumConstantDecl>(namedBy(E));
  };
  if (IsEnumerator(Left))
    std::swap(Left, Right);
  OnGpu Equal = mentionsSide(U, &Comparison) ? OnGpu::Either : OnGpu::Unrelated;
  if (IsEnumerator(Right) && !mentionsSide(U, Left))
    Equal = ofName(U, *namedBy(Right), false);
  else if (const auto *Literal = dyn_cast<CXXBoolLiteralExpr>(Right))
    Equal = Literal->getValue() ? valueOf(U, Left, Locals)
                                : negated(valueOf(U, Left, Locals));
  return Comparison.getOpcode() == BO_EQ ? Equal : negated(Equal);
}

static OnGpu valueOf(Unit &U, const Expr *E, unsigned Locals) {
  E = bare(E);
  if (!E)
    return OnGpu::Unrelated;
  if (const auto *Not = dyn_cast<UnaryOperator>(E);
      Not && Not->getOpcode() == UO_LNot)
    return negated(valueOf(U, Not->getSubExpr(), Locals));
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    if (Binary->isLogicalOp())
      return together(valueOf(U, Binary->getLHS(), Locals),
                      valueOf(U, Binary->getRHS(), Locals));
    if (Binary->isEqualityOp())
      return ofComparison(U, *Binary, Locals);
  }
  const auto *Query = dyn_cast<CallExpr>(E);
  if (Query && asksForOtherBackend(U, *Query))
    return OnGpu::Unrelated;
  const ValueDecl *Named = Query ? Query->getDirectCallee() : namedBy(E);
  OnGpu Own = Named ? ofName(U, *Named, true) : OnGpu::Unrelated;
  // `isDevice(p)` asks where this data is.
  if (Query && Own != OnGpu::Unrelated &&
      llvm::any_of(Query->arguments(), [&](const Expr *Each) {
        return Each->getType()->isPointerType() ||
               U.Name.handleOf(Each->getType());
      }))
    return OnGpu::Either;
  if (const auto *Local = dyn_cast_or_null<VarDecl>(Named);
      Local && Locals > 0 && Local->getType()->isBooleanType() &&
      !isa<ParmVarDecl>(Local))
    Own = together(Own, valueOf(U, Local->getInit(), Locals - 1));
  return Own == OnGpu::Unrelated && mentionsSide(U, E) ? OnGpu::Either : Own;
}

OnGpu valueOnGpu(Unit &U, const Expr *Condition) {
  constexpr unsigned MaxLocals = 3;
  return valueOf(U, Condition, MaxLocals);
}

static bool isOff(Unit &U, const ParmVarDecl &Parameter, const Expr *Given) {
  if (!Parameter.getType()->isIntegralOrEnumerationType())
    return false;
  if (Parameter.getType()->isEnumeralType())
    return isa_and_nonnull<EnumConstantDecl>(namedBy(bare(Given))) &&
           valueOnGpu(U, Given) == OnGpu::False;
  const OnGpu Needed = ofName(U, Parameter, true);
  return (Needed != OnGpu::Unrelated || Parameter.getType()->isBooleanType()) &&
         constantCondition(Given, U.Context) == (Needed == OnGpu::False);
}

bool maySwitchDeviceOff(Unit &U, const FunctionDecl &Callee,
                        ArrayRef<const Expr *> Arguments) {
  return llvm::any_of(llvm::zip(Callee.parameters(), Arguments),
                      [&](const auto &Each) {
                        return isOff(U, *std::get<0>(Each), std::get<1>(Each));
                      });
}

bool testsFlag(const Expr *Condition) {
  const auto *Not = dyn_cast<UnaryOperator>(bare(Condition));
  const ValueDecl *Alone = namedBy(bare(Not ? Not->getSubExpr() : Condition));
  return (Alone && Alone->getType()->isIntegerType()) ||
         anyNode(Condition, [](const Stmt &Operand) {
           const ValueDecl *Named = namedBy(&Operand);
           const auto *Getter = dyn_cast_or_null<CXXMethodDecl>(Named);
           const QualType Type = Getter  ? Getter->getReturnType()
                                 : Named ? Named->getType()
                                         : QualType();
           return Named && (Type->isEnumeralType() || Type->isBooleanType());
         });
}

static bool isSame(Unit &U, const Stmt *S, unsigned Depth) {
  constexpr unsigned MaxDepth = 16;
  if (!S || Depth > MaxDepth ||
      U.Branches.ofToken(S->getBeginLoc()) != LeftOut::No)
    return false;
  // Whoever instantiates the template may have computed a flag from a space.
  if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(S))
    return !Parameter->getType()->isBooleanType() &&
           !Parameter->getType()->isEnumeralType();
  // Sizes and ranks count things; only truth values compare spaces.
  if (const auto *E = dyn_cast<Expr>(S); isa<CallExpr, SizeOfPackExpr>(S))
    return E->getType()->isBuiltinType() && !E->getType()->isBooleanType();
  if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable && !U.Sources.isInSystemHeader(Variable->getLocation()) &&
           !Variable->getTemplateInstantiationPattern() &&
           isSame(U, Variable->getInit(), Depth + 1);
  }
  // A build system sets `ON_GPU` to 0 or 1, with no #if in sight.
  if (isa<IntegerLiteral, CXXBoolLiteralExpr>(S))
    return llvm::all_of(
        U.Macro.callsAround(S->getBeginLoc()), [&](const MacroCall &Each) {
          const MacroFacts &Facts = U.Macro.facts(Each.Name);
          return Each.ViaArgument ||
                 (!Facts.MeansGpuBuild && !Facts.MeansDevicePass &&
                  !Facts.MeansHostPass &&
                  byGuess(U, Each.Name, true) == OnGpu::Unrelated);
        });
  return isa<BinaryOperator, UnaryOperator, ConditionalOperator, CastExpr,
             ParenExpr, FullExpr>(S) &&
         llvm::all_of(S->children(), [&](const Stmt *Child) {
           return isSame(U, Child, Depth + 1);
         });
}

bool isSameInAllBuilds(Unit &U, const Expr *Constant) {
  return isSame(U, Constant, 0);
}

bool comparesSpaces(Unit &U, const Stmt *Condition) {
  if (!Condition)
    return false;
  const auto NamesSpace = [&](const TemplateArgument &Argument) {
    return Argument.getKind() == TemplateArgument::Type &&
           U.Name.isSpace(Argument.getAsType());
  };
  const ValueDecl *Named = namedBy(Condition);
  if (const auto *Trait =
          dyn_cast_or_null<VarTemplateSpecializationDecl>(Named))
    return llvm::any_of(Trait->getTemplateArgs().asArray(), NamesSpace);
  if (const auto *Name = dyn_cast<DeclRefExpr>(Condition);
      Name && Name->hasQualifier())
    if (const auto *Trait = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
            recordOf(typeIn(Name->getQualifier()))))
      return llvm::any_of(Trait->getTemplateArgs().asArray(), NamesSpace);
  const auto *Constant = dyn_cast_or_null<VarDecl>(Named);
  return (Constant && Constant->isConstexpr() &&
          comparesSpaces(U, Constant->getInit())) ||
         llvm::any_of(Condition->children(), [&](const Stmt *Child) {
           return comparesSpaces(U, Child);
         });
}

std::optional<OnGpu> runsOnGpuByChoice(Unit &U, const Call &C) {
  const auto *Made = dyn_cast<CallExpr>(C.Node);
  const auto *Member =
      Made ? dyn_cast<MemberExpr>(Made->getCallee()->IgnoreParenImpCasts())
           : nullptr;
  if (!Member || Member->getNumTemplateArgs() == 0 ||
      Member->getTemplateArgs()->getArgument().getKind() !=
          TemplateArgument::Expression)
    return std::nullopt;
  const Expr *Choice = Member->getTemplateArgs()->getSourceExpression();
  return Choice->getBeginLoc().isMacroID() &&
                 !U.Sources.isMacroArgExpansion(Choice->getBeginLoc())
             ? OnGpu::Either
             : valueOnGpu(U, Choice);
}

} // namespace clang::tidy::gpu
