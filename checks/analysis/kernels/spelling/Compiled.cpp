#include "checks/analysis/kernels/spelling/Compiled.h"

namespace clang::tidy::gpu {

static bool isGpuBuildOf(Unit &U, const Description &Library) {
  const NamedDecl *Default = lookUpQualified(U.Context, Library.Spaces.Default);
  if (const auto *Template = dyn_cast_or_null<TypeAliasTemplateDecl>(Default))
    Default = Template->getTemplatedDecl();
  const auto *Alias = dyn_cast_or_null<TypedefNameDecl>(Default);
  return Alias &&
         U.Name.ofType(Alias->getUnderlyingType()).NamesSpace == Space::Device;
}

static Space spaceOfCompiledClass(Unit &U, const CXXRecordDecl *Class,
                                  const SpaceSet &Spaces) {
  const NameFacts &Facts = U.Name.of(Class);
  if (!Class || Facts.NamesSpace != Space::None)
    return Facts.NamesSpace;
  // Where a container's kernels run does not say who else can reach it.
  const ArrayRef<std::string> OfPolicy =
      Facts.AsHandle ? ArrayRef<std::string>() : ArrayRef(Spaces.OfFunctor);
  for (const ArrayRef<std::string> Members :
       {ArrayRef(Spaces.OfClass), OfPolicy})
    for (const std::string &Name : Members)
      for (const NamedDecl *Member :
           lookUpMember(Class, &U.Context.Idents.get(Name)))
        if (const auto *Alias = dyn_cast<TypedefNameDecl>(Member))
          if (const CXXRecordDecl *Named = recordOf(Alias->getUnderlyingType());
              Named != Class)
            return spaceOfCompiledClass(U, Named, Spaces);
  return Space::None;
}

Space compiledSpaceOf(Unit &U, QualType Type) {
  const Description *Library = U.Name.ofType(Type).Library;
  if (!Library || Library->Spaces.Default.empty() || Type->isDependentType() ||
      !isGpuBuildOf(U, *Library))
    return Space::None;
  return spaceOfCompiledClass(U, recordOf(Type), Library->Spaces);
}

} // namespace clang::tidy::gpu
