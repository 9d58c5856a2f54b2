#include "tool/gpu-tidy/run/branches/Switches.h"
#include "tool/gpu-tidy/commands/MacroSettings.h"
#include "clang/Basic/OperatorPrecedence.h"

namespace clang::tidy::gpu {

static constexpr size_t MaxChanges = 5;
static constexpr size_t MaxChoices = 14;

static int64_t valueOfPlainDefinition(StringRef Macro) {
  return Macro == CudaPassMacro ? UsualArchitecture : 1;
}

static bool comparesNumbers(const RawToken &Operator) {
  const prec::Level Level = getBinOpPrecedence(Operator.Kind, true, true);
  return Level == prec::Equality || Level == prec::Relational;
}

/// Adds up to \p Count of \p Choices to \p Made, earlier ones first.
static bool addUntil(MacroChanges &Made,
                     ArrayRef<std::pair<StringRef, MacroValue>> Choices,
                     size_t Count,
                     llvm::function_ref<bool(const MacroChanges &)> Works) {
  if (Count == 0)
    return Works(Made);
  for (; !Choices.empty(); Choices = Choices.drop_front())
    if (Made.insert(Choices.front()).second) {
      if (addUntil(Made, Choices.drop_front(), Count - 1, Works))
        return true;
      Made.erase(Choices.front().first);
    }
  return false;
}

/// `#define WITH_MPI 0` in a header of nothing but directives is a build's
/// choice. A size there, or any definition amid code, is a constant.
bool Switches::isSwitchInHeader(StringRef Macro,
                                const MacroRules::Definition &Written) {
  const ArrayRef<RawToken> Body = Written.Written->Operands.drop_front();
  if (Body.size() > 1 ||
      (!Body.empty() &&
       !llvm::is_contained({"0", "1", "false", "true"}, Body.front().Text)))
    return false;
  const FileID File = U.Sources.getFileID(Written.Loc);
  const MacroFacts &Facts = U.Macro.facts(Macro);
  return (!Facts.IsLibraryMacro || IsInProject(Written.Loc)) &&
         (Facts.MeansGpuBuild ||
          llvm::all_of(U.Tokens.of(File).Tokens,
                       [](const RawToken &T) { return T.InDirective; }));
}

/// With `-DBACKEND=9 -DDEVICE=__device__`, the macros go together: another back
/// end would come with another marker.
static bool commandDefinesMarker(Unit &U, SourceLocation InCommand) {
  return llvm::any_of(
      U.Tokens.of(U.Sources.getFileID(InCommand)).Directives,
      [&](const Directive &D) {
        return D.Keyword == "define" && !D.Operands.empty() &&
               llvm::any_of(D.Operands.drop_front(), [&](const RawToken &T) {
                 return U.Macro.facts(T.Text).Marks != Space::None;
               });
      });
}

bool Switches::canBeSet(StringRef Macro, SourceLocation Loc) {
  const LangOptions &Language = U.Context.getLangOpts();
  if (Macro == "true" || Macro == "false")
    return false;
  if (!languageMacroFor(Macro).empty())
    return !Language.CUDA;
  if (Macro == CudaPassMacro || Macro == HipPassMacro)
    return !Rules.parsedDefinition(Macro, Loc) &&
           (!Language.CUDA || bool(Language.HIP) == (Macro == HipPassMacro));
  // Another compiler's or machine's, as __xlC__ or __ARM_NEON__.
  if (const MacroFacts &Facts = U.Macro.facts(Macro);
      Macro.starts_with("__") && Macro.ends_with("__") &&
      !Facts.MeansGpuBuild && !Facts.MeansDevicePass)
    return false;
  const ArrayRef<MacroRules::Definition> Written = Rules.definitionsOf(Macro);
  if (Written.empty() && U.Macro.facts(Macro).MeansDevicePass)
    return !Language.CUDA;
  if (const MacroInfo *Met = Rules.parsedDefinition(Macro, Loc)) {
    if (U.Sources.isWrittenInCommandLineFile(Met->getDefinitionLoc())) {
      if (!CommandHasMarker)
        CommandHasMarker = commandDefinesMarker(U, Met->getDefinitionLoc());
      return !*CommandHasMarker;
    }
    // The compiler or an installed library has fixed it.
    if (Written.empty() || U.Sources.isInSystemHeader(Met->getDefinitionLoc()))
      return false;
  }
  // One that others decide is set through those: HAVE_GPU without USE_CUDA or
  // USE_HIP is no build.
  return llvm::all_of(Written, [&](const MacroRules::Definition &Each) {
    if (!Each.Within.empty())
      return !Each.defines() || isDeadCode(Each.Within);
    return Each.IsDefault || isSwitchInHeader(Macro, Each);
  });
}

void Switches::addChanges(StringRef Macro, const IfBranch &Tested,
                          std::vector<Change> &Into) {
  if (!canBeSet(Macro, Tested.Loc))
    return;
  if (!languageMacroFor(Macro).empty())
    Macro = languageMacroFor(Macro);
  const MacroValue Now = Rules.valueOf(Macro, Tested.Loc, {});
  const auto Add = [&](MacroValue Value) {
    const auto IsSame = [&](MacroValue Other) {
      return Other.Defined == Value.Defined && Other.Number == Value.Number;
    };
    // The checks judge code as it is for a recent GPU.
    if (Macro == CudaPassMacro && Value.Number < UsualArchitecture)
      return;
    if (!IsSame(Now) && Into.size() < MaxChoices &&
        llvm::none_of(Into, [&](const Change &Known) {
          return Known.first == Macro && IsSame(Known.second);
        }))
      Into.emplace_back(Macro, Value);
  };
  SmallVector<int64_t> Compared;
  for (const Directive *Test : llvm::reverse(Tested.Chain))
    for (ArrayRef<RawToken> Rest = Test->Operands; Rest.size() >= 3;
         Rest = Rest.drop_front()) {
      if (!comparesNumbers(Rest[1]) ||
          (Rest[0].Text != Macro && Rest[2].Text != Macro))
        continue;
      // In `BACKEND == SERIAL`, the second names a value.
      if (Rest[0].Text != Macro && Rest[0].isIdentifier())
        return;
      const StringRef Other = Rest[Rest[0].Text == Macro ? 2 : 0].Text;
      if (int64_t Number = 0; !Other.rtrim("uUlL").getAsInteger(0, Number))
        Compared.push_back(Number);
      else if (const auto Named = Rules.valueOf(Other, Tested.Loc, {}).Number)
        Compared.push_back(*Named);
    }
  if (Compared.empty() || Macro == CudaPassMacro)
    if (Now.Defined == false || Now.Number == 0)
      Add({true, valueOfPlainDefinition(Macro)});
  // The #else of `DIM == 3` is for 2, and that of 1 and 2 is for 3.
  for (const int Step : {0, -1, 1})
    for (const int64_t Number : Compared)
      if ((Step == 0 || (Number < INT_MAX && Number > -Step)))
        Add({true, Number + Step});
  // A build without the GPU has no kernel to judge.
  if (Now.Defined == true && !U.Macro.facts(Macro).MeansGpuBuild &&
      Compared.empty()) {
    if (Now.Number == 1)
      Add({true, 0});
    Add({false, 0});
  }
}

void Switches::addChanges(const Nest &Goal, std::vector<Change> &Into) {
  const LangOptions &Language = U.Context.getLangOpts();
  for (const IfBranch &Branch : llvm::reverse(Goal))
    for (const StringRef Tested : Branch.macros())
      for (const StringRef Macro : Rules.causesOf(Tested)) {
        const MacroFacts &Facts = U.Macro.facts(Macro);
        addChanges(Macro, Branch, Into);
        if (Language.CUDA && (Facts.MeansDevicePass || Facts.MeansHostPass))
          addChanges(Language.HIP ? HipPassMacro : CudaPassMacro, Branch, Into);
      }
}

/// An #error that the changes lead to, or an #undef that would undo one.
const Nest *Switches::refusalOf(const MacroChanges &Changes) {
  for (const Nest &Each : Rules.refusals())
    if (Rules.opens(Changes, Each))
      return &Each;
  for (const auto &[Macro, Value] : Changes)
    for (const MacroRules::Definition &Each : Rules.definitionsOf(Macro))
      if (Value.Defined == true && !Each.defines() && !Each.Within.empty() &&
          Rules.isOpen(Each.Within, Changes))
        return &Each.Within;
  return nullptr;
}

/// A build for DIM_2D is not also one for DIM_3D.
void Switches::dropAlternatives(MacroChanges &Changes, SourceLocation Loc,
                                Test Works) {
  for (const auto &[Macro, Value] : MacroChanges(Changes))
    for (const StringRef Other : Rules.alternativesTo(Macro)) {
      if (Value.Number == 0 || Rules.valueOf(Other, Loc, Changes).Number == 0 ||
          Changes.count(Other) || !canBeSet(Other, Loc))
        continue;
      Changes[Other] = {false, 0};
      if (!Works(Changes))
        Changes.erase(Other);
    }
}

MacroChanges Switches::toReach(const Nest &Goal, const IfBranch &Skipped) {
  std::vector<Change> Choices;
  addChanges(Goal, Choices);
  // The branch of USE_HIP may come after that of USE_CUDA, which is defined.
  for (const IfBranch &Branch : Goal)
    if (!macroRequiredBy(*Branch.Chain.back()).empty())
      for (const Directive *Earlier : Branch.Chain.drop_back())
        if (const StringRef Macro = macroRequiredBy(*Earlier);
            !Macro.empty() && U.Macro.facts(Macro).MeansGpuBuild &&
            Rules.parsedDefinition(Macro, Branch.Loc) &&
            canBeSet(Macro, Branch.Loc))
          Choices.emplace_back(Macro, MacroValue{false, 0});

  const auto Arrives = [&](const MacroChanges &Changes) {
    return Rules.isOpen(Goal, Changes) && Rules.reaches(Changes, Skipped);
  };
  const auto Works = [&](const MacroChanges &Changes) {
    return Arrives(Changes) && !refusalOf(Changes);
  };
  // Each refusal that is met brings its own macros into the search.
  SmallVector<const Nest *> Met;
  for (size_t Known = SIZE_MAX;
       std::exchange(Known, Choices.size()) != Choices.size();) {
    for (size_t Count = 1; Count <= MaxChanges && Met.empty(); ++Count) {
      MacroChanges Made;
      if (addUntil(Made, Choices, Count, [&](const MacroChanges &Changes) {
            if (!Arrives(Changes))
              return false;
            const Nest *Refusal = refusalOf(Changes);
            if (Refusal) {
              std::vector<Change> Wider = Choices;
              addChanges(*Refusal, Wider);
              if (Wider.size() > Choices.size())
                Met.push_back(Refusal);
            }
            return !Refusal;
          })) {
        dropAlternatives(Made, Skipped.Loc, Works);
        return Made;
      }
    }
    for (const Nest *Refusal : std::exchange(Met, {}))
      addChanges(*Refusal, Choices);
  }
  return {};
}

std::vector<std::string> asSettings(Unit &U, const MacroChanges &Changes) {
  std::vector<std::string> Settings;
  for (const auto &[Macro, Value] : Changes) {
    // A library's number, unlike its switch, holds for its own headers too.
    const bool IsLibrarysNumber =
        U.Macro.facts(Macro).IsLibraryMacro &&
        U.Context.Idents.get(Macro).hasMacroDefinition();
    if (Value.Defined == false)
      Settings.push_back("!" + Macro.str());
    else if (Value.Number == valueOfPlainDefinition(Macro) && !IsLibrarysNumber)
      Settings.push_back(Macro.str());
    else
      Settings.push_back(Macro.str() + "=" +
                         std::to_string(Value.Number.value_or(0)));
  }
  return Settings;
}

} // namespace clang::tidy::gpu
