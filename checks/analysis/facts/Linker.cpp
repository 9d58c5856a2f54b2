#include "checks/analysis/facts/Linker.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <deque>

namespace clang::tidy::gpu {
namespace {

struct UsageRule {
  Trait Wrong;
  uint32_t Right;
  Trait Doubt;
  std::optional<Trait> FromOneCaller;
  const char *Objection = LeadsToHost;
};

/// In the order of Usage.
constexpr UsageRule UsageRules[] = {
    {Trait::InHost, maskOf(Trait::InDevice, Trait::InBoth),
     Trait::MemoryUnknown, Trait::HostFromOneCaller},
    {Trait::InDevice, maskOf(Trait::InHost, Trait::InBoth),
     Trait::MemoryUnknown, Trait::DeviceFromOneCaller},
    {Trait::BuiltOnHost, maskOf(Trait::BuiltOnDevice), Trait::BuilderUnknown},
    {Trait::BuiltOnDevice, maskOf(Trait::BuiltOnHost), Trait::BuilderUnknown},
    {Trait::Holds, 0, Trait::MemoryUnknown},
    {Trait::InHost, maskOf(Trait::InDevice, Trait::InBoth),
     Trait::MemoryUnknown, Trait::HostFromOneCaller},
    {Trait::InHost, 0, Trait::MemoryUnknown, std::nullopt,
     " leads to host memory, so the kernel may write what would be copied"},
    {Trait::InBoth, 0, Trait::MemoryUnknown, std::nullopt,
     " is in shared memory, where a queued kernel may yet change it"},
    {Trait::InDevice, 0, Trait::MemoryUnknown, std::nullopt,
     " is in device memory, where the host cannot copy it"},
    {Trait::InHost, 0, Trait::MemoryUnknown},
    {Trait::InHost, 0, Trait::MemoryUnknown, std::nullopt,
     " is lent out in another file, so the kernel may write to it"}};

constexpr uint32_t MemoryTraits =
    maskOf(Trait::InHost, Trait::InDevice, Trait::InBoth, Trait::MemoryUnknown);
constexpr uint32_t CallerTraits =
    maskOf(Trait::HostFromOneCaller, Trait::DeviceFromOneCaller);

const UsageRule &ruleOf(const Inquiry &Asked) {
  return UsageRules[std::min<size_t>(Asked.Used, std::size(UsageRules) - 1)];
}

} // namespace

LinkNote linkNoteOf(const FileFacts &In, const Remark &Said) {
  return {at(In.Files, Said.File), Said.Offset, Said.Line, Said.Column,
          at(In.Texts, Said.Text)};
}

Linker::Linker(ArrayRef<const FileFacts *> Files) {
  for (const FileFacts *In : Files) {
    for (const Fact &Each : In->Facts)
      Nodes[at(In->Cells, Each.Into).Key].Facts.push_back({In, &Each});
    for (const std::string &Word : In->UnparsedWords)
      Unparsed.try_emplace(Word, In->File);
  }
}

Linker::Node *Linker::nodeOf(const FileFacts &In, const Source &From) {
  return From.From ? &Nodes[at(In.Cells, From.From).Key] : nullptr;
}

bool Linker::haveOnePlace(ArrayRef<Given> Facts) {
  return llvm::all_equal(llvm::map_range(Facts, [](const Given &Each) {
    const LinkNote Said = linkNoteOf(*Each.In, Each.What->Says);
    return std::tuple(Said.File, Said.Offset, Said.Text);
  }));
}

/// Two programs in one database, or a file that only a GPU build compiles.
bool Linker::isDefinedTwice(const Cell &Named) {
  return !Named.Definitions.empty() &&
         (Unparsed.contains(Named.DefinerWord) ||
          !haveOnePlace(Nodes[Named.Definitions].Facts));
}

void Linker::open(Node &Fresh, const Cell &Named) {
  Fresh.Named = Named;
  Fresh.Steps.fill(Never);
  if (isDefinedTwice(Named)) {
    if (Fresh.Facts.empty())
      return;
    Fresh.Doubt.Text = "'" + StringRef(Named.DefinerWord).rtrim('(').str() +
                       "' has more than one definition";
    Fresh.Facts.clear();
  } else if (const StringRef File = Unparsed.lookup(Named.UserWord);
             !File.empty()) {
    Fresh.Doubt.Text = ("code in '" + llvm::sys::path::filename(File) +
                        "' that was not parsed uses '" +
                        StringRef(Named.UserWord).rtrim('(') + "'")
                           .str();
  } else {
    return;
  }
  Fresh.Steps[size_t(Trait::MemoryUnknown)] = 0;
  Fresh.Steps[size_t(Trait::BuilderUnknown)] = 0;
}

uint32_t Linker::stepsTo(Trait Goal, const FileFacts &In, const Source &From) {
  const Node *Of = nodeOf(In, From);
  if (!Of)
    return From.Traits & maskOf(Goal) ? 0 : Never;
  if (const uint32_t Steps = Of->Steps[size_t(Goal)]; Steps != Never)
    return Steps + 1;
  return From.IfEmpty && Of->Facts.empty() && (maskOf(Goal) & NothingKnown)
             ? 0
             : Never;
}

uint32_t Linker::traitsOf(const FileFacts &In, ArrayRef<Source> Sources) {
  uint32_t Found = 0;
  for (const Source &Each : Sources)
    for (size_t Goal = 0; Goal < TraitCount; ++Goal)
      if (stepsTo(Trait(Goal), In, Each) != Never)
        Found |= maskOf(Trait(Goal));
  return Found;
}

void Linker::forEachWay(Trait Goal, const FileFacts &In, const Claim &Value,
                        bool IsPassed,
                        llvm::function_ref<void(const Source &, Trait)> Visit) {
  if (Value.isProof())
    return;
  if (!(maskOf(Goal) & CallerTraits)) {
    for (const Source &Each : Value.All)
      Visit(Each, Goal);
    return;
  }
  const Trait Memory =
      Goal == Trait::HostFromOneCaller ? Trait::InHost : Trait::InDevice;
  const auto VisitPart = [&](ArrayRef<Source> Part) {
    if ((traitsOf(In, Part) & MemoryTraits) == maskOf(Memory))
      for (const Source &Each : Part)
        Visit(Each, Memory);
    else if (!Part.empty() && Part.front().PassesOn &&
             !(traitsOf(In, Part.drop_front()) & MemoryTraits))
      Visit(Part.front(), Goal);
  };
  if (IsPassed)
    VisitPart(Value.All);
  llvm::for_each(Value.Passed, VisitPart);
}

/// Shortest paths, against the direction of the facts.
void Linker::spread(ArrayRef<Node *> Fresh, const Dependents &Users,
                    uint32_t Traits) {
  std::deque<Node *> Pending(Fresh.rbegin(), Fresh.rend());
  for (; !Pending.empty(); Pending.pop_front()) {
    const Node &From = *Pending.front();
    const auto Found = Users.find(Pending.front());
    if (Found == Users.end())
      continue;
    for (Node *User : Found->second) {
      bool IsNearer = false;
      for (size_t Goal = 0; Goal < TraitCount; ++Goal)
        if ((Traits & maskOf(Trait(Goal))) && From.Steps[Goal] != Never &&
            From.Steps[Goal] + 1 < User->Steps[Goal]) {
          User->Steps[Goal] = From.Steps[Goal] + 1;
          IsNearer = true;
        }
      if (IsNearer)
        Pending.push_back(User);
    }
  }
}

void Linker::solveFor(const FileFacts &In, const Claim &Value) {
  std::vector<Node *> Fresh;
  const auto Reach = [&](const FileFacts &Of, const Claim &Sources) {
    forEachSourceOf(Sources, [&](const Source &Each) {
      if (Node *To = nodeOf(Of, Each); To && !To->Named) {
        open(*To, at(Of.Cells, Each.From));
        Fresh.push_back(To);
      }
    });
  };
  Reach(In, Value);
  for (size_t Next = 0; Next < Fresh.size();)
    for (const Given &Each : Fresh[Next++]->Facts)
      Reach(*Each.In, Each.What->Value);

  const auto Solve = [&](ArrayRef<Trait> Goals, uint32_t Traits) {
    Dependents Users;
    for (Node *Into : Fresh)
      for (const Given &Each : Into->Facts)
        for (const Trait Goal : Goals)
          forEachWay(Goal, *Each.In, Each.What->Value, Each.What->IsPassed,
                     [&](const Source &From, Trait Needed) {
                       uint32_t &Steps = Into->Steps[size_t(Goal)];
                       Steps = std::min(Steps, stepsTo(Needed, *Each.In, From));
                       if (Node *Of = nodeOf(*Each.In, From);
                           Of && Needed == Goal &&
                           (Users[Of].empty() || Users[Of].back() != Into))
                         Users[Of].push_back(Into);
                     });
    spread(Fresh, Users, Traits);
  };
  Solve({Trait::InHost, Trait::InDevice, Trait::InBoth, Trait::MemoryUnknown,
         Trait::BuiltOnHost, Trait::BuiltOnDevice, Trait::BuilderUnknown,
         Trait::Holds, Trait::Switched},
        ~CallerTraits);
  // Whether a caller's memory is all of one kind is only known by now.
  for (const Trait Goal :
       {Trait::HostFromOneCaller, Trait::DeviceFromOneCaller})
    Solve(Goal, maskOf(Goal));
  prove(Fresh);
}

Answer Linker::answer(const FileFacts &In, Row Asked) {
  const Claim &Value = at(In.Inquiries, Asked).Value;
  const UsageRule &Rule = ruleOf(at(In.Inquiries, Asked));
  solveFor(In, Value);
  if (Value.isProof())
    return {provedBy(In, Value).empty() ? Answer::Kind::Unjudged
                                        : Answer::Kind::Bug};
  const uint32_t Traits = traitsOf(In, Value.All);
  const bool HasWrong = Traits & maskOf(Rule.Wrong);
  const bool HasDoubt = Traits & maskOf(Rule.Doubt);
  Answer Made;
  const bool HasRight = Traits & Rule.Right;
  Made.IsSuspect = HasWrong && !HasRight;
  Made.Objection = Rule.Objection;
  Made.IsFinal = HasRight && Value.Passed.empty();
  if (HasWrong && at(In.Inquiries, Asked).IsUnderFlag &&
      (Traits & maskOf(Trait::Switched)))
    Made.Is = Answer::Kind::Unjudged;
  else if (Made.IsSuspect && !HasDoubt)
    Made.Is = Answer::Kind::Bug;
  else if (HasRight && !HasWrong && !HasDoubt)
    Made.Is = Answer::Kind::Fine;
  else if (Rule.FromOneCaller)
    forEachWay(*Rule.FromOneCaller, In, Value, false,
               [&](const Source &From, Trait Needed) {
                 if (stepsTo(Needed, In, From) != Never)
                   Made.Is = Answer::Kind::Bug;
               });
  Made.Excuses = Rule.Wrong == Trait::Holds
                     ? HasWrong
                     : HasRight && Made.Is != Answer::Kind::Bug;
  return Made;
}

std::pair<Linker::Hop, Trait> Linker::nextHop(Trait Goal,
                                              ArrayRef<Given> Facts) {
  std::pair<Hop, Trait> Best{{}, Goal};
  uint32_t Least = Never;
  for (const Given &Each : Facts)
    forEachWay(Goal, *Each.In, Each.What->Value, Each.What->IsPassed,
               [&](const Source &From, Trait Needed) {
                 if (const uint32_t Steps = stepsTo(Needed, *Each.In, From);
                     Steps < Least) {
                   Least = Steps;
                   Best = {{Each, &From}, Needed};
                 }
               });
  return Best;
}

std::vector<LinkNote> Linker::trailTo(Trait Goal, const FileFacts &In,
                                      const Claim &Value) {
  std::vector<LinkNote> Notes;
  const Fact Start{0, Value};
  for (std::pair<Hop, Trait> Next = nextHop(Goal, Given{&In, &Start});
       Next.first.To;) {
    const auto [Here, Needed] = Next;
    const FileFacts &Of = *Here.Through.In;
    if (Here.Through.What->Says.Text)
      Notes.push_back(linkNoteOf(Of, Here.Through.What->Says));
    Notes.push_back(linkNoteOf(Of, Here.To->Says));
    const Node *To = nodeOf(Of, *Here.To);
    if (!To)
      break;
    if ((maskOf(Needed) & NothingKnown) &&
        (To->Facts.empty() || !To->Doubt.Text.empty())) {
      Notes.back().Text = To->Doubt.Text.empty()
                              ? at(Of.Texts, Here.To->IfEmpty)
                              : To->Doubt.Text;
      break;
    }
    const auto [Known, IsNew] = Hops.try_emplace({To, Needed});
    if (IsNew)
      Known->second = nextHop(Needed, To->Facts);
    Next = Known->second;
  }
  llvm::erase_if(Notes, [](const LinkNote &Each) { return Each.Text.empty(); });
  return Notes;
}

std::vector<LinkNote> Linker::causeOf(const FileFacts &In, Row Asked) {
  const Inquiry &Whole = at(In.Inquiries, Asked);
  const UsageRule &Rule = ruleOf(Whole);
  const Answer Found = answer(In, Asked);
  std::vector<LinkNote> Notes;
  if (Whole.Value.isProof()) {
    if (const Parts Proved = provedBy(In, Whole.Value); !Proved.empty())
      addTrailOfProof(In, Whole.Value, Proved.begin()->first, Notes);
    return Notes;
  }
  if (Rule.FromOneCaller && Found.Is == Answer::Kind::Bug)
    Notes = trailTo(*Rule.FromOneCaller, In, Whole.Value);
  return Notes.empty() ? trailTo(Rule.Wrong, In, Whole.Value) : Notes;
}

LinkNote Linker::reasonFor(const FileFacts &In, Row Asked) {
  const Inquiry &Whole = at(In.Inquiries, Asked);
  const UsageRule &Rule = ruleOf(Whole);
  solveFor(In, Whole.Value);
  if (std::vector<LinkNote> Notes = trailTo(Rule.Doubt, In, Whole.Value);
      !Notes.empty())
    return Notes.back();
  const std::vector<LinkNote> Wrong = trailTo(Rule.Wrong, In, Whole.Value);
  LinkNote Reason = Wrong.empty() ? LinkNote() : Wrong.back();
  if (Rule.Wrong == Trait::Holds && !Wrong.empty())
    return Reason;
  if (Whole.IsUnderFlag && answer(In, Asked).IsSuspect)
    Reason.Text = ChosenByArgument;
  else if (Rule.Doubt == Trait::BuilderUnknown)
    Reason.Text = Wrong.empty() ? "it is not seen which side built the object"
                                : "objects built on both sides can get there";
  else
    Reason.Text = Wrong.empty() ? "it is not seen to be set"
                                : "both host and device memory can get there";
  return Reason;
}

std::optional<Definition> Linker::definitionFor(const FileFacts &In,
                                                Row Asked) {
  const Claim &Value = at(In.Inquiries, Asked).Value;
  const Node *Body = nodeOf(In, at(Value.All, 1));
  if (!Body || Body->Facts.empty() || !haveOnePlace(Body->Facts))
    return std::nullopt;
  const auto [Of, What] = Body->Facts.front();
  return Definition{linkNoteOf(*Of, What->Says),
                    at(Of->Hashes, What->Says.File)};
}

void Linker::addWordsOf(const FileFacts &In, Row Asked,
                        llvm::StringSet<> &Words) {
  const Claim &Value = at(In.Inquiries, Asked).Value;
  solveFor(In, Value);
  SmallVector<std::pair<const FileFacts *, const Claim *>> Pending{
      {&In, &Value}};
  while (!Pending.empty()) {
    const FileFacts &Of = *Pending.back().first;
    forEachSourceOf(*Pending.pop_back_val().second, [&](const Source &Each) {
      Node *To = nodeOf(Of, Each);
      if (!To || std::exchange(To->HasGivenWords, true))
        return;
      Words.insert(To->Named->UserWord);
      Words.insert(To->Named->DefinerWord);
      for (const Given &Next : To->Facts)
        Pending.emplace_back(Next.In, &Next.What->Value);
    });
  }
}

} // namespace clang::tidy::gpu
