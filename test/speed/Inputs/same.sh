#!/usr/bin/env bash
# same.sh ARGUMENT...: prints how gpu-tidy parsed each file, sorted, and then the
# findings. Fails unless a run that reuses nothing prints the same findings.
set -u
# Each test has several programs in one folder.
set -- --whole-program=false "$@"
gpu-tidy --verbose --cache-dir=cache "$@" >fast.out 2>fast.err
fast=$?
gpu-tidy --no-cache "$@" >plain.out 2>plain.err
plain=$?
sed -n 's/^\[[0-9/]*\] //p' fast.err | LC_ALL=C sort
grep -E ': (warning|error): ' fast.out
diff fast.out plain.out >&2 && ((fast == plain))
