#include "tool/gpu-tidy/commands/Selection.h"
#include "checks/analysis/source/SourceTokens.h"
#include "checks/support/LLVMVersions.h"
#include "tool/gpu-tidy/Files.h"
#include "tool/gpu-tidy/commands/Database.h"
#include "tool/gpu-tidy/commands/Modules.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

namespace clang::tidy::gpu {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static std::string commonFolder(ArrayRef<std::string> Files) {
  StringRef Common = path::parent_path(Files.front());
  for (const std::string &File : Files)
    while (!isWithin(File, Common))
      Common = path::parent_path(Common);
  return Common.str();
}

/// The top of the source tree, which a build folder may lie outside of. Empty
/// unless the build is CMake's.
static std::string cmakeHomeOf(StringRef Build) {
  const std::string Cache =
      llvm::expectedToOptional(readText((Build + "/CMakeCache.txt").str()))
          .value_or("");
  const StringRef Home = StringRef(Cache)
                             .split("\nCMAKE_HOME_DIRECTORY:INTERNAL=")
                             .second.split('\n')
                             .first.trim();
  return fs::is_directory(Home) ? resolvedPath(Home) : "";
}

static std::string sourceFolderOf(StringRef Build,
                                  std::vector<std::string> Files) {
  const auto IsInBuild = [&](const std::string &File) {
    return isWithin(File, Build);
  };
  if (llvm::all_of(Files, IsInBuild))
    return Build.str();
  llvm::erase_if(Files, IsInBuild);
  return commonFolder(Files);
}

/// Those under \p Folder that name one of \p Files, or a header that leads to
/// one.
static std::vector<std::string> sourcesLeadingTo(ArrayRef<std::string> Files,
                                                 StringRef Folder) {
  if (Files.empty() || !path::has_relative_path(Folder))
    return {};
  const std::vector<std::string> All = sourcesUnder(Folder, true);
  llvm::StringMap<SmallVector<StringRef, 2>> Includers;
  for (const std::string &File : All) {
    const auto Text =
        tokensOfText(llvm::expectedToOptional(readText(File)).value_or(""));
    for (const Directive &D : Text->Directives)
      if (const StringRef Name = D.fileName(); !Name.empty())
        Includers[Name].push_back(File);
  }
  llvm::SetVector<StringRef> Reached(Files.begin(), Files.end());
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    insertAll(Reached, Includers.lookup(path::filename(Reached[Next])));
  std::vector<std::string> Found;
  for (const StringRef Each : llvm::make_filter_range(Reached, isSourceFile))
    Found.push_back(Each.str());
  return Found;
}

namespace {

class Selector {
public:
  Selector(const Request &Asked, ArrayRef<std::string> Edited)
      : Asked(Asked), Edited(Edited), Compilers(Asked.TrustedDrivers) {
    Result.Headers = Edited;
  }

  Expected<Selection> select() {
    for (const std::string &Path : Asked.Paths) {
      if (const std::error_code Problem =
              fs::access(Path, fs::AccessMode::Exist))
        return fileError(Path, Problem.message());
      Paths.push_back(resolvedPath(Path));
      if (isHeaderFile(Path) && !fs::is_directory(Path))
        Result.Headers.push_back(Paths.back());
    }
    if (llvm::Error Problem =
            Asked.Flags ? selectByFlags(*Asked.Flags) : selectFromDatabase())
      return Problem;
    ModuleIndex Modules(Entries, [&](const tooling::CompileCommand &Entry) {
      return llvm::expectedToOptional(translate(Entry)).value_or(std::nullopt);
    });
    for (Command &Each :
         llvm::concat<Command>(Result.Commands, Result.PossibleIncluders))
      Each.Imports = Modules.importsOf(Each.File);
    llvm::stable_sort(Result.Commands, [](const Command &A, const Command &B) {
      return A.File < B.File;
    });
    for (const std::string &Path : Paths)
      if (!fs::is_directory(Path) && !isHeaderFile(Path) &&
          !Result.Unusable.count(Path) &&
          llvm::none_of(Result.Commands,
                        [&](const Command &Each) { return Each.File == Path; }))
        return fileError(Path, "is not a C++, CUDA or HIP file");
    if (Result.Commands.empty() && Result.Headers.empty() &&
        Result.Unusable.empty())
      return fileError(Paths.empty() ? Result.Root : Paths.front(),
                       "no C++, CUDA or HIP file to analyse");
    return std::move(Result);
  }

private:
  Expected<std::optional<Command>> translate(tooling::CompileCommand Original) {
    std::vector<std::string> &Words = Original.CommandLine;
    const auto FirstOption = llvm::find_if(
        Words, [](StringRef Word) { return Word.starts_with("-"); });
    Words.insert(FirstOption, Asked.ExtraBefore.begin(),
                 Asked.ExtraBefore.end());
    Words.insert(llvm::find(Words, "--"), Asked.ExtraAfter.begin(),
                 Asked.ExtraAfter.end());
    return Compilers.translate(Original);
  }

  void add(const tooling::CompileCommand &Original, bool IsSelected) {
    Expected<std::optional<Command>> Translated = translate(Original);
    if (!Translated) {
      const std::string Cause = llvm::toString(Translated.takeError());
      if (IsSelected)
        Result.Unusable.try_emplace(
            resolvedPath(Original.Filename, Original.Directory), Cause);
      return;
    }
    std::optional<Command> &Made = *Translated;
    if (!Made && IsSelected)
      Result.LeftOut.insert(
          resolvedPath(Original.Filename, Original.Directory));
    if (!Made || !Distinct.insert({Made->Folder, Made->Arguments}).second)
      return;
    if (!Result.Headers.empty())
      Result.PossibleIncluders.push_back(*Made);
    if (IsSelected)
      Result.Commands.push_back(std::move(*Made));
  }

  llvm::Error selectByFlags(ArrayRef<std::string> Flags) {
    if (Paths.empty())
      return llvm::createStringError(
          "name the files or folders to analyse before --");
    const auto Add = [&](const std::string &File, bool IsSelected) {
      std::vector<std::string> Words{"clang++"};
      llvm::append_range(Words, Flags);
      add(Entries.emplace_back(resolvedPath("."), File, Words, ""), IsSelected);
    };
    std::vector<std::string> Anchors;
    for (const std::string &Path : Paths) {
      const bool IsFolder = fs::is_directory(Path);
      Anchors.push_back(IsFolder ? Path + "/." : Path);
      for (const std::string &File :
           IsFolder ? sourcesUnder(Path, true) : std::vector{Path})
        if (!isHeaderFile(File))
          Add(File, true);
        else if (IsFolder)
          Result.Unlisted.push_back(File);
    }
    Result.Root = checkoutAround(commonFolder(Anchors));
    if (llvm::any_of(Result.Headers, [&](const std::string &Header) {
          return llvm::is_contained(Paths, Header);
        }))
      for (const std::string &File : sourcesUnder(Result.Root))
        Add(File, false);
    // A header is parsed on its own only if no file includes it.
    for (const std::string &Header : Result.Headers)
      for (const std::string &File : sourcesUnder(path::parent_path(Header)))
        Add(File, false);
    for (const std::string &Header : Result.Headers)
      Add(Header, false);
    return llvm::Error::success();
  }

  llvm::Error selectFromDatabase() {
    const std::string Near = Paths.empty() ? resolvedPath(".") : Paths.front();
    Expected<std::string> File = findDatabase(Asked.Build, Near);
    if (!File && !Paths.empty()) {
      llvm::consumeError(File.takeError());
      File = findDatabase(Asked.Build, resolvedPath("."));
    }
    if (!File)
      return File.takeError();
    auto Database = loadDatabase(*File);
    if (!Database)
      return Database.takeError();

    std::set<std::string> Listed;
    Result.Database = *File;
    Entries = (*Database)->getAllCompileCommands();
    for (const tooling::CompileCommand &Entry : Entries) {
      const std::string Source = resolvedPath(Entry.Filename, Entry.Directory);
      Listed.insert(Source);
      const bool IsSelected =
          Paths.empty() || llvm::any_of(Paths, [&](const std::string &Path) {
            return isWithin(Source, Path);
          });
      if (IsSelected || !Result.Headers.empty())
        add(Entry, IsSelected);
    }
    const StringRef Build = path::parent_path(*File);
    const std::string Home = cmakeHomeOf(Build);
    const std::string Sources =
        Home.empty() ? sourceFolderOf(Build, {Listed.begin(), Listed.end()})
                     : Home;
    Result.Root = checkoutAround(Sources);
    // Headers are often beside the sources' folder, in include/.
    if (Paths.empty() && Home.empty() && path::has_relative_path(Result.Root))
      llvm::copy_if(sourcesUnder(Result.Root, true),
                    std::back_inserter(Result.Unlisted), [&](StringRef Each) {
                      return isHeaderFile(Each) && !isWithin(Each, Sources);
                    });

    const auto Guesses =
        tooling::inferMissingCompileCommands(std::move(*Database));
    for (const std::string &Path :
         Paths.empty() ? std::vector{Sources} : Paths) {
      if (fs::is_directory(Path) && path::has_relative_path(Path))
        llvm::copy_if(
            sourcesUnder(Path, true), std::back_inserter(Result.Unlisted),
            [&](const std::string &Source) { return !Listed.count(Source); });
      else if (isSourceFile(Path) && !Listed.count(Path))
        for (const tooling::CompileCommand &Guess :
             Guesses->getCompileCommands(Path))
          add(Guess, true);
    }
    // Another build may compile `table.cpp` in the place of `ideal.cpp`.
    const size_t Known = Result.PossibleIncluders.size();
    for (const std::string &Source :
         sourcesLeadingTo(Edited, Home.empty() ? Result.Root : Home))
      if (!Listed.count(Source))
        for (const tooling::CompileCommand &Guess :
             Guesses->getCompileCommands(Source))
          add(Guess, false);
    for (Command &Each : llvm::drop_begin(Result.PossibleIncluders, Known))
      Each.IsGuessed = true;
    return llvm::Error::success();
  }

  const Request &Asked;
  const ArrayRef<std::string> Edited;
  Translator Compilers;
  std::vector<std::string> Paths;
  /// All the commands there are, asked for or not.
  std::vector<tooling::CompileCommand> Entries;
  std::set<std::pair<std::string, std::vector<std::string>>> Distinct;
  Selection Result;
};

} // namespace

Expected<Selection> select(const Request &Asked) {
  return Selector(Asked, {}).select();
}

Expected<std::vector<Command>> possibleReaders(const Request &Asked,
                                               ArrayRef<std::string> Files) {
  Expected<Selection> Wider = Selector(Asked, Files).select();
  if (!Wider)
    return Wider.takeError();
  return std::move(Wider->PossibleIncluders);
}

void keepShard(std::vector<Command> &Commands, unsigned Index, unsigned Count) {
  std::vector<std::pair<uint64_t, size_t>> BySize;
  for (const auto [Position, Each] : llvm::enumerate(Commands)) {
    uint64_t Size = 0;
    std::ignore = fs::file_size(Each.File, Size);
    BySize.emplace_back(Size, Position);
  }
  llvm::sort(BySize);
  // Dealt like cards, so that each part gets as many files, of like sizes.
  std::set<size_t> Dealt;
  for (size_t Rank = Index - 1; Rank < BySize.size(); Rank += Count)
    Dealt.insert(BySize[Rank].second);
  std::vector<Command> Kept;
  Kept.reserve(Dealt.size());
  for (const size_t Position : Dealt)
    Kept.push_back(std::move(Commands[Position]));
  Commands = std::move(Kept);
}

} // namespace clang::tidy::gpu
