#include "checks/fixes/CopySafety.h"
#include "checks/analysis/bugs/Flaws.h"
#include "checks/analysis/bugs/HostCalls.h"
#include "checks/analysis/bugs/SpecialMembers.h"
#include "checks/analysis/lambdas/Visibility.h"
#include "clang/AST/StmtCXX.h"

namespace clang::tidy::gpu {

/// A launch takes 4 KiB of arguments in all before CUDA 12.1.
static constexpr int64_t MaxCopyBytes = 2048;
static constexpr unsigned MaxCallDepth = 6;

/// Looks at the class, its bases and its fields, but not into library types
/// that are made for capture.
static bool anyClassWithin(Unit &U, QualType Type,
                           llvm::function_ref<bool(const CXXRecordDecl &)> Test,
                           unsigned Depth = 0) {
  if (Type->isReferenceType() || Depth > MaxCallDepth)
    return false;
  const CXXRecordDecl *Class = recordOf(U.Context.getBaseElementType(Type));
  return !U.Name.of(Class).IsCapturable &&
         anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
           return Each.hasDefinition() && !U.Name.of(&Each).IsCapturable &&
                  (Test(Each) ||
                   llvm::any_of(Each.fields(), [&](const FieldDecl *Field) {
                     return anyClassWithin(U, Field->getType(), Test,
                                           Depth + 1);
                   }));
         });
}

bool copiesQuietly(Unit &U, QualType Type) {
  return !anyClassWithin(U, Type, [&](const CXXRecordDecl &Class) {
    const bool ForbidsCopies =
        llvm::any_of(Class.ctors(),
                     [](const CXXConstructorDecl *Each) {
                       return Each->isCopyConstructor() &&
                              (Each->isDeleted() ||
                               Each->getAccess() != AS_public);
                     }) ||
        (!Class.hasUserDeclaredCopyConstructor() &&
         Class.hasUserDeclaredMoveOperation());
    return ForbidsCopies || (!U.Name.of(&Class).IsDeviceApi &&
                             whereCopyIsNotTrivial(Class).isValid());
  });
}

namespace {

/// Decides whether a use would do the same with a const copy.
class ReadJudge {
public:
  explicit ReadJudge(Analysis &A) : A(A), U(A.U) {}

  /// Null if the use only reads; else it completes "the kernel ... 'member'".
  const char *objection(Site At, unsigned Depth = 0) {
    const Use Found = U.useOf(At);
    const bool IsArrayAddress = Found.ByAddress && !Found.Steps.empty() &&
                                !Found.Steps.back() &&
                                !isa<UnaryOperator>(bare(Found.Top));
    if (Found.ByAddress && !IsArrayAddress)
      return "takes the address of";
    switch (Found.How) {
    case Use::Kind::Discarded:
    case Use::Kind::Read:
      return nullptr;
    case Use::Kind::Assigned:
    case Use::Kind::Modified:
      return "writes to";
    case Use::Kind::Called:
      return ofMethod(Found);
    case Use::Kind::Passed:
      return ofArgument(Found, Depth);
    case Use::Kind::Aliased:
      return ofAlias(Found, *At.In, Depth);
    }
    llvm_unreachable("unknown use");
  }

private:
  const char *ofMethod(const Use &Found) {
    const Call &C = *Found.Callee;
    const Handle *View = U.Name.handleOf(knownTypeOf(C.Object));
    const bool IsViewCall =
        View && U.Name.ofType(knownTypeOf(C.Object)).IsCapturable && !C.Callee;
    if (!Found.IsConst && !IsViewCall)
      return "calls a non-const method of";
    return hostOnlyCalleeOf(A, C) ? "calls a host-only method of" : nullptr;
  }

  const char *ofArgument(const Use &Found, unsigned Depth) {
    const Call &C = *Found.Callee;
    const NameFacts &Facts = U.Name.of(C.named());
    // Until it is instantiated, an index is not yet converted to its parameter.
    if (!C.Callee && U.Name.handleOf(knownTypeOf(C.Object)))
      return nullptr;
    if (!Found.IsConst)
      return "hands a function non-const access to";
    if (Facts.Library || Facts.IsDeviceApi)
      return nullptr;
    const auto OnlyReads = [&](const FunctionDecl *Callee) {
      const Routine *Body = U.Code.routineOf(Callee);
      const ParmVarDecl *Parameter =
          Body ? parameterFor(*Body->Function, Found.ArgumentIndex) : nullptr;
      return Parameter && Depth < MaxCallDepth &&
             !isa<CXXConstructorDecl>(Callee) &&
             llvm::none_of(
                 U.Code.usesOf(Parameter),
                 [&](Site At) {
                   return Found.ByAddress
                              ? U.useOf(At, Follow::Pointers).mayWrite()
                              : objection(At, Depth + 1) != nullptr;
                 });
    };
    return !C.Candidates.empty() && llvm::all_of(C.Candidates, OnlyReads)
               ? nullptr
               : "hands a function that may keep its address a reference to";
  }

  const char *ofAlias(const Use &Found, const Routine &In, unsigned Depth) {
    const auto *Statement =
        dyn_cast_or_null<DeclStmt>(U.Code.consumerOf(Found.Top, In));
    const auto *Alias = Statement && Statement->isSingleDecl()
                            ? dyn_cast<VarDecl>(Statement->getSingleDecl())
                            : nullptr;
    if (!Alias)
      return Found.IsConst ? nullptr : "keeps a reference to";
    if (const auto *Loop =
            dyn_cast_or_null<CXXForRangeStmt>(U.Code.parentOf(Statement, In));
        Loop && Loop->getRangeStmt() == Statement)
      Alias = Loop->getLoopVariable();
    else if (Found.ByAddress)
      return Found.IsConst ? nullptr : "keeps a pointer to";
    const QualType Type = Alias->getType();
    if (!Type->isReferenceType())
      return nullptr;
    if (!Type->getPointeeType().isConstQualified() &&
        !Type->getContainedAutoType())
      return "keeps a reference to";
    for (const Site At : U.Code.usesOf(Alias))
      if (const char *Problem = objection(At, Depth + 1))
        return Problem;
    return nullptr;
  }

  Analysis &A;
  Unit &U;
};

} // namespace

static bool pointsToHost(Analysis &A, const MemberCopy &Copy) {
  if (Copy.Type->isFunctionPointerType() || Copy.Type->isMemberPointerType())
    return true;
  const Handle *View = A.U.Name.handleOf(Copy.Type);
  if (Copy.Type->isPointerType() ||
      (View && View->Elements != Handle::Storage::Inline)) {
    const Origin Pointee = A.Origin.pointeeOnDevice(Copy.Leaf, Space::Host);
    const CXXRecordDecl *Class = recordOf(Copy.Type->getPointeeType());
    return Pointee.Memory == Space::Host ||
           (Class && Class->hasDefinition() && Class->isPolymorphic() &&
            A.Origin.builderOf(Pointee, Class).Built == Space::Host);
  }
  const auto LeadsToHost = [&](const FieldDecl *Step, QualType Type) {
    return (Type->isPointerType() || A.U.Name.handleOf(Type)) &&
           A.Origin.pointeeOf(Copy.Leaf, Space::Host, {Step}).Memory ==
               Space::Host;
  };
  if (const ArrayType *Array = A.U.Context.getAsArrayType(Copy.Type))
    return LeadsToHost(nullptr, Array->getElementType());
  const CXXRecordDecl *Class = recordOf(Copy.Type);
  return Class && Class->hasDefinition() && !A.U.Name.of(Class).Library &&
         llvm::any_of(Class->fields(), [&](const FieldDecl *Field) {
           return LeadsToHost(Field, Field->getType());
         });
}

/// Completes "'member' ...".
static const char *objectionToType(Analysis &A, const MemberCopy &Copy) {
  Unit &U = A.U;
  const QualType Type = Copy.Type;
  if (Type.isVolatileQualified() || Type->isAtomicType())
    return "is volatile or atomic";
  if (FlawFinder(U).find(Type))
    return "owns memory that a copy would not bring to the device";
  if (pointsToHost(A, Copy))
    return "leads to host memory, so a copy would only hide the bug";
  if (!copiesQuietly(U, Type))
    return "cannot be copied without effects";
  if (anyClassWithin(U, Type, [](const CXXRecordDecl &Class) {
        return llvm::any_of(Class.fields(),
                            [](const FieldDecl *F) { return F->isMutable(); });
      }))
    return "has mutable state, which a copy would not share";
  if (!U.Context.getLangOpts().HIP && findUnnameable(U, Type))
    return "has a private, local or unnamed type, which nvcc cannot capture";
  if (!Type->isDependentType() &&
      (Type->isIncompleteType() ||
       U.Context.getTypeSizeInChars(Type).getQuantity() > MaxCopyBytes))
    return "is too large to pass to a kernel";
  return nullptr;
}

std::optional<Refusal> objectionTo(Analysis &A, const MemberCopy &Copy) {
  const SourceLocation Loc = Copy.Leaf.Node->getExprLoc();
  const std::string Quoted = "'" + Copy.text() + "'";
  if (const char *Problem = objectionToType(A, Copy))
    return Refusal{Loc, Quoted + " " + Problem};
  if (Copy.Leaf.Node->isPRValue() && !Copy.Leaf.Node->isTypeDependent() &&
      Copy.Type->isScalarType())
    return std::nullopt;
  if (const char *Problem = ReadJudge(A).objection(Copy.Leaf))
    return Refusal{Loc, "the kernel " + std::string(Problem) + " " + Quoted};
  return std::nullopt;
}

} // namespace clang::tidy::gpu
