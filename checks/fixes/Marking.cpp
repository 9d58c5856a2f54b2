#include "checks/fixes/Marking.h"
#include "checks/analysis/program/Errors.h"
#include "checks/fixes/DeviceReadiness.h"
#include "checks/fixes/MarkerScope.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/TemplateFamily.h"
#include "checks/fixes/UnreadSources.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

const Description *libraryFor(Unit &U, const HostCall &Bug) {
  SmallVector<const Description *, 3> Candidates;
  for (const Routine *R = Bug.Caller; R; R = R->Parent)
    Candidates.push_back(U.markerOf(*R).Library);
  if (Bug.From)
    Candidates.push_back(Bug.From->Launched.Library);
  if (Bug.From && Bug.From->Body)
    Candidates.push_back(U.markerOf(*Bug.From->Body).Library);
  if (Bug.ByLibrary)
    Candidates.push_back(U.Name.of(Bug.ByLibrary->named()).LauncherLibrary);
  const auto *Found = llvm::find_if(Candidates, [](const Description *Library) {
    return Library && !Library->Markers.Function.empty();
  });
  return Found == Candidates.end() ? nullptr : *Found;
}

static std::optional<Refusal>
objectionToDeclaration(Unit &U, const FunctionDecl &Declared,
                       StringRef Marker) {
  const SourceLocation Loc = Declared.getLocation();
  const std::string Name = "'" + shortName(Declared) + "'";
  // The marker goes after a template's head, which one macro may hold with
  // more.
  const SourceLocation Begin = Declared.getInnerLocStart();
  if (!Loc.isFileID() ||
      (Begin.isMacroID() && !Lexer::isAtStartOfMacroExpansion(
                                Begin, U.Sources, U.Context.getLangOpts())))
    return Refusal{Loc, Name + " is declared by a macro"};
  if (llvm::any_of(
          Declared.getLexicalDeclContext()->decls(), [&](const Decl *Other) {
            const auto *Beside = dyn_cast<DeclaratorDecl>(Other);
            return Beside && Beside->getInnerLocStart() == Begin &&
                   Beside->getLocation() != Loc && !Beside->isImplicit();
          }))
    return Refusal{Loc, "the declaration of " + Name + " declares more"};
  const Span Head = Span::covering(U, {Begin, Loc});
  if (llvm::any_of(Head.tokens(U),
                   [](const RawToken &T) { return T.InDirective; }))
    return Refusal{Loc, "#if divides the declaration of " + Name};
  if (!isDefinedInEveryBuild(U, Marker, Loc))
    return Refusal{Loc, "'" + Marker.split(' ').first.str() +
                            "' may not be defined where " + Name +
                            " is declared"};
  return std::nullopt;
}

static FixItHint markDeclaration(Unit &U, const FunctionDecl &Declared,
                                 const MarkerSet &Markers) {
  const SourceLocation Begin =
      U.Sources.getExpansionLoc(Declared.getInnerLocStart());
  const Span Specifiers = Span::covering(U, {Begin, Declared.getLocation()});
  unsigned Offset = Specifiers.Begin;
  const ArrayRef<RawToken> Tokens = Specifiers.tokens(U);
  if (Tokens.size() > 2 && Tokens[0].Text == "extern" &&
      Tokens[1].is(tok::string_literal))
    Offset = Tokens[2].Offset;
  for (const RawToken &T : Tokens)
    if (T.Text == "inline" && !Markers.InlineFunction.empty())
      return Span{Specifiers.File, T.Offset, T.endOffset()}.replaceWith(
          U, Markers.InlineFunction);
  return Span{Specifiers.File, Offset, Offset}.replaceWith(U, Markers.Function +
                                                                  " ");
}

/// The marker of a template holds for all that is made from it, also for what
/// only the host runs.
static std::optional<Refusal>
objectionToFamily(Analysis &A, const FunctionDecl &Function,
                  SmallVectorImpl<const FunctionDecl *> &Needed) {
  Unit &U = A.U;
  const FunctionDecl &Primary = primaryOf(Function);
  if (std::optional<Refusal> Refused = objectionToUnseenKin(U, Primary))
    return Refused;
  for (const FunctionDecl *Each : functionsMadeFrom(U, Primary)) {
    if (std::optional<Refusal> Refused = objectionToInstance(*Each))
      return Refused;
    if (isExplicitSpecialization(*Each)) {
      if (U.Marks.of(*Each).Runs == Space::None &&
          llvm::none_of(Needed, [&](const FunctionDecl *Known) {
            return declaresSameEntity(Known, Each);
          }))
        Needed.push_back(Each);
    } else if (Each->hasBody() && !declaresSameEntity(Each, &Function)) {
      if (const Routine *Body = U.Code.routineOf(Each))
        if (std::optional<Refusal> Refused =
                objectionToDeviceUse(A, *Body, Needed))
          return Refused;
    }
  }
  // Clang's CUDA wants the marker on the template of a marked specialisation.
  const Routine *Template =
      isExplicitSpecialization(Function) ? U.Code.routineOf(&Primary) : nullptr;
  return Template ? objectionToDeviceUse(A, *Template, Needed) : std::nullopt;
}

/// A host's `atomicAdd(double *, double)` can stand beside the device's, and a
/// marked one cannot.
static bool mayClashWithPredeclared(Unit &U, const FunctionDecl &Function) {
  const NameFacts &Facts = U.Name.of(&Function);
  const std::string Overload =
      shortName(Function) + "/" + std::to_string(Function.getNumParams());
  return (Facts.IsPredeclared || Facts.IsDeviceApi ||
          U.Name.ofText(Overload).IsPredeclared) &&
         Function.getDeclContext()->getRedeclContext()->isTranslationUnit() &&
         !Function.getPrimaryTemplate() &&
         llvm::all_of(Function.parameters(), [](const ParmVarDecl *Each) {
           return Each->getType()
               ->getPointeeOrArrayElementType()
               ->isArithmeticType();
         });
}

static std::optional<Refusal>
objectionToFunction(Analysis &A, const FunctionDecl &Function,
                    const HostCall &Bug,
                    SmallVectorImpl<const FunctionDecl *> &Needed) {
  Unit &U = A.U;
  const SourceLocation Loc = Function.getLocation();
  const std::string Name = "'" + qualifiedName(Function) + "'";
  const Routine *Body = U.Code.routineOf(&Function);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (U.Sources.isInSystemHeader(Loc) || U.Name.of(&Function).IsHostApi)
    return Refusal{Bug.Loc, Name + " is a library's host function"};
  if (!Body)
    return Refusal{Loc, "the body of " + Name + " is not in this file"};
  if (mayClashWithPredeclared(U, Function))
    return Refusal{Loc, "a GPU's compiler may have its own " + Name};
  if (hasErrors(U, *Body) || Function.isInvalidDecl())
    return Refusal{Loc, Name + " has errors"};
  if (Method && Method->isVirtual())
    return Refusal{
        Loc, Name + " is virtual, so all its overriders would need the marker"};
  if (!llvm::isASCII(Name))
    return Refusal{Loc, "nvcc takes only ASCII names in device code"};
  if (std::optional<Refusal> Refused = objectionToDeviceUse(A, *Body, Needed))
    return Refused;
  return objectionToFamily(A, Function, Needed);
}

OrRefusal<MarkingFix> markCallees(Analysis &A, ArrayRef<HostCall> Calls) {
  const HostCall &Bug = Calls.front();
  Unit &U = A.U;
  const Description *Library = libraryFor(U, Bug);
  if (!Library)
    return Refusal{Bug.Loc, "it is not known which marker this code uses"};

  MarkingFix Fix{Library->Markers.Function};
  SmallVector<const FunctionDecl *, 4> Needed;
  for (const HostCall &Each : Calls)
    if (!llvm::is_contained(Needed, Each.Callee))
      Needed.push_back(Each.Callee);
  const auto *Method = dyn_cast<CXXMethodDecl>(Bug.Callee);
  Fix.LacksDefinition =
      Needed.size() == 1 && !Bug.Callee->isDefined() &&
      !Bug.Callee->isTemplateInstantiation() && isDefinedOnce(*Bug.Callee) &&
      isSharedFunction(U, Bug.Callee) && !U.Name.of(Bug.Callee).Library &&
      !(Method && Method->isVirtual());
  llvm::DenseSet<SourceLocation> Marked;
  for (size_t I = 0; I < Needed.size(); ++I) {
    const FunctionDecl &Function = *Needed[I];
    if (std::optional<Refusal> Refused =
            Fix.LacksDefinition ? std::nullopt
                                : objectionToFunction(A, Function, Bug, Needed))
      return *Refused;
    const FunctionDecl &Primary = primaryOf(Function);
    if (std::optional<Refusal> Refused =
            objectionToOtherDefinitions(U, Primary))
      return *Refused;
    if (Primary.isTemplated()
            ? !U.Sources.isInMainFile(Primary.getLocation())
            : !Primary.getMostRecentDecl()->isInlined() &&
                  Primary.isExternallyVisible() &&
                  !U.Sources.isInMainFile(
                      Primary.getCanonicalDecl()->getLocation()))
      Fix.Shared = &Primary;
    auto Declarations = declarationsToMark(Primary);
    llvm::append_range(Declarations, declarationsToMark(Function));
    for (const FunctionDecl *Declared : Declarations) {
      if (U.Marks.ofDeclaration(*Declared).Runs != Space::None ||
          !Marked.insert(Declared->getLocation()).second)
        continue;
      if (std::optional<Refusal> Refused =
              objectionToDeclaration(U, *Declared, Fix.Marker))
        return *Refused;
      Fix.Edits.push_back(markDeclaration(U, *Declared, Library->Markers));
    }
  }
  return Fix;
}

} // namespace clang::tidy::gpu
