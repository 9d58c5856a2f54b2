#include "checks/fixes/UnreadSources.h"
#include "checks/fixes/CheckoutSearch.h"
#include "checks/fixes/OtherBuilds.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::tidy::gpu {

/// The first file in which \p IsWanted holds for a token that spells \p Word.
/// The files of this parse and their copies are left out.
static StringRef findUnreadUse(
    Unit &U, StringRef Word,
    llvm::function_ref<bool(const FileTokens &, const RawToken &)> IsWanted) {
  const std::string Main = plainPathOf(U, U.Sources.getMainFileID());
  llvm::StringSet<> Read;
  for (const FileID File : projectFiles(U))
    Read.insert(plainPathOf(U, File));
  for (const StringRef Path :
       searchCheckout(U, llvm::sys::path::parent_path(Main), Checkout::AnyCode)
           .filesNamed(Checkout::AnyCode)) {
    const auto Content =
        U.Sources.getFileManager().getVirtualFileSystem().getBufferForFile(
            Path);
    if (Read.contains(Path) || !Content ||
        !(*Content)->getBuffer().contains(Word) ||
        llvm::any_of(projectFiles(U), [&](FileID File) {
          return U.Sources.getBufferData(File) == (*Content)->getBuffer();
        }))
      continue;
    const auto Text = tokensOfText((*Content)->getBuffer());
    if (llvm::any_of(Text->Tokens, [&](const RawToken &T) {
          return T.Text == Word && IsWanted(*Text, T);
        }))
      return Path;
  }
  return {};
}

/// From the start of its declaration or statement.
static Excerpt wordsBefore(const FileTokens &Text, const RawToken &Name) {
  const ArrayRef<RawToken> Before = Text.before(Name.Offset);
  const auto Start =
      llvm::find_if(llvm::reverse(Before), [&](const RawToken &T) {
        return T.InDirective != Name.InDirective ||
               llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace},
                                  T.Kind);
      });
  return {{}, {Start.base(), Before.end()}};
}

/// `name(...) const {` or `name<float>(...) {`
static bool startsDefinition(const FileTokens &Text, const RawToken &Name) {
  int Depth = 0;
  bool HasParameters = false;
  for (const RawToken &T : Text.from(Name.endOffset())) {
    Depth += T.is(tok::l_paren) - T.is(tok::r_paren);
    HasParameters |= Depth > 0;
    if (Depth < 0 || (Depth == 0 && (T.is(tok::semi) || T.is(tok::l_brace))))
      return Depth == 0 && HasParameters && T.is(tok::l_brace);
  }
  return false;
}

std::optional<Refusal>
objectionToOtherDefinitions(Unit &U, const FunctionDecl &Function) {
  const SourceLocation Declared =
      U.Sources.getFileLoc(Function.getCanonicalDecl()->getLocation());
  const FunctionDecl *Definition = Function.getDefinition();
  if (U.Sources.isInMainFile(Declared) || !Function.getIdentifier() ||
      !Definition)
    return std::nullopt;
  // Whoever reads the header then has that body, and can have no other.
  const bool ComesWithBody = U.Sources.isWrittenInSameFile(
      Declared, U.Sources.getFileLoc(Definition->getLocation()));
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const StringRef Other = findUnreadUse(
      U, Function.getName(), [&](const FileTokens &Text, const RawToken &Name) {
        const Excerpt Head = wordsBefore(Text, Name);
        if (Method && !Head.spells(Method->getParent()->getName()))
          return false;
        return Head.spells("friend") ||
               (startsDefinition(Text, Name) &&
                (!ComesWithBody ||
                 (Function.isTemplated() && Head.spells("template") &&
                  (Head.Tokens.size() < 3 ||
                   Head.Tokens[2].is(tok::greater)))));
      });
  if (Other.empty())
    return std::nullopt;
  return Refusal{Declared, "'" + llvm::sys::path::filename(Other).str() +
                               "' declares '" + shortName(Function) +
                               "' too, and the marker may not suit it"};
}

bool mayBeNamedByIncluder(Unit &U, const CXXMethodDecl &Method) {
  const std::string Main = plainPathOf(U, U.Sources.getMainFileID());
  return !findUnreadUse(
              U, Method.getName(),
              [&](const FileTokens &Text, const RawToken &Name) {
                return &Name != Text.Tokens.data() &&
                       Text.before(Name.Offset).back().is(tok::coloncolon) &&
                       llvm::any_of(Text.Directives, [&](const Directive &D) {
                         return D.Keyword == "include" && !D.Operands.empty() &&
                                D.Operands.front().Text.contains(
                                    llvm::sys::path::filename(Main));
                       });
              })
              .empty();
}

} // namespace clang::tidy::gpu
