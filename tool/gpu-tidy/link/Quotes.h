// The source lines that a finding of the link step shows. Few of its places
// ever become one, so the lines are not kept with them.
#pragma once

#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

void dropExcerpts(Finding &Open);

/// Reads the lines around the places that have no excerpt.
QuotedLines quoteFindings(ArrayRef<Finding> Findings);

/// Reads the lines around every place that linking these could show.
QuotedLines quoteUnlinked(ArrayRef<Linkable> Files);

void addExcerpts(MutableArrayRef<Finding> Findings, const QuotedLines &Lines);

} // namespace clang::tidy::gpu
