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

using TokenTest =
    llvm::function_ref<bool(const FileTokens &, const RawToken &)>;

static bool spellsWith(const FileTokens &Text, StringRef Word,
                       TokenTest IsWanted) {
  return llvm::any_of(Text.Tokens, [&](const RawToken &T) {
    return T.Text == Word && IsWanted(Text, T);
  });
}

/// What a message calls the first such file in which \p IsWanted holds for a
/// token that spells \p Word; empty if there is none.
static std::string findUnreadUse(Unit &U, StringRef Word, TokenTest IsWanted) {
  for (const auto &[Path, Content] : unreadCode(U).Files)
    if (Content->getBuffer().contains(Word) &&
        spellsWith(*tokensOfText(Content->getBuffer()), Word, IsWanted))
      return "'" + llvm::sys::path::filename(Path).str() + "'";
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

static bool isMacro(Unit &U, const FileTokens &Text, StringRef Word) {
  return Text.Defines.contains(Word) || isDefinedAsMacro(U, Word) ||
         llvm::any_of(unreadCode(U).Files, [&](const auto &Each) {
           return Each.second->getBuffer().contains(("define " + Word).str());
         });
}

/// `DEFINE_TERM(source) {` or `double (source)(double x) {`
static bool isWrappedName(Unit &U, const FileTokens &Text, const Excerpt &Head,
                          const RawToken &Name) {
  const ArrayRef<RawToken> After = Text.from(Name.endOffset());
  if (Head.Tokens.empty() || After.size() < 2 ||
      !llvm::is_contained({tok::r_paren, tok::comma}, After[0].Kind) ||
      !llvm::is_contained({tok::l_paren, tok::comma, tok::coloncolon},
                          Head.Tokens.back().Kind))
    return false;
  return (After[0].is(tok::r_paren) && After[1].is(tok::l_paren)) ||
         llvm::any_of(Head.Tokens.drop_back(), [&](const RawToken &T) {
           return T.isIdentifier() && (&T)[1].is(tok::l_paren) &&
                  isMacro(U, Text, T.Text);
         });
}

/// The word before `::` may be an alias or a macro, unless it names a class.
static bool mayBeOfClass(Unit &U, const Excerpt &Head,
                         const CXXRecordDecl &Class) {
  if (Head.spells(Class.getName()))
    return true;
  if (Head.Tokens.size() < 2 || !Head.Tokens.back().is(tok::coloncolon))
    return false;
  const RawToken *Scope = &Head.Tokens.back() - 1;
  for (int Depth = 0;
       Scope != Head.Tokens.begin() && (Depth > 0 || !Scope->isIdentifier());
       --Scope)
    Depth += Scope->is(tok::greater) + 2 * Scope->is(tok::greatergreater) -
             Scope->is(tok::less);
  const auto Declares = [](const FileTokens &Text, const RawToken &Name) {
    return &Name != Text.Tokens.data() &&
           llvm::is_contained({"class", "struct"}, (&Name)[-1].Text);
  };
  return llvm::none_of(projectFiles(U),
                       [&](FileID File) {
                         return spellsWith(U.Tokens.of(File), Scope->Text,
                                           Declares);
                       }) &&
         findUnreadUse(U, Scope->Text, Declares).empty();
}

std::optional<Refusal>
objectionToOtherDefinitions(Unit &U, const FunctionDecl &Function) {
  const SourceLocation Declared =
      U.Sources.getFileLoc(Function.getCanonicalDecl()->getLocation());
  const FunctionDecl *Definition = Function.getDefinition();
  if (U.Sources.isInMainFile(Declared) || !Definition)
    return std::nullopt;
  // Whoever reads the header then has that body, and can have no other.
  const bool ComesWithBody = U.Sources.isWrittenInSameFile(
      Declared, U.Sources.getFileLoc(Definition->getLocation()));
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const bool IsNamedAsClass =
      isa<CXXConstructorDecl, CXXDestructorDecl>(Function);
  const auto Declares = [&](const FileTokens &Text, const RawToken &Name) {
    Excerpt Head = wordsBefore(Text, Name);
    if (!Head.Tokens.empty() && Head.Tokens.back().is(tok::tilde))
      Head.Tokens = Head.Tokens.drop_back();
    if (!ComesWithBody && !IsNamedAsClass && isWrappedName(U, Text, Head, Name))
      return true;
    const bool Specialises =
        Function.isTemplated() && Head.spells("template") &&
        (Head.Tokens.size() < 3 || Head.Tokens[2].is(tok::greater));
    return (Head.spells("friend") || ((!ComesWithBody || Specialises) &&
                                      startsDefinition(Text, Name))) &&
           (!Method || mayBeOfClass(U, Head, *Method->getParent()));
  };
  const std::string Other =
      findUnreadUse(U,
                    Function.getIdentifier() ? Function.getName()
                    : IsNamedAsClass         ? Method->getParent()->getName()
                                             : "operator",
                    Declares);
  if (Other.empty())
    return std::nullopt;
  return Refusal{Declared, Other + " declares '" + shortName(Function) +
                               "' too, and the marker may not suit it"};
}

bool mayBeIncluded(Unit &U) {
  return U.once([&] {
    const std::string Main = plainPathOf(U, U.Sources.getMainFileID());
    const StringRef Name = llvm::sys::path::filename(Main);
    return !unreadCode(U).IsWhole ||
           llvm::any_of(unreadCode(U).Files, [&](const auto &Each) {
             const StringRef Content = Each.second->getBuffer();
             if (!Content.contains(Name))
               return false;
             const auto Text = tokensOfText(Content);
             return llvm::any_of(Text->Directives, [&](const Directive &D) {
               return D.fileName() == Name;
             });
           });
  });
}

} // namespace clang::tidy::gpu
