// Takes down a Reading, alike from a quick scan and from a real parse.
#pragma once

#include "tool/gpu-tidy/run/sharing/Lexicon.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::tidy::gpu {

class Recorder : public PPCallbacks {
public:
  /// The preprocessor owns it.
  static Recorder &attach(Preprocessor &PP, Lexicon &Words);
  Recorder(Preprocessor &PP, Lexicon &Words)
      : PP(PP), Sources(PP.getSourceManager()), Words(Words) {
    // Stands for all that comes before the user's first file.
    Taken.Order.emplace_back();
  }

  const Reading &finish();
  /// The index in the reading's Order; empty outside the user's files.
  std::optional<unsigned> stretchAt(SourceLocation Loc) const;
  unsigned latestStretch() const { return Taken.Order.size() - 1; }

private:
  struct OpenFile {
    FileID File;
    FileKey Key = 0;
    bool IsUsers = false;
    ArrayRef<Lexicon::Word> Unread;
    /// Where the stretch starts that is not yet in the order.
    std::optional<unsigned> NextStretch;
  };

  struct Macro {
    const MacroInfo *Definition = nullptr;
    bool IsSetByUser = false;
    bool IsReserved = false;
    /// Meaning holds until any macro changes.
    unsigned Epoch = 0;
    uint64_t Meaning = 0;
  };

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override;
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override;
  void MacroDefined(const Token &Name,
                    const MacroDirective *Directive) override;
  void MacroUndefined(const Token &Name, const MacroDefinition &Old,
                      const MacroDirective *) override;
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override;

  void enter(FileID File, bool IsSystem);
  void readUpTo(SourceLocation Loc);
  void readUpTo(unsigned Offset);
  void readSystemTextUpTo(unsigned Offset);
  void setMacro(const Token &Name, const MacroInfo *Definition);
  bool expands(Lexicon::Word W) const;
  uint64_t meaningOf(unsigned Name);
  void addOnce(uint64_t Fact);

  Preprocessor &PP;
  const SourceManager &Sources;
  Lexicon &Words;

  Reading Taken;
  std::vector<OptionalFileEntryRef> HeaderFiles;
  std::vector<OpenFile> Open;
  std::vector<Macro> Macros;
  unsigned Epoch = 1;
  int BraceDepth = 0;
  /// The header that the bytes of system files count towards.
  std::optional<size_t> Paying;
  llvm::DenseSet<FileKey> Asked;
  /// Headers that hold only directives need no guard to be read twice.
  llvm::DenseSet<FileKey> Forwarding;
  llvm::DenseSet<uint64_t> Facts;
  /// The offset and index of each stretch.
  llvm::DenseMap<FileID, SmallVector<std::pair<unsigned, unsigned>>> Stretches;
};

} // namespace clang::tidy::gpu
