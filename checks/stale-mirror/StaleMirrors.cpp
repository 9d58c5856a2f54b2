#include "checks/stale-mirror/StaleMirrors.h"
#include "checks/stale-mirror/Staleness.h"

namespace clang::tidy::gpu {
namespace {

class StaleMirrorFinder {
public:
  explicit StaleMirrorFinder(Analysis &A) : A(A), U(A.U) {}

  std::vector<StaleMirror> find() {
    for (const flow::Timeline &Line : flow::timelinesOf(A))
      for (const flow::MirrorPair &Pair : Line.Mirrors)
        if (isFollowed(Line, Pair) && isAcrossSides(Line, Pair))
          inspect(Line, Pair);
    return std::move(Found);
  }

private:
  void inspect(const flow::Timeline &Line, const flow::MirrorPair &Pair) {
    const SourceLocation Made = Pair.Maker->NameLoc;
    if (Pair.View.Object->IsMany)
      return A.Asked.unjudged(Question::Order, Made, InArray);
    const size_t Before = Found.size();
    for (const bool OfMirror : {true, false})
      for (const flow::Meeting &Stale : findStaleUses(A, Line, Pair, OfMirror))
        // A helper's own bug shows again in each caller.
        if (!Dropped.contains(Made) &&
            Reported.insert({Made, Stale.Use->Loc}).second)
          Found.push_back({Stale,
                           Stale.Use->touches(*Pair.Mirror) &&
                                   Stale.Use->touches(*Pair.View.Object)
                               ? StaleMirror::Kind::ReversedCopy
                               : StaleMirror::Kind::Read,
                           Pair});
    if (Found.size() > Before)
      Flawed.insert(Made);
    else if (const auto Write = findDroppedWrite(A, Line, Pair);
             Write && !Flawed.contains(Made) && Dropped.insert(Made).second)
      Found.push_back(asDroppedOrOverwritten(*Write, Pair));
    else if (Pair.Mirror->isLost())
      A.Asked.unjudged(Question::Order, Made,
                       "a name for the memory may come to mean other memory");
  }

  /// A further copy at the end would only upload what the wrong one left.
  static StaleMirror asDroppedOrOverwritten(flow::Meeting Write,
                                            const flow::MirrorPair &Pair) {
    for (const flow::Event &E : Write.Line->eventsOf(*Pair.Mirror))
      if (Write.Cause < &E && E.Source.Object == Pair.View.Object) {
        Write.Use = &E;
        return {Write, StaleMirror::Kind::ReversedCopy, Pair};
      }
    return {Write, StaleMirror::Kind::Dropped, Pair};
  }

  /// Whether the timeline holds all that a GPU build does to the two.
  bool isFollowed(const flow::Timeline &Line, const flow::MirrorPair &Pair) {
    const StringRef Copy =
        StringRef(U.Name.of(Pair.Maker->named()).Rule->Refresh)
            .rsplit("::")
            .second;
    return U.isCompiledFor(Space::Host, Pair.Maker->NameLoc) &&
           !Pair.View.Object->isHalf() && !hidesName(U, Line, Copy);
  }

  /// An access from the wrong side is another check's bug.
  bool isAcrossSides(const flow::Timeline &Line, const flow::MirrorPair &Pair) {
    const auto MemoryOf = [&](const Expr *E) {
      return A.Origin.pointeeOf({E, Pair.Maker->In}, Space::Host).Memory;
    };
    Space OfView = MemoryOf(Pair.ViewArgument);
    if (OfView == Space::Unknown)
      OfView = flow::memoryOf(A, *Pair.View.Object);
    const Space OfMirror = MemoryOf(Pair.Maker->Node);
    const auto IsAccessed = [&](const flow::Tracked &Object, Space From) {
      return llvm::any_of(Line.eventsOf(Object), [&](const flow::Event &E) {
        return E.Side == From && !isDoubtful(U, E);
      });
    };
    return std::minmax(OfView, OfMirror) ==
               std::minmax(Space::Host, Space::Device) &&
           !IsAccessed(*Pair.Mirror, OfView) &&
           !IsAccessed(*Pair.View.Object, OfMirror);
  }

  Analysis &A;
  Unit &U;
  llvm::DenseSet<std::pair<SourceLocation, SourceLocation>> Reported;
  /// By where the mirror is made.
  llvm::DenseSet<SourceLocation> Flawed, Dropped;
  std::vector<StaleMirror> Found;
};

} // namespace

std::vector<StaleMirror> findStaleMirrors(Analysis &A) {
  return StaleMirrorFinder(A).find();
}

} // namespace clang::tidy::gpu
