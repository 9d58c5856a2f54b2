#!/usr/bin/env bash
# ./dev bench [-p BUILD] [PART...]: compare speed and memory with clang-tidy's, or measure recall
source "$(dirname "$0")/common.sh"
source "$root/scripts/llvm.sh"

debian=()
source "$root/scripts/needs/libraries.sh"

need_debian "${debian[@]}"
"$root/scripts/build.sh"
exec python3 "$root/test/benchmark/bench.py" --build "$build" "$@"
