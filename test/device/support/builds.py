"""The two ways to build and analyse a test's programs, which are named 'before' and 'after'."""

from __future__ import annotations

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

INPUTS = Path(__file__).parent.parent / "Inputs"
SOURCE_FLAGS = ["-std=c++17", f"-I{INPUTS}"]


@dataclass(frozen=True)
class PlainCuda:
    """Needs only the CUDA toolkit, so a bundle compiles it on the GPU's node."""

    toolkit: Path
    architecture: str | None
    other_file: Path | None = None
    """A second source of both programs."""
    nvcc_flags: tuple[str, ...] = ()

    def configure(self, folder: Path) -> list[str]:
        return []

    def analysis(self, folder: Path, program: str) -> list[str]:
        flags = ["--", *SOURCE_FLAGS, f"--cuda-path={self.toolkit}"]
        if self.other_file:
            return [str(folder / f"{program}-files"), *flags]
        return ["--whole-program=false", str(folder / f"{program}.cu"), *flags]

    def gather(self, folder: Path, program: str) -> str:
        """Makes a checkout of a program's two files, in which the other program has no part."""
        if not self.other_file:
            return ""
        own = folder / f"{program}-files"
        copy = ["cp", str(folder / f"{program}.cu"), str(self.other_file), str(own)]
        return f"{shlex.join(['git', 'init', '-q', str(own)])} && {shlex.join(copy)}"

    def compile(self, folder: Path, program: str) -> list[str]:
        target = [f"-arch={self.architecture}"] if self.architecture else []
        files = [str(folder / f"{program}.cu"), "-o", str(folder / program)]
        linking = ["-rdc=true", str(self.other_file)] if self.other_file else ["-nodlink"]
        flags = [*SOURCE_FLAGS, "--extended-lambda", *self.nvcc_flags]
        return [str(self.toolkit / "bin/nvcc"), *flags, *linking, *target, *files]

    def environment(self) -> dict[str, str]:
        return {}


@dataclass(frozen=True)
class WithLibrary:
    """A CMake project that links an installed library. gpu-tidy reads its compile commands."""

    name: str
    root: Path
    toolkit: Path

    def configure(self, folder: Path) -> list[str]:
        settings = [f"-DLIBRARY={self.name}", f"-DPROGRAMS={folder}", f"-DCMAKE_PREFIX_PATH={self.root}"]
        if self.name == "kokkos":
            settings.append(f"-DCMAKE_CXX_COMPILER={self.root}/bin/nvcc_wrapper")
        return ["cmake", "-S", str(INPUTS / "library"), "-B", str(folder / "build"), *settings]

    def analysis(self, folder: Path, program: str) -> list[str]:
        return ["--whole-program=false", "-p", str(folder / "build"), str(folder / f"{program}.cpp")]

    def gather(self, folder: Path, program: str) -> str:
        return ""

    def compile(self, folder: Path, program: str) -> list[str]:
        return ["cmake", "--build", str(folder / "build"), "--target", program]

    def environment(self) -> dict[str, str]:
        return {"PATH": f"{self.toolkit}/bin{os.pathsep}{os.environ['PATH']}", "CUDA_HOME": str(self.toolkit)}
