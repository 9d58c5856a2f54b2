// Words the fix of a kernel, in the same way for every check.
#include "checks/GpuCheck.h"
#include "checks/fixes/hoisting/Hoisting.h"

namespace clang::tidy::gpu {

void GpuCheck::reportWithFix(
    const KernelFix *Fix, SourceLocation Loc,
    llvm::function_ref<void(ArrayRef<FixItHint>)> Word) {
  if (!Fix)
    return Word({});
  if (const std::optional<Refusal> Refused =
          refusalByOtherFiles(Fix->Inquiries, Loc)) {
    Word({});
    return noteRefusal(*Refused);
  }
  Word(Fix->Refused ? std::vector<FixItHint>() : shareOf(Fix->Edits, Loc));
  for (const auto &[Pointer, At] : Fix->Unjudged)
    note(At, "'%0'%1: it is not seen whether it leads to memory that the "
             "device can reach")
        << Pointer << StaysUnjudged;
  if (Fix->Refused)
    noteRefusal(*Fix->Refused);
  if (Fix->Awaited && Listener)
    Listener->Provisional.push_back(
        {Name, inFile(Loc), {Proviso::Effect::Allows, Fix->Awaited}});
  if (Fix->isUsual())
    note(Fix->Loc, "%0") << Fix->Advice << shareOf(Fix->Edits, Loc);
}

} // namespace clang::tidy::gpu
