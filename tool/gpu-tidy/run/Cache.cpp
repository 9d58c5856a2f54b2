#include "tool/gpu-tidy/run/Cache.h"
#include "tool/gpu-tidy/Files.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Process.h"
#include <utime.h>

namespace clang::tidy::gpu {

namespace fs = llvm::sys::fs;

/// No path holds these.
static constexpr StringRef RootMark = "\x01";
static constexpr char FieldEnd = '\x02';

static std::string replaced(StringRef Text, StringRef Old, StringRef New) {
  return llvm::join(llvm::split(Text, Old), New);
}

static std::string hashOfFile(StringRef Path) {
  const auto Contents = llvm::MemoryBuffer::getFile(Path);
  return Contents ? hashOf((*Contents)->getBuffer()) : "";
}

Expected<ResultCache> ResultCache::open(StringRef Folder, StringRef Root,
                                        uint64_t MaxBytes) {
  std::error_code Problem = fs::create_directories(Folder);
  if (!Problem)
    Problem = fs::access(Folder + "/.", fs::AccessMode::Write);
  if (Problem)
    return fileError(Folder, "cannot keep a cache here: " + Problem.message());
  ResultCache Made;
  Made.Folder = resolvedPath(Folder);
  Made.Root = Root.size() > 1 ? Root : RootMark;
  Made.MaxBytes = MaxBytes;
  Made.Identity = hashOfFile(fs::getMainExecutable("gpu-tidy", nullptr)) +
                  getClangFullVersion();
  for (const char *Variable : {"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH",
                               "ROCM_PATH", "HIP_PATH"})
    Made.Identity +=
        FieldEnd + llvm::sys::Process::GetEnv(Variable).value_or("");
  return Made;
}

std::string ResultCache::pathOf(StringRef Key) const {
  // LLVM's pruning touches only files with this prefix.
  return Folder + "/llvmcache-" +
         hashOf(Identity + FieldEnd + replaced(Key, Root, RootMark));
}

std::optional<std::string> ResultCache::read(StringRef Key) const {
  const std::string Path = pathOf(Key);
  const auto Entry = llvm::MemoryBuffer::getFile(Path);
  if (!Entry)
    return std::nullopt;
  const auto [Checksum, Contents] = (*Entry)->getBuffer().split(FieldEnd);
  if (Checksum != hashOf(Contents))
    return std::nullopt;
  // Pruning goes by the time of the last use, which most mounts do not keep.
  ::utime(Path.c_str(), nullptr);
  return Contents.str();
}

void ResultCache::write(StringRef Key, const std::string &Contents) const {
  llvm::consumeError(
      writeText(pathOf(Key), hashOf(Contents) + FieldEnd + Contents));
}

/// The file's own text is in the key, so that several versions stay cached.
static std::string keyOf(const Job &Wanted) {
  return hashOfFile(Wanted.ToParse.File) +
         (Wanted.IsLinked ? "linked" : "alone") + Wanted.identity();
}

static std::string answersTo(StringRef Questions,
                             llvm::function_ref<uint64_t(StringRef)> DigestOf) {
  std::vector<uint64_t> Digests;
  for (const StringRef Question : llvm::split(Questions, '\0'))
    if (!Question.empty())
      Digests.push_back(DigestOf(Question));
  return hashOf({reinterpret_cast<const char *>(Digests.data()),
                 Digests.size() * sizeof(uint64_t)});
}

bool ResultCache::mayHave(const Job &Wanted) const {
  return fs::exists(pathOf(keyOf(Wanted)));
}

std::optional<std::string> ResultCache::lookUp(const Job &Wanted) const {
  const std::optional<std::string> Entry = read(keyOf(Wanted));
  if (!Entry)
    return std::nullopt;
  if (!Latest || Latest->Overlay != Wanted.Overlay)
    Latest = std::make_shared<Survey>(Wanted.Overlay);
  const auto DigestOf = [&](StringRef Question) {
    const auto [Known, IsNew] = Latest->Digests.try_emplace(Question);
    if (IsNew)
      Known->second =
          Latest->Files.digestOf(replaced(Question, RootMark, Root));
    return Known->second;
  };
  const auto [Answers, Rest] = StringRef(*Entry).split(FieldEnd);
  const auto [Questions, Packed] = Rest.split(FieldEnd);
  if (answersTo(Questions, DigestOf) != Answers)
    return std::nullopt;
  return Packed.str();
}

void ResultCache::store(const Job &Done, Snapshot &Files,
                        StringRef Packed) const {
  const auto DigestOf = [&](StringRef Each) { return Files.digestOf(Each); };
  write(keyOf(Done),
        llvm::join_items(FieldEnd, answersTo(Files.questions(), DigestOf),
                         replaced(Files.questions(), Root, RootMark), Packed));
}

void ResultCache::prune() const {
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::seconds(0);
  Policy.MaxSizeBytes = std::max<uint64_t>(1, MaxBytes);
  llvm::pruneCache(Folder, Policy);
}

} // namespace clang::tidy::gpu
