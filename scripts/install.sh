#!/usr/bin/env bash
# ./dev install PREFIX: build, and install into PREFIX/bin, lib and share
source "$(dirname "$0")/common.sh"

if (($# != 1)) || [[ -z $1 || $1 == -* ]]; then
  echo "usage: ./dev install PREFIX" >&2
  exit 2
fi
prefix=$(realpath -m "$1")
"$root/scripts/build.sh" gpu-tidy gpu-clangd GpuTidy man
step "Installing in $prefix"
quietly cmake --install "$build" --prefix "$prefix" --strip
