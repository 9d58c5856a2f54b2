#!/usr/bin/env bash
# ./dev package: write a .tar.gz and a .deb into build/
source "$(dirname "$0")/common.sh"

need_debian dpkg-dev file
"$root/scripts/build.sh" gpu-tidy gpu-clangd GpuTidy man
step "Packaging"
cd "$build"
rm -f gpu-tidy-*.tar.gz gpu-tidy_*.deb
quietly cpack
ls "$build"/gpu-tidy-*.tar.gz "$build"/gpu-tidy_*.deb
