#include "checks/analysis/program/OtherNames.h"
#include "checks/analysis/program/Names.h"
#include "clang/AST/ASTContext.h"

namespace clang::tidy::gpu {

/// Whether \p Made has the numbers that an alias template fixes, as the 4 of
/// `ArrayND<T, 4>`.
static bool hasFixedArguments(const ClassTemplateSpecializationDecl &Made,
                              ArrayRef<TemplateArgument> Written) {
  for (const auto [Fixed, Given] :
       llvm::zip(Written, Made.getTemplateArgs().asArray()))
    if (!Fixed.isDependent() && Fixed.getKind() != TemplateArgument::Pack &&
        !Made.getASTContext()
             .getCanonicalTemplateArgument(Fixed)
             .structurallyEquals(Given))
      return false;
  return true;
}

/// The classes of this parse that a class, a template or an alias stands for.
static SmallVector<const CXXRecordDecl *, 4>
classesNamedBy(const NamedDecl &Named) {
  const auto *Template = dyn_cast<TemplateDecl>(&Named);
  const NamedDecl *Declared = Template ? Template->getTemplatedDecl() : &Named;
  const auto *Alias = dyn_cast_or_null<TypedefNameDecl>(Declared);
  const QualType Aliased =
      Alias ? Alias->getUnderlyingType().getCanonicalType() : QualType();
  const auto *Class =
      Alias ? recordOf(Aliased) : dyn_cast_or_null<CXXRecordDecl>(Declared);
  if (!Class)
    return {};
  SmallVector<const CXXRecordDecl *, 4> Found{Class};
  const auto *Written =
      Alias ? dyn_cast<TemplateSpecializationType>(Aliased) : nullptr;
  if (const ClassTemplateDecl *Family = Class->getDescribedClassTemplate())
    for (const ClassTemplateSpecializationDecl *Each :
         Family->specializations())
      if (!Written || hasFixedArguments(*Each, Written->template_arguments()))
        Found.push_back(Each);
  return Found;
}

bool OtherNames::catchUp() {
  bool IsUnchanged = true;
  const auto Add = [&](NamesByClass &Into, const Decl *Class, StringRef Name) {
    if (llvm::is_contained(Into[Class], Name))
      return;
    Into[Class].push_back(Name);
    IsUnchanged &= !Asked.contains(Class);
  };
  for (const std::string &Name : Known.classNames()) {
    const NamedDecl *Named = lookUpQualified(Context, Name);
    if (!Named)
      continue;
    const bool IsAlias = isa<TypedefNameDecl, TypeAliasTemplateDecl>(Named);
    for (const CXXRecordDecl *Class : classesNamedBy(*Named))
      anyInHierarchy(
          Class->hasDefinition() ? Class->getDefinition() : Class,
          [&](const CXXRecordDecl &Each) {
            // `amrex::Vector` gives no meaning to the `std::vector` in it.
            if (outermostNamespaceOf(Each) != outermostNamespaceOf(*Named))
              return false;
            const bool IsBase = !declaresSameEntity(&Each, Class);
            if (IsBase || IsAlias)
              Add(IsBase ? Heirs : Aliases, Each.getCanonicalDecl(), Name);
            return false;
          });
  }
  return IsUnchanged;
}

void OtherNames::add(const NamedDecl &Named,
                     SmallVectorImpl<std::string> &Names) {
  const auto Add = [&](std::string Name) {
    if (!llvm::is_contained(Names, Name))
      Names.push_back(std::move(Name));
  };
  if (isa<CXXRecordDecl>(Named)) {
    Asked.insert(Named.getCanonicalDecl());
    for (const StringRef Alias : Aliases.lookup(Named.getCanonicalDecl()))
      Add(Alias.str());
  }
  const auto *Class = dyn_cast<CXXRecordDecl>(Named.getDeclContext());
  if (!Class || isa<TypeDecl>(Named))
    return;
  Asked.insert(Class->getCanonicalDecl());
  const bool IsConstructor = isa<CXXConstructorDecl>(Named);
  for (const StringRef Alias : Aliases.lookup(Class->getCanonicalDecl()))
    Add((Alias + "::" +
         (IsConstructor ? Alias.substr(Alias.rfind(':') + 1).str()
                        : shortName(Named)))
            .str());
  // `Operator::Mult` is not `CGSolver::Mult`: any class may override it.
  const auto *Method = dyn_cast<CXXMethodDecl>(&Named);
  if (!IsConstructor && !(Method && Method->isVirtual()))
    for (const StringRef Heir : Heirs.lookup(Class->getCanonicalDecl()))
      Add((Heir + "::" + shortName(Named)).str());
}

} // namespace clang::tidy::gpu
