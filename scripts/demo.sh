#!/usr/bin/env bash
# ./dev demo: audit and fix a copy of the Kokkos project in docs/sample
source "$(dirname "$0")/common.sh"

need_debian libtrilinos-kokkos-dev
"$root/scripts/build.sh" gpu-tidy GpuTidy
tool=$build/bin/gpu-tidy

rm -rf "$build/demo"
mkdir -p "$build/demo"
cp -r "$root/docs/sample" "$build/demo/before"
cp -r "$root/docs/sample" "$build/demo/sample"
cd "$build/demo/sample"

run_sample() {
  quietly cmake --build build
  build/heat
}

step "docs/sample builds for the CPU with no warning, and gives the right answer"
quietly cmake -S . -B build -G Ninja -DCMAKE_CXX_COMPILER=clang++-22
run_sample

step "On a GPU it would not: gpu-tidy -p build"
"$tool" -p build || (($? == 1))

step "gpu-tidy -p build --fix"
"$tool" -p build --fix >/dev/null || (($? == 1))
(cd .. && diff -ru --color=auto --exclude=build before sample) || (($? == 1))

step "The fixed copy, in $PWD, gives the same answer"
run_sample

step "What is left needs a person's judgement: gpu-tidy -p build"
"$tool" -p build || (($? == 1))
