#include "checks/this-capture/HoistPlan.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/ConstUse.h"
#include "checks/fixes/CopySafety.h"
#include "checks/fixes/MacroArguments.h"
#include "checks/fixes/Naming.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/this-capture/Interference.h"
#include "checks/this-capture/UnseenUses.h"

namespace clang::tidy::gpu {
namespace {

using Objection = std::optional<Refusal>;

/// The uses in all instantiations, and those that only the template shows.
SmallVector<ThisUse, 8> allUses(Unit &U, ArrayRef<const Routine *> Versions) {
  SmallVector<ThisUse, 8> Uses;
  for (const Routine *Each : Versions)
    llvm::append_range(Uses, thisUsesOf(U, Each->outermost()));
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
  return Uses;
}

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

class Planner {
public:
  Planner(Analysis &A, HoistPlan &Plan, ArrayRef<const Routine *> Versions)
      : A(A), U(A.U), Plan(Plan), Versions(Versions),
        Function(Span::covering(U, Plan.kernel().outermost().range())),
        Seen(allUses(U, Versions)) {}

  Objection plan() {
    for (const ThisUse &Used : Seen)
      if (versionAround(*Used.At.In))
        if (Objection Refused = add(Used))
          return Refused;
    for (const UnseenUse &Used : unseenUsesIn(U, Plan.kernel(), Seen))
      if (Objection Refused = add(Used))
        return Refused;
    if (Objection Refused = checkCaptureLists())
      return Refused;
    for (const Routine *Each : Versions)
      if (Objection Refused = checkUnchanged(*Each))
        return Refused;
    for (const Hoist &H : Plan.Hoists)
      if (Objection Refused = checkHoist(H))
        return Refused;
    return std::nullopt;
  }

private:
  const Routine *versionAround(const Routine &In) const {
    const Routine *R = &In;
    while (R && !llvm::is_contained(Versions, R))
      R = R->Parent;
    return R;
  }

  std::optional<Span> textOf(const MemberCopy &Copy) {
    const SourceRange Range = Copy.Leaf.Node->getSourceRange();
    if (!isWrittenInFile(U, Range.getBegin()) ||
        !isWrittenInFile(U, Range.getEnd()))
      return std::nullopt;
    const std::optional<Span> Text = Span::spelling(U, Range);
    return Text && Text->File == Function.File && Function.contains(Text->Begin)
               ? Text
               : std::nullopt;
  }

  Objection add(const ThisUse &Used) {
    const bool IsUnresolved = !Used.Member && !isa<CXXThisExpr>(Used.At.Node);
    // What the host's pass alone captures, nvcc takes for a mistake.
    const bool IsInOnePass =
        U.Branches.ofToken(Used.Loc) == LeftOut::OfDevicePass;
    if (!Used.Faults && !IsUnresolved && !IsInOnePass) {
      Plan.KeepsThis = true;
      return std::nullopt;
    }
    OrRefusal<MemberCopy> Chain = chainFrom(U, Used.At);
    if (const auto *Refused = std::get_if<Refusal>(&Chain))
      return *Refused;
    const MemberCopy &Copy = *std::get_if<MemberCopy>(&Chain);
    if (Objection Refused = objectionTo(A, Copy))
      return Refused;
    llvm::append_range(Reads, Copy.Reads);
    HoldsMemory |= Copy.Type.isDestructedType() || Copy.Type->isDependentType();

    // Each instantiation may find the member in another class.
    const std::optional<Span> Text = textOf(Copy);
    auto Known = llvm::find_if(Plan.Hoists, [&](const Hoist &H) {
      return H.Copy.key() == Copy.key() ||
             (Text && llvm::is_contained(H.Uses, *Text));
    });
    if (Known == Plan.Hoists.end()) {
      if (Objection Refused = checkFirstUse(Used, Copy))
        return Refused;
      Known = Plan.Hoists.insert(Known, Hoist{Copy});
    }
    return merge(*Known, Copy, Text);
  }

  bool isForNvcc() const {
    return !U.Context.getLangOpts().HIP &&
           Sides::needsMarkers(&Plan.Bug->kernel());
  }

  bool isInBothPasses(SourceLocation Loc) {
    return U.Branches.passOf(Loc) == Space::Both &&
           llvm::none_of(U.Macro.callsAround(Loc), [&](const MacroCall &Each) {
             const MacroFacts &Facts = U.Macro.facts(Each.Name);
             return Facts.IsHostOnly || Facts.IsDeviceOnly;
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
          "'" + Copy.text() +
              "' may exist only where 'if constexpr' takes this branch"};
    if (!isForNvcc() ||
        (Closure.Lambda && Closure.Lambda->getCaptureDefault() != LCD_ByCopy))
      return std::nullopt;
    if (!isInBothPasses(Used.Loc) && isInBothPasses(Closure.location()))
      return Refusal{Used.Loc,
                     "only one of nvcc's passes would capture a copy"};
    Span Before = Span::of(U, Closure.range());
    Before.End = U.Sources.getFileOffset(U.Sources.getFileLoc(Used.Loc));
    if (llvm::any_of(unseenText(U, Before), [](const Excerpt &Each) {
          return llvm::any_of(Each.Tokens, [&](const RawToken &T) {
            return T.Text == "constexpr" &&
                   (&T == &Each.Tokens.back() || !(&T)[1].isIdentifier());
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
    const auto Overlaps = [&](const Span &Other) {
      return Other.Begin == Text->Begin && !(Other == *Text);
    };
    if (Copy.needsPromotion() != Into.Copy.needsPromotion() ||
        (Text && llvm::any_of(Plan.Hoists, [&](const Hoist &H) {
           return llvm::any_of(H.Uses, Overlaps);
         })))
      return Refusal{Loc,
                     "the template's instantiations need different copies"};

    const FieldDecl *Field = Copy.leafField();
    Into.IsReference |=
        Field ? !Field->isBitField() && !isAlwaysScalar(Copy.Type, U.Context)
              : Copy.Leaf.Node->isGLValue() && !Copy.Type->isScalarType();
    Into.IsUnjudged |= holdsUnjudgedPointer(A, Copy);
    Into.MayBeUnused &=
        !isAlwaysCompiled(Loc) ||
        isUnderIfConstexpr(Copy.Leaf, *versionAround(*Copy.Leaf.In));

    const bool IsPlainName = Copy.Chain.size() == 1 && Field &&
                             !Copy.SpellsThis && Copy.Qualifier.empty();
    return addSpelling(Into, Text, IsPlainName, Loc);
  }

  bool isAlwaysCompiled(SourceLocation Loc) {
    const Span Statement = Plan.Place.Statement;
    const Span At = Span::covering(U, U.Sources.getFileLoc(Loc));
    if (!Unseen)
      Unseen = unseenText(U, Statement);
    const auto IsDropped = [&](const Excerpt &Each) {
      return Each.Macro ? !isWrittenInFile(U, Loc)
                        : !Each.Tokens.empty() &&
                              Each.Tokens.front().Offset <= At.Begin &&
                              At.Begin <= Each.Tokens.back().Offset;
    };
    return startImpliesEnd(U, {Statement.File, Statement.Begin, At.Begin}) &&
           llvm::none_of(*Unseen, IsDropped);
  }

  bool isIndexed(Span Text) {
    return llvm::is_contained(
        {tok::l_paren, tok::l_square, tok::arrow},
        U.Tokens.of(Text.File).from(Text.End).front().Kind);
  }

  /// A spelling that may not be edited can only stay the member's plain name.
  Objection addSpelling(Hoist &Into, std::optional<Span> Text, bool IsPlainName,
                        SourceLocation Loc) {
    if (Text && !llvm::is_contained(Into.Uses, *Text))
      Into.Uses.push_back(*Text);
    if (Text && llvm::any_of(Text->tokens(U),
                             [](const RawToken &T) { return T.InDirective; }))
      return Refusal{Loc, "#if divides this use"};
    const QualType Type = Into.Copy.Type;
    const bool IsHandle =
        Type->isPointerType() || U.Name.ofType(Type).IsCapturable;
    if (Text && !(IsHandle && isIndexed(*Text)) &&
        mayBeWritten(U, *Text, Function))
      return Refusal{Loc, "a macro of another build may write to '" +
                              Into.Copy.text() + "'"};
    if (Text && isOnlyEvaluated(U, *Text, Function))
      return std::nullopt;
    if (!IsPlainName)
      return Refusal{Loc, (Text ? "a macro does more than evaluate '"
                                : "the body of a macro uses '") +
                              Into.Copy.text() + "'"};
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
                  Used.IsOperand && Type->isArrayType() == Used.IsIndexed;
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
    return !isInBothPasses(Loc) || spellsIfConstexpr(Before.tokens(U)) ||
           llvm::any_of(Before.tokens(U), [&](const RawToken &T) {
             const MacroFacts &Facts = U.Macro.facts(T.Text);
             return Facts.IsHostOnly || Facts.IsDeviceOnly;
           });
  }

  Objection checkCaptureLists() {
    const Routine &Closure = Plan.kernel();
    Objection Refused;
    Closure.forEachWithin([&](const Routine &R) {
      if (!R.Lambda || thisUsesOf(U, R).empty())
        return;
      const LambdaCaptureDefault Default = R.Lambda->getCaptureDefault();
      const bool NeedsNames =
          Default == LCD_None || (&R == &Closure && Default == LCD_ByRef);
      const Span Text = Span::of(U, R.range());
      const Span List = Span::of(U, R.Lambda->getIntroducerRange());
      if (copiesThis(R))
        Refused = {R.location(), "this inner lambda copies the whole object"};
      else if (!NeedsNames)
        return;
      else if (!isWrittenInFile(U, R.location()))
        Refused = {R.location(), "the capture list is in the body of a macro"};
      else if (!endImpliesStart(U, Text) || !skippedBranches(U, List).empty())
        Refused = {R.location(), "another build has another capture list"};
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

  Objection checkUnchanged(const Routine &Version) {
    OrRefusal<Slot> Place = findSlot(U, Version);
    if (const auto *Refused = std::get_if<Refusal>(&Place))
      return *Refused;
    const Slot &Start = *std::get_if<Slot>(&Place);
    // A template is judged by its instantiations, and by the branches that
    // those discard.
    if (U.Code.isSuperseded(Version) &&
        !(isa<DeclStmt>(Start.Node) && spellsIfConstexpr(Start.Rest.tokens(U))))
      return std::nullopt;
    OrRefusal<Journey> Followed = followKernel(U, Version, Start);
    if (const auto *Refused = std::get_if<Refusal>(&Followed))
      return *Refused;
    Journey &Way = *std::get_if<Journey>(&Followed);
    if (const SourceLocation Change = findInterference(A, Version, Way, Reads);
        Change.isValid())
      return Refusal{Change,
                     describeCopies() +
                         " may change here, between a copy and the launch"};
    if (!Way.IsHeld || !HoldsMemory)
      return std::nullopt;
    for (const Stmt *Each : Start.Following)
      Way.Steps.push_back({Each, Start.In});
    Way.Text.push_back(Start.Rest);
    if (const SourceLocation Change = findInterference(A, Version, Way, Reads);
        Change.isValid())
      return Refusal{Change, describeCopies() +
                                 " may be released here, while "
                                 "the kernel still holds a copy"};
    return std::nullopt;
  }

  std::string describeCopies() const {
    return Plan.Hoists.size() == 1 ? "'" + Plan.Hoists[0].Copy.text() + "'"
                                   : "a member";
  }

  /// A member that #if governs within its class may be missing from another
  /// build, or be something else there.
  bool isAlwaysDeclared(const NamedDecl &Member) {
    const Span At = Span::covering(U, Member.getLocation());
    const Span Class = Span::covering(
        U, cast<Decl>(Member.getLexicalDeclContext())->getSourceRange());
    return Class.File == At.File &&
           startImpliesEnd(U, {At.File, Class.Begin, At.Begin});
  }

  bool hasUnseenType(const FieldDecl &Field) {
    const auto *Class = cast<CXXRecordDecl>(Field.getParent());
    return Field.getType()
               .getNonReferenceType()
               ->getAs<SubstTemplateTypeParmType>() &&
           !U.Name.of(Class).Library && mayHaveUnseenInstances(U, *Class);
  }

  Objection checkHoist(const Hoist &H) {
    const SourceLocation Loc = H.Copy.Leaf.Node->getExprLoc();
    const std::string Quoted = "'" + H.Copy.text() + "'";
    for (const NamedDecl *Step : H.Copy.Chain) {
      const NamedDecl &First = *cast<NamedDecl>(Step->getCanonicalDecl());
      if (!U.Name.of(&First).Library && !isAlwaysDeclared(First) &&
          (H.MayBeUnused || !alternativesOf(U, First).empty()))
        return Refusal{First.getLocation(), "another build may lack " + Quoted +
                                                ", or have another"};
    }
    for (const Path &Read : H.Copy.Reads)
      for (const FieldDecl *Step : Read)
        if (variesBetweenBuilds(U, Step->getType()) || hasUnseenType(*Step))
          return Refusal{Step->getLocation(), "another build may give " +
                                                  Quoted +
                                                  " another kind of type"};
    if (const StringRef Scope =
            StringRef(H.Copy.Qualifier).take_until([](char C) {
              return C == ':' || C == '<' || C == ' ';
            });
        !Scope.empty() && isDeclaredWithin(Plan.kernel(), Scope))
      return Refusal{Loc,
                     "'" + Scope.str() + "' is not declared before the kernel"};
    // The host's part of the statement may share a macro's argument, or a name.
    for (const ThisUse &Used : Seen) {
      if (versionAround(*Used.At.In) && (Used.Faults || !Used.Member))
        continue;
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

  bool readsTheSame(const ThisUse &Used, const Hoist &H) {
    return (versionAround(*Used.At.In) ||
            Used.At.In->location() == Plan.Place.In->location()) &&
           Used.Member &&
           Used.Member->getLocation() == H.Copy.Chain.front()->getLocation() &&
           !H.Copy.needsPromotion() && !objectionToUse(A, Used.At);
  }

  Analysis &A;
  Unit &U;
  HoistPlan &Plan;
  ArrayRef<const Routine *> Versions;
  const Span Function;
  const SmallVector<ThisUse, 8> Seen;
  std::optional<SmallVector<Excerpt>> Unseen;
  /// Of all copies, in all instantiations.
  SmallVector<Path> Reads;
  /// A copy keeps something alive.
  bool HoldsMemory = false;
};

} // namespace

OrRefusal<HoistPlan> planHoists(Analysis &A, const ThisCapture &Bug,
                                ArrayRef<const Routine *> Versions) {
  const OrRefusal<Slot> Place = findSlot(A.U, *Bug.kernel().Body);
  if (const auto *Refused = std::get_if<Refusal>(&Place))
    return *Refused;
  HoistPlan Plan{&Bug, *std::get_if<Slot>(&Place)};
  if (Objection Refused = Planner(A, Plan, Versions).plan())
    return *Refused;
  return Plan;
}

} // namespace clang::tidy::gpu
