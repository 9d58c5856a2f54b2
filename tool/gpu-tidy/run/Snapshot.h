// A file system that reads each file once and remembers all that it was asked,
// so that a result can be tied to exactly what produced it.
#pragma once

#include "checks/support/Checkout.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <functional>
#include <map>

namespace clang::tidy::gpu {

/// By path: what to read in place of some files.
using EditedTexts = std::map<std::string, std::string>;

class Snapshot : public llvm::vfs::ProxyFileSystem {
public:
  explicit Snapshot(std::shared_ptr<const EditedTexts> Texts);

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const Twine &Path,
                                          std::error_code &Problem) override;

  /// Adds a file that is made from others, and so is no question of its own.
  void provide(StringRef Path, std::unique_ptr<llvm::MemoryBuffer> Contents);
  /// Records that the checkout around the path's folder was searched for the
  /// path's last name.
  void noteNamesakes(StringRef Path, uint64_t Digest);
  /// If set, it hears each absolute path that is asked for, and the answer.
  std::function<void(StringRef, const llvm::ErrorOr<llvm::vfs::Status> &)>
      Listener;

  /// The questions so far, each ended by a null byte.
  const std::string &questions() const { return Questions; }
  /// Of what it answers to a question, which may be another's.
  uint64_t digestOf(StringRef Question);

private:
  struct Answer {
    llvm::ErrorOr<llvm::vfs::Status> Status = std::error_code();
    std::unique_ptr<llvm::MemoryBuffer> Contents;
    uint64_t Digest = 0;
    bool WasOpened = false;
  };

  Answer &ask(char Kind, const Twine &Path);
  Answer examine(StringRef Question);
  uint64_t digestOfNamesakes(StringRef Path);

  std::shared_ptr<const EditedTexts> Edited;
  std::map<llvm::sys::fs::UniqueID, StringRef> Replaced;
  llvm::StringMap<Answer> Answers;
  std::string Questions;
  /// By root.
  llvm::StringMap<Checkout> Checkouts;
};

} // namespace clang::tidy::gpu
