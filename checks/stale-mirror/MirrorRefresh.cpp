#include "checks/stale-mirror/MirrorRefresh.h"
#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

static bool hasConstElements(Unit &U, const ValueDecl &View) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      recordOf(View.getType()));
  if (!Class || Class->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return false;
  QualType Element =
      U.Context.getBaseElementType(Class->getTemplateArgs()[0].getAsType());
  while (Element->isPointerType())
    Element = Element->getPointeeType();
  return Element.isConstQualified();
}

static OrRefusal<MissingCall> reverseCopy(Unit &U, const StaleMirror &Bug,
                                          const std::string &Refresh) {
  const Call &Copy = *Bug.Use->Callee;
  const ArrayRef<const Expr *> Operands =
      Copy.Arguments
          .take_until([](const Expr *E) { return isa<CXXDefaultArgExpr>(E); })
          .take_back(2);
  const auto To = Span::spelling(U, Operands.front()->getSourceRange());
  const auto From = Span::spelling(U, Operands.back()->getSourceRange());
  if (!To || !From || Copy.In != &Bug.Line->Root || &Copy == Bug.Pair.Maker)
    return Refusal{Copy.NameLoc, "the copy is not written here"};
  const StringRef Text = U.Sources.getBufferData(To->File);
  const std::string Swapped =
      (Text.slice(From->Begin, From->End) + Text.slice(To->End, From->Begin) +
       Text.slice(To->Begin, To->End))
          .str();
  return MissingCall{
      Refresh + "(" + Swapped + ")",
      Span{To->File, To->Begin, From->End}.replaceWith(U, Swapped)};
}

OrRefusal<MissingCall> refreshMirror(Unit &U, const StaleMirror &Bug) {
  const flow::MirrorPair &Pair = Bug.Pair;
  const std::string &Refresh = U.Name.of(Pair.Maker->named()).Rule->Refresh;
  if (Bug.Is == StaleMirror::Kind::ReversedCopy)
    return reverseCopy(U, Bug, Refresh);
  const ValueDecl *To = plainNameOf(*Bug.Line, *Pair.Mirror);
  const ValueDecl *From = Pair.View.Slice
                              ? variableOf(Pair.ViewArgument)
                              : plainNameOf(*Bug.Line, *Pair.View.Object);
  if (!Bug.isMirrorStale())
    std::swap(To, From);
  if (To && hasConstElements(U, *To))
    return Refusal{Bug.Use->place(),
                   "the elements of '" + shortName(*To) + "' are const"};
  return insertCall(U, *Bug.Use, {Pair.Maker->Node, Bug.Cause->anchor()},
                    {To, From},
                    To && From ? Refresh + "(" + shortName(*To) + ", " +
                                     shortName(*From) + ")"
                               : "");
}

static OrRefusal<MissingCall>
callMethod(Unit &U, const flow::Timeline &Line, const flow::Tracked &Pair,
           StringRef Method, const flow::Event &Before,
           const flow::Event &Apart, const flow::Tracked *Argument = nullptr) {
  if (Method.empty())
    return Refusal{Before.place(), "the library's description names no call"};
  SmallVector<const ValueDecl *, 2> Named;
  std::string Text;
  if (&Pair != Line.This.Object) {
    Named.push_back(plainNameOf(Line, Pair));
    if (const ValueDecl *Name = Named.front())
      Text = shortName(*Name) +
             (flow::flowRuleOf(U, Name->getType()) ? "." : "->");
  }
  Text += Method.str() + "(";
  if (Argument) {
    Named.push_back(plainNameOf(Line, *Argument));
    if (Named.back() && !flow::flowRuleOf(U, Named.back()->getType()))
      Text += "*";
    Text += Named.back() ? shortName(*Named.back()) : "";
  }
  return insertCall(U, Before, Apart.anchor(), Named, Text + ")");
}

/// `Write()` becomes `ReadWrite()`.
static OrRefusal<MissingCall> keepOldValues(Unit &U, const StaleHalf &Bug) {
  const SourceLocation Loc = Bug.Request->Callee->NameLoc;
  const StringRef Method =
      methodFor(*Bug.Object->Holder, FlowRole::ReadWrite, Bug.Object->Memory);
  if (!isWrittenInFile(U, Loc) || Method.empty())
    return Refusal{Loc, "the call is not written here"};
  return MissingCall{Method.str() + "()",
                     Span::of(U, Loc).replaceWith(U, Method)};
}

/// Whether \p Half was marked, and the other not synced, before \p At.
static bool isStillMarked(const flow::Timeline &Line, const flow::Tracked &Half,
                          const flow::Event &At) {
  using Kind = flow::Event::Kind;
  const auto Marks = eventsWhere(
      Line, Half, [](const flow::Event &E) { return E.Does == Kind::Marks; });
  return eventsAfter(Line, Marks, Line.indexOf(At),
                     [&](const flow::Event &E) {
                       return E.is(Kind::Syncs, *At.On.Object);
                     })
      .contains(Line.indexOf(At));
}

/// A sync right before a second mark would undo the writes that it is for.
static const flow::Event &useToPrecede(const StaleHalf &Bug) {
  if (Bug.Use->Does == flow::Event::Kind::Marks)
    for (const flow::Event &E : Bug.Line->eventsOf(*Bug.Object))
      if (Bug.Cause < &E)
        return E;
  return *Bug.Use;
}

static OrRefusal<MissingCall> syncAlias(Unit &U, const StaleHalf &Bug) {
  const flow::Tracked &Pair = *Bug.Object->Holder, &Alias = *Bug.Cause->Through;
  const flow::Event &Before = Bug.Request ? *Bug.Request : *Bug.Use;
  if (Alias.Holder == &Pair)
    return callMethod(U, *Bug.Line, Pair,
                      methodFor(Pair, FlowRole::Window, Space::None), Before,
                      *Bug.Cause);
  return callMethod(U, *Bug.Line, Alias,
                    methodFor(Pair, FlowRole::Alias, Space::None), Before,
                    *Bug.Cause, &Pair);
}

OrRefusal<std::vector<MissingCall>> refreshHalf(Unit &U, const StaleHalf &Bug) {
  const flow::Timeline &Line = *Bug.Line;
  const flow::Tracked &Old = *Bug.Object, &Pair = *Old.Holder;
  const flow::Event &Cause = *Bug.Cause, &Use = useToPrecede(Bug);
  const bool IsByHand = Pair.is(FlowRole::MarkedPair);
  const bool WasAsked =
      Bug.Request && Bug.Request->Does == flow::Event::Kind::Syncs;
  // A use in a loop's next pass stands before its cause.
  const auto Any = [&](flow::EventTest Holds) {
    return llvm::any_of(Line.eventsOf(Old), [&](const flow::Event &E) {
      return (&Cause < &E || &Use <= &E) && Holds(E);
    });
  };
  if (IsByHand && Any([&](const flow::Event &E) {
        return E.Does == flow::Event::Kind::Marks && &E < &Use;
      }))
    return Refusal{Cause.place(), "the other side is marked after this, and "
                                  "both may not be"};
  if (IsByHand && Bug.IsUnmarked && isStillMarked(Line, Old, Cause))
    return Refusal{Cause.place(), "the other side is still marked here, and "
                                  "both may not be"};

  const auto MayWrite = [&](const flow::Event &E) {
    return E.writes(Old) || mutableAccessorOf(U, E);
  };
  const FlowRole Refresh = IsByHand        ? FlowRole::Sync
                           : Any(MayWrite) ? FlowRole::ReadWrite
                                           : FlowRole::Read;
  SmallVector<OrRefusal<MissingCall>, 2> Steps;
  if (Cause.Through)
    Steps.push_back(syncAlias(U, Bug));
  else if (Bug.IsUnmarked)
    Steps.push_back(callMethod(
        U, Line, Pair,
        methodFor(Pair, IsByHand ? FlowRole::Mark : FlowRole::ReadWrite,
                  Cause.On.Object->Memory),
        Cause, Use));
  if (Bug.Request && Bug.Request->Rule->Does == FlowRole::Write)
    Steps.push_back(keepOldValues(U, Bug));
  else if (!WasAsked && !(Bug.Request && !IsByHand))
    Steps.push_back(callMethod(
        U, Line, Pair, methodFor(Pair, Refresh, Old.Memory), Use, Cause));

  std::vector<MissingCall> Calls;
  for (const OrRefusal<MissingCall> &Each : Steps) {
    if (const auto *Refused = std::get_if<Refusal>(&Each))
      return *Refused;
    Calls.push_back(std::get<MissingCall>(Each));
  }
  if (Calls.empty())
    return Refusal{Use.place(), "it is not known which call is missing"};
  return Calls;
}

} // namespace clang::tidy::gpu
