#!/usr/bin/env bash
# ./dev build [TARGET...]: build everything into build/
source "$(dirname "$0")/common.sh"
source "$root/scripts/llvm.sh"

settings=(-DGPU_TIDY_LLVM="$llvm_prefix")
if llvm_is_debians; then
  mapfile -t packages < <(llvm_packages "$llvm")
  [[ " $* " != *' standalone '* ]] || packages+=(libzstd-dev zlib1g-dev)
  need_debian cmake ninja-build ccache python3 g++ "${packages[@]}"
  settings+=(-G Ninja -DCMAKE_C_COMPILER="clang-$llvm" -DCMAKE_CXX_COMPILER="clang++-$llvm"
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DGPU_TIDY_WERROR=ON
    -DCMAKE_EXE_LINKER_FLAGS="-fuse-ld=lld-$llvm" -DCMAKE_MODULE_LINKER_FLAGS="-fuse-ld=lld-$llvm")
else
  command -v cmake >/dev/null || stop "LLVM $llvm is in $llvm_prefix, but cmake is not on the PATH"
  ! command -v ninja >/dev/null || settings+=(-G Ninja)
fi
# A build from nothing parses LLVM's headers least often in few, large batches.
[[ -z ${CI:-} ]] || settings+=(-DCMAKE_UNITY_BUILD_BATCH_SIZE=128)
# A folder that is already configured keeps its settings.
[[ ! -e $build/CMakeCache.txt ]] || settings=()

step "Building in $build, against LLVM $llvm"
quietly cmake -S "$root" -B "$build" ${settings[@]+"${settings[@]}"}
cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" ${1:+--target "$@"}
