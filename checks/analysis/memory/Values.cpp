// What pointers and handles hold: through operators, variables and fields.
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/analysis/memory/OffloadDirectives.h"
#include "checks/analysis/memory/Tracer.h"
#include "checks/analysis/memory/Wrapping.h"
#include "checks/analysis/program/Errors.h"

namespace clang::tidy::gpu {

/// Another file may register a `std::vector` that a header's class holds.
static std::optional<Elsewhere> registrationOf(Unit &U, const Expr &Container) {
  const auto *Member = dyn_cast<MemberExpr>(&Container);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (!Field || !U.Name.ofType(Field->getType()).isStandard() ||
      U.Sources.isInMainFile(Field->getLocation()))
    return std::nullopt;
  return Elsewhere{Elsewhere::Role::Registered, Field};
}

Origin Tracer::pointeeOf(const Expr *E, PathRef Inside, const Frame &F) {
  if (!E || isExhausted())
    return E ? Origin::cutShort() : Origin::unknown();
  if (const SourceLocation Moves =
          F.In ? offloadDirectiveAround(U, *F.In) : SourceLocation();
      Moves.isValid() && F.Side != Space::Device)
    return Origin::unknown("a directive may move the code or the memory",
                           nullptr, Moves);
  E = bare(E);
  const QualType Type = knownTypeOf(E);
  if (Type.isNull() || E->containsErrors())
    return Origin::unknown("the code that gives it has an error", nullptr,
                           E->getExprLoc());
  if (Inside.empty() && isa<StringLiteral, PredefinedExpr>(E)) {
    Origin Literal =
        Origin::unknown("it is a string literal", nullptr, E->getExprLoc());
    Literal.MayBeHost = F.Side != Space::Device;
    return Literal;
  }
  if (Inside.empty() && Type->isArrayType())
    return storageOf(E, F);
  if (Inside.empty() && U.Name.viewUnder(Type))
    return ofDerivedView(*E, F);
  Origin Traced = trace(*E, Inside, F);
  const Handle *View = Inside.empty() ? U.Name.handleOf(Type) : nullptr;
  // `View<double *> table;` has no memory yet.
  if (Traced.empty() && isa<CXXConstructExpr>(E) &&
      cast<CXXConstructExpr>(E)->getNumArgs() == 0)
    return Traced;
  if (!View || View->Elements != Handle::Storage::Spelled)
    return Traced;
  Origin Spelled = bySpelling(*E, Traced, F);
  if (Spelled.Memory == Space::Host)
    Spelled.addCell(ifAcross(registrationOf(U, *E)), {});
  return Spelled;
}

/// Whether the file may lay a view of the device's space over the host's
/// memory. Any view whose way here is not followed may then be that one.
bool Tracer::wrapsHostMemory() {
  const auto Wraps = [&](const Call *C) {
    const Expr *Memory = memoryWrappedBy(U, *C);
    if (!Memory || Where.runsOnDevice(*C->In) ||
        !(isa<CXXConstructExpr>(C->Node) || U.Name.of(C->named()).Library))
      return false;
    const Expr *View = C->Node->getType()->isVoidType() ? C->Object : C->Node;
    const QualType Type = knownTypeOf(View);
    const Handle *Made = U.Name.handleOf(Type);
    const bool IsTyped = Made && U.Name.ofType(Type).IsCapturable;
    if (IsTyped && (Made->Elements != Handle::Storage::Spelled ||
                    spaceOfValue(U, View, {C->In}).Agreed == Space::Host))
      return false;
    // This trace may be in the middle of another question.
    const Origin Under =
        Tracer(U, Where, false).pointeeOf(Memory, {}, {C->In, Space::Host});
    // An unmanaged view is doubted for its type, wherever it goes.
    return Under.Memory == Space::Host ||
           (Under.Memory == Space::Unknown &&
            !Under.isAllWithinReachOf(Space::Device) &&
            !(IsTyped && isUnmanaged(U, Type.getNonReferenceType())));
  };
  return U.once([&] {
    return llvm::any_of(U.Code.routines(), [&](const Routine *R) {
      return !R->IsTemplate && llvm::any_of(R->Calls, Wraps);
    });
  });
}

/// `struct Field : View<double *, HostSpace>`. Its own constructors may lay it
/// over any memory, so only its type speaks.
Origin Tracer::ofDerivedView(const Expr &E, const Frame &F) {
  const CXXRecordDecl *Class = recordOf(knownTypeOf(&E));
  Origin O =
      U.Name.viewUnder(knownTypeOf(&E))->Elements == Handle::Storage::Spelled
          ? bySpelling(E, {}, F)
          : Origin::unknown();
  O.WrapsUnknown = true;
  return std::move(O).doubting(
      "it is not followed which memory a '{0}' gives to its base", Class);
}

/// A GPU build holds a view to its type, so the type outranks the value.
Origin Tracer::bySpelling(const Expr &E, Origin Traced, const Frame &F) {
  if (Traced.IsWrapped && Traced.isKnown())
    return Traced;
  const Space Spelled = spaceOfValue(U, &E, {F.In}).Agreed;
  if (Spelled == Space::None || Spelled == Space::Unknown ||
      Spelled == Traced.Memory) {
    if (Spelled == Space::Unknown && !Traced.isKnown())
      return Origin::unknown(SpaceNotShown, nullptr, E.getExprLoc());
    return Traced.empty() ? Origin::unknown() : Traced;
  }

  const auto Access = asMemberAccess(E, F.In->Class);
  const ValueDecl *Named = variableOf(&E);
  if (Access && Access->field())
    Named = Access->field();
  // What another function wrapped in a view is not seen from here.
  if (Traced.IsWrapped || (Traced.isKnown() && !Traced.IsLibraryMemory)) {
    Origin Doubtful = Origin::unknown("it is a view of memory from elsewhere",
                                      nullptr, Traced.Loc);
    Doubtful.WrapsUnknown = true;
    return Doubtful;
  }
  Origin O{Spelled, Space::Unknown, Origin::Source::Type,
           Named ? Named->getLocation() : E.getExprLoc(), Named};
  O.IsLibraryMemory = true;
  O.WrapsUnknown = (Traced.WrapsUnknown ||
                    (Traced.Memory == Space::Unknown &&
                     (isUnmanaged(U, knownTypeOf(&E).getNonReferenceType()) ||
                      (Spelled == Space::Device && wrapsHostMemory())))) &&
                   !Traced.isAllWithinReachOf(Spelled);
  if (O.WrapsUnknown)
    O = std::move(O).doubting("it is a view of memory from elsewhere", nullptr,
                              Traced.DoubtLoc);
  O.Objects.push_back(Named ? static_cast<const void *>(Named) : &E);
  return O;
}

static bool leadsToCode(QualType Type) {
  return Type->isFunctionType() || Type->isFunctionPointerType() ||
         Type->isMemberFunctionPointerType();
}

/// A function's name gives the version of the side that evaluates it.
std::optional<Origin> Tracer::ofCode(const Expr &E, const Frame &F) {
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Function =
      Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
  if (!Function && !leadsToCode(E.getType()))
    return std::nullopt;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E);
      Unary &&
      (Unary->getOpcode() != UO_Deref || E.getType()->isFunctionType()))
    return pointeeOf(Unary->getSubExpr(), {}, F);
  // A constant is put in its place.
  if (const VarDecl *Constant = variableOf(&E);
      Constant && Constant->isConstexpr())
    return pointeeOf(Constant->getInit(), {}, F);
  const auto *Converted = dyn_cast<CXXMemberCallExpr>(&E);
  if (!Function &&
      !(Converted &&
        isa_and_nonnull<CXXConversionDecl>(Converted->getMethodDecl()) &&
        Converted->getMethodDecl()->getParent()->isLambda()))
    return std::nullopt;
  if (!U.isCompiledFor(F.Side, E.getBeginLoc()))
    return Origin::unknown("only a CPU build sets it", nullptr,
                           E.getBeginLoc());
  return Origin{F.Side, Space::None, Origin::Source::Code,
                Name ? Name->getLocation() : E.getBeginLoc(), Function};
}

Origin Tracer::trace(const Expr &E, PathRef Inside, const Frame &F) {
  if (std::optional<Origin> Code = Inside.empty() ? ofCode(E, F) : std::nullopt)
    return *Code;
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, IntegerLiteral,
          ImplicitValueInitExpr, CXXScalarValueInitExpr>(E))
    return {};
  if (isa<CXXThisExpr>(E))
    return pointeeOfThis(Inside, F);
  if (const VarDecl *Variable = variableOf(&E)) {
    Origin O = ofVariable(*Variable, Inside, F);
    const Routine *Declarer = U.Code.declarerOf(Variable);
    if (Declarer && kernelAround(*Declarer) != kernelAround(*F.In))
      O.Crossing = E.getExprLoc();
    return O;
  }
  if (const auto Access = asMemberAccess(E, F.In->Class))
    return ofMember(*Access, Inside, F);
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(&E))
    return Inside.empty() ? storageOf(List->getSubExpr(), F)
                          : Origin::unknown();
  if (const auto *New = dyn_cast<CXXNewExpr>(&E))
    return ofNew(*New, Inside, F);
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return ofList(E, {List->getInits(), List->getNumInits()}, Inside, F);
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(&E))
    return ofList(E, {List->getInitExprs().data(), List->getInitExprs().size()},
                  Inside, F);
  if (const auto *Made = dyn_cast<CXXUnresolvedConstructExpr>(&E))
    return Inside.empty() ? ofHandleConstruction(
                                E, {Made->arg_begin(), Made->arg_end()}, F)
                          : Origin::unknown();
  if (const Call *C = U.Code.callAt({&E, F.In}))
    return isa<CXXConstructExpr>(E) ? ofConstruction(*C, Inside, F)
                                    : ofCall(*C, Inside, F);
  return ofOperator(E, Inside, F);
}

Origin Tracer::ofOperator(const Expr &E, PathRef Inside, const Frame &F) {
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&E))
    return pointeeOf(Cast->getSubExpr(), Inside, F);
  if (const Expr *Pointer = dereferencedPointer(E))
    return pointeeOf(Pointer, prepend(nullptr, Inside), F);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E)) {
    Origin Either = pointeeOf(Choice->getTrueExpr(), Inside, F);
    Either.add(pointeeOf(Choice->getFalseExpr(), Inside, F));
    return Either;
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E)) {
    if (Unary->getOpcode() == UO_AddrOf)
      return ofObject(Unary->getSubExpr(), false, Inside, F);
    if (Unary->isIncrementDecrementOp())
      return pointeeOf(Unary->getSubExpr(), Inside, F);
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E)) {
    if (Binary->isCommaOp() || Binary->getOpcode() == BO_Assign)
      return pointeeOf(Binary->getRHS(), Inside, F);
    for (const Expr *Operand : {Binary->getLHS(), Binary->getRHS()})
      if (const QualType Type = knownTypeOf(Operand);
          Binary->isAdditiveOp() &&
          (Type->isPointerType() || Type->isArrayType()))
        return pointeeOf(Operand, Inside, F);
  }
  return Origin::unknown();
}

/// A device variable with no value of its own, which no header offers to other
/// files.
static bool isFilledByThisFile(Unit &U, const VarDecl &Variable) {
  const auto *Made = dyn_cast_or_null<CXXConstructExpr>(Variable.getInit());
  return Variable.isFileVarDecl() && Variable.isFirstDecl() &&
         !Variable.hasExternalStorage() &&
         (!Variable.hasInit() ||
          (Made && Made->getConstructor()->isTrivial())) &&
         U.Sources.isInMainFile(Variable.getLocation()) &&
         U.Marks.of(Variable).Runs == Space::Device &&
         !U.Branches.fileHides(Variable.getLocation(), Variable.getName());
}

Origin Tracer::ofVariable(const VarDecl &Variable, PathRef Inside,
                          const Frame &F) {
  if (isFilledByThisFile(U, Variable))
    return once(&Variable, Inquiry::Value, Inside, {},
                [&] { return storesAt(U.Code.usesOf(&Variable), Inside, {}); });
  const Routine *Declarer = U.Code.declarerOf(&Variable);
  // Any file may assign to a global that it can name.
  if (!Declarer ||
      (!Variable.hasLocalStorage() && Variable.isExternallyVisible() &&
       !Variable.getType().isConstQualified()))
    return Origin::unknown("any file may set '{0}'", &Variable)
        .askedOf(Variable.hasGlobalStorage() ? cellAt(Variable, Inside)
                                             : std::nullopt,
                 Variable.getLocation());
  Frame Home = moveTo(*Declarer, F);
  if (!Variable.isLocalVarDeclOrParm() && !Variable.isInitCapture())
    Home = {Declarer, Space::Host};

  return once(&Variable, Inquiry::Value, Inside, Home, [&] {
    const bool IsChangeable =
        !Inside.empty() || !Variable.getType().isConstQualified();
    if (U.Branches.ofToken(Variable.getLocation()) == LeftOut::OfGpuBuild ||
        (IsChangeable && Variable.getIdentifier() &&
         (Variable.hasLocalStorage()
              ? U.Branches.hides(Declarer->range(), Variable.getName()) ||
                    lostUseOf(U, *Declarer, Variable.getName())
              : U.Branches.fileHides(Variable.getLocation(),
                                     Variable.getName()))))
      return Origin::unknown("code that was not parsed uses '{0}'", &Variable);
    Origin All;
    const auto *List = dyn_cast_or_null<ParenListExpr>(Variable.getInit());
    if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable))
      All = overArguments(*Parameter, Inside, Home);
    else if (List && List->getNumExprs() != 1)
      All = Origin::unknown();
    else if (Variable.hasInit())
      All = pointeeOf(Variable.getInit(), Inside, Home);
    if (IsChangeable && (!All.isHopeless() || !All.Passed.empty()))
      All.add(storesAt(U.Code.usesOf(&Variable), Inside, Home));
    if (!Variable.hasLocalStorage())
      All.Passed.clear();
    return All;
  });
}

Origin Tracer::ofMember(const MemberAccess &Access, PathRef Inside,
                        const Frame &F) {
  if (!Access.field())
    return Origin::unknown();
  // A path treats a reference field as a pointer, with a step to its referent.
  return Access.field()->getType()->isReferenceType()
             ? ofField(Access, prepend(nullptr, Inside), F)
             : ofField(Access, Inside, F);
}

Origin Tracer::ofField(const MemberAccess &Access, PathRef Inside,
                       const Frame &F) {
  const FieldDecl &Field = *Access.field();
  if (const CallRule *Rule = U.Name.of(&Field).Rule; Rule && Inside.empty()) {
    if (Rule->Memory == CallRule::Result::Same)
      return pointeeOf(Access.Base, {}, F);
    if (Rule->Memory != CallRule::Result::Host)
      return Origin::unknown();
    Origin O{Space::Host, Space::Unknown, Origin::Source::Allocation,
             Access.NameLoc, &Field};
    O.Objects.push_back(Access.Base ? variableOf(Access.Base) : nullptr);
    return O;
  }
  if (Field.getParent()->isUnion())
    return Origin::unknown("'{0}' is in a union", &Field);
  // What holds for every object of the class needs no search for this one.
  if (Origin OfAll = ofClassField(Field, Inside, Inquiry::AnyObject);
      OfAll.isKnown())
    return OfAll;
  Origin Own = ofObject(Access.Base, Access.IsArrow,
                        prepend(nullptr, prepend(&Field, Inside)), F);
  Own.Passed.clear();
  // Where the object is lost, all that any file stores in the field counts. So
  // it does at an inline function with no caller here: others keep theirs.
  const bool IsLost = Own.isHopeless() ||
                      (Own.Memory == Space::Unknown &&
                       llvm::any_of(Own.Sources, [](const auto &Each) {
                         return Each->Cell.Of &&
                                Each->Cell.Is == Elsewhere::Role::Argument &&
                                !Each->Cell.IsRequired;
                       }));
  return IsLost ? std::move(Own).askedOf(cellAt(Field, Inside), Access.NameLoc)
                : Own;
}

Origin Tracer::ofFieldValue(const Expr *Value, const FieldDecl &Field,
                            PathRef Rest, const Frame &F) {
  if (Value && Value->getExprLoc().isValid() &&
      U.Branches.ofToken(Value->getExprLoc()) == LeftOut::OfGpuBuild)
    return Origin::unknown();
  return Field.getType()->isReferenceType() && Value
             ? ofObject(Value, false, Rest, F)
             : pointeeOf(Value, Rest, F);
}

Origin Tracer::ofList(const Expr &List, ArrayRef<const Expr *> Elements,
                      PathRef Inside, const Frame &F) {
  if (Elements.empty())
    return {};
  const CXXRecordDecl *Class = recordOf(List.getType());
  const bool IsArray = List.getType()->isArrayType();
  if (!Class && !IsArray)
    return Elements.size() == 1 ? pointeeOf(Elements[0], Inside, F)
                                : Origin::unknown();
  if (Inside.empty())
    return Origin::unknown();
  if (IsArray) {
    Origin All;
    for (const Expr *Element : Elements)
      All.add(pointeeOf(Element, Inside.drop_front(), F));
    return All;
  }
  if (!Inside.front())
    return pointeeOf(Elements.front(), Inside, F);
  const FieldDecl &Field = *Inside.front();
  const size_t Index = Class->getNumBases() + Field.getFieldIndex();
  if (Field.getParent() != Class || Index >= Elements.size())
    return Origin::unknown();
  return ofFieldValue(Elements[Index], Field, Inside.drop_front(), F);
}

} // namespace clang::tidy::gpu
