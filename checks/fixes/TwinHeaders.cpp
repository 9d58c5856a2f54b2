#include "checks/fixes/TwinHeaders.h"
#include "checks/fixes/CheckoutSearch.h"
#include "checks/fixes/OtherBuilds.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::tidy::gpu {

static bool hasOnlyDirectives(const FileTokens &Text) {
  return llvm::all_of(Text.Tokens, std::mem_fn(&RawToken::InDirective));
}

/// An alias changes what other files' words mean.
static bool givesAliases(const FileTokens &Text) {
  const Excerpt All{{}, Text.Tokens};
  return All.spells("using") || All.spells("typedef") ||
         (All.spells("namespace") && All.spells("="));
}

/// Whether a build fills in only macros, strings and the values of constants,
/// which are judged where they are used. Not so in `using Real = @REAL@;`.
static bool leavesOnlyValuesOpen(StringRef Template) {
  const auto Text = tokensOfText(Template);
  const auto IsOpen = [](const RawToken &T) {
    return T.Text.starts_with("@") || T.Text.starts_with("$");
  };
  bool IsConstant = false, IsValue = false;
  for (const RawToken &T : Text->Tokens) {
    if (T.InDirective)
      continue;
    if (IsOpen(T) && !IsValue)
      return false;
    IsConstant = !T.is(tok::semi) &&
                 (IsConstant || T.Text == "const" || T.Text == "constexpr");
    IsValue = IsConstant && (IsValue || T.is(tok::equal));
  }
  return llvm::none_of(Text->Directives, [](const Directive &D) {
    return D.Keyword == "include" &&
           llvm::any_of(D.Operands, [](const RawToken &T) {
             return T.Text.find_first_of("@$") != StringRef::npos;
           });
  });
}

namespace {

enum class Choice : uint8_t { Fixed, Configured, Twin };

struct Search {
  llvm::MapVector<FileID, Choice> Choices;
  bool IsWhole = true;
};
/// Goes by the text, since headers that sources share are read on their behalf
/// and by other names.
class TwinSearch {
public:
  explicit TwinSearch(Unit &U)
      : U(U), Main(U.Sources.getMainFileID()),
        Folder(llvm::sys::path::parent_path(plainPathOf(U, Main))) {}

  Search run() {
    followAll(Main, Choice::Fixed);
    for (const FileID File : projectFiles(U))
      if (isForced(File)) {
        Found.Choices[File] =
            givesAliases(U.Tokens.of(File)) ? Choice::Twin : Choice::Configured;
        followAll(File, Choice::Configured);
      }
    return std::move(Found);
  }

private:
  /// What gpu-tidy forces in for nvcc's sake is on no disk.
  bool isForced(FileID File) const {
    const std::string Path = plainPathOf(U, File);
    return llvm::any_of(U.Macro.forcedIncludes(),
                        [&](StringRef Each) {
                          return llvm::sys::path::filename(Each) ==
                                 llvm::sys::path::filename(Path);
                        }) &&
           llvm::sys::fs::exists(Path);
  }

  /// \p Least is for the headers that are first met on the way.
  void followAll(FileID Start, Choice Least) {
    for (SmallVector<FileID> Pending{Start}; !Pending.empty();) {
      const FileID Includer = Pending.pop_back_val();
      for (const Directive &D : U.Tokens.of(Includer).Directives) {
        const FileID Header = D.Keyword == "include" && !D.Operands.empty()
                                  ? U.Macro.fileIncludedBy(D, Includer)
                                  : FileID();
        const std::optional<Choice> Kind =
            Header.isValid() ? judge(D, Includer, Header) : std::nullopt;
        if (!Kind)
          continue;
        const auto [Entry, IsNew] = Found.Choices.insert({Header, Least});
        Entry->second = std::max(Entry->second, *Kind);
        if (IsNew && !isSystem(Header))
          Pending.push_back(Header);
      }
    }
  }

  /// None for a header that has nothing to do with the checkout.
  std::optional<Choice> judge(const Directive &Include, FileID Includer,
                              FileID Header) {
    const StringRef Text = StringRef(U.Tokens.of(Includer).Text)
                               .slice(Include.Operands.front().Offset,
                                      Include.Operands.back().endOffset());
    const StringRef Spelled = Text.trim("\"<>");
    const std::string Path = plainPathOf(U, Header);
    const StringRef Around = folderAround(Path),
                    Root = Checkout::rootFor(Around);
    if (isSystem(Header) &&
        (Text.starts_with("<") || !StringRef(Path).starts_with(Root) ||
         isLibrarys(Header)))
      return std::nullopt;
    const StringRef Name = llvm::sys::path::filename(Spelled);
    const Checkout &Files = searchCheckout(U, Around, Name);
    Found.IsWhole &= Files.isWhole();
    if (Files.filesNamed(Name).empty())
      return std::nullopt;
    const std::string Ending =
        joined("/", Spelled.starts_with(".") ? Name : Spelled);
    // Every build finds in quotes what lies beside the includer.
    const bool IsBeside =
        Text.starts_with("\"") && !HasCopies.contains(Includer) &&
        Path == joined(llvm::sys::path::parent_path(plainPathOf(U, Includer)),
                       Spelled);
    Choice Kind = Choice::Fixed;
    for (const StringRef Other : Files.filesNamed(Name))
      if (const bool IsTemplate = llvm::sys::path::filename(Other) != Name;
          IsTemplate || (!IsBeside && Other.ends_with(Ending)))
        Kind = std::max(Kind, compare(Header, Other, IsTemplate));
    return Kind;
  }

  Choice compare(FileID Header, StringRef Other, bool IsTemplate) {
    FileManager &Files = U.Sources.getFileManager();
    const OptionalFileEntryRef File = Files.getOptionalFileRef(Other);
    const FileID Read = File ? U.Sources.translateFile(*File) : FileID();
    // The header itself, or one that it does nothing but forward to.
    if (!File || File == U.Sources.getFileEntryRefForID(Header) ||
        (Read.isValid() && hasOnlyDirectives(U.Tokens.of(Header))))
      return Choice::Fixed;
    HasCopies.insert(Header);
    const auto Content = Files.getVirtualFileSystem().getBufferForFile(Other);
    if (!Content || (*Content)->getBuffer() == U.Sources.getBufferData(Header))
      return Choice::Fixed;
    return IsTemplate && leavesOnlyValuesOpen((*Content)->getBuffer())
               ? Choice::Configured
               : Choice::Twin;
  }

  /// The source's folder or, as for a submodule, the one further out that holds
  /// the header too, if that is in a checkout.
  StringRef folderAround(StringRef Header) const {
    StringRef Common = Folder;
    while (!Common.empty() && !Header.starts_with((Common + "/").str()))
      Common = llvm::sys::path::parent_path(Common);
    return Checkout::rootAround(Common).empty() ? StringRef(Folder) : Common;
  }

  /// It opens a described library's namespace, or only gathers other headers.
  bool isLibrarys(FileID Header) const {
    const FileTokens &Text = U.Tokens.of(Header);
    return hasOnlyDirectives(Text) ||
           std::adjacent_find(
               Text.Tokens.begin(), Text.Tokens.end(),
               [&](const RawToken &First, const RawToken &Name) {
                 return First.Text == "namespace" &&
                        U.Name.ofText((Name.Text + "::").str()).Library;
               }) != Text.Tokens.end();
  }

  bool isSystem(FileID File) const {
    return U.Sources.isInSystemHeader(U.Sources.getLocForStartOfFile(File));
  }

  static std::string joined(StringRef Start, StringRef Rest) {
    SmallString<256> Path(Start);
    llvm::sys::path::append(Path, Rest);
    llvm::sys::path::remove_dots(Path, true);
    return std::string(Path);
  }

  Unit &U;
  const FileID Main;
  const std::string Folder;
  Search Found;
  /// Even a copy of the same text has other neighbours.
  llvm::DenseSet<FileID> HasCopies;
};

} // namespace

static const Search &searchForTwins(Unit &U) {
  return U.once([&] { return TwinSearch(U).run(); });
}

bool isInPickedHeader(Unit &U, SourceLocation Loc) {
  return Loc.isValid() && !U.Sources.isInSystemHeader(Loc) &&
         searchForTwins(U).Choices.lookup(
             U.Sources.getFileID(U.Sources.getFileLoc(Loc))) != Choice::Fixed;
}

bool includesPickedHeader(Unit &U) {
  return llvm::any_of(searchForTwins(U).Choices, [](const auto &Each) {
    return Each.second != Choice::Fixed;
  });
}

std::optional<Refusal> objectionToTwinHeaders(Unit &U, SourceLocation Loc) {
  if (!searchForTwins(U).IsWhole)
    return Refusal{Loc, "the checkout has too many files to search for other "
                        "versions of this file's headers"};
  for (const auto &[File, Kind] : searchForTwins(U).Choices)
    if (Kind == Choice::Twin)
      return Refusal{
          Loc, "another build may have another '" +
                   llvm::sys::path::filename(plainPathOf(U, File)).str() + "'"};
  return std::nullopt;
}

} // namespace clang::tidy::gpu
