#include "checks/fixes/MarkerTrial.h"
#include "checks/fixes/DeviceReadiness.h"
#include "checks/fixes/TemplateFamily.h"

namespace clang::tidy::gpu {

static std::optional<Refusal> objectionToMarked(Analysis &A,
                                                const FunctionDecl &Primary) {
  Unit &U = A.U;
  const std::string Name = "'" + qualifiedName(Primary) + "'";
  if (std::optional<Refusal> Refused = objectionToUnseenKin(U, Primary))
    return Refused;
  SmallVector<const FunctionDecl *> Family = functionsMadeFrom(U, Primary);
  Family.push_back(&Primary);
  for (const FunctionDecl *Each : Family) {
    if (Each->isTemplated())
      continue;
    SmallVector<const FunctionDecl *> Unmarked;
    const Routine *Body = Each->hasBody() ? U.Code.routineOf(Each) : nullptr;
    if (std::optional<Refusal> Refused = objectionToInstance(*Each))
      return Refused;
    if (std::optional<Refusal> Refused =
            Body ? objectionToDeviceUse(A, *Body, Unmarked) : std::nullopt)
      return Refused;
    if (!Unmarked.empty())
      return Refusal{Each->getLocation(), Name + " calls '" +
                                              qualifiedName(*Unmarked.front()) +
                                              "', which only the host has"};
  }
  for (const FunctionDecl *Each : Family)
    for (const FunctionDecl *Declared : declarationsToMark(*Each))
      if (U.Marks.ofDeclaration(*Declared).Runs == Space::None)
        return Refusal{Declared->getLocation(),
                       "a declaration of " + Name + " lacks the marker"};
  if (!Primary.isDefined())
    for (const Routine *R : llvm::make_first_range(A.Where.deviceCode()))
      for (const Call *C : R->Calls)
        if (declaresSameEntity(C->Callee, &Primary))
          return Refusal{C->NameLoc, "its call of " + Name +
                                         " needs relocatable device code"};
  return std::nullopt;
}

std::vector<Refusal>
objectionsToMarkers(Analysis &A,
                    llvm::function_ref<bool(SourceRange)> IsNewlyMarked) {
  llvm::SetVector<const FunctionDecl *> Marked;
  forEachFunction(
      A.U, *A.U.Context.getTranslationUnitDecl(),
      [&](const FunctionDecl &Each) {
        if (IsNewlyMarked({Each.getInnerLocStart(), Each.getLocation()}))
          Marked.insert(&primaryOf(Each));
      });
  std::vector<Refusal> Found;
  for (const FunctionDecl *Each : Marked)
    if (std::optional<Refusal> Refused = objectionToMarked(A, *Each))
      Found.push_back(std::move(*Refused));
  return Found;
}

} // namespace clang::tidy::gpu
