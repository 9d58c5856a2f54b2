#include "checks/analysis/flow/Ends.h"
#include "checks/analysis/memory/MemberMirrors.h"

namespace clang::tidy::gpu::flow {

using Kind = Event::Kind;

/// It may concern any element, so that it meets any other such access.
static bool isWhole(const Event &E, const Tracked &Object) {
  return !E.partOf(Object).Slice && !E.SkipsSome && E.Fields.empty() &&
         !E.StoresZero &&
         llvm::none_of(E.Indices, std::mem_fn(&IndexRange::isConstant));
}

static bool isSent(const Event &E, const Tracked &Object) {
  return E.isByTransfer() && E.reads(Object);
}

static std::string sideName(Space Side) {
  return Side == Space::Host ? "host" : "device";
}

static void addEndsOfHalf(const Timeline &Line, const Tracked &Half,
                          std::vector<End> &Ends) {
  const Tracked &Pair = *Half.Holder;
  const bool IsByHand = Pair.is(FlowRole::MarkedPair);
  const bool OnHost = Half.Memory == Space::Host;
  // Asking for a device pointer brings that copy up to date.
  for (const Event &E : Line.eventsOf(Half)) {
    if ((IsByHand || !OnHost) && !E.Through &&
        (E.Does == Kind::Marks || (IsByHand && E.writes(Half) &&
                                   E.Side != Space::None && isWhole(E, Half))))
      Ends.push_back({&E, false, &Half, &Pair, OnHost ? " device" : " host"});
    if (IsByHand ? E.reads(Half) : OnHost && E.touches(Half) && !E.Through)
      Ends.push_back({&E, true, &Half, &Pair, " " + sideName(Half.Memory)});
  }
}

static void addEndsOfMember(Unit &U, const Timeline &Line,
                            const Tracked &Object, const FieldDecl &Field,
                            std::vector<End> &Ends) {
  const ArrayRef<const FieldDecl *> Others = counterpartsOf(U, Field);
  if (Others.empty())
    return;
  const Space Own = spaceOfViewMember(U, &Field, nullptr);
  const bool IsMirror = Own == Space::Host;
  for (const Event &E : Line.eventsOf(Object))
    for (const FieldDecl *Other : IsMirror ? Others : Others.take_front()) {
      if (E.Side != Own && !(IsMirror && isSent(E, Object)))
        continue;
      const std::string View = "." + shortName(IsMirror ? *Other : Field);
      const auto Pairing =
          IsMirror ? std::optional(mirroringOf(Field, *Other)) : std::nullopt;
      if (E.writes(Object) && isWhole(E, Object))
        Ends.push_back({&E, false, &Object, Object.Holder,
                        View + (IsMirror ? " device" : " host"), Pairing});
      if (E.reads(Object))
        Ends.push_back({&E, true, &Object, Object.Holder,
                        View + " " + sideName(Own), Pairing});
    }
}

static void addEndsOfWork(Analysis &A, const Timeline &Line,
                          const Tracked &Object, std::vector<End> &Ends) {
  const Tracked *Subject = Object.isHalf() ? Object.Holder : &Object;
  if (Object.Memory == Space::Host)
    return;
  for (const Event &E : Line.eventsOf(Object))
    if (E.By && E.By->Kernel && E.is(Kind::Stores, Object) &&
        isWhole(E, Object))
      Ends.push_back({&E, false, &Object, Subject, " queued"});
    else if (isSent(E, Object) ||
             (E.Side == Space::Host && E.touches(Object) && Object.Holder &&
              memoryOf(A, Object) == Space::Both))
      Ends.push_back({&E, true, &Object, Subject, " queued"});
}

std::vector<End> endsOf(Analysis &A, const Timeline &Line, Lag Which) {
  std::vector<End> Ends;
  for (const Tracked &Object : Line.Things.all()) {
    if (Object.Events.empty() || Object.anyHolder(&Tracked::IsLost))
      continue;
    const auto *Field = dyn_cast_or_null<FieldDecl>(Object.Name);
    if (Which == Lag::Unfinished)
      addEndsOfWork(A, Line, Object, Ends);
    else if (Object.isHalf() && hasSeparateHalves(A, *Object.Holder))
      addEndsOfHalf(Line, Object, Ends);
    else if (Field && Object.Holder)
      addEndsOfMember(A.U, Line, Object, *Field, Ends);
    for (const Event &E : Line.eventsOf(Object))
      if ((E.Does == Kind::Lends || E.Does == Kind::GetsBack) &&
          (Which == Lag::Unfinished ||
           holdingsOf(A.U, Object.Type) == Holdings::Copies))
        Ends.push_back({&E, E.Does == Kind::Lends, &Object, &Object});
  }
  return Ends;
}

static bool concerns(Unit &U, const End &Scope, const Tracked &Other) {
  if (Scope.isCall() || Scope.Object->isHalf() || Scope.Object == Scope.Subject)
    return Other.isWithin(*Scope.Subject) || Scope.Subject->isWithin(Other);
  return Scope.Object->isWithin(Other) ||
         (Other.Holder == Scope.Subject &&
          llvm::is_contained(
              counterpartsOf(U, *cast<FieldDecl>(Scope.Object->Name)),
              Other.Name));
}

Bearing bearingOn(Unit &U, const End &Scope, const Event &E, Lag Which) {
  if (E.Does == Kind::Hidden ||
      (E.Does == Kind::Waits && Which == Lag::Unfinished))
    return Bearing::Settles;
  if (E.isUnseen()) {
    const bool IsLinked = E.Callee && isLinkedCall(U, *E.Callee);
    if (Which == Lag::Stale &&
        (!Scope.Subject->isExposed() || (E.Does == Kind::MayWait && !IsLinked)))
      return Bearing::None;
    return IsLinked ? Bearing::MaySettle : Bearing::Settles;
  }
  if (llvm::is_contained({Kind::Reads, Kind::Lends, Kind::GetsBack}, E.Does) ||
      llvm::none_of(std::array{E.On.Object, E.Source.Object},
                    [&](const Tracked *Each) {
                      return Each && concerns(U, Scope, *Each);
                    }))
    return Bearing::None;
  if (Which == Lag::Unfinished)
    return E.By || E.Does == Kind::Syncs || E.Does == Kind::Marks
               ? Bearing::None
               : Bearing::Settles;
  // More work on the newer copy changes nothing.
  return !Scope.IsUse && !Scope.isCall() && E.On.Object == Scope.Object &&
                 E.Does != Kind::Copies &&
                 (E.Does != Kind::Escapes || Scope.Object->isHalf())
             ? Bearing::None
             : Bearing::Settles;
}

std::string wordsFor(Unit &U, const End &One) {
  const Tracked &Named = One.Object->isHalf() ? *One.Subject : *One.Object;
  std::string Name = Named.Name ? "'" + shortName(*Named.Name) + "'" : "it";
  if (One.Part == " queued")
    return One.IsUse ? Name + " is used here, with no wait before"
                     : "a queued kernel writes " + Name +
                           " here, and nothing waits for it";
  StringRef Remedy;
  if (One.Object->isHalf()) {
    Name = "the " + sideName(One.Object->Memory) + " copy of " + Name;
    Remedy = methodFor(Named,
                       Named.is(FlowRole::MarkedPair) ? FlowRole::Sync
                       : One.At->writes(*One.Object)  ? FlowRole::ReadWrite
                                                      : FlowRole::Read,
                       One.Object->Memory);
  } else {
    Remedy = refreshOfMirror(U, *cast<FieldDecl>(Named.Name));
  }
  return !One.IsUse
             ? Name + " is written here"
             : Name + " is used here, with no '" + Remedy.str() + "' before";
}

void doubtInheritedCopies(Analysis &A, const Timeline &Line) {
  llvm::MapVector<const Tracked *, SmallVector<End, 1>> ByObject;
  for (const End &Each : endsOf(A, Line, Lag::Stale))
    if (Each.IsUse && !Each.isCall() && Each.Object->isExposed())
      ByObject[Each.Object].push_back(Each);
  for (const auto &[Object, Uses] : ByObject) {
    const Tracked &Whole = Object->isHalf() ? *Object->Holder : *Object;
    SmallVector<unsigned> Starts = exposuresOf(Line, Whole);
    if (Whole.IsShared)
      Starts.push_back(0);
    const auto Inherited =
        eventsAfter(Line, Starts, Line.indexOf(*Uses.back().At),
                    [&, Of = Object](const Event &E) {
                      return E.is(Kind::Syncs, *Of) || E.is(Kind::Marks, *Of) ||
                             E.is(Kind::Copies, *Of) ||
                             E.is(Kind::Allocates, Whole);
                    });
    const auto *First = llvm::find_if(Uses, [&](const End &Use) {
      return Inherited.contains(Line.indexOf(*Use.At));
    });
    if (First != Uses.end())
      A.Asked.unjudged(
          Question::Order, First->At->Loc,
          "other functions decide whether this copy is up to date");
  }
}

} // namespace clang::tidy::gpu::flow
