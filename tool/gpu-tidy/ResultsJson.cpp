// The encoding of results that reports store.
#include "tool/gpu-tidy/ResultsFields.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {
namespace {

using llvm::json::Value;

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
