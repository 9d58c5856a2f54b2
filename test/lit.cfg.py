"""The test suite's settings. docs/testing.md lists the substitutions."""

import os
import sys
from pathlib import Path
from shlex import quote

tests = Path(config.project_dir, "test")
build = Path(config.build_dir)
sys.path.insert(0, str(tests / "support"))

from gpu_tidy_lit import LibraryTest, need
from libraries import CACHE, LIBRARIES

config.name = "gpu-tidy"
config.test_format = LibraryTest(build / "test/pch", Path(config.llvm_tools_dir, "clang++"))
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")
config.suffixes = [".cpp", ".cu", ".hip", ".test"]
config.excludes = ["Inputs", "support"]

plugin = build / "lib/libGpuTidy.so"
programs = Path(lit_config.params.get("programs", build / "bin")).absolute()
# conda-forge keeps FileCheck and its kin apart from the other tools.
test_tools = str(Path(config.llvm_tools_dir).parent / "libexec/llvm")
config.environment["PATH"] = os.pathsep.join([str(programs), config.llvm_tools_dir, test_tools, os.environ["PATH"]])
config.environment["GPU_TIDY_PLUGIN"] = str(plugin)
config.environment["GPU_TIDY_CACHE"] = str(CACHE)
config.environment["HOME"] = str(build / "test/home")
Path(config.environment["HOME"]).mkdir(parents=True, exist_ok=True)
config.available_features.add(f"llvm-{config.llvm_major}")

check = f"{quote(sys.executable)} {quote(str(tests / 'support/check.py'))} --scratch=%t.fixed"
# A name comes before any other that it starts with.
config.substitutions += [
    ("%check-no-fix", f"{check} --mode=no-fix"),
    ("%check-fix", f"{check} --mode=fix"),
    ("%check", check),
    ("%gpu-tidy", quote(str(programs / "gpu-tidy"))),
    ("%tidy", "clang-tidy --quiet --load=%plugin '--checks=-*,gpu-*' --extra-arg=-U__clang_analyzer__"),
    ("%plugin", quote(str(plugin))),
    ("%python", quote(sys.executable)),
    ("%project", quote(config.project_dir)),
    ("%build", quote(config.build_dir)),
    ("%frameworks", f"-std=c++17 -isystem {quote(str(tests / 'Inputs/frameworks'))}"),
    ("%stand-in", f"-std=c++17 -isystem {quote(str(tests / 'Inputs/stand-in'))}"),
]

for library in LIBRARIES:
    need(config, lit_config, library.name, library.is_installed(), library.remedy, library.optional)
    config.substitutions += [
        (f"%{library.name}-pch", f"%{library.name} -include-pch {quote(str(config.test_format.pch_of(library)))}"),
        (f"%{library.name}", " ".join(map(quote, library.flags))),
    ]
