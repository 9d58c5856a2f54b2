#include "checks/unsupported-construct/CpuDefaults.h"
#include "checks/analysis/build/Reach.h"

namespace clang::tidy::gpu {

/// The default of the first template parameter that the call does not give.
static const EnumConstantDecl *cpuOnlyDefault(Unit &U, const FunctionDecl &F,
                                              size_t Given) {
  const FunctionTemplateDecl *Template = F.getPrimaryTemplate()
                                             ? F.getPrimaryTemplate()
                                             : F.getDescribedFunctionTemplate();
  if (!Template)
    return nullptr;
  // The default is on the first declaration, as the class's template has it.
  while (Template->getInstantiatedFromMemberTemplate())
    Template = Template->getInstantiatedFromMemberTemplate();
  const TemplateParameterList &All =
      *Template->getCanonicalDecl()->getTemplateParameters();
  const auto *Next =
      Given < All.size()
          ? dyn_cast<NonTypeTemplateParmDecl>(All.getParam(Given))
          : nullptr;
  if (!Next || !Next->hasDefaultArgument() ||
      !Next->getType()->isEnumeralType())
    return nullptr;
  const auto *Name = dyn_cast<DeclRefExpr>(
      bare(Next->getDefaultArgument().getSourceExpression()));
  const auto *Side =
      Name ? dyn_cast<EnumConstantDecl>(Name->getDecl()) : nullptr;
  if (!Side || U.Name.of(Side).HoldsOnGpu != false)
    return nullptr;
  const ArrayRef<RawToken> OnGpu =
      U.Branches.replacementOf(U.Sources.getSpellingLoc(Name->getLocation()));
  return !OnGpu.empty() &&
                 llvm::none_of(
                     OnGpu, [](const RawToken &T) { return T.is(tok::equal); })
             ? Side
             : nullptr;
}

static const EnumConstantDecl *counterpartOnGpu(Unit &U,
                                                const EnumConstantDecl &Side) {
  const EnumConstantDecl *Last = nullptr;
  for (const EnumConstantDecl *Each :
       cast<EnumDecl>(Side.getDeclContext())->enumerators())
    if (U.Name.of(Each).HoldsOnGpu == true)
      Last = Each;
  return Last;
}

std::vector<CpuDefaultUse> findCpuDefaultUses(Unit &U) {
  std::vector<CpuDefaultUse> Found;
  for (const Routine *R : U.Code.routines())
    for (const Call *C : R->Calls) {
      const auto DefaultOf = [&](const FunctionDecl *Candidate) {
        return cpuOnlyDefault(U, *Candidate, C->TemplateArguments.size());
      };
      if (C->Candidates.empty() || !llvm::all_of(C->Candidates, DefaultOf) ||
          U.Code.isSuperseded(*C) ||
          !U.isCompiledFor(Space::Host, C->NameLoc) ||
          !whetherItIsCompiled(U, {C->Node, R}, true).isSure())
        continue;
      const EnumConstantDecl *Default = DefaultOf(C->named());
      Found.push_back({C, Default, counterpartOnGpu(U, *Default)});
    }
  return Found;
}

} // namespace clang::tidy::gpu
