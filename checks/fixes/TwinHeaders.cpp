#include "checks/fixes/TwinHeaders.h"
#include "clang/Basic/FileManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::tidy::gpu {

static SmallString<256> plainPathOf(Unit &U, FileID File) {
  SmallString<256> Path(
      U.Sources.getFilename(U.Sources.getLocForStartOfFile(File)));
  U.Sources.getFileManager().makeAbsolutePath(Path);
  llvm::sys::path::remove_dots(Path, true);
  return Path;
}

static std::vector<FileEntryRef> findTwins(Unit &U, FileID Header) {
  const SourceLocation Include = U.Sources.getIncludeLoc(Header);
  if (Include.isInvalid() || !Include.isFileID() ||
      U.Sources.isInSystemHeader(U.Sources.getLocForStartOfFile(Header)))
    return {};
  const StringRef Spelled =
      StringRef(U.Sources.getCharacterData(Include))
          .drop_front()
          .take_until([](char C) { return C == '"' || C == '>' || C == '\n'; });
  const SmallString<256> Path = plainPathOf(U, Header);
  StringRef Folder = Path;
  // What lies beside the source, or beside its includer, is found in any build.
  if (!Folder.consume_back(Spelled) || !Folder.ends_with("/") ||
      plainPathOf(U, U.Sources.getMainFileID()).starts_with(Folder) ||
      plainPathOf(U, U.Sources.getFileID(Include)).starts_with(Folder))
    return {};
  FileManager &Files = U.Sources.getFileManager();
  std::vector<FileEntryRef> Twins;
  std::error_code Problem;
  for (auto Each = Files.getVirtualFileSystem().dir_begin(
           llvm::sys::path::parent_path(Folder.drop_back()), Problem);
       !Problem && Each != llvm::vfs::directory_iterator();
       Each.increment(Problem))
    if (const OptionalFileEntryRef Twin =
            Files.getOptionalFileRef((Each->path() + "/" + Spelled).str()))
      if (const auto Text = Files.getBufferForFile(*Twin);
          Text && (*Text)->getBuffer() != U.Sources.getBufferData(Header))
        Twins.push_back(*Twin);
  return Twins;
}

ArrayRef<FileEntryRef> twinsOf(Unit &U, FileID Header) {
  struct Answers : std::map<FileID, std::vector<FileEntryRef>> {};
  const auto [Known, IsNew] = U.memo<Answers>().try_emplace(Header);
  if (IsNew)
    Known->second = findTwins(U, Header);
  return Known->second;
}

} // namespace clang::tidy::gpu
