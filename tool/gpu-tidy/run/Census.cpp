#include "tool/gpu-tidy/run/Census.h"
#include "checks/analysis/bugs/BuildNeeds.h"
#include "tool/gpu-tidy/run/Messages.h"
#include "tool/gpu-tidy/run/Offload.h"
#include "tool/gpu-tidy/run/branches/KernelWords.h"

namespace clang::tidy::gpu {

std::set<Place> kernelsSeen(Analysis &A) {
  MessageMaker Places(A.U.Sources);
  std::set<Place> Found;
  for (const Kernel &K : A.Where.kernels())
    if (K.Body && !K.Body->IsInSystemHeader)
      Found.insert(Places.placeOf(K.Body->location()));
  return Found;
}

std::vector<Verdict> verdictsOf(Analysis &A) {
  MessageMaker Places(A.U.Sources);
  std::vector<Verdict> Found;
  for (const auto &[Asked, Answer] : A.Asked.entries())
    if (Asked.first.isValid() && !A.U.Sources.isInSystemHeader(Asked.first))
      Found.push_back(
          {Places.placeOf(Asked.first), llvm::to_underlying(Asked.second),
           Answer.Reason,
           Answer.Cause.isValid() ? Places.placeOf(Answer.Cause) : Place(),
           Answer.IsUnreached,
           Asked.second == Question::Memory
               ? A.Across.inquiryAt(Usage::DeviceAccess, Asked.first)
           : Asked.second == Question::VirtualCall
               ? A.Across.inquiryAt(Usage::DeviceDispatch, Asked.first)
           : Asked.second == Question::IndirectCall
               ? A.Across.inquiryAt(Usage::DeviceCall, Asked.first)
               : 0});
  return Found;
}

std::set<Labelled> buildNeedsOf(Analysis &A) {
  std::set<Labelled> Needs;
  if (A.U.Context.getLangOpts().CUDA)
    return Needs;
  const auto Add = [&](ArrayRef<const Call *> Calls, StringRef Need) {
    if (!Calls.empty())
      Needs.insert({MessageMaker(A.U.Sources).placeOf(Calls.front()->NameLoc),
                    Need.str()});
  };
  Add(findCallsIntoOtherFiles(A),
      "relocatable device code (-rdc=true, "
      "-fgpu-rdc), to call a function of another file");
  Add(findRelaxedConstexprCalls(A),
      "nvcc's --expt-relaxed-constexpr, to call an "
      "unmarked constexpr function");
  return Needs;
}

LinesByFile routinesAround(ArrayRef<SourceLocation> Places, Unit &U) {
  std::set<std::pair<FileID, unsigned>> Sorted;
  for (const SourceLocation Loc : Places)
    Sorted.insert(U.Sources.getDecomposedLoc(Loc));
  LinesByFile Found;
  if (Sorted.empty())
    return Found;
  MessageMaker Messages(U.Sources);
  std::set<SourceLocation> Added;
  for (const Routine *R : U.Code.routines()) {
    if (R->Parent || R->IsInSystemHeader)
      continue;
    const CharSourceRange Range = U.Sources.getExpansionRange(R->range());
    const auto Next =
        Sorted.lower_bound(U.Sources.getDecomposedLoc(Range.getBegin()));
    if (Next != Sorted.end() &&
        *Next <= U.Sources.getDecomposedLoc(Range.getEnd()) &&
        Added.insert(Range.getBegin()).second) {
      const Place First = Messages.placeOf(Range.getBegin());
      Found[First.File].emplace_back(First.Line,
                                     Messages.placeOf(Range.getEnd()).Line);
    }
  }
  return Found;
}

bool spellsGpuCode(StringRef Text, const Libraries &Known) {
  const std::shared_ptr<const FileTokens> Lexed = tokensOfText(Text);
  const ArrayRef<RawToken> Tokens = Lexed->Tokens;
  const OffloadWords Offloads(Known, false);
  KernelWords Words(Known);
  Words.openNamespacesOf(Tokens);
  return llvm::any_of(Tokens, [&](const RawToken &T) {
    return (!T.InDirective && Words.signOf(T, Tokens) > GpuSign::Hint) ||
           !Offloads.modelAt(T, Tokens).empty();
  });
}

} // namespace clang::tidy::gpu
