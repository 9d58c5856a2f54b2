#include "tool/gpu-tidy/commands/Translate.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/commands/Nvcc.h"
#include "tool/gpu-tidy/commands/Programs.h"
#include "tool/gpu-tidy/commands/Toolkits.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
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

static Expected<std::vector<std::string>>
withResponseFiles(ArrayRef<std::string> Words, StringRef Folder) {
  SmallVector<const char *> Pointers;
  for (const std::string &Word : Words)
    Pointers.push_back(Word.c_str());
  llvm::BumpPtrAllocator Memory;
  if (llvm::Error Problem =
          llvm::cl::ExpansionContext(Memory, llvm::cl::TokenizeGNUCommandLine)
              .setCurrentDir(Folder)
              .expandResponseFiles(Pointers))
    return Problem;
  for (const StringRef Word : Pointers)
    if (Word.starts_with("@"))
      return fileError(resolvedPath(Word.drop_front(), Folder),
                       "no such response file");
  return std::vector<std::string>(Pointers.begin(), Pointers.end());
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

Expected<std::vector<std::string>>
Translator::flagsOfWrapper(const std::string &Compiler) {
  const auto [Known, IsNew] = WrapperFlags.try_emplace(Compiler);
  if (IsNew && path::filename(Compiler).starts_with_insensitive("mpi") &&
      llvm::any_of(TrustedDrivers,
                   [&](const Pattern &P) { return P.matches(Compiler); })) {
    Expected<std::string> Shown = outputOf(Compiler, {"-show"});
    if (!Shown) {
      WrapperFlags.erase(Known);
      return Shown.takeError();
    }
    for (const std::string &Word : readFlags(wordsOf(*Shown)).Kept)
      Known->second.push_back(Word == "-I" ? "-isystem" : Word);
  }
  return Known->second;
}

static StringRef languageOf(const Flags &Given, StringRef File,
                            StringRef Compiler) {
  if (!Given.Language.empty() && Given.Language != "none")
    return Given.Language;
  if (!isSourceFile(File) && !isHeaderFile(File))
    return "";
  const StringRef Extension = path::extension(File);
  if (Compiler.starts_with("hipcc") || Extension == ".hip")
    return "hip";
  return Extension == ".cu" || Extension == ".cuh" ? "cuda" : "c++";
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
  Expected<std::vector<std::string>> Words =
      withResponseFiles(ArrayRef(Direct).drop_front(), Result.Folder);
  if (!Words)
    return Words.takeError();

  const bool IsNvcc = Name == "nvcc_wrapper" || path::stem(Name) == "nvcc" ||
                      hasNvccOnlyOption(*Words);
  const bool IsWrapper = IsNvcc && path::stem(Name) != "nvcc";
  const std::string Prefix =
      prefixOf(IsWrapper ? locate("nvcc", "") : Compiler);
  NvccCommand Nvcc{*Words};
  if (IsNvcc)
    if (llvm::Error Problem =
            readNvccArguments(*Words, Result.Folder, IsWrapper).moveInto(Nvcc))
      return Problem;
  const Flags Given = readFlags(Nvcc.Arguments);
  StringRef Language = languageOf(Given, Result.File, Name);
  if (IsWrapper && Language == "c++" &&
      !llvm::is_contained(*Words, "--host-only"))
    Language = "cuda";

  std::vector<std::string> &Arguments = Result.Arguments;
  if (Language == "cuda" || Language == "cu") {
    Arguments = cudaFlags(Given, Prefix);
    if (Nvcc.ExtendedLambda || !IsNvcc)
      Arguments.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__");
    if (Nvcc.RelaxedConstexpr || !IsNvcc)
      Arguments.emplace_back("-D__CUDACC_RELAXED_CONSTEXPR__");
    Result.ConstexprIsHostOnly = IsNvcc && !Nvcc.RelaxedConstexpr;
  } else if (Language == "hip") {
    Arguments = hipFlags(Given, Prefix);
  } else if (Language == "c++" || Language == "c++-header") {
    Arguments = {"-x", "c++"};
    if (const std::string Cuda = IsNvcc ? findCuda(Given, Prefix) : "";
        !Cuda.empty())
      llvm::append_values(Arguments, "-isystem", Cuda + "/include");
  } else {
    return std::nullopt;
  }
  llvm::append_range(Arguments, Given.Kept);
  if (Given.UsesSycl)
    llvm::append_values(Arguments, "-DSYCL_LANGUAGE_VERSION=202012",
                        "-idirafter", Prefix + "/include");
  Expected<std::vector<std::string>> Added = flagsOfWrapper(
      Nvcc.HostCompiler.empty() ? Compiler
                                : locate(Nvcc.HostCompiler, Result.Folder));
  if (!Added)
    return Added.takeError();
  llvm::append_range(Arguments, *Added);

  // Quoted includes start from the file's folder as the command spells it.
  SmallString<256> Input(path::is_absolute(Original.Filename) ? ""
                                                              : Result.Folder);
  path::append(Input, Original.Filename);
  Arguments.emplace_back(Input);
  return Result;
}

Command withMacros(Command Base, ArrayRef<std::string> Macros) {
  for (const StringRef Macro : Macros) {
    std::vector<std::string> Added{"-D" + Macro.str()};
    if (Macro == "__CUDACC__" || Macro == "__CUDA__")
      Added = cudaFlags({}, "");
    else if (Macro == "__HIPCC__" || Macro == "__HIP__")
      Added = hipFlags({}, "");
    Base.Arguments.insert(std::prev(Base.Arguments.end()), Added.begin(),
                          Added.end());
  }
  return Base;
}

} // namespace clang::tidy::gpu
