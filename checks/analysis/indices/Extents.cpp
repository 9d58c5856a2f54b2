#include "checks/analysis/indices/Extents.h"
#include "checks/analysis/indices/language/Interpreter.h"
#include "checks/analysis/indices/models/LibraryModels.h"

namespace clang::tidy::gpu::indices {

/// As in `block.density->data`.
static constexpr unsigned MaxHolders = 2;

std::string EqualExtent::text() const {
  std::string Text;
  for (const FieldDecl *Step : View)
    Text += "." + shortName(*Step);
  return Text + " " + std::to_string(Dimension) + " " + shortName(*Count);
}

static bool isView(Unit &U, const FieldDecl &Field) {
  return !Field.getType()->isReferenceType() &&
         U.Name.ofType(Field.getType()).Shape == ShapeRole::View;
}

static const CXXRecordDecl *usersClassBehind(Unit &U, const FieldDecl &Field) {
  const CXXRecordDecl *Class = classBehind(U, Field.getType());
  return Class && Class->hasDefinition() && !U.Name.of(Class).Library ? Class
                                                                      : nullptr;
}

static bool holdsView(Unit &U, const CXXRecordDecl *Class, unsigned Holders) {
  struct Answers : llvm::DenseMap<std::pair<const Decl *, unsigned>, bool> {};
  if (!Class)
    return false;
  if (const auto [Known, IsNew] =
          U.memo<Answers>().try_emplace({Class, Holders});
      !IsNew)
    return Known->second;
  const bool Holds = llvm::any_of(Class->fields(), [&](const FieldDecl *Each) {
    return isView(U, *Each) ||
           (Holders > 0 &&
            holdsView(U, usersClassBehind(U, *Each), Holders - 1));
  });
  return U.memo<Answers>()[{Class, Holders}] = Holds;
}

bool bearsOnExtents(Unit &U, const FieldDecl &Field) {
  return Field.getType()->isIntegerType()
             ? holdsView(U, dyn_cast<CXXRecordDecl>(Field.getParent()),
                         MaxHolders)
             : isView(U, Field) ||
                   holdsView(U, usersClassBehind(U, Field), MaxHolders - 1);
}

static void forEachView(Run &Ran, const CXXRecordDecl &Class,
                        const Value *Object, Path &Way,
                        llvm::function_ref<void(const Value &)> Visit) {
  for (const FieldDecl *Field : Class.fields()) {
    const Value *Held = Ran.Pool.part(Object, keyOf(*Field));
    if (!Held)
      continue;
    Way.push_back(Field);
    if (Held->Role == ShapeRole::View)
      Visit(*Held);
    else if (const CXXRecordDecl *Inner = usersClassBehind(Ran.U, *Field);
             Inner && Way.size() <= MaxHolders)
      forEachView(Ran, *Inner, Held->Target ? Ran.M.read(*Held->Target) : Held,
                  Way, Visit);
    Way.pop_back();
  }
}

std::vector<std::pair<EqualExtent, SourceLocation>>
extentsSetBy(Analysis &A, const Routine &Constructor) {
  SmallVector<const FieldDecl *> Counts;
  for (const FieldDecl *Field : Constructor.Class->fields())
    if (Field->getType()->isIntegerType() && bearsOnExtents(A.U, *Field))
      Counts.push_back(Field);
  if (Counts.empty())
    return {};
  Plan Nothing(A.U);
  Run Ran(A.U, A.Where, Nothing);
  Interpreter Core(Ran);
  LibraryModels Library(Ran, Core);
  Core.consult(Library);
  Ran.Fuel = FullTank;
  Ran.IsSurvey = true;
  const Argument Made{nullptr, QualType(), Ran.M.allocate(nullptr), nullptr};
  Core.enter(Constructor, &Made, {}, {});
  if (Ran.Fuel < 0 || !Ran.M.Now.IsLive)
    return {};

  std::vector<std::pair<EqualExtent, SourceLocation>> Found;
  const Value *Object = Ran.M.read(*Made.At);
  Path Way;
  forEachView(Ran, *Constructor.Class, Object, Way, [&](const Value &View) {
    for (unsigned Dimension = 0; Dimension < View.Rank; ++Dimension)
      for (const FieldDecl *Count : Counts)
        if (Ran.Pool.number(&View, keyOf(Part::End, Dimension)) ==
            Ran.Pool.number(Object, keyOf(*Count)))
          Found.push_back({{Way, Dimension, Count}, View.Origin});
  });
  return Found;
}

SmallVector<std::pair<EqualExtent, Term>, 1> guessExtents(Run &Ran,
                                                          const Access &At) {
  SmallVector<std::pair<EqualExtent, Term>, 1> Found;
  const std::optional<AtomId> Extent = At.Bounds.End.atom();
  const unsigned Dimension = At.Dimension.value_or(0);
  const ArrayRef<Key> ToExtent =
      Extent ? Ran.Pool.wayTo(*Extent) : ArrayRef<Key>();
  if (ToExtent.empty() || ToExtent.back() != keyOf(Part::End, Dimension))
    return Found;
  llvm::SmallSetVector<AtomId, 4> Sizes;
  for (const AtomId Index : Ran.Math.symbolsOf(At.Index)) {
    Sizes.insert(Index);
    if (const std::optional<Term> &Last = Ran.Math[Index].Greatest)
      for (const AtomId Each : Ran.Math.symbolsOf(*Last))
        Sizes.insert(Each);
  }
  for (const AtomId Size : Sizes) {
    const ArrayRef<Key> ToCount = Ran.Pool.wayTo(Size);
    if (ToCount.size() < 2 || ToExtent.size() <= ToCount.size() ||
        ToExtent.take_front(ToCount.size() - 1) != ToCount.drop_back())
      continue;
    EqualExtent Equal{{}, Dimension, fieldOf(ToCount.back())};
    for (const Key Step : ToExtent.drop_front(ToCount.size() - 1).drop_back())
      if (Step != keyOf(Part::Pointee))
        Equal.View.push_back(fieldOf(Step));
    if (Equal.Count && !Equal.View.empty() &&
        Equal.View.size() <= MaxHolders + 1 &&
        !llvm::is_contained(Equal.View, nullptr) &&
        Equal.View.front()->getParent() == Equal.Count->getParent() &&
        isView(Ran.U, *Equal.View.back()))
      Found.emplace_back(Equal, Term::product(Size));
  }
  return Found;
}

std::optional<Proof> proofOf(const EqualExtent &Equal) {
  std::optional<Proof> Whole = proofForEachObject(
      *cast<CXXRecordDecl>(Equal.Count->getParent()), Equal.text());
  if (!Whole)
    return std::nullopt;
  Whole->Obstacles.push_back({Elsewhere::Role::Changes, Equal.Count});
  for (const FieldDecl *Step : Equal.View)
    Whole->Obstacles.push_back({Elsewhere::Role::Changes, Step});
  return Whole;
}

} // namespace clang::tidy::gpu::indices
