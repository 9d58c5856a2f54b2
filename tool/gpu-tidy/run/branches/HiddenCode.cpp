#include "tool/gpu-tidy/run/branches/HiddenCode.h"
#include "tool/gpu-tidy/commands/MacroSettings.h"
#include "tool/gpu-tidy/run/Messages.h"
#include "tool/gpu-tidy/run/branches/SkippedText.h"
#include "tool/gpu-tidy/run/branches/Switches.h"

namespace clang::tidy::gpu {
namespace {

/// The routines of the user's files, by their places.
class RoutinePlaces {
public:
  explicit RoutinePlaces(Unit &U) {
    for (const Routine *R : U.Code.routines()) {
      if (R->IsInSystemHeader)
        continue;
      const CharSourceRange Range = U.Sources.getExpansionRange(R->range());
      const auto [File, Begin] = U.Sources.getDecomposedLoc(Range.getBegin());
      ByFile[File].push_back(
          {R, Begin, U.Sources.getFileOffset(Range.getEnd())});
    }
  }

  SmallVector<const Routine *> around(FileID File, unsigned Offset) {
    SmallVector<const Routine *> Found;
    for (const Span &Each : ByFile[File])
      if (Each.Begin <= Offset && Offset <= Each.End)
        Found.push_back(Each.Of);
    return Found;
  }

private:
  struct Span {
    const Routine *Of;
    unsigned Begin, End;
  };
  llvm::DenseMap<FileID, std::vector<Span>> ByFile;
};

std::vector<std::string> instancesAmong(ArrayRef<const Routine *> Around,
                                        const ASTContext &AST) {
  std::set<std::string> Names;
  for (const Routine *R : Around)
    if (!R->Parent && R->Function && R->Function->isTemplateInstantiation()) {
      std::string Name;
      llvm::raw_string_ostream Out(Name);
      R->Function->getNameForDiagnostic(Out, AST.getPrintingPolicy(), true);
      Names.insert(hashOf(Name).substr(0, 12));
    }
  return {Names.begin(), Names.end()};
}

/// `#ifdef USE_CUDA` may guard more than the kernel: the runtime's header, or
/// a marker's definition.
void addLanguage(MacroChanges &Changes, const SkippedText &Skipped,
                 MacroRules &Rules) {
  if (Changes.empty() || Changes.count(CudaMacro) || Changes.count(HipMacro))
    return;
  for (const StringRef Language : {HipMacro, CudaMacro})
    for (const auto &[Needed, Within] : Skipped.Languages)
      if (Needed == Language && Rules.opens(Changes, Within)) {
        Changes[Changes.count(HipPassMacro) ? HipMacro : Language] = {true, 1};
        return;
      }
}

/// Those that the GPU's macros bring in may be the toolkit's, which this parse
/// did not search.
StringRef missingHeaderWith(MacroChanges Changes, const SkippedText &Skipped,
                            MacroRules &Rules, Macros &Known) {
  if (Changes.count(CudaMacro) || Changes.count(HipMacro))
    for (const StringRef Macro :
         llvm::to_vector(llvm::make_first_range(Changes)))
      if (Known.facts(Macro).MeansGpuBuild)
        Changes.erase(Macro);
  for (const auto &[Header, Within] : Skipped.Missing)
    if (Rules.opens(Changes, Within))
      return Header;
  return "";
}

/// As `ABORT("not implemented in 1D");` does.
bool onlyStops(Unit &U, FileID File, const IfBranch &Branch) {
  const ArrayRef<RawToken> Text =
      U.Tokens.of(File)
          .between(Branch.Chain.back()->Offset, Branch.EndOffset)
          .drop_while(std::mem_fn(&RawToken::InDirective));
  const ArrayRef<RawToken> Name = Text.take_while([](const RawToken &T) {
    return T.isIdentifier() || T.is(tok::coloncolon);
  });
  const ArrayRef<RawToken> Arguments = Text.drop_front(Name.size());
  return !Arguments.empty() && Arguments.front().is(tok::l_paren) &&
         Arguments.drop_until([](const RawToken &T) { return T.is(tok::semi); })
                 .size() <= 1 &&
         llvm::any_of(Name, [&](const RawToken &T) {
           return U.Name.guessFrom(T.Text).Stop;
         });
}

} // namespace

std::vector<HiddenCode> findHiddenCode(Analysis &A, Preprocessor &PP,
                                       const UserText &Text,
                                       const Job &Parsed) {
  Unit &U = A.U;
  Nesting Places(U.Sources, U.Tokens);
  RoutinePlaces Routines(U);
  const SkippedText Skipped = readSkippedText(
      U, PP, Places, Text, Parsed, [&](FileID File, unsigned Offset) {
        return llvm::any_of(
            Routines.around(File, Offset),
            [&](const Routine *R) { return A.Where.runsOnDevice(*R); });
      });
  if (Skipped.Signs.empty())
    return {};

  MacroRules Rules(U, Places,
                   llvm::to_vector(llvm::make_first_range(Text.Files)));
  const auto IsInProject = [&](SourceLocation Loc) {
    return Parsed.isOwn(Text.Files.lookup(U.Sources.getFileID(Loc)));
  };
  Switches Search(U, Rules, IsInProject);
  MessageMaker Messages(U.Sources);
  std::map<const Directive *, std::pair<std::vector<std::string>, StringRef>>
      SettingsOf;
  std::vector<HiddenCode> Found;
  for (const SkippedText::Sign &Each : Skipped.Signs) {
    const auto [File, Offset] = U.Sources.getDecomposedLoc(Each.Loc);
    const SmallVector<const Routine *> Around = Routines.around(File, Offset);
    // A described launcher's branches are its back ends.
    if (llvm::any_of(Around, [&](const Routine *R) {
          return R->Function && U.Name.of(R->Function).Launches;
        }))
      continue;
    const auto [Known, IsNew] =
        SettingsOf.try_emplace(Each.Goal.back().Chain.back());
    if (IsNew) {
      MacroChanges Changes =
          Search.toReach(Each.Goal, Each.Goal[Each.FirstSkipped]);
      if (!U.Context.getLangOpts().CUDA)
        addLanguage(Changes, Skipped, Rules);
      Known->second = {asSettings(U, Changes),
                       missingHeaderWith(Changes, Skipped, Rules, U.Macro)};
    }
    HiddenCode Made{Messages.placeOf(Each.Loc)};
    const IfBranch Innermost = Each.Innermost.value_or(IfBranch());
    Made.FirstLine =
        Each.Innermost
            ? U.Sources.getLineNumber(File, Innermost.Chain.back()->Offset)
            : 1;
    Made.LastLine = Each.Innermost
                        ? U.Sources.getLineNumber(File, Innermost.EndOffset)
                        : INT_MAX;
    std::tie(Made.Settings, Made.Lacks) = Known->second;
    Made.IsPart = Each.Is != GpuSign::Kernel;
    Made.IsGuess = Each.Is == GpuSign::Hint;
    Made.OnlyStops = Each.Innermost && onlyStops(U, File, Innermost);
    if (Each.IsForEachFile)
      Made.Instances = {Parsed.ToParse.File};
    else if (File != U.Sources.getMainFileID())
      Made.Instances = instancesAmong(Around, U.Context);
    Found.push_back(std::move(Made));
  }
  return Found;
}

void prepareForHiddenCode(Unit &U, Preprocessor &PP, const UserText &Text,
                          const Job &Parsed) {
  Nesting Places(U.Sources, U.Tokens);
  readSkippedText(U, PP, Places, Text, Parsed,
                  [](FileID, unsigned) { return false; });
  for (const FileID File : llvm::make_first_range(Text.Files))
    U.Tokens.of(File);
}

} // namespace clang::tidy::gpu
