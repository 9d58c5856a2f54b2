#include "checks/fixes/Naming.h"
#include "clang/Basic/CharInfo.h"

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

bool isInDecltype(Unit &U, FileID File, unsigned Offset) {
  const ArrayRef<RawToken> Before =
      U.Tokens.of(File).before(Offset).take_back(2);
  return Before.size() == 2 && Before.front().Text == "decltype";
}

static bool declares(const Routine &Function, const IdentifierInfo &Name) {
  bool Found = false;
  Function.forEachWithin([&](const Routine &R) {
    const auto IsNamed = [&](const Decl *D) {
      const auto *Named = dyn_cast<NamedDecl>(D);
      return Named && Named->getIdentifier() == &Name;
    };
    if (R.Function)
      Found |= llvm::any_of(R.Function->decls(), IsNamed) ||
               llvm::any_of(R.Function->parameters(), IsNamed);
  });
  return Found;
}

bool isDeclaredName(Unit &U, StringRef Name, const Routine &Function) {
  const IdentifierInfo &Identifier = U.Context.Idents.get(Name);
  if (Identifier.getTokenID() != tok::identifier ||
      Identifier.hadMacroDefinition() || Identifier.isFutureCompatKeyword() ||
      declares(Function, Identifier))
    return true;
  // A member of that name hides the global already.
  if (!Function.Function || !lookUpMember(Function.Class, &Identifier).empty())
    return false;
  for (const DeclContext *Scope = Function.Function->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (Scope->isFileContext() &&
        llvm::any_of(Scope->lookup(&Identifier),
                     llvm::IsaPred<VarDecl, EnumConstantDecl>))
      return true;
  return false;
}

bool isNamedByMacro(Unit &U, StringRef Name, const Routine &Function,
                    Span Text) {
  llvm::StringSet<> Seen;
  SmallVector<StringRef, 8> Pending;
  for (const RawToken &T : Text.tokens(U))
    if (T.isIdentifier() && Seen.insert(T.Text).second)
      Pending.push_back(T.Text);
  while (!Pending.empty()) {
    const MacroInfo *Macro =
        U.Macro.definitionAt(Pending.pop_back_val(), Function.range().getEnd());
    for (const Token &T : Macro ? Macro->tokens() : ArrayRef<Token>()) {
      const IdentifierInfo *Word = T.getIdentifierInfo();
      if (!Word || Macro->getParameterNum(Word) >= 0)
        continue;
      if (Word->getName() == Name)
        return true;
      if (Seen.insert(Word->getName()).second)
        Pending.push_back(Word->getName());
    }
  }
  return false;
}

} // namespace clang::tidy::gpu
