#include "tool/gpu-tidy/run/branches/SkippedText.h"
#include "checks/support/LLVMVersions.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/commands/MacroSettings.h"
#include "tool/gpu-tidy/commands/StandIns.h"
#include "tool/gpu-tidy/run/branches/LibraryFolders.h"
#include "tool/gpu-tidy/run/branches/SkippedIncludes.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {
namespace {

/// What a project's macro amounts to, by the library macros in it.
MacroFacts factsOfOwnMacro(Unit &U, Preprocessor &PP, StringRef Word,
                           unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 3;
  MacroFacts Facts;
  const auto Known = PP.getIdentifierTable().find(Word);
  if (Known == PP.getIdentifierTable().end() ||
      !Known->getValue()->hasMacroDefinition())
    return Facts;
  const MacroInfo *Definition = PP.getMacroInfo(Known->getValue());
  if (!Definition || U.Macro.facts(Word).IsLibraryMacro ||
      U.Sources.isInSystemHeader(Definition->getDefinitionLoc()))
    return Facts;
  if (U.Marks
          .ofWord(Word, U.Sources.getLocForEndOfFile(U.Sources.getMainFileID()))
          .forDevice())
    Facts.Marks = Space::Both;
  for (const Token &T : Definition->tokens())
    if (T.is(tok::identifier)) {
      const StringRef Inner = T.getIdentifierInfo()->getName();
      Facts.StartsKernel |=
          U.Macro.facts(Inner).StartsKernel || U.Macro.facts(Inner).Loop ||
          (Depth < MaxDepth &&
           factsOfOwnMacro(U, PP, Inner, Depth + 1).StartsKernel);
    }
  return Facts;
}

bool takesAnyCallable(const FunctionDecl &Function) {
  return llvm::any_of(Function.parameters(), [](const ParmVarDecl *Each) {
    return Each->getType()
        .getNonPackExpansionType()
        .getNonReferenceType()
        ->isTemplateTypeParmType();
  });
}

/// As `template <class F> void each(int n, F f) { parallel_for(n, f); }`.
void addOwnLaunchers(Unit &U, KernelWords &Words) {
  SmallVector<const Routine *> Templates;
  for (const Routine *R : U.Code.routines())
    if (R->IsTemplate && !R->IsInSystemHeader && !R->Parent && R->Function &&
        R->Function->getIdentifier() && takesAnyCallable(*R->Function) &&
        !U.Name.of(R->Function).Launches)
      Templates.push_back(R);
  llvm::StringSet<> Found;
  const auto Launches = [&](const Call *C) {
    const Launcher *Rule = U.Name.of(C->named()).Launches;
    return C->LaunchesFunction ||
           (Rule && Rule->Where != Launcher::Placement::Host) ||
           (C->named() && C->named()->getIdentifier() &&
            Found.contains(C->named()->getName()));
  };
  for (size_t Count = SIZE_MAX;
       std::exchange(Count, Found.size()) != Found.size();)
    for (const Routine *R : Templates)
      if (llvm::any_of(R->Calls, Launches))
        Found.insert(R->Function->getName());
  for (const StringRef Name : Found.keys())
    Words.addLauncher(Name);
}

/// The function or class that follows `template`.
StringRef nameOfTemplate(ArrayRef<RawToken> Rest) {
  for (int Depth = 0; Rest.size() >= 2; Rest = Rest.drop_front()) {
    const RawToken &T = Rest.front();
    Depth +=
        T.is(tok::less) - T.is(tok::greater) - 2 * T.is(tok::greatergreater);
    if (T.is(tok::semi) || T.is(tok::l_brace))
      break;
    if (Depth <= 0 && (T.Text == "struct" || T.Text == "class"))
      return Rest[1].Text;
    if (Depth <= 0 && T.isIdentifier() && Rest[1].is(tok::l_paren))
      return T.Text == "operator" ? "" : T.Text;
  }
  return "";
}

/// Unlike `#if __has_include(<mpi.h>)`.
bool isDecidedByMacros(const Nest &Around) {
  return llvm::all_of(Around, [](const IfBranch &Each) {
    return llvm::all_of(Each.Chain, [](const Directive *Test) {
      return llvm::none_of(Test->Operands,
                           [](const RawToken &T) {
                             return T.Text.starts_with("__has_");
                           }) &&
             evaluateCondition(*Test, [](StringRef) {
               return MacroValue{true, 1};
             }).has_value();
    });
  });
}

class SkippedTextReader {
public:
  SkippedTextReader(Unit &U, Preprocessor &PP, Nesting &Places,
                    const UserText &Text, const Job &Parsed)
      : U(U), PP(PP), Places(Places), Text(Text), Parsed(Parsed),
        Libraries(foldersOfLibraries(U, PP, Parsed.ToParse.File)),
        Words(Parsed.Configured->Known,
              [&](StringRef Word) { return factsOfOwnMacro(U, PP, Word); }) {
    for (const UsingDirectiveDecl *Each :
         U.Context.getTranslationUnitDecl()->using_directives())
      Words.open(Each->getNominatedNamespace()->getName());
    addOwnLaunchers(U, Words);
  }

  void read(SourceRange Skipped,
            llvm::function_ref<bool(FileID, unsigned)> IsInDeviceCode) {
    const auto [File, Begin] = U.Sources.getDecomposedLoc(Skipped.getBegin());
    if (!isOwn(File, Text.Files.lookup(File)))
      return;
    Outer = {File, Begin};
    readPart(File, Begin, U.Sources.getFileOffset(Skipped.getEnd()),
             IsInDeviceCode(File, Begin));
  }

  SkippedText Result;

private:
  /// What a library's headers hide is not the project's to enable.
  bool isOwn(FileID File, StringRef Path) {
    if (llvm::any_of(Libraries,
                     [&](StringRef Folder) { return isWithin(Path, Folder); }))
      return false;
    if (Parsed.IsCheckout || isWithin(Path, Parsed.Root) ||
        Path == Parsed.ToParse.File)
      return Parsed.isOwn(Path);
    const ArrayRef<RawToken> All = U.Tokens.of(File).Tokens;
    const auto Opening = All.drop_until([](const RawToken &T) {
      return T.Text == "namespace" || T.Text == "using";
    });
    return Opening.size() < 2 || Opening.front().Text == "using" ||
           !U.Name.ofText(Opening[1].Text.str() + "::").Library;
  }

  void readPart(FileID File, unsigned Begin, unsigned End, bool IsDeviceCode) {
    const FileTokens &Spelled = U.Tokens.of(File);
    if (Opened.insert(File).second)
      Words.openNamespacesOf(Spelled.Tokens);
    const ArrayRef<RawToken> Part = Spelled.between(Begin, End);
    StringRef Template;
    const RawToken *KernelEnd = Part.begin();
    for (const RawToken &T : Part) {
      if (Words.needsGpuLanguage(T, Part))
        addLanguage(CudaMacro, File, T.Offset);
      if (T.InDirective) {
        if (T.StartsLine)
          readDirective(Spelled, File, T.Offset, IsDeviceCode);
        continue;
      }
      if (&T < KernelEnd)
        continue;
      const ArrayRef<RawToken> Rest(&T, Part.end());
      if (T.Text == "template")
        Template = nameOfTemplate(Rest);
      const GpuSign Sign =
          std::max(Words.signOf(T, Part),
                   IsDeviceCode ? GpuSign::DeviceCode : GpuSign::None);
      if (Sign == GpuSign::Kernel)
        KernelEnd = afterKernel(Rest).begin();
      // A template is judged where it is used, and that is hidden too.
      if (Sign == GpuSign::Kernel && !Template.empty())
        Words.addHint(Template);
      if (Sign != GpuSign::None)
        add(File, T.Offset, Sign);
    }
  }

  void readDirective(const FileTokens &Spelled, FileID File, unsigned Offset,
                     bool IsDeviceCode) {
    const auto Found =
        llvm::partition_point(Spelled.Directives, [&](const Directive &Each) {
          return Each.Offset < Offset;
        });
    if (Found == Spelled.Directives.end() || Found->Offset != Offset ||
        Found->Operands.empty())
      return;
    if (Found->Keyword == "define")
      readDefinition(File, Found->Operands);
    else if (Found->Keyword == "include")
      readInclude(File, *Found, IsDeviceCode);
  }

  void readDefinition(FileID File, ArrayRef<RawToken> Line) {
    const RawToken &Name = takeFirst(Line);
    if (U.Macro.facts(Name.Text).IsLibraryMacro ||
        llvm::none_of(Line, [&](const RawToken &T) {
          return Words.signOf(T, Line) == GpuSign::Kernel;
        }))
      return;
    Words.addHint(Name.Text);
    if (const MacroInfo *InForce =
            PP.getMacroInfo(PP.getIdentifierInfo(Name.Text));
        InForce && InForce->isUsed() && add(File, Name.Offset, GpuSign::Hint))
      Result.Signs.back().IsForEachFile = true;
  }

  bool isCommonHeader(FileID File) const {
    return llvm::sys::path::stem(Text.Files.lookup(File)) !=
           llvm::sys::path::stem(Parsed.ToParse.File);
  }

  void readInclude(FileID File, const Directive &Include, bool IsDeviceCode) {
    if (llvm::is_contained(CudaHeaders, Include.header()))
      return addLanguage(CudaMacro, File, Include.Offset);
    if (llvm::is_contained(HipHeaders, Include.header()))
      return addLanguage(HipMacro, File, Include.Offset);
    const Nest Around = Places.around(File, Include.Offset);
    if (Includes.empty() && isCommonHeader(File) && isDecidedByMacros(Around) &&
        !Include.header().empty() && !headerOf(Include, File, PP))
      Result.Missing.emplace_back(Include.header(), Around);
    const OptionalFileEntryRef Header =
        isDeadCode(Around) ? std::nullopt : userHeaderOf(Include, File, PP);
    if (!Header || Text.Entered.contains(&Header->getFileEntry()) ||
        !Followed.insert(&Header->getFileEntry()).second)
      return;
    const FileID Added =
        PP.getSourceManager().createFileID(*Header, {}, SrcMgr::C_User);
    if (!isOwn(Added, resolvedPath(Header->getName())))
      return;
    Includes.push_back(Around);
    readPart(Added, 0, UINT_MAX, IsDeviceCode);
    Includes.pop_back();
  }

  void addLanguage(StringRef Macro, FileID File, unsigned Offset) {
    Nest Within;
    for (const Nest &Each : Includes)
      llvm::append_range(Within, Each);
    llvm::append_range(Within, Places.around(File, Offset));
    if (Within.empty() ||
        !WithLanguage.insert({Within.back().Chain.back(), Macro.data()}).second)
      return;
    // A header that was not read has no place in this parse.
    for (IfBranch &Each : Within)
      if (U.Sources.getFileID(Each.Loc) != Outer.first)
        Each.Loc = U.Sources.getComposedLoc(Outer.first, Outer.second);
    Result.Languages.emplace_back(Macro, std::move(Within));
  }

  bool add(FileID File, unsigned Offset, GpuSign Sign) {
    const Nest Around = Places.around(File, Offset);
    GpuSign &Known =
        Signed[{File, Around.empty() ? nullptr : Around.back().Chain.back()}];
    if ((Sign <= Known && Sign != GpuSign::Kernel) || isDeadCode(Around))
      return false;
    Known = Sign;
    SkippedText::Sign Made{U.Sources.getComposedLoc(File, Offset), Sign,
                           Includes.empty() ? Around : Includes.front()};
    Made.FirstSkipped = llvm::count_if(Made.Goal, [&](const IfBranch &Each) {
      return Each.Chain.back()->Offset < Outer.second;
    });
    if (Made.FirstSkipped == Made.Goal.size())
      return false;
    if (!Around.empty())
      Made.Innermost = Around.back();
    Result.Signs.push_back(std::move(Made));
    return true;
  }

  Unit &U;
  Preprocessor &PP;
  Nesting &Places;
  const UserText &Text;
  const Job &Parsed;
  const std::vector<std::string> Libraries;
  KernelWords Words;
  /// Where the skipped range in hand starts.
  std::pair<FileID, unsigned> Outer;
  /// Around each #include from there to the file in hand.
  std::vector<Nest> Includes;
  llvm::DenseSet<FileID> Opened;
  llvm::DenseSet<const FileEntry *> Followed;
  std::map<std::pair<FileID, const Directive *>, GpuSign> Signed;
  std::set<std::pair<const Directive *, const char *>> WithLanguage;
};

} // namespace

SkippedText
readSkippedText(Unit &U, Preprocessor &PP, Nesting &Places,
                const UserText &Text, const Job &Parsed,
                llvm::function_ref<bool(FileID, unsigned)> IsInDeviceCode) {
  if (Text.Skipped.empty())
    return {};
  SkippedTextReader Reader(U, PP, Places, Text, Parsed);
  for (const SourceRange Range : Text.Skipped)
    Reader.read(Range, IsInDeviceCode);
  return std::move(Reader.Result);
}

} // namespace clang::tidy::gpu
