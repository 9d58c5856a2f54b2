# shellcheck shell=bash
# What every job starts with: the project's folders, and ways to install.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
llvm=${GPU_TIDY_LLVM:-22}
case $llvm in
  22) build=$root/build ;;
  19) build=$root/build/llvm-19 ;;
  *)
    echo "dev: GPU_TIDY_LLVM is '$llvm'; expected 22 or 19" >&2
    exit 2
    ;;
esac
build=$(realpath -m "${GPU_TIDY_BUILD:-$build}")
export GPU_TIDY_BUILD=$build
export GPU_TIDY_CACHE=${GPU_TIDY_CACHE:-$HOME/.cache/gpu-tidy}

step() { echo "== $*" >&2; }

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}

# llvm_packages VERSION: one a line. Clang's CMake package insists on all of its
# programs, clang-format included.
llvm_packages() {
  printf '%s\n' {clang,clang-format,clang-tidy,clangd,lld}-"$1" {libclang-,libclang-cpp,llvm-}"$1"-dev
}

# need_debian PACKAGE...
need_debian() {
  if ! command -v apt-get >/dev/null; then
    echo "dev: this is not Debian; assuming the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  step "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  # Another vendor's unreachable repository must not stop the installation.
  quietly "${as_root[@]}" apt-get update || true
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# need_conda NAME ARGUMENT...: makes $GPU_TIDY_CACHE/NAME from conda-forge.
# Without micromamba, whatever needs that folder is skipped.
need_conda() {
  local prefix=$GPU_TIDY_CACHE/$1
  shift
  [[ $(cat "$prefix/.packages" 2>/dev/null) != "$*" ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "dev: micromamba is not on the PATH, so this is not installed: $*" >&2
    [[ -z ${CI:-} ]]
    return
  fi
  step "Installing $* in $prefix"
  quietly micromamba create -y -p "$prefix" --override-channels -c conda-forge "$@"
  echo "$*" >"$prefix/.packages"
}
