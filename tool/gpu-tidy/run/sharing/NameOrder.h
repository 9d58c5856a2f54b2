// Parsing headers early changes what is declared before what. This finds a name
// that could mean something else for that.
#pragma once

#include "tool/gpu-tidy/run/sharing/Lookup.h"
#include "tool/gpu-tidy/run/sharing/Recorder.h"
#include "llvm/ADT/MapVector.h"

namespace clang::tidy::gpu {

class NameOrder {
public:
  NameOrder(Sema &Compiler, const Recorder &Positions)
      : Compiler(Compiler), Positions(Positions) {}

  void add(Decl &TopLevel);
  /// A file's own parse would have made this at its very end.
  void addEarlyInstantiation(FunctionDecl &Made);
  /// Empty if each use of a name sees the same declarations in both orders.
  std::string firstDifference(ArrayRef<Stretch> Parsed,
                              ArrayRef<Stretch> Own) const;

private:
  class Collector;

  /// Stretches, by their index in the order of this parse.
  using Places = SmallVector<unsigned, 2>;

  struct Name {
    llvm::SmallMapVector<const NamedDecl *, Places, 1> Declarations;
    std::vector<std::pair<unsigned, NameUse>> Uses;
  };

  struct Directives {
    Places All, OutsideFunctions;
  };

  Sema &Compiler;
  const Recorder &Positions;
  llvm::MapVector<DeclarationName, Name> Names;
  /// The namespaces that using-directives name.
  llvm::DenseMap<const DeclContext *, Directives> Opened;
};

} // namespace clang::tidy::gpu
