#include "checks/libraries/Libraries.h"
#include "checks/libraries/ShapeRole.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include <mutex>
#include <set>

namespace clang::tidy::gpu {

using Descriptions = std::vector<std::shared_ptr<const Description>>;

static Descriptions parseBuiltIn() {
  static constexpr std::pair<const char *, const char *> Files[] = {
#include "Descriptions.inc"
  };
  Descriptions Parsed;
  for (const auto &[Name, Text] : Files)
    Parsed.push_back(std::make_shared<const Description>(
        llvm::cantFail(parseDescription({Text, Name}))));
  return Parsed;
}

static const Descriptions &builtInDescriptions() {
  static const Descriptions Parsed = parseBuiltIn();
  return Parsed;
}

/// An editor asks for the same names after each edit, on several threads.
struct Libraries::Memo {
  std::mutex Lock;
  llvm::StringMap<NameFacts> Names;
  llvm::StringMap<MacroFacts> Macros;
  llvm::StringMap<const Launcher *> Launchers;
  std::once_flag ClassesListed;
  std::vector<std::string> Classes;

  template <typename Facts, typename Matcher>
  Facts recall(llvm::StringMap<Facts> &Known, StringRef Name, Matcher Match) {
    const std::scoped_lock Guard(Lock);
    const auto [Entry, IsNew] = Known.try_emplace(Name);
    if (IsNew)
      Entry->second = Match();
    return Entry->second;
  }
};

NameFacts Libraries::lookUpName(StringRef QualifiedName) const {
  return Matched->recall(Matched->Names, QualifiedName,
                         [&] { return withName({}, QualifiedName); });
}

MacroFacts Libraries::lookUpMacro(StringRef Name) const {
  return Matched->recall(Matched->Macros, Name,
                         [&] { return matchMacro(Name); });
}

std::vector<const UnknownOffload *> Libraries::unknownOffloads() const {
  std::vector<const UnknownOffload *> Found;
  for (const auto &D : All)
    llvm::append_range(Found, llvm::make_pointer_range(D->Offloads));
  return Found;
}

bool Libraries::sharesHeap() const {
  return llvm::any_of(All, [](const auto &D) { return D->SharesHeap; });
}

/// A space is left out: its aliases name other classes in other builds.
static void addClassNames(const Description &D, std::set<std::string> &Into) {
  const auto Add = [&](const Pattern &Of, bool OnlyItsScope) {
    for (const std::string &Each : Of.alternatives()) {
      const StringRef Name =
          OnlyItsScope ? StringRef(Each).rsplit("::").first : StringRef(Each);
      if (Name.find_first_of("*?[") == StringRef::npos)
        Into.insert(Name.str());
    }
  };
  for (const Pattern &Each : D.Entries)
    if (Each.text().contains("::"))
      Add(Each, true);
  for (const Handle &Each : D.Handles)
    Add(Each.Name, false);
  for (const HostOwner &Each : D.HostOwning)
    Add(Each.Name, false);
  for (const Patterns &Names : llvm::make_second_range(D.Shapes.Roles))
    for (const Pattern &Each : Names)
      Add(Each, false);
}

ArrayRef<std::string> Libraries::classNames() const {
  std::call_once(Matched->ClassesListed, [&] {
    std::set<std::string> Names;
    for (const auto &D : All)
      addClassNames(*D, Names);
    Matched->Classes.assign(Names.begin(), Names.end());
  });
  return Matched->Classes;
}

bool Libraries::enablesBuiltIn(StringRef Word) {
  return llvm::any_of(builtInDescriptions(), [&](const auto &D) {
    return llvm::is_contained(D->EnabledBy, Word);
  });
}

Expected<Libraries> Libraries::load(ArrayRef<std::string> Wanted) {
  static const auto OfBuiltIn = std::make_shared<Memo>();
  Libraries Result;
  Result.Matched = Wanted.empty() ? OfBuiltIn : std::make_shared<Memo>();
  for (const std::string &Path : Wanted) {
    if (enablesBuiltIn(Path))
      continue;
    auto Text = llvm::MemoryBuffer::getFile(Path);
    if (!Text)
      return llvm::createStringError(Path + ": " + Text.getError().message());
    Expected<Description> Parsed = parseDescription(**Text);
    if (!Parsed)
      return Parsed.takeError();
    Result.All.push_back(
        std::make_shared<const Description>(std::move(*Parsed)));
  }
  Result.UsersOwn = Result.All.size();
  for (const auto &D : builtInDescriptions())
    if (llvm::any_of(Wanted, [&](StringRef Word) {
          return llvm::is_contained(D->EnabledBy, Word);
        }))
      Result.All.push_back(D);
  for (const auto &D : builtInDescriptions())
    if (D->EnabledBy.empty())
      Result.All.push_back(D);
  return Result;
}

static bool matches(const Patterns &List, StringRef Name) {
  return llvm::any_of(List, [&](const Pattern &P) { return P.matches(Name); });
}

/// Returns whether this call filled the slot.
template <typename Entry>
static bool fillOnce(const Entry *&Slot, const std::vector<Entry> &Entries,
                     StringRef Name) {
  if (Slot)
    return false;
  const auto Found = llvm::find_if(
      Entries, [&](const Entry &E) { return E.Name.matches(Name); });
  if (Found != Entries.end())
    Slot = &*Found;
  return Slot != nullptr;
}

static void fillOnce(ThreadRole &Slot, const ThreadSet &Threads,
                     StringRef Name) {
  for (const auto &[Role, Names] : Threads.Roles)
    if (Slot == ThreadRole() && matches(Names, Name))
      Slot = Role;
}

static Space spaceNamed(const SpaceSet &Spaces, StringRef Name) {
  if (matches(Spaces.Unknown, Name))
    return Space::Unknown;
  if (matches(Spaces.Both, Name))
    return Space::Both;
  if (matches(Spaces.Host, Name))
    return Space::Host;
  return matches(Spaces.Device, Name) ? Space::Device : Space::None;
}

static LayoutRole layoutNamed(const LayoutSet &Layouts, StringRef Name) {
  if (matches(Layouts.Views, Name))
    return LayoutRole::View;
  if (matches(Layouts.FirstFastest, Name))
    return LayoutRole::FirstFastest;
  if (matches(Layouts.LastFastest, Name))
    return LayoutRole::LastFastest;
  if (matches(Layouts.Strided, Name))
    return LayoutRole::Strided;
  return matches(Layouts.Queries, Name) ? LayoutRole::Query : LayoutRole::None;
}

NameFacts Libraries::withName(NameFacts Facts, StringRef Name) const {
  for (const auto &D : All) {
    if (!Facts.Library && matches(D->Names, Name))
      Facts.Library = D.get();
    if (fillOnce(Facts.Launches, D->Launchers, Name))
      Facts.LauncherLibrary = D.get();
    fillOnce(Facts.AsHandle, D->Handles, Name);
    fillOnce(Facts.Owner, D->HostOwning, Name);
    fillOnce(Facts.Rule, D->Calls, Name);
    fillOnce(Facts.Thread, D->Threads, Name);
    fillOnce(Facts.Flow, D->Flow, Name);
    for (const auto &[Role, Names] : D->Shapes.Roles)
      if (Facts.Shape == ShapeRole::None && matches(Names, Name))
        Facts.Shape = Role;
    if (Facts.NamesSpace == Space::None)
      Facts.NamesSpace = spaceNamed(D->Spaces, Name);
    fillOnce(Facts.Operates, D->ValueOperators, Name);
    if (Facts.Layout == LayoutRole::None)
      Facts.Layout = layoutNamed(D->Layouts, Name);
    Facts.IsNestedRange |= matches(D->Spaces.Nested, Name);
    Facts.IsTeamPolicy |= matches(D->Teams.Policies, Name);
    Facts.RunsOnce |= matches(D->Teams.Once, Name);
    Facts.IsCombiner |= matches(D->Teams.Combiners, Name);
    Facts.IsSpaceQuery |= matches(D->Spaces.Queries, Name);
    if (!Facts.HoldsOnGpu &&
        (matches(D->Spaces.OnGpu, Name) || matches(D->Spaces.OffGpu, Name)))
      Facts.HoldsOnGpu = matches(D->Spaces.OnGpu, Name);
    Facts.IsOtherBackend |= matches(D->Spaces.Backends, Name);
    Facts.IsCapturable |= matches(D->Capturable, Name);
    Facts.IsManagedBase |= matches(D->ManagedBases, Name);
    Facts.IsDeviceGlobal |= matches(D->DeviceGlobals, Name);
    Facts.IsDeviceApi |= matches(D->DeviceApi, Name);
    Facts.IsHostApi |= matches(D->HostApi, Name);
    Facts.IsPredeclared |= matches(D->Predeclared, Name);
    Facts.IsNotNvccApi |= matches(D->NotNvccApi, Name);
    Facts.Waits |= matches(D->Waits, Name);
    Facts.OnlyPrints |= matches(D->Printers, Name);
    Facts.NoticesCopies |= matches(D->NoticesCopies, Name);
    Facts.MindsAddressSpace |= matches(D->AddressSpaceApi, Name);
  }
  return Facts;
}

const Launcher *Libraries::launcherNamed(StringRef Name) const {
  return Matched->recall(Matched->Launchers, Name, [&] {
    const Launcher *Found = nullptr;
    for (const auto &D : All)
      fillOnce(Found, D->Launchers, Name);
    return Found;
  });
}

Guess Libraries::guessFrom(StringRef Name) const {
  const std::string Words = "_" + llvm::convertToSnakeFromCamelCase(Name) + "_";
  Guess Sounds;
  for (const auto &D : All) {
    Sounds.Gpu |= matches(D->Guesses.Gpu, Words);
    Sounds.Host |= matches(D->Guesses.Host, Words);
    Sounds.HostMode |= matches(D->Guesses.HostModes, Words);
    Sounds.Shared |= matches(D->Guesses.Shared, Words);
    Sounds.Negated |= matches(D->Guesses.Negations, Words);
    Sounds.Status |= matches(D->Guesses.Statuses, Words);
    Sounds.Stop |= matches(D->Guesses.Stops, Words);
    Sounds.TeamWidth |= matches(D->Guesses.TeamWidths, Words);
    Sounds.DevicePass |= matches(D->Guesses.DevicePasses, Words);
  }
  return Sounds;
}

MacroFacts Libraries::matchMacro(StringRef Name) const {
  MacroFacts Facts;
  for (const auto &D : All) {
    if (!Facts.MarkerLibrary) {
      if (matches(D->Markers.HostDevice, Name))
        Facts.Marks = Space::Both;
      else if (matches(D->Markers.Device, Name))
        Facts.Marks = Space::Device;
      if (Facts.Marks != Space::None)
        Facts.MarkerLibrary = D.get();
    }
    if (fillOnce(Facts.Loop, D->Macros.Loops, Name))
      Facts.LoopLibrary = D.get();
    fillOnce(Facts.Thread, D->Threads, Name);
    Facts.MarksHost |= matches(D->Markers.Host, Name);
    Facts.MarksManaged |= matches(D->Markers.Managed, Name);
    Facts.MarksHostLambda |= matches(D->Markers.HostLambda, Name);
    Facts.IsLibraryMacro |= matches(D->Macros.Own, Name);
    Facts.MeansGpuBuild |= matches(D->Macros.GpuIf, Name);
    Facts.MeansDevicePass |= matches(D->Macros.DevicePassIf, Name);
    Facts.MeansHostPass |= matches(D->Macros.HostPassIf, Name);
    Facts.IsHostOnly |= matches(D->Macros.HostOnly, Name);
    Facts.IsDeviceOnly |= matches(D->Macros.DeviceOnly, Name);
    Facts.IsAssertion |= matches(D->Macros.Assertions, Name);
    Facts.IsHostAssertion |= matches(D->Macros.HostAssertions, Name);
    Facts.IsReserved |= matches(D->Macros.Reserved, Name);
    Facts.StartsKernel |= matches(D->Macros.Kernels, Name);
  }
  return Facts;
}

} // namespace clang::tidy::gpu
