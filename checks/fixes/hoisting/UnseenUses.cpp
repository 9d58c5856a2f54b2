#include "checks/fixes/hoisting/UnseenUses.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/Vocabulary.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {
namespace {

/// Not `&`, `>>` and the like, which have other meanings.
bool isArithmetic(tok::TokenKind Kind) {
  return llvm::is_contained({prec::Additive, prec::Multiplicative,
                             prec::Relational, prec::Equality, prec::LogicalAnd,
                             prec::LogicalOr},
                            getBinOpPrecedence(Kind, true, true));
}

bool isAssignment(tok::TokenKind Kind) {
  return getBinOpPrecedence(Kind, true, true) == prec::Assignment;
}

class UnseenFinder {
public:
  UnseenFinder(Unit &U, const Routine &Kernel, ArrayRef<ThisUse> Seen)
      : U(U), Kernel(Kernel), Words(vocabularyOf(U, Kernel.outermost())) {
    for (const ThisUse &Each : Seen) {
      Parsed.insert(U.Sources.getSpellingLoc(Each.Loc));
      Parsed.insert(U.Sources.getSpellingLoc(Each.At.Node->getBeginLoc()));
    }
    anyInHierarchy(Kernel.Class, [&](const CXXRecordDecl &Each) {
      addMembersOfOtherBuilds(Each);
      return false;
    });
  }

  SmallVector<UnseenUse> find() {
    const Span Body = Span::of(U, Kernel.Roots.back()->getSourceRange());
    search({Body.File, Body.tokens(U)});
    for (const Excerpt &Each : unseenText(U, Body))
      if (Each.IsUnknown)
        Found.push_back({{}, std::nullopt, Each.Loc});
    for (const Excerpt &Each : macrosReachedFrom(U, Body))
      search(Each);
    return std::move(Found);
  }

private:
  Span restOfBlock(SourceLocation Loc) {
    const auto [File, Begin] =
        U.Sources.getDecomposedLoc(U.Sources.getFileLoc(Loc));
    int Depth = 0;
    for (const RawToken &T : U.Tokens.of(File).from(Begin)) {
      Depth += T.is(tok::l_brace) - T.is(tok::r_brace);
      if (Depth < 0)
        return {File, Begin, T.Offset};
    }
    return {};
  }

  /// The variable of a `for` or an `if` ends with that statement.
  Span scopeOf(const NamedDecl &Local, const Routine &In) {
    if (isa<ParmVarDecl>(Local))
      return Span::covering(U, In.range());
    Span Scope = restOfBlock(Local.getLocation());
    const auto DeclaresIt = [&](const Stmt *Child) {
      return isa_and_nonnull<DeclStmt>(Child) &&
             Span::covering(U, Child->getSourceRange())
                 .contains(U, Local.getLocation());
    };
    anyNode(In.Roots.back(), [&](const Stmt &S) {
      const auto *Handler = dyn_cast<CXXCatchStmt>(&S);
      if (Handler ? Handler->getExceptionDecl() == &Local
                  : !isa<CompoundStmt, SwitchCase, LabelStmt>(S) &&
                        llvm::any_of(S.children(), DeclaresIt))
        Scope.End =
            std::min(Scope.End, Span::covering(U, S.getSourceRange()).End);
      return false;
    });
    return Scope;
  }

  /// \p Name has a token after it.
  bool mayBeDeclared(const RawToken &Name) {
    return Name.isIdentifier() && !Name.InDirective &&
           U.Context.Idents.get(Name.Text).getTokenID() == tok::identifier &&
           llvm::is_contained({tok::semi, tok::equal, tok::comma, tok::l_square,
                               tok::l_brace, tok::l_paren, tok::colon},
                              std::next(&Name)->Kind);
  }

  void addMembersOfOtherBuilds(const CXXRecordDecl &Class) {
    // Another build defines the class anew.
    if (!alternativesOf(U, Class).empty())
      for (const Excerpt &Unseen : skippedInProject(U))
        if (Unseen.spells(Class.getName()))
          for (const RawToken &T : Unseen.Tokens.drop_back())
            if (mayBeDeclared(T))
              OtherMembers.insert(T.Text);
    const Span Text = Span::covering(U, Class.getSourceRange());
    for (const Excerpt &Unseen : skippedBranches(U, Text)) {
      int Depth = 0;
      for (const RawToken &T : Text.tokens(U)) {
        Depth += T.is(tok::l_brace) + T.is(tok::l_paren) - T.is(tok::r_brace) -
                 T.is(tok::r_paren);
        if (&T >= &Unseen.Tokens.back())
          break;
        if (Depth == 1 && &T >= Unseen.Tokens.begin() && mayBeDeclared(T))
          OtherMembers.insert(T.Text);
      }
    }
  }

  bool namesMember(StringRef Name) {
    const auto Members =
        lookUpMember(Kernel.Class, &U.Context.Idents.get(Name));
    return Members.empty() ? OtherMembers.contains(Name)
                           : llvm::any_of(Members, [](const NamedDecl *Each) {
                               return Each->isCXXInstanceMember() ||
                                      isa<IndirectFieldDecl>(Each);
                             });
  }

  bool namesLocal(StringRef Name, SourceLocation Loc) {
    const auto Found = Words.Locals.find(Name);
    return Found != Words.Locals.end() &&
           llvm::any_of(Found->second, [&](const auto &Each) {
             return scopeOf(*Each.first, *Each.second).contains(U, Loc);
           });
  }

  /// As in `Base::m_dt`, where `Base` may be an alias.
  bool mayFollowOwnClass(const Excerpt &Text, const RawToken &T) {
    return &T - Text.Tokens.begin() >= 2 &&
           std::prev(&T)->is(tok::coloncolon) &&
           !isa_and_nonnull<NamespaceDecl>(
               lookUpQualified(U.Context, std::prev(&T, 2)->Text));
  }

  void search(const Excerpt &Text) {
    bool IsInPragma = false;
    for (const RawToken &T : Text.Tokens) {
      const SourceLocation Spelled =
          U.Sources.getComposedLoc(Text.File, T.Offset);
      const SourceLocation Loc = Text.Macro ? Text.Loc : Spelled;
      // A build with OpenMP reads the clauses of a pragma.
      IsInPragma = T.InDirective &&
                   (T.Text == "pragma" || (IsInPragma && !T.StartsLine));
      if (!T.isIdentifier() || (T.InDirective && !Text.Macro && !IsInPragma) ||
          Parsed.contains(Spelled) || Words.Parsed.contains(Spelled) ||
          llvm::any_of(Words.LocalClasses,
                       [&](const Span &Each) { return Each.contains(U, Loc); }))
        continue;
      const bool IsPlain = Text.isPlain(T);
      const bool IsThis = T.Text == "this";
      if (!(IsThis ||
            (namesMember(T.Text) && (IsPlain ? !namesLocal(T.Text, Loc)
                                             : mayFollowOwnClass(Text, T)))) ||
          isUnevaluated(Text.Tokens, T))
        continue;
      const RawToken *Name = &T;
      if (IsThis)
        Name = Text.Tokens.end() - &T > 2 && std::next(&T)->is(tok::arrow)
                   ? std::next(&T, 2)
                   : nullptr;
      UnseenUse &Use = Found.emplace_back();
      Use.Loc = Loc;
      if (!Name)
        continue;
      Use.Member = Name->Text;
      if (!Text.Macro)
        Use.Text = Span{Text.File, T.Offset, Name->endOffset()};
      if (IsPlain && !IsInPragma && (!IsThis || !Text.Macro))
        readRole(Text, T, *Name, Use);
    }
  }

  void readRole(const Excerpt &Text, const RawToken &First,
                const RawToken &Last, UnseenUse &Into) {
    const auto KindAt = [&](const RawToken *T) {
      return T >= Text.Tokens.begin() && T < Text.Tokens.end() ? T->Kind
                                                               : tok::unknown;
    };
    const tok::TokenKind Before = KindAt(&First - 1);
    const RawToken *Next = &Last + 1;
    // After a type, as in `double m_u(0)`, the name is declared anew.
    if (Before == tok::raw_identifier && !(&First)[-1].InDirective &&
        !llvm::is_contained({"return", "else"}, (&First)[-1].Text))
      return;
    Into.IsIndexed = llvm::is_contained(
        {tok::l_paren, tok::l_square, tok::arrow}, KindAt(Next));
    for (int Depth = 0;
         Next < Text.Tokens.end() && (Depth > 0 || Next->is(tok::l_square));
         ++Next) {
      Into.Subscripts += Depth == 0;
      Depth += Next->is(tok::l_square) - Next->is(tok::r_square);
    }
    const tok::TokenKind After = KindAt(Next);
    const auto Steps = [](tok::TokenKind Kind) {
      return Kind == tok::plusplus || Kind == tok::minusminus;
    };
    // `double x = m_dt;` and `u(i) = m_dt;` copy, but `auto &x = m_dt;` does
    // not.
    const bool IsCopied =
        isAssignment(Before) && KindAt(&First - 3) != tok::amp &&
        KindAt(&First - 3) != tok::ampamp && KindAt(&First - 3) != tok::r_paren;
    Into.IsOperand = !Steps(Before) && !Steps(After) && !isAssignment(After) &&
                     Before != tok::amp &&
                     (isArithmetic(Before) || isArithmetic(After) || IsCopied ||
                      Before == tok::exclaim || Before == tok::l_square ||
                      isArgumentOfDeviceApi(Text, First));
  }

  /// As in `printf("%g", m_dt)`, or of an `if`.
  bool isArgumentOfDeviceApi(const Excerpt &Text, const RawToken &Argument) {
    int Depth = 0;
    for (const RawToken *T = &Argument; T - Text.Tokens.begin() > 1;) {
      --T;
      Depth += T->is(tok::r_paren) - T->is(tok::l_paren);
      if (Depth < 0) {
        const NameFacts &Facts = U.Name.ofText(Text.qualifiedName(T[-1]));
        return T[-1].Text == "if" || Facts.OnlyPrints ||
               (Facts.IsDeviceApi && !Facts.Library);
      }
    }
    return false;
  }

  Unit &U;
  const Routine &Kernel;
  const Vocabulary &Words;
  /// Where the uses of the object that this parse understood are spelled.
  llvm::DenseSet<SourceLocation> Parsed;
  llvm::StringSet<> OtherMembers;
  SmallVector<UnseenUse> Found;
};

} // namespace

SmallVector<UnseenUse> unseenUsesIn(Unit &U, const Routine &Kernel,
                                    ArrayRef<ThisUse> Seen) {
  return UnseenFinder(U, Kernel, Seen).find();
}

} // namespace clang::tidy::gpu
