#include "tool/gpu-tidy/run/Instantiation.h"
#include "clang/AST/DeclFriend.h"
#include "clang/Lex/Lexer.h"

namespace clang::tidy::gpu {

bool Instantiator::isUsers(const Decl &D) const {
  return !Compiler.getSourceManager().isInSystemHeader(D.getLocation());
}

/// Whether using an object of the class can make new code of the user's.
bool Instantiator::hasUninstantiatedCode(const CXXRecordDecl &Class) {
  if (!isUsers(Class) || !Class.hasDefinition())
    return false;
  const auto IsTemplated = [](const Decl *Member) {
    if (const auto *Friend = dyn_cast<FriendDecl>(Member);
        Friend && Friend->getFriendDecl())
      Member = Friend->getFriendDecl();
    const auto *Method = dyn_cast<FunctionDecl>(Member);
    return isa<FunctionTemplateDecl>(Member) ||
           (Method && !Method->isDefaulted() && !Method->hasBody() &&
            Method->isImplicitlyInstantiable());
  };
  // A library can only copy and destroy the fields.
  const auto IsCopiedByCode = [&](const FieldDecl *Field) {
    return !Field->getType()->isReferenceType() &&
           !Field->getType().isTriviallyCopyableType(Compiler.Context) &&
           canInstantiateUserCode(Field->getType());
  };
  return llvm::any_of(Class.getDefinition()->decls(), IsTemplated) ||
         llvm::any_of(Class.getDefinition()->fields(), IsCopiedByCode) ||
         llvm::any_of(Class.bases(), [&](const CXXBaseSpecifier &Base) {
           return canInstantiateUserCode(Base.getType());
         });
}

bool Instantiator::canInstantiateUserCode(QualType Type) {
  while (!Type->getPointeeType().isNull() || Type->isArrayType())
    Type = Type->isArrayType() ? Compiler.Context.getBaseElementType(Type)
                               : Type->getPointeeType();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class)
    return false;
  if (const auto [Entry, IsNew] = OpenClasses.try_emplace(Class, false); !IsNew)
    return Entry->second;
  const bool IsOpen = isUsers(*Class) && !Name.of(Class).Launches
                          ? hasUninstantiatedCode(*Class) ||
                                (!Class->hasDefinition() &&
                                 isa<ClassTemplateSpecializationDecl>(Class))
                          : canInstantiateUserCode(*Class);
  return OpenClasses[Class] = IsOpen;
}

bool Instantiator::canInstantiateUserCode(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type:
    return canInstantiateUserCode(Argument.getAsType());
  case TemplateArgument::Pack:
    return llvm::any_of(Argument.pack_elements(),
                        [&](const TemplateArgument &Each) {
                          return canInstantiateUserCode(Each);
                        });
  case TemplateArgument::Template: {
    const TemplateDecl *Template = Argument.getAsTemplate().getAsTemplateDecl();
    return Template && isUsers(*Template);
  }
  default:
    return false;
  }
}

/// Through its own template arguments, or those of what it is declared in.
bool Instantiator::canInstantiateUserCode(const DeclContext &Within) {
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Within))
    Arguments = Function->getTemplateSpecializationArgs();
  else if (const auto *Class =
               dyn_cast<ClassTemplateSpecializationDecl>(&Within))
    Arguments = &Class->getTemplateArgs();
  if (Arguments &&
      llvm::any_of(Arguments->asArray(), [&](const TemplateArgument &Each) {
        return canInstantiateUserCode(Each);
      }))
    return true;
  // A friend function gets its arguments from the class that spells it.
  const DeclContext *Outer = Within.getLexicalParent();
  return Outer &&
         ((!Outer->isFileContext() && canInstantiateUserCode(*Outer)) ||
          (Outer != Within.getParent() &&
           canInstantiateUserCode(*Within.getParent())));
}

bool Instantiator::isNeeded(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return ((isUsers(Function) || (Pattern && isUsers(*Pattern))) &&
          !Name.of(&Function).Launches) ||
         canInstantiateUserCode(Function);
}

bool Instantiator::isFurtherSize(const FunctionDecl &Function) {
  const TemplateArgumentList *Arguments =
      Function.getTemplateSpecializationArgs();
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  if (!SamplesSizes || !Arguments || !Pattern ||
      llvm::any_of(Arguments->asArray(), [](const TemplateArgument &Each) {
        return Each.getKind() != TemplateArgument::Integral ||
               Each.getIntegralType()->isBooleanType() ||
               Each.getIntegralType()->isEnumeralType();
      }))
    return false;
  const SourceManager &Sources = Compiler.getSourceManager();
  return !Sampled.insert(Pattern).second &&
         !Lexer::getSourceText(
              Sources.getExpansionRange(Pattern->getSourceRange()), Sources,
              Compiler.getLangOpts())
              .contains("endif");
}

void Instantiator::instantiate(FunctionDecl &Function, SourceLocation Where,
                               unsigned Depth) {
  // Left to itself, Clang reports a recursion that does not end.
  const bool LeavesRestToClang =
      Depth >= Compiler.getLangOpts().InstantiationDepth;
  Compiler.InstantiateFunctionDefinition(Where, &Function, LeavesRestToClang,
                                         false, true);
  Function.setInstantiationIsPending(false);
  Made.push_back(&Function);
  workOff(Depth + 1);
}

void Instantiator::workOff(unsigned Depth) {
  Compiler.DefineUsedVTables();
  for (const auto &[Pending, Where] :
       std::exchange(Compiler.PendingInstantiations, {})) {
    if (auto *Function = dyn_cast<FunctionDecl>(Pending)) {
      const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
      if (Pattern && !Pattern->isDefined())
        Undefined.emplace_back(Pending, Where);
      else if (isNeeded(*Function) && !isFurtherSize(*Function))
        instantiate(*Function, Where, Depth);
    } else if (auto *Variable = cast<VarDecl>(Pending)->getMostRecentDecl();
               !Variable->isInvalidDecl() &&
               Variable->getTemplateSpecializationKindForInstantiation() ==
                   TSK_ImplicitInstantiation) {
      Compiler.InstantiateVariableDefinition(Where, cast<VarDecl>(Pending),
                                             false, false, true);
      if (Depth < Compiler.getLangOpts().InstantiationDepth)
        workOff(Depth + 1);
    }
  }
}

std::vector<FunctionDecl *> Instantiator::instantiateNeeded() {
  OpenClasses.clear();
  workOff(0);
  Compiler.PendingInstantiations = std::exchange(Undefined, {});
  return std::exchange(Made, {});
}

void Instantiator::instantiateLate(FunctionDecl &Function) {
  Compiler.PendingInstantiations.clear();
  instantiate(Function, Function.getPointOfInstantiation(), 0);
}

} // namespace clang::tidy::gpu
