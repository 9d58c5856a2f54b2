#include "checks/GpuCheck.h"
#include "checks/lambda-restriction/LambdaMarking.h"
#include "checks/lambda-restriction/PublicMethod.h"
#include "checks/lambda-restriction/Restrictions.h"

namespace clang::tidy::gpu {
namespace {

/// In both, %0 is the subject's name and %1 describes the type at fault.
struct Wording {
  StringRef Problem;
  StringRef WayOut;
  StringRef Outcome = "rejects";
};

} // namespace

static Wording wordingOf(Restriction::Rule Broken) {
  using Rule = Restriction::Rule;
  constexpr StringRef MoveType =
      "make it a named type that is public or at namespace scope";
  constexpr StringRef CaptureInBoth =
      "put '(void)%0;' at its top, so that both passes capture the same";
  switch (Broken) {
  case Rule::MissingMarker:
    return {"a kernel lambda with no device marker", "mark it for the device"};
  case Rule::OutsideFunction:
    return {"a device lambda outside any function",
            "move it into a function, or use a functor"};
  case Rule::InHostDeviceLambda:
    return {"a device lambda inside a host-device lambda",
            "write the inner one as a plain '[&]' or '[=]' lambda"};
  case Rule::InGenericLambda:
    return {"a device lambda inside a generic lambda",
            "turn the generic lambda into a function template"};
  case Rule::InConstructor:
    return {"a device lambda in the constructor of '%0'",
            "move it to a public method or a free function"};
  case Rule::InDestructor:
    return {"a device lambda in the destructor '%0'",
            "move it to a public method or a free function"};
  case Rule::InHiddenMethod:
    return {"a device lambda in '%0', which is private or protected",
            "make the method public, or move the lambda to a free function"};
  case Rule::InHiddenClass:
    return {"a device lambda in class '%0', which is private or protected",
            "make the class public, or move the lambda to a free function"};
  case Rule::InLocalClass:
    return {"a device lambda in a class that is local to a function",
            "move the class to namespace scope"};
  case Rule::InUnnamedClass:
    return {"a device lambda in an unnamed class", "give the class a name"};
  case Rule::InInlineFriend:
    return {"a device lambda in friend '%0', which is defined in its class",
            "define the friend outside the class"};
  case Rule::DeducedReturnType:
    return {"a device lambda in '%0', whose return type is deduced",
            "spell out the return type"};
  case Rule::UnnamedTemplateParameter:
    return {"a device lambda in '%0', which has an unnamed template parameter",
            "name every template parameter"};
  case Rule::PackNotLast:
    return {"a device lambda in '%0', which has a template parameter after a "
            "pack",
            "keep one pack and put it last, or use a functor"};
  case Rule::TemplateArgumentType:
    return {"a device lambda in '%0' when a template argument involves %1",
            MoveType};
  case Rule::FunctionSignatureType:
    return {"a device lambda in '%0', whose signature involves %1", MoveType};
  case Rule::Generic:
    return {"a generic host-device lambda", "spell out its parameter types"};
  case Rule::Constexpr:
    return {"a device lambda that is declared 'constexpr'",
            "drop the specifier"};
  case Rule::InitCapture:
    return {"the init-capture '%0' in a host-device lambda",
            "declare it as a local before the lambda"};
  case Rule::InitCaptureOfList:
    return {"the init-capture '%0', an initializer list, in a device lambda",
            "capture an array that is declared before the lambda"};
  case Rule::ReferenceCapture:
    return {"a device lambda that captures by reference", "capture by value"};
  case Rule::LambdaSignatureType:
    return {"a host-device lambda whose signature involves %1", MoveType};
  case Rule::CaptureUnderIfConstexpr:
    return {"a device lambda that first uses '%0' under 'if constexpr'",
            "put '(void)%0;' before the 'if constexpr'"};
  case Rule::CapturedPack:
    return {"a device lambda that captures the parameter pack '%0'",
            "put the values in a tuple or an array, and capture that"};
  case Rule::CapturedType:
    return {"a device lambda that captures '%0', whose type involves %1",
            MoveType};
  case Rule::CapturedArrayRank:
    return {"a device lambda that captures '%0', an array of more than 7 "
            "dimensions",
            "wrap the array in a struct"};
  case Rule::CapturedArrayElement:
    return {"a device lambda that captures the array '%0', whose elements "
            "cannot be default-constructed and assigned",
            "wrap the array in a struct"};
  case Rule::CapturedOnHostOnly:
    return {"a device lambda that captures '%0' in the host pass only",
            CaptureInBoth, "rejects or miscompiles"};
  case Rule::CapturedOnDeviceOnly:
    return {"a device lambda that captures '%0' in the device pass only",
            CaptureInBoth, "rejects or miscompiles"};
  }
  llvm_unreachable("unknown rule");
}

static std::string describeType(const Unnameable &Fault) {
  const std::string Name = Fault.Type->getIdentifier()
                               ? " '" + shortName(*Fault.Type) + "'"
                               : std::string();
  switch (Fault.Why) {
  case Unnameable::Reason::Local:
    return "the function-local type" + Name;
  case Unnameable::Reason::Hidden:
    return "the private or protected type" + Name;
  case Unnameable::Reason::Unnamed:
    return "an unnamed type";
  case Unnameable::Reason::PlainLambda:
    return "a lambda with no device marker";
  }
  llvm_unreachable("unknown reason");
}

namespace {

class LambdaRestrictionCheck : public GpuCheck {
public:
  LambdaRestrictionCheck(StringRef Name, ClangTidyContext *Context)
      : GpuCheck(Name, Context), Nvcc(Options.getLocalOrGlobal("Nvcc", true)) {}

  void storeOptions(ClangTidyOptions::OptionMap &Into) override {
    GpuCheck::storeOptions(Into);
    Options.store(Into, "Nvcc", Nvcc);
  }

private:
  void inspect(Analysis &A) override {
    if (!Nvcc)
      return;
    const std::vector<Restriction> Bugs = findRestrictions(A);
    std::vector<Occurrence> All;
    All.reserve(Bugs.size());
    for (const Restriction &Bug : Bugs)
      All.push_back({Bug.Loc,
                     {Bug.Remedy, {}, static_cast<unsigned>(Bug.Broken)},
                     "",
                     "",
                     Bug.Depends});
    reportInGroups(All, [&](size_t Index) { report(A, Bugs[Index]); });
  }

  void report(Analysis &A, const Restriction &Bug) {
    Wording Text = wordingOf(Bug.Broken);
    if (Bug.Type && Bug.Type->Why == Unnameable::Reason::PlainLambda)
      Text.WayOut = "mark that lambda for the device, or use a functor";
    std::optional<OrRefusal<MarkingFix>> Fix;
    if (Bug.Broken == Restriction::Rule::MissingMarker)
      Fix = markLambda(A, *Bug.Closure);
    const MarkingFix *Marked = Fix ? std::get_if<MarkingFix>(&*Fix) : nullptr;
    const std::string Subject = Bug.Subject ? shortName(*Bug.Subject) : "this";

    warn(Bug.Loc, ("nvcc " + Text.Outcome + " " + Text.Problem + "; " +
                   (Marked ? "mark it with '%2'" : Text.WayOut))
                      .str())
        << Subject << (Bug.Type ? describeType(*Bug.Type) : "")
        << (Marked ? Marked->Marker : "")
        << (Marked ? ArrayRef(Marked->Edits) : ArrayRef<FixItHint>());
    if (Fix)
      noteLaunch(*launchOf(A, *Bug.Closure));
    if (Fix && !Marked)
      noteRefusal(std::get<Refusal>(*Fix));
    if (Bug.Cause.isValid())
      note(Bug.Cause, causeOf(Bug.Broken)) << Subject;
    if (Bug.Broken == Restriction::Rule::InHiddenMethod)
      if (const auto Edits = makePublic(A.U, *Bug.Subject->getAsFunction());
          !Edits.empty() && !followsInGroup())
        note(Bug.Cause, "put 'public:' before it") << shareOf(Edits, Bug.Loc);
    if (Bug.Type)
      note(Bug.Type->Type->getLocation(), "that type is declared here");
  }

  static StringRef causeOf(Restriction::Rule Broken) {
    switch (Broken) {
    case Restriction::Rule::InGenericLambda:
      return "the generic lambda begins here";
    case Restriction::Rule::InLocalClass:
    case Restriction::Rule::InUnnamedClass:
      return "the class is declared here";
    case Restriction::Rule::UnnamedTemplateParameter:
    case Restriction::Rule::PackNotLast:
      return "the template parameter is declared here";
    case Restriction::Rule::TemplateArgumentType:
      return "it is instantiated here";
    case Restriction::Rule::CaptureUnderIfConstexpr:
      return "the 'if constexpr' begins here";
    default:
      return "'%0' is declared here";
    }
  }

  const bool Nvcc;
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createLambdaRestrictionCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<LambdaRestrictionCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
