// The built-in and user-supplied descriptions, and look-ups by name in them.
#pragma once

#include "checks/libraries/Description.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang::tidy::gpu {

/// All that the descriptions say about one qualified name.
struct NameFacts {
  const Description *Library = nullptr;
  const Launcher *Launches = nullptr;
  const Description *LauncherLibrary = nullptr;
  const Handle *AsHandle = nullptr;
  const HostOwner *Owner = nullptr;
  const CallRule *Rule = nullptr;
  const FlowRule *Flow = nullptr;
  const ValueOperator *Operates = nullptr;
  ShapeRole Shape{};
  LayoutRole Layout = LayoutRole::None;
  ThreadRole Thread{};
  Space NamesSpace = Space::None;
  bool IsNestedRange = false;
  bool IsTeamPolicy = false;
  bool RunsOnce = false;
  bool IsCombiner = false;
  bool IsSpaceQuery = false;
  std::optional<bool> HoldsOnGpu;
  bool IsOtherBackend = false;
  bool IsCapturable = false;
  bool IsManagedBase = false;
  bool IsDeviceGlobal = false;
  bool IsDeviceApi = false;
  bool IsHostApi = false;
  bool IsNotNvccApi = false;
  bool IsPredeclared = false;
  bool Waits = false;
  bool OnlyPrints = false;
  bool NoticesCopies = false;
  bool MindsAddressSpace = false;

  /// Of the standard library, or another that knows of no device.
  bool isStandard() const { return Library && Library->IsHostOnly; }
};

/// All that the descriptions say about one macro.
struct MacroFacts {
  /// Both for a host-device marker, Device for a device-only one.
  Space Marks = Space::None;
  const Description *MarkerLibrary = nullptr;
  const LoopMacro *Loop = nullptr;
  const Description *LoopLibrary = nullptr;
  ThreadRole Thread{};
  bool MarksHost = false;
  bool MarksManaged = false;
  bool MarksHostLambda = false;
  bool IsLibraryMacro = false;
  bool MeansGpuBuild = false;
  bool MeansDevicePass = false;
  bool MeansHostPass = false;
  bool IsHostOnly = false;
  bool IsDeviceOnly = false;
  bool IsAssertion = false;
  bool IsHostAssertion = false;
  bool IsReserved = false;
  /// It gives a kernel away in text that is not parsed.
  bool StartsKernel = false;
};

/// What a user's name sounds like.
struct Guess {
  bool Gpu = false;
  bool Host = false;
  bool HostMode = false;
  bool Shared = false;
  bool Negated = false;
  bool Status = false;
  bool Stop = false;
  bool TeamWidth = false;
  bool DevicePass = false;
};

/// The first match wins, and users' descriptions come before the built-in ones.
class Libraries {
public:
  /// Each of \p Wanted is a file, or a word that enables built-in descriptions.
  static Expected<Libraries> load(ArrayRef<std::string> Wanted);
  static bool enablesBuiltIn(StringRef Word);

  NameFacts lookUpName(StringRef QualifiedName) const;
  /// The same for text that is only searched for launches.
  const Launcher *launcherNamed(StringRef QualifiedName) const;
  /// Adds what is said of another name of the same thing.
  NameFacts withName(NameFacts Facts, StringRef Name) const;
  MacroFacts lookUpMacro(StringRef Name) const;
  Guess guessFrom(StringRef Name) const;
  std::vector<const UnknownOffload *> unknownOffloads() const;
  ArrayRef<std::shared_ptr<const Description>> all() const { return All; }
  ArrayRef<std::shared_ptr<const Description>> usersOwn() const {
    return all().take_front(UsersOwn);
  }
  /// The exact names of the classes that have a role, or a member with one.
  ArrayRef<std::string> classNames() const;
  bool sharesHeap() const;

private:
  struct Memo;

  MacroFacts matchMacro(StringRef Name) const;

  std::vector<std::shared_ptr<const Description>> All;
  size_t UsersOwn = 0;
  std::shared_ptr<Memo> Matched;
};

} // namespace clang::tidy::gpu
