"""Measures what the checks add to clangd's time from an edit to its diagnostics."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "support"))

from lsp import Editor

EDITS = 20


def cpu_seconds(editor: Editor) -> float:
    user, system = Path(f"/proc/{editor.server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def edit_seconds(clangd: Path, database: Path, file: Path) -> tuple[float, float]:
    """CPU time for one edit, with the checks and without. The two servers take turns, so both meet the same load."""
    command = [str(clangd), f"--compile-commands-dir={database}"]
    with tempfile.TemporaryDirectory() as settings:
        Path(settings, "clangd").mkdir()
        Path(settings, "clangd/config.yaml").write_text("Diagnostics: {ClangTidy: {Remove: gpu-*}}\n")
        with Editor(command, file) as ours, Editor(["env", f"XDG_CONFIG_HOME={settings}", *command], file) as plain:
            for editor in (ours, plain):
                editor.await_idle()
            start = cpu_seconds(ours), cpu_seconds(plain)
            for _ in range(EDITS):
                for editor in (ours, plain):
                    editor.edit(editor.text + "\n// typed")
            return (cpu_seconds(ours) - start[0]) / EDITS, (cpu_seconds(plain) - start[1]) / EDITS


def edit_ratio(clangd: Path, database: Path, files: list[Path]) -> float:
    times = [edit_seconds(clangd, database, file) for file in files]
    return sum(ours for ours, _ in times) / sum(plain for _, plain in times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clangd", type=Path, help="an optimised gpu-clangd")
    parser.add_argument("database", type=Path, help="the folder with compile_commands.json")
    parser.add_argument("files", type=Path, nargs="+")
    given = parser.parse_args()
    for file in given.files:
        ours, plain = edit_seconds(given.clangd, given.database, file)
        print(f"{file}: {ours / plain:.3f}, {1000 * ours:.0f} ms against {1000 * plain:.0f} ms")


if __name__ == "__main__":
    main()
