#!/usr/bin/env bash
# try.sh ARCHIVE: on this machine's own C++ headers, the archive finds a bug, fixes it, and then finds nothing.
set -euxo pipefail
archive=$(realpath "$1")
tests=$(realpath "$(dirname "$0")/../../test")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir tree
tar -xf "$archive" --strip-components=1 -C tree
cp -r "$tests/integration/Inputs/project/src" .
flags=(-- -std=c++17 -isystem "$tests/Inputs/stand-in" -fopenmp -include omp.h -include vector)
{ tree/bin/gpu-tidy src "${flags[@]}" || test $? = 1; } | grep gpu-this-capture
tree/bin/gpu-tidy --fix src "${flags[@]}"
tree/bin/gpu-tidy src "${flags[@]}"
tree/bin/gpu-clangd --version
