#include "checks/fixes/Layout.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

static StringRef lineBefore(StringRef Text, unsigned Offset) {
  const StringRef Before = Text.take_front(Offset);
  return Before.drop_front(Before.rfind('\n') + 1);
}

static StringRef indentationAt(StringRef Text, unsigned Offset) {
  return lineBefore(Text, Offset).take_while([](char C) {
    return C == ' ' || C == '\t';
  });
}

static bool opensLine(StringRef Text, unsigned Offset) {
  return lineBefore(Text, Offset) == indentationAt(Text, Offset);
}

FixItHint insertBefore(Unit &U, Span Statement,
                       ArrayRef<std::string> Declarations) {
  const StringRef Text = U.Sources.getBufferData(Statement.File);
  const std::string Separator =
      opensLine(Text, Statement.Begin)
          ? (Text.detectEOL() + indentationAt(Text, Statement.Begin)).str()
          : " ";
  std::string Inserted;
  for (const std::string &Each : Declarations)
    Inserted += Each + Separator;
  return Span{Statement.File, Statement.Begin, Statement.Begin}.replaceWith(
      U, Inserted);
}

/// Whether most blocks in the file have their opening brace on its own line.
static bool bracesStandAlone(ArrayRef<RawToken> Tokens) {
  int Balance = 0;
  for (size_t I = 1; I < Tokens.size(); ++I)
    if (Tokens[I].is(tok::l_brace) &&
        (Tokens[I - 1].is(tok::r_paren) || Tokens[I - 1].Text == "else"))
      Balance += Tokens[I].StartsLine ? 1 : -1;
  return Balance > 0;
}

/// Where the `if (...)`, `else` or label that ends \p Before starts.
static unsigned startOfHeader(ArrayRef<RawToken> Before) {
  int Depth = 0;
  for (const RawToken &T : llvm::reverse(Before)) {
    Depth += T.is(tok::r_paren) - T.is(tok::l_paren);
    if (Depth <= 0)
      return T.Offset;
  }
  return 0;
}

/// The opening edit, then the closing one.
static std::array<FixItHint, 2> addBraces(Unit &U, Span Statements) {
  const FileID File = Statements.File;
  const StringRef Text = U.Sources.getBufferData(File);
  const FileTokens &Tokens = U.Tokens.of(File);
  const ArrayRef<RawToken> Before = Tokens.before(Statements.Begin);
  const RawToken &Header = Before.back();
  const auto InsertAt = [&](unsigned Offset, const Twine &Inserted) {
    return Span{File, Offset, Offset}.replaceWith(U, Inserted.str());
  };
  if (!opensLine(Text, Statements.Begin))
    return {InsertAt(Header.endOffset(), " {"), InsertAt(Statements.End, " }")};

  const std::string NewLine =
      (Text.detectEOL() + indentationAt(Text, startOfHeader(Before))).str();
  const bool Alone = bracesStandAlone(Tokens.Tokens);
  const FixItHint Open =
      InsertAt(Header.endOffset(), (Alone ? NewLine : " ") + "{");

  const ArrayRef<RawToken> After = Tokens.from(Statements.End);
  const unsigned Next = After.empty() ? Text.size() : After.front().Offset;
  const StringRef Gap = Text.slice(Statements.End, Next);
  const bool Continues =
      !After.empty() &&
      (After.front().Text == "else" ||
       (Header.Text == "do" && After.front().Text == "while"));
  if (Continues && !Alone && Gap.trim().empty())
    return {Open,
            Span{File, Statements.End, Next}.replaceWith(U, NewLine + "} ")};
  // A comment stays on the line that it describes.
  const StringRef RestOfLine =
      Gap.take_until([](char C) { return C == '\r' || C == '\n'; });
  const bool HasComment = RestOfLine.ltrim().starts_with("//") &&
                          !RestOfLine.rtrim().ends_with("\\");
  return {Open, InsertAt(Statements.End + (HasComment ? RestOfLine.size() : 0),
                         NewLine + "}")};
}

/// As much as the statement's own lines differ by, else as the block's do.
static std::string indentationStep(StringRef Text, const FileTokens &Tokens,
                                   unsigned Offset) {
  const StringRef Own = indentationAt(Text, Offset);
  for (const RawToken &T : llvm::reverse(Tokens.before(Offset)))
    if (const StringRef Outer = indentationAt(Text, T.Offset);
        T.StartsLine && !T.InDirective && Outer.size() < Own.size())
      return Own.drop_front(Outer.size()).str();
  return "";
}

/// A block of its own, with the statement moved in by one step.
static std::vector<FixItHint>
insertInBlock(Unit &U, Span Statement, ArrayRef<std::string> Declarations) {
  const StringRef Text = U.Sources.getBufferData(Statement.File);
  const auto InsertAt = [&](unsigned Offset, const Twine &Inserted) {
    return Span{Statement.File, Offset, Offset}.replaceWith(U, Inserted.str());
  };
  if (!opensLine(Text, Statement.Begin))
    return {
        InsertAt(Statement.Begin, "{ " + llvm::join(Declarations, " ") + " "),
        InsertAt(Statement.End, " }")};
  const std::string NewLine =
      (Text.detectEOL() + indentationAt(Text, Statement.Begin)).str();
  const std::string Step =
      indentationStep(Text, U.Tokens.of(Statement.File), Statement.Begin);
  const std::string Inner = NewLine + Step;
  std::vector<FixItHint> Edits{InsertAt(
      Statement.Begin, "{" + Inner + llvm::join(Declarations, Inner) + Inner)};
  // Only before a token: the lines of a raw string must stay as they are.
  for (const RawToken &T : Statement.tokens(U).drop_front())
    if (T.StartsLine && !T.InDirective && !Step.empty() &&
        opensLine(Text, T.Offset))
      Edits.push_back(
          InsertAt(T.Offset - lineBefore(Text, T.Offset).size(), Step));
  Edits.push_back(InsertAt(Statement.End, NewLine + "}"));
  return Edits;
}

std::vector<FixItHint> insertInBraces(Unit &U, Span Statement,
                                      ArrayRef<std::string> Declarations,
                                      bool IsBody) {
  const RawToken &Header =
      U.Tokens.of(Statement.File).before(Statement.Begin).back();
  if (!IsBody || Header.InDirective)
    return insertInBlock(U, Statement, Declarations);
  const auto [Open, Close] = addBraces(U, Statement);
  return {Open, insertBefore(U, Statement, Declarations), Close};
}

} // namespace clang::tidy::gpu
