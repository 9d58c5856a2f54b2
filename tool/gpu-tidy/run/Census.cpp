#include "tool/gpu-tidy/run/Census.h"
#include "checks/LLVMVersions.h"
#include "checks/analysis/source/Condition.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/run/Messages.h"
#include "llvm/ADT/Sequence.h"

namespace clang::tidy::gpu {
namespace {

/// The branches of one conditional, up to the one that holds the kernel.
using Chain = ArrayRef<const Directive *>;

using KernelTest =
    llvm::function_ref<bool(const RawToken &Word, bool FollowsCaptures)>;

/// Drops a kernel's statement or definition, with any kernel words inside.
ArrayRef<RawToken> afterKernel(ArrayRef<RawToken> Rest) {
  for (int Depth = 0; !Rest.empty();) {
    const RawToken &T = takeFirst(Rest);
    Depth += T.is(tok::l_brace) - T.is(tok::r_brace);
    if (Depth <= 0 && (T.is(tok::semi) || T.is(tok::r_brace)))
      break;
  }
  return Rest;
}

/// The rest, from the word that starts the next kernel.
ArrayRef<RawToken> fromNextKernel(ArrayRef<RawToken> Rest, KernelTest Starts) {
  for (bool FollowsCaptures = false; !Rest.empty(); Rest = Rest.drop_front()) {
    const RawToken &T = Rest.front();
    if (T.isIdentifier() && !T.InDirective && Starts(T, FollowsCaptures))
      break;
    FollowsCaptures = T.is(tok::r_square);
  }
  return Rest;
}

bool startsKernel(const MacroFacts &Facts, bool FollowsCaptures) {
  return Facts.StartsKernel || Facts.Loop ||
         (FollowsCaptures && Facts.Marks != Space::None);
}

class HiddenKernelFinder {
public:
  HiddenKernelFinder(Unit &U, MessageMaker &Places, Results &Into)
      : U(U), Places(Places), Into(Into) {}

  void search(SourceRange Skipped) {
    const auto [File, Begin] = U.Sources.getDecomposedLoc(Skipped.getBegin());
    const FileTokens &Spelled = U.Tokens.of(File);
    ArrayRef<RawToken> Rest =
        Spelled.between(Begin, U.Sources.getFileOffset(Skipped.getEnd()));
    const auto Starts = [&](const RawToken &Word, bool FollowsCaptures) {
      return startsKernel(U.Macro.facts(Word.Text), FollowsCaptures) ||
             (FollowsCaptures
                  ? U.Marks.ofWord(Word.Text, Skipped.getBegin()).forDevice()
                  : wrapsKernel(Word.Text, Skipped.getBegin()));
    };
    while (!(Rest = fromNextKernel(Rest, Starts)).empty()) {
      add(File, conditionalsOf(Spelled), Rest.front().Offset,
          Skipped.getBegin());
      Rest = afterKernel(Rest);
    }
  }

private:
  /// A project's own macro around a library's.
  bool wrapsKernel(StringRef Word, SourceLocation Loc) {
    const MacroInfo *Definition = U.Macro.definitionAt(Word, Loc);
    return Definition &&
           llvm::any_of(Definition->tokens(), [&](const Token &T) {
             return T.is(tok::identifier) &&
                    startsKernel(
                        U.Macro.facts(T.getIdentifierInfo()->getName()), false);
           });
  }

  void add(FileID File, ArrayRef<Conditional> Conditionals, unsigned Offset,
           SourceLocation Loc) {
    SmallVector<Chain> Open;
    unsigned End = 0;
    for (const Conditional &Each : llvm::reverse(Conditionals))
      for (const auto [Index, Branch] : llvm::enumerate(Each.Branches))
        if (Branch->Offset < Offset && Offset < Each.endOfBranch(Index)) {
          Open.push_back(ArrayRef(Each.Branches).take_front(Index + 1));
          End = Each.endOfBranch(Index);
        }
    if (Open.empty() || llvm::any_of(Open, isDeadCode))
      return;
    HiddenKernel Found{
        Places.placeOf(U.Sources.getComposedLoc(File, Offset)),
        U.Sources.getLineNumber(File, Open.back().back()->Offset),
        U.Sources.getLineNumber(File, End)};
    const unsigned FirstSkipped = U.Sources.getFileOffset(Loc);
    for (const Chain Each : Open)
      if (Each.back()->Offset >= FirstSkipped &&
          !enable(Each, Loc, Found.Macros)) {
        Found.Macros.clear();
        break;
      }
    llvm::sort(Found.Macros);
    Into.Hidden.push_back(std::move(Found));
  }

  static bool isTaken(Chain Branches,
                      llvm::function_ref<MacroValue(StringRef)> ValueOf) {
    return evaluateCondition(*Branches.back(), ValueOf) != false &&
           llvm::none_of(Branches.drop_back(), [&](const Directive *Earlier) {
             return evaluateCondition(*Earlier, ValueOf) == true;
           });
  }

  /// As under `#if 0`.
  static bool isDeadCode(Chain Branches) {
    return !isTaken(Branches, [](StringRef Name) {
      return Name == "false" ? MacroValue{false, 0} : MacroValue{};
    });
  }

  /// Adds the fewest macros that make the preprocessor take the branch.
  bool enable(Chain Branches, SourceLocation Loc,
              std::vector<std::string> &Macros) {
    constexpr size_t MaxCandidates = 8;
    SmallVector<StringRef> Candidates;
    for (const Directive *Branch : llvm::reverse(Branches))
      for (const RawToken &T : Branch->Operands)
        if (T.isIdentifier() && T.Text != "defined" &&
            !U.Macro.definitionAt(T.Text, Loc) &&
            !llvm::is_contained(Candidates, T.Text) &&
            Candidates.size() < MaxCandidates)
          Candidates.push_back(T.Text);
    auto Subsets = llvm::to_vector(llvm::seq(1U << Candidates.size()));
    llvm::stable_sort(Subsets, [](unsigned A, unsigned B) {
      return llvm::popcount(A) < llvm::popcount(B);
    });
    for (const unsigned Subset : Subsets) {
      std::vector<std::string> Trial = Macros;
      for (const auto [Bit, Name] : llvm::enumerate(Candidates))
        if (Subset >> Bit & 1)
          Trial.push_back(Name.str());
      if (isTaken(Branches, [&](StringRef Name) {
            return llvm::is_contained(Trial, Name)
                       ? MacroValue{true, 1}
                       : U.Branches.parsedValueOf(Name, Loc);
          })) {
        Macros = std::move(Trial);
        return true;
      }
    }
    return false;
  }

  Unit &U;
  MessageMaker &Places;
  Results &Into;
};

} // namespace

void countKernels(Analysis &A, ArrayRef<SourceRange> Skipped, Results &Into) {
  MessageMaker Places(A.U.Sources);
  for (const Kernel &K : A.Where.kernels())
    if (K.Body && !K.Body->IsInSystemHeader)
      Into.Kernels.insert(Places.placeOf(K.Body->location()));
  HiddenKernelFinder Finder(A.U, Places, Into);
  for (const SourceRange Range : Skipped)
    Finder.search(Range);
}

std::set<std::string> filesWithKernels(ArrayRef<std::string> Files,
                                       const Libraries &Known) {
  llvm::StringMap<MacroFacts> Facts;
  const auto Starts = [&](const RawToken &Word, bool FollowsCaptures) {
    const auto [Entry, IsNew] = Facts.try_emplace(Word.Text);
    if (IsNew)
      Entry->second = Known.lookUpMacro(Word.Text);
    return startsKernel(Entry->second, FollowsCaptures);
  };
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 =
      Language.LineComment = true;
  std::set<std::string> Found;
  for (const std::string &File : Files) {
    const std::string Text =
        llvm::expectedToOptional(readText(File)).value_or("");
    SourceManagerForFile Alone(File, Text);
    SourceTokens Tokens(Alone.get(), Language);
    if (!fromNextKernel(Tokens.of(Alone.get().getMainFileID()).Tokens, Starts)
             .empty())
      Found.insert(File);
  }
  return Found;
}

} // namespace clang::tidy::gpu
