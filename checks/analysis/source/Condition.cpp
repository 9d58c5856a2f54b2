#include "checks/analysis/source/Condition.h"
#include "checks/support/LLVMVersions.h"
#include "clang/Basic/OperatorPrecedence.h"

namespace clang::tidy::gpu {
namespace {

using Value = std::optional<int64_t>;

Value apply(tok::TokenKind Operator, Value Left, Value Right) {
  if (Operator == tok::ampamp && (Left == 0 || Right == 0))
    return 0;
  if (Operator == tok::pipepipe && (Left.value_or(0) || Right.value_or(0)))
    return 1;
  if (!Left || !Right)
    return std::nullopt;
  switch (Operator) {
  case tok::ampamp:
    return 1;
  case tok::pipepipe:
    return 0;
  case tok::equalequal:
    return *Left == *Right;
  case tok::exclaimequal:
    return *Left != *Right;
  case tok::less:
    return *Left < *Right;
  case tok::lessequal:
    return *Left <= *Right;
  case tok::greater:
    return *Left > *Right;
  case tok::greaterequal:
    return *Left >= *Right;
  default:
    return std::nullopt;
  }
}

class Evaluator {
public:
  Evaluator(ArrayRef<RawToken> Tokens,
            llvm::function_ref<MacroValue(StringRef)> ValueOf)
      : Rest(Tokens), ValueOf(ValueOf) {}

  Value expression(prec::Level Above = prec::Unknown) {
    Value Left = operand();
    while (!Rest.empty()) {
      const tok::TokenKind Operator = Rest.front().Kind;
      const prec::Level Level = getBinOpPrecedence(Operator, true, true);
      if (Level <= Above)
        break;
      take();
      Left = apply(Operator, Left, expression(Level));
    }
    return Left;
  }

private:
  StringRef take() { return Rest.empty() ? "" : takeFirst(Rest).Text; }

  bool skip(tok::TokenKind Kind) {
    return !Rest.empty() && Rest.front().is(Kind) && !take().empty();
  }

  Value operand() {
    if (skip(tok::exclaim))
      return apply(tok::equalequal, operand(), 0);
    if (skip(tok::l_paren)) {
      const Value Inner = expression();
      return skip(tok::r_paren) ? Inner : std::nullopt;
    }
    const StringRef Word = take();
    if (Word == "defined") {
      const bool Parenthesised = skip(tok::l_paren);
      const Value Defined = ValueOf(take()).Defined;
      return !Parenthesised || skip(tok::r_paren) ? Defined : std::nullopt;
    }
    if (skip(tok::l_paren)) {
      for (int Depth = 1; Depth > 0 && !Rest.empty(); take())
        Depth += Rest.front().is(tok::l_paren) - Rest.front().is(tok::r_paren);
      return std::nullopt;
    }
    int64_t Number = 0;
    if (!Word.rtrim("uUlL").getAsInteger(0, Number))
      return Number;
    return ValueOf(Word).Number;
  }

  ArrayRef<RawToken> Rest;
  llvm::function_ref<MacroValue(StringRef)> ValueOf;
};

} // namespace

const Directive *includeGuardOf(const FileTokens &File) {
  const ArrayRef<Directive> Directives = File.Directives;
  const auto *First = llvm::find_if(
      Directives, [](const Directive &D) { return D.Keyword != "pragma"; });
  const bool IsGuard =
      Directives.end() - First > 2 && First->Keyword.starts_with("if") &&
      First[1].Keyword == "define" && !First[1].Operands.empty() &&
      llvm::any_of(First->Operands, [&](const RawToken &T) {
        return T.Text == First[1].Operands.front().Text;
      });
  return IsGuard ? First : nullptr;
}

std::optional<bool>
evaluateCondition(const Directive &Branch,
                  llvm::function_ref<MacroValue(StringRef)> ValueOf) {
  if (Branch.Keyword == "else")
    return true;
  if (Branch.Operands.empty())
    return std::nullopt;
  Value Result;
  if (Branch.Keyword.ends_with("def")) {
    Result = ValueOf(Branch.Operands.front().Text).Defined;
    if (Branch.Keyword.ends_with("ndef"))
      Result = apply(tok::equalequal, Result, 0);
  } else {
    Result = Evaluator(Branch.Operands, ValueOf).expression();
  }
  return Result ? std::optional(*Result != 0) : std::nullopt;
}

} // namespace clang::tidy::gpu
