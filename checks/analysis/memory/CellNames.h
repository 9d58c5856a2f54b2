// Names a cell so that every file arrives at the same key.
#pragma once

#include "checks/analysis/facts/Facts.h"
#include "checks/analysis/memory/Elsewhere.h"

namespace clang::tidy::gpu {

class CellNames {
public:
  explicit CellNames(Unit &U) : U(U) {}

  Cell of(const Elsewhere &Shared);
  /// Tells overloads and instantiations apart, and two programs' classes of one
  /// name.
  const std::string &identityOf(const NamedDecl &Named);
  const std::string &contentOf(FileID File);

private:
  std::string keyOf(const Elsewhere &Shared);

  Unit &U;
  std::map<const NamedDecl *, std::string> Identities;
  std::map<FileID, std::string> Contents;
};

/// The words of a note where a value is taken from the cell; may be empty.
std::string wayThrough(const Elsewhere &Shared);

/// The reason for doubt if no file adds to the cell.
std::string lackOf(const Elsewhere &Shared);

} // namespace clang::tidy::gpu
