#include "checks/fixes/ConstUse.h"
#include "checks/analysis/bugs/HostCalls.h"
#include "checks/analysis/kernels/Variants.h"
#include "checks/analysis/program/Bodies.h"
#include "checks/analysis/program/Errors.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/Namesakes.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/Overlap.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu {
namespace {

constexpr unsigned MaxCallDepth = 12;
constexpr unsigned MaxSteps = 20000;
constexpr const char *KeepsAddress =
    "hands a function that may keep its address a reference to";
constexpr const char *MayNeedMore = "may need more than a copy holds of";

/// The compiler rejects a write to the const copy, unless a cast lets it pass.
/// So this follows the member's address wherever it goes, and objects to casts,
/// to uses that need it non-const, and to uses of the address itself.
class ReadJudge {
public:
  ReadJudge(Analysis &A, bool MayBeSliced)
      : A(A), U(A.U), MayBeSliced(MayBeSliced) {}

  /// With Follow::Pointers, \p At is a pointer to the member.
  const char *objection(Site At, Follow Reach = Follow::Object) {
    // A recursive call adds nothing.
    if (!Callers.empty() &&
        llvm::is_contained(ArrayRef(Callers).drop_back(), Callers.back()))
      return nullptr;
    if (Callers.size() > MaxCallDepth || ++Steps > MaxSteps)
      return KeepsAddress;
    if (goesToIntrinsic(At, Reach))
      return "needs the address in global memory of";
    Use Found = U.useOf(At, Reach);
    const llvm::SaveAndRestore OfPart(
        MayBeSliced,
        MayBeSliced && llvm::none_of(Found.Steps, [](const FieldDecl *Step) {
          return Step;
        }));
    // It is the pointer that is used, as in `++p`.
    if (Reach == Follow::Pointers && Found.Steps.empty())
      return isHandedOn(Found, *At.In) ? "keeps a pointer to" : nullptr;
    // `(&x)[d]` reaches the neighbours, which a copy of x lacks.
    if (Reach == Follow::Object &&
        (isa<CXXThisExpr>(At.Node) ? isSteppedFrom(At) : isAddressed(At)))
      return "takes the address of";
    // The names in `auto [x, y] = corner;` are as const as the array is.
    if (isa_and_nonnull<ArrayInitLoopExpr>(
            U.Code.parentOf(Found.Top, *At.In)) &&
        !U.Context.getBaseElementType(Found.Top->getType()).isConstQualified())
      return "unpacks";
    if (Callers.empty() && mayReadAsDeclaration(At))
      return "would hold a declaration with a plain name for";
    if (Callers.empty() && isTakenAsConstTemporary(At))
      return "calls a function for temporaries with";
    if (givesTemporaryItsType(At))
      return "would make a const temporary of";
    if (const char *Problem = ofCasts(At, *Found.Top))
      return Problem;
    // Beyond a pointer that was loaded from it, the memory is not the member's.
    if (Reach == Follow::Pointers && loadsPointer(At, *Found.Top))
      return nullptr;
    const bool IsDecayedArray = !Found.Steps.empty() && !Found.Steps.back() &&
                                !isa<UnaryOperator>(bare(Found.Top));
    if (Found.ByAddress && Callers.empty() && !IsDecayedArray &&
        Found.How != Use::Kind::Called)
      return "takes the address of";
    if (Found.How == Use::Kind::Called ? hasOverloadThatWrites(*Found.Callee)
                                       : mayBeLentElsewhere({Found.Top, At.In}))
      return "may, in another build, hand a function non-const access to";
    switch (Found.How) {
    case Use::Kind::Discarded:
      return Found.ByAddress && addressMatters(Found, At)
                 ? "takes the address of"
                 : nullptr;
    case Use::Kind::Read:
      if (staysLvalue(Found, *At.In))
        return "may write to";
      return hasItsDeclaredType(Found, *At.In) ? "takes the declared type of"
                                               : nullptr;
    case Use::Kind::Assigned:
    case Use::Kind::Modified:
      return "writes to";
    case Use::Kind::Called:
      return ofMethod(Found);
    case Use::Kind::Passed:
      return ofArgument(Found);
    case Use::Kind::Aliased:
      return ofAlias(Found, *At.In);
    }
    llvm_unreachable("unknown use");
  }

private:
  /// Unlike `++p;`, `use(p++)` and `advance(p)` give the pointer to code that
  /// is not judged.
  bool isHandedOn(const Use &Pointer, const Routine &In) {
    if (!Pointer.writes())
      return Pointer.How == Use::Kind::Aliased ||
             (Pointer.How == Use::Kind::Passed &&
              !(Pointer.IsConst && Pointer.Top->getType()->isPointerType() &&
                Pointer.Top->getType()->getPointeeType().isConstQualified()));
    const Stmt *User = U.Code.parentOf(U.Code.parentOf(Pointer.Top, In), In);
    const auto *Comma = dyn_cast_or_null<BinaryOperator>(User);
    if (Comma && Comma->isCommaOp())
      User = U.Code.parentOf(Comma, In);
    return !isa_and_nonnull<CompoundStmt, ForStmt, IfStmt>(User);
  }

  /// The casts from \p At up to \p Top, innermost first.
  SmallVector<const CastExpr *> castsOver(Site At, const Expr &Top) {
    SmallVector<const CastExpr *> Casts;
    for (const Stmt *S = At.Node; S && S != &Top;)
      if (const auto *Cast =
              dyn_cast_or_null<CastExpr>(S = U.Code.parentOf(S, *At.In)))
        Casts.push_back(Cast);
    return Casts;
  }

  /// `__ldg(table + i)` takes only addresses in global memory.
  bool goesToIntrinsic(Site At, Follow Reach) {
    if (Reach == Follow::Object && !At.Node->getType()->isArrayType())
      return false;
    const Stmt *S = U.Code.parentOf(At.Node, *At.In);
    while (isa_and_nonnull<CastExpr, ParenExpr, BinaryOperator>(S) &&
           cast<Expr>(S)->getType()->isPointerType())
      S = U.Code.parentOf(S, *At.In);
    const Call *C = U.Code.callAt({dyn_cast_or_null<Expr>(S), At.In});
    return C && U.Name.of(C->named()).MindsAddressSpace &&
           C->named()->getBuiltinID() == 0;
  }

  /// `use(parameters())` prefers `use(const P &&)`, which takes no variable.
  bool isTakenAsConstTemporary(Site At) {
    const Stmt *Given = At.Node, *User = U.Code.parentOf(Given, *At.In);
    while (
        isa_and_nonnull<ParenExpr, ImplicitCastExpr, MemberExpr,
                        MaterializeTemporaryExpr, CXXBindTemporaryExpr>(User))
      User = U.Code.parentOf(Given = User, *At.In);
    const Call *C = U.Code.callAt({dyn_cast_or_null<Expr>(User), At.In});
    return At.Node->isPRValue() && C && C->Callee &&
           llvm::any_of(llvm::zip(C->Arguments, C->Callee->parameters()),
                        [&](const auto &Each) {
                          const QualType Type = std::get<1>(Each)->getType();
                          return std::get<0>(Each) == Given &&
                                 Type->isRValueReferenceType() &&
                                 Type->getPointeeType().isConstQualified();
                        });
  }

  bool isAddressed(Site At) {
    const auto *Unary = dyn_cast_or_null<UnaryOperator>(userOf(U, At));
    return Unary && Unary->getOpcode() == UO_AddrOf &&
           !At.Node->getType()->isRecordType();
  }

  bool isSteppedFrom(Site Pointer) {
    const Stmt *User = userOf(U, Pointer);
    const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
    return Binary ? Binary->isAdditiveOp()
                  : isa_and_nonnull<ArraySubscriptExpr>(User);
  }

  /// `Z z(double(m_p.nx));` makes an object, and `Z z(double(nx));` declares a
  /// function.
  bool mayReadAsDeclaration(Site At) {
    bool IsInCast = false;
    const Stmt *S = U.Code.parentOf(At.Node, *At.In);
    for (; isa_and_nonnull<ParenExpr, ImplicitCastExpr, CXXFunctionalCastExpr,
                           CXXConstructExpr, CXXUnresolvedConstructExpr,
                           ParenListExpr, FullExpr, MaterializeTemporaryExpr,
                           CXXBindTemporaryExpr>(S);
         S = U.Code.parentOf(S, *At.In))
      IsInCast |= isa<CXXFunctionalCastExpr, CXXTemporaryObjectExpr,
                      CXXUnresolvedConstructExpr>(S);
    const auto *Declarations = dyn_cast_or_null<DeclStmt>(S);
    if (!IsInCast || !Declarations)
      return IsInCast && isa_and_nonnull<CompoundStmt>(S);
    return llvm::any_of(Declarations->decls(), [](const Decl *Each) {
      const auto *Variable = dyn_cast<VarDecl>(Each);
      return Variable && Variable->getInitStyle() == VarDecl::CallInit;
    });
  }

  /// `on ? m_gravity : Vec()` is a const temporary if the first is const.
  bool givesTemporaryItsType(Site At) {
    const Stmt *User = U.Code.parentOf(At.Node, *At.In);
    for (; isa_and_nonnull<ParenExpr, ImplicitCastExpr, CXXConstructExpr,
                           CXXBindTemporaryExpr, FullExpr, MemberExpr,
                           ArraySubscriptExpr, CompoundStmt>(User);
         User = U.Code.parentOf(User, *At.In))
      if (const auto *Cast = dyn_cast<ImplicitCastExpr>(User);
          Cast && Cast->getCastKind() == CK_LValueToRValue)
        return false;
    if (!isa_and_nonnull<AbstractConditionalOperator, StmtExpr>(User))
      return false;
    const auto *Result = cast<Expr>(User);
    return Result->isPRValue() && Result->getType()->isRecordType() &&
           !Result->getType().isConstQualified() &&
           !U.Name.ofType(Result->getType()).IsCapturable &&
           !isa_and_nonnull<DeclStmt>(U.Code.parentOf(Result, *At.In));
  }

  /// Another build's arguments, as from `AMREX_D_DECL`, may pick one that lacks
  /// its `const`.
  bool hasOverloadThatWrites(const Call &C) {
    if (!C.named() || U.Name.of(C.named()).Library ||
        U.Sources.isInSystemHeader(C.named()->getLocation()))
      return false;
    auto All = rivalsOf(*C.named());
    All.push_back(C.named());
    const auto IsConst = [](const FunctionDecl *Each) {
      const auto *Method = dyn_cast<CXXMethodDecl>(Each);
      return !Method || Method->isConst() || Method->isStatic();
    };
    const auto LacksConstTwin = [&](const FunctionDecl *Each) {
      return !IsConst(Each) &&
             llvm::none_of(All, [&](const FunctionDecl *Twin) {
               return IsConst(Twin) &&
                      llvm::equal(
                          Twin->parameters(), Each->parameters(),
                          [&](const ParmVarDecl *X, const ParmVarDecl *Y) {
                            return U.Context.hasSameUnqualifiedType(
                                X->getType(), Y->getType());
                          });
             });
    };
    return IsConst(C.named()) && llvm::any_of(All, LacksConstTwin) &&
           (hasSwitches(U) || usesLibrarysSelector(C));
  }

  bool usesLibrarysSelector(const Call &C) {
    return !unseenText(U, Span::covering(U, C.Node->getSourceRange())).empty();
  }

  /// A switch can lead to `Hll::flux(double *)` in the place of
  /// `Roe::flux(const double *)` by too many routes to follow.
  bool hasNamesakeThatWrites(const Call &C, Site Given) {
    const size_t Index =
        llvm::find_if(C.Arguments,
                      [&](const Expr *Each) {
                        return Each->IgnoreParenImpCasts() ==
                               Given.Node->IgnoreParenImpCasts();
                      }) -
        C.Arguments.begin();
    const auto MayWrite = [&](const FunctionDecl *Other) {
      if (!Other || Other->getDeclName() != C.named()->getDeclName() ||
          Index >= Other->getNumParams() ||
          declaresSameEntity(Other, C.named()) ||
          C.named()->getTemplateInstantiationPattern() == Other)
        return false;
      const QualType Taken = Other->getParamDecl(Index)->getType();
      return (Taken->isLValueReferenceType() ||
              (Taken->isPointerType() &&
               Given.Node->IgnoreParenImpCasts()->getType()->isArrayType())) &&
             !Taken->getPointeeType().isConstQualified();
    };
    return Index < C.Arguments.size() && !U.Name.of(C.named()).Library &&
           !U.Sources.isInSystemHeader(C.named()->getLocation()) &&
           hasSwitches(U) &&
           (llvm::any_of(rivalsOf(*C.named()), MayWrite) ||
            llvm::any_of(
                U.Code.routines(),
                [&](const Routine *R) {
                  return !R->Lambda && MayWrite(R->Function);
                }));
  }

  /// This build's function takes a value, and another's takes `int &`.
  bool mayBeLentElsewhere(Site At) {
    const Stmt *User = userOf(U, At);
    if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(User))
      return llvm::any_of(Declarations->decls(), [&](const Decl *Each) {
        return isa<VarDecl>(Each) &&
               variesBetweenBuilds(U, cast<VarDecl>(Each)->getType());
      });
    if (const auto *List = dyn_cast_or_null<InitListExpr>(User))
      return differsBetweenBuilds(U, recordOf(List->getType()));
    const Call *C = U.Code.callAt({dyn_cast_or_null<Expr>(User), At.In});
    if (C && C->named() &&
        (mayTakeOtherwise(U, *C->named()) || hasNamesakeThatWrites(*C, At) ||
         (At.Node->getType()->isRecordType() &&
          !U.Name.of(C->named()).Library && hasUnseenNamesake(U, *C->named()))))
      return true;
    return C && C->named() &&
           llvm::any_of(
               alternativesOf(U, *C->named()), [](ArrayRef<RawToken> Other) {
                 bool IsConst = false;
                 return llvm::any_of(Other, [&](const RawToken &T) {
                   IsConst =
                       T.Text == "const" ||
                       (IsConst && !T.is(tok::comma) && !T.is(tok::l_paren));
                   return T.is(tok::amp) && !IsConst;
                 });
               });
  }

  bool loadsPointer(Site At, const Expr &Top) {
    return llvm::count_if(castsOver(At, Top), [](const CastExpr *Cast) {
             return Cast->getCastKind() == CK_LValueToRValue;
           }) > 1;
  }

  const char *ofCasts(Site At, const Expr &Top) {
    for (const CastExpr *Cast : castsOver(At, Top)) {
      // By way of `void *`, the object around it can be reached.
      const QualType From = Cast->getSubExpr()->getType();
      if ((Cast->getCastKind() == CK_BitCast &&
           recordOf(From->getPointeeType())) ||
          Cast->getCastKind() == CK_LValueBitCast)
        return MayNeedMore;
      const auto *Written = dyn_cast<ExplicitCastExpr>(Cast);
      if (!Written)
        continue;
      if (Cast->getCastKind() == CK_BaseToDerived ||
          Cast->getCastKind() == CK_Dynamic ||
          Cast->getCastKind() == CK_Dependent)
        return MayNeedMore;
      if (const QualType Seen = Written->getTypeAsWritten()->getPointeeType();
          !Seen.isNull() && !Seen.isConstQualified())
        return "casts away the const of";
    }
    return nullptr;
  }

  /// As in `__real__ m_z` and the operands of `asm`.
  bool staysLvalue(const Use &Found, const Routine &In) {
    const Stmt *User = U.Code.consumerOf(Found.Top, In);
    const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
    return Unary ? Unary->isGLValue() && Unary->getOpcode() != UO_Deref
                 : isa_and_nonnull<AsmStmt>(User);
  }

  /// `this == &other` would never hold for a copy, nor `&x == &other.x`;
  /// `p != end` inside it does.
  bool addressMatters(const Use &Found, Site At) {
    const Stmt *User = U.Code.consumerOf(Found.Top, *At.In);
    if (!isa_and_nonnull<BinaryOperator>(User))
      return User && isa_and_nonnull<StmtExpr>(U.Code.parentOf(User, *At.In));
    const Span Whole = Span::covering(U, User->getSourceRange());
    return Callers.empty() || Found.Steps.empty() ||
           llvm::any_of(At.In->Expressions, [&](const Expr *E) {
             const VarDecl *Given = variableOf(E);
             return Given &&
                    (isa<ParmVarDecl>(Given) || Given->hasGlobalStorage()) &&
                    !Given->getType()->isArithmeticType() &&
                    (isa<CXXThisExpr>(At.Node) ||
                     Given != variableOf(At.Node)) &&
                    Whole.contains(U, E->getExprLoc());
           });
  }

  /// `decltype(auto) x = m_dt;` would make x const, or a reference.
  bool hasItsDeclaredType(const Use &Found, const Routine &In) {
    const auto IsDecltypeAuto = [](QualType Type) {
      const AutoType *Auto = Type->getContainedAutoType();
      return Auto && Auto->isDecltypeAuto();
    };
    const Stmt *S = U.Code.parentOf(Found.Top, In);
    while (isa_and_nonnull<ImplicitCastExpr, FullExpr, CXXConstructExpr,
                           ParenListExpr, InitListExpr>(S))
      S = U.Code.parentOf(S, In);
    if (!Callers.empty() || !S)
      return false;
    if (isa<ReturnStmt>(S))
      return In.Function &&
             IsDecltypeAuto(In.Function->getDeclaredReturnType());
    const auto *Declarations = dyn_cast<DeclStmt>(S);
    return Declarations &&
           llvm::any_of(Declarations->decls(), [&](const Decl *D) {
             const auto *Variable = dyn_cast<VarDecl>(D);
             return Variable && Variable->getTypeSourceInfo() &&
                    IsDecltypeAuto(Variable->getTypeSourceInfo()->getType());
           });
  }

  bool isTrusted(const FunctionDecl *Callee) {
    const NameFacts &Facts = U.Name.of(Callee);
    return Callee &&
           ((Facts.IsDeviceApi && !isNamesake(U, *Callee)) ||
            Callee->isTrivial() ||
            (U.Sources.isInSystemHeader(Callee->getLocation()) &&
             (Facts.Library || Callee->isExternC() || !bodyOwner(*Callee))));
  }

  /// Judges what the callee does with the member, and with a reference that it
  /// returns, what its caller does.
  const char *
  within(const Call &C, const char *IfUnseen,
         llvm::function_ref<const char *(const Routine &)> JudgeBody) {
    if (C.Candidates.empty())
      return IfUnseen;
    if (isTrusted(C.Callee))
      return ofLibraryResult(C);
    for (const FunctionDecl *Callee : C.Candidates) {
      if (isTrusted(Callee))
        continue;
      const Routine *Body = U.Code.routineOf(Callee);
      if (!Body || hasErrors(U, *Body) || mayCastElsewhere(*Body))
        return IfUnseen;
      if (MayBeSliced && mayBePickedOtherwise(C, *Callee))
        return MayNeedMore;
      Callers.push_back(&C);
      const char *Problem = JudgeBody(*Body);
      Callers.pop_back();
      if (Problem)
        return Problem;
    }
    return nullptr;
  }

  /// A library keeps nothing, but may hand the address back: `std::max(m_a,
  /// 0)`, `std::end(m_table)`, `std::cref(m_a)`.
  const char *ofLibraryResult(const Call &C) {
    const QualType Type = C.Node->getType();
    if (C.Node->isGLValue())
      return Type.isConstQualified() ? objection({C.Node, C.In}) : nullptr;
    if (Type->isPointerType())
      return isa_and_nonnull<CompoundStmt>(userOf(U, {C.Node, C.In}))
                 ? nullptr
                 : ofReturnedPointer({C.Node, C.In});
    return anyPartOf(U, Type, isPointerOrReference) ? KeepsAddress : nullptr;
  }

  /// Another instantiation or build may take the other way at `if constexpr`.
  SmallVector<Excerpt> unjudgedTextOf(SourceRange Range) {
    const Span Text = Span::covering(U, Range);
    SmallVector<Excerpt> Found = unseenText(U, Text);
    llvm::append_range(Found, constexprBranches(U, Text));
    return Found;
  }

  /// `assert(derived().isValid())` hands the object on.
  bool mayCastElsewhere(const Routine &Body) {
    const auto HandsOn = [&](const Excerpt &Unseen, const RawToken &T) {
      if (T.Text == "this")
        return &T == &Unseen.Tokens.back() || !(&T)[1].is(tok::arrow);
      return T.Text == "const_cast" ||
             (MayBeSliced && T.isIdentifier() &&
              llvm::any_of(
                  lookUpMember(Body.Class, &U.Context.Idents.get(T.Text)),
                  [](const NamedDecl *Each) {
                    return Each->getAsFunction() && Each->isCXXInstanceMember();
                  }));
    };
    return llvm::any_of(unjudgedTextOf(Body.Roots.back()->getSourceRange()),
                        [&](const Excerpt &Unseen) {
                          return Unseen.IsUnknown ||
                                 llvm::any_of(Unseen.Tokens,
                                              [&](const RawToken &T) {
                                                return HandsOn(Unseen, T);
                                              });
                        });
  }

  /// `magnetic(std::bool_constant<HasField>())` may be another function in
  /// another build.
  bool mayBePickedOtherwise(const Call &C, const FunctionDecl &Callee) {
    const Routine &Caller = C.In->outermost();
    return Caller.Function &&
           (!rivalsOf(Callee).empty() ||
            Callee.getTemplatedKind() != FunctionDecl::TK_NonTemplate) &&
           dependsOnChoice(U, Span::covering(U, C.In->range()),
                           *Caller.Function);
  }

  const char *ofMethod(const Use &Found) {
    const Call &C = *Found.Callee;
    const QualType Type = knownTypeOf(C.Object);
    const bool IsView =
        U.Name.handleOf(Type) && U.Name.ofType(Type).IsCapturable;
    if (!Found.IsConst && !(IsView && !C.Callee))
      return "calls a non-const method of";
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
        Method && Method->getRefQualifier() == RQ_RValue)
      return "calls a method for temporaries of";
    if (hostOnlyCalleeOf(A, C))
      return "calls a host-only method of";
    if (IsView)
      return nullptr;
    if (C.Callee && !isTrusted(C.Callee) && C.Object &&
        mayBeQualifiedOtherwise(U, *C.Callee))
      return "calls a method that another build may qualify otherwise on";
    return within(C, "calls a method whose body is not seen of",
                  [&](const Routine &Body) {
                    const char *Problem = nullptr;
                    Body.forEachWithin([&](const Routine &In) {
                      for (const Expr *E : In.Expressions)
                        if (!Problem && isa<CXXThisExpr>(E))
                          Problem = objection({E, &In});
                    });
                    return Problem;
                  });
  }

  const char *ofArgument(const Use &Found) {
    const Call &C = *Found.Callee;
    // Until it is instantiated, an index is not yet converted to its parameter.
    if (!C.Callee && U.Name.handleOf(knownTypeOf(C.Object)))
      return nullptr;
    if (!Found.IsConst)
      return "hands a function non-const access to";
    // As std::distance does.
    if (isTrusted(C.Callee) && Found.ByAddress && !C.Callee->isVariadic() &&
        C.Node->getType()->isIntegerType() &&
        llvm::count_if(C.Arguments, [](const Expr *Each) {
          return Each->getType()->isPointerType();
        }) > 1)
      return "takes the address of";
    // A const array converts to a pointer more readily, so another overload may
    // win.
    if (const QualType Given = bare(Found.Top)->getType();
        Given->isArrayType() && !Given.isConstQualified() && C.Callee &&
        !isTrusted(C.Callee) && !rivalsOf(*C.Callee).empty())
      return "picks an overload by the constness of";
    return within(C, KeepsAddress, [&](const Routine &Body) {
      const ParmVarDecl *Parameter =
          parameterFor(*Body.Function, Found.ArgumentIndex);
      return Parameter ? ofUses(*Parameter, Found.ByAddress) : KeepsAddress;
    });
  }

  /// `cell.volume`, where \p T is `cell`.
  bool namesField(const ValueDecl &Alias, const Excerpt &Text,
                  const RawToken &T) {
    return Text.Tokens.end() - &T > 2 && (&T)[1].is(tok::period) &&
           llvm::any_of(lookUpMember(recordOf(Alias.getType()),
                                     &U.Context.Idents.get((&T)[2].Text)),
                        llvm::IsaPred<FieldDecl>);
  }

  /// As in `assert(cell.isValid())`. What is const already only minds where it
  /// lies.
  bool isUsedUnseen(const ValueDecl &Alias, bool IsPointer) {
    const auto *Part = dyn_cast<BindingDecl>(&Alias);
    const Routine *In = U.Code.declarerOf(
        dyn_cast<VarDecl>(Part ? Part->getDecomposedDecl() : &Alias));
    const QualType Type = Alias.getType().getNonReferenceType();
    const bool IsConst =
        (IsPointer && Type->isPointerType() ? Type->getPointeeType() : Type)
            .isConstQualified();
    const auto Uses = [&](const Excerpt &Unseen) {
      return llvm::any_of(Unseen.Tokens, [&](const RawToken &T) {
        return T.Text == Alias.getName() && Unseen.isPlain(T) &&
               (!IsConst || (MayBeSliced && !namesField(Alias, Unseen, T)) ||
                (&T != Unseen.Tokens.begin() && (&T)[-1].is(tok::amp)));
      });
    };
    return In && Alias.getIdentifier() &&
           llvm::any_of(unjudgedTextOf(In->range()), Uses);
  }

  const char *ofUses(const ValueDecl &Alias, bool IsPointer) {
    if (isUsedUnseen(Alias, IsPointer))
      return "may, in another build, use another name for";
    for (const Site At : U.Code.usesOf(&Alias))
      if (const char *Problem =
              objection(At, IsPointer ? Follow::Pointers : Follow::Object))
        return Problem;
    return nullptr;
  }

  bool loopsAlikeOverConst(const CXXForRangeStmt &Loop) {
    // `auto row` is a pointer to the elements, if these are arrays.
    if (const Expr *Element = bare(Loop.getLoopVariable()->getInit());
        Element && Element->getType()->isArrayType() &&
        !Loop.getLoopVariable()->getType()->isReferenceType())
      return false;
    if (Loop.getRangeInit()->getType()->isArrayType())
      return true;
    const auto IsConstSafe = [&](const DeclStmt *Bound) {
      const auto *Given = dyn_cast_or_null<CallExpr>(
          Bound ? bare(cast<VarDecl>(Bound->getSingleDecl())->getInit())
                : nullptr);
      const FunctionDecl *Callee = Given ? Given->getDirectCallee() : nullptr;
      const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
      return isTrusted(Callee) || (Method && Method->isConst());
    };
    return IsConstSafe(Loop.getBeginStmt()) && IsConstSafe(Loop.getEndStmt());
  }

  const char *ofAlias(const Use &Found, const Routine &In) {
    const char *Keeps =
        Found.ByAddress ? "keeps a pointer to" : "keeps a reference to";
    const Stmt *Consumer = U.Code.consumerOf(Found.Top, In);
    if (isa_and_nonnull<ReturnStmt>(Consumer) && !Callers.empty() &&
        U.Code.routineOf(Callers.back()->named()) == &In)
      return ofResult(Found.ByAddress);
    const auto *Statement = dyn_cast_or_null<DeclStmt>(Consumer);
    if (!Statement)
      return Keeps;
    for (const Decl *Each : Statement->decls()) {
      const auto *Alias = dyn_cast<VarDecl>(Each);
      if (!Alias || bare(Alias->getInit()) != bare(Found.Top))
        continue;
      if (const auto *Loop =
              dyn_cast_or_null<CXXForRangeStmt>(U.Code.parentOf(Statement, In));
          Loop && Loop->getRangeStmt() == Statement) {
        if (!loopsAlikeOverConst(*Loop))
          return "loops with non-const access over";
        Alias = Loop->getLoopVariable();
        if (!Alias->getType()->isReferenceType())
          return nullptr;
      }
      const QualType Type = Alias->getType();
      // `auto &part = m_part` turns const with the copy. A pointer would turn
      // into another type, which whatever it is given to may tell.
      if (!Alias->hasLocalStorage() || !isPointerOrReference(Type) ||
          (!Type->getPointeeType().isConstQualified() &&
           !(Type->isReferenceType() && Type->getContainedAutoType() &&
             Statement->isSingleDecl())))
        return Keeps;
      return ofVariable(*Alias);
    }
    return Keeps;
  }

  const char *ofVariable(const VarDecl &Alias) {
    const auto *Parts = dyn_cast<DecompositionDecl>(&Alias);
    const Routine *In = U.Code.declarerOf(&Alias);
    const auto GivesItsType = [&](const NamedDecl *Name) {
      const Span Whole = Span::covering(U, In->range());
      SmallVector<Excerpt> Texts = macrosReachedFrom(U, Whole);
      Texts.push_back({Whole.File, Whole.tokens(U)});
      return Name->getIdentifier() &&
             llvm::any_of(Texts, [&](const Excerpt &Text) {
               return spellsTypeOf(Text, Name->getName());
             });
    };
    if (In && (Parts ? llvm::any_of(Parts->bindings(), GivesItsType)
                     : GivesItsType(&Alias)))
      return "takes the declared type of";
    if (!Parts)
      return ofUses(Alias, Alias.getType()->isPointerType());
    for (const BindingDecl *Part : Parts->bindings())
      if (const char *Problem = Part->getHoldingVar() ? "keeps a reference to"
                                                      : ofUses(*Part, false))
        return Problem;
    return nullptr;
  }

  const char *ofResult(bool IsPointer) {
    const Call *C = Callers.pop_back_val();
    const Site At{C->Node, C->In};
    const char *Problem = IsPointer ? ofReturnedPointer(At) : objection(At);
    Callers.push_back(C);
    return Problem;
  }

  /// `m_table.data()[i]` reads; anything else keeps the address.
  const char *ofReturnedPointer(Site At) {
    const auto *Outer =
        dyn_cast_or_null<Expr>(U.Code.parentOf(At.Node, *At.In));
    return Outer && dereferencedPointer(*Outer) == At.Node
               ? objection({Outer, At.In})
               : "keeps a pointer to";
  }

  Analysis &A;
  Unit &U;
  /// What is followed is all of the copy, which may be a base of the object.
  bool MayBeSliced;
  /// The calls that the member was followed into, outermost first.
  SmallVector<const Call *> Callers;
  unsigned Steps = 0;
};

} // namespace

const Stmt *userOf(Unit &U, Site At) {
  const Stmt *S = At.Node;
  do
    S = U.Code.parentOf(S, *At.In);
  while (isa_and_nonnull<ParenExpr, ImplicitCastExpr>(S));
  return S;
}

/// A variable or a field that is no reference has just the class that it says.
static bool mayBeBaseOfMore(Unit &U, const Expr &Object) {
  const auto *Member = dyn_cast<MemberExpr>(bare(&Object));
  const ValueDecl *Named =
      Member ? Member->getMemberDecl() : variableOf(&Object);
  const CXXRecordDecl *Class =
      recordOf(isa<CXXThisExpr>(Object) ? Object.getType()->getPointeeType()
                                        : Object.getType());
  return Class && !Class->isEffectivelyFinal() && !U.Name.of(Class).Library &&
         (!Named || Named->getType()->isReferenceType());
}

const char *objectionToUse(Analysis &A, Site Member) {
  return ReadJudge(A, mayBeBaseOfMore(A.U, *Member.Node)).objection(Member);
}

} // namespace clang::tidy::gpu
