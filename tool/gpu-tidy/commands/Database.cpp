#include "tool/gpu-tidy/commands/Database.h"
#include "tool/gpu-tidy/Files.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static const char DatabaseName[] = "/compile_commands.json";

static std::vector<std::string> databasesIn(StringRef Folder) {
  for (const char *Usual : {"", "/build"})
    if (const std::string File = Folder.str() + Usual + DatabaseName;
        fs::exists(File))
      return {File};
  std::vector<std::string> Found;
  for (const char *Parent : {"", "/build", "/out/build"}) {
    std::error_code Problem;
    for (fs::directory_iterator Entry(Folder + Parent, Problem), End;
         !Problem && Entry != End; Entry.increment(Problem))
      if ((*Parent ||
           path::filename(Entry->path()).contains_insensitive("build")) &&
          fs::exists(Entry->path() + DatabaseName))
        Found.push_back(Entry->path() + DatabaseName);
  }
  llvm::sort(Found);
  return Found;
}

Expected<std::string> findDatabase(StringRef Given, StringRef Near) {
  if (!Given.empty())
    return resolvedPath(fs::is_directory(Given) ? Given.str() + DatabaseName
                                                : Given.str());
  for (StringRef Folder = Near; !Folder.empty();
       Folder = path::parent_path(Folder)) {
    const std::vector<std::string> Found = databasesIn(Folder);
    if (Found.size() > 1)
      return fileError(Folder, "has several builds; choose one with -p: " +
                                   llvm::join(Found, ", "));
    if (!Found.empty())
      return resolvedPath(Found.front());
    // Above a checkout, a build is some other project's.
    if (fs::exists(Folder + "/.git"))
      break;
  }
  return fileError(
      Near, "no compile_commands.json found; name a build with -p, or give "
            "the compiler's flags after --");
}

/// Clang's reader rejects other tools' keys, and needs an absolute folder.
static llvm::json::Object normalisedEntry(const llvm::json::Object &Fields,
                                          StringRef Build) {
  llvm::json::Object Entry;
  for (const StringRef Key : {"directory", "file", "command", "arguments"})
    if (const llvm::json::Value *Field = Fields.get(Key))
      Entry[Key] = *Field;
  if (const auto Folder = Fields.getString("directory");
      Folder && !path::is_absolute(*Folder))
    Entry["directory"] = resolvedPath(*Folder, Build);
  return Entry;
}

Expected<std::unique_ptr<tooling::CompilationDatabase>>
loadDatabase(StringRef File) {
  Expected<std::string> Text = readText(File);
  if (!Text)
    return Text.takeError();
  if (StringRef(*Text).trim().empty())
    return fileError(File, "is empty");
  // Clang's reader takes a truncated file for a shorter one.
  Expected<llvm::json::Value> Json = llvm::json::parse(*Text);
  if (!Json)
    return fileError(File,
                     "is not valid JSON: " + llvm::toString(Json.takeError()));
  if (llvm::json::Array *Entries = Json->getAsArray()) {
    if (Entries->empty())
      return fileError(File, "lists no files");
    for (llvm::json::Value &Entry : *Entries)
      if (const llvm::json::Object *Fields = Entry.getAsObject())
        Entry = normalisedEntry(*Fields, path::parent_path(File));
  }

  const std::string Normalised = llvm::formatv("{0}", *Json);
  std::string Problem;
  std::unique_ptr<tooling::CompilationDatabase> Database =
      tooling::JSONCompilationDatabase::loadFromBuffer(
          Normalised, Problem, tooling::JSONCommandLineSyntax::Gnu);
  if (!Database)
    return fileError(File, Problem);
  return Database;
}

} // namespace clang::tidy::gpu
