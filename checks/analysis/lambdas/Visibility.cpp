#include "checks/analysis/lambdas/Visibility.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

const NamedDecl &writtenDeclarationOf(const NamedDecl &Named) {
  const NamedDecl *Written = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Named))
    Written = Function->getTemplateInstantiationPattern(false);
  else if (const auto *Made = dyn_cast<ClassTemplateSpecializationDecl>(&Named))
    return writtenDeclarationOf(
        *Made->getSpecializedTemplate()->getTemplatedDecl());
  else if (const auto *Record = dyn_cast<CXXRecordDecl>(&Named))
    Written = Record->getTemplateInstantiationPattern();
  else if (const auto *Enum = dyn_cast<EnumDecl>(&Named))
    Written = Enum->getTemplateInstantiationPattern();
  return *cast<NamedDecl>((Written ? Written : &Named)->getCanonicalDecl());
}

/// Whether one of the macro's definitions, skipped or not, holds the word.
static bool mayExpandTo(Unit &U, StringRef Macro, SourceLocation Loc,
                        StringRef Word) {
  const MacroInfo *InForce = U.Macro.definitionAt(Macro, Loc);
  return InForce &&
         llvm::any_of(
             U.Macro.definitionsBeside(Macro, InForce->getDefinitionLoc()),
             [&](const SpelledDefinition &Each) {
               return llvm::none_of(Each.Body,
                                    [](const RawToken &T) {
                                      return T.is(tok::l_brace);
                                    }) &&
                      llvm::any_of(Each.Body, [&](const RawToken &T) {
                        return T.Text == Word;
                      });
             });
}

/// Whether the last label in the text from \p Start to \p Member, skipped
/// branches included, can be 'public'. A class may include part of its body.
static bool mayEndPublic(Unit &U, SourceLocation Start, SourceLocation Member) {
  const auto [StartFile, StartOffset] = U.Sources.getDecomposedLoc(Start);
  const auto [File, Offset] = U.Sources.getDecomposedLoc(Member);
  const SourceLocation Included = U.Sources.getIncludeLoc(File);
  bool IsPublic = File != StartFile && Included.isValid() &&
                  mayEndPublic(U, Start, Included);
  int Depth = 0;
  for (const RawToken &T :
       U.Tokens.of(File).between(File == StartFile ? StartOffset : 0, Offset)) {
    Depth += T.is(tok::l_brace) - T.is(tok::r_brace);
    if (Depth > 0 || T.InDirective || !T.isIdentifier())
      continue;
    if (T.Text == "public" || mayExpandTo(U, T.Text, Member, "public"))
      IsPublic = true;
    else if (T.Text == "private" || T.Text == "protected")
      IsPublic = false;
  }
  return IsPublic;
}

/// Whether a GPU build may leave the label out.
static bool isConditional(Unit &U, const AccessSpecDecl &Label) {
  const ArrayRef<RawToken> Next =
      U.Tokens.from(Label.getColonLoc()).drop_front();
  return U.Branches.ofToken(Label.getLocation()) != LeftOut::No ||
         (!U.Context.getLangOpts().CUDA && Next.size() > 1 &&
          Next[0].is(tok::hash) &&
          (Next[1].Text == "endif" || Next[1].Text.starts_with("el")));
}

bool isHiddenMember(Unit &U, const NamedDecl &Member) {
  const NamedDecl &Written = writtenDeclarationOf(Member);
  const auto *Class = dyn_cast<CXXRecordDecl>(Written.getDeclContext());
  const TemplateDecl *Template = Written.getDescribedTemplate();
  const AccessSpecifier Access =
      Template ? Template->getAccess() : Written.getAccess();
  if (!Class || Access == AS_public || Access == AS_none)
    return false;
  const AccessSpecDecl *Label = nullptr;
  for (const Decl *Each : Class->decls())
    if (isa<AccessSpecDecl>(Each) &&
        U.isBefore(Each->getLocation(), Written.getLocation()))
      Label = cast<AccessSpecDecl>(Each);
  const SourceLocation Start =
      Label ? Label->getLocation()
            : Class->getBraceRange().getBegin().getLocWithOffset(1);
  return !(Label && isConditional(U, *Label)) &&
         !mayEndPublic(U, U.Sources.getExpansionLoc(Start),
                       U.Sources.getExpansionLoc(Written.getLocation()));
}

bool isSurelyUnmarked(Unit &U, const LambdaExpr &Lambda) {
  const SourceLocation Close = Lambda.getIntroducerRange().getEnd();
  const Marker Marked = U.Marks.of(Lambda);
  if (Marked.Runs != Space::None || Marked.IsHostLambda ||
      U.Sources.getFileLoc(Close) != U.Sources.getSpellingLoc(Close) ||
      U.Branches.ofToken(Close) != LeftOut::No)
    return false;
  // A directive in the lambda's head may hold the marker.
  return llvm::none_of(U.Tokens.from(Close).take_until([](const RawToken &T) {
    return T.is(tok::l_brace);
  }),
                       [](const RawToken &T) { return T.InDirective; });
}

static std::optional<Unnameable> ofClosure(Unit &U,
                                           const CXXRecordDecl &Closure) {
  const ArrayRef<const Routine *> Bodies = U.Code.routinesOfClosure(&Closure);
  if (Bodies.empty() || !isSurelyUnmarked(U, *Bodies.front()->Lambda))
    return std::nullopt;
  return Unnameable{Unnameable::Reason::PlainLambda, &Closure};
}

/// A library's own types, and those of a CPU branch, are others in a GPU build.
static bool isSameInGpuBuild(Unit &U, const NamedDecl &Type) {
  return Type.getLocation().isValid() &&
         !U.Sources.isInSystemHeader(Type.getLocation()) &&
         U.Branches.ofToken(Type.getLocation()) == LeftOut::No;
}

static std::optional<Unnameable> ofTag(Unit &U, const TagDecl &Tag) {
  if (isSameInGpuBuild(U, Tag)) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(&Tag);
        Class && Class->isLambda())
      return ofClosure(U, *Class);
    if (Tag.getDeclContext()->isFunctionOrMethod())
      return Unnameable{Unnameable::Reason::Local, &Tag};
    if (isHiddenMember(U, Tag))
      return Unnameable{Unnameable::Reason::Hidden, &Tag};
    if (!Tag.hasNameForLinkage())
      return Unnameable{Unnameable::Reason::Unnamed, &Tag};
  }
  const auto *Outer = dyn_cast<TagDecl>(Tag.getDeclContext());
  return Outer ? findUnnameable(U, typeDeclaredBy(Outer)) : std::nullopt;
}

std::optional<Unnameable> findUnnameable(Unit &U, QualType Type) {
  std::optional<Unnameable> Found;
  anyTypeWithin(Type, [&](QualType Each) {
    if (const TagDecl *Tag = Each->getAsTagDecl()) {
      Found = ofTag(U, *Tag);
      // nvcc spells the value in `Law<Grid::kind>` as a cast to its type.
      if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Tag))
        for (const TemplateArgument &Value :
             Instance->getTemplateArgs().asArray())
          if (!Found && Value.getKind() == TemplateArgument::Integral)
            if (const auto Own = findUnnameable(U, Value.getIntegralType());
                Own && Own->Why == Unnameable::Reason::Hidden)
              Found = Own;
    } else if (const auto *Function = dyn_cast<FunctionProtoType>(Each)) {
      Found = findUnnameable(U, Function->getReturnType());
      for (const QualType Parameter : Function->param_types())
        if (!Found)
          Found = findUnnameable(U, Parameter);
    }
    return Found.has_value();
  });
  return Found;
}

static std::optional<Unnameable> ofArgument(Unit &U,
                                            const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type:
    return findUnnameable(U, Argument.getAsType());
  case TemplateArgument::Pack:
    return findUnnameable(U, Argument.pack_elements());
  case TemplateArgument::Template:
    if (const TemplateDecl *Template =
            Argument.getAsTemplate().getAsTemplateDecl();
        Template && isSameInGpuBuild(U, *Template) &&
        isHiddenMember(U, *Template))
      return Unnameable{Unnameable::Reason::Hidden, Template};
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

std::optional<Unnameable> findUnnameable(Unit &U,
                                         ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Each : Arguments)
    if (std::optional<Unnameable> Found = ofArgument(U, Each))
      return Found;
  return std::nullopt;
}

} // namespace clang::tidy::gpu
