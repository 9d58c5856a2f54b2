// What is written to variables and fields after, or instead of, an initialiser.
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/memory/Tracer.h"
#include "clang/AST/StmtCXX.h"

namespace clang::tidy::gpu {

/// Whether \p Steps lead to the `p` of `array.p = data;`, and \p Handle to
/// `array`.
static bool isPointerOfHandle(Unit &U, PathRef Steps, PathRef Handle) {
  return !Steps.empty() && Steps.drop_back() == Handle && Steps.back() &&
         Steps.back()->getType()->isPointerType() &&
         U.Name.of(Steps.back()->getParent()).AsHandle;
}

Origin Tracer::storesAt(ArrayRef<Site> Sites, PathRef Inside, const Frame &F) {
  Origin All;
  for (size_t I = 0; I < Sites.size() && !All.isHopeless(); ++I) {
    const Site At = Sites[I];
    if (At.In->IsTemplate && U.Code.isSuperseded(*At.In))
      continue;
    const bool SharesFrame = F.In && &At.In->outermost() == &F.In->outermost();
    All.add(storeAt(At, Inside,
                    SharesFrame ? moveTo(*At.In, F)
                                : Frame{At.In, Space::None, nullptr, nullptr,
                                        F.IgnoresCallers}));
  }
  return All;
}

/// A copy fills a view's elements, but a device variable that it is given by
/// name is overwritten itself.
static bool namesPlainObject(Unit &U, const Use &Passing) {
  const QualType Type = Passing.Top->getType();
  return !Passing.ByAddress && !Type->isDependentType() &&
         !U.Name.handleOf(Type) && !U.Name.ofType(Type).Library;
}

/// The `row` of `for (auto &row : m_rows)`, over an array; else null.
static const VarDecl *loopReferenceTo(Unit &U, const Use &Found,
                                      const Routine &In) {
  const Stmt *Range = U.Code.parentOf(Found.Top, In);
  const auto *Loop =
      dyn_cast_or_null<CXXForRangeStmt>(U.Code.parentOf(Range, In));
  return Loop && Loop->getRangeStmt() == Range &&
                 Found.Top->getType()->isArrayType() &&
                 Loop->getLoopVariable()->getType()->isReferenceType()
             ? Loop->getLoopVariable()
             : nullptr;
}

/// The `grid` of `Module(World *world) : grid(world->grid)`, if it is a
/// reference.
static const FieldDecl *referenceFieldBoundTo(const Use &Found,
                                              const Routine &In) {
  if (const auto *Constructor =
          dyn_cast_or_null<CXXConstructorDecl>(In.Function))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      if (Each->getInit() == Found.Top && Each->getMember() &&
          Each->getMember()->getType()->isReferenceType())
        return Each->getMember();
  return nullptr;
}

Origin Tracer::storeAt(Site At, PathRef Inside, const Frame &Around) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(At.Node);
      Name && isa<FieldDecl>(Name->getDecl()))
    return Origin::unknown("a pointer to the member '{0}' may set it",
                           Name->getDecl(), Name->getLocation());
  const Use Found = U.useOf(At, Follow::Pointers);
  const size_t Length = Found.Steps.size();
  if (Found.How == Use::Kind::Assigned &&
      isPointerOfHandle(U, Found.Steps, Inside))
    return Origin::unknown("its field '{0}' is set", Found.Steps.back(),
                           At.Node->getExprLoc());
  // A view is const even where its elements are written.
  const Handle *Container =
      Found.How == Use::Kind::Called
          ? U.Name.handleOf(knownTypeOf(Found.Callee->Object))
          : nullptr;
  const CallRule *Rule = Found.How == Use::Kind::Passed
                             ? U.Name.of(Found.Callee->named()).Rule
                             : nullptr;
  const bool ReachesElements =
      Length < Inside.size() &&
      (Container ? isElementAccess(*Found.Callee, *Container)
                 : Rule && Rule->To == Found.ArgumentIndex);
  const bool IsOverwritten =
      Rule && Rule->To == Found.ArgumentIndex && namesPlainObject(U, Found);
  if ((!Found.mayWrite() && !ReachesElements && !IsOverwritten) ||
      Found.How == Use::Kind::Modified || Length > Inside.size() ||
      Inside.take_front(Length) != PathRef(Found.Steps))
    return {};
  if (isExhausted())
    return Origin::cutShort();
  if (U.Branches.ofToken(At.Node->getExprLoc()) == LeftOut::OfGpuBuild)
    return Origin::unknown("only a CPU build sets it", nullptr,
                           At.Node->getExprLoc());
  if (Around.Entered && isRuledOutByArguments(U, At, *Around.Entered)) {
    Origin None;
    None.IsChosen = true;
    return None;
  }

  Frame F = Around;
  if (F.Side == Space::None)
    F.Side = sideOf(*At.In);
  const PathRef Rest = Inside.drop_front(Length);
  if (Found.How == Use::Kind::Assigned)
    return pointeeOf(Found.Value, Rest, F);
  if (Container)
    return storesByHandle(*Found.Callee, *Container, Rest, F);
  if (Found.Callee)
    return storesByCallee(Found, Rest, F);
  // An array of untyped addresses is how a launch gets its arguments.
  if (Found.Top->getType()->isVoidPointerType() &&
      isa_and_nonnull<InitListExpr>(U.Code.parentOf(Found.Top, *At.In)))
    return {};
  if (const VarDecl *Element =
          Found.ByAddress ? nullptr : loopReferenceTo(U, Found, *At.In);
      Element && !Rest.empty() && !Rest.front())
    return storesAt(U.Code.usesOf(Element), Rest.drop_front(), F);
  if (const FieldDecl *Alias = referenceFieldBoundTo(Found, *At.In);
      Alias && Rest.empty())
    return Origin::unknown().askedOf(cellAt(*Alias, {nullptr}),
                                     Alias->getLocation());
  // Whatever is written through an alias still names the field.
  return !Rest.empty() && Rest.front()
             ? assignmentsTo(*Rest.front(), Rest.drop_front(), true)
             : Origin::unknown();
}

Origin Tracer::storesByHandle(const Call &C, const Handle &Of, PathRef Rest,
                              const Frame &F) {
  if (isElementAccess(C, Of)) {
    if (Rest.empty())
      return {};
    if (C.Node->isGLValue())
      return storeAt({C.Node, C.In}, Rest.drop_front(), F);
    // Stores through the pointer still name their field.
    if (Rest.size() >= 2 && Rest[1])
      return assignmentsTo(*Rest[1], Rest.drop_front(2), true);
    return Origin::unknown();
  }
  // `table = Unmanaged(host.data(), n)` or `table.assign_data(host.data())`
  // gives a view what its type does not say.
  if (Of.Elements == Handle::Storage::Spelled && Rest.empty() && C.Callee &&
      C.Arguments.size() == 1 &&
      U.Name.ofType(knownTypeOf(C.Object)).IsCapturable) {
    Origin Given = pointeeOf(C.Arguments[0], {}, F);
    if (C.Arguments[0]->getType()->isPointerType() && !Given.empty())
      (Given.isKnown() ? Given.IsWrapped : Given.WrapsUnknown) = true;
    return Given.IsWrapped || Given.WrapsUnknown ? Given : Origin();
  }
  // A wrapper takes a new address; a container stays in its space, and takes
  // new elements.
  const bool Wraps = Of.Elements == Handle::Storage::Wrapped;
  Origin All;
  for (const Expr *Argument :
       C.Arguments.take_front(Wraps ? 1 : C.Arguments.size()))
    if (!Argument->getType()->isArithmeticType() && (Wraps || !Rest.empty()))
      All.add(C.Arguments.size() > 1 && !Wraps
                  ? Origin::unknown()
                  : pointeeOf(Argument, Rest.drop_front(!Wraps), F));
  return All;
}

Origin Tracer::storesByCallee(const Use &Passing, PathRef Rest,
                              const Frame &F) {
  const Call &C = *Passing.Callee;
  const NameFacts &Facts = U.Name.of(C.named());
  const bool IsObject = Passing.How == Use::Kind::Called;
  if (const CallRule *Rule = Facts.Rule; Rule && !IsObject) {
    if (Rule->Out == Passing.ArgumentIndex)
      return byRule(*Rule, C, Rest, F);
    if (Rule->Fills && Passing.ArgumentIndex == 0 && Passing.ByAddress &&
        C.Arguments.back()->getType()->isPointerType())
      return pointeeOf(C.Arguments.back(), Rest, F);
    if (Rule->To != Passing.ArgumentIndex)
      return {};
    if (Passing.ByAddress || namesPlainObject(U, Passing))
      return pointeeOf(C.argument(Rule->From), prepend(nullptr, Rest), F);
    return Rest.empty() ? Origin() : pointeeOf(C.argument(Rule->From), Rest, F);
  }
  // A smart pointer that another is made of, or assigned, is at most emptied.
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
      Method && !IsObject && !Passing.ByAddress &&
      U.Name.of(Method->getParent()).AsHandle &&
      U.Name.handleOf(Passing.Top->getType()) && Rest.empty() &&
      (isa<CXXConstructorDecl>(Method) ||
       Method->getOverloadedOperator() == OO_Equal))
    return {};
  // A kernel gets a copy, and `view(i)` in a template leaves the view as it is.
  const auto *Plain = dyn_cast<CallExpr>(C.Node);
  if (Facts.Launches || (IsObject && Rest.empty() && !C.named() && Plain &&
                         Plain->getCallee() == C.Object))
    return {};

  const Routine *Body = resolve(U, C).Body;
  if (!Body || Body->IsInSystemHeader) {
    std::optional<Elsewhere> Cell;
    if (AcrossFiles && !IsObject && Rest.empty() &&
        resolve(U, C).Why == Resolution::Doubt::Unseen)
      Cell = cellOf(U, Elsewhere::Role::Output, C.named(),
                    Passing.ArgumentIndex, F.Side);
    if (Cell)
      Cell->IsRequired = true;
    return Origin::unknown(C.named() ? "'{0}' may set it" : "a call may set it",
                           C.named(), C.NameLoc)
        .askedOf(Cell, C.NameLoc);
  }
  const Frame Inner{Body, C.LaunchesFunction ? Space::Device : F.Side, &C, &F};
  if (IsObject)
    return storesThroughThis(*Body, Rest, Inner);
  const ParmVarDecl *Parameter =
      parameterFor(*Body->Function, Passing.ArgumentIndex);
  if (!Parameter || Parameter->isParameterPack() ||
      U.Branches.hides(Body->range(), Parameter->getName()))
    return Origin::unknown();
  const Path Inside = Passing.ByAddress ? prepend(nullptr, Rest) : Path(Rest);
  return once(Parameter, Inquiry::Stores, Inside, Inner, [&] {
    return storesAt(U.Code.usesOf(Parameter), Inside, Inner);
  });
}

Origin Tracer::storesThroughThis(const Routine &Method, PathRef Inside,
                                 const Frame &F) {
  if (!Inside.empty() && Inside.front() &&
      U.Branches.hides(Method.range(), Inside.front()->getName()))
    return Origin::unknown();
  const auto [Known, IsNew] = PartsNamed.try_emplace(&Method);
  if (IsNew)
    Method.forEachWithin([&, &All = Known->second](const Routine &R) {
      for (const Expr *E : R.Expressions)
        if (isa<CXXThisExpr>(E))
          All.push_back({{E, &R}, U.useOf({E, &R}, Follow::Pointers).Steps});
    });
  SmallVector<Site, 16> Uses;
  for (const auto &[At, Steps] : Known->second)
    if (Inside.take_front(Steps.size()) == PathRef(Steps) ||
        isPointerOfHandle(U, Steps, Inside))
      Uses.push_back(At);
  return once(&Method, Inquiry::Stores, Inside, F,
              [&] { return storesAt(Uses, Inside, F); });
}

Origin Tracer::assignmentsTo(const FieldDecl &Field, PathRef Rest,
                             bool OfAnyObject) {
  Frame Anywhere;
  Anywhere.IgnoresCallers = OfAnyObject;
  // A use of a reference names its referent, and cannot bind it anew.
  if (Field.getType()->isReferenceType()) {
    if (Rest.empty())
      return {};
    Rest = Rest.drop_front();
  }
  return once(&Field, Inquiry::Stores, Rest, Anywhere, [&] {
    Origin All = storesAt(U.Code.usesOf(&Field), Rest, Anywhere);
    // The methods that this file did not instantiate may run all the same.
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent()))
      for (const NamedDecl *InTemplate : lookUpMember(
               Class->getTemplateInstantiationPattern(), Field.getDeclName()))
        if (InTemplate != &Field && isa<FieldDecl>(InTemplate))
          All.add(storesAt(U.Code.usesOf(cast<FieldDecl>(InTemplate)), Rest,
                           Anywhere));
    return All;
  });
}

Origin Tracer::ofInitializer(const Routine &Constructor, const FieldDecl &Field,
                             PathRef Rest, const Frame &F) {
  for (const CXXCtorInitializer *Each :
       cast<CXXConstructorDecl>(Constructor.Function)->inits()) {
    const bool SetsBase =
        Each->isBaseInitializer() &&
        anyInHierarchy(Each->getBaseClass()->getAsCXXRecordDecl(),
                       [&](const CXXRecordDecl &Base) {
                         return &Base == Field.getParent();
                       });
    if (SetsBase || Each->isDelegatingInitializer())
      return pointeeOf(Each->getInit(), prepend(&Field, Rest), F);
    const FieldDecl *Set = Each->getMember();
    if (Set && Set->getLocation() == Field.getLocation() &&
        !Each->isInClassMemberInitializer())
      return ofFieldValue(Each->getInit(), Field, Rest, F);
  }
  return ofDefaultInitializer(Field, Rest, F.Side);
}

Origin Tracer::ofDefaultInitializer(const FieldDecl &Field, PathRef Rest,
                                    Space Side) {
  if (!Field.hasInClassInitializer())
    return {};
  const Routine *Initializer = U.Code.initializerOf(Field);
  return Initializer ? ofFieldValue(Field.getInClassInitializer(), Field, Rest,
                                    {Initializer, Side})
                     : Origin::unknown();
}

std::optional<Elsewhere> Tracer::cellAt(const ValueDecl &Named,
                                        PathRef Inside) {
  if (!AcrossFiles || Inside.size() > 1 || (!Inside.empty() && Inside.front()))
    return std::nullopt;
  return cellOfStores(U, Named, !Inside.empty());
}

Origin Tracer::ofGlobalHere(const VarDecl &Global, PathRef Inside) {
  if (U.Branches.ofToken(Global.getLocation()) != LeftOut::No ||
      U.Branches.fileHides(Global.getLocation(), Global.getName()))
    return Origin::unknown("code that was not parsed uses '{0}'", &Global);
  Origin All = storesAt(U.Code.usesOf(&Global), Inside, {});
  if (const VarDecl *Defined = Global.getInitializingDeclaration();
      Defined && Defined->hasInit()) {
    const Routine *Initializer = U.Code.declarerOf(Defined);
    All.add(
        Initializer && U.Branches.ofToken(Defined->getLocation()) == LeftOut::No
            ? pointeeOf(Defined->getInit(), Inside, {Initializer, Space::Host})
            : Origin::unknown());
  }
  return All;
}

/// Everything that the class's code puts into the field. AnyObject is for an
/// object that others may have made, with arguments that are not seen. ThisFile
/// leaves the methods of other files to those.
Origin Tracer::ofClassField(const FieldDecl &Field, PathRef Rest,
                            Inquiry Whose) {
  const bool OfAnyObject = Whose == Inquiry::AnyObject;
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  if (!Class || U.Sources.isInSystemHeader(Class->getLocation()) ||
      (OfAnyObject && Class->isAggregate()))
    return Origin::unknown("it is not seen what the field '{0}' is set to",
                           &Field);
  return once(&Field, Whose, Rest, {}, [&] {
    if (U.Branches.fileHides(Field.getLocation(), Field.getName()))
      return Origin::unknown("code that was not parsed uses '{0}'", &Field);
    const bool IsFixed = Rest.empty() && (Field.getType().isConstQualified() ||
                                          Field.getType()->isReferenceType());
    Origin All = ofDefaultInitializer(Field, Rest, Space::Host);
    for (const Decl *Member : Class->decls()) {
      const auto *Method =
          dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction());
      if (!Method || !maySetFields(*Method) ||
          (IsFixed && !isa<CXXConstructorDecl>(Method)))
        continue;
      const Routine *Body = U.Code.routineOf(Method);
      if (!Body && Whose == Inquiry::ThisFile && isDefinedOnce(*Method)) {
        Elsewhere Others{Elsewhere::Role::Methods, Class};
        Others.IsRequired = true;
        All.addCell(Others, Class->getLocation());
        continue;
      }
      if (!Body || U.Branches.hides(Body->range(), Field.getName()))
        return Origin::unknown(
            "the method '{0}' may set it, in code that is not seen", Method);
      if (isa<CXXConstructorDecl>(Method))
        All.add(ofInitializer(
            *Body, Field, Rest,
            {Body, sideOf(*Body), nullptr, nullptr, OfAnyObject}));
    }
    if (Class->isAggregate())
      for (const auto [Made, In] : U.Code.constructionsOf(Class))
        if (!isa<CXXConstructExpr>(Made))
          All.add(pointeeOf(Made, prepend(&Field, Rest), {In, sideOf(*In)}));
    if (!IsFixed && !All.isHopeless())
      All.add(assignmentsTo(Field, Rest, OfAnyObject));
    if (Whose != Inquiry::ThisFile)
      All.addCell(cellAt(Field, Rest), Field.getLocation());
    else if (Class->isAggregate())
      All.addCell(Elsewhere{Elsewhere::Role::Mention, Class},
                  Class->getLocation());
    return All;
  });
}

} // namespace clang::tidy::gpu
