#include "checks/analysis/across/Offers.h"
#include "checks/analysis/across/FixedMembers.h"
#include "checks/analysis/across/LiveCode.h"
#include "checks/analysis/across/MirrorOffers.h"
#include "checks/analysis/across/PointerChanges.h"
#include "checks/analysis/across/PoolOffers.h"
#include "checks/analysis/bugs/SpecialMembers.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/calls/Driving.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/memory/Classes.h"
#include "checks/analysis/program/Bodies.h"
#include "checks/analysis/source/Words.h"

namespace clang::tidy::gpu {
namespace {

using CellRole = Elsewhere::Role;

Elsewhere bodiesIn(const CXXMethodDecl &Slot) {
  Elsewhere Bodies{CellRole::Body, &Slot};
  Bodies.IsDispatched = true;
  return Bodies;
}

void offerContribution(Analysis &A, const Elsewhere &Own, const Elsewhere &Into,
                       QualType Type) {
  A.Across.give(Into,
                Pointee{A.Origin.contributionTo(Own), classBehind(A.U, Type)});
}

void offerStores(Analysis &A, const Elsewhere &Cell) {
  if (!A.Across.isFirstOfferOf(Cell))
    return;
  const auto &Named = *cast<ValueDecl>(Cell.Of);
  offerContribution(A, Cell, Cell, Named.getType());
  const auto *Global = dyn_cast<VarDecl>(&Named);
  if (!Global)
    return;
  Elsewhere Body{CellRole::Body, Global};
  Body.IsRequired = true;
  if (const VarDecl *Defined = Global->getDefinition())
    A.Across.define(Body, *Defined);
  else
    A.Across.give(Cell, Pointee{Origin().askedOf(Body, Global->getLocation())});
}

/// Whether the function leaves the device alone if those that it adds to \p
/// Callees do.
bool drivesOnlyThrough(Unit &U, const Routine &Body,
                       SmallVectorImpl<Elsewhere> &Callees) {
  constexpr size_t MaxCallees = 4;
  bool Drives = U.Branches.hides(Body.range()) ||
                U.Branches.byConditionals(Body.location()) != LeftOut::No;
  Body.forEachWithin([&](const Routine &R) {
    Drives = Drives || R.LoopMacro || llvm::any_of(R.Calls, [&](const Call *C) {
               if (!mayDriveDevice(U, *C))
                 return false;
               if (!isLinkedCall(U, *C))
                 return true;
               Callees.push_back(drivingBy(*C->Callee));
               return Callees.size() > MaxCallees;
             });
  });
  return !Drives;
}

class Offerer {
public:
  explicit Offerer(Analysis &A) : A(A), U(A.U), Live(liveCodeOf(U)) {}

  void offer() {
    for (const Routine *R : Live.Routines) {
      if (R->Function && !R->Lambda && !R->IsTemplate)
        offerFunction(*R);
      for (const Expr *E : R->Expressions) {
        offerExpression({E, R});
        offerChangeAt(A, {E, R});
      }
      for (const Call *C : R->Calls)
        offerCall(*C);
      offerMirrors(A, *R);
      offerPools(A, *R);
      if (!R->Parent && !U.Sources.isInMainFile(R->location()))
        addHiddenWords(R->range());
    }
    for (const Kernel &K : A.Where.kernels())
      if (K.Is == Kernel::Kind::Function && !K.Body)
        for (const auto [Index, Argument] : llvm::enumerate(K.Arguments))
          offerArgument(*K.Entry, Index, Argument, Space::Host,
                        K.Launched.Launcher ? *K.Launched.Launcher->Node
                                            : *Argument.Node);
    for (const CXXRecordDecl *Class : Live.Classes)
      offerClass(*Class);
    offerGlobalsIn(*U.Context.getTranslationUnitDecl());
    offerExtents(A);
    offerPointerChanges(A);
    for (const Origins::Rewrite &Each : A.Origin.rewritesElsewhere())
      offerRewrite(Each);

    const FileID Main = U.Sources.getMainFileID();
    addHiddenWords({U.Sources.getLocForStartOfFile(Main),
                    U.Sources.getLocForEndOfFile(Main)});
    std::vector<std::string> &Words = A.Across.written().UnparsedWords;
    Words.assign(Hidden.keys().begin(), Hidden.keys().end());
    llvm::sort(Words);
  }

private:
  void addHiddenWords(SourceRange Range) {
    for (const ArrayRef<RawToken> Text : U.Branches.hiddenIn(Range))
      addWordsOf(Text, Hidden);
  }

  /// A caller that does not know its side asks for Unknown.
  ArrayRef<Space> sidesOf(const FunctionDecl &Function) {
    static constexpr Space All[] = {Space::Host, Space::Device, Space::Unknown};
    return ArrayRef(All).take_front(
        U.Marks.of(Function).Runs == Space::None ? 1 : std::size(All));
  }

  void offerStoresTo(const ValueDecl &Named) {
    for (const bool OfElements : {false, true})
      if (const auto Cell = cellOfStores(U, Named, OfElements))
        offerStores(A, *Cell);
  }

  void offerFieldsOf(const CXXRecordDecl *Class) {
    if (Class && Class->hasDefinition() && Filled.insert(Class).second)
      for (const FieldDecl *Field : Class->fields())
        offerStoresTo(*Field);
  }

  void offerGlobalsIn(const DeclContext &Scope) {
    for (const Decl *Each : Scope.noload_decls()) {
      if (isa<NamespaceDecl, LinkageSpecDecl>(Each) &&
          !U.Sources.isInSystemHeader(Each->getLocation()))
        offerGlobalsIn(*cast<DeclContext>(Each));
      else if (const auto *Global = dyn_cast<VarDecl>(Each);
               Global && Global->isExternallyVisible() &&
               Global->isThisDeclarationADefinition())
        offerStoresTo(*Global);
    }
  }

  /// Calls \p Offer with each cell that a result of the function goes to.
  void forEachResult(const FunctionDecl &Function,
                     llvm::function_ref<void(const Elsewhere &)> Offer) {
    for (const bool IsReferent : {false, true})
      for (const Space Side : sidesOf(Function))
        if (const auto Cell =
                cellOf(U, CellRole::Result, &Function, 0, Side, IsReferent))
          Offer(*Cell);
  }

  void offerFunction(const Routine &R) {
    const FunctionDecl &Function = *R.Function;
    if (isa<CXXConstructorDecl>(Function))
      offerFieldsOf(R.Class);
    if (!isDefinedOnce(Function) || !isSharedFunction(U, &Function))
      return;
    A.Across.define({CellRole::Body, Function.getCanonicalDecl()}, Function);
    if (SmallVector<Elsewhere> Callees; drivesOnlyThrough(U, R, Callees))
      A.Across.give(drivingBy(Function), Callees);
    forEachResult(Function, [&](const Elsewhere &Cell) {
      offerContribution(A, Cell, Cell, Function.getReturnType());
    });
    for (const auto [Index, Parameter] : llvm::enumerate(Function.parameters()))
      for (const Space Side : sidesOf(Function))
        if (const auto Cell =
                cellOf(U, CellRole::Output, &Function, Index, Side))
          offerContribution(A, *Cell, *Cell, Parameter->getType());
    if (R.Class && Defined.insert(R.Class).second) {
      offerOtherMethods(*R.Class);
      offerClass(*R.Class);
    }
    if (isa<CXXDestructorDecl>(Function))
      offerCondition(CellRole::Frees, Function,
                     whereDestructorFrees(U, *R.Class),
                     "its destructor frees the memory here");
    else if (isa<CXXConstructorDecl>(Function))
      offerCondition(CellRole::PointsIntoItself, Function,
                     wherePointsIntoItself(U, *R.Class),
                     "it is made to point into itself here");
  }

  void offerCondition(CellRole Is, const FunctionDecl &Function,
                      SourceLocation Loc, StringRef Note) {
    if (Loc.isValid() && U.Branches.byConditionals(Loc) == LeftOut::No)
      A.Across.give({Is, Function.getCanonicalDecl()}, maskOf(Trait::Holds),
                    Loc, Note);
  }

  /// One fact for each, as an origin holds only so many sources.
  void offerOtherMethods(const CXXRecordDecl &Class) {
    if (llvm::none_of(Class.fields(), [&](const FieldDecl *Field) {
          return cellOfStores(U, *Field, false) ||
                 cellOfStores(U, *Field, true);
        }))
      return;
    const Elsewhere Methods{CellRole::Methods, &Class};
    A.Across.give(Methods, Pointee());
    for (const Decl *Member : Class.decls())
      if (const auto *Method =
              dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction());
          Method && maySetFields(*Method) && !bodyOwner(*Method)) {
        Elsewhere Body{CellRole::Body, Method->getCanonicalDecl()};
        Body.IsRequired = true;
        A.Across.give(Methods,
                      Pointee{Origin().askedOf(Body, Method->getLocation())});
      }
  }

  void offerClass(const CXXRecordDecl &Class) {
    if (Class.isDependentContext())
      return;
    offerFieldsOf(&Class);
    for (const CXXMethodDecl *Method : Class.methods())
      if (Method->isVirtual() && !Method->isPureVirtual())
        for (const CXXMethodDecl *Slot : slotsOf(*Method))
          offerOverrider(*Method, *Slot);
  }

  void offerOverrider(const CXXMethodDecl &Method, const CXXMethodDecl &Slot) {
    if (llvm::any_of(Slot.parameters(), [&](const ParmVarDecl *Each) {
          return carriesAddress(U, Each->getType()) ||
                 dispatchesOnDevice(U, recordOf(Each->getType()));
        }))
      A.Across.define(bodiesIn(Slot), Method);
    forEachResult(Slot, [&](Elsewhere Into) {
      Elsewhere Own = Into;
      Own.Of = Method.getCanonicalDecl();
      Own.IsRequired = true;
      Into.IsDispatched = true;
      if (U.Code.routineOf(&Method))
        offerContribution(A, Own, Into, Slot.getReturnType());
      else
        A.Across.give(Into,
                      Pointee{Origin().askedOf(Own, Method.getLocation())});
    });
  }

  void offerExpression(Site At) {
    if (isa<InitListExpr, CXXParenListInitExpr>(At.Node))
      return offerFieldsOf(recordOf(At.Node->getType()));
    if (const auto *New = dyn_cast<CXXNewExpr>(At.Node))
      return offerPlacement(*New, *At.In);
    if (const FieldDecl *Aliased = fieldAliasedBy(*At.Node))
      return offerStoresTo(*Aliased);
    if (const auto *Name = dyn_cast<DeclRefExpr>(At.Node);
        Name && isa<FunctionDecl>(Name->getDecl()))
      return offerCallsByAddress(*cast<FunctionDecl>(Name->getDecl()), At);
    const auto Access = asMemberAccess(*At.Node, At.In->Class);
    const VarDecl *Variable =
        isa<DeclRefExpr>(At.Node) ? variableOf(At.Node) : nullptr;
    const ValueDecl *Named =
        Access ? static_cast<const ValueDecl *>(Access->field())
        : Variable && Variable->hasGlobalStorage() ? Variable
                                                   : nullptr;
    if (!Named || Named->getType()->isArithmeticType() ||
        Filled.contains(Named))
      return;
    const bool HasCell =
        cellOfStores(U, *Named, false) || cellOfStores(U, *Named, true);
    if (HasCell)
      if (const Use Found = U.useOf(At, Follow::Pointers);
          !Found.mayWrite() && !Found.Callee)
        return;
    Filled.insert(Named);
    offerStoresTo(*Named);
  }

  void offerCallsByAddress(const FunctionDecl &Function, Site Name) {
    const Origin Given =
        Origin::unknown(CalledByAddress, &Function, Name.Node->getExprLoc());
    for (unsigned Index = 0; Index < Function.getNumParams(); ++Index)
      for (const Space Side : sidesOf(Function))
        for (const bool IsReferent : {false, true})
          if (const auto Cell = cellOf(U, CellRole::Argument, &Function, Index,
                                       Side, IsReferent))
            A.Across.give(*Cell, Pointee{Given});
  }

  void offerPlacement(const CXXNewExpr &New, const Routine &In) {
    if (!placementAddressOf(New) || A.Origin.isIdle(In))
      return;
    const Space Side = A.Where.sideOf(In);
    const Space Memory = A.Origin.pointeeOf({&New, &In}, Side).Memory;
    if (Memory == Space::Host)
      return;
    anyInHierarchy(recordOf(New.getAllocatedType()), [&](const auto &Class) {
      const StringRef Note = "an object of its class is built in place here";
      A.Across.give({CellRole::Placed, &Class},
                    maskOf(Trait::InBoth) | traitOfBuilder(Side),
                    New.getBeginLoc(), Note);
      if (Memory == Space::Both)
        A.Across.give({CellRole::Shared, &Class}, maskOf(Trait::Holds),
                      New.getBeginLoc(), Note);
      return false;
    });
  }

  void offerRewrite(const Origins::Rewrite &Made) {
    for (const auto &Each : Made.Target.Sources)
      if (Each->Cell.Of && Each->Cell.Is != CellRole::Placed &&
          !Each->isPooled())
        A.Across.give(Each->Cell,
                      Made.By.Built == Space::None
                          ? maskOf(Trait::InBoth)
                          : traitOfBuilder(Made.By.Built),
                      Made.By.Loc, "the object gets its bytes here");
  }

  void offerCall(const Call &C) {
    if (const CXXRecordDecl *Class = classForwardedTo(U, C))
      return offerForwarded(C, *Class);
    if (!C.Callee || C.LaunchesFunction || !isSharedFunction(U, C.Callee))
      return;
    const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
    const bool MayDispatch = isDispatched(C);
    if (!MayDispatch && bodyOwner(*C.Callee))
      return;
    for (const Space Side : {Space::Host, Space::Device}) {
      if (!A.Where.runsOn(Side, *C.In))
        continue;
      if (Side == Space::Host && U.Sources.isInMainFile(C.In->location()))
        offerGuard(C);
      if (U.isCompiledFor(Side, C.NameLoc))
        for (const auto [Index, Argument] : llvm::enumerate(C.Arguments))
          offerArgument(*C.Callee, Index, {Argument, C.In}, Side, *C.Node,
                        MayDispatch ? Method : nullptr);
    }
  }

  void offerGuard(const Call &C) {
    if (const Reach Runs = whetherItRuns(U, {C.Node, C.In}, Space::Host);
        !Runs.isSure())
      A.Across.give({CellRole::GuardedCalls, C.Callee->getCanonicalDecl()},
                    NothingKnown, Runs.Loc,
                    "its function is called after a choice of side");
  }

  /// Which constructor the library picks is known if only one can be meant.
  void offerForwarded(const Call &C, const CXXRecordDecl &Class) {
    const auto Fitting = constructorsTaking(Class, C.Arguments.size());
    const bool IsCertain = Fitting.size() == 1;
    const Space Side = A.Where.sideOf(*C.In);
    for (const CXXConstructorDecl *Each : Fitting)
      for (unsigned Index = 0; Index < Each->getNumParams(); ++Index)
        offerArgument(*Each, Index,
                      {IsCertain ? C.argument(Index) : nullptr, C.In}, Side,
                      *C.Node);
  }

  /// An \p Argument with no node is not known.
  void offerArgument(const FunctionDecl &Callee, unsigned Index, Site Argument,
                     Space Side, const Expr &Whole,
                     const CXXMethodDecl *Slot = nullptr) {
    for (const bool IsReferent : {false, true}) {
      std::optional<Elsewhere> Cell =
          cellOf(U, CellRole::Argument, &Callee, Index, Side, IsReferent);
      if (!Cell)
        continue;
      Cell->IsDispatched = Slot != nullptr;
      const QualType Type = Callee.getParamDecl(Index)->getType();
      const Site Made{&Whole, Argument.In};
      const Reach Runs = whetherItRuns(U, Made, Side);
      Origin Value = !Argument.Node ? Origin::unknown()
                     : IsReferent   ? A.Origin.storageOf(Argument, Side)
                                    : A.Origin.pointeeOrNull(Argument, Side);
      if (const Call *C = U.Code.callAt(Made))
        noteSwitch(U, Callee, C->Arguments, Value);
      if (!Runs.isSure())
        Value = Origin::unknown("a choice of side decides whether a caller "
                                "gives it",
                                nullptr, Runs.Loc);
      const bool IsApart =
          Type->isPointerType() && !Callee.isTemplateInstantiation();
      if (!IsApart || (!Value.Passed.empty() && !runsUnconditionally(U, Made)))
        Value.Passed.clear();
      const auto Give = [&] {
        A.Across.give(*Cell, {Value, classBehind(U, Type)},
                      IsApart && !Value.IsWrapped,
                      (Argument.Node ? Argument.Node : &Whole)->getExprLoc(),
                      "'" + shortName(Callee) + "' is given it here");
      };
      Give();
      if (sidesOf(Callee).size() > 1 && Cell->Side != Space::Unknown) {
        Cell->Side = Space::Unknown;
        Give();
      }
    }
  }

  Analysis &A;
  Unit &U;
  const LiveCode &Live;
  llvm::DenseSet<const Decl *> Filled;
  llvm::DenseSet<const CXXRecordDecl *> Defined;
  llvm::StringSet<> Hidden;
};

} // namespace

void offerOwnCode(Analysis &A) { Offerer(A).offer(); }

void offerWhatIsRead(Analysis &A) {
  while (const std::optional<Elsewhere> Cell = A.Across.nextCellRead())
    if (Cell->Is == CellRole::Stored)
      offerStores(A, *Cell);
    else if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Cell->Of);
             Method && Cell->Is == CellRole::Argument && !Cell->IsDispatched)
      for (const CXXMethodDecl *Slot : slotsOf(*Method))
        A.Across.define(bodiesIn(*Slot), *Method);
}

} // namespace clang::tidy::gpu
