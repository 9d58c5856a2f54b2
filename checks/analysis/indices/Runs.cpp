#include "checks/analysis/indices/Runs.h"
#include "checks/analysis/indices/language/Interpreter.h"
#include "checks/analysis/indices/models/LibraryModels.h"
#include "checks/analysis/program/Errors.h"

namespace clang::tidy::gpu::indices {

namespace {

struct Session {
  Session(Analysis &A, Plan &Work)
      : State(A.U, A.Where, Work), Core(State), Library(State, Core) {
    Core.consult(Library);
  }

  Run State;
  Interpreter Core;
  LibraryModels Library;
};

} // namespace

void forEachRun(Analysis &A, llvm::function_ref<void(Run &)> Visit) {
  Plan Work(A.U, A.Where);
  for (const Routine *Root : Work.roots()) {
    if (A.U.Code.isSuperseded(*Root) || hasErrors(A.U, *Root))
      continue;
    Session Each(A, Work);
    Each.Core.runOnHost(*Root);
    Visit(Each.State);
  }
  for (const Kernel &K : A.Where.kernels()) {
    if (!K.Body || Work.Entered.contains(K.Body))
      continue;
    Session Each(A, Work);
    Each.Library.runAlone(K);
    Visit(Each.State);
  }
  for (const Routine *Each : Work.CutShort)
    if (!Each->IsInSystemHeader)
      A.Asked.unjudged(Question::CutShort, Each->location(),
                       "it is too long for its indices to be followed");
}

} // namespace clang::tidy::gpu::indices
