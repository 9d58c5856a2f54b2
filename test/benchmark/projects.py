"""Writes the projects that the benchmark audits when it is given no build."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Style:
    """How one library spells a class with kernels."""

    includes: list[str]
    """Every file has the first; the others are dealt out, so that include lists differ."""
    array: str
    kernel: str
    """Updates `field` with `{factor}`; a member there is a bug."""


KOKKOS = Style(
    ["Kokkos_Core.hpp", "Kokkos_DualView.hpp", "Kokkos_Random.hpp", "map", "sstream"],
    "Kokkos::View<double *>",
    """const auto out = field;
  Kokkos::parallel_for(size, KOKKOS_LAMBDA(int i) {{ out(i) = limit(out(i) * {factor} + {term}); }});""",
)
STYLES = {
    "kokkos": KOKKOS,
    "mfem": Style(
        ["mfem.hpp", "mfem/general/forall.hpp", "mfem/linalg/kernels.hpp", "random", "numeric"],
        "mfem::Vector",
        """double *out = field.ReadWrite();
  mfem::forall(size, [=] MFEM_HOST_DEVICE(int i) {{ out[i] = limit(out[i] * {factor} + {term}); }});""",
    ),
    "amrex": Style(
        ["AMReX_MultiFab.H", "AMReX_Geometry.H", "AMReX_ParmParse.H", "AMReX_MultiFabUtil.H", "complex"],
        "amrex::MultiFab",
        """for (amrex::MFIter box(field); box.isValid(); ++box) {{
    const auto out = field.array(box);
    amrex::ParallelFor(box.tilebox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) {{
      out(i, j, k) = limit(out(i, j, k) * {factor} + {term});
    }});
  }}""",
    ),
}
ALWAYS_INCLUDED = {"mfem": 2}
KERNELS_PER_BUG = 10
FILES_PER_CHAIN = 10


def source_of(library: str, number: int, kernels: int, with_extras: bool) -> str:
    style = STYLES[library]
    fixed = ALWAYS_INCLUDED.get(library, 1)
    extras = [name for bit, name in enumerate(style.includes[fixed:]) if with_extras and number >> bit & 1]
    lines = [f"#include <{name}>" for name in style.includes[:fixed] + extras]
    lines += ['#include "limit.h"', f"struct Solver{number} {{", f"  {style.array} field;", "  double rate = 2;"]
    lines += ["  int size = 8;", *(f"  void step{index}(double scale);" for index in range(kernels)), "};"]
    for index in range(kernels):
        factor = "rate" if (number + index) % KERNELS_PER_BUG == 0 else "scale"
        body = style.kernel.format(factor=factor, term=index)
        lines += [f"void Solver{number}::step{index}(double scale) {{", f"  {body}", "}"]
    return "\n".join(lines) + "\n"


def write_sources(folder: Path, sources: dict[str, tuple[str, list[str]]]) -> Path:
    """Writes each named text, and a compile database with its flags."""
    folder.mkdir(parents=True)
    database = []
    for name, (text, flags) in sources.items():
        source = folder / name
        source.write_text(text)
        arguments = ["clang++", *flags, "-c", str(source)]
        database.append({"directory": str(folder), "file": str(source), "arguments": arguments})
    (folder / "compile_commands.json").write_text(json.dumps(database, indent=1))
    return folder


def write_project(
    folder: Path, flags: dict[str, list[str]], files: int, kernels: int, with_extras: bool = True
) -> Path:
    """`files` files for each library in `flags`."""
    sources = {
        f"{library}{number}.cpp": (source_of(library, number, kernels, with_extras), own_flags)
        for library, own_flags in flags.items()
        for number in range(files)
    }
    write_sources(folder, sources)
    (folder / "limit.h").write_text("#pragma once\nconstexpr double limit(double x) { return x < 0 ? 0 : x; }\n")
    return folder


def write_long_method(folder: Path, flags: list[str], kernels: int, members: int) -> Path:
    """One method, in which each kernel reads each member."""
    names = [f"m_rate{number}" for number in range(members)]
    body = "".join(f"    out(i) += {name};\n" for name in names)
    launch = f"  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) {{\n{body}  }});\n"
    head = f"#include <Kokkos_Core.hpp>\nstruct Solver {{\n  double {', '.join(names)};\n"
    text = f"{head}  void step(Kokkos::View<double *> out) {{\n{launch * kernels}  }}\n}};\n"
    return write_sources(folder, {"solver.cpp": (text, flags)})


def write_chains(folder: Path, flags: list[str], files: int) -> Path:
    """Each chain of files hands host memory down to one kernel."""
    sources = {}
    for number in range(files):
        declaration = f"void pass{number + 1}(double *values);\n"
        if number % FILES_PER_CHAIN == 0:
            text = f"{declaration}void start{number}() {{ pass{number + 1}(new double[8]); }}\n"
        elif (number + 1) % FILES_PER_CHAIN:
            text = f"{declaration}void pass{number}(double *values) {{ pass{number + 1}(values); }}\n"
        else:
            launch = "Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { values[i] = 0; });"
            text = f"#include <Kokkos_Core.hpp>\nvoid pass{number}(double *values) {{ {launch} }}\n"
        sources[f"file{number}.cpp"] = (text, flags)
    return write_sources(folder, sources)
