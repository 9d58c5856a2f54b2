#include "checks/data-race/AtomicUpdate.h"
#include "checks/analysis/indices/races/Wording.h"
#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

static std::optional<Span> operandOf(Unit &U, const Expr &E) {
  return Span::expandingTo(U, E.getSourceRange());
}

static std::string writtenTextOf(Unit &U, const Expr &E) {
  const std::optional<Span> Text = operandOf(U, E);
  return Text ? Text->text(U).str() : textOf(E, U.Context);
}

AtomicUpdate atomicUpdateFor(Unit &U, const indices::Trace &In,
                             const indices::Event &Update) {
  if (Update.Operator != BO_Add && Update.Operator != BO_Sub)
    return {};
  std::string Amount = Update.Source ? writtenTextOf(U, *Update.Source) : "1";
  if (Update.Operator == BO_Sub)
    Amount = Update.Source ? "-(" + Amount + ")" : "-1";
  AtomicUpdate Made{
      indices::remedyOf(In, "atomic", writtenTextOf(U, *Update.Node), Amount)};

  const Routine &Body = *Update.In->Of;
  const auto *Whole =
      dyn_cast_or_null<Expr>(U.Code.parentOf(Update.Node, Body));
  if (Made.Text.empty() ||
      !isa_and_nonnull<UnaryOperator, BinaryOperator>(Whole))
    return Made;
  const Stmt *User = U.Code.parentOf(Whole, Body);
  while (isa_and_nonnull<FullExpr>(User))
    User = U.Code.parentOf(User, Body);
  const auto *Branch = dyn_cast_or_null<IfStmt>(User);
  const auto *Loop = dyn_cast_or_null<ForStmt>(User);
  const bool IsStatement =
      isa_and_nonnull<CompoundStmt>(User) ||
      (Branch && Branch->getCond()->IgnoreImplicit() != Whole) ||
      (Loop && Loop->getBody()->IgnoreContainers() == Whole);
  // Atomics are templates or overloads, which convert nothing. Another
  // instantiation may have other types.
  const QualType Type = Update.Node->getType();
  const QualType Given = Update.Source
                             ? Update.Source->IgnoreImpCasts()->getType()
                             : U.Context.IntTy;
  const bool IsPlain =
      (U.Context.hasSameUnqualifiedType(Type, U.Context.IntTy) ||
       U.Context.hasSameUnqualifiedType(Type, U.Context.FloatTy) ||
       U.Context.hasSameUnqualifiedType(Type, U.Context.DoubleTy)) &&
      U.Context.hasSameUnqualifiedType(Type, Given);
  // A helper may be handed a thread's own variable by another caller.
  if (const auto Text = Span::spelling(U, Whole->getSourceRange());
      IsStatement && IsPlain && Text && indices::callsTo(In, Update).empty() &&
      !(Body.outermost().Function &&
        Body.outermost().Function->isTemplateInstantiation()) &&
      operandOf(U, *Update.Node) &&
      (!Update.Source || operandOf(U, *Update.Source)))
    Made.Fix.push_back(Text->replaceWith(U, Made.Text));
  return Made;
}

} // namespace clang::tidy::gpu
