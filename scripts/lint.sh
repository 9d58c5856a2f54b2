#!/usr/bin/env bash
# ./dev lint [LINTER...]: run clang-format, clang-tidy, shellcheck, ruff and mypy
source "$(dirname "$0")/common.sh"
debian=()
source "$root/scripts/needs/lint.sh"
cd "$root"

need_debian "${debian[@]}"
ruff=$GPU_TIDY_CACHE/ruff/bin/ruff

lint_clang-format() {
  find checks tool test/fuzz docs/sample \( -name '*.cpp' -o -name '*.h' \) -exec clang-format-22 --dry-run -Werror {} +
}

lint_clang-tidy() {
  [[ -e $build/compile_commands.json ]] || scripts/build.sh
  quietly run-clang-tidy-22 -p "$build" -quiet -config-file .clang-tidy -warnings-as-errors '*' \
    -clang-tidy-binary clang-tidy-22
}

lint_shellcheck() {
  grep -rlZE '^#!.*\b(ba)?sh$|^# shellcheck shell=' --exclude='*.test' --exclude-dir=.git --exclude-dir='build*' . |
    xargs -0 shellcheck --external-sources --source-path=SCRIPTDIR:.
}

lint_ruff() {
  "$ruff" check --quiet && "$ruff" format --quiet --check
}

lint_mypy() {
  find . \( -path ./test -o -path './build*' \) -prune -o -name '*.py' -print0 |
    xargs -0r mypy --no-error-summary --cache-dir="$build/mypy"
}

(($#)) || set -- clang-format clang-tidy shellcheck ruff mypy
mkdir -p "$build"
for linter; do
  step "Linting with $linter"
  if [[ $linter == ruff && ! -x $ruff ]]; then
    echo "SKIPPED $linter"
  elif "lint_$linter" >&2; then
    echo "PASS $linter"
  else
    echo "FAIL $linter"
  fi
done | tee "$build/lint.txt"
! grep -q ^FAIL "$build/lint.txt"
