// One list of fields per type serves both directions.
#include "tool/gpu-tidy/Results.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {
namespace {

using llvm::json::Value;

template <typename Self, typename Visitor>
bool visitFields(Self &X, Visitor Visit) {
  using Type = std::remove_const_t<Self>;
  if constexpr (std::is_same_v<Type, Place>)
    return Visit(X.File, X.Offset, X.Line, X.Column);
  else if constexpr (std::is_same_v<Type, Edit>)
    return Visit(X.File, X.Offset, X.Length, X.Text, X.FileHash, X.Line,
                 X.Column, X.EndLine, X.EndColumn);
  else if constexpr (std::is_same_v<Type, Message>)
    return Visit(X.At, X.Text, X.Excerpt, X.FirstLine, X.Edits, X.Diff);
  else if constexpr (std::is_same_v<Type, Finding>)
    return Visit(X.Check, X.IsError, X.Main, X.Notes, X.Group, X.Subject,
                 X.AsNote, X.LineHash);
  else if constexpr (std::is_same_v<Type, Verdict>)
    return Visit(X.At, X.Asked, X.Reason, X.Cause, X.IsUnreached, X.Inquiry);
  else if constexpr (std::is_same_v<Type, Remark>)
    return Visit(X.File, X.Offset, X.Line, X.Column, X.Text);
  else if constexpr (std::is_same_v<Type, Cell>)
    return Visit(X.Key, X.Definitions, X.UserWord, X.DefinerWord);
  else if constexpr (std::is_same_v<Type, Source>)
    return Visit(X.Traits, X.From, X.Says, X.IfEmpty, X.PassesOn, X.IsPremise,
                 X.Part);
  else if constexpr (std::is_same_v<Type, Claim>)
    return Visit(X.All, X.Passed);
  else if constexpr (std::is_same_v<Type, Fact>)
    return Visit(X.Into, X.Value, X.Says, X.IsPassed);
  else if constexpr (std::is_same_v<Type, Inquiry>)
    return Visit(X.Used, X.Value);
  else if constexpr (std::is_same_v<Type, FileFacts>)
    return Visit(X.File, X.Files, X.Hashes, X.Texts, X.Cells, X.Facts,
                 X.Inquiries, X.UnparsedWords);
  else if constexpr (std::is_same_v<Type, OpenFinding>)
    return Visit(X.Found, X.Effect, X.Asked, X.IsSilenced, X.IsFiltered);
  else if constexpr (std::is_same_v<Type, Linkable>)
    return Visit(X.Facts, X.Findings, X.Verdicts);
  else if constexpr (std::is_same_v<Type, HiddenCode>)
    return Visit(X.At, X.FirstLine, X.LastLine, X.Settings, X.IsPart, X.IsGuess,
                 X.Instances, X.Lacks);
  else if constexpr (std::is_same_v<Type, Labelled>)
    return Visit(X.At, X.Label);
  else if constexpr (std::is_same_v<Type, Results>)
    return Visit(X.Findings, X.Files, X.Kernels, X.Incomplete, X.MissingHeaders,
                 X.Hidden, X.Unlisted, X.Included, X.InBaseline, X.Errors,
                 X.Skipped, X.Unparsed, X.Offloads, X.Silenced, X.Filtered,
                 X.LeftOut, X.Verdicts, X.Broken, X.Contradictions, X.Unlinked,
                 X.Quoted, X.BuildNeeds, X.Described);
  else
    return Visit(X.first, X.second);
}

template <typename T> using Element = typename T::value_type;
template <typename T>
constexpr bool IsContainer = llvm::is_detected<Element, T>::value;

/// A map's elements have constant keys.
template <typename T> struct Assignable {
  using Type = T;
};
template <typename Key, typename T> struct Assignable<std::pair<const Key, T>> {
  using Type = std::pair<Key, T>;
};

template <typename T> Value write(const T &X) {
  llvm::json::Array Parts;
  if constexpr (std::is_same_v<T, std::string>) {
    // Paths and edits must survive byte for byte, in any encoding.
    return llvm::json::isUTF8(X) ? Value(X)
                                 : Value(llvm::json::Array{llvm::toHex(X)});
  } else if constexpr (std::is_arithmetic_v<T>) {
    return X;
  } else if constexpr (IsContainer<T>) {
    for (const auto &Each : X)
      Parts.push_back(write(Each));
  } else {
    visitFields(X, [&](const auto &...Fields) {
      (Parts.push_back(write(Fields)), ...);
      return true;
    });
  }
  return Parts;
}

template <typename T> bool read(const Value &Json, T &X, llvm::json::Path P) {
  const llvm::json::Array *Parts = Json.getAsArray();
  if constexpr (std::is_same_v<T, std::string>) {
    return Parts && Parts->size() == 1
               ? llvm::tryGetFromHex(Parts->front().getAsString().value_or("?"),
                                     X)
               : llvm::json::fromJSON(Json, X, P);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return llvm::json::fromJSON(Json, X, P) && llvm::isUInt<32>(X);
  } else if constexpr (IsContainer<T>) {
    return Parts && llvm::all_of(*Parts, [&](const Value &Part) {
             typename Assignable<Element<T>>::Type Each;
             const bool IsValid = read(Part, Each, P);
             X.insert(X.end(), std::move(Each));
             return IsValid;
           });
  } else {
    return Parts && visitFields(X, [&](auto &...Fields) {
             size_t Index = 0;
             // A stored report lacks the fields that were added since.
             const auto ReadNext = [&](auto &Field) {
               const size_t Position = Index++;
               return Position >= Parts->size() ||
                      read((*Parts)[Position], Field, P);
             };
             return Parts->size() <= sizeof...(Fields) &&
                    (ReadNext(Fields) && ...);
           });
  }
}

} // namespace

Value toJSON(const Results &R) { return write(R); }

bool fromJSON(const Value &Json, Results &R, llvm::json::Path P) {
  if (read(Json, R, P))
    return true;
  P.report("malformed results");
  return false;
}

} // namespace clang::tidy::gpu
