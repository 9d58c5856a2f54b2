#include "tool/gpu-tidy/run/branches/LibraryFolders.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

std::vector<std::string> foldersOfLibraries(Unit &U, Preprocessor &PP,
                                            StringRef Source) {
  const auto PathOf = [&](SourceLocation Loc) {
    return resolvedPath(U.Sources.getFilename(U.Sources.getFileLoc(Loc)));
  };
  std::vector<std::string> Found;
  for (const Decl *Each : U.Context.getTranslationUnitDecl()->decls()) {
    const auto *Namespace = dyn_cast<NamespaceDecl>(Each);
    if (!Namespace || !Namespace->isFirstDecl() ||
        U.Sources.isInSystemHeader(Namespace->getLocation()))
      continue;
    const Description *Library =
        U.Name.ofText(Namespace->getName().str() + "::").Library;
    const MacroInfo *Marker =
        Library
            ? PP.getMacroInfo(PP.getIdentifierInfo(Library->Markers.Function))
            : nullptr;
    if (!Marker ||
        U.Sources.isWrittenInCommandLineFile(Marker->getDefinitionLoc()))
      continue;
    // A project may stand in for the marker or declare the namespace, but only
    // the library does both.
    const std::string Definer = PathOf(Marker->getDefinitionLoc());
    const StringRef Folder =
        llvm::sys::path::parent_path(llvm::sys::path::parent_path(Definer));
    if (isWithin(PathOf(Namespace->getLocation()), Folder) &&
        !isWithin(Source, Folder))
      Found.push_back(Folder.str());
  }
  return Found;
}

} // namespace clang::tidy::gpu
