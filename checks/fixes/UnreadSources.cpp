#include "checks/fixes/UnreadSources.h"
#include "checks/fixes/CheckoutSearch.h"
#include "checks/fixes/OtherBuilds.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::tidy::gpu {

namespace {

struct UnreadCode {
  std::vector<std::pair<StringRef, std::unique_ptr<llvm::MemoryBuffer>>> Files;
  bool IsWhole = false;
};

} // namespace

/// Of the checkout, less the files of this parse and their copies.
static const UnreadCode &unreadCode(Unit &U) {
  return U.once([&] {
    llvm::DenseSet<StringRef> Parsed;
    for (const FileID File : projectFiles(U))
      Parsed.insert(U.Sources.getBufferData(File));
    const std::string Main = plainPathOf(U, U.Sources.getMainFileID());
    const Checkout &Around = searchCheckout(
        U, llvm::sys::path::parent_path(Main), Checkout::AnyCode);
    UnreadCode Found{{}, Around.isWhole()};
    for (const StringRef Path : Around.filesNamed(Checkout::AnyCode))
      if (auto Content = U.Sources.getFileManager()
                             .getVirtualFileSystem()
                             .getBufferForFile(Path);
          Content && !Parsed.contains((*Content)->getBuffer()))
        Found.Files.emplace_back(Path, std::move(*Content));
    return Found;
  });
}

/// What a message calls the first such file in which \p IsWanted holds for a
/// token that spells \p Word; empty if there is none.
static std::string findUnreadUse(
    Unit &U, StringRef Word,
    llvm::function_ref<bool(const FileTokens &, const RawToken &)> IsWanted) {
  for (const auto &[Path, Content] : unreadCode(U).Files) {
    if (!Content->getBuffer().contains(Word))
      continue;
    const auto Text = tokensOfText(Content->getBuffer());
    if (llvm::any_of(Text->Tokens, [&](const RawToken &T) {
          return T.Text == Word && IsWanted(*Text, T);
        }))
      return "'" + llvm::sys::path::filename(Path).str() + "'";
  }
  return unreadCode(U).IsWhole ? "" : "a file beyond those searched";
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
  const std::string Other = findUnreadUse(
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
  return Refusal{Declared, Other + " declares '" + shortName(Function) +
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
