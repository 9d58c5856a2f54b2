"""Runs gpu-tidy and clang-tidy, and takes their time, memory and findings."""

import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

FINDING = re.compile(r"^(.+?):(\d+:\d+): (?:warning|error): (.*\[gpu-[a-z-]+)[^\]]*\]$", re.MULTILINE)


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mib: float
    """Of the largest single process."""
    output: str
    cpu_seconds: float
    """Of all its processes."""

    @property
    def findings(self) -> set[str]:
        return {f"{os.path.realpath(file)}:{place}: {text}]" for file, place, text in FINDING.findall(self.output)}


def measure(*command: object) -> Run:
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        run = Run(seconds, usage.ru_maxrss / 1024, output.read(), usage.ru_utime + usage.ru_stime)
    if process.returncode not in (0, 1):
        sys.exit(f"{command[0]} ended with status {process.returncode}:\n{run.output[-2000:]}")
    return run


@dataclass(frozen=True)
class Programs:
    build: Path
    jobs: int
    llvm: str

    def gpu_tidy(self, database: Path, cache: Path, *options: str) -> Run:
        command = [self.build / "bin/gpu-tidy", "-p", database, "-j", self.jobs, "--cache-dir", cache, "--quiet"]
        return measure(*command, *options)

    def plugin_options(self, database: Path) -> list[str]:
        load = f"-load={self.build}/lib/libGpuTidy.so"
        return [f"-p={database}", load, "-quiet", "-header-filter=.*", "-extra-arg=-U__clang_analyzer__"]

    def run_clang_tidy(self, database: Path) -> Run:
        driver = [f"run-clang-tidy-{self.llvm}", f"-clang-tidy-binary=clang-tidy-{self.llvm}", f"-j={self.jobs}"]
        return measure(*driver, *self.plugin_options(database), "-checks=-*,gpu-*")

    def clang_tidy(self, database: Path, file: str, *options: str) -> Run:
        return measure(f"clang-tidy-{self.llvm}", *self.plugin_options(database), *options, file)
