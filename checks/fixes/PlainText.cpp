#include "checks/fixes/PlainText.h"
#include "checks/analysis/program/Bodies.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/PlainCode.h"
#include "checks/fixes/Vocabulary.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

/// Its `const` is written out, and no #if divides it from its semicolon.
static bool isPlainlyConst(Unit &U, const VarDecl &Declared) {
  const Span Text = Span::covering(U, Declared.getSourceRange());
  const ArrayRef<RawToken> Rest = U.Tokens.of(Text.File).from(Text.End);
  return Excerpt{{}, Text.tokens(U)}.spells("const") && !Rest.empty() &&
         !Rest.front().InDirective && unseenText(U, Text).empty();
}

static bool hasOnlyConstantAlternatives(Unit &U, const VarDecl &Variable) {
  const auto IsConstant = [&](ArrayRef<RawToken> Other) {
    return declaresConstant(Other) &&
           (Variable.getType()->isArrayType() ||
            llvm::none_of(
                Other, [](const RawToken &T) { return T.is(tok::l_square); }));
  };
  // `#ifndef TUNABLE` may stand around its `constexpr` alone.
  return !isDividedByIf(U, Variable.getSourceRange()) &&
         llvm::all_of(alternativesOf(U, Variable), IsConstant);
}

bool isConstantInEveryBuild(Unit &U, const VarDecl &Global) {
  const QualType Type = U.Context.getBaseElementType(Global.getType());
  const CXXRecordDecl *Class = recordOf(Type);
  if (!Type.isConstQualified() || Type.isVolatileQualified() ||
      (Class && Class->hasDefinition() && Class->hasMutableFields()) ||
      !hasOnlyConstantAlternatives(U, Global))
    return false;
  if (U.Name.of(&Global).Library)
    return true;
  // One in a nearer namespace would hide it.
  if (isVariableOfOtherBuild(U, Global.getName()))
    return false;
  const Excerpt Spelled{{}, U.Tokens.covering(Global.getSourceRange())};
  if (Spelled.spells("constexpr"))
    return true;
  // `const double turn = 2 * pi;` is a constant only while `pi` is one.
  const Expr *Value = Global.getAnyInitializer();
  return Value && !Class &&
         llvm::all_of(
             Global.redecls(),
             [&](const VarDecl *Each) { return isPlainlyConst(U, *Each); }) &&
         (Value->isValueDependent() || Value->isEvaluatable(U.Context)) &&
         !anyNode(Value,
                  [&](const Stmt &S) {
                    const auto *Made = dyn_cast<CallExpr>(&S);
                    return Made && !U.Name.of(Made->getDirectCallee()).Library;
                  }) &&
         namesOnlyConstants(U, *Value);
}

bool isEnumeratorThatMayVary(Unit &U, const Stmt &S) {
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  return Name && isa<EnumConstantDecl>(Name->getDecl()) &&
         isVariableOfOtherBuild(U, Name->getDecl()->getName());
}

bool namesOnlyConstants(Unit &U, const Expr &Value) {
  return !anyNode(&Value, [&](const Stmt &S) {
    if (isEnumeratorThatMayVary(U, S))
      return true;
    const VarDecl *Named =
        isa<DeclRefExpr>(S) ? variableOf(cast<Expr>(&S)) : nullptr;
    if (!Named || !Named->getInit() ||
        !U.isBefore(Named->getEndLoc(), S.getBeginLoc()))
      return Named && !Named->isConstexpr();
    return Named->hasGlobalStorage()
               ? !isConstantInEveryBuild(U, *Named)
               : !hasOnlyConstantAlternatives(U, *Named) ||
                     !namesOnlyConstants(U, *Named->getInit());
  });
}

bool hasConstantExtents(Unit &U, const TypeSourceInfo *Written) {
  for (TypeLoc Each = Written ? Written->getTypeLoc() : TypeLoc(); Each;
       Each = Each.getNextTypeLoc())
    if (const auto Array = Each.getAs<ArrayTypeLoc>();
        Array && Array.getSizeExpr() &&
        (!namesOnlyConstants(U, *Array.getSizeExpr()) ||
         llvm::any_of(
             unseenText(U, Span::covering(U, Array.getBracketsRange())),
             [](const Excerpt &Unseen) { return !Unseen.Macro; }) ||
         namesMacroThatMayVary(U, Span::covering(U, Array.getBracketsRange()))))
      return false;
  return true;
}

bool namesMacroThatMayVary(Unit &U, Span Text) {
  const auto Varies = [&](const Excerpt &Code) {
    return llvm::any_of(Code.Tokens, [&](const RawToken &T) {
      return T.isIdentifier() &&
             U.Context.Idents.get(T.Text).hadMacroDefinition() &&
             isVariableOfOtherBuild(U, T.Text);
    });
  };
  return Varies({{}, Text.tokens(U)}) ||
         llvm::any_of(macrosReachedFrom(U, Text), Varies);
}

bool hasOtherParts(Unit &U, const CXXRecordDecl &Class) {
  if (Class.isLambda() || U.Name.of(&Class).Library ||
      U.Sources.isInSystemHeader(Class.getLocation()))
    return false;
  SmallVector<Span> Bodies;
  for (const Decl *Member : Class.decls())
    if (const FunctionDecl *Method = Member->getAsFunction())
      if (const FunctionDecl *Owner = bodyOwner(*Method))
        Bodies.push_back(Span::covering(U, Owner->getSourceRange()));
  return llvm::any_of(
      skippedBranches(U, Span::covering(U, Class.getSourceRange())),
      [&](const Excerpt &Unseen) {
        return llvm::none_of(Bodies, [&](const Span &Body) {
          return Body.contains(U, Unseen.Loc);
        });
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
    const tok::TokenKind After =
        &T == &Text.Tokens.back() ? tok::unknown : (&T)[1].Kind;
    if (T.Text == "this")
      return After == tok::arrow;
    if (Word.getTokenID() != tok::identifier)
      return llvm::is_contained(
          {"if",     "else",     "for",         "while",  "do",
           "return", "break",    "const",       "void",   "bool",
           "int",    "unsigned", "float",       "double", "true",
           "false",  "nullptr",  "sizeof",      "and",    "or",
           "not",    "continue", "static_cast", "inline", "constexpr"},
          T.Text);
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
    // `std::max` takes a constant by reference, and a project may have a `log`.
    if (After == tok::l_paren && Facts.IsDeviceApi && !Facts.IsHostApi &&
        Facts.Shape == ShapeRole() && U.Name.ofText(T.Text).IsDeviceApi &&
        !T.Text.starts_with("__") &&
        (Name != T.Text || isOnlyLibrarys(Text, T)))
      return true;
    if (Name != T.Text || isMemberOfMember(Text, T))
      return false;
    const SmallVector<const NamedDecl *> Meanings =
        Text.isPlain(T) ? meaningsOf(Word) : membersCalled(Word);
    return Meanings.empty()
               ? isNewNumber(Text, T)
               : llvm::all_of(Meanings, [&](const NamedDecl *Each) {
                   return isFit(*Each, After) &&
                          !takesAddressOfGlobal(Text, T, *Each);
                 });
  }

  /// The class in which `a.b.word` is looked up is not known.
  static bool isMemberOfMember(const Excerpt &Text, const RawToken &T) {
    return !Text.isPlain(T) && &T - Text.Tokens.begin() >= 2 &&
           !Text.isPlain((&T)[-2]);
  }

  /// A constant has a value on the device, and no address.
  static bool takesAddressOfGlobal(const Excerpt &Text, const RawToken &T,
                                   const NamedDecl &Named) {
    const auto *Variable = dyn_cast<VarDecl>(&Named);
    return Variable && Variable->hasGlobalStorage() &&
           &T != Text.Tokens.begin() && (&T)[-1].is(tok::amp);
  }

  bool isOnlyLibrarys(const Excerpt &Text, const RawToken &T) {
    return Text.isPlain(T) &&
           llvm::all_of(meaningsOf(U.Context.Idents.get(T.Text)),
                        [&](const NamedDecl *Each) {
                          return Each->isImplicit() ||
                                 U.Sources.isInSystemHeader(
                                     Each->getLocation());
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
      return Each.Text == T.Text && &Each != &Text.Tokens.back() &&
             (&Each)[1].is(tok::equal) &&
             llvm::is_contained({"bool", "int", "unsigned", "float", "double"},
                                (&Each)[-1].Text);
    });
  }

  /// An enumeration with a name may have operators of its own.
  bool isNumber(QualType Type) {
    const TagDecl *Tag = Type->getAsTagDecl();
    return (Tag ? Type->isEnumeralType() && !Tag->hasNameForLinkage()
                : Type->isArithmeticType()) &&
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
           (After == tok::l_paren && U.Name.ofType(Type).IsCapturable) ||
           (After == tok::l_square && isLibrarysArray(Type));
  }

  /// As `GpuArray`, whose operator is marked, and not `std::array`.
  bool isLibrarysArray(QualType Type) {
    const Handle *Array = U.Name.handleOf(Type);
    return Array && Array->Elements == Handle::Storage::Inline &&
           !U.Name.ofType(Type).isStandard();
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
