#include "tool/gpu-tidy/report/Merge.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/link/Answers.h"
#include "tool/gpu-tidy/report/Encoding.h"
#include "tool/gpu-tidy/report/Portable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::tidy::gpu {

namespace json = llvm::json;

static constexpr StringRef MergeProperty = "gpuTidy";

static constexpr int64_t MergeFormat = 2;

/// A baseline names the files outside the project by their absolute paths.
static std::string withBaselinePaths(StringRef Text, StringRef Root,
                                     std::string (*Rename)(StringRef File,
                                                           StringRef Root)) {
  const std::string Encoded = baselinePath(Root);
  std::vector<std::string> Lines;
  for (const StringRef Line : llvm::split(Text, '\n')) {
    const bool IsOutside = Line.starts_with("/") || Line.starts_with("../");
    const StringRef File = IsOutside ? Line.split(':').first : "";
    Lines.push_back(Rename(File, Encoded) + Line.drop_front(File.size()).str());
  }
  return llvm::join(Lines, "\n");
}

json::Object propertiesForMerging(const Report &R) {
  // Shards share headers, so a baseline's lines can be counted only once all
  // the findings are together.
  Results All = R.Found;
  All.Findings = R.Ungrouped;
  // They can be many, and help only where the sources are.
  All.Errors.clear();
  return json::Object{
      {MergeProperty,
       json::Object{{"version", GPU_TIDY_VERSION},
                    {"shard", R.Part.Index},
                    {"shards", R.Part.Count},
                    {"audit", R.Part.Audit},
                    {"format", MergeFormat},
                    {"baseline",
                     withBaselinePaths(R.Known.text(), R.Root, portablePath)},
                    {"results",
                     llvm::formatv("{0}", toJSON(portableResults(std::move(All),
                                                                 R.Root)))}}}};
}

/// Format 1 has absolute paths, and tells what was seen only by its kernels.
static Results fromFormat1(Results Old, StringRef Root) {
  for (const Place &Kernel : Old.Kernels)
    Old.Included.insert(Kernel.File);
  for (const HiddenCode &Each : Old.Hidden) {
    Old.Included.insert(Each.At.File);
    Old.Skipped[Each.At.File].emplace_back(Each.FirstLine, Each.LastLine);
  }
  return portableResults(std::move(Old), Root);
}

static const json::Value *mergePropertyOf(const json::Value &Log) {
  const json::Object *Top = Log.getAsObject();
  const json::Array *Runs = Top ? Top->getArray("runs") : nullptr;
  const json::Object *Run =
      Runs && Runs->size() == 1 ? Runs->front().getAsObject() : nullptr;
  const json::Object *Properties = Run ? Run->getObject("properties") : nullptr;
  return Properties ? Properties->get(MergeProperty) : nullptr;
}

/// Its files are taken to be in \p Root.
static Expected<Report> readSarif(const NamedText &In, StringRef Root) {
  Expected<json::Value> Log = json::parse(In.Text);
  if (!Log)
    return fileError(In.File,
                     "is not valid JSON: " + llvm::toString(Log.takeError()));
  const json::Value *Property = mergePropertyOf(*Log);
  if (!Property)
    return fileError(In.File, "is not a SARIF file that gpu-tidy wrote");

  Report R;
  R.Root = Root;
  int64_t Format = 1;
  std::string OldRoot;
  std::string BaselineText;
  std::string ResultsText;
  json::Path::Root Problem;
  json::ObjectMapper Fields(*Property, Problem);
  if (Fields && Fields.mapOptional("format", Format) && Format > MergeFormat)
    return fileError(In.File, "was written by a newer gpu-tidy, in format " +
                                  Twine(Format));
  const auto Damaged = [&] { return fileError(In.File, "is damaged"); };
  if (!Fields || !Fields.map("shard", R.Part.Index) ||
      !Fields.map("shards", R.Part.Count) ||
      !Fields.map("audit", R.Part.Audit) ||
      (Format == 1 && !Fields.map("root", OldRoot)) ||
      !Fields.map("baseline", BaselineText) ||
      !Fields.map("results", ResultsText) || R.Part.Index > R.Part.Count ||
      R.Part.Index < 1)
    return Damaged();
  std::optional<json::Value> Found =
      llvm::expectedToOptional(json::parse(ResultsText));
  if (!Found || !fromJSON(*Found, R.Found, Problem))
    return Damaged();
  if (Format == 1) {
    R.Found = fromFormat1(std::move(R.Found), OldRoot);
    BaselineText = withBaselinePaths(BaselineText, OldRoot, portablePath);
  }
  BaselineText = withBaselinePaths(BaselineText, Root, pathAt);
  R.Found = resultsAt(std::move(R.Found), Root);
  if (llvm::Error Bad =
          Baseline::parse(BaselineText, In.File).moveInto(R.Known))
    return Bad;
  return R;
}

static llvm::Error checkBelonging(const Report &R, StringRef File,
                                  const Report &First, StringRef FirstFile) {
  const auto Describe = [](const Shard &Part) -> std::string {
    return Part.Count > 1
               ? llvm::formatv("shard {0}/{1}", Part.Index, Part.Count).str()
               : "a whole audit";
  };
  if (R.Part.Count != First.Part.Count)
    return fileError(File, "is " + Describe(R.Part) + ", but " + FirstFile +
                               " is " + Describe(First.Part));
  if (R.Part.Audit != First.Part.Audit)
    return fileError(File, "is a shard of another audit than " + FirstFile +
                               ": the sources or the options differ");
  if (R.Known.text() != First.Known.text())
    return fileError(File, "was made with another baseline than " + FirstFile);
  return llvm::Error::success();
}

Expected<Report> mergeSarif(ArrayRef<NamedText> Files, StringRef Root) {
  Report Whole;
  std::map<int64_t, StringRef> FileOfShard;
  for (const NamedText &In : Files) {
    Expected<Report> R = readSarif(In, Root);
    if (!R)
      return R.takeError();
    if (&In == Files.begin())
      Whole = {{}, R->Root, R->Part, R->Known};
    if (llvm::Error Foreign = checkBelonging(*R, In.File, Whole, Files[0].File))
      return Foreign;
    const auto [Earlier, IsNew] = FileOfShard.emplace(R->Part.Index, In.File);
    if (!IsNew && R->Part.Count > 1)
      return fileError(In.File, llvm::formatv("is shard {0}/{1}, and so is {2}",
                                              R->Part.Index, R->Part.Count,
                                              Earlier->second));
    Whole.Found.add(std::move(R->Found));
  }
  for (int64_t Index = 1; Index <= Whole.Part.Count; ++Index)
    if (!FileOfShard.count(Index))
      return fileError(
          Files[0].File,
          llvm::formatv("shard {0}/{1} of its audit is missing ({2} given)",
                        Index, Whole.Part.Count, Files.size()));
  Whole.Part = {};
  linkShards(Whole.Found);
  Whole.Found.settle();
  return Whole;
}

} // namespace clang::tidy::gpu
