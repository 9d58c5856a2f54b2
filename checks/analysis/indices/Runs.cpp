#include "checks/analysis/indices/Runs.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/indices/language/Interpreter.h"
#include "checks/analysis/indices/models/LibraryModels.h"
#include "checks/analysis/program/Errors.h"

namespace clang::tidy::gpu::indices {

static void
addRun(Analysis &A, Runs &Into,
       llvm::function_ref<void(Interpreter &, LibraryModels &)> Start) {
  auto Made = std::make_unique<Run>(A.U, A.Where, Into.Work);
  {
    Interpreter Core(*Made);
    LibraryModels Library(*Made, Core);
    Core.consult(Library);
    Start(Core, Library);
  }
  if (Made->Accesses.empty() && Made->Traces.empty())
    return;
  Made->Pool.clear();
  Into.All.push_back(std::move(Made));
}

Runs &runsOf(Analysis &A) {
  if (A.Indices)
    return *A.Indices;
  A.Indices = std::make_shared<Runs>(A);
  Runs &Made = *A.Indices;
  for (const Routine *Root : Made.Work.roots())
    if (!A.U.Code.isSuperseded(*Root) && !hasErrors(A.U, *Root))
      addRun(A, Made, [&](Interpreter &Core, LibraryModels &) {
        Core.runOnHost(*Root);
      });
  for (const Kernel &K : A.Where.kernels()) {
    if (!K.Body || Made.Work.Entered.contains(K.Body))
      continue;
    // Its sizes are then those of a set-up that it is not meant for.
    if (K.Body->Lambda && K.Body->Parent &&
        isUnderFalseConstant(A.U, {K.Body->Lambda, K.Body->Parent}))
      A.Asked.unjudged(Question::Threads, K.Body->location(),
                       "a constant keeps this build from launching it");
    else
      addRun(A, Made, [&](Interpreter &, LibraryModels &Library) {
        Library.runAlone(K);
      });
  }
  for (const auto &[Each, Why] : Made.Work.CutShort)
    if (!Each->IsInSystemHeader)
      A.Asked.unjudged(Question::CutShort, Each->location(), Why);
  return Made;
}

void Runs::forEachLaunch(llvm::function_ref<void(Run &, const Trace &)> Visit) {
  llvm::DenseSet<std::pair<const Routine *, const Routine *>> PassedThrough;
  for (const auto &Ran : All)
    for (const Trace &Each : Ran->Traces)
      if (!Each.IsVoid && !Each.Callers.empty())
        for (const Routine *Caller : ArrayRef(Each.Callers).drop_back())
          PassedThrough.insert({Each.Entered, Caller});
  for (const auto &Ran : All)
    for (const Trace &Each : Ran->Traces)
      if ((Each.Callers.empty() ||
           !PassedThrough.contains({Each.Entered, Each.Callers.back()})) &&
          !hasErrors(Ran->U, *Each.Of->Body))
        Visit(*Ran, Each);
}

void recordVerdict(Analysis &A, const Trace &Of,
                   const std::optional<Doubt> &Open) {
  const Routine &Body = *Of.Of->Body;
  if (Body.IsInSystemHeader)
    return;
  if (Open)
    A.Asked.unjudged(Question::Threads, Body.location(), Open->Reason,
                     Open->Loc, Body.IsTemplate);
  else
    A.Asked.judged(Question::Threads, Body.location());
}

} // namespace clang::tidy::gpu::indices
