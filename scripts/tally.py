"""Adds up the linters' and lit's results. Only what ran and passed counts as passed."""

import json
import sys
from collections import Counter
from pathlib import Path

FAILURES = ("FAIL", "XPASS", "UNRESOLVED", "TIMEOUT")


def main(linters: Path, tests: Path) -> None:
    counts = Counter(line.split()[0] for line in linters.read_text().splitlines())
    if tests.exists():
        counts.update(test["code"] for test in json.loads(tests.read_text())["tests"])
    else:
        counts["UNRESOLVED"] += 1  # lit could not start.
    passed = counts.pop("PASS", 0)
    failed = sum(counts.pop(code, 0) for code in FAILURES)
    limits = counts.pop("XFAIL", 0)
    if runs := counts.pop("RUN_SKIPPED", 0):
        print(f"{runs} device tests were analysed and compiled, but their runs were skipped: there is no GPU")
    print(f"{sum(counts.values())} skipped, {limits} known limits that fail as expected")
    print(f"{passed} passed, {failed} failed")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
