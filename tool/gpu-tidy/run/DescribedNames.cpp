#include "tool/gpu-tidy/run/DescribedNames.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {
namespace {

/// The names that nothing has matched so far.
class SoughtNames {
public:
  void add(std::string Label, StringRef Name) {
    Name.consume_front("typename::");
    if (auto Wanted = llvm::expectedToOptional(Pattern::create(Name)))
      Left.emplace_back(std::move(Label), std::move(*Wanted));
  }

  void meet(StringRef Name) {
    llvm::erase_if(Left,
                   [&](const auto &Each) { return Each.second.matches(Name); });
  }

  void meetAllIn(Unit &U, const DeclContext &Scope) {
    for (const Decl *Each : Scope.decls()) {
      if (Left.empty())
        return;
      if (const auto *Template = dyn_cast<RedeclarableTemplateDecl>(Each))
        Each = Template->getTemplatedDecl();
      if (const auto *Named = dyn_cast<NamedDecl>(Each)) {
        meet(shortName(*Named));
        for (const std::string &Name : U.Name.allNamesOf(*Named))
          meet(Name);
      }
      if (isa<NamespaceDecl, LinkageSpecDecl, TagDecl>(Each))
        meetAllIn(U, *cast<DeclContext>(Each));
    }
  }

  std::vector<std::pair<std::string, Pattern>> Left;
};

} // namespace

/// Such as a class that only `#ifdef USE_CUDA` declares.
static bool isOnlyInSkippedText(Unit &U, StringRef Word) {
  if (!isValidAsciiIdentifier(Word) ||
      U.Context.Idents.find(Word) != U.Context.Idents.end())
    return false;
  return std::any_of(
      U.Sources.fileinfo_begin(), U.Sources.fileinfo_end(),
      [&](const auto &File) {
        const StringRef Text =
            File.second->getBufferDataIfLoaded().value_or("");
        for (size_t At = Text.find(Word); At != StringRef::npos;
             At = Text.find(Word, At + 1))
          if ((At == 0 || !isAsciiIdentifierContinue(Text[At - 1])) &&
              Text.substr(At).take_while([](char Letter) {
                return isAsciiIdentifierContinue(Letter);
              }) == Word)
            return true;
        return false;
      });
}

/// `flux::norm/3` is one overload, and `flux::operator/` is not.
static StringRef withoutOverload(StringRef Name) {
  const auto [Function, Count] = Name.rsplit('/');
  return !Count.empty() && llvm::all_of(Count, llvm::isDigit) ? Function : Name;
}

std::map<std::string, bool> findDescribedNames(Unit &U, Preprocessor &PP) {
  std::map<std::string, bool> Exists;
  SoughtNames Sought;
  for (const auto &Own : U.Name.libraries().usersOwn())
    for (const Pattern &Entry : Own->Entries)
      for (const std::string &Name : Entry.alternatives())
        if (Exists.emplace(Own->File + ": " + Name, true).second)
          Sought.add(Own->File + ": " + Name, withoutOverload(Name));
  if (Exists.empty())
    return Exists;
  for (const auto &Macro : PP.macros())
    Sought.meet(Macro.first->getName());
  Sought.meetAllIn(U, *U.Context.getTranslationUnitDecl());
  for (const auto &[Label, Name] : Sought.Left)
    Exists[Label] =
        llvm::any_of(llvm::split(Name.text(), "::"), [&](StringRef Word) {
          return isOnlyInSkippedText(U, Word);
        });
  return Exists;
}

} // namespace clang::tidy::gpu
