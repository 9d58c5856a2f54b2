#include "checks/analysis/kernels/Callables.h"

namespace clang::tidy::gpu {
namespace {

constexpr unsigned MaxWrappers = 12;

/// A library's own sources and its miniapps write kernels in its namespace.
bool isLibraryClass(Unit &U, const CXXRecordDecl &Class) {
  const NameFacts &Facts = U.Name.of(&Class);
  if (!Facts.Library || U.Sources.isInSystemHeader(Class.getLocation()))
    return Facts.Library;
  return !Class.isLambda() &&
         (Facts.AsHandle || Facts.Owner || Facts.IsDeviceApi ||
          callOperatorsOf(&Class).empty());
}

class Resolver {
public:
  Resolver(Unit &U, ArrayRef<const Call *> Known) : U(U), Known(Known) {}

  void resolve(Site At) {
    const Expr *E = bare(At.Node);
    const QualType Type = knownTypeOf(E);
    const CXXRecordDecl *Class = recordOf(Type);
    if (Type.isNull() || (!Class && !Type->isDependentType()) ||
        (Class && callOperatorsOf(Class).empty() && !U.Name.of(Class).Library))
      return;
    const VarDecl *Variable = variableOf(E);
    const Routine *Declarer = Variable ? U.Code.declarerOf(Variable) : nullptr;
    const bool IsLibraryType = Class && isLibraryClass(U, *Class);
    if (!IsLibraryType && Declarer && !llvm::is_contained(Active, Variable) &&
        Active.size() < MaxWrappers) {
      const size_t Before = Found.size();
      Active.push_back(Variable);
      if (const auto *Parameter = dyn_cast<ParmVarDecl>(Variable))
        resolveParameter(*Parameter, *Declarer, Class);
      else if (Variable->hasInit() && (!Class || Class->isLambda()))
        resolve({Variable->getInit(), Declarer});
      Active.pop_back();
      if (Found.size() > Before)
        return;
    }
    if (IsLibraryType)
      addEmbedded(Type, At);
    else if (Class)
      Found.push_back({Class, At, Chain});
  }

  SmallVector<Callable, 1> Found;

private:
  void resolveParameter(const ParmVarDecl &Parameter, const Routine &Wrapper,
                        const CXXRecordDecl *Class) {
    ArrayRef<const Call *> Callers = U.Code.callersOf(Wrapper);
    if (Chain.size() < Known.size() &&
        llvm::is_contained(Callers, Known[Chain.size()]))
      Callers = Known.slice(Chain.size(), 1);
    const unsigned Index = Parameter.getFunctionScopeIndex();
    for (const Call *C : Callers) {
      if (!C->Callee &&
          C->Arguments.size() != Wrapper.Function->getNumParams() &&
          C->Candidates.size() > 1 && !Parameter.isParameterPack())
        continue;
      Chain.push_back(C);
      for (unsigned I = Index; I < C->Arguments.size(); ++I) {
        const CXXRecordDecl *Given =
            recordOf(knownTypeOf(bare(C->Arguments[I])));
        if (!Class || !Given || Given == Class)
          resolve({C->Arguments[I], C->In});
        if (!Parameter.isParameterPack())
          break;
      }
      Chain.pop_back();
    }
  }

  void addEmbedded(QualType Type, Site At) {
    const NameFacts &Facts = U.Name.ofType(Type);
    if (Facts.Owner && !Facts.AsHandle &&
        !callOperatorsOf(recordOf(Type)).empty())
      Found.push_back({recordOf(Type), At, Chain});
    if (Facts.Owner || Facts.AsHandle)
      return;
    anyTypeWithin(Type, [&](QualType Each) {
      const CXXRecordDecl *Class = Each->getAsCXXRecordDecl();
      if (Class && !isLibraryClass(U, *Class) &&
          (Class->isLambda() ||
           llvm::any_of(callOperatorsOf(Class), [&](const FunctionDecl *F) {
             return U.Marks.of(*F).forDevice();
           })))
        Found.push_back({Class, At, Chain, true});
      return false;
    });
  }

  Unit &U;
  ArrayRef<const Call *> Known;
  SmallVector<const Call *, 2> Chain;
  SmallVector<const VarDecl *, 4> Active;
};

} // namespace

SmallVector<Callable, 1> callablesOf(Unit &U, Site Argument,
                                     ArrayRef<const Call *> Callers) {
  Resolver Search(U, Callers);
  Search.resolve(Argument);
  return std::move(Search.Found);
}

/// The empty class of the user's that selects this overload, or null.
static const CXXRecordDecl *workTagOf(Unit &U, const FunctionDecl &Operator) {
  if (Operator.getNumParams() < 2)
    return nullptr;
  const CXXRecordDecl *Tag = recordOf(Operator.getParamDecl(0)->getType());
  return Tag && (!Tag->hasDefinition() || Tag->isEmpty()) &&
                 !U.Name.of(Tag).Library
             ? Tag
             : nullptr;
}

template <typename Predicate>
static void prefer(SmallVectorImpl<const FunctionDecl *> &Operators,
                   Predicate IsPreferred) {
  if (llvm::any_of(Operators, IsPreferred))
    llvm::erase_if(Operators, std::not_fn(IsPreferred));
}

SmallVector<const FunctionDecl *, 1>
launchedOperators(Unit &U, const Callable &Functor, const Call &Launch) {
  SmallVector<const FunctionDecl *, 1> Operators =
      callOperatorsOf(Functor.Class);
  const auto IsRequested = [&](const CXXRecordDecl *Tag) {
    return Tag && llvm::any_of(Launch.Arguments, [&](const Expr *Argument) {
             const QualType Policy = knownTypeOf(Argument);
             return U.Name.ofType(Policy).Library &&
                    anyTypeWithin(Policy, [&](QualType Each) {
                      const CXXRecordDecl *Given = recordOf(Each);
                      return Given && (Given == Tag ||
                                       (Tag->isDependentContext() &&
                                        Given->getName() == Tag->getName()));
                    });
           });
  };
  prefer(Operators,
         [&](const FunctionDecl *F) { return IsRequested(workTagOf(U, *F)); });
  prefer(Operators, [&](const FunctionDecl *F) { return !workTagOf(U, *F); });
  prefer(Operators,
         [&](const FunctionDecl *F) { return U.Marks.of(*F).forDevice(); });
  return Operators;
}

/// Tells a reduction's own methods from others of the same name.
static bool takesResultOf(const FunctionDecl &Method,
                          const FunctionDecl &Operator) {
  if (Method.param_empty() || Operator.getNumParams() < 2)
    return false;
  const QualType Result = Operator.parameters().back()->getType();
  const QualType Taken = Method.getParamDecl(0)->getType();
  return Result->isReferenceType() && Taken->isReferenceType() &&
         !Taken->getPointeeType().isConstQualified() &&
         Method.getASTContext().hasSameUnqualifiedType(Result->getPointeeType(),
                                                       Taken->getPointeeType());
}

SmallVector<const FunctionDecl *, 2>
entriesOfFunctor(Unit &U, const Callable &Functor, const Call &C) {
  SmallVector<const FunctionDecl *, 2> Entries(
      launchedOperators(U, Functor, C));
  if (const Description *Library = U.Name.of(C.named()).LauncherLibrary;
      Library && !Entries.empty())
    for (const std::string &Name : Library->FunctorMethods)
      for (const NamedDecl *Member :
           lookUpMember(Functor.Class, &U.Context.Idents.get(Name)))
        if (const FunctionDecl *Method = Member->getAsFunction();
            Method && (U.Marks.of(*Method).forDevice() ||
                       takesResultOf(*Method, *Entries.front())))
          Entries.push_back(Method);
  SmallVector<const FunctionDecl *, 2> Instantiated;
  for (const FunctionDecl *Entry : Entries) {
    const size_t Before = Instantiated.size();
    if (const auto *Template = Entry->getDescribedFunctionTemplate())
      llvm::copy_if(Template->specializations(),
                    std::back_inserter(Instantiated),
                    [](const FunctionDecl *F) { return F->hasBody(); });
    if (Instantiated.size() == Before)
      Instantiated.push_back(Entry);
  }
  return Instantiated;
}

} // namespace clang::tidy::gpu
