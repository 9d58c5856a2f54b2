#!/usr/bin/env bash
# ./dev install [--standalone] PREFIX: build, and install into PREFIX/bin, lib and share
source "$(dirname "$0")/common.sh"

targets=(gpu-tidy gpu-clangd)
programs=programs
if [[ ${1:-} == --standalone ]]; then
  targets=(standalone)
  programs=standalone
  shift
fi
if (($# != 1)) || [[ -z $1 || $1 == -* ]]; then
  echo "usage: ./dev install [--standalone] PREFIX" >&2
  exit 2
fi
prefix=$(realpath -m "$1")
"$root/scripts/build.sh" "${targets[@]}" GpuTidy man
step "Installing in $prefix"
for component in $programs plugin common; do
  quietly cmake --install "$build" --prefix "$prefix" --strip --component "$component"
done
