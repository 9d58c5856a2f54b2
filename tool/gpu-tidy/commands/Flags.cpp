#include "tool/gpu-tidy/commands/Flags.h"
#include "checks/support/LLVMVersions.h"
#include "clang/Driver/Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

namespace clang::tidy::gpu {

using namespace options;

static bool changesMeaning(const llvm::opt::Option &Option) {
  static constexpr StringRef LanguageFlags =
      "openmp openmp-simd exceptions cxx-exceptions rtti signed-char "
      "unsigned-char "
      "char8_t coroutines ms-extensions ms-compatibility declspec "
      "sized-deallocation "
      "aligned-allocation fast-math access-control operator-names short-enums "
      "short-wchar gnu-keywords dollars-in-identifiers template-depth= "
      "constexpr-depth= constexpr-steps= bracket-depth= openmp-version= "
      "experimental-library gnuc-version=";
  StringRef Name = Option.getName();
  if ((Name.consume_front("fno-") || Name.consume_front("f")) &&
      llvm::is_contained(llvm::split(LanguageFlags, ' '), Name))
    return true;
  static constexpr ID Others[] = {OPT_D,
                                  OPT_U,
                                  OPT_I,
                                  OPT_isystem,
                                  OPT_iquote,
                                  OPT_idirafter,
                                  OPT_isystem_after,
                                  OPT_cxx_isystem,
                                  OPT_imacros,
                                  OPT_isysroot,
                                  OPT__sysroot_EQ,
                                  OPT_std_EQ,
                                  OPT_ansi,
                                  OPT_stdlib_EQ,
                                  OPT_nostdinc,
                                  OPT_nostdincxx,
                                  OPT_nostdlibinc,
                                  OPT_target,
                                  OPT_gcc_toolchain,
                                  OPT_gcc_install_dir_EQ,
                                  OPT_pthread,
                                  OPT_march_EQ,
                                  OPT_m32,
                                  OPT_m64,
                                  OPT_m_x86_Features_Group,
                                  OPT_undef};
  return llvm::any_of(Others, [&](ID Each) { return Option.matches(Each); });
}

/// The build's compiler may be newer than Clang, or for another machine.
static bool isKnownProcessor(StringRef Name, const llvm::Triple &Target) {
  if (Target.isX86())
    return Name == "native" ||
           llvm::X86::parseArchX86(Name, Target.isArch64Bit()) !=
               llvm::X86::CK_None;
  if (!Target.isAArch64())
    return false;
  SmallVector<StringRef> Parts;
  Name.split(Parts, '+');
  return Name == "native" ||
         (llvm::AArch64::parseArch(Parts.front()) &&
          llvm::all_of(llvm::drop_begin(Parts), [](StringRef Extension) {
            Extension.consume_front("no");
            return llvm::AArch64::parseArchExtension(Extension).has_value();
          }));
}

/// Options that a driver hands through to the preprocessor, or spells its own
/// way.
static std::vector<std::string> unwrapped(ArrayRef<std::string> Arguments) {
  std::vector<std::string> Plain;
  for (StringRef Word : Arguments) {
    if (Word == "-qopenmp" || Word == "-fiopenmp" ||
        Word.split('=').first == "-mp" || Word.starts_with("-fopenmp="))
      Word = "-fopenmp";
    if (Word.consume_front("--c++"))
      Plain.push_back("-std=c++" + Word.str());
    else if (Word.consume_front("-Wp,"))
      llvm::append_range(
          Plain, llvm::map_range(llvm::split(Word, ','),
                                 [](StringRef Part) { return Part.str(); }));
    else if (Word != "-Xclang" && Word != "-Xpreprocessor")
      Plain.push_back(Word.str());
  }
  return Plain;
}

Flags readFlags(ArrayRef<std::string> Arguments) {
  const std::vector<std::string> Words = unwrapped(Arguments);
  SmallVector<const char *> Pointers;
  for (const std::string &Word : Words)
    Pointers.push_back(Word.c_str());
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  const llvm::opt::InputArgList Parsed = getDriverOptTable().ParseArgs(
      Pointers, MissingIndex, MissingCount, llvm::opt::Visibility(ClangOption));

  Flags Result;
  // Intel's -xHost and -xCORE-AVX2 name a processor.
  for (const std::string &Name : Parsed.getAllArgValues(OPT_x))
    if (driver::types::lookupTypeForTypeSpecifier(Name.c_str()))
      Result.Language = Name;
  Result.CudaPath = Parsed.getLastArgValue(OPT_cuda_path_EQ);
  Result.RocmPath = Parsed.getLastArgValue(OPT_rocm_path_EQ);
  Result.UsesSycl = Parsed.hasArg(OPT_fsycl);
  Result.ChoosesLibrary =
      Parsed.hasArg(OPT_gcc_toolchain, OPT_gcc_install_dir_EQ, OPT__sysroot_EQ,
                    OPT_target, OPT_nostdinc, OPT_nostdincxx) ||
      Parsed.getLastArgValue(OPT_stdlib_EQ) == "libc++";
  const llvm::Triple Target(llvm::Triple::normalize(
      Parsed.getLastArgValue(OPT_target, llvm::sys::getDefaultTargetTriple())));
  // Relocatable device code is always allowed, but announced only if the build
  // has it: libraries refuse a mode that they were not configured for.
  if (Parsed.hasFlag(OPT_fgpu_rdc, OPT_fno_gpu_rdc, false))
    Result.Kept.emplace_back("-D__CLANG_RDC__");
  // No fix may bring a warning that is an error.
  const auto BearsOnFixes = [](StringRef Word) {
    return Word.starts_with("-W") &&
           (Word.contains("shadow") || Word.contains("deprecated-copy") ||
            Word.contains("uninitialized") || Word.ends_with("extra") ||
            Word == "-Wall" || Word == "-Wdeprecated");
  };
  const auto MakesErrors = [](StringRef Word) {
    return Word.starts_with("-Werror");
  };
  if (llvm::any_of(Words, MakesErrors))
    llvm::copy_if(Words, std::back_inserter(Result.Kept), [&](StringRef Word) {
      return MakesErrors(Word) || BearsOnFixes(Word);
    });
  for (const llvm::opt::Arg *Each : Parsed) {
    // The driver would take another compiler's precompiled header for -include.
    if (Each->getOption().matches(OPT_include)) {
      llvm::append_values(Result.Kept, "-Xclang", "-include", "-Xclang",
                          Each->getValue());
    } else if (changesMeaning(Each->getOption()) &&
               (!Each->getOption().matches(OPT_march_EQ) ||
                isKnownProcessor(Each->getValue(), Target))) {
      llvm::opt::ArgStringList Rendered;
      Each->render(Parsed, Rendered);
      llvm::append_range(Result.Kept, Rendered);
    }
  }
  return Result;
}

} // namespace clang::tidy::gpu
