#!/usr/bin/env bash
# pack.sh BUILD FOLDER: writes the files of a release, from a finished build, and lists them.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
build=$(realpath "$1")
mkdir -p "$2"
cd "$2"

rm -f gpu-tidy-*.tar.gz gpu_tidy-*.whl gpu-tidy_*.deb SHA256SUMS
scratch=$(mktemp -d -p .)
trap 'rm -rf "$scratch"' EXIT
cpack --config "$build/CPackConfig.cmake" -B "$PWD/$scratch" >"$scratch/log" 2>&1 || {
  cat "$scratch/log" >&2
  exit 1
}
mv "$scratch"/*.{tar.gz,whl,deb} .
"$here/digest.sh" >SOURCES
files=(gpu-tidy-*.tar.gz gpu_tidy-*.whl gpu-tidy_*.deb SOURCES)
sha256sum "${files[@]}" >SHA256SUMS
realpath "${files[@]}" SHA256SUMS
