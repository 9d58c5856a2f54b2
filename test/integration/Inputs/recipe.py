"""Prints the first code block under a heading of docs/integration.md, so that tests run what users read."""

import re
import sys
from pathlib import Path

heading, llvm = sys.argv[1:]
page = (Path(__file__).parents[3] / "docs/integration.md").read_text()
block = re.search(rf"^#+ {re.escape(heading)}\n.*?^```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL)[1]
print(block.replace("-22", f"-{llvm}"), end="")
