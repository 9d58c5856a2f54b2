#!/usr/bin/env bash
# use-installed.sh PREFIX LLVM FLAG...: each installed part finds the bug in the current folder.
set -euxo pipefail
prefix=$1
export PATH=$prefix/bin:/usr/bin:/bin
finds_bug() { { "$@" || true; } | grep "eads member 'm_rate'"; }

finds_bug gpu-tidy src -- "${@:3}"
finds_bug "clang-tidy-$2" --load="$(gpu-tidy --print-plugin-path)" '--checks=-*,gpu-*' src/rod.cpp -- "${@:3}"

echo 'find_package(GpuTidy REQUIRED)
gpu_tidy_add_audit(audit)' >>CMakeLists.txt
cmake -B build -G Ninja -DCMAKE_CXX_COMPILER="clang++-$2" -DCMAKE_CXX_COMPILER_FORCED=ON -DCMAKE_CXX_FLAGS="${*:3}"
finds_bug cmake --build build --target audit
finds_bug python3 "$(dirname "$0")/../../support/edit.py" src/rod.cpp

gpu-tidy --explain gpu-this-capture | grep 'What it finds'
test -s "$prefix/share/man/man1/gpu-tidy.1"
