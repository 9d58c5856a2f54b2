#include "checks/fixes/Transfers.h"
#include "checks/analysis/memory/Claims.h"
#include "checks/support/Placeholders.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

/// The library of the kernel, of a marker around, or else of the file's other
/// kernels.
static StringRef wordsFor(Analysis &A, std::string Description::*Key,
                          const Routine *In, const Kernel *From) {
  const auto Has = [&](const Description *Library) {
    return Library && !(Library->*Key).empty();
  };
  if (From && Has(From->Launched.Library))
    return From->Launched.Library->*Key;
  for (; In; In = In->Parent)
    if (const Description *Library = A.U.markerOf(*In).Library; Has(Library))
      return Library->*Key;
  for (const Kernel &Each : A.Where.kernels())
    if (Has(Each.Launched.Library))
      return Each.Launched.Library->*Key;
  return {};
}

static std::string withCode(StringRef Advice, StringRef Pattern,
                            StringRef Subject) {
  return Advice.str() + (Pattern.empty() ? "" : ": ") +
         filled(Pattern, Subject);
}

/// The last word of `mesh->cells_`, as a name for a local.
static std::string localFor(StringRef Text, StringRef Suffix) {
  const auto IsOther = [](char C) { return !llvm::isAlnum(C) && C != '_'; };
  while (!Text.empty() && IsOther(Text.back()))
    Text = Text.drop_back();
  const auto Start = llvm::find_if(llvm::reverse(Text), IsOther).base();
  return (StringRef(Start, Text.end() - Start).trim('_') + Suffix).str();
}

std::string copyIntoLocal(Unit &U, const Expr &Value) {
  const std::string Text = textOf(Value, U.Context);
  return "read the value on the host, right before the launch, and give the "
         "kernel that: const auto " +
         localFor(Text, "_value") + " = " + Text + ";";
}

static std::string pointerTo(Unit &U, const Expr &Data) {
  const CXXRecordDecl *Class = recordOf(knownTypeOf(&Data));
  const auto Has = [&](StringRef Method) {
    return !lookUpMember(Class, &U.Context.Idents.get(Method)).empty();
  };
  return textOf(Data, U.Context) + (Has("data")  ? ".data()"
                                    : Has("get") ? ".get()"
                                                 : "");
}

std::string wayToDevice(Analysis &A, Site Data, const Kernel *From) {
  Unit &U = A.U;
  const Expr &Plain = *bare(Data.Node);
  const std::string Text = textOf(Plain, U.Context);
  const QualType Type = knownTypeOf(&Plain).getNonReferenceType();
  const Handle *View = U.Name.handleOf(Type);
  if (View && !View->DeviceCopy.empty())
    return withCode("give the kernel a copy in device memory",
                    "const auto " + localFor(Text, "_device") + " = " +
                        View->DeviceCopy + ";",
                    Text);
  if (Type->isArithmeticType() || Type->isEnumeralType())
    return copyIntoLocal(U, Plain);
  const CXXRecordDecl *Behind = classBehind(U, Type);
  if (Behind && Behind->hasDefinition() && Behind->isPolymorphic())
    return "build the object in a kernel, in device memory: new (memory) " +
           shortName(*Behind) +
           "(...); or copy the values that the kernel needs into locals";
  if (!View && recordOf(Type) && !U.Name.ofType(Type).Owner) {
    const Expr &Part = *U.useOf({&Plain, Data.In}).Top;
    return isa<MemberExpr>(Part) && &Part != &Plain
               ? copyIntoLocal(U, Part)
               : "copy the parts of '" + Text +
                     "' that the kernel needs into locals, before the launch";
  }
  if (const HostOwner *Owner = U.Name.ofType(Type).Owner;
      Owner && !Owner->Remedy.empty() && recordOf(Type) &&
      !recordOf(Type)->isInStdNamespace())
    return "in place of '" + Text + "', " + Owner->Remedy;
  return withCode(
      "copy what '" + Text + "' leads to into device memory, and use that copy",
      wordsFor(A, &Description::ToDevice, Data.In, From), pointerTo(U, Plain));
}

std::string wayToHost(Analysis &A, Site Data) {
  return withCode("do this in a kernel, or on a copy in host memory",
                  wordsFor(A, &Description::ToHost, Data.In, nullptr),
                  pointerTo(A.U, *bare(Data.Node)));
}

std::string wayBack(Analysis &A, Site Target, const Kernel &From) {
  const std::string Text = textOf(*bare(Target.Node), A.U.Context);
  std::string Advice =
      withCode("write to device memory, and copy that into '" + Text +
                   "' after the launch",
               wordsFor(A, &Description::Result, Target.In, &From), Text);
  if (const Description *Library = From.Launched.Library;
      Library && Library->Threads.Remedies.count("reduce") &&
      A.U.useOf(Target).How == Use::Kind::Modified)
    Advice = "make a total with " + Library->Threads.Remedies.at("reduce") +
             "; or " + Advice;
  return Advice;
}

} // namespace clang::tidy::gpu
