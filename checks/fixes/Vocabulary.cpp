#include "checks/fixes/Vocabulary.h"
#include "checks/fixes/OtherBuilds.h"

namespace clang::tidy::gpu {

static void addSpelledWords(const Excerpt &Text, Vocabulary &Into) {
  for (const RawToken &T : Text.Tokens) {
    Into.SpellsGoto |= T.Text == "goto";
    if (Text.isPlain(T))
      Into.Names.insert(T.Text);
  }
}

static void addParsedWords(Unit &U, const Routine &R, Vocabulary &Into) {
  const auto Refer = [&](const NamedDecl &Named, SourceLocation Loc) {
    if (const IdentifierInfo *Name = Named.getIdentifier()) {
      Into.Names.insert(Name->getName());
      Into.References[Name].push_back(Loc);
    }
  };
  for (const Expr *E : R.Expressions) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(E))
      Refer(*Name->getDecl(), E->getExprLoc());
    if (isa<DeclRefExpr, CXXThisExpr>(E))
      Into.Parsed.insert(U.Sources.getSpellingLoc(E->getExprLoc()));
  }
  for (const Call *C : R.Calls)
    if (!C->Object && C->named()) {
      Refer(*C->named(), C->NameLoc);
      if (!C->named()->isCXXInstanceMember())
        Into.Parsed.insert(U.Sources.getSpellingLoc(C->NameLoc));
    }
  if (R.Lambda)
    for (const LambdaCapture &Each : R.Lambda->explicit_captures())
      Into.Parsed.insert(U.Sources.getSpellingLoc(Each.getLocation()));
}

static void addDeclaredWords(Unit &U, const Routine &R, Vocabulary &Into) {
  const auto Declare = [&](const NamedDecl &Local) {
    if (Local.getIdentifier())
      Into.Locals[Local.getName()].emplace_back(&Local, &R);
  };
  for (const ParmVarDecl *Each : R.Function->parameters())
    Declare(*Each);
  for (const Decl *Each : R.Function->decls())
    if (const auto *Local = dyn_cast<NamedDecl>(Each);
        Local && !llvm::is_contained(R.Function->parameters(), Local)) {
      Declare(*Local);
      if (const auto *Enumeration = dyn_cast<EnumDecl>(Local))
        for (const EnumConstantDecl *Constant : Enumeration->enumerators())
          Declare(*Constant);
      if (const auto *Class = dyn_cast<CXXRecordDecl>(Local);
          Class && !Class->isLambda())
        Into.LocalClasses.push_back(Span::covering(U, Class->getSourceRange()));
    }
}

const Vocabulary &vocabularyOf(Unit &U, const Routine &R) {
  const auto [Entry, IsNew] =
      U.memo<std::map<const Routine *, Vocabulary>>().try_emplace(&R);
  Vocabulary &Words = Entry->second;
  if (!IsNew)
    return Words;
  const Span Text = Span::covering(U, R.range());
  addSpelledWords({Text.File, Text.tokens(U)}, Words);
  for (const Excerpt &Macro : macrosReachedFrom(U, Text))
    addSpelledWords(Macro, Words);
  R.forEachWithin([&](const Routine &Each) {
    addParsedWords(U, Each, Words);
    if (Each.Function)
      addDeclaredWords(U, Each, Words);
  });
  return Words;
}

} // namespace clang::tidy::gpu
