#include "tool/gpu-clangd/Wording.h"
#include "tool/gpu-tidy/Installation.h"
#include "tool/gpu-tidy/report/Encoding.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::tidy::gpu {

namespace json = llvm::json;

static SmallVector<json::Object *> ourDiagnosticsIn(json::Object &Message) {
  SmallVector<json::Object *> Ours;
  if (json::Array *All = Message.getArray("diagnostics"))
    for (json::Value &Each : *All)
      if (Each.getAsObject()->getString("code").value_or("").starts_with(
              "gpu-"))
        Ours.push_back(Each.getAsObject());
  return Ours;
}

void linkToOurPages(json::Object &Published) {
  for (json::Object *Each : ourDiagnosticsIn(Published))
    if (Each->erase("codeDescription"))
      if (const std::string Page = pathOfPage(*Each->getString("code"));
          !Page.empty())
        (*Each)["codeDescription"] =
            json::Object{{"href", "file://" + uriPath(Page)}};
}

static void addNewTexts(const json::Value &Edit,
                        SmallVectorImpl<StringRef> &Into) {
  if (const json::Array *Parts = Edit.getAsArray())
    for (const json::Value &Each : *Parts)
      addNewTexts(Each, Into);
  else if (const json::Object *Fields = Edit.getAsObject())
    for (const auto &Each : *Fields) {
      if (Each.first == "newText")
        Into.push_back(Each.second.getAsString()->trim());
      addNewTexts(Each.second, Into);
    }
}

void nameQuickFix(json::Object &Action) {
  const SmallVector<json::Object *> Ours = ourDiagnosticsIn(Action);
  const StringRef Title = Action.getString("title").value_or("");
  if (Ours.empty() || !Action.get("edit") ||
      !Ours.front()->getString("message")->starts_with_insensitive(Title))
    return;
  SmallVector<StringRef> Texts;
  addNewTexts(*Action.get("edit"), Texts);
  if (Texts.empty())
    return;
  const StringRef Longest = *llvm::max_element(
      Texts, [](StringRef A, StringRef B) { return A.size() < B.size(); });
  const auto [First, Rest] = Longest.split('\n');
  const size_t Others = Texts.size() - 1;
  Action["title"] = llvm::formatv("Insert '{0}'{1}", First.rtrim(),
                                  Rest.empty() ? "" : " and more")
                        .str() +
                    (Others ? llvm::formatv(", and make {0} more edit{1}",
                                            Others, Others > 1 ? "s" : "")
                                  .str()
                            : "");
}

} // namespace clang::tidy::gpu
