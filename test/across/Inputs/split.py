"""Writes a program whose pointers travel between files, or compares two audits of it.

Usage: split.py SEED CHAINS, or split.py --compare UNITY_REPORT SPLIT_REPORT
"""

import random
import re
import sys
from pathlib import Path

FILES = 5
SOURCES = {
    "host": ["new double[8]", "hostArray", "&hostArray[2]"],
    "device": ["room().data()", "room().data() + 1"],
}
# Each step declares something, defines it in any files, and gives a statement that hands `p` on to {next}.
STEPS = [
    ("void {n}(double *p);", ["void {n}(double *p) {{ {next} }}"], "{n}(p);"),
    ("inline void {n}(double *p) {{ {next} }}", [], "{n}(p);"),
    ("double *{n}(double *p);", ["double *{n}(double *p) {{ return p + 1; }}"], "p = {n}(p); {next}"),
    (
        "struct {n} {{ explicit {n}(double *p); void run(); double *held; }};",
        ["{n}::{n}(double *p) : held(p) {{}}", "void {n}::run() {{ double *p = held; {next} }}"],
        "{n}(p).run();",
    ),
    (
        "class {n} {{ double *held = nullptr; public: void set(double *p); double *get() const; }}; void run{n}({n} &);",
        [
            "void {n}::set(double *p) {{ held = p; }}",
            "double *{n}::get() const {{ return held; }}",
            "void run{n}({n} &box) {{ double *p = box.get(); {next} }}",
        ],
        "{n} box{n}; box{n}.set(p); run{n}(box{n});",
    ),
    (
        "struct {n} {{ int size; double *data; }}; void run{n}(const {n} &);",
        ["void run{n}(const {n} &span) {{ double *p = span.data; {next} }}"],
        "run{n}({n}{{8, p}});",
    ),
    (
        "extern double *{n}; void run{n}();",
        ["double *{n};", "void run{n}() {{ double *p = {n}; {next} }}"],
        "{n} = p; run{n}();",
    ),
    ("void {n}(double *p, double **out);", ["void {n}(double *p, double **out) {{ *out = p; }}"], "OUT"),
]
USES = {
    "device": "Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) {{ p[i] = 0; }}); // {verdict}",
    "host": "p[0] = 0; // {verdict}",
}


def write_chain(choose, number, header, files):
    memory, side = choose.choice(list(SOURCES)), choose.choice(list(USES))
    use = USES[side].format(verdict="right" if memory == side else "wrong")
    header.append(f"void use{number}(double *p);")
    choose.choice(files).append(f"void use{number}(double *p) {{\n  {use}\n}}")
    statement = f"use{number}(p);"
    for depth in range(choose.randrange(4)):
        declaration, definitions, call = choose.choice(STEPS)
        words = {"n": f"Step{number}x{depth}", "next": statement}
        header.append(declaration.format(**words))
        for each in definitions:
            choose.choice(files).append(each.format(**words))
        if call == "OUT":
            call = "double *q{n}; {n}(p, &q{n}); {{ double *p = q{n}; {next} }}"
        statement = call.format(**words)
    source = choose.choice(SOURCES[memory])
    choose.choice(files).append(f"void start{number}() {{ double *p = {source}; {statement} }}")


def generate(seed, chains):
    choose = random.Random(seed)
    header = ["#pragma once", "#include <Kokkos_Core.hpp>", "extern double hostArray[16];"]
    header.append("Kokkos::View<double *> room();")
    files = [['#include "all.h"'] for _ in range(FILES)]
    for number in range(chains):
        write_chain(choose, number, header, files)
    Path("split").mkdir()
    Path("split/all.h").write_text("\n".join(header) + "\n")
    for number, lines in enumerate(files):
        Path(f"split/part{number}.cpp").write_text("\n".join(lines) + "\n")
    Path("unity.cpp").write_text("".join(f'#include "split/part{number}.cpp"\n' for number in range(FILES)))


def flagged(report):
    """The warnings' places, each with its source line."""
    return set(re.findall(r"^\S*?(part\d+\.cpp:\d+):\d+: warning: .*\n(.*)", Path(report).read_text(), re.MULTILINE))


def compare(unity, split):
    faults = [f"missed: {each}" for each in sorted(flagged(unity) - flagged(split))]
    faults += [f"false alarm: {each}" for each in sorted(flagged(split)) if not each[1].endswith("// wrong")]
    wrong = sum(each.read_text().count("// wrong") for each in Path("split").glob("*.cpp"))
    print(f"{wrong} bugs: {len(flagged(unity))} found in the unity build, {len(flagged(split))} across files")
    if faults or not flagged(unity):
        sys.exit("\n".join(faults) or "the unity build has no finding")


if __name__ == "__main__":
    if sys.argv[1] == "--compare":
        compare(*sys.argv[2:])
    else:
        generate(*map(int, sys.argv[1:]))
