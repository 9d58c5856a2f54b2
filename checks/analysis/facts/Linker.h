// Answers the inquiries of files from the facts of all. A cell has each trait
// that some chain of facts leads to, so no answer depends on an order.
#pragma once

#include "checks/analysis/facts/Facts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <array>
#include <map>
#include <optional>

namespace clang::tidy::gpu {

struct Answer {
  /// A proof that holds counts as a bug.
  enum class Kind : uint8_t { Bug, Fine, Unjudged };
  Kind Is = Kind::Unjudged;
  /// Some source is a bug, and none is seen to be right.
  bool IsSuspect = false;
  /// It speaks against a bug that one file shows: some source is right, or the
  /// condition holds.
  bool Excuses = false;
  /// No further file can make it a bug.
  bool IsFinal = false;
  /// Why a suspect bars a fix. It follows the suspect's name.
  StringRef Objection;
};

struct LinkNote {
  StringRef File;
  int64_t Offset = 0;
  int64_t Line = 0;
  int64_t Column = 0;
  std::string Text;
};

LinkNote linkNoteOf(const FileFacts &In, const Remark &Said);

struct Definition {
  LinkNote Start;
  /// Of its file as it was parsed. See contentHashOf.
  StringRef FileHash;
};

class Linker {
public:
  /// Notes follow the first of several causes, in the order of \p Files.
  explicit Linker(ArrayRef<const FileFacts *> Files);

  Answer answer(const FileFacts &In, Row Asked);
  /// For a bug or a suspect: the steps from the use to the cause.
  std::vector<LinkNote> causeOf(const FileFacts &In, Row Asked);
  LinkNote reasonFor(const FileFacts &In, Row Asked);
  /// For an inquiry about a function's body, if the program has just one.
  std::optional<Definition> definitionFor(const FileFacts &In, Row Asked);

  /// Adds the words by which a further file could change the answer.
  void addWordsOf(const FileFacts &In, Row Asked, llvm::StringSet<> &Words);

private:
  static constexpr size_t TraitCount = size_t(Trait::Switched) + 1;
  static constexpr uint32_t Never = UINT32_MAX;

  struct Given {
    const FileFacts *In;
    const Fact *What;
  };
  /// For each part of an object, the depth of its shortest proof.
  using Parts = std::map<std::string, uint32_t, std::less<>>;
  struct Node {
    std::vector<Given> Facts;
    /// Empty until a claim leads to it.
    std::optional<Cell> Named;
    /// Why the facts may not be all, if so.
    LinkNote Doubt;
    bool HasGivenWords = false;
    /// For each trait, how many cells lie between this one and its source.
    std::array<uint32_t, TraitCount> Steps;
    Parts Proved;
  };
  using Dependents = llvm::DenseMap<Node *, std::vector<Node *>>;
  /// A source, with the file and, unless an inquiry has it, the fact.
  struct Hop {
    Given Through;
    const Source *To = nullptr;
  };

  Node *nodeOf(const FileFacts &In, const Source &From);
  void solveFor(const FileFacts &In, const Claim &Value);
  void open(Node &Fresh, const Cell &Named);
  static bool haveOnePlace(ArrayRef<Given> Facts);
  bool isDefinedTwice(const Cell &Named);
  static void spread(ArrayRef<Node *> Fresh, const Dependents &Users,
                     uint32_t Traits);

  uint32_t stepsTo(Trait Goal, const FileFacts &In, const Source &From);
  uint32_t traitsOf(const FileFacts &In, ArrayRef<Source> Sources);
  /// The sources of a claim that count towards \p Goal, each with the trait
  /// that it must have for that.
  void forEachWay(Trait Goal, const FileFacts &In, const Claim &Value,
                  bool IsPassed,
                  llvm::function_ref<void(const Source &, Trait)> Visit);
  std::pair<Hop, Trait> nextHop(Trait Goal, ArrayRef<Given> Facts);
  std::vector<LinkNote> trailTo(Trait Goal, const FileFacts &In,
                                const Claim &Value);

  // Proofs.cpp
  void prove(ArrayRef<Node *> Fresh);
  Parts provedBy(const FileFacts &In, const Claim &Proof);
  void addTrailOfProof(const FileFacts &In, const Claim &Proof, StringRef Part,
                       std::vector<LinkNote> &Notes);

  llvm::StringMap<Node> Nodes;
  /// By word, the first file whose unparsed text has it.
  llvm::StringMap<StringRef> Unparsed;
  std::map<std::pair<const Node *, Trait>, std::pair<Hop, Trait>> Hops;
};

} // namespace clang::tidy::gpu
