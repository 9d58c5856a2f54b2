#include "tool/gpu-tidy/commands/Toolkits.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

namespace clang::tidy::gpu {

static const char StandInFolder[] = "/gpu-tidy-stand-ins";

/// A path that the command gives is the only candidate.
static std::string findToolkit(StringRef Given, StringRef CompilerPrefix,
                               ArrayRef<StringRef> Variables, StringRef Usual,
                               StringRef Header) {
  std::vector<std::string> Candidates{Given.str()};
  if (Given.empty()) {
    Candidates = {CompilerPrefix.str()};
    for (const StringRef Variable : Variables)
      Candidates.push_back(llvm::sys::Process::GetEnv(Variable).value_or(""));
    llvm::append_values(Candidates, Usual.str(), "/usr");
  }
  const auto Found = llvm::find_if(Candidates, [&](const std::string &Prefix) {
    return !Prefix.empty() &&
           llvm::sys::fs::exists(Prefix + "/include/" + Header);
  });
  return Found == Candidates.end() ? "" : *Found;
}

std::string findCuda(const Flags &Given, StringRef CompilerPrefix) {
  return findToolkit(Given.CudaPath, CompilerPrefix, {"CUDA_HOME", "CUDA_PATH"},
                     "/usr/local/cuda", "cuda_runtime.h");
}

static std::vector<std::string> withStandIn(StringRef Language) {
  return {"-x",
          Language.str(),
          "--cuda-host-only",
          "-nogpuinc",
          "-nogpulib",
          "-fgpu-rdc",
          "-U__CLANG_RDC__",
          "--cuda-path=" + std::string(StandInFolder),
          "--rocm-path=" + std::string(StandInFolder),
          "-isystem",
          StandInFolder,
          "-include",
          "gpu_runtime.h"};
}

/// As nvcc would define them: libraries test these, not Clang's.
static void addCudaVersion(StringRef Toolkit,
                           std::vector<std::string> &Arguments) {
  const std::string Header =
      llvm::expectedToOptional(readText((Toolkit + "/include/cuda.h").str()))
          .value_or("");
  SmallVector<StringRef> Match;
  unsigned Version = 0;
  if (llvm::Regex("define CUDA_VERSION +([0-9]+)").match(Header, &Match) &&
      !Match[1].getAsInteger(10, Version))
    llvm::append_values(
        Arguments, "-D__CUDACC_VER_MAJOR__=" + std::to_string(Version / 1000),
        "-D__CUDACC_VER_MINOR__=" + std::to_string(Version % 1000 / 10));
}

std::vector<std::string> cudaFlags(const Flags &Given,
                                   StringRef CompilerPrefix) {
  const std::string Toolkit = findCuda(Given, CompilerPrefix);
  if (Toolkit.empty())
    return withStandIn("cuda");
  std::vector<std::string> Arguments{"-x",
                                     "cuda",
                                     "--cuda-host-only",
                                     "-nogpulib",
                                     "-fgpu-rdc",
                                     "-U__CLANG_RDC__",
                                     "--cuda-path=" + Toolkit,
                                     "-isystem",
                                     Toolkit + "/include/cccl",
                                     "-idirafter",
                                     StandInFolder + std::string("/optional"),
                                     "-include",
                                     StandInFolder +
                                         std::string("/host_min_max.h")};
  addCudaVersion(Toolkit, Arguments);
  return Arguments;
}

std::vector<std::string> hipFlags(const Flags &Given,
                                  StringRef CompilerPrefix) {
  const std::string Toolkit =
      findToolkit(Given.RocmPath, CompilerPrefix, {"ROCM_PATH", "HIP_PATH"},
                  "/opt/rocm", "hip/hip_runtime.h");
  if (Toolkit.empty())
    return withStandIn("hip");
  // Older ROCm headers need a macro that Clang no longer defines.
  return {"-x",
          "hip",
          "--cuda-host-only",
          "-nogpulib",
          "--rocm-path=" + Toolkit,
          "-D__AMDGCN_WAVEFRONT_SIZE=64",
          "-D__HIP_PLATFORM_AMD__"};
}

IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> fileSystemWithStandIns() {
  static constexpr std::pair<const char *, const char *> Headers[] = {
#include "StandIns.inc"
  };
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto Add = [&](StringRef Name, StringRef Text) {
    Memory->addFile(StandInFolder + ("/" + Name), 0,
                    llvm::MemoryBuffer::getMemBuffer(Text));
  };
  for (const auto &[Name, Text] : Headers)
    Add(Name, Text);
  for (const char *Name : {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h",
                           "device_launch_parameters.h", "hip/hip_runtime.h",
                           "hip/hip_runtime_api.h"})
    Add(Name, "");
  // Clang includes this in every CUDA file, but a toolkit need not have cuRAND.
  Add("optional/curand_mtgp32_kernel.h", "");
  // Clang 19 includes this too, which CUDA 13 no longer has.
  Add("optional/texture_fetch_functions.h", "");
  auto All = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getRealFileSystem());
  All->pushOverlay(Memory);
  return All;
}

} // namespace clang::tidy::gpu
