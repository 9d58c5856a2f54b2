#include "tool/gpu-tidy/run/Parse.h"
#include "checks/Module.h"
#include "checks/analysis/program/Bodies.h"
#include "checks/support/LLVMVersions.h"
#include "tool/gpu-tidy/run/Checking.h"
#include "tool/gpu-tidy/run/Frontend.h"
#include "tool/gpu-tidy/run/Instantiation.h"
#include "tool/gpu-tidy/run/branches/HeldMacros.h"
#include "tool/gpu-tidy/run/sharing/NameOrder.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include <malloc.h>
#include <sys/mman.h>

namespace clang::tidy::gpu {
namespace {

/// Clang sorts a buffer of this name before the main file.
constexpr StringRef BuiltInName = "<built-in>";
/// Stands for the main file while shared headers are parsed.
constexpr StringRef StartFile = "/gpu-tidy-start";

/// For fewer files, preparing a host costs more than it saves them.
constexpr size_t WorthPreparing = 4;

/// Page faults are a tenth of a whole parse. Forking would only split such
/// pages again, so this is for a worker that will not fork.
void growHeapInHugePages() {
  constexpr int Reserve = 256 << 20, LargestBlock = 16 << 20;
  ::mallopt(M_TOP_PAD, Reserve);
  ::mallopt(M_MMAP_THRESHOLD, 2 * LargestBlock);
  // A block that the heap has no room for makes it grow by the reserve.
  const size_t Page = llvm::sys::Process::getPageSizeEstimate();
  static void *const Edge = std::aligned_alloc(Page, LargestBlock);
  ::madvise(Edge, Reserve, MADV_HUGEPAGE);
}

/// A table of types that grows writes to every type in it. In a forked worker
/// that copies most pages of the shared parse, so the host grows it first.
void makeRoomForTypes(ASTContext &Context) {
  serialization::AbstractTypeReader<TypeTables>::visit(
      Context,
      [](auto &...Table) { (Table.reserve(Table.size() * 3 / 2), ...); });
}

class StepRunner : public ASTFrontendAction {
public:
  StepRunner(Worker &Self, ArrayRef<Step> Steps, const ResultCache *Cache)
      : Self(Self), Steps(Steps), Cache(Cache), Shares(step().Runs.IsHost) {}

  [[noreturn]] void run() {
    // The headers that it was to instantiate from have failed.
    if (Shares && step().Includes.empty())
      Self.finish("");
    if (!Shares)
      growHeapInHugePages();
    compileImports(job().ToParse, Files, Seen);
    const std::unique_ptr<CompilerInstance> Compiler =
        createCompiler(job().ToParse, Files, Seen);
    if (Compiler && Shares) {
      FrontendInputFile &Input = Compiler->getFrontendOpts().Inputs.front();
      Input = {StartFile, Input.getKind(), true};
      Compiler->getPreprocessorOpts().addRemappedFile(
          StartFile,
          llvm::MemoryBuffer::getMemBuffer(";", BuiltInName).release());
    }
    if (Compiler)
      Compiler->ExecuteAction(*this);
    Results Nothing;
    Nothing.Incomplete[job().ToParse.File] = Seen.firstError(false);
    Self.finish(ParsedAlone + pack(Nothing, job().Root));
  }

private:
  const Step &step() const { return Steps[Self.task()]; }
  const Job &job() const { return *step().For; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ASTConsumer>();
  }

  void ExecuteAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    Preprocessor &PP = Compiler.getPreprocessor();
    tolerateMissingHeaders(PP, Seen);
    holdSettings(PP, job());
    if (job().MayGiveUp && !job().Edited && !Shares)
      Seen.WhenHopeless = [this] { giveUp(); };
    auto Listener = std::make_unique<UserText>(PP);
    Text = Listener.get();
    PP.addPPCallbacks(std::move(Listener));
    if (Shares)
      Record = &Recorder::attach(PP, Words);
    Compiler.createSema(TU_Complete, nullptr);
    Seen.excuseUnusedLibraryCode(Compiler.getSema(), job().Configured->Known);
    if (Shares)
      Names.emplace(Compiler.getSema(), *Record);
    Instantiator Templates(Compiler.getSema(), job().Configured->Known);
    Parser Reader(PP, Compiler.getSema(), false);
    PP.EnterMainSourceFile();
    Reader.Initialize();

    if (Shares)
      parseSharedHeaders(Reader, Templates);
    parseUpTo({}, Reader);
    if (Shares)
      requireSameMeaning();
    if (job().SamplesSizes)
      Templates.sampleSizes();
    // A fix may bring an error into any library template.
    if (job().Edited)
      Compiler.getSema().PerformPendingInstantiations();
    Templates.instantiateNeeded();
    requireNoErrors();
    setLateInstantiator(
        [&](FunctionDecl &Function) { Templates.instantiateLate(Function); });
    check();
  }

  /// Stops before the end of the unit, where Clang would instantiate
  /// everything.
  void parseUpTo(SourceLocation Stop, Parser &Reader) {
    auto Imports = Shares ? Sema::ModuleImportState::NotACXX20Module
                          : Sema::ModuleImportState::FirstDecl;
    Sema &Actions = Reader.getActions();
    const EnterExpressionEvaluationContext Evaluated(
        Actions, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    std::vector<Decl *> Parsed;
    while (Reader.getCurToken().isNot(tok::eof) &&
           Reader.getCurToken().getLocation() != Stop) {
      Parser::DeclGroupPtrTy Group;
      Reader.ParseTopLevelDecl(Group, Imports);
      if (Group)
        llvm::append_range(Parsed, Group.get());
    }
    if (!Shares)
      return;
    for (Decl *Each : Parsed)
      Names->add(*Each);
  }

  /// Each buffer ends in a semicolon. While the parser looks at that, nothing
  /// further is lexed, and any text can be made to follow.
  void parseSharedHeaders(Parser &Reader, Instantiator &Templates) {
    Preprocessor &PP = Reader.getPreprocessor();
    SourceManager &Sources = PP.getSourceManager();
    const auto ParseToEndOf = [&](FileID Buffer) {
      parseUpTo(Sources.getLocForEndOfFile(Buffer).getLocWithOffset(-1),
                Reader);
      if (step().Includes.empty())
        for (FunctionDecl *Made : Templates.instantiateNeeded())
          Names->addEarlyInstantiation(*Made);
      if (Reader.getCurToken().is(tok::eof) || !Seen.firstError(true).empty() ||
          !Seen.MissingHeaders.empty())
        Self.finish("");
    };
    ParseToEndOf(Sources.getMainFileID());
    while (step().Runs.IsHost) {
      const FileID Buffer =
          Sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(
              step().Includes + ";", BuiltInName));
      PP.EnterSourceFile(Buffer, nullptr, {});
      ParseToEndOf(Buffer);
      if (step().Includes.empty() && step().Files >= WorthPreparing)
        prepareForChecks(Prepared, getCompilerInstance().getASTContext(), PP,
                         *Text, job());
      makeRoomForTypes(getCompilerInstance().getASTContext());
      Self.becomeHost();
    }
    growHeapInHugePages();
    const OptionalFileEntryRef File =
        Sources.getFileManager().getOptionalFileRef(
            job().ToParse.Arguments.back(), true);
    if (!File)
      decline("it cannot be read");
    PP.markIncluded(*File);
    Sources.setMainFileID(Sources.createFileID(*File, {}, SrcMgr::C_User));
    PP.EnterSourceFile(Sources.getMainFileID(), nullptr, {});
  }

  [[noreturn]] void decline(const Twine &Reason) const {
    Self.finish(NeedsOwnParse + Reason.str());
  }

  [[noreturn]] void declineOrder(const Twine &Culprit) const {
    Self.finish(NeedsOtherOrder + Culprit.str() +
                " makes the order of its headers matter");
  }

  void requireNoErrors() const {
    if (const std::string Error = Seen.firstError(true);
        Shares && !Error.empty())
      decline(Error);
  }

  void requireSameMeaning() {
    requireNoErrors();
    const Reading &Parsed = Record->finish();
    if (Parsed.Fingerprint != job().Scanned->Fingerprint)
      declineOrder("a macro");
    if (const std::string Name =
            Names->firstDifference(Parsed.Order, job().Scanned->Order);
        !Name.empty())
      declineOrder("'" + Name + "'");
  }

  [[noreturn]] void check() {
    const CompilerInstance &Compiler = getCompilerInstance();
    const Command &Done = job().ToParse;
    auto [Found, AnyReported, Sought] =
        runChecks(Compiler.getASTContext(), Compiler.getPreprocessor(), *Text,
                  Seen, job(), Prepared ? &*Prepared : nullptr);
    requireNoErrors();

    for (const auto &[Path, Digest] : Sought)
      Files->noteNamesakes(Path, Digest);
    Found.Files.insert(Done.File);
    // Clang's own errors come first, as they may be the cause of the others.
    const std::vector<Message> Parsing = Seen.errors();
    Found.Errors.insert(Found.Errors.begin(), Parsing.begin(), Parsing.end());
    Found.Contradictions = Seen.contradictions();
    Text->describe(Found);
    for (const std::string &Header : Seen.MissingHeaders)
      Found.MissingHeaders[Header] = Done.File;
    const std::string Cause =
        Seen.MissingHeaders.empty()
            ? Seen.firstError(AnyReported || Done.InfersDeviceCode)
            : "'" + Seen.MissingHeaders.front() + "' not found";
    if (!Cause.empty())
      Found.Incomplete[Done.File] = Cause;
    finish(Found);
  }

  [[noreturn]] void giveUp() {
    Results Found;
    Found.Incomplete[job().ToParse.File] = Seen.firstError(true);
    Found.Contradictions = Seen.contradictions();
    for (const std::string &Header : Seen.MissingHeaders)
      Found.MissingHeaders[Header] = job().ToParse.File;
    finish(Found);
  }

  [[noreturn]] void finish(const Results &Found) {
    const std::string Packed = pack(Found, job().Root);
    if (Cache)
      Cache->store(job(), *Files, Packed);
    Self.finish((Shares ? ParsedAfterHeaders : ParsedAlone) + Packed);
  }

  Worker &Self;
  ArrayRef<Step> Steps;
  const ResultCache *Cache;
  const bool Shares;

  IntrusiveRefCntPtr<Snapshot> Files =
      llvm::makeIntrusiveRefCnt<Snapshot>(job().Overlay);
  Problems Seen;
  const UserText *Text = nullptr;
  Lexicon Words;
  Recorder *Record = nullptr;
  std::optional<NameOrder> Names;
  std::optional<Unit> Prepared;
};

} // namespace

void runStep(Worker &Self, ArrayRef<Step> Steps, const ResultCache *Cache) {
  noteBottomOfStack();
  StepRunner(Self, Steps, Cache).run();
}

} // namespace clang::tidy::gpu
