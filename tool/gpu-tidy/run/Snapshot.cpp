#include "tool/gpu-tidy/run/Snapshot.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/commands/StandIns.h"
#include "tool/gpu-tidy/run/Chevrons.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace clang::tidy::gpu {
namespace {

/// A question is one of these and an absolute path.
constexpr char AsksKind = 'k';
constexpr char AsksContents = 'c';
constexpr char AsksEntries = 'e';
constexpr char AsksNamesakes = 'n';

class RememberedFile : public llvm::vfs::File {
public:
  RememberedFile(llvm::vfs::Status Known, StringRef Contents)
      : Known(std::move(Known)), Contents(Contents) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return Known; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const Twine &, int64_t, bool, bool) override {
    return llvm::MemoryBuffer::getMemBuffer(Contents, Known.getName());
  }
  std::error_code close() override { return {}; }

private:
  llvm::vfs::Status Known;
  StringRef Contents;
};

/// Results name files with links resolved. This is the part of that name which
/// the path does not spell, so that it is the same in another checkout.
std::string linkTargetOf(StringRef Path) {
  const std::string Real = resolvedPath(Path);
  return {
      std::mismatch(Real.begin(), Real.end(), Path.begin(), Path.end()).first,
      Real.end()};
}

} // namespace

Snapshot::Snapshot(std::shared_ptr<const EditedTexts> Texts)
    : ProxyFileSystem(fileSystemWithStandIns()), Edited(std::move(Texts)) {
  if (Edited)
    for (const auto &[Path, Text] : *Edited)
      if (const auto Status = getUnderlyingFS().status(Path))
        Replaced[Status->getUniqueID()] = Text;
}

Snapshot::Answer Snapshot::examine(StringRef Question) {
  Answer Made;
  const StringRef Path = Question.drop_front();
  Made.Status = getUnderlyingFS().status(Path);
  if (!Made.Status)
    return Made;
  Made.Digest = 1 + static_cast<uint64_t>(Made.Status->getType());
  if (const auto Text = Replaced.find(Made.Status->getUniqueID());
      Text != Replaced.end()) {
    Made.Contents = llvm::MemoryBuffer::getMemBuffer(Text->second);
    Made.Status =
        llvm::vfs::Status::copyWithNewSize(*Made.Status, Text->second.size());
    Made.Digest = llvm::xxh3_64bits(Text->second);
  } else if (Question.front() == AsksEntries) {
    std::error_code Problem;
    for (auto Each = getUnderlyingFS().dir_begin(Path, Problem);
         !Problem && Each != llvm::vfs::directory_iterator();
         Each.increment(Problem))
      Made.Digest += llvm::xxh3_64bits(llvm::sys::path::filename(Each->path()));
  } else if (Question.front() == AsksContents && !Made.Status->isDirectory()) {
    // As volatile, it is read and not mapped, and so cannot change under us.
    auto Contents = getUnderlyingFS().getBufferForFile(Path, -1, true, true);
    if (!Contents) {
      Made.Status = Contents.getError();
      return Made;
    }
    Made.Contents = std::move(*Contents);
    Made.Status = llvm::vfs::Status::copyWithNewSize(
        *Made.Status, Made.Contents->getBufferSize());
    Made.Digest = llvm::xxh3_64bits(Made.Contents->getBuffer()) +
                  llvm::xxh3_64bits(linkTargetOf(Path));
  }
  return Made;
}

Snapshot::Answer &Snapshot::ask(char Kind, const Twine &Path) {
  SmallString<256> Question;
  Path.toVector(Question);
  std::ignore = makeAbsolute(Question);
  Question.insert(Question.begin(), Kind);
  const auto [Entry, IsNew] = Answers.try_emplace(Question);
  Answer &Known = Entry->second;
  if (IsNew) {
    Questions.append(Question.str()).push_back('\0');
    Known = examine(Question);
  }
  if (Listener)
    Listener(Question.substr(1), Known.Status);
  return Known;
}

void Snapshot::provide(StringRef Path,
                       std::unique_ptr<llvm::MemoryBuffer> Contents) {
  const llvm::vfs::Status Status(Path, llvm::vfs::getNextVirtualUniqueID(), {},
                                 0, 0, Contents->getBufferSize(),
                                 llvm::sys::fs::file_type::regular_file,
                                 llvm::sys::fs::all_read);
  Answers[AsksKind + Path.str()] = {Status};
  Answers[AsksContents + Path.str()] = {Status, std::move(Contents)};
}

llvm::ErrorOr<llvm::vfs::Status> Snapshot::status(const Twine &Path) {
  const Answer &Known = ask(AsksKind, Path);
  if (!Known.Status)
    return Known.Status;
  return llvm::vfs::Status::copyWithNewName(*Known.Status, Path);
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
Snapshot::openFileForRead(const Twine &Path) {
  Answer &Known = ask(AsksContents, Path);
  if (!Known.Status)
    return Known.Status.getError();
  if (!Known.Contents)
    return std::make_error_code(std::errc::is_a_directory);
  // The scan opens each header again for each source.
  if (!std::exchange(Known.WasOpened, true))
    if (const auto Joined = withJoinedChevrons(Known.Contents->getBuffer()))
      Known.Contents = llvm::MemoryBuffer::getMemBufferCopy(*Joined);
  return std::make_unique<RememberedFile>(
      llvm::vfs::Status::copyWithNewName(*Known.Status, Path),
      Known.Contents->getBuffer());
}

llvm::vfs::directory_iterator Snapshot::dir_begin(const Twine &Path,
                                                  std::error_code &Problem) {
  ask(AsksEntries, Path);
  return getUnderlyingFS().dir_begin(Path, Problem);
}

void Snapshot::noteNamesakes(StringRef Path, uint64_t Digest) {
  const std::string Question = AsksNamesakes + Path.str();
  Questions.append(Question).push_back('\0');
  Answers[Question].Digest = Digest;
}

uint64_t Snapshot::digestOfNamesakes(StringRef Path) {
  const StringRef Root = Checkout::rootFor(llvm::sys::path::parent_path(Path));
  return Checkouts.try_emplace(Root, Root)
      .first->second.digestOf(llvm::sys::path::filename(Path));
}

uint64_t Snapshot::digestOf(StringRef Question) {
  if (const auto Known = Answers.find(Question); Known != Answers.end())
    return Known->second.Digest;
  return Question.front() == AsksNamesakes
             ? digestOfNamesakes(Question.drop_front())
             : examine(Question).Digest;
}

} // namespace clang::tidy::gpu
