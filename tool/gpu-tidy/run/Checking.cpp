#include "tool/gpu-tidy/run/Checking.h"
#include "checks/GpuCheck.h"
#include "checks/analysis/across/Offers.h"
#include "checks/analysis/across/PointerChanges.h"
#include "checks/analysis/bugs/HostScope.h"
#include "checks/fixes/MarkerTrial.h"
#include "checks/fixes/hoisting/HopProofs.h"
#include "checks/fixes/hoisting/Lending.h"
#include "checks/fixes/hoisting/UnseenCallees.h"
#include "checks/support/LLVMVersions.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/TidyFiles.h"
#include "tool/gpu-tidy/link/Quotes.h"
#include "tool/gpu-tidy/run/Census.h"
#include "tool/gpu-tidy/run/DescribedNames.h"
#include "tool/gpu-tidy/run/Messages.h"
#include "tool/gpu-tidy/run/Offload.h"
#include "tool/gpu-tidy/run/branches/HiddenCode.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

namespace clang::tidy::gpu {
namespace {

/// clang-tidy only counts what NOLINT hides, and a header's findings come once
/// for each file that includes it.
class NolintCollector : public ClangTidyDiagnosticConsumer {
public:
  explicit NolintCollector(ClangTidyContext &Context)
      : ClangTidyDiagnosticConsumer(Context, nullptr, false), Owner(Context) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    const unsigned Before = Owner.getStats().ErrorsIgnoredNOLINT;
    const SourceLocation Loc = Info.getLocation();
    const unsigned Id = Info.getID();
    ClangTidyDiagnosticConsumer::HandleDiagnostic(Level, Info);
    if (Owner.getStats().ErrorsIgnoredNOLINT != Before)
      Silenced.emplace_back(Loc, Owner.getCheckName(Id));
  }

  std::vector<std::pair<SourceLocation, std::string>> Silenced;

private:
  ClangTidyContext &Owner;
};

/// The checks that are on, and where their diagnostics collect.
struct CheckSet {
  explicit CheckSet(const ClangTidyOptions &Options)
      : Context(std::make_unique<DefaultOptionsProvider>(
            ClangTidyGlobalOptions(), Options)),
        Collector(Context), Diagnostics(Collector) {
    Diagnostics.serve(Context);
    // A baseline may accept any finding, so no fix can lean on another.
    Context.setSelfContainedDiags(true);
#define GPU_CHECK(Name, Class, Summary)                                        \
  if (Context.isCheckEnabled(Name))                                            \
    Checks.push_back(create##Class##Check(Name, &Context));
#include "checks/Checks.def"
    for (const auto &Check : Checks)
      static_cast<GpuCheck &>(*Check).leaveTo(Listener);
  }

  ClangTidyContext Context;
  NolintCollector Collector;
  PlainDiagnostics Diagnostics;
  std::vector<std::unique_ptr<ClangTidyCheck>> Checks;
  WarningListener Listener;
};

/// Reports nothing; being a check gives it the analysis that the others share.
class CensusTaker : public GpuCheck {
public:
  CensusTaker(ClangTidyContext &Context, std::function<void(Analysis &)> Take)
      : GpuCheck("gpu-census", &Context), Take(std::move(Take)) {}

private:
  void inspect(Analysis &A) override { Take(A); }

  std::function<void(Analysis &)> Take;
};

} // namespace

static void tellGroups(MutableArrayRef<Finding> Findings,
                       ArrayRef<GroupedWarning> Grouped,
                       MessageMaker &Messages) {
  std::map<FindingKey, const GroupedWarning *> ByPlace;
  for (const GroupedWarning &Each : Grouped)
    ByPlace[{Messages.placeOf(Each.Own.Loc), Each.Check.str()}] = &Each;
  for (Finding &Each : Findings) {
    const auto Told = ByPlace.find(Each.key());
    if (Told == ByPlace.end())
      continue;
    Each.Subject = Told->second->Own.Subject;
    Each.AsNote = Told->second->Own.AsNote;
    if (Place First = Messages.placeOf(Told->second->First);
        !(First == Each.Main.At))
      Each.Group = std::move(First);
  }
}

/// Moves the findings that other files have yet to bring out of \p Found.
static std::vector<OpenFinding>
takeOpenFindings(Results &Found, ArrayRef<ProvisionalWarning> Provisional,
                 MessageMaker &Messages) {
  std::map<FindingKey, Finding *> ByKey;
  for (Finding &Each : Found.Findings)
    ByKey[Each.key()] = &Each;
  std::vector<OpenFinding> All;
  for (const ProvisionalWarning &Each : Provisional) {
    OpenFinding Open{{Each.Check.str(), false, {Messages.placeOf(Each.Loc)}},
                     llvm::to_underlying(Each.Depends.Does),
                     Each.Depends.Asked};
    Open.Found.Subject = Each.Subject;
    const auto Said = ByKey.find(Open.Found.key());
    if (Each.Depends.isOpen() && Said == ByKey.end()) {
      Open.IsSilenced =
          Found.Silenced.erase({Open.Found.Main.At, Open.Found.Check});
    } else if (Each.Depends.isOpen()) {
      Open.Found = std::exchange(*Said->second, {});
      dropExcerpts(Open.Found);
    }
    if (Said != ByKey.end() || Open.IsSilenced)
      All.push_back(std::move(Open));
  }
  llvm::erase_if(Found.Findings,
                 [](const Finding &Each) { return Each.Check.empty(); });
  return All;
}

static FileFacts factsOf(Analysis &A) {
  offerOwnCode(A);
  offerHopProofs(A);
  offerLackOfDetours(A);
  offerLentMembers(A);
  offerWhatIsRead(A);
  FileFacts Facts = std::move(A.Across.written());
  for (std::string &File : Facts.Files)
    File = resolvedPath(File);
  return Facts;
}

static std::vector<Message> errorsOfMarkers(Analysis &A, const Job &Parsed) {
  std::vector<Message> Errors;
  if (Parsed.NewMarkers.empty())
    return Errors;
  MessageMaker Places(A.U.Sources);
  const auto IsNew = [&](SourceRange Head) {
    const Place Begin = Places.placeOf(Head.getBegin());
    const auto Next = Parsed.NewMarkers.lower_bound({Begin.File, Begin.Offset});
    return Next != Parsed.NewMarkers.end() && Next->first == Begin.File &&
           Next->second <= Places.placeOf(Head.getEnd()).Offset;
  };
  for (const auto &[Loc, Reason] : objectionsToMarkers(A, IsNew))
    Errors.push_back({Places.placeOf(Loc), "for a GPU, " + Reason});
  return Errors;
}

Checked runChecks(ASTContext &AST, Preprocessor &PP, const UserText &Text,
                  const Problems &Seen, const Job &Parsed, Unit *Prepared) {
  const StringRef File = Parsed.ToParse.File;
  ClangTidyOptions Options = Parsed.Configured->Tidy;
  fitToCompiler(Options, Parsed.ToParse);
  Checked Result;
  Linkable &Own = Result.Found.Unlinked.emplace_back();
  // The worker ends with this file, so taking the analysis apart is time lost.
  static std::optional<CheckSet> Kept;
  CheckSet &All = Kept.emplace(Options);
  All.Listener.LinksFiles = Parsed.IsLinked;
  // That option brings in a further description.
  if (Prepared && Parsed.ToParse.OffloadedAlgorithms.empty() &&
      Prepared->catchUp())
    All.Listener.Indexed = Prepared;
  All.Context.setSourceManager(&AST.getSourceManager());
  All.Context.setCurrentFile(File);
  All.Context.setASTContext(&AST);
  All.Collector.BeginSourceFile(AST.getLangOpts(), &PP);
  All.Checks.push_back(
      std::make_unique<CensusTaker>(All.Context, [&](Analysis &A) {
        Result.Found.Kernels = kernelsSeen(A);
        Result.Found.Verdicts = verdictsOf(A);
        // What a library offers and the project does not use never runs.
        llvm::erase_if(Result.Found.Verdicts, [&](const Verdict &Each) {
          return Each.IsUnreached && !Parsed.isOwn(Each.At.File);
        });
        Result.Found.Broken = routinesAround(Seen.errorPlaces(), A.U);
        Result.Found.Hidden = findHiddenCode(A, PP, Text, Parsed);
        Result.Found.Offloads = findUnknownOffload(A.U, Text, Parsed);
        Result.Found.BuildNeeds = buildNeedsOf(A);
        Result.Found.Described = findDescribedNames(A.U, PP);
        Result.Found.Errors = errorsOfMarkers(A, Parsed);
        if (Parsed.IsLinked)
          Own.Facts = factsOf(A);
        Result.Sought = namesSoughtInCheckout(A.U);
      }));
  static_cast<GpuCheck &>(*All.Checks.back()).leaveTo(All.Listener);
  ast_matchers::MatchFinder Finder;
  for (const auto &Check : All.Checks) {
    Check->registerMatchers(&Finder);
    Check->registerPPCallbacks(AST.getSourceManager(), &PP, &PP);
  }
  Finder.match(*AST.getTranslationUnitDecl(), AST);

  MessageMaker Messages(AST.getSourceManager());
  for (const ClangTidyError &Each : All.Collector.take()) {
    if (Each.Message.FilePath.empty())
      Result.Found.Incomplete.try_emplace(File.str(), Each.Message.Message);
    else
      Result.Found.Findings.push_back(Messages.findingOf(Each));
  }
  tellGroups(Result.Found.Findings, All.Listener.Grouped, Messages);
  for (const auto &[Loc, Check] : All.Collector.Silenced)
    if (!AST.getSourceManager().isInSystemHeader(Loc))
      Result.Found.Silenced.insert({Messages.placeOf(Loc), Check});
  Own.Findings =
      takeOpenFindings(Result.Found, All.Listener.Provisional, Messages);
  Result.AnyReported =
      !Result.Found.Findings.empty() ||
      All.Context.getStats().errorsIgnored() >
          llvm::count_if(Own.Findings, [](const OpenFinding &Each) {
            return Each.IsSilenced;
          });
  return Result;
}

void prepareForChecks(std::optional<Unit> &Prepared, ASTContext &AST,
                      Preprocessor &PP, const UserText &Text,
                      const Job &Parsed) {
  size_t Done = Prepared ? Prepared->Code.routines().size() : 0;
  if (!Prepared || !Prepared->catchUp()) {
    Prepared.emplace(AST, PP, Parsed.Configured->Known);
    Done = 0;
  }
  Unit &U = *Prepared;
  prepareForHiddenCode(U, PP, Text, Parsed);
  findUnknownOffload(U, Text, Parsed);
  routinesNamingDeviceMemory(U);
  if (Parsed.IsLinked)
    readPointerChanges(U);
  for (const Routine *R : U.Code.routines().drop_front(Done)) {
    U.markerOf(*R);
    U.Name.of(R->Function);
    U.Branches.byConditionals(R->location());
    if (!U.Code.isSuperseded(*R))
      U.Code.parentOf(nullptr, *R);
    for (const Call *C : R->Calls)
      if (const FunctionDecl *Callee = C->named()) {
        U.Name.of(Callee);
        U.Name.ofType(knownTypeOf(C->Object));
        U.Marks.of(*Callee);
      }
  }
}

llvm::Error checkOptions(const ClangTidyOptions &Options) {
  ClangTidyOptions AllOn = Options;
  AllOn.Checks = "*";
  CheckSet All(AllOn);
  ClangTidyOptions::OptionMap Known;
  for (const auto &Check : All.Checks)
    Check->storeOptions(Known);
  for (const StringRef Key : Options.CheckOptions.keys())
    if (Key.starts_with("gpu-") && !Known.contains(Key))
      return llvm::createStringError("unknown option '" + Key + "'");
  const std::vector<ClangTidyError> Complaints = All.Collector.take();
  if (!Complaints.empty())
    return llvm::createStringError(Complaints.front().Message.Message);
  return llvm::Error::success();
}

} // namespace clang::tidy::gpu
