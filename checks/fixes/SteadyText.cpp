#include "checks/fixes/SteadyText.h"
#include "checks/analysis/kernels/Variants.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/SteadyMacros.h"
#include "checks/fixes/TwinHeaders.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/RecursiveASTVisitor.h"

namespace clang::tidy::gpu {
namespace {

/// With what is empty or skipped in this build before its first word.
Span headOf(Unit &U, const DeclaratorDecl &Declared) {
  Span Head =
      Span::covering(U, {Declared.getBeginLoc(), Declared.getLocation()});
  for (const RawToken &T :
       llvm::reverse(U.Tokens.of(Head.File).before(Head.Begin))) {
    if (T.InDirective)
      continue;
    if (!T.isIdentifier() && !T.is(tok::l_square) && !T.is(tok::r_square))
      break;
    Head.Begin = T.Offset;
  }
  return Head;
}

class SteadinessJudge : public RecursiveASTVisitor<SteadinessJudge> {
public:
  SteadinessJudge(Unit &U, const Routine &Function)
      : U(U), Function(Function), Whole(Span::covering(U, Function.range())) {}

  /// The macros that make \p Kernel differ by design, and are judged with its
  /// slot.
  void exemptMacrosAround(const Routine &Kernel) {
    for (const SourceLocation End :
         {Kernel.location(), Kernel.range().getEnd()})
      for (const MacroCall &Each : U.Macro.callsAround(End))
        Launching.push_back(Each.Name);
  }

  void judge(const Stmt &Code) {
    Place = Code.getBeginLoc();
    if (!Refused && judge(Span::covering(U, Code.getSourceRange())))
      TraverseStmt(const_cast<Stmt *>(&Code));
  }

  /// A macro between two statements may be empty in this build alone.
  void judgeGap(const Stmt &Before, const Stmt &After) {
    const Span First = Span::covering(U, Before.getSourceRange());
    const Span Second = Span::covering(U, After.getSourceRange());
    if (!Refused && First.File == Second.File && First.End < Second.Begin)
      judge(Span{First.File, First.End, Second.Begin});
  }

  bool judgeHead(const DeclaratorDecl &Declared) {
    Span Head = headOf(U, Declared);
    // The names in `double a, b, c` share the start of their heads.
    unsigned &Reached = HeadEnds[{Head.File, Head.Begin}];
    if (Reached >= Head.End)
      return true;
    Head.Begin = std::max(Head.Begin, std::exchange(Reached, Head.End));
    if (llvm::any_of(Head.directives(U),
                     [](const Directive &D) { return D.Keyword != "pragma"; }))
      return refuse(shortName(Declared), Declared.getLocation());
    return judge(Head);
  }

  bool VisitDeclRefExpr(DeclRefExpr *Name) {
    return judgeUse(*Name->getDecl(), Name->getLocation());
  }
  bool VisitMemberExpr(MemberExpr *Name) {
    return judgeUse(*Name->getMemberDecl(), Name->getMemberLoc());
  }
  bool VisitTypedefType(TypedefType *Alias) {
    return judgeType({Alias, 0}, *Alias->getDecl());
  }
  bool VisitRecordType(RecordType *Class) {
    return judgeType({Class, 0}, *Class->getAsRecordDecl());
  }

  std::optional<Refusal> Refused;

private:
  bool refuse(StringRef Word, SourceLocation Loc) {
    Refused = {Loc,
               "'" + Word.str() + "' may mean something else in another build"};
    return false;
  }

  bool isProjects(const NamedDecl &Named) const {
    return Named.getIdentifier() && Named.getLocation().isValid() &&
           !U.Sources.isInSystemHeader(Named.getLocation()) &&
           !U.Name.of(&Named).Library;
  }

  bool judge(Span Text) {
    if (const RawToken *Macro = findUnsteadyMacro(U, Text, Launching))
      return refuse(Macro->Text, Text.locationOf(U, Macro->Offset));
    for (const RawToken &T : Text.tokens(U))
      if (T.isIdentifier() && !T.InDirective && Function.Function &&
          isBroughtInByChoice(U, T.Text, *Function.Function))
        return refuse(T.Text, Text.locationOf(U, T.Offset));
    return true;
  }

  /// A library's policies, views and tuples of numbers are picked by the build.
  bool judgeType(QualType Type, const NamedDecl &Declared) {
    const NameFacts &Facts = U.Name.ofType(Type);
    return !isProjects(Declared) || Facts.Library ||
           !(variesBetweenBuilds(U, Type) ||
             comesFromPickedHeader(Declared, Type) ||
             mayComeFromIncluder(Declared)) ||
           refuse(Declared.getName(), Place);
  }

  /// Whoever includes the function's file may give it a class of their own: if
  /// this source does, or if the file's own is under an #if.
  bool mayComeFromIncluder(const NamedDecl &Type) const {
    const SourceLocation Loc = U.Sources.getFileLoc(Type.getLocation());
    if (!isa<RecordDecl>(Type) || !Type.getDeclContext()->isFileContext())
      return false;
    return U.Sources.getFileID(Loc) == Whole.File
               ? !isCompiledWith(U, Loc, U.Sources.getFileLoc(Place))
               : U.Sources.isInMainFile(Loc) &&
                     !Function.Function->isTemplateInstantiation();
  }

  bool comesFromPickedHeader(const NamedDecl &Named, QualType Type) const {
    const bool IsNumber =
        (Type->isArithmeticType() || Type->isEnumeralType()) &&
        (isa<TypedefNameDecl, EnumConstantDecl>(Named) ||
         Type.isConstQualified());
    return !IsNumber && !Named.getParentFunctionOrMethod() &&
           U.Sources.getFileID(U.Sources.getFileLoc(Named.getLocation())) !=
               Whole.File &&
           isInPickedHeader(U, Named.getLocation());
  }

  /// Other arguments may pick one that needs the object.
  bool hasOverloadForObject(const ValueDecl &Named) const {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Named);
    return Method && Method->isStatic() &&
           llvm::any_of(rivalsOf(*Method),
                        std::mem_fn(&NamedDecl::isCXXInstanceMember)) &&
           hasSwitches(U);
  }

  bool judgeUse(const ValueDecl &Named, SourceLocation Use) {
    if (!isProjects(Named) || Named.isImplicit())
      return true;
    if (hasRival(Named, Use) || hasOverloadForObject(Named) ||
        comesFromPickedHeader(Named, Named.getType()))
      return refuse(Named.getName(), Use);
    const auto *Declared = dyn_cast<DeclaratorDecl>(&Named);
    if (!Declared || Declared->getBeginLoc().isInvalid() ||
        !Judged.insert(Declared).second)
      return true;
    if (!judgeHead(*Declared))
      return false;
    if (isa<FunctionDecl>(Declared))
      return true;
    const auto *Local = dyn_cast<VarDecl>(Declared);
    // `auto &&step = pick();` is what its initialiser makes it.
    if (Local && Local->isLocalVarDecl() && Local->hasInit() &&
        (Local->getType()->isReferenceType() ||
         (Local->getType()->getContainedAutoType() &&
          recordOf(Local->getType()) &&
          !recordOf(Local->getType())->isLambda() &&
          !U.Name.ofType(Local->getType()).Library)))
      judge(*Local->getInit());
    const auto *Alias = Declared->getType()->getAs<TypedefType>();
    const NamedDecl *Type =
        Alias ? static_cast<const NamedDecl *>(Alias->getDecl())
              : recordOf(Declared->getType());
    return !Refused && (!Type || judgeType(Declared->getType(), *Type));
  }

  /// Whether another build may have another declaration for it, other than of
  /// one plain number for another. A free function's is judged at its calls.
  bool hasRival(const ValueDecl &Named, SourceLocation Use) {
    if (isa<FunctionDecl>(Named) && !Named.isCXXClassMember())
      return false;
    const bool IsLocal = Named.getParentFunctionOrMethod() != nullptr;
    const auto *Class =
        dyn_cast<CXXRecordDecl>(Named.getDeclContext()->getRedeclContext());
    if (!IsLocal &&
        mayNameOtherMember(U, Class ? Class : Function.Class, Named.getName()))
      return true;
    bool HasStandIn = false;
    for (const Excerpt &Other : unseenDeclarationsOf(U, Named.getName())) {
      const bool IsNear = Other.File == Whole.File &&
                          Whole.contains(Other.Tokens.front().Offset);
      if ((!IsNear && (IsLocal || Class)) || !mayBeInScope(U, Other, Use))
        continue;
      if (Class || !declaresAlike(U, Other.Tokens, Named))
        return true;
      HasStandIn = true;
    }
    // Where it is missing, its name means whatever it hides here.
    return IsLocal && !HasStandIn &&
           !isCompiledWith(U, Named.getLocation(), Use);
  }

  Unit &U;
  const Routine &Function;
  const Span Whole;
  SourceLocation Place;
  SmallVector<StringRef, 2> Launching;
  llvm::DenseSet<const Decl *> Judged;
  llvm::DenseMap<std::pair<FileID, unsigned>, unsigned> HeadEnds;
};

} // namespace

std::optional<Refusal> objectionToWords(Unit &U, const Routine &Kernel,
                                        const Slot &Place,
                                        SourceLocation LastLaunch) {
  SteadinessJudge Judge(U, Kernel.outermost());
  Judge.exemptMacrosAround(Kernel);
  Judge.judge(*Place.Node);
  const Stmt *Previous = Place.Node;
  for (const Stmt *Each : Place.Following) {
    if (U.isBefore(LastLaunch, U.Sources.getExpansionLoc(Each->getBeginLoc())))
      break;
    Judge.judgeGap(*std::exchange(Previous, Each), *Each);
    Judge.judge(*Each);
  }
  return Judge.Refused ? Judge.Refused
                       : objectionToTwinHeaders(U, Kernel.location());
}

std::optional<Refusal> objectionToWords(Unit &U, const Routine &Function) {
  SteadinessJudge Judge(U, Function.outermost());
  if (!Function.Lambda)
    for (const FunctionDecl *Each : Function.Function->redecls())
      if (!Judge.judgeHead(*Each))
        break;
  for (const Stmt *Root : Function.Roots)
    if (Root->getBeginLoc().isValid())
      Judge.judge(*Root);
  return Judge.Refused ? Judge.Refused
                       : objectionToTwinHeaders(U, Function.location());
}

} // namespace clang::tidy::gpu
