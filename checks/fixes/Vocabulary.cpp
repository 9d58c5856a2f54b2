#include "checks/fixes/Vocabulary.h"
#include "checks/fixes/OtherBuilds.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/Sequence.h"

namespace clang::tidy::gpu {

static void addSpelledWords(const Excerpt &Text, Vocabulary &Into) {
  for (const RawToken &T : Text.Tokens) {
    Into.SpellsGoto |= T.Text == "goto";
    if (Text.isPlain(T))
      Into.Names.insert(T.Text);
  }
}

static void addPastedWords(const Excerpt &Macro, Vocabulary &Into) {
  const auto Fixed = [&](const RawToken &T) {
    return Macro.isParameter(T) ? StringRef() : T.Text;
  };
  for (size_t At = 1; At + 1 < Macro.Tokens.size(); ++At)
    if (Macro.Tokens[At].is(tok::hashhash) &&
        !Macro.Tokens[At - 1].is(tok::comma))
      Into.Pastes.emplace_back(Fixed(Macro.Tokens[At - 1]),
                               Fixed(Macro.Tokens[At + 1]));
}

bool Vocabulary::mayBePasted(StringRef Name) const {
  return llvm::any_of(Pastes, [&](const auto &Ends) {
    if (!Ends.first.empty() || !Ends.second.empty())
      return Name.contains(Ends.first) && Name.contains(Ends.second);
    return llvm::any_of(llvm::seq<size_t>(1, Name.size()), [&](size_t Cut) {
      return Names.contains(Name.take_front(Cut)) &&
             Names.contains(Name.drop_front(Cut));
    });
  });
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
  if (R.Lambda)
    for (const NamedDecl *Each : R.Lambda->getExplicitTemplateParameters())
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

/// As `SYNC();` under the #if that also defines it.
static bool spellsUndefinedMacro(Unit &U, const Excerpt &Unseen) {
  return llvm::any_of(Unseen.Tokens, [&](const RawToken &T) {
    return Unseen.isPlain(T) && !T.InDirective && T.Text.size() > 2 &&
           llvm::none_of(T.Text, isLowercase) &&
           !U.Macro.definitionAt(T.Text, Unseen.Loc);
  });
}

const Vocabulary &vocabularyOf(Unit &U, const Routine &R) {
  const auto [Entry, IsNew] =
      U.memo<std::map<const Routine *, Vocabulary>>().try_emplace(&R);
  Vocabulary &Words = Entry->second;
  if (!IsNew)
    return Words;
  const Span Text = Span::covering(U, R.range());
  addSpelledWords({Text.File, Text.tokens(U)}, Words);
  for (const Excerpt &Macro : macrosReachedFrom(U, Text)) {
    addSpelledWords(Macro, Words);
    addPastedWords(Macro, Words);
  }
  // A library's `TRACE_HERE` may be empty in this build alone.
  for (const Excerpt &Macro : macrosReachedFrom(U, Text, true))
    if (Macro.Macro->Parameters.empty())
      addSpelledWords(Macro, Words);
  // What a library's macro declares where it is parsed is among the locals.
  for (const Excerpt &Unseen : unseenText(U, Text)) {
    Words.HasUnknownMacro |=
        Unseen.Macro ? Unseen.IsUnknown : spellsUndefinedMacro(U, Unseen);
    if (!Unseen.Tokens.empty())
      for (const Excerpt &Macro :
           macrosReachedFrom(U,
                             {Unseen.File, Unseen.Tokens.front().Offset,
                              Unseen.Tokens.back().endOffset()},
                             true))
        addSpelledWords(Macro, Words);
  }
  R.forEachWithin([&](const Routine &Each) {
    addParsedWords(U, Each, Words);
    if (Each.Function)
      addDeclaredWords(U, Each, Words);
  });
  return Words;
}

} // namespace clang::tidy::gpu
