#include "checks/analysis/memory/Origin.h"
#include "checks/support/Placeholders.h"

namespace clang::tidy::gpu {

static constexpr size_t MaxSources = 48;

static bool isDeadEnd(const Origin &One) {
  return !One.Cell.Of && One.Memory == Space::Unknown &&
         One.Built == Space::Unknown;
}

/// One of each kind is enough, except where a later write may tell them apart.
static bool addsNothingTo(const Origin &Known, const Origin &New) {
  if (Known.Cell.Of || New.Cell.Of)
    return Known.Cell.tied() == New.Cell.tied();
  return Known.Memory == New.Memory && Known.Built == New.Built &&
         Known.MayBeHost == New.MayBeHost &&
         (New.Memory == Space::Host || isDeadEnd(New) || Known.Loc == New.Loc);
}

Origin::Set Origin::sources() const {
  if (!Sources.empty() || empty())
    return Sources;
  auto Alone = std::make_shared<Origin>(*this);
  Alone->Passed.clear();
  return {std::move(Alone)};
}

bool Origin::dependsOnOtherFiles() const {
  return llvm::any_of(Sources, [](const auto &Each) { return Each->Cell.Of; });
}

bool Origin::isOpen() const {
  return dependsOnOtherFiles() && llvm::none_of(Sources, [](const auto &Each) {
           return isDeadEnd(*Each);
         });
}

Origin Origin::askedOf(std::optional<Elsewhere> Other, SourceLocation At) && {
  if (!Other)
    return std::move(*this);
  Origin Asked;
  Asked.Cell = *Other;
  Asked.Loc = At;
  Sources = {std::make_shared<const Origin>(std::move(Asked))};
  // One remedy serves all that comes from there.
  Loc = Other->Of->getLocation();
  return std::move(*this);
}

void Origin::addCell(std::optional<Elsewhere> Other, SourceLocation At) {
  if (!Other)
    return;
  const Set Shown = Passed;
  add(Origin().askedOf(Other, At));
  Passed = Shown;
}

void Origin::add(const Origin &Other) {
  const bool EitherIsChosen = IsChosen || Other.IsChosen;
  addSourcesOf(Other);
  IsChosen = EitherIsChosen;
}

bool Origin::isAllWithinReachOf(Space Side) const {
  return !empty() && llvm::all_of(sources(), [&](const auto &Each) {
    return Each->Memory == Side || Each->Memory == Space::Both;
  });
}

void Origin::addSourcesOf(const Origin &Other) {
  if (Other.empty() && Other.Sources.empty())
    return;
  if (empty() && Sources.empty()) {
    *this = Other;
    return;
  }
  Set All = sources();
  for (std::shared_ptr<const Origin> &New : Other.sources())
    if (llvm::none_of(All, [&](const auto &Known) {
          return addsNothingTo(*Known, *New);
        }))
      All.push_back(std::move(New));
  if (All.size() > MaxSources)
    All = cutShort().sources();

  if (empty()) {
    *this = Other;
  } else if (!Other.empty()) {
    if (isKnown() && Memory != Other.Memory) {
      Doubt = Other.isKnown() ? "both host and device memory can get there"
                              : Other.Doubt;
      About = Other.About;
      DoubtLoc = Other.isKnown() ? Other.Loc : Other.DoubtLoc;
    }
    Memory = join(Memory, Other.Memory);
    Built = join(Built, Other.Built);
    MayBeHost |= Other.MayBeHost;
    IsShadow &= Other.IsShadow;
    IsWrapped |= Other.IsWrapped;
    WrapsUnknown |= Other.WrapsUnknown;
    for (const void *Object : Other.Objects)
      if (!llvm::is_contained(Objects, Object))
        Objects.push_back(Object);
  }
  Passed.clear();
  Sources = std::move(All);
}

std::string Origin::reason() const {
  return filled(Doubt, About ? shortName(*About) : "");
}

std::string Origin::description() const {
  const std::string Quoted = "'" + (Named ? shortName(*Named) : "new") + "'";
  const std::string Side =
      Memory == Space::Host || IsRegistered ? "host" : "device";
  switch (From) {
  case Source::Local:
    return (Named ? Quoted : "this temporary") + " is on the " + Side +
           "'s stack";
  case Source::Global:
    return Quoted + " is a " + Side + " variable" +
           (IsShadow ? ", and the host takes the address of its shadow" : "");
  case Source::Allocation:
    return Quoted + " gives " + Side + " memory here";
  case Source::Type:
    return "this type keeps its elements in " + Side + " memory";
  case Source::Class:
    return "objects of " + Quoted +
           " live on the host: it holds host containers or views, and has no "
           "device constructor or managed allocator";
  case Source::This:
    return Quoted + " runs on the host, and its object is in host memory";
  case Source::Code:
    return "the " + Side + " takes the address of " +
           (Named ? Quoted : "a lambda") + " here";
  case Source::KernelCopy:
    return "";
  }
  llvm_unreachable("unknown source");
}

} // namespace clang::tidy::gpu
