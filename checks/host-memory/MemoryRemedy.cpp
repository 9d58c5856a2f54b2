#include "checks/host-memory/MemoryRemedy.h"
#include "checks/analysis/bugs/Flaws.h"
#include "checks/analysis/calls/Driving.h"
#include "checks/fixes/CopySafety.h"
#include "checks/fixes/Layout.h"
#include "checks/fixes/Naming.h"
#include "checks/fixes/Transfers.h"
#include "checks/support/Placeholders.h"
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

/// Empty unless one statement of a block has all of the host's accesses to the
/// view, only reads it, and leaves the device alone.
static std::vector<FixItHint> readThrough(Analysis &A, Site First,
                                          const Handle &Kind,
                                          const std::string &Name,
                                          const std::string &Declaration) {
  Unit &U = A.U;
  const Routine &In = *First.In;
  const VarDecl *View = variableOf(First.Node);
  SmallVector<Site> Accesses;
  for (const Site At : View ? U.Code.usesOf(View) : ArrayRef<Site>())
    if (const Call *C = U.useOf(At).Callee; C && C->Object &&
                                            isElementAccess(*C, Kind) &&
                                            !A.Where.runsOnDevice(*At.In)) {
      if (At.In != &In || !At.Node->getExprLoc().isFileID() ||
          !C->Node->isGLValue() || U.useOf({C->Node, &In}).mayWrite())
        return {};
      Accesses.push_back(At);
    }
  // The outermost such statement, so that a loop makes one copy.
  std::optional<Span> Whole;
  for (const Stmt *S = First.Node; !Accesses.empty() && U.Code.parentOf(S, In);
       S = U.Code.parentOf(S, In)) {
    const Span Text = Span::covering(U, S->getSourceRange());
    const auto IsInside = [&](SourceLocation Loc) {
      return Text.contains(U, Loc);
    };
    if (IsInside(View->getLocation()) ||
        llvm::any_of(In.Calls,
                     [&](const Call *C) {
                       return IsInside(C->NameLoc) && mayDriveDevice(U, *C);
                     }) ||
        llvm::any_of(U.Code.usesOf(View), [&](Site At) {
          return IsInside(At.Node->getExprLoc()) && U.useOf(At).mayWrite();
        }))
      break;
    if (isa<CompoundStmt>(U.Code.parentOf(S, In)) &&
        !isa<SwitchCase, LabelStmt>(S) && S->getBeginLoc().isFileID() &&
        llvm::all_of(Accesses,
                     [&](Site At) { return IsInside(At.Node->getExprLoc()); }))
      Whole = Text;
  }
  if (!Whole || !isFreshName(U, Name, In.outermost()))
    return {};
  std::vector<FixItHint> Edits{insertBefore(U, *Whole, Declaration)};
  for (const Site At : Accesses) {
    const std::optional<Span> Text =
        Span::ofOperand(U, At.Node->getSourceRange());
    if (!Text)
      return {};
    Edits.push_back(Text->replaceWith(U, Name));
  }
  return Edits;
}

static std::optional<MemoryRemedy> useHostCopy(Analysis &A,
                                               const WrongMemory &Bug) {
  Unit &U = A.U;
  const Site View{bare(Bug.Through.Node), Bug.Through.In};
  const Handle *Kind = U.Name.handleOf(knownTypeOf(View.Node));
  const std::optional<Span> Text =
      Span::spelling(U, View.Node->getSourceRange());
  if (Bug.Side != Space::Host || !Kind || Kind->HostCopy.empty() || !Text ||
      !Text->tokens(U).back().isIdentifier())
    return std::nullopt;
  const std::string Name =
      Text->tokens(U).back().Text.trim('_').str() + "_host";
  const StringRef Written =
      U.Sources.getBufferData(Text->File).slice(Text->Begin, Text->End);
  const std::string Declaration =
      "const auto " + Name + " = " + filled(Kind->HostCopy, Written) + ";";
  const Call *Access = U.useOf(View).Callee;
  const bool Writes = Access && U.useOf({Access->Node, View.In}).mayWrite();
  return MemoryRemedy{
      View.Node->getExprLoc(),
      (Writes ? "write in a kernel, or to a mirror that you copy back: "
              : "read it through a mirror: ") +
          Declaration,
      readThrough(A, View, *Kind, Name, Declaration)};
}

static std::optional<MemoryRemedy> editFor(Analysis &A,
                                           const WrongMemory &Bug) {
  if (std::optional<MemoryRemedy> Mirror = useHostCopy(A, Bug))
    return Mirror;
  if (Bug.Memory.From != Origin::Source::Global)
    return useCounterpart(A, Bug);
  return variableOf(Bug.Through.Node) != Bug.Memory.Named
             ? dropReference(A, Bug)
             : std::nullopt;
}

MemoryRemedy remedyFor(Analysis &A, const WrongMemory &Bug) {
  const SourceLocation Loc = bare(Bug.Through.Node)->getExprLoc();
  if (Bug.IsCaptured)
    return {Loc, "the host copies what a captured reference refers to; capture "
                 "a pointer to it"};
  if (Bug.Memory.IsShadow && Bug.Side == Space::Device)
    return {Loc, "name the variable in device code, or ask the runtime for the "
                 "address of the symbol"};
  if (std::optional<MemoryRemedy> Edit =
          Bug.Depends.isOpen() ? std::nullopt : editFor(A, Bug))
    return *Edit;
  if (Bug.Side == Space::Host)
    return {Loc, wayToHost(A, Bug.Through)};
  if (Bug.From && Bug.IsDirect &&
      knownTypeOf(Bug.Through.Node)->isArithmeticType() &&
      A.U.useOf(Bug.Through).writes())
    return {Loc, wayBack(A, Bug.Through, *Bug.From)};
  return {Loc, wayToDevice(A, Bug.Through, Bug.From)};
}

} // namespace clang::tidy::gpu
