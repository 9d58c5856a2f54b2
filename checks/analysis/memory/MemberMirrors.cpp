#include "checks/analysis/memory/MemberMirrors.h"
#include "checks/analysis/kernels/SpelledSpace.h"

namespace clang::tidy::gpu {

static const FieldDecl *ownField(const Expr *E, const Routine &In) {
  const auto Access = asMemberAccess(*bare(E), In.Class);
  return Access && (!Access->Base || isa<CXXThisExpr>(bare(Access->Base)))
             ? Access->field()
             : nullptr;
}

/// The member of 'this' that is initialised with, or assigned, the result.
static const FieldDecl *fieldSetBy(Unit &U, const Call &Maker) {
  const Routine &In = *Maker.In;
  if (const auto *Constructor =
          dyn_cast_or_null<CXXConstructorDecl>(In.Function))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      if (bare(Each->getInit()) == Maker.Node)
        return Each->getMember();
  if (In.Class && !In.Function)
    for (const FieldDecl *Field : In.Class->fields())
      if (U.Code.initializerOf(*Field) == &In)
        return Field;
  const Stmt *Outer = Maker.Node;
  while (isa_and_nonnull<Expr>(Outer) && bare(cast<Expr>(Outer)) == Maker.Node)
    Outer = U.Code.parentOf(Outer, In);
  const auto *Assignment = dyn_cast_or_null<CXXOperatorCallExpr>(Outer);
  return Assignment && Assignment->getOperator() == OO_Equal
             ? ownField(Assignment->getArg(0), In)
             : nullptr;
}

std::optional<MemberMirror> memberMirrorMadeBy(Unit &U, const Call &Maker) {
  const CallRule *Rule = U.Name.of(Maker.named()).Rule;
  const FieldDecl *Mirror = Rule && Rule->Mirrors != CallRule::Mirror::None
                                ? fieldSetBy(U, Maker)
                                : nullptr;
  for (const Expr *Argument : Maker.Arguments)
    if (const FieldDecl *View =
            Mirror ? ownField(Argument, *Maker.In) : nullptr;
        View && U.Name.handleOf(View->getType()))
      return MemberMirror{View, Mirror, &Maker, Argument};
  return std::nullopt;
}

Space spaceOfViewMember(Unit &U, const FieldDecl *Field, const Routine *In) {
  const Handle *View = Field ? U.Name.handleOf(Field->getType()) : nullptr;
  if (!View || View->Queries.empty() ||
      U.Sources.isInSystemHeader(Field->getLocation()))
    return Space::None;
  const Space Spelled = spaceOfType(U, Field->getType(), {In}).Agreed;
  return Spelled == Space::None ? Space::Unknown : Spelled;
}

static QualType dataTypeOf(const FieldDecl &View) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      recordOf(View.getType()));
  return Class &&
                 Class->getTemplateArgs()[0].getKind() == TemplateArgument::Type
             ? Class->getTemplateArgs()[0].getAsType()
             : QualType();
}

ArrayRef<const FieldDecl *> counterpartsOf(Unit &U, const FieldDecl &Field) {
  struct Known
      : std::map<const FieldDecl *, SmallVector<const FieldDecl *, 1>> {};
  const auto [Entry, IsNew] = U.memo<Known>().try_emplace(&Field);
  const Space Own = IsNew ? spaceOfViewMember(U, &Field, nullptr) : Space::None;
  if (Own == Space::Host || Own == Space::Device)
    for (const FieldDecl *Other : Field.getParent()->fields())
      if (dataTypeOf(*Other) == dataTypeOf(Field) &&
          spaceOfViewMember(U, Other, nullptr) ==
              (Own == Space::Host ? Space::Device : Space::Host))
        Entry->second.push_back(Other);
  return Entry->second;
}

Elsewhere mirroringOf(const FieldDecl &Mirror, const FieldDecl &View) {
  return {Elsewhere::Role::Mirrors, &Mirror, View.getFieldIndex()};
}

StringRef refreshOfMirror(Unit &U, const FieldDecl &Mirror) {
  if (const Description *Library = U.Name.ofType(Mirror.getType()).Library)
    for (const CallRule &Each : Library->Calls)
      if (Each.Mirrors == CallRule::Mirror::Aliased)
        return Each.Refresh;
  return {};
}

const Call *elementAccessOf(Unit &U, Site Named) {
  const Handle *View = U.Name.handleOf(knownTypeOf(Named.Node));
  const Use Used = View ? U.useOf(Named) : Use();
  return Used.How == Use::Kind::Called &&
                 isElementAccess(*Used.Callee, *View) &&
                 Used.Callee->Node->isGLValue()
             ? Used.Callee
             : nullptr;
}

} // namespace clang::tidy::gpu
