#include "checks/analysis/program/Names.h"
#include "checks/support/LLVMVersions.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

std::string shortName(const NamedDecl &Named) {
  if (isa<CXXConstructorDecl>(Named))
    return cast<NamedDecl>(Named.getDeclContext())->getName().str();
  return Named.getNameAsString();
}

std::string qualifiedName(const NamedDecl &Named) {
  std::string Name = shortName(Named);
  for (const DeclContext *Scope = Named.getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    const auto *Outer = dyn_cast<NamedDecl>(Scope);
    if (Outer && !Scope->isInlineNamespace() &&
        !Scope->isTransparentContext() && Outer->getDeclName())
      Name.insert(0, shortName(*Outer) + "::");
  }
  return Name;
}

const NamedDecl *lookUpQualified(ASTContext &Context, StringRef Name) {
  const DeclContext *Scope = Context.getTranslationUnitDecl();
  const NamedDecl *Found = nullptr;
  for (const StringRef Word : llvm::split(Name, "::")) {
    const auto Declared = Scope ? Scope->lookup(&Context.Idents.get(Word))
                                : DeclContext::lookup_result();
    if (Declared.empty())
      return nullptr;
    Found = Declared.front()->getUnderlyingDecl();
    Scope = dyn_cast<NamespaceDecl>(Found);
  }
  return Found;
}

const DeclContext *outermostNamespaceOf(const Decl &Declared) {
  const DeclContext *Scope =
      Declared.getDeclContext()->getEnclosingNamespaceContext();
  while (Scope->getParent() && !Scope->getParent()->isTranslationUnit())
    Scope = Scope->getParent();
  return Scope->getPrimaryContext();
}

const CXXRecordDecl *recordOf(QualType Type) {
  if (Type.isNull())
    return nullptr;
  const QualType Canonical = Type.getNonReferenceType().getCanonicalType();
  const CXXRecordDecl *Record = Canonical->getAsCXXRecordDecl();
  if (const auto *Dependent = dyn_cast<TemplateSpecializationType>(Canonical))
    if (const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
            Dependent->getTemplateName().getAsTemplateDecl()))
      Record = Template->getTemplatedDecl();
  return Record && Record->hasDefinition() ? Record->getDefinition() : Record;
}

bool isEmptyClass(QualType Type) {
  const CXXRecordDecl *Class = recordOf(Type);
  return Class && Class->hasDefinition() && Class->isEmpty();
}

bool anyInHierarchy(const CXXRecordDecl *Record,
                    llvm::function_ref<bool(const CXXRecordDecl &)> Test) {
  llvm::SmallPtrSet<const CXXRecordDecl *, 8> Seen;
  SmallVector<const CXXRecordDecl *, 8> Queue{Record};
  for (size_t I = 0; I < Queue.size(); ++I) {
    const CXXRecordDecl *Current = Queue[I];
    if (!Current || !Seen.insert(Current).second)
      continue;
    if (Test(*Current))
      return true;
    if (Current->hasDefinition())
      for (const CXXBaseSpecifier &Base : Current->bases())
        Queue.push_back(recordOf(Base.getType()));
  }
  return false;
}

SmallVector<const NamedDecl *, 2> lookUpMember(const CXXRecordDecl *Record,
                                               DeclarationName Name) {
  SmallVector<const NamedDecl *, 2> Found;
  anyInHierarchy(Record, [&](const CXXRecordDecl &Each) {
    for (const NamedDecl *Member : Each.lookup(Name))
      if (!isa<BaseUsingDecl, UnresolvedUsingValueDecl>(Member))
        Found.push_back(Member->getUnderlyingDecl());
    return !Found.empty();
  });
  return Found;
}

bool anyTypeWithin(QualType Type, llvm::function_ref<bool(QualType)> Test) {
  llvm::SmallPtrSet<const void *, 16> Seen;
  SmallVector<TemplateArgument, 16> Pending{TemplateArgument(Type)};
  while (!Pending.empty()) {
    const TemplateArgument Argument = Pending.pop_back_val();
    if (Argument.getKind() == TemplateArgument::Pack)
      llvm::append_range(Pending, Argument.pack_elements());
    if (Argument.getKind() != TemplateArgument::Type ||
        Argument.getAsType().isNull())
      continue;
    const QualType Current = Argument.getAsType().getCanonicalType();
    if (!Seen.insert(Current.getTypePtr()).second)
      continue;
    if (Test(Current))
      return true;
    if (isPointerOrReference(Current))
      Pending.emplace_back(Current->getPointeeType());
    else if (const auto *Pack = dyn_cast<PackExpansionType>(Current))
      Pending.emplace_back(Pack->getPattern());
    else if (const auto *Array = dyn_cast<ArrayType>(Current))
      Pending.emplace_back(Array->getElementType());
    else if (const auto *Dependent =
                 dyn_cast<TemplateSpecializationType>(Current))
      llvm::append_range(Pending, Dependent->template_arguments());
    else if (const auto *Specialization =
                 dyn_cast_or_null<ClassTemplateSpecializationDecl>(
                     Current->getAsCXXRecordDecl()))
      llvm::append_range(Pending, Specialization->getTemplateArgs().asArray());
  }
  return false;
}

SmallVector<std::string, 1> Names::allNamesOf(const NamedDecl &Named) {
  if (!Others)
    Others.emplace(Named.getASTContext(), Known).catchUp();
  SmallVector<std::string, 1> All{qualifiedName(Named)};
  Others->add(Named, All);
  return All;
}

const NameFacts &Names::of(const NamedDecl *Named) {
  static const NameFacts Nothing;
  if (!Named)
    return Nothing;
  const NameFacts *&Facts = ByDecl[Named];
  if (Facts)
    return *Facts;
  const SmallVector<std::string, 1> All = allNamesOf(*Named);
  const auto [Entry, IsNew] = ByName.try_emplace(llvm::join(All, " "));
  if (IsNew) {
    Entry->second = Known.lookUpName(All.front());
    for (const std::string &Each : llvm::drop_begin(All))
      Entry->second = Known.withName(Entry->second, Each);
  }
  Facts = &Entry->second;
  // One overload of a device function may be for the host, as `std::move/3`.
  if (const FunctionDecl *Function = Named->getAsFunction();
      Function && Facts->IsDeviceApi && !Facts->IsHostApi) {
    const std::string Overload =
        All.front() + "/" + std::to_string(Function->getNumParams());
    const auto [Own, IsFirst] =
        ByName.try_emplace(Entry->first().str() + " " + Overload, *Facts);
    if (IsFirst)
      Own->second.IsHostApi = Known.lookUpName(Overload).IsHostApi;
    Facts = &Own->second;
  }
  return *Facts;
}

const NameFacts &Names::ofMemberType(StringRef Name) {
  return ofText(("typename::" + Name).str());
}

const NameFacts &Names::ofText(StringRef QualifiedName) {
  const auto [Entry, IsNew] = ByName.try_emplace(QualifiedName);
  if (IsNew)
    Entry->second = Known.lookUpName(QualifiedName);
  return Entry->second;
}

const Handle *Names::handleOf(QualType Type) {
  const CXXRecordDecl *Record = recordOf(Type);
  if (!Record)
    return nullptr;
  const auto [Entry, IsNew] = Handles.try_emplace(Record);
  const Handle *&Found = Entry->second;
  // A user's subclass may give its own meaning to the accessors.
  if (IsNew && of(Record).Library)
    anyInHierarchy(Record, [&](const CXXRecordDecl &Each) {
      Found = of(&Each).AsHandle;
      return Found != nullptr;
    });
  else if (IsNew)
    Found = of(Record).AsHandle;
  return Found;
}

const Handle *Names::viewUnder(QualType Type) {
  const CXXRecordDecl *Record = recordOf(Type);
  const Handle *Found = nullptr;
  if (Record && Record->hasDefinition() && Record->getNumBases() > 0 &&
      !handleOf(Type))
    anyInHierarchy(Record, [&](const CXXRecordDecl &Each) {
      const NameFacts &Facts = of(&Each);
      if (Facts.AsHandle &&
          Facts.AsHandle->Elements != Handle::Storage::Inline && !Facts.Owner &&
          (Facts.IsCapturable ||
           Facts.AsHandle->Elements == Handle::Storage::Wrapped))
        Found = Facts.AsHandle;
      return Found != nullptr;
    });
  return Found;
}

bool Names::includeSpace(ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [&](const TemplateArgument &Each) {
    return Each.getKind() == TemplateArgument::Type &&
           isSpace(Each.getAsType());
  });
}

bool Names::isInClassForSpace(const FunctionDecl &Function) {
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(Function.getDeclContext());
  return Class && includeSpace(Class->getTemplateArgs().asArray());
}

} // namespace clang::tidy::gpu
