// What gpu-tidy knows about one library. docs/frameworks.md explains each key.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace clang::tidy::gpu {

/// A glob over qualified names or macro names.
class Pattern {
public:
  static Expected<Pattern> create(StringRef Text);
  bool matches(StringRef Name) const {
    return (Name.empty() || ((Endings & bitOf(Name.back())) &&
                             (Starts & bitOf(Name.front())))) &&
           (Lengths & bitOf(Name.size())) && Glob && Glob->match(Name);
  }
  StringRef text() const { return Text ? StringRef(*Text) : StringRef(); }
  /// The text with each choice in braces made: `a{b,c}*` gives `ab*` and `ac*`.
  std::vector<std::string> alternatives() const;

private:
  static uint64_t bitOf(unsigned char Letter) {
    return uint64_t(1) << Letter % 64;
  }

  /// The letters that a match can start and end with, and its lengths: most
  /// names fail here, at no cost.
  uint64_t Starts = 0, Endings = 0, Lengths = 0;
  std::shared_ptr<const std::string> Text; // Glob points into it.
  std::optional<llvm::GlobPattern> Glob;
};

using Patterns = std::vector<Pattern>;

/// Where code runs, or which side can reach some memory, in a GPU build.
enum class Space : uint8_t { None, Host, Device, Both, Unknown };

/// Sources that disagree give Unknown; None yields to anything.
inline Space join(Space A, Space B) {
  if (A == Space::None || A == B)
    return B;
  return B == Space::None ? A : Space::Unknown;
}

struct Launcher {
  enum class Placement : uint8_t {
    Device,
    Host,
    /// By the policy argument, then by the functor, else on the device.
    Policy,
    /// By the first template argument or policy; there is no default.
    TemplatePolicy,
    /// By a leading policy, else by the iterators.
    Iterators,
    /// On the device if the first argument's class names it, else on the host.
    LeadingPolicy,
  };

  Pattern Name;
  Placement Where = Placement::Device;
  std::optional<unsigned> Kernel;
  std::optional<unsigned> If;
  /// The argument that holds the addresses of a kernel function's arguments.
  std::optional<unsigned> ArgumentArray;
  bool Dereferences = false;
  bool Deferred = false;
  /// A number as its first template argument makes it a loop on the host.
  bool HostIfWidth = false;
};

struct LoopMacro {
  Pattern Name;
  std::string HostIf;
};

/// A class that gives access to elements.
struct Handle {
  enum class Storage : uint8_t {
    /// In the space that the type's spelling names, else in Default.
    Spelled,
    /// Wherever the pointer that it was made from points.
    Wrapped,
    /// Inside the object.
    Inline,
  };

  Pattern Name;
  Storage Elements = Storage::Spelled;
  Space Default = Space::Unknown;
  /// The template argument that, if given, must spell a known space.
  std::optional<unsigned> Allocator;
  std::vector<std::string> Accessors;
  /// The methods that read or write elements where they are called.
  std::vector<std::string> Operations;
  /// The methods that leave the elements alone.
  std::vector<std::string> Queries;
  /// Its own element accesses copy across sides, so they are valid anywhere.
  bool Transfers = false;
  /// Even `&view(i)` aborts on the wrong side.
  bool ChecksSide = false;
  /// A word in the spelling of a type that never allocates.
  std::string Unmanaged;
  /// An expression for a copy in host memory; `{0}` stands for the handle.
  std::string HostCopy;
  /// The same for a copy in device memory.
  std::string DeviceCopy;
};

struct HostOwner {
  Pattern Name;
  std::string Remedy;
};

/// What a function does with memory.
struct CallRule {
  enum class Result : uint8_t {
    None,
    Host,
    Device,
    Both,
    Unknown,
    /// The space that the call spells, else Default.
    Spelled,
    /// That of the first argument, or of the object for a method.
    Same,
    /// A new object, made as by a new-expression.
    New,
    /// That of the pool which its object was made in, else Default.
    Pooled,
  };

  /// How the result relates to the view that it mirrors.
  enum class Mirror : uint8_t {
    None,
    /// In a CPU build it is that view.
    Aliased,
    /// The same, and it starts as a copy in a GPU build.
    Copied,
    /// It has elements of its own in every build.
    Separate,
  };

  Pattern Name;
  Result Memory = Result::None;
  Space Default = Space::Unknown;
  std::optional<unsigned> If;
  /// The argument that, where it is given, leaves the memory unknown.
  std::optional<unsigned> Unless;
  std::optional<unsigned> Out;
  std::optional<unsigned> To;
  std::optional<unsigned> From;
  /// The sides that a copy, or the enumerator of a direction, claims.
  Space ToSide = Space::None;
  Space FromSide = Space::None;
  /// The argument that is such an enumerator.
  std::optional<unsigned> Direction;
  std::optional<unsigned> Registers;
  std::vector<unsigned> Accesses;
  /// The argument that is written in the space that the type spells.
  std::optional<unsigned> Reduces;
  bool Fills = false;
  bool Frees = false;
  /// The name of the same call for the other side.
  std::string Counterpart;
  /// What device code can do in its place.
  std::string Remedy;
  Mirror Mirrors = Mirror::None;
  /// The function that brings a mirror or its view up to date.
  std::string Refresh;
};

enum class FlowRole : uint8_t;

/// What a function or class has to do with the order of work on the device.
struct FlowRule {
  Pattern Name;
  FlowRole Does{};
  /// The argument that is the stream, the queue or the event.
  std::optional<unsigned> Queue;
  std::optional<unsigned> If;
  std::vector<unsigned> Reads;
  std::vector<unsigned> Writes;
  Space Side = Space::None;
  /// It works in a stream that its library has made.
  bool HasOwnQueue = false;
  /// A name that, by the role, makes an exception.
  std::string Unless;
  /// The macro under which a pair's accessor that is not const asserts that the
  /// other half is invalid.
  std::string CheckedIf;
  /// The call that a finding says is missing; `{0}` stands for its subject.
  std::string Remedy;
};

struct MarkerSet {
  Patterns HostDevice;
  Patterns Device;
  Patterns Host;
  Patterns Managed;
  Patterns HostLambda;
  std::string Function;
  std::string InlineFunction;
  std::string DeviceFunction;
  std::string Lambda;
  std::string ClassLambda;
  bool Required = true;
};

struct MacroSet {
  Patterns Own;
  Patterns GpuIf;
  Patterns DevicePassIf;
  Patterns HostPassIf;
  Patterns HostOnly;
  Patterns DeviceOnly;
  /// Defined when the library is built for a compiler other than nvcc.
  std::vector<std::string> NotNvccIf;
  Patterns Assertions;
  Patterns HostAssertions;
  /// Macros and keywords that look like a variable's name.
  Patterns Reserved;
  Patterns Kernels;
  std::vector<LoopMacro> Loops;
};

struct SpaceSet {
  Patterns Host;
  Patterns Device;
  Patterns Both;
  Patterns Unknown;
  Patterns Nested;
  Patterns Queries;
  /// Queries and constants that hold, or do not, while the GPU is in use.
  Patterns OnGpu;
  Patterns OffGpu;
  /// Those that sound like sides, and pick among implementations.
  Patterns Backends;
  std::vector<std::string> OfFunctor;
  /// The alias that stands for a device space in a GPU build alone.
  std::string Default;
  /// There, the member types that say where a class keeps its elements.
  std::vector<std::string> OfClass;
};

/// Over a user's name in snake case, with `_` at both ends.
struct GuessSet {
  Patterns Gpu;
  Patterns Host;
  Patterns HostModes;
  Patterns Shared;
  Patterns Negations;
  Patterns Statuses;
  Patterns Stops;
  Patterns TeamWidths;
  Patterns DevicePasses;
};

enum class ShapeRole : uint8_t;

struct ShapeSet {
  std::vector<std::pair<ShapeRole, Patterns>> Roles;
  /// The macro that gives the number of dimensions of a box.
  std::string BoxRank;
};

enum class ThreadRole : uint8_t;

struct ThreadSet {
  std::vector<std::pair<ThreadRole, Patterns>> Roles;
  /// The library's words for a barrier, an atomic and a reduction.
  std::map<std::string, std::string> Remedies;
};

struct TeamSet {
  /// Their constructors take the number of teams, then a team's dimensions.
  Patterns Policies;
  /// They run their callable on one thread.
  Patterns Once;
  /// They merge the values that several threads hold.
  Patterns Combiners;
  std::string Reduce;
  std::string Scan;
  /// By the operator that they stand for; "<" is the minimum.
  std::map<std::string, std::string> Reducers;
};

enum class LayoutRole : uint8_t {
  None,
  View,
  FirstFastest,
  LastFastest,
  Strided,
  Query,
};

struct LayoutSet {
  /// Unless they name a layout, the first index is the fastest on the device,
  /// and the last on the host.
  Patterns Views;
  Patterns FirstFastest;
  Patterns LastFastest;
  Patterns Strided;
  Patterns Queries;
};

/// An operator of the user's values that a launcher, or a reducer or functor
/// that it is given, calls where it runs.
struct ValueOperator {
  Pattern Name;
  std::string Operator;
  /// On what its kernel accumulates, and not on the elements of its range.
  bool OnResult = false;
  /// The method by which a functor or reducer replaces it.
  std::string Unless;
};

/// A way to run code on the GPU that no check judges.
struct UnknownOffload {
  std::string Model;
  /// Globs over the words that follow `#pragma`, joined by spaces.
  Patterns Pragmas;
  Patterns Except;
  /// Exact names, as far as they are always qualified.
  std::vector<std::string> Names;
  /// Only where the compiler is told to offload standard algorithms.
  bool NeedsOption = false;
};

struct Description {
  unsigned Format = 0;
  std::string Library;
  std::string File;
  /// Every pattern that is to match a declaration or a marker.
  Patterns Entries;
  /// If any, it applies only where an option lists one of these words.
  std::vector<std::string> EnabledBy;
  /// Both sides reach all that the host allocates.
  bool SharesHeap = false;
  Patterns Names;
  MarkerSet Markers;
  MacroSet Macros;
  std::vector<Launcher> Launchers;
  std::vector<std::string> FunctorMethods;
  SpaceSet Spaces;
  GuessSet Guesses;
  TeamSet Teams;
  std::vector<Handle> Handles;
  Patterns Capturable;
  /// Traits that a user specialises to make a class capturable.
  std::vector<std::string> CapturableIf;
  Patterns DeviceGlobals;
  std::vector<HostOwner> HostOwning;
  Patterns ManagedBases;
  std::vector<CallRule> Calls;
  Patterns DeviceApi;
  Patterns HostApi;
  Patterns NotNvccApi;
  Patterns Predeclared;
  Patterns Waits;
  Patterns Printers;
  Patterns NoticesCopies;
  Patterns AddressSpaceApi;
  std::vector<FlowRule> Flow;
  /// None of its functions knows of a device.
  bool IsHostOnly = false;
  ShapeSet Shapes;
  ThreadSet Threads;
  LayoutSet Layouts;
  std::vector<ValueOperator> ValueOperators;
  /// What device code calls in place of throwing.
  std::string Abort;
  /// What it can do in place of a host function or class.
  std::vector<HostOwner> Instead;
  /// Code for notes, which copies from the pointer `{0}` to the other side.
  std::string ToDevice;
  std::string ToHost;
  /// And code that brings what a kernel writes into the variable `{0}`.
  std::string Result;
  std::vector<UnknownOffload> Offloads;
};

/// An error is one line that names the file, the place and the cause.
Expected<Description> parseDescription(llvm::MemoryBufferRef Text);

} // namespace clang::tidy::gpu
