// Names that mean something else in another build, as with
// `#ifdef FAST using Law = Table; #else using Law = Formula; #endif`.
#pragma once

#include "checks/fixes/OtherBuilds.h"

namespace clang::tidy::gpu {

/// A function whose body is at hand, and which no description vouches for.
bool isInlineOfUnknownLibrary(Unit &U, const NamedDecl &Declared);

/// Whether it names a variable that only some builds declare, and that hides a
/// member.
bool mayFallBackToMember(Unit &U, const Routine &Whole);

/// The declarations of its name in skipped text beside its own, each up to its
/// `;` or `{`. Those of its class count for a member. A described library's do
/// not count. One is empty if other text than that may hold it.
SmallVector<ArrayRef<RawToken>, 1> alternativesOf(Unit &U,
                                                  const NamedDecl &Declared);

/// Whether what this parse skipped in \p Text declares the name.
bool mayBeDeclaredUnseen(Unit &U, StringRef Name, Span Text);

/// Whether another build may have a different kind of type: not `float` for
/// `double`, nor a view in another space.
bool variesBetweenBuilds(Unit &U, QualType Type);
/// Also by way of a switch in the declaration, as in `EOS eos` or `double
/// t[N]`.
bool variesBetweenBuilds(Unit &U, const DeclaratorDecl &Declared);

/// Whether another build may take a parameter by reference, or as not const.
bool mayTakeOtherwise(Unit &U, const FunctionDecl &Function);

/// Whether skipped text declares the name within the class or a base.
bool mayNameOtherMember(Unit &U, const CXXRecordDecl *Class, StringRef Name);

/// As with `double at(int) CONST`.
bool mayBeQualifiedOtherwise(Unit &U, const FunctionDecl &Method);

/// Whether a build can give the class, or one of its bases, another base.
bool mayHaveOtherBases(Unit &U, const CXXRecordDecl *Class);

/// Whether a variable's or a field's name may stand for other storage: by a
/// macro, a namespace's alias, a reference in its place, or `union` for
/// `struct`.
bool mayNameAnother(Unit &U, const Expr &Name, const Routine &In);

/// Whether some build compiles one end of the text without the other.
bool isDividedByIf(Unit &U, SourceRange Range);
/// For a default argument or initialiser that `#if` picks.
bool hasChosenDefault(Unit &U, const Stmt &S);

/// As `Control::update(dt)` does, where #if picks the alias.
bool mayCallAnother(Unit &U, const Call &C);

/// Whether another build may give the class, or a base, more than further
/// numbers: a `virtual`, a method, a constructor, or a member with one.
bool differsBetweenBuilds(Unit &U, const CXXRecordDecl *Class);

/// A word that can stand in the type of a number or a pointer, and of nothing
/// else.
bool isScalarWord(Unit &U, StringRef Word, const DeclContext &Scope);

/// As `using namespace ideal;` under #if does for the names in `ideal`.
bool isBroughtInByChoice(Unit &U, StringRef Name, const DeclContext &Scope);

/// Whether the text, or a constant that it names, has a name to which a build
/// can give another meaning: a switch, or what a switch selects.
bool dependsOnChoice(Unit &U, Span Text, const DeclContext &Scope);

/// Another build may make the method virtual, qualify it otherwise, or hide it
/// in a derived class.
bool mayHaveOtherMethod(Unit &U, const Call &C);

/// Whether skipped text anywhere declares a function or template of that name:
/// an overload, a specialisation, or a hook that hides it.
bool hasUnseenNamesake(Unit &U, const NamedDecl &Named);

/// Of one in skipped text: it is `constexpr`, or `const` with a literal value.
bool declaresConstant(ArrayRef<RawToken> Declaration);

/// Of one in skipped text: both it and \p Named are numbers, or are of one type
/// of a library's.
bool declaresAlike(Unit &U, ArrayRef<RawToken> Other, const ValueDecl &Named);

/// Of one in skipped text: false if it is in a block that does not hold \p Use.
bool mayBeInScope(Unit &U, const Excerpt &Declaration, SourceLocation Use);

/// Those in all the project's skipped text, each up to its `;` or `{`.
ArrayRef<Excerpt> unseenDeclarationsOf(Unit &U, StringRef Name);

/// Whether skipped text anywhere declares a variable of that name, and no
/// constant.
bool isVariableOfOtherBuild(Unit &U, StringRef Name);

} // namespace clang::tidy::gpu
