#include "tool/gpu-tidy/Options.h"
#include "tool/gpu-tidy/Files.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Threading.h"

namespace clang::tidy::gpu {
namespace {

namespace cl = llvm::cl;

constexpr uint64_t Mebibyte = 1 << 20;

const char Overview[] = R"(finds the bugs of GPU kernels, from any build

  gpu-tidy [-p BUILD] [PATH...]   audit a build, or the part of it under PATH
  gpu-tidy PATH... -- FLAGS       audit files or folders with these flags
  gpu-tidy --merge SARIF...       join the reports of earlier runs

Exit status: 0 clean or all fixed, 1 findings, 2 wrong call or a file that was
not fully analysed.
)";

cl::OptionCategory Input("What to analyse");
cl::list<std::string> Paths(cl::Positional, cl::desc("[PATH...] [-- FLAGS]"),
                            cl::cat(Input));
cl::opt<std::string>
    Build("p", cl::value_desc("build"), cl::cat(Input),
          cl::desc("compile_commands.json, or the folder that holds it"));
cl::list<std::string>
    ExtraArg("extra-arg", cl::value_desc("flag"), cl::cat(Input),
             cl::desc("Add a flag to the end of each compile command"));
cl::list<std::string>
    ExtraArgBefore("extra-arg-before", cl::value_desc("flag"), cl::cat(Input),
                   cl::desc("Add a flag to the start of each compile command"));
cl::list<std::string> QueryDriver(
    "query-driver", cl::value_desc("globs"), cl::CommaSeparated, cl::cat(Input),
    cl::desc("MPI wrappers that may be run to learn their include paths"));
cl::opt<bool> AllBranches(
    "all-branches", cl::init(true), cl::cat(Input),
    cl::desc("Also analyse the GPU code that #if hides (default: true)"));
cl::opt<bool> WholeProgram(
    "whole-program", cl::init(true), cl::cat(Input),
    cl::desc("Follow objects and pointers across files (default: true)"));
cl::opt<std::string> ChangedSince(
    "changed-since", cl::value_desc("revision"), cl::cat(Input),
    cl::desc(
        "Analyse only what the changes since this git revision can affect"));
cl::opt<std::string> ShardText("shard", cl::value_desc("K/N"), cl::cat(Input),
                               cl::desc("Analyse part K of N equal parts"));

cl::OptionCategory Checking("Checks");
cl::opt<std::string>
    Checks("checks", cl::value_desc("globs"), cl::cat(Checking),
           cl::desc("Checks to add, or with a leading '-' to remove"));
cl::opt<bool> ListChecks("list-checks", cl::cat(Checking),
                         cl::desc("List the checks that are on, and exit"));
cl::opt<std::string>
    Explain("explain", cl::value_desc("check"), cl::cat(Checking),
            cl::desc("Print the check's page of the manual, and exit"));
cl::opt<bool> PrintPluginPath(
    "print-plugin-path", cl::cat(Checking),
    cl::desc("Print the file for clang-tidy's --load, and exit"));
cl::opt<std::string>
    Config("config", cl::value_desc("yaml"), cl::cat(Checking),
           cl::desc("Configuration to use in place of .clang-tidy"));
cl::opt<std::string>
    ConfigFile("config-file", cl::value_desc("file"), cl::cat(Checking),
               cl::desc("File to use in place of .clang-tidy"));
cl::opt<std::string> WantedHeaders(
    "header-filter", cl::value_desc("regex"), cl::cat(Checking),
    cl::desc(
        "Headers to report findings in (default: all but system headers)"));
cl::opt<std::string>
    ExcludeHeaderFilter("exclude-header-filter", cl::value_desc("regex"),
                        cl::cat(Checking),
                        cl::desc("Headers to report no findings in"));
cl::opt<std::string>
    WarningsAsErrors("warnings-as-errors", cl::value_desc("globs"),
                     cl::cat(Checking),
                     cl::desc("Checks whose findings are labelled as errors"));

cl::OptionCategory Fixing("Fixes");
cl::opt<bool> Fix("fix", cl::cat(Fixing), cl::desc("Apply the safe fixes"));
cl::opt<bool>
    FixNotes("fix-notes", cl::cat(Fixing),
             cl::desc("Also apply the fixes on notes, which need judgement"));
cl::opt<bool>
    PrintDiff("diff", cl::cat(Fixing),
              cl::desc("Print the fixes as a patch, and change nothing"));
cl::opt<std::string> ExportFixes(
    "export-fixes", cl::value_desc("file"), cl::cat(Fixing),
    cl::desc("Write findings and fixes as YAML, for clang-apply-replacements"));

cl::OptionCategory Reporting("Reports");
cl::opt<Format> OutputFormat(
    "output-format", cl::init(Format::Text), cl::cat(Reporting),
    cl::desc("Form of the findings"),
    cl::values(clEnumValN(Format::Text, "text", "as clang-tidy's (default)"),
               clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
               clEnumValN(Format::GitLab, "gitlab",
                          "GitLab's code quality report"),
               clEnumValN(Format::GitHub, "github", "GitHub's annotations"),
               clEnumValN(Format::Html, "html", "one offline page")));
cl::opt<std::string> OutputFile(
    "o", cl::value_desc("file"), cl::init("-"), cl::cat(Reporting),
    cl::desc("Where to write the findings (default: standard output)"));
cl::opt<std::string>
    BaselineFile("baseline", cl::value_desc("file"), cl::cat(Reporting),
                 cl::desc("Leave out the findings that this file lists"));
cl::opt<std::string>
    WriteBaseline("write-baseline", cl::value_desc("file"), cl::cat(Reporting),
                  cl::desc("Accept all findings, and list them in this file"));
cl::opt<bool> Merge(
    "merge", cl::cat(Reporting),
    cl::desc("Join the SARIF files named, such as the shards of an audit"));
cl::opt<bool> AllowIncomplete(
    "allow-incomplete", cl::cat(Reporting),
    cl::desc("Do not fail because a file was not fully analysed"));
cl::opt<bool> UseColor("use-color", cl::cat(Reporting),
                       cl::desc("Colour the output (default: on a terminal)"));
cl::opt<bool> Quiet(
    "quiet", cl::cat(Reporting),
    cl::desc("Print no progress, and of the summary only what was not seen"));
cl::opt<bool> ListUnjudged("unjudged", cl::cat(Reporting),
                           cl::desc("List each use and call in device code "
                                    "that could not be judged, and why"));
cl::opt<bool> Verbose("verbose", cl::cat(Reporting),
                      cl::desc("Say how each file was parsed, and list all "
                               "errors and all that was not seen"));

cl::OptionCategory Resources("Time and memory");
cl::opt<unsigned>
    Jobs("j", cl::value_desc("count"), cl::Prefix, cl::cat(Resources),
         cl::desc("Files to analyse at once (default: one per core)"));
cl::opt<unsigned> Timeout(
    "timeout", cl::value_desc("seconds"), cl::init(600), cl::cat(Resources),
    cl::desc("Give up on a file after this time (default: 600; 0 for never)"));
cl::opt<unsigned> MaxMemory(
    "max-memory", cl::value_desc("MiB"), cl::init(8192), cl::cat(Resources),
    cl::desc(
        "Give up on a file that needs more (default: 8192; 0 for no limit)"));
cl::opt<std::string> CacheDir(
    "cache-dir", cl::value_desc("folder"), cl::cat(Resources),
    cl::desc("Where to keep results (default: ~/.cache/gpu-tidy/results)"));
cl::opt<unsigned> CacheSize(
    "cache-size", cl::value_desc("MiB"), cl::init(256), cl::cat(Resources),
    cl::desc(
        "Drop the least recently used results beyond this (default: 256)"));
cl::opt<bool> NoCache("no-cache", cl::cat(Resources),
                      cl::desc("Reuse neither results nor parsed headers"));

template <typename T> std::optional<T> ifGiven(const cl::opt<T> &Option) {
  return Option.getNumOccurrences() ? std::optional<T>(Option.getValue())
                                    : std::nullopt;
}

Expected<Shard> parseShard(StringRef Text) {
  Shard Part;
  const auto [Index, Count] = Text.split('/');
  if (Index.getAsInteger(10, Part.Index) ||
      Count.getAsInteger(10, Part.Count) || Part.Index < 1 ||
      Part.Index > Part.Count)
    return llvm::createStringError("--shard is '" + Text +
                                   "'; expected K/N with K from 1 to N");
  return Part;
}

llvm::Error refuseTogether(const cl::Option &One,
                           ArrayRef<const cl::Option *> Others) {
  for (const cl::Option *Other : Others)
    if (One.getNumOccurrences() && Other->getNumOccurrences())
      return llvm::createStringError("give --" + One.ArgStr + " or " +
                                     (Other->ArgStr.size() > 1 ? "--" : "-") +
                                     Other->ArgStr + ", not both");
  return llvm::Error::success();
}

llvm::Error checkCombination(bool HasFlags) {
  if (Merge && (Paths.empty() || HasFlags))
    return llvm::createStringError("--merge takes SARIF files, and no flags");
  if (llvm::Error Problem = refuseTogether(Config, {&ConfigFile}))
    return Problem;
  // The baseline of a part would drop the lines of the other parts.
  if (llvm::Error Problem =
          refuseTogether(WriteBaseline, {&ShardText, &ChangedSince, &Fix,
                                         &FixNotes, &PrintDiff}))
    return Problem;
  return refuseTogether(Merge, {&Build, std::addressof(ExtraArg),
                                std::addressof(ExtraArgBefore), &AllBranches,
                                &WholeProgram, &ChangedSince, &ShardText,
                                &Checks, &Config, &ConfigFile, &WantedHeaders,
                                &ExcludeHeaderFilter, &WarningsAsErrors});
}

llvm::Error readWords(int Count, const char **Words) {
  cl::HideUnrelatedOptions(
      {&Input, &Checking, &Fixing, &Reporting, &Resources});
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "gpu-tidy " GPU_TIDY_VERSION " (LLVM " CLANG_VERSION_STRING ")\n";
  });
  std::string Complaint;
  llvm::raw_string_ostream Stream(Complaint);
  if (cl::ParseCommandLineOptions(Count, Words, Overview, &Stream))
    return llvm::Error::success();
  // LLVM prints its complaint about an option's value itself.
  return llvm::createStringError(
      StringRef(Complaint).split('\n').first.split(": ").second);
}

} // namespace

Expected<Options> parseOptions(int Count, const char **Words) {
  Options Given;
  const char **Dashes = std::find(Words, Words + Count, StringRef("--"));
  if (Dashes != Words + Count)
    Given.Asked.Flags.emplace(Dashes + 1, Words + Count);
  if (llvm::Error Problem = readWords(static_cast<int>(Dashes - Words), Words))
    return Problem;
  if (llvm::Error Problem = checkCombination(Given.Asked.Flags.has_value()))
    return Problem;
  for (const auto *File : {&OutputFile, &ExportFixes, &WriteBaseline})
    if (File->getNumOccurrences())
      if (llvm::Error Problem = checkOutputPath(*File))
        return Problem;
  if (ShardText.getNumOccurrences())
    if (llvm::Error Problem = parseShard(ShardText).moveInto(Given.Part))
      return Problem;
  for (const std::string &Glob : QueryDriver)
    if (llvm::Error Problem = Pattern::create(Glob).moveInto(
            Given.Asked.TrustedDrivers.emplace_back()))
      return llvm::createStringError("--query-driver: " +
                                     llvm::toString(std::move(Problem)));

  Given.Asked.Build = Build;
  Given.Asked.Paths = Paths;
  Given.Asked.ExtraBefore = ExtraArgBefore;
  Given.Asked.ExtraAfter = ExtraArg;
  Given.Overrides.Text = ifGiven(Config);
  Given.Overrides.File = ifGiven(ConfigFile);
  Given.Overrides.Last.Checks = ifGiven(Checks);
  Given.Overrides.Last.HeaderFilterRegex = ifGiven(WantedHeaders);
  Given.Overrides.Last.ExcludeHeaderFilterRegex = ifGiven(ExcludeHeaderFilter);
  Given.Overrides.Last.WarningsAsErrors = ifGiven(WarningsAsErrors);
  Given.Limits = {Jobs ? Jobs
                       : llvm::hardware_concurrency().compute_thread_count(),
                  std::chrono::seconds(Timeout), MaxMemory * Mebibyte};
  Given.ChangedSince = ChangedSince;
  Given.AllBranches = AllBranches;
  Given.WholeProgram = WholeProgram;
  Given.AllowIncomplete = AllowIncomplete;
  Given.Reuses = !NoCache;
  Given.CacheFolder = CacheDir;
  Given.CacheBytes = CacheSize * Mebibyte;
  Given.Fix = Fix || FixNotes || PrintDiff;
  Given.PrintsPatch = PrintDiff;
  Given.FixNotes = FixNotes;
  Given.ExportFixes = ExportFixes;
  Given.Merges = Merge;
  Given.OutputFormat = OutputFormat;
  Given.Output = OutputFile;
  Given.BaselineToRead = ifGiven(BaselineFile);
  Given.BaselineToWrite = ifGiven(WriteBaseline);
  Given.ListChecks = ListChecks;
  Given.CheckToExplain = ifGiven(Explain);
  Given.PrintsPluginPath = PrintPluginPath;
  Given.ListsUnjudged = ListUnjudged;
  Given.Quiet = Quiet;
  Given.Verbose = Verbose;
  Given.UseColor = ifGiven(UseColor);
  return Given;
}

} // namespace clang::tidy::gpu
