# shellcheck shell=bash
# An editor, the hook, the packages, the man page, and the second LLVM.
debian+=(neovim pre-commit python3-{pip,wheel,yaml} bubblewrap curl dpkg-dev file man-db llvm-19-tools)
mapfile -t -O "${#debian[@]}" debian < <(llvm_packages 19)
need_conda actionlint --no-deps actionlint
# The C library of RHEL 7 and the C++ headers of RHEL 8, for the archive to run among.
need_conda old-linux --no-deps sysroot_linux-64=2.17 kernel-headers_linux-64=3.10 libstdcxx-devel_linux-64=8.5
