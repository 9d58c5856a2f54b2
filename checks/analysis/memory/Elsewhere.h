// The places at which other files add to what this one sees.
#pragma once

#include "checks/analysis/program/Parts.h"

namespace clang::tidy::gpu {

struct Elsewhere {
  enum class Role : uint8_t {
    /// Of a function: what callers give for the parameter Index.
    Argument,
    /// What it stores through that parameter, as in `allocate(&p)`.
    Output,
    Result,
    /// Its definitions.
    Body,
    /// Its calls that a choice of side decides on.
    GuardedCalls,
    /// Of a field or a global: what is stored in it, or with Index 1 in its
    /// elements.
    Stored,
    /// Of a class: the bodies of its methods that may set a field.
    Methods,
    /// Nothing, but a file that names the class may fill in its fields.
    Mention,
    /// The objects that a placement new builds; those in memory of both sides.
    Placed,
    Shared,
    /// Whether its destructor frees, and whether it points into itself.
    Frees,
    PointsIntoItself,
    /// Of a member that is a view: whether anything works on its elements.
    InUse,
    /// Of one that is a mirror: the views whose data it misses, unless some
    /// file may copy it.
    Uncopied,
    /// Of nothing: a `main`, which shows that no code outside uses the classes.
    Program,
    /// Of a function: whether it may launch, copy or wait.
    Drives,
    /// Of a field: whether anything but a constructor of its class sets it.
    Changes,
    /// Of one that holds numbers: whether anything lets out its address.
    Lent,

    /// Of the function that gives the host's pool: whatever may give a pooled
    /// container memory that the device cannot reach.
    Pools,

    // The rest hold proofs.
    /// Of a mirror: the view beside it that it is made from.
    Mirrors,
    /// Of a constructor: that each object has the property that Index stands
    /// for.
    Builds,
    /// Of a function: that nothing can tell when it is first called, and that
    /// it only returns one object.
    Finds,
    /// Of a function: that it writes nothing by way of a global.
    NoDetour,
    /// Of a function: the parts of its argument Index, or of its object, that
    /// it leaves unready; and those that it takes to be ready.
    Leaves,
    Needs,

    /// Of a container that is a field: whether its memory is ever registered.
    Registered,
  };
  /// The Index of a method's object.
  static constexpr unsigned OwnObject = ~0U;

  Role Is = Role::Stored;
  const NamedDecl *Of = nullptr;
  unsigned Index = 0;
  /// Where the function runs, if it has a marker.
  Space Side = Space::None;
  /// It is about where a reference's object lies, and not what that holds.
  bool IsReferent = false;
  /// It is about the calls that go through the virtual table.
  bool IsDispatched = false;
  /// If no file adds to it, something is missing.
  bool IsRequired = false;

  auto tied() const {
    return std::tie(Is, Of, Index, Side, IsReferent, IsDispatched, IsRequired);
  }
};

/// A pointer to data or to a function, or a handle that wraps one.
bool carriesAddress(Unit &U, QualType Type);

/// A class with a virtual method for the device.
bool dispatchesOnDevice(Unit &U, const CXXRecordDecl *Class);

/// Whether the program has one body for it, which one file compiles.
bool isDefinedOnce(const FunctionDecl &Function);

/// Whether another file of the project can call or define it.
bool isSharedFunction(Unit &U, const FunctionDecl *Function);

/// Whether other files know what the call runs, by the callee's name alone.
bool isLinkedCall(Unit &U, const Call &C);

/// Whether the method may set a field, other than by copying a whole object.
bool maySetFields(const CXXMethodDecl &Method);

/// A constructor may only keep such a reference, in a field.
bool mayBindField(const FunctionDecl &Function, QualType Parameter);

/// Those that the class's user wrote, other than to copy or move.
SmallVector<const CXXConstructorDecl *>
constructorsTaking(const CXXRecordDecl &Class, size_t Arguments);

/// The method itself, and all that it overrides.
SmallVector<const CXXMethodDecl *, 2> slotsOf(const CXXMethodDecl &Method);

/// The cell of a function that runs on \p Side. Empty if it cannot run there,
/// or if what it would hold is no address.
std::optional<Elsewhere> cellOf(Unit &U, Elsewhere::Role Is,
                                const FunctionDecl *Function, unsigned Index,
                                Space Side, bool IsReferent = false);

/// For a field or a global; with \p OfElements, for the pointers in it.
std::optional<Elsewhere> cellOfStores(Unit &U, const ValueDecl &Named,
                                      bool OfElements);

} // namespace clang::tidy::gpu
