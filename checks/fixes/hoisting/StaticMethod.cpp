#include "checks/fixes/hoisting/StaticMethod.h"
#include "checks/analysis/bugs/ThisCaptures.h"
#include "checks/analysis/program/Errors.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/SteadyText.h"
#include "checks/fixes/TwinHeaders.h"
#include "checks/fixes/UnreadSources.h"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/CharInfo.h"

namespace clang::tidy::gpu {

/// Also in `sizeof(m_table)`, and in what another build compiles.
static bool spellsObject(Unit &U, const FunctionDecl &Declared) {
  const Span Text = Span::covering(U, Declared.getSourceRange());
  const auto *Class = cast<CXXRecordDecl>(Declared.getDeclContext());
  const auto Names = [&](const Excerpt &Within) {
    return llvm::any_of(Within.Tokens, [&](const RawToken &T) {
      return T.Text == "this" || T.Text == "__PRETTY_FUNCTION__" ||
             (T.isIdentifier() && T.Text != Declared.getName() &&
              llvm::any_of(lookUpMember(Class, &U.Context.Idents.get(T.Text)),
                           [](const NamedDecl *Each) {
                             return Each->isCXXInstanceMember();
                           }));
    });
  };
  // `#pragma omp declare simd uniform(this)` stands before it.
  const auto IsAboutObject = [](const Directive &D) {
    return D.Keyword == "pragma" && Excerpt{{}, D.Operands}.spells("this");
  };
  return Names({Text.File, Text.tokens(U)}) ||
         llvm::any_of(U.Tokens.of(Text.File).Directives, IsAboutObject) ||
         !skippedBranches(U, Text).empty() ||
         llvm::any_of(macrosReachedFrom(U, Text), Names) ||
         (Declared.doesThisDeclarationHaveABody() &&
          !unseenText(U,
                      Span::covering(U, Declared.getBody()->getSourceRange()))
               .empty());
}

/// A compile command may give a macro a member's name, and a macro may make a
/// callee static in this build alone.
static bool mayNeedObjectElsewhere(Unit &U, const Routine &Body) {
  return llvm::any_of(
             macrosReachedFrom(U, Span::covering(U, Body.range())),
             [&](const Excerpt &Each) {
               return (isDefault(U, *Each.Macro) ||
                       isInPickedHeader(U, Each.Macro->Loc)) &&
                      U.Macro.facts(U.Tokens.from(Each.Macro->Loc)[2].Text)
                              .Marks == Space::None;
             }) ||
         llvm::any_of(Body.Calls, [&](const Call *C) {
           const auto *Callee = dyn_cast_or_null<CXXMethodDecl>(C->Callee);
           if (!Callee || !Callee->isStatic() ||
               U.Sources.isInSystemHeader(Callee->getLocation()))
             return false;
           const FunctionDecl &First = *Callee->getFirstDecl();
           return llvm::none_of(
               Span::covering(U, {First.getBeginLoc(), First.getLocation()})
                   .tokens(U),
               [](const RawToken &T) { return T.Text == "static"; });
         });
}

/// `&Sponge::damping`, an overload under #if, or a macro that is given the
/// name.
static bool isMoreThanCalled(Unit &U, const CXXMethodDecl &Method,
                             FileID File) {
  const ArrayRef<RawToken> Tokens = U.Tokens.of(File).Tokens;
  if (Tokens.empty())
    return false;
  const auto IsName = [&](const RawToken &T) {
    return T.Text == Method.getName();
  };
  // As in `requires { T::damping(1); }`.
  const auto IsOfOtherClass = [&](const RawToken &T) {
    return &T - Tokens.begin() >= 2 && (&T)[-1].is(tok::coloncolon) &&
           (&T)[-2].Text != Method.getParent()->getName();
  };
  return llvm::any_of(Tokens.drop_back(),
                      [&](const RawToken &T) {
                        return IsName(T) &&
                               (!(&T)[1].is(tok::l_paren) ||
                                IsOfOtherClass(T) || isUnevaluated(Tokens, T));
                      }) ||
         llvm::any_of(skippedBranches(U, {File, 0, Tokens.back().endOffset()}),
                      [&](const Excerpt &Unseen) {
                        return llvm::any_of(Unseen.Tokens, IsName);
                      });
}

/// Clang warns of a `[this]` that is no longer needed.
static bool servesOtherCapture(Unit &U, const Routine &Body,
                               const Routine &Kernel) {
  return llvm::any_of(U.Code.callersOf(Body), [&](const Call *C) {
    for (const Routine *R = C->In; R; R = R->Parent)
      if (R->Lambda && !R->isWithin(Kernel) &&
          llvm::any_of(
              R->Lambda->explicit_captures(),
              [](const LambdaCapture &Each) { return Each.capturesThis(); }))
        return true;
    return false;
  });
}

/// As `T::rhs`, `object.rhs` or `HAS_METHOD(rhs)`, in a library's test of what
/// a class has.
static bool isProbedByLibrary(Unit &U, StringRef Name) {
  struct Answers : llvm::StringMap<bool> {};
  const auto [Known, IsNew] = U.memo<Answers>().try_emplace(Name);
  if (!IsNew)
    return Known->second;
  const auto Probes = [&](StringRef Text) {
    for (size_t At = 0; (At = Text.find(Name, At + 1)) != StringRef::npos;) {
      const StringRef Before = Text.take_front(At).rtrim();
      const StringRef After = Text.drop_front(At + Name.size());
      if (!After.empty() && !isAsciiIdentifierContinue(After.front()) &&
          (Before.ends_with("::") || Before.ends_with("->") ||
           (Before.ends_with(".") && Before.size() == At) ||
           (Before.ends_with("(") && After.starts_with(")"))))
        return true;
    }
    return false;
  };
  llvm::DenseSet<const FileEntry *> Own;
  for (const FileID File : projectFiles(U))
    Own.insert(U.Sources.getFileEntryForID(File));
  return Known->second = std::any_of(
             U.Sources.fileinfo_begin(), U.Sources.fileinfo_end(),
             [&](const auto &File) {
               return !Own.contains(&File.first.getFileEntry()) &&
                      Probes(File.second->getBufferDataIfLoaded().value_or(""));
             });
}

/// Another file, a template or a name that a macro pastes may do more than call
/// it.
static bool mayBeNamedUnseen(Unit &U, const CXXMethodDecl &Method) {
  const FileID Main = U.Sources.getMainFileID();
  const auto Pastes = [](const Excerpt &Macro) {
    return llvm::any_of(Macro.Tokens,
                        [](const RawToken &T) { return T.is(tok::hashhash); });
  };
  return llvm::any_of(
             macrosReachedFrom(
                 U, {Main, 0, unsigned(U.Tokens.of(Main).Text.size())}),
             Pastes) ||
         isProbedByLibrary(U, Method.getName()) ||
         llvm::any_of(projectFiles(U), [&](FileID File) {
           const Excerpt Text{File, U.Tokens.of(File).Tokens};
           // `object.damping(1)` may test whether a const object has it.
           return llvm::any_of(Text.Tokens, [&](const RawToken &T) {
             return T.Text == Method.getName() &&
                    (File != Main ||
                     (!Method.isConst() &&
                      ((&T)[-1].is(tok::period) ||
                       ((&T)[-1].is(tok::arrow) && (&T)[-2].Text != "this"))));
           });
         });
}

/// Another build may implement a header's class in another source.
static bool isKnownToThisFileAlone(Unit &U, const CXXMethodDecl &Method) {
  return U.Sources.isInMainFile(Method.getParent()->getLocation()) &&
         !U.Context.getLangOpts().IsHeaderFile;
}

/// Without its `const`, it may meet a virtual method of a base.
static bool hidesInherited(const CXXMethodDecl &Method) {
  return llvm::any_of(
      Method.getParent()->bases(), [&](const CXXBaseSpecifier &Base) {
        return !lookUpMember(recordOf(Base.getType()), Method.getDeclName())
                    .empty();
      });
}

/// A specifier may stand there whatever comes before, which may be an attribute
/// in this build or another.
static std::optional<Span> startOfReturnType(Unit &U,
                                             const FunctionDecl &Declared) {
  const SourceLocation Loc = Declared.getTypeSpecStartLoc();
  if (Loc.isInvalid() ||
      (Loc.isMacroID() && (U.Sources.isMacroArgExpansion(Loc) ||
                           !Lexer::isAtStartOfMacroExpansion(
                               Loc, U.Sources, U.Context.getLangOpts()))))
    return std::nullopt;
  Span Start = Span::covering(U, U.Sources.getExpansionLoc(Loc));
  const RawToken &Before = U.Tokens.of(Start.File).before(Start.Begin).back();
  if (Before.Text == "const" && !Before.InDirective)
    Start.Begin = Before.Offset;
  Start.End = Start.Begin;
  return Start;
}

std::optional<StaticMethodFix> makeStatic(Unit &U, const Call &C,
                                          const Routine &Kernel) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
  const Routine *Body = Method ? U.Code.routineOf(Method) : nullptr;
  // A call of a constexpr one would become a constant expression.
  // Some attributes number the parameters, and count the object among them.
  if (!Body || Body->IsInSystemHeader || !Method->getIdentifier() ||
      Method->isVirtual() || Method->isVolatile() || Method->isConstexpr() ||
      Method->getRefQualifier() != RQ_None || Method->isTemplated() ||
      Method->isTemplateInstantiation() ||
      !Method->isImplicitObjectMemberFunction() ||
      lookUpMember(Method->getParent(), Method->getDeclName()).size() != 1 ||
      hidesInherited(*Method) || hasErrors(U, *Body) ||
      !thisUsesOf(U, *Body).empty() || mayHaveOtherMethod(U, C) ||
      objectionToWords(U, *Body) || mayFallBackToMember(U, *Body) ||
      mayNeedObjectElsewhere(U, *Body) ||
      llvm::any_of(
          Method->attrs(),
          llvm::IsaPred<NonNullAttr, FormatAttr, FormatArgAttr, AllocSizeAttr,
                        AllocAlignAttr, CallbackAttr>) ||
      servesOtherCapture(U, *Body, Kernel) ||
      isMoreThanCalled(U, *Method, U.Sources.getMainFileID()))
    return std::nullopt;

  StaticMethodFix Fix{{},
                      isKnownToThisFileAlone(U, *Method) &&
                          !differsBetweenBuilds(U, Method->getParent()) &&
                          !mayBeNamedUnseen(U, *Method) &&
                          !mayServeOtherSource(U, *Method)};
  for (const FunctionDecl *Declared : Method->redecls()) {
    const FunctionTypeLoc Type = Declared->getFunctionTypeLoc();
    const SourceLocation Begin = Declared->getInnerLocStart();
    if (!Type || !Declared->getLocation().isFileID() ||
        !Type.getRParenLoc().isFileID() || spellsObject(U, *Declared))
      return std::nullopt;
    const Span Head = Span::covering(U, {Begin, Type.getRParenLoc()});
    const RawToken &Next = U.Tokens.of(Head.File).from(Head.End).front();
    const RawToken &After =
        U.Tokens.of(Head.File).from(Next.endOffset()).front();
    // `double f(), g();` declares two.
    if (isMoreThanCalled(U, *Method, Head.File) ||
        (Method->isConst() && Next.Text != "const") ||
        !llvm::is_contained({"{", ";", "->", "noexcept"},
                            (Method->isConst() ? After : Next).Text) ||
        Span::covering(U, {Begin, Declared->getLocation()})
            .tokens(U)
            .drop_back()
            .back()
            .is(tok::comma) ||
        (Begin.isMacroID() && !Lexer::isAtStartOfMacroExpansion(
                                  Begin, U.Sources, U.Context.getLangOpts())))
      return std::nullopt;
    if (!Declared->isOutOfLine()) {
      const std::optional<Span> Start = startOfReturnType(U, *Declared);
      if (!Start)
        return std::nullopt;
      Fix.Edits.push_back(Start->replaceWith(U, "static "));
    }
    if (Method->isConst())
      Fix.Edits.push_back(
          Span{Head.File, Head.End, Next.endOffset()}.replaceWith(U, ""));
  }
  return Fix;
}

} // namespace clang::tidy::gpu
