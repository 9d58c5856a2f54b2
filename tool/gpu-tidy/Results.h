// What an audit finds, as plain data that passes between processes.
#pragma once

#include "checks/analysis/facts/Facts.h"
#include "clang/Basic/LLVM.h"
#include "llvm/Support/JSON.h"
#include <map>
#include <set>

namespace clang::tidy::gpu {

struct Place {
  std::string File;
  /// Lines and columns count from 1; offsets and columns are in bytes.
  int64_t Offset = 0;
  int64_t Line = 0;
  int64_t Column = 0;

  auto tied() const { return std::tie(File, Offset); }
  bool operator<(const Place &Other) const { return tied() < Other.tied(); }
  bool operator==(const Place &Other) const { return tied() == Other.tied(); }
};

struct Edit {
  std::string File;
  int64_t Offset = 0;
  int64_t Length = 0;
  std::string Text;
  /// Of the whole file as it was analysed.
  std::string FileHash;
  /// The same range as editors count it: in characters, from 1.
  int64_t Line = 0;
  int64_t Column = 0;
  int64_t EndLine = 0;
  int64_t EndColumn = 0;

  auto tied() const { return std::tie(File, Offset, Length, Text); }
  bool operator<(const Edit &Other) const { return tied() < Other.tied(); }
  bool operator==(const Edit &Other) const { return tied() == Other.tied(); }
};

/// How many lines an excerpt has on each side of its place.
inline constexpr int64_t ExcerptMargin = 3;

struct Message {
  Place At;
  std::string Text;
  /// The lines around At, the first of which is FirstLine.
  std::vector<std::string> Excerpt;
  int64_t FirstLine = 0;
  std::vector<Edit> Edits;
  /// The edits as lines that start with '@', '-' or '+'.
  std::vector<std::string> Diff;

  StringRef sourceLine() const;
  /// The length in bytes of the word or sign at At.
  size_t tokenLength() const;
};

/// A place and a check.
using FindingKey = std::pair<Place, std::string>;

struct Finding {
  std::string Check;
  bool IsError = false;
  Message Main;
  std::vector<Message> Notes;
  /// Of the first finding of its group, unless it is that one. See Occurrence.
  Place Group;
  std::string Subject;
  std::string AsNote;
  /// For SARIF; empty in older reports. See addLineHashes.
  std::string LineHash;

  bool follows() const { return !Group.File.empty(); }
  FindingKey key() const { return {Main.At, Check}; }
  FindingKey groupKey() const { return {follows() ? Group : Main.At, Check}; }
  bool isFixable() const { return !Main.Edits.empty(); }
  /// The safe fix; else, with \p WithNotes, the one that a note offers.
  ArrayRef<Edit> fix(bool WithNotes) const;
  /// Takes away all edits, and if there were any, says why.
  void withdrawFixes(const Twine &Reason);
  /// \p Twin is this finding in another parse. A header's fix must suit both.
  void agreeWith(const Finding &Twin);
};

/// GPU code in a branch of #if that a parse skipped.
struct HiddenCode {
  Place At;
  /// The lines of the innermost branch that holds it.
  int64_t FirstLine = 0;
  int64_t LastLine = 0;
  /// These would compile it; empty if none would. See MacroSetting.
  std::vector<std::string> Settings;
  /// A marked function or a part of a kernel, and not a whole kernel.
  bool IsPart = false;
  /// Worth a parse, but too unsure to be named.
  bool IsGuess = false;
  /// Keys for the instantiations that hold it, in the parse that skipped it.
  std::vector<std::string> Instances;
  /// A missing header that the project's common headers would then need.
  std::string Lacks;
  /// The branch only stops the program, as `#error` stops a build.
  bool OnlyStops = false;
};

struct Labelled {
  Place At;
  std::string Label;

  /// "<file>:<line>: <label>", as far as there is a place.
  std::string text() const;
  bool operator<(const Labelled &Other) const {
    return std::tie(At, Label) < std::tie(Other.At, Other.Label);
  }
};

/// What came of a question about a place in device code. See Ledger.
struct Verdict {
  Place At;
  /// A Question.
  int64_t Asked = 0;
  /// Empty if it was judged.
  std::string Reason;
  Place Cause;
  bool IsUnreached = false;
  /// Of its parse's facts, if other files may know better.
  Row Inquiry = 0;
};

/// A finding that waits for the link step. See Proviso.
struct OpenFinding {
  /// Without excerpts. Of one that is reported already, the key and a subject.
  Finding Found;
  int64_t Effect = 0;
  Row Asked = 0;
  bool IsSilenced = false;
  bool IsFiltered = false;

  bool does(Proviso::Effect Wanted) const { return Effect == int64_t(Wanted); }
};

/// What one parse gives to the link step.
struct Linkable {
  FileFacts Facts;
  std::vector<OpenFinding> Findings;
  std::vector<Verdict> Verdicts;
};

/// By file and line.
using QuotedLines = std::map<std::string, std::map<int64_t, std::string>>;

/// Ranges of lines, with both ends.
using LinesByFile =
    std::map<std::string, std::vector<std::pair<int64_t, int64_t>>>;

bool holdsPlace(const LinesByFile &Lines, const Place &At);

/// SARIF files store these by position, so a new field goes last.
struct Results {
  std::vector<Finding> Findings;
  std::set<std::string> Files;
  std::set<Place> Kernels;
  /// The first cause, for each file that was not fully analysed.
  std::map<std::string, std::string> Incomplete;
  /// A file that includes it, for each header.
  std::map<std::string, std::string> MissingHeaders;
  std::vector<HiddenCode> Hidden;
  /// Sources and headers with GPU code that no command reads.
  std::set<std::string> Unlisted;
  /// The files outside system folders that were read.
  std::set<std::string> Included;
  int64_t InBaseline = 0;
  /// Clang's errors in the files that were not fully analysed.
  std::vector<Message> Errors;
  /// The lines of Included that every parse skipped.
  LinesByFile Skipped;
  /// The other configurations of a file that failed, with their causes.
  std::set<Labelled> Unparsed;
  /// Offloaded code that no check judges, by its programming model.
  std::set<Labelled> Offloads;
  /// The findings that NOLINT and the header filters hid, by their checks.
  std::set<Labelled> Silenced;
  std::set<Labelled> Filtered;
  /// The database's files in other languages.
  std::set<std::string> LeftOut;
  std::vector<Verdict> Verdicts;

  // These two are of one parse, and are not added up.
  /// The functions that hold errors.
  LinesByFile Broken;
  /// The errors that say that the macros do not go together, such as #error.
  std::set<Labelled> Contradictions;

  /// A parse has one. A shard keeps them all, with the lines that they name.
  std::vector<Linkable> Unlinked;
  QuotedLines Quoted;

  /// The places that need something of a GPU build, by what they need.
  std::set<Labelled> BuildNeeds;
  /// Whether any parse has each name of the project's own descriptions.
  std::map<std::string, bool> Described;

  /// Whether some parse compiled the place.
  bool saw(const Place &At) const {
    return Included.count(At.File) && !holdsPlace(Skipped, At);
  }
  /// Adds only what \p Other read and skipped.
  void addReading(const Results &Other);
  void add(Results Other);
  /// Sorts, leaves each finding once, and drops from what was not seen all that
  /// another parse saw.
  void settle();
};

llvm::json::Value toJSON(const Results &R);
bool fromJSON(const llvm::json::Value &Json, Results &R, llvm::json::Path P);

/// The bytes do not spell \p Root, so another checkout can unpack them.
std::string pack(const Results &R, StringRef Root);
std::optional<Results> unpack(StringRef Bytes, StringRef Root);

/// JSON holds only UTF-8; other bytes become replacement characters.
std::string asUtf8(StringRef Bytes);
/// In code points.
int64_t characterCount(StringRef Bytes);
/// Control characters are spelled out, so that text cannot steer a terminal.
std::string printable(StringRef Text);
std::string hashOf(StringRef Bytes);

} // namespace clang::tidy::gpu
