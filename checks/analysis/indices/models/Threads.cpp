#include "checks/analysis/indices/models/Threads.h"

namespace clang::tidy::gpu::indices {

ThreadRole Threads::threadRoleOf(const Call &C) {
  return U.Name.of(C.named()).Thread;
}

const Value *Threads::scratch(bool IsPerThread) {
  SmallVector<Term, 2> Owners;
  if (const std::optional<unsigned> Along = Layout.Known.ThreadAxes[0];
      IsPerThread && Along)
    Owners.push_back(R.Tracing->Axes[*Along].Index);
  Value &Made = Pool.unknown();
  Made.Memory = Memory.at(Memory.whole(nullptr, Region::Kind::Block), Owners);
  Made.Over = ThreadRole::Scratch;
  return &Made;
}

std::optional<Operand> Threads::call(const Call &C, ArrayRef<Argument> All) {
  const ThreadRole Role = threadRoleOf(C);
  if (!R.Running || Role == ThreadRole::None)
    return std::nullopt;
  switch (Role) {
  case ThreadRole::Barrier:
    Log.sync(Event::Kind::Barrier, C.NameLoc);
    break;
  case ThreadRole::GroupBarrier:
    Log.sync(!All.empty() &&
                     U.Name.ofType(All[0].Type).Thread == ThreadRole::WholeBlock
                 ? Event::Kind::Barrier
                 : Event::Kind::Opaque,
             C.NameLoc);
    break;
  case ThreadRole::WarpBarrier:
    Log.sync(Event::Kind::WarpBarrier, C.NameLoc);
    break;
  case ThreadRole::Lock:
    Log.sync(Event::Kind::Lock, C.NameLoc);
    break;
  case ThreadRole::Atomic:
    if (!All.empty() && All[0].Node) {
      const auto *Address = dyn_cast<UnaryOperator>(bare(All[0].Node));
      Log.atomic(All[0].Type->isPointerType()
                     ? Memory.at(Memory.behind(All[0].Held), {0})
                     : All[0].Element,
                 Address ? Address->getSubExpr() : All[0].Node);
    }
    break;
  case ThreadRole::Scratch:
  case ThreadRole::ThreadScratch:
    // The memory may come from a space that was asked for before.
    if (!All.empty() && All[0].Held && All[0].Held->Over == ThreadRole::Scratch)
      return Memory.leadingTo(Memory.carved(*All[0].Held));
    return R.Tracing ? scratch(Role == ThreadRole::ThreadScratch) : nullptr;
  case ThreadRole::OverX:
  case ThreadRole::OverTeam:
  case ThreadRole::OverLanes:
    if (U.Name.of(C.named()).Shape == ShapeRole::None) {
      Value &Made = Pool.unknown();
      Made.Over = Role;
      return &Made;
    }
    break;
  default:
    break;
  }
  return std::nullopt;
}

ThreadRole Threads::policyOf(QualType Type) {
  while (true) {
    const NamedDecl *Named = nullptr;
    const auto *Written = dyn_cast<TemplateSpecializationType>(Type);
    if (const auto *Alias = dyn_cast<TypedefType>(Type))
      Named = Alias->getDecl();
    else if (Written)
      Named = Written->getTemplateName().getAsTemplateDecl();
    else if (isa<RecordType>(Type))
      Named = recordOf(Type);
    // `#ifdef RAJA_ENABLE_CUDA` may give the alias another policy.
    if (isa_and_nonnull<TypedefNameDecl>(Named) && !U.Name.of(Named).Library &&
        (!U.isCompiledFor(Space::Device, Named->getEndLoc()) ||
         U.Branches.hides({Named->getBeginLoc(), Named->getEndLoc()})))
      return ThreadRole::None;
    if (const ThreadRole Own = U.Name.of(Named).Thread; Own != ThreadRole::None)
      return Own;
    // `LoopPolicy<Host, Device>` names the device's last.
    if (Written && !Written->isTypeAlias() &&
        !Written->template_arguments().empty() &&
        Written->template_arguments().back().getKind() ==
            TemplateArgument::Type)
      return policyOf(Written->template_arguments().back().getAsType());
    const QualType Next = Type->getLocallyUnqualifiedSingleStepDesugaredType();
    if (Next.getTypePtr() == Type.getTypePtr())
      return ThreadRole::None;
    Type = Next;
  }
}

ThreadRole Threads::policyOf(const Call &C) {
  if (const Launcher *Own = U.Name.of(C.named()).Launches;
      Own && Own->Where == Launcher::Placement::Host)
    return ThreadRole::Serial;
  return !C.TemplateArguments.empty() &&
                 C.TemplateArguments[0].getArgument().getKind() ==
                     TemplateArgument::Type
             ? policyOf(C.TemplateArguments[0].getArgument().getAsType())
             : ThreadRole::None;
}

void Threads::giveTo(Scope &Loop, ArrayRef<std::optional<unsigned>> Axes) {
  Loop.IsSpread = true;
  for (const std::optional<unsigned> &Along : Axes) {
    if (!Along)
      continue;
    for (const Scope *Outer = Loop.Outer; Outer; Outer = Outer->Outer)
      if (llvm::is_contained(Outer->Over, *Along))
        return Log.giveUp(
            Loop.Loc,
            "this loop is spread over threads that are busy with another");
    Loop.Over.push_back(*Along);
    R.Tracing->Axes[*Along].IsSure = true;
  }
}

void Threads::spread(Scope *Loop, ThreadRole Over) {
  if (!Loop)
    return;
  const Grid::Position &Known = Layout.Known;
  switch (Over) {
  case ThreadRole::Serial:
    return;
  case ThreadRole::OverX:
    return giveTo(*Loop, Known.ThreadAxes[0]);
  case ThreadRole::OverY:
    return giveTo(*Loop, Known.ThreadAxes[1]);
  case ThreadRole::OverZ:
    return giveTo(*Loop, Known.ThreadAxes[2]);
  case ThreadRole::OverLanes:
    return giveTo(*Loop, Known.LaneAxis);
  case ThreadRole::OverTeam:
    return giveTo(*Loop, {Known.ThreadAxes[0], Known.LaneAxis});
  case ThreadRole::OverBlocks:
  case ThreadRole::OverGrid:
    // The first turn of each thread stands for all.
    if (const auto Index = Loop->Index.atom(); Index && Known.BlockIndex) {
      Term Own = Pool.number(Known.BlockIndex, keyOf(Part::Item));
      if (Over == ThreadRole::OverGrid)
        Own = Own * Pool.number(Known.BlockSize, keyOf(Part::Item)) +
              Pool.number(Known.ThreadIndex, keyOf(Part::Item));
      R.Tracing->Used |= Math.swayOf(Own);
      Math[*Index].Sways |= Math.swayOf(Own);
      R.Tracing->Definitions.emplace_back(*Index,
                                          Loop->Index - Loop->Taken + Own);
      Loop->Taken = 0;
      return;
    }
    [[fallthrough]];
  default:
    Log.giveUp(Loop->Loc,
               "it is not known how this loop is spread over threads");
  }
}

/// The axis is an argument that the CPU's definition drops, so only the text
/// has it: the first of `THREAD_ID(x)`, and the second of `FOREACH(i, x, n)`.
Threads::Use Threads::macroAt(SourceLocation Loc) {
  Use Found;
  if (!Loc.isMacroID())
    return Found;
  for (const MacroCall &Around : U.Macro.callsAround(Loc)) {
    const ThreadRole Role = U.Macro.facts(Around.Name).Thread;
    if (Around.ViaArgument || Role == ThreadRole::None)
      continue;
    Found.Role = Role;
    const ArrayRef<RawToken> Text = U.Tokens.from(Around.Loc);
    const size_t Position = Role == ThreadRole::OverAxis ? 4 : 2;
    if (Text.size() > Position &&
        llvm::is_contained({"x", "y", "z"}, Text[Position].Text))
      return {Role, Text[Position].Text[0] - 'x'};
  }
  return Found;
}

std::optional<const Value *> Threads::literal(const IntegerLiteral &Number) {
  const auto [Role, Along] = macroAt(Number.getLocation());
  if (Role != ThreadRole::ThreadIndex && Role != ThreadRole::BlockSize &&
      Role != ThreadRole::BlockIndex)
    return std::nullopt;
  ++R.ThreadMacros;
  const Value *All = Role == ThreadRole::ThreadIndex ? Layout.Known.ThreadIndex
                     : Role == ThreadRole::BlockSize ? Layout.Known.BlockSize
                                                     : nullptr;
  return All && Along ? itemAt(All, *Along) : &Pool.unknown();
}

void Threads::emptyStatement(const NullStmt &Empty) {
  const ArrayRef<RawToken> Before = U.Tokens.before(Empty.getSemiLoc());
  // In another macro's argument, an empty one leaves no trace but its text.
  if (Before.empty() ||
      !(Before.back().isIdentifier() || Before.back().is(tok::r_paren)) ||
      (!Empty.hasLeadingEmptyMacro() && Empty.getSemiLoc().isFileID()))
    return;
  size_t Name = Before.size() - 1;
  for (int Depth = 0; Name > 0 && (Depth > 0 || Before[Name].is(tok::r_paren));
       --Name)
    Depth += Before[Name].is(tok::r_paren) - Before[Name].is(tok::l_paren);
  const MacroFacts &Facts = U.Macro.facts(Before[Name].Text);
  // The project's own empty macro may be a barrier in a GPU build.
  if (Facts.Thread == ThreadRole::Barrier)
    Log.sync(
        Event::Kind::Barrier,
        Empty.getSemiLoc().isFileID()
            ? Empty.getSemiLoc().getLocWithOffset(
                  static_cast<int>(Before[Name].Offset) -
                  static_cast<int>(U.Sources.getFileOffset(Empty.getSemiLoc())))
            : Empty.getSemiLoc());
  else if (!Facts.IsLibraryMacro && !Facts.IsAssertion)
    Log.sync(Event::Kind::Opaque, Empty.getSemiLoc());
}

void Threads::countedLoop(const Stmt &Loop, Scope *Opened) {
  const auto [Role, Along] = macroAt(Loop.getBeginLoc());
  if (Role == ThreadRole::OverAxis && Along)
    return giveTo(*Opened, Layout.Known.ThreadAxes[*Along]);
  if (Role != ThreadRole::None)
    return spread(Opened, Role);
  if (R.Work.loopMacroAt(Loop.getBeginLoc()) != R.Running)
    return;
  // Around the loops over a box stands one over components, from zero.
  const Atom &Index = Math[*Opened->Index.atom()];
  const Stmt *Inner = cast<ForStmt>(Loop).getBody()->IgnoreContainers();
  if (Index.Least && Index.Greatest &&
      !(Index.Least == 0 && isa<ForStmt, AttributedStmt>(Inner) &&
        R.Work.loopMacroAt(Inner->getBeginLoc())))
    Log.addAxis(
        {Axis::Kind::Grid, Opened->Index, *Index.Greatest - *Index.Least + 1});
}

} // namespace clang::tidy::gpu::indices
