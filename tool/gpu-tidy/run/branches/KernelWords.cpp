#include "tool/gpu-tidy/run/branches/KernelWords.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

ArrayRef<RawToken> afterKernel(ArrayRef<RawToken> Rest) {
  for (int Depth = 0; !Rest.empty();) {
    // What follows may be another branch's kernel.
    if (Depth <= 0 && Rest.front().InDirective &&
        Rest.front().Text.starts_with("el"))
      break;
    const RawToken &T = takeFirst(Rest);
    Depth += T.is(tok::l_brace) - T.is(tok::r_brace);
    if (Depth <= 0 && (T.is(tok::semi) || T.is(tok::r_brace)))
      break;
  }
  return Rest;
}

static ArrayRef<RawToken> tokensAfter(const RawToken &Word,
                                      ArrayRef<RawToken> Text) {
  return Text.drop_front(&Word - Text.begin() + 1);
}

/// Outside CUDA it is two tokens. `operator<<<T>` has them too.
static bool opensLaunch(const RawToken &Word, ArrayRef<RawToken> Text) {
  const ArrayRef<RawToken> Rest = tokensAfter(Word, Text);
  return (Word.is(tok::lesslessless) ||
          (Word.is(tok::lessless) && !Rest.empty() &&
           Rest.front().is(tok::less))) &&
         &Word != Text.begin() && std::prev(&Word)->Text != "operator";
}

static bool hasBodyNext(ArrayRef<RawToken> Rest) {
  Rest = Rest.drop_until(
      [](const RawToken &T) { return T.is(tok::semi) || T.is(tok::l_brace); });
  return !Rest.empty() && Rest.front().is(tok::l_brace);
}

const KernelWords::Meaning &KernelWords::meaningOf(StringRef Word) {
  Meaning &Means = Words[Word];
  if (!std::exchange(Means.IsLookedUp, true))
    for (const MacroFacts &Facts :
         {Known.lookUpMacro(Word), Own ? Own(Word) : MacroFacts()}) {
      Means.StartsKernel |= Facts.StartsKernel || Facts.Loop;
      Means.Marks |= Facts.Marks != Space::None;
    }
  return Means;
}

bool KernelWords::isLauncher(ArrayRef<RawToken> UpToName) const {
  std::string Name = takeLast(UpToName).Text.str();
  while (UpToName.size() >= 2 && UpToName.back().is(tok::coloncolon) &&
         UpToName.drop_back().back().isIdentifier()) {
    UpToName = UpToName.drop_back();
    Name.insert(0, takeLast(UpToName).Text.str() + "::");
  }
  if (!UpToName.empty() &&
      (UpToName.back().is(tok::period) || UpToName.back().is(tok::arrow)))
    return false;
  return llvm::any_of(Prefixes, [&](const std::string &Prefix) {
    const Launcher *Rule = Known.launcherNamed(Prefix + Name);
    return Rule && Rule->Where != Launcher::Placement::Host;
  });
}

GpuSign KernelWords::signOf(const RawToken &Word, ArrayRef<RawToken> Text) {
  const ArrayRef<RawToken> Rest = tokensAfter(Word, Text);
  if (!Word.isIdentifier()) {
    if (opensLaunch(Word, Text))
      return GpuSign::Kernel;
    return Word.is(tok::l_square) && !Rest.empty() &&
                   Rest.front().is(tok::equal)
               ? GpuSign::Hint
               : GpuSign::None;
  }
  const Meaning &Means = meaningOf(Word.Text);
  const bool FollowsCaptures =
      &Word != Text.begin() && std::prev(&Word)->is(tok::r_square);
  const bool IsCalled = !Rest.empty() && (Rest.front().is(tok::l_paren) ||
                                          Rest.front().is(tok::less));
  if (Means.StartsKernel || (Means.Marks && FollowsCaptures) ||
      (IsCalled && (Means.Launches || isLauncher(Text.drop_back(Rest.size())))))
    return GpuSign::Kernel;
  if (Means.Marks && hasBodyNext(Rest))
    return GpuSign::DeviceCode;
  return Means.IsHint ? GpuSign::Hint : GpuSign::None;
}

bool KernelWords::needsGpuLanguage(const RawToken &Word,
                                   ArrayRef<RawToken> Text) {
  if (!Word.isIdentifier())
    return opensLaunch(Word, Text);
  // A project may define __device__ away for its CPU builds.
  return Word.Text.starts_with("__") &&
         Known.lookUpMacro(Word.Text).Marks != Space::None &&
         (&Word == Text.begin() || !std::prev(&Word)->InDirective ||
          !llvm::is_contained(
              {"define", "undef", "ifdef", "ifndef", "(", "defined"},
              std::prev(&Word)->Text));
}

void KernelWords::open(StringRef Namespace) {
  const std::string Prefix = Namespace.str() + "::";
  if (!llvm::is_contained(Prefixes, Prefix) && Known.lookUpName(Prefix).Library)
    Prefixes.push_back(Prefix);
}

void KernelWords::openNamespacesOf(ArrayRef<RawToken> Text) {
  for (; Text.size() >= 2; Text = Text.drop_front())
    if (Text.front().Text == "namespace" ||
        (Text.front().Text == "using" && Text.size() > 2 &&
         Text[2].is(tok::coloncolon)))
      open(Text[1].Text);
}

} // namespace clang::tidy::gpu
