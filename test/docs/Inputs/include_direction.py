"""Prints each #include under checks/ that points up or sideways. Usage: include_direction.py PROJECT"""

import re
import sys
from pathlib import Path

# From the bottom. "" is the top of checks/; above it stands one folder for each check.
LAYERS = [
    "support",
    "libraries",
    "analysis/facts",
    "analysis/source",
    "analysis/program",
    "analysis/calls",
    "analysis/build",
    "analysis/kernels",
    "analysis/memory",
    "analysis",
    "analysis/indices/arithmetic",
    "analysis/indices/state",
    "analysis/indices/language",
    "analysis/indices/models",
    "analysis/indices",
    "analysis/bugs",
    "analysis/across",
    "analysis/lambdas",
    "fixes",
    "",
]


def folder_of(file):
    folders = [str(each) for each in file.parents[:-1]]
    return next((each for each in folders if each in LAYERS), folders[-1] if folders else "")


def height(folder):
    # The language core and the models know only each other's interfaces.
    if folder == "analysis/indices/models":
        return height("analysis/indices/language")
    return LAYERS.index(folder) if folder in LAYERS else len(LAYERS)


checks = Path(sys.argv[1], "checks")
for file in sorted([*checks.rglob("*.h"), *checks.rglob("*.cpp")]):
    own = folder_of(file.relative_to(checks))
    for top, included in re.findall(r'#include "(checks|tool)/(.*)"', file.read_text()):
        other = folder_of(Path(included))
        if top == "tool" or (other != own and height(other) >= height(own)):
            print(f"{file}: includes {top}/{included}")
