"""Fails unless nvcc rejects exactly those namespaces of a test that expect a finding.

nvcc stops at the first of its stages that fails, so each round drops the namespaces that it blames, until it
accepts the rest.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

SHAPE = re.compile(r"^namespace (\w+) \{$.*?^\} // namespace$", re.MULTILINE | re.DOTALL)


def blamed_shapes(output, source, text):
    """Errors in the generated code name the namespace; the others give a line."""
    errors = "\n".join(re.findall(r"^.*(?:error|required from|^ +\d+ \| typedef).*$", output, re.MULTILINE))
    lines = {int(line) for line in re.findall(rf"{re.escape(source.name)}[(:](\d+)", errors)}
    blamed = set()
    for shape in SHAPE.finditer(text):
        first = text.count("\n", 0, shape.start()) + 1
        if re.search(rf"\b{shape[1]}::", errors) or lines & set(range(first, first + shape[0].count("\n"))):
            blamed.add(shape[1])
    return blamed


def without(text, names):
    return SHAPE.sub(lambda shape: "" if shape[1] in names else shape[0], text)


def rejected_shapes(nvcc, source, text):
    rejected = set()
    while True:
        source.write_text(text)
        command = [nvcc, "-std=c++17", "--extended-lambda", "-w", "-c", source, "-o", source.with_suffix(".o")]
        result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if result.returncode == 0:
            return rejected
        blamed = blamed_shapes(result.stdout, source, text)
        if not blamed:
            sys.exit(f"{result.stdout}nvcc fails, and blames no namespace")
        rejected |= blamed
        text = without(text, blamed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", type=Path)
    parser.add_argument("--nvcc", required=True)
    parser.add_argument("--scratch", type=Path, required=True, help="a .cu file to write")
    parser.add_argument("--prefixes", nargs="+", required=True, help="of the lines that expect a finding")
    args = parser.parse_args()

    text = args.test.read_text()
    expected = {shape[1] for shape in SHAPE.finditer(text) if any(f"// {each}:" in shape[0] for each in args.prefixes)}
    rejected = rejected_shapes(args.nvcc, args.scratch, text)
    if rejected != expected or not rejected:
        sys.exit(f"nvcc accepts {sorted(expected - rejected)} and rejects {sorted(rejected - expected)}")


if __name__ == "__main__":
    main()
