#include "tool/gpu-tidy/report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Locale.h"

namespace clang::tidy::gpu {

namespace {

constexpr StringRef Bold = "1";
constexpr StringRef Red = "1;31";
constexpr StringRef Green = "1;32";
constexpr StringRef Magenta = "1;35";
constexpr StringRef Cyan = "1;36";
constexpr size_t MaxLineLength = 4096;

class TextWriter {
public:
  explicit TextWriter(bool InColor) : InColor(InColor) {}

  void add(const Finding &Each) {
    add(Each.Main,
        Each.IsError ? painted("error: ", Red) : painted("warning: ", Magenta),
        " [" + Each.Check + (Each.IsError ? ",-warnings-as-errors]" : "]"));
    const Place *Shown = &Each.Main.At;
    for (const Message &Note : Each.Notes) {
      add(Note, painted("note: ", Cyan), "", !(Note.At == *Shown));
      Shown = &Note.At;
    }
  }

  std::string Text;

private:
  std::string painted(StringRef Part, StringRef Color) const {
    return InColor ? ("\033[" + Color + "m" + Part + "\033[0m").str()
                   : Part.str();
  }

  void add(const Message &Each, StringRef Level, StringRef Suffix,
           bool WithSource = true) {
    Text += painted(llvm::formatv("{0}:{1}:{2}: ", printable(Each.At.File),
                                  Each.At.Line, Each.At.Column)
                        .str(),
                    Bold);
    Text +=
        Level.str() + painted(printable(Each.Text) + Suffix.str(), Bold) + "\n";
    if (WithSource && !Each.Excerpt.empty() &&
        Each.sourceLine().size() <= MaxLineLength)
      addSource(Each);
    for (const StringRef Line : Each.Diff) {
      if (!Line.starts_with("@"))
        Text += "      " +
                painted(Line.take_front().str() + " " +
                            printable(Line.drop_front()),
                        Line.starts_with("+") ? Green : Red) +
                "\n";
      else if (const auto [File, Number] = Line.drop_front().rsplit(':');
               File == Each.At.File)
        Text += "      fix at line " + Number.str() + "\n";
      else
        Text += "      fix at line " + Number.str() + " of " + printable(File) +
                "\n";
    }
  }

  void addSource(const Message &Each) {
    const StringRef Line = Each.sourceLine();
    Text +=
        llvm::formatv("{0,5} | {1}\n      | ", Each.At.Line, printable(Line));
    const std::string Before = printable(Line.take_front(Each.At.Column - 1));
    llvm::ListSeparator Tab("\t");
    for (const StringRef Part : llvm::split(Before, '\t')) {
      const int Width = llvm::sys::locale::columnWidth(Part);
      Text.append(StringRef(Tab)).append(Width < 0 ? Part.size() : Width, ' ');
    }
    Text += painted("^", Green) + "\n";
  }

  bool InColor;
};

} // namespace

std::string renderText(const Results &Found, bool InColor) {
  TextWriter Writer(InColor);
  for (const Finding &Each : Found.Findings)
    Writer.add(Each);
  return std::move(Writer.Text);
}

} // namespace clang::tidy::gpu
