#!/usr/bin/env bash
# ./dev build [TARGET...]: build everything into build/
source "$(dirname "$0")/common.sh"

# Clang's CMake package insists on all of its programs, clang-format included.
need_debian cmake ninja-build ccache python3 g++ clang-22 lld-22 clang-tidy-22 clangd-22 \
  clang-format-22 libclang-22-dev libclang-cpp22-dev llvm-22-dev

# A folder that is already configured keeps its settings.
settings=()
if [[ ! -e $build/CMakeCache.txt ]]; then
  # LLVM's headers are most of a file's cost, so several files share one parse.
  settings=(-G Ninja -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DGPU_TIDY_WERROR=ON
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
    -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld-22 -DCMAKE_MODULE_LINKER_FLAGS=-fuse-ld=lld-22)
fi

step "Building in $build"
quietly cmake -S "$root" -B "$build" "${settings[@]}"
cmake --build "$build" --parallel "$(nproc)" ${1:+--target "$@"}
