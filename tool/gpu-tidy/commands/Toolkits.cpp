#include "tool/gpu-tidy/commands/Toolkits.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/commands/StandIns.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"
#include <mutex>

namespace clang::tidy::gpu {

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
  // conda keeps CUDA in targets/, and NVIDIA's HPC SDK beside its compilers.
  const std::string Machine = llvm::sys::getDefaultTargetTriple();
  const std::string Layouts[] = {
      "", "/targets/" + StringRef(Machine).split('-').first.str() + "-linux",
      "/targets/sbsa-linux", "/../cuda"};
  for (const std::string &Prefix : Candidates)
    for (const std::string &Layout : Layouts)
      if (!Prefix.empty() &&
          llvm::sys::fs::exists(Prefix + Layout + "/include/" + Header))
        return Prefix + Layout;
  return "";
}

std::string findCuda(const Flags &Given, StringRef CompilerPrefix) {
  return findToolkit(Given.CudaPath, CompilerPrefix,
                     {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"},
                     "/usr/local/cuda", "cuda_runtime.h");
}

static std::string findHip(const Flags &Given, StringRef CompilerPrefix) {
  return findToolkit(Given.RocmPath, CompilerPrefix, {"ROCM_PATH", "HIP_PATH"},
                     "/opt/rocm", "hip/hip_runtime.h");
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

/// Zero if the header does not define it.
static unsigned numberDefinedIn(const Twine &Header, StringRef Macro) {
  // Every command asks, an editor's on several threads, and cuda.h is long.
  static std::mutex Lock;
  static llvm::StringMap<unsigned> Known;
  const std::scoped_lock Guard(Lock);
  const auto [Entry, IsNew] = Known.try_emplace((Header + " " + Macro).str());
  unsigned &Number = Entry->second;
  if (!IsNew)
    return Number;
  const std::string Text =
      llvm::expectedToOptional(readText(Header.str())).value_or("");
  SmallVector<StringRef> Match;
  if (llvm::Regex(("define " + Macro + " +([0-9]+)").str()).match(Text, &Match))
    Match[1].getAsInteger(10, Number);
  return Number;
}

static unsigned cudaVersionOf(StringRef Toolkit) {
  return numberDefinedIn(Toolkit + "/include/cuda.h", "CUDA_VERSION");
}

/// As nvcc would define them: libraries test these, not Clang's.
static void addCudaVersion(StringRef Toolkit,
                           std::vector<std::string> &Arguments) {
  if (const unsigned Version = cudaVersionOf(Toolkit))
    llvm::append_values(
        Arguments, "-D__CUDACC_VER_MAJOR__=" + std::to_string(Version / 1000),
        "-D__CUDACC_VER_MINOR__=" + std::to_string(Version % 1000 / 10),
        "-D__CUDACC_VER_BUILD__=0");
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
                                     "-include",
                                     StandInFolder +
                                         std::string("/nvcc_implied.h")};
  addCudaVersion(Toolkit, Arguments);
  return Arguments;
}

std::vector<std::string> hipFlags(const Flags &Given,
                                  StringRef CompilerPrefix) {
  const std::string Toolkit = findHip(Given, CompilerPrefix);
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

std::vector<std::string> hipForNvidiaFlags(const Flags &Given,
                                           StringRef NvccPrefix,
                                           StringRef HipccPrefix) {
  std::vector<std::string> Arguments{"-D__HIP_PLATFORM_NVIDIA__",
                                     "-D__HIPCC__"};
  const std::string Hip = findHip(Given, HipccPrefix);
  const std::string Cuda = findCuda(Given, NvccPrefix);
  // HIP's own headers for NVIDIA are a layer over the real toolkit. Debian's
  // HIP 5 needs the texture references that CUDA 12 dropped.
  if (Hip.empty() || Cuda.empty() ||
      (cudaVersionOf(Cuda) >= 12000 &&
       numberDefinedIn(Hip + "/include/hip/hip_version.h",
                       "HIP_VERSION_MAJOR") < 6))
    llvm::append_values(Arguments, "-isystem",
                        StandInFolder + std::string("/nvidia"));
  else
    llvm::append_values(Arguments, "-idirafter", Hip + "/include");
  llvm::append_range(Arguments, cudaFlags(Given, NvccPrefix));
  return Arguments;
}

} // namespace clang::tidy::gpu
