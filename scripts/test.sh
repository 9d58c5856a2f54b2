#!/usr/bin/env bash
# ./dev test [PATH...]: run the linters and all tests, or only the tests named
source "$(dirname "$0")/common.sh"
source "$root/scripts/llvm.sh"

# Each file there adds to `debian`, and calls need_conda for what Debian lacks.
debian=()
for needs in "$root"/scripts/needs/*.sh; do
  # shellcheck source=/dev/null
  source "$needs"
done
need_debian "${debian[@]}"
"$root/scripts/build.sh" all fuzzer standalone

: >"$build/lint.txt"
rm -f "$build/tests.json"
status=0
(($#)) || "$root/scripts/lint.sh" || status=1
step "Running the tests"
"$build/test/lit" --output "$build/tests.json" "$@" || status=1
python3 "$root/scripts/tally.py" "$build/lint.txt" "$build/tests.json"
exit $status
