#include "checks/analysis/kernels/spelling/HiddenAliases.h"

namespace clang::tidy::gpu {

/// Each qualified name is one word. Punctuation is dropped.
static SmallVector<std::string, 4> wordsOf(ArrayRef<RawToken> Statement) {
  SmallVector<std::string, 4> Words;
  bool IsQualified = false;
  for (const RawToken &T : Statement) {
    if (T.isIdentifier() && IsQualified)
      Words.back() += ("::" + T.Text).str();
    else if (T.isIdentifier())
      Words.push_back(T.Text.str());
    IsQualified = T.is(tok::coloncolon) && &T != Statement.begin() &&
                  std::prev(&T)->isIdentifier();
  }
  return Words;
}

bool isDeviceSpaceOnGpu(Unit &U, const NamedDecl &Alias) {
  if (!isa<TypedefNameDecl>(Alias))
    return false;
  const auto IsDeviceSpace = [&](StringRef Word) {
    return U.Name.ofText(Word).NamesSpace == Space::Device;
  };
  bool IsDeclared = false;
  ArrayRef<RawToken> Rest = U.Branches.replacementOf(Alias.getLocation());
  while (!Rest.empty()) {
    const ArrayRef<RawToken> Statement = Rest.take_until(
        [](const RawToken &T) { return T.is(tok::semi) || T.InDirective; });
    Rest = Rest.drop_front(std::min(Statement.size() + 1, Rest.size()));
    const SmallVector<std::string, 4> Words = wordsOf(Statement);
    if (!llvm::is_contained(Words, Alias.getName()))
      continue;
    // A keyword or a macro, the alias and the space. More could hide anything.
    if (Words.size() != 3 || llvm::none_of(Words, IsDeviceSpace))
      return false;
    IsDeclared = true;
  }
  return IsDeclared;
}

} // namespace clang::tidy::gpu
