#include "checks/analysis/flow/Objects.h"
#include "checks/analysis/memory/Claims.h"
#include "checks/analysis/memory/MemberMirrors.h"

namespace clang::tidy::gpu::flow {
namespace {

struct ClassRules : llvm::DenseMap<const Type *, const FlowRule *> {};

} // namespace

static const FlowRule *findClassRule(Unit &U, const Type *Spelled) {
  for (const Type *Outer = nullptr; Spelled != Outer;
       Outer = std::exchange(
           Spelled, Spelled->getLocallyUnqualifiedSingleStepDesugaredType()
                        .getTypePtr()))
    if (const auto *Alias = dyn_cast<TemplateSpecializationType>(Spelled))
      if (const FlowRule *Rule =
              U.Name.of(Alias->getTemplateName().getAsTemplateDecl()).Flow)
        return Rule;
  const FlowRule *Found = nullptr;
  anyInHierarchy(recordOf(QualType(Spelled, 0)),
                 [&](const CXXRecordDecl &Each) {
                   Found = U.Name.of(&Each).Flow;
                   return Found != nullptr;
                 });
  return Found;
}

const FlowRule *flowRuleOf(Unit &U, QualType Type) {
  if (!recordOf(Type))
    return nullptr;
  const auto [Entry, IsNew] =
      U.memo<ClassRules>().try_emplace(Type.getNonReferenceType().getTypePtr());
  if (IsNew)
    Entry->second = findClassRule(U, Entry->first);
  return Entry->second;
}

bool isReferent(Unit &U, QualType Type) {
  if (Type.isNull())
    return false;
  const Handle *View = U.Name.handleOf(Type);
  return Type.getNonReferenceType()->isPointerType() || flowRuleOf(U, Type) ||
         (View && View->Elements != Handle::Storage::Inline);
}

bool copiesElements(Unit &U, QualType Type) {
  const Handle *View = U.Name.handleOf(Type);
  if (const FlowRule *Class = flowRuleOf(U, Type))
    return llvm::is_contained(
        {FlowRole::Pooled, FlowRole::Owner, FlowRole::TrackedPair},
        Class->Does);
  return View ? View->Elements == Handle::Storage::Inline ||
                    (View->Elements == Handle::Storage::Spelled &&
                     View->Queries.empty())
              : U.Name.ofType(Type).Owner != nullptr;
}

static Holdings holdingsOf(Unit &U, const CXXRecordDecl *Class,
                           unsigned Depth) {
  struct Answers : llvm::DenseMap<std::pair<const Decl *, unsigned>, Holdings> {
  };
  if (!Class || !Class->hasDefinition())
    return Holdings::None;
  if (const auto [Known, IsNew] = U.memo<Answers>().try_emplace({Class, Depth});
      !IsNew)
    return Known->second;
  Holdings Most = Holdings::None;
  anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
    if (const FlowRule *Rule = U.Name.of(&Each).Flow)
      Most = std::max(Most, Rule->Does == FlowRole::MarkedPair ||
                                    Rule->Does == FlowRole::TrackedPair
                                ? Holdings::Copies
                                : Holdings::Views);
    else if (Depth > 0 && !U.Name.of(&Each).Library)
      for (const FieldDecl *Field : Each.fields())
        Most = std::max(
            {Most, holdingsOf(U, recordOf(Field->getType()), Depth - 1),
             holdingsOf(U, classBehind(U, Field->getType()), Depth - 1),
             counterpartsOf(U, *Field).empty() ? Holdings::None
                                               : Holdings::Copies});
    return false;
  });
  return U.memo<Answers>()[{Class, Depth}] = Most;
}

Holdings holdingsOf(Unit &U, QualType Type) {
  constexpr unsigned MaxHolders = 3;
  return Type.isNull()
             ? Holdings::None
             : std::max(holdingsOf(U, recordOf(Type), MaxHolders),
                        holdingsOf(U, classBehind(U, Type), MaxHolders));
}

static bool isTrueConstant(const NamedDecl *Member) {
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Member))
    return Enumerator->getInitVal().getBoolValue();
  const auto *Variable = dyn_cast<VarDecl>(Member);
  const Expr *Value = Variable ? Variable->getAnyInitializer() : nullptr;
  return !Value || constantCondition(Value, Member->getASTContext()) != false;
}

bool isException(Unit &U, QualType Type, const FlowRule &Class) {
  return !Class.Unless.empty() &&
         anyTypeWithin(Type.getNonReferenceType(), [&](QualType Each) {
           return llvm::any_of(
               lookUpMember(recordOf(Each),
                            &U.Context.Idents.get(Class.Unless)),
               isTrueConstant);
         });
}

Part Objects::make(QualType Type, bool IsShared, const Guard *Under) {
  if (Type.isNull())
    return {};
  Type = Type.getNonReferenceType();
  if (!Type->isDependentType() && !Type->isArrayType() && !recordOf(Type) &&
      (!Type->isPointerType() || Type->isFunctionPointerType()))
    return {};
  Tracked &Made = add();
  Made.Type = Type;
  Made.View = U.Name.handleOf(Type);
  Made.Class = flowRuleOf(U, Type);
  Made.HasElements =
      Made.View ? Made.View->Elements != Handle::Storage::Wrapped
                : Type->isArrayType() || (Type->isPointerType() &&
                                          !recordOf(Type->getPointeeType()));
  Made.IsShared = IsShared;
  Made.Under = Under;
  return {&Made};
}

Slot &Objects::addSlot(const ValueDecl *Name, QualType Type,
                       const Guard *Under) {
  const FlowRule *Class = flowRuleOf(U, Type);
  Slots.push_back({{},
                   Name,
                   Under,
                   !Type.isNull() && !Type->isPointerType() &&
                       !Type->isReferenceType() &&
                       !(Class && isException(U, Type, *Class))});
  return Slots.back();
}

Slot &Objects::memberOf(Tracked &Holder, const ValueDecl *Field,
                        QualType Type) {
  if (Slot *Known = Holder.Members.lookup(Field))
    return *Known;
  Slot &Added = addSlot(Field, Type, Holder.Under);
  Added.Held = make(Type, true, Holder.Under);
  if (Tracked *Found = Added.Held.Object) {
    Found->Name = Field ? Field : Holder.Name;
    Found->Holder = &Holder;
    // Others may own it too.
    Found->Owners = 2;
  }
  Holder.Members[Field] = &Added;
  return Added;
}

Tracked &Objects::halfOf(Tracked &Pair, Space Side) {
  if (!Pair.Halves[0])
    for (const Space Each : {Space::Host, Space::Device}) {
      Tracked &Half = add();
      Half.Holder = &Pair;
      Half.Memory = Each;
      Half.HasElements = true;
      Half.Owners = 1;
      Pair.Halves[Each == Space::Device] = &Half;
    }
  return *Pair.Halves[Side == Space::Device];
}

void Objects::retain(Tracked *Object) {
  if (!Object)
    return;
  Object->MostOwners = std::max(Object->MostOwners, Object->Owners + 1);
  if (Object->Owners++ == 0)
    for (const auto &[Field, Member] : Object->Members)
      retain(Member->owned());
}

void Objects::lose(Tracked *Object) {
  if (!Object || std::exchange(Object->IsLost, true))
    return;
  for (const auto &[Field, Member] : Object->Members)
    lose(Member->owned());
}

} // namespace clang::tidy::gpu::flow
