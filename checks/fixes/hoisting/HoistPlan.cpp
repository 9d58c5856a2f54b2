#include "checks/fixes/hoisting/HoistPlan.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/Computed.h"
#include "checks/fixes/ConstUse.h"
#include "checks/fixes/CopySafety.h"
#include "checks/fixes/MacroArguments.h"
#include "checks/fixes/Meanings.h"
#include "checks/fixes/Naming.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/SteadyText.h"
#include "checks/fixes/Vocabulary.h"
#include "checks/fixes/hoisting/EarlyHops.h"
#include "checks/fixes/hoisting/Interference.h"
#include "checks/fixes/hoisting/StaticMethod.h"
#include "checks/fixes/hoisting/Unconstructed.h"
#include "checks/fixes/hoisting/UnseenUses.h"
#include "clang/AST/Attr.h"

namespace clang::tidy::gpu {
namespace {

using Objection = std::optional<Refusal>;

/// `T m_gain` may be a number in this file and a view in the next, and an alias
/// for a pointer may name a view in another build.
bool isAlwaysScalar(QualType Type, const ASTContext &Context) {
  for (QualType Sugar = Type;;) {
    if (isa<SubstTemplateTypeParmType>(Sugar))
      return false;
    const QualType Next = Sugar.getSingleStepDesugaredType(Context);
    if (Next == Sugar)
      return Type->isArithmeticType() || Type->isEnumeralType() ||
             isa<PointerType>(Type.getTypePtr());
    Sugar = Next;
  }
}

unsigned rankOf(QualType Type) {
  const ArrayType *Array = Type->getAsArrayTypeUnsafe();
  return Array ? 1 + rankOf(Array->getElementType()) : 0;
}

/// Also by way of `const Params *const p = &params;`, which nvcc folds.
bool mayHaveConstantAddress(const MemberCopy &Copy) {
  const auto *Root = dyn_cast<VarDecl>(Copy.Chain.front());
  const auto *Accessor = dyn_cast<FunctionDecl>(Copy.Chain.front());
  if (!Root)
    return Accessor && !Copy.startsAtMember() && Accessor->isConstexpr();
  if (Root->hasGlobalStorage())
    return !Copy.FollowsPointer || Root->getType().isConstQualified();
  const Expr *Address = Root->getInit();
  return Root->getType()->isPointerType() &&
         Root->getType().isConstQualified() && Address &&
         (Address->isValueDependent() ||
          Address->isEvaluatable(Root->getASTContext()));
}

bool isPacked(const NamedDecl *Step) {
  const auto *Field = dyn_cast<FieldDecl>(Step);
  return Field && (Field->hasAttr<PackedAttr>() ||
                   Field->getParent()->hasAttr<PackedAttr>() ||
                   Field->getParent()->hasAttr<MaxFieldAlignmentAttr>());
}

class Planner {
public:
  Planner(Analysis &A, HoistPlan &Plan, ArrayRef<const Routine *> Versions,
          const HoistSubject &Subject, Daring How)
      : A(A), U(A.U), Plan(Plan), Versions(Versions), Subject(Subject),
        How(How),
        Function(Span::covering(U, Plan.kernel().outermost().range())),
        Seen(Subject.Uses) {}

  Objection plan() {
    Plan.KeepsThis = Subject.Root != nullptr;
    for (const ThisUse &Used : Seen)
      if (versionAround(*Used.At.In))
        if (Objection Refused = add(Used))
          return Doubt ? Doubt : Refused;
    if (Objection Refused = Subject.Root ? checkRoot() : addUnseenUses())
      return Refused;
    if (Objection Refused = checkCaptureLists())
      return Refused;
    Copies.Name = Plan.Hoists.size() == 1 ? "'" + Plan.Hoists[0].Copy.Text + "'"
                  : Subject.Root          ? "'" + shortName(*Subject.Root) + "'"
                                          : "a member";
    Copies.IsReviewed = How == Daring::Usual;
    if (!Plan.Hoists.empty() && !(How == Daring::Usual && Subject.Root))
      for (const Routine *Each : Versions)
        if (Objection Refused = objectionToEarly(
                A, *Each, Copies,
                {How == Daring::Awaiting ? &Plan.Awaited : nullptr,
                 &Plan.Outputs}))
          return Refused;
    SmallVector<ThisUse> Unhoisted;
    llvm::copy_if(
        Seen, std::back_inserter(Unhoisted), [&](const ThisUse &Used) {
          return !versionAround(*Used.At.In) || (!Used.Faults && Used.Member);
        });
    for (const Hoist &H : Plan.Hoists)
      if (Objection Refused = checkHoist(H, Unhoisted))
        return Refused;
    return objectionToWordsOf(A, Plan);
  }

private:
  const Routine *versionAround(const Routine &In) const {
    const Routine *R = &In;
    while (R && !llvm::is_contained(Versions, R))
      R = R->Parent;
    return R;
  }

  std::optional<Span> textOf(const MemberCopy &Copy) {
    // In a call of a method, the copy takes the place of `this->`.
    const SourceRange Range =
        (Copy.isWholeObject() ? userOf(U, Copy.Leaf) : Copy.Leaf.Node)
            ->getSourceRange();
    if (!isWrittenInFile(U, Range.getBegin()) ||
        !isWrittenInFile(U, Range.getEnd()))
      return std::nullopt;
    const std::optional<Span> Text = Span::ofOperand(U, Range);
    return Text && Text->File == Function.File && Function.contains(Text->Begin)
               ? Text
               : std::nullopt;
  }

  bool takes(const Hop &Step) {
    if (How == Daring::Shallow)
      return false;
    const Routine &Version = *versionAround(*Step.Access.In);
    const auto [Known, IsNew] =
        TakenHops.try_emplace({&Version, Step.From.Text});
    if (IsNew || !Known->second)
      Known->second = judge(Step, Version);
    return Known->second;
  }

  bool judge(const Hop &Step, const Routine &Version) {
    const bool IsHosts = leadsToHostMemory(A, Step);
    if (!IsHosts &&
        A.Origin.pointeeOnDevice(Step.From.Leaf, Space::Host).isKnown())
      return false;
    if (hostCanTake(A, Step, Version, Subject))
      return true;
    if (const std::optional<Proof> Wanted =
            How == Daring::Awaiting ? proofOfStep(U, Step) : std::nullopt) {
      Plan.Awaited.add(*Wanted);
      return true;
    }
    const SourceLocation Loc = Step.From.Leaf.Node->getExprLoc();
    const auto *Callee = dyn_cast<FunctionDecl>(Step.From.Chain.back());
    if (!IsHosts || (Step.Is == Hop::Kind::Call && !looksLikeLookUp(*Callee)))
      return false;
    if (How != Daring::Usual)
      Doubt = {Loc,
               Step.Is == Hop::Kind::Call && !Step.OnlyReads
                   ? "'" + Step.From.Text +
                         "' is not proved to do nothing but find an object"
                   : "'" + Step.From.Text +
                         "' may be null where the kernel does not follow it"};
    return How == Daring::Usual;
  }

  /// Its body is not seen, or only returns something.
  bool looksLikeLookUp(const FunctionDecl &Callee) {
    const Routine *Body = U.Code.routineOf(&Callee);
    const auto *Block =
        Body ? dyn_cast<CompoundStmt>(Body->Roots.back()) : nullptr;
    return !Body || singletonOf(U, Callee) ||
           (Block && Block->size() == 1 && Callee.isCXXInstanceMember());
  }

  /// The call of a method on 'this' that \p Used names.
  const Call *methodCallOf(const ThisUse &Used) {
    const auto *Name = dyn_cast<MemberExpr>(Used.At.Node);
    const Call *C = U.Code.callAt(
        {dyn_cast_or_null<Expr>(U.Code.parentOf(Used.At.Node, *Used.At.In)),
         Used.At.In});
    return Name && C && C->Callee == Name->getMemberDecl() &&
                   isa<CXXThisExpr>(Name->getBase()->IgnoreImpCasts())
               ? C
               : nullptr;
  }

  /// A const method can run on a copy, if that is all that the object is.
  std::optional<MemberCopy> objectFor(const Call &C, const ThisUse &Used) {
    const auto &Name = *cast<MemberExpr>(Used.At.Node);
    MemberCopy Copy = copyOfObject({Name.getBase()->IgnoreImpCasts(), C.In});
    const FunctionDecl *Around = C.In->outermost().Function;
    if (Name.hasQualifier() || Name.hasExplicitTemplateArgs() ||
        !C.Callee->getIdentifier() || !Around ||
        isa<CXXConstructorDecl, CXXDestructorDecl>(Around) ||
        C.In->Class->isPolymorphic() || mayHaveOtherMethod(U, C) ||
        !textOf(Copy) ||
        llvm::any_of(Copy.Reads.Fields, goesThroughReference) ||
        objectionTo(A, Copy) || holdsUnjudgedPointer(A, Copy))
      return std::nullopt;
    return Copy;
  }

  void addStatic(const Call &C, const StaticMethodFix &Fix) {
    Plan.KeepsThis |= !C.Object->isImplicitCXXThis();
    if (llvm::is_contained(Plan.Statics, shortName(*C.Callee)))
      return;
    Plan.Statics.push_back(shortName(*C.Callee));
    llvm::append_range(Plan.StaticEdits, Fix.Edits);
  }

  Objection add(const ThisUse &Used) {
    Doubt.reset();
    if (Subject.Root && !Used.Faults)
      return std::nullopt;
    if (Subject.Root && mayNameAnother(U, *Used.At.Node, *Used.At.In))
      return Refusal{Used.Loc,
                     "'" + shortName(*Subject.Root) +
                         "' may mean something else in another build"};
    const bool IsUnresolved = !Used.Member && !isa<CXXThisExpr>(Used.At.Node);
    // What the host's pass alone captures, nvcc takes for a mistake.
    const bool IsInOnePass =
        U.Branches.ofToken(Used.Loc) == LeftOut::OfDevicePass;
    if (!Used.Faults && !IsUnresolved && !IsInOnePass) {
      Plan.KeepsThis = true;
      return std::nullopt;
    }
    OrRefusal<MemberCopy> Chain =
        chainFrom(U, Used.At, [&](const Hop &Step) { return takes(Step); });
    if (const Call *C =
            std::get_if<Refusal>(&Chain) ? methodCallOf(Used) : nullptr) {
      const auto Static = makeStatic(U, *C, Plan.kernel());
      if (Static && (Static->IsSafe || How == Daring::Usual)) {
        addStatic(*C, *Static);
        return std::nullopt;
      }
      if (std::optional<MemberCopy> Object = objectFor(*C, Used))
        Chain = *Object;
    }
    if (const auto *Refused = std::get_if<Refusal>(&Chain))
      return *Refused;
    const MemberCopy &Copy = *std::get_if<MemberCopy>(&Chain);
    if (Objection Refused = objectionTo(A, Copy))
      return Refused;
    if (Objection Refused = checkScope(Copy))
      return Refused;
    Copies.Reads.add(readsOf(A, Copy));
    Copies.HoldsMemory |=
        Copy.Type.isDestructedType() || Copy.Type->isDependentType();
    if (const auto *Root = dyn_cast<VarDecl>(Copy.Chain.front());
        Root && Root->hasLocalStorage() &&
        Root->getType().getNonReferenceType().isDestructedType())
      Copies.Dropped.push_back(Root);

    // Each instantiation may find the member in another class.
    const std::optional<Span> Text = textOf(Copy);
    const auto Spelled = Text ? Spellings.find(Text->Begin) : Spellings.end();
    const size_t Index =
        Spelled != Spellings.end() && Spelled->second.first == *Text
            ? Spelled->second.second
            : Positions.try_emplace(Copy.key(), Plan.Hoists.size())
                  .first->second;
    // After `assert(m_dt > 0)`, the next use is the first in some build.
    if (Index == Plan.Hoists.size() ||
        (Plan.Hoists[Index].MayBeUnused &&
         isUnderIfConstexpr(Used.At, *versionAround(*Used.At.In))))
      if (Objection Refused = checkFirstUse(Used, Copy))
        return Refused;
    if (Index == Plan.Hoists.size())
      Plan.Hoists.push_back(Hoist{Copy});
    return merge(Plan.Hoists[Index], Copy, Text);
  }

  bool expandsPack() {
    if (!ExpandsPack)
      ExpandsPack = Excerpt{{}, Plan.Place.Statement.tokens(U)}.spells("...");
    return *ExpandsPack;
  }

  /// Each name in the chain must mean the same before the statement.
  Objection checkScope(const MemberCopy &Copy) {
    const SourceLocation Loc = Copy.Leaf.Node->getExprLoc();
    const std::optional<Span> Written = textOf(Copy);
    const Excerpt Text{{}, Written ? Written->tokens(U) : ArrayRef<RawToken>()};
    for (const RawToken &T : Text.Tokens)
      if (Text.isPlain(T) && isDeclaredWithin(U, Plan.kernel(), T.Text) &&
          T.Text != Copy.Chain.front()->getName())
        return Refusal{Loc, "'" + T.Text.str() +
                                "' is not declared before the kernel"};
    const bool NamesOwnMember = Copy.startsAtMember() && Copy.Qualifier.empty();
    if (!NamesOwnMember && expandsPack())
      return Refusal{Loc, "'" + Copy.Text + "' may stand for a parameter pack"};
    auto Named = Copy.Reads.Variables;
    if (const auto *Root = dyn_cast<VarDecl>(Copy.Chain.front())) {
      if (Root->hasLocalStorage() && Copy.Chain.size() == 1)
        return Refusal{Loc, "the kernel uses '" + Copy.Text + "' itself"};
      Named.push_back(Root);
    }
    for (const VarDecl *Each : Named) {
      bool IsListed = false;
      Copy.Leaf.In->outermost().forEachWithin([&](const Routine &R) {
        IsListed |= R.Lambda && versionAround(R) &&
                    llvm::any_of(R.Lambda->explicit_captures(),
                                 [&](const LambdaCapture &C) {
                                   return C.capturesVariable() &&
                                          C.getCapturedVar() == Each;
                                 });
      });
      if (Plan.Place.Statement.contains(U, Each->getLocation()))
        return Refusal{Loc, "'" + shortName(*Each) +
                                "' is not declared before the kernel"};
      if (IsListed)
        return Refusal{Loc,
                       "the capture list names '" + shortName(*Each) + "'"};
    }
    return std::nullopt;
  }

  /// `tally(i)` may be a free function here, and a method in another build.
  Objection checkOtherMeanings() {
    const CXXRecordDecl *Class = Plan.kernel().Class;
    const bool HasOtherBases = mayHaveOtherBases(U, Class);
    llvm::StringSet<> Copied;
    for (const Hoist &H : Plan.Hoists)
      Copied.insert(H.Copy.Chain.front()->getName());
    const auto MayNeedObject = [&](StringRef Name) {
      return !Copied.contains(Name) &&
             !isDeclaredWithin(U, Plan.kernel().outermost(), Name) &&
             (mayNameOtherMember(U, Class, Name) ||
              (HasOtherBases &&
               !lookUpMember(Class, &U.Context.Idents.get(Name)).empty()));
    };
    if (llvm::any_of(vocabularyOf(U, Plan.kernel()).Names.keys(),
                     MayNeedObject) ||
        mayFallBackToMember(U, Plan.kernel()))
      return Refusal{
          Plan.kernel().location(),
          "a name in the kernel may need the object in another build"};
    return std::nullopt;
  }

  Objection addUnseenUses() {
    for (const UnseenUse &Used : unseenUsesIn(U, Plan.kernel(), Seen))
      if (Objection Refused = add(Used))
        return Refused;
    if (Objection Refused = checkUnevaluatedUses())
      return Refused;
    return checkOtherMeanings();
  }

  /// GCC rejects `sizeof(m_table)` in a generic lambda that captures no 'this'.
  Objection checkUnevaluatedUses() {
    Objection Refused;
    Plan.kernel().forEachWithin([&](const Routine &R) {
      if (!R.Lambda || !R.Lambda->isGenericLambda() || !R.Class)
        return;
      const Span Body = Span::covering(U, R.range());
      const Excerpt Text{Body.File, Body.tokens(U)};
      const auto Find = [&](const Excerpt &In, SourceLocation Loc) {
        for (const RawToken &T : In.Tokens)
          if (T.isIdentifier() && isUnevaluated(In.Tokens, T) &&
              (In.isParameter(T) ||
               (In.isPlain(T) &&
                llvm::any_of(
                    lookUpMember(R.Class, &U.Context.Idents.get(T.Text)),
                    std::mem_fn(&NamedDecl::isCXXInstanceMember)))))
            Refused = {Loc, "GCC needs 'this' for a member's name in a generic "
                            "lambda, even where it is not evaluated"};
      };
      Find(Text, R.location());
      for (const Excerpt &Macro : macrosReachedFrom(U, Body))
        Find(Macro, Macro.Loc);
    });
    return Refused;
  }

  Objection checkRoot() {
    const std::string Name = shortName(*Subject.Root);
    const Span Text = Span::of(U, Plan.kernel().range());
    if (Text.File != U.Sources.getMainFileID() &&
        U.Sources.isInMainFile(Subject.Root->getCanonicalDecl()->getLocation()))
      return Refusal{Subject.Root->getLocation(),
                     "'" + Name +
                         "' may mean something else to another "
                         "file that includes this one"};
    for (const Excerpt &Each : unseenText(U, Text))
      if (Each.IsUnknown || Each.spells(Name))
        return Refusal{Each.Loc, "another build may use '" + Name + "' here"};
    for (const RawToken &T : Plan.Place.Statement.tokens(U))
      if (llvm::is_contained({"using", "namespace", "extern"}, T.Text))
        return Refusal{Text.locationOf(U, T.Offset),
                       "'" + Name +
                           "' may mean something else before the kernel"};
    return std::nullopt;
  }

  bool isForNvcc() const {
    return !U.Context.getLangOpts().HIP && Sides::needsMarkers(Plan.Of);
  }

  /// As `KOKKOS_IF_ON_HOST`, or a project's macro under `#ifdef __CUDA_ARCH__`.
  bool differsByPass(StringRef Macro, SourceLocation Loc) {
    const MacroFacts &Facts = U.Macro.facts(Macro);
    return Facts.IsHostOnly || Facts.IsDeviceOnly ||
           (!Facts.IsLibraryMacro &&
            llvm::any_of(U.Macro.possibleDefinitions(Macro, Loc),
                         [&](const SpelledDefinition &Each) {
                           return !U.Sources.isInSystemHeader(Each.Loc) &&
                                  !Each.Parameters.empty() &&
                                  U.Branches.passOf(Each.Loc) != Space::Both;
                         }));
  }

  bool isInBothPasses(SourceLocation Loc) {
    return U.Branches.passOf(Loc) == Space::Both &&
           llvm::none_of(U.Macro.callsAround(Loc), [&](const MacroCall &Each) {
             return differsByPass(Each.Name, U.Sources.getFileLoc(Loc));
           });
  }

  /// nvcc lays a closure out by the order of first uses, in each of its passes.
  Objection checkFirstUse(const ThisUse &Used, const MemberCopy &Copy) {
    const Routine &Closure = *versionAround(*Used.At.In);
    const bool IsUnderConstexpr = isUnderIfConstexpr(Used.At, Closure);
    if (IsUnderConstexpr && (Copy.Chain.size() > 1 ||
                             Copy.Chain[0]->getDeclContext() != Closure.Class))
      return Refusal{
          Used.Loc,
          "'" + Copy.Text +
              "' may exist only where 'if constexpr' takes this branch"};
    if (!isForNvcc() ||
        (Closure.Lambda && Closure.Lambda->getCaptureDefault() != LCD_ByCopy))
      return std::nullopt;
    if (!isInBothPasses(Used.Loc) && isInBothPasses(Closure.location()))
      return Refusal{Used.Loc,
                     "only one of nvcc's passes would capture a copy"};
    const Span Before{Function.File, Span::of(U, Closure.range()).Begin,
                      U.Sources.getFileOffset(U.Sources.getFileLoc(Used.Loc))};
    if (llvm::any_of(unseenInStatement(), [&](const Excerpt &Each) {
          return Before.contains(U, Each.Loc) &&
                 llvm::any_of(Each.Tokens, [&](const RawToken &T) {
                   return T.Text == "constexpr" && (&T == &Each.Tokens.back() ||
                                                    !(&T)[1].isIdentifier());
                 });
        }))
      return Refusal{Used.Loc, "nvcc rejects a first capture under 'if "
                               "constexpr', which another build may have here"};
    if (IsUnderConstexpr)
      return Refusal{Used.Loc,
                     "nvcc rejects a first capture under 'if constexpr'"};
    return std::nullopt;
  }

  bool isUnderIfConstexpr(Site At, const Routine &Closure) {
    const Stmt *S = At.Node;
    for (const Routine *In = At.In; In != Closure.Parent;
         S = In->node(), In = In->Parent)
      for (; S; S = U.Code.parentOf(S, *In))
        if (const auto *If = dyn_cast<IfStmt>(S); If && If->isConstexpr())
          return true;
    return false;
  }

  Objection merge(Hoist &Into, const MemberCopy &Copy,
                  std::optional<Span> Text) {
    const SourceLocation Loc = Copy.Leaf.Node->getExprLoc();
    const auto Other = Text ? Spellings.find(Text->Begin) : Spellings.end();
    if (Other != Spellings.end() && !(Other->second.first == *Text))
      return Refusal{Loc,
                     "the template's instantiations need different copies"};

    const FieldDecl *Field = Copy.leafField();
    Into.IsReference |=
        Field ? !Field->isBitField() && !isAlwaysScalar(Copy.Type, U.Context)
              : (Copy.isWholeObject() || Copy.Leaf.Node->isGLValue()) &&
                    !Copy.Type->isScalarType();
    if (Into.IsReference && mayHaveConstantAddress(Copy)) {
      Into.NeedsAddress |= Copy.Type->isArrayType() ||
                           Copy.Type.isDestructedType() ||
                           Copy.Type->isDependentType();
      Into.IsReference = Into.NeedsAddress;
    }
    Into.IsUnjudged |= holdsUnjudgedPointer(A, Copy);
    Into.MayBeUnused &=
        !isAlwaysCompiled(Loc) ||
        isUnderIfConstexpr(Copy.Leaf, *versionAround(*Copy.Leaf.In));

    const bool IsPlainName = Copy.Chain.size() == 1 && Field &&
                             !Copy.SpellsThis && Copy.Qualifier.empty();
    return addSpelling(Into, Text, IsPlainName, Loc);
  }

  ArrayRef<Excerpt> unseenInStatement() {
    if (!Unseen)
      Unseen = unseenText(U, Plan.Place.Statement);
    return *Unseen;
  }

  bool isAlwaysCompiled(SourceLocation Loc) {
    const Span Statement = Plan.Place.Statement;
    const Span At = Span::covering(U, U.Sources.getFileLoc(Loc));
    const auto IsDropped = [&](const Excerpt &Each) {
      return Each.Macro ? !isWrittenInFile(U, Loc)
                        : !Each.Tokens.empty() &&
                              Each.Tokens.front().Offset <= At.Begin &&
                              At.Begin <= Each.Tokens.back().Offset;
    };
    return startImpliesEnd(U, {Statement.File, Statement.Begin, At.Begin}) &&
           llvm::none_of(unseenInStatement(), IsDropped);
  }

  bool isIndexed(Span Text) {
    return llvm::is_contained(
        {tok::l_paren, tok::l_square, tok::arrow},
        U.Tokens.of(Text.File).from(Text.End).front().Kind);
  }

  /// As `NS` in `NS::c`, where it is empty.
  bool followsMacro(Span Text) {
    const RawToken &Before = U.Tokens.of(Text.File).before(Text.Begin).back();
    return Before.isIdentifier() && !Before.InDirective &&
           U.Macro.definitionAt(Before.Text, Text.locationOf(U, Before.Offset));
  }

  /// A spelling that may not be edited can only stay the member's plain name.
  Objection addSpelling(Hoist &Into, std::optional<Span> Text, bool IsPlainName,
                        SourceLocation Loc) {
    if (Text &&
        Spellings.try_emplace(Text->Begin, *Text, &Into - Plan.Hoists.data())
            .second)
      Into.Uses.push_back(*Text);
    if (Text && llvm::any_of(Text->tokens(U),
                             [](const RawToken &T) { return T.InDirective; }))
      return Refusal{Loc, "#if divides this use"};
    if (Text && followsMacro(*Text))
      return Refusal{Loc,
                     "a macro before this use may qualify it in another build"};
    const QualType Type = Into.Copy.Type;
    const bool IsHandle =
        Type->isPointerType() || U.Name.ofType(Type).IsCapturable;
    if (Text && !(IsHandle && isIndexed(*Text)) &&
        mayBeWritten(U, *Text, Function))
      return Refusal{Loc, "a macro of another build may write to '" +
                              Into.Copy.Text + "'"};
    if (Text && isOnlyEvaluated(U, *Text, Function) &&
        !hasSeveralMeanings(U, *Text, Into.Copy.Leaf.In->outermost()))
      return std::nullopt;
    if (!IsPlainName)
      return Refusal{Loc, (Text ? "a macro does more than evaluate '"
                                : "the body of a macro uses '") +
                              Into.Copy.Text + "'"};
    Into.MustKeepName = true;
    return std::nullopt;
  }

  /// Text that was not parsed can share a copy that it plainly only reads.
  Objection add(const UnseenUse &Used) {
    const auto Known = llvm::find_if(Plan.Hoists, [&](const Hoist &H) {
      return H.Copy.Chain.size() == 1 && H.Copy.leafField() &&
             H.Copy.Qualifier.empty() &&
             H.Copy.leafField()->getName() == Used.Member;
    });
    Refusal Refused{Used.Loc, Used.Member.empty()
                                  ? "another build may use the object here"
                                  : "another build uses '" + Used.Member.str() +
                                        "' here"};
    if (Known == Plan.Hoists.end())
      return Refused;
    const QualType Type = Known->Copy.Type;
    const bool OnlyReads =
        Type->isPointerType() || U.Name.ofType(Type).IsCapturable
            ? Used.IsIndexed
            : U.Context.getBaseElementType(Type)->isScalarType() &&
                  Used.IsOperand && Type->isArrayType() == Used.IsIndexed &&
                  rankOf(Type) == Used.Subscripts;
    if (!OnlyReads || (isForNvcc() && mayComeFirstInOnePass(*Known, Used.Loc)))
      return Refused;
    return addSpelling(*Known, Used.Text,
                       !Used.Text || Used.Text->tokens(U).size() == 1,
                       Used.Loc);
  }

  bool mayComeFirstInOnePass(const Hoist &H, SourceLocation Loc) {
    if (!H.MayBeUnused &&
        U.isBefore(U.Sources.getFileLoc(H.Copy.Leaf.Node->getExprLoc()), Loc))
      return false;
    Span Before = Span::covering(U, Plan.kernel().range());
    Before.End = U.Sources.getFileOffset(Loc) + 1;
    const auto Differs = [&](const RawToken &T) {
      return T.isIdentifier() && differsByPass(T.Text, Loc);
    };
    return !isInBothPasses(Loc) || spellsIfConstexpr(Before.tokens(U)) ||
           llvm::any_of(Before.tokens(U), Differs) ||
           llvm::any_of(macrosReachedFrom(U, Before), [&](const Excerpt &Each) {
             return llvm::any_of(Each.Tokens, Differs);
           });
  }

  /// As with `#define CAPTURES this, u` beside `#define CAPTURES =`.
  bool mayLackCaptureDefault(const LambdaExpr &Lambda) {
    const auto MayGiveDefault = [&](const Excerpt &Macro) {
      const ArrayRef<RawToken> List = Macro.Tokens.drop_while(
          [](const RawToken &T) { return T.is(tok::l_square); });
      return List.empty() || List[0].is(tok::equal) ||
             (List[0].is(tok::amp) &&
              (List.size() == 1 || !List[1].isIdentifier())) ||
             U.Macro.facts(List[0].Text).MarkerLibrary ||
             !U.Macro.possibleDefinitions(List[0].Text, Macro.Loc).empty();
    };
    const SourceLocation Default = Lambda.getCaptureDefaultLoc();
    return Default.isMacroID() &&
           llvm::any_of(
               U.Macro.callsAround(Default), [&](const MacroCall &Each) {
                 return !Each.ViaArgument &&
                        !U.Macro.facts(Each.Name).MarkerLibrary &&
                        llvm::any_of(U.Macro.definitionsBeside(Each.Name,
                                                               Each.Definition),
                                     [&](const SpelledDefinition &Other) {
                                       return Other.Parameters.empty() &&
                                              !MayGiveDefault(Excerpt::ofMacro(
                                                  U, Other, Each.Loc));
                                     });
               });
  }

  Objection checkCaptureLists() {
    const Routine &Closure = Plan.kernel();
    Objection Refused;
    Closure.forEachWithin([&](const Routine &R) {
      if (!R.Lambda || llvm::none_of(Seen, [&](const ThisUse &Used) {
            return Span::of(U, R.range()).contains(U, Used.Loc) ||
                   Used.At.In->isWithin(R);
          }))
        return;
      const LambdaCaptureDefault Default = R.Lambda->getCaptureDefault();
      const bool NeedsNames =
          Default == LCD_None || (&R == &Closure && Default == LCD_ByRef);
      const Span Text = Span::of(U, R.range());
      const Span List = Span::of(U, R.Lambda->getIntroducerRange());
      if (copiesThis(R) && !Subject.Root)
        Refused = {R.location(), "this inner lambda copies the whole object"};
      else if (mayLackCaptureDefault(*R.Lambda) ||
               ((NeedsNames || !R.Lambda->explicit_captures().empty()) &&
                isWrittenInFile(U, R.location()) && usesMacro(U, List)))
        Refused = {R.location(), "another build has another capture list"};
      else if (!NeedsNames)
        return;
      else if (Subject.Root && R.Lambda->capture_size() == 0 &&
               Default == LCD_None)
        Refused = {R.location(), "a lambda with captures is no function "
                                 "pointer, as this one may be"};
      else if (!isWrittenInFile(U, R.location()))
        Refused = {R.location(), "the capture list is in the body of a macro"};
      else if (!endImpliesStart(U, Text) || !skippedBranches(U, List).empty())
        Refused = {R.location(), "an #if chooses the capture list"};
      else if (llvm::any_of(Plan.Hoists,
                            [](const Hoist &H) { return H.MayBeUnused; }))
        Refused = {R.location(), "the capture list would name a copy that "
                                 "another build does not use"};
      else if (!isOnlyEvaluated(U, List, Function) ||
               commaWouldSplit(U, List.Begin, Function))
        Refused = {R.location(),
                   "a macro would split or quote a longer capture list"};
    });
    return Refused;
  }

  /// A member that #if governs within its class may be missing from another
  /// build, or be something else there.
  bool isAlwaysDeclared(const NamedDecl &Member) {
    const Span At = Span::covering(U, Member.getLocation());
    if (Member.getLocation().isMacroID() && !unseenText(U, At).empty())
      return false;
    if (Member.getLexicalDeclContext()->getRedeclContext()->isFileContext())
      return isUnconditional(U, At.File, At.Begin);
    const Span Class = Span::covering(
        U, cast<Decl>(Member.getLexicalDeclContext())->getSourceRange());
    return Class.File == At.File &&
           startImpliesEnd(U, {At.File, Class.Begin, At.Begin});
  }

  /// Any other name may owe its meaning to the #if that governs its use.
  bool isOwnFieldInEveryBuild(const MemberCopy &Copy) {
    const CXXRecordDecl *Class = Copy.Leaf.In->Class;
    return Copy.Chain.size() == 1 && Copy.leafField() &&
           Copy.Qualifier.empty() &&
           (Copy.leafField()->getParent() == Class ||
            !differsBetweenBuilds(U, Class));
  }

  /// `lev + this->lev` within `FOR_LEVELS(lev)`, which is empty in this build.
  bool mayMixLocalAndMember(const Hoist &H) {
    const auto SpellsThis = [&](const Span &Use) {
      return Excerpt{{}, Use.tokens(U)}.spells("this");
    };
    return llvm::any_of(H.Uses, SpellsThis) &&
           !llvm::all_of(H.Uses, SpellsThis) &&
           llvm::any_of(unseenText(U, {Function.File, Function.Begin,
                                       Plan.Place.Statement.Begin}),
                        [&](const Excerpt &Each) {
                          return Each.spells(H.Copy.Chain.front()->getName());
                        });
  }

  Objection checkHoist(const Hoist &H, ArrayRef<ThisUse> Unhoisted) {
    const SourceLocation Loc = H.Copy.Leaf.Node->getExprLoc();
    const std::string Quoted = "'" + H.Copy.Text + "'";
    if (How != Daring::Usual && hidesUnjudgedPointer(A, H.Copy))
      return Refusal{Loc,
                     Quoted + " holds a pointer that may lead to host memory"};
    if (How != Daring::Usual && mayReadDeadObject(U, H.Copy, Subject))
      return Refusal{Loc, "what " + Quoted +
                              " refers to may be gone where the kernel does "
                              "not read it"};
    if (H.IsReference && llvm::any_of(H.Copy.Chain, isPacked))
      return Refusal{Loc, Quoted + " is packed, so a reference to it may be "
                                   "misaligned"};
    if (How != Daring::Usual && mayCopyUnconstructed(U, H.Copy))
      return Refusal{Loc, "a copy of " + Quoted +
                              " may read a member that is not constructed"};
    if (mayWarnOfUnsetMember(U, H.Copy))
      return Refusal{Loc, Quoted +
                              " may be unset where the kernel does not read "
                              "it, and -Wuninitialized is an error"};
    if (H.MayBeUnused && !isOwnFieldInEveryBuild(H.Copy))
      return Refusal{Loc,
                     "a build that leaves this use out may lack " + Quoted};
    if (const StringRef Root = H.Copy.Chain.front()->getName();
        H.Copy.startsAtMember() &&
        (H.Copy.SpellsThis || H.MustKeepName || H.Uses.size() > 1) &&
        mayBeDeclaredUnseen(
            U, Root,
            {Function.File, Function.Begin, Plan.Place.Statement.Begin}))
      return Refusal{Loc,
                     "another build has a local '" + Root.str() + "' here"};
    if (H.Copy.startsAtMember() && mayMixLocalAndMember(H))
      return Refusal{Loc, "another build may have a local " + Quoted + " here"};
    for (const NamedDecl *Step : H.Copy.Chain) {
      const NamedDecl &First = *cast<NamedDecl>(Step->getCanonicalDecl());
      const auto *Variable = dyn_cast<VarDecl>(Step);
      // A pragma in the kernel may silence the warning there alone.
      if (Step->isDeprecated())
        return Refusal{Loc, Quoted + " is deprecated"};
      if ((Variable &&
           (Variable->isWeak() || isDefinedAsMacro(U, Variable->getName()))) ||
          (!U.Name.of(&First).Library && !isAlwaysDeclared(First) &&
           (H.MayBeUnused || !alternativesOf(U, First).empty() ||
            isInSkippedText(U, shortName(First)))))
        return Refusal{First.getLocation(), "another build may lack " + Quoted +
                                                ", or have another"};
    }
    if (const auto *Getter = dyn_cast<FunctionDecl>(H.Copy.Chain.back());
        Getter && variesBetweenBuilds(U, Getter->getReturnType()))
      return Refusal{Getter->getLocation(), "another build may give " + Quoted +
                                                " another kind of type"};
    for (const VarDecl *Each : H.Copy.Reads.Variables)
      if (variesBetweenBuilds(U, *Each))
        return Refusal{Each->getLocation(), "another build may give " + Quoted +
                                                " another kind of type"};
    for (const Path &Read : H.Copy.Reads.Fields)
      for (const FieldDecl *Step : Read)
        if (variesBetweenBuilds(U, *Step) || mayBeGivenOtherType(U, *Step))
          return Refusal{Step->getLocation(), "another build may give " +
                                                  Quoted +
                                                  " another kind of type"};
    if (const StringRef Scope =
            StringRef(H.Copy.Qualifier).take_until([](char C) {
              return C == ':' || C == '<' || C == ' ';
            });
        !Scope.empty() && isDeclaredWithin(U, Plan.kernel(), Scope))
      return Refusal{Loc,
                     "'" + Scope.str() + "' is not declared before the kernel"};
    // The host's part of the statement may share a macro's argument, or a name.
    for (const ThisUse &Used : Unhoisted) {
      const bool IsRedirected =
          (H.MustKeepName && Used.Member &&
           Used.Member->getDeclName() == H.Copy.Chain.back()->getDeclName() &&
           Plan.Place.Statement.contains(U, Used.Loc)) ||
          llvm::any_of(H.Uses, [&](const Span &Use) {
            return Use.contains(U, Used.Loc);
          });
      if (IsRedirected && !readsTheSame(Used, H))
        return Refusal{Used.Loc,
                       "this use of " + Quoted + " would get the copy too"};
    }
    if (H.MustKeepName && forbidsShadowing(U))
      return Refusal{Loc,
                     "a macro needs the name " + Quoted +
                         ", and -Wshadow would reject a local of that name"};
    if (H.MustKeepName &&
        !mayShadow(U, *H.Copy.Chain.back(), Plan.kernel(), Plan.Place))
      return Refusal{Loc,
                     "a macro needs the name " + Quoted +
                         ", and a local of that name would hide other uses"};
    return std::nullopt;
  }

  /// A library's loop macro may make a second lambda of its argument, for the
  /// host, and hand both to one launcher.
  bool isInTwin(const Routine &In) {
    const Routine &Kernel = Plan.kernel();
    if (!In.Lambda || !Kernel.Lambda || In.Parent != Kernel.Parent ||
        isWrittenInFile(U, In.location()))
      return false;
    const Span Text = Span::covering(U, In.range());
    return Text == Span::covering(U, Kernel.range()) &&
           U.Macro.facts(Text.tokens(U).front().Text).IsLibraryMacro;
  }

  bool readsTheSame(const ThisUse &Used, const Hoist &H) {
    return (versionAround(*Used.At.In) || isInTwin(*Used.At.In) ||
            Used.At.In->location() == Plan.Place.In->location()) &&
           Used.Member &&
           Used.Member->getLocation() == H.Copy.Chain.front()->getLocation() &&
           H.Copy.startsAtMember() && !H.Copy.FollowsPointer &&
           !objectionToUse(A, Used.At);
  }

  Analysis &A;
  Unit &U;
  HoistPlan &Plan;
  ArrayRef<const Routine *> Versions;
  const HoistSubject &Subject;
  const Daring How;
  const Span Function;
  const ArrayRef<ThisUse> Seen;
  std::optional<SmallVector<Excerpt>> Unseen;
  std::optional<bool> ExpandsPack;
  /// The positions of the hoists, by their keys and by where their uses start.
  std::map<MemberCopy::Key, size_t> Positions;
  std::map<unsigned, std::pair<Span, size_t>> Spellings;
  /// Of all instantiations.
  EarlyCopies Copies;
  /// The step that only a proof was lacking for, in the use at hand.
  Objection Doubt;
  std::map<std::pair<const Routine *, std::string>, bool> TakenHops;
};

} // namespace

int64_t HoistPlan::bytes(Unit &U) const {
  int64_t Sum = 0;
  for (const Hoist &H : Hoists)
    if (const QualType Type = H.Copy.Type;
        !Type->isDependentType() && !U.Name.ofType(Type).IsCapturable)
      Sum += U.Context.getTypeSizeInChars(Type).getQuantity();
  return Sum;
}

void HoistPlan::add(const HoistPlan &Other) {
  llvm::append_range(Hoists, Other.Hoists);
  llvm::append_range(Statics, Other.Statics);
  llvm::append_range(StaticEdits, Other.StaticEdits);
  KeepsThis &= Other.KeepsThis;
  Awaited.add(Other.Awaited);
  Outputs.add(Other.Outputs);
}

std::optional<Refusal> objectionToWordsOf(Analysis &A, const HoistPlan &Plan) {
  Unit &U = A.U;
  SourceLocation Last = U.Sources.getExpansionLoc(Plan.kernel().location());
  for (const Kernel *Each : A.Where.kernelsOf(Plan.kernel()))
    if (const SourceLocation Loc =
            U.Sources.getExpansionLoc(Each->Launched.Loc);
        Loc.isValid() && U.isBefore(Last, Loc))
      Last = Loc;
  return objectionToWords(U, Plan.kernel(), Plan.Place, Last);
}

bool isHoisted(Unit &U, const HoistPlan &Plan, const Expr &Name) {
  return llvm::any_of(Plan.Hoists, [&](const Hoist &H) {
    return llvm::any_of(H.Uses, [&](const Span &Use) {
      return Use.contains(U, Name.getExprLoc());
    });
  });
}

OrRefusal<HoistPlan> planHoists(Analysis &A, HoistPlan Empty,
                                ArrayRef<const Routine *> Versions,
                                const HoistSubject &Subject, Daring How) {
  if (Objection Refused = Planner(A, Empty, Versions, Subject, How).plan())
    return *Refused;
  return Empty;
}

} // namespace clang::tidy::gpu
