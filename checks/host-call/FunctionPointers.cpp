#include "checks/host-call/FunctionPointers.h"
#include "checks/analysis/bugs/HostCalls.h"
#include "checks/analysis/bugs/Ownership.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/calls/Resolver.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu {
namespace {

struct CodeAddress {
  /// Whose code it leads to. None for a null pointer.
  Space Of = Space::None;
  SourceLocation Taken;
  const FunctionDecl *Function = nullptr;
  bool TakenOnHost = false;

  void add(const CodeAddress &Other) {
    if (Of == Space::None)
      *this = Other;
    else
      Of = join(Of, Other.Of);
  }
};

class CodeAddressTracer {
public:
  explicit CodeAddressTracer(Analysis &A) : A(A), U(A.U) {}

  /// The elements of an array are not told apart. \p Side evaluates \p Value.
  CodeAddress ofValue(Site Value, Space Side) {
    constexpr unsigned MaxSteps = 200;
    const Expr *E = bare(Value.Node);
    if (!E || ++Steps > MaxSteps ||
        !U.isCompiledFor(Side == Space::Device ? Side : Space::Host,
                         E->getExprLoc()))
      return {Space::Unknown};
    const auto Of = [&](const Expr *Part) {
      return ofValue({Part, Value.In}, Side);
    };
    if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, IntegerLiteral,
            ImplicitValueInitExpr>(E))
      return {};
    if (isa<LambdaExpr>(E))
      return {Side, E->getBeginLoc(), nullptr, Side == Space::Host};
    if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
      if (const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl()))
        return {Side == Space::Device && isHostOnly(A, *Function) ? Space::Host
                                                                  : Side,
                Name->getLocation(), Function, Side == Space::Host};
      if (const VarDecl *Variable = variableOf(E))
        return ofVariable(*Variable, *Value.In, Side);
    }
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl()))
        return ofField(*Field);
    if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      return Of(Unary->getSubExpr());
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E))
      return Of(Cast->getSubExpr());
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E);
        Element && bare(Element->getBase())->getType()->isArrayType())
      return Of(Element->getBase());
    if (const auto *Method = dyn_cast<BinaryOperator>(E);
        Method && Method->isPtrMemOp())
      return Of(Method->getRHS());
    CodeAddress All;
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
      All.add(Of(Choice->getTrueExpr()));
      All.add(Of(Choice->getFalseExpr()));
    } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
      for (const Expr *Each : List->inits())
        All.add(Of(Each));
    } else if (const Call *C = U.Code.callAt({E, Value.In})) {
      return ofResult(*C, Side);
    } else {
      return {Space::Unknown};
    }
    return All;
  }

private:
  CodeAddress ofResult(const Call &C, Space Side) {
    if (const auto *Conversion = dyn_cast_or_null<CXXConversionDecl>(C.Callee);
        Conversion && Conversion->getParent()->isLambda())
      return {Side, C.Node->getBeginLoc(), nullptr, Side == Space::Host};
    const Routine *Body = resolve(U, C).Body;
    if (!Body || Body->IsInSystemHeader || U.Branches.hides(Body->range()))
      return {Space::Unknown};
    CodeAddress All;
    for (const ReturnStmt *Each : Body->Returns)
      All.add(ofValue({Each->getRetValue(), Body}, Side));
    return All;
  }

  /// What is assigned to it; unknown if it is filled in any other way, as by a
  /// copy from a device variable.
  CodeAddress ofStores(const ValueDecl &Named, const Routine *In, Space Side) {
    CodeAddress All;
    // Indexing a callee's body may add to the list.
    for (const Site At : SmallVector<Site>(U.Code.usesOf(&Named))) {
      const Use Found = U.useOf(At);
      if (U.Branches.hides(At.In->outermost().range(), Named.getName()) ||
          (Found.How != Use::Kind::Assigned && Found.mayWrite()))
        return {Space::Unknown};
      if (Found.How == Use::Kind::Assigned)
        All.add(ofValue({Found.Value, At.In},
                        At.In == In ? Side : A.Where.sideOf(*At.In)));
    }
    return All;
  }

  /// One caller that passes the host's address is enough, except on the way to
  /// a field, whose objects are not told apart.
  CodeAddress ofParameter(const ParmVarDecl &Parameter, const Routine &Of,
                          Space Side) {
    const unsigned Index = Parameter.getFunctionScopeIndex();
    SmallVector<CodeAddress, 2> Given;
    for (const Kernel *K : A.Where.kernelsOf(Of))
      if (K->Is == Kernel::Kind::Function && Index < K->Arguments.size())
        Given.push_back(ofValue(K->Arguments[Index],
                                A.Where.sideOf(*K->Arguments[Index].In)));
    for (const Call *C : U.Code.callersOf(Of))
      if (C->Callee && !C->launchesFunction() &&
          (Side == Space::Unknown || A.Where.runsOn(Side, *C->In)))
        Given.push_back(whetherItRuns(U, {C->Node, C->In}, Side).isSure()
                            ? ofValue({C->argument(Index), C->In},
                                      Side == Space::Unknown
                                          ? A.Where.sideOf(*C->In)
                                          : Side)
                            : CodeAddress{Space::Unknown});
    CodeAddress All{Given.empty() ? Space::Unknown : Space::None};
    for (const CodeAddress &Each : Given) {
      if (Each.Of == Space::Host && !IsInField)
        return Each;
      All.add(Each);
    }
    return All;
  }

  CodeAddress ofVariable(const VarDecl &Variable, const Routine &In,
                         Space Side) {
    // A constant is put in its place, on the side that names it.
    if (Variable.isConstexpr() && !Variable.getType()->isArrayType())
      return ofValue({Variable.getInit(), &In}, Side);
    const Routine *Declarer = U.Code.declarerOf(&Variable);
    if (!Declarer || (!Variable.hasLocalStorage() &&
                      (Side != Space::Host || Variable.isExternallyVisible() ||
                       U.Marks.of(Variable).Runs != Space::None)))
      return {Space::Unknown};
    if (Declarer != &In)
      Side = A.Where.sideOf(*Declarer);
    CodeAddress All = ofStores(Variable, Declarer, Side);
    if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable))
      All.add(ofParameter(*Parameter, *Declarer, Side));
    else if (Variable.hasInit())
      All.add(ofValue({Variable.getInit(), Declarer}, Side));
    return All;
  }

  /// Of a class that no other file can name, and so fill.
  CodeAddress ofField(const FieldDecl &Field) {
    const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
    if (!Class || !U.Sources.isInMainFile(Field.getLocation()))
      return {Space::Unknown};
    const llvm::SaveAndRestore Inside(IsInField, true);
    CodeAddress All = ofStores(Field, nullptr, Space::Unknown);
    for (const Site Made : SmallVector<Site>(U.Code.constructionsOf(Class))) {
      const Space Side = A.Where.sideOf(*Made.In);
      const auto *List = dyn_cast<InitListExpr>(Made.Node);
      const auto *Construct = dyn_cast<CXXConstructExpr>(Made.Node);
      if (List && Class->getNumBases() == 0 &&
          Field.getFieldIndex() < List->getNumInits()) {
        All.add(ofValue({List->getInit(Field.getFieldIndex()), Made.In}, Side));
      } else if (!Construct) {
        return {Space::Unknown};
      } else if (!Construct->getConstructor()->isCopyOrMoveConstructor()) {
        const FunctionDecl *Defined =
            Construct->getConstructor()->getDefinition();
        const Routine *Body = U.Code.routineOf(Defined);
        if (!Defined)
          continue;
        for (const CXXCtorInitializer *Each :
             cast<CXXConstructorDecl>(Defined)->inits())
          if (Each->getMember() == &Field)
            All.add(ofValue({Each->getInit(), Body ? Body : Made.In}, Side));
      }
    }
    return All;
  }

  Analysis &A;
  Unit &U;
  unsigned Steps = 0;
  bool IsInField = false;
};

} // namespace

std::vector<HostPointerCall> findHostPointerCalls(Analysis &A) {
  Ownership Owner(A);
  std::vector<HostPointerCall> Found;
  for (const Routine *R : llvm::make_first_range(A.Where.deviceCode()))
    for (const Call *C : R->Calls) {
      const auto *Plain = dyn_cast<CallExpr>(C->Node);
      if (!Plain || !C->Candidates.empty() ||
          Plain->isInstantiationDependent() ||
          isa<CXXPseudoDestructorExpr>(Plain->getCallee()->IgnoreParens()) ||
          !Owner.isUsersCode(*R) ||
          !A.U.isCompiledFor(Space::Device, C->NameLoc))
        continue;
      const Site Pointer{Plain->getCallee(), R};
      const CodeAddress Address =
          CodeAddressTracer(A).ofValue(Pointer, Space::Device);
      const Reach Runs = whetherItRuns(A.U, {Plain, R}, Space::Device);
      if (Address.Of == Space::Host && !Runs.isSure())
        A.Asked.unjudged(Question::IndirectCall, C->NameLoc, Runs.Reason,
                         Runs.Loc);
      else if (Address.Of == Space::Host || Address.Of == Space::Device)
        A.Asked.judged(Question::IndirectCall, C->NameLoc);
      else
        A.Asked.unjudged(Question::IndirectCall, C->NameLoc,
                         describe(Resolution::Doubt::Indirect));
      if (Address.Of == Space::Host && Runs.isSure() &&
          !Owner.crossedBadly(Pointer))
        Found.push_back(
            {C, Address.Taken, Address.Function, Address.TakenOnHost});
    }
  return Found;
}

} // namespace clang::tidy::gpu
