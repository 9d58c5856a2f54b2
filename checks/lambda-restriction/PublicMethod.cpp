#include "checks/lambda-restriction/PublicMethod.h"
#include "checks/fixes/OtherBuilds.h"

namespace clang::tidy::gpu {

std::vector<FixItHint> makePublic(Unit &U, const FunctionDecl &Method) {
  const FunctionDecl *Pattern = Method.getTemplateInstantiationPattern(false);
  const FunctionDecl &First = *(Pattern ? Pattern : &Method)->getFirstDecl();
  const Decl *Whole = First.getDescribedFunctionTemplate();
  if (!First.getLocation().isFileID() || !isa<CXXMethodDecl>(First))
    return {};
  const Span Own =
      Span::covering(U, (Whole ? Whole : &First)->getSourceRange());
  const FileTokens &Tokens = U.Tokens.of(Own.File);
  const StringRef Text = Tokens.Text;
  // The declaration's range lacks its attributes, empty macros and semicolon.
  const RawToken *Start = &Own.tokens(U).front();
  while (
      !Start[-1].InDirective &&
      !llvm::is_contained({tok::semi, tok::colon, tok::l_brace, tok::r_brace},
                          Start[-1].Kind))
    --Start;
  const RawToken *Next = &Own.tokens(U).back() + 1;
  while (!First.doesThisDeclarationHaveABody() && !Next->StartsLine &&
         !Next[-1].is(tok::semi))
    ++Next;
  Next += Next->is(tok::semi);
  const Span Class =
      Span::covering(U, cast<Decl>(First.getDeclContext())->getSourceRange());
  if (!Start->StartsLine || !Next->StartsLine || !endImpliesStart(U, Own) ||
      !(Next[-1].is(tok::semi) || Next[-1].is(tok::r_brace)))
    return {};

  const auto LineOf = [&](unsigned Offset) -> unsigned {
    return Text.take_front(Offset).rfind('\n') + 1;
  };
  const auto Label = [&](unsigned Offset, StringRef Access) {
    const StringRef Indentation =
        Text.substr(LineOf(Class.Begin)).take_while([](char C) {
          return C == ' ' || C == '\t';
        });
    return Span{Own.File, Offset, Offset}.replaceWith(
        U, (Indentation + Access + ":" + Text.detectEOL()).str());
  };
  return {Label(LineOf(Start->Offset), "public"),
          Label(Text.find('\n', Next[-1].Offset) + 1,
                First.getAccess() == AS_protected ? "protected" : "private")};
}

} // namespace clang::tidy::gpu
