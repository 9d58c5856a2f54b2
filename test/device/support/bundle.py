"""Writes a folder that runs the device tests on a node with only Python and the CUDA toolkit."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

LIMIT_MIB = 50
SUPPORT = Path(__file__).resolve().parent
# A library may need another CUDA runtime than the node has.
CARRIED_FOR_PROGRAMS = ("libcudart", "libkokkos", "libmfem")


def shared_libraries(program: Path) -> list[Path]:
    listing = subprocess.run(["ldd", program], capture_output=True, text=True, check=True).stdout
    return [Path(path) for path in re.findall(r"(/.*) \(0x", listing)]


def copy_file_check(program: Path, into: Path) -> None:
    """With its loader and C library, because clusters run older systems than LLVM's packages need."""
    into.mkdir(parents=True)
    shutil.copy(program, into / "FileCheck")
    for library in shared_libraries(program):
        shutil.copy(library, into / ("loader" if library.name.startswith("ld-") else library.name))


def copy_libraries_of_programs(prepared: Path, into: Path) -> None:
    into.mkdir()
    for program in prepared.glob("*/*/after"):
        for library in shared_libraries(program):
            if library.name.startswith(CARRIED_FOR_PROGRAMS):
                shutil.copy(library, into / library.name)


def write(bundle: Path, build: Path) -> None:
    prepared = bundle / "prepared"
    analysis = subprocess.run([build / "test/lit", f"--param=device-bundle={prepared}", SUPPORT.parent], check=False)
    if analysis.returncode:
        sys.exit("error: no bundle was written, because a test failed")
    if not prepared.exists():
        sys.exit("error: no bundle was written, because no test could be analysed")

    unwanted = shutil.ignore_patterns("__pycache__", "lit.local.cfg")
    shutil.copytree(SUPPORT.parent, bundle / "tests", ignore=unwanted)
    (bundle / "tests/support/bundle.cfg.py").rename(bundle / "tests/lit.cfg.py")
    (bundle / "tests/support/run").rename(bundle / "run")
    lit_package, file_check = (build / "test/device/tools.txt").read_text().splitlines()
    shutil.copytree(lit_package, bundle / "tools/lit", ignore=unwanted)
    copy_file_check(Path(file_check), bundle / "tools/file-check")
    copy_libraries_of_programs(prepared, bundle / "lib")


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev device-bundle", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    options = parser.parse_args()

    folder: Path = options.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        sys.exit(f"error: {folder} exists and is not an empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        bundle = Path(scratch)
        write(bundle, options.build)
        size = sum(file.stat().st_size for file in bundle.rglob("*")) / 2**20
        if size > LIMIT_MIB:
            sys.exit(f"error: the bundle would take {size:.0f} MiB, over its limit of {LIMIT_MIB}: leave a library out")
        for entry in bundle.iterdir():
            shutil.move(entry, folder)
    print(f"Wrote {size:.0f} MiB. Copy {folder} to a node with a GPU, and start its 'run' there.")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"error: {error}")
