// What one file tells and asks about the others. It is plain data, so that it
// can be stored, and linked with no source at hand.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <cstdint>
#include <string>
#include <vector>

namespace clang::tidy::gpu {

/// What is true of some source of a value. Reports store these by position.
enum class Trait : uint8_t {
  InHost,
  InDevice,
  InBoth,
  MemoryUnknown,
  BuiltOnHost,
  BuiltOnDevice,
  BuilderUnknown,
  /// For a cell that says yes or no, such as whether a destructor frees.
  Holds,
  /// One caller is shown to pass it, whatever the others pass.
  HostFromOneCaller,
  DeviceFromOneCaller,
  /// A call gave it along with a switch, which may keep it from the device.
  Switched,
};

template <typename... Traits> constexpr uint32_t maskOf(Traits... Each) {
  return ((1U << static_cast<unsigned>(Each)) | ... | 0U);
}

inline constexpr uint32_t NothingKnown =
    maskOf(Trait::MemoryUnknown, Trait::BuilderUnknown);

/// A position in one of a file's tables, counted from 1; 0 stands for none.
using Row = int64_t;

/// Some words at a place. File and Text are rows of Files and of Texts.
struct Remark {
  Row File = 0;
  int64_t Offset = 0;
  int64_t Line = 0;
  int64_t Column = 0;
  Row Text = 0;
};

/// Something that files have in common, such as a field or a parameter.
struct Cell {
  /// Equal in all files.
  std::string Key;
  /// The key of the cell that lists its function's definitions, if only one of
  /// those can be meant.
  std::string Definitions;
  /// A file needs this word to add to the cell, and that one to define its
  /// function. See wordsOf.
  std::string UserWord;
  std::string DefinerWord;
};

/// One source of a value: its own traits, or all that a cell holds.
struct Source {
  int64_t Traits = 0;
  Row From = 0;
  Remark Says;
  /// The reason for doubt if no file adds to the cell; none if that is fine.
  Row IfEmpty = 0;
  /// What one caller gives to the cell reaches this place.
  bool PassesOn = false;
  /// It makes its claim a proof, which holds if all its premises are proved and
  /// its other sources hold nothing. A premise with no cell is proved as it is.
  bool IsPremise = false;
  /// The text that names a part of an object, such as ".mesh.u". It goes before
  /// each part that the cell is proved for. A proof holds for the parts that
  /// its premises agree on; one that names none agrees with any.
  Row Part = 0;
};

struct Claim {
  std::vector<Source> All;
  /// Parts of All that are each shown to arrive by themselves.
  std::vector<std::vector<Source>> Passed;

  bool isProof() const { return !All.empty() && All.front().IsPremise; }
};

template <typename Visitor>
void forEachSourceOf(const Claim &Value, Visitor Visit) {
  llvm::for_each(Value.All, Visit);
  for (const std::vector<Source> &Part : Value.Passed)
    llvm::for_each(Part, Visit);
}

struct Fact {
  Row Into = 0;
  Claim Value;
  Remark Says;
  /// The call is sure to be made, so its whole value is shown to arrive.
  bool IsPassed = false;
};

/// What is done with a value, which decides the traits that make it a bug.
enum class Usage : uint8_t {
  DeviceAccess,
  HostAccess,
  DeviceDispatch,
  HostDispatch,
  Condition,
  DeviceCall,
  /// A fix takes it that a kernel's stores there miss the kernel's object.
  KernelOutput,
  /// A fix reads it on the host, before the launch.
  EarlyRead,
  /// The same, with the question whether the host can.
  HostCopy,
  /// A fix copies a pointer that its own file shows to be right.
  TrustedCopy,
  /// A fix takes it that no file lets out the address of what it copies.
  UnlentCopy,
  /// The claim is one, and nothing else is asked.
  Proof,
};

struct Inquiry {
  /// A Usage.
  int64_t Used = 0;
  Claim Value;
  /// A flag decides whether it is used.
  bool IsUnderFlag = false;
};

struct FileFacts {
  /// The source that was parsed, or that should have been.
  std::string File;
  /// That source and the others that remarks are in, and their contents.
  std::vector<std::string> Files;
  std::vector<std::string> Hashes;
  std::vector<std::string> Texts;
  std::vector<Cell> Cells;
  std::vector<Fact> Facts;
  std::vector<Inquiry> Inquiries;
  /// The words of the text that a GPU build may compile, and this parse did
  /// not.
  std::vector<std::string> UnparsedWords;
};

inline std::string contentHashOf(StringRef Text) {
  return llvm::utohexstr(llvm::xxh3_64bits(Text));
}

/// Stored facts may be damaged, so a row that is not there gives an empty one.
template <typename T> const T &at(const std::vector<T> &Table, Row Wanted) {
  static const T None{};
  return Wanted >= 1 && Wanted <= Row(Table.size()) ? Table[Wanted - 1] : None;
}

/// What the answer to an inquiry does to a finding.
struct Proviso {
  enum class Effect : uint8_t {
    None,
    /// There is a finding only if the answer is a bug.
    Brings,
    /// There is one unless another file shows a right source, or that the
    /// condition holds.
    Withdraws,
    /// There is one unless the answer is a bug, which another check reports.
    Yields,
    /// It loses its fix if another file shows that the bug would stay.
    Refuses,
    /// The fix on its note also marks a definition, which another file has.
    Marks,
    /// The fix on its note is safe if other files give the proof.
    Allows,
  };
  Effect Does = Effect::None;
  Row Asked = 0;

  bool isOpen() const { return Does == Effect::Brings; }
};

inline constexpr char ChosenByArgument[] =
    "an argument chooses the memory, and a test may go the same way";

/// What follows the quoted member in the notes on a fix that copies a pointer.
inline constexpr char LeadsToHost[] =
    " leads to host memory, so a copy would only hide the bug";
inline constexpr char StaysUnjudged[] = " stays unjudged";
inline constexpr char NoFix[] = "no automatic fix: ";

} // namespace clang::tidy::gpu
