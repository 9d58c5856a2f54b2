"""What each %{step} of a device test stands for. docs/device-tests.md describes them."""

from __future__ import annotations

import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from builds import PlainCuda, WithLibrary

SECONDS_PER_RUN = 60
EXPECT = [sys.executable, str(Path(__file__).with_name("expect.py"))]
NOTHING = ":"


@dataclass(frozen=True)
class Tools:
    """A step leaves out the work of any tool that is None here."""

    file_check: list[str]
    gpu_tidy: str | None
    sanitizer: str | None


@dataclass(frozen=True)
class Steps:
    test: Path
    folder: Path
    """Holds the programs' sources, which both start as copies of the test."""
    tools: Tools
    build: PlainCuda | WithLibrary | None
    """None if the programs are built already."""
    compiles: bool
    runs: bool

    def commands(self) -> dict[str, str]:
        sanitizer = [self.tools.sanitizer or "", "--error-exitcode=1"]
        racecheck = [*sanitizer, "--tool=racecheck"]
        return {
            "flagged": self.flagged(),
            "rejected": self.rejected(),
            "fails": self.fails([]),
            "fails-sanitizer": self.fails(sanitizer),
            "fails-racecheck": self.fails(racecheck, "RACECHECK"),
            "fix": in_turn(self.analyse("0", "after", "--fix")),
            "fix-notes": in_turn(self.analyse("0", "after", "--fix-notes")),
            "remedy": self.remedy(),
            "silent": in_turn(self.analyse("0", "after")),
            "works": self.works([]),
            "works-sanitizer": self.works(sanitizer),
            # Its exit status need not show the hazards that it calls warnings.
            "works-racecheck": self.works(racecheck, "RACECHECK SUMMARY: 0 hazards"),
        }

    def preamble(self) -> list[str]:
        command = self.build.configure(self.folder) if self.build else []
        return [self.command(command)] if command else []

    def flagged(self) -> str:
        analysis = self.analyse("1", "before")
        # The source lines that a finding quotes may hold the very text to look for.
        diagnostics = f"{analysis} | grep -E ':[0-9]+:[0-9]+: '"
        return in_turn(analysis and self.checked(diagnostics, "FINDING", "--implicit-check-not=warning:"))

    def rejected(self) -> str:
        compilation = self.compile("failure", "before")
        return in_turn(compilation and self.checked(compilation, "BEFORE"))

    def fails(self, launcher: list[str], prefix: str = "BEFORE") -> str:
        run = self.run("failure", launcher, "before")
        return in_turn(self.compile("0", "before"), run and self.checked(run, prefix, "--dump-input=always"))

    def remedy(self) -> str:
        after = shlex.quote(str(self.folder / f"after{self.test.suffix}"))
        define = f"echo '#define REMEDY' > {after} && cat {shlex.quote(str(self.test))} >> {after}"
        analysis = self.analyse("0", "after")
        return in_turn(analysis and define, analysis)

    def works(self, launcher: list[str], line: str = "^right result") -> str:
        run = self.run("0", launcher, "after")
        return in_turn(self.compile("0", "after"), run and f"{run} | grep {shlex.quote(line)}")

    def analyse(self, ending: str, program: str, *options: str) -> str:
        if not (self.tools.gpu_tidy and self.build):
            return ""
        tidy = [self.tools.gpu_tidy, "--no-cache", *options, *self.build.analysis(self.folder, program)]
        gather = self.build.gather(self.folder, program)
        analysis = self.command([*EXPECT, ending, *tidy])
        if options and not gather:
            # A fix is tried with every file of the checkout that may include the edited one.
            gather = shlex.join(["git", "init", "-q", str(self.folder)])
            analysis += " && " + shlex.join(["rm", "-rf", str(self.folder / ".git")])
        return f"{gather} && {analysis}" if gather else analysis

    def compile(self, ending: str, program: str) -> str:
        if not (self.compiles and self.build):
            return ""
        return self.command([*EXPECT, ending, *self.build.compile(self.folder, program)])

    def run(self, ending: str, launcher: list[str], program: str) -> str:
        if not self.runs:
            return ""
        return shlex.join([*EXPECT, f"--time-limit={SECONDS_PER_RUN}", ending, *launcher, str(self.folder / program)])

    def command(self, words: list[str]) -> str:
        variables = self.build.environment() if self.build else {}
        return shlex.join(["env", *(f"{name}={value}" for name, value in variables.items()), *words])

    def checked(self, command: str, prefix: str, *options: str) -> str:
        check = [*self.tools.file_check, f"--check-prefix={prefix}", *options, str(self.test)]
        return f"{command} | {shlex.join(check)}"


def in_turn(*commands: str) -> str:
    return " && ".join(filter(None, commands)) or NOTHING
