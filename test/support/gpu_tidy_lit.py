"""What tests need, and the test format that precompiles the libraries' headers."""

import fcntl
import os
import re
import subprocess
from pathlib import Path

import lit.formats
import lit.Test
from libraries import LIBRARIES


def need(config, lit_config, feature, found, remedy, optional=False):
    """Turns `feature` on if it was found. CI must skip nothing, so there its absence is an error."""
    if found:
        config.available_features.add(feature)
    elif os.environ.get("CI") and not optional:
        lit_config.fatal(f"{feature} is missing: {remedy}")
    else:
        lit_config.note(f"skipping the tests that need {feature}: {remedy}")


class LibraryTest(lit.formats.ShTest):
    """A shell test that is skipped if a library that it names is missing."""

    def __init__(self, pch_folder, compiler):
        super().__init__(execute_external=True)
        self.pch_folder = pch_folder
        self.compiler = compiler

    def pch_of(self, library):
        return self.pch_folder / f"{library.name}.pch"

    def execute(self, test, lit_config):
        script = "\n".join(re.findall(r"RUN:.*", Path(test.getSourcePath()).read_text(errors="replace")))
        named = [each for each in LIBRARIES if re.search(rf"%{each.name}\b", script)]
        for library in named:
            if library.name not in test.config.available_features:
                return lit.Test.Result(lit.Test.UNSUPPORTED, f"needs {library.name}: {library.remedy}")
        for library in named:
            if f"%{library.name}-pch" in script:
                self.precompile(library)
        return super().execute(test, lit_config)

    def precompile(self, library):
        """Builds the library's PCH on first use, and again when its inputs change."""
        pch = self.pch_of(library)
        source, depends = pch.with_suffix(".h"), pch.with_suffix(".d")
        self.pch_folder.mkdir(parents=True, exist_ok=True)
        with pch.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            text = f"// {library.flags}\n" + "".join(f"#include <{each}>\n" for each in library.headers)
            if pch.exists() and source.read_text() == text and is_newer(pch, [self.compiler, *inputs_in(depends)]):
                return
            source.write_text(text)
            # The driver cannot precompile CUDA or HIP, but the front end can.
            emit = ["-S", "-Xclang", "-emit-pch", "-Xclang", "-fpch-instantiate-templates", "-MD", "-MF", depends]
            subprocess.run([self.compiler, "-w", "-x", "c++", *library.flags, *emit, source, "-o", pch], check=True)


def inputs_in(depends):
    words = re.findall(r"(?:\\ |[^\s\\])+", depends.read_text())
    return [Path(word.replace("\\ ", " ")) for word in words[1:]]


def is_newer(file, inputs):
    # Packages keep their files' old modification times.
    return all(each.exists() and each.stat().st_ctime <= file.stat().st_ctime for each in inputs)
