#!/usr/bin/env bash
# ./dev build [TARGET...]: build everything into build/
source "$(dirname "$0")/common.sh"

mapfile -t packages < <(llvm_packages "$llvm")
need_debian cmake ninja-build ccache python3 g++ "${packages[@]}"

# A folder that is already configured keeps its settings.
settings=()
if [[ ! -e $build/CMakeCache.txt ]]; then
  settings=(-G Ninja -DGPU_TIDY_LLVM="/usr/lib/llvm-$llvm"
    -DCMAKE_C_COMPILER="clang-$llvm" -DCMAKE_CXX_COMPILER="clang++-$llvm"
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DGPU_TIDY_WERROR=ON
    -DCMAKE_EXE_LINKER_FLAGS="-fuse-ld=lld-$llvm" -DCMAKE_MODULE_LINKER_FLAGS="-fuse-ld=lld-$llvm")
fi

step "Building in $build"
quietly cmake -S "$root" -B "$build" "${settings[@]}"
cmake --build "$build" --parallel "$(nproc)" ${1:+--target "$@"}
