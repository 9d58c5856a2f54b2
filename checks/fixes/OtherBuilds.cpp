#include "checks/fixes/OtherBuilds.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

Excerpt Excerpt::ofMacro(Unit &U, const SpelledDefinition &Macro,
                         SourceLocation Used) {
  return {U.Sources.getFileID(Macro.Loc), Macro.Body, Used, Macro};
}

bool Excerpt::spells(StringRef Word) const {
  return llvm::any_of(Tokens,
                      [&](const RawToken &T) { return T.Text == Word; });
}

bool Excerpt::isParameter(const RawToken &T) const {
  return Macro && llvm::any_of(Macro->Parameters, [&](const RawToken &Each) {
           return Each.Text == T.Text;
         });
}

bool Excerpt::isPlain(const RawToken &T) const {
  return T.isIdentifier() && !isParameter(T) &&
         (&T == Tokens.begin() ||
          !llvm::is_contained({tok::period, tok::arrow, tok::coloncolon},
                              std::prev(&T)->Kind));
}

std::string Excerpt::qualifiedName(const RawToken &T) const {
  std::string Name = T.Text.str();
  for (const RawToken *Part = &T;
       Part - Tokens.begin() >= 2 && Part[-1].is(tok::coloncolon) &&
       Part[-2].isIdentifier();
       Part -= 2)
    Name.insert(0, (Part[-2].Text + "::").str());
  return Name;
}

static bool includesFile(ArrayRef<RawToken> Tokens) {
  return llvm::any_of(Tokens, [](const RawToken &T) {
    return T.InDirective && T.Text == "include";
  });
}

static SmallVector<SpelledDefinition, 2>
projectsDefinitions(Unit &U, StringRef Name, SourceLocation Loc) {
  const MacroFacts &Facts = U.Macro.facts(Name);
  if (Facts.IsLibraryMacro || Facts.IsAssertion)
    return {};
  auto Found = U.Macro.possibleDefinitions(Name, Loc);
  // What an undescribed library's `CHECK(call)` does may vary as well. With no
  // arguments, its macro can get at the user's data only by `this`.
  llvm::erase_if(Found, [&](const SpelledDefinition &Each) {
    return U.Sources.isInSystemHeader(Each.Loc) &&
           (Name.starts_with("__") || (Each.Parameters.empty() &&
                                       !Excerpt{{}, Each.Body}.spells("this")));
  });
  return Found;
}

SmallVector<Excerpt> macrosReachedFrom(Unit &U, Span Text,
                                       bool OfLibrariesToo) {
  SmallVector<Excerpt> Found;
  llvm::DenseSet<SourceLocation> Listed;
  const auto Add = [&](const RawToken &Word, SourceLocation Loc) {
    if (Word.isIdentifier())
      for (const SpelledDefinition &Each :
           OfLibrariesToo ? U.Macro.possibleDefinitions(Word.Text, Loc)
                          : projectsDefinitions(U, Word.Text, Loc))
        if (Listed.insert(Each.Loc).second)
          Found.push_back(Excerpt::ofMacro(U, Each, Loc));
  };
  llvm::StringSet<> Seen;
  for (const RawToken &T : Text.tokens(U)) {
    // A directive may give a name another meaning from there on.
    if (T.InDirective)
      Seen.clear();
    else if (Seen.insert(T.Text).second)
      Add(T, Text.locationOf(U, T.Offset));
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t I = 0; I < Found.size(); ++I)
    for (const RawToken &T : Found[I].Tokens)
      if (!Found[I].isParameter(T))
        Add(T, Found[I].Loc);
  return Found;
}

namespace {
struct ProjectText {
  std::vector<FileID> Files;
  std::vector<FileID> Unread;
  llvm::StringSet<> Macros;
  /// The words in the macros of the unread headers.
  llvm::StringSet<> InUnreadMacros;
  llvm::StringSet<> SkippedWords;
  /// What an #if asks about, a compile command may define.
  llvm::StringSet<> Switches;
  bool IncludesUnknown = false;
};
} // namespace

static const ProjectText &projectText(Unit &U) {
  ProjectText &Read = U.memo<ProjectText>();
  if (!Read.Files.empty())
    return Read;
  const auto Add = [&](const SrcMgr::SLocEntry &Entry) {
    if (Entry.isFile() && Entry.getFile().getContentCache().OrigEntry &&
        !SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      Read.Files.push_back(U.Sources.getFileID(
          SourceLocation::getFromRawEncoding(Entry.getOffset())));
  };
  for (unsigned I = 0; I < U.Sources.local_sloc_entry_size(); ++I)
    Add(U.Sources.getLocalSLocEntry(I));
  // An editor keeps the headers in a preamble, whose entries are slow to load.
  for (const Routine *R : U.Code.routines())
    if (const SourceLocation Loc = U.Sources.getFileLoc(R->location());
        Loc.isValid() && U.Sources.isLoadedSourceLocation(Loc) &&
        !llvm::is_contained(Read.Files, U.Sources.getFileID(Loc)))
      Read.Files.push_back(U.Sources.getFileID(Loc));
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t I = 0; I < Read.Files.size(); ++I) {
    const FileID File = Read.Files[I];
    const bool IsUnread = llvm::is_contained(Read.Unread, File);
    for (const Directive &D : U.Tokens.of(File).Directives)
      if (D.Keyword == "define" && !D.Operands.empty()) {
        Read.Macros.insert(D.Operands.front().Text);
        if (IsUnread)
          for (const RawToken &T : D.Operands)
            Read.InUnreadMacros.insert(T.Text);
      } else if (D.Keyword.contains("if") || D.Keyword == "undef") {
        for (const RawToken &T : D.Operands)
          Read.Switches.insert(T.Text);
      } else if (D.Keyword == "include" && !D.Operands.empty() &&
                 D.Operands.front().isIdentifier()) {
        Read.IncludesUnknown = true;
      } else if (D.Keyword == "include" &&
                 (IsUnread || !isUnconditional(U, File, D.Offset))) {
        const FileID Header = U.Macro.openUnread(D, File);
        Read.IncludesUnknown |=
            Header.isInvalid() && U.Macro.fileIncludedBy(D, File).isInvalid();
        if (Header.isValid() && !llvm::is_contained(Read.Files, Header)) {
          Read.Files.push_back(Header);
          Read.Unread.push_back(Header);
        }
      }
  }
  for (const Excerpt &Unseen : skippedInProject(U))
    for (const RawToken &T : Unseen.Tokens)
      Read.SkippedWords.insert(T.Text);
  return Read;
}

ArrayRef<FileID> projectFiles(Unit &U) { return projectText(U).Files; }

SmallVector<Excerpt> skippedInProject(Unit &U) {
  SmallVector<Excerpt> Found;
  for (const FileID File : projectFiles(U))
    if (const FileTokens &Whole = U.Tokens.of(File);
        llvm::is_contained(projectText(U).Unread, File))
      Found.push_back({File, Whole.Tokens});
    else
      llvm::append_range(
          Found, skippedBranches(U, {File, 0, unsigned(Whole.Text.size())}));
  return Found;
}

bool isInUnreadMacro(Unit &U, StringRef Name) {
  return projectText(U).InUnreadMacros.contains(Name);
}

bool includesUnknownHeader(Unit &U) { return projectText(U).IncludesUnknown; }

bool isSwitch(Unit &U, StringRef Name) {
  return projectText(U).Switches.contains(Name);
}

static bool hasSwitches(Unit &U, FileID File) {
  const FileTokens &Whole = U.Tokens.of(File);
  const Directive *Guard = includeGuardOf(Whole);
  const auto IsFromCommand = [&](const RawToken &T) {
    const MacroInfo *Macro =
        T.isIdentifier() ? U.Macro.definitionAt(
                               T.Text, U.Sources.getComposedLoc(File, T.Offset))
                         : nullptr;
    return Macro &&
           U.Sources.isWrittenInCommandLineFile(Macro->getDefinitionLoc());
  };
  return llvm::any_of(Whole.Directives,
                      [&](const Directive &D) {
                        return &D != Guard && D.Keyword.starts_with("if");
                      }) ||
         llvm::any_of(Whole.Tokens, IsFromCommand);
}

bool hasSwitches(Unit &U) {
  return U.once([&] {
    return llvm::any_of(projectFiles(U),
                        [&](FileID File) { return hasSwitches(U, File); });
  });
}

bool isDefinedAsMacro(Unit &U, StringRef Name) {
  return projectText(U).Macros.contains(Name);
}

SmallVector<Excerpt> skippedBranches(Unit &U, Span Text) {
  SmallVector<Excerpt> Found;
  if (Text.directives(U).empty())
    return Found;
  const FileTokens &Spelled = U.Tokens.of(Text.File);
  for (const Conditional &Whole : Spelled.Conditionals) {
    if (Whole.EndOffset < Text.Begin || Whole.Branches[0]->Offset >= Text.End)
      continue;
    const SourceLocation Loc = Text.locationOf(U, Whole.Branches[0]->Offset);
    bool EarlierAreFalse = true;
    for (size_t I = 0; I < Whole.Branches.size(); ++I) {
      const Directive &Branch = *Whole.Branches[I];
      const std::optional<bool> Holds =
          evaluateCondition(Branch, [&](StringRef Name) {
            return U.Branches.parsedValueOf(Name, Loc);
          });
      const bool IsDead = evaluateCondition(Branch, [](StringRef) {
                            return MacroValue();
                          }) == false;
      const unsigned End = Whole.endOfBranch(I);
      const bool Encloses = Branch.Offset < Text.Begin && Text.End <= End;
      const ArrayRef<RawToken> All = Spelled.between(
          std::max(Branch.Offset, Text.Begin), std::min(End, Text.End));
      const ArrayRef<RawToken> Code =
          All.drop_while([](const RawToken &T) { return T.InDirective; });
      if (!(EarlierAreFalse && Holds == true) && !IsDead && !Encloses &&
          (!Code.empty() || includesFile(All)))
        Found.push_back(
            {Text.File, Code,
             Text.locationOf(U, (Code.empty() ? All : Code).front().Offset),
             std::nullopt, includesFile(All)});
      EarlierAreFalse &= Holds == false;
    }
  }
  // A fragment that a function or a class includes may have an #if of its own.
  for (const Directive &D : Text.directives(U))
    if (Text.Begin > 0 && D.Keyword == "include")
      Found.push_back(
          {Text.File, {}, Text.locationOf(U, D.Offset), std::nullopt, true});
  return Found;
}

/// What stands between the parentheses that open \p Rest.
static ArrayRef<RawToken> argumentsAt(ArrayRef<RawToken> Rest) {
  if (Rest.empty() || !Rest.front().is(tok::l_paren))
    return {};
  int Depth = 0;
  return Rest
      .take_while([&](const RawToken &T) {
        Depth += T.is(tok::l_paren) - T.is(tok::r_paren);
        return Depth > 0;
      })
      .drop_front();
}

static bool mayDropArguments(Unit &U, StringRef Name, SourceLocation Loc) {
  const MacroFacts &Facts = U.Macro.facts(Name);
  auto Definitions = projectsDefinitions(U, Name, Loc);
  // A library's `D_TERM(x, y, z)` has a definition for each dimension.
  if (Definitions.empty() && Facts.Thread == ThreadRole())
    if (auto All = U.Macro.possibleDefinitions(Name, Loc); All.size() > 1)
      Definitions = std::move(All);
  return Facts.IsAssertion || Facts.IsHostOnly || Facts.IsDeviceOnly ||
         llvm::any_of(Definitions, [](const SpelledDefinition &Each) {
           return llvm::any_of(Each.Parameters, [&](const RawToken &Parameter) {
             const StringRef Word =
                 Parameter.is(tok::ellipsis) ? "__VA_ARGS__" : Parameter.Text;
             return (Parameter.isIdentifier() || Parameter.is(tok::ellipsis)) &&
                    llvm::none_of(Each.Body, [&](const RawToken &T) {
                      return T.Text == Word &&
                             !isUnderOperator(Each.Body, T, [](StringRef Word) {
                               return Word == "sizeof";
                             });
                    });
           });
         });
}

/// Whether another branch of a conditional around \p Offset includes a header,
/// and does not spell \p Name itself.
static bool siblingIncludes(Unit &U, FileID File, unsigned Offset,
                            StringRef Name) {
  for (const Conditional &Whole : U.Tokens.of(File).Conditionals)
    if (Whole.Branches[0]->Offset < Offset && Offset < Whole.EndOffset)
      for (size_t I = 0; I < Whole.Branches.size(); ++I) {
        const Span Branch{File, Whole.Branches[I]->Offset,
                          Whole.endOfBranch(I)};
        const ArrayRef<RawToken> Tokens = Branch.tokens(U);
        if (!Branch.contains(Offset) && includesFile(Tokens) &&
            llvm::none_of(Tokens,
                          [&](const RawToken &T) { return T.Text == Name; }))
          return true;
      }
  return false;
}

/// As with `#include PROBLEM`, which a compile command chooses.
static bool isIncludedByMacro(Unit &U, FileID File) {
  const SourceLocation Include = U.Sources.getIncludeLoc(File);
  return Include.isValid() &&
         (llvm::any_of(U.Tokens.from(Include).take_front(),
                       std::mem_fn(&RawToken::isIdentifier)) ||
          isIncludedByMacro(U, U.Sources.getFileID(Include)));
}

bool mayComeFromOtherHeader(Unit &U, StringRef Name, SourceLocation Declared,
                            SourceLocation Used) {
  const SourceLocation Start = U.Sources.getFileLoc(Declared);
  if (isIncludedByMacro(U, U.Sources.getFileID(Start)))
    return true;
  for (SourceLocation At = Start; At.isValid();
       At = U.Sources.getIncludeLoc(U.Sources.getFileID(At)))
    if ((At == Start || !U.Sources.isInSystemHeader(Start)) &&
        siblingIncludes(U, U.Sources.getFileID(At), U.Sources.getFileOffset(At),
                        Name))
      return true;
  const FileID User = U.Sources.getFileID(U.Sources.getFileLoc(Used));
  const StringRef Header = llvm::sys::path::filename(
      U.Sources.getFilename(U.Sources.getFileLoc(Declared)));
  return llvm::any_of(U.Tokens.of(User).Directives, [&](const Directive &D) {
    return D.Keyword == "include" && !Header.empty() && !D.Operands.empty() &&
           StringRef(U.Tokens.of(User).Text)
               .slice(D.Offset, D.Operands.back().endOffset())
               .drop_back()
               .ends_with(Header) &&
           siblingIncludes(U, User, D.Offset, Name);
  });
}

bool mayBeDefinedUnseen(Unit &U, StringRef Name, SourceLocation Loc) {
  return llvm::any_of(projectsDefinitions(U, Name, Loc),
                      [&](const SpelledDefinition &Each) {
                        return mayComeFromOtherHeader(U, Name, Each.Loc, Loc);
                      });
}

bool isDefault(Unit &U, const SpelledDefinition &Macro) {
  const ArrayRef<RawToken> Before = U.Tokens.before(Macro.Loc).take_back(2);
  return Before.size() == 2 && Before[0].Text == "ifndef" &&
         Before[1].Text == U.Tokens.from(Macro.Loc)[2].Text;
}

/// As `#ifndef HOOK #define HOOK #endif` is, which leaves room for a statement.
static bool isEmptyDefault(Unit &U, const SpelledDefinition &Macro) {
  return (Macro.Body.empty() ||
          (!Macro.Parameters.empty() && !Macro.usesAParameter())) &&
         isDefault(U, Macro);
}

SmallVector<Excerpt> unseenText(Unit &U, Span Text) {
  SmallVector<Excerpt> Found = skippedBranches(U, Text);
  const auto AddArguments = [&](const Excerpt &Within) {
    for (const RawToken &T : Within.Tokens) {
      const ArrayRef<RawToken> Arguments =
          argumentsAt({std::next(&T), Within.Tokens.end()});
      const SourceLocation Loc =
          Within.Macro ? Within.Loc : Text.locationOf(U, T.Offset);
      if (!Arguments.empty() && T.isIdentifier() &&
          mayDropArguments(U, T.Text, Loc))
        Found.push_back({Within.File, Arguments, Loc, Within.Macro});
    }
  };
  AddArguments({Text.File, Text.tokens(U)});
  for (const Excerpt &Each : macrosReachedFrom(U, Text)) {
    const StringRef Name = U.Tokens.from(Each.Macro->Loc)[2].Text;
    const MacroInfo *InForce = U.Macro.definitionAt(Name, Each.Loc);
    if (!InForce || U.Tokens.from(InForce->getDefinitionLoc()).data() !=
                        &U.Tokens.from(Each.Macro->Loc)[2])
      Found.push_back(Each);
    else
      AddArguments(Each);
    if (isEmptyDefault(U, *Each.Macro) || mayBeDefinedUnseen(U, Name, Each.Loc))
      Found.push_back({Each.File, {}, Each.Loc, Each.Macro, true});
  }
  return Found;
}

/// The lowest and the last depth of #if over \p Text, from 0 at its start.
static std::pair<int, int> nestingOver(Unit &U, Span Text) {
  int Depth = 0;
  int Lowest = 0;
  for (const Directive &D : Text.directives(U)) {
    const bool Switches = D.Keyword.starts_with("el");
    Depth -= Switches || D.Keyword == "endif";
    Lowest = std::min(Lowest, Depth);
    Depth += Switches || D.Keyword.starts_with("if");
  }
  return {Lowest, Depth};
}

bool endImpliesStart(Unit &U, Span Text) {
  return nestingOver(U, Text).first == 0;
}

bool startImpliesEnd(Unit &U, Span Text) {
  const auto [Lowest, Last] = nestingOver(U, Text);
  return Lowest == Last;
}

bool isUnconditional(Unit &U, FileID File, unsigned Offset) {
  const Directive *Guard = includeGuardOf(U.Tokens.of(File));
  return startImpliesEnd(U, {File, Guard ? Guard[1].Offset : 0, Offset});
}

/// The words that decide on each branch around \p Loc.
static SmallVector<std::string, 2> conditionsAround(Unit &U,
                                                    SourceLocation Loc) {
  const auto [File, Offset] =
      U.Sources.getDecomposedLoc(U.Sources.getFileLoc(Loc));
  SmallVector<std::string, 2> Open;
  const Directive *Guard = includeGuardOf(U.Tokens.of(File));
  for (const Directive &D : U.Tokens.of(File).Directives) {
    if (D.Offset > Offset)
      break;
    if (D.Keyword.starts_with("if"))
      Open.emplace_back();
    if (Open.empty() || &D == Guard)
      continue;
    if (D.Keyword == "endif") {
      Open.pop_back();
    } else if (D.Keyword.starts_with("if") || D.Keyword.starts_with("el")) {
      Open.back() += D.Keyword;
      for (const RawToken &T : D.Operands)
        (Open.back() += ' ') += T.Text;
    }
  }
  llvm::erase(Open, "");
  return Open;
}

bool isCompiledWith(Unit &U, SourceLocation Declared, SourceLocation Used) {
  return llvm::all_of(conditionsAround(U, Declared), [&](StringRef Each) {
    return llvm::is_contained(conditionsAround(U, Used), Each);
  });
}

bool takesType(StringRef Word) {
  return llvm::is_contained(
      {"decltype", "__decltype", "typeof", "__typeof", "__typeof__"}, Word);
}

bool isUnderOperator(ArrayRef<RawToken> Tokens, const RawToken &T,
                     llvm::function_ref<bool(StringRef)> IsWanted) {
  int Depth = 0;
  bool Opens = true;
  for (const RawToken &Before :
       llvm::reverse(ArrayRef<RawToken>(Tokens.begin(), &T))) {
    if (Opens && IsWanted(Before.Text))
      return true;
    if (Depth == 0 && (Before.is(tok::semi) || Before.is(tok::l_brace)))
      break;
    Opens = Depth == 0 && Before.is(tok::l_paren);
    Depth += Before.is(tok::r_paren) - (Before.is(tok::l_paren) && !Opens);
  }
  return false;
}

bool spellsTypeOf(const Excerpt &Text, StringRef Name) {
  return llvm::any_of(Text.Tokens, [&](const RawToken &T) {
    // `#define TYPEOF decltype`
    return (&T == &Text.Tokens.back() && takesType(T.Text)) ||
           ((T.Text == Name || Text.isParameter(T) ||
             T.Text == "__VA_ARGS__") &&
            isUnderOperator(Text.Tokens, T, takesType));
  });
}

bool isUnevaluated(ArrayRef<RawToken> Tokens, const RawToken &T) {
  return isUnderOperator(Tokens, T, [](StringRef Word) {
    return takesType(Word) ||
           llvm::is_contained({"sizeof", "alignof", "noexcept"}, Word);
  });
}

bool isParallelPragma(const Directive &D) {
  return D.Keyword == "pragma" && !D.Operands.empty() &&
         llvm::is_contained({"omp", "acc"}, D.Operands.front().Text);
}

static ArrayRef<RawToken> fromIfConstexpr(ArrayRef<RawToken> Tokens) {
  return {std::adjacent_find(Tokens.begin(), Tokens.end(),
                             [](const RawToken &First, const RawToken &Second) {
                               return First.Text == "if" &&
                                      Second.Text == "constexpr";
                             }),
          Tokens.end()};
}

bool spellsIfConstexpr(ArrayRef<RawToken> Tokens) {
  return !fromIfConstexpr(Tokens).empty();
}

SmallVector<Excerpt> constexprBranches(Unit &U, Span Text) {
  SmallVector<Excerpt> Found = macrosReachedFrom(U, Text);
  Found.push_back({Text.File, Text.tokens(U), Text.locationOf(U, Text.Begin)});
  for (Excerpt &Each : Found)
    Each.Tokens = fromIfConstexpr(Each.Tokens);
  llvm::erase_if(Found,
                 [](const Excerpt &Each) { return Each.Tokens.empty(); });
  return Found;
}

const Routine *templateOf(Unit &U, const Routine &Instance) {
  if (Instance.IsTemplate)
    return nullptr;
  const auto Found = llvm::find_if(U.Code.routines(), [&](const Routine *R) {
    return R->IsTemplate && R->location() == Instance.location();
  });
  return Found == U.Code.routines().end() ? nullptr : *Found;
}

bool isInSkippedText(Unit &U, StringRef Name) {
  return projectText(U).SkippedWords.contains(Name);
}

} // namespace clang::tidy::gpu
