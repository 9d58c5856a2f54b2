// Device markers, read from the spelling: in a CPU build they expand to
// nothing.
#pragma once

#include "checks/analysis/source/GpuBranches.h"
#include "clang/AST/ExprCXX.h"

namespace clang::tidy::gpu {

struct Marker {
  /// Both, Device, or None. Unknown stands for an empty macro that another
  /// build may define as a marker.
  Space Runs = Space::None;
  bool IsManaged = false;
  bool IsHostLambda = false;
  /// The macro as the user wrote it; empty for an attribute.
  StringRef Name;
  const Description *Library = nullptr;
  /// Beside a device marker, such a word makes it one for both sides.
  bool SaysHost = false;

  bool forDevice() const {
    return Runs == Space::Device || Runs == Space::Both;
  }
  void add(const Marker &Other);
};

class Markers {
public:
  Markers(const SourceManager &Sources, SourceTokens &Tokens, Macros &AllMacros,
          GpuBranches &Branches)
      : Sources(Sources), Tokens(Tokens), AllMacros(AllMacros),
        Branches(Branches) {}

  Marker of(const LambdaExpr &Lambda);
  /// For a function or a variable, over all its declarations.
  Marker of(const DeclaratorDecl &Declared);
  /// What the word means at \p Loc, through a project's own macros.
  Marker ofWord(StringRef Word, SourceLocation Loc);

  /// Takes the macros that put a marker on this lambda for switches of a GPU
  /// build, as `#ifdef WITH_KOKKOS` before `#define MY_LAMBDA KOKKOS_LAMBDA`.
  void learnSwitchesFrom(const LambdaExpr &Lambda);

  /// As written on this one declaration.
  Marker ofDeclaration(const DeclaratorDecl &Declared);
  /// Its file goes on to `extern __device__ int tag;`, perhaps by a macro, in
  /// some build.
  bool mayBeRedeclaredForDevice(const VarDecl &Global);

private:
  /// Each macro is read once, however many others name it.
  using Visited = llvm::SmallPtrSet<const MacroInfo *, 4>;

  Marker ofWord(StringRef Word, SourceLocation Loc, Visited &Read);
  void learnSwitch(SourceLocation Marked, SourceLocation Plain);
  bool isOfStandardLibrary(const Decl &Declared) const;
  Marker ofSpecifiers(SourceLocation Name, SourceLocation Begin);
  bool holdsDeclarations(ArrayRef<RawToken> Body, SourceLocation Loc,
                         Visited &Read);
  Marker ofArguments(const MacroCall &Call, SourceLocation Loc);
  Marker ofBody(ArrayRef<RawToken> Body, SourceLocation Loc, Visited &Read);

  const SourceManager &Sources;
  SourceTokens &Tokens;
  Macros &AllMacros;
  GpuBranches &Branches;
  /// By the latest declaration, since a later one may add a marker.
  llvm::DenseMap<const Decl *, Marker> Cache;
  llvm::DenseMap<const VarDecl *, bool> Redeclared;
  llvm::DenseSet<SourceLocation> Studied;
};

} // namespace clang::tidy::gpu
