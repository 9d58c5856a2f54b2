#!/usr/bin/env bash
# ./dev device-bundle DIR: write the device tests for a GPU node that has no LLVM
source "$(dirname "$0")/common.sh"

if (($# != 1)) || [[ $1 == -* ]]; then
  echo "usage: ./dev device-bundle DIR" >&2
  exit 2
fi
need_debian llvm-22-tools
"$root/scripts/build.sh" gpu-tidy
step "Analysing the device tests"
python3 "$root/test/device/support/bundle.py" "$build" "$1"
