#include "checks/fixes/Changes.h"
#include "checks/LLVMVersions.h"
#include "clang/Basic/OperatorPrecedence.h"

namespace clang::tidy::gpu {

bool goesThroughReference(ArrayRef<const FieldDecl *> Member) {
  return llvm::any_of(Member, [](const FieldDecl *Field) {
    return Field->getType()->isReferenceType();
  });
}

namespace {

using Fields = ArrayRef<const FieldDecl *>;

class ChangeFinder {
public:
  explicit ChangeFinder(Unit &U) : U(U) {}

  SourceLocation inCode(const Routine &Code, Fields Member,
                        std::optional<Span> During = std::nullopt) {
    SourceLocation Found;
    if (!Active.insert({&Code, Member.size()}).second)
      return Found;
    Code.forEachWithin([&](const Routine &In) {
      for (const Expr *E : In.Expressions)
        if (Found.isInvalid() &&
            (!During || During->contains(U, E->getExprLoc())) &&
            changes({E, &In}, Member))
          Found = E->getExprLoc();
    });
    return Found;
  }

private:
  bool changes(Site At, Fields Member) {
    if (isa<CXXThisExpr>(At.Node))
      return writes(U.useOf(At), Member) || writesThroughField(At, Member);
    if (goesThroughReference(Member) && changesGlobalReferent(At, Member))
      return true;
    if (const auto Access = asMemberAccess(*At.Node, At.In->Class);
        Access && !Access->Base)
      return impliedUseChanges(At, *Access, Member);
    const VarDecl *Local =
        isa<DeclRefExpr>(At.Node) ? variableOf(At.Node) : nullptr;
    const Routine *Declarer = Local ? U.Code.declarerOf(Local) : nullptr;
    // A range-for changes things only through its loop variable.
    if (!Declarer || Local->isImplicit())
      return false;
    const bool IsAlias = isPointerOrReference(Local->getType());
    // A parameter of the object's own class may be the object.
    if (IsAlias && isa<ParmVarDecl>(Local) &&
        anyInHierarchy(recordOf(Local->getType()->getPointeeType()),
                       [&](const CXXRecordDecl &Each) {
                         return &Each == Member.front()->getParent();
                       })) {
      Use Found = U.useOf(At, Follow::Pointers);
      if (Local->getType()->isPointerType() && !Found.Steps.empty())
        Found.Steps.erase(Found.Steps.begin());
      if (writes(Found, Member))
        return true;
    }
    // Another name for the referent of a reference member may be anywhere.
    if (IsAlias && goesThroughReference(Member) &&
        mayBePartOf(Local->getType()->getPointeeType(), Member))
      return U.useOf(At, Follow::Pointers).mayWrite();
    return Local->hasInit() &&
           (!IsAlias || U.useOf(At, Follow::Pointers).mayWrite()) &&
           leaksInto(*Local->getInit(), *Declarer, Member);
  }

  /// A reference member may be bound to any global of its type.
  bool changesGlobalReferent(Site At, Fields Member) {
    if (const Call *C = U.Code.callAt(At)) {
      const Routine *Body =
          C->Callee && !C->Callee->isCXXInstanceMember() &&
                  !U.Sources.isInSystemHeader(C->Callee->getLocation())
              ? U.Code.routineOf(C->Callee)
              : nullptr;
      return Body && inCode(*Body, Member).isValid();
    }
    const VarDecl *Global =
        isa<DeclRefExpr>(At.Node) ? variableOf(At.Node) : nullptr;
    return Global && Global->hasGlobalStorage() &&
           mayBePartOf(Global->getType(), Member) && U.useOf(At).mayWrite();
  }

  /// Whether it writes through a field that starts out pointing at the member.
  bool writesThroughField(Site This, Fields Member) {
    const Use Found = U.useOf(This, Follow::Pointers);
    const FieldDecl *Field = Found.Steps.empty() ? nullptr : Found.Steps[0];
    if (!Field || !isPointerOrReference(Field->getType()) || !Found.mayWrite())
      return false;
    if (const Routine *Default = U.Code.initializerOf(*Field);
        Default && leaksInto(*Default->Roots.back(), *Default, Member))
      return true;
    for (const auto *Each : cast<CXXRecordDecl>(Field->getParent())->ctors())
      if (const Routine *Body = U.Code.routineOf(Each))
        for (const CXXCtorInitializer *Given :
             cast<CXXConstructorDecl>(Body->Function)->inits())
          if (Given->isWritten() && isSame(Given->getMember(), Field) &&
              leaksInto(*Given->getInit(), *Body, Member))
            return true;
    return false;
  }

  bool mayBePartOf(QualType Type, Fields Member) const {
    return !Type.isConstQualified() &&
           llvm::any_of(Member, [&](const FieldDecl *Field) {
             return U.Context.hasSameUnqualifiedType(
                 Field->getType().getNonReferenceType(), Type);
           });
  }

  /// In a template, a use of a member may have no 'this' to start from.
  bool impliedUseChanges(Site At, const MemberAccess &Access, Fields Member) {
    if (const FieldDecl *Field = Access.field())
      return isSame(Field, Member.front()) &&
             writes(U.useOf(At), Member.drop_front());
    const auto *Enclosing =
        dyn_cast_or_null<CXXMethodDecl>(At.In->outermost().Function);
    return !(Enclosing && Enclosing->isConst()) &&
           llvm::any_of(Access.Members, [&](const NamedDecl *Each) {
             const auto *Method =
                 dyn_cast_or_null<CXXMethodDecl>(Each->getAsFunction());
             return Method && Method->isInstance() && !Method->isConst() &&
                    methodChanges(*Method, Member);
           });
  }

  /// Whether the variable's initialiser gives it a way to write the member: a
  /// reference, a pointer, or a lambda that writes it.
  bool leaksInto(const Stmt &Initializer, const Routine &In, Fields Member) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Initializer))
      return llvm::any_of(
          U.Code.routinesOfClosure(Lambda->getLambdaClass()),
          [&](const Routine *Body) { return inCode(*Body, Member).isValid(); });
    if (const auto *This = dyn_cast<CXXThisExpr>(&Initializer)) {
      const Use Found = U.useOf({This, &In});
      const bool GoesOn =
          Found.How == Use::Kind::Aliased ||
          (Found.Callee && (isa<CXXConstructExpr>(Found.Callee->Node) ||
                            Found.Callee->Node->isGLValue()));
      return GoesOn && Found.mayWrite() && overlaps(Found.Steps, Member);
    }
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Initializer))
      if (const auto *Other = dyn_cast<VarDecl>(Name->getDecl());
          Other && Other->hasInit() && U.Code.declarerOf(Other) &&
          isPointerOrReference(Other->getType()) &&
          Aliases.insert(Other).second &&
          U.useOf({Name, &In}, Follow::Pointers).How == Use::Kind::Aliased)
        return leaksInto(*Other->getInit(), *U.Code.declarerOf(Other), Member);
    return llvm::any_of(Initializer.children(), [&](const Stmt *Child) {
      return Child && leaksInto(*Child, In, Member);
    });
  }

  static bool isSame(const FieldDecl *A, const FieldDecl *B) {
    return A &&
           (A->getLocation() == B->getLocation() ||
            (A->getParent() == B->getParent() && A->getParent()->isUnion()));
  }

  static bool overlaps(Fields Steps, Fields Member) {
    return llvm::all_of(llvm::zip(Steps, Member), [](const auto &Pair) {
      return isSame(std::get<0>(Pair), std::get<1>(Pair));
    });
  }

  bool writes(const Use &Found, Fields Member) {
    if (!overlaps(Found.Steps, Member))
      return false;
    const Fields Rest =
        Member.drop_front(std::min(Found.Steps.size(), Member.size()));
    const bool IgnoresConst =
        Found.Callee && llvm::any_of(Rest, [](const FieldDecl *Field) {
          return Field->isMutable() || Field->getType()->isReferenceType();
        });
    // An alias counts where it is used, and only if it stays in the function.
    if (Found.How == Use::Kind::Aliased && !Found.ByAddress)
      return false;
    if (!Found.mayWrite() && !IgnoresConst)
      return false;
    if (!Found.Callee || Found.Callee->Candidates.empty())
      return true;
    return llvm::any_of(
        Found.Callee->Candidates, [&](const FunctionDecl *Callee) {
          return Found.How == Use::Kind::Called
                     ? Rest.empty() || methodChanges(*Callee, Rest)
                     : parameterChanges(*Callee, Found, Rest);
        });
  }

  const Routine *completeBodyOf(const FunctionDecl &Callee) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
    const Routine *Body =
        Method && Method->isVirtual() ? nullptr : U.Code.routineOf(&Callee);
    return Body && !U.Branches.hides(Body->range()) ? Body : nullptr;
  }

  /// A method that returns a writable reference lets its caller make a change.
  bool methodChanges(const FunctionDecl &Method, Fields Member) {
    const Routine *Body = completeBodyOf(Method);
    return !Body || inCode(*Body, Member).isValid() ||
           (Method.getReturnType()->isReferenceType() &&
            llvm::any_of(Body->Returns, [&](const ReturnStmt *Each) {
              return leaksInto(*Each, *Body, Member);
            }));
  }

  bool parameterChanges(const FunctionDecl &Callee, const Use &Passing,
                        Fields Rest) {
    // A launcher writes only the results that follow its kernel.
    if (U.Name.of(&Callee).Launches)
      return llvm::any_of(
          Passing.Callee->Arguments.take_front(Passing.ArgumentIndex),
          [](const Expr *Argument) {
            const CXXRecordDecl *Class = recordOf(knownTypeOf(bare(Argument)));
            return Class && Class->isLambda();
          });
    const Routine *Body = completeBodyOf(Callee);
    const ParmVarDecl *Parameter =
        Body ? parameterFor(*Body->Function, Passing.ArgumentIndex) : nullptr;
    if (!Parameter)
      return true;
    return Aliases.insert(Parameter).second &&
           llvm::any_of(U.Code.usesOf(Parameter), [&](Site At) {
             Use Found = U.useOf(At, Follow::Pointers);
             if (Passing.ByAddress && !Found.Steps.empty())
               Found.Steps.erase(Found.Steps.begin());
             return (Found.How == Use::Kind::Aliased && Found.mayWrite()) ||
                    writes(Found, Rest);
           });
  }

  Unit &U;
  llvm::DenseSet<std::pair<const Routine *, size_t>> Active;
  llvm::DenseSet<const VarDecl *> Aliases;
};

} // namespace

/// Catches writes that another configuration or instantiation would compile.
static SourceLocation findSpelledWrite(Unit &U, Span During, StringRef Name) {
  const auto Steps = [](const RawToken &T) {
    return T.is(tok::plusplus) || T.is(tok::minusminus);
  };
  const ArrayRef<RawToken> Tokens = During.tokens(U);
  for (size_t I = 1; I + 1 < Tokens.size(); ++I) {
    const RawToken &Before = Tokens[I - 1];
    const RawToken &After = Tokens[I + 1];
    const bool NamesMember =
        Before.is(tok::arrow)
            ? I >= 2 && Tokens[I - 2].Text == "this"
            : Before.is(tok::semi) || Before.is(tok::l_brace) ||
                  Before.is(tok::r_brace) || Before.is(tok::r_paren) ||
                  Before.InDirective || Before.Text == "else" || Steps(Before);
    if (Tokens[I].Text == Name && NamesMember &&
        (Steps(Before) || Steps(After) ||
         getBinOpPrecedence(After.Kind, true, true) == prec::Assignment))
      return U.Sources.getComposedLoc(During.File, Tokens[I].Offset);
  }
  return {};
}

SourceLocation findChange(Unit &U, const Routine &Function, Span During,
                          Fields Member) {
  if (const SourceLocation Found =
          ChangeFinder(U).inCode(Function, Member, During);
      Found.isValid())
    return Found;
  const SourceLocation Spelled =
      findSpelledWrite(U, During, Member.front()->getName());
  bool IsCompiled = false;
  Function.forEachWithin([&](const Routine &In) {
    IsCompiled |=
        Spelled.isValid() && llvm::any_of(In.Expressions, [&](const Expr *E) {
          return U.Sources.getFileLoc(E->getExprLoc()) == Spelled;
        });
  });
  return IsCompiled ? SourceLocation() : Spelled;
}

} // namespace clang::tidy::gpu
