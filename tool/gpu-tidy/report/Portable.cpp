#include "tool/gpu-tidy/report/Portable.h"
#include "tool/gpu-tidy/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

namespace path = llvm::sys::path;

static constexpr StringRef ExternalFolder = "(external)/";

std::string portablePath(StringRef File, StringRef Root) {
  if (!path::is_absolute(File) || isWithin(File, Root))
    return relativePath(File, Root).str();
  std::string Up = "../";
  for (StringRef Common = path::parent_path(Root);
       path::has_relative_path(Common);
       Common = path::parent_path(Common), Up += "../")
    if (isWithin(File, Common))
      return Up + relativePath(File, Common).str();
  return (ExternalFolder + hashOf(path::parent_path(File)).substr(0, 8) + "/" +
          path::filename(File))
      .str();
}

std::string pathAt(StringRef Portable, StringRef Root) {
  if (Portable.empty() || Portable.starts_with(ExternalFolder))
    return Portable.str();
  SmallString<256> Path(Root);
  path::append(Path, Portable);
  path::remove_dots(Path, true);
  return std::string(Path);
}

std::string portableText(StringRef Text, StringRef Root) {
  static constexpr StringRef Before = " '\"(<";
  std::string Made;
  while (!Text.empty()) {
    const bool StartsWord = Made.empty() || Before.contains(Made.back());
    // A folder's name may hold spaces, so the path that is known goes first.
    size_t Length = 0;
    for (StringRef Folder = Root;
         StartsWord && !Length && path::has_relative_path(Folder);
         Folder = path::parent_path(Folder))
      Length = isWithin(Text, Folder) ? Folder.size() : 0;
    const StringRef Word =
        Text.take_front(Text.find_first_of(" '\"):>", Length));
    if (StartsWord && Word.starts_with("/") && Word.count('/') > 1) {
      Made += portablePath(Word, Root);
      Text = Text.drop_front(Word.size());
    } else {
      Made += Text.front();
      Text = Text.drop_front();
    }
  }
  return Made;
}

namespace {

class Renamer {
public:
  using Function = llvm::function_ref<std::string(StringRef)>;
  Renamer(Function OfPath, Function OfText) : OfPath(OfPath), OfText(OfText) {}

  void rename(Results &R) const {
    R.Incomplete = renamed(R.Incomplete, OfPath, OfText);
    R.MissingHeaders = renamed(R.MissingHeaders, OfText, OfPath);
    LinesByFile Skipped;
    for (auto &[File, Lines] : R.Skipped)
      Skipped[OfPath(File)] = std::move(Lines);
    R.Skipped = std::move(Skipped);
    for (auto &[File, Lines] : std::exchange(R.Quoted, {}))
      R.Quoted[OfPath(File)] = std::move(Lines);
    for (const auto &[Name, Exists] : std::exchange(R.Described, {}))
      R.Described[OfText(Name)] = Exists;
    renameAll(R.Unlinked, R.Findings, R.Files, R.Kernels, R.Hidden, R.Unlisted,
              R.Included, R.Errors, R.Unparsed, R.Offloads, R.Silenced,
              R.Filtered, R.LeftOut, R.Verdicts, R.BuildNeeds);
  }

private:
  using TextMap = std::map<std::string, std::string>;

  static TextMap renamed(const TextMap &Old, Function OfKey, Function OfValue) {
    TextMap New;
    for (const auto &[Key, Value] : Old)
      New[OfKey(Key)] = OfValue(Value);
    return New;
  }

  template <typename... Lists> void renameAll(Lists &...Each) const {
    (renameList(Each), ...);
  }
  template <typename List> void renameList(List &All) const {
    for (typename List::value_type Each : std::exchange(All, {})) {
      rename(Each);
      All.insert(All.end(), std::move(Each));
    }
  }

  void rename(std::string &Path) const { Path = OfPath(Path); }
  void rename(Place &At) const { rename(At.File); }
  void rename(Edit &Change) const { rename(Change.File); }
  void rename(HiddenCode &Code) const { rename(Code.At); }
  void rename(OpenFinding &Open) const { rename(Open.Found); }
  void rename(Linkable &Own) const {
    rename(Own.Facts.File);
    renameAll(Own.Facts.Files, Own.Findings, Own.Verdicts);
  }
  void rename(Verdict &Given) const {
    rename(Given.At);
    rename(Given.Cause);
  }
  void rename(Labelled &Said) const {
    rename(Said.At);
    Said.Label = OfText(Said.Label);
  }
  void rename(Finding &Found) const {
    rename(Found.Main);
    rename(Found.Group);
    renameList(Found.Notes);
  }
  void rename(Message &Said) const {
    rename(Said.At);
    Said.Text = OfText(Said.Text);
    renameList(Said.Edits);
    for (std::string &Line : Said.Diff)
      if (StringRef(Line).starts_with("@"))
        Line = "@" + OfPath(StringRef(Line).drop_front());
  }

  Function OfPath;
  Function OfText;
};

} // namespace

Results portableResults(Results Found, StringRef Root) {
  Renamer([&](StringRef File) { return portablePath(File, Root); },
          [&](StringRef Text) { return portableText(Text, Root); })
      .rename(Found);
  return Found;
}

Results resultsAt(Results Portable, StringRef Root) {
  Renamer([&](StringRef File) { return pathAt(File, Root); },
          [](StringRef Text) { return Text.str(); })
      .rename(Portable);
  return Portable;
}

} // namespace clang::tidy::gpu
