#include "checks/fixes/Alternatives.h"
#include "checks/fixes/Computed.h"
#include "checks/fixes/TwinHeaders.h"
#include "checks/support/LLVMVersions.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "llvm/Support/Regex.h"

namespace clang::tidy::gpu {

static Span wholeFile(Unit &U, FileID File) {
  return {File, 0, static_cast<unsigned>(U.Tokens.of(File).Text.size())};
}

static bool endsDeclarationHead(const RawToken &T) {
  return T.is(tok::semi) || T.is(tok::l_brace) || T.is(tok::r_brace) ||
         T.InDirective;
}

/// Empty unless a type or a keyword leads up to the name, and no operator.
static ArrayRef<RawToken> declarationAround(ArrayRef<RawToken> Tokens,
                                            const RawToken &Name) {
  const RawToken *First = &Name;
  for (int Depth = 0;
       First != Tokens.begin() && !endsDeclarationHead(First[-1]);) {
    --First;
    Depth += First->is(tok::r_paren) - First->is(tok::l_paren);
    if (Depth < 0 ||
        getBinOpPrecedence(First->Kind, true, true) == prec::Assignment ||
        First->Text == "return" || First->Text == "else" ||
        First->is(tok::period) || First->is(tok::arrow))
      return {};
  }
  const RawToken *Start = &Name;
  while (Start - First >= 2 && Start[-1].is(tok::coloncolon))
    Start -= 2;
  const RawToken *Last = std::find_if(&Name, Tokens.end(), endsDeclarationHead);
  // In `const Law &law` and `Law law`, the name is the type of something else.
  const bool IsUsedAsType =
      Last - &Name > 1 &&
      ((&Name)[1].is(tok::amp) || (&Name)[1].is(tok::star) ||
       (&Name)[1].is(tok::coloncolon) || (&Name)[1].is(tok::greater) ||
       ((&Name)[1].isIdentifier() && (&Name)[1].Text != "final"));
  if (Start == First || IsUsedAsType ||
      !(Start[-1].isIdentifier() ||
        llvm::is_contained(
            {tok::star, tok::amp, tok::greater, tok::greatergreater},
            Start[-1].Kind)) ||
      llvm::is_contained({"public", "private", "protected", "new"},
                         Start[-1].Text))
    return {};
  return {First, Last};
}

/// Null at file scope.
static const RawToken *braceAround(ArrayRef<RawToken> Before) {
  int Depth = 0;
  for (const RawToken &T : llvm::reverse(Before)) {
    if (!T.InDirective)
      Depth += T.is(tok::r_brace) - T.is(tok::l_brace);
    if (Depth < 0)
      return &T;
  }
  return nullptr;
}

static bool isInBlock(Unit &U, FileID File, const RawToken &Name) {
  const RawToken *Open = braceAround(U.Tokens.of(File).before(Name.Offset));
  if (!Open)
    return false;
  for (const RawToken &T :
       llvm::reverse(U.Tokens.of(File).before(Open->Offset))) {
    if (T.is(tok::r_paren) || (endsDeclarationHead(T) && !T.InDirective))
      break;
    if (llvm::is_contained(
            {"namespace", "struct", "class", "union", "enum", "extern"},
            T.Text))
      return false;
  }
  return true;
}

bool isInlineOfUnknownLibrary(Unit &U, const NamedDecl &Declared) {
  const auto *Function = dyn_cast<FunctionDecl>(&Declared);
  return Function && Function->hasBody() && !Function->isExternC() &&
         Function->getIdentifier() && !Function->getName().starts_with("_") &&
         !U.Name.of(Function).Library && !U.Name.of(Function).IsDeviceApi;
}

/// A serial build's `#ifndef USE_MPI void reduce(double &) {}`: the others call
/// what another file, a base or an outer namespace has.
static bool isStandIn(Unit &U, const FunctionDecl &Function,
                      const FunctionDecl &Written) {
  const FunctionDecl *Definition = Written.getDefinition();
  if (!Definition || Definition->isImplicit() ||
      U.Sources.isInSystemHeader(Definition->getLocation()))
    return false;
  const SourceLocation Loc = Definition->getLocation();
  const auto [File, Offset] =
      U.Sources.getDecomposedLoc(U.Sources.getFileLoc(Loc));
  const auto *Class = dyn_cast<CXXRecordDecl>(Written.getDeclContext());
  if (isUnconditional(U, File, Offset) ||
      (Class && isCompiledWith(U, Loc, Class->getLocation())))
    return false;
  const Routine *Body = U.Code.routineOf(&Function);
  const ArrayRef<const Call *> Calls =
      Body ? U.Code.callersOf(*Body) : ArrayRef<const Call *>();
  return Calls.empty() || llvm::any_of(Calls, [&](const Call *C) {
           return !isCompiledWith(U, Loc, C->NameLoc);
         });
}

bool mayFallBackToMember(Unit &U, const Routine &Whole) {
  const auto FallsBack = [&](const VarDecl *Named, SourceLocation Loc) {
    return Named &&
           anyInHierarchy(Whole.Class,
                          [&](const CXXRecordDecl &Each) {
                            return llvm::any_of(
                                Each.lookup(Named->getDeclName()),
                                std::mem_fn(&NamedDecl::isCXXInstanceMember));
                          }) &&
           !isCompiledWith(U, Named->getLocation(), Loc);
  };
  bool Found = false;
  Whole.forEachWithin([&](const Routine &R) {
    for (const Expr *E : R.Expressions)
      Found |= isa<DeclRefExpr>(E) && FallsBack(variableOf(E), E->getExprLoc());
  });
  return Found;
}

SmallVector<ArrayRef<RawToken>, 1> alternativesOf(Unit &U,
                                                  const NamedDecl &Declared) {
  SmallVector<ArrayRef<RawToken>, 1> Found;
  if ((U.Sources.isInSystemHeader(Declared.getLocation()) &&
       !isInlineOfUnknownLibrary(U, Declared)) ||
      U.Name.of(&Declared).IsDeviceApi)
    return Found;
  const NamedDecl *Written = &Declared;
  if (const auto *Function = dyn_cast<FunctionDecl>(Written))
    if (const FunctionDecl *Pattern =
            Function->getTemplateInstantiationPattern(false))
      Written = Pattern;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Written->getDeclContext()))
    Found = alternativesOf(U, *Class);
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declared);
      Function && isStandIn(U, *Function, *cast<FunctionDecl>(Written)))
    Found.emplace_back();
  if (!Written->getIdentifier())
    return Found;
  if (!U.Name.of(Written).Library &&
      llvm::any_of(Written->redecls(), [&](const Decl *Each) {
        return mayComeFromOtherHeader(
            U, Written->getName(), Each->getLocation(),
            U.Sources.getLocForStartOfFile(U.Sources.getMainFileID()));
      }))
    Found.emplace_back();
  for (const Decl *Each : Written->redecls()) {
    const auto [File, Offset] =
        U.Sources.getDecomposedLoc(U.Sources.getFileLoc(Each->getLocation()));
    Span Around = wholeFile(U, File);
    if (const DeclContext *Scope = Each->getLexicalDeclContext();
        isa<CXXRecordDecl, FunctionDecl>(Scope))
      Around = Span::covering(U, cast<Decl>(Scope)->getSourceRange());
    // What every build declares has no other to take its place.
    if (Around.Begin == 0 ? isUnconditional(U, File, Offset)
                          : startImpliesEnd(U, {File, Around.Begin, Offset}))
      continue;
    for (const Excerpt &Unseen : skippedBranches(U, Around))
      for (const RawToken &T : Unseen.Tokens)
        if (T.Text == Written->getName() && T.Offset != Offset)
          if (const auto Head = declarationAround(Unseen.Tokens, T);
              !Head.empty())
            Found.push_back(Head);
  }
  return Found;
}

bool mayBeDeclaredUnseen(Unit &U, StringRef Name, Span Text) {
  return llvm::any_of(unseenText(U, Text), [&](const Excerpt &Unseen) {
    return llvm::any_of(Unseen.Tokens, [&](const RawToken &T) {
      return T.Text == Name && !declarationAround(Unseen.Tokens, T).empty();
    });
  });
}

/// Whether \p Test holds for a declaration that the name may stand for.
static bool anyMeaning(Unit &U, StringRef Name, const DeclContext &Scope,
                       llvm::function_ref<bool(const NamedDecl *)> Test) {
  IdentifierInfo *Word = &U.Context.Idents.get(Name);
  for (const DeclContext *Each = &Scope; Each; Each = Each->getParent())
    if (!Each->isFunctionOrMethod() &&
        llvm::any_of(Each->getRedeclContext()->lookup(Word), Test))
      return true;
  return false;
}

bool isScalarWord(Unit &U, StringRef Word, const DeclContext &Scope) {
  static const llvm::Regex Standard("^(u?int([0-9]+|ptr)|size|ptrdiff)_t$");
  return (Word.starts_with("__") && Word != "__float128") ||
         Standard.match(Word) ||
         llvm::is_contained({"bool", "char", "short", "int", "long", "signed",
                             "unsigned", "float", "double", "const", "restrict",
                             "std"},
                            Word) ||
         anyMeaning(U, Word, Scope, [&](const NamedDecl *Named) {
           const auto *Alias = dyn_cast<TypedefNameDecl>(Named);
           return Alias && Alias->getUnderlyingType()->isArithmeticType() &&
                  !variesBetweenBuilds(U, typeDeclaredBy(Alias));
         });
}

/// Whether an alias's other declaration names the same kind of type.
static bool isOfSameKind(Unit &U, ArrayRef<RawToken> Other,
                         const TypedefNameDecl &Alias) {
  const QualType Type = Alias.getUnderlyingType();
  const auto Spells = [&](auto Test) { return llvm::any_of(Other, Test); };
  if (Spells([](const RawToken &T) { return T.is(tok::l_square); }))
    return false;
  const bool HasArguments =
      Spells([](const RawToken &T) { return T.is(tok::less); });
  if (Type->isPointerType())
    return !HasArguments &&
           Spells([](const RawToken &T) { return T.is(tok::star); }) &&
           Spells([](const RawToken &T) { return T.Text == "const"; }) ==
               Type->getPointeeType().isConstQualified();
  if (Type->isArithmeticType())
    return !HasArguments && !Spells([&](const RawToken &T) {
      return T.is(tok::star) || T.is(tok::amp) || T.is(tok::ampamp) ||
             (T.isIdentifier() &&
              !llvm::is_contained({"using", "typedef"}, T.Text) &&
              T.Text != Alias.getName() &&
              !isScalarWord(U, T.Text, *Alias.getDeclContext()));
    });
  const CXXRecordDecl *Class = recordOf(Type);
  return Class && U.Name.of(Class).IsCapturable &&
         (U.Name.of(Class).NamesSpace != Space::None ||
          Spells(
              [&](const RawToken &T) { return T.Text == Class->getName(); }));
}

static bool isOnlyInSomeBuilds(Unit &U, SourceLocation Loc) {
  const auto [File, Offset] =
      U.Sources.getDecomposedLoc(U.Sources.getFileLoc(Loc));
  return Loc.isValid() && !U.Sources.isInSystemHeader(Loc) &&
         !isUnconditional(U, File, Offset);
}

bool isBroughtInByChoice(Unit &U, StringRef Name, const DeclContext &Scope) {
  if (anyMeaning(U, Name, Scope, [&](const NamedDecl *Named) {
        return isa<UsingShadowDecl, NamespaceAliasDecl>(Named) &&
               isOnlyInSomeBuilds(U, Named->getLocation()) &&
               !U.Sources.isInSystemHeader(
                   Named->getUnderlyingDecl()->getLocation());
      }))
    return true;
  for (const DeclContext *Each = &Scope; Each; Each = Each->getParent())
    if (Each->isFileContext())
      for (const UsingDirectiveDecl *Using : Each->using_directives())
        if (isOnlyInSomeBuilds(U, Using->getUsingLoc()) &&
            !U.Name.of(Using->getNominatedNamespace()).Library &&
            !Using->getNominatedNamespace()
                 ->lookup(&U.Context.Idents.get(Name))
                 .empty())
          return true;
  return false;
}

/// An enumerator with no value of its own counts on from those before it.
static Span textThatSets(Unit &U, const NamedDecl &Constant) {
  SourceRange Range = Constant.getSourceRange();
  if (const auto *Item = dyn_cast<EnumConstantDecl>(&Constant);
      Item && !Item->getInitExpr())
    Range.setBegin(
        cast<EnumDecl>(Item->getDeclContext())->getBraceRange().getBegin());
  return Span::covering(U, Range);
}

bool dependsOnChoice(Unit &U, Span Text, const DeclContext &Scope) {
  struct Answers : llvm::DenseMap<const Decl *, bool> {};
  const auto IsChosen = [&](const NamedDecl *Named) {
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Named))
      return variesBetweenBuilds(U, typeDeclaredBy(Alias));
    if (isa<CXXRecordDecl>(Named))
      return !alternativesOf(U, *Named).empty();
    if (isa<ClassTemplateDecl>(Named))
      return !U.Sources.isInSystemHeader(Named->getLocation()) &&
             hasUnseenNamesake(U, *Named);
    const FunctionDecl *Function = Named->getAsFunction();
    if ((!isa<VarDecl, EnumConstantDecl, TypeAliasTemplateDecl>(Named) &&
         !(Function && Function->isConstexpr())) ||
        U.Sources.isInSystemHeader(Named->getLocation()))
      return false;
    if (const auto [Entry, IsNew] = U.memo<Answers>().try_emplace(Named);
        !IsNew)
      return Entry->second;
    const bool Depends =
        !alternativesOf(U, *Named).empty() ||
        (isa<EnumConstantDecl, FunctionDecl, FunctionTemplateDecl>(Named) &&
         !skippedBranches(U, textThatSets(U, *Named)).empty()) ||
        dependsOnChoice(U, textThatSets(U, *Named), *Named->getDeclContext()) ||
        isInPickedHeader(U, Named->getLocation());
    return U.memo<Answers>()[Named] = Depends;
  };
  return llvm::any_of(Text.tokens(U), [&](const RawToken &T) {
    if (!T.isIdentifier())
      return false;
    const SourceLocation Loc = Text.locationOf(U, T.Offset);
    if (const MacroInfo *Macro = U.Macro.definitionAt(T.Text, Loc))
      return (Macro->isObjectLike() || !U.Macro.facts(T.Text).IsLibraryMacro) &&
             Macro->getNumTokens() > 0 &&
             U.Macro.facts(T.Text).Marks == Space::None &&
             (U.Sources.isWrittenInCommandLineFile(Macro->getDefinitionLoc()) ||
              isOnlyInSomeBuilds(U, Macro->getDefinitionLoc()) ||
              (!U.Sources.isInSystemHeader(Macro->getDefinitionLoc()) &&
               U.Macro.possibleDefinitions(T.Text, Loc).size() > 1) ||
              (Macro->tokens().back().is(tok::numeric_constant) &&
               isInPickedHeader(U, Macro->getDefinitionLoc())));
    return isBroughtInByChoice(U, T.Text, Scope) ||
           anyMeaning(U, T.Text, Scope, IsChosen);
  });
}

/// As `REAL` may be, if a compile command can define it, and `Traits::Real`, if
/// #if picks the traits.
static bool mayBeNoScalar(Unit &U, Span Text, const DeclContext &Scope) {
  const auto IsOpen = [&](const RawToken &T) {
    const MacroInfo *Macro =
        T.isIdentifier()
            ? U.Macro.definitionAt(T.Text, Text.locationOf(U, T.Offset))
            : nullptr;
    return Macro &&
           U.Sources.isWrittenInCommandLineFile(Macro->getDefinitionLoc());
  };
  const auto IsOther = [&](const Excerpt &Unseen) {
    return Unseen.IsUnknown ||
           llvm::any_of(Unseen.Tokens, [&](const RawToken &T) {
             return T.isIdentifier()
                        ? !isScalarWord(U, T.Text, Scope) &&
                              !U.Macro.definitionAt(T.Text, Unseen.Loc)
                        : !T.is(tok::star) && !T.is(tok::coloncolon);
           });
  };
  const ArrayRef<RawToken> Tokens = Text.tokens(U);
  const auto Reversed = llvm::reverse(Tokens);
  const auto Last = llvm::find_if(Reversed, [](const RawToken &T) {
    return T.is(tok::coloncolon) || T.is(tok::greater) || T.is(tok::r_paren);
  });
  return llvm::any_of(Tokens, IsOpen) ||
         llvm::any_of(macrosReachedFrom(U, Text),
                      [&](const Excerpt &Each) {
                        return isDefault(U, *Each.Macro) &&
                               !Each.Tokens.empty();
                      }) ||
         llvm::any_of(unseenText(U, Text), IsOther) ||
         (Last != Reversed.end() &&
          dependsOnChoice(U, {Text.File, Text.Begin, Last->Offset}, Scope));
}

/// Whether a build can make \p Text, which spells \p Type, mean another kind of
/// type or another size.
static bool spellsChosenType(Unit &U, Span Text, QualType Type,
                             const Decl &Declared) {
  if (U.Sources.isInSystemHeader(Declared.getLocation()))
    return false;
  if (Type.getNonReferenceType()->isScalarType())
    return mayBeNoScalar(U, Text, *Declared.getDeclContext());
  // A view is a view, whatever its arguments.
  const ArrayRef<RawToken> Tokens = Text.tokens(U);
  const auto *Arguments =
      llvm::find_if(Tokens, [](const RawToken &T) { return T.is(tok::less); });
  if (Arguments != Tokens.end() && Arguments != Tokens.begin() &&
      !Type->isArrayType() && U.Name.ofType(Type).IsCapturable &&
      !Arguments[-1].Text.starts_with("conditional"))
    Text.End = Arguments->Offset;
  return dependsOnChoice(U, Text, *Declared.getDeclContext());
}

static bool spellsChosenType(Unit &U, const TypeSourceInfo *Written,
                             const NamedDecl &Declared) {
  if (!Written)
    return false;
  // The name stands within an array's type.
  Span Text = Span::covering(U, Written->getTypeLoc().getSourceRange());
  const Span Name = Span::covering(U, Declared.getLocation());
  // A macro that is empty in this build may stand between type and name.
  if (Text.File == Name.File && Text.End <= Name.Begin &&
      isa<FieldDecl, ParmVarDecl>(Declared) &&
      llvm::none_of(Span{Text.File, Text.End, Name.Begin}.tokens(U),
                    [](const RawToken &T) { return T.is(tok::comma); }))
    Text.End = Name.Begin;
  if (Text.File != Name.File || !Text.contains(Name.Begin))
    return spellsChosenType(U, Text, Written->getType(), Declared);
  return spellsChosenType(U, {Text.File, Text.Begin, Name.Begin},
                          Written->getType(), Declared) ||
         spellsChosenType(U, {Text.File, Name.End, Text.End},
                          Written->getType(), Declared);
}

/// What follows a declared name, up to its initialiser, its body or its end.
static Span tailAfter(Unit &U, SourceLocation Name) {
  Span Tail = Span::covering(U, Name);
  Tail.Begin = Tail.End;
  int Depth = 0;
  for (const RawToken &T : U.Tokens.of(Tail.File).from(Tail.Begin)) {
    Depth += T.is(tok::l_paren) - T.is(tok::r_paren);
    Tail.End = T.Offset;
    if (Depth < 0 ||
        (Depth == 0 && !T.InDirective &&
         llvm::is_contained({tok::semi, tok::equal, tok::comma, tok::l_brace},
                            T.Kind)))
      break;
  }
  return Tail;
}

/// Another build may add an extent or a width, or make a bit-field unsigned,
/// which changes how it is promoted.
static bool mayHaveOtherShape(Unit &U, const DeclaratorDecl &Declared) {
  const auto *Field = dyn_cast<FieldDecl>(&Declared);
  if (!Field || U.Sources.isInSystemHeader(Field->getLocation()))
    return false;
  const auto *Alias = Field->getType()->getAs<TypedefType>();
  if (Field->isBitField() &&
      (Field->getBeginLoc().isMacroID() ||
       (Alias && !U.Sources.isInSystemHeader(Alias->getDecl()->getLocation()))))
    return true;
  return !Field->getType()->isArrayType() && Field->getLocation().isFileID() &&
         !unseenText(U, tailAfter(U, Field->getLocation())).empty();
}

/// A switch reaches a class's size or a template's argument by too many routes
/// to follow.
static bool mayHaveOtherLength(Unit &U, const DeclaratorDecl &Declared) {
  if (!isa<FieldDecl>(Declared) || !Declared.getType()->isArrayType() ||
      U.Sources.isInSystemHeader(Declared.getLocation()))
    return false;
  const TypeSourceInfo *Written = Declared.getTypeSourceInfo();
  const auto IsOpen = [](const Stmt &S) {
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    return isa<UnaryExprOrTypeTraitExpr, SubstNonTypeTemplateParmExpr>(S) ||
           (Name && isa<NonTypeTemplateParmDecl>(Name->getDecl()));
  };
  for (TypeLoc Each = Written ? Written->getTypeLoc() : TypeLoc(); Each;
       Each = Each.getNextTypeLoc())
    if (const auto Array = Each.getAs<ArrayTypeLoc>();
        Array && anyNode(Array.getSizeExpr(), IsOpen))
      return hasSwitches(U);
  return false;
}

/// As in `auto timer = make();`, where `make` stands under #if.
static bool isDeducedFromWhatVaries(Unit &U, const VarDecl &Variable) {
  return Variable.getType()->getContainedAutoType() &&
         anyNode(Variable.getInit(), [&](const Stmt &S) {
           const auto *Name = dyn_cast<DeclRefExpr>(&S);
           return Name && !alternativesOf(U, *Name->getDecl()).empty();
         });
}

bool variesBetweenBuilds(Unit &U, const DeclaratorDecl &Declared) {
  const auto *Variable = dyn_cast<VarDecl>(&Declared);
  return (Variable && isDeducedFromWhatVaries(U, *Variable)) ||
         variesBetweenBuilds(U, Declared.getType()) ||
         (!U.Name.of(dyn_cast<CXXRecordDecl>(Declared.getDeclContext()))
               .Library &&
          (mayHaveOtherShape(U, Declared) || mayHaveOtherLength(U, Declared) ||
           spellsChosenType(U, Declared.getTypeSourceInfo(), Declared)));
}

bool mayTakeOtherwise(Unit &U, const FunctionDecl &Function) {
  if (U.Sources.isInSystemHeader(Function.getLocation()) ||
      !Function.getLocation().isFileID() || U.Name.of(&Function).Library)
    return false;
  const Span Parameters = tailAfter(U, Function.getLocation());
  const auto Qualifies = [](const Excerpt &Each) {
    return llvm::any_of(Each.Tokens, [](const RawToken &T) {
      return T.is(tok::amp) || T.Text == "const";
    });
  };
  return llvm::any_of(Function.parameters(),
                      [&](const ParmVarDecl *Each) {
                        return Each->getType()->isScalarType() &&
                               variesBetweenBuilds(U, Each->getType());
                      }) ||
         (!unseenText(U, Parameters).empty() &&
          (llvm::any_of(macrosReachedFrom(U, Parameters), Qualifies) ||
           llvm::any_of(skippedBranches(U, Parameters), Qualifies)));
}

bool mayNameOtherMember(Unit &U, const CXXRecordDecl *Class, StringRef Name) {
  struct Words : std::map<const CXXRecordDecl *, llvm::StringSet<>> {};
  return anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
    const auto [Known, IsNew] = U.memo<Words>().try_emplace(&Each);
    if (IsNew && !U.Sources.isInSystemHeader(Each.getLocation()))
      for (const Excerpt &Unseen :
           skippedBranches(U, Span::covering(U, Each.getSourceRange())))
        for (const RawToken &T : Unseen.Tokens)
          if (T.isIdentifier() &&
              !declarationAround(Unseen.Tokens, T).empty() &&
              !isInBlock(U, Unseen.File, T))
            Known->second.insert(T.Text);
    return Known->second.contains(Name);
  });
}

bool mayHaveOtherBases(Unit &U, const CXXRecordDecl *Class) {
  return anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
    return Each.hasDefinition() && !U.Name.of(&Each).Library &&
           llvm::any_of(Each.bases(), [&](const CXXBaseSpecifier &Base) {
             return variesBetweenBuilds(U, Base.getType()) ||
                    (isComputedClass(U, Base.getType()) && hasSwitches(U)) ||
                    !startImpliesEnd(U,
                                     Span::covering(U, {Each.getLocation(),
                                                        Base.getEndLoc()})) ||
                    spellsChosenType(U, Base.getTypeSourceInfo(), Each);
           });
  });
}

static bool isChosenAlias(Unit &U, const TypedefNameDecl &Alias) {
  struct Answers : llvm::DenseMap<const Decl *, bool> {};
  if (const auto [Entry, IsNew] = U.memo<Answers>().try_emplace(&Alias); !IsNew)
    return Entry->second;
  const bool IsChosen = !llvm::all_of(alternativesOf(U, Alias),
                                      [&](ArrayRef<RawToken> Other) {
                                        return isOfSameKind(U, Other, Alias);
                                      }) ||
                        spellsChosenType(U, Alias.getTypeSourceInfo(), Alias);
  return U.memo<Answers>()[&Alias] = IsChosen;
}

bool variesBetweenBuilds(Unit &U, QualType Type) {
  if (Type.isNull())
    return false;
  Type = Type.getNonReferenceType();
  while (const auto *Named = Type->getAs<TypedefType>()) {
    const TypedefNameDecl &Alias = *Named->getDecl();
    if (!U.Name.of(&Alias).Library && isChosenAlias(U, Alias))
      return true;
    Type = Named->desugar();
  }
  if (Type->isArrayType())
    return variesBetweenBuilds(U,
                               Type->getAsArrayTypeUnsafe()->getElementType());
  const CXXRecordDecl *Class = recordOf(Type);
  return Class && !U.Name.of(Class).Library &&
         !alternativesOf(U, *Class).empty();
}

/// As `double m_spare = 0;` and a marker's other definition do.
static bool declaresOnlyNumbers(Unit &U, const Excerpt &Unseen) {
  return !Unseen.IsUnknown &&
         llvm::all_of(Unseen.Tokens, [&](const RawToken &T) {
           if (!T.isIdentifier() || (T.InDirective && !Unseen.Macro))
             return true;
           const MacroFacts &Facts = U.Macro.facts(T.Text);
           const bool IsDeclared =
               &T != &Unseen.Tokens.back() && &T != Unseen.Tokens.begin() &&
               (&T)[-1].isIdentifier() &&
               llvm::is_contained(
                   {tok::semi, tok::equal, tok::l_square, tok::l_brace},
                   (&T)[1].Kind);
           return IsDeclared || Facts.Marks != Space::None || Facts.MarksHost ||
                  T.Text.starts_with("__") ||
                  llvm::is_contained({"bool", "char", "short", "int", "long",
                                      "unsigned", "float", "double", "true",
                                      "false", "const", "constexpr", "static",
                                      "inline", "always_inline", "public",
                                      "protected", "private"},
                                     T.Text);
         });
}

/// Clang drops a base that it does not know, and keeps the class.
static bool mayHaveLostBase(Unit &U, const CXXRecordDecl &Class) {
  return U.Context.getDiagnostics().hasErrorOccurred() &&
         llvm::count_if(Span::covering(U, {Class.getLocation(),
                                           Class.getBraceRange().getBegin()})
                            .tokens(U),
                        [](const RawToken &T) {
                          return T.is(tok::colon) || T.is(tok::comma);
                        }) > Class.getNumBases();
}

static bool differsItself(Unit &U, const CXXRecordDecl &Class) {
  if (!Class.hasDefinition() || U.Name.of(&Class).Library ||
      U.Sources.isInSystemHeader(Class.getLocation()) || Class.isLambda())
    return false;
  const CXXRecordDecl *Pattern = Class.getTemplateInstantiationPattern();
  const CXXRecordDecl &Written = Pattern ? *Pattern : Class;
  const auto IsInMethod = [&](SourceLocation Loc) {
    return llvm::any_of(Written.decls(), [&](const Decl *Member) {
      const FunctionDecl *Method = Member->getAsFunction();
      const Stmt *Body = Method ? Method->getBody() : nullptr;
      return Body && Span::covering(U, Body->getSourceRange()).contains(U, Loc);
    });
  };
  return Class.isInvalidDecl() || mayHaveLostBase(U, Written) ||
         mayHaveOtherBases(U, &Class) || !alternativesOf(U, Class).empty() ||
         llvm::any_of(Class.fields(),
                      [&](const FieldDecl *Field) {
                        return variesBetweenBuilds(U, *Field);
                      }) ||
         llvm::any_of(
             unseenText(U, Span::covering(U, Written.getSourceRange())),
             [&](const Excerpt &Unseen) {
               return !IsInMethod(Unseen.Loc) &&
                      !declaresOnlyNumbers(U, Unseen);
             });
}

bool differsBetweenBuilds(Unit &U, const CXXRecordDecl *Class) {
  struct Answers : llvm::DenseMap<const CXXRecordDecl *, bool> {};
  return anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
    const auto [Entry, IsNew] = U.memo<Answers>().try_emplace(&Each);
    return IsNew ? Entry->second = differsItself(U, Each) : Entry->second;
  });
}

/// `POLICY::apply` is, though a macro spells a part of it.
static bool isOutsideMacroCall(Unit &U, const Expr &Name) {
  return Name.getBeginLoc().isFileID() ||
         llvm::none_of(Span::covering(U, Name.getSourceRange()).tokens(U),
                       [](const RawToken &T) { return T.is(tok::l_paren); });
}

bool mayNameAnother(Unit &U, const Expr &Name, const Routine &In) {
  const auto *Plain = dyn_cast<DeclRefExpr>(&Name);
  const auto *Member = dyn_cast<MemberExpr>(&Name);
  const auto *Named =
      dyn_cast_or_null<DeclaratorDecl>(Plain    ? Plain->getDecl()
                                       : Member ? Member->getMemberDecl()
                                                : nullptr);
  if (!Named || !Named->getIdentifier() ||
      U.Sources.isInSystemHeader(Named->getLocation()))
    return false;
  const auto IsChosen = [&](const MacroCall &Each) {
    return !Each.ViaArgument && !U.Macro.facts(Each.Name).IsLibraryMacro &&
           (U.Sources.isWrittenInCommandLineFile(Each.Definition) ||
            isOnlyInSomeBuilds(U, Each.Definition));
  };
  const auto Refers = [](ArrayRef<RawToken> Other) {
    return llvm::any_of(Other, [](const RawToken &T) {
      return T.is(tok::amp) || T.is(tok::ampamp);
    });
  };
  const std::optional<Span> Qualifier =
      Plain && Plain->hasQualifier()
          ? Span::spelling(U, Plain->getQualifierLoc().getSourceRange())
          : std::nullopt;
  const FunctionDecl *Scope = In.outermost().Function;
  const auto *Class = dyn_cast<RecordDecl>(Named->getDeclContext());
  return llvm::any_of(U.Macro.callsAround(Name.getExprLoc()), IsChosen) ||
         isDefinedAsMacro(U, Named->getName()) ||
         (Class && isDividedByIf(U, {Class->getBeginLoc(),
                                     Class->getBraceRange().getBegin()})) ||
         llvm::any_of(alternativesOf(U, *Named), Refers) ||
         (Named->getType()->isScalarType() && variesBetweenBuilds(U, *Named)) ||
         (Scope && (Qualifier ? dependsOnChoice(U, *Qualifier, *Scope)
                              : Plain && isBroughtInByChoice(
                                             U, Named->getName(), *Scope)));
}

bool isDividedByIf(Unit &U, SourceRange Range) {
  if (Range.isInvalid() || U.Sources.isInSystemHeader(Range.getBegin()))
    return false;
  const Span Text = Span::covering(U, Range);
  return Range.getBegin().isFileID() &&
         (!endImpliesStart(U, Text) || !startImpliesEnd(U, Text));
}

bool hasChosenDefault(Unit &U, const Stmt &S) {
  const auto *Argument = dyn_cast<CXXDefaultArgExpr>(&S);
  const auto *Initializer = dyn_cast<CXXDefaultInitExpr>(&S);
  return Argument
             ? isDividedByIf(U, Argument->getParam()->getSourceRange())
             : Initializer &&
                   isDividedByIf(U, Initializer->getField()->getSourceRange());
}

bool mayCallAnother(Unit &U, const Call &C) {
  const auto *Written = dyn_cast<CallExpr>(C.Node);
  const FunctionDecl *Scope = C.In->outermost().Function;
  QualType Object =
      knownTypeOf(C.Object ? C.Object->IgnoreImpCasts() : nullptr);
  if (!Object.isNull() && Object->isPointerType())
    Object = Object->getPointeeType();
  const auto *Member = dyn_cast_or_null<MemberExpr>(bare(C.Object));
  const auto *Holder = dyn_cast_or_null<DeclaratorDecl>(
      Member ? Member->getMemberDecl() : variableOf(C.Object));
  if (U.Name.of(C.named()).Library && !U.Name.of(C.named()).Launches)
    return variesBetweenBuilds(U, Object);
  return variesBetweenBuilds(U, Object) ||
         (isPickedByArguments(U, C) && hasSwitches(U)) ||
         (C.named() && mayTakeOtherwise(U, *C.named())) ||
         (Holder && variesBetweenBuilds(U, *Holder)) ||
         (!Object.isNull() && mayHaveOtherBases(U, recordOf(Object))) ||
         (Written && Scope && !C.Object && !C.In->IsInSystemHeader &&
          isOutsideMacroCall(U, *Written->getCallee()) &&
          dependsOnChoice(
              U, Span::covering(U, Written->getCallee()->getSourceRange()),
              *Scope));
}

bool mayBeQualifiedOtherwise(Unit &U, const FunctionDecl &Method) {
  const SourceLocation Name = Method.getFirstDecl()->getLocation();
  return Name.isFileID() && !U.Sources.isInSystemHeader(Name) &&
         (!unseenText(U, tailAfter(U, Name)).empty() ||
          llvm::any_of(tailAfter(U, Name).tokens(U),
                       std::mem_fn(&RawToken::InDirective)));
}

bool mayHaveOtherMethod(Unit &U, const Call &C) {
  const QualType Object = knownTypeOf(bare(C.Object));
  Span Own = Span::covering(U, {C.Callee->getFirstDecl()->getBeginLoc(),
                                C.Callee->getFirstDecl()->getLocation()});
  // A macro that is empty in this build lies before the declaration's start.
  for (const RawToken &T :
       llvm::reverse(Span{Own.File, 0, Own.Begin}.tokens(U))) {
    if (!T.isIdentifier() || T.InDirective)
      break;
    Own.Begin = T.Offset;
  }
  const auto IsInHead = [](const Excerpt &Unseen) {
    return Unseen.spells("virtual");
  };
  return llvm::any_of(unseenText(U, Own), IsInHead) ||
         mayBeQualifiedOtherwise(U, *C.Callee) ||
         !alternativesOf(U, *C.Callee).empty() ||
         anyInHierarchy(
             recordOf(Object->isPointerType() ? Object->getPointeeType()
                                              : Object),
             [&](const CXXRecordDecl &Each) {
               const Span Text = Span::covering(U, Each.getSourceRange());
               const StringRef Name =
                   C.Callee->getIdentifier() ? C.Callee->getName() : "operator";
               return llvm::any_of(skippedBranches(U, Text),
                                   [&](const Excerpt &Unseen) {
                                     return Unseen.spells(Name) ||
                                            Unseen.IsUnknown;
                                   }) ||
                      llvm::any_of(unseenText(U, Text),
                                   [&](const Excerpt &Unseen) {
                                     return Unseen.Macro && Unseen.spells(Name);
                                   });
             });
}

bool declaresConstant(ArrayRef<RawToken> Declaration) {
  const Excerpt Head{{}, Declaration};
  const auto Value = Declaration.drop_until(
      [](const RawToken &T) { return T.is(tok::equal); });
  return Head.spells("constexpr") ||
         (Head.spells("const") && !Value.empty() &&
          llvm::none_of(Value, std::mem_fn(&RawToken::isIdentifier)));
}

bool declaresAlike(Unit &U, ArrayRef<RawToken> Other, const ValueDecl &Named) {
  const auto IsName = [&](const RawToken &T) {
    return T.Text == Named.getName();
  };
  const ArrayRef<RawToken> Type = Other.take_until(IsName);
  const ArrayRef<RawToken> Rest = Other.drop_front(Type.size()).drop_front();
  if (Named.getType()->isArrayType() ||
      (!Rest.empty() && Rest.front().is(tok::l_square)))
    return false;
  const Excerpt Own{
      {},
      Span::covering(U, {Named.getBeginLoc(), Named.getLocation()}).tokens(U)};
  const bool IsNumber =
      Named.getType()->isArithmeticType() || Named.getType()->isEnumeralType();
  const bool IsPlain = IsNumber || U.Name.ofType(Named.getType()).Library;
  return IsPlain && llvm::all_of(Type, [&](const RawToken &T) {
           return Own.spells(T.Text) ||
                  llvm::is_contained(
                      {"const", "constexpr", "inline", "static", "::", ","},
                      T.Text) ||
                  (IsNumber && T.isIdentifier() &&
                   (T.Text == "auto" || (&T)[1].is(tok::coloncolon) ||
                    (&T)[1].is(tok::comma) ||
                    isScalarWord(U, T.Text, *Named.getDeclContext())));
         });
}

bool mayBeInScope(Unit &U, const Excerpt &Declaration, SourceLocation Use) {
  const RawToken &First = Declaration.Tokens.front();
  if (!isInBlock(U, Declaration.File, First))
    return true;
  const auto [File, Offset] =
      U.Sources.getDecomposedLoc(U.Sources.getFileLoc(Use));
  int Depth = 0;
  return File == Declaration.File && First.Offset < Offset &&
         llvm::all_of(
             U.Tokens.of(File).between(First.Offset, Offset),
             [&](const RawToken &T) {
               return T.InDirective ||
                      (Depth += T.is(tok::l_brace) - T.is(tok::r_brace)) >= 0;
             });
}

ArrayRef<Excerpt> unseenDeclarationsOf(Unit &U, StringRef Name) {
  const auto &ByName = U.once([&] {
    llvm::StringMap<SmallVector<Excerpt, 0>> Found;
    for (const Excerpt &Unseen : skippedInProject(U))
      for (const RawToken &T : Unseen.Tokens)
        if (T.isIdentifier() && !T.InDirective)
          if (const auto Head = declarationAround(Unseen.Tokens, T);
              !Head.empty())
            Found[T.Text].push_back({Unseen.File, Head});
    return Found;
  });
  const auto Found = ByName.find(Name);
  return Found == ByName.end() ? ArrayRef<Excerpt>() : Found->second;
}

static tok::TokenKind kindAfter(const Excerpt &Declaration, StringRef Name) {
  const ArrayRef<RawToken> Rest = Declaration.Tokens.drop_until(
      [&](const RawToken &T) { return T.Text == Name; });
  return Rest.size() > 1 ? Rest[1].Kind : tok::semi;
}

bool isVariableOfOtherBuild(Unit &U, StringRef Name) {
  return llvm::any_of(unseenDeclarationsOf(U, Name), [&](const Excerpt &Each) {
    return !declaresConstant(Each.Tokens) &&
           llvm::is_contained({tok::semi, tok::equal, tok::comma},
                              kindAfter(Each, Name));
  });
}

bool hasUnseenNamesake(Unit &U, const NamedDecl &Named) {
  return Named.getIdentifier() &&
         llvm::any_of(unseenDeclarationsOf(U, Named.getName()),
                      [&](const Excerpt &Each) {
                        return llvm::is_contained(
                            {tok::l_paren, tok::less},
                            kindAfter(Each, Named.getName()));
                      });
}

} // namespace clang::tidy::gpu
