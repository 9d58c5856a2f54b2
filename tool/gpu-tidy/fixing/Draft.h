// The files as some fixes would leave them, held in memory.
#pragma once

#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

class Draft {
public:
  /// \p Earlier holds the text of the files that other fixes have changed.
  explicit Draft(const std::map<std::string, std::string> &Earlier = {});

  /// A fix is taken whole or not at all: not if it clashes with an earlier one,
  /// nor if one of its files has changed since it was analysed.
  bool take(ArrayRef<Edit> Fix);

  /// The new text of each file that has an edit.
  std::map<std::string, std::string> texts() const;
  /// The text that the edits of each such file were made for.
  std::map<std::string, std::string> originals() const;
  /// Where a place of the new text was. Inserted text counts as its start.
  Place before(Place After) const;
  /// Where the text of an edit that was taken ends in the new text.
  int64_t endOf(const Edit &Taken) const;
  const std::set<std::string> &changedOnDisk() const { return Changed; }

private:
  struct EditedFile {
    std::string Text;
    std::string Hash;
    std::set<Edit> Edits;

    bool clashesWith(const Edit &New) const;
  };

  bool fits(const Edit &Each);

  std::map<std::string, EditedFile> Files;
  std::set<std::string> Changed;
};

} // namespace clang::tidy::gpu
