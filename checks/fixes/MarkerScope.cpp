#include "checks/fixes/MarkerScope.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/TwinHeaders.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu {

/// Whether each build that compiles \p Place compiles \p Other too.
static bool comesWith(Unit &U, FileID File, unsigned Other, unsigned Place) {
  return Other < Place ? endImpliesStart(U, {File, Other, Place})
                       : startImpliesEnd(U, {File, Place, Other});
}

/// A file that has `KOKKOS_LAMBDA` compiles only where `KOKKOS_FUNCTION` is
/// defined too.
static bool spellsKin(Unit &U, StringRef Marker, FileID File, unsigned Offset) {
  const Description *Library = U.Macro.facts(Marker).MarkerLibrary;
  const SourceLocation Loc = U.Sources.getComposedLoc(File, Offset);
  const ArrayRef<RawToken> Tokens = U.Tokens.of(File).Tokens;
  return llvm::any_of(Tokens, [&](const RawToken &T) {
    const bool Launches = T.Text == "<<<" && Marker.starts_with("__");
    return !T.InDirective &&
           (Launches || (T.isIdentifier() && Library &&
                         U.Macro.facts(T.Text).MarkerLibrary == Library &&
                         U.Macro.definitionsBeside(T.Text, Loc).empty())) &&
           comesWith(U, File, T.Offset, Offset);
  });
}

static bool includes(Unit &U, FileID File, unsigned Before, FileID Wanted) {
  llvm::SetVector<FileID> Reached;
  Reached.insert(File);
  for (size_t I = 0; I < Reached.size() && !Reached.contains(Wanted); ++I) {
    const FileID From = Reached[I];
    for (const Directive &D : U.Tokens.of(From).Directives)
      if (D.Keyword == "include" &&
          (I == 0 ? D.Offset < Before && comesWith(U, From, D.Offset, Before)
                  : isUnconditional(U, From, D.Offset)))
        if (const FileID Header = U.Macro.fileIncludedBy(D, From);
            Header.isValid() &&
            !isInPickedHeader(U, U.Sources.getLocForStartOfFile(Header)))
          Reached.insert(Header);
  }
  return Reached.contains(Wanted);
}

/// By `#undef`, or by a definition that does other than mark: `[&]` for a
/// lambda, or an inline marker that is not inline. One marker of a library
/// stands for all.
static bool isReplacedByProject(Unit &U, StringRef Marker, FileID Definer) {
  const Description *Library = U.Macro.facts(Marker).MarkerLibrary;
  const auto Replaces = [&](const Directive &D) {
    const StringRef Name = D.Operands.empty() ? "" : D.Operands.front().Text;
    if ((D.Keyword != "undef" && D.Keyword != "define") ||
        !(Name == Marker ||
          (Library && U.Macro.facts(Name).MarkerLibrary == Library)))
      return false;
    const ArrayRef<RawToken> Body = D.Operands.drop_front();
    return D.Keyword == "undef" || Excerpt{{}, Body}.spells("&") ||
           (Library && Name == Library->Markers.InlineFunction &&
            llvm::none_of(Body, [](const RawToken &T) {
              return T.Text.contains_insensitive("inline");
            }));
  };
  return llvm::any_of(projectFiles(U), [&](FileID File) {
    return File != Definer &&
           llvm::any_of(U.Tokens.of(File).Directives, Replaces);
  });
}

bool isDefinedInEveryBuild(Unit &U, StringRef Marker, SourceLocation Loc) {
  Marker = Marker.split(' ').first;
  const MacroInfo *Definition = U.Macro.definitionAt(Marker, Loc);
  if (!Definition ||
      isReplacedByProject(U, Marker,
                          U.Sources.getFileID(Definition->getDefinitionLoc())))
    return false;
  const auto [File, Offset] =
      U.Sources.getDecomposedLoc(U.Sources.getFileLoc(Loc));
  const StringRef Path = U.Sources.getFilename(U.Sources.getFileLoc(Loc));
  if (Marker.starts_with("__") &&
      (Path.ends_with(".cu") || Path.ends_with(".hip")))
    return true;
  const auto [Definer, DefinedAt] =
      U.Sources.getDecomposedLoc(Definition->getDefinitionLoc());
  if (Definer == File)
    return comesWith(U, File, DefinedAt, Offset) ||
           U.Macro.definitionsBeside(Marker, Definition->getDefinitionLoc())
                   .size() > 1;
  const OptionalFileEntryRef Header = U.Sources.getFileEntryRefForID(Definer);
  return spellsKin(U, Marker, File, Offset) ||
         (Header &&
          includes(U, File, Offset, U.Sources.translateFile(*Header)));
}

} // namespace clang::tidy::gpu
