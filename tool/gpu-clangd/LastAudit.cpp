#include "tool/gpu-clangd/LastAudit.h"
#include "checks/analysis/source/Words.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/link/Store.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <mutex>

namespace clang::tidy::gpu {
namespace {

using SharedFacts = std::shared_ptr<const FileFacts>;

/// Keeps what was made from each file until that file is written again.
template <typename T> class FileMemo {
public:
  const T &of(const std::string &File, llvm::function_ref<T()> Make) {
    llvm::sys::fs::file_status Now;
    std::ignore = llvm::sys::fs::status(File, Now);
    const Stamp Current{Now.getLastModificationTime(), Now.getSize()};
    const auto [Entry, IsNew] = Made.try_emplace(File);
    if (IsNew || Entry->second.first != Current)
      Entry->second = {Current, Make()};
    return Entry->second.second;
  }

private:
  using Stamp = std::pair<llvm::sys::TimePoint<>, uint64_t>;
  std::map<std::string, std::pair<Stamp, T>> Made;
};

class LastAudit {
public:
  KnownFacts factsFor(const std::string &File, StringRef Text) {
    const std::scoped_lock Guard(Lock);
    llvm::StringMap<std::string> Hashes{{File, contentHashOf(Text)}};
    const auto IsUnchanged = [&](const FileFacts &Facts) {
      return llvm::all_of(llvm::zip(Facts.Files, Facts.Hashes), [&](auto Each) {
        const auto [Entry, IsNew] = Hashes.try_emplace(std::get<0>(Each));
        if (IsNew)
          Entry->second = hashOnDisk(std::get<0>(Each));
        return Entry->second == std::get<1>(Each);
      });
    };
    KnownFacts Known;
    for (const SharedFacts &Each : storedAround(File))
      if (!Each->Files.empty() && IsUnchanged(*Each)) {
        Known.Files.push_back(Each);
        Known.HasOwn |= Each->File == File && !Each->Facts.empty();
      } else if (Each->File != File) {
        Known.Files.push_back(absenceOf(Each->File));
      }
    return Known;
  }

private:
  ArrayRef<SharedFacts> storedAround(StringRef File) {
    for (StringRef Folder = llvm::sys::path::parent_path(File); !Folder.empty();
         Folder = llvm::sys::path::parent_path(Folder))
      if (const std::string Store = factStoreOf(Folder);
          llvm::sys::fs::exists(Store))
        return Stores.of(Store, [&] {
          std::vector<SharedFacts> All;
          for (FileFacts &Each : loadFacts(Store))
            All.push_back(std::make_shared<const FileFacts>(std::move(Each)));
          return All;
        });
    return {};
  }

  std::string hashOnDisk(const std::string &File) {
    return Contents.of(File, [&] {
      const auto Buffer = llvm::MemoryBuffer::getFile(File);
      return Buffer ? contentHashOf((*Buffer)->getBuffer()) : "";
    });
  }

  SharedFacts absenceOf(const std::string &File) {
    return Absences.of(File, [&] {
      const llvm::StringSet<> Words =
          wordsOf(llvm::expectedToOptional(readText(File)).value_or(""));
      FileFacts Made{File};
      Made.UnparsedWords.assign(Words.keys().begin(), Words.keys().end());
      return std::make_shared<const FileFacts>(std::move(Made));
    });
  }

  std::mutex Lock;
  FileMemo<std::vector<SharedFacts>> Stores;
  FileMemo<std::string> Contents;
  FileMemo<SharedFacts> Absences;
};

} // namespace

KnownFacts factsOfLastAudit(StringRef File, StringRef Text) {
  static LastAudit Last;
  return Last.factsFor(resolvedPath(File), Text);
}

} // namespace clang::tidy::gpu
