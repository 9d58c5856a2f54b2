// Answers one question about a spelled space. Types.cpp, Values.cpp and
// Parameters.cpp each hold one kind of step.
#pragma once

#include "checks/analysis/kernels/SpelledSpace.h"

namespace clang::tidy::gpu {

class SpellingReader {
public:
  explicit SpellingReader(Unit &U) : U(U) {}

  Spelling ofType(QualType Written, SpellingScope Scope);
  Spelling ofValue(const Expr *Value, SpellingScope Scope);
  Spelling ofCall(const Call &C, unsigned ArgumentCount,
                  const SpellingScope &Scope);
  Spelling ofSpelledResult(const Call &C, const SpellingScope &Scope);

private:
  /// Bounds one question, so that recursive templates end.
  static constexpr unsigned MaxSteps = 400;

  /// An alias template that is being read, within the one that it was met in.
  struct AliasUse {
    const TemplateSpecializationType &Written;
    const AliasUse *Outer;
  };

  /// A template's parameter, by the position of what its users write for it.
  struct Slot {
    /// Null if that is not known.
    const TemplateDecl *Template = nullptr;
    unsigned Index = 0;
    /// In an instantiation: its canonical type, and for an element of a pack
    /// the distance from the end.
    QualType Given;
    std::optional<unsigned> FromEnd;
    /// A partial specialisation deduces it from within this argument.
    QualType Within;
  };

  // Types.cpp
  Spelling ofArgument(const TemplateArgument &Argument,
                      const SpellingScope &Scope);
  bool selectsAsWritten(QualType Owner, const DeclContext &Selected,
                        const SpellingScope &Scope);
  Spelling ofAlias(const NamedDecl &Alias, QualType Aliased, QualType Owner,
                   SpellingScope Scope);
  bool isFixed(const Expr *Flag, const SpellingScope &Scope);
  const AliasUse *openUseOf(const Decl *Template) const;
  Spelling ofConditional(const TemplateSpecializationType &Choice,
                         const SpellingScope &Scope);
  Spelling ofDependentName(const DependentNameType &Name,
                           const SpellingScope &Scope);
  Spelling ofSpecialization(const TemplateSpecializationType &Written,
                            const SpellingScope &Scope);
  Spelling ofAliasArgument(const SubstTemplateTypeParmType &Substituted,
                           const SpellingScope &Scope);
  Spelling ofBases(const CXXRecordDecl *Record, const SpellingScope &Scope);
  Spelling ofClass(const Type &T, const SpellingScope &Scope);
  bool hidesASpace(QualType Type);
  static Spelling strongest(Spelling A, Spelling B);
  static const TemplateSpecializationType *writtenSpecialization(QualType Type);

  // Values.cpp
  Spelling ofProperties(const Call &C, const SpellingScope &Scope);
  std::optional<Spelling> ofListed(const Call &C, const SpellingScope &Scope);
  bool isHeldView(const Expr &E);
  Spelling ofHeld(QualType Whole, QualType Part, const SpellingScope &Scope);
  QualType typeAtPosition(const Expr &Element);
  Spelling ofElement(const Expr &Element, SpellingScope Scope);
  static const CXXRecordDecl *classOf(const SpellingScope &Scope);
  static QualType objectType(const Expr *Object, bool IsArrow);
  const Call *callThatFills(const VarDecl &Parameter);
  Spelling ofNamed(const ValueDecl &Named, const SpellingScope &Scope);
  Spelling unlessReplacedOnGpu(Spelling Found, const NamedDecl &Declared);
  Spelling ofResult(const Call &C, SpellingScope Scope);

  // Parameters.cpp
  static Slot slotOf(const Decl *Owner, unsigned Index);
  static Slot slotOf(const SubstTemplateTypeParmType &Substituted);
  static Slot slotOf(const TemplateTypeParmType &Parameter,
                     const SpellingScope &Scope);
  Spelling ofParameter(const Slot &Asked, SpellingScope Scope);
  static const TemplateSpecializationType *
  specializationOf(const TemplateDecl &Template, QualType Object);
  Spelling ofWrittenArgument(const Slot &Asked,
                             ArrayRef<TemplateArgument> Written,
                             const SpellingScope &Scope);
  Spelling ofClassArgument(QualType Parameter, const Expr *Object,
                           unsigned Depth, unsigned Index,
                           const SpellingScope &Scope);
  Spelling ofFunctionArgument(const Slot &Asked, const Call &C,
                              const SpellingScope &Scope);
  static const SubstTemplateTypeParmType *parameterBehind(QualType Type);
  static const TemplateDecl *primaryTemplateOf(const Decl *D);

  Unit &U;
  unsigned Steps = 0;
  const AliasUse *OpenAlias = nullptr;
  /// The next type that is read is a class, and this argument of it is asked
  /// for: the `Space` of an allocator that came as a template's argument
  /// itself.
  std::optional<Slot> Wanted;
  /// The argument that is looked for is a flag. It reads as Both if it is the
  /// same in all builds.
  bool AsksForFlag = false;
};

} // namespace clang::tidy::gpu
