# shellcheck shell=bash
# What every job starts with: the project's folders, and ways to install.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
case ${GPU_TIDY_LLVM:-} in
  '' | 22) build=$root/build ;;
  19) build=$root/build/llvm-19 ;;
  *)
    echo "dev: GPU_TIDY_LLVM is '$GPU_TIDY_LLVM'; expected 22 or 19" >&2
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

# as_root COMMAND...
as_root() {
  if (($(id -u) == 0)); then "$@"; else sudo "$@"; fi
}

# missing_debian PACKAGE...: those that are not installed, one a line.
missing_debian() {
  local package
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || echo "$package"
  done
}

# update_apt: once. Another vendor's unreachable repository must not stop a job.
update_apt() {
  [[ -n ${GPU_TIDY_APT_UPDATED:-} ]] || quietly as_root apt-get update || true
  export GPU_TIDY_APT_UPDATED=1
}

# stop CAUSE: ends the job, and names the routes that need nothing of the system.
stop() {
  cat >&2 <<END
dev: $1
dev: without root, on any Linux, this builds with conda-forge's LLVM:
  micromamba create -y -p ~/gpu-tidy -c conda-forge clangdev=22 cxx-compiler cmake ninja
  micromamba run -p ~/gpu-tidy ./dev install ~/.local
dev: or run ./dev package on Debian 12, and unpack its archive here. See docs/install.md.
END
  exit 2
}

# need_debian PACKAGE...
need_debian() {
  if ! command -v apt-get >/dev/null; then
    echo "dev: this is not Debian; assuming the equivalents of: $*" >&2
    return
  fi
  local missing
  mapfile -t missing < <(missing_debian "$@")
  ((${#missing[@]})) || return 0
  as_root true 2>/dev/null || stop "only root can install what is missing: ${missing[*]}"
  step "Installing ${missing[*]}"
  update_apt
  quietly as_root env DEBIAN_FRONTEND=noninteractive \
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
