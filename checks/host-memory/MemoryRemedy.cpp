#include "checks/host-memory/MemoryRemedy.h"
#include "checks/analysis/bugs/Flaws.h"
#include "checks/fixes/CopySafety.h"
#include "checks/fixes/Span.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

/// Whether the side that has the pointer now makes no use of it.
static bool servesOneSide(Analysis &A, const WrongMemory &Bug) {
  const VarDecl *Pointer = variableOf(Bug.Through.Node);
  return !Pointer || llvm::all_of(A.U.Code.usesOf(Pointer), [&](Site At) {
    return A.Where.sideOf(*At.In) == Bug.Side;
  });
}

static std::optional<MemoryRemedy> useCounterpart(Analysis &A,
                                                  const WrongMemory &Bug) {
  const Origin &Memory = Bug.Memory;
  const CallRule *Rule = A.U.Name.of(Memory.Named).Rule;
  if (!Rule || Rule->Counterpart.empty() ||
      Memory.From != Origin::Source::Allocation ||
      !isWrittenInFile(A.U, Memory.Loc) || !servesOneSide(A, Bug))
    return std::nullopt;
  if (Memory.Maker &&
      !llvm::all_of(Memory.Maker->Arguments, llvm::IsaPred<CXXDefaultArgExpr>))
    return std::nullopt;
  const SourceLocation Name = A.U.Sources.getFileLoc(Memory.Loc);
  return MemoryRemedy{
      Name,
      "use '" + Rule->Counterpart + "' here",
      {FixItHint::CreateReplacement(SourceRange(Name), Rule->Counterpart)}};
}

static bool capturesNewLocal(const Routine &In, const Routine &Closure) {
  for (const Routine *R = &In; R != Closure.Parent; R = R->Parent)
    if (R->Lambda && R->Lambda->getCaptureDefault() != LCD_ByCopy &&
        (R == &Closure || R->Lambda->getCaptureDefault() != LCD_ByRef))
      return false;
  return true;
}

/// Turns `auto &name = global;`, which is not captured, into a copy, which is.
static std::optional<MemoryRemedy> dropReference(Analysis &A,
                                                 const WrongMemory &Bug) {
  Unit &U = A.U;
  const VarDecl *Alias = variableOf(Bug.Through.Node);
  const Routine *Closure = Bug.From ? Bug.From->Body : nullptr;
  if (!Bug.IsDirect || !Alias || !Alias->isLocalVarDecl() ||
      !Alias->hasLocalStorage() || !Closure ||
      Bug.From->Is != Kernel::Kind::Closure ||
      !Bug.Through.In->isWithin(*Closure) ||
      U.Code.declarerOf(Alias)->isWithin(*Closure) ||
      !capturesNewLocal(*Bug.Through.In, *Closure))
    return std::nullopt;
  const QualType Type = Alias->getType().getNonReferenceType();
  const auto Written =
      Alias->getTypeSourceInfo()->getTypeLoc().getAs<LValueReferenceTypeLoc>();
  if (!Written || !Written.getAmpLoc().isFileID() || Type->isArrayType() ||
      Type->isPointerType() || FlawFinder(U).find(Type) ||
      !copiesQuietly(U, Type) ||
      llvm::any_of(U.Code.usesOf(Alias),
                   [&](Site At) { return U.useOf(At).mayWrite(); }))
    return std::nullopt;
  const char *Amp = U.Sources.getCharacterData(Written.getAmpLoc());
  const bool JoinsWords = !llvm::isSpace(Amp[-1]) && !llvm::isSpace(Amp[1]);
  return MemoryRemedy{
      Written.getAmpLoc(),
      "a reference to a global is not captured; make '" + shortName(*Alias) +
          "' a copy",
      {FixItHint::CreateReplacement(SourceRange(Written.getAmpLoc()),
                                    JoinsWords ? " " : "")}};
}

std::optional<MemoryRemedy> remedyFor(Analysis &A, const WrongMemory &Bug) {
  if (Bug.Memory.From == Origin::Source::Global &&
      variableOf(Bug.Through.Node) != Bug.Memory.Named)
    return dropReference(A, Bug);
  return Bug.Memory.From == Origin::Source::Global ? std::nullopt
                                                   : useCounterpart(A, Bug);
}

} // namespace clang::tidy::gpu
