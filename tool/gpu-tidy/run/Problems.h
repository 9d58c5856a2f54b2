// Keeps what went wrong in a parse, and tells what of it matters.
#pragma once

#include "checks/analysis/program/Names.h"
#include "tool/gpu-tidy/Results.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/Basic/Diagnostic.h"

namespace clang {
class Sema;
} // namespace clang

namespace clang::tidy::gpu {

class Problems : public DiagnosticConsumer, ASTMutationListener {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;

  /// From here on, an error in a library's template or inline function counts
  /// only if that is used: GCC lets many pass that Clang does not.
  void excuseUnusedLibraryCode(Sema &Compiler, const Libraries &Known);

  /// The first of Clang's errors. Those that only say that one side calls the
  /// other's function are left out if \p ExceptCallsAcrossSides: a check words
  /// them.
  std::string firstError(bool ExceptCallsAcrossSides) const;
  std::vector<Message> errors() const;
  std::set<Labelled> contradictions() const;
  /// Of the excused errors too, but of no calls across sides.
  std::vector<SourceLocation> errorPlaces() const;

  std::vector<std::string> MissingHeaders;
  /// If set, it is called at an #error, or when the headers have had more
  /// errors than a compiler would list.
  std::function<void()> WhenHopeless;

private:
  struct Error {
    Labelled Said;
    SourceLocation Loc;
    bool IsContradiction = false;
    bool CrossesSides = false;
    /// The library's function or class template that holds it, or null.
    const Decl *Within = nullptr;
  };

  void DeclarationMarkedUsed(const Decl *Used) override;
  const Decl *libraryCodeInHand();
  bool counts(const Error &Each) const;

  std::vector<Error> Errors;
  Sema *Actions = nullptr;
  std::optional<Names> Name;
  /// Functions, or the templates that they are made from.
  llvm::DenseSet<const Decl *> UsedCode;
};

} // namespace clang::tidy::gpu
