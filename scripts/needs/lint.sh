# shellcheck shell=bash
debian+=(clang-format-22 clang-tidy-22 shellcheck mypy)
need_conda ruff --no-deps ruff=0.16
