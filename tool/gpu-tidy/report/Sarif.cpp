// SARIF 2.1.0, with all that GitHub's code scanning requires.
#include "tool/gpu-tidy/report/Coverage.h"
#include "tool/gpu-tidy/report/Encoding.h"
#include "tool/gpu-tidy/report/Gaps.h"
#include "tool/gpu-tidy/report/Merge.h"
#include "tool/gpu-tidy/report/Portable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {
namespace {

using llvm::json::Array;
using llvm::json::Object;

constexpr StringRef SarifRootId = "SRCROOT";

Object sarifText(const Twine &Text) {
  return Object{{"text", asUtf8(Text.str())}};
}

/// In a message, braces make a placeholder and "[text](target)" makes a link.
std::string sarifEscaped(StringRef Text, bool IsInLink = false) {
  const bool BracketsMatter = IsInLink || Text.contains("](");
  std::string Escaped;
  for (const char C : Text) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (BracketsMatter && StringRef("[]\\").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

Object sarifMessage(StringRef Text) { return sarifText(sarifEscaped(Text)); }

llvm::json::Value sarifRule(const Rule &Check) {
  return Object{
      {"id", Check.Name},
      {"shortDescription", sarifText(llvm::toUpper(Check.Summary.front()) +
                                     Check.Summary.drop_front().str())},
      {"fullDescription",
       sarifText("Finds " + Check.Summary +
                 ". Such code can pass every test in a CPU build, and fail in "
                 "a GPU build.")},
      {"help",
       sarifText("Finds " + Check.Summary +
                 ". The cause and the remedies are in gpu-tidy's docs/checks/" +
                 Check.Name + ".md. To silence one finding, end its line " +
                 "with // NOLINT(" + Check.Name + ").")},
      {"defaultConfiguration", Object{{"level", "warning"}}},
      {"properties", Object{{"tags", Array{"correctness", "gpu"}}}}};
}

class SarifWriter {
public:
  explicit SarifWriter(const Report &R) : R(R) {}

  Object run() const {
    Array Findings;
    for (const auto [F, Fingerprint] :
         llvm::zip(R.Found.Findings, fingerprintsOf(R.Found.Findings, R.Root)))
      Findings.push_back(result(F, Fingerprint));
    Object Driver{{"name", "gpu-tidy"},
                  {"version", GPU_TIDY_VERSION},
                  {"semanticVersion", GPU_TIDY_VERSION},
                  {"rules", Array(llvm::map_range(Rules, sarifRule))}};
    // With no URI, whoever reads the file supplies the folder.
    Object RootUri{{"description", sarifText("The top of the project.")}};
    return Object{
        {"tool", Object{{"driver", std::move(Driver)}}},
        {"originalUriBaseIds", Object{{SarifRootId, std::move(RootUri)}}},
        {"columnKind", "unicodeCodePoints"},
        {"invocations", Array{invocation()}},
        {"results", std::move(Findings)},
        {"properties", propertiesForMerging(R)}};
  }

private:
  Object artifact(StringRef File) const {
    return Object{{"uri", uriPath(portablePath(File, R.Root))},
                  {"uriBaseId", SarifRootId}};
  }

  Object location(StringRef File, Object Region) const {
    Object Physical{{"artifactLocation", artifact(File)}};
    if (!Region.empty())
      Physical["region"] = std::move(Region);
    return Object{{"physicalLocation", std::move(Physical)}};
  }

  Object location(const Message &M) const {
    if (M.At.Line == 0)
      return {};
    const auto [First, End] = characterColumns(M);
    return location(M.At.File, Object{{"startLine", M.At.Line},
                                      {"endLine", M.At.Line},
                                      {"startColumn", First},
                                      {"endColumn", End}});
  }

  Object fix(ArrayRef<Edit> Edits, StringRef Description, bool IsSafe) const {
    std::map<std::string, Array> ByFile;
    for (const Edit &E : Edits)
      ByFile[E.File].push_back(
          Object{{"deletedRegion", Object{{"startLine", E.Line},
                                          {"startColumn", E.Column},
                                          {"endLine", E.EndLine},
                                          {"endColumn", E.EndColumn}}},
                 {"insertedContent", sarifText(E.Text)}});
    Array Changes;
    for (auto &[File, Replacements] : ByFile)
      Changes.push_back(Object{{"artifactLocation", artifact(File)},
                               {"replacements", std::move(Replacements)}});
    return Object{
        {"description", sarifMessage(portableText(Description, R.Root))},
        {"artifactChanges", std::move(Changes)},
        {"properties", Object{{"safe", IsSafe}}}};
  }

  /// Code scanning shows a related location only if the message links to it.
  Object messageWithNotes(const Finding &F) const {
    std::string Text = sarifEscaped(portableText(F.Main.Text, R.Root));
    for (const auto [Index, Note] : llvm::enumerate(F.Notes)) {
      Text += '\n';
      if (Note.At.Line != 0)
        Text += llvm::formatv(
            "[{0}:{1}]({2}): ",
            sarifEscaped(llvm::sys::path::filename(Note.At.File), true),
            Note.At.Line, Index + 1);
      Text += sarifEscaped(portableText(Note.Text, R.Root));
    }
    return sarifText(Text);
  }

  Object result(const Finding &F, const std::string &Fingerprint) const {
    Array Related;
    Array Fixes;
    if (!F.Main.Edits.empty())
      Fixes.push_back(fix(F.Main.Edits, "the fix that --fix applies", true));
    for (const Message &Note : F.Notes) {
      Object Where = location(Note);
      Where["id"] = Related.size() + 1;
      Where["message"] = sarifMessage(portableText(Note.Text, R.Root));
      Related.push_back(std::move(Where));
      if (!Note.Edits.empty())
        Fixes.push_back(fix(Note.Edits, Note.Text, false));
    }
    Object Fingerprints{{"sourceLine/v1", Fingerprint}};
    if (!F.LineHash.empty())
      Fingerprints["primaryLocationLineHash"] = asUtf8(F.LineHash);
    Object Result{{"ruleId", asUtf8(F.Check)},
                  {"level", F.IsError ? "error" : "warning"},
                  {"message", messageWithNotes(F)},
                  {"locations", Array{location(F.Main)}},
                  {"partialFingerprints", std::move(Fingerprints)}};
    if (!Related.empty())
      Result["relatedLocations"] = std::move(Related);
    if (!Fixes.empty())
      Result["fixes"] = std::move(Fixes);
    return Result;
  }

  Object invocation() const {
    Array Notifications;
    for (const Gap &G : gapsOf(R, R.ListsUnjudged))
      Notifications.push_back(
          Object{{"descriptor", Object{{"id", G.id()}}},
                 {"level", G.Why == Gap::Incomplete ? "error"
                           : G.Why == Gap::Unjudged ? "note"
                                                    : "warning"},
                 {"message", sarifMessage(G.Text)},
                 {"locations",
                  Array{location(G.File, G.Line ? Object{{"startLine", G.Line}}
                                                : Object{})}}});
    Object Counts;
    for (const Tally &Each : talliesOf(R.Found))
      Counts[Each.Id] =
          Object{{"judged", Each.Judged}, {"unjudged", Each.Unjudged}};
    return Object{{"executionSuccessful", R.Found.Incomplete.empty()},
                  {"properties", std::move(Counts)},
                  {"toolExecutionNotifications", std::move(Notifications)}};
  }

  const Report &R;
};

} // namespace

std::string asSarif(const Report &R) {
  return llvm::formatv(
      "{0:1}\n",
      llvm::json::Value(Object{
          {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/"
                      "os/schemas/sarif-schema-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", Array{SarifWriter(R).run()}}}));
}

} // namespace clang::tidy::gpu
