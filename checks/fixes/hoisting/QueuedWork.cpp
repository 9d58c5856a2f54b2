#include "checks/fixes/hoisting/QueuedWork.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/fixes/MemberCopy.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/hoisting/Lending.h"
#include "checks/libraries/FlowRole.h"
#include "llvm/ADT/MapVector.h"

namespace clang::tidy::gpu {
namespace {

/// What the file's commands, tasks and command groups may write.
class QueuedWrites {
public:
  void read(Unit &U) {
    if (std::exchange(IsRead, true))
      return;
    for (const Routine *R : U.Code.routines())
      for (const Call *C : R->Calls)
        if (isCommand(U.Name.of(C->named())) && !U.Code.isSuperseded(*C))
          addCommand(U, *C);
  }

  SourceLocation find(Unit &U, const ReadSet &Reads) const {
    if (First.isInvalid() || Unknown.isValid())
      return Unknown;
    SmallVector<const ValueDecl *> Parts(Reads.Variables.begin(),
                                         Reads.Variables.end());
    for (const Path &Member : Reads.Fields)
      llvm::append_range(Parts, Member);
    for (const ValueDecl *Part : Parts)
      if (const SourceLocation Loc = ByName.lookup(Part->getCanonicalDecl());
          Loc.isValid())
        return Loc;
    for (const auto &[Type, Loc] : Objects)
      for (const Path &Member : Reads.Fields)
        if (mayOverlap(U, {Type}, Member))
          return Loc;
    const auto MayBeLentUnseen = [&](const ValueDecl *Part) {
      return Part->getType()->isReferenceType() ||
             (Part->getIdentifier() && isInSkippedText(U, Part->getName()));
    };
    return addressEscapes(U, Reads, true) ||
                   llvm::any_of(Parts, MayBeLentUnseen)
               ? First
               : SourceLocation();
  }

private:
  static bool isCommand(const NameFacts &Facts) {
    return Facts.Flow && Facts.Flow->Side == Space::Host &&
           (Facts.Flow->Does == FlowRole::Enqueue ||
            Facts.Flow->Does == FlowRole::Submit);
  }

  void addCommand(Unit &U, const Call &C) {
    if (First.isInvalid())
      First = C.NameLoc;
    addObjectsOf(U, C);
    for (const Expr *Argument : C.Arguments)
      for (const FunctionDecl *Each :
           callOperatorsOf(recordOf(knownTypeOf(bare(Argument)))))
        addBody(U, U.Code.routineOf(Each));
  }

  /// As the `this` of `queue.memcpy(this, found, sizeof *this)`.
  void addObjectsOf(Unit &U, const Call &C) {
    const auto Add = [&](QualType Type) {
      if (!Type.isNull() && !Type.isConstQualified() && recordOf(Type) &&
          !recordOf(Type)->isLambda() && !U.Name.ofType(Type).Library)
        Objects.insert({Type.getCanonicalType(), C.NameLoc});
    };
    for (const Expr *Argument : C.Arguments) {
      const Expr *Plain = Argument->IgnoreParenCasts();
      Add(Argument->isLValue() ? Argument->getType()
                               : Plain->getType()->getPointeeType());
    }
    if (C.Object)
      Add(C.IsArrow ? C.Object->getType()->getPointeeType()
                    : C.Object->getType());
  }

  void addBody(Unit &U, const Routine *Body) {
    if (!Body || Body->IsInSystemHeader || U.Code.isSuperseded(*Body) ||
        !Visited.insert(Body).second)
      return;
    for (const Expr *E : Body->Expressions) {
      const auto Access = asMemberAccess(*E, Body->Class);
      const VarDecl *Variable = Access ? nullptr : variableOf(E);
      const ValueDecl *Named = Access ? Access->field() : nullptr;
      if (Variable && U.Code.declarerOf(Variable) != Body)
        Named = Variable;
      if (Named && !U.Name.ofType(Named->getType()).IsCapturable &&
          U.useOf({E, Body}).mayWrite())
        ByName.try_emplace(Named->getCanonicalDecl(), E->getExprLoc());
    }
    for (const Routine *Inner : Body->Nested)
      addBody(U, Inner);
    for (const Call *C : Body->Calls)
      if (!C->Node->isInstantiationDependent())
        addCall(U, *C);
  }

  void addCall(Unit &U, const Call &C) {
    const bool CallsHeld =
        C.Callee && C.Callee->getOverloadedOperator() == OO_Call &&
        C.Callee->getParent()->getParent()->isStdNamespace() &&
        U.Name.ofType(knownTypeOf(C.Object)).Owner;
    if (!C.Callee || CallsHeld || isDispatched(C))
      Unknown = C.NameLoc;
    else if (const Routine *Body =
                 isLibrarys(U, *C.Callee) ? nullptr : resolve(U, C).Body)
      addBody(U, Body);
    else if (!isa<CXXConstructExpr>(C.Node))
      addObjectsOf(U, C);
  }

  bool IsRead = false;
  /// Of the first command, and of a call in one that may run any code.
  SourceLocation First, Unknown;
  llvm::DenseMap<const Decl *, SourceLocation> ByName;
  /// The classes of the objects that are handed over whole.
  llvm::MapVector<QualType, SourceLocation> Objects;
  llvm::DenseSet<const Routine *> Visited;
};

} // namespace

SourceLocation findQueuedWrite(Unit &U, const ReadSet &Reads) {
  QueuedWrites &All = U.memo<QueuedWrites>();
  All.read(U);
  return All.find(U, Reads);
}

} // namespace clang::tidy::gpu
