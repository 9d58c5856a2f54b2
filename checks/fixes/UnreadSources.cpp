#include "checks/fixes/UnreadSources.h"
#include "checks/analysis/source/Condition.h"
#include "checks/fixes/CheckoutSearch.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/support/FileKinds.h"
#include "checks/support/LLVMVersions.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::tidy::gpu {

namespace {

struct UnreadFile {
  StringRef Path;
  std::unique_ptr<llvm::MemoryBuffer> Content;
  /// Of the lines that start with a `#`, which are quick to find.
  std::shared_ptr<const FileTokens> Outline;

  StringRef name() const { return llvm::sys::path::filename(Path); }
  bool contains(StringRef Word) const {
    return Content->getBuffer().contains(Word);
  }
  bool hasSwitch() const {
    return Outline->Conditionals.size() > (includeGuardOf(*Outline) ? 1U : 0U);
  }
};

struct UnreadCode {
  std::vector<UnreadFile> Files;
  bool IsWhole = false;
};

} // namespace

static std::shared_ptr<const FileTokens> outlineOf(StringRef Text) {
  std::string Kept;
  Text.consume_front("\xEF\xBB\xBF");
  for (const StringRef Line : llvm::split(Text, '\n'))
    if (Line.ltrim().starts_with("#"))
      (Kept += Line.rtrim("\\\r").split("/*").first) += '\n';
  return tokensOfText(Kept);
}

/// The checkout's code and whatever that includes, less the files of this parse
/// and their copies.
static const UnreadCode &unreadCode(Unit &U) {
  return U.once([&] {
    const std::string Main = plainPathOf(U, U.Sources.getMainFileID());
    llvm::SetVector<StringRef> Paths;
    const auto Seek = [&](StringRef Name) -> const Checkout & {
      const Checkout &Around =
          searchCheckout(U, llvm::sys::path::parent_path(Main), Name);
      insertAll(Paths, Around.filesNamed(Name));
      return Around;
    };
    const auto SeekIncluded = [&](const FileTokens &Text) {
      for (const Directive &D : Text.Directives)
        if (const StringRef Name = llvm::sys::path::filename(D.header());
            Name.contains('.') && !isHeaderFile(Name) && !isSourceFile(Name))
          Seek(Name);
    };
    UnreadCode Found{{}, Seek(Checkout::AnyCode).isWhole()};
    llvm::DenseSet<StringRef> Parsed;
    for (const FileID File : projectFiles(U)) {
      if (File == U.Sources.getMainFileID() ||
          U.Sources.getIncludeLoc(File).isValid())
        Parsed.insert(U.Sources.getBufferData(File));
      SeekIncluded(U.Tokens.of(File));
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (size_t Next = 0; Next < Paths.size(); ++Next)
      if (auto Content = U.Sources.getFileManager()
                             .getVirtualFileSystem()
                             .getBufferForFile(Paths[Next]);
          Content && !Parsed.contains((*Content)->getBuffer())) {
        const auto Outline = outlineOf((*Content)->getBuffer());
        Found.Files.push_back({Paths[Next], std::move(*Content), Outline});
        SeekIncluded(*Outline);
      }
    return Found;
  });
}

/// What a message calls the first such file in which \p IsWanted holds for a
/// token that spells \p Word; empty if there is none.
static std::string findUnreadUse(
    Unit &U, StringRef Word,
    llvm::function_ref<bool(const FileTokens &, const RawToken &)> IsWanted) {
  for (const UnreadFile &Each : unreadCode(U).Files) {
    if (!Each.contains(Word))
      continue;
    const auto Text = tokensOfText(Each.Content->getBuffer());
    if (llvm::any_of(Text->Tokens, [&](const RawToken &T) {
          return T.Text == Word && IsWanted(*Text, T);
        }))
      return "'" + Each.name().str() + "'";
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

/// The names of the files that may be compiled together with \p Header.
static llvm::SetVector<StringRef> compiledWith(Unit &U, StringRef Header) {
  using Edges = llvm::StringMap<SmallVector<std::string, 0>>;
  const auto &UpThenDown = U.once([&] {
    std::array<Edges, 2> Found;
    const auto Add = [&](StringRef Path, const FileTokens &Text) {
      const StringRef Name = llvm::sys::path::filename(Path);
      for (const Directive &D : Text.Directives)
        if (const StringRef Other = D.fileName(); !Other.empty()) {
          Found[0][Other].emplace_back(Name);
          Found[1][Name].emplace_back(Other);
        }
    };
    for (const FileID File : projectFiles(U))
      Add(plainPathOf(U, File), U.Tokens.of(File));
    for (const UnreadFile &Each : unreadCode(U).Files)
      Add(Each.Path, *Each.Outline);
    return Found;
  });
  llvm::SetVector<StringRef> Reached;
  Reached.insert(llvm::sys::path::filename(Header));
  for (const Edges &Way : UpThenDown)
    for (size_t Next = 0; Next < Reached.size(); ++Next)
      if (const auto Found = Way.find(Reached[Next]); Found != Way.end())
        insertAll(Reached, Found->second);
  return Reached;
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
  const StringRef Word =
      Function.getIdentifier() ? Function.getName() : "operator";
  const std::string Other = findUnreadUse(U, Word, Declares);
  if (!Other.empty())
    return Refusal{Declared, Other + " declares '" + shortName(Function) +
                                 "' too, and the marker may not suit it"};
  // A definition can be spelled in any way, and a trial parse finds them all
  // unless an #if hides them.
  if (ComesWithBody && !Function.isTemplated())
    return std::nullopt;
  const std::string Header = plainPathOf(U, U.Sources.getFileID(Declared));
  const llvm::SetVector<StringRef> Beside = compiledWith(U, Header);
  for (const UnreadFile &Each : unreadCode(U).Files)
    if (Each.hasSwitch() && Beside.contains(Each.name()) &&
        (!ComesWithBody || Each.contains(Word)))
      return Refusal{Declared, "an #if in '" + Each.name().str() +
                                   "' may hide another definition of '" +
                                   shortName(Function) + "'"};
  return std::nullopt;
}

bool mayServeOtherSource(Unit &U, const CXXMethodDecl &Method) {
  const CXXRecordDecl &Class = *Method.getParent();
  const std::string Main = plainPathOf(U, U.Sources.getMainFileID());
  const StringRef Name = llvm::sys::path::filename(Main);
  const auto MayInclude = [&](const UnreadFile &Each) {
    return llvm::any_of(Each.Outline->Directives, [&](const Directive &D) {
      // `#include PROBLEM`, or `#include "@PROBLEM@"` in a template.
      const bool IsComputed = D.Keyword.starts_with("include") &&
                              (D.header().empty() || D.header().contains('@'));
      return D.fileName() == Name ||
             (IsComputed && Each.contains(Class.getName()));
    });
  };
  const auto MayRepeatClass = [&](const UnreadFile &Each) {
    return Method.isExternallyVisible() &&
           !Method.getMostRecentDecl()->isInlined() &&
           Each.contains(Class.getName()) && Each.contains(Method.getName());
  };
  return !unreadCode(U).IsWhole ||
         llvm::any_of(unreadCode(U).Files, MayInclude) ||
         llvm::any_of(unreadCode(U).Files, MayRepeatClass);
}

} // namespace clang::tidy::gpu
