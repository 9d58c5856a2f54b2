"""Plants slips in a copy of a project, one at a time, and counts what an audit says of them."""

import json
import os
import random
import re
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from runs import Programs, Run
from slips import KINDS, Slip, planted, slips_in

REMARK = re.compile(r"^(.+?):(\d+):\d+: remark: (unjudged [^:]*)", re.MULTILINE)
INCOMPLETE = "not fully analysed"
OUTCOMES = ("reported", "unjudged", "silent")
TRIES_PER_SLIP = 4


def copy_of_project(database: Path, scratch: Path) -> list[Path]:
    """Writes a database for the copy into `scratch`, and gives its sources."""
    text = (database / "compile_commands.json").read_text(encoding="utf-8-sig")
    entries = json.loads(text)
    files = sorted({Path(os.path.normpath(Path(each["directory"], each["file"]))) for each in entries})
    common = Path(os.path.commonpath([each.parent for each in files]))
    root = next((each for each in (common, *common.parents) if (each / ".git").exists()), common)
    copy = scratch / "project"
    shutil.copytree(root, copy, symlinks=True, ignore=shutil.ignore_patterns(".git", "*.o", "*.a", "*.so"))
    (copy / ".git").mkdir()
    moved = re.compile(re.escape(str(root)) + r"(?![\w.-])")
    for each in entries:
        each["file"] = os.path.normpath(Path(each["directory"], each["file"]))
    text = moved.sub(lambda _: str(copy), json.dumps(entries, ensure_ascii=False))
    (scratch / "compile_commands.json").write_text(text, encoding="utf-8")
    return [copy / each.relative_to(root) for each in files if each.is_file()]


@dataclass
class Planter:
    programs: Programs
    database: Path

    def audit(self, file: Path) -> Run:
        options = ["--unjudged", "--allow-incomplete", str(file)]
        return self.programs.gpu_tidy(self.database, self.database / "cache", *options)

    def outcome(self, file: Path, slip: Slip) -> str | None:
        """None if the file does not compile, with the slip or without."""
        text = file.read_text(encoding="latin-1")
        before = self.audit(file)
        if INCOMPLETE in before.output:
            return None
        file.write_text(planted(text, slip), encoding="latin-1")
        after = self.audit(file)
        file.write_text(text, encoding="latin-1")
        if lines_of(after) - lines_of(before):
            return "reported"
        if INCOMPLETE in after.output:
            return None
        first, last = (text.count("\n", 0, offset) + 1 for offset in (slip.reach.start, slip.reach.stop))
        remarks = set(REMARK.findall(after.output))
        is_listed = any(Path(name).name == file.name and first <= int(line) <= last for name, line, _ in remarks)
        return "unjudged" if is_listed or remarks - set(REMARK.findall(before.output)) else "silent"


def lines_of(run: Run) -> set[str]:
    """A slip moves the columns of the findings on its line."""
    return {re.sub(r":\d+: ", ": ", each, count=1) for each in run.findings}


def print_recall(programs: Programs, database: Path, scratch: Path, seed: int, per_kind: int) -> None:
    found: dict[str, list[tuple[Path, Slip]]] = {kind: [] for kind in KINDS}
    for file in copy_of_project(database, scratch):
        for kind, slip in slips_in(file.read_text(encoding="latin-1")):
            found[kind].append((file, slip))

    planter = Planter(programs, scratch)
    total: Counter[str] = Counter()
    silent = []
    print(f"{'':<28}" + "".join(f"{each:>10}" for each in OUTCOMES))
    for kind, slips in found.items():
        random.Random(seed).shuffle(slips)
        counts: Counter[str] = Counter()
        for file, slip in slips[: TRIES_PER_SLIP * per_kind]:
            if counts.total() < per_kind and (outcome := planter.outcome(file, slip)):
                counts[outcome] += 1
                if outcome == "silent":
                    line = file.read_text(encoding="latin-1").count("\n", 0, slip.begin) + 1
                    silent.append(f"silent: {file.relative_to(scratch / 'project')}:{line}: {kind}")
        print(f"{kind:<28}" + "".join(f"{counts[each]:>10}" for each in OUTCOMES), flush=True)
        total += counts
    print(f"{'all':<28}" + "".join(f"{total[each]:>10}" for each in OUTCOMES), *silent, sep="\n")
