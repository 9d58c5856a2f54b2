# shellcheck shell=bash
# Chooses the LLVM to build against, as `llvm` and `llvm_prefix`, or stops the job.

# llvm_packages VERSION: one a line. Clang's CMake package insists on all of its
# programs, clang-format included.
llvm_packages() {
  printf '%s\n' {clang,clang-format,clang-tidy,clangd,lld}-"$1" {libclang-,libclang-cpp,llvm-}"$1"-dev
}

llvm_is_debians() { [[ $llvm_prefix == "/usr/lib/llvm-$llvm" ]] && command -v apt-get >/dev/null; }

# A folder that is already configured keeps its LLVM.
llvm_of_build() {
  read -r llvm llvm_prefix < <(sed -n 's/^GPU_TIDY_FOUND_LLVM:INTERNAL=//p' "${build:?}/CMakeCache.txt" 2>/dev/null)
}

llvm_from_dpkg() {
  local packages
  llvm_prefix=/usr/lib/llvm-$llvm
  mapfile -t packages < <(llvm_packages "$llvm")
  llvm_is_debians && [[ -z $(missing_debian "${packages[@]}") ]]
}

# Such as a cluster's module, or an active conda environment.
llvm_from_path() {
  local config
  for config in "llvm-config-$llvm" llvm-config; do
    [[ $("$config" --version 2>/dev/null) == "$llvm".* && -e $("$config" --libdir)/libclangdMain.a ]] || continue
    llvm_prefix=$("$config" --prefix)
    llvm_is_debians || return 0
  done
  return 1
}

llvm_from_apt() {
  llvm_prefix=/usr/lib/llvm-$llvm
  llvm_is_debians || return 1
  # A new container has no lists. No password is asked for an LLVM that apt lacks.
  if (($(id -u) == 0)) || sudo -n true 2>/dev/null; then update_apt; fi
  [[ $(LC_ALL=C apt-cache policy "libclang-$llvm-dev") == *'Candidate: '[0-9]* ]] && as_root true 2>/dev/null
}

choose_llvm() {
  if llvm_of_build; then
    [[ $llvm != "${GPU_TIDY_LLVM:-$llvm}" ]] || return 0
    echo "dev: $build is configured for LLVM $llvm; remove it, or name another with GPU_TIDY_BUILD" >&2
    exit 2
  fi
  for llvm in ${GPU_TIDY_LLVM:-22 19}; do
    if llvm_from_dpkg || llvm_from_path || llvm_from_apt; then return; fi
  done
  stop "found no LLVM ${GPU_TIDY_LLVM:-22 or 19} with clangd's libraries, and cannot install one with apt"
}

choose_llvm
