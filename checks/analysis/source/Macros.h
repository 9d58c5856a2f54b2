// Which macros produced a token, and how else those macros can be defined.
#pragma once

#include "checks/analysis/source/SourceTokens.h"
#include "checks/libraries/Libraries.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::tidy::gpu {

struct MacroCall {
  StringRef Name;
  /// Where the name stands; it may be inside another macro.
  SourceLocation Loc;
  /// A place in the macro's body.
  SourceLocation Definition;
  /// The token came in an argument, not from the body.
  bool ViaArgument;
};

struct SpelledDefinition {
  SourceLocation Loc;
  /// From the opening parenthesis; empty for an object-like macro.
  ArrayRef<RawToken> Parameters;
  ArrayRef<RawToken> Body;

  bool usesAParameter() const;
};

class Macros {
public:
  Macros(Preprocessor &PP, const Libraries &Known, SourceTokens &Tokens)
      : PP(PP), Known(Known), Tokens(Tokens) {}

  const Libraries &libraries() const { return Known; }

  const MacroFacts &facts(StringRef Name);
  void takeForGpuSwitch(StringRef Name);
  void takeForDevicePass(StringRef Name);
  /// The project's files in this parse whose text has such a #define.
  SmallVector<FileID> filesThatMayDefine(StringRef Name);
  /// The definition in force at \p Loc, or null.
  const MacroInfo *definitionAt(StringRef Name, SourceLocation Loc);
  /// Every definition in the file that holds \p InFile, skipped ones included.
  SmallVector<SpelledDefinition, 2> definitionsBeside(StringRef Name,
                                                      SourceLocation InFile);
  /// All that a build could give the macro at \p Loc: those beside the one in
  /// force, and those in the file of \p Loc.
  SmallVector<SpelledDefinition, 2> possibleDefinitions(StringRef Name,
                                                        SourceLocation Loc);
  /// Invalid if it names no file that this parse read.
  FileID fileIncludedBy(const Directive &Include, FileID Includer);
  /// Invalid unless it names a project's header that this parse did not read.
  FileID openUnread(const Directive &Include, FileID Includer);
  /// As `-include` and `-imacros` name them.
  std::vector<std::string> forcedIncludes() const;
  /// Innermost first.
  SmallVector<MacroCall, 4> callsAround(SourceLocation Loc) const;

private:
  OptionalFileEntryRef lookUp(const Directive &Include, FileID Includer);

  Preprocessor &PP;
  const Libraries &Known;
  SourceTokens &Tokens;
  llvm::StringMap<MacroFacts> Facts;
};

} // namespace clang::tidy::gpu
