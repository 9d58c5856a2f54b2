#include "checks/fixes/Naming.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/TwinHeaders.h"
#include "checks/fixes/Vocabulary.h"
#include "checks/fixes/Warnings.h"
#include "checks/support/FileKinds.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/Regex.h"

namespace clang::tidy::gpu {

static std::string withoutAffixes(const NamedDecl &Member) {
  const StringRef Full = Member.getName();
  StringRef Name = Full;
  const auto DropBeforeCapital = [&](StringRef Prefix) {
    return Name.size() > Prefix.size() + 1 &&
           isUppercase(Name[Prefix.size()]) &&
           isLowercase(Name[Prefix.size() + 1]) && Name.consume_front(Prefix);
  };
  bool Lowers = false;
  if (isa<FunctionDecl>(Member))
    Lowers = Name.consume_front("get_") || DropBeforeCapital("get") ||
             DropBeforeCapital("Get") || DropBeforeCapital("");
  else if (!Name.consume_front("m_"))
    Lowers = DropBeforeCapital("m");
  Name = Name.trim('_');
  if (Name.empty() || isDigit(Name.front()))
    return Full.str();
  return Lowers ? Name.take_front().lower() + Name.drop_front().str()
                : Name.str();
}

SmallVector<std::string, 4> suggestNames(ArrayRef<const NamedDecl *> Chain) {
  if (isa<CXXRecordDecl>(Chain.back()))
    return {"self", "local_self"};
  const std::string Leaf = withoutAffixes(*Chain.back());
  const auto Joined = [](const std::string &First, StringRef Second) {
    const std::string Both = First + Second.str();
    const bool IsCamel =
        !StringRef(Both).contains('_') && isLowercase(First.front()) &&
        isLowercase(Second.front()) && llvm::any_of(Both, isUppercase);
    return IsCamel
               ? First + Second.take_front().upper() + Second.drop_front().str()
               : First + "_" + Second.str();
  };
  SmallVector<std::string, 4> Names{Leaf};
  if (Chain.size() > 1) {
    const std::string Qualified =
        Joined(withoutAffixes(*Chain[Chain.size() - 2]), Leaf);
    // Names such as `size` and `d_view` say little without their owner.
    const bool IsGeneric =
        isa<FunctionDecl>(Chain.back()) ||
        isa<ClassTemplateSpecializationDecl>(Chain.back()->getDeclContext());
    Names.insert(IsGeneric ? Names.begin() : Names.end(), Qualified);
  }
  Names.push_back(Joined("local", Names.front()));
  return Names;
}

SmallVector<Span, 4> plainSpellingsOf(Unit &U, StringRef Name, Span Text) {
  SmallVector<Span, 4> Found;
  tok::TokenKind Previous = tok::unknown;
  for (const RawToken &T : Text.tokens(U)) {
    if (T.Text == Name && Previous != tok::period && Previous != tok::arrow &&
        Previous != tok::coloncolon)
      Found.push_back({Text.File, T.Offset, T.endOffset()});
    Previous = T.Kind;
  }
  return Found;
}

bool isDeclaredWithin(Unit &U, const Routine &R, StringRef Name) {
  return vocabularyOf(U, R).Locals.contains(Name);
}

/// A pasted name is spelled nowhere, but the parse has it.
static bool refersTo(Unit &U, const Routine &Function,
                     const IdentifierInfo &Name, Span Within) {
  const auto &All = vocabularyOf(U, Function).References;
  const auto Found = All.find(&Name);
  return Found != All.end() &&
         llvm::any_of(Found->second, [&](SourceLocation Loc) {
           return Within.contains(U, Loc);
         });
}

static bool mayName(Unit &U, StringRef Name, Span Text) {
  return !plainSpellingsOf(U, Name, Text).empty() ||
         llvm::any_of(macrosReachedFrom(U, Text), [&](const Excerpt &Macro) {
           return llvm::any_of(Macro.Tokens, [&](const RawToken &T) {
             return T.Text == Name && Macro.isPlain(T);
           });
         });
}

static bool isTemplateParameter(const IdentifierInfo &Name,
                                const FunctionDecl &Function) {
  const auto Lists = [&](const TemplateParameterList *List) {
    return List && llvm::any_of(*List, [&](const NamedDecl *Each) {
             return Each->getIdentifier() == &Name;
           });
  };
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  for (const DeclContext *Scope = Pattern ? Pattern : &Function; Scope;
       Scope = Scope->getParent())
    if (Lists(cast<Decl>(Scope)->getDescribedTemplateParams()))
      return true;
  return false;
}

/// Hiding one does no harm, but -Wshadow -Werror would reject it.
static bool isOuterVariable(const IdentifierInfo &Name,
                            const FunctionDecl &Function) {
  const auto Has = [&](const DeclContext &Scope) {
    return llvm::any_of(
        Scope.getRedeclContext()->lookup(&Name),
        llvm::IsaPred<VarDecl, EnumConstantDecl, TypeDecl, FieldDecl>);
  };
  for (const DeclContext *Scope = Function.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (Has(*Scope) ||
        (Scope->isFileContext() &&
         llvm::any_of(Scope->using_directives(),
                      [&](const UsingDirectiveDecl *Each) {
                        return Has(*Each->getNominatedNamespace());
                      })))
      return true;
  return false;
}

/// Compile commands define names such as N and NX, and GNU modes and the C
/// library's headers a few words.
static bool mayBeMacro(Unit &U, const IdentifierInfo &Identifier) {
  const StringRef Name = Identifier.getName();
  return Identifier.hadMacroDefinition() || isDefinedAsMacro(U, Name) ||
         isInUnreadMacro(U, Name) || isSwitch(U, Name) ||
         (llvm::none_of(Name, isLowercase) &&
          llvm::any_of(Name, isUppercase)) ||
         U.Macro.facts(Name).IsReserved;
}

/// A local of another function is none, and the parse that has that function
/// must pick the same name. A word that is declared nowhere may be a macro.
static bool mayHaveUnseenMeaning(Unit &U, StringRef Name, SourceLocation Loc) {
  const ArrayRef<Excerpt> Declarations = unseenDeclarationsOf(U, Name);
  return Declarations.empty()
             ? isInSkippedText(U, Name)
             : llvm::any_of(Declarations, [&](const Excerpt &Each) {
                 return mayBeInScope(U, Each, Loc);
               });
}

/// By the file's name, since all parses of it must pick the same local.
static bool isInSourceFile(Unit &U, SourceLocation Loc) {
  return isSourceFile(U.Sources.getFilename(U.Sources.getFileLoc(Loc)));
}

bool isFreshName(Unit &U, StringRef Name, const Routine &Function) {
  const IdentifierInfo &Identifier = U.Context.Idents.get(Name);
  const Vocabulary &Words = vocabularyOf(U, Function);
  // What cannot be read through, or what a header's other includers put before
  // it, is taken not to make or define `local_rank`.
  const bool IsUnusual = Name.contains_insensitive("local");
  return Identifier.getTokenID() == tok::identifier &&
         !Identifier.isFutureCompatKeyword() && !mayBeMacro(U, Identifier) &&
         !isDeclaredWithin(U, Function, Name) &&
         !mayHaveUnseenMeaning(U, Name, Function.location()) &&
         lookUpMember(Function.Class, &Identifier).empty() &&
         !(Function.Function &&
           (isOuterVariable(Identifier, *Function.Function) ||
            isTemplateParameter(Identifier, *Function.Function))) &&
         !Words.Names.contains(Name) &&
         (IsUnusual || (!Words.mayBePasted(Name) && !Words.HasUnknownMacro &&
                        !includesUnknownHeader(U) && !includesPickedHeader(U) &&
                        isInSourceFile(U, Function.location())));
}

bool wouldHideLater(Unit &U, StringRef Name, const Slot &Place) {
  const Span Later{Place.Rest.File, Place.Statement.End, Place.Rest.End};
  return mayName(U, Name, Later) ||
         llvm::any_of(macrosReachedFrom(U, Later), [](const Excerpt &Macro) {
           return llvm::any_of(Macro.Tokens, [](const RawToken &T) {
             return T.is(tok::hashhash);
           });
         });
}

bool forbidsShadowing(Unit &U) {
  return makesErrorOf(U, "shadow", {"shadow-all"});
}

bool mayShadow(Unit &U, const NamedDecl &Member, const Routine &Kernel,
               const Slot &Place) {
  const Routine &Function = Kernel.outermost();
  const IdentifierInfo &Name = *Member.getIdentifier();
  const auto TakesType = [&](const Excerpt &Text) {
    return spellsTypeOf(Text, Name.getName());
  };
  return !isDeclaredWithin(U, Function, Name.getName()) &&
         !refersTo(U, Function, Name, Place.Statement) &&
         !TakesType({Place.Statement.File, Place.Statement.tokens(U)}) &&
         llvm::none_of(macrosReachedFrom(U, Place.Statement), TakesType) &&
         (Place.AllowsBraces || !wouldHideLater(U, Name.getName(), Place));
}

} // namespace clang::tidy::gpu
