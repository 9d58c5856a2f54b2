#include "checks/analysis/memory/Pools.h"
#include "checks/analysis/source/Condition.h"
#include "checks/libraries/ShapeRole.h"

namespace clang::tidy::gpu {

/// The `fields` of `fields[box]`, also by way of a local reference.
static const VarDecl *containerBehind(Unit &U, const Expr *Part) {
  if (const VarDecl *Named = variableOf(Part))
    return Named->getType()->isReferenceType() && Named->isLocalVarDecl()
               ? containerBehind(U, Named->getInit())
               : Named;
  const std::optional<Call> C =
      Part ? asCall(*bare(Part), nullptr) : std::nullopt;
  return C && C->Object && C->named() &&
                 C->named()->getOverloadedOperator() == OO_Subscript &&
                 U.Name.ofType(knownTypeOf(C->Object)).Shape ==
                     ShapeRole::BoxData
             ? containerBehind(U, C->Object)
             : nullptr;
}

/// A count, a box or a layout, and nothing that may bring memory or a pool.
static bool onlyGivesSize(Unit &U, const Expr *Argument) {
  const QualType Type = Argument->getType();
  const NameFacts &Facts = U.Name.ofType(Type);
  return isa<CXXDefaultArgExpr>(Argument) || Type->isArithmeticType() ||
         llvm::is_contained(
             {ShapeRole::Box, ShapeRole::Boxes, ShapeRole::Point},
             Facts.Shape) ||
         (Facts.Owner && !Facts.AsHandle && Facts.Shape == ShapeRole::None);
}

/// As `fab.resize(box, 1, pool)`, `fab = other` and `std::swap(fab, other)` do.
static bool mayChangePool(Unit &U, const Use &Used) {
  if (!Used.mayWrite())
    return false;
  const FunctionDecl *Callee = Used.Callee ? Used.Callee->named() : nullptr;
  const NameFacts &Facts = U.Name.of(Callee);
  return !Callee || Used.Top->isXValue() || Facts.Shape == ShapeRole::Resize ||
         Callee->getOverloadedOperator() == OO_Equal || Facts.isStandard();
}

/// One whose body is not seen is taken to fill a container that has memory.
static bool helperMayChangePool(Unit &U, const Use &Used, bool IsEmpty) {
  if (Used.How != Use::Kind::Passed || !Used.mayWrite() ||
      U.Name.of(Used.Callee->named()).Library)
    return false;
  const Routine *Body = U.Code.routineOf(Used.Callee->Callee);
  const ParmVarDecl *Taken =
      Body ? parameterFor(*Body->Function, Used.ArgumentIndex) : nullptr;
  return IsEmpty || (Taken && llvm::any_of(U.Code.usesOf(Taken), [&](Site At) {
                       return mayChangePool(U, U.useOf(At));
                     }));
}

/// `ASSERT(fab.arena()->isHostAccessible())`
static bool asksAboutSpaces(Unit &U, const Routine &Function) {
  return llvm::any_of(Function.Calls, [&](const Call *C) {
    return U.Name.of(C->named()).IsSpaceQuery;
  });
}

/// As under `#ifdef _OPENMP`, where the pool is the host's.
static bool isForHostMode(Unit &U, SourceLocation Loc) {
  Loc = U.Sources.getExpansionLoc(Loc);
  const FileID File = U.Sources.getFileID(Loc);
  const unsigned Offset = U.Sources.getFileOffset(Loc);
  return llvm::any_of(
      U.Tokens.of(File).Conditionals, [&](const Conditional &Whole) {
        const Directive &If = *Whole.Branches.front();
        return If.Offset < Offset && Offset < Whole.endOfBranch(0) &&
               If.Keyword != "ifndef" &&
               llvm::any_of(
                   If.Operands,
                   [&](const RawToken &T) {
                     return U.Name.guessFrom(T.Text).HostMode;
                   });
      });
}

SmallVector<const FunctionDecl *, 1> hostPools(Unit &U) {
  return U.once([&] {
    SmallVector<const FunctionDecl *, 1> Found;
    for (const auto &Library : U.Name.libraries().all())
      if (llvm::any_of(Library->Calls, [](const CallRule &Rule) {
            return Rule.Memory == CallRule::Result::Pooled;
          }))
        for (const Pattern &Names : Library->Spaces.Host)
          for (const std::string &Name : Names.alternatives())
            if (const auto *Getter = dyn_cast_or_null<FunctionDecl>(
                    lookUpQualified(U.Context, Name));
                Getter && recordOf(Getter->getReturnType()->getPointeeType()))
              Found.push_back(Getter->getCanonicalDecl());
    return Found;
  });
}

/// By `The_Pinned_Arena()`, or by options such as `MFInfo().SetArena(that)`.
static Space poolNamedBy(Unit &U, const Expr *Argument) {
  const auto *Made = dyn_cast<CallExpr>(bare(Argument));
  const NameFacts &Facts = U.Name.of(Made ? Made->getDirectCallee() : nullptr);
  const auto *Setter = dyn_cast_or_null<CXXMemberCallExpr>(Made);
  // `HOST_ARENA` may be another in a GPU build.
  if (Facts.NamesSpace != Space::None)
    return Made->getBeginLoc().isMacroID() ? Space::Unknown : Facts.NamesSpace;
  if (!Setter || !Facts.Library)
    return Space::None;
  for (const Expr *Each : Setter->arguments())
    if (Each->getType()->isPointerType() &&
        recordOf(Each->getType()->getPointeeType()))
      return poolNamedBy(U, Each);
  return poolNamedBy(U, Setter->getImplicitObjectArgument());
}

static Space poolOf(Unit &U, ArrayRef<const Expr *> Arguments, Space Default) {
  Space Found = Default;
  for (const Expr *Argument : Arguments)
    if (const Space Named = poolNamedBy(U, Argument); Named != Space::None)
      Found = Named;
    else if (!onlyGivesSize(U, Argument))
      return Space::Unknown;
  return Found;
}

Space spaceOfPool(Unit &U, const Expr *Container, Space Default) {
  const VarDecl *Local = containerBehind(U, Container);
  const Routine *Declarer = Local ? U.Code.declarerOf(Local) : nullptr;
  const auto *Made =
      Declarer && Local->isLocalVarDecl()
          ? dyn_cast_or_null<CXXConstructExpr>(bare(Local->getInit()))
          : nullptr;
  if (!Made || !U.Name.ofType(Made->getType()).Library ||
      U.Branches.hides(Declarer->range(), Local->getName()) ||
      U.Branches.hides(Local->getSourceRange()) ||
      asksAboutSpaces(U, *Declarer) ||
      isForHostMode(U, Container->getExprLoc()) ||
      U.Branches.ofToken(Local->getLocation()) != LeftOut::No)
    return Space::Unknown;
  // `MultiFab state; state.define(...);` gets its pool later.
  const bool StartsEmpty =
      llvm::all_of(Made->arguments(), llvm::IsaPred<CXXDefaultArgExpr>);
  Space Found = StartsEmpty
                    ? Space::None
                    : poolOf(U, {Made->getArgs(), Made->getNumArgs()}, Default);
  for (const Site At : U.Code.usesOf(Local)) {
    const Use Used = U.useOf(At);
    // `fields[box].resize(box, 1, pool)`
    if (Used.How == Use::Kind::Called &&
        containerBehind(U, Used.Callee->Node) &&
        mayChangePool(U, U.useOf({Used.Callee->Node, At.In})))
      return Space::Unknown;
    if (!mayChangePool(U, Used) && !helperMayChangePool(U, Used, StartsEmpty))
      continue;
    if (!StartsEmpty || Used.How != Use::Kind::Called ||
        U.Branches.hides(Used.Callee->Node->getSourceRange()) ||
        U.Name.of(Used.Callee->named()).Shape != ShapeRole::Resize)
      return Space::Unknown;
    const Space Later = poolOf(U, Used.Callee->Arguments, Default);
    if (Found != Space::None && Found != Later)
      return Space::Unknown;
    Found = Later;
  }
  return Found == Space::None ? Space::Unknown : Found;
}

} // namespace clang::tidy::gpu
