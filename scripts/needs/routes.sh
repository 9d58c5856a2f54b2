# shellcheck shell=bash
# An editor, the hook, the packages, the man page, and the second LLVM.
debian+=(neovim pre-commit python3-yaml dpkg-dev file man-db llvm-19-tools)
mapfile -t -O "${#debian[@]}" debian < <(llvm_packages 19)
need_conda actionlint --no-deps actionlint
