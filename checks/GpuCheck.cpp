#include "checks/GpuCheck.h"
#include "checks/SharedOptions.h"
#include "checks/analysis/across/OtherFiles.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <mutex>

namespace clang::tidy::gpu {

struct GpuCheck::SharedAnalysis {
  SharedOptions Options;
  std::optional<Unit> Own;
  /// Empty if the options are bad.
  std::optional<Analysis> Result;
  /// Only in an editor, after an audit.
  std::optional<OtherFiles> Others;
  /// The edits that a warning of any check carries already.
  std::set<std::pair<SourceLocation, std::string>> Edited;
};

void GpuCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void GpuCheck::storeOptions(ClangTidyOptions::OptionMap &Into) {
  storeSharedOptions(Context->getOptions().CheckOptions, Into);
}

/// An editor runs the checks of several files at once, each on its own thread.
std::shared_ptr<GpuCheck::SharedAnalysis>
GpuCheck::analysisOf(ASTContext &AST) {
  static std::mutex Lock;
  static std::map<const ASTContext *, std::weak_ptr<SharedAnalysis>> Live;
  auto Made = std::make_shared<SharedAnalysis>();
  {
    const std::scoped_lock Guard(Lock);
    if (std::shared_ptr<SharedAnalysis> Known = Live[&AST].lock())
      return Known;
    for (auto Entry = Live.begin(); Entry != Live.end();)
      Entry = Entry->second.expired() ? Live.erase(Entry) : std::next(Entry);
    Live[&AST] = Made;
  }

  const SourceManager &Sources = AST.getSourceManager();
  SmallString<256> File(Context->getCurrentFile());
  Sources.getFileManager().makeAbsolutePath(File);
  if (llvm::Error Problem =
          readSharedOptions(Context->getOptions().CheckOptions, File)
              .moveInto(Made->Options)) {
    configurationDiag("%0", DiagnosticIDs::Error)
        << llvm::toString(std::move(Problem));
    return Made;
  }
  KnownFacts Known =
      findKnownFacts(File, Sources.getBufferData(Sources.getMainFileID()));
  Made->Options.Analysis.AcrossFiles =
      (Listener && Listener->LinksFiles) || !Known.Files.empty();
  Made->Result.emplace(Listener && Listener->Indexed
                           ? *Listener->Indexed
                           : Made->Own.emplace(AST, *PP, Made->Options.Known),
                       Made->Options.Analysis);
  if (!Known.Files.empty())
    Made->Others.emplace(*Made->Result, std::move(Known));
  return Made;
}

void GpuCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  Shared = analysisOf(*Result.Context);
  if (Shared->Result)
    inspect(*Shared->Result);
}

/// clang-tidy drops a finding that is inside a system header's macro.
SourceLocation GpuCheck::inFile(SourceLocation Loc) const {
  return PP->getSourceManager().getFileLoc(Loc);
}

/// Where \p Loc stands in a macro's definition that holds its whole kernel, as
/// `#define STEP() launch(n, [=](int i) { u[i] = m_dt; })` does. Else invalid.
static SourceLocation placeInKernelOfMacro(Analysis &A, SourceLocation Loc) {
  const SourceManager &Sources = A.U.Sources;
  // What an expansion gives as an argument is its own.
  for (; Sources.isMacroBodyExpansion(Loc);
       Loc = Sources.getImmediateExpansionRange(Loc).getBegin()) {
    const FileID Expansion = Sources.getFileID(Loc);
    for (const Kernel &K : A.Where.kernels())
      if (K.Body &&
          Sources.getFileID(K.Body->Roots.back()->getBeginLoc()) == Expansion)
        return Sources.getSpellingLoc(Loc);
  }
  return {};
}

bool GpuCheck::isFirstAt(SourceLocation Loc) {
  if (!Reported.insert(inFile(Loc)).second)
    return false;
  const SourceLocation InMacro = placeInKernelOfMacro(*Shared->Result, Loc);
  return InMacro.isInvalid() || isHidden(Loc) ||
         Reported.insert(InMacro).second;
}

bool GpuCheck::isHidden(SourceLocation Loc) {
  return Comments.hides(PP->getSourceManager(), inFile(Loc), Name);
}

bool GpuCheck::isRuledOut(Proviso Depends) {
  if (!Depends.Asked || !Shared->Others)
    return Depends.isOpen() && !Listener;
  const Answer Given = Shared->Others->answer(Depends.Asked);
  if (Depends.Does == Proviso::Effect::Yields)
    return Given.Is == Answer::Kind::Bug;
  return Depends.isOpen() ? Given.Is != Answer::Kind::Bug : Given.Excuses;
}

void GpuCheck::reportIf(Proviso Depends, SourceLocation Loc,
                        llvm::function_ref<void()> Report) {
  if (isRuledOut(Depends))
    return;
  Report();
  if (Listener && Depends.Asked)
    Listener->Provisional.push_back({Name, inFile(Loc), Depends});
  else if (Depends.isOpen())
    // The other files are no part of this parse, so they have no locations.
    for (const LinkNote &Each : Shared->Others->causeOf(Depends.Asked))
      note(Loc, "%2 (%0:%1)") << llvm::sys::path::filename(Each.File)
                              << int(Each.Line) << Each.Text;
}

std::optional<Refusal>
GpuCheck::refusalByOtherFiles(ArrayRef<std::pair<std::string, Row>> Inquiries,
                              SourceLocation Loc) {
  for (const auto &[Subject, Asked] : Inquiries)
    if (Listener)
      Listener->Provisional.push_back(
          {Name, inFile(Loc), {Proviso::Effect::Refuses, Asked}, Subject});
    else if (const Answer Given =
                 Shared->Others ? Shared->Others->answer(Asked) : Answer();
             Given.IsSuspect)
      return Refusal{Loc, "'" + Subject + "'" + Given.Objection.str()};
  return std::nullopt;
}

bool GpuCheck::markInOtherFile(Analysis &A, SourceLocation Loc,
                               const FunctionDecl &Function, StringRef Marker) {
  if (!Listener || !A.Options.AcrossFiles)
    return false;
  const Row Asked =
      A.Across.inquire({Elsewhere::Role::Body, Function.getCanonicalDecl()});
  Listener->Provisional.push_back({Name,
                                   inFile(Loc),
                                   {Proviso::Effect::Marks, Asked},
                                   (Marker + " ").str()});
  return true;
}

void GpuCheck::reportInGroups(ArrayRef<Occurrence> All,
                              llvm::function_ref<void(size_t)> Report) {
  const SourceManager &Sources = PP->getSourceManager();
  llvm::MapVector<GroupKey, SmallVector<size_t, 1>> Groups;
  // A comment or a baseline speaks of whole lines.
  std::set<std::tuple<GroupKey, FileID, unsigned, StringRef>> Lines;
  for (const auto [Index, Each] : llvm::enumerate(All)) {
    const auto [File, Offset] = Sources.getDecomposedLoc(inFile(Each.Loc));
    if (!isRuledOut(Each.Depends) &&
        Lines
            .emplace(Each.Group, File, Sources.getLineNumber(File, Offset),
                     Each.Subject)
            .second)
      Groups[Each.Group].push_back(Index);
  }
  for (const auto &Members : llvm::make_second_range(Groups))
    reportGroup(All, Members, Report);
}

void GpuCheck::reportGroup(ArrayRef<Occurrence> All, ArrayRef<size_t> Members,
                           llvm::function_ref<void(size_t)> Report) {
  SourceLocation First;
  llvm::StringSet<> Subjects;
  // A header filter may hide the warnings of one file and not the next.
  llvm::DenseSet<FileID> FilesWithFix;
  for (const size_t Index : Members) {
    const Occurrence &Each = All[Index];
    const SourceLocation Loc = inFile(Each.Loc);
    const bool IsHidden = isHidden(Loc);
    const bool IsNewSubject = !IsHidden && Subjects.insert(Each.Subject).second;
    if (First.isValid() && !Listener) {
      if (IsNewSubject && !Each.AsNote.empty())
        note(Loc, "%0") << Each.AsNote;
      continue;
    }
    // Other files may judge each expansion of a macro differently.
    if (!isFirstAt(Each.Depends.isOpen() ? Loc : Each.Loc)) {
      // Another instantiation of the same code has been reported.
      if (Index == Members.front())
        return;
      continue;
    }
    Follows =
        IsHidden ||
        !FilesWithFix.insert(PP->getSourceManager().getFileID(Loc)).second;
    reportIf(Each.Depends, Loc, [&] { Report(Index); });
    Follows = false;
    if (First.isInvalid() && !IsHidden)
      First = Loc;
    if (Listener && !IsHidden)
      Listener->Grouped.push_back({Name, Each, First});
  }
}

DiagnosticBuilder GpuCheck::warn(SourceLocation Loc, StringRef Message) {
  return diag(inFile(Loc), Message);
}

DiagnosticBuilder GpuCheck::note(SourceLocation Loc, StringRef Message) {
  return diag(inFile(Loc), Message, DiagnosticIDs::Note);
}

std::vector<FixItHint> GpuCheck::shareOf(ArrayRef<FixItHint> Fix,
                                         SourceLocation Loc) {
  if (Follows)
    return {};
  if (Fix.empty() || Context->areDiagsSelfContained() || isHidden(Loc))
    return Fix;
  std::vector<FixItHint> Share;
  llvm::copy_if(Fix, std::back_inserter(Share), [&](const FixItHint &Each) {
    return Shared->Edited
        .emplace(Each.RemoveRange.getBegin(), Each.CodeToInsert)
        .second;
  });
  return Share;
}

void GpuCheck::noteLaunch(const Kernel &K) {
  if (K.Launched.isSeen())
    note(
        K.Launched.Loc,
        "launched on the device by '%0' here%select{|, when its switch is on}1")
        << K.Launched.Name << K.Launched.IsConditional;
  else if (K.Body->Lambda)
    note(K.Body->location(), "this lambda is %select{captured by one that is "
                             "|}0marked for the device")
        << Shared->Result->U.markerOf(*K.Body).forDevice();
}

void GpuCheck::noteWayTo(const Routine &R) {
  Analysis &A = *Shared->Result;
  const auto Chain = A.Where.callChainTo(R);
  for (const Call *C : llvm::reverse(Chain))
    if (!C->In->IsInSystemHeader)
      note(C->NameLoc, "reached through this call to '%0'")
          << shortName(*C->named());
  if (const Kernel *From = A.Where.deviceCode().lookup(&R).From)
    noteLaunch(*From);
}

void GpuCheck::noteOrigin(const Origin &Memory) {
  if (const std::string Text = Memory.description(); !Text.empty())
    note(Memory.Loc, "%0") << Text;
}

void GpuCheck::noteRefusal(const Refusal &Refused) {
  note(Refused.Loc, "%0%1") << NoFix << Refused.Reason;
}

} // namespace clang::tidy::gpu
