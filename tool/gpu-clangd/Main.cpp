// clangd itself, with the checks linked in. LLVM installs its libraries but not
// its headers, so the little that is needed is declared here.
#include "tool/gpu-clangd/LastAudit.h"
#include "tool/gpu-tidy/Installation.h"
#include <memory>
#include <string>
#include <vector>

namespace clang::clangd {

int clangdMain(int argc, char **argv);

class SymbolIndex {
public:
  virtual ~SymbolIndex() = default;
};

namespace remote {
/// A remote index would need gRPC.
std::unique_ptr<SymbolIndex> getClient(llvm::StringRef, llvm::StringRef) {
  return nullptr;
}
} // namespace remote

} // namespace clang::clangd

int main(int argc, char **argv) {
  clang::tidy::gpu::setFactFinder(clang::tidy::gpu::factsOfLastAudit);
  // clangd would look for Clang's own headers next to this program. The user's
  // option comes later, and so wins.
  std::string Resources =
      "--resource-dir=" + clang::tidy::gpu::resourceFolder();
  std::vector<char *> Words(argv, argv + argc + 1);
  Words.insert(Words.begin() + 1, Resources.data());
  return clang::clangd::clangdMain(argc + 1, Words.data());
}
