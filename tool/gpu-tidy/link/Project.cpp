#include "tool/gpu-tidy/link/Project.h"
#include "checks/analysis/source/Words.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

/// Flags stand for a whole checkout. Outside one, a file's neighbours are all
/// that can be taken for the rest of its program.
static std::vector<std::string> pathsForFlags(const Selection &Selected,
                                              const Request &Asked) {
  if (llvm::sys::fs::exists(Selected.Root + "/.git"))
    return {Selected.Root};
  std::set<std::string> Paths(Asked.Paths.begin(), Asked.Paths.end());
  for (const std::string &Path : Asked.Paths) {
    std::error_code Problem;
    if (!llvm::sys::fs::is_directory(Path))
      for (llvm::sys::fs::directory_iterator
               Entry(llvm::sys::path::parent_path(resolvedPath(Path)), Problem),
           End;
           !Problem && Entry != End; Entry.increment(Problem))
        if (isSourceFile(Entry->path()) &&
            llvm::sys::fs::is_regular_file(Entry->path()))
          Paths.insert(Entry->path());
  }
  return {Paths.begin(), Paths.end()};
}

/// Finds the same database as the run did, by whichever path that was.
static Expected<Selection> selectEverything(const Selection &Selected,
                                            Request Asked) {
  Asked.Build = Selected.Database;
  Asked.Paths =
      Asked.Flags ? pathsForFlags(Selected, Asked) : std::vector<std::string>();
  return select(Asked);
}

Project::Project(const Selection &Selected, ArrayRef<const Job *> Audited,
                 Configurations &Configured, const Options &Given,
                 const Runner &Parses)
    : Parses(Parses) {
  std::optional<Selection> Wider;
  if (!Given.Asked.Paths.empty())
    Wider = llvm::expectedToOptional(selectEverything(Selected, Given.Asked));
  const Selection &Whole = Wider ? *Wider : Selected;

  llvm::StringSet<> Parsed;
  for (const Job *Each : Audited)
    Parsed.insert(Each->ToParse.File);
  std::vector<std::string> Files = Whole.Unlisted;
  llvm::append_range(Files, llvm::make_first_range(Whole.Unusable));
  for (const std::string &File : Files)
    if (!Parsed.contains(File))
      (isHeaderFile(File) ? Headers : WithoutCommand).push_back(File);
  for (const Command &Each : Whole.Commands) {
    if (Parsed.contains(Each.File))
      continue;
    // Another folder's bad settings are no error of this run.
    if (const auto Own =
            llvm::expectedToOptional(jobsOf(Each, Selected.Root, Configured)))
      llvm::append_range(Left, *Own);
    else
      WithoutCommand.push_back(Each.File);
  }
}

ArrayRef<StringRef> Project::wordsIn(const std::string &File) {
  const auto [Entry, IsNew] = WordsByFile.try_emplace(File);
  auto &[Lines, Words] = Entry->second;
  if (IsNew) {
    Lines = Parses.skim(File, "words", [](StringRef Text) {
      return llvm::join(wordsOf(Text).keys(), "\n");
    });
    StringRef(Lines).split(Words, '\n', -1, false);
  }
  return Words;
}

std::vector<Job> Project::takeJobsWith(llvm::StringSet<> Words,
                                       const llvm::StringSet<> &Read) {
  if (Words.empty() || Left.empty())
    return {};
  const auto HasWord = [&](const std::string &File) {
    return llvm::any_of(wordsIn(File),
                        [&](StringRef Word) { return Words.contains(Word); });
  };
  for (size_t Count = 0; std::exchange(Count, Words.size()) != Words.size();)
    for (const std::string &Header : Headers)
      if (!Read.contains(Header) && HasWord(Header))
        Words.insert(includeWordOf(Header));
  const auto Rest =
      std::stable_partition(Left.begin(), Left.end(), [&](const Job &Each) {
        return HasWord(Each.ToParse.File);
      });
  std::vector<Job> Taken(std::make_move_iterator(Left.begin()),
                         std::make_move_iterator(Rest));
  Left.erase(Left.begin(), Rest);
  return Taken;
}

std::vector<std::string> Project::unparsed(bool AndLeft) const {
  std::vector<std::string> Files = WithoutCommand;
  if (AndLeft)
    for (const Job &Each : Left)
      Files.push_back(Each.ToParse.File);
  return Files;
}

void Project::addWordsOfUnreadHeaders(const llvm::StringSet<> &Read,
                                      llvm::StringSet<> &Words) {
  for (const std::string &Header : Headers)
    if (!Read.contains(Header))
      for (const StringRef Word : wordsIn(Header))
        Words.insert(Word);
}

FileFacts Project::absenceOf(const std::string &File,
                             const llvm::StringSet<> &Words) {
  FileFacts Made{File};
  for (const StringRef Word : wordsIn(File))
    if (Words.contains(Word))
      Made.UnparsedWords.push_back(Word.str());
  llvm::sort(Made.UnparsedWords);
  return Made;
}

} // namespace clang::tidy::gpu
