#include "tool/gpu-tidy/run/branches/MacroRules.h"
#include "tool/gpu-tidy/commands/MacroSettings.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::tidy::gpu {

/// Macros may be defined by each other in a circle.
static constexpr unsigned MaxMacroDepth = 6;

MacroRules::MacroRules(Unit &U, Nesting &Places, ArrayRef<FileID> Files)
    : U(U) {
  for (const FileID File : Files) {
    const Directive *Previous = nullptr;
    for (const Directive &Each : U.Tokens.of(File).Directives) {
      if (Each.Keyword == "error")
        Refusals.push_back(Places.around(File, Each.Offset));
      else if ((Each.Keyword == "define" || Each.Keyword == "undef") &&
               !Each.Operands.empty())
        Definitions[Each.Operands.front().Text].push_back(
            {&Each, U.Sources.getComposedLoc(File, Each.Offset),
             Places.around(File, Each.Offset),
             Previous && Previous->Keyword.starts_with("if") &&
                 guardsDefinition(*Previous)});
      Previous = &Each;
    }
    for (const Conditional &Each : U.Tokens.of(File).Conditionals)
      if (Each.Branches.size() > 1)
        addAlternatives(
            llvm::map_to_vector(Each.Branches, [](const Directive *Test) {
              return macroRequiredBy(*Test);
            }));
  }
  // With `#ifdef A` and `#ifdef B` each giving N a value, both would clash.
  for (const auto &Named : Definitions) {
    SmallVector<StringRef> Deciding;
    for (const Definition &Each : Named.getValue())
      if (Each.defines() && !Each.IsDefault &&
          Each.Written->Operands.size() > 1 && !Each.Within.empty())
        Deciding.push_back(macroRequiredBy(*Each.Within.back().Chain.back()));
    addAlternatives(Deciding);
  }
  for (auto &Others : Alternatives)
    llvm::sort(Others.getValue());
}

void MacroRules::addAlternatives(ArrayRef<StringRef> Macros) {
  for (const StringRef One : Macros)
    for (const StringRef Other : Macros)
      if (!One.empty() && !Other.empty() && One != Other &&
          !llvm::is_contained(Alternatives[One], Other))
        Alternatives[One].push_back(Other);
}

ArrayRef<MacroRules::Definition> MacroRules::definitionsOf(StringRef Macro) {
  return Definitions[Macro];
}

ArrayRef<StringRef> MacroRules::causesOf(StringRef Macro) {
  const auto [Entry, IsNew] = Causes.try_emplace(Macro);
  SmallVector<StringRef> &Found = Entry->second;
  const auto Add = [&](StringRef Name) {
    if (!llvm::is_contained(Found, Name))
      Found.push_back(Name);
  };
  if (!IsNew)
    return Found;
  Add(Entry->getKey());
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const Definition &Each : definitionsOf(Found[Next])) {
      for (const IfBranch &Branch : Each.Within)
        llvm::for_each(Branch.macros(), Add);
      for (const RawToken &Word : Each.Written->Operands)
        if (Word.isIdentifier() && Word.Text != "defined")
          Add(Word.Text);
    }
  return Found;
}

const MacroInfo *MacroRules::parsedDefinition(StringRef Macro,
                                              SourceLocation Loc) {
  const auto [Entry, IsNew] = Parsed.try_emplace({Macro, Loc});
  if (IsNew)
    Entry->second = U.Macro.definitionAt(Macro, Loc);
  return Entry->second;
}

bool MacroRules::isChanged(StringRef Macro, const MacroChanges &Changes) {
  const bool ChangesPass =
      Changes.count(CudaPassMacro) || Changes.count(HipPassMacro);
  return llvm::any_of(causesOf(Macro), [&](StringRef Cause) {
    return Changes.count(Cause) || Changes.count(languageMacroFor(Cause)) ||
           (ChangesPass && (U.Macro.facts(Cause).MeansDevicePass ||
                            U.Macro.facts(Cause).MeansHostPass));
  });
}

MacroValue MacroRules::valueOfBody(ArrayRef<RawToken> Body, SourceLocation Loc,
                                   const MacroChanges &Changes,
                                   unsigned Depth) {
  while (Body.size() == 3 && Body.front().is(tok::l_paren))
    Body = Body.slice(1, 1);
  int64_t Number = 0;
  if (Body.size() == 1 &&
      !Body.front().Text.rtrim("uUlL").getAsInteger(0, Number))
    return {true, Number};
  const auto ValueOf = [&](StringRef Name) {
    return valueOf(Name, Loc, Changes, Depth + 1);
  };
  if (Body.size() == 1)
    return {true, ValueOf(Body.front().Text).Number};
  return {true, evaluateCondition({"if", 0, Body}, ValueOf)};
}

MacroValue MacroRules::valueOf(StringRef Macro, SourceLocation Loc,
                               const MacroChanges &Changes, unsigned Depth) {
  for (const StringRef Name : {Macro, languageMacroFor(Macro)})
    if (const auto Changed = Changes.find(Name); Changed != Changes.end())
      return Changed->second;
  if (Depth > MaxMacroDepth)
    return {};
  const MacroInfo *Met = parsedDefinition(Macro, Loc);
  const bool IsGiven =
      Met && U.Sources.isWrittenInCommandLineFile(Met->getDefinitionLoc());
  if (!IsGiven && isChanged(Macro, Changes)) {
    // A library derives its own macro for the pass from the compiler's.
    if (const MacroFacts &Facts = U.Macro.facts(Macro);
        definitionsOf(Macro).empty())
      return Macro.starts_with("__")
                 ? U.Branches.parsedValueOf(Macro, Loc)
                 : MacroValue{Facts.MeansDevicePass, Facts.MeansDevicePass};
    MacroValue Value{false, 0};
    for (const Definition &Each : definitionsOf(Macro))
      if (!(Each.IsDefault && Value.Defined == true) &&
          U.isBefore(Each.Loc, Loc) && isOpen(Each.Within, Changes, Depth + 1))
        Value = Each.defines()
                    ? valueOfBody(Each.Written->Operands.drop_front(), Loc,
                                  Changes, Depth)
                    : MacroValue{false, 0};
    return Value;
  }
  if (!Met)
    return {false, Macro == "true"};
  SmallVector<RawToken> Body;
  for (const Token &T : Met->tokens())
    Body.push_back(
        {{U.Sources.getCharacterData(T.getLocation()), T.getLength()},
         0,
         T.getKind(),
         false,
         true});
  return valueOfBody(Body, Loc, Changes, Depth);
}

bool MacroRules::isOpen(const Nest &Within, const MacroChanges &Changes,
                        unsigned Depth) {
  return llvm::all_of(Within, [&](const IfBranch &Each) {
    return Each.isOpen([&](StringRef Name) {
      return valueOf(Name, Each.Loc, Changes, Depth);
    });
  });
}

bool MacroRules::reaches(const MacroChanges &Changes, const IfBranch &Branch) {
  return llvm::any_of(Branch.macros(),
                      [&](StringRef Name) { return isChanged(Name, Changes); });
}

bool MacroRules::opens(const MacroChanges &Changes, const Nest &Within) {
  return isOpen(Within, Changes) && !isOpen(Within, {});
}

} // namespace clang::tidy::gpu
