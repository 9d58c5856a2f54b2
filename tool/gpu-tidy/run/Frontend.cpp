#include "tool/gpu-tidy/run/Frontend.h"
#include "checks/support/LLVMVersions.h"
#include "tool/gpu-tidy/Installation.h"
#include "tool/gpu-tidy/commands/StandIns.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FileUtilities.h"

namespace clang::tidy::gpu {

static std::string pathOfModule(StringRef Name) {
  return (StandInFolder + ("/" + Name) + ".pcm").str();
}

std::unique_ptr<CompilerInstance>
createCompiler(const Command &ToParse,
               const IntrusiveRefCntPtr<Snapshot> &Files, Problems &Seen) {
  const PlainDiagnostics ForDriver(Seen);
  CreateInvocationOptions Driver;
  Driver.VFS = Files;
  Driver.Diags = ForDriver.Engine;
  // A build folder may be gone; that matters only to the paths that need it.
  std::ignore = Files->setCurrentWorkingDirectory(ToParse.Folder);
  std::vector<const char *> Words{GPU_TIDY_COMPILER, "-fsyntax-only",
                                  "-Wno-everything", "-w",
                                  "-ferror-limit=0", "-fno-spell-checking",
                                  "-resource-dir",   resourceFolder().c_str()};
  for (const std::string &Word : ToParse.Arguments)
    Words.push_back(Word.c_str());
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(Words, Driver);
  if (!Invocation)
    return nullptr;
  Invocation->getDiagnosticOpts().ShowCarets = false;
  for (const ImportedModule &Each : ToParse.Imports)
    Invocation->getHeaderSearchOpts().PrebuiltModuleFiles[Each.Name] =
        pathOfModule(Each.Name);
  auto Compiler = compilerFor(std::move(Invocation), Files, Seen);
  Compiler->getDiagnostics().setFatalsAsError(true);
  return Compiler;
}

void compileImports(const Command &ToParse,
                    const IntrusiveRefCntPtr<Snapshot> &Files, Problems &Seen) {
  for (const ImportedModule &Each : ToParse.Imports) {
    Command Interface = *Each.Interface;
    Interface.Imports = ToParse.Imports;
    const std::unique_ptr<CompilerInstance> Compiler =
        createCompiler(Interface, Files, Seen);
    SmallString<128> Output;
    if (!Compiler ||
        llvm::sys::fs::createTemporaryFile("gpu-tidy", "pcm", Output))
      continue;
    const llvm::FileRemover Remover(Output);
    Compiler->getFrontendOpts().OutputFile = Output.str();
    GenerateModuleInterfaceAction Action;
    if (Compiler->ExecuteAction(Action))
      if (auto Compiled =
              llvm::MemoryBuffer::getFile(Output, false, true, true))
        Files->provide(pathOfModule(Each.Name), std::move(*Compiled));
  }
}

void tolerateMissingHeaders(Preprocessor &PP, Problems &Seen) {
  struct Listener : PPCallbacks {
    explicit Listener(Problems &Seen) : Seen(Seen) {}
    bool FileNotFound(StringRef Name) override {
      Seen.MissingHeaders.push_back(Name.str());
      return true;
    }
    Problems &Seen;
  };
  PP.addPPCallbacks(std::make_unique<Listener>(Seen));
}

} // namespace clang::tidy::gpu
