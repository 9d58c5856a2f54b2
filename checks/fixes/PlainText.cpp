#include "checks/fixes/PlainText.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/PlainCode.h"
#include "checks/fixes/Vocabulary.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

bool isConstantInEveryBuild(Unit &U, const VarDecl &Global) {
  const QualType Type = U.Context.getBaseElementType(Global.getType());
  const CXXRecordDecl *Class = recordOf(Type);
  const auto IsConstant = [](ArrayRef<RawToken> Other) {
    const Excerpt Head{{}, Other};
    const auto Value =
        Other.drop_until([](const RawToken &T) { return T.is(tok::equal); });
    return Head.spells("constexpr") ||
           (Head.spells("const") && !Value.empty() &&
            llvm::none_of(Value, std::mem_fn(&RawToken::isIdentifier)));
  };
  if (!Type.isConstQualified() || Type.isVolatileQualified() ||
      (Class && Class->hasDefinition() && Class->hasMutableFields()) ||
      !llvm::all_of(alternativesOf(U, Global), IsConstant))
    return false;
  if (Global.isConstexpr())
    return true;
  // `const double turn = 2 * pi;` is a constant only while `pi` is one.
  const Expr *Value = Global.getAnyInitializer();
  return !Class && Value &&
         (Value->isValueDependent() || Value->isEvaluatable(U.Context)) &&
         !anyNode(Value, [&](const Stmt &S) {
           const VarDecl *Named =
               isa<DeclRefExpr>(S) ? variableOf(cast<Expr>(&S)) : nullptr;
           return Named && (declaresSameEntity(Named, &Global) ||
                            !isConstantInEveryBuild(U, *Named));
         });
}

bool assertsOnHost(Unit &U, Span Text) {
  const auto Asserts = [&](const Excerpt &Code) {
    return llvm::any_of(Code.Tokens, [&](const RawToken &T) {
      return T.isIdentifier() && U.Macro.facts(T.Text).IsHostAssertion;
    });
  };
  return Asserts({{}, Text.tokens(U)}) ||
         llvm::any_of(macrosReachedFrom(U, Text), Asserts);
}

namespace {

class WordJudge {
public:
  WordJudge(Unit &U, const Routine &Function) : U(U), Function(Function) {}

  bool isFit(const Excerpt &Text) {
    return !Text.IsUnknown && llvm::all_of(Text.Tokens, [&](const RawToken &T) {
      return !T.isIdentifier() || (T.InDirective && !Text.Macro) ||
             Text.isParameter(T) || isFit(Text, T);
    });
  }

private:
  bool isFit(const Excerpt &Text, const RawToken &T) {
    const SourceLocation Loc =
        Text.Macro ? Text.Macro->Loc
                   : U.Sources.getComposedLoc(Text.File, T.Offset);
    if (U.Branches.byConditionals(Loc) == LeftOut::OfDevicePass)
      return true;
    const IdentifierInfo &Word = U.Context.Idents.get(T.Text);
    if (Word.getTokenID() != tok::identifier)
      return llvm::is_contained(
          {"if",     "else",     "for",  "while", "do",       "return",
           "break",  "const",    "void", "bool",  "int",      "unsigned",
           "float",  "double",   "true", "false", "nullptr",  "this",
           "sizeof", "and",      "or",   "not",   "continue", "static_cast",
           "inline", "constexpr"},
          T.Text);
    const tok::TokenKind After =
        &T == &Text.Tokens.back() ? tok::unknown : (&T)[1].Kind;
    const std::string Name = Text.qualifiedName(T);
    const NameFacts &Facts = U.Name.ofText(Name);
    const MacroFacts &AsMacro = U.Macro.facts(T.Text);
    if (After == tok::coloncolon || AsMacro.IsAssertion ||
        AsMacro.Marks != Space::None)
      return true;
    if (const auto Definitions = U.Macro.possibleDefinitions(T.Text, Text.Loc);
        !Definitions.empty())
      return AsMacro.IsLibraryMacro || !Expanded.insert(T.Text).second ||
             llvm::all_of(Definitions, [&](const SpelledDefinition &Each) {
               return isFit(Excerpt::ofMacro(U, Each, Text.Loc));
             });
    // Only C's functions are sure to take a constant by value.
    if (After == tok::l_paren && Facts.IsDeviceApi && !Facts.IsHostApi &&
        U.Name.ofText(T.Text).IsDeviceApi && !T.Text.starts_with("__") &&
        (Name == T.Text || Facts.Shape == ShapeRole()))
      return true;
    if (Name != T.Text)
      return false;
    const SmallVector<const NamedDecl *> Meanings =
        Text.isPlain(T) ? meaningsOf(Word) : membersCalled(Word);
    return Meanings.empty()
               ? isNewNumber(Text, T)
               : llvm::all_of(Meanings, [&](const NamedDecl *Each) {
                   return isFit(*Each, After);
                 });
  }

  SmallVector<const NamedDecl *> meaningsOf(const IdentifierInfo &Word) {
    SmallVector<const NamedDecl *> Found;
    for (const auto &Local :
         vocabularyOf(U, Function).Locals.lookup(Word.getName()))
      Found.push_back(Local.first);
    if (Found.empty())
      llvm::append_range(Found, lookUpMember(Function.Class, &Word));
    for (const DeclContext *Scope = Function.Function->getDeclContext();
         Scope && Found.empty(); Scope = Scope->getParent())
      for (const NamedDecl *Each : Scope->getRedeclContext()->lookup(&Word))
        Found.push_back(Each->getUnderlyingDecl());
    return Found;
  }

  /// What `.word` may be, of the locals' classes and the function's own.
  SmallVector<const NamedDecl *> membersCalled(const IdentifierInfo &Word) {
    SmallVector<const NamedDecl *> Found;
    llvm::append_range(Found, lookUpMember(Function.Class, &Word));
    for (const auto &Named : vocabularyOf(U, Function).Locals)
      for (const NamedDecl *Local : llvm::make_first_range(Named.second))
        if (const auto *Object = dyn_cast<ValueDecl>(Local)) {
          const QualType Type = Object->getType();
          llvm::append_range(Found,
                             lookUpMember(recordOf(Type->isPointerType()
                                                       ? Type->getPointeeType()
                                                       : Type),
                                          &Word));
        }
    return Found;
  }

  /// A name that this build lacks is fit only as a number's: `double z = 0;`.
  static bool isNewNumber(const Excerpt &Text, const RawToken &T) {
    return llvm::any_of(Text.Tokens.drop_front(), [&](const RawToken &Each) {
      return Each.Text == T.Text && (&Each)[-1].isIdentifier() &&
             llvm::is_contained({"bool", "int", "unsigned", "float", "double"},
                                (&Each)[-1].Text);
    });
  }

  bool isNumber(QualType Type) {
    return (Type->isArithmeticType() || Type->isEnumeralType()) &&
           isPlainType(U, Type);
  }

  /// An object of a class may only lead to a member, and a view to an element.
  bool isFit(const NamedDecl &Named, tok::TokenKind After) {
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Named))
      return isNumber(Alias->getUnderlyingType());
    if (!isa<VarDecl, FieldDecl, EnumConstantDecl>(Named))
      return false;
    const QualType Type =
        cast<ValueDecl>(Named).getType().getNonReferenceType();
    if (const auto *Global = dyn_cast<VarDecl>(&Named);
        Global && Global->hasGlobalStorage())
      return isNumber(Type) && isConstantInEveryBuild(U, *Global);
    return After == tok::period || After == tok::arrow || isNumber(Type) ||
           ((Type->isPointerType() || Type->isArrayType()) &&
            isNumber(QualType(Type->getPointeeOrArrayElementType(), 0))) ||
           (After == tok::l_paren && U.Name.ofType(Type).IsCapturable);
  }

  Unit &U;
  const Routine &Function;
  llvm::StringSet<> Expanded;
};

} // namespace

SourceLocation findUnfitUnseenText(Unit &U, const Routine &Function) {
  Span Text = Span::covering(U, Function.Roots.back()->getSourceRange());
  // A constructor's initialisers stand before its body.
  if (isa<CXXConstructorDecl>(Function.Function))
    Text.Begin = Span::covering(U, Function.Function->getLocation()).Begin;
  WordJudge Words(U, Function);
  for (const Excerpt &Each : unseenText(U, Text))
    if (!Words.isFit(Each))
      return Each.Loc.isValid() ? Each.Loc : Function.location();
  return {};
}

} // namespace clang::tidy::gpu
