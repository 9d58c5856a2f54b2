"""Measures what the checks add to clangd's time from an edit to its diagnostics."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "support"))

from lsp import Editor

EDITS = 40


def cpu_seconds(editor: Editor) -> float:
    user, system = Path(f"/proc/{editor.server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def edit_seconds(build: Path, llvm: str, database: Path, file: Path) -> tuple[float, float]:
    """CPU time for one edit, in gpu-clangd and in clangd. The two take turns, so both meet the same load."""
    option = f"--compile-commands-dir={database}"
    ours_command, plain_command = [str(build / "bin/gpu-clangd"), option], [f"clangd-{llvm}", option]
    with Editor(ours_command, file) as ours, Editor(plain_command, file) as plain:
        for editor in (ours, plain):
            editor.await_idle()
        start = cpu_seconds(ours), cpu_seconds(plain)
        for _ in range(EDITS):
            for editor in (ours, plain):
                editor.edit(editor.text + "\n// typed")
        return (cpu_seconds(ours) - start[0]) / EDITS, (cpu_seconds(plain) - start[1]) / EDITS
