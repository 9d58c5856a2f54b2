#include "checks/fixes/hoisting/Subjects.h"
#include "checks/analysis/bugs/Accesses.h"
#include "checks/analysis/bugs/Flaws.h"
#include "checks/analysis/bugs/HostCalls.h"
#include "checks/analysis/kernels/Captures.h"

namespace clang::tidy::gpu {

static void settleUses(Unit &U, SmallVectorImpl<ThisUse> &Uses) {
  llvm::DenseSet<SourceLocation> Instantiated;
  for (const ThisUse &Each : Uses)
    if (!Each.At.In->IsTemplate)
      Instantiated.insert(Each.Loc);
  llvm::erase_if(Uses, [&](const ThisUse &Each) {
    return Each.At.In->IsTemplate && Instantiated.contains(Each.Loc);
  });
  llvm::stable_sort(Uses, [&](const ThisUse &A, const ThisUse &B) {
    return U.isBefore(U.Sources.getFileLoc(A.Loc), U.Sources.getFileLoc(B.Loc));
  });
}

HoistSubject objectOfKernel(Unit &U, ArrayRef<const Routine *> Versions,
                            Span Statement) {
  auto &ByFunction =
      U.memo<std::map<const Routine *, SmallVector<ThisUse, 4>>>();
  HoistSubject Object;
  for (const Routine *Each :
       Statement.File.isValid() ? Versions : ArrayRef<const Routine *>()) {
    const auto [Entry, IsNew] = ByFunction.try_emplace(&Each->outermost());
    if (IsNew)
      Entry->second = thisUsesOf(U, Each->outermost());
    const auto FirstFrom = [&All = Entry->second, &U,
                            &Statement](unsigned Offset) {
      return llvm::partition_point(All, [&](const ThisUse &Used) {
        return U.isBefore(U.Sources.getFileLoc(Used.Loc),
                          Statement.locationOf(U, Offset));
      });
    };
    Object.Uses.append(FirstFrom(Statement.Begin), FirstFrom(Statement.End));
    constexpr size_t MaxEarlier = 64;
    llvm::append_range(
        Object.Earlier,
        ArrayRef<ThisUse>(Entry->second.begin(), FirstFrom(Statement.Begin))
            .take_back(MaxEarlier));
  }
  settleUses(U, Object.Uses);
  return Object;
}

bool leadsToHostMemory(Analysis &A, const Hop &Step) {
  if (Step.Is != Hop::Kind::Pointer)
    return true;
  const Origin Pointee = A.Origin.pointeeOnDevice(Step.From.Leaf, Space::Host);
  return Pointee.Memory == Space::Host || Pointee.MayBeHost;
}

static const NamedDecl *chainRootAt(Unit &U, Site At) {
  if (const auto *Member = dyn_cast<MemberExpr>(At.Node))
    return dyn_cast<VarDecl>(Member->getMemberDecl());
  if (const auto *Name = dyn_cast<DeclRefExpr>(At.Node))
    return dyn_cast<VarDecl>(Name->getDecl());
  return accessorOf(U.Code.callAt(At));
}

static bool needsStorage(Unit &U, const NamedDecl &Root, Site At) {
  const auto *Variable = dyn_cast<VarDecl>(&Root);
  return U.isCompiledFor(Space::Device, At.Node->getExprLoc()) &&
         !(Variable && Variable->hasGlobalStorage() &&
           isFoldedConstant(U, *Variable, At));
}

static bool hasOwnCopyCode(Unit &U, QualType Type) {
  const auto IsOwn = [&](const CXXMethodDecl *Special) {
    return Special && Special->isUserProvided() &&
           !(U.Sources.isInSystemHeader(Special->getLocation()) &&
             U.Name.of(Special).Library);
  };
  const auto HasOwn = [&](QualType Each) {
    const CXXRecordDecl *Class = recordOf(Each);
    return Class && Class->hasDefinition() &&
           (IsOwn(Class->getDestructor()) ||
            llvm::any_of(Class->ctors(), [&](const CXXConstructorDecl *Made) {
              return Made->isCopyOrMoveConstructor() && IsOwn(Made);
            }));
  };
  // A smart pointer's copy leaves its object alone.
  return anyPartOf(U, Type, [&](QualType Part) {
    const CXXRecordDecl *Class = recordOf(Part);
    return Class && (canBeDereferenced(Class) ? HasOwn(Part)
                                              : anyTypeWithin(Part, HasOwn));
  });
}

static bool readsHost(Analysis &A, const Kernel &K, const NamedDecl &Root,
                      Site At) {
  Unit &U = A.U;
  if (U.Sources.isInSystemHeader(Root.getLocation()) ||
      !needsStorage(U, Root, At))
    return false;
  const auto *Variable = dyn_cast<VarDecl>(&Root);
  if (!Variable)
    return Sides::needsMarkers(&K) && hostOnlyCalleeOf(A, *U.Code.callAt(At));
  const Routine *Declarer = U.Code.declarerOf(Variable);
  const QualType Type = Variable->getType().getNonReferenceType();
  if (A.deviceReadsHostMemory() || Variable->getTLSKind() ||
      (Declarer && A.Where.runsOnDevice(*Declarer)))
    return false;
  if (Variable->hasGlobalStorage())
    return (Sides::needsMarkers(&K) || !Type.isConstQualified()) &&
           A.Origin.storageOf(At, Space::Device).Memory == Space::Host;
  // The kernel would no longer copy the local, which must go unnoticed. A
  // reference to a global is not captured at all.
  const auto *Name = dyn_cast<DeclRefExpr>(At.Node);
  if (!Name || Name->isNonOdrUse() ||
      !(Type->isPointerType() || (recordOf(Type) && !hasOwnCopyCode(U, Type))))
    return false;
  if (recordOf(Type) && !recordOf(Type)->isInStdNamespace() &&
      !U.Name.ofType(Type).Library &&
      !capturesByReference(*K.Body, *Variable) && FlawFinder(U).find(Type))
    return true;
  bool LeadsToHost = false;
  chainFrom(U, At, [&](const Hop &First) {
    LeadsToHost = First.Is != Hop::Kind::Call && leadsToHostMemory(A, First);
    return false;
  });
  return LeadsToHost;
}

SmallVector<HoistSubject, 0> hostReadsOf(Analysis &A, const Kernel &K,
                                         ArrayRef<const Routine *> Versions) {
  Unit &U = A.U;
  // By location, which the instantiations of a template have in common.
  llvm::MapVector<SourceLocation, HoistSubject> ByRoot;
  const auto ForEachRoot = [&](const Routine &Whole, auto Visit) {
    Whole.forEachWithin([&](const Routine &In) {
      for (const Expr *E : In.Expressions)
        if (const NamedDecl *Root = chainRootAt(U, {E, &In}))
          Visit(*Root, Root->getCanonicalDecl()->getLocation(), Site{E, &In});
    });
  };
  for (const Routine *Each : Versions)
    if (!U.Code.isSuperseded(*Each))
      ForEachRoot(*Each,
                  [&](const NamedDecl &Root, SourceLocation Key, Site At) {
                    if (!ByRoot.contains(Key) && readsHost(A, K, Root, At))
                      ByRoot[Key].Root = &Root;
                  });
  if (ByRoot.empty())
    return {};
  for (const Routine *Each : Versions)
    ForEachRoot(Each->outermost(), [&](const NamedDecl &Root,
                                       SourceLocation Key, Site At) {
      if (const auto Found = ByRoot.find(Key); Found != ByRoot.end())
        Found->second.Uses.push_back(
            {At, At.Node->getExprLoc(), &Root, needsStorage(U, Root, At)});
    });

  // `Law::gain` may be another variable in each instantiation.
  const bool HasTemplate = llvm::any_of(
      Versions, [](const Routine *Each) { return Each->IsTemplate; });
  SmallVector<HoistSubject, 0> Found;
  for (HoistSubject &Subject : llvm::make_second_range(ByRoot)) {
    llvm::DenseSet<SourceLocation> InTemplate;
    for (const ThisUse &Each : Subject.Uses)
      if (Each.At.In->IsTemplate)
        InTemplate.insert(Each.Loc);
    if (HasTemplate && llvm::any_of(Subject.Uses, [&](const ThisUse &Each) {
          return !InTemplate.contains(Each.Loc);
        }))
      continue;
    settleUses(U, Subject.Uses);
    Found.push_back(std::move(Subject));
  }
  return Found;
}

} // namespace clang::tidy::gpu
