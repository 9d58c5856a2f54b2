"""generate.py SEED CLASSES: prints a program whose kernels use members that the host keeps changing.

The program has a second build, with -DOTHER -DNDEBUG, which the fixes are not told of.
"""

import random
import sys
from pathlib import Path

PRELUDE = Path(__file__).with_name("prelude.h").read_text()

MEMBERS = """\
  Word m_mass = 2, mass_ = 3, gain = 4, rate = 6, m_mass_old = 8, m_order = 9;
#ifdef OTHER
  Word m_extra = 10;
#else
  Word m_plain = 12;
#endif
  unsigned m_level : 3;
  Word m_wide : 32;
  Word m_table[4] = {1, 2, 3, 4};
  Range m_range, other;
  Word &m_shared = outside;
  Word *m_self = &rate;
  mutable Word m_calls = 0;
  Field m_view{"view", 4};
  Kokkos::DynRankView<Word> m_counted{1};
  Word *m_data = elements.data();
  const Law<Linear> &m_law = linear;
  Bins m_bins;
  Sealed m_sealed;
  Controller control{&m_mass, &gain};
  Link *m_link = &chain;
  KOKKOS_FUNCTION Word product() const { return m_mass * gain; }
  KOKKOS_FUNCTION Word ramp(int i) const { return i < 2 ? 3 : 5; }
  void grow() { m_mass += 29; gain += 1; }
  void touch() const { ++m_calls; }
  int growAndCount() { grow(); return 4; }
  Word &massRef() { return m_mass; }
"""

PLACES = ["m_mass", "mass_", "gain", "rate", "this->gain", "(*this).m_mass", "inherited", "Base::inherited"]
PLACES += ["m_range.low", "m_range.high", "other.low", "m_table[1]", "m_shared", "m_calls"]
PLACES += ["outside", "Settings::shared", "Settings::get().limit", "m_link->range->low", "own"]
KERNEL_VALUES = [
    "m_table[i]",
    "m_view(i)",
    "m_data[i]",
    "product()",
    "m_range.width()",
    "(m_level - 8) / 2",
    "SCALED(i)",
]
KERNEL_VALUES += [
    "sizeof(m_table)",
    "m_view.extent(0)",
    "m_order",
    "m_counted.value()",
    "m_sealed.at(i)",
    "(m_wide - 2)",
    "ramp(i)",
    "primes[i]",
    "(m_link->spare ? m_link->spare->low : 1)",
]
# No copy can simply stand for these, or not under any name.
AWKWARD_VALUES = ["m_law.value()", "kindOf(m_level)", "step(product())", "m_self[0]", "CHANGE(m_mass)", "VARYING"]
AWKWARD_VALUES += ["DELTA(before, m_mass)", "LENGTH(m_mass)", "LENGTH(m_range.low)", "SHOWN(gain)", "FIRST(gain, rate)"]
AWKWARD_STATEMENTS = [
    "{place} += 1;",
    "bump({place});",
    "m_view(i) += 1;",
    "Word mass = i; out(i) += mass;",
    "m_bins[i] += 1;",
    "auto &[low, high] = m_range; out(i) += ++low + high;",
    "decltype(auto) own = m_mass; out(i) += ++own;",
    "*alias += 1;",
    "assert(i < 4 + {place});",
    "ONLY_OTHER({place} += 1);",
    "\n#ifdef OTHER\nout(i) += {place};\n#endif\n",
    "\n#ifdef OTHER\nout(i) += m_extra;\n#else\nout(i) += m_plain;\n#endif\n",
    "\n#ifdef OTHER\n{place} += 1;\n#endif\n",
    "\n#ifndef OTHER\nout(i) += {place};\n#endif\n",
    "if constexpr (IsOther) {place} += 1;",
]
# Bodies for unmarked helpers. No marker may go on the second kind.
FIT_HELPERS = ["return x + 1;", "\n#ifdef OTHER\nx *= x;\n#endif\nreturn x;"]
UNFIT_HELPERS = [
    "\n#ifdef OTHER\nif (x == 99) throw x;\n#endif\nreturn x;",
    "Word work[x % 4 + 1]; return work[0] = x;",
    "std::vector<Word> all; return x;",
    "return x + outside;",
]
CHANGES = ["grow();", "touch();", "m_range.widen();", "other = m_range;", "++m_level;", "massRef() += 1;"]
CHANGES += [
    "bumpOutside();",
    "outside += 31;",
    "*m_self += 37;",
    "std::swap(m_mass, gain);",
    'm_view = Field("new", 4);',
]
CHANGES += ["for (auto &each : m_table) each += 41;", "m_data = m_view.data();", "control.adapt();", "*alias += 61;"]
CHANGES += ["given += 67;", "hook();", "{ auto &[low, high] = m_range; low += high; }", "ONLY_OTHER(grow());"]
CHANGES += ["{\n#ifdef OTHER\ngrow();\n#endif\n}", "{ if constexpr (IsOther) grow(); }"]
CHANGES += ["{ m_counted = Kokkos::DynRankView<Word>(2); out(0) += Kokkos::alive; }"]
CHANGES += ["m_link->range = &ranges[++rounds % 2];", "m_link->spare = m_link->spare ? nullptr : ranges;"]
CHANGES += ["ranges[0].low += 79;", "Settings::get() = {83};"]
# The names that a fix would like to use.
LOCALS = ["mass", "local_mass", "low", "high", "table", "level", "view", "shared", "local_gain", "range_low"]


class Method:
    def __init__(self, rng, helper):
        self.rng = rng
        self.helper = helper
        self.names = iter(range(10**6))
        # Few members per method, so that its statements interfere.
        self.places = rng.sample(PLACES, 3)

    def fresh(self):
        return f"v{next(self.names)}"

    def value(self, scope):
        place = self.rng.choice(self.places)
        if self.rng.random() < 0.05:
            return self.rng.choice([*AWKWARD_VALUES, f"{self.helper}(i)"])
        return self.rng.choice(
            [place, place, place, f"TWICE({place})", f"readOnly({place})", f"[&] {{ return {place}; }}()"]
            + self.rng.sample(KERNEL_VALUES, 2)
            + scope["values"][-1:]
        )

    def kernel(self, scope):
        total = " + ".join(self.value(scope) for _ in range(self.rng.randint(1, 3)))
        place = self.rng.choice(self.places)
        extra = self.rng.choice(AWKWARD_STATEMENTS).format(place=place) + " " if self.rng.random() < 0.15 else ""
        captures = self.rng.choice(
            ["KOKKOS_LAMBDA"] * 3
            + ["[&]"]
            + [f"[{', '.join(['this', 'out', 'alias', 'before', '&own', *scope['values']])}] KOKKOS_FUNCTION"]
        )
        # A copy of the local cannot be written to.
        captures = "[&]" if place == "own" and extra else captures
        return f"{captures}(int i) {{ {extra}out(i) = out(i) * 31 + {total}; }}"

    def change(self, scope):
        place = self.rng.choice(self.places)
        direct = [f"{place} += 43;", f"++{place};", f"bump({place});", f"bumpAt(&({place}));"]
        return self.rng.choice(direct + self.rng.sample(CHANGES, 4) + scope["changes"] * 2 + scope["pauses"] * 3)

    def launch(self, scope):
        kernel = self.kernel(scope)
        plain = f"Kokkos::parallel_for(4, {kernel});"
        choices = [plain] * 16 + [f"wrapped(4, {kernel});", f"Kokkos::parallel_for(growAndCount(), {kernel});"]
        choices += [f"Kokkos::parallel_for(m_link->range->high ? 4 : 3, {kernel});"] * 4
        choices += [f"launchAfter({self.rng.choice(self.places)}, {kernel});", f"launchAfterHook(hook, {kernel});"]
        choices += [f"Kokkos::parallel_for(control.adapt(), {kernel});"]
        if kernel.startswith("KOKKOS_LAMBDA"):
            choices += [f"launchAndKeep({kernel});"]
        choices += [f"{{ out(0) += 1;\n#ifdef OTHER\nif (out(1) % 2)\n#endif\n{plain} }}"]
        if "#" not in kernel:
            choices += [f"TIMED(Kokkos::parallel_for(4, {kernel}));"]
        if "#" not in kernel and "low, high" not in kernel and kernel.startswith("KOKKOS_LAMBDA"):
            choices += [f"LAUNCH(4, {kernel});"]
        choices += [f"LAUNCH(1, [&] KOKKOS_FUNCTION(int) {{ keep(m_mass + {self.rng.choice(self.places)}); }});"]
        choices += ["LAUNCH(1, [this] KOKKOS_FUNCTION(int) { keep(m_mass + gain); });"]
        return self.rng.choice(choices)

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
            text = f"const auto {name} = [&] {self.block({**scope, 'pauses': []}, 0)};"
            scope["launches"].append(f"{name}();")
            return text
        text, change = {
            "reference": (f"Word &{name} = {place};", f"{name} += 47;"),
            "pointer": (f"Word *{name} = &({place});", f"*{name} += 53;"),
            "closure": (f"const std::function<void()> {name} = [&] {{ {place} += 59; }};", f"{name}();"),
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


def print_class(name, rng):
    """Returns the class as a type."""
    is_template, is_coroutine, is_fit = rng.random() < 0.25, rng.random() < 0.15, rng.random() < 0.5
    helper = f"{'fit' if is_fit else 'unfit'}{name}"
    pauses = ["co_await std::suspend_always{};"] * is_coroutine
    body = Method(rng, helper).block({"values": [], "changes": [], "launches": [], "pauses": pauses}, 2)
    print(f"inline Word {helper}(Word x) {{ {rng.choice(FIT_HELPERS if is_fit else UNFIT_HELPERS)} }}")
    print("template <int order> " * is_template + f"struct {name} : Base {{\n{MEMBERS}")
    print(f"{name}() : m_level(1), m_wide(1) {{}}")
    print("Task run(Field out, Word &given, const std::function<void()> &hook) {")
    print(f"Word own = 89, *alias;\nalias = &{rng.choice(['m_mass', 'gain', 'spare', 'outside'])};")
    print(f"const Snapshot before;\n{body}")
    print(("co_return;" if is_coroutine else "return {};") + "\n}\n};")
    return name + "<1>" * is_template


def main(seed, count):
    print(PRELUDE)
    kinds = [print_class(f"Case{index}", random.Random(f"{seed}/{index}")) for index in range(count)]
    print("int main() {\n" + "".join(f'  run<{each}>("{each}");\n' for each in kinds) + "}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
