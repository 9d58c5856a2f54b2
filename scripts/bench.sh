#!/usr/bin/env bash
# ./dev bench [-p BUILD] [PART...]: compare speed and memory with clang-tidy's
source "$(dirname "$0")/common.sh"
debian=()
source "$root/scripts/needs/libraries.sh"

need_debian "${debian[@]}"
"$root/scripts/build.sh"
# The benchmark takes the libraries' flags from the test suite, which imports lit.
export PYTHONPATH=/usr/lib/llvm-22/build/utils/lit
exec python3 "$root/test/benchmark/bench.py" --build "$build" "$@"
