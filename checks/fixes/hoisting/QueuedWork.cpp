#include "checks/fixes/hoisting/QueuedWork.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/fixes/MemberCopy.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/UnseenEffects.h"
#include "checks/fixes/hoisting/Lending.h"
#include "checks/fixes/hoisting/UnseenCallees.h"
#include "checks/libraries/FlowRole.h"
#include "checks/support/LLVMVersions.h"
#include "llvm/ADT/MapVector.h"

namespace clang::tidy::gpu {
namespace {

/// What the file's commands, kernels and command groups may write.
class QueuedWrites {
public:
  void read(Unit &U) {
    if (std::exchange(IsRead, true))
      return;
    for (const Routine *R : U.Code.routines())
      for (const Call *C : R->Calls)
        if (hasQueues(U.Name.of(C->named()).Library) &&
            !U.Code.isSuperseded(*C))
          addCommand(U, *C);
    if (First.isInvalid())
      return;
    for (const Routine *R : U.Code.routines()) {
      addUntypedObjects(U, *R);
      // Another file may queue what it is given.
      for (const Call *C : R->Calls)
        if (C->Callee && isProjectsUnseen(U, *C->Callee))
          addGiven(U, *C);
    }
  }

  SourceLocation find(Unit &U, const ReadSet &Reads) const {
    if (First.isInvalid() || Unknown.isValid())
      return Unknown;
    SmallVector<const ValueDecl *> Parts(Reads.Variables.begin(),
                                         Reads.Variables.end());
    for (const Path &Member : Reads.Fields)
      llvm::append_range(Parts, Member);
    addFieldsWithin(U, Reads, Parts);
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
             (Part->getIdentifier() && isInSkippedText(U, Part->getName())) ||
             !U.Sources.isInMainFile(Part->getLocation());
    };
    return addressEscapes(U, Reads, true) ||
                   llvm::any_of(Parts, MayBeLentUnseen)
               ? First
               : SourceLocation();
  }

private:
  /// Those of the project's classes that are copied whole.
  static void addFieldsWithin(Unit &U, const ReadSet &Reads,
                              SmallVectorImpl<const ValueDecl *> &Parts) {
    const auto Add = [&](const ValueDecl *Whole) {
      anyPartOf(U, Whole->getType().getNonReferenceType(), [&](QualType Part) {
        const CXXRecordDecl *Class = recordOf(Part);
        if (Class && Class->hasDefinition() &&
            !U.Sources.isInSystemHeader(Class->getLocation()))
          llvm::append_range(Parts, Class->fields());
        return false;
      });
    };
    llvm::for_each(Reads.Variables, Add);
    for (const Path &Member : Reads.Fields)
      Add(Member.back());
  }

  static bool hasQueues(const Description *Library) {
    return Library && llvm::any_of(Library->Flow, [](const FlowRule &Each) {
             return Each.Does == FlowRole::Enqueue && Each.Side == Space::Host;
           });
  }

  /// As a `std::function` does.
  static bool holdsAnyCode(Unit &U, QualType Type) {
    const CXXRecordDecl *Class = recordOf(Type);
    return Class ? Class->isInStdNamespace() && U.Name.of(Class).Owner &&
                       !callOperatorsOf(Class).empty()
                 : !Type.isNull() && Type->isFunctionPointerType();
  }

  void addCommand(Unit &U, const Call &C) {
    const NameFacts &Facts = U.Name.of(C.named());
    const bool IsGroup = Facts.Flow && Facts.Flow->Does == FlowRole::Submit;
    if (First.isInvalid())
      First = C.NameLoc;
    // A task on the host can run any code.
    if (!IsGroup && Facts.Launches &&
        Facts.Launches->Where == Launcher::Placement::Host)
      Unknown = C.NameLoc;
    // A queue's handler of errors is none of its commands.
    if (!isa<CXXConstructExpr>(C.Node))
      addGiven(U, C);
  }

  /// What a call that is not followed can run, or write to as a whole.
  void addGiven(Unit &U, const Call &C) {
    for (const Expr *Argument : C.Arguments) {
      const QualType Type = knownTypeOf(bare(Argument));
      const CXXRecordDecl *Class = recordOf(Type);
      addObject(U,
                Argument->isLValue()
                    ? Argument->getType()
                    : Argument->IgnoreParenCasts()->getType()->getPointeeType(),
                C.NameLoc);
      if (Class && Class->isLambda())
        for (const Routine *Each : U.Code.routinesOfClosure(Class))
          addBody(U, Each);
      else if (holdsAnyCode(U, Type))
        Unknown = C.NameLoc;
      else if (Class && !U.Name.of(Class).Library)
        for (const FunctionDecl *Each : callOperatorsOf(Class))
          addInstances(U, *Each);
    }
    if (C.Object)
      addObject(U,
                C.IsArrow ? C.Object->getType()->getPointeeType()
                          : C.Object->getType(),
                C.NameLoc);
  }

  void addInstances(Unit &U, const FunctionDecl &Function) {
    addBody(U, U.Code.routineOf(&Function));
    if (const FunctionTemplateDecl *Generic =
            Function.getDescribedFunctionTemplate())
      for (const FunctionDecl *Each : Generic->specializations())
        addBody(U, U.Code.routineOf(Each));
  }

  /// `download(this, found, sizeof *this)` may hand the object on to a queue.
  void addUntypedObjects(Unit &U, const Routine &R) {
    for (const Stmt *Root : R.Roots)
      anyNode(Root, [&](const Stmt &S) {
        if (const auto *Cast = dyn_cast<CastExpr>(&S);
            Cast && Cast->getCastKind() == CK_BitCast &&
            Cast->getType()->isPointerType() &&
            !Cast->getType()->getPointeeType().isConstQualified())
          addObject(U, Cast->getSubExpr()->getType()->getPointeeType(),
                    Cast->getExprLoc());
        return false;
      });
  }

  void addObject(Unit &U, QualType Type, SourceLocation Loc) {
    if (!Type.isNull() && !Type.isConstQualified())
      if (const CXXRecordDecl *Class =
              recordOf(U.Context.getBaseElementType(Type));
          Class && !Class->isLambda() && !U.Name.of(Class).Library)
        Objects.insert({typeDeclaredBy(Class), Loc});
  }

  void addBody(Unit &U, const Routine *Body) {
    if (!Body || Body->IsInSystemHeader || U.Code.isSuperseded(*Body) ||
        !Visited.insert(Body).second)
      return;
    for (const Expr *E : Body->Expressions) {
      if (E->isPRValue() && !E->isTypeDependent() &&
          E->getType().isDestructedType())
        anyOwnedClass(U, E->getType(), [&](const CXXRecordDecl &Made) {
          addBody(U, U.Code.routineOf(Made.getDestructor()));
          return false;
        });
      const auto Access = asMemberAccess(*E, Body->Class);
      const VarDecl *Variable = Access ? nullptr : variableOf(E);
      const ValueDecl *Named = Access ? Access->field() : nullptr;
      if (Variable && U.Code.declarerOf(Variable) != Body)
        Named = Variable;
      if (Named && U.useOf({E, Body}).mayWrite() &&
          !(U.Name.ofType(Named->getType()).IsCapturable &&
            U.useOf({E, Body}).How == Use::Kind::Called))
        ByName.try_emplace(Named->getCanonicalDecl(), E->getExprLoc());
    }
    for (const Excerpt &Unseen :
         unseenText(U, Span::covering(U, Body->range())))
      if (!isPlainlyHarmless(U, Unseen))
        Unknown = Unseen.Loc;
    for (const Routine *Inner : Body->Nested)
      addBody(U, Inner);
    for (const Call *C : Body->Calls)
      if (!C->Node->isInstantiationDependent())
        addCall(U, *C);
  }

  void addCall(Unit &U, const Call &C) {
    const bool IsOwn = C.Callee && !isLibrarys(U, *C.Callee) &&
                       !C.Callee->isTrivial() && !C.Callee->isDefaulted();
    const Routine *Body = IsOwn ? resolve(U, C).Body : nullptr;
    if (Body)
      addBody(U, Body);
    else if (IsOwn || !C.Callee || isDispatched(C) ||
             holdsAnyCode(U, knownTypeOf(C.Object)))
      Unknown = C.NameLoc;
    else if (!isa<CXXConstructExpr>(C.Node))
      addGiven(U, C);
  }

  bool IsRead = false;
  /// Of the first command, and of a place in one that may run any code.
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
