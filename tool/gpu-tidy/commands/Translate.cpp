#include "tool/gpu-tidy/commands/Translate.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/commands/ArgumentFiles.h"
#include "tool/gpu-tidy/commands/Gcc.h"
#include "tool/gpu-tidy/commands/Nvcc.h"
#include "tool/gpu-tidy/commands/Programs.h"
#include "tool/gpu-tidy/commands/StandIns.h"
#include "tool/gpu-tidy/commands/Toolkits.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace clang::tidy::gpu {

namespace path = llvm::sys::path;

/// Drops what only starts the compiler.
static std::vector<std::string> withoutLaunchers(ArrayRef<std::string> Words) {
  while (Words.size() > 1) {
    const StringRef Name = path::filename(Words.front());
    // It takes Kokkos' compiler and the project's, and then the whole command.
    if (Name == "kokkos_launch_compiler" && Words.size() > 3) {
      std::vector<std::string> Rest = withoutLaunchers(Words.drop_front(3));
      if (llvm::is_contained(Rest, "-DKOKKOS_DEPENDENCE"))
        Rest.front() = Words[1];
      return Rest;
    }
    const bool IsAssignment =
        StringRef(Words.front()).split('/').first.contains('=');
    if (!IsAssignment &&
        (!llvm::is_contained({"ccache", "sccache", "distcc", "icecc", "env"},
                             Name) ||
         StringRef(Words[1]).starts_with("-")))
      break;
    Words = Words.drop_front();
  }
  return Words.vec();
}

static std::string locate(StringRef Compiler, StringRef Folder) {
  if (!path::has_parent_path(Compiler)) {
    const auto OnPath = llvm::sys::findProgramByName(Compiler);
    return OnPath ? *OnPath : "";
  }
  // Not resolved: MPI's wrappers are links to one program that reads its name.
  SmallString<256> Whole(path::is_absolute(Compiler) ? "" : Folder);
  path::append(Whole, Compiler);
  path::remove_dots(Whole, true);
  return std::string(Whole);
}

static std::string prefixOf(StringRef Compiler) {
  return Compiler.empty()
             ? ""
             : path::parent_path(path::parent_path(resolvedPath(Compiler)))
                   .str();
}

Expected<const Translator::HostCompiler &>
Translator::hostCompilerAt(const std::string &Path) {
  if (const auto Known = HostCompilers.find(Path); Known != HostCompilers.end())
    return Known->second;
  HostCompiler Made;
  std::string Wrapped = Path;
  if (path::filename(Path).starts_with_insensitive("mpi") &&
      llvm::any_of(TrustedDrivers,
                   [&](const Pattern &P) { return P.matches(Path); })) {
    Expected<std::string> Shown = outputOf(Path, {"-show"});
    if (!Shown)
      return Shown.takeError();
    const std::vector<std::string> Words = wordsOf(*Shown);
    for (const std::string &Word : readFlags(Words).Kept)
      Made.Added.push_back(Word == "-I" ? "-isystem" : Word);
    if (!Words.empty())
      Wrapped = locate(Words.front(), "");
  }
  Made.Library = standardLibraryFlags(Wrapped);
  return HostCompilers[Path] = std::move(Made);
}

/// Empty if it is not C++, CUDA or HIP.
static StringRef languageOf(const Flags &Given, StringRef File,
                            StringRef Compiler) {
  const StringRef Named = Given.Language;
  if (Named.starts_with("c++"))
    return "c++";
  if (!Named.empty() && Named != "none")
    return llvm::StringSwitch<StringRef>(Named)
        .Case("cu", "cuda")
        .Case("cuda", "cuda")
        .Case("hip", "hip")
        .Default("");
  const StringRef Extension = path::extension(File);
  // g++ and clang++ compile a C file as C++, and so does mpicxx through them.
  if (Extension == ".c")
    return Compiler.contains("++") || Compiler.contains("cxx") ||
                   Compiler.starts_with("icp")
               ? "c++"
               : "";
  if (!isSourceFile(File) && !isHeaderFile(File))
    return "";
  if (Compiler.starts_with("hipcc") || Extension == ".hip")
    return "hip";
  return Extension == ".cu" || Extension == ".cuh" ? "cuda" : "c++";
}

/// With or without a value.
static bool hasOption(ArrayRef<std::string> Words, StringRef Option) {
  return llvm::any_of(
      Words, [&](StringRef Word) { return Word.split('=').first == Option; });
}

static void readOffloadOfAlgorithms(ArrayRef<std::string> Words,
                                    Command &Into) {
  if (hasOption(Words, "-stdpar") &&
      !llvm::is_contained(Words, "-stdpar=multicore")) {
    Into.OffloadedAlgorithms = "stdpar";
    // As in -gpu=cc90,mem:unified.
    Into.SharesAllMemory = llvm::any_of(Words, [](StringRef Word) {
      return Word.starts_with("-gpu=") && Word.contains("unified") &&
             !Word.contains("nounified");
    });
  } else if (hasOption(Words, "--hipstdpar")) {
    Into.OffloadedAlgorithms = "stdpar-unseq";
    // Without that option, the program only runs where the GPU can page.
    Into.SharesAllMemory = !hasOption(Words, "--hipstdpar-interpose-alloc");
  } else if (hasOption(Words, "-fsycl-pstl-offload") &&
             !llvm::is_contained(Words, "-fsycl-pstl-offload=cpu")) {
    Into.OffloadedAlgorithms = "stdpar-unseq";
  }
}

/// hipcc goes by a variable, and CMake passes a macro.
static bool isHipForNvidia(ArrayRef<std::string> CommandLine,
                           const Flags &Given) {
  if (hasOption(CommandLine, "--offload-arch"))
    return false;
  return llvm::is_contained(CommandLine, "HIP_PLATFORM=nvidia") ||
         llvm::sys::Process::GetEnv("HIP_PLATFORM") == "nvidia" ||
         hasOption(Given.Kept, "__HIP_PLATFORM_NVIDIA__") ||
         hasOption(Given.Kept, "__HIP_PLATFORM_NVCC__");
}

Expected<std::optional<Command>>
Translator::translate(const tooling::CompileCommand &Original) {
  Command Result{Original.Directory,
                 resolvedPath(Original.Filename, Original.Directory)};
  const std::vector<std::string> Direct =
      withoutLaunchers(Original.CommandLine);
  if (Direct.empty())
    return fileError(Result.File, "its compile command is empty");
  const StringRef Name = path::filename(Direct.front());
  const std::string Compiler = locate(Direct.front(), Result.Folder);
  Expected<std::vector<std::string>> Words = withResponseFiles(
      ArrayRef(Direct).drop_front(), Result.Folder, Result.Origins);
  if (!Words &&
      languageOf(readFlags(Direct), Original.Filename, Name).empty()) {
    llvm::consumeError(Words.takeError());
    return std::nullopt;
  }
  if (!Words)
    return Words.takeError();

  const bool IsHipcc = Name.starts_with("hipcc");
  const bool IsNvcc =
      Name == "nvcc_wrapper" || path::stem(Name) == "nvcc" ||
      hasNvccOnlyOption(*Words) ||
      (IsHipcc && isHipForNvidia(Original.CommandLine, readFlags(*Words)));
  const bool IsWrapper = IsNvcc && path::stem(Name) != "nvcc";
  NvccCommand Nvcc{*Words};
  if (IsNvcc)
    if (llvm::Error Problem =
            readNvccArguments(*Words, Result.Folder, IsWrapper).moveInto(Nvcc))
      return Problem;
  llvm::append_range(Result.Origins, Nvcc.OptionFiles);
  const Flags Given = readFlags(Nvcc.Arguments);
  // A link `solver.cu` to `solver.cpp` is compiled by its own name.
  StringRef Language = languageOf(Given, Original.Filename, Name);
  if (Language.empty())
    return std::nullopt;
  // mpicxx may stand for nvc++, whose options no other compiler has.
  const bool IsNvcxxCuda =
      hasOption(*Words, "-cuda") || hasOption(*Words, "-Mcuda");
  if (Language == "c++" &&
      (IsWrapper ? !hasOption(*Words, "--host-only") : IsNvcxxCuda))
    Language = "cuda";
  Result.InfersDeviceCode =
      Language == "cuda" && !IsNvcc && (IsNvcxxCuda || Name == "nvc++");
  readOffloadOfAlgorithms(*Words, Result);

  const std::string Prefix =
      prefixOf(IsWrapper ? locate("nvcc", "") : Compiler);
  std::vector<std::string> &Arguments = Result.Arguments;
  if (Language == "cuda" || (Language == "hip" && IsNvcc)) {
    Arguments = IsHipcc || Language == "hip" || isHipForNvidia({}, Given)
                    ? hipForNvidiaFlags(Given, Prefix, prefixOf(Compiler))
                    : cudaFlags(Given, Prefix);
    if (Nvcc.ExtendedLambda || !IsNvcc)
      Arguments.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__");
    if (Nvcc.RelaxedConstexpr || !IsNvcc)
      Arguments.emplace_back("-D__CUDACC_RELAXED_CONSTEXPR__");
    Result.ConstexprIsHostOnly = IsNvcc && !Nvcc.RelaxedConstexpr;
    Result.LinksNoDeviceCode =
        IsNvcc && !llvm::is_contained(Nvcc.Arguments, "-fgpu-rdc");
  } else if (Language == "hip") {
    Arguments = hipFlags(Given, Prefix);
  } else {
    Arguments = {"-x", "c++"};
    if (const std::string Cuda = IsNvcc ? findCuda(Given, Prefix) : "";
        !Cuda.empty())
      llvm::append_values(Arguments, "-isystem", Cuda + "/include");
  }
  llvm::append_range(Arguments,
                     withPrecompiledHeaders(Given.Kept, Result.Folder));
  if (Given.UsesSycl)
    llvm::append_values(Arguments, "-DSYCL_LANGUAGE_VERSION=202012",
                        "-idirafter", Prefix + "/include");

  std::string HostPath = Nvcc.HostCompiler.empty()
                             ? Compiler
                             : locate(Nvcc.HostCompiler, Result.Folder);
  // -ccbin may name a folder; without it, nvcc takes the g++ on the PATH.
  if (llvm::sys::fs::is_directory(HostPath))
    HostPath += "/g++";
  else if (Nvcc.HostCompiler.empty() && Name.starts_with("nvcc"))
    HostPath = locate("g++", "");
  Expected<const HostCompiler &> Host = hostCompilerAt(HostPath);
  if (!Host)
    return Host.takeError();
  llvm::append_range(Arguments, Host->Added);
  if (!Given.ChoosesLibrary)
    llvm::append_range(Arguments, Host->Library);
  llvm::append_values(Arguments, "-idirafter", OptionalStandIns);

  // Quoted includes start from the file's folder as the command spells it.
  SmallString<256> Input(path::is_absolute(Original.Filename) ? ""
                                                              : Result.Folder);
  path::append(Input, Original.Filename);
  Arguments.emplace_back(Input);
  return Result;
}

} // namespace clang::tidy::gpu
