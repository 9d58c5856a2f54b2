#include "checks/fixes/UnreadSources.h"
#include "checks/analysis/source/Condition.h"
#include "checks/fixes/CheckoutSearch.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/support/LLVMVersions.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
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

/// The first unread file with an #if, among those that may be compiled
/// together with \p Header.
static std::string findSwitchBeside(Unit &U, StringRef Header) {
  struct Outlines {
    /// By the files' names.
    llvm::StringMap<SmallVector<std::string, 0>> Includes, Includers;
    llvm::StringSet<> Switched;
  };
  const Outlines &All = U.once([&] {
    Outlines Found;
    const auto Add = [&](StringRef Path, const FileTokens &Text, bool IsRead) {
      const StringRef Name = llvm::sys::path::filename(Path);
      for (const Directive &D : Text.Directives)
        if (const StringRef Other = D.fileName(); !Other.empty()) {
          Found.Includes[Name].emplace_back(Other);
          Found.Includers[Other].emplace_back(Name);
        }
      if (!IsRead &&
          Text.Conditionals.size() > (includeGuardOf(Text) ? 1U : 0U))
        Found.Switched.insert(Name);
    };
    for (const FileID File : projectFiles(U))
      Add(plainPathOf(U, File), U.Tokens.of(File), true);
    for (const auto &[Path, Content] : unreadCode(U).Files)
      Add(Path, *tokensOfText(Content->getBuffer()), false);
    return Found;
  });
  llvm::SetVector<StringRef> Reached;
  Reached.insert(llvm::sys::path::filename(Header));
  for (const auto *Edges : {&All.Includers, &All.Includes})
    for (size_t Next = 0; Next < Reached.size(); ++Next)
      if (const auto Found = Edges->find(Reached[Next]); Found != Edges->end())
        insertAll(Reached, Found->second);
  for (const StringRef Name : Reached)
    if (All.Switched.contains(Name))
      return "'" + Name.str() + "'";
  return {};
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
  const auto Declares = [&](const FileTokens &Text, const RawToken &Name) {
    const Excerpt Head = wordsBefore(Text, Name);
    const bool Specialises =
        Function.isTemplated() && Head.spells("template") &&
        (Head.Tokens.size() < 3 || Head.Tokens[2].is(tok::greater));
    return (!Method || Head.spells(Method->getParent()->getName())) &&
           (Head.spells("friend") ||
            ((!ComesWithBody || Specialises) && startsDefinition(Text, Name)));
  };
  const std::string Other = findUnreadUse(
      U, Function.getIdentifier() ? Function.getName() : "operator", Declares);
  if (!Other.empty())
    return Refusal{Declared, Other + " declares '" + shortName(Function) +
                                 "' too, and the marker may not suit it"};
  // A definition can be spelled in any way, and a trial parse finds them all
  // unless an #if hides them.
  const std::string Switched =
      ComesWithBody
          ? ""
          : findSwitchBeside(U, plainPathOf(U, U.Sources.getFileID(Declared)));
  if (!Switched.empty())
    return Refusal{Declared, "an #if in " + Switched +
                                 " may hide another definition of '" +
                                 shortName(Function) + "'"};
  return std::nullopt;
}

bool mayBeIncluded(Unit &U, const CXXRecordDecl &Class) {
  const std::string Main = plainPathOf(U, U.Sources.getMainFileID());
  const StringRef Name = llvm::sys::path::filename(Main);
  return !unreadCode(U).IsWhole ||
         llvm::any_of(unreadCode(U).Files, [&](const auto &Each) {
           const StringRef Content = Each.second->getBuffer();
           const bool NamesClass = Content.contains(Class.getName());
           if (!NamesClass && !Content.contains(Name))
             return false;
           const auto Text = tokensOfText(Content);
           return llvm::any_of(Text->Directives, [&](const Directive &D) {
             return D.fileName() == Name ||
                    (NamesClass && D.Keyword == "include" &&
                     D.header().empty());
           });
         });
}

} // namespace clang::tidy::gpu
