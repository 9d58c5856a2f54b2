#include "checks/fixes/MemberCopy.h"
#include "checks/analysis/bugs/Flaws.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/program/Errors.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/ConstUse.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/support/LLVMVersions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

MemberCopy::Key MemberCopy::key() const {
  SmallVector<SourceLocation, 2> Key;
  for (const NamedDecl *Step : Chain)
    Key.push_back(Step->getCanonicalDecl()->getLocation());
  return {Text, Key};
}

bool MemberCopy::isIndirect() const {
  const auto *Root = dyn_cast<VarDecl>(Chain.front());
  return FollowsPointer || (Root && Root->getType()->isReferenceType()) ||
         llvm::any_of(Reads.Fields, goesThroughReference);
}

bool goesThroughReference(ArrayRef<const FieldDecl *> Member) {
  return llvm::any_of(Member, [](const FieldDecl *Field) {
    return Field->getType()->isReferenceType();
  });
}

/// Whether \p E only combines fields of 'this' and constants, with no division.
/// Adds the fields' paths to \p Reads.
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
  return unseenText(U, Text).empty() && !hasErrors(U, Body) &&
         U.Branches.ofToken(Body.Returns[0]->getBeginLoc()) == LeftOut::No &&
         alternativesOf(U, *Body.Function).empty();
}

/// Even `t * t` and `int(t)` can trap, in a program that asks for that.
static bool computes(const Routine &Getter) {
  return anyNode(Getter.Roots.back(), [](const Stmt &S) {
    const auto *Cast = dyn_cast<CastExpr>(&S);
    return isa<BinaryOperator>(S) ||
           (Cast && Cast->getCastKind() != CK_LValueToRValue &&
            Cast->getCastKind() != CK_NoOp &&
            Cast->getSubExpr()->getType()->isFloatingType());
  });
}

bool isUnderCondition(Unit &U, Site At) {
  // A lambda within the kernel need not be called.
  if (At.In->Lambda && At.In->Parent && At.In->Parent->Parent &&
      !U.markerOf(*At.In).forDevice())
    return true;
  for (const Stmt *S = At.Node; S; S = U.Code.parentOf(S, *At.In))
    if (const auto *Binary = dyn_cast<BinaryOperator>(S);
        Binary ? Binary->isLogicalOp()
               : isa<AbstractConditionalOperator>(S) ||
                     !isa<Expr, DeclStmt, CompoundStmt, ReturnStmt>(S))
      return true;
  return llvm::any_of(At.In->Returns, [&](const ReturnStmt *Each) {
    return U.isBefore(Each->getEndLoc(), At.Node->getBeginLoc());
  });
}

/// A kernel's copy of an object is const, so the same text before the kernel
/// may call `View &data() { dirty = true; return d; }`.
static bool hasUnlikeTwin(Unit &U, const Call &C) {
  const auto &Method = *cast<CXXMethodDecl>(C.Callee);
  const auto WordsOf = [&](const FunctionDecl &Function) {
    SmallVector<StringRef> Words;
    if (const Routine *Body = U.Code.routineOf(&Function))
      for (const RawToken &T :
           U.Tokens.covering(Body->Roots.back()->getSourceRange()))
        Words.push_back(T.Text);
    return Words;
  };
  const auto IsUnlike = [&](const NamedDecl *Each) {
    const auto *Twin = dyn_cast_or_null<CXXMethodDecl>(Each->getAsFunction());
    if (!Twin || Twin->isConst() ||
        Twin->getMinRequiredArguments() > Method.getNumParams())
      return false;
    const QualType Own = Method.getReturnType().getNonReferenceType();
    const QualType Other = Twin->getReturnType().getNonReferenceType();
    // What a look-up gives is only a step on the way.
    const bool GivesSame = Method.param_empty()
                               ? U.Context.hasSameUnqualifiedType(Own, Other)
                               : U.Context.hasSimilarType(Own, Other);
    return Twin->getParent() != Method.getParent() || Twin->isVirtual() ||
           Twin->getNumParams() != Method.getNumParams() || !GivesSame ||
           Twin->getLocation().isMacroID() || WordsOf(*Twin) != WordsOf(Method);
  };
  const QualType Object = knownTypeOf(bare(C.Object));
  return Method.isConst() &&
         llvm::any_of(lookUpMember(recordOf(Object->isPointerType()
                                                ? Object->getPointeeType()
                                                : Object),
                                   Method.getDeclName()),
                      IsUnlike);
}

/// A call such as `size()`, which gives the same value on the host.
static bool isGetter(Unit &U, const Call &C, SmallVectorImpl<Path> &Reads) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
  if (!Method || !C.Arguments.empty() || !C.TemplateArguments.empty() ||
      !Method->getIdentifier() || Method->isVirtual() ||
      U.Marks.of(*Method).Runs == Space::Device ||
      variesBetweenBuilds(U, knownTypeOf(C.Object)) ||
      mayHaveOtherMethod(U, C) ||
      U.Name.ofType(knownTypeOf(C.Object)).IsCapturable)
    return false;
  const Routine *Body = U.Code.routineOf(Method);
  const auto *Block =
      Body ? dyn_cast<CompoundStmt>(Body->Roots.back()) : nullptr;
  return Block && Block->size() == 1 && Body->Returns.size() == 1 &&
         isSameInEveryBuild(U, *Body) &&
         isPureRead(Body->Returns[0]->getRetValue(), Reads) &&
         !(computes(*Body) && isUnderCondition(U, {C.Node, C.In}));
}

/// Whether \p E only picks an element from the containers of 'this', by the
/// method's parameters, as `m_blocks[b].get()` does.
static bool isPureLookUp(Unit &U, Site At, SmallVectorImpl<Path> &Fields,
                         SmallVectorImpl<QualType> &Elements) {
  const Expr *E = At.Node->IgnoreParenImpCasts();
  const auto IsPure = [&](const Expr *Part) {
    return isPureLookUp(U, {Part, At.In}, Fields, Elements);
  };
  if (const auto *Address = dyn_cast<UnaryOperator>(E);
      Address && Address->getOpcode() == UO_AddrOf)
    return IsPure(Address->getSubExpr());
  if (const VarDecl *Given = isa<DeclRefExpr>(E) ? variableOf(E) : nullptr)
    return isa<ParmVarDecl>(Given) && Given->getType()->isIntegerType();
  const Call *C = U.Code.callAt({E, At.In});
  if (!C)
    return isPureRead(E, Fields);
  const Handle *Container = U.Name.handleOf(knownTypeOf(bare(C->Object)));
  if (!Container || !C->Callee || !isElementAccess(*C, *Container) ||
      !recordOf(knownTypeOf(bare(C->Object)))->isInStdNamespace() || C->IsArrow)
    return false;
  Elements.push_back(C->Object->getType());
  if (E->isGLValue() && E->getType()->isScalarType())
    Elements.push_back(E->getType());
  return IsPure(C->Object) && llvm::all_of(C->Arguments, IsPure);
}

static bool onlyLooksUp(Unit &U, const Call &C, SmallVectorImpl<Path> &Fields,
                        SmallVectorImpl<QualType> &Elements) {
  const Routine *Body = resolve(U, C).Body;
  const auto *Block =
      Body ? dyn_cast<CompoundStmt>(Body->Roots.back()) : nullptr;
  return Block && Block->size() == 1 && Body->Returns.size() == 1 &&
         isSameInEveryBuild(U, *Body) && !mayHaveOtherMethod(U, C) &&
         !mayCallAnother(U, C) &&
         isPureLookUp(U, {Body->Returns[0]->getRetValue(), Body}, Fields,
                      Elements);
}

/// Even `short` in the place of `int` converts an index.
static bool mayBeOtherNumber(Unit &U, QualType Type) {
  for (const TypedefType *Alias = Type->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (!alternativesOf(U, *Alias->getDecl()).empty())
      return true;
  return false;
}

/// The view, if the call is of `operator()(int i) const { return view(i); }`
/// in a class that cannot go to the device whole.
static const FieldDecl *viewBehind(Unit &U, const Call *C) {
  const Routine *Body =
      C && C->Callee && C->Callee->getOverloadedOperator() == OO_Call
          ? resolve(U, *C).Body
          : nullptr;
  const auto *Block =
      Body ? dyn_cast<CompoundStmt>(Body->Roots.back()) : nullptr;
  if (!Block || Block->size() != 1 || Body->Returns.size() != 1 ||
      Body->Lambda || Body->IsInSystemHeader ||
      C->Callee->isTemplateInstantiation() ||
      !FlawFinder(U).find(knownTypeOf(C->Object)) ||
      variesBetweenBuilds(U, knownTypeOf(C->Object)) ||
      !isSameInEveryBuild(U, *Body) || mayHaveOtherMethod(U, *C) ||
      !skippedBranches(U, Span::covering(U, Body->Class->getSourceRange()))
           .empty() ||
      recordOf(knownTypeOf(bare(C->Object))) != Body->Class)
    return nullptr;
  const Call *Inner = U.Code.callAt({Body->Returns[0]->getRetValue(), Body});
  const auto *Member =
      dyn_cast_or_null<MemberExpr>(Inner ? bare(Inner->Object) : nullptr);
  const auto *View = Member && isa<CXXThisExpr>(Member->getBase())
                         ? dyn_cast<FieldDecl>(Member->getMemberDecl())
                         : nullptr;
  if (!View || !Inner->Callee ||
      Inner->Callee->getOverloadedOperator() != OO_Call ||
      View->getAccess() != AS_public ||
      !U.Name.ofType(View->getType()).IsCapturable ||
      !U.Context.hasSameType(Inner->Callee->getReturnType(),
                             C->Callee->getReturnType()) ||
      Inner->Arguments.size() != C->Arguments.size())
    return nullptr;
  for (const auto [Index, Given] : llvm::enumerate(C->Arguments)) {
    const ParmVarDecl *Parameter = Body->Function->getParamDecl(Index);
    if (variableOf(Inner->Arguments[Index]) != Parameter ||
        isa<CXXDefaultArgExpr>(Given) ||
        mayBeOtherNumber(U, Parameter->getType()) ||
        !U.Context.hasSameUnqualifiedType(Given->IgnoreImpCasts()->getType(),
                                          Parameter->getType()))
      return nullptr;
  }
  return View;
}

const FunctionDecl *accessorOf(const Call *C) {
  return C && C->Callee && !C->Object && C->Arguments.empty() &&
                 isa<CallExpr>(C->Node) && C->Callee->getIdentifier() &&
                 (C->Node->isLValue() || C->Node->getType()->isPointerType())
             ? C->Callee
             : nullptr;
}

const VarDecl *singletonOf(Unit &U, const FunctionDecl &Accessor) {
  const Routine *Body = U.Code.routineOf(&Accessor);
  const auto *Block =
      Body ? dyn_cast<CompoundStmt>(Body->Roots.back()) : nullptr;
  if (!Block || Body->Returns.size() != 1 || Accessor.isWeak() ||
      Block->body_back() != Body->Returns[0] || !isSameInEveryBuild(U, *Body))
    return nullptr;
  const Expr *Value = Body->Returns[0]->getRetValue()->IgnoreParenImpCasts();
  if (Accessor.getReturnType()->isPointerType()) {
    const auto *Address = dyn_cast<UnaryOperator>(Value);
    Value = Address && Address->getOpcode() == UO_AddrOf ? Address->getSubExpr()
                                                         : nullptr;
  }
  const VarDecl *Object = variableOf(Value);
  const auto *First = dyn_cast<DeclStmt>(Block->body_front());
  const bool DeclaresIt =
      First && First->isSingleDecl() && First->getSingleDecl() == Object;
  return Object && Object->hasGlobalStorage() && !Object->getTLSKind() &&
                 !Object->getType()->isReferenceType() &&
                 !differsBetweenBuilds(U, recordOf(Object->getType())) &&
                 Block->size() == 1U + DeclaresIt
             ? Object
             : nullptr;
}

static std::string spellingOf(Unit &U, SourceRange Range) {
  const std::optional<Span> Text = Span::ofOperand(U, Range);
  return Text ? Text->text(U).str() : "";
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
  else if (const auto *Name = dyn_cast<DeclRefExpr>(&Access))
    Written = Name->getQualifierLoc();
  return Written ? spellingOf(U, Written.getSourceRange()) : "";
}

MemberCopy copyOfVariable(Site Name) {
  const VarDecl *Variable = variableOf(Name.Node);
  return {{Variable},
          {{}, {Variable}, true},
          Name,
          Variable->getType().getNonReferenceType(),
          Variable->getName().str()};
}

MemberCopy copyOfObject(Site This) {
  const CXXRecordDecl *Class = This.In->Class;
  MemberCopy Copy{{Class}, {}, This, typeDeclaredBy(Class), "*this"};
  anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
    for (const FieldDecl *Field : Each.fields())
      Copy.Reads.Fields.push_back({Field});
    return false;
  });
  return Copy;
}

namespace {

class ChainWalker {
public:
  ChainWalker(Unit &U, Site Start, llvm::function_ref<bool(const Hop &)> Takes)
      : U(U), In(*Start.In), Takes(Takes), At(Start.Node) {}

  OrRefusal<MemberCopy> walk() {
    if (const std::optional<Refusal> Refused = start())
      return *Refused;
    while (!IsAtEnd && next()) {
    }
    if (Copy.Chain.size() == 1 && accessorOf(callAt(Copy.Leaf.Node)))
      return Refusal{At->getExprLoc(),
                     "the kernel uses all of '" + Copy.Text + "'"};
    return Copy;
  }

private:
  const Expr *above(const Expr *E) {
    return dyn_cast_or_null<Expr>(E ? userOf(U, {E, &In}) : nullptr);
  }

  const Call *callAt(const Expr *E) { return U.Code.callAt({E, &In}); }

  bool mayPickTwin(const Call &C) {
    bool IsOnCopy = !Copy.Chain.empty() && isa<VarDecl>(Copy.Chain.front());
    for (const Routine *R = &In; R; R = R->Parent)
      IsOnCopy |= R->Lambda &&
                  llvm::any_of(R->Lambda->explicit_captures(),
                               [](const LambdaCapture &Each) {
                                 return Each.getCaptureKind() == LCK_StarThis;
                               });
    return IsOnCopy && hasUnlikeTwin(U, C);
  }

  std::optional<Refusal> start() {
    const SourceLocation Loc = At->getExprLoc();
    if (isa<DeclRefExpr>(At) || accessorOf(callAt(At)))
      return startOutside();
    const std::optional<MemberAccess> First = asMemberAccess(*At, In.Class);
    if (!First)
      return Refusal{Loc, "the kernel uses the object as a whole"};
    if (First->Members.empty())
      return Refusal{
          First->NameLoc,
          "this member is not known until the template is instantiated"};
    const std::string Name = "'" + shortName(*First->Members[0]) + "'";
    if (isa<VarDecl>(First->Members[0]))
      return Refusal{Loc, "the kernel names " + Name + " through an object"};
    Copy.Text = Copy.Qualifier = qualifierOf(U, *At);
    Copy.SpellsThis = First->Base && !First->Base->isImplicitCXXThis() &&
                      !isa<MemberExpr>(bare(First->Base));
    if (!step(*At, *First, ""))
      return Refusal{First->NameLoc,
                     "the kernel calls " + Name + " on the object"};
    return std::nullopt;
  }

  std::optional<Refusal> startOutside() {
    const Call *C = callAt(At);
    Copy = C ? MemberCopy{{C->Callee},
                          {{}, {}, true, {}, {C->Callee}},
                          {At, &In},
                          At->getType()}
             : copyOfVariable({At, &In});
    Copy.Qualifier = qualifierOf(
        U, C ? *cast<CallExpr>(At)->getCallee()->IgnoreImpCasts() : *At);
    Copy.Text = spellingOf(U, At->getSourceRange());
    if (Copy.Text.empty())
      return Refusal{At->getExprLoc(), "the body of a macro uses '" +
                                           shortName(*Copy.Chain[0]) + "'"};
    if (C && !Takes({Hop::Kind::Call, Copy, Copy.Leaf}))
      return Refusal{At->getExprLoc(),
                     "'" + Copy.Text + "' may do more than return an object"};
    IsPastCall = C != nullptr;
    return std::nullopt;
  }

  /// Takes the `.member` or `->member` that follows.
  bool next() {
    const Expr *E = above(At);
    const Expr *Object = At;
    std::optional<Hop::Kind> Crosses;
    const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(E);
    const CXXRecordDecl *Class = recordOf(Copy.Type);
    if (Operator && Operator->getOperator() == OO_Arrow && Class &&
        Class->isInStdNamespace() && U.Name.of(Class).Owner) {
      Crosses = Hop::Kind::SmartPointer;
      E = above(E);
    } else if (isa_and_nonnull<UnaryOperator>(E) && dereferencedPointer(*E)) {
      Crosses = Hop::Kind::Pointer;
      Object = E;
      E = above(E);
    }
    if (const FieldDecl *View = viewBehind(U, callAt(E));
        View && bare(callAt(E)->Object) == bare(Object))
      return stepIntoView(*View, Object, Crosses.has_value());
    const auto Access = E ? asMemberAccess(*E, In.Class) : std::nullopt;
    if (!Access || Access->IsQualified || Access->Members.size() != 1 ||
        !Access->Members[0]->isCXXInstanceMember() ||
        (Access->IsArrow && Crosses == Hop::Kind::Pointer))
      return false;
    if (Access->IsArrow && !Crosses)
      Crosses = Hop::Kind::Pointer;
    if (!Crosses)
      return step(*E, *Access, ".");
    if ((Crosses == Hop::Kind::Pointer && !Copy.Type->isPointerType()) ||
        (!IsPastCall && !Takes({*Crosses, Copy, {E, &In}})))
      return false;
    const MemberCopy Before = Copy;
    Earlier = Copy.Reads;
    Earlier.LeavesObject = Copy.FollowsPointer = true;
    Fields.clear();
    if (step(*E, *Access, "->"))
      return true;
    Copy = Before;
    return false;
  }

  /// Always the last step: the view takes the place of \p Object.
  bool stepIntoView(const FieldDecl &View, const Expr *Object, bool Crosses) {
    if (Crosses) {
      if (!Copy.Type->isPointerType() ||
          (!IsPastCall && !Takes({Hop::Kind::Pointer, Copy, {Object, &In}})))
        return false;
      Earlier = Copy.Reads;
      Earlier.LeavesObject = Copy.FollowsPointer = true;
      Fields.clear();
    }
    At = Object;
    Fields.push_back(&View);
    extend(View, Crosses ? "->" : ".", {Fields}, View.getType());
    Copy.StandsForOwner = true;
    return false;
  }

  bool step(const Expr &E, const MemberAccess &Access, StringRef Joint) {
    if (const FieldDecl *Field = Access.field()) {
      Fields.push_back(Field);
      At = &E;
      if (!Field->isAnonymousStructOrUnion())
        extend(*Field, Joint, {Fields},
               E.isTypeDependent() ? Field->getType().getNonReferenceType()
                                   : E.getType());
      else if (!Unwritten)
        Unwritten = Joint;
      IsPastCall = false;
      return true;
    }
    const Call *C = callAt(dyn_cast_or_null<Expr>(U.Code.parentOf(&E, In)));
    SmallVector<Path, 1> Reads;
    if (!C || !isGetter(U, *C, Reads) || mayPickTwin(*C))
      return C && stepIntoLookUp(*C, Joint);
    for (Path &Each : Reads)
      Each.insert(Each.begin(), Fields.begin(), Fields.end());
    finishCall(*C, Joint, Reads, "");
    IsPastCall = false;
    // A part of a returned value would outlive it.
    IsAtEnd = C->Node->isPRValue() && !Copy.Type->isPointerType();
    return true;
  }

  /// As `block(b)` in `mesh->block(b)->dx`, for a `b` from outside the kernel.
  bool stepIntoLookUp(const Call &C, StringRef Joint) {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
    const Expr *Next = above(C.Node);
    if (!Method || !Method->isConst() || !Method->getIdentifier() ||
        !C.TemplateArguments.empty() || !isa_and_nonnull<MemberExpr>(Next) ||
        mayPickTwin(C) ||
        !(C.Node->isLValue() || C.Node->getType()->isPointerType()))
      return false;
    ChainWalker Ahead = *this;
    SmallVector<std::string, 2> Arguments;
    for (const Expr *Each : C.Arguments) {
      const VarDecl *Variable = variableOf(Each);
      Arguments.push_back(spellingOf(U, Each->getSourceRange()));
      if (Arguments.back().empty() ||
          !(Variable || isa<IntegerLiteral>(bare(Each))))
        return false;
      if (Variable)
        Ahead.Earlier.Variables.push_back(Variable);
    }
    Ahead.Earlier.LeavesObject = true;
    SmallVector<Path, 1> Reads;
    const bool OnlyReads = onlyLooksUp(U, C, Reads, Ahead.Earlier.Elements);
    for (Path &Each : Reads)
      Each.insert(Each.begin(), Fields.begin(), Fields.end());
    llvm::erase_if(Reads, [](const Path &Each) { return Each.empty(); });
    Ahead.finishCall(C, Joint, Reads, llvm::join(Arguments, ", "));
    if (!Takes({Hop::Kind::Call, Ahead.Copy, {Next, &In}, OnlyReads}))
      return false;
    Copy = Ahead.Copy;
    Earlier = Ahead.Earlier;
    Fields.clear();
    At = C.Node;
    IsPastCall = true;
    return true;
  }

  void finishCall(const Call &C, StringRef Joint, ArrayRef<Path> Reads,
                  StringRef Arguments) {
    At = C.Node;
    extend(*C.Callee, Joint, Reads, At->getType());
    Copy.Text += ("(" + Arguments + ")").str();
    Earlier = Copy.Reads;
    Fields.clear();
  }

  void extend(const NamedDecl &Step, StringRef Joint, ArrayRef<Path> Reads,
              QualType Type) {
    Copy.Chain.push_back(&Step);
    Copy.Text += (std::exchange(Unwritten, std::nullopt).value_or(Joint) +
                  Step.getName())
                     .str();
    Earlier.LeavesObject |= Copy.Reads.LeavesObject;
    Earlier.Accessors = Copy.Reads.Accessors;
    Copy.Reads = Earlier;
    llvm::append_range(Copy.Reads.Fields, Reads);
    Copy.Leaf = {At, &In};
    Copy.Type = Type;
  }

  Unit &U;
  const Routine &In;
  llvm::function_ref<bool(const Hop &)> Takes;
  const Expr *At;
  MemberCopy Copy;
  /// What was read to get to the object at hand, and the fields within it.
  ReadSet Earlier;
  Path Fields;
  /// What led into an anonymous union, which has no name to follow it.
  std::optional<StringRef> Unwritten;
  /// The call that was just taken vouches for the pointer that it gives.
  bool IsPastCall = false;
  bool IsAtEnd = false;
};

} // namespace

OrRefusal<MemberCopy> chainFrom(Unit &U, Site Start,
                                llvm::function_ref<bool(const Hop &)> Takes) {
  return ChainWalker(U, Start, Takes).walk();
}

} // namespace clang::tidy::gpu
