// Whether a store can land in a member, going by what the language allows.
#pragma once

#include "checks/analysis/program/Parts.h"

namespace clang::tidy::gpu {

/// Visits the classes that live and die with an object: its parts, and what a
/// container among them holds.
bool anyOwnedClass(Unit &U, QualType Type,
                   llvm::function_ref<bool(const CXXRecordDecl &)> Test);

struct Store {
  QualType Type;
  /// The field that it names, as in `other->count = 0`; else null.
  const FieldDecl *Field = nullptr;
  /// It names a whole variable, which only a reference can stand for.
  bool IsVariable = false;
  /// The variable that it lies in, where no pointer or reference leads to it.
  const VarDecl *Within = nullptr;
};

/// The memory that some values are read from.
struct ReadSet {
  SmallVector<Path, 1> Fields;
  SmallVector<const VarDecl *, 1> Variables;
  /// Not all of it is a part of `*this`, so some may be a local.
  bool LeavesObject = false;
  /// The types of the elements that a look-up reads from its containers.
  SmallVector<QualType, 0> Elements;
  /// The accessors that it starts at. If another file has one, the fix waits
  /// for that file's proof that it changes nothing.
  SmallVector<const FunctionDecl *, 0> Accessors;
  /// A caller that is not seen may bind `const double &limit` to an element.
  bool MayLieInView = false;

  bool empty() const { return Fields.empty() && Variables.empty(); }
  void add(const ReadSet &More) {
    llvm::append_range(Fields, More.Fields);
    llvm::append_range(Variables, More.Variables);
    llvm::append_range(Elements, More.Elements);
    llvm::append_range(Accessors, More.Accessors);
    LeavesObject |= More.LeavesObject;
    MayLieInView |= More.MayLieInView;
  }
};

bool mayOverlap(Unit &U, const Store &Written,
                ArrayRef<const FieldDecl *> Member);
bool mayOverlap(Unit &U, const Store &Written, const VarDecl &Variable);
/// With any object of the type.
bool mayOverlap(Unit &U, const Store &Written, QualType Anywhere);

} // namespace clang::tidy::gpu
