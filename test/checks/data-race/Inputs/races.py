"""races.py cuda|kokkos SEED COUNT FILE GPU-TIDY -- FLAGS: compares the findings on random kernels with brute force."""

import random
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from pathlib import Path

# A kernel whose size is a parameter races if it does at one of these. The larger are tried only to confirm a finding.
SIZES = (2, 3, 4, 7, 12, 47, 48, 192)
MORE_SIZES = (*range(1, 65), 128, 1023, 1024)


@dataclass(eq=False)
class Statement:
    kind: str
    """store, update, atomic, load, barrier, return, if or for."""
    target: tuple[str, str] | None = None
    """An array and an index."""
    source: tuple[str, str] | None = None
    words: tuple[str, ...] = ()
    """The number that is stored; the test; or a loop's counter, start, end and step."""
    body: list["Statement"] = field(default_factory=list)
    line: int = 0


@dataclass
class Kernel:
    body: list[Statement]
    size: int | None
    """None if it is a parameter."""
    block: tuple[int, int] | None = None
    """None for Kokkos."""
    start: int = 0
    """Of a Kokkos range."""
    aliased: bool = False
    """Both global arrays are one."""


class Generator:
    """Its expressions mean the same in C++ and Python, since nothing negative is divided."""

    def __init__(self, seed: int, cuda: bool):
        self.random = random.Random(seed)
        self.cuda = cuda

    def pick(self, *choices):
        return self.random.choice(choices)

    def index(self, array: str, counters: list[str]) -> str:
        own, count = ("t", str(self.threads)) if array in "sr" else ("i", "n")
        # Most accesses follow the kernel's habit, so that many kernels only just avoid a race.
        if self.random.random() < 0.55:
            return f"{self.stride} * {own} + {self.random.randrange(self.stride)}" if self.stride > 1 else own
        small = self.random.randint(1, 4)
        choices = [
            f"{own} + {small}",
            f"{own} + {count}",
            f"{self.pick(2, 3, 4)} * {own} + {small}",
            f"{count} - 1 - {own}",
            f"{own} / {small + 1}",
            f"{own} % {small + 1}",
            f"({own} + {small}) % {count}",
            str(small - 1),
        ]
        if self.cuda:
            choices += ["t", "g", f"x * {self.block[1]} + y", "x"]
        for each in counters * 2:
            choices += [each, f"{own} + {each}", f"{small} * {own} + {each}", f"{each} * {count} + {own}"]
        return self.pick(*choices)

    def element(self, counters: list[str]) -> tuple[str, str]:
        array = self.pick(*self.arrays)
        return array, self.index(array, counters)

    def test(self, counters: list[str]) -> str:
        subject = self.pick("i", *(["t", "t", "g", "y"] if self.cuda else []), *counters)
        bound = self.pick(0, 1, 2, 3, 4, 8, "n / 2", *counters)
        modulus = self.pick(2, 2, 3, 4)
        return self.pick(
            f"{subject} {self.pick('<', '<', '>=', '==', '!=')} {bound}",
            f"{subject} % {modulus} {self.pick('==', '==', '!=')} {self.random.randrange(modulus)}",
        )

    def loop(self, name: str) -> tuple[str, ...]:
        choices = [("0", self.pick("1", "2", "3", "4"), "1"), ("1", self.pick("3", "5"), self.pick("1", "2"))]
        if self.cuda:
            choices += [("t", str(self.pick(self.threads, 2 * self.threads, 6)), str(self.threads))]
        return name, *self.pick(*choices)

    def statement(self, counters: list[str], depth: int) -> Statement:
        shape = self.random.random()
        if depth < 2 and shape < 0.2:
            return Statement("if", words=(self.test(counters),), body=self.statements(counters, depth + 1))
        if depth < 2 and shape < 0.35:
            name = f"k{depth}"
            return Statement("for", words=self.loop(name), body=self.statements([*counters, name], depth + 1))
        if shape > 0.96:
            return Statement("if", words=(self.test(counters),), body=[Statement("return")])
        target, source = self.element(counters), self.element(counters)
        return self.pick(
            Statement("store", target, source),
            Statement("store", target, words=(self.pick("1", "1", "2", "i"),)),
            Statement("update", target),
            Statement("load", source=source),
            Statement("atomic" if self.cuda else "update", target),
        )

    def statements(self, counters: list[str], depth: int) -> list[Statement]:
        made = []
        for _ in range(self.random.randint(1, 2 if depth else 3)):
            made.append(self.statement(counters, depth))
            if self.cuda and self.random.random() < (0.25 if depth else 0.4):
                made.append(Statement("barrier"))
        return made

    def kernel(self) -> Kernel:
        self.stride = self.pick(1, 1, 2, 3)
        self.block = self.pick((1, 1), (2, 1), (4, 1), (8, 1), (64, 1), (2, 2), (4, 2)) if self.cuda else None
        self.threads = self.block[0] * self.block[1] if self.block else 1
        self.arrays = self.pick("s", "s", "sr", "sa", "a", "ab") if self.cuda else self.pick("a", "ab")
        if self.cuda:
            size = self.pick(None, self.threads, self.threads, 2 * self.threads, 3 * self.threads)
        else:
            size = self.pick(None, None, 1, 2, 3, 8)
        return Kernel(self.statements([], 0), size, self.block, self.pick(0, 0, 1), self.random.random() < 0.15)


def write_statements(body: list[Statement], form: str, lines: list[str], indent: str = "  ") -> None:
    for each in body:
        each.line = len(lines) + 1
        target = each.target and form.format(*each.target)
        source = each.source and form.format(*each.source)
        text = {
            "store": f"{target} = {source} + 1;" if source else f"{target} = {{0}};",
            "update": f"{target} += i;",
            "atomic": f"atomicAdd(&{target}, 1);",
            "load": f"sum += {source};",
            "barrier": "__syncthreads();",
            "return": "return;",
            "if": "if ({0}) {{",
            "for": "for (int {0} = {1}; {0} < {2}; {0} += {3}) {{",
        }[each.kind]
        lines.append(indent + text.format(*each.words))
        if each.body:
            write_statements(each.body, form, lines, indent + "  ")
            lines.append(indent + "}")


def write(kernel: Kernel, name: str, lines: list[str]) -> None:
    parameter, size = ("", f" const int n = {kernel.size};") if kernel.size else ("int n, ", "")
    if not kernel.block:
        arrays = "Values a" if kernel.aliased else "Values a, Values b"
        lines.append(f"void {name}({parameter}{arrays}) {{{size}{' Values b = a;' if kernel.aliased else ''}")
        space = f"Kokkos::RangePolicy<>({kernel.start}, n)" if kernel.start else "n"
        lines.append(f"Kokkos::parallel_for({space}, KOKKOS_LAMBDA(int i) {{ int sum = 0;")
        write_statements(kernel.body, "{}({})", lines)
        lines.append("}); }")
        return
    threads = kernel.block[0] * kernel.block[1]
    lines.append(f"__global__ void {name}(int n, int *a, int *b) {{ __shared__ int s[1024], r[1024]; int sum = 0;")
    lines.append("  const int x = threadIdx.x, y = threadIdx.y, g = blockIdx.x;")
    lines.append(f"  const int t = y * blockDim.x + x, i = g * {threads} + t;")
    if not kernel.size:
        lines.append("  if (i >= n) return;")
    write_statements(kernel.body, "{}[{}]", lines)
    lines.append("}")
    shape = f"(n + {threads - 1}) / {threads}, dim3{kernel.block}"
    call = f"{name}<<<{shape}>>>(n, a, {'a' if kernel.aliased else 'b'});"
    lines.append(f"void launch_{name}({parameter}int *a, int *b) {{{size} {call} }}")


@cache
def compiled(expression: str):
    return compile(expression.replace("/", "//"), "kernel", "eval")


class Thread:
    """Runs a kernel. A moment is the lines and counters of the loops around a statement, and then its own line."""

    def __init__(self, kernel: Kernel, **variables: int):
        self.variables = variables
        self.aliased = kernel.aliased
        self.accesses = []
        self.barriers = set()
        self.left_at = None
        self.run(kernel.body, ())

    def value(self, expression: str) -> int:
        return eval(compiled(expression), {}, self.variables)

    def touch(self, element: tuple[str, str], how: tuple, line: int) -> None:
        array, index = element
        memory = (array, self.variables["g"]) if array in "sr" else "a" if self.aliased else array
        self.accesses.append(((memory, self.value(index)), how, len(self.barriers), line))

    def run(self, body: list[Statement], loops: tuple[int, ...]) -> None:
        for each in body:
            if self.left_at:
                return
            if each.source:
                self.touch(each.source, ("load",), each.line)
            if each.target:
                self.touch(each.target, (each.kind, *map(self.value, each.words)), each.line)
            if each.kind == "barrier":
                self.barriers.add((*loops, each.line))
            elif each.kind == "return":
                self.left_at = (*loops, each.line)
            elif each.kind == "if" and self.value(each.words[0]):
                self.run(each.body, loops)
            elif each.kind == "for":
                for turn, counter in enumerate(range(*map(self.value, each.words[1:]))):
                    self.variables[each.words[0]] = counter
                    self.run(each.body, (*loops, each.line, turn))


def blocks_of(kernel: Kernel, n: int) -> list[list[Thread]]:
    if not kernel.block:
        return [[Thread(kernel, n=n, i=i)] for i in range(kernel.start, n)]
    width, threads = kernel.block[0], kernel.block[0] * kernel.block[1]
    return [
        [
            Thread(kernel, n=n, i=i, g=first // threads, t=i - first, x=i % width, y=(i - first) // width)
            for i in range(first, min(first + threads, n))
        ]
        for first in range(0, n, threads)
    ]


def commute(one: tuple, other: tuple) -> bool:
    """Two loads, two atomics, and two stores of one number."""
    return one == other and one not in (("update",), ("store",))


def faults_of(kernel: Kernel, sizes: tuple[int, ...]) -> tuple[set[int], set[int]]:
    """The lines that take part in a race, and those of the barriers that only some threads reach."""
    racing, divergent = set(), set()
    for n in [kernel.size] if kernel.size else sizes:
        users = defaultdict(lambda: defaultdict(set))
        for number, block in enumerate(blocks_of(kernel, n)):
            reached = set().union(*(each.barriers for each in block))
            for rank, thread in enumerate(block):
                # The hardware does not wait for a thread that has left.
                missed = (each for each in reached - thread.barriers if not thread.left_at or each < thread.left_at)
                divergent.update(each[-1] for each in missed)
                for element, how, phase, line in thread.accesses:
                    users[element][line, how].add((number, rank, phase))
        for uses in users.values():
            for one, other in [*combinations(uses, 2), *zip(uses, uses, strict=True)]:
                is_news = not {one[0], other[0]} <= racing and not commute(one[1], other[1])
                if is_news and any(are_unordered(a, b) for a in uses[one] for b in uses[other]):
                    racing |= {one[0], other[0]}
    return racing, divergent


def are_unordered(one: tuple[int, int, int], other: tuple[int, int, int]) -> bool:
    """Each is a block, a thread of it, and the number of barriers that this has passed."""
    return one[0] != other[0] or (one[1] != other[1] and one[2] == other[2])


@dataclass
class Verdict:
    text: str
    is_faulty: bool
    is_flagged: bool
    false_alarms: list[str]


def judge(kernels: list[Kernel], source: Path, tidy: str, flags: list[str]) -> list[Verdict]:
    kokkos = ["#include <Kokkos_Core.hpp>", "using Values = Kokkos::View<int *>;"]
    lines = ["#include <cuda_runtime.h>"] if kernels[0].block else kokkos
    spans = []
    for number, kernel in enumerate(kernels):
        first = len(lines)
        write(kernel, f"kernel{number}", lines)
        spans.append((first, len(lines)))
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text("\n".join(lines) + "\n")

    options = ["--checks=-*,gpu-data-race,gpu-barrier", "--no-cache", "--whole-program=false", "--all-branches=false"]
    audit = subprocess.run([tidy, *options, source, "--", *flags], capture_output=True, text=True)
    if audit.returncode not in (0, 1):
        sys.exit(f"{audit.stdout}{audit.stderr}gpu-tidy exited with {audit.returncode}")
    findings = [(int(line), text) for line, text in re.findall(r":(\d+):\d+: warning: (.*)", audit.stdout)]

    verdicts = []
    for kernel, (first, last) in zip(kernels, spans, strict=True):
        own = [(line, text) for line, text in findings if first < line <= last]
        for sizes in (SIZES, SIZES + MORE_SIZES):
            racing, divergent = faults_of(kernel, sizes)
            # Once threads disagree about a barrier, nothing says which accesses it orders.
            wrong = [
                f"{source}:{line}: {text}"
                for line, text in own
                if not (line in divergent if "this barrier" in text else line in racing or divergent)
            ]
            if not wrong:
                break
        verdicts.append(Verdict("\n".join(lines[first:last]), bool(racing or divergent), bool(own), wrong))
    return verdicts


def main() -> int:
    style, seed, count, source, tidy, _, *flags = sys.argv[1:]
    generator = Generator(int(seed), style == "cuda")
    verdicts = judge([generator.kernel() for _ in range(int(count))], Path(source), tidy, flags)
    wrong = [each for each in verdicts if each.false_alarms]
    for each in wrong:
        print("false alarm:", *each.false_alarms, each.text, sep="\n")
    faulty = sum(each.is_faulty for each in verdicts)
    found = sum(each.is_faulty and each.is_flagged for each in verdicts)
    print(f"{len(verdicts)} kernels: {found} found of {faulty} faulty, {len(wrong)} with a false alarm")
    # Staying silent must not pass.
    return 0 if not wrong and 2 * found > faulty > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
