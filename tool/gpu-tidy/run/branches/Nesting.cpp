#include "tool/gpu-tidy/run/branches/Nesting.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::tidy::gpu {

bool IfBranch::isOpen(llvm::function_ref<MacroValue(StringRef)> ValueOf) const {
  return evaluateCondition(*Chain.back(), ValueOf) != false &&
         llvm::none_of(Chain.drop_back(), [&](const Directive *Earlier) {
           return evaluateCondition(*Earlier, ValueOf) == true;
         });
}

SmallVector<StringRef> IfBranch::macros() const {
  SmallVector<StringRef> Names;
  for (const Directive *Test : llvm::reverse(Chain))
    evaluateCondition(*Test, [&](StringRef Name) {
      if (!llvm::is_contained(Names, Name))
        Names.push_back(Name);
      return MacroValue();
    });
  return Names;
}

/// The one macro that the condition names, if its presence gives \p Result.
static StringRef soleMacroOf(const Directive &Test, bool Result) {
  SmallVector<StringRef, 1> Names;
  const std::optional<bool> With = evaluateCondition(Test, [&](StringRef Name) {
    Names.push_back(Name);
    return MacroValue{true, 1};
  });
  const std::optional<bool> Without =
      evaluateCondition(Test, [](StringRef) { return MacroValue{false, 0}; });
  return !Names.empty() && llvm::all_equal(Names) && With == Result &&
                 Without == !Result
             ? Names.front()
             : "";
}

StringRef macroRequiredBy(const Directive &Test) {
  return soleMacroOf(Test, true);
}

bool guardsDefinition(const Directive &Test) {
  // An #endif follows every test, so there is a next directive.
  const Directive &Next = *std::next(&Test);
  return Next.Keyword == "define" && !Next.Operands.empty() &&
         soleMacroOf(Test, false) == Next.Operands.front().Text;
}

Nest Nesting::around(FileID File, unsigned Offset) {
  Nest Found;
  for (const Conditional &Each : llvm::reverse(Tokens.of(File).Conditionals))
    for (const auto [Index, Test] : llvm::enumerate(Each.Branches))
      if (Test->Offset < Offset && Offset < Each.endOfBranch(Index) &&
          (Index > 0 || !guardsDefinition(*Test)))
        Found.push_back(
            {ArrayRef(Each.Branches).take_front(Index + 1),
             Each.endOfBranch(Index),
             Sources.getComposedLoc(File, Each.Branches[0]->Offset)});
  return Found;
}

bool isDeadCode(const Nest &Around) {
  return !llvm::all_of(Around, [](const IfBranch &Each) {
    return Each.isOpen([](StringRef Name) {
      return Name == "false" || Name == "true"
                 ? MacroValue{false, Name == "true"}
                 : MacroValue{};
    });
  });
}

} // namespace clang::tidy::gpu
