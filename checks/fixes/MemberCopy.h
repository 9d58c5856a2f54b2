// What a local must copy to stand in for one read of host memory: a member, a
// global, or the end of a chain such as `mesh->block->dx`.
#pragma once

#include "checks/analysis/bugs/ThisCaptures.h"
#include "checks/fixes/Overlap.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

struct MemberCopy {
  /// From the root to the leaf: fields and getters. The root is a member, a
  /// variable or a singleton's accessor; a class alone stands for `*this`.
  SmallVector<const NamedDecl *, 2> Chain;
  ReadSet Reads;
  Site Leaf;
  QualType Type;
  /// Without `this->`.
  std::string Text;
  /// As in `Base::member`; usually empty.
  std::string Qualifier;
  bool SpellsThis = false;
  bool FollowsPointer = false;
  /// In `field(i)`, Leaf is the object whose operator only indexes the view.
  bool StandsForOwner = false;

  using Key = std::pair<std::string, SmallVector<SourceLocation, 2>>;
  /// The same in all instantiations. `X::m_h` and `Y::m_h` may be one
  /// declaration and two members.
  Key key() const;
  const FieldDecl *leafField() const {
    return dyn_cast<FieldDecl>(Chain.back());
  }
  bool startsAtMember() const { return Chain.front()->isCXXInstanceMember(); }
  bool isWholeObject() const { return isa<CXXRecordDecl>(Chain.front()); }
  /// Whether the leaf may be a part of something larger than its type.
  bool isIndirect() const;
};

/// A step that the host cannot take blindly: the pointer may be null, and the
/// call may have effects.
struct Hop {
  enum class Kind : uint8_t { Pointer, SmartPointer, Call };

  Kind Is;
  /// The chain so far, whose leaf is the pointer or the call.
  const MemberCopy &From;
  /// What goes through it.
  Site Access;
  /// It is a call that only looks an object up, by what From.Reads holds.
  bool OnlyReads = false;
};

bool goesThroughReference(ArrayRef<const FieldDecl *> Member);

/// Whether a branch, a loop or a jump may keep its routine from getting there.
bool isUnderCondition(Unit &U, Site At);

/// The function, if \p C has the form of `Config::instance()`.
const FunctionDecl *accessorOf(const Call *C);
/// The variable, if the accessor does nothing but return one.
const VarDecl *singletonOf(Unit &U, const FunctionDecl &Accessor);

MemberCopy copyOfVariable(Site Name);
/// \p This is the object of a method call.
MemberCopy copyOfObject(Site This);

/// Follows `a.b->c` from \p Start, its root, as far as \p Takes allows.
OrRefusal<MemberCopy> chainFrom(Unit &U, Site Start,
                                llvm::function_ref<bool(const Hop &)> Takes);

} // namespace clang::tidy::gpu
