#include "checks/analysis/source/Words.h"
#include "checks/analysis/source/Condition.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

/// Whether a body follows the parentheses that \p Rest starts with, as in
/// `(int n) const {`.
static bool startsDefinition(ArrayRef<RawToken> Rest) {
  int Depth = 0;
  while (!Rest.empty() && (Depth > 0 || Rest.front().is(tok::l_paren))) {
    if (Rest.front().is(tok::semi))
      return false;
    Depth += Rest.front().is(tok::l_paren) - Rest.front().is(tok::r_paren);
    Rest = Rest.drop_front();
  }
  Rest = Rest.drop_while([](const RawToken &T) {
    return llvm::is_contained({"const", "noexcept", "override", "final"},
                              T.Text);
  });
  return !Rest.empty() &&
         (Rest.front().is(tok::l_brace) || Rest.front().is(tok::colon) ||
          (Rest.size() > 2 && Rest.front().is(tok::arrow) &&
           !Rest[2].is(tok::l_paren) && !Rest[2].is(tok::semi)));
}

/// The `Grid` of `Grid<T>::` or `Grid::~`, at the end of \p Before.
static StringRef qualifierIn(ArrayRef<RawToken> Before) {
  if (!Before.empty() && Before.back().is(tok::tilde))
    Before = Before.drop_back();
  if (Before.empty() || !Before.back().is(tok::coloncolon))
    return {};
  int Depth = 0;
  for (const RawToken &T : llvm::reverse(Before.drop_back())) {
    if (Depth == 0 && !T.is(tok::greater) && !T.is(tok::greatergreater))
      return T.Text;
    Depth +=
        T.is(tok::greater) + 2 * T.is(tok::greatergreater) - T.is(tok::less);
  }
  return {};
}

std::string includeWordOf(StringRef Header) {
  return ("#" + llvm::sys::path::stem(Header)).str();
}

/// \p Rest follows the `include` of a directive.
static StringRef includedBy(ArrayRef<RawToken> Rest) {
  Rest = Rest.take_until([](const RawToken &T) { return T.StartsLine; });
  return Rest.empty() ? ""
                      : StringRef(Rest.front().Text.begin(),
                                  Rest.back().endOffset() - Rest.front().Offset)
                            .trim("\"<>");
}

void addWordsOf(ArrayRef<RawToken> Text, llvm::StringSet<> &Words) {
  for (const auto [Index, T] : llvm::enumerate(Text)) {
    if (!T.isIdentifier())
      continue;
    Words.insert(T.Text);
    ArrayRef<RawToken> Rest = Text.drop_front(Index + 1);
    if (T.InDirective && T.Text == "include")
      Words.insert(includeWordOf(includedBy(Rest)));
    if (T.Text == "operator")
      Rest = Rest.drop_until(
          [](const RawToken &Each) { return Each.is(tok::l_paren); });
    if (Rest.empty() || !Rest.front().is(tok::l_paren) ||
        (T.Text != "new" && !startsDefinition(Rest)))
      continue;
    Words.insert((T.Text + "(").str());
    if (const StringRef Class = qualifierIn(Text.take_front(Index));
        !Class.empty()) {
      Words.insert((Class + "::").str());
      Words.insert((Class + "::" + T.Text + "(").str());
    }
  }
}

llvm::StringSet<> wordsOf(StringRef Text) {
  llvm::StringSet<> Words;
  addWordsOf(tokensOfText(Text)->Tokens, Words);
  return Words;
}

void addConditionalWordsOf(StringRef Text, llvm::StringSet<> &Words) {
  const std::shared_ptr<const FileTokens> File = tokensOfText(Text);
  for (const Conditional &Each : File->Conditionals)
    if (Each.Branches[0] != includeGuardOf(*File))
      addWordsOf(File->between(Each.Branches[0]->Offset, Each.EndOffset),
                 Words);
  for (const Directive &Each : File->Directives)
    if (Each.Keyword == "define")
      addWordsOf(Each.Operands, Words);
}

} // namespace clang::tidy::gpu
