// The base of every check: it hands over the shared analysis, and places and
// words what all findings have in common.
#pragma once

#include "checks/Module.h"
#include "checks/NoLint.h"
#include "checks/Occurrence.h"
#include "checks/analysis/Analysis.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

struct KernelFix;

class GpuCheck : public ClangTidyCheck {
public:
  GpuCheck(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Name(Name), Context(Context) {}

  bool isLanguageVersionSupported(const LangOptions &Language) const override {
    return Language.CPlusPlus;
  }
  void registerPPCallbacks(const SourceManager &, Preprocessor *Given,
                           Preprocessor *) final {
    PP = Given;
  }
  void registerMatchers(ast_matchers::MatchFinder *Finder) final;
  void check(const ast_matchers::MatchFinder::MatchResult &Result) final;
  void onEndOfTranslationUnit() final { Shared.reset(); }
  void storeOptions(ClangTidyOptions::OptionMap &Into) override;
  /// Makes the check warn of every occurrence, also of those that depend on
  /// other files, and tell how they belong together and what they depend on.
  void leaveTo(WarningListener &Given) { Listener = &Given; }

protected:
  virtual void inspect(Analysis &A) = 0;

  /// False the second time: templates and macros repeat a place in the source.
  bool isFirstAt(SourceLocation Loc);
  /// Has \p Report word the first bug of each group that no NOLINT hides.
  void reportInGroups(ArrayRef<Occurrence> All,
                      llvm::function_ref<void(size_t)> Report);
  /// Has \p Report word a bug at \p Loc, unless other files are known to rule
  /// it out.
  void reportIf(Proviso Depends, SourceLocation Loc,
                llvm::function_ref<void()> Report);
  /// Has \p Word give the warning at \p Loc, with the edits that are safe, and
  /// then notes what \p Fix does, or why it does not. That may be null.
  void reportWithFix(const KernelFix *Fix, SourceLocation Loc,
                     llvm::function_ref<void(ArrayRef<FixItHint>)> Word);
  /// The audit tool tries a fix with each file that reads it, before it writes.
  bool fixesAreTried() const { return Listener != nullptr; }
  /// Has the link step add \p Marker, before the definition of \p Function, to
  /// the fix on a note of the warning at \p Loc. False where files are not
  /// linked.
  bool markInOtherFile(Analysis &A, SourceLocation Loc,
                       const FunctionDecl &Function, StringRef Marker);
  DiagnosticBuilder warn(SourceLocation Loc, StringRef Message);
  DiagnosticBuilder note(SourceLocation Loc, StringRef Message);
  /// What the warning at \p Loc should carry of its fix. Stock clang-tidy makes
  /// all fixes at once, and would make an edit that two of them share twice.
  std::vector<FixItHint> shareOf(ArrayRef<FixItHint> Fix, SourceLocation Loc);
  /// An earlier warning of the group carries the fixes, so this one need not.
  bool followsInGroup() const { return Follows; }

  void noteLaunch(const Kernel &K);
  /// The calls that lead from the kernel to \p R, innermost first, and the
  /// launch.
  void noteWayTo(const Routine &R);
  void noteOrigin(const Origin &Memory);
  void noteRefusal(const Refusal &Refused);

private:
  struct SharedAnalysis;
  std::shared_ptr<SharedAnalysis> analysisOf(ASTContext &AST);
  /// For the fix of the warning at \p Loc; each inquiry has its subject. Where
  /// other files are linked later, so is this refusal made.
  std::optional<Refusal>
  refusalByOtherFiles(ArrayRef<std::pair<std::string, Row>> Inquiries,
                      SourceLocation Loc);
  SourceLocation inFile(SourceLocation Loc) const;
  bool isHidden(SourceLocation Loc);
  bool isRuledOut(Proviso Depends);
  void reportGroup(ArrayRef<Occurrence> All, ArrayRef<size_t> Members,
                   llvm::function_ref<void(size_t)> Report);

  std::string Name;
  ClangTidyContext *Context;
  Preprocessor *PP = nullptr;
  std::shared_ptr<SharedAnalysis> Shared;
  llvm::DenseSet<SourceLocation> Reported;
  NoLint Comments;
  WarningListener *Listener = nullptr;
  bool Follows = false;
};

} // namespace clang::tidy::gpu
