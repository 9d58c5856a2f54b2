#!/usr/bin/env bash
# Prints one hash of all that the programs are built from. An action's copy has no .git.
set -euo pipefail
cd "$(dirname "$0")/../.."
find CMakeLists.txt checks cmake docs/checks tool -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum |
  sha256sum | cut -d' ' -f1
