#include "checks/fixes/MemberCopy.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/ConstUse.h"
#include "checks/fixes/OtherBuilds.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

std::pair<std::string, SmallVector<SourceLocation, 2>> MemberCopy::key() const {
  SmallVector<SourceLocation, 2> Key;
  for (const NamedDecl *Step : Chain)
    Key.push_back(Step->getCanonicalDecl()->getLocation());
  return {Qualifier, Key};
}

std::string MemberCopy::text() const {
  std::string Text = Qualifier;
  llvm::ListSeparator Dot(".");
  for (const NamedDecl *Step : Chain)
    Text +=
        (StringRef(Dot) + Step->getName() + (isa<FieldDecl>(Step) ? "" : "()"))
            .str();
  return Text;
}

bool MemberCopy::needsPromotion() const {
  return leafField() && leafField()->isBitField() && !Type->isBooleanType() &&
         !Type->isEnumeralType() &&
         !Type->isSpecificBuiltinType(BuiltinType::Int);
}

bool goesThroughReference(ArrayRef<const FieldDecl *> Member) {
  return llvm::any_of(Member, [](const FieldDecl *Field) {
    return Field->getType()->isReferenceType();
  });
}

/// Whether \p E only combines fields of 'this' and constants, in ways that
/// cannot trap. Adds the fields' paths to \p Reads.
static bool isPureRead(const Expr *E, SmallVectorImpl<Path> &Reads) {
  // A conversion function or a copy constructor may do anything.
  if (const auto *Made =
          dyn_cast_or_null<CXXConstructExpr>(E ? E->IgnoreImplicit() : E);
      Made && !Made->getConstructor()->isTrivial())
    return false;
  E = bare(E);
  if (const auto *Cast = dyn_cast_or_null<ExplicitCastExpr>(E))
    return Cast->getType()->isArithmeticType() &&
           isPureRead(Cast->getSubExpr(), Reads);
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(E))
    return (Binary->isAdditiveOp() || Binary->isComparisonOp() ||
            Binary->getOpcode() == BO_Mul) &&
           isPureRead(Binary->getLHS(), Reads) &&
           isPureRead(Binary->getRHS(), Reads);
  if (isa_and_nonnull<IntegerLiteral, FloatingLiteral>(E))
    return true;
  Path Fields;
  while (const auto *Member = dyn_cast_or_null<MemberExpr>(E)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    E = bare(Member->getBase());
    if (!Field || Field->getType().isVolatileQualified() ||
        Field->getType()->isArrayType() ||
        Member->isArrow() != isa<CXXThisExpr>(E))
      return false;
    Fields.insert(Fields.begin(), Field);
  }
  Reads.push_back(Fields);
  return !Fields.empty() && isa<CXXThisExpr>(E);
}

static bool isSameInEveryBuild(Unit &U, const Routine &Body) {
  const Span Text = Span::covering(U, Body.Roots.back()->getSourceRange());
  return unseenText(U, Text).empty() &&
         U.Branches.ofToken(Body.Returns[0]->getBeginLoc()) == LeftOut::No &&
         alternativesOf(U, *Body.Function).empty();
}

/// A call such as `size()`, which gives the same value on the host.
static bool isGetter(Unit &U, const Call &C, SmallVectorImpl<Path> &Reads) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
  if (!Method || !C.Arguments.empty() || !C.TemplateArguments.empty() ||
      !Method->getIdentifier() || Method->isVirtual() ||
      variesBetweenBuilds(U, knownTypeOf(C.Object)) ||
      U.Name.ofType(knownTypeOf(C.Object)).IsCapturable)
    return false;
  const Routine *Body = U.Code.routineOf(Method);
  const auto *Block =
      Body ? dyn_cast<CompoundStmt>(Body->Roots.back()) : nullptr;
  return Block && Block->size() == 1 && Body->Returns.size() == 1 &&
         isSameInEveryBuild(U, *Body) &&
         isPureRead(Body->Returns[0]->getRetValue(), Reads);
}

static std::string qualifierOf(Unit &U, const Expr &Access) {
  NestedNameSpecifierLoc Written;
  if (const auto *Member = dyn_cast<MemberExpr>(&Access))
    Written = Member->getQualifierLoc();
  else if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&Access))
    Written = Member->getQualifierLoc();
  else if (const auto *Member = dyn_cast<UnresolvedMemberExpr>(&Access))
    Written = Member->getQualifierLoc();
  else if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(&Access))
    Written = Scoped->getQualifierLoc();
  return Written ? Lexer::getSourceText(
                       CharSourceRange::getTokenRange(Written.getSourceRange()),
                       U.Sources, U.Context.getLangOpts())
                       .str()
                 : "";
}

/// The `.member` that follows \p E, or null.
static const Expr *nextAccess(Unit &U, const Expr *E, const Routine &In) {
  E = dyn_cast_or_null<Expr>(userOf(U, {E, &In}));
  const auto Access = E ? asMemberAccess(*E, In.Class) : std::nullopt;
  return Access && !Access->IsArrow && !Access->IsQualified &&
                 Access->Members.size() == 1 &&
                 Access->Members[0]->isCXXInstanceMember()
             ? E
             : nullptr;
}

OrRefusal<MemberCopy> chainFrom(Unit &U, Site Start) {
  const Routine &In = *Start.In;
  const std::optional<MemberAccess> First =
      asMemberAccess(*Start.Node, In.Class);
  if (!First)
    return Refusal{Start.Node->getExprLoc(),
                   "the kernel uses the object as a whole"};
  if (First->Members.empty())
    return Refusal{
        First->NameLoc,
        "this member is not known until the template is instantiated"};

  MemberCopy Copy;
  Copy.Qualifier = qualifierOf(U, *Start.Node);
  Copy.SpellsThis = First->Base && !First->Base->isImplicitCXXThis() &&
                    !isa<MemberExpr>(bare(First->Base));
  Path Fields;
  for (const Expr *E = Start.Node; E; E = nextAccess(U, E, In)) {
    const MemberAccess Access = asMemberAccess(*E, In.Class).value_or(*First);
    if (const FieldDecl *Field = Access.field()) {
      Fields.push_back(Field);
      if (Field->isAnonymousStructOrUnion())
        continue;
      Copy.Chain.push_back(Field);
      Copy.Reads = {Fields};
      Copy.Leaf = {E, &In};
      Copy.Type = E->isTypeDependent() ? Field->getType().getNonReferenceType()
                                       : E->getType();
      continue;
    }
    const Call *C =
        U.Code.callAt({dyn_cast_or_null<Expr>(U.Code.parentOf(E, In)), &In});
    SmallVector<Path, 1> Reads;
    if (C && isGetter(U, *C, Reads)) {
      for (Path &Each : Reads)
        Each.insert(Each.begin(), Fields.begin(), Fields.end());
      Copy.Chain.push_back(C->Callee);
      Copy.Reads = Reads;
      Copy.Leaf = {C->Node, &In};
      Copy.Type = C->Node->getType();
    }
    break;
  }
  if (Copy.Chain.empty())
    return Refusal{First->NameLoc, "the kernel calls '" +
                                       shortName(*First->Members[0]) +
                                       "', which needs the object"};
  return Copy;
}

} // namespace clang::tidy::gpu
