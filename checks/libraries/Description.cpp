#include "checks/libraries/Description.h"
#include "checks/libraries/FlowRole.h"
#include "checks/libraries/ShapeRole.h"
#include "checks/libraries/ThreadRole.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/YAMLTraits.h"

namespace gpu = clang::tidy::gpu;

static constexpr unsigned CurrentFormat = 1;
static constexpr size_t MaxAlternatives = 1024;

LLVM_YAML_IS_SEQUENCE_VECTOR(gpu::Pattern)
LLVM_YAML_IS_SEQUENCE_VECTOR(gpu::Launcher)
LLVM_YAML_IS_SEQUENCE_VECTOR(gpu::LoopMacro)
LLVM_YAML_IS_SEQUENCE_VECTOR(gpu::Handle)
LLVM_YAML_IS_SEQUENCE_VECTOR(gpu::HostOwner)
LLVM_YAML_IS_SEQUENCE_VECTOR(gpu::CallRule)
LLVM_YAML_IS_SEQUENCE_VECTOR(gpu::FlowRule)
LLVM_YAML_IS_SEQUENCE_VECTOR(gpu::ValueOperator)
LLVM_YAML_IS_SEQUENCE_VECTOR(gpu::UnknownOffload)
LLVM_YAML_IS_STRING_MAP(std::string)

namespace llvm::yaml {

template <> struct ScalarTraits<gpu::Pattern> {
  static void output(const gpu::Pattern &P, void *, raw_ostream &OS) {
    OS << P.text();
  }
  static StringRef input(StringRef Text, void *Entries, gpu::Pattern &P) {
    if (errorToBool(gpu::Pattern::create(Text).moveInto(P)))
      return "invalid name pattern";
    if (Entries)
      static_cast<gpu::Patterns *>(Entries)->push_back(P);
    return {};
  }
  static QuotingType mustQuote(StringRef) { return QuotingType::Single; }
};

template <> struct ScalarEnumerationTraits<gpu::Space> {
  static void enumeration(IO &Io, gpu::Space &S) {
    Io.enumCase(S, "host", gpu::Space::Host);
    Io.enumCase(S, "device", gpu::Space::Device);
    Io.enumCase(S, "both", gpu::Space::Both);
    Io.enumCase(S, "unknown", gpu::Space::Unknown);
  }
};

template <> struct ScalarEnumerationTraits<gpu::Launcher::Placement> {
  using Placement = gpu::Launcher::Placement;
  static void enumeration(IO &Io, Placement &P) {
    Io.enumCase(P, "device", Placement::Device);
    Io.enumCase(P, "host", Placement::Host);
    Io.enumCase(P, "policy", Placement::Policy);
    Io.enumCase(P, "template-policy", Placement::TemplatePolicy);
    Io.enumCase(P, "iterators", Placement::Iterators);
    Io.enumCase(P, "leading-policy", Placement::LeadingPolicy);
  }
};

template <> struct ScalarEnumerationTraits<gpu::Handle::Storage> {
  using Storage = gpu::Handle::Storage;
  static void enumeration(IO &Io, Storage &S) {
    Io.enumCase(S, "spelled", Storage::Spelled);
    Io.enumCase(S, "wrapped", Storage::Wrapped);
    Io.enumCase(S, "inline", Storage::Inline);
  }
};

template <> struct ScalarEnumerationTraits<gpu::CallRule::Result> {
  using Result = gpu::CallRule::Result;
  static void enumeration(IO &Io, Result &R) {
    Io.enumCase(R, "host", Result::Host);
    Io.enumCase(R, "device", Result::Device);
    Io.enumCase(R, "both", Result::Both);
    Io.enumCase(R, "unknown", Result::Unknown);
    Io.enumCase(R, "spelled", Result::Spelled);
    Io.enumCase(R, "same", Result::Same);
    Io.enumCase(R, "new", Result::New);
    Io.enumCase(R, "pooled", Result::Pooled);
  }
};

template <> struct ScalarEnumerationTraits<gpu::CallRule::Mirror> {
  using Mirror = gpu::CallRule::Mirror;
  static void enumeration(IO &Io, Mirror &M) {
    Io.enumCase(M, "aliased", Mirror::Aliased);
    Io.enumCase(M, "copied", Mirror::Copied);
    Io.enumCase(M, "separate", Mirror::Separate);
  }
};

template <> struct MappingTraits<gpu::Launcher> {
  static void mapping(IO &Io, gpu::Launcher &L) {
    Io.mapRequired("name", L.Name);
    Io.mapOptional("where", L.Where);
    Io.mapOptional("kernel", L.Kernel);
    Io.mapOptional("if", L.If);
    Io.mapOptional("argument-array", L.ArgumentArray);
    Io.mapOptional("dereferences", L.Dereferences);
    Io.mapOptional("deferred", L.Deferred);
    Io.mapOptional("host-if-width", L.HostIfWidth);
  }
};

template <> struct MappingTraits<gpu::LoopMacro> {
  static void mapping(IO &Io, gpu::LoopMacro &M) {
    Io.mapRequired("name", M.Name);
    Io.mapOptional("host-if", M.HostIf);
  }
};

template <> struct MappingTraits<gpu::Handle> {
  static void mapping(IO &Io, gpu::Handle &H) {
    Io.mapRequired("name", H.Name);
    Io.mapOptional("elements", H.Elements);
    Io.mapOptional("default", H.Default);
    Io.mapOptional("allocator", H.Allocator);
    Io.mapOptional("accessors", H.Accessors);
    Io.mapOptional("operations", H.Operations);
    Io.mapOptional("queries", H.Queries);
    Io.mapOptional("transfers", H.Transfers);
    Io.mapOptional("checks-side", H.ChecksSide);
    Io.mapOptional("unmanaged", H.Unmanaged);
    Io.mapOptional("host-copy", H.HostCopy);
    Io.mapOptional("device-copy", H.DeviceCopy);
  }
};

template <> struct MappingTraits<gpu::HostOwner> {
  static void mapping(IO &Io, gpu::HostOwner &O) {
    Io.mapRequired("name", O.Name);
    Io.mapOptional("remedy", O.Remedy);
  }
};

template <> struct MappingTraits<gpu::CallRule> {
  static void mapping(IO &Io, gpu::CallRule &R) {
    Io.mapRequired("name", R.Name);
    Io.mapOptional("memory", R.Memory);
    Io.mapOptional("default", R.Default);
    Io.mapOptional("if", R.If);
    Io.mapOptional("unless", R.Unless);
    Io.mapOptional("out", R.Out);
    Io.mapOptional("to", R.To);
    Io.mapOptional("from", R.From);
    Io.mapOptional("to-side", R.ToSide);
    Io.mapOptional("from-side", R.FromSide);
    Io.mapOptional("direction", R.Direction);
    Io.mapOptional("registers", R.Registers);
    Io.mapOptional("accesses", R.Accesses);
    Io.mapOptional("fills", R.Fills);
    Io.mapOptional("reduces", R.Reduces);
    Io.mapOptional("frees", R.Frees);
    Io.mapOptional("counterpart", R.Counterpart);
    Io.mapOptional("remedy", R.Remedy);
    Io.mapOptional("mirror", R.Mirrors);
    Io.mapOptional("refresh", R.Refresh);
  }
  static std::string validate(IO &, gpu::CallRule &R) {
    if (R.Refresh.empty() != (R.Mirrors == gpu::CallRule::Mirror::None))
      return "'mirror' and 'refresh' go together";
    return R.To && !R.From ? "'to' needs 'from'" : "";
  }
};

template <> struct ScalarEnumerationTraits<gpu::FlowRole> {
  static void enumeration(IO &Io, gpu::FlowRole &R) {
#define FLOW_ROLE(Name, Key) Io.enumCase(R, Key, gpu::FlowRole::Name);
#include "checks/libraries/FlowRoles.def"
  }
};

template <> struct MappingTraits<gpu::FlowRule> {
  static void mapping(IO &Io, gpu::FlowRule &R) {
    Io.mapRequired("name", R.Name);
    Io.mapRequired("does", R.Does);
    Io.mapOptional("queue", R.Queue);
    Io.mapOptional("if", R.If);
    Io.mapOptional("reads", R.Reads);
    Io.mapOptional("writes", R.Writes);
    Io.mapOptional("side", R.Side);
    Io.mapOptional("unless", R.Unless);
    Io.mapOptional("own-queue", R.HasOwnQueue);
    Io.mapOptional("checked-if", R.CheckedIf);
    Io.mapOptional("remedy", R.Remedy);
  }
};

template <> struct MappingTraits<gpu::MarkerSet> {
  static void mapping(IO &Io, gpu::MarkerSet &M) {
    Io.mapOptional("host-device", M.HostDevice);
    Io.mapOptional("device", M.Device);
    Io.mapOptional("host", M.Host);
    Io.mapOptional("managed", M.Managed);
    Io.mapOptional("host-lambda", M.HostLambda);
    Io.mapOptional("function", M.Function);
    Io.mapOptional("inline-function", M.InlineFunction);
    Io.mapOptional("device-function", M.DeviceFunction);
    Io.mapOptional("lambda", M.Lambda);
    Io.mapOptional("class-lambda", M.ClassLambda);
    Io.mapOptional("required", M.Required);
  }
};

template <> struct MappingTraits<gpu::MacroSet> {
  static void mapping(IO &Io, gpu::MacroSet &M) {
    Io.mapOptional("own", M.Own);
    Io.mapOptional("gpu-if", M.GpuIf);
    Io.mapOptional("device-pass-if", M.DevicePassIf);
    Io.mapOptional("host-pass-if", M.HostPassIf);
    Io.mapOptional("host-only", M.HostOnly);
    Io.mapOptional("device-only", M.DeviceOnly);
    Io.mapOptional("not-nvcc-if", M.NotNvccIf);
    Io.mapOptional("assertions", M.Assertions);
    Io.mapOptional("host-assertions", M.HostAssertions);
    Io.mapOptional("reserved", M.Reserved);
    Io.mapOptional("kernels", M.Kernels);
    Io.mapOptional("loops", M.Loops);
  }
};

template <> struct MappingTraits<gpu::SpaceSet> {
  static void mapping(IO &Io, gpu::SpaceSet &S) {
    Io.mapOptional("host", S.Host);
    Io.mapOptional("device", S.Device);
    Io.mapOptional("both", S.Both);
    Io.mapOptional("unknown", S.Unknown);
    Io.mapOptional("nested", S.Nested);
    Io.mapOptional("queries", S.Queries);
    Io.mapOptional("on-gpu", S.OnGpu);
    Io.mapOptional("off-gpu", S.OffGpu);
    Io.mapOptional("backends", S.Backends);
    Io.mapOptional("of-functor", S.OfFunctor);
    Io.mapOptional("default", S.Default);
    Io.mapOptional("of-class", S.OfClass);
  }
};

template <> struct MappingTraits<gpu::GuessSet> {
  static void mapping(IO &Io, gpu::GuessSet &G) {
    Io.mapOptional("gpu", G.Gpu);
    Io.mapOptional("host", G.Host);
    Io.mapOptional("host-modes", G.HostModes);
    Io.mapOptional("shared", G.Shared);
    Io.mapOptional("negations", G.Negations);
    Io.mapOptional("statuses", G.Statuses);
    Io.mapOptional("stops", G.Stops);
    Io.mapOptional("team-widths", G.TeamWidths);
    Io.mapOptional("device-passes", G.DevicePasses);
  }
};

template <> struct MappingTraits<gpu::ShapeSet> {
  static void mapping(IO &Io, gpu::ShapeSet &S) {
#define SHAPE_ROLE(Name, Key)                                                  \
  Io.mapOptional(                                                              \
      Key,                                                                     \
      S.Roles.emplace_back(gpu::ShapeRole::Name, gpu::Patterns()).second);
#include "checks/libraries/ShapeRoles.def"
    llvm::erase_if(S.Roles,
                   [](const auto &Role) { return Role.second.empty(); });
    Io.mapOptional("box-rank", S.BoxRank);
  }
};

template <> struct MappingTraits<gpu::ThreadSet> {
  static void mapping(IO &Io, gpu::ThreadSet &T) {
#define THREAD_ROLE(Name, Key)                                                 \
  Io.mapOptional(                                                              \
      Key,                                                                     \
      T.Roles.emplace_back(gpu::ThreadRole::Name, gpu::Patterns()).second);
#include "checks/libraries/ThreadRoles.def"
    llvm::erase_if(T.Roles,
                   [](const auto &Role) { return Role.second.empty(); });
    Io.mapOptional("remedy", T.Remedies);
  }
};

template <> struct MappingTraits<gpu::TeamSet> {
  static void mapping(IO &Io, gpu::TeamSet &T) {
    Io.mapOptional("policies", T.Policies);
    Io.mapOptional("once", T.Once);
    Io.mapOptional("combiners", T.Combiners);
    Io.mapOptional("reduce", T.Reduce);
    Io.mapOptional("scan", T.Scan);
    Io.mapOptional("reducers", T.Reducers);
  }
};

template <> struct MappingTraits<gpu::LayoutSet> {
  static void mapping(IO &Io, gpu::LayoutSet &L) {
    Io.mapOptional("views", L.Views);
    Io.mapOptional("first-fastest", L.FirstFastest);
    Io.mapOptional("last-fastest", L.LastFastest);
    Io.mapOptional("strided", L.Strided);
    Io.mapOptional("queries", L.Queries);
  }
};

template <> struct MappingTraits<gpu::ValueOperator> {
  static void mapping(IO &Io, gpu::ValueOperator &V) {
    Io.mapRequired("name", V.Name);
    Io.mapRequired("operator", V.Operator);
    Io.mapOptional("on-result", V.OnResult);
    Io.mapOptional("unless", V.Unless);
  }
};

template <> struct MappingTraits<gpu::UnknownOffload> {
  static void mapping(IO &Io, gpu::UnknownOffload &O) {
    Io.mapRequired("model", O.Model);
    Io.mapOptional("pragmas", O.Pragmas);
    Io.mapOptional("except", O.Except);
    Io.mapOptional("names", O.Names);
    Io.mapOptional("needs-option", O.NeedsOption);
  }
};

template <> struct MappingTraits<gpu::Description> {
  static void mapping(IO &Io, gpu::Description &D) {
    Io.mapRequired("format", D.Format);
    if (D.Format != CurrentFormat && D.Format != 0)
      Io.setError(
          formatv("format {0} is unknown; this release reads format {1}",
                  D.Format, CurrentFormat));
    Io.mapRequired("library", D.Library);
    Io.mapOptional("enabled-by", D.EnabledBy);
    Io.mapOptional("shared-heap", D.SharesHeap);
    Io.mapOptional("macros", D.Macros);
    Io.mapOptional("guesses", D.Guesses);
    Io.mapOptional("abort", D.Abort);
    Io.mapOptional("instead", D.Instead);
    Io.mapOptional("to-device", D.ToDevice);
    Io.mapOptional("to-host", D.ToHost);
    Io.mapOptional("result", D.Result);
    Io.mapOptional("unknown-offload", D.Offloads);
    // The patterns from here on are collected.
    Io.setContext(&D.Entries);
    Io.mapOptional("names", D.Names);
    Io.mapOptional("markers", D.Markers);
    Io.mapOptional("launchers", D.Launchers);
    Io.mapOptional("layouts", D.Layouts);
    Io.mapOptional("value-operators", D.ValueOperators);
    Io.mapOptional("functor-methods", D.FunctorMethods);
    Io.mapOptional("spaces", D.Spaces);
    Io.mapOptional("teams", D.Teams);
    Io.mapOptional("handles", D.Handles);
    Io.mapOptional("capturable", D.Capturable);
    Io.mapOptional("capturable-if", D.CapturableIf);
    Io.mapOptional("device-globals", D.DeviceGlobals);
    Io.mapOptional("host-owning", D.HostOwning);
    Io.mapOptional("managed-bases", D.ManagedBases);
    Io.mapOptional("calls", D.Calls);
    Io.mapOptional("device-api", D.DeviceApi);
    Io.mapOptional("host-api", D.HostApi);
    Io.mapOptional("not-nvcc-api", D.NotNvccApi);
    Io.mapOptional("predeclared", D.Predeclared);
    Io.mapOptional("waits", D.Waits);
    Io.mapOptional("printers", D.Printers);
    Io.mapOptional("notices-copies", D.NoticesCopies);
    Io.mapOptional("address-space-api", D.AddressSpaceApi);
    Io.mapOptional("flow", D.Flow);
    Io.mapOptional("host-only", D.IsHostOnly);
    Io.mapOptional("shapes", D.Shapes);
    Io.mapOptional("threads", D.Threads);
  }
};

} // namespace llvm::yaml

namespace clang::tidy::gpu {

Expected<Pattern> Pattern::create(StringRef Text) {
  Pattern Result;
  Result.Text = std::make_shared<const std::string>(Text.str());
  auto Glob = llvm::GlobPattern::create(*Result.Text, MaxAlternatives);
  if (!Glob)
    return Glob.takeError();
  Result.Glob = std::move(*Glob);
  for (const std::string &Each : Result.alternatives()) {
    const auto BitsOf = [](char Letter) {
      return StringRef("*?[]\\").contains(Letter) ? UINT64_MAX : bitOf(Letter);
    };
    Result.Starts |= Each.empty() ? 0 : BitsOf(Each.front());
    Result.Endings |= Each.empty() ? 0 : BitsOf(Each.back());
    Result.Lengths |= Each.find_first_of("*[\\") == std::string::npos
                          ? bitOf(Each.size())
                          : UINT64_MAX;
  }
  return Result;
}

std::vector<std::string> Pattern::alternatives() const {
  std::vector<std::string> Made{""};
  for (StringRef Rest = text(); !Rest.empty();) {
    const bool IsChoice = Rest.consume_front("{");
    const auto [Part, After] = Rest.split(IsChoice ? '}' : '{');
    Rest = IsChoice ? After : Rest.drop_front(Part.size());
    SmallVector<StringRef, 8> Choices;
    Part.split(Choices, ',', IsChoice ? -1 : 0);
    for (const std::string &Start : std::exchange(Made, {}))
      for (const StringRef Each : Choices)
        Made.push_back(Start + Each.str());
  }
  return Made;
}

static void keepFirstError(const llvm::SMDiagnostic &Error, void *Context) {
  auto &First = *static_cast<std::string *>(Context);
  if (First.empty())
    First = llvm::formatv("{0}:{1}:{2}: {3}", Error.getFilename(),
                          Error.getLineNo(), Error.getColumnNo() + 1,
                          Error.getMessage());
}

Expected<Description> parseDescription(llvm::MemoryBufferRef Text) {
  std::string FirstError;
  llvm::yaml::Input Input(Text, nullptr, keepFirstError, &FirstError);
  Description Result;
  Result.File = Text.getBufferIdentifier();
  Input >> Result;
  if (!FirstError.empty())
    return llvm::createStringError(FirstError);
  if (Input.error() || Result.Format == 0)
    return llvm::createStringError(Text.getBufferIdentifier() +
                                   ": holds no library description");
  return Result;
}

} // namespace clang::tidy::gpu
