#include "tool/gpu-tidy/link/Answers.h"
#include "checks/analysis/Ledger.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/link/Quotes.h"
#include "tool/gpu-tidy/run/Chevrons.h"
#include "tool/gpu-tidy/run/Messages.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::tidy::gpu {

Linker linkerOf(ArrayRef<const FileFacts *> Files) {
  std::vector<const FileFacts *> Sorted = Files;
  llvm::stable_sort(Sorted, [](const FileFacts *A, const FileFacts *B) {
    return A->File < B->File;
  });
  return Linker(Sorted);
}

static Place placeOfNote(const LinkNote &Note) {
  return {Note.File.str(), Note.Offset, Note.Line, Note.Column};
}

static void addCause(Linker &Linked, const Linkable &Own, Row Asked,
                     Finding &Into) {
  for (LinkNote &Each : Linked.causeOf(Own.Facts, Asked))
    if (!Each.File.empty())
      Into.Notes.push_back({placeOfNote(Each), std::move(Each.Text)});
}

static Verdict unjudgedAt(const Place &At, Linker &Linked, const Linkable &Own,
                          Row Asked) {
  const auto Used = Usage(at(Own.Facts.Inquiries, Asked).Used);
  LinkNote Reason = Linked.reasonFor(Own.Facts, Asked);
  return {
      At,
      llvm::to_underlying(Used == Usage::DeviceDispatch ? Question::VirtualCall
                          : Used == Usage::DeviceCall   ? Question::IndirectCall
                                                        : Question::Memory),
      std::move(Reason.Text), placeOfNote(Reason)};
}

static void settleFix(Linker &Linked, const Linkable &Own,
                      const OpenFinding &Open, Finding &Found) {
  const Answer Given = Linked.answer(Own.Facts, Open.Asked);
  const std::string Quoted = "'" + Open.Found.Subject + "'";
  if (Given.Is == Answer::Kind::Fine || Given.IsSuspect)
    llvm::erase_if(Found.Notes, [&](const Message &Note) {
      return StringRef(Note.Text).starts_with(Quoted + StaysUnjudged);
    });
  if (!Given.IsSuspect || Found.fix(true).empty())
    return;
  Found.withdrawFixes(Quoted + Given.Objection.str());
  addCause(Linked, Own, Open.Asked, Found);
}

static void markDefinition(Linker &Linked, const Linkable &Own,
                           const OpenFinding &Open, Finding &Found) {
  const auto Offer = llvm::find_if(
      Found.Notes, [](const Message &Each) { return !Each.Edits.empty(); });
  if (Offer == Found.Notes.end())
    return;
  const std::optional<Definition> Body =
      Linked.definitionFor(Own.Facts, Open.Asked);
  const std::string Text =
      Body ? llvm::expectedToOptional(readText(Body->Start.File)).value_or("")
           : "";
  if (!Body || contentHashOf(Text) != Body->FileHash)
    return Found.withdrawFixes("it is not seen where the function is defined");
  const std::string Path = Body->Start.File.str();
  addEdits(*Offer, Path, Text, hashAsParsed(Text),
           tooling::Replacements(tooling::Replacement(Path, Body->Start.Offset,
                                                      0, Open.Found.Subject)));
}

static void allowFix(Finding &Found) {
  const auto Offer = llvm::find_if(
      Found.Notes, [](const Message &Each) { return !Each.Edits.empty(); });
  if (Offer == Found.Notes.end())
    return;
  Found.Main.Edits = std::move(Offer->Edits);
  Found.Main.Diff = std::move(Offer->Diff);
  Found.Notes.erase(Offer);
  llvm::erase_if(Found.Notes, [](const Message &Each) {
    return StringRef(Each.Text).starts_with(NoFix);
  });
}

void withdrawContradicted(Linker &Linked, const Linkable &Own, Results &Found) {
  std::map<FindingKey, Finding *> ByKey;
  for (Finding &Each : Found.Findings)
    ByKey[Each.key()] = &Each;
  std::set<FindingKey> Withdrawn;
  for (const OpenFinding &Open : Own.Findings) {
    const auto Known = ByKey.find(Open.Found.key());
    if (Known == ByKey.end() || Open.does(Proviso::Effect::Brings))
      continue;
    if (Open.does(Proviso::Effect::Refuses)) {
      settleFix(Linked, Own, Open, *Known->second);
      continue;
    }
    if (Open.does(Proviso::Effect::Marks)) {
      markDefinition(Linked, Own, Open, *Known->second);
      continue;
    }
    const Answer Given = Linked.answer(Own.Facts, Open.Asked);
    if (Open.does(Proviso::Effect::Yields)) {
      if (Given.Is == Answer::Kind::Bug)
        Withdrawn.insert(Known->first);
      continue;
    }
    if (Open.does(Proviso::Effect::Allows) && Given.Is == Answer::Kind::Bug)
      allowFix(*Known->second);
    const auto Used = Usage(at(Own.Facts.Inquiries, Open.Asked).Used);
    if (!Given.Excuses)
      continue;
    Withdrawn.insert(Known->first);
    // A condition only shows that some objects of the class are right.
    if (Used == Usage::Condition ||
        (Given.Is == Answer::Kind::Unjudged && Used != Usage::HostAccess &&
         Used != Usage::HostDispatch))
      Found.Verdicts.push_back(
          unjudgedAt(Open.Found.Main.At, Linked, Own, Open.Asked));
  }
  llvm::erase_if(Found.Findings, [&](const Finding &Each) {
    return Withdrawn.count(Each.key());
  });
}

void addAnswers(Linker &Linked, const Linkable &Own, Results &Into) {
  for (const OpenFinding &Open : Own.Findings) {
    if (!Open.does(Proviso::Effect::Brings) ||
        Linked.answer(Own.Facts, Open.Asked).Is != Answer::Kind::Bug)
      continue;
    if (Open.IsSilenced || Open.IsFiltered)
      (Open.IsSilenced ? Into.Silenced : Into.Filtered)
          .insert({Open.Found.Main.At, Open.Found.Check});
    else
      addCause(Linked, Own, Open.Asked, Into.Findings.emplace_back(Open.Found));
  }
  for (const Verdict &Open : Own.Verdicts) {
    Verdict &Made = Into.Verdicts.emplace_back(
        Linked.answer(Own.Facts, Open.Inquiry).Is == Answer::Kind::Unjudged
            ? unjudgedAt(Open.At, Linked, Own, Open.Inquiry)
            : Verdict{Open.At, Open.Asked});
    // Nothing here calls an inline function; a file that does knows better.
    Made.IsUnreached = Open.IsUnreached && !Made.Reason.empty();
    if (Made.IsUnreached && Made.Cause.File.empty())
      std::tie(Made.Reason, Made.Cause) = std::tie(Open.Reason, Open.Cause);
  }
}

void linkShards(Results &Whole) {
  const std::vector<Linkable> All = std::exchange(Whole.Unlinked, {});
  Linker Linked = linkerOf(llvm::map_to_vector(
      All, [](const Linkable &Each) { return &Each.Facts; }));
  for (const Linkable &Each : All)
    addAnswers(Linked, Each, Whole);
  addExcerpts(Whole.Findings, std::exchange(Whole.Quoted, {}));
}

} // namespace clang::tidy::gpu
