#!/usr/bin/env bash
# Prints the project's version. Its release is tagged with a "v" before it.
sed -n 's/^project(GpuTidy VERSION \([0-9.]*\) .*/\1/p' "$(dirname "$0")/../../CMakeLists.txt"
