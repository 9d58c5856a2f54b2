#include "checks/analysis/kernels/FunctionLaunches.h"

namespace clang::tidy::gpu {

static const FunctionDecl *functionNamedBy(const Expr *E) {
  E = E ? E->IgnoreParenCasts() : nullptr;
  if (const auto *Address = dyn_cast_or_null<UnaryOperator>(E))
    E = Address->getSubExpr()->IgnoreParenCasts();
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(E);
  return Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
}

/// The variables in `void *arguments[] = {&a, &b}`.
static SmallVector<const Expr *> addressedArguments(const Expr *Array) {
  const VarDecl *Variable =
      Array ? variableOf(Array->IgnoreParenCasts()) : nullptr;
  const auto *List = dyn_cast_or_null<InitListExpr>(
      Variable ? bare(Variable->getInit()) : nullptr);
  SmallVector<const Expr *> Arguments;
  for (const Expr *Each : List ? List->inits() : ArrayRef<Expr *>()) {
    const auto *Address = dyn_cast<UnaryOperator>(Each->IgnoreParenCasts());
    if (!Address || Address->getOpcode() != UO_AddrOf)
      break;
    Arguments.push_back(Address->getSubExpr());
  }
  return Arguments;
}

SmallVector<const Expr *> argumentsPassedOn(const Call &C,
                                            const Launcher &Rule) {
  return Rule.ArgumentArray ? addressedArguments(C.argument(Rule.ArgumentArray))
                            : SmallVector<const Expr *>(C.Arguments.drop_front(
                                  Rule.Kernel.value_or(0) + 1));
}

static SmallVector<FunctionLaunch, 1> launchesByWrapper(Unit &U,
                                                        const Call &C) {
  SmallVector<FunctionLaunch, 1> Found;
  for (const Call *Caller : U.Code.callersOf(*C.In)) {
    const auto Given = [&](const Expr *E) {
      const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(variableOf(E));
      const Expr *Argument =
          Parameter && U.Code.declarerOf(Parameter) == C.In
              ? Caller->argument(Parameter->getFunctionScopeIndex())
              : nullptr;
      return Argument ? Site{Argument, Caller->In} : Site{E, C.In};
    };
    if (const FunctionDecl *Function = functionNamedBy(Given(C.Object).Node))
      Found.push_back({Function,
                       llvm::to_vector<1>(llvm::map_range(C.Arguments, Given)),
                       {Caller}});
  }
  return Found;
}

SmallVector<FunctionLaunch, 1> functionsLaunchedBy(Unit &U, const Call &C) {
  if (!C.named())
    return C.In->IsTemplate ? SmallVector<FunctionLaunch, 1>()
                            : launchesByWrapper(U, C);
  FunctionLaunch Made{C.named()};
  SmallVector<const Expr *> Arguments(C.Arguments);
  if (const Launcher *Rule = U.Name.of(C.named()).Launches) {
    Made.Function = functionNamedBy(C.argument(Rule->Kernel));
    if (!Made.Function)
      return {};
    Arguments = argumentsPassedOn(C, *Rule);
  }
  for (const Expr *Each : Arguments)
    Made.Arguments.push_back({Each, C.In});
  return {Made};
}

} // namespace clang::tidy::gpu
