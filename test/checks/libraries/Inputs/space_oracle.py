"""space_oracle.py SOURCE CPU_FLAGS... --gpu GPU_FLAGS...: compares gpu-tidy's reading of each spelling with Clang's.

Writes SOURCE, where both sides read a View of each spelling. In the GPU build, assertions fail for the reads that
Kokkos forbids. gpu-tidy must report exactly those there, and in the CPU build all but the unsure ones.
"""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
READS = {
    "host": ("Cpu", "int {name}({type} v) {{ return v(0); }}"),
    "device": ("Gpu", "void {name}({type} v) {{ Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) {{ keep(v(i)); }}); }}"),
}


def lines_with(message, command):
    output = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
    if errors := [each for each in output.splitlines() if "error: " in each and not re.search(message, each)]:
        sys.exit("\n".join(errors))
    return {int(line) for line in re.findall(rf"\.cpp:(\d+):\d+: .*{message}", output)}


def main(source, *flags):
    cpu = [*flags[: flags.index("--gpu")], f"-I{HERE}"]
    gpu = [*flags[flags.index("--gpu") + 1 :], *cpu]
    spellings = [each for each in (HERE / "spellings.txt").read_text().splitlines() if not each.startswith("#")]
    cases = [(spelling, side) for spelling in spellings for side in READS]
    lines = ['#include "spellings.h"']
    for index, (spelling, side) in enumerate(cases):
        space, read = READS[side]
        reaches = f"Kokkos::SpaceAccessibility<{space}, {spelling.lstrip('?')}::memory_space>::accessible"
        code = read.format(name=f"read{index}", type=spelling.lstrip("?"))
        lines.append(f'{code} static_assert(!ASK || {reaches}, "out of reach");')
    Path(source).write_text("\n".join(lines) + "\n")

    forbidden = lines_with(
        "out of reach", ["clang++", "-fsyntax-only", "-w", "-ferror-limit=0", "-DASK=1", *gpu, source]
    )
    audit = ["gpu-tidy", "--checks=-*,gpu-host-memory", "--all-branches=false", source, "--", "-DASK=0"]
    faults = [] if len(forbidden) > len(spellings) / 2 else ["Kokkos did not parse as a GPU build"]
    for build, build_flags in ("CPU", cpu), ("GPU", gpu):
        found = lines_with(r"\[gpu-host-memory\]", audit + build_flags)
        for line, (spelling, side) in enumerate(cases, 2):
            if line in found - forbidden:
                faults.append(f"{build} parse: false alarm on the {side} for {spelling}")
            elif line in forbidden - found and not (build == "CPU" and spelling.startswith("?")):
                faults.append(f"{build} parse: missed on the {side} for {spelling}")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
