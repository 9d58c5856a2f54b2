// The encoding of results that workers and caches use. MessagePack is read with
// no tree in between, and so many times faster than JSON.
#include "tool/gpu-tidy/ResultsFields.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"

namespace clang::tidy::gpu {
namespace {

namespace msgpack = llvm::msgpack;

class Packer {
public:
  Packer(llvm::raw_ostream &Into, StringRef Root)
      : Out(Into), Folder(Root.str() + "/") {}

  template <typename T> void write(const T &X) {
    if constexpr (std::is_arithmetic_v<T>) {
      Out.write(uint64_t(X));
    } else if constexpr (IsContainer<T>) {
      Out.writeArraySize(X.size());
      for (const auto &Each : X)
        write(Each);
    } else {
      visitFields(X, [&](const auto &...Fields) {
        (write(Fields), ...);
        return true;
      });
    }
  }

  /// A text that names the root is the list of the parts around it.
  void write(const std::string &Text) {
    SmallVector<StringRef, 2> Parts;
    StringRef(Text).split(Parts, Folder, Folder.size() > 1 ? -1 : 0);
    if (Parts.size() > 1)
      Out.writeArraySize(Parts.size());
    for (const StringRef Part : Parts)
      Out.write(Part);
  }

private:
  msgpack::Writer Out;
  std::string Folder;
};

class Unpacker {
public:
  Unpacker(StringRef Bytes, StringRef Root)
      : In(Bytes), Limit(Bytes.size()), Folder(Root.str() + "/") {}

  template <typename T> bool read(T &X) {
    if constexpr (std::is_arithmetic_v<T>) {
      // The reader takes the smallest numbers for signed.
      if (!advance() || !(is(msgpack::Type::UInt) || is(msgpack::Type::Int)))
        return false;
      X = T(Last.UInt);
      return true;
    } else if constexpr (IsContainer<T>) {
      if (!advance() || !is(msgpack::Type::Array) || Last.Length > Limit)
        return false;
      if constexpr (std::is_same_v<T, std::vector<Element<T>>>)
        X.reserve(Last.Length);
      for (size_t Left = Last.Length; Left > 0; --Left) {
        typename Assignable<Element<T>>::Type Each;
        if (!read(Each))
          return false;
        X.insert(X.end(), std::move(Each));
      }
      return true;
    } else {
      return visitFields(
          X, [&](auto &...Fields) { return (read(Fields) && ...); });
    }
  }

  bool read(std::string &Text) {
    if (!advance())
      return false;
    if (!is(msgpack::Type::Array))
      return appendLast(Text);
    for (size_t Left = Last.Length; Left > 0; --Left) {
      if (!advance() || !appendLast(Text))
        return false;
      if (Left > 1)
        Text += Folder;
    }
    return true;
  }

private:
  bool advance() {
    return llvm::expectedToOptional(In.read(Last)).value_or(false);
  }
  bool is(msgpack::Type Wanted) const { return Last.Kind == Wanted; }
  bool appendLast(std::string &Text) const {
    if (is(msgpack::Type::String))
      Text += Last.Raw;
    return is(msgpack::Type::String);
  }

  msgpack::Reader In;
  msgpack::Object Last;
  /// No list is longer than the bytes that hold it.
  size_t Limit;
  std::string Folder;
};

} // namespace

std::string pack(const Results &R, StringRef Root) {
  std::string Bytes;
  llvm::raw_string_ostream Stream(Bytes);
  Packer(Stream, Root).write(R);
  return Bytes;
}

std::optional<Results> unpack(StringRef Bytes, StringRef Root) {
  std::optional<Results> Made(std::in_place);
  if (!Unpacker(Bytes, Root).read(*Made))
    Made.reset();
  return Made;
}

} // namespace clang::tidy::gpu
