#include "tool/gpu-tidy/run/Chevrons.h"
#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

std::optional<std::string> withJoinedChevrons(StringRef Text) {
  constexpr StringRef Opener = "<< <", Closer = ">> >";
  std::optional<std::string> Joined;
  for (size_t Open = Text.find(Opener); Open != StringRef::npos;
       Open = Text.find(Opener, Open + 1)) {
    const size_t Close = Text.slice(Open, Text.find(';', Open)).find(Closer);
    // `friend ostream &operator<< <T>(...)`
    if (Close == StringRef::npos ||
        Text.take_front(Open).rtrim().ends_with("operator"))
      continue;
    if (!Joined)
      Joined = Text.str();
    Joined->replace(Open, Opener.size(), "<<< ");
    Joined->replace(Open + Close, Closer.size(), " >>>");
  }
  return Joined;
}

std::string hashAsParsed(StringRef Text) {
  const std::optional<std::string> Joined = withJoinedChevrons(Text);
  return hashOf(Joined ? *Joined : Text);
}

} // namespace clang::tidy::gpu
