#!/usr/bin/env bash
# old-linux.sh HOME COMMAND...: runs it as an ordinary user, with no environment, in a root that has only
# glibc 2.17 and GCC 8's headers, laid out as on RHEL. HOME is /home/user there, and the current folder.
set -euo pipefail
conda=x86_64-conda-linux-gnu
old=$GPU_TIDY_CACHE/old-linux/$conda
root=(--ro-bind "$old/sysroot/lib64" /lib64 --ro-bind "$old/sysroot/usr/bin" /usr/bin)
for header in "$old"/sysroot/usr/include/*; do
  root+=(--ro-bind "$header" "/usr/include/${header##*/}")
done
for header in "$old"/include/c++/8.5.0/*; do
  name=${header##*/}
  root+=(--ro-bind "$header" "/usr/include/c++/8/${name/$conda/x86_64-redhat-linux}")
done
# Clang knows a GCC by its crtbegin.o. Clusters look users up in a directory.
exec bwrap --unshare-user --uid 1000 --gid 1000 --clearenv "${root[@]}" \
  --ro-bind-data 3 /usr/lib/gcc/x86_64-redhat-linux/8/crtbegin.o --ro-bind-data 4 /etc/nsswitch.conf \
  --ro-bind /proc /proc --dev /dev --tmpfs /tmp --bind "$1" /home/user --chdir /home/user --remount-ro / \
  "${@:2}" 3<<<'' 4<<<'passwd: nis files'
