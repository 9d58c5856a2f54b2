#include "checks/barrier/Insertion.h"
#include "checks/analysis/indices/races/Wording.h"
#include "clang/Lex/Lexer.h"

namespace clang::tidy::gpu {

static bool nestHolds(const indices::Nest &Outer, const indices::Nest *Inner) {
  return Inner && (Inner == &Outer || nestHolds(Outer, Inner->Outer));
}

/// Whether every thread of the block is seen to get there: no test in the
/// kernel leads to it, and no loop that differs among threads.
static bool isReachedByAll(const indices::Race &Bug,
                           const indices::Nest &Place) {
  for (const indices::Scope *Loop = Place.Within; Loop; Loop = Loop->Outer)
    if (Loop->IsSpread)
      return false;
  for (const indices::Step *Each = Place.Path; Each && Each != Bug.In->Start;
       Each = Each->Previous)
    if (llvm::is_contained(Bug.ThreadTests, Each))
      return false;
  return true;
}

/// The parameter of \p Body, or of a routine around it, whose class has the
/// library's barrier.
static const ParmVarDecl *teamOf(Unit &U, const Routine *Body) {
  for (; Body; Body = Body->Parent)
    for (const ParmVarDecl *Each : Body->Function ? Body->Function->parameters()
                                                  : ArrayRef<ParmVarDecl *>())
      if (Each->getIdentifier() &&
          anyInHierarchy(
              recordOf(Each->getType()), [&](const CXXRecordDecl &Class) {
                return llvm::any_of(
                    Class.methods(), [&](const CXXMethodDecl *Method) {
                      return U.Name.of(Method).Thread == ThreadRole::Barrier;
                    });
              }))
        return Each;
  return nullptr;
}

BarrierInsertion insertionFor(Unit &U, const indices::Race &Bug) {
  // The outermost statement that holds the later access and not the earlier.
  const indices::Nest *Place = nullptr;
  for (const indices::Nest *Each = Bug.Later->Statement;
       Each && !nestHolds(*Each, Bug.Earlier->Statement); Each = Each->Outer)
    Place = Each;
  if (!Place || !isReachedByAll(Bug, *Place))
    return {};
  const ParmVarDecl *Team = teamOf(U, Place->In->Of);
  BarrierInsertion Made{
      Place->Node->getBeginLoc(),
      indices::remedyOf(*Bug.In, "barrier", Team ? Team->getName() : "team")};
  const bool NeedsTeam = Made.Text != indices::remedyOf(*Bug.In, "barrier");
  const CharSourceRange First = Lexer::makeFileCharRange(
      CharSourceRange::getCharRange(Made.Loc, Made.Loc), U.Sources,
      U.Context.getLangOpts());
  // A helper may have other callers, which only some threads run.
  if (Made.Text.empty() || (NeedsTeam && !Team) || First.isInvalid() ||
      !Bug.In->Of->Body->isWithin(*Place->In->Of))
    return Made;
  const ArrayRef<RawToken> Before = U.Tokens.before(First.getBegin());
  const ArrayRef<RawToken> From = U.Tokens.from(First.getBegin());
  // A pragma belongs to the statement after it.
  if (Before.empty() || From.empty() || Before.back().InDirective ||
      !(Before.back().is(tok::semi) || Before.back().is(tok::l_brace) ||
        Before.back().is(tok::r_brace)))
    return Made;
  const std::string Gap =
      From.front().StartsLine
          ? ("\n" + Lexer::getIndentationForLine(First.getBegin(), U.Sources))
                .str()
          : " ";
  Made.Fix.push_back(
      FixItHint::CreateInsertion(First.getBegin(), Made.Text + ";" + Gap));
  return Made;
}

} // namespace clang::tidy::gpu
