#!/usr/bin/env bash
# download.sh REPOSITORY_URL PREFIX: unpacks the release that was built from these very sources, for this
# processor and GPU_TIDY_LLVM. If none can be had, says why and leaves PREFIX alone. Only damage is an error.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
version=$("$here/version.sh")
release=$1/releases/download/v$version
prefix=$(realpath -m "$2")

decline() {
  echo "gpu-tidy is not downloaded: $1"
  exit 0
}
fetch() { curl --fail --silent --location --retry 3 --output "$1" "$release/$1" || decline "cannot get $release/$1"; }

command -v curl >/dev/null || decline "curl is not installed"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# A branch keeps the last release's number, and a pinned commit has no tag, so the name of the ref cannot tell.
fetch SOURCES
[[ $(<SOURCES) == "$("$here/digest.sh")" ]] || decline "the sources differ from those of release $version"
fetch SHA256SUMS
grep -m1 " gpu-tidy-$version-llvm${GPU_TIDY_LLVM:-[0-9]*}-$(uname -m)\.tar\.gz$" SHA256SUMS >wanted ||
  decline "release $version has no archive for $(uname -m)${GPU_TIDY_LLVM:+ and LLVM $GPU_TIDY_LLVM}"
read -r _ archive <wanted
fetch "$archive"
sha256sum --check wanted
mkdir -p "$prefix"
tar -xf "$archive" --strip-components=1 --no-same-owner -C "$prefix"
