#include "checks/fixes/Layout.h"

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

std::array<FixItHint, 2> addBraces(Unit &U, Span Statements) {
  const FileID File = Statements.File;
  const StringRef Text = U.Sources.getBufferData(File);
  const FileTokens &Tokens = U.Tokens.of(File);
  const ArrayRef<RawToken> Before = Tokens.before(Statements.Begin);
  const RawToken &Header = Before.back();
  const auto InsertAt = [&](unsigned Offset, const Twine &Inserted) {
    return Span{File, Offset, Offset}.replaceWith(U, Inserted.str());
  };
  const bool HasHeader =
      !Header.InDirective && (Header.is(tok::r_paren) ||
                              Header.is(tok::colon) || Header.isIdentifier());
  if (!HasHeader)
    return {InsertAt(Statements.Begin, "{ "), InsertAt(Statements.End, " }")};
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
  return {Open, InsertAt(Statements.End + (RestOfLine.ltrim().starts_with("//")
                                               ? RestOfLine.size()
                                               : 0),
                         NewLine + "}")};
}

} // namespace clang::tidy::gpu
