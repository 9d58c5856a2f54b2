#include "checks/analysis/kernels/Backends.h"
#include "checks/analysis/kernels/Variants.h"

namespace clang::tidy::gpu {
namespace {

/// Reads a wrapper as it is written, since the index leaves out what
/// `if constexpr` discards.
class LaunchSearch {
public:
  explicit LaunchSearch(Unit &U) : U(U) {}

  /// Caller if a template argument decides whether the launch is reached.
  LoopChoice inFunction(const FunctionDecl &Function, unsigned Index) {
    const FunctionDecl *Wrapper = asWritten(&Function)->getDefinition();
    const ParmVarDecl *Body = Wrapper ? parameterFor(*Wrapper, Index) : nullptr;
    if (!Body || !Body->getType()->isDependentType() ||
        U.Sources.isInSystemHeader(Wrapper->getLocation()) ||
        !Seen.insert(Body).second)
      return LoopChoice::Nobody;
    return inStatement(Wrapper->getBody(), *Body, false);
  }

private:
  LoopChoice inStatement(const Stmt *S, const ParmVarDecl &Body,
                         bool IsInKernel) {
    if (!S)
      return LoopChoice::Nobody;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      return IsInKernel && Name->getDecl() == &Body ? LoopChoice::Build
                                                    : LoopChoice::Nobody;
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
      IsInKernel |= U.Marks.of(*Lambda).forDevice();
    LoopChoice Found = isa<CallExpr>(S) ? inCall(*cast<CallExpr>(S), Body)
                                        : LoopChoice::Nobody;
    for (const Stmt *Child : S->children())
      Found = std::max(Found, inStatement(Child, Body, IsInKernel));
    const auto *If = dyn_cast<IfStmt>(S);
    return If && If->getCond() && If->getCond()->isInstantiationDependent()
               ? std::min(Found, LoopChoice::Caller)
               : Found;
  }

  LoopChoice inCall(const CallExpr &E, const ParmVarDecl &Body) {
    const std::optional<Call> C = asCall(E, nullptr);
    if (!C)
      return LoopChoice::Nobody;
    LoopChoice Found = LoopChoice::Nobody;
    for (const auto [Index, Argument] : llvm::enumerate(C->Arguments)) {
      if (variableOf(Argument) != &Body)
        continue;
      if (C->LaunchesFunction || U.Name.of(C->named()).Launches)
        return LoopChoice::Build;
      // Which overload is taken is up to the arguments.
      const LoopChoice Limit =
          C->Candidates.size() > 1 ? LoopChoice::Caller : LoopChoice::Build;
      for (const FunctionDecl *Each : C->Candidates)
        Found = std::max(Found, std::min(Limit, inFunction(*Each, Index)));
    }
    return Found;
  }

  Unit &U;
  llvm::SmallPtrSet<const ParmVarDecl *, 8> Seen;
};

} // namespace

/// As `DEFAULT_LOOP_PATTERN` is, which a build system sets.
static bool spellsSetting(Unit &U, SourceRange Range) {
  const auto IsSetting = [&](StringRef Name) {
    const MacroInfo *Macro = U.Macro.definitionAt(Name, Range.getBegin());
    return Macro && Macro->isObjectLike() && !U.Name.guessFrom(Name).HostMode;
  };
  if (Range.getBegin().isMacroID())
    return llvm::any_of(U.Macro.callsAround(Range.getBegin()),
                        [&](const MacroCall &Each) {
                          return !Each.ViaArgument && IsSetting(Each.Name);
                        });
  return llvm::any_of(U.Tokens.covering(Range), [&](const RawToken &Each) {
    return Each.isIdentifier() && IsSetting(Each.Text);
  });
}

static bool isForCpuBuilds(Unit &U, const Decl *Declared) {
  return Declared &&
         U.Branches.ofToken(Declared->getLocation()) == LeftOut::OfGpuBuild;
}

static bool isConfiguredTag(Unit &U, QualType Type, SourceRange Written) {
  const CXXRecordDecl *Tag = recordOf(Type);
  if (!isEmptyClass(Type) || !callOperatorsOf(Tag).empty())
    return false;
  const auto *Alias = Type->getAs<TypedefType>();
  return spellsSetting(U, Written) ||
         (Alias && isForCpuBuilds(U, Alias->getDecl()));
}

static bool passesConfiguredTag(Unit &U, const Call &C) {
  const auto ByValue = [&](const Expr *Argument) {
    const VarDecl *Named = variableOf(Argument);
    const QualType Type = bare(Argument)->getType();
    return isConfiguredTag(U, Type, Argument->getSourceRange()) ||
           (Named && !isa<ParmVarDecl>(Named) &&
            isConfiguredTag(U, Type, Named->getSourceRange()));
  };
  const auto ByType = [&](const TemplateArgumentLoc &Each) {
    return Each.getArgument().getKind() == TemplateArgument::Type &&
           isConfiguredTag(U, Each.getArgument().getAsType(),
                           Each.getSourceRange());
  };
  return llvm::any_of(C.Arguments, ByValue) ||
         llvm::any_of(C.TemplateArguments, ByType);
}

static LoopChoice choiceIn(Unit &U, const Call &OfWrapper,
                           const CXXRecordDecl *Body) {
  const auto *Passed = llvm::find_if(OfWrapper.Arguments, [&](const Expr *E) {
    return recordOf(knownTypeOf(E)) == Body;
  });
  if (!OfWrapper.Callee || Passed == OfWrapper.Arguments.end())
    return LoopChoice::Nobody;
  const unsigned Index = Passed - OfWrapper.Arguments.begin();
  LaunchSearch Search(U);
  const LoopChoice Own = Search.inFunction(*OfWrapper.Callee, Index);
  if (Own != LoopChoice::Nobody)
    return Own;
  return llvm::any_of(rivalsOf(*OfWrapper.Callee),
                      [&](const FunctionDecl *Rival) {
                        return Search.inFunction(*Rival, Index) !=
                               LoopChoice::Nobody;
                      })
             ? LoopChoice::Caller
             : LoopChoice::Nobody;
}

LoopChoice whoPickedLoop(Unit &U, const Callable &Body) {
  LoopChoice Found = LoopChoice::Nobody;
  for (const Call *Each : Body.Callers) {
    Found = std::max(Found, choiceIn(U, *Each, Body.Class));
    if (Found == LoopChoice::Caller && passesConfiguredTag(U, *Each))
      return LoopChoice::Build;
  }
  return Found;
}

} // namespace clang::tidy::gpu
