// Connects declarations and types to the library descriptions.
#pragma once

#include "checks/analysis/program/OtherNames.h"
#include "checks/libraries/Libraries.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringMap.h"

namespace clang::tidy::gpu {

/// Without template arguments, inline namespaces and unnamed ones.
std::string qualifiedName(const NamedDecl &Named);
/// The plain name, also for operators and constructors.
std::string shortName(const NamedDecl &Named);

/// What a name such as `a::b::C` declares in this parse; the first of several.
const NamedDecl *lookUpQualified(ASTContext &Context, StringRef Name);

/// The translation unit, if it is in none.
const DeclContext *outermostNamespaceOf(const Decl &Declared);

/// The class behind a type or a reference to it. For a dependent
/// specialisation, the primary template's class.
const CXXRecordDecl *recordOf(QualType Type);

/// Whether the type is a class with no data, such as a tag.
bool isEmptyClass(QualType Type);

/// Visits the class and then its bases, dependent ones too, until \p Test
/// holds.
bool anyInHierarchy(const CXXRecordDecl *Record,
                    llvm::function_ref<bool(const CXXRecordDecl &)> Test);

/// The members of that name in the nearest class of the hierarchy that has any.
SmallVector<const NamedDecl *, 2> lookUpMember(const CXXRecordDecl *Record,
                                               DeclarationName Name);

/// Visits \p Type and the types among its template arguments, at any depth,
/// until \p Test holds.
bool anyTypeWithin(QualType Type, llvm::function_ref<bool(QualType)> Test);

class Names {
public:
  explicit Names(const Libraries &Known) : Known(Known) {}

  /// Takes in what has been parsed since. False if that changes an answer that
  /// it gave.
  bool catchUp() {
    Handles.clear();
    return !Others || Others->catchUp();
  }

  /// By its own name and its other names. Null gives empty facts, so that
  /// look-ups chain.
  const NameFacts &of(const NamedDecl *Named);
  const NameFacts &ofType(QualType Type) { return of(recordOf(Type)); }
  /// Whether it names an execution or a memory space.
  bool isSpace(QualType Type) { return ofType(Type).NamesSpace != Space::None; }
  bool includeSpace(ArrayRef<TemplateArgument> Arguments);
  /// A method of `Arrays<HostSpace>`.
  bool isInClassForSpace(const FunctionDecl &Function);
  /// For `typename T::Name`, whatever T turns out to be.
  const NameFacts &ofMemberType(StringRef Name);
  const NameFacts &ofText(StringRef QualifiedName);
  Guess guessFrom(StringRef Name) const { return Known.guessFrom(Name); }
  /// By the class or by a base.
  const Handle *handleOf(QualType Type);
  /// The view that a user's class is derived from, or null.
  const Handle *viewUnder(QualType Type);
  /// Its own qualified name, and then those under which it is described.
  SmallVector<std::string, 1> allNamesOf(const NamedDecl &Named);
  const Libraries &libraries() const { return Known; }

private:
  const Libraries &Known;
  std::optional<OtherNames> Others;
  llvm::StringMap<NameFacts> ByName;
  llvm::DenseMap<const NamedDecl *, const NameFacts *> ByDecl;
  llvm::DenseMap<const CXXRecordDecl *, const Handle *> Handles;
};

} // namespace clang::tidy::gpu
