#include "checks/fixes/hoisting/Lending.h"
#include "checks/fixes/MemberCopy.h"
#include "checks/fixes/Namesakes.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/DeclFriend.h"
#include "llvm/ADT/SetVector.h"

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

/// As `std::data(m_x)` does.
static bool mayReturnAddress(const Call &C) {
  return isa<CallExpr>(C.Node) && !isa<CXXOperatorCallExpr>(C.Node) &&
         C.Node->getType()->isPointerType();
}

/// `auto &dt = m_dt;` is how kernels are given members, and `f(m_dt)` how they
/// are set. Such a reference lets out what its own uses do.
static SmallVector<const Decl *, 1> referencesMadeBy(Unit &U, const Use &Found,
                                                     const Routine &In) {
  SmallVector<const Decl *, 1> Made;
  if (Found.ByAddress)
    return Made;
  if (Found.How == Use::Kind::Aliased) {
    if (const auto *Declarations =
            dyn_cast_or_null<DeclStmt>(U.Code.consumerOf(Found.Top, In)))
      llvm::append_range(Made, Declarations->decls());
  } else if (Found.How == Use::Kind::Passed) {
    for (const FunctionDecl *Callee : Found.Callee->Candidates)
      if (const FunctionDecl *Defined = Callee->getDefinition())
        if (const ParmVarDecl *Taken =
                parameterFor(*Defined, Found.ArgumentIndex))
          Made.push_back(Taken);
  }
  return Made;
}

static bool isHandedOut(Unit &U, const Use &Found, bool ByReference) {
  if (ByReference && !Found.writes() && Found.How != Use::Kind::Called) {
    const Launcher *Given =
        Found.Callee ? U.Name.of(Found.Callee->named()).Launches : nullptr;
    return Found.ByAddress || !Given ||
           Given->Where == Launcher::Placement::Host;
  }
  return Found.How == Use::Kind::Passed &&
         (isa<CXXConstructExpr>(Found.Callee->Node) ||
          mayReturnAddress(*Found.Callee) ||
          (Found.ByAddress && mayKeepAddress(U, *Found.Callee)));
}

static llvm::DenseSet<const Decl *> findHandedOut(Unit &U, bool ByReference) {
  llvm::SetVector<const Decl *> Out;
  llvm::DenseMap<const Decl *, SmallVector<const Decl *, 1>> BoundTo;
  for (const Routine *R : U.Code.routines())
    for (const Expr *E : R->Expressions) {
      const auto *Name = dyn_cast<DeclRefExpr>(E);
      const auto *Part =
          Name ? dyn_cast<BindingDecl>(Name->getDecl()) : nullptr;
      const auto *Access =
          dyn_cast_or_null<MemberExpr>(Part ? Part->getBinding() : E);
      const ValueDecl *Named = Access ? Access->getMemberDecl() : variableOf(E);
      if (!Named || isa<FunctionDecl>(Named))
        continue;
      const Use Found = U.useOf({E, R});
      if (!Found.mayWrite())
        continue;
      const auto References = referencesMadeBy(U, Found, *R);
      for (const Decl *Each : References)
        BoundTo[Each].push_back(Named->getCanonicalDecl());
      if (isHandedOut(U, Found, ByReference) ||
          (Found.How == Use::Kind::Aliased && References.empty()))
        Out.insert(Named->getCanonicalDecl());
    }
  for (size_t I = 0; I < Out.size(); ++I)
    insertAll(Out, BoundTo.lookup(Out[I]));
  return {Out.begin(), Out.end()};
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
