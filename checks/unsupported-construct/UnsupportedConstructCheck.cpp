#include "checks/GpuCheck.h"
#include "checks/fixes/Span.h"
#include "checks/unsupported-construct/Constructs.h"
#include "checks/unsupported-construct/CpuDefaults.h"

namespace clang::tidy::gpu {
namespace {

/// `%0` is the variable, and `%1` the library's way to stop a kernel.
StringRef wordingOf(UnsupportedConstruct::Kind Is, bool HasAbort) {
  using Kind = UnsupportedConstruct::Kind;
  switch (Is) {
  case Kind::Throw:
    return HasAbort ? "device code cannot throw; use '%1', or return an error "
                      "for the host to act on"
                    : "device code cannot throw; return an error for the host "
                      "to act on";
  case Kind::Try:
    return "device code has no exceptions to catch; test a returned error in "
           "place of 'try'";
  case Kind::DynamicCast:
    return "device code has no run-time type information for 'dynamic_cast'; "
           "use a virtual function, or a tag and 'static_cast'";
  case Kind::TypeId:
    return "device code has no run-time type information for 'typeid'; use "
           "'std::is_same_v', or a tag in the object";
  case Kind::ThreadLocal:
    return "device code cannot have the thread-local variable '%0'; use a "
           "local, or an array with an element for each thread";
  case Kind::VariableLengthArray:
    return "device code cannot have the variable-length array '%0'; give it a "
           "constant bound, or use scratch memory";
  case Kind::DynamicStatic:
    return "device code cannot run code to make or destroy the static variable "
           "'%0'; make it 'constexpr', or remove 'static'";
  }
  llvm_unreachable("unknown construct");
}

/// As a user writes it: `RunOn::Device`.
std::string withItsEnum(const EnumConstantDecl &Side) {
  return shortName(*cast<EnumDecl>(Side.getDeclContext())) +
         "::" + shortName(Side);
}

class UnsupportedConstructCheck : public GpuCheck {
public:
  UnsupportedConstructCheck(StringRef Name, ClangTidyContext *Context)
      : GpuCheck(Name, Context), Nvcc(Options.getLocalOrGlobal("Nvcc", true)) {}

  void storeOptions(ClangTidyOptions::OptionMap &Into) override {
    GpuCheck::storeOptions(Into);
    Options.store(Into, "Nvcc", Nvcc);
  }

private:
  void inspect(Analysis &A) override {
    // `typeid(a) == typeid(b)` is one bug.
    std::set<std::tuple<FileID, unsigned, UnsupportedConstruct::Kind>> Lines;
    for (const UnsupportedConstruct &Bug : findUnsupportedConstructs(A, Nvcc)) {
      const SourceLocation Loc = A.U.Sources.getFileLoc(Bug.Loc);
      if ((Bug.Declared ||
           Lines
               .emplace(A.U.Sources.getFileID(Loc),
                        A.U.Sources.getSpellingLineNumber(Loc), Bug.Is)
               .second) &&
          isFirstAt(Loc))
        report(A, Bug);
    }
    for (const CpuDefaultUse &Bug : findCpuDefaultUses(A.U))
      if (isFirstAt(Bug.At->NameLoc))
        report(Bug);
  }

  void report(Analysis &A, const UnsupportedConstruct &Bug) {
    const StringRef Abort = Bug.Library ? StringRef(Bug.Library->Abort) : "";
    warn(Bug.Loc, wordingOf(Bug.Is, !Abort.empty()))
        << (Bug.Declared ? Bug.Declared->getName() : "") << Abort;
    if (const StringLiteral *Text = messageThrownAt(Bug);
        Text && !Abort.empty() && !A.U.Macro.facts(Abort).IsAssertion)
      offerAbort(A.U, *Bug.Thrown, *Text, Abort);
    if (Bug.MayBeDiscarded)
      note(Bug.Loc, "nvcc rejects it even where 'if constexpr' discards it");
    if (A.Where.deviceCode().lookup(Bug.In).From)
      return noteWayTo(*Bug.In);
    const Routine *Marked = Bug.In;
    while (Marked->Parent && !A.U.markerOf(*Marked).forDevice())
      Marked = Marked->Parent;
    if (A.U.markerOf(*Marked).forDevice())
      note(Marked->Lambda ? Marked->location()
                          : Marked->Function->getLocation(),
           "nvcc compiles this marked %select{function|lambda}0 for the "
           "device, even if no kernel calls it")
          << (Marked->Lambda != nullptr);
  }

  /// Of `throw std::runtime_error("text")`; else null.
  static const StringLiteral *messageThrownAt(const UnsupportedConstruct &Bug) {
    const Expr *Value = Bug.Thrown ? Bug.Thrown->getSubExpr() : nullptr;
    while (Value && !isa<StringLiteral>(Value)) {
      const Expr *Plain = bare(Value)->IgnoreParenCasts();
      const auto *Made = dyn_cast<CXXConstructExpr>(Plain);
      Value = Made && Made->getNumArgs() > 0 ? Made->getArg(0)
              : Plain != Value               ? Plain
                                             : nullptr;
    }
    return cast_or_null<StringLiteral>(Value);
  }

  void offerAbort(Unit &U, const CXXThrowExpr &Thrown,
                  const StringLiteral &Text, StringRef Abort) {
    const std::optional<Span> Whole =
        Span::spelling(U, Thrown.getSourceRange());
    const std::string Call = Abort.str() + "(" + textOf(Text, U.Context) + ")";
    if (Whole && Span::spelling(U, Text.getSourceRange()))
      note(Thrown.getThrowLoc(), "if nothing catches it, write '%0'")
          << Call << Whole->replaceWith(U, Call);
  }

  void report(const CpuDefaultUse &Bug) {
    const bool IsOperator = Bug.At->named()->isOverloadedOperator();
    warn(Bug.At->NameLoc,
         "'%0' defaults to '%1' only in a CPU build, so a GPU build rejects "
         "this call; %select{write|call it by name, as}2 '%0<%3>'")
        << shortName(*Bug.At->named()) << withItsEnum(*Bug.Default)
        << IsOperator << withItsEnum(Bug.ForGpu ? *Bug.ForGpu : *Bug.Default);
  }

  const bool Nvcc;
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createUnsupportedConstructCheck(StringRef CheckName,
                                ClangTidyContext *Context) {
  return std::make_unique<UnsupportedConstructCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
