#include "checks/fixes/hoisting/Interference.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/program/Errors.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/Computed.h"
#include "checks/fixes/MemberCopy.h"
#include "checks/fixes/Namesakes.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/Overlap.h"
#include "checks/fixes/SteadyText.h"
#include "checks/fixes/UnseenEffects.h"
#include "checks/fixes/hoisting/Lending.h"
#include "checks/fixes/hoisting/QueuedWork.h"
#include "checks/fixes/hoisting/UnseenCallees.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/OperatorPrecedence.h"

namespace clang::tidy::gpu {
namespace {

/// How the code at hand runs.
struct Activation {
  const Routine *In;
  /// A kernel's stores go to device memory, unless they are seen not to.
  bool InKernel = false;
  /// 'this' is a local or a new object, and so not the one with the members.
  bool HasFreshThis = false;
};

bool declaresCode(const CXXRecordDecl &Class) {
  return llvm::any_of(Class.decls(), [](const Decl *Member) {
    const FunctionDecl *Method = Member->getAsFunction();
    return Method ? !Method->isDefaulted() : isa<FriendDecl>(Member);
  });
}

/// Each test is true if the code is harmless.
class Prover {
public:
  Prover(Analysis &A, const Routine &Kernel, const Journey &Way,
         const ReadSet &Reads, Provisos Left)
      : A(A), U(A.U), Kernel(Kernel), Way(Way), Reads(Reads),
        Members(Reads.Fields), Left(Left) {}

  SourceLocation findChange() {
    enter(Kernel.outermost());
    Launched.insert(&Kernel);
    for (const Journey::Step &Each : Way.Steps)
      enter(*Each.In);
    for (const Journey::Step &Each : Way.Steps)
      if (!statement(*Each.Code, {Each.In}))
        return Change;
    for (const Span Text : Way.Text)
      if (!otherBuilds(Text))
        return Change;
    return body({&Kernel, true}) ? findQueuedWrite(U, Reads) : Change;
  }

private:
  /// The outermost place wins: it is the one in the user's own function.
  bool blame(SourceLocation Loc) {
    if (Loc.isValid() || Change.isInvalid())
      Change = Loc.isValid() ? Loc : Kernel.location();
    return false;
  }

  bool isHandedOut() {
    if (!IsHandedOut)
      IsHandedOut = addressEscapes(U, Reads, false);
    return *IsHandedOut;
  }

  /// Code that a kernel runs unseen is given no way to a member, but it can
  /// name a global, and what that leads to.
  bool isOutOfReach(const Activation &Of) {
    return Of.InKernel && !isHandedOut() &&
           (!Reads.LeavesObject ||
            (!Reads.Variables.empty() &&
             llvm::none_of(Reads.Variables, isMutableGlobal)));
  }

  bool mayWriteByGlobal(const FunctionDecl &Function) {
    if (!isProjectsUnseen(U, Function) || isLibrarys(U, Function) ||
        llvm::is_contained(Reads.Accessors, &Function) ||
        !globalsMayLeadTo(U, Reads))
      return false;
    const std::optional<Proof> Wanted =
        Left.Awaited ? proofOfNoDetour(U, Function) : std::nullopt;
    if (Wanted)
      Left.Awaited->add(*Wanted);
    return !Wanted;
  }

  void enter(const Routine &R) {
    R.forEachWithin([&](const Routine &Each) { Entered.insert(&Each); });
  }

  /// `using constants::pi;` gives the kernel's `pi` another meaning.
  bool mayHideMember(const Excerpt &Unseen) const {
    return Unseen.spells("using") &&
           llvm::any_of(Members, [&](const Path &Member) {
             return Unseen.spells(Member.front()->getName());
           });
  }

  /// `++m_##counter` may be any member.
  static bool pastesName(const Excerpt &Unseen) {
    return llvm::any_of(Unseen.Tokens, [&](const RawToken &T) {
      return T.is(tok::hashhash) && &T != Unseen.Tokens.begin() &&
             (&T)[-1].isIdentifier();
    });
  }

  /// The kernel's plain uses of its own members are judged with their copies.
  bool otherBuildsOfKernel(const Routine &R) {
    for (const Excerpt &Unseen :
         unseenText(U, Span::of(U, R.Roots.back()->getSourceRange()))) {
      const auto MayBeMember = [&](const RawToken &T) {
        const bool IsOwn = R.isWithin(Kernel) && !Reads.LeavesObject &&
                           (Unseen.isPlain(T) || (&T)[-2].Text == "this");
        return llvm::any_of(Members,
                            [&](const Path &Member) {
                              return T.Text == Member.back()->getName() &&
                                     !IsOwn;
                            }) ||
               llvm::any_of(Reads.Variables, [&](const VarDecl *Each) {
                 return T.Text == Each->getName();
               });
      };
      if (Unseen.IsUnknown || mayHideMember(Unseen) || pastesName(Unseen) ||
          (!isOutOfReach({&R, true}) && !isPlainlyHarmless(U, Unseen)) ||
          (llvm::any_of(Unseen.Tokens, assigns) &&
           (llvm::any_of(Unseen.Tokens, MayBeMember) || isHandedOut())))
        return blame(Unseen.Loc);
    }
    return true;
  }

  bool otherBuilds(Span Text) {
    // `#pragma omp taskwait` lets other code run, in a build that reads it.
    for (const Directive &D : Text.directives(U))
      if (const SourceLocation Loc = Text.locationOf(U, D.Offset);
          isParallelPragma(D) && !isInKernel(Loc))
        return blame(Loc);
    for (const Excerpt &Unseen : unseenText(U, Text))
      if ((maySelectRead(Unseen) || (!isPlainlyHarmless(U, Unseen) &&
                                     llvm::none_of(Way.Holders.keys(),
                                                   [&](StringRef Holder) {
                                                     return isPlainlyHarmless(
                                                         U, Unseen, Holder);
                                                   }))) &&
          !isInKernel(Unseen.Loc))
        return blame(Unseen.Loc);
    return true;
  }

  /// `PICK(m_dz, m_dy) = 3;` writes whichever the build takes.
  bool maySelectRead(const Excerpt &Unseen) const {
    const auto IsRead = [&](const RawToken &T) {
      const auto HasName = [&](const NamedDecl *Each) {
        return T.Text == Each->getName();
      };
      return llvm::any_of(Reads.Variables, HasName) ||
             llvm::any_of(Members, [&](const Path &Member) {
               return llvm::any_of(Member, HasName);
             });
    };
    return llvm::any_of(Unseen.Tokens, [&](const RawToken &T) {
      const auto Parts = [](const RawToken &Beside) {
        return getBinOpPrecedence(Beside.Kind, true, true) <= prec::Comma &&
               !Beside.is(tok::semi);
      };
      return IsRead(T) && (&T == Unseen.Tokens.begin() || Parts((&T)[-1])) &&
             (&T == &Unseen.Tokens.back() || Parts((&T)[1])) &&
             !Unseen.spells(";") && !Unseen.spells("(");
    });
  }

  bool isInKernel(SourceLocation Loc) {
    return llvm::any_of(A.Where.kernels(), [&](const gpu::Kernel &K) {
      return K.Body && Entered.contains(K.Body) &&
             Span::of(U, K.Body->range()).contains(U, Loc);
    });
  }

  bool body(const Activation &Of) {
    const Routine &R = *Of.In;
    if (!Judged.insert({&R, Of.InKernel * 2 + Of.HasFreshThis}).second)
      return true;
    if (hasErrors(U, R))
      return blame(R.location());
    if (!R.Parent)
      enter(R);
    Entered.insert(&R);
    if (!llvm::all_of(R.Roots,
                      [&](const Stmt *Root) { return statement(*Root, Of); }))
      return false;
    if (R.IsInSystemHeader &&
        !(R.Function && isInlineOfUnknownLibrary(U, *R.Function)))
      return true;
    const Span Text = Span::covering(U, R.Roots.back()->getSourceRange());
    if (!Of.InKernel && !R.isWithin(Kernel.outermost()) &&
        !R.IsInSystemHeader && objectionToWords(U, R))
      return blame(R.location());
    // An instance lacks the branches that another build takes.
    const Routine *Template =
        spellsIfConstexpr(Text.tokens(U)) ? templateOf(U, R) : nullptr;
    if (Template && Launched.contains(&R))
      Launched.insert(Template);
    return (Of.InKernel ? otherBuildsOfKernel(R) : otherBuilds(Text)) &&
           (!Template || body({Template, Of.InKernel, Of.HasFreshThis}));
  }

  bool statement(const Stmt &S, const Activation &Of) {
    for (const Routine *Loop : Of.In->Nested)
      if (Loop->LoopMacro && Loop->node() == &S)
        return body({Loop, true});
    if (const auto *E = dyn_cast<Expr>(&S); E && !expression(*E, Of))
      return blame(E->getExprLoc());
    if (!Of.InKernel &&
        isa<AsmStmt, CoroutineBodyStmt, CapturedStmt, CXXCatchStmt>(S))
      return blame(S.getBeginLoc());
    if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
      for (const Decl *Each : Declarations->decls())
        if (!declaration(*Each, Of))
          return blame(Each->getLocation());
    bool IsHarmless = true;
    const auto Judge = [&](const Stmt &Child) {
      IsHarmless = IsHarmless && statement(Child, Of);
    };
    // Another build may take the other branch.
    if (const auto *If = dyn_cast<IfStmt>(&S)) {
      for (const Stmt *Child : If->children())
        Judge(*Child);
    } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&S)) {
      Judge(*Default->getExpr());
    } else {
      forEachEvaluatedChild(S, U.Context, Judge);
    }
    if (const auto *List = dyn_cast<InitListExpr>(&S);
        List && List->hasArrayFiller())
      Judge(*List->getArrayFiller());
    if (const auto *List = dyn_cast<CXXParenListInitExpr>(&S);
        List && List->getArrayFiller())
      Judge(*List->getArrayFiller());
    return IsHarmless;
  }

  /// What runs beside the initialiser: an array's bound, or a binding's `get`.
  bool declaration(const Decl &Declared, const Activation &Of) {
    if (const auto *Parts = dyn_cast<DecompositionDecl>(&Declared))
      for (const BindingDecl *Part : Parts->bindings())
        if (const VarDecl *Holder = Part->getHoldingVar();
            Holder && !statement(*Holder->getInit(), Of))
          return false;
    const auto *Variable = dyn_cast<VarDecl>(&Declared);
    return !Declared.hasAttr<CleanupAttr>() &&
           !(Variable && Variable->getType()->isVariablyModifiedType());
  }

  bool expression(const Expr &E, const Activation &Of) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
      return !Binary->isAssignmentOp() ||
             (!isDividedByIf(
                  U, {Binary->getBeginLoc(), Binary->getOperatorLoc()}) &&
              store(Binary->getLHS(), Of));
    // Its class may have a destructor in another build.
    if (hasChosenDefault(U, E) ||
        (isa<InitListExpr, CXXParenListInitExpr>(E) && !Of.InKernel &&
         differsBetweenBuilds(U, recordOf(E.getType()))))
      return false;
    if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
      return !Unary->isIncrementDecrementOp() || store(Unary->getSubExpr(), Of);
    if (isa<CoroutineSuspendExpr, DependentCoawaitExpr, CXXDeleteExpr,
            AtomicExpr, PseudoObjectExpr, RecoveryExpr>(E))
      return Of.InKernel;
    // The first use of `thread_local int n = count();` runs its initialiser.
    if (const VarDecl *Variable = variableOf(&E);
        Variable && Variable->getTLSKind() == VarDecl::TLS_Dynamic &&
        !Variable->hasConstantInitialization())
      return false;
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
      return copying(Lambda->getType(), Of) &&
             destruction(Lambda->getType(), Of);
    if (const auto *New = dyn_cast<CXXNewExpr>(&E))
      return (!New->getOperatorNew() || New->getOperatorNew()->isImplicit() ||
              isLibrarys(U, *New->getOperatorNew())) &&
             (New->getNumPlacementArgs() == 0 ||
              storeThrough(New->getPlacementArg(0), New->getAllocatedType(),
                           Of));
    if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(&E))
      return callee(*Inherited->getConstructor(), true, Of);
    if (const auto *Made = dyn_cast<CXXUnresolvedConstructExpr>(&E))
      return Of.InKernel || Made->getType()->isScalarType() ||
             U.Name.ofType(Made->getType()).Library;
    if (E.isPRValue() &&
        isa<CallExpr, CXXConstructExpr, InitListExpr, CXXParenListInitExpr>(
            E) &&
        !destruction(E.getType(), Of))
      return false;
    std::optional<Call> C = asCall(E, Of.In->Class);
    if (!C)
      return true;
    C->In = Of.In;
    return call(*C, Of);
  }

  /// The variable or field that an lvalue is a part of, and whether that is
  /// out of the members' way altogether.
  bool isOwnStorage(const Expr *E, const Activation &Of, Store &Into) {
    for (bool IsOutermost = true;;) {
      E = bare(E);
      if (mayNameAnother(U, *E, *Of.In)) {
        Into = {};
        return false;
      }
      const auto Access = asMemberAccess(*E, Of.In->Class);
      const FieldDecl *Field = Access ? Access->field() : nullptr;
      if (Field && !Field->getType()->isReferenceType()) {
        if (std::exchange(IsOutermost, false))
          Into.Field = Field;
        if (Access->IsArrow || !Access->Base)
          return Of.HasFreshThis &&
                 (!Access->Base || isa<CXXThisExpr>(bare(Access->Base)));
        E = Access->Base;
      } else if (const Expr *Array = Access ? nullptr : dereferencedPointer(*E);
                 Array && knownTypeOf(Array)->isArrayType()) {
        E = Array;
      } else if (Array) {
        return Of.HasFreshThis && isa<CXXThisExpr>(bare(Array));
      } else if (const VarDecl *Variable = variableOf(E);
                 Variable && !Variable->getType()->isReferenceType()) {
        Into.IsVariable = IsOutermost;
        Into.Within = Variable;
        // A callback's variable may be the very object: `[&] { s.dt = 0; }`.
        const Routine *Declarer = U.Code.declarerOf(Variable);
        return Variable->hasLocalStorage() && Entered.contains(Declarer) &&
               !(Reads.LeavesObject && Kernel.Parent->isWithin(*Declarer));
      } else if (const auto *Given = dyn_cast_or_null<ParmVarDecl>(Variable)) {
        // A reduction gives its kernel a partial result of its own.
        const Routine *Declarer = U.Code.declarerOf(Given);
        return Of.InKernel && Declarer && Declarer->Lambda &&
               Launched.contains(Declarer);
      } else {
        return E->isPRValue() && !E->isTypeDependent();
      }
    }
  }

  /// How a store may meet what is read, going by its type and place alone.
  struct Contact {
    bool MayOverlap, MayBeElement;
  };

  Contact contactOf(const Store &Written) {
    const auto [Known, IsNew] = Contacts.try_emplace(
        {Written.Type, Written.Field, Written.Within, Written.IsVariable});
    if (IsNew)
      Known->second = {overlaps(Written), mayBeElement(Written)};
    return Known->second;
  }

  bool overlaps(const Store &Written) {
    const auto Meets = [&](const auto &Read) {
      return mayOverlap(U, Written, Read);
    };
    return llvm::any_of(Members, Meets) ||
           llvm::any_of(Reads.Elements, Meets) ||
           llvm::any_of(Reads.Variables, [&](const VarDecl *Each) {
             return Meets(*Each) && (Written.Within || mayHaveAlias(U, *Each));
           });
  }

  bool misses(const Store &Written) { return !contactOf(Written).MayOverlap; }

  bool store(const Expr *Target, const Activation &Of) {
    Store Written{knownTypeOf(bare(Target)).getNonReferenceType()};
    if (isOwnStorage(Target, Of, Written) || misses(Written))
      return true;
    return Of.InKernel && !contactOf(Written).MayBeElement &&
           isElsewhere(A.Origin.storageOf({Target, Of.In}, Space::Device));
  }

  /// In `blocks(i).dt *= 2; u(i) = block->dt;`, the object that is read may lie
  /// in the view. So may `*this`.
  bool mayBeElement(const Store &Written) {
    return llvm::any_of(Members, [&](const Path &Member) {
      const bool IsIndirect =
          Reads.LeavesObject || goesThroughReference(Member);
      return llvm::any_of(
          ArrayRef(Member).take_front(IsIndirect ? Member.size() : 1),
          [&](const FieldDecl *Step) {
            return Written.Field == Step ||
                   (!Written.Type.isNull() &&
                    recordOf(Written.Type) == Step->getParent());
          });
    });
  }

  /// \p Pointer may be a view or an iterator too.
  bool storeThrough(const Expr *Pointer, QualType Pointee,
                    const Activation &Of) {
    const Expr *Plain = bare(Pointer)->IgnoreParenCasts();
    if (const auto *Address = dyn_cast<UnaryOperator>(Plain);
        Address && Address->getOpcode() == UO_AddrOf)
      return store(Address->getSubExpr(), Of);
    if (Plain->getType()->isArrayType())
      return store(Plain, Of);
    if (misses({Pointee}) || isa<CXXNullPtrLiteralExpr, IntegerLiteral>(Plain))
      return true;
    const Space Side =
        A.Where.runsOnDevice(*Of.In) ? Space::Device : Space::Host;
    return Of.InKernel &&
           isElsewhere(A.Origin.pointeeOf({Pointer, Of.In}, Side));
  }

  /// Memory of unknown origin is the device's, unless this file is seen to hand
  /// out a member's address, or another can pass the member as an array.
  bool isElsewhere(const Origin &Memory) {
    if (Reads.MayLieInView || Memory.MayBeHost ||
        Memory.From == Origin::Source::This)
      return false;
    if (Left.Outputs && A.Options.AcrossFiles &&
        !std::exchange(HasLeftMembers, true))
      insertAll(Left.Outputs->Members, lendableElsewhere(U, Reads));
    if (Memory.Memory == Space::Host)
      return !Memory.IsWrapped && Memory.IsLibraryMemory && !isHandedOut();
    const auto IsLentMember = [&](const Path &Member) {
      return Member.back()->getType()->isArrayType() &&
             othersCanName(*Member.front());
    };
    const auto IsLentGlobal = [](const VarDecl *Each) {
      return Each->getType()->isArrayType() && isMutableGlobal(Each) &&
             Each->isExternallyVisible();
    };
    // A container or a View may have been made around a member, and another
    // build may point elsewhere.
    if (Memory.isKnown() && !Memory.IsWrapped)
      return (!Memory.Maker && !mayLayViewsOverMemory(U) &&
              !mayAssignInOtherBuilds()) ||
             !isHandedOut();
    if (Left.Outputs && !Memory.IsLibraryMemory &&
        Memory.dependsOnOtherFiles() && !isNeverLent(U, Reads))
      Left.Outputs->Memory.push_back(Memory);
    return !isHandedOut() && (Memory.IsLibraryMemory ||
                              (llvm::none_of(Members, IsLentMember) &&
                               llvm::none_of(Reads.Variables, IsLentGlobal)));
  }

  bool mayAssignInOtherBuilds() {
    struct ByFunction {
      llvm::DenseMap<const Routine *, bool> Assigns;
    };
    const Routine &Function = Kernel.outermost();
    const auto [Known, IsNew] =
        U.memo<ByFunction>().Assigns.try_emplace(&Function);
    if (IsNew)
      Known->second =
          llvm::any_of(skippedBranches(U, Span::covering(U, Function.range())),
                       [](const Excerpt &Each) {
                         return llvm::any_of(Each.Tokens, assigns);
                       });
    return Known->second;
  }

  bool special(const CXXMethodDecl *Member, const Activation &Of) {
    return !Member || !Member->isUserProvided() || isLibrarys(U, *Member) ||
           callee(*Member, true, Of);
  }

  /// As what a `std::unique_ptr<Base>` holds. A closure is not the last owner
  /// of what it captures.
  bool mayDieAsDerived(QualType Owner, const CXXRecordDecl &Class) {
    return Class.getDestructor() && Class.getDestructor()->isVirtual() &&
           !Class.isEffectivelyFinal() && !U.Name.of(&Class).Library &&
           !(recordOf(Owner) && recordOf(Owner)->isLambda()) &&
           !anyPartOf(U, Owner, [&](QualType Part) {
             return !Part->isReferenceType() && recordOf(Part) == &Class;
           });
  }

  bool destruction(QualType Type, const Activation &Of) {
    return Type->isDependentType() || !Type.isDestructedType() ||
           !anyOwnedClass(U, Type, [&](const CXXRecordDecl &Class) {
             // A container may call what it holds, as a deleter.
             return !special(Class.getDestructor(), Of) ||
                    (!Of.InKernel && mayDieAsDerived(Type, Class)) ||
                    (U.Name.ofType(Type).Owner && !Class.isLambda() &&
                     llvm::any_of(callOperatorsOf(&Class),
                                  [&](const FunctionDecl *Each) {
                                    return !special(cast<CXXMethodDecl>(Each),
                                                    Of);
                                  }));
           });
  }

  /// Making a closure, and each launch, copies what it captures.
  bool copying(QualType Type, const Activation &Of) {
    return !anyOwnedClass(U, Type, [&](const CXXRecordDecl &Class) {
      return llvm::any_of(Class.ctors(), [&](const CXXConstructorDecl *Each) {
        return Each->isCopyOrMoveConstructor() && !special(Each, Of);
      });
    });
  }

  bool callee(const FunctionDecl &Function, bool HasFreshThis,
              const Activation &Of) {
    const Routine *Body = U.Code.routineOf(&Function);
    // Another file may replace a weak function.
    return Body && !Body->Function->isWeak()
               ? body({Body, Of.InKernel, HasFreshThis && !Body->Lambda})
               : (isOutOfReach(Of) && !mayWriteByGlobal(Function)) ||
                     llvm::is_contained(Reads.Accessors, &Function);
  }

  bool call(const Call &C, const Activation &Of) {
    const NameFacts &Facts = U.Name.of(C.named());
    if (C.LaunchesFunction ||
        (Facts.Launches && Facts.Launches->Where != Launcher::Placement::Host))
      return (C.LaunchesFunction || !isAddedToLibrary(U, *C.named())) &&
             launch(C, Of);
    // A closure that holds a copy is one more owner.
    if (Facts.NoticesCopies)
      return false;
    // `relax(m_heat)` on the host writes to what it is given.
    if (Way.Carriers.contains(C.Node) && C.Callee &&
        isLambdaCallOperator(C.Callee) && !Of.InKernel)
      return writesOnlyElsewhere(*C.Callee, C, Of);
    // The call that `<<<grid, block>>>` stands for only notes its arguments.
    if (Way.Carriers.contains(C.Node) || isIdentityCall(*C.Node) ||
        declaresSameEntity(C.Callee, U.Context.getcudaConfigureCallDecl()))
      return true;
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(C.Node);
    if (Operator && !C.Callee)
      return !(Operator->isAssignmentOp() ||
               Operator->getOperator() == OO_PlusPlus ||
               Operator->getOperator() == OO_MinusMinus) ||
             store(Operator->getArg(0), Of);
    // A callback or an observer may hold the object.
    if (!C.Node->isInstantiationDependent() &&
        (C.Candidates.empty() || (Of.InKernel && isDispatched(C)) ||
         (Operator && Operator->getOperator() == OO_Call &&
          U.Name.ofType(knownTypeOf(C.Object)).Owner && Facts.isStandard())))
      return false;
    if (C.Candidates.empty() || Facts.Waits)
      return isOutOfReach(Of) ||
             (Of.InKernel && Of.In->IsTemplate &&
              llvm::none_of(Reads.Variables, isMutableGlobal));
    if (Reads.LeavesObject && Facts.Rule && !C.Arguments.empty() &&
        C.Arguments[0]->getType()->isPointerType() &&
        (Facts.Rule->Frees || Facts.Rule->Memory == CallRule::Result::New))
      return false;
    return llvm::all_of(C.Candidates, [&](const FunctionDecl *Each) {
      return callOf(*Each, C, Of);
    });
  }

  bool callOf(const FunctionDecl &Function, const Call &C,
              const Activation &Of) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    if (Of.InKernel && mayWriteByGlobal(Function))
      return false;
    if (!isOutOfReach(Of) &&
        (isDispatched(C) || !alternativesOf(U, Function).empty() ||
         (isa<CXXConstructExpr>(C.Node) &&
          (differsBetweenBuilds(U, recordOf(C.Node->getType())) ||
           variesBetweenBuilds(U, knownTypeOf(C.Node)))) ||
         mayCallAnother(U, C)))
      return false;
    if (!isOutOfReach(Of) && !isLibrarys(U, Function) &&
        !U.Sources.isInSystemHeader(Function.getLocation()) &&
        (hasUnseenNamesake(U, Function) ||
         (C.Object && C.Callee && mayHaveOtherMethod(U, C))))
      return false;
    if (isa<CXXDestructorDecl>(Function) &&
        !destruction(typeDeclaredBy(Method->getParent()), Of))
      return false;
    if (Function.isTrivial())
      return writesOnlyElsewhere(Function, C, Of);
    if (isLibrarys(U, Function) ||
        (isOutOfReach(Of) && !U.Code.routineOf(&Function))) {
      if (!writesOnlyElsewhere(Function, C, Of))
        return false;
      if (Of.InKernel)
        return callables(C, Of);
      if (usesOwnStream(C) || mayWriteKeptText(Function))
        return false;
      if (!mayCallBack(C) && !mayWriteWhatItKept(Function))
        return true;
    }
    Store Ignored;
    const bool IsFresh =
        isa<CXXConstructorDecl>(Function) ||
        (Method && (!C.Object || isa<CXXThisExpr>(bare(C.Object))
                        ? Of.HasFreshThis
                        : !C.IsArrow && isOwnStorage(C.Object, Of, Ignored)));
    const Routine *Bound = C.Callee ? resolve(U, C).Body : nullptr;
    return callee(Bound ? *Bound->Function : Function, IsFresh, Of);
  }

  /// `strtok`, and a stream that was given a buffer, write to characters that
  /// an earlier call handed over.
  bool mayWriteKeptText(const FunctionDecl &Function) {
    const auto HoldsText = [&](const ValueDecl *Read) {
      return anyPartOf(U, Read->getType().getNonReferenceType(),
                       [](QualType Part) {
                         return Part->isCharType() && !Part.isConstQualified();
                       });
    };
    const NameFacts &Facts = U.Name.of(&Function);
    return (!Facts.Library || Facts.Library->IsHostOnly) &&
           (llvm::any_of(
                Members,
                [&](const Path &Member) { return HoldsText(Member.back()); }) ||
            llvm::any_of(Reads.Variables, HoldsText));
  }

  /// Unlike `std::cout`, a stream of the program's own may have any buffer.
  bool usesOwnStream(const Call &C) {
    const auto IsOwn = [&](const Expr *Given) {
      const VarDecl *Variable = variableOf(Given);
      const QualType Type = knownTypeOf(Given);
      if (Type.isNull() ||
          (Variable && U.Sources.isInSystemHeader(Variable->getLocation())))
        return false;
      const CXXRecordDecl *Class = recordOf(Type),
                          *File = recordOf(U.Context.getFILEType());
      return (File && recordOf(Type->getPointeeType()) == File) ||
             (Variable && Class && Class->hasDefinition() &&
              Class->isPolymorphic() && Class->isInStdNamespace());
    };
    return IsOwn(C.Object) || llvm::any_of(C.Arguments, IsOwn);
  }

  /// `parser.add(&m_dt)` long ago, and `parser.parse()` now. What containers,
  /// views and policies hold is known.
  bool mayWriteWhatItKept(const FunctionDecl &Function) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    return Method && Method->isInstance() && !Method->isConst() &&
           !isa<CXXConstructorDecl>(Method) && !U.Name.of(Method).IsDeviceApi &&
           !Method->getParent()->isInStdNamespace() &&
           !isContainer(U, Method->getParent());
  }

  /// A library function reaches only what it is given.
  bool writesOnlyElsewhere(const FunctionDecl &Function, const Call &C,
                           const Activation &Of) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    const Handle *Container = U.Name.handleOf(knownTypeOf(C.Object));
    // A proxy, as in `values[mask] = 0`, writes to what it stands for.
    if (Method && Method->isConst() && !Of.InKernel &&
        CXXOperatorCallExpr::isAssignmentOp(Method->getOverloadedOperator()))
      return false;
    if (Method && Method->isInstance() && !Method->isConst() && C.Object &&
        !(Container && isElementAccess(C, *Container)) &&
        !(C.IsArrow
              ? storeThrough(C.Object, typeDeclaredBy(Method->getParent()), Of)
              : store(C.Object, Of) && (Container || contents(C.Object, Of))))
      return false;
    for (unsigned I = 0; I < C.Arguments.size(); ++I) {
      const Expr *Argument = C.Arguments[I];
      const ParmVarDecl *Parameter = parameterFor(Function, I);
      const QualType Taken =
          Parameter ? Parameter->getType().getNonPackExpansionType()
                    : Argument->getType();
      if (Taken->isReferenceType() &&
          !Taken->getPointeeType().isConstQualified() && !store(Argument, Of))
        return false;
      if ((!Container || Argument->getType()->isPointerType()) &&
          !isa<CXXConstructExpr>(C.Node) && !contents(Argument, Of))
        return false;
    }
    return true;
  }

  /// What a pointer, a view or an iterator lets a function write.
  bool contents(const Expr *Value, const Activation &Of) {
    const auto Writes = [&](QualType Each) {
      return isPointerOrReference(Each) &&
             !Each->getPointeeType().isConstQualified() &&
             !Each->getPointeeType()->isFunctionType() &&
             !storeThrough(Value, Each->getPointeeType(), Of);
    };
    const QualType Type = Value->getType();
    if (Type->isPointerType())
      return !Writes(Type);
    const CXXRecordDecl *Class = recordOf(Type);
    // A `View<double>` or `View<double[4]>` spells no pointer.
    if (const auto *View =
            dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
        View && U.Name.handleOf(Type) && U.Name.of(Class).IsCapturable &&
        View->getTemplateArgs()[0].getKind() == TemplateArgument::Type &&
        isHandedOut() &&
        Writes(U.Context.getPointerType(U.Context.getBaseElementType(
            View->getTemplateArgs()[0].getAsType()))))
      return false;
    // A `std::span<double>` has its pointer in a field alone.
    return !anyTypeWithin(Type, Writes) &&
           !(Class && Class->hasDefinition() &&
             U.Sources.isInSystemHeader(Class->getLocation()) &&
             Class->isTriviallyCopyable() && anyPartOf(U, Type, Writes));
  }

  /// Whether a library is given something through which it can run the user's
  /// code.
  bool mayCallBack(const Call &C) {
    const auto LeadsToCode = [&](QualType Each) {
      const TagDecl *Named =
          recordOf(Each) ? recordOf(Each) : Each->getAsTagDecl();
      if (!Named || !Named->getDefinition())
        return Each->isFunctionType();
      if (U.Name.of(Named).Library ||
          U.Sources.isInSystemHeader(Named->getLocation()))
        return false;
      // Any type but a tag may have an `operator<` beside it, for an algorithm
      // or a container to find. Views and policies look for none.
      return anyInHierarchy(recordOf(Each), declaresCode) ||
             (!isEmptyClass(Each) &&
              !U.Name.ofType(knownTypeOf(C.Object ? C.Object : C.Node))
                   .IsCapturable);
    };
    const auto IsCallback = [&](const Expr *Given) {
      const auto *Name = dyn_cast<DeclRefExpr>(Given->IgnoreImplicit());
      if (const auto *Function =
              Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr)
        return !isLibrarys(U, *Function);
      return anyTypeWithin(Given->getType(), LeadsToCode);
    };
    // `pointer->method()` and `list.size()` do nothing with what they hold.
    const Handle *Container = U.Name.handleOf(knownTypeOf(C.Object));
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.named());
    const bool IsQuery = Container && Method &&
                         (Method->isConst() || isElementAccess(C, *Container));
    const CXXRecordDecl *Object = recordOf(knownTypeOf(C.Object));
    const bool MayDispatch =
        Object && Object->hasDefinition() && Object->isPolymorphic() &&
        U.Name.of(Object).Library && !Object->isInStdNamespace();
    // As `std::make_unique<Timer>()` does.
    const bool MakesObject = !Method && C.Node->isPRValue() &&
                             !U.Name.ofType(C.Node->getType()).IsCapturable &&
                             IsCallback(C.Node);
    return MakesObject || llvm::any_of(C.Arguments, IsCallback) ||
           (C.Object && !IsQuery && (MayDispatch || IsCallback(C.Object)));
  }

  /// Judges, as kernels, the lambdas and functors that a call is given.
  bool callables(const Call &C, const Activation &Of) {
    return llvm::all_of(C.Arguments, [&](const Expr *Argument) {
      const CXXRecordDecl *Class = recordOf(knownTypeOf(bare(Argument)));
      if (!Class || U.Sources.isInSystemHeader(Class->getLocation()) ||
          U.Name.of(Class).IsCapturable)
        return true;
      if (Class->isLambda())
        return llvm::all_of(U.Code.routinesOfClosure(Class),
                            [&](const Routine *Each) {
                              if (U.Name.of(C.named()).Launches)
                                Launched.insert(Each);
                              return body({Each, true});
                            });
      return llvm::all_of(callOperatorsOf(Class),
                          [&](const FunctionDecl *F) {
                            return callee(*F, true, {Of.In, true});
                          }) &&
             (Of.InKernel || hooks(*Class, {Of.In, true}));
    });
  }

  /// A launcher may look for further methods, as `join` or `team_shmem_size`.
  bool hooks(const CXXRecordDecl &Class, const Activation &Device) {
    return U.Name.of(&Class).Library ||
           !anyInHierarchy(&Class, [&](const CXXRecordDecl &Each) {
             return llvm::any_of(
                 Each.methods(), [&](const CXXMethodDecl *Method) {
                   return Method->getIdentifier() &&
                          (Method->isConst() || Method->isStatic()) &&
                          !special(Method, Device);
                 });
           });
  }

  /// A launch runs its kernels, and writes the results that follow them.
  bool launch(const Call &C, const Activation &Of) {
    const Activation Device{Of.In, true, Of.HasFreshThis};
    if (!callables(C, Of) ||
        (C.LaunchesFunction && C.named() && !callee(*C.named(), false, Device)))
      return false;
    bool FollowsKernel = false;
    for (unsigned I = 0; I < C.Arguments.size(); ++I) {
      const Expr *Argument = C.Arguments[I];
      const QualType Type = knownTypeOf(bare(Argument));
      // A result may have an `operator()` too.
      const bool IsKernel = recordOf(Type) &&
                            !U.Name.ofType(Type).IsCapturable &&
                            !callOperatorsOf(recordOf(Type)).empty() &&
                            (!FollowsKernel || recordOf(Type)->isLambda());
      const bool IsResult = FollowsKernel && !IsKernel &&
                            !Argument->isPRValue() &&
                            !Type.isConstQualified() && !C.LaunchesFunction;
      if (!IsKernel &&
          ((IsResult && !result(Argument, Of)) || !contents(Argument, Device) ||
           (FollowsKernel && !reducer(Argument, Of))))
        return false;
      FollowsKernel |= IsKernel || (!recordOf(Type) && Type->isDependentType());
    }
    return true;
  }

  /// A back end may sum into the result while the kernel runs. A reference for
  /// that is the member only if the member was lent out.
  bool result(const Expr *Target, const Activation &Of) {
    const Expr *Plain = bare(Target);
    const Expr *Pointer =
        isa<MemberExpr>(Plain) ? nullptr : dereferencedPointer(*Plain);
    return store(Target, Of) ||
           (!Reads.LeavesObject &&
            isa_and_nonnull<ParmVarDecl>(
                variableOf(Pointer ? Pointer : Plain)) &&
            Of.In->outermost().Function == Kernel.outermost().Function &&
            isNeverLent(U, Reads));
  }

  bool othersCanName(const FieldDecl &Field) const {
    return Field.getAccess() == AS_public &&
           !U.Sources.isInMainFile(Field.getLocation());
  }

  /// A reducer writes to what it was made around:
  /// `Kokkos::Max<double>(m_limit)` or a project's `AbsMax(m_limit)`, perhaps
  /// long ago.
  bool reducer(const Expr *Argument, const Activation &Of) {
    const QualType Type = knownTypeOf(bare(Argument));
    const auto IsReducer = [&](QualType Each) {
      const CallRule *Rule = U.Name.ofType(Each).Rule;
      return Rule && Rule->Reduces;
    };
    const auto Leads = [&](QualType Part) {
      return isPointerOrReference(Part) || U.Name.handleOf(Part);
    };
    if (IsReducer(Type)) {
      const VarDecl *Variable = variableOf(Argument);
      const Routine *Declarer = Variable ? U.Code.declarerOf(Variable) : Of.In;
      const Expr *Init = Variable ? Variable->getInit() : Argument;
      const Expr *Result = firstArgumentOf(Init);
      if (Declarer && Result && !IsReducer(knownTypeOf(Result)) &&
          !U.Name.handleOf(knownTypeOf(Result)))
        return statement(*Init, {Declarer, Of.InKernel});
    } else if (!recordOf(Type) || U.Name.ofType(Type).Library ||
               !anyPartOf(U, Type, Leads)) {
      return true;
    }
    return isNeverLent(U, Reads) &&
           llvm::none_of(Reads.Variables, [](const VarDecl *Each) {
             return Each->getType()->isReferenceType();
           });
  }

  /// Null unless \p Made constructs an object.
  static const Expr *firstArgumentOf(const Expr *Made) {
    Made = Made ? bare(bare(Made)->IgnoreParenCasts()) : nullptr;
    if (const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Made))
      return Construct->getNumArgs() > 0 ? Construct->getArg(0) : nullptr;
    if (const auto *Open = dyn_cast_or_null<CXXUnresolvedConstructExpr>(Made))
      return Open->getNumArgs() > 0 ? Open->getArg(0) : nullptr;
    return nullptr;
  }

  Analysis &A;
  Unit &U;
  const Routine &Kernel;
  const Journey &Way;
  const ReadSet &Reads;
  ArrayRef<Path> Members;
  const Provisos Left;
  /// The routines whose locals are younger than the object.
  llvm::DenseSet<const Routine *> Entered;
  llvm::DenseSet<const Routine *> Launched;
  llvm::DenseSet<std::pair<const Routine *, int>> Judged;
  llvm::DenseMap<std::tuple<QualType, const FieldDecl *, const VarDecl *, int>,
                 Contact>
      Contacts;
  std::optional<bool> IsHandedOut;
  bool HasLeftMembers = false;
  SourceLocation Change;
};

} // namespace

SourceLocation findInterference(Analysis &A, const Routine &Kernel,
                                const Journey &Way, const ReadSet &Reads,
                                Provisos Left) {
  return Reads.empty() ? SourceLocation()
                       : Prover(A, Kernel, Way, Reads, Left).findChange();
}

/// What another file's or build's template arguments may change.
static std::optional<Refusal> objectionToOtherArguments(Analysis &A,
                                                        const Routine &Kernel,
                                                        const Journey &Way,
                                                        const ReadSet &Reads) {
  Unit &U = A.U;
  const Routine &Outermost = Kernel.outermost();
  const ValueDecl *Given = firstFromArgumentBase(U, Outermost, Reads);
  // In an audit, the other files judge their own instantiations.
  if (!Given && !A.Options.AcrossFiles)
    Given = firstOfArgumentType(U, Outermost, Reads);
  if (Given)
    return Refusal{Given->getLocation(), "another file may instantiate this "
                                         "header with another kind of '" +
                                             shortName(*Given) + "'"};
  const Routine *Template =
      Outermost.Function && Outermost.Function->isTemplateInstantiation()
          ? templateOf(U, Outermost)
          : nullptr;
  std::optional<Refusal> Refused;
  if (const ValueDecl *Computed = firstComputed(U, Reads))
    Refused = {Computed->getLocation(), "another file or build may give '" +
                                            shortName(*Computed) +
                                            "' another class"};
  SmallVector<Span, 2> Texts(Way.Text.begin(), Way.Text.end());
  Texts.push_back(Span::covering(U, Kernel.range()));
  for (const Span Text : Texts)
    if (const SourceLocation Call =
            Template ? findPolicyCall(U, *Template, Text) : SourceLocation();
        Call.isValid())
      Refused = {Call, "another file or build may instantiate this call with "
                       "other code"};
  return Refused && mayHaveOtherArguments(U, Outermost, A.Options.AcrossFiles)
             ? Refused
             : std::nullopt;
}

std::optional<Refusal> objectionToEarly(Analysis &A, const Routine &Kernel,
                                        const EarlyCopies &Copies,
                                        Provisos Left) {
  Unit &U = A.U;
  OrRefusal<Slot> Place = findSlot(U, Kernel);
  if (const auto *Refused = std::get_if<Refusal>(&Place))
    return *Refused;
  const Slot &Start = *std::get_if<Slot>(&Place);
  // A template is judged by its instantiations, and by the branches that
  // those discard.
  if (U.Code.isSuperseded(Kernel) &&
      !(isa<DeclStmt>(Start.Node) && spellsIfConstexpr(Start.Rest.tokens(U))))
    return std::nullopt;
  OrRefusal<Journey> Followed = followKernel(A, Kernel, Start);
  if (const auto *Refused = std::get_if<Refusal>(&Followed))
    return *Refused;
  Journey &Way = *std::get_if<Journey>(&Followed);
  if (const SourceLocation Change =
          findInterference(A, Kernel, Way, Copies.Reads, Left);
      Change.isValid())
    return Refusal{Change,
                   Copies.Name +
                       " may change here, between a copy and the launch"};
  if (!Copies.IsReviewed)
    if (std::optional<Refusal> Refused =
            objectionToOtherArguments(A, Kernel, Way, Copies.Reads))
      return Refused;
  if (!Way.IsHeld || (!Copies.HoldsMemory && Copies.Dropped.empty()))
    return std::nullopt;
  ReadSet Owners = Copies.Reads;
  Owners.add({{},
              {Copies.Dropped.begin(), Copies.Dropped.end()},
              !Copies.Dropped.empty()});
  for (const Stmt *Each : Start.Following)
    Way.Steps.push_back({Each, Start.In});
  Way.Text.push_back(Start.Rest);
  if (const SourceLocation Change =
          findInterference(A, Kernel, Way, Owners, Left);
      Change.isValid())
    return Refusal{
        Change,
        Copies.Name +
            " may be released here, while the kernel still holds a copy"};
  return std::nullopt;
}

} // namespace clang::tidy::gpu
