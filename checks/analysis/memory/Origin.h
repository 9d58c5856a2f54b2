// Where some memory, and the object in it, came from.
#pragma once

#include "checks/analysis/memory/Elsewhere.h"

namespace clang::tidy::gpu {

inline constexpr char NoCallerSeen[] = "no caller is seen that gives '{0}'";
inline constexpr char CalledByAddress[] =
    "'{0}' may be called through a pointer";
inline constexpr char SpaceNotShown[] =
    "its type does not show its space in a GPU build";

/// A set of sources. The fields say what this file alone concludes of them all,
/// and describe the first.
struct Origin {
  using Set = SmallVector<std::shared_ptr<const Origin>, 0>;

  enum class Source : uint8_t {
    Local,
    Global,
    /// A new-expression, or a call that allocates or returns memory.
    Allocation,
    /// The spelling of a view's or container's type.
    Type,
    /// Objects of the class can only be built on the host.
    Class,
    /// The object of a host method whose callers are not seen.
    This,
    /// The device's bytewise copy of a capture, argument or functor.
    KernelCopy,
    /// The address of a function, of which each side has its own version.
    Code,
  };

  /// Which side can reach it. None for a null or unset pointer.
  Space Memory = Space::None;
  /// Which side ran the constructor. None for raw memory.
  Space Built = Space::None;

  Source From = Source::Allocation;
  SourceLocation Loc;
  /// The variable, field, function or class at Loc; null for 'new'.
  const NamedDecl *Named = nullptr;
  const Call *Maker = nullptr;
  /// Where the pointer or object passed from the host into a kernel.
  SourceLocation Crossing;
  /// The functor's field or the kernel's parameter that refers to it.
  const ValueDecl *Reference = nullptr;
  /// A library allocated it, so unified memory makes it reachable from the
  /// host.
  bool IsLibraryMemory = false;
  /// A view was laid over this memory, whatever the view's type claims.
  bool IsWrapped = false;
  /// A view was laid over memory that is not known, so only its type speaks.
  bool WrapsUnknown = false;
  /// It is the host's, and some call registers it. That may be undone by now,
  /// or have been for another object of the class.
  bool IsRegistered = false;
  /// Some source is most likely the host's, though that is not proved: a string
  /// literal, or the object itself as in `Params *m_active = &m_default;`.
  bool MayBeHost = false;
  /// It is the address that the host takes of a device variable, which is not
  /// the one that the device knows it by.
  bool IsShadow = false;
  /// A call's arguments ruled out another source, or gave a switch beside the
  /// host's memory, and a test of the same choice may guard the access.
  bool IsChosen = false;
  /// Tells allocations apart; several where the sources are.
  SmallVector<const void *, 1> Objects;

  /// The parts of the set that one caller is shown to pass.
  /// Those that a flag, an instance or a later store chooses are not listed.
  Set Passed;
  /// Empty if the origin is its own only source.
  Set Sources;
  /// In one of Sources: it stands for all that other files put there.
  Elsewhere Cell;
  /// In one of Passed: so does each caller in another file.
  bool PassesOn = false;

  /// Why the memory is unknown. `{0}` stands for the name of About.
  const char *Doubt = "it is computed in a way that is not followed";
  const NamedDecl *About = nullptr;
  SourceLocation DoubtLoc;

  static Origin unknown() { return {Space::Unknown, Space::Unknown}; }
  static Origin unknown(const char *Doubt, const NamedDecl *About,
                        SourceLocation Loc = {}) {
    return unknown().doubting(Doubt, About, Loc);
  }
  Origin doubting(const char *Why, const NamedDecl *Of,
                  SourceLocation At = {}) && {
    Doubt = Why;
    About = Of;
    DoubtLoc = At.isInvalid() && Of ? Of->getLocation() : At;
    return std::move(*this);
  }
  static Origin cutShort() {
    return unknown("following it went past a limit of depth or size", nullptr);
  }
  /// What this file could not find out, \p Other may.
  Origin askedOf(std::optional<Elsewhere> Other, SourceLocation At) &&;

  void add(const Origin &Other);
  /// Other files may add to the set, which changes nothing for this one.
  void addCell(std::optional<Elsewhere> Other, SourceLocation At);

  Set sources() const;
  bool empty() const { return Memory == Space::None; }
  bool isKnown() const { return !empty() && Memory != Space::Unknown; }
  /// Enough to raise no alarm, but not to call a use judged.
  bool isAssumed() const { return WrapsUnknown || IsRegistered; }
  bool hasHiddenSpace() const {
    return Memory == Space::Unknown && StringRef(Doubt) == SpaceNotShown;
  }
  /// As device memory joined with managed memory is for the device.
  bool isAllWithinReachOf(Space Side) const;
  /// In one of Sources: it is a container's, whose pool is not seen.
  bool isPooled() const { return Cell.Of && Cell.Is == Elsewhere::Role::Pools; }
  bool dependsOnOtherFiles() const;
  /// Whether they can settle it, as no source is unknown for good.
  bool isOpen() const;
  bool isHopeless() const {
    return Memory == Space::Unknown && Built == Space::Unknown && !isOpen();
  }

  std::string reason() const;
  /// The words of a note at Loc; empty if it needs none.
  std::string description() const;

private:
  void addSourcesOf(const Origin &Other);
};

} // namespace clang::tidy::gpu
