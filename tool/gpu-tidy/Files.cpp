#include "tool/gpu-tidy/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

namespace clang::tidy::gpu {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

llvm::Error fileError(StringRef File, const Twine &Cause) {
  return llvm::createStringError(File + ": " + Cause);
}

std::string resolvedPath(StringRef Path, StringRef Folder) {
  SmallString<256> Joined(path::is_absolute(Path) ? "" : Folder);
  path::append(Joined, Path);
  // Each step of a path costs a system call, and many files share a folder.
  if (path::has_parent_path(Joined) &&
      fs::get_file_type(Joined, false) == fs::file_type::regular_file) {
    static llvm::StringMap<std::string> Folders;
    const auto [Known, IsNew] = Folders.try_emplace(path::parent_path(Joined));
    if (IsNew)
      Known->second = StringRef(resolvedPath(Known->first())).rtrim('/');
    return (Known->second + "/" + path::filename(Joined)).str();
  }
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

std::vector<std::string> sourcesUnder(StringRef Folder, bool WithHeaders) {
  std::vector<std::string> Found;
  std::error_code Problem;
  for (fs::recursive_directory_iterator Entry(Folder, Problem, false), End;
       Entry != End; Entry.increment(Problem)) {
    const StringRef Name = path::filename(Entry->path());
    if (Name.starts_with(".") || Name == "CMakeFiles" ||
        (Entry->type() == fs::file_type::directory_file &&
         fs::exists(Entry->path() + "/lib/gpu-tidy")))
      Entry.no_push();
    else if ((isSourceFile(Name) || (WithHeaders && isHeaderFile(Name))) &&
             fs::is_regular_file(Entry->path()))
      Found.push_back(resolvedPath(Entry->path()));
  }
  llvm::sort(Found);
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

std::string checkoutAround(const std::string &Folder) {
  for (StringRef Outer = Folder; !Outer.empty();
       Outer = path::parent_path(Outer))
    if (fs::exists(Outer + "/.git"))
      return Outer.str();
  const std::string Current = resolvedPath(".");
  return isWithin(Folder, Current) ? Current : Folder;
}

Expected<std::string> readText(StringRef Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return fileError(Path, Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  return Text.str();
}

llvm::Error checkOutputPath(StringRef Path) {
  fs::file_status Old;
  if (Path == "-" || (!fs::status(Path, Old) && fs::is_other(Old)))
    return llvm::Error::success();
  if (fs::exists(Path) && (isSourceFile(Path) || isHeaderFile(Path)))
    return fileError(Path, "is a source file, which a report must not replace");
  const std::string Target = resolvedPath(Path);
  const std::error_code Problem =
      fs::is_directory(Target)
          ? std::make_error_code(std::errc::is_a_directory)
          : fs::access(path::parent_path(Target), fs::AccessMode::Write);
  return Problem ? fileError(Path, Problem.message()) : llvm::Error::success();
}

llvm::Error checkNotAnInput(StringRef Output, ArrayRef<std::string> Inputs) {
  if (Output != "-" && fs::is_regular_file(Output) &&
      llvm::any_of(
          Inputs, [&](StringRef Each) { return fs::equivalent(Output, Each); }))
    return fileError(
        Output, "is an input of this run, which an output must not replace");
  return llvm::Error::success();
}

static llvm::Error takeErrorOf(llvm::raw_fd_ostream &Stream, StringRef Name) {
  const std::error_code Problem = Stream.error();
  Stream.clear_error();
  return Problem ? fileError(Name, Problem.message()) : llvm::Error::success();
}

static llvm::Error writeAndFlush(llvm::raw_fd_ostream &Stream, StringRef Name,
                                 StringRef Text) {
  Stream << Text;
  Stream.flush();
  return takeErrorOf(Stream, Name);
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

  // LLVM's TempFile would take each '%' in the folder's name for a wildcard.
  const std::string Target = resolvedPath(Path);
  SmallString<32> Unique;
  fs::createUniquePath(".gpu-tidy-%%%%%%%%%%%%", Unique, false);
  const std::string Draft = (path::parent_path(Target) + "/" + Unique).str();
  llvm::sys::RemoveFileOnSignal(Draft);
  const auto Discard = llvm::make_scope_exit([&] {
    std::ignore = fs::remove(Draft);
    llvm::sys::DontRemoveFileOnSignal(Draft);
  });
  int Descriptor = -1;
  if (const std::error_code Problem =
          fs::openFileForWrite(Draft, Descriptor, fs::CD_CreateNew))
    return fileError(Path, Problem.message());
  if (Exists) {
    std::ignore =
        fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    std::ignore = fs::setPermissions(Descriptor, Old.permissions());
  }
  llvm::raw_fd_ostream Stream(Descriptor, true);
  Stream << Text;
  // A network file system may report a full disk only now.
  Stream.close();
  if (llvm::Error Problem = takeErrorOf(Stream, Path))
    return Problem;
  const std::error_code Problem = fs::rename(Draft, Target);
  return Problem ? fileError(Path, Problem.message()) : llvm::Error::success();
}

} // namespace clang::tidy::gpu
