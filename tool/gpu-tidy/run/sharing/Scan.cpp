#include "tool/gpu-tidy/run/sharing/Scan.h"
#include "checks/support/LLVMVersions.h"
#include "tool/gpu-tidy/run/Frontend.h"
#include "tool/gpu-tidy/run/UserText.h"
#include "tool/gpu-tidy/run/branches/HeldMacros.h"
#include "tool/gpu-tidy/run/branches/SkippedIncludes.h"
#include "tool/gpu-tidy/run/sharing/Recorder.h"
#include "tool/gpu-tidy/run/sharing/Touched.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"

namespace clang::tidy::gpu {
namespace {

namespace directives = dependency_directives_scan;

/// Bounds what one bad file can keep from being scanned.
constexpr size_t MaxBatch = 200;

/// A file's directives; none if they cannot be told from its code.
struct Minimised {
  SmallVector<directives::Token, 0> Tokens;
  SmallVector<directives::Directive, 0> Directives;

  /// At an #endif, Clang drops a conditional that holds only code. The recorder
  /// needs those too, so Clang is shown another word of the same length.
  void read(StringRef Text) {
    if (scanSourceForDependencyDirectives(
            llvm::join(llvm::split(Text, "endif"), "undef"), Tokens,
            Directives))
      Directives.clear();
    for (directives::Directive &Each : Directives)
      if (Each.Kind == directives::pp_undef &&
          Text.substr(Each.Tokens[1].Offset).starts_with("endif"))
        Each.Kind = directives::pp_endif;
  }
};

/// Scans the files of one batch, reading and lexing each header once.
class Scanner : public PreprocessorFrontendAction {
public:
  Scanner(const Watch &Watched, const Job &First)
      : Watched(Watched),
        Files(llvm::makeIntrusiveRefCnt<Snapshot>(First.Overlay)) {
    if (!Watched.Files.empty())
      Touches.emplace(Watched.Files, *Files);
  }

  Reading read(const Job &ToScan) {
    InHand = &ToScan;
    if (Touches)
      for (const ImportedModule &Each : ToScan.ToParse.Imports)
        preprocess(*Each.Interface);
    preprocess(ToScan.ToParse);
    Taken.HasErrors =
        !Seen->MissingHeaders.empty() || !Seen->firstError(false).empty();
    if (Touches)
      Touches->moveInto(Taken);
    return std::move(Taken);
  }

private:
  void preprocess(const Command &ToScan) {
    Seen.emplace();
    Taken = {};
    if (const std::unique_ptr<CompilerInstance> Compiler =
            createCompiler(ToScan, Files, *Seen))
      Compiler->ExecuteAction(*this);
  }

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    Recorder &Record = Recorder::attach(PP, Words);
    tolerateMissingHeaders(PP, *Seen);
    holdSettings(PP, *InHand);
    const UserText *Text = nullptr;
    if (Touches && Watched.CountsSkippedIncludes) {
      auto Listener = std::make_unique<UserText>(PP);
      Text = Listener.get();
      PP.addPPCallbacks(std::move(Listener));
    }
    DirectivesOnly Shortcut(
        PP, [&](FileEntryRef File) { return directivesOf(File); });
    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    PP.LexTokensUntilEOF();
    Taken = Record.finish();
    if (Text)
      lookUpSkippedIncludes(PP, Text->Skipped, Text->Entered);
  }

  std::optional<ArrayRef<directives::Directive>>
  directivesOf(FileEntryRef File) {
    const auto [Entry, IsNew] = Minimal.try_emplace(keyOf(File));
    Minimised &Text = Entry->second;
    if (IsNew)
      if (const auto Buffer = getCompilerInstance()
                                  .getSourceManager()
                                  .getMemoryBufferForFileOrNone(File))
        Text.read(Buffer->getBuffer());
    return Text.Directives.empty()
               ? std::nullopt
               : std::optional<ArrayRef<directives::Directive>>(
                     Text.Directives);
  }

  const Watch &Watched;
  IntrusiveRefCntPtr<Snapshot> Files;
  std::optional<TouchedFiles> Touches;
  const Job *InHand = nullptr;
  Lexicon Words;
  std::map<FileKey, Minimised> Minimal;
  std::optional<Problems> Seen;
  Reading Taken;
};

/// One list of fields serves both directions; JSON would cost as much as the
/// scan.
template <typename Archive> void transfer(Archive &Io, Reading &R) {
  Io(R.Fingerprint, R.HasErrors);
  Io.each(R.Order, [&](Stretch &Each) { Io(Each.first, Each.second); });
  Io.each(R.Headers, [&](MovableHeader &Each) {
    Io(Each.Key, Each.Spelling, Each.Bytes);
  });
  Io.each(R.Read, [&](std::string &Each) { Io(Each); });
  Io.each(R.Touched, [&](std::string &Each) { Io(Each); });
}

struct Packer {
  template <typename... T> void operator()(const T &...Fields) {
    (put(Fields), ...);
  }
  template <typename List, typename Visitor>
  void each(List &All, Visitor Visit) {
    put(All.size());
    llvm::for_each(All, Visit);
  }
  void put(uint64_t Number) {
    llvm::support::endian::write(Stream, Number, llvm::endianness::little);
  }
  void put(const std::string &Text) { Stream << Text << '\0'; }

  std::string Bytes;
  llvm::raw_string_ostream Stream{Bytes};
};

struct Unpacker {
  template <typename... T> void operator()(T &...Fields) { (get(Fields), ...); }
  template <typename List, typename Visitor>
  void each(List &All, Visitor Visit) {
    All.resize(Bytes.getU64(&Offset));
    llvm::for_each(All, Visit);
  }
  template <typename T> void get(T &Number) { Number = Bytes.getU64(&Offset); }
  void get(std::string &Text) { Text = Bytes.getCStrRef(&Offset); }

  llvm::DataExtractor Bytes;
  uint64_t Offset = 0;
};

} // namespace

llvm::Error scan(ArrayRef<Job *> Jobs, const Watch &Watched,
                 const WorkerLimits &Limits) {
  std::vector<Job *> Unscanned;
  llvm::copy_if(Jobs, std::back_inserter(Unscanned),
                [](const Job *Each) { return !Each->Scanned; });
  // Each worker first lexes all headers, which takes as long as ten scans.
  constexpr size_t MinBatch = 10;
  const size_t Size = std::clamp<size_t>(
      llvm::divideCeil(Unscanned.size(), Limits.Jobs), MinBatch, MaxBatch);
  const auto Batch = [&](size_t Index) {
    return ArrayRef(Unscanned).drop_front(Index * Size).take_front(Size);
  };
  return runTasks(
      std::vector<Task>(llvm::divideCeil(Unscanned.size(), Size)), Limits,
      [&](Worker &Self) {
        Scanner Reader(Watched, *Unscanned.front());
        Packer Out;
        for (const Job *Each : Batch(Self.task())) {
          Reading Taken = Reader.read(*Each);
          transfer(Out, Taken);
        }
        Self.finish(Out.Bytes);
      },
      [&](size_t Index, Expected<std::string> Output) {
        // The parse of each file will meet the same trouble, and name it.
        if (const std::optional<std::string> Bytes =
                llvm::expectedToOptional(std::move(Output))) {
          Unpacker In{{*Bytes, true, sizeof(uint64_t)}};
          for (Job *Each : Batch(Index))
            transfer(In, Each->Scanned.emplace());
        }
        return false;
      });
}

} // namespace clang::tidy::gpu
