"""Measures the speed of gpu-tidy, and its recall. docs/speed.md and docs/accuracy.md give the methods."""

import argparse
import json
import os
import shlex
import statistics
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "support"))

from editor import edit_seconds
from libraries import INPUTS, LIBRARIES
from projects import FILES_PER_CHAIN, STYLES, write_chains, write_long_method, write_project
from recall import print_recall
from runs import Programs, Run

STAND_IN = {"kokkos": ["-std=c++17", "-isystem", str(INPUTS.resolve() / "stand-in")]}
TRIVIAL_CHECK = "misc-unused-alias-decls"
SAMPLES = 3


def show(name: str, figure: str, detail: str) -> None:
    print(f"{name:<28}{figure:>16}   {detail}", flush=True)


def sample_of(database: Path) -> list[dict[str, str]]:
    """Entries spread evenly over the database."""
    entries = json.loads((database / "compile_commands.json").read_text())
    return [entries[(2 * part + 1) * len(entries) // (2 * SAMPLES)] for part in range(SAMPLES)]


def with_one_change(database: Path, entry: dict[str, str], folder: Path) -> Path:
    """An unused macro misses the cache as an edit does, and leaves the sources alone."""
    entries = json.loads((database / "compile_commands.json").read_text())
    changed = entries[entries.index(entry)]
    changed["arguments"] = [*(changed.get("arguments") or shlex.split(changed.pop("command"))), "-DGPU_TIDY_EDITED"]
    folder.mkdir()
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    return folder


def audit(programs: Programs, database: Path, scratch: Path) -> None:
    # From a copy, so that all runs agree on where the project's root is.
    copy = scratch / "database"
    copy.mkdir()
    (copy / "compile_commands.json").write_bytes((database / "compile_commands.json").read_bytes())
    cache = scratch / "cache"
    same_work = programs.gpu_tidy(copy, scratch / "own-branches", "--all-branches=false")
    stock = programs.run_clang_tidy(copy)
    cold = programs.gpu_tidy(copy, cache)
    warm = min((programs.gpu_tidy(copy, cache) for _ in range(SAMPLES)), key=lambda run: run.seconds)
    # clang-tidy sees one configuration of one file at a time.
    alone = programs.gpu_tidy(copy, scratch / "own-branches", "--all-branches=false", "--whole-program=false")
    if different := (alone.findings ^ stock.findings) | (cold.findings ^ warm.findings):
        sys.exit("the findings differ:\n" + "\n".join(sorted(different)))
    show("findings", f"{len(alone.findings)}, equal", f"{len(cold.findings)} by default; -j {programs.jobs}")
    for name, run in (("cold, the same work", same_work), ("cold, default settings", cold), ("nothing changed", warm)):
        show(name, f"{stock.seconds / run.seconds:.1f}x faster", f"{run.seconds:.2f} s against {stock.seconds:.1f} s")
    show("memory per worker", f"{cold.peak_mib:.0f} MiB", f"against {stock.peak_mib:.0f} MiB")

    ours = theirs = 0.0
    for number, entry in enumerate(sample_of(copy)):
        ours += programs.gpu_tidy(with_one_change(copy, entry, scratch / f"edit{number}"), cache).seconds
        file = str(Path(entry["directory"], entry["file"]))
        theirs += programs.clang_tidy(copy, file, "-checks=-*,gpu-*").seconds
    show("one file edited", f"{ours / theirs:.2f} of the time", f"{ours:.1f} s against {theirs:.1f} s, {SAMPLES} files")


def costs(programs: Programs, database: Path, scratch: Path) -> None:
    """All at once, so that the machine's drift falls on each alike."""
    without = {
        "nothing": [],
        "following across files": ["--whole-program=false"],
        "races and barriers": ["--checks=-gpu-data-race,-gpu-barrier"],
        "the timeline": ["--checks=-gpu-stale-mirror,-gpu-missing-sync,-gpu-use-after-free"],
    }
    alone = replace(programs, jobs=1)
    with ThreadPoolExecutor(len(without)) as pool:
        whole, *others = pool.map(lambda name: alone.gpu_tidy(database, scratch / name, *without[name]), without)
    for name, run in zip(list(without)[1:], others, strict=True):
        detail = f"{whole.cpu_seconds:.1f} CPU s against {run.cpu_seconds:.1f} s without"
        show(name, f"{100 * (whole.cpu_seconds / run.cpu_seconds - 1):+.1f}%", detail)


def plugin(programs: Programs, database: Path, scratch: Path) -> None:
    """clang-tidy's own profile splits one process's time, which two runs' noise would swamp."""
    total = 0.0
    for entry in sample_of(database):
        options = [f"-checks=-*,gpu-*,{TRIVIAL_CHECK}", "-enable-check-profile", f"-store-check-profile={scratch}"]
        total += programs.clang_tidy(database, str(Path(entry["directory"], entry["file"])), *options).seconds
    profiles = [json.loads(path.read_text())["profile"] for path in scratch.glob("*.json")]
    ours = sum(time for each in profiles for key, time in each.items() if ".gpu-" in key and key.endswith(".wall"))
    show("the plugin's cost", f"{100 * ours / (total - ours):.1f}%", f"{ours:.2f} s of {total:.1f} s, {SAMPLES} files")


def editor(programs: Programs, database: Path, _: Path) -> None:
    files = [Path(entry["directory"], entry["file"]) for entry in sample_of(database)]
    times = [edit_seconds(programs.build, programs.llvm, database, file) for file in files]
    ours, plain = (statistics.mean(each) for each in zip(*times, strict=True))
    detail = f"{1000 * ours:.0f} ms against {1000 * plain:.0f} ms for an edit, {SAMPLES} files"
    show("the editor's cost", f"{100 * (ours / plain - 1):.1f}%", detail)


def scaling(programs: Programs, _: Path, scratch: Path) -> None:
    """On stand-in headers: the cost of real ones would hide any growth."""

    def seconds(name: str, write: Callable[[Path, int], Path], count: int) -> float:
        project = write(scratch / f"{name} {count}", count)
        return statistics.median(programs.gpu_tidy(project, project / f"cache{n}").seconds for n in range(SAMPLES))

    shapes: list[tuple[str, Callable[[Path, int], Path], int]] = [
        ("files", lambda at, count: write_project(at, STAND_IN, count, 10, with_extras=False), 20),
        ("methods", lambda at, count: write_project(at, STAND_IN, 1, count, with_extras=False), 300),
        ("kernels", lambda at, count: write_long_method(at, STAND_IN["kokkos"], count, 1), 100),
        ("members", lambda at, count: write_long_method(at, STAND_IN["kokkos"], 1, count), 200),
    ]
    for name, write, few in shapes:
        short, long = seconds(name, write, few), seconds(name, write, 10 * few)
        show(f"ten times the {name}", f"{long / short:.1f}x the time", f"{long:.2f} s against {short:.2f} s")


def linking(programs: Programs, _: Path, scratch: Path) -> None:
    """With every file in the cache, what is left is to read the facts and link them."""

    def warm(files: int) -> Run:
        project = write_chains(scratch / str(files), STAND_IN["kokkos"], files)
        runs = [programs.gpu_tidy(project, project / "cache") for _ in range(1 + SAMPLES)]
        if len(runs[-1].findings) != files // FILES_PER_CHAIN:
            sys.exit(f"{len(runs[-1].findings)} findings in {files // FILES_PER_CHAIN} chains of files")
        return min(runs[1:], key=lambda run: run.seconds)

    short, long = warm(1000), warm(10000)
    detail = f"{long.seconds:.2f} s against {short.seconds:.2f} s, in {long.peak_mib:.0f} MiB"
    show("linking ten times the files", f"{long.seconds / short.seconds:.1f}x the time", detail)


PARTS = {"audit": audit, "costs": costs, "plugin": plugin, "editor": editor, "scaling": scaling, "linking": linking}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (the default), or recall")
    parser.add_argument("-p", type=Path, dest="database", help="a build to audit in place of the generated project")
    parser.add_argument("-j", type=int, dest="jobs", default=len(os.sched_getaffinity(0)))
    parser.add_argument("--files", type=int, default=32, help="generated files per library")
    parser.add_argument("--libraries", nargs="+", choices=STYLES, default=list(STYLES))
    parser.add_argument("--seed", type=int, default=1, help="picks the slips that recall plants")
    parser.add_argument("--slips", type=int, default=5, help="the most slips of each kind")
    parser.add_argument("--llvm", default="22", help="the version of clang-tidy")
    parser.add_argument("--build", type=Path, required=True, help="gpu-tidy's own build folder")
    given = parser.parse_args()
    if unknown := set(given.parts) - {*PARTS, "recall"}:
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    if given.database and not (given.database / "compile_commands.json").is_file():
        parser.error(f"{given.database} has no compile_commands.json")

    programs = Programs(given.build.resolve(), given.jobs, given.llvm)
    with tempfile.TemporaryDirectory() as folder:
        flags = {each.name: each.flags for each in LIBRARIES if each.name in given.libraries}
        database = given.database or write_project(Path(folder, "project"), flags, given.files, kernels=8)
        for part in given.parts or PARTS:
            Path(folder, part).mkdir()
            if part == "recall":
                print_recall(programs, database.resolve(), Path(folder, part), given.seed, given.slips)
            else:
                PARTS[part](programs, database.resolve(), Path(folder, part))


if __name__ == "__main__":
    main()
