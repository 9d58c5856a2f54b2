#include "tool/gpu-tidy/run/branches/SkippedIncludes.h"
#include "clang/Lex/HeaderSearch.h"

namespace clang::tidy::gpu {

OptionalFileEntryRef headerOf(const Directive &Include, FileID In,
                              Preprocessor &PP) {
  const StringRef Name = Include.header();
  const OptionalFileEntryRef Includer =
      PP.getSourceManager().getFileEntryRefForID(In);
  if (Name.empty() || !Includer)
    return std::nullopt;
  HeaderSearch &Search = PP.getHeaderSearchInfo();
  ConstSearchDirIterator Folder = nullptr;
  const std::pair<OptionalFileEntryRef, DirectoryEntryRef> From{
      Includer, Includer->getDir()};
  return Search.LookupFile(Name, {}, Include.Operands.front().is(tok::less),
                           nullptr, &Folder, From, nullptr, nullptr, nullptr,
                           nullptr, nullptr, nullptr);
}

OptionalFileEntryRef userHeaderOf(const Directive &Include, FileID In,
                                  Preprocessor &PP) {
  const OptionalFileEntryRef Found = headerOf(Include, In, PP);
  if (!Found ||
      SrcMgr::isSystem(PP.getHeaderSearchInfo().getFileDirFlavor(*Found)))
    return std::nullopt;
  return Found;
}

void lookUpSkippedIncludes(Preprocessor &PP, ArrayRef<SourceRange> Skipped,
                           llvm::DenseSet<const FileEntry *> Known) {
  SourceManager &Sources = PP.getSourceManager();
  SourceTokens Tokens(Sources, PP.getLangOpts());
  for (SmallVector<SourceRange> Pending(Skipped); !Pending.empty();) {
    const SourceRange Range = Pending.pop_back_val();
    const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
    const unsigned End = Sources.getFileOffset(Range.getEnd());
    for (const Directive &Each : Tokens.of(File).Directives) {
      if (Each.Offset < Begin || Each.Offset >= End)
        continue;
      if (const OptionalFileEntryRef Header = userHeaderOf(Each, File, PP);
          Header && Known.insert(&Header->getFileEntry()).second) {
        const FileID Added = Sources.createFileID(*Header, {}, SrcMgr::C_User);
        Pending.emplace_back(Sources.getLocForStartOfFile(Added),
                             Sources.getLocForEndOfFile(Added));
      }
    }
  }
}

} // namespace clang::tidy::gpu
