#include "checks/analysis/program/Bodies.h"

namespace clang::tidy::gpu {

static std::function<void(FunctionDecl &)> &lateInstantiator() {
  static thread_local std::function<void(FunctionDecl &)> Instantiate;
  return Instantiate;
}

void setLateInstantiator(std::function<void(FunctionDecl &)> Instantiate) {
  lateInstantiator() = std::move(Instantiate);
}

const FunctionDecl *bodyOwner(const FunctionDecl &Function) {
  const FunctionDecl *Definition = nullptr;
  if (Function.hasBody(Definition))
    return Definition;
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  if (!Pattern || !Pattern->hasBody(Definition))
    return nullptr;
  const bool IsPutOff = Function.instantiationIsPending() &&
                        lateInstantiator() &&
                        Function.isImplicitlyInstantiable();
  return IsPutOff ? &Function : Definition;
}

const FunctionDecl *loadedBodyOwner(const FunctionDecl &Function) {
  if (bodyOwner(Function) == &Function && !Function.hasBody())
    lateInstantiator()(const_cast<FunctionDecl &>(Function));
  return bodyOwner(Function);
}

} // namespace clang::tidy::gpu
