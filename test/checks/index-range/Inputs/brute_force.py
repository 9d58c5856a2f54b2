"""Compares gpu-index-range with what generated kernels do when they are run.

usage: brute_force.py SEED COUNT FOLDER CLANG_TIDY...

Each kernel has one access, and is run for all small sizes and several kinds of data. A finding claims that every
launch which reaches the access also leaves the array there.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

PROLOGUE = """#include <Kokkos_Core.hpp>
extern "C" int printf(const char *, ...);
bool masked(int);
"""

EPILOGUE = """
int Mask;
bool masked(int at) { return Mask >> (at & 3) & 1; }
int main() {
  const int masks[] = {0, 6, 9, 15};
  for (auto kernel : Kernels) {
    int reaching = 0, leaving = 0;
    for (int n = 1; n <= 9; ++n)
      for (int m = 1; m <= 9; ++m)
        for (int mask : masks) {
          Mask = mask, Accesses = AccessesOutside = 0;
          kernel(n, m);
          reaching += Accesses > 0, leaving += AccessesOutside > 0;
        }
    printf("%d %d\\n", reaching, leaving);
  }
}
"""


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.indices = ["i", "j"]

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def offset(self) -> str:
        return self.pick("", "", "", " + 1", " - 1", " + 1", " - 1", " + 2", " - 2")

    def size(self) -> str:
        return self.pick("n", "n", "m") + self.offset()

    def index(self, usual: str = "i") -> str:
        name = self.pick(usual, usual, *self.indices)
        plain = name + self.offset()
        if self.random.random() < 0.6:
            return plain
        other = self.pick(*self.indices)
        return self.pick(
            f"{self.size()} - {name}",
            f"2 * {plain}",
            f"{plain} + {other}",
            f"{plain} - {other}",
            f"({plain}) / 2",
            f"({plain}) % {self.pick('2', '3', 'n', 'm')}",
            f"(({plain}) >> 1)",
            f"(({plain}) & 3)",
            f"Kokkos::min({plain}, {self.size()})",
            f"Kokkos::max({plain}, {self.pick('-1', '0', '1')})",
            f"({self.test()} ? {plain} : {self.pick('0', 'n - 1', 'n', other)})",
        )

    def test(self, depth: int = 0) -> str:
        name = self.pick(*self.indices) + self.offset()
        if depth < 2 and self.random.random() < 0.3:
            return f"{self.pick('', '', '!')}({self.test(depth + 1)} {self.pick('&&', '||')} {self.test(depth + 1)})"
        order = self.pick("<", "<=", ">", ">=", "==", "!=")
        return self.pick(
            f"{name} {order} {self.pick('0', '1')}",
            f"{name} {order} {self.pick('0', '1')}",
            f"{name} {order} {self.size()}",
            f"{name} {order} {self.size()}",
            f"{name} {order} {self.pick(*self.indices)}",
            f"unsigned({name}) {order} unsigned(n)",
            f"({name}) % 2 == 0",
            f"masked({name})",
            f"n {order} {self.pick('m', '2')}",
        )

    def loop(self, access: str, depth: int) -> str:
        name = f"k{depth}"
        start = self.pick("0", "0", "1", "-1", "i")
        head = self.pick(
            f"{name} = {start}; {name} {self.pick('<', '<=')} {self.pick(self.size(), 'j', '2')}; ++{name}",
            f"{name} = {start}; {name} < {self.size()}; {name} += {self.pick('2', 'm')}",
            f"{name} = {self.size()}; {name} {self.pick('>', '>=')} {start}; {name}--",
        )
        self.indices += [name, name]
        jump = self.pick("", "", "", f"if ({self.test()}) {self.pick('break', 'continue', 'return')};", f"{name}++;")
        # A counter that its own body raises must also rise in the loop's head.
        if jump.endswith("++;") and head.endswith("--"):
            jump = ""
        change = self.pick("", "", "", "t++;", f"t = {name};")
        body = [jump, change, f"{{ {self.statements(access, depth + 1)} }}"]
        self.random.shuffle(body)
        del self.indices[-2:]
        return f"for (int {head}) {{ {' '.join(body)} }}"

    def statements(self, access: str, depth: int = 0) -> str:
        shape = self.random.random()
        if depth == 3 or shape < 0.3:
            return access.format(self.index(), self.index("j"))
        if shape < 0.5:
            return self.loop(access, depth)
        if shape < 0.55:
            return f"{self.loop('', depth)} {self.statements(access, depth + 1)}"
        inner = self.statements(access, depth + 1)
        return self.pick(
            f"if ({self.test()}) {{ {inner} }}",
            f"if ({self.test()}) {{ t = {self.index()}; }} else {{ {inner} }}",
            f"if ({self.test()}) return; {inner}",
            f"if ({self.test()}) t = {self.index()}; {inner}",
            f"switch ({self.index()}) {{ case 0: return; case 1: t = 0; break; case 2: ++t; default: --t; }} {inner}",
        )

    def kernel(self, number: int) -> str:
        """One line: a helper, and a function that launches."""
        self.indices = ["i", "j", "t"]
        extents, arguments = self.random.choice(
            [
                (f"n{self.pick('', '', ' + 1', ' + 2')}", "{0}"),
                (f"n{self.pick('', '', ' + 1')}, m{self.pick('', ' + 2')}", "{0}, {1}"),
                ("n * m", "({0}) * m + {1}"),
            ]
        )
        view = "Kokkos::View<int **>" if "," in extents else "Kokkos::View<int *>"
        body = f"int t = i{self.offset()}; {self.statements(f'a({arguments});')}"
        helper = f"KOKKOS_INLINE_FUNCTION void at{number}(const {view} &a, int i, int j, int n, int m) {{ {body} }}"
        sizes = self.pick("", "", f"n = {self.random.randint(1, 6)}, m = {self.random.randint(1, 6)};")
        begin = f"{self.pick('0', '0', '1')}, {self.pick('0', '0', '1')}"
        end = f"{self.pick('n', 'n', 'n - 1')}, {self.pick('m', 'm', 'm - 1')}"
        return (
            f'{helper} void kernel{number}(int n, int m) {{ {sizes} {view} a("a", {extents}); '
            f"Kokkos::parallel_for(Kokkos::MDRangePolicy({{{begin}}}, {{{end}}}), "
            f"KOKKOS_LAMBDA(int i, int j) {{ at{number}(a, i, j, n, m); }}); }}"
        )


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> int:
    seed, count, folder, *tidy = sys.argv[1:]
    generator = Generator(int(seed))
    kernels = [generator.kernel(number) for number in range(int(count))]
    table = ", ".join(f"kernel{number}" for number in range(len(kernels)))
    source, driver, program = (Path(folder, name) for name in ("kernels.cpp", "driver.cpp", "driver"))
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(PROLOGUE + "\n".join(kernels) + "\n")
    driver.write_text(f'#include "kernels.cpp"\nvoid (*Kernels[])(int, int) = {{{table}}};{EPILOGUE}')
    flags = ["-std=c++17", "-w", "-isystem", str(Path(__file__).parent / "counting")]

    findings = output_of(*tidy, "--checks=-*,gpu-index-range", source, "--", *flags)
    first_line = PROLOGUE.count("\n") + 1
    flagged = {int(line) - first_line for line in re.findall(r"kernels.cpp:(\d+):\d+: warning: index ", findings)}
    output_of("clang++", *flags, driver, "-o", program)
    runs = [tuple(map(int, line.split())) for line in output_of(program).splitlines()]
    always_leave = {number for number, (reaching, leaving) in enumerate(runs) if 0 < reaching == leaving}

    for number in sorted(flagged - always_leave):
        print("false alarm: {} launches reach the access, {} leave the array".format(*runs[number]))
        print(kernels[number])
    print(f"{len(flagged & always_leave)} found of {len(always_leave)} that always leave, in {len(runs)} kernels")
    # Staying silent must not pass.
    return 0 if flagged <= always_leave and 2 * len(flagged) > len(always_leave) > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
