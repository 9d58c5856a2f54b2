#include "checks/analysis/source/Markers.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/Attr.h"

namespace clang::tidy::gpu {

void Marker::add(const Marker &Other) {
  IsManaged |= Other.IsManaged;
  IsHostLambda |= Other.IsHostLambda;
  if (Other.forDevice() && Name.empty())
    Name = Other.Name;
  if (!Library)
    Library = Other.Library;
  if (Runs == Space::None || (Other.forDevice() && Runs != Space::Both))
    Runs = Other.Runs;
  SaysHost |= Other.SaysHost;
  if (SaysHost && Runs == Space::Device)
    Runs = Space::Both;
}

static bool endsDeclaration(const RawToken &T) {
  return T.is(tok::semi) || T.is(tok::l_brace) || T.is(tok::r_brace);
}

bool Markers::holdsDeclarations(ArrayRef<RawToken> Body, SourceLocation Loc,
                                Visited &Read) {
  return llvm::any_of(Body, [&](const RawToken &T) {
    const MacroInfo *Inner =
        T.isIdentifier() ? AllMacros.definitionAt(T.Text, Loc) : nullptr;
    return endsDeclaration(T) ||
           (Inner && Inner->isFunctionLike() &&
            !AllMacros.facts(T.Text).IsLibraryMacro &&
            Read.insert(Inner).second &&
            llvm::any_of(
                AllMacros.definitionsBeside(T.Text, Inner->getDefinitionLoc()),
                [&](const SpelledDefinition &Each) {
                  return holdsDeclarations(Each.Body, Loc, Read);
                }));
  });
}

/// As in `DECLARE(KOKKOS_FUNCTION, name)`.
Marker Markers::ofArguments(const MacroCall &Call, SourceLocation Loc) {
  Marker Result;
  int Depth = 0;
  for (const RawToken &T : Tokens.from(Call.Loc).drop_front()) {
    Depth += T.is(tok::l_paren) - T.is(tok::r_paren);
    if (Depth <= 0)
      break;
    if (Depth == 1 && T.isIdentifier())
      Result.add(ofWord(T.Text, Loc));
  }
  return Result;
}

Marker Markers::ofBody(ArrayRef<RawToken> Body, SourceLocation Loc,
                       Visited &Read) {
  Marker Result;
  // A macro that holds whole declarations keeps its markers for those.
  if (Visited Inner; holdsDeclarations(Body, Loc, Inner))
    return Result;
  for (const RawToken &T : Body)
    if (T.isIdentifier())
      Result.add(ofWord(T.Text, Loc, Read));
  return Result;
}

Marker Markers::ofWord(StringRef Word, SourceLocation Loc) {
  Visited Read;
  return ofWord(Word, Loc, Read);
}

Marker Markers::ofWord(StringRef Word, SourceLocation Loc, Visited &Read) {
  const MacroInfo *Definition = AllMacros.definitionAt(Word, Loc);
  if (Definition ? !Read.insert(Definition).second
                 : Read.empty() && !Word.starts_with("__"))
    return {};
  const MacroFacts &Facts = AllMacros.facts(Word);
  Marker Result{Facts.Marks, Facts.MarksManaged,  Facts.MarksHostLambda,
                Word,        Facts.MarkerLibrary, Facts.MarksHost};
  // A project's own macro may start with a library's prefix.
  if (!Definition || Result.forDevice() || Result.SaysHost ||
      (Facts.IsLibraryMacro &&
       (Facts.MarksHostLambda || Facts.MarksManaged ||
        Definition->isFunctionLike() ||
        Sources.isInSystemHeader(Definition->getDefinitionLoc()))))
    return Result;

  const auto Definitions =
      AllMacros.definitionsBeside(Word, Definition->getDefinitionLoc());
  for (const SpelledDefinition &Spelled : Definitions)
    Result.add(ofBody(Spelled.Body, Loc, Read));
  const bool MayDifferElsewhere =
      Definitions.size() < 2 ||
      Branches.byConditionals(Definition->getDefinitionLoc()) != LeftOut::No;
  if (Result.Runs == Space::None && Definition->tokens_empty() &&
      !Facts.IsLibraryMacro && MayDifferElsewhere &&
      !Sources.isWrittenInBuiltinFile(Definition->getDefinitionLoc()))
    Result.Runs = Space::Unknown;
  return Result;
}

void Markers::learnSwitchesFrom(const LambdaExpr &Lambda) {
  const SourceLocation Open = Lambda.getBeginLoc();
  if (!Open.isMacroID() || !Studied.insert(Sources.getSpellingLoc(Open)).second)
    return;
  const auto Marks = [&](const RawToken &T) {
    return T.isIdentifier() && AllMacros.facts(T.Text).Marks != Space::None;
  };
  for (const MacroCall &Call : AllMacros.callsAround(Open)) {
    const MacroInfo *InForce = AllMacros.definitionAt(Call.Name, Open);
    if (Call.ViaArgument || !InForce ||
        AllMacros.facts(Call.Name).Marks != Space::None ||
        AllMacros.facts(Call.Name).IsLibraryMacro)
      continue;

    for (const SpelledDefinition &Other :
         AllMacros.definitionsBeside(Call.Name, InForce->getDefinitionLoc()))
      if (llvm::any_of(Other.Body, Marks))
        learnSwitch(Other.Loc, InForce->getDefinitionLoc());
  }
}

/// The one macro that a branch around \p Marked tests, if this parse lacks it
/// and took another branch, around \p Plain.
void Markers::learnSwitch(SourceLocation Marked, SourceLocation Plain) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Marked);
  const unsigned Taken = Sources.getFileOffset(Plain);
  for (const Conditional &Whole : Tokens.of(File).Conditionals)
    for (const auto [Index, Branch] : llvm::enumerate(Whole.Branches)) {
      const unsigned End = Whole.endOfBranch(Index);
      if (Offset < Branch->Offset || End <= Offset || Taken < End ||
          Whole.EndOffset < Taken)
        continue;
      SmallVector<StringRef, 1> Tested;
      for (const RawToken &T : Branch->Operands)
        if (T.isIdentifier() && T.Text != "defined")
          Tested.push_back(T.Text);
      if (Tested.size() == 1 && !AllMacros.facts(Tested[0]).MeansDevicePass &&
          !AllMacros.facts(Tested[0]).MeansGpuBuild &&
          evaluateCondition(
              *Branch, [](StringRef) { return MacroValue{true, 1}; }) == true) {
        AllMacros.takeForGpuSwitch(Tested[0]);
        Branches.forget();
        Cache.clear();
      }
    }
}

template <typename Attribute> static bool hasWritten(const Decl &D) {
  const auto *Found = D.getAttr<Attribute>();
  return Found && !Found->isImplicit();
}

static Marker ofAttributes(const Decl &D) {
  Marker Result;
  Result.IsManaged = D.hasAttr<HIPManagedAttr>();
  if (hasWritten<CUDADeviceAttr>(D) || hasWritten<CUDAConstantAttr>(D) ||
      D.hasAttr<CUDAGlobalAttr>() || D.hasAttr<CUDASharedAttr>())
    Result.Runs = hasWritten<CUDAHostAttr>(D) ? Space::Both : Space::Device;
  return Result;
}

Marker Markers::of(const LambdaExpr &Lambda) {
  const CXXMethodDecl *Operator = Lambda.getCallOperator();
  if (const auto Found = Cache.find(Operator); Found != Cache.end())
    return Found->second;

  Marker Result;
  const SourceLocation Close = Lambda.getIntroducerRange().getEnd();
  const auto AddWordsAfter = [&](SourceLocation Loc) {
    const ArrayRef<RawToken> Words = Tokens.from(Loc).drop_front().take_while(
        [](const RawToken &T) { return T.isIdentifier(); });
    for (const RawToken &T : Words)
      Result.add(ofWord(T.Text, Close));
  };
  const auto Calls = AllMacros.callsAround(Close);
  for (const MacroCall &Call : llvm::reverse(Calls)) {
    const MacroInfo *Definition = AllMacros.definitionAt(Call.Name, Close);
    if (Call.ViaArgument || !Definition || Definition->isFunctionLike())
      continue;
    Result.add(ofWord(Call.Name, Close));
    AddWordsAfter(Call.Loc);
  }
  if (!Tokens.from(Close).empty())
    AddWordsAfter(Close);
  Result.add(ofAttributes(*Operator));
  return Cache[Operator] = Result;
}

namespace {

/// On a walk back from a declaration under `#else`, the branches before it are
/// other versions of that declaration.
class BackwardNesting {
public:
  void passBackOver(StringRef Directive) {
    if (Directive == "endif")
      ++Closed;
    else if (Directive.starts_with("el"))
      IsOther |= Closed == 0;
    else if (Directive.starts_with("if") && Closed > 0)
      --Closed;
    else if (Directive.starts_with("if"))
      IsOther = false;
  }
  bool isInOtherBranch() const { return IsOther; }

private:
  unsigned Closed = 0;
  bool IsOther = false;
};

} // namespace

/// Walks back from the name to the end of whatever was declared before.
Marker Markers::ofSpecifiers(SourceLocation Name, SourceLocation Begin) {
  Marker Result;
  const ArrayRef<RawToken> Rest = Tokens.from(Name);
  // Before a pasted word stands only what was pasted last.
  if (Rest.empty() ||
      Sources.isWrittenInScratchSpace(Sources.getSpellingLoc(Name)))
    return Result;
  const bool InMacroBody = Rest.front().InDirective;
  const auto [BeginFile, BeginOffset] = Sources.getDecomposedLoc(
      InMacroBody ? Sources.getSpellingLoc(Begin) : Sources.getFileLoc(Begin));
  const unsigned FirstOffset =
      BeginFile == Sources.getDecomposedSpellingLoc(Name).first
          ? BeginOffset
          : Rest.front().Offset;

  int Depth = 0;
  BackwardNesting Ifs;
  ArrayRef<RawToken> Before = Tokens.before(Name);
  while (!Before.empty()) {
    const RawToken &T = takeLast(Before);
    if (T.InDirective && !InMacroBody) {
      if (!Before.empty() && Before.back().is(tok::hash) &&
          Before.back().StartsLine)
        Ifs.passBackOver(T.Text);
      continue;
    }
    if (Ifs.isInOtherBranch())
      continue;
    if (InMacroBody && (Before.empty() || Before.back().Text == "define"))
      break;
    const bool Outside = T.Offset < FirstOffset;
    if (Depth == 0 && Outside &&
        (endsDeclaration(T) || T.is(tok::colon) || T.is(tok::l_paren)))
      break;
    Depth += T.is(tok::r_paren) - T.is(tok::l_paren);
    if (Depth <= 0 && T.isIdentifier())
      Result.add(ofWord(T.Text, Name));
  }
  return Result;
}

bool Markers::isOfStandardLibrary(const Decl &Declared) const {
  return Declared.getDeclContext()
             ->getEnclosingNamespaceContext()
             ->isStdNamespace() &&
         Sources.isInSystemHeader(Declared.getLocation());
}

Marker Markers::ofDeclaration(const DeclaratorDecl &Declared) {
  const SourceLocation Name = Declared.getLocation();
  // The standard library spells no marker, and is long to read.
  if (Name.isInvalid() || Declared.isImplicit() ||
      isOfStandardLibrary(Declared))
    return ofAttributes(Declared);
  const SourceLocation Begin = Declared.getInnerLocStart();
  Marker Result = ofSpecifiers(Name, Begin);
  // A macro may declare the function, with the marker in its body or before it.
  if (Name.isMacroID()) {
    Result.add(ofSpecifiers(Sources.getExpansionLoc(Name),
                            Sources.getExpansionLoc(Name)));
    // The first word may be pasted together, or come from a further macro.
    for (SourceLocation Loc : {Begin, Declared.getTypeSpecStartLoc()})
      for (; Loc.isValid();
           Loc = Loc.isMacroID()
                     ? Sources.getImmediateExpansionRange(Loc).getBegin()
                     : SourceLocation())
        Result.add(ofSpecifiers(Loc, Loc));
    if (Sources.isWrittenInScratchSpace(Sources.getSpellingLoc(Name)))
      for (const MacroCall &Call : AllMacros.callsAround(Name))
        if (!Tokens.from(Call.Loc).empty())
          Result.add(ofArguments(Call, Name));
  }
  for (const SourceLocation Loc : {Name, Begin})
    for (const MacroCall &Call : AllMacros.callsAround(Loc))
      if (AllMacros.facts(Call.Name).MarkerLibrary)
        Result.add(ofWord(Call.Name, Name));
  Result.add(ofAttributes(Declared));
  return Result;
}

bool Markers::mayBeRedeclaredForDevice(const VarDecl &Global) {
  const auto [Known, IsNew] = Redeclared.try_emplace(&Global);
  if (!IsNew)
    return Known->second;
  const SourceLocation Loc = Sources.getFileLoc(Global.getLocation());
  const auto Marks = [&](const RawToken &T) {
    return T.isIdentifier() && AllMacros.facts(T.Text).Marks == Space::Device;
  };
  const auto HasMarker = [&](const SpelledDefinition &Each) {
    return llvm::any_of(Each.Body, Marks) &&
           llvm::any_of(Each.Body,
                        [](const RawToken &T) { return T.Text == "extern"; });
  };
  const ArrayRef<RawToken> Later = Tokens.from(Loc);
  for (size_t At = 2; At < Later.size(); ++At)
    if (Later[At].Text == Global.getName() &&
        (Marks(Later[At - 2]) ||
         (Later[At - 1].is(tok::l_paren) &&
          llvm::any_of(
              AllMacros.possibleDefinitions(
                  Later[At - 2].Text,
                  Loc.getLocWithOffset(Later[At].Offset - Later[0].Offset)),
              HasMarker))))
      return Known->second = true;
  return false;
}

Marker Markers::of(const DeclaratorDecl &Declared) {
  const DeclaratorDecl *Written = &Declared;
  if (const auto *Function = dyn_cast<FunctionDecl>(Written))
    if (const FunctionDecl *Pattern =
            Function->getTemplateInstantiationPattern(false))
      Written = Pattern;
  const Decl *Key = Written->getMostRecentDecl();
  if (const auto Found = Cache.find(Key); Found != Cache.end())
    return Found->second;
  Marker Result;
  for (const Decl *Each : Written->redecls())
    Result.add(ofDeclaration(*cast<DeclaratorDecl>(Each)));
  return Cache[Key] = Result;
}

} // namespace clang::tidy::gpu
