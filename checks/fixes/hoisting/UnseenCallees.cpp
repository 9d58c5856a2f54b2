#include "checks/fixes/hoisting/UnseenCallees.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/program/Errors.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/Namesakes.h"
#include "checks/fixes/UnseenEffects.h"
#include "checks/fixes/hoisting/Lending.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

static bool isProjects(Unit &U, const FunctionDecl &Function) {
  const NameFacts &Facts = U.Name.of(&Function);
  return !U.Sources.isInSystemHeader(Function.getLocation()) &&
         Function.getBuiltinID() == 0 &&
         (!Facts.IsDeviceApi || isNamesake(U, Function)) && !Facts.Launches &&
         !Function.isDefaulted();
}

bool isProjectsUnseen(Unit &U, const FunctionDecl &Function) {
  if (!isProjects(U, Function))
    return false;
  const Routine *Body = U.Code.routineOf(&Function);
  return !Body || Body->Function->isWeak();
}

/// Reading a number or a constant table leads nowhere.
static bool isDetour(Unit &U, Site At) {
  const VarDecl *Variable =
      isa<DeclRefExpr, MemberExpr>(At.Node) ? variableOf(At.Node) : nullptr;
  if (!Variable || !Variable->hasGlobalStorage() ||
      U.Sources.isInSystemHeader(Variable->getLocation()) ||
      U.Name.of(Variable).IsDeviceApi)
    return false;
  return anyPartOf(U, Variable->getType(), isPointerOrReference) ||
         (!U.Context.getBaseElementType(Variable->getType())
               .isConstQualified() &&
          U.useOf(At).How != Use::Kind::Read);
}

static bool takesDetour(Unit &U, const Routine &R) {
  return llvm::any_of(R.Expressions,
                      [&](const Expr *E) { return isDetour(U, {E, &R}); });
}

bool globalsMayLeadTo(Unit &U, const ReadSet &Reads) {
  const auto IsShared = [&](const Path &Member) {
    return llvm::any_of(Member, [&](const FieldDecl *Field) {
      return !U.Sources.isInMainFile(Field->getLocation());
    });
  };
  if (!Reads.Elements.empty() || llvm::any_of(Reads.Fields, IsShared) ||
      addressEscapes(U, Reads, true))
    return true;
  // The other file may call back.
  return U.once([&] {
    return llvm::any_of(U.Code.routines(),
                        [&](const Routine *R) { return takesDetour(U, *R); });
  });
}

std::optional<Proof> proofOfNoDetour(Unit &U, const FunctionDecl &Function) {
  if (!isSharedFunction(U, &Function) || !isDefinedOnce(Function) ||
      Function.isWeak())
    return std::nullopt;
  return Proof{
      {{Elsewhere{Elsewhere::Role::NoDetour, Function.getCanonicalDecl()}}}};
}

/// Adds what the unseen callees of \p Start must show to \p Premises.
static bool takesNoDetour(Unit &U, const Routine &Start, Proof &Premises) {
  llvm::SmallSetVector<const Routine *, 8> Reached;
  Reached.insert(&Start);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Routine &R = *Reached[I];
    const Span Text = Span::covering(U, R.range());
    if (hasErrors(U, R) || takesDetour(U, R) ||
        !isUnconditional(U, Text.File, Text.Begin) ||
        (R.Function && R.Function->isTemplateInstantiation() &&
         hasSwitches(U)) ||
        spellsIfConstexpr(Text.tokens(U)) ||
        !llvm::all_of(unseenText(U, Text), [&](const Excerpt &Unseen) {
          return isPlainlyHarmless(U, Unseen);
        }))
      return false;
    Reached.insert(R.Nested.begin(), R.Nested.end());
    for (const Call *C : R.Calls) {
      if (!C->Callee || isDispatched(*C) || mayCallAnother(U, *C) ||
          hasUnseenNamesake(U, *C->Callee) ||
          differsBetweenBuilds(
              U, dyn_cast<CXXRecordDecl>(C->Callee->getDeclContext())))
        return false;
      if (isProjectsUnseen(U, *C->Callee)) {
        const std::optional<Proof> Wanted = proofOfNoDetour(U, *C->Callee);
        if (!Wanted)
          return false;
        Premises.add(*Wanted);
      } else if (isProjects(U, *C->Callee)) {
        Reached.insert(U.Code.routineOf(C->Callee));
      }
    }
  }
  return true;
}

/// A function of numbers, such as `minmod(a, b)`, may only lack its marker.
static bool mayServeKernel(Unit &U, const Routine &Body) {
  const FunctionDecl &Function = *Body.Function;
  return U.markerOf(Body).Runs != Space::None ||
         (!Function.isCXXInstanceMember() &&
          Function.getReturnType()->isArithmeticType() &&
          llvm::all_of(Function.parameters(), [](const ParmVarDecl *Each) {
            return Each->getType()->isArithmeticType();
          }));
}

void offerLackOfDetours(Analysis &A) {
  Unit &U = A.U;
  for (const Routine *R : U.Code.routines())
    if (Proof Premises; R->Function && !R->Lambda && !R->IsTemplate &&
                        isDefinedOnce(*R->Function) && mayServeKernel(U, *R) &&
                        takesNoDetour(U, *R, Premises))
      A.Across.give(
          {Elsewhere::Role::NoDetour, R->Function->getCanonicalDecl()},
          Premises);
}

} // namespace clang::tidy::gpu
