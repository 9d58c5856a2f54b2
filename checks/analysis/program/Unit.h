// One translation unit, with the indexes that every part of the analysis reads.
#pragma once

#include "checks/analysis/program/CpuStandIns.h"
#include "checks/analysis/program/Program.h"
#include "checks/analysis/program/Syntax.h"
#include "checks/analysis/program/Use.h"
#include "checks/analysis/source/Markers.h"
#include "clang/AST/ASTContext.h"

namespace clang::tidy::gpu {

struct Unit {
  Unit(ASTContext &Context, Preprocessor &PP, const Libraries &Known)
      : Context(Context), Sources(Context.getSourceManager()),
        Tokens(Sources, Context.getLangOpts()), Macro(PP, Known, Tokens),
        Branches(PP, Tokens, Macro), Marks(Sources, Tokens, Macro, Branches),
        Name(Known), Code(Context, Name, Macro),
        StandIns(Context, Tokens, Branches) {
    catchUp();
  }

  /// Takes in what has been parsed since, so that a unit which was made for
  /// shared headers serves each file. Its memos must hold only what no later
  /// code changes. False if that changes what it knew; it is then of no use.
  bool catchUp() {
    if (!Name.catchUp() || Code.isOutdated())
      return false;
    const size_t Known = Code.routines().size();
    Code.catchUp();
    for (const Routine *R : Code.routines().drop_front(Known))
      if (R->Lambda)
        Marks.learnSwitchesFrom(*R->Lambda);
    return true;
  }

  Use useOf(Site At, Follow Reach = Follow::Object) {
    return classifyUse(At, Code, Name, Reach);
  }

  Marker markerOf(const Routine &R) {
    if (R.Lambda)
      return Marks.of(*R.Lambda);
    return R.Function ? Marks.of(*R.Function) : Marker();
  }

  /// Whether a GPU build compiles the token for that side.
  bool isCompiledFor(Space Side, SourceLocation Loc) {
    const LeftOut Status = Branches.ofToken(Loc);
    if (Side != Space::Host)
      return Status == LeftOut::No;
    return Status != LeftOut::OfGpuBuild &&
           (Loc.isInvalid() || Branches.passOf(Loc) != Space::Device);
  }

  bool isBefore(SourceLocation A, SourceLocation B) const {
    return Sources.isBeforeInTranslationUnit(A, B);
  }

  /// The one object of its type, in which a higher layer keeps its answers.
  template <typename Answers> Answers &memo() {
    static char Key;
    std::shared_ptr<void> &Kept = Memos[&Key];
    if (!Kept)
      Kept = std::make_shared<Answers>();
    return *static_cast<Answers *>(Kept.get());
  }

  /// What the lambda gives, which runs once. Asked meanwhile, it gives an
  /// empty answer.
  template <typename Lambda> const auto &once(Lambda Compute) {
    struct Answer : std::optional<decltype(Compute())> {};
    Answer &Kept = memo<Answer>();
    if (!Kept) {
      Kept.emplace();
      *Kept = Compute();
    }
    return *Kept;
  }

  ASTContext &Context;
  const SourceManager &Sources;
  SourceTokens Tokens;
  Macros Macro;
  GpuBranches Branches;
  Markers Marks;
  Names Name;
  Program Code;
  CpuStandIns StandIns;

private:
  llvm::SmallDenseMap<const void *, std::shared_ptr<void>> Memos;
};

} // namespace clang::tidy::gpu
