#include "checks/fixes/hoisting/Lending.h"
#include "checks/analysis/across/LiveCode.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/memory/Wrapping.h"
#include "checks/fixes/MemberCopy.h"
#include "checks/fixes/Namesakes.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/UnseenEffects.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/DeclFriend.h"

namespace clang::tidy::gpu {
namespace {

/// The fields and variables whose address the file lets out; and the same with
/// those that it passes by reference.
struct HandedOut {
  std::array<std::optional<llvm::DenseSet<const Decl *>>, 2> ByHow;
};

} // namespace

bool isMutableGlobal(const VarDecl *Variable) {
  return Variable->hasGlobalStorage() &&
         !Variable->getASTContext()
              .getBaseElementType(Variable->getType())
              .isConstQualified();
}

bool isContainer(Unit &U, const CXXRecordDecl *Class) {
  return anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
    return U.Name.of(&Each).Owner || U.Name.of(&Each).AsHandle;
  });
}

static bool hasOwnConstructor(Unit &U, QualType Type) {
  return anyOwnedClass(U, Type, [&](const CXXRecordDecl &Class) {
    return llvm::any_of(Class.ctors(), [&](const CXXConstructorDecl *Each) {
      return Each->isUserProvided() && !isLibrarys(U, *Each);
    });
  });
}

bool mayHaveAlias(Unit &U, const VarDecl &Variable) {
  const Routine *Declarer = U.Code.declarerOf(&Variable);
  return !Declarer || !Variable.hasLocalStorage() ||
         Variable.getType()->isReferenceType() ||
         hasOwnConstructor(U, Variable.getType()) ||
         !unseenText(U, Span::covering(U, Declarer->range())).empty() ||
         llvm::any_of(U.Code.usesOf(&Variable), [&](Site At) {
           const Use Found = U.useOf(At);
           return Found.Callee || Found.How == Use::Kind::Aliased
                      ? !Found.IsConst ||
                            (Found.Callee && Found.Callee->named() &&
                             !isLibrarys(U, *Found.Callee->named()))
                      : Found.mayWrite() &&
                            !isa_and_nonnull<CompoundStmt>(U.Code.parentOf(
                                U.Code.parentOf(Found.Top, *At.In), *At.In));
         });
}

/// A library's container may go on to use the memory, as after
/// `y.SetData(m_x)`.
static bool mayKeepAddress(Unit &U, const Call &C) {
  if (!C.named() || !isLibrarys(U, *C.named()))
    return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(C.named());
  const CallRule *Rule = U.Name.of(Method).Rule;
  return Method && Method->isInstance() && !Method->isConst() &&
         !Method->getParent()->isInStdNamespace() &&
         (Rule ? !Rule->To : isContainer(U, Method->getParent()));
}

/// As that of `std::data(m_x)` or `std::ref(m_dt)` may, and not that of
/// `cin >> m_dt` or `query("dt", m_dt)`.
static bool resultMayLeadBack(const Call &C) {
  return llvm::any_of(C.Candidates, [](const FunctionDecl *Each) {
    const QualType Result = Each->getReturnType();
    return Each->isOverloadedOperator()
               ? Each->getOverloadedOperator() == OO_Call
               : !Result->isVoidType() && !Result->isArithmeticType() &&
                     !Result->isEnumeralType();
  });
}

namespace {

/// Tells whether one use lets out the address of what it names.
class Lender {
public:
  Lender(Unit &U, bool ByReference) : U(U), ByReference(ByReference) {}

  /// \p Within is the call of the method whose 'this' is used.
  bool letsOut(Site At, const Call *Within = nullptr) {
    const Use Found = U.useOf(At);
    if (!Found.mayWrite() || Found.writes())
      return false;
    if (Found.How == Use::Kind::Called)
      return isKeptByMethod(*Found.Callee);
    // `m_gravity[2] = 0;`, with `double &operator[](int i) { return x[i]; }`.
    if (Within && !Found.ByAddress &&
        isa_and_nonnull<ReturnStmt>(U.Code.consumerOf(Found.Top, *At.In)) &&
        !At.In->Parent)
      return letsOut({Within->Node, Within->In});
    if (Found.Callee && !Found.ByAddress)
      if (const Launcher *Given = U.Name.of(Found.Callee->named()).Launches;
          Given && Given->Where != Launcher::Placement::Host)
        return false;
    if (ByReference)
      return true;
    return Found.How == Use::Kind::Passed ? isKeptByCall(Found)
                                          : isKeptByName(Found, *At.In);
  }

private:
  bool isKeptByMethod(const Call &C) {
    const CXXRecordDecl *Class = recordOf(knownTypeOf(C.Object));
    // A container keeps its elements elsewhere.
    if (!C.named() || isContainer(U, Class) || U.Name.of(Class).IsCapturable)
      return false;
    const Routine *Body =
        isLibrarys(U, *C.named()) ? nullptr : resolve(U, C).Body;
    if (!Body)
      return C.Node->getType()->isPointerType();
    bool IsKept = false;
    if (Called.insert(&C).second)
      Body->forEachWithin([&](const Routine &Part) {
        IsKept = IsKept || llvm::any_of(Part.Expressions, [&](const Expr *E) {
                   return isa<CXXThisExpr>(E) && letsOut({E, &Part}, &C);
                 });
      });
    return IsKept;
  }

  bool isKeptByCall(const Use &Found) {
    const Call &C = *Found.Callee;
    if (isa<CXXConstructExpr>(C.Node) || isDispatched(C))
      return true;
    if (Found.ByAddress)
      return mayKeepAddress(U, C) ||
             (resultMayLeadBack(C) && !C.Node->getType()->isVoidPointerType());
    if (!C.named())
      return !C.Node->isTypeDependent();
    const Routine *Body =
        isLibrarys(U, *C.named()) ? nullptr : resolve(U, C).Body;
    const ParmVarDecl *Taken =
        Body ? parameterFor(*Body->Function, Found.ArgumentIndex) : nullptr;
    return Taken ? isLetOutBy(*Taken, *Body) : resultMayLeadBack(C);
  }

  /// `auto &dt = m_dt;` is how kernels are given members.
  bool isKeptByName(const Use &Found, const Routine &In) {
    const auto *Declarations =
        dyn_cast_or_null<DeclStmt>(U.Code.consumerOf(Found.Top, In));
    return Found.ByAddress || !Declarations ||
           llvm::any_of(Declarations->decls(), [&](const Decl *Each) {
             if (const auto *Parts = dyn_cast<DecompositionDecl>(Each))
               return llvm::any_of(Parts->bindings(), [&](BindingDecl *Part) {
                 return isLetOutBy(*Part, In);
               });
             const auto *Name = dyn_cast<VarDecl>(Each);
             return Name && Name->getType()->isReferenceType() &&
                    (!Name->hasLocalStorage() || isLetOutBy(*Name, In));
           });
  }

  bool isLetOutBy(const ValueDecl &Reference, const Routine &In) {
    if (!Followed.insert(&Reference).second)
      return false;
    const auto MayTakeAddress = [&](const Excerpt &Unseen) {
      return Reference.getIdentifier() && Unseen.spells(Reference.getName()) &&
             llvm::any_of(Unseen.Tokens, assigns);
    };
    const QualType Type = Reference.getType().getNonReferenceType();
    return llvm::any_of(U.Code.usesOf(&Reference),
                        [&](Site At) { return letsOut(At); }) ||
           (Type.isTriviallyCopyableType(U.Context) &&
            llvm::any_of(skippedBranches(U, Span::covering(U, In.range())),
                         MayTakeAddress));
  }

  Unit &U;
  const bool ByReference;
  llvm::SmallPtrSet<const ValueDecl *, 4> Followed;
  llvm::SmallPtrSet<const Call *, 4> Called;
};

} // namespace

/// The field or variable that a use names, if it lets out its address.
static const ValueDecl *handedOutBy(Unit &U, Site At, bool ByReference) {
  const auto *Name = dyn_cast<DeclRefExpr>(At.Node);
  // As in `&Solver::m_dt`.
  if (Name && isa<FieldDecl>(Name->getDecl()))
    return Name->getDecl();
  const auto *Part = Name ? dyn_cast<BindingDecl>(Name->getDecl()) : nullptr;
  const auto *Access =
      dyn_cast_or_null<MemberExpr>(Part ? Part->getBinding() : At.Node);
  const ValueDecl *Named =
      Access ? Access->getMemberDecl() : variableOf(At.Node);
  return Named && !isa<FunctionDecl>(Named) &&
                 Lender(U, ByReference).letsOut(At)
             ? Named
             : nullptr;
}

/// The fields that skipped text may let out: by `&m_sum`, by `auto &sum =
/// m_sum`, or as an array.
static SmallVector<std::pair<const FieldDecl *, SourceLocation>>
fieldsLentIn(Unit &U, ArrayRef<Excerpt> Skipped) {
  llvm::StringMap<SourceLocation> Addressed, Whole;
  for (const Excerpt &Text : Skipped) {
    bool IsAddressed = false;
    for (const RawToken &T : Text.Tokens.drop_front(!Text.Tokens.empty()))
      if (!T.isIdentifier()) {
        const RawToken &Before = (&T)[-1];
        if (!T.is(tok::period) && !T.is(tok::arrow))
          IsAddressed = T.is(tok::amp)
                            ? !Before.isIdentifier() || precedesOperand(Before)
                            : T.is(tok::equal) &&
                                  &Before != Text.Tokens.begin() &&
                                  (&Before)[-1].is(tok::amp);
      } else if (IsAddressed || &T == &Text.Tokens.back() ||
                 !(&T)[1].is(tok::l_square)) {
        (IsAddressed ? Addressed : Whole).try_emplace(T.Text, Text.Loc);
      }
  }
  SmallVector<std::pair<const FieldDecl *, SourceLocation>> Found;
  for (const FieldDecl *Field : U.Code.fields())
    if (Addressed.contains(Field->getName()))
      Found.push_back({Field, Addressed.lookup(Field->getName())});
    else if (Field->getType()->isArrayType() &&
             Whole.contains(Field->getName()))
      Found.push_back({Field, Whole.lookup(Field->getName())});
  return Found;
}

static llvm::DenseSet<const Decl *> findHandedOut(Unit &U, bool ByReference) {
  llvm::DenseSet<const Decl *> Out;
  for (const auto &[Field, Loc] : fieldsLentIn(U, skippedInProject(U)))
    Out.insert(Field);
  for (const Routine *R : U.Code.routines())
    for (const Expr *E : R->Expressions)
      if (const ValueDecl *Named = handedOutBy(U, {E, R}, ByReference))
        Out.insert(Named->getCanonicalDecl());
  return Out;
}

/// What holds no number of its own, as a View, is no kernel's output.
static bool mayServeAsOutput(Unit &U, const FieldDecl &Field) {
  const QualType Type = U.Context.getBaseElementType(Field.getType());
  return !Field.isTemplated() && !Type.isConstQualified() &&
         !isPointerOrReference(Type) &&
         Type.isTriviallyCopyableType(U.Context) &&
         !U.Sources.isInMainFile(Field.getLocation()) &&
         !U.Sources.isInSystemHeader(Field.getLocation());
}

void offerLentMembers(Analysis &A) {
  const FileID Main = A.U.Sources.getMainFileID();
  const Span Source{Main, 0, unsigned(A.U.Tokens.of(Main).Text.size())};
  for (const auto &[Field, Loc] :
       fieldsLentIn(A.U, skippedBranches(A.U, Source)))
    if (mayServeAsOutput(A.U, *Field))
      A.Across.give({Elsewhere::Role::Lent, Field}, maskOf(Trait::InHost), Loc,
                    "another build may let out its address here");
  for (const Routine *R : liveCodeOf(A.U).Routines)
    for (const Expr *E : R->Expressions)
      if (const auto *Access = dyn_cast<MemberExpr>(E);
          Access && !Access->getType().isConstQualified())
        if (const auto *Field = dyn_cast<FieldDecl>(Access->getMemberDecl());
            Field && mayServeAsOutput(A.U, *Field) &&
            Lender(A.U, false).letsOut({E, R}))
          A.Across.give({Elsewhere::Role::Lent, Field}, maskOf(Trait::InHost),
                        E->getExprLoc(), "its address is let out here");
}

SmallVector<const FieldDecl *, 1> lendableElsewhere(Unit &U,
                                                    const ReadSet &Reads) {
  SmallVector<const FieldDecl *, 1> Found;
  for (const Path &Member : Reads.Fields)
    llvm::copy_if(
        Member, std::back_inserter(Found),
        [&](const FieldDecl *Step) { return mayServeAsOutput(U, *Step); });
  return Found;
}

bool addressEscapes(Unit &U, const ReadSet &Reads, bool ByReference) {
  auto &Known = U.memo<HandedOut>().ByHow[ByReference];
  if (!Known)
    Known = findHandedOut(U, ByReference);
  const auto IsOut = [&](const FieldDecl *Step) {
    return Known->contains(Step->getCanonicalDecl());
  };
  return llvm::any_of(
             Reads.Fields,
             [&](const Path &Member) { return llvm::any_of(Member, IsOut); }) ||
         llvm::any_of(Reads.Variables, [&](const VarDecl *Each) {
           return Known->contains(Each->getCanonicalDecl()) ||
                  (isMutableGlobal(Each) && Each->isExternallyVisible() &&
                   (Each->getFirstDecl()->hasExternalStorage() ||
                    !U.Sources.isInMainFile(
                        Each->getFirstDecl()->getLocation())));
         });
}

bool mayLayViewsOverMemory(Unit &U) {
  const auto MayWrap = [&](const Call *C) {
    return C->named() && isLibrarys(U, *C->named())
               ? memoryWrappedBy(U, *C) != nullptr
               : makesView(U, *C) && !resolve(U, *C).Body;
  };
  return U.once([&] {
    return llvm::any_of(U.Code.routines(), [&](const Routine *R) {
      return llvm::any_of(R->Calls, MayWrap);
    });
  });
}

/// Also by a method that another file defines, or under a skipped `#if`.
static bool mayBeLentUnseen(Unit &U, const FieldDecl &Field) {
  const auto IsUnseen = [](const Decl *Member) {
    const FunctionDecl *Method = Member->getAsFunction();
    return Method ? !Method->isDefined() && !Method->isDefaulted() &&
                        !Method->isPureVirtual()
                  : isa<FriendDecl>(Member);
  };
  return isInSkippedText(U, Field.getName()) ||
         (!U.Sources.isInMainFile(Field.getLocation()) &&
          (Field.getAccess() != AS_private ||
           llvm::any_of(Field.getParent()->decls(), IsUnseen)));
}

bool isNeverLent(Unit &U, const ReadSet &Reads) {
  return llvm::none_of(Reads.Fields,
                       [&](const Path &Member) {
                         return goesThroughReference(Member) ||
                                mayBeLentUnseen(U, *Member.front());
                       }) &&
         !addressEscapes(U, Reads, true);
}

} // namespace clang::tidy::gpu
