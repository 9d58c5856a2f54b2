#include "checks/host-call/Replacements.h"
#include "checks/fixes/Marking.h"

namespace clang::tidy::gpu {

StringRef replacementFor(Unit &U, const HostCall &Bug) {
  SmallVector<std::string, 2> Names{qualifiedName(*Bug.Callee)};
  const auto *Method = dyn_cast<CXXMethodDecl>(Bug.Callee);
  anyInHierarchy(Bug.Object ? recordOf(knownTypeOf(Bug.Object))
                 : Method   ? Method->getParent()
                            : nullptr,
                 [&](const CXXRecordDecl &Class) {
                   Names.push_back(qualifiedName(Class));
                   return false;
                 });
  SmallVector<const Description *, 2> Advisers{libraryFor(U, Bug)};
  // A description with no markers has no kernels, so its words suit all.
  for (const auto &Each : U.Name.libraries().all())
    if (Each->Markers.Function.empty())
      Advisers.push_back(Each.get());
  for (const Description *Library : Advisers)
    for (const HostOwner &Entry :
         Library ? ArrayRef(Library->Instead) : ArrayRef<HostOwner>())
      if (llvm::any_of(
              Names, [&](StringRef Name) { return Entry.Name.matches(Name); }))
        return Entry.Remedy;
  return {};
}

} // namespace clang::tidy::gpu
