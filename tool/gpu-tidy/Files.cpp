#include "tool/gpu-tidy/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

llvm::Error fileError(StringRef File, const Twine &Cause) {
  return llvm::createStringError(File + ": " + Cause);
}

std::string resolvedPath(StringRef Path, StringRef Folder) {
  SmallString<256> Joined(path::is_absolute(Path) ? "" : Folder);
  path::append(Joined, Path);
  SmallString<256> Real;
  if (!fs::real_path(Joined, Real))
    return std::string(Real);
  std::ignore = fs::make_absolute(Joined);
  path::remove_dots(Joined, true);
  return std::string(Joined);
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

StringRef relativePath(StringRef Path, StringRef Root) {
  return isWithin(Path, Root)
             ? Path.drop_front(Root.rtrim('/').size()).ltrim('/')
             : Path;
}

bool isSourceFile(StringRef Path) {
  return llvm::is_contained(
      {".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP", ".cu", ".hip"},
      path::extension(Path));
}

bool isHeaderFile(StringRef Path) {
  return llvm::is_contained({".h", ".hh", ".hpp", ".hxx", ".h++", ".H", ".cuh",
                             ".inl", ".ipp", ".tpp", ".inc"},
                            path::extension(Path));
}

std::vector<std::string> sourcesUnder(StringRef Folder) {
  std::vector<std::string> Found;
  std::error_code Problem;
  for (fs::recursive_directory_iterator Entry(Folder, Problem, false), End;
       Entry != End; Entry.increment(Problem)) {
    const StringRef Name = path::filename(Entry->path());
    if (Name.starts_with(".") || Name == "CMakeFiles")
      Entry.no_push();
    else if (isSourceFile(Name) && fs::is_regular_file(Entry->path()))
      Found.push_back(resolvedPath(Entry->path()));
  }
  llvm::sort(Found);
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

Expected<std::string> readText(StringRef Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return fileError(Path, Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  return Text.str();
}

static llvm::Error writeAndFlush(llvm::raw_fd_ostream &Stream, StringRef Name,
                                 StringRef Text) {
  Stream << Text;
  Stream.flush();
  const std::error_code Problem = Stream.error();
  Stream.clear_error();
  return Problem ? fileError(Name, Problem.message()) : llvm::Error::success();
}

llvm::Error writeText(StringRef Path, StringRef Text) {
  if (Path == "-")
    return writeAndFlush(llvm::outs(), "standard output", Text);
  fs::file_status Old;
  const bool Exists = !fs::status(Path, Old);
  // A device or a pipe must be written to, not replaced.
  if (Exists && !fs::is_regular_file(Old)) {
    std::error_code Problem;
    llvm::raw_fd_ostream Stream(Path, Problem);
    return Problem ? fileError(Path, Problem.message())
                   : writeAndFlush(Stream, Path, Text);
  }

  const std::string Target = resolvedPath(Path);
  Expected<fs::TempFile> Draft =
      fs::TempFile::create(path::parent_path(Target) + "/.gpu-tidy-%%%%%%");
  if (!Draft)
    return fileError(Path, llvm::toString(Draft.takeError()));
  llvm::raw_fd_ostream Stream(Draft->FD, false);
  if (llvm::Error Problem = writeAndFlush(Stream, Path, Text)) {
    llvm::consumeError(Draft->discard());
    return Problem;
  }
  if (Exists) {
    std::ignore =
        fs::changeFileOwnership(Draft->FD, Old.getUser(), Old.getGroup());
    std::ignore = fs::setPermissions(Draft->FD, Old.permissions());
  }
  if (llvm::Error Problem = Draft->keep(Target))
    return fileError(Path, llvm::toString(std::move(Problem)));
  return llvm::Error::success();
}

} // namespace clang::tidy::gpu
