#include "tool/gpu-tidy/run/Problems.h"
#include "tool/gpu-tidy/Files.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"

namespace clang::tidy::gpu {

static constexpr int MaxHeaderErrors = 20;

static bool isContradiction(unsigned Id) {
  return llvm::is_contained<unsigned>(
      {diag::err_pp_hash_error, diag::err_static_assert_failed,
       diag::err_static_assert_requirement_failed, diag::err_redefinition,
       diag::err_redefinition_different_type,
       diag::err_redefinition_different_typedef,
       diag::err_redefinition_different_kind,
       diag::err_redefinition_of_enumerator, diag::err_duplicate_member},
      Id);
}

/// `float4 __restrict__ *out`, and `#pragma unroll` before no loop. Clang only
/// drops the hint.
static bool isTakenByNvcc(unsigned Id) {
  return Id == diag::err_typecheck_invalid_restrict_not_pointer ||
         Id == diag::err_pragma_loop_precedes_nonloop;
}

void Problems::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note && Level < DiagnosticsEngine::Error)
    return;
  if (isTakenByNvcc(Info.getID()) && Actions && Actions->getLangOpts().CUDA)
    return;
  SmallString<256> Text;
  Info.FormatDiagnostic(Text);
  if (Level >= DiagnosticsEngine::Error) {
    Error Made{{{}, std::string(Text)}};
    if (Info.getLocation().isValid() && Info.hasSourceManager()) {
      const SourceManager &Sources = Info.getSourceManager();
      const SourceLocation Loc = Sources.getFileLoc(Info.getLocation());
      if (const StringRef File = Sources.getFilename(Loc); !File.empty())
        Made.Said.At = {resolvedPath(File), Sources.getFileOffset(Loc),
                        Sources.getSpellingLineNumber(Loc)};
      // An imported module is compiled earlier, with places of its own.
      Made.Loc = Actions ? Loc : SourceLocation();
    }
    Made.IsContradiction = isContradiction(Info.getID());
    if (Actions && Info.getID() != diag::err_pp_hash_error)
      Made.Within = libraryCodeInHand();
    Errors.push_back(std::move(Made));
    const auto IsInHeader = [&](const Error &Each) {
      return Each.Loc.isValid() && !Each.Within && !Each.CrossesSides &&
             !Actions->getSourceManager().isInMainFile(Each.Loc);
    };
    if (WhenHopeless && (Info.getID() == diag::err_pp_hash_error ||
                         llvm::count_if(Errors, IsInHeader) > MaxHeaderErrors))
      WhenHopeless();
  }
  if (!Errors.empty() &&
      llvm::is_contained<unsigned>(
          {diag::err_ref_bad_target, diag::note_ovl_candidate_bad_target},
          Info.getID()) &&
      (Text.str().contains("to __host__ function") ||
       Text.str().contains("to __device__ function")))
    Errors.back().CrossesSides = true;
}

void Problems::excuseUnusedLibraryCode(Sema &Compiler, const Libraries &Known) {
  Actions = &Compiler;
  Name.emplace(Known);
  Compiler.Context.setASTMutationListener(this);
}

void Problems::DeclarationMarkedUsed(const Decl *Used) {
  if (const auto *Function = dyn_cast<FunctionDecl>(Used)) {
    const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
    UsedCode.insert((Pattern ? Pattern : Function)->getCanonicalDecl());
  }
}

const Decl *Problems::libraryCodeInHand() {
  if (Actions->inTemplateInstantiation())
    return nullptr;
  const NamedDecl *Found = nullptr;
  for (const DeclContext *Scope = Actions->CurContext; Scope;
       Scope = Scope->getLexicalParent()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
    if (const auto *Function = dyn_cast<FunctionDecl>(Scope))
      Found = Function;
    else if (isa_and_nonnull<FunctionDecl>(Found))
      continue;
    else if (const auto *Partial =
                 dyn_cast<ClassTemplatePartialSpecializationDecl>(Scope))
      Found = Partial->getSpecializedTemplate();
    else if (Class && Class->getDescribedClassTemplate())
      Found = Class->getDescribedClassTemplate();
  }
  if (!Found)
    return nullptr;
  const SourceManager &Sources = Actions->getSourceManager();
  const auto *Function = dyn_cast<FunctionDecl>(Found);
  const bool IsTemplate = !Function || Function->isTemplated();
  // A library may also be built with the project, and come by a plain -I.
  const bool IsLibrarys = Sources.isInSystemHeader(Found->getLocation())
                              ? IsTemplate || Function->isInlined()
                              : IsTemplate && Name->of(Found).Library &&
                                    !Sources.isInMainFile(Found->getLocation());
  return IsLibrarys ? Found : nullptr;
}

bool Problems::counts(const Error &Each) const {
  if (const auto *Class = dyn_cast_or_null<ClassTemplateDecl>(Each.Within))
    return !Class->specializations().empty();
  // Clang drops the calls of an invalid function without a word.
  return !Each.Within || Each.Within->isInvalidDecl() ||
         UsedCode.contains(Each.Within->getCanonicalDecl());
}

std::string Problems::firstError(bool ExceptCallsAcrossSides) const {
  const auto First = llvm::find_if(Errors, [&](const Error &Each) {
    return counts(Each) && (!ExceptCallsAcrossSides || !Each.CrossesSides);
  });
  return First == Errors.end() ? "" : First->Said.text();
}

std::vector<Message> Problems::errors() const {
  std::vector<Message> All;
  for (const Error &Each : Errors)
    if (counts(Each))
      All.push_back({Each.Said.At, Each.Said.Label});
  return All;
}

std::set<Labelled> Problems::contradictions() const {
  std::set<Labelled> All;
  for (const Error &Each : Errors)
    if (Each.IsContradiction && counts(Each))
      All.insert(Each.Said);
  return All;
}

std::vector<SourceLocation> Problems::errorPlaces() const {
  std::vector<SourceLocation> All;
  for (const Error &Each : Errors)
    if (!Each.CrossesSides && Each.Loc.isValid())
      All.push_back(Each.Loc);
  return All;
}

} // namespace clang::tidy::gpu
