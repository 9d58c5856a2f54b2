// One list of fields per type serves each encoding, in both directions.
#pragma once

#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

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
    return Visit(X.Used, X.Value, X.IsUnderFlag);
  else if constexpr (std::is_same_v<Type, FileFacts>)
    return Visit(X.File, X.Files, X.Hashes, X.Texts, X.Cells, X.Facts,
                 X.Inquiries, X.UnparsedWords);
  else if constexpr (std::is_same_v<Type, OpenFinding>)
    return Visit(X.Found, X.Effect, X.Asked, X.IsSilenced, X.IsFiltered);
  else if constexpr (std::is_same_v<Type, Linkable>)
    return Visit(X.Facts, X.Findings, X.Verdicts);
  else if constexpr (std::is_same_v<Type, HiddenCode>)
    return Visit(X.At, X.FirstLine, X.LastLine, X.Settings, X.IsPart, X.IsGuess,
                 X.Instances, X.Lacks, X.OnlyStops);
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

} // namespace clang::tidy::gpu
