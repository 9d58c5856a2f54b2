#!/usr/bin/env bash
# ./dev package: write a self-contained .tar.gz, a wheel and a .deb into build/
source "$(dirname "$0")/common.sh"
source "$root/scripts/llvm.sh"

if ! llvm_is_debians; then
  echo "dev: packages are made from Debian's LLVM, not $llvm_prefix; ./dev install works with that one" >&2
  exit 2
fi
need_debian dpkg-dev file python3-wheel "libomp-$llvm-dev"
"$root/scripts/build.sh" standalone GpuTidy man
step "Packaging"
"$root/scripts/release/pack.sh" "$build" "$build"
