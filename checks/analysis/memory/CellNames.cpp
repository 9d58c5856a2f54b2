#include "checks/analysis/memory/CellNames.h"
#include "checks/analysis/source/Words.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace clang::tidy::gpu {

const std::string &CellNames::contentOf(FileID File) {
  std::string &Hash = Contents[File];
  if (Hash.empty())
    Hash = contentHashOf(U.Sources.getBufferData(File));
  return Hash;
}

const std::string &CellNames::identityOf(const NamedDecl &Named) {
  const auto [Entry, IsNew] = Identities.try_emplace(&Named);
  if (!IsNew)
    return Entry->second;
  // The files may be in several languages, whose policies differ.
  PrintingPolicy Policy{LangOptions()};
  Policy.adjustForCPlusPlus();
  Policy.AnonymousTagLocations = false;
  llvm::raw_string_ostream Text(Entry->second);
  Named.getNameForDiagnostic(Text, Policy, true);
  if (const auto *Function = dyn_cast<FunctionDecl>(&Named)) {
    for (const ParmVarDecl *Each : Function->parameters())
      Text << ','
           << Each->getType()
                  .getCanonicalType()
                  .getUnqualifiedType()
                  .getAsString(Policy);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
      Text << ';' << Method->isConst() << Method->getRefQualifier();
  }
  const auto *Class = dyn_cast<CXXRecordDecl>(&Named);
  const Decl *Home = Class && Class->hasDefinition()
                         ? Class->getDefinition()
                         : static_cast<const Decl *>(&Named);
  if (Class || isa<FieldDecl>(Named) || !Named.isExternallyVisible()) {
    const auto [File, Offset] =
        U.Sources.getDecomposedExpansionLoc(Home->getLocation());
    Text << '@' << contentOf(File) << ':' << Offset;
  }
  return Entry->second;
}

std::string CellNames::keyOf(const Elsewhere &Shared) {
  std::string Whole = llvm::formatv(
      "{0} {1} {2} {3}{4} {5}", unsigned(Shared.Is), Shared.Index,
      unsigned(Shared.Side), Shared.IsReferent, Shared.IsDispatched,
      Shared.Of ? identityOf(*Shared.Of) : "");
  if (Shared.Is == Elsewhere::Role::Builds)
    Whole += identityOf(*cast<CXXMethodDecl>(Shared.Of)->getParent());
  // Fifteen letters fit into a string that allocates nothing.
  return llvm::utohexstr(llvm::xxh3_64bits(Whole) >> 4);
}

/// As code that calls or defines it has to spell it.
static std::string spellingOf(const NamedDecl &Named) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Named))
    return spellingOf(*cast<CXXMethodDecl>(Named).getParent());
  return Named.getIdentifier() ? Named.getName().str() : "operator";
}

static std::string definitionWordOf(const FunctionDecl &Function,
                                    bool OfAnyClass) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return (Method && !OfAnyClass ? spellingOf(*Method->getParent()) + "::"
                                : "") +
         spellingOf(Function) + "(";
}

Cell CellNames::of(const Elsewhere &Shared) {
  using Role = Elsewhere::Role;
  Cell Made{keyOf(Shared)};
  if (Shared.Is == Role::Program) {
    Made.DefinerWord = "main(";
    return Made;
  }
  const auto *Function = dyn_cast<FunctionDecl>(Shared.Of);
  if (Function && Shared.Is != Role::GuardedCalls &&
      (Shared.IsDispatched || isDefinedOnce(*Function))) {
    Made.DefinerWord = definitionWordOf(*Function, Shared.IsDispatched);
    // Any overrider may give the result, but an argument is sure to reach a
    // body only if there is no other.
    if (Shared.Is == Role::Result && Shared.IsDispatched)
      Made.UserWord = Made.DefinerWord;
    else if (Shared.Is != Role::Body)
      Made.Definitions = keyOf(
          {Role::Body, Function, 0, Space::None, false, Shared.IsDispatched});
  }
  const auto *Method = dyn_cast<CXXMethodDecl>(Shared.Of);
  if (Shared.Is == Role::Methods)
    Made.DefinerWord = spellingOf(*Shared.Of) + "::";
  else if (Shared.Is == Role::Placed || Shared.Is == Role::Shared)
    Made.UserWord = PlacementWord;
  else if (llvm::is_contained({Role::Argument, Role::GuardedCalls, Role::Stored,
                               Role::Mention, Role::InUse, Role::Uncopied,
                               Role::Changes, Role::Lent, Role::Registered,
                               Role::Pools, Role::Mirrors},
                              Shared.Is))
    Made.UserWord = spellingOf(
        Method && !Method->getIdentifier() ? *Method->getParent() : *Shared.Of);
  return Made;
}

std::string wayThrough(const Elsewhere &Shared) {
  if (!Shared.Of)
    return "";
  const std::string Quoted = "'" + shortName(*Shared.Of) + "'";
  switch (Shared.Is) {
  case Elsewhere::Role::Argument:
    return "it comes in as this parameter of " + Quoted;
  case Elsewhere::Role::Output:
    return Quoted + " sets it here";
  case Elsewhere::Role::Result:
    return "it is what " + Quoted + " returns";
  case Elsewhere::Role::Stored:
    return "it comes from " + Quoted;
  default:
    return "";
  }
}

std::string lackOf(const Elsewhere &Shared) {
  if (!Shared.Of)
    return "no 'main' is seen";
  const std::string Quoted = "'" + shortName(*Shared.Of) + "'";
  switch (Shared.Is) {
  case Elsewhere::Role::Argument:
    return "no caller is seen that gives '" +
           shortName(
               *cast<FunctionDecl>(Shared.Of)->getParamDecl(Shared.Index)) +
           "'";
  case Elsewhere::Role::Methods:
    return "the methods of " + Quoted + " may set it, in code that is not seen";
  case Elsewhere::Role::Body:
    return isa<FunctionDecl>(Shared.Of)
               ? "the method " + Quoted +
                     " may set it, in code that is not seen"
               : "the definition of " + Quoted + " is not seen";
  default:
    return "the body of " + Quoted + " is not seen";
  }
}

} // namespace clang::tidy::gpu
