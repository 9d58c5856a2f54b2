#include "checks/lambda-restriction/LambdaMarking.h"
#include "checks/analysis/lambdas/Contents.h"
#include "checks/fixes/ConstUse.h"
#include "checks/fixes/DeviceReadiness.h"
#include "checks/fixes/MacroArguments.h"
#include "checks/fixes/MarkerScope.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/PlainCode.h"
#include "checks/fixes/Vocabulary.h"
#include "checks/lambda-restriction/Restrictions.h"
#include "checks/lambda-restriction/Surroundings.h"

namespace clang::tidy::gpu {

/// A launch with <<<>>> has no library but the language's own.
static const MarkerSet *markersFor(Unit &U, const Kernel &K) {
  const Description *Library = K.Launched.Library;
  if (!Library || Library->Markers.Function.empty())
    Library = U.Macro.facts("__device__").MarkerLibrary;
  return Library ? &Library->Markers : nullptr;
}

/// As `atomicAdd` is. The device's `sqrt` has a twin for the host.
static bool isDeviceOnly(Unit &U, const FunctionDecl &Function) {
  if (!U.Sources.isInSystemHeader(Function.getLocation()))
    return U.Marks.of(Function).Runs == Space::Device;
  return Function.hasAttr<CUDADeviceAttr>() &&
         llvm::all_of(Function.getDeclContext()->getRedeclContext()->lookup(
                          Function.getDeclName()),
                      [](const NamedDecl *Each) {
                        const FunctionDecl *Other =
                            Each->getUnderlyingDecl()->getAsFunction();
                        return Other && Other->hasAttr<CUDADeviceAttr>() &&
                               !Other->hasAttr<CUDAHostAttr>();
                      });
}

/// As `__expf(x)`, `threadIdx` and `__shared__`, also in text that this build
/// skips.
static bool spellsIntrinsic(Unit &U, const Routine &Closure) {
  const ArrayRef<RawToken> Body =
      U.Tokens.covering(Closure.Roots.back()->getSourceRange());
  return llvm::any_of(Body, [&](const RawToken &T) {
    const bool IsCalled = &T != &Body.back() && (&T)[1].is(tok::l_paren);
    return T.Text == "__shared__" ||
           (T.isIdentifier() &&
            llvm::any_of(U.Context.getTranslationUnitDecl()->lookup(
                             &U.Context.Idents.get(T.Text)),
                         [&](const NamedDecl *Each) {
                           return isBuiltInOfDevice(U, *Each);
                         })) ||
           (IsCalled && !T.InDirective && T.Text.starts_with("__") &&
            !T.Text.ends_with("__") && !T.Text.starts_with("__builtin_"));
  });
}

static bool callsDeviceOnlyCode(Unit &U, const Routine &Closure) {
  bool Found = U.Context.getLangOpts().CUDA && spellsIntrinsic(U, Closure);
  Closure.forEachWithin([&](const Routine &In) {
    for (const Call *C : In.Calls) {
      Found |= C->named() && isDeviceOnly(U, *C->named());
      if (const auto *Made = dyn_cast<CXXConstructExpr>(C->Node))
        if (const FunctionDecl *Destructor =
                Made->getConstructor()->getParent()->getDestructor())
          Found |= isDeviceOnly(U, *Destructor);
    }
  });
  return Found;
}

/// Whether nvcc takes the lambda with such a marker, in every instantiation.
/// The plain lambdas that it captures get markers of their own.
static bool acceptsMarker(Analysis &A, const Routine &Closure, Space Runs) {
  Unit &U = A.U;
  const auto Stays = [&](const Restriction &Broken) {
    return !Broken.Type ||
           Broken.Type->Why != Unnameable::Reason::PlainLambda ||
           llvm::none_of(
               U.Code.routinesOfClosure(cast<CXXRecordDecl>(Broken.Type->Type)),
               [&](const Routine *Plain) { return launchOf(A, *Plain); });
  };
  return llvm::all_of(U.Code.routines(), [&](const Routine *R) {
    if (!R->Lambda || R->location() != Closure.location())
      return true;
    bool NestsAnother = false;
    R->forEachWithin([&](const Routine &In) {
      NestsAnother |= Runs == Space::Both && U.markerOf(In).forDevice();
    });
    const std::optional<Restriction> Place = objectionToPlace(U, *R, true);
    return !NestsAnother && !(Place && Stays(*Place)) &&
           llvm::none_of(objectionsToContents(U, *R, Runs, true), Stays);
  });
}

/// nvcc puts an object of its own in the place of a marked lambda. That is no
/// constant, and takes a call only with all its arguments.
static bool isOnlyRun(Unit &U, const Routine &Closure) {
  const FunctionDecl &Operator = *Closure.Function;
  const auto IsConstant = [&](const Call *C) { return isConstantCall(U, *C); };
  if (Operator.isVariadic() ||
      llvm::any_of(Operator.parameters(),
                   std::mem_fn(&ParmVarDecl::hasDefaultArg)) ||
      llvm::any_of(U.Code.callersOf(Closure), IsConstant))
    return false;
  const auto *Declarations = dyn_cast_or_null<DeclStmt>(
      Closure.Parent ? userOf(U, {Closure.Lambda, Closure.Parent}) : nullptr);
  if (!Declarations)
    return true;
  Span Scope = Span::covering(
      U, U.Code.parentOf(Declarations, *Closure.Parent)->getSourceRange());
  Scope.Begin = Span::covering(U, Declarations->getSourceRange()).End;
  const Excerpt Rest{Scope.File, Scope.tokens(U)};
  const Vocabulary &Words = vocabularyOf(U, Closure.outermost());
  return llvm::all_of(Declarations->decls(), [&](const Decl *Each) {
    const auto *Variable = dyn_cast<VarDecl>(Each);
    return Variable && !Variable->isConstexpr() &&
           llvm::none_of(Rest.Tokens, [&](const RawToken &T) {
             return T.Text == Variable->getName() && Rest.isPlain(T) &&
                    !Words.Parsed.contains(Scope.locationOf(U, T.Offset));
           });
  });
}

/// The library's macro for this very capture list, or nothing.
static StringRef macroFor(ArrayRef<RawToken> List, const MarkerSet &Markers) {
  std::string Text;
  for (const RawToken &T : List)
    Text += T.Text;
  if (Text == "[=]")
    return Markers.Lambda;
  return Text == "[=,*this]" ? StringRef(Markers.ClassLambda) : StringRef();
}

OrRefusal<MarkingFix> markLambda(Analysis &A, const Routine &Closure) {
  Unit &U = A.U;
  const SourceLocation Loc = Closure.location();
  const Kernel &K = *launchOf(A, Closure);
  const MarkerSet *Markers = markersFor(U, K);
  const std::optional<Span> List =
      Span::spelling(U, Closure.Lambda->getIntroducerRange());
  if (!Markers || !List)
    return Refusal{Loc, "it is not known which marker this code uses"};
  if (!isOnlyEvaluated(U, *List,
                       Span::covering(U, Closure.outermost().range())))
    return Refusal{Loc, "a macro quotes this lambda"};

  if (const Stmt *Feature = findHostFeature(U, *Closure.Roots.back()))
    return Refusal{Feature->getBeginLoc(),
                   "the lambda uses a feature that the device lacks"};

  if (!isOnlyRun(U, Closure))
    return Refusal{Loc, "with a marker, nvcc would allow the lambda only plain "
                        "calls at run time"};

  const bool MayRunOnHost =
      K.Launched.IsConditional || A.Where.runsOnHost(Closure);
  const bool SuitsBoth = !callsDeviceOnlyCode(U, Closure) &&
                         acceptsMarker(A, Closure, Space::Both);
  if (!SuitsBoth && (MayRunOnHost || Markers->DeviceFunction.empty() ||
                     !acceptsMarker(A, Closure, Space::Device)))
    return Refusal{Loc, "with a marker, the lambda would break another of "
                        "nvcc's rules"};

  const auto IsDefined = [&](StringRef Marker) {
    return isDefinedInEveryBuild(U, Marker, Loc);
  };
  if (const StringRef Macro = macroFor(List->tokens(U), *Markers);
      SuitsBoth && !Macro.empty() && IsDefined(Macro)) {
    // `return[=]` has no space to keep the words apart.
    const FileTokens &Tokens = U.Tokens.of(List->File);
    const RawToken &Before = Tokens.before(List->Begin).back();
    const bool Touches =
        Before.isIdentifier() && Before.endOffset() == List->Begin;
    return MarkingFix{
        Macro.str(),
        {List->replaceWith(U, (Touches ? " " : "") + Macro.str())}};
  }
  const std::string &Marker =
      SuitsBoth ? Markers->Function : Markers->DeviceFunction;
  if (!IsDefined(Marker))
    return Refusal{Loc, "'" + Marker + "' may not be defined here"};
  const bool IsSpaced =
      U.Tokens.of(List->File).from(List->End).front().Offset > List->End;
  return MarkingFix{Marker,
                    {Span{List->File, List->End, List->End}.replaceWith(
                        U, " " + Marker + (IsSpaced ? "" : " "))}};
}

} // namespace clang::tidy::gpu
