#include "checks/team-race/ValueFlow.h"
#include "clang/Analysis/CFG.h"

namespace clang::tidy::gpu {
namespace {

/// Control flow with a lambda taken to run where it is written.
class FlowWalker {
public:
  FlowWalker(Unit &U, const VarDecl &Local, ArrayRef<const Touch *> Touches)
      : U(U), Local(Local), Touches(Touches) {}

  /// Whether the local may have had a new value since the start.
  using States = SmallVector<bool, 2>;

  /// Returns the states at the routine's end. Without \p Start, from its entry.
  States walk(const Routine &In, const Stmt *Start, const States &Before) {
    const CFG *Graph = graphOf(In);
    if (!Graph)
      return {};
    struct Position {
      const CFGBlock *Block;
      size_t Element;
      bool IsRenewed;
    };
    SmallVector<Position> Pending;
    for (const bool IsRenewed : Before)
      for (const CFGBlock *Block : *Graph) {
        if (!Start && Block == &Graph->getEntry())
          Pending.push_back({Block, 0, IsRenewed});
        for (size_t I = 0; Start && I < Block->size(); ++I)
          if (statementOf((*Block)[I]) == Start)
            Pending.push_back({Block, I + 1, IsRenewed});
      }
    States AtEnd;
    llvm::DenseSet<std::pair<const CFGBlock *, unsigned>> Entered;
    while (!Pending.empty()) {
      auto [Block, Element, IsRenewed] = Pending.pop_back_val();
      if (Block == &Graph->getExit())
        AtEnd.push_back(IsRenewed);
      for (; Element < Block->size(); ++Element) {
        const Stmt *S = statementOf((*Block)[Element]);
        if (S && (S == Start || declaresLocal(*S)))
          break;
        IsRenewed = step(S, In, IsRenewed);
      }
      // A store does not excuse the use that comes before it in a loop's body.
      if (Element == Block->size() && !(IsRenewed && Block->getLoopTarget()))
        for (const CFGBlock *Next : Block->succs())
          if (Next && Entered.insert({Next, IsRenewed}).second)
            Pending.push_back({Next, 0, IsRenewed});
    }
    return AtEnd;
  }

  ValueFlow result() const {
    ValueFlow Made;
    for (const Touch *Each : Touches)
      if (Old.contains(Each) || Renewed.contains(Each)) {
        Made.Reached.push_back(Each);
        if (!Made.Needs && Each->needsValue() && !Renewed.contains(Each))
          Made.Needs = Each;
      }
    return Made;
  }

private:
  static const Stmt *statementOf(const CFGElement &Element) {
    const auto Statement = Element.getAs<CFGStmt>();
    return Statement ? Statement->getStmt() : nullptr;
  }

  bool declaresLocal(const Stmt &S) const {
    const auto *Declarations = dyn_cast<DeclStmt>(&S);
    return Declarations && llvm::is_contained(Declarations->decls(), &Local);
  }

  bool step(const Stmt *S, const Routine &In, bool IsRenewed) {
    for (const Routine *Inner : In.Nested) {
      if (!S || Inner->Lambda != S)
        continue;
      const auto Within =
          llvm::make_filter_range(Touches, [&](const Touch *Each) {
            return Each->At.In->isWithin(*Inner);
          });
      if (Within.empty())
        continue;
      walk(*Inner, nullptr, {IsRenewed});
      IsRenewed |= !llvm::all_of(Within, std::mem_fn(&Touch::needsValue));
    }
    for (const Touch *Each : Touches)
      if (Each->At.Node == S && Each->At.In == &In) {
        (IsRenewed ? Renewed : Old).insert(Each);
        IsRenewed |= !Each->needsValue();
      }
    return IsRenewed;
  }

  const CFG *graphOf(const Routine &In) {
    struct Graphs : llvm::DenseMap<const Routine *, std::unique_ptr<CFG>> {};
    const auto [Entry, IsNew] = U.memo<Graphs>().try_emplace(&In);
    if (IsNew) {
      CFG::BuildOptions Options;
      Options.setAllAlwaysAdd();
      // A constant may have another value in a GPU build.
      Options.PruneTriviallyFalseEdges = false;
      Entry->second =
          CFG::buildCFG(In.Function, const_cast<Stmt *>(In.Roots.back()),
                        &U.Context, Options);
    }
    return Entry->second.get();
  }

  Unit &U;
  const VarDecl &Local;
  ArrayRef<const Touch *> Touches;
  llvm::DenseSet<const Touch *> Old, Renewed;
};

} // namespace

ValueFlow flowThrough(Unit &U, const Routine &In, const VarDecl &Local,
                      ArrayRef<const Touch *> Touches) {
  FlowWalker Walker(U, Local, Touches);
  Walker.walk(In, nullptr, {false});
  return Walker.result();
}

ValueFlow flowAfter(Unit &U, Site Start, const VarDecl &Local,
                    ArrayRef<const Touch *> Touches) {
  FlowWalker Walker(U, Local, Touches);
  const Routine *Declarer = U.Code.declarerOf(&Local);
  FlowWalker::States Now{false};
  const Stmt *From = Start.Node;
  for (const Routine *In = Start.In; In && In->isWithin(*Declarer);
       From = In->node(), In = In->Parent)
    Now = Walker.walk(*In, From, Now);
  return Walker.result();
}

} // namespace clang::tidy::gpu
