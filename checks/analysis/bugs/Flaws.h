// Why a bytewise copy breaks a type.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct Flaw {
  enum class Kind : uint8_t {
    OwnsHostMemory,
    FreesInDestructor,
    PointsIntoItself,
    HasVirtualBase,
    IsNarrowerOnDevice,
    IsNotTriviallyCopyable,
  };

  struct Step {
    enum class Kind : uint8_t { Field, Base, Element, TemplateArgument };
    Kind Is;
    SourceLocation Loc;
    QualType Outer;
    QualType Inner;
    const FieldDecl *Field = nullptr;
  };

  Kind Is;
  QualType Type;
  /// What makes it so; invalid for a library's type.
  SourceLocation Loc;
  StringRef Remedy;
  /// From the judged type down to Type.
  SmallVector<Step, 4> Steps;
  /// If set, the flaw is there only if another file's body of this shows it.
  const CXXMethodDecl *Unseen = nullptr;
};

using FieldSet = llvm::DenseSet<const FieldDecl *>;

class FlawFinder {
public:
  /// With \p Strict, any type that is not trivially copyable is flawed.
  /// With \p Supposed, so is one whose destructor, or else constructor, is in
  /// another file.
  explicit FlawFinder(Unit &U, bool Strict = false,
                      std::optional<Flaw::Kind> Supposed = std::nullopt)
      : U(U), Strict(Strict), Supposed(Supposed) {}

  /// Given \p Touched, the user's other fields may own host memory.
  std::optional<Flaw> find(QualType Type, const FieldSet *Touched = nullptr);

private:
  std::optional<Flaw> inClass(QualType Type, const CXXRecordDecl &Class,
                              const FieldSet *Touched);
  std::optional<Flaw> inParts(QualType Type, const CXXRecordDecl &Class,
                              const FieldSet *Touched);
  std::optional<Flaw> inArguments(QualType Type, const CXXRecordDecl &Class);
  std::optional<Flaw> ofOwnCode(QualType Type, const CXXRecordDecl &Class);

  Unit &U;
  bool Strict;
  std::optional<Flaw::Kind> Supposed;
  llvm::DenseSet<const CXXRecordDecl *> Sound;
  llvm::DenseSet<const CXXRecordDecl *> Active;
};

} // namespace clang::tidy::gpu
