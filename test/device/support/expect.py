"""Runs a command, prints its output and how it ended, and fails unless it ended as expected."""

import argparse
import resource
import signal
import subprocess
import sys


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time-limit", type=float, metavar="SECONDS")
    parser.add_argument("ending", choices=["0", "1", "failure"], help="an exit status, or anything but 0")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()

    # Many of these programs are meant to crash.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        done = subprocess.run(
            options.command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=options.time_limit,
            check=False,
        )
    except subprocess.TimeoutExpired:
        sys.exit(f"still running after {options.time_limit:g} seconds")

    status = done.returncode
    report = done.stdout + (f"killed by {signal.Signals(-status).name}" if status < 0 else f"exit status {status}")
    print(report)
    if not (status != 0 if options.ending == "failure" else status == int(options.ending)):
        sys.exit(f"{report}\nexpected: {options.ending}")


if __name__ == "__main__":
    main()
