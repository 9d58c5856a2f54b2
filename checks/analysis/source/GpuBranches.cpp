#include "checks/analysis/source/GpuBranches.h"

namespace clang::tidy::gpu {

/// Stands for __CUDA_ARCH__ and its kin: newer than any that a test names.
static constexpr int64_t NewestArchitecture = 100000;

/// An include guard or a default value, whatever its name suggests.
static bool definesWhatItTests(const Directive &If, const Directive &Next) {
  return If.Keyword == "ifndef" && Next.Keyword == "define" &&
         !If.Operands.empty() && !Next.Operands.empty() &&
         If.Operands.front().Text == Next.Operands.front().Text;
}

const GpuBranches::FileBranches &GpuBranches::branchesOf(FileID File) {
  const auto [Entry, IsNew] = Files.try_emplace(File);
  if (!IsNew)
    return Entry->second;
  for (const Conditional &Each : Tokens.of(File).Conditionals)
    if (!definesWhatItTests(*Each.Branches[0], *std::next(Each.Branches[0])))
      addConditional(File, Each);
  return Entry->second;
}

bool GpuBranches::definesForDevicePassAlone(const FileTokens &Text,
                                            StringRef Macro) {
  const auto IsTaken = [&](const Directive &Branch, bool OnDevice) {
    return evaluateCondition(Branch, [&](StringRef Name) {
      const MacroFacts &Facts = AllMacros.facts(Name);
      return Facts.MeansDevicePass && OnDevice
                 ? MacroValue{true, NewestArchitecture}
                 : MacroValue{Facts.MeansGpuBuild, Facts.MeansGpuBuild};
    });
  };
  const auto Defines = Text.Defines.lookup(Macro);
  return !Defines.empty() && llvm::all_of(Defines, [&](const Directive *D) {
    return llvm::any_of(Text.Conditionals, [&](const Conditional &Whole) {
      for (const auto [Index, Branch] : llvm::enumerate(Whole.Branches))
        if (Branch->Offset < D->Offset && D->Offset < Whole.endOfBranch(Index))
          return IsTaken(*Branch, true) == true &&
                 IsTaken(*Branch, false) == false;
      return false;
    });
  });
}

/// `#ifdef __CUDA_ARCH__`, `#define ON_GPU`, wherever that stands.
void GpuBranches::learnAliasOfDevicePass(StringRef Macro, SourceLocation Loc) {
  const MacroFacts &Facts = AllMacros.facts(Macro);
  // To search the headers for every name that an #if asks about is too slow.
  if (Facts.IsLibraryMacro || Facts.MeansDevicePass ||
      Sources.isInSystemHeader(Loc) || !Examined.insert(Macro).second ||
      !AllMacros.libraries().guessFrom(Macro).DevicePass)
    return;
  const MacroInfo *InForce = AllMacros.definitionAt(Macro, Loc);
  if (llvm::any_of(InForce ? SmallVector<FileID>{Sources.getFileID(
                                 InForce->getDefinitionLoc())}
                           : AllMacros.filesThatMayDefine(Macro),
                   [&](FileID File) {
                     return definesForDevicePassAlone(Tokens.of(File), Macro);
                   }))
    AllMacros.takeForDevicePass(Macro);
}

bool GpuBranches::dependsOnGpu(StringRef Macro, SourceLocation Loc) {
  learnAliasOfDevicePass(Macro, Loc);
  const MacroFacts &Facts = AllMacros.facts(Macro);
  if (Facts.MeansGpuBuild || Facts.MeansDevicePass || Facts.MeansHostPass)
    return true;
  const MacroInfo *Definition = AllMacros.definitionAt(Macro, Loc);
  return Definition && !Sources.isInSystemHeader(Loc) &&
         !Sources.isInSystemHeader(Definition->getDefinitionLoc()) &&
         byConditionals(Definition->getDefinitionLoc()) != LeftOut::No;
}

MacroValue GpuBranches::valueIn(Build Kind, StringRef Macro,
                                SourceLocation Loc) {
  if (Kind != Build::Parsed && dependsOnGpu(Macro, Loc)) {
    const MacroFacts &Facts = AllMacros.facts(Macro);
    const bool OnDevice = Kind == Build::GpuDevicePass;
    if (Facts.MeansDevicePass)
      return {OnDevice, OnDevice ? NewestArchitecture : 0};
    if (Facts.MeansHostPass)
      return {!OnDevice, !OnDevice};
    return Facts.MeansGpuBuild ? MacroValue{true, 1} : MacroValue{};
  }
  const MacroInfo *Definition = AllMacros.definitionAt(Macro, Loc);
  if (!Definition)
    return {false, Macro == "true"};
  int64_t Number = 0;
  if (Definition->getNumTokens() == 1 &&
      Definition->tokens().front().is(tok::numeric_constant)) {
    const Token &Literal = Definition->tokens().front();
    const StringRef Text(Sources.getCharacterData(Literal.getLocation()),
                         Literal.getLength());
    if (!Text.rtrim("uUlL").getAsInteger(0, Number))
      return {true, Number};
  }
  return {true, std::nullopt};
}

void GpuBranches::addConditional(FileID File, const Conditional &Whole) {
  const ArrayRef<const Directive *> Chain = Whole.Branches;
  const SourceLocation Loc = Sources.getComposedLoc(File, Chain[0]->Offset);
  size_t FirstGpuTest = Chain.size();
  bool IsGpuBuild = IsGpuLanguage;
  const auto IsSwitchedOn = [&](const RawToken &T) {
    return AllMacros.facts(T.Text).MeansGpuBuild &&
           valueIn(Build::Parsed, T.Text, Loc).Number != 0;
  };
  for (const auto [Index, D] : llvm::enumerate(Chain))
    for (const RawToken &T : D->Operands)
      if (T.isIdentifier() && dependsOnGpu(T.Text, Loc)) {
        FirstGpuTest = std::min(FirstGpuTest, Index);
        IsGpuBuild |= IsSwitchedOn(T);
      }
  const auto TestsOwnSwitches = [&](const Directive &D) {
    return llvm::all_of(D.Operands, [&](const RawToken &T) {
      return !T.isIdentifier() || T.Text == "defined" || IsSwitchedOn(T);
    });
  };

  const auto IsTaken = [&](size_t Index, Build Kind) {
    // A build that is for one GPU already is not imagined to be for all.
    const auto ValueOf = [&](StringRef Macro) {
      const bool AsParsed = IsGpuBuild && AllMacros.facts(Macro).MeansGpuBuild;
      return valueIn(AsParsed ? Build::Parsed : Kind, Macro, Loc);
    };
    return evaluateCondition(*Chain[Index], ValueOf) == true &&
           llvm::all_of(Chain.take_front(Index), [&](const Directive *Earlier) {
             return evaluateCondition(*Earlier, ValueOf) == false;
           });
  };

  FileBranches &Result = Files[File];
  bool IsGpuBranchTaken = false;
  for (size_t I = FirstGpuTest; I < Chain.size(); ++I) {
    Branch B{Chain[0]->Offset, Chain[I]->Offset, Whole.endOfBranch(I),
             LeftOut::No, !IsTaken(I, Build::Parsed)};
    B.IsInHostPass = IsTaken(I, Build::GpuHostPass);
    B.IsHidden = B.IsSkipped && !IsGpuBranchTaken;
    IsGpuBranchTaken |= !B.IsSkipped && TestsOwnSwitches(*Chain[I]);
    if (!IsTaken(I, Build::GpuDevicePass))
      B.Status = B.IsInHostPass ? LeftOut::OfDevicePass : LeftOut::OfGpuBuild;
    if (B.IsSkipped)
      for (const RawToken &T : Tokens.of(File).between(B.Begin, B.End))
        if (T.isIdentifier()) {
          Result.HiddenNames.insert(T.Text);
          // The #if comes before it, and the #endif after.
          if (llvm::is_contained({"struct", "class"}, (&T)[-1].Text) &&
              (&T)[1].is(tok::less))
            Result.HiddenSpecialisations.insert(T.Text);
        }
    Result.Branches.push_back(B);
  }
}

LeftOut GpuBranches::byConditionals(SourceLocation Loc) {
  LeftOut Status = LeftOut::No;
  if (Loc.isInvalid())
    return Status;
  const auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Loc));
  for (const Branch &B : branchesOf(File).Branches)
    if (B.Begin <= Offset && Offset < B.End)
      Status = std::max(Status, B.Status);
  return Status;
}

Space GpuBranches::passOf(SourceLocation Loc) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Loc));
  bool InHostPass = true;
  bool InDevicePass = true;
  for (const Branch &B : branchesOf(File).Branches)
    if (B.Begin <= Offset && Offset < B.End) {
      InHostPass &= B.IsInHostPass;
      InDevicePass &= B.Status == LeftOut::No;
    }
  if (InHostPass == InDevicePass)
    return InHostPass ? Space::Both : Space::Unknown;
  return InHostPass ? Space::Host : Space::Device;
}

bool GpuBranches::dropsArguments(const MacroCall &Call) {
  return !AllMacros.facts(Call.Name).IsLibraryMacro &&
         llvm::none_of(AllMacros.definitionsBeside(Call.Name, Call.Definition),
                       [&](const SpelledDefinition &Other) {
                         return byConditionals(Other.Loc) == LeftOut::No &&
                                Other.usesAParameter();
                       });
}

LeftOut GpuBranches::ofToken(SourceLocation Loc) {
  LeftOut Status = byConditionals(Loc);
  for (const MacroCall &Call : AllMacros.callsAround(Loc)) {
    const MacroFacts &Facts = AllMacros.facts(Call.Name);
    if (Facts.IsHostOnly || (Facts.IsAssertion && !Call.ViaArgument))
      Status = std::max(Status, LeftOut::OfDevicePass);
    const LeftOut OfDefinition = byConditionals(Call.Definition);
    if (OfDefinition > Status && (!Call.ViaArgument || dropsArguments(Call)))
      Status = OfDefinition;
  }
  return Status;
}

SmallVector<ArrayRef<RawToken>> GpuBranches::hiddenIn(SourceRange Range) {
  const FileID File =
      Sources.getFileID(Sources.getExpansionLoc(Range.getBegin()));
  SmallVector<ArrayRef<RawToken>> Found;
  if (branchesOf(File).Branches.empty())
    return Found;
  const ArrayRef<RawToken> Covered = Tokens.covering(Range);
  for (const Branch &B : branchesOf(File).Branches)
    if (B.IsHidden && !Covered.empty() && Covered.front().Offset <= B.Begin &&
        B.End <= Covered.back().Offset)
      Found.push_back(Tokens.of(File).between(B.Begin, B.End));
  return Found;
}

bool GpuBranches::hides(SourceRange Range, StringRef Name) {
  return llvm::any_of(hiddenIn(Range), [&](ArrayRef<RawToken> Text) {
    return Name.empty() || llvm::any_of(Text, [&](const RawToken &T) {
             return T.Text == Name;
           });
  });
}

bool GpuBranches::followsHiddenElse(SourceLocation Loc, SourceRange Block) {
  const ArrayRef<RawToken> Before =
      Tokens.before(Sources.getExpansionLoc(Loc)).take_back(3);
  return Before.size() == 3 && Before[2].Text == "endif" &&
         Before[0].Text == "else" && !Before[0].InDirective && hides(Block);
}

ArrayRef<RawToken> GpuBranches::replacementOf(SourceLocation Loc) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Loc));
  const ArrayRef<Branch> Branches = branchesOf(File).Branches;
  for (const Branch &Own : Branches)
    if (Own.Begin <= Offset && Offset < Own.End &&
        Own.Status == LeftOut::OfGpuBuild)
      for (const Branch &Other : Branches)
        if (Other.ConditionalBegin == Own.ConditionalBegin &&
            Other.Status == LeftOut::No)
          return Tokens.of(File).between(Other.Begin, Other.End);
  return {};
}

bool GpuBranches::isInReplacedHeader(SourceLocation Loc) {
  const SourceLocation Include =
      Sources.getIncludeLoc(Sources.getFileID(Sources.getFileLoc(Loc)));
  return Include.isValid() && !Sources.isInSystemHeader(Loc) &&
         !replacementOf(Include).empty();
}

bool GpuBranches::hidesSpecialisation(SourceLocation Loc, StringRef Name) {
  return branchesOf(Sources.getFileID(Sources.getExpansionLoc(Loc)))
      .HiddenSpecialisations.contains(Name);
}

bool GpuBranches::fileHides(SourceLocation Loc, StringRef Name) {
  return branchesOf(Sources.getFileID(Sources.getExpansionLoc(Loc)))
      .HiddenNames.contains(Name);
}

} // namespace clang::tidy::gpu
