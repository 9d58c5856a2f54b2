#!/usr/bin/env bash
# packages.sh BUILD: prints a folder with the build's packages. The first test to ask makes them.
set -euo pipefail
build=$1
packages=$build/test/packages
project=$(realpath "$(dirname "$0")/../../..")

exec 9>"$packages.lock"
flock 9
inputs=("$build"/{bin,lib,standalone,share,CPackConfig.cmake} "$project"/{README.md,cmake,docs})
if [[ ! -e $packages/SHA256SUMS || -n $(find "${inputs[@]}" -newer "$packages/SHA256SUMS") ]]; then
  "$project/scripts/release/pack.sh" "$build" "$packages" >&2
fi
echo "$packages"
