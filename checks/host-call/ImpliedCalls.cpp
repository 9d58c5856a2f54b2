#include "checks/host-call/ImpliedCalls.h"
#include "checks/analysis/bugs/Ownership.h"
#include "checks/analysis/build/Reach.h"

namespace clang::tidy::gpu {
namespace {

/// Follows what one expression of device code implies.
class ImpliedCallFinder {
public:
  ImpliedCallFinder(Analysis &A, const Routine &In, const Kernel *From,
                    SourceLocation Written, std::vector<HostCall> &Found)
      : A(A), U(A.U), In(In), From(From), Written(Written), Found(Found) {}

  /// The parts of \p E that the index of calls leaves out.
  void followImplied(const Expr &E) {
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E)) {
      if (isUsers(*Default->getField()))
        follow(*Default->getExpr());
    } else if (const auto *List = dyn_cast<InitListExpr>(&E)) {
      for (const Expr *Each : List->inits())
        if (isa_and_nonnull<CXXDefaultInitExpr>(Each))
          followImplied(*Each);
      if (List->hasArrayFiller())
        follow(*List->getArrayFiller());
    } else if (const auto *Made = dyn_cast<CXXConstructExpr>(&E)) {
      const CXXConstructorDecl &Constructor = *Made->getConstructor();
      if (((Constructor.isDefaultConstructor() && Constructor.isDefaulted()) ||
           Constructor.isInheritingConstructor()) &&
          isUsers(Constructor) && !isDeviceCode(Constructor))
        for (const CXXCtorInitializer *Each : Constructor.inits())
          follow(*Each->getInit());
    } else if (const auto *New = dyn_cast<CXXNewExpr>(&E)) {
      judgeUsers(New->getOperatorNew(), New->getBeginLoc());
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&E)) {
      const CXXRecordDecl *Class = recordOf(Delete->getDestroyedType());
      const CXXDestructorDecl *Destructor =
          Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
      // Otherwise the object's own class decides both.
      if (!Destructor || !Destructor->isVirtual()) {
        judgeUsers(Destructor, Delete->getBeginLoc());
        judgeUsers(Delete->getOperatorDelete(), Delete->getBeginLoc());
      }
    }
  }

private:
  bool isUsers(const Decl &D) const {
    return D.getLocation().isValid() &&
           !U.Sources.isInSystemHeader(D.getLocation());
  }

  /// Then it is judged as any other.
  bool isDeviceCode(const FunctionDecl &Function) {
    const Routine *Body = U.Code.routineOf(&Function);
    return Body && A.Where.runsOnDevice(*Body);
  }

  void add(const FunctionDecl &Callee, SourceLocation Loc) {
    Found.push_back({&Callee, Loc, &In, From, nullptr,
                     Loc == Written ? SourceLocation() : Written});
  }

  void judgeUsers(const FunctionDecl *Callee, SourceLocation Loc) {
    if (!Callee || !isUsers(*Callee))
      return;
    if (isHostOnly(A, *Callee))
      add(*Callee, Loc);
    else
      followBody(*Callee);
  }

  void followBody(const FunctionDecl &Callee) {
    const Routine *Body = U.Code.routineOf(&Callee);
    if (Body && !Body->IsTemplate && !A.Where.runsOnDevice(*Body) &&
        U.markerOf(*Body).forDevice() && Followed.insert(Body).second)
      for (const Stmt *Root : Body->Roots)
        follow(*Root, Body);
  }

  /// \p Body is null in an initialiser.
  void follow(const Stmt &S, const Routine *Body = nullptr) {
    if (const auto *E = dyn_cast<Expr>(&S)) {
      if (isa<CXXThrowExpr>(E) ||
          (E->getExprLoc().isValid() &&
           !U.isCompiledFor(Space::Device, E->getExprLoc())))
        return;
      std::optional<Call> C = asCall(*E, nullptr);
      if (C && C->Callee &&
          (!Body || whetherItIsCompiled(U, {E, Body}, true).isSure())) {
        C->In = Body ? Body : &In;
        if (hostOnlyCalleeOf(A, *C))
          return add(*C->Callee, isSpelled(*C) ? C->NameLoc : Written);
        if (isUsers(*C->Callee))
          followBody(*C->Callee);
      }
      followImplied(*E);
    }
    forEachEvaluatedChild(S, U.Context,
                          [&](const Stmt &Child) { follow(Child, Body); });
  }

  /// The construction of a member with no initialiser has no place of its own.
  static bool isSpelled(const Call &C) {
    const auto *Made = dyn_cast<CXXConstructExpr>(C.Node);
    return !Made || isa<CXXTemporaryObjectExpr>(Made) || Made->getNumArgs() > 0;
  }

  Analysis &A;
  Unit &U;
  const Routine &In;
  const Kernel *From;
  SourceLocation Written;
  std::vector<HostCall> &Found;
  llvm::SmallPtrSet<const Routine *, 4> Followed;
};

} // namespace

std::vector<HostCall> findImpliedHostCalls(Analysis &A) {
  Ownership Owner(A);
  std::vector<HostCall> Found;
  for (const auto &Entry : A.Where.deviceCode()) {
    const Routine &R = *Entry.first;
    if (!Sides::needsMarkers(Entry.second.From) || !Owner.isUsersCode(R))
      continue;
    const auto Follow = [&](const Expr &E, SourceLocation Written) {
      const size_t Before = Found.size();
      ImpliedCallFinder(A, R, Entry.second.From, Written, Found)
          .followImplied(E);
      if (Found.size() > Before &&
          !(A.U.isCompiledFor(Space::Device, Written) &&
            whetherItIsCompiled(A.U, {&E, &R}, true).isSure()))
        Found.resize(Before);
    };
    for (const Stmt *Root : R.Roots)
      if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Root))
        Follow(*Default, Default->getUsedLocation());
    for (const Expr *E : R.Expressions)
      if (!E->isInstantiationDependent())
        Follow(*E, E->getBeginLoc());
  }
  return Found;
}

} // namespace clang::tidy::gpu
