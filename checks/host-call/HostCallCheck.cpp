#include "checks/GpuCheck.h"
#include "checks/analysis/bugs/BuildNeeds.h"
#include "checks/analysis/build/Compilers.h"
#include "checks/fixes/Marking.h"
#include "checks/fixes/hoisting/Hoisting.h"
#include "checks/host-call/DeviceOnlyCalls.h"
#include "checks/host-call/FunctionPointers.h"
#include "checks/host-call/ImpliedCalls.h"
#include "checks/host-call/Replacements.h"
#include "checks/host-call/UnmarkedDeclarations.h"
#include "checks/host-call/ValueOperators.h"
#include "clang/AST/ASTLambda.h"

namespace clang::tidy::gpu {
namespace {

class HostCallCheck : public GpuCheck {
public:
  HostCallCheck(StringRef Name, ClangTidyContext *Context)
      : GpuCheck(Name, Context),
        EveryDeclaration(Options.getLocalOrGlobal("EveryDeclaration", false)),
        Nvcc(Options.getLocalOrGlobal("Nvcc", true)),
        Relocatable(Options.get("RelocatableDeviceCode", true)) {}

  void storeOptions(ClangTidyOptions::OptionMap &Into) override {
    GpuCheck::storeOptions(Into);
    Options.store(Into, "EveryDeclaration", EveryDeclaration);
    Options.store(Into, "Nvcc", Nvcc);
    Options.store(Into, "RelocatableDeviceCode", Relocatable);
  }

private:
  void inspect(Analysis &A) override {
    reportHostCalls(A);
    for (const HostPointerCall &Bug : findHostPointerCalls(A))
      if (isFirstAt(Bug.At->NameLoc))
        reportIf(Bug.Depends, Bug.At->NameLoc, [&] { report(Bug); });
    for (const DeviceOnlyCall &Bug : findDeviceOnlyCalls(A, Nvcc))
      if (isFirstAt(Bug.At->NameLoc))
        report(Bug);
    if (!Relocatable)
      reportCallsIntoOtherFiles(A);
    if (EveryDeclaration)
      for (const UnmarkedDeclaration &Bug : findUnmarkedDeclarations(A.U))
        if (isFirstAt(Bug.Unmarked->getLocation()))
          report(Bug);
  }

  void reportHostCalls(Analysis &A) {
    std::vector<HostCall> Bugs = findHostCalls(A);
    llvm::append_range(Bugs, findImpliedHostCalls(A));
    llvm::append_range(Bugs, findHostValueOperators(A));
    std::vector<Occurrence> All;
    All.reserve(Bugs.size());
    for (const HostCall &Bug : Bugs) {
      const KernelFix *Copy = copyInPlaceOf(A, Bug);
      All.push_back(
          {Bug.Loc,
           {placeOfRemedy(A.U, Bug), Copy ? Copy->Loc : SourceLocation(), 0}});
    }
    std::map<const FunctionDecl *, OrRefusal<MarkingFix>> Fixes;
    reportInGroups(All, [&](size_t Index) {
      const HostCall &Bug = Bugs[Index];
      if (!followsInGroup() || !Fixes.count(Bug.Callee)) {
        SmallVector<HostCall, 1> Here{Bug};
        llvm::copy_if(
            Bugs, std::back_inserter(Here),
            [&](const HostCall &Other) { return Other.Loc == Bug.Loc; });
        Fixes[Bug.Callee] = markCallees(A, Here);
      }
      report(A, Bug, Fixes[Bug.Callee]);
    });
  }

  /// One marker mends all calls of the user's function, and one other type all
  /// uses of a local container.
  static SourceLocation placeOfRemedy(Unit &U, const HostCall &Bug) {
    const SourceLocation Declared =
        Bug.Callee->getCanonicalDecl()->getLocation();
    if (const VarDecl *Local = variableOf(Bug.Object);
        Local && U.Code.declarerOf(Local) == Bug.Caller)
      return Local->getLocation();
    return U.Sources.isInSystemHeader(Declared) ? Bug.Loc : Declared;
  }

  /// One flag mends them all.
  void reportCallsIntoOtherFiles(Analysis &A) {
    const std::vector<const Call *> Calls = findCallsIntoOtherFiles(A);
    std::vector<Occurrence> All;
    All.reserve(Calls.size());
    for (const Call *C : Calls)
      All.push_back({C->NameLoc,
                     {},
                     qualifiedName(*C->Callee),
                     "it also calls '" + qualifiedName(*C->Callee) + "'"});
    reportInGroups(All, [&](size_t Index) {
      warn(
          All[Index].Loc,
          "device code calls '%0', which this file does not define, in a build "
          "without relocatable device code; define it in a header, or compile "
          "with '-rdc=true'")
          << All[Index].Subject;
      noteWayTo(*Calls[Index]->In);
    });
  }

  void report(const HostPointerCall &Bug) {
    if (Bug.Code.Memory == Space::Device) {
      warn(Bug.At->NameLoc, "device code calls '%0' through a pointer, but it "
                            "has no device marker and exists only on the host")
          << qualifiedName(*Bug.Code.Named);
      note(Bug.Code.Loc, "its address is taken here");
    } else {
      warn(Bug.At->NameLoc, "device code calls through a pointer that the host "
                            "took, which leads to the host's code; choose the "
                            "function in the kernel, or pass a functor");
      if (!Bug.Depends.isOpen())
        noteOrigin(Bug.Code);
    }
    noteWayTo(*Bug.At->In);
  }

  void report(const DeviceOnlyCall &Bug) {
    const bool IsLambda = isLambdaCallOperator(Bug.Callee);
    warn(Bug.At->NameLoc,
         "%select{host code|code that is also compiled for the host}0 calls "
         "%select{'%2'|a lambda}1, which exists only on the device")
        << Bug.FromBothSides << IsLambda << qualifiedName(*Bug.Callee);
    const StringRef ForBoth =
        Bug.Marked.Library ? StringRef(Bug.Marked.Library->Markers.Function)
                           : "";
    note(IsLambda ? cast<CXXMethodDecl>(Bug.Callee)->getParent()->getLocation()
                  : Bug.Callee->getLocation(),
         "mark it for both sides%select{, with '%1'|}0%select{|, or its caller "
         "for the device alone}2")
        << ForBoth.empty() << ForBoth << Bug.FromBothSides;
  }

  /// `Config::instance().floor` needs a copy, and no marker.
  static const KernelFix *copyInPlaceOf(Analysis &A, const HostCall &Bug) {
    for (const Call *C :
         Bug.Caller ? ArrayRef(Bug.Caller->Calls) : ArrayRef<const Call *>())
      if (C->Callee == Bug.Callee && C->NameLoc == Bug.Loc)
        if (const KernelFix *Fix = fixOfHostRead(A, {C->Node, C->In});
            Fix && !Fix->Advice.empty())
          return Fix;
    return nullptr;
  }

  void report(const UnmarkedDeclaration &Bug) {
    warn(Bug.Unmarked->getLocation(),
         "this declaration of '%0' lacks the marker of another; hipcc and "
         "Clang reject that")
        << qualifiedName(*Bug.Unmarked);
    note(Bug.Marked->getLocation(), "this one is marked%select{ with '%1'|}0")
        << Bug.Marker.empty() << Bug.Marker;
  }

  void warnOf(Unit &U, const HostCall &Bug, ArrayRef<FixItHint> Edits) {
    warn(Bug.Loc, "device code %0")
        << (Bug.Object && !isMiscompiledByNvcc(U, *Bug.Callee)
                ? describeObject(U, *Bug.Object) +
                      ", which works only on the host"
                : "calls '" + qualifiedName(*Bug.Callee) +
                      "', which has no device marker and exists only on "
                      "the host")
        << Edits;
    if (Bug.ByLibrary)
      note(Bug.Loc, "'%0' applies it to the values on the device")
          << shortName(*Bug.ByLibrary->named());
    if (Bug.ImpliedAt.isValid())
      note(Bug.ImpliedAt,
           "reached from the object that is made or deleted here");
    if (Bug.Caller)
      noteWayTo(*Bug.Caller);
  }

  void report(Analysis &A, const HostCall &Bug,
              const OrRefusal<MarkingFix> &Fix) {
    if (const KernelFix *Copy = copyInPlaceOf(A, Bug)) {
      reportWithFix(Copy, Bug.Loc, [&](ArrayRef<FixItHint> Edits) {
        warnOf(A.U, Bug, Edits);
      });
      if (!Copy->Refused)
        note(Copy->Loc, "%0") << Copy->Advice;
      return;
    }
    const auto *Marked = std::get_if<MarkingFix>(&Fix);
    const std::string Name = qualifiedName(*Bug.Callee);
    const bool IsSafe = Marked && !Marked->LacksDefinition &&
                        (!Marked->Shared || fixesAreTried());
    warnOf(A.U, Bug,
           IsSafe ? shareOf(Marked->Edits, Bug.Loc) : std::vector<FixItHint>());
    const SourceLocation Declared = Bug.Callee->getLocation();
    if (IsSafe)
      note(Declared, "mark '%0' with '%1'") << Name << Marked->Marker;
    else if (Marked && Marked->LacksDefinition)
      offerMarkerInBothFiles(A, Bug, *Marked);
    else if (Marked)
      offerMarkerInHeader(Bug, *Marked);
    else if (A.Options.RelaxedConstexpr &&
             isMiscompiledByNvcc(A.U, *Bug.Callee))
      note(Bug.Loc,
           "it is constexpr, but nvcc compiles it to a wrong result with no "
           "warning; write it out, or use the one in 'cuda::std'");
    else if (const StringRef Remedy = replacementFor(A.U, Bug); !Remedy.empty())
      note(Bug.Loc, "%0") << Remedy;
    else
      adviseWithoutMarker(A.U, Bug, *std::get_if<Refusal>(&Fix));
  }

  void adviseWithoutMarker(Unit &U, const HostCall &Bug,
                           const Refusal &Refused) {
    const bool IsUsers = !U.Sources.isInSystemHeader(Bug.Callee->getLocation());
    if (IsUsers)
      noteRefusal(Refused);
    const Description *Library = libraryFor(U, Bug);
    const auto *Method = dyn_cast<CXXMethodDecl>(Bug.Callee);
    // A virtual call has a finding of its own.
    if (followsInGroup() || (Method && Method->isVirtual()))
      return;
    const bool HasResult = Bug.Callee->getIdentifier() &&
                           !Bug.Callee->getReturnType()->isVoidType();
    note(Bug.Loc, "do this on the host%select{|, and give the kernel the "
                  "result: const auto result = %1(...)}0; or write a version "
                  "for the device%select{|, marked '%3'}2")
        << HasResult << shortName(*Bug.Callee) << (Library != nullptr)
        << (Library ? Library->Markers.Function : "");
  }

  void offerMarkerInHeader(const HostCall &Bug, const MarkingFix &Fix) {
    noteRefusal(
        {Fix.Shared->getLocation(),
         (Fix.Shared->isTemplated() ? "other files may instantiate '"
                                    : "other files may call or define '") +
             qualifiedName(*Fix.Shared) + "' in ways that the device lacks"});
    note(Bug.Callee->getLocation(), "mark '%0' with '%1'")
        << qualifiedName(*Bug.Callee) << Fix.Marker
        << shareOf(Fix.Edits, Bug.Loc);
  }

  void offerMarkerInBothFiles(Analysis &A, const HostCall &Bug,
                              const MarkingFix &Fix) {
    const SourceLocation Declared = Bug.Callee->getLocation();
    const std::string Name = qualifiedName(*Bug.Callee);
    noteRefusal({Declared, "the body of '" + Name + "' is not in this file"});
    const bool IsWhole = !followsInGroup() &&
                         markInOtherFile(A, Bug.Loc, *Bug.Callee, Fix.Marker);
    note(Declared, "mark '%0' with '%1' here and where it is defined, and "
                   "build with relocatable device code")
        << Name << Fix.Marker
        << ArrayRef(Fix.Edits).take_front(IsWhole ? Fix.Edits.size() : 0);
  }

  static std::string describeObject(Unit &U, const Expr &Object) {
    const std::string Class = "'" + spelledClassOf(Object) + "'";
    return isa<CXXConstructExpr>(Object)
               ? "makes a " + Class
               : "uses '" + textOf(Object, U.Context) + "', a " + Class;
  }

  /// `std::string`, and not `std::basic_string`.
  static std::string spelledClassOf(const Expr &Object) {
    const QualType Type = knownTypeOf(&Object).getNonReferenceType();
    const auto *Alias = Type->getAs<TypedefType>();
    std::string Name =
        qualifiedName(Alias && Alias->getDecl()->isInStdNamespace()
                          ? static_cast<const NamedDecl &>(*Alias->getDecl())
                          : *recordOf(Type));
    const auto [Scope, Rest] = StringRef(Name).split("basic_");
    return (Scope + Rest).str();
  }

  const bool EveryDeclaration;
  const bool Nvcc;
  const bool Relocatable;
};

} // namespace

std::unique_ptr<ClangTidyCheck> createHostCallCheck(StringRef CheckName,
                                                    ClangTidyContext *Context) {
  return std::make_unique<HostCallCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
