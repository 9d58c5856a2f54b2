#include "checks/analysis/source/Macros.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::tidy::gpu {

bool SpelledDefinition::usesAParameter() const {
  return llvm::any_of(Body, [&](const RawToken &Used) {
    return Used.Text == "__VA_ARGS__" ||
           (Used.isIdentifier() &&
            llvm::any_of(Parameters, [&](const RawToken &Parameter) {
              return Parameter.Text == Used.Text;
            }));
  });
}

const MacroFacts &Macros::facts(StringRef Name) {
  const auto [Entry, IsNew] = Facts.try_emplace(Name);
  if (IsNew)
    Entry->second = Known.lookUpMacro(Name);
  return Entry->second;
}

void Macros::takeForGpuSwitch(StringRef Name) {
  facts(Name);
  Facts[Name].MeansGpuBuild = true;
}

void Macros::takeForDevicePass(StringRef Name) {
  facts(Name);
  Facts[Name].MeansGpuBuild = false;
  Facts[Name].MeansDevicePass = true;
}

SmallVector<FileID> Macros::filesThatMayDefine(StringRef Name) {
  const SourceManager &Sources = PP.getSourceManager();
  const std::string Wanted = ("define " + Name).str();
  SmallVector<FileEntryRef> Files;
  for (const auto &[File, Content] :
       llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()))
    if (!SrcMgr::isSystem(PP.getHeaderSearchInfo().getFileDirFlavor(File)) &&
        Content->getBufferDataIfLoaded().value_or("").contains(Wanted))
      Files.push_back(File);
  // This may load entries, and so change the map.
  SmallVector<FileID> Found;
  for (const FileEntryRef File : Files)
    if (const FileID Read = Sources.translateFile(File); Read.isValid())
      Found.push_back(Read);
  return Found;
}

std::vector<std::string> Macros::forcedIncludes() const {
  std::vector<std::string> All = PP.getPreprocessorOpts().Includes;
  llvm::append_range(All, PP.getPreprocessorOpts().MacroIncludes);
  return All;
}

const MacroInfo *Macros::definitionAt(StringRef Name, SourceLocation Loc) {
  const IdentifierInfo *Identifier = PP.getIdentifierInfo(Name);
  if (!Identifier->hadMacroDefinition() || Loc.isInvalid())
    return nullptr;
  return PP
      .getMacroDefinitionAtLoc(Identifier,
                               PP.getSourceManager().getExpansionLoc(Loc))
      .getMacroInfo();
}

SmallVector<SpelledDefinition, 2>
Macros::definitionsBeside(StringRef Name, SourceLocation InFile) {
  const SourceManager &Sources = PP.getSourceManager();
  const FileID File = Sources.getFileID(InFile);
  SmallVector<SpelledDefinition, 2> Found;
  for (const Directive *Define : Tokens.of(File).Defines.lookup(Name)) {
    const Directive &D = *Define;
    SpelledDefinition Definition{
        Sources.getComposedLoc(File, D.Offset), {}, D.Operands.drop_front()};
    ArrayRef<RawToken> &Body = Definition.Body;
    if (!Body.empty() && Body.front().is(tok::l_paren) &&
        Body.front().Offset == D.Operands.front().endOffset()) {
      Definition.Parameters =
          Body.take_until([](const RawToken &T) { return T.is(tok::r_paren); });
      Body = Body.drop_front(
          std::min(Body.size(), Definition.Parameters.size() + 1));
    }
    Found.push_back(Definition);
  }
  return Found;
}

SmallVector<SpelledDefinition, 2>
Macros::possibleDefinitions(StringRef Name, SourceLocation Loc) {
  const SourceManager &Sources = PP.getSourceManager();
  SmallVector<SpelledDefinition, 2> Found = definitionsBeside(Name, Loc);
  if (const MacroInfo *InForce = definitionAt(Name, Loc);
      InForce && InForce->getDefinitionLoc().isValid() &&
      !Sources.isWrittenInSameFile(InForce->getDefinitionLoc(), Loc))
    llvm::append_range(Found,
                       definitionsBeside(Name, InForce->getDefinitionLoc()));
  return Found;
}

OptionalFileEntryRef Macros::lookUp(const Directive &Include, FileID Includer) {
  const SourceManager &Sources = PP.getSourceManager();
  const OptionalFileEntryRef From = Sources.getFileEntryRefForID(Includer);
  if (!From || Include.Operands.empty())
    return {};
  const StringRef Text = StringRef(Tokens.of(Includer).Text)
                             .slice(Include.Operands.front().Offset,
                                    Include.Operands.back().endOffset());
  return PP.getHeaderSearchInfo().LookupFile(
      Text.drop_front().take_until([](char C) { return C == '"' || C == '>'; }),
      Sources.getComposedLoc(Includer, Include.Offset), Text.starts_with("<"),
      nullptr, nullptr, {{From, From->getDir()}}, nullptr, nullptr, nullptr,
      nullptr, nullptr, nullptr);
}

FileID Macros::fileIncludedBy(const Directive &Include, FileID Includer) {
  const OptionalFileEntryRef Found = lookUp(Include, Includer);
  return Found ? PP.getSourceManager().translateFile(*Found) : FileID();
}

FileID Macros::openUnread(const Directive &Include, FileID Includer) {
  SourceManager &Sources = PP.getSourceManager();
  const OptionalFileEntryRef Found = lookUp(Include, Includer);
  if (!Found || PP.alreadyIncluded(*Found) ||
      SrcMgr::isSystem(PP.getHeaderSearchInfo().getFileDirFlavor(*Found)))
    return {};
  return Sources.getOrCreateFileID(*Found, SrcMgr::C_User);
}

SmallVector<MacroCall, 4> Macros::callsAround(SourceLocation Loc) const {
  const SourceManager &Sources = PP.getSourceManager();
  SmallVector<MacroCall, 4> Calls;
  llvm::SmallDenseSet<FileID, 8> Seen;
  SmallVector<std::pair<SourceLocation, bool>, 8> Pending{{Loc, false}};
  while (!Pending.empty()) {
    const auto [Current, ViaArgument] = Pending.pop_back_val();
    if (!Current.isMacroID() || !Seen.insert(Sources.getFileID(Current)).second)
      continue;
    const SourceLocation Outer =
        Sources.getImmediateExpansionRange(Current).getBegin();
    if (Sources.isMacroArgExpansion(Current)) {
      Pending.push_back({Outer, true});
      Pending.push_back(
          {Sources.getImmediateSpellingLoc(Current), ViaArgument});
      continue;
    }
    const SourceLocation Name = Sources.getSpellingLoc(Outer);
    Calls.push_back(
        {StringRef(Sources.getCharacterData(Name),
                   Lexer::MeasureTokenLength(Name, Sources, PP.getLangOpts()))
             .ltrim("\\\r\n"),
         Outer, Sources.getSpellingLoc(Current), ViaArgument});
    Pending.push_back({Outer, ViaArgument});
  }
  return Calls;
}

} // namespace clang::tidy::gpu
