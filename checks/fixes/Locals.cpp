#include "checks/fixes/Locals.h"
#include "checks/fixes/Changes.h"
#include "checks/fixes/Naming.h"
#include "clang/AST/StmtCXX.h"

namespace clang::tidy::gpu {

/// Whether the span calls the user's code, other than to query or to launch.
static bool callsWithEffects(Unit &U, const Routine &In, Span During) {
  return llvm::any_of(In.Calls, [&](const Call *C) {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C->named());
    const bool IsQuery =
        Method && Method->isConst() && !Method->getParent()->isLambda();
    const bool Launches = llvm::any_of(C->Arguments, [](const Expr *Each) {
      return isa_and_nonnull<LambdaExpr>(bare(Each));
    });
    return During.contains(U, C->NameLoc) && !IsQuery && !Launches &&
           !(C->named() &&
             (C->named()->isTrivial() ||
              U.Sources.isInSystemHeader(C->named()->getLocation())));
  });
}

/// Whether a copy made at the start of \p Scope still equals the member when
/// the plan's kernel is launched.
bool Locals::staysValid(const Hoist &H, const HoistPlan &Plan,
                        const Routine &Home, Span Scope) {
  if (Plan.Place.In != &Home || Scope.File != Plan.Place.Statement.File ||
      !Scope.contains(Plan.Place.Statement.Begin))
    return false;
  Span Between{Scope.File, Scope.Begin, Plan.Place.UntilLaunch.End};
  // A loop around the kernel alone, or a jump, brings later changes in between.
  for (const Stmt *S = Plan.kernel().node(); S; S = U.Code.parentOf(S, Home))
    if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S) &&
        Scope.contains(U, S->getBeginLoc()))
      Between.End =
          std::max(Between.End, Span::covering(U, S->getSourceRange()).End);
  if (!plainSpellingsOf(U, "goto", Scope).empty())
    Between.End = Scope.End;
  if (llvm::any_of(H.Copy.Reads, goesThroughReference) &&
      callsWithEffects(U, Home, Between))
    return false;
  return llvm::all_of(Plan.Bug->Instances, [&](const Kernel *K) {
    return llvm::none_of(H.Copy.Reads, [&](const Path &Read) {
      return findChange(U, K->Body->outermost(), Between, Read).isValid();
    });
  });
}

/// A copy under one #if cannot serve a kernel under another.
static bool sharesConditionals(Unit &U, Span Between) {
  int Depth = 0;
  for (const Directive &D : U.Tokens.of(Between.File).Directives) {
    if (!Between.contains(D.Offset))
      continue;
    if (Depth == 0 && (D.Keyword == "endif" || D.Keyword.starts_with("el")))
      return false;
    Depth += D.Keyword.starts_with("if") - (D.Keyword == "endif");
  }
  return true;
}

std::optional<Local> Locals::findEarlierFix(const Hoist &H,
                                            const HoistPlan &Plan) {
  for (const Declared &Earlier : llvm::reverse(All)) {
    const Slot &Place = Earlier.By->Place;
    if (Earlier.For->Copy.key() == H.Copy.key() &&
        (!H.MustKeepName || Earlier.Name == H.Copy.Chain.back()->getName()) &&
        (Place.Statement == Plan.Place.Statement ||
         (staysValid(H, Plan, *Place.In, Place.Scope) &&
          sharesConditionals(U, {Place.Scope.File, Place.Scope.Begin,
                                 Plan.Place.Statement.Begin}))))
      return Local{Earlier.Name, "", Earlier.By};
  }
  return std::nullopt;
}

static bool isCopyOf(Unit &U, const VarDecl &Variable, const Routine &In,
                     const Hoist &H) {
  const Expr *Value = bare(Variable.getInit());
  const QualType Type = Variable.getType();
  if (!Value || !Variable.hasLocalStorage() ||
      isa<DecompositionDecl>(Variable) || Type.isVolatileQualified() ||
      !U.Context.hasSameUnqualifiedType(Type.getNonReferenceType(),
                                        H.Copy.Type))
    return false;
  const Span Initializer = Span::covering(U, Value->getSourceRange());
  return llvm::any_of(In.Expressions, [&](const Expr *E) {
    const auto Access = asMemberAccess(*E, In.Class);
    if (!Access || !Initializer.contains(U, E->getExprLoc()) ||
        (Access->Base && !isa<CXXThisExpr>(bare(Access->Base))))
      return false;
    const auto Chain = chainFrom(U, {E, &In});
    const auto *Copy = std::get_if<MemberCopy>(&Chain);
    return Copy && Copy->Leaf.Node == Value && Copy->key() == H.Copy.key();
  });
}

/// The declarations of the blocks around \p Inner, each with its block.
static SmallVector<std::pair<const DeclStmt *, const CompoundStmt *>>
declarationsAround(Unit &U, const Stmt *Inner, const Routine &In) {
  SmallVector<std::pair<const DeclStmt *, const CompoundStmt *>> Found;
  for (const Stmt *S = Inner; S; S = U.Code.parentOf(S, In))
    if (const auto *Block = dyn_cast<CompoundStmt>(S))
      for (const Stmt *Each : Block->body())
        if (const auto *Declarations = dyn_cast<DeclStmt>(Each))
          Found.push_back({Declarations, Block});
  return Found;
}

/// Any spelling of the name that is no use of it may be a variable hiding it.
static bool isVisibleThroughout(Unit &U, const VarDecl &Variable, Span Text) {
  return llvm::all_of(
      plainSpellingsOf(U, Variable.getName(), Text), [&](const Span &Spelled) {
        return llvm::any_of(U.Code.usesOf(&Variable), [&](Site At) {
          return Spelled.contains(U, At.Node->getExprLoc());
        });
      });
}

std::optional<Local> Locals::findUsersCopy(const Hoist &H,
                                           const HoistPlan &Plan) {
  const Routine &In = *Plan.Place.In;
  if (H.MustKeepName)
    return std::nullopt;
  const unsigned KernelEnd = Span::covering(U, Plan.kernel().range()).End;
  const FunctionDecl *Function = In.outermost().Function;
  const bool TypesMayVary = Function && Function->isTemplateInstantiation();
  for (const auto &[Declarations, Block] :
       declarationsAround(U, Plan.kernel().node(), In)) {
    Span Scope = Span::covering(U, Block->getSourceRange());
    Scope.Begin = Span::covering(U, Declarations->getSourceRange()).End;
    const Span Between{Scope.File, Scope.Begin, KernelEnd};
    for (const Decl *Each : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each);
          Variable &&
          (!TypesMayVary || Variable->getType()->getContainedAutoType()) &&
          isCopyOf(U, *Variable, In, H) &&
          isVisibleThroughout(U, *Variable, Between) &&
          llvm::none_of(U.Code.usesOf(Variable),
                        [&](Site At) { return U.useOf(At).mayWrite(); }) &&
          staysValid(H, Plan, In, Scope) && sharesConditionals(U, Between))
        return Local{Variable->getName().str()};
  }
  return std::nullopt;
}

/// Whether the host's use at \p Spelled needs more than a const copy gives.
static bool readsAsNonConst(Unit &U, const HoistPlan &Plan, Span Spelled) {
  const Routine &In = *Plan.Place.In;
  return llvm::any_of(In.Expressions, [&](const Expr *E) {
    if (!isa<CXXThisExpr>(E) || !Spelled.contains(U, E->getExprLoc()))
      return false;
    const Use Found = U.useOf({E, &In});
    return Found.mayWrite() || Found.ByAddress ||
           Found.How == Use::Kind::Aliased;
  });
}

/// A name in a template skips dependent bases, and may mean something else.
static bool meansAnotherEntity(Unit &U, const Routine &Function, Span Spelled) {
  bool Found = false;
  Function.forEachWithin([&](const Routine &In) {
    Found |= llvm::any_of(In.Expressions, [&](const Expr *E) {
      return isa<DeclRefExpr>(E) && Spelled.contains(U, E->getExprLoc());
    });
  });
  return Found;
}

/// A local may take the member's own name if all that it would hide are reads
/// of the same value, in this launch or in others that share the copy.
bool Locals::mayShadow(const Hoist &H, const HoistPlan &Plan) {
  const StringRef Name = H.Copy.Chain.back()->getName();
  const Span Scope = Plan.Place.Scope;
  return llvm::all_of(
      plainSpellingsOf(U, Name, Scope), [&](const Span &Spelled) {
        return !isInDecltype(U, Spelled.File, Spelled.Begin) &&
               !meansAnotherEntity(U, Plan.kernel().outermost(), Spelled) &&
               llvm::any_of(Plans, [&](const HoistPlan &Other) {
                 const auto SameMember =
                     llvm::find_if(Other.Hoists, [&](const Hoist &Each) {
                       return Each.Copy.key() == H.Copy.key();
                     });
                 return SameMember != Other.Hoists.end() &&
                        Other.Place.Statement.contains(Spelled.Begin) &&
                        Other.Place.UntilLaunch.contains(Spelled.Begin) &&
                        !readsAsNonConst(U, Other, Spelled) &&
                        (&Other == &Plan ||
                         (staysValid(*SameMember, Other, *Plan.Place.In,
                                     Scope) &&
                          sharesConditionals(
                              U, {Scope.File, Scope.Begin, Spelled.Begin})));
               });
      });
}

bool Locals::isFree(StringRef Name, const Hoist &H, const HoistPlan &Plan) {
  const Routine &Function = Plan.kernel().outermost();
  const Span Scope = Plan.Place.Scope;
  const bool IsOwnName = H.Copy.Chain.size() == 1 && H.Copy.leafField() &&
                         H.Copy.Qualifier.empty() &&
                         Name == H.Copy.Chain.back()->getName();
  const bool IsTaken = llvm::any_of(All, [&](const Declared &Other) {
    return Other.Name == Name && Other.By->Place.Scope.contains(Scope.Begin);
  });
  if (IsTaken || isDeclaredName(U, Name, Function))
    return false;
  const Span OutsideKernel{
      Scope.File, H.MustKeepName ? Plan.Place.Statement.End : Scope.Begin,
      Scope.End};
  if (isNamedByMacro(U, Name, Function, OutsideKernel))
    return false;
  if (IsOwnName)
    return mayShadow(H, Plan);
  // A template parameter may not be redeclared, and is spelled before the
  // scope.
  return plainSpellingsOf(U, Name, Span::covering(U, Function.range())).empty();
}

std::string Locals::declare(StringRef Name, const Hoist &H,
                            const HoistPlan &Plan) {
  const MemberCopy &Copy = H.Copy;
  const StringRef Root = Copy.Chain.front()->getName();
  const bool NeedsThis =
      Copy.Qualifier.empty() &&
      (Copy.SpellsThis || Root == Name ||
       llvm::any_of(All, [&](const Declared &Other) {
         return Other.Name == Root &&
                Other.By->Place.Scope.contains(Plan.Place.Scope.Begin);
       }));
  // A by-value capture of a reference copies the array; `auto` would decay it.
  std::string Type = H.IsArray ? "auto &" : "const auto ";
  if (Copy.leafField() && Copy.leafField()->isBitField() &&
      !Copy.Type->isDependentType() && !Copy.Type->isBooleanType() &&
      !Copy.Type->isEnumeralType()) {
    const unsigned IntWidth = U.Context.getIntWidth(U.Context.IntTy);
    const Expr *Width = Copy.leafField()->getBitWidth();
    if (!Width->isValueDependent() &&
        Width->EvaluateKnownConstInt(U.Context) < IntWidth)
      Type = "const int ";
  }
  return Type + Name.str() + " = " + (NeedsThis ? "this->" : "") + Copy.text() +
         ";";
}

OrRefusal<std::vector<Local>> Locals::assign(const HoistPlan &Plan) {
  const size_t Before = All.size();
  std::vector<Local> Assigned;
  for (const Hoist &H : Plan.Hoists) {
    std::optional<Local> Existing = findEarlierFix(H, Plan);
    if (!Existing)
      Existing = findUsersCopy(H, Plan);
    if (Existing) {
      Assigned.push_back(*Existing);
      continue;
    }
    const StringRef Own = H.Copy.Chain.back()->getName();
    if (H.MustKeepName && !isFree(Own, H, Plan)) {
      All.resize(Before);
      return Refusal{H.Copy.Leaf.Node->getExprLoc(),
                     "the body of a macro uses '" + Own.str() +
                         "', and a local of that name would hide other uses"};
    }
    const SmallVector<std::string, 4> Suggested =
        H.MustKeepName ? SmallVector<std::string, 4>{Own.str()}
                       : suggestNames(H.Copy.Chain);
    std::string Name = Suggested.front();
    for (size_t Try = 1; !isFree(Name, H, Plan); ++Try)
      Name = Try < Suggested.size()
                 ? Suggested[Try]
                 : Suggested.back() + "_" +
                       std::to_string(Try - Suggested.size() + 2);
    Assigned.push_back({Name, declare(Name, H, Plan)});
    All.push_back({&Plan, &H, Name});
  }
  return Assigned;
}

} // namespace clang::tidy::gpu
