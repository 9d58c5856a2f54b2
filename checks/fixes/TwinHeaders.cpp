#include "checks/fixes/TwinHeaders.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/support/Checkout.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::tidy::gpu {

static std::string plainPathOf(Unit &U, FileID File) {
  SmallString<256> Path(
      U.Sources.getFilename(U.Sources.getLocForStartOfFile(File)));
  U.Sources.getFileManager().makeAbsolutePath(Path);
  llvm::sys::path::remove_dots(Path, true);
  return std::string(Path);
}

namespace {

enum class Choice : uint8_t { Fixed, Configured, Twin };

struct Search {
  llvm::MapVector<FileID, Choice> Choices;
  NamesSought Sought;
  bool IsWhole = true;
};
struct KeptSearch : std::optional<Search> {};

/// Goes by the text, since headers that sources share are read on their behalf
/// and by other names.
class TwinSearch {
public:
  explicit TwinSearch(Unit &U)
      : U(U), Main(U.Sources.getMainFileID()),
        Folder(llvm::sys::path::parent_path(plainPathOf(U, Main))),
        Files(Checkout::rootAround(Folder)) {}

  Search run() {
    Pending.push_back(Main);
    for (const FileID File : projectFiles(U))
      if (isForced(File)) {
        Choices[File] = Choice::Configured;
        Pending.push_back(File);
      }
    while (!Pending.empty()) {
      const FileID Includer = Pending.pop_back_val();
      for (const Directive &D : U.Tokens.of(Includer).Directives)
        if (D.Keyword == "include" && !D.Operands.empty())
          follow(D, Includer);
    }
    return {std::move(Choices), std::move(Sought), IsWhole};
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

  void follow(const Directive &Include, FileID Includer) {
    const StringRef Text = StringRef(U.Tokens.of(Includer).Text)
                               .slice(Include.Operands.front().Offset,
                                      Include.Operands.back().endOffset());
    const StringRef Spelled = Text.trim("\"<>");
    const StringRef Name = llvm::sys::path::filename(Spelled);
    Sought[Folder + "/" + Name.str()] = Files.digestOf(Name);
    const FileID Header = Files.isWhole() && Files.filesNamed(Name).empty()
                              ? FileID()
                              : U.Macro.fileIncludedBy(Include, Includer);
    if (Header.isInvalid() ||
        U.Sources.isInSystemHeader(U.Sources.getLocForStartOfFile(Header)))
      return;
    if (Choices.insert({Header, Choice::Fixed}).second)
      Pending.push_back(Header);
    // Every build finds in quotes what lies beside the includer.
    if (Text.starts_with("\"") && !HasCopies.contains(Includer) &&
        plainPathOf(U, Header) == beside(Includer, Spelled))
      return;
    IsWhole &= Files.isWhole();
    const std::string Ending =
        ("/" + (Spelled.starts_with(".") ? Name : Spelled)).str();
    for (const StringRef Other : Files.filesNamed(Name)) {
      const bool IsTemplate = Other.ends_with(".in");
      if (!(IsTemplate || Other.ends_with(Ending)) || isRead(Other))
        continue;
      HasCopies.insert(Header);
      const auto Content =
          U.Sources.getFileManager().getVirtualFileSystem().getBufferForFile(
              Other);
      if (Content && (*Content)->getBuffer() != U.Sources.getBufferData(Header))
        Choices[Header] = std::max(
            Choices[Header], IsTemplate ? Choice::Configured : Choice::Twin);
    }
  }

  /// The header itself, or one that it forwards to.
  bool isRead(StringRef Path) const {
    const OptionalFileEntryRef File =
        U.Sources.getFileManager().getOptionalFileRef(Path);
    return File && U.Sources.translateFile(*File).isValid();
  }

  std::string beside(FileID File, StringRef Name) const {
    SmallString<256> Path(llvm::sys::path::parent_path(plainPathOf(U, File)));
    llvm::sys::path::append(Path, Name);
    llvm::sys::path::remove_dots(Path, true);
    return std::string(Path);
  }

  Unit &U;
  const FileID Main;
  const std::string Folder;
  const Checkout Files;
  NamesSought Sought;
  bool IsWhole = true;
  llvm::MapVector<FileID, Choice> Choices;
  /// Even a copy of the same text has other neighbours.
  llvm::DenseSet<FileID> HasCopies;
  SmallVector<FileID> Pending;
};

} // namespace

static const Search &searchForTwins(Unit &U) {
  KeptSearch &Known = U.memo<KeptSearch>();
  return Known ? *Known : Known.emplace(TwinSearch(U).run());
}

NamesSought namesSoughtInCheckout(Unit &U) {
  const KeptSearch &Known = U.memo<KeptSearch>();
  return Known ? Known->Sought : NamesSought();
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
      return Refusal{Loc,
                     "another build may include another '" +
                         llvm::sys::path::filename(plainPathOf(U, File)).str() +
                         "' of this checkout"};
  return std::nullopt;
}

} // namespace clang::tidy::gpu
