#include "checks/analysis/indices/state/Machine.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::tidy::gpu::indices {

Place Machine::allocate(const Value *Initial, Lifetime Lives) {
  const auto Id = static_cast<unsigned>(Cells.size());
  Cells.push_back({Initial ? Initial : &Pool.unknown(), Lives});
  if (Lives == Lifetime::Shared)
    SharedCells.push_back(Id);
  return {Id, {}};
}

const Value *Machine::read(const Place &At, const Contents &From) {
  if (Cells[At.Cell].IsAbandoned)
    return nullptr;
  const Value *const *Written = From.lookup(At.Cell);
  const Value *Found = Written ? *Written : Cells[At.Cell].Initial;
  for (const Key Field : At.Fields)
    Found = Pool.part(Found, Field);
  return Found;
}

const Value *Machine::replaced(const Value *Whole, ArrayRef<Key> Fields,
                               const Value *New) {
  if (Fields.empty())
    return New ? New : &Pool.unknown();
  // A field of a tuple may be one of its items under another name.
  if (Whole && Whole->Role == ShapeRole::Tuple && Fields[0] >= MaxRank)
    return &Pool.unknown();
  Value &Changed = Pool.copyOf(Whole);
  Pool.set(Changed, Fields[0],
           replaced(Pool.part(Whole, Fields[0]), Fields.drop_front(), New));
  return &Changed;
}

void Machine::write(const Place &At, const Value *New) {
  Writes.push_back(At);
  Now.Cells = Factory.add(Now.Cells, At.Cell,
                          replaced(read({At.Cell, {}}), At.Fields, New));
}

void Machine::forgetShared() {
  for (const unsigned Id : SharedCells)
    forget({Id, {}});
}

int Machine::forgetAll() {
  for (unsigned Id = 0; Id < Cells.size(); ++Id)
    forget({Id, {}});
  return static_cast<int>(Cells.size());
}

void Machine::abandon(const Place &At) {
  if (!std::exchange(Cells[At.Cell].IsAbandoned, true))
    Writes.push_back({At.Cell, {}});
}

void Machine::extend(const Term &Condition, Step::Kind Is) {
  Conditions Simple;
  Math.addConjuncts(Condition, Simple);
  for (const Term &Each : Simple) {
    if (Math.isNonNegative(negated(Each)))
      Now.IsLive = false;
    Now.Path = &Steps.emplace_back(
        Step{Each, Is, Now.Path, Now.Path ? Now.Path->Depth + 1 : 1});
  }
}

void Machine::assume(const Term &Condition) {
  extend(Condition, Step::Kind::Assumption);
}

void Machine::branch(const Term &Condition) {
  extend(Condition.isLost() ? Pool.number(nullptr) : Condition,
         Pool.IsOnDevice ? Step::Kind::DeviceBranch : Step::Kind::HostBranch);
}

SmallVector<Place, 4> Machine::writtenSince(const Fork &From) const {
  SmallVector<Place, 4> Found;
  llvm::SmallDenseSet<std::pair<unsigned, ArrayRef<Key>>, 16> Seen;
  for (const Place &At : ArrayRef(Writes).drop_front(From.Writes))
    if ((At.Cell < From.Cells || Cells[At.Cell].Lives != Lifetime::Local) &&
        Seen.insert({At.Cell, At.Fields}).second)
      Found.push_back(At);
  return Found;
}

static const Step *commonStep(const Step *A, const Step *B) {
  while (A && B && A != B)
    A->Depth > B->Depth ? A = A->Previous : B = B->Previous;
  return A == B ? A : nullptr;
}

Term Machine::branchesBetween(const Step *Last, const Step *Common) {
  std::optional<Term> All;
  for (; Last != Common; Last = Last->Previous)
    if (Last->Is != Step::Kind::Assumption)
      All = All ? Math.both(Last->Condition, *All) : Last->Condition;
  return All.value_or(0);
}

State Machine::join(const Fork &From, const State &A, const State &B,
                    Term *Picks) {
  if (!A.IsLive || !B.IsLive) {
    if (Picks)
      *Picks = A.IsLive ? 0 : -1;
    return A.IsLive ? A : B;
  }
  const Step *Common = commonStep(A.Path, B.Path);
  const Term IsA = branchesBetween(A.Path, Common);
  const Term IsB = branchesBetween(B.Path, Common);
  if (Picks)
    *Picks = IsA;

  State Joined{A.Cells, Common};
  llvm::SmallDenseSet<unsigned, 8> Merged;
  for (const Place &At : writtenSince(From)) {
    const Value *InA = read({At.Cell, {}}, A.Cells);
    const Value *InB = read({At.Cell, {}}, B.Cells);
    if (InA != InB && Merged.insert(At.Cell).second)
      Joined.Cells =
          Factory.add(Joined.Cells, At.Cell, Pool.choice(IsA, InA, InB));
  }
  if (IsB == negated(IsA))
    return Joined;
  std::swap(Now, Joined);
  branch(Math.either(IsA, IsB));
  return std::exchange(Now, Joined);
}

void Machine::rewind(const Fork &To, const State &Saved) {
  Writes.resize(To.Writes);
  Now = Saved;
}

} // namespace clang::tidy::gpu::indices
