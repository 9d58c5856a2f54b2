"""The lit format of the device tests: which steps each machine takes, and what a bundle keeps of them."""

from __future__ import annotations

import os
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import lit.formats
import lit.Test
import lit.TestRunner
from builds import INPUTS, PlainCuda, WithLibrary
from gpu import Gpu
from steps import Steps, Tools

RUN_SKIPPED = lit.Test.ResultCode("RUN_SKIPPED", "GPU Run Skipped", False)
BUNDLED = lit.Test.ResultCode("BUNDLED", "Bundled", False)
LIBRARIES = ["kokkos", "mfem"]


@dataclass
class DeviceTest(lit.formats.FileBasedTest):
    tools: Tools
    toolkit: Path
    gpu: Gpu | None
    libraries: dict[str, WithLibrary] = field(default_factory=dict)
    save_to: Path | None = None
    """While bundling: where the analysed sources go, and the programs that link a library."""
    load_from: Path | None = None
    """In a bundle: that same folder."""

    def install(self, config):
        config.test_format = self
        if self.gpu and self.gpu.reads_host_memory:
            config.available_features.add("pageable-memory-access")
        # lit clears the environment, but a batch system assigns GPUs through it.
        config.environment.update(
            {name: text for name, text in os.environ.items() if name.startswith(("CUDA", "NVCC_"))}
        )

    def execute(self, test, lit_config):
        source = Path(test.getSourcePath())
        name = Path(source.parent.name, source.stem)
        library = source.parent.name if source.parent.name in LIBRARIES else None
        if missing := self.missing_for(source, name, library):
            return lit.Test.Result(lit.Test.UNSUPPORTED, f"needs {missing}")

        folder = self.save_to / name if self.save_to else Path(lit.TestRunner.getTempPaths(test)[1] + ".tmp")
        self.fill(folder, source, name)
        text = source.read_text(encoding="utf-8")
        other = re.search(r"^// OTHER-FILE: (\S+)", text, re.MULTILINE)
        flags = tuple(re.findall(r"^// NVCC-FLAG: (\S+)", text, re.MULTILINE))
        plain = PlainCuda(self.toolkit, self.gpu and self.gpu.architecture, other and INPUTS / other[1], flags)
        steps = Steps(
            test=source,
            folder=folder,
            tools=self.tools,
            build=self.libraries.get(library) if library else plain,
            compiles=bool(library) or not self.save_to,
            runs=bool(self.gpu),
        )
        substitutions = [(re.escape(f"%{{{step}}}"), as_replacement(text)) for step, text in steps.commands().items()]
        result = lit.TestRunner.executeShTest(test, lit_config, False, substitutions, steps.preamble())

        if result.code == lit.Test.PASS and self.save_to:
            if library:
                shutil.rmtree(folder / "build")
            # Only the analysis reads these, and a checkout within a bundle would keep git from taking it whole.
            for checkout in folder.glob("*-files"):
                shutil.rmtree(checkout)
            result.code = BUNDLED
        elif result.code == lit.Test.PASS and not self.gpu:
            result.code = RUN_SKIPPED
        return result

    def missing_for(self, source, name, library):
        if self.load_from and not (self.load_from / name).exists():
            return "a bundle that holds it"
        if library and not self.load_from and library not in self.libraries:
            return f"{library} with CUDA: set GPU_TIDY_{library.upper()}_ROOT in CMake"
        needs_sanitizer = re.search(r"-(sanitizer|racecheck)}", source.read_text(encoding="utf-8"))
        if self.gpu and needs_sanitizer and not self.tools.sanitizer:
            return "compute-sanitizer"
        return None

    def fill(self, folder, source, name):
        if folder.exists():
            shutil.rmtree(folder)
        if self.load_from:
            shutil.copytree(self.load_from / name, folder)
            return
        folder.mkdir(parents=True)
        for program in ("before", "after"):
            shutil.copyfile(source, folder / f"{program}{source.suffix}")


def as_replacement(text):
    return text.replace("\\", "\\\\").replace("%", "%%")
