#include "checks/analysis/across/MirrorOffers.h"
#include "checks/analysis/memory/MemberMirrors.h"

namespace clang::tidy::gpu {

static Elsewhere presenceOfProgram() {
  return {Elsewhere::Role::Program, nullptr, 1};
}

static void offerPossibleCopy(Analysis &A, const FieldDecl &Mirror) {
  A.Across.give({Elsewhere::Role::Uncopied, &Mirror}, maskOf(Trait::InBoth), {},
                {});
  A.Across.give({Elsewhere::Role::Uncopied, &Mirror}, Proof());
}

/// One that no file of a whole program copies has a finding of its own.
static void offerPair(Analysis &A, const MemberMirror &Pair) {
  const Premise Made{std::nullopt, "", Pair.Maker->NameLoc,
                     "'" + shortName(*Pair.Mirror) +
                         "' is made as the mirror of '" +
                         shortName(*Pair.View) + "' here"};
  const Elsewhere Into = mirroringOf(*Pair.Mirror, *Pair.View);
  A.Across.give(
      Into, Proof{{Made, {Elsewhere{Elsewhere::Role::Uncopied, Pair.Mirror}}}});
  A.Across.give(Into, Proof{{Made}, {presenceOfProgram()}});
}

static void offerUseOfViewMember(Analysis &A, Site At,
                                 ArrayRef<MemberMirror> Pairs) {
  Unit &U = A.U;
  if (const FieldDecl *Aliased = fieldAliasedBy(*At.Node);
      spaceOfViewMember(U, Aliased, At.In) == Space::Host)
    return offerPossibleCopy(A, *Aliased);
  const auto Access = asMemberAccess(*At.Node, At.In->Class);
  const FieldDecl *Field = Access ? Access->field() : nullptr;
  const Space Memory = spaceOfViewMember(U, Field, At.In);
  if (Memory == Space::None)
    return;
  const Use Used = U.useOf(At);
  if ((Used.How == Use::Kind::Called && Used.Callee->named() &&
       llvm::is_contained(U.Name.handleOf(Field->getType())->Queries,
                          shortName(*Used.Callee->named()))) ||
      llvm::any_of(Pairs, [&](const MemberMirror &Each) {
        return bare(Each.ViewArgument) == At.Node ||
               bare(Used.Value) == Each.Maker->Node;
      }))
    return;
  if (Memory != Space::Device && !elementAccessOf(U, At))
    offerPossibleCopy(A, *Field);
  else if (Memory == Space::Device && Used.How != Use::Kind::Assigned)
    A.Across.give({Elsewhere::Role::InUse, Field}, maskOf(Trait::InDevice),
                  Access->NameLoc, "the view is used here");
}

void offerMirrors(Analysis &A, const Routine &R) {
  Unit &U = A.U;
  if (R.Function && R.Function->isMain()) {
    A.Across.give(lackOfProgram(), ArrayRef<Elsewhere>());
    A.Across.give(presenceOfProgram(), maskOf(Trait::Holds), {}, {});
  }
  SmallVector<MemberMirror, 1> Pairs;
  for (const Call *C : R.Calls)
    if (const auto Pair = memberMirrorMadeBy(U, *C);
        Pair &&
        U.Name.of(C->named()).Rule->Mirrors == CallRule::Mirror::Aliased) {
      Pairs.push_back(*Pair);
      offerPair(A, *Pair);
      A.Across.give(
          {Elsewhere::Role::Uncopied, Pair->Mirror},
          {Origin().askedOf(Elsewhere{Elsewhere::Role::InUse, Pair->View}, {})},
          false, C->NameLoc,
          "it is made as the mirror of '" + shortName(*Pair->View) + "' here");
    }
  for (const Expr *E : R.Expressions)
    offerUseOfViewMember(A, {E, &R}, Pairs);
  // `m_host(given)` shares its elements with what may be copied.
  if (const auto *Constructor =
          dyn_cast_or_null<CXXConstructorDecl>(R.Function))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      if (Each->isWritten() &&
          spaceOfViewMember(U, Each->getMember(), &R) == Space::Host &&
          llvm::none_of(Pairs, [&](const MemberMirror &Pair) {
            return Pair.Mirror == Each->getMember();
          }))
        offerPossibleCopy(A, *Each->getMember());
}

} // namespace clang::tidy::gpu
