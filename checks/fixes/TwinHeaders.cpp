#include "checks/fixes/TwinHeaders.h"
#include "clang/Basic/FileManager.h"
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

/// Outside a checkout, the source's own folder.
static std::string rootAround(StringRef Source) {
  namespace path = llvm::sys::path;
  for (StringRef Folder = path::parent_path(Source); !Folder.empty();
       Folder = path::parent_path(Folder))
    if (llvm::sys::fs::exists(Folder + "/.git"))
      return Folder.str();
  return path::parent_path(Source).str();
}

/// By their names, in which `config.h.in` counts as `config.h`.
static llvm::StringMap<std::vector<std::string>> filesUnder(StringRef Root) {
  constexpr size_t MaxEntries = 200'000;
  llvm::StringMap<std::vector<std::string>> Found;
  std::error_code Problem;
  size_t Count = 0;
  for (llvm::sys::fs::recursive_directory_iterator Each(Root, Problem, false),
       End;
       Each != End && ++Count < MaxEntries; Each.increment(Problem)) {
    StringRef Name = llvm::sys::path::filename(Each->path());
    if (Each->type() != llvm::sys::fs::file_type::directory_file) {
      Name.consume_back(".in");
      Found[Name].push_back(Each->path());
    } else if (Name.starts_with(".") ||
               llvm::sys::fs::exists(Each->path() + "/CMakeCache.txt")) {
      Each.no_push();
    }
  }
  return Found;
}

namespace {

class HeaderJudge {
public:
  bool isPicked(Unit &U, FileID Header) {
    if (const auto Known = Picked.find(Header); Known != Picked.end())
      return Known->second;
    return Picked[Header] = judge(U, Header);
  }

private:
  bool judge(Unit &U, FileID Header) {
    const SourceLocation Include =
        U.Sources.getFileLoc(U.Sources.getIncludeLoc(Header));
    if (Include.isInvalid() || !U.Sources.getFileEntryRefForID(Header))
      return false;
    // What gpu-tidy forces in for nvcc's sake is on no disk.
    const bool IsForced =
        !U.Sources.getFileEntryRefForID(U.Sources.getFileID(Include)) &&
        llvm::sys::fs::exists(plainPathOf(U, Header));
    return IsForced ||
           (!isPinned(U, Header) &&
            llvm::any_of(namesakesOf(U, Header), [&](StringRef Other) {
              const auto Text = U.Sources.getFileManager()
                                    .getVirtualFileSystem()
                                    .getBufferForFile(Other);
              return Text &&
                     (*Text)->getBuffer() != U.Sources.getBufferData(Header);
            }));
  }

  /// With its opening quote or bracket.
  static StringRef spellingOf(Unit &U, FileID Header) {
    const ArrayRef<RawToken> Line =
        U.Tokens.from(U.Sources.getFileLoc(U.Sources.getIncludeLoc(Header)));
    return Line.empty()
               ? ""
               : StringRef(Line.front().Text.data())
                     .take_until([](char C) { return C == '\n' || C == '>'; })
                     .rsplit("\"")
                     .first;
  }

  /// Every build finds in quotes what lies beside the includer.
  bool isPinned(Unit &U, FileID Header) {
    const SourceLocation Include = U.Sources.getIncludeLoc(Header);
    if (Include.isInvalid())
      return true;
    const FileID Includer = U.Sources.getFileID(U.Sources.getFileLoc(Include));
    StringRef Spelled = spellingOf(U, Header);
    if (!Spelled.consume_front("\""))
      return false;
    SmallString<256> Beside(
        llvm::sys::path::parent_path(plainPathOf(U, Includer)));
    llvm::sys::path::append(Beside, Spelled);
    llvm::sys::path::remove_dots(Beside, true);
    return Beside == plainPathOf(U, Header) &&
           (isPinned(U, Includer) || namesakesOf(U, Includer).empty());
  }

  SmallVector<StringRef> namesakesOf(Unit &U, FileID Header) {
    if (!ByName)
      ByName =
          filesUnder(rootAround(plainPathOf(U, U.Sources.getMainFileID())));
    const std::string Own = plainPathOf(U, Header);
    StringRef Spelled = spellingOf(U, Header).ltrim("\"<");
    if (Spelled.empty() || Spelled.starts_with("."))
      Spelled = llvm::sys::path::filename(Own);
    SmallVector<StringRef> Found;
    for (const StringRef Each : (*ByName)[llvm::sys::path::filename(Own)])
      if (Each != Own &&
          (Each.ends_with(".in") || Each.ends_with(("/" + Spelled).str())))
        Found.push_back(Each);
    return Found;
  }

  std::optional<llvm::StringMap<std::vector<std::string>>> ByName;
  std::map<FileID, bool> Picked;
};

} // namespace

bool isInPickedHeader(Unit &U, SourceLocation Loc) {
  return Loc.isValid() && !U.Sources.isInSystemHeader(Loc) &&
         U.memo<HeaderJudge>().isPicked(
             U, U.Sources.getFileID(U.Sources.getFileLoc(Loc)));
}

} // namespace clang::tidy::gpu
