"""generate.py SEED CLASSES: prints a program whose kernels use members that the host keeps changing."""

import random
import sys

PRELUDE = """\
#include <Kokkos_Core.hpp>
#include <cstdio>
#include <functional>
#include <utility>
using Word = unsigned long;
using Field = Kokkos::View<Word *>;
Word outside = 3;
Field elements("elements", 4);
struct Range { Word low = 5, high = 7; void widen() { high += 2; } KOKKOS_FUNCTION Word width() const { return high - low; } };
struct Base { Word inherited = 11; };
#define TWICE(x) ((x) + (x))
#define SCALED(x) (gain * (x))
void bump(Word &x) { x += 13; }
void bumpAt(Word *x) { *x += 17; }
void bumpOutside() { outside += 19; }
KOKKOS_FUNCTION Word readOnly(const Word &x) { return x + 1; }
template <class Body> void wrapped(int n, const Body &body) { Kokkos::parallel_for(n, body); }
template <class Body> void launchAfter(Word &x, const Body &body) { x += 23; Kokkos::parallel_for(4, body); }
"""

MEMBERS = """\
  Word m_mass = 2, mass_ = 3, gain = 4, rate = 6;
  unsigned m_level : 3;
  Word m_table[4] = {1, 2, 3, 4};
  Range m_range, other;
  Word &m_shared = outside;
  Word *m_self = &rate;
  mutable Word m_calls = 0;
  Field m_view{"view", 4};
  Word *m_data = elements.data();
  KOKKOS_FUNCTION Word product() const { return m_mass * gain; }
  void grow() { m_mass += 29; gain += 1; }
  void touch() const { ++m_calls; }
  int growAndCount() { grow(); return 4; }
  Word &massRef() { return m_mass; }
"""

PLACES = ["m_mass", "mass_", "gain", "rate", "this->gain", "(*this).m_mass", "inherited", "Base::inherited"]
PLACES += ["m_range.low", "m_range.high", "other.low", "m_table[1]", "m_shared", "m_calls"]
KERNEL_VALUES = [
    "m_table[i]",
    "m_view(i)",
    "m_data[i]",
    "product()",
    "m_range.width()",
    "(m_level - 8) / 2",
    "SCALED(i)",
]
KERNEL_VALUES += ["sizeof(m_table)", "m_view.extent(0)"]
CHANGES = ["grow();", "touch();", "m_range.widen();", "other = m_range;", "++m_level;", "massRef() += 1;"]
CHANGES += [
    "bumpOutside();",
    "outside += 31;",
    "*m_self += 37;",
    "std::swap(m_mass, gain);",
    'm_view = Field("new", 4);',
]
CHANGES += ["for (auto &each : m_table) each += 41;", "m_data = m_view.data();"]
# The names that a fix would like to use.
LOCALS = ["mass", "local_mass", "low", "high", "table", "level", "view", "shared", "local_gain", "range_low"]


class Method:
    def __init__(self, rng):
        self.rng = rng
        self.names = iter(range(10**6))
        # Few members per method, so that its statements interfere.
        self.places = rng.sample(PLACES, 3)

    def fresh(self):
        return f"v{next(self.names)}"

    def value(self, scope):
        place = self.rng.choice(self.places)
        return self.rng.choice(
            [place, place, place, f"TWICE({place})", f"readOnly({place})", f"[&] {{ return {place}; }}()"]
            + self.rng.sample(KERNEL_VALUES, 2)
            + scope["values"][-1:]
        )

    def kernel(self, scope):
        total = " + ".join(self.value(scope) for _ in range(self.rng.randint(1, 3)))
        place = self.rng.choice(self.places)
        extra = self.rng.choice(
            [""] * 16 + [f"{place} += 1; ", "m_view(i) += 1; ", "Word mass = i; out(i) += mass; ", f"bump({place}); "]
        )
        captures = self.rng.choice(
            ["KOKKOS_LAMBDA"] * 3 + [f"[{', '.join(['this', 'out', *scope['values']])}] KOKKOS_FUNCTION"]
        )
        return f"{captures}(int i) {{ {extra}out(i) = out(i) * 31 + {total}; }}"

    def change(self, scope):
        place = self.rng.choice(self.places)
        direct = [f"{place} += 43;", f"++{place};", f"bump({place});", f"bumpAt(&({place}));"]
        return self.rng.choice(direct + self.rng.sample(CHANGES, 4) + scope["changes"] * 2)

    def launch(self, scope):
        kernel = self.kernel(scope)
        return self.rng.choice(
            [f"Kokkos::parallel_for(4, {kernel});"] * 8
            + [f"wrapped(4, {kernel});", f"Kokkos::parallel_for(growAndCount(), {kernel});"]
            + [f"launchAfter({self.rng.choice(self.places)}, {kernel});"]
        )

    def declaration(self, scope):
        name, place = self.fresh(), self.rng.choice(self.places)
        kind = self.rng.choice(["copy", "copy", "reference", "pointer", "closure", "kernel", "kernel", "host lambda"])
        if kind == "copy":
            name = self.rng.choice([each for each in LOCALS if each not in scope["values"]] + [name])
            scope["values"].append(name)
            return f"{self.rng.choice(['const auto', 'Word'])} {name} = {place};"
        if kind == "kernel":
            scope["launches"].append(f"Kokkos::parallel_for(4, {name});")
            return f"const auto {name} = {self.kernel(scope)};"
        if kind == "host lambda":
            text = f"const auto {name} = [&] {self.block(scope, 0)};"
            scope["launches"].append(f"{name}();")
            return text
        text, change = {
            "reference": (f"Word &{name} = {place};", f"{name} += 47;"),
            "pointer": (f"Word *{name} = &({place});", f"*{name} += 53;"),
            "closure": (f"const std::function<void()> {name} = [this] {{ {place} += 59; }};", f"{name}();"),
        }[kind]
        scope["changes"].append(change)
        return text

    def statement(self, scope, depth):
        kind = self.rng.choice(
            ["launch"] * 4 + ["change"] * 3 + ["read", "again", "again"] + ["nest"] * (3 if depth else 0)
        )
        if kind == "change":
            return self.change(scope)
        if kind == "read":
            return f"out(0) += {self.rng.choice(self.places)};"
        if kind == "again" and scope["launches"]:
            return self.rng.choice(scope["launches"])
        if kind != "nest":
            return self.launch(scope)
        first, second = (self.rng.choice([self.statement, self.block])(scope, depth - 1) for _ in range(2))
        name = self.fresh()
        return self.rng.choice(
            [
                f"for (int {name} = 0; {name} < 2; ++{name})\n{first}",
                f"if (out(1) % 2)\n{first}\nelse\n{second}",
                f"switch (out(2) % 3) {{\ncase 0:\n{first}\ncase 1:\n{second}\nbreak;\ndefault:\nbreak;\n}}",
                f"do\n{first}\nwhile (++rounds < 4);",
            ]
        )

    def block(self, outer, depth):
        scope = {key: list(names) for key, names in outer.items()}
        lines = [
            self.declaration(scope) if depth and self.rng.random() < 0.3 else self.statement(scope, depth)
            for _ in range(self.rng.randint(2, 3 + 2 * depth))
        ]
        return "{\n" + "\n".join(lines) + "\n}"


def main(seed, count):
    print(PRELUDE + "unsigned rounds;")
    kinds = []
    for index in range(count):
        rng = random.Random(f"{seed}/{index}")
        is_template = rng.random() < 0.25
        body = Method(rng).block({"values": [], "changes": [], "launches": []}, 2)
        print("template <class T> " * is_template + f"struct Case{index} : Base {{\n{MEMBERS}")
        print(f"Case{index}() : m_level(1) {{}}\nvoid run(Field out) {body}\n}};")
        kinds.append(f"Case{index}" + "<int>" * is_template)
    print("""\
template <class Case> void run(const char *name) {
  outside = 3, rounds = 0;
  Case object;
  Field out("out", 4);
  object.run(out);
  object.run(out);
  std::printf("%s %lu %lu %lu %lu\\n", name, out(0), out(3), object.product(), object.rate);
}
int main() {""")
    print("".join(f'  run<{each}>("{each}");\n' for each in kinds) + "}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
