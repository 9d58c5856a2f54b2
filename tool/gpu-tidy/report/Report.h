// What every output format is made from, and the formats themselves.
#pragma once

#include "tool/gpu-tidy/fixing/Apply.h"
#include "tool/gpu-tidy/report/Baseline.h"

namespace clang::tidy::gpu {

struct Shard {
  /// From 1.
  int64_t Index = 1;
  int64_t Count = 1;
  /// Equal in the shards of one audit.
  std::string Audit;
};

struct Report {
  Results Found;
  /// Files are named relative to this folder.
  std::string Root;
  Shard Part;
  Baseline Known;
  /// The findings that Known took out of Found.
  std::vector<Finding> Accepted;
  /// All findings one by one, once Found has them in groups.
  std::vector<Finding> Ungrouped;
  /// Empty unless they were asked for.
  Fixed Fixes;
  /// Whether to give each unjudged place, besides their number.
  bool ListsUnjudged = false;

  void applyBaseline();
  void groupFindings();
  /// Relative to Root, in UTF-8.
  std::string nameOf(StringRef File) const;
};

std::string asSarif(const Report &R);
std::string asGitLab(const Report &R);
std::string asGitHub(const Report &R);
std::string asHtml(const Report &R);

struct Rule {
  StringRef Name;
  /// What it finds, as a noun phrase.
  StringRef Summary;
};

inline constexpr Rule Rules[] = {
#define GPU_CHECK(Name, Class, Summary) {Name, Summary},
#include "checks/Checks.def"
};

/// Where the word at \p M starts and ends, in characters and from 1.
std::pair<int64_t, int64_t> characterColumns(const Message &M);

} // namespace clang::tidy::gpu
