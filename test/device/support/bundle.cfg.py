"""A bundle's lit.cfg.py. Its `run` script gives the parameters."""

import os
import shutil
from pathlib import Path

from device_test import DeviceTest
from steps import Tools

bundle = Path(__file__).parent.parent
file_check = bundle / "tools/file-check"

config.name = "gpu-tidy-device"
config.suffixes = [".cpp", ".cu"]
config.excludes = ["Inputs", "support"]
config.test_exec_root = lit_config.params["scratch"]
search = [str(bundle / "lib"), os.environ.get("LD_LIBRARY_PATH")]
config.environment["LD_LIBRARY_PATH"] = os.pathsep.join(filter(None, search))

DeviceTest(
    tools=Tools(
        file_check=[str(file_check / "loader"), "--library-path", str(file_check), str(file_check / "FileCheck")],
        gpu_tidy=None,
        sanitizer=shutil.which("compute-sanitizer"),
    ),
    toolkit=lit_config.params["toolkit"],
    gpu=lit_config.params["gpu"],
    load_from=bundle / "prepared",
).install(config)
