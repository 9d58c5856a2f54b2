"""Finds the one-line slips that would put a GPU bug into a working source file.

It reads text alone, so that it shares no blind spot with the checks. A slip is offered only where the text around it
shows that it is a bug.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)
DEVICE = r"(?:AMREX_GPU_(?:HOST_)?DEVICE|MFEM_HOST_DEVICE|RAJA_(?:HOST_)?DEVICE|(?:__host__\s+)?__device__)"
KERNEL = re.compile(rf"(?:KOKKOS_LAMBDA|\[=\]\s*{DEVICE}|__global__\s+void\s+\w+)\s*\(([^{{}};]*)\{{")
ON_HOST = re.compile(r"[Hh]ost|HOST|Serial|OpenMP|seq_exec|omp_")
MIRROR = re.compile(r"\b(\w+)\s*=\s*(?:Kokkos::)?create_mirror(?:_view)?\(\s*(\w+)\s*\)")
BARRIER = re.compile(r"\b(?:__syncthreads\(\)|\w+\.team_barrier\(\)|MFEM_SYNC_THREAD)\s*;")
WAIT = r"(?:Kokkos::fence|cuda(?:Stream|Device)Synchronize|(?:amrex::)?Gpu::streamSynchronize)\s*\([^;]*;"
ASSIGNMENT = r"\s*[-+*/]?=(?!=)"


@dataclass(frozen=True)
class Slip:
    begin: int
    end: int
    text: str
    reach: range
    """The code in which the bug would show."""


@dataclass(frozen=True)
class Kernel:
    parameters: list[str]
    body: range


class Source:
    def __init__(self, text: str) -> None:
        self.code = COMMENT_OR_STRING.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)
        self.kernels = [
            Kernel(re.findall(r"(\w+)\s*[,)]", found[1]), range(found.end(), self.end_of_block(found.end())))
            for found in KERNEL.finditer(self.code)
            if not ON_HOST.search(self.code, self.code.rfind(";", 0, found.start()) + 1, found.start())
        ]

    def end_of_block(self, inside: int, brackets: str = "{}") -> int:
        depth = 0
        for found in re.compile(f"[{re.escape(brackets)}]").finditer(self.code, inside):
            depth += 1 if found[0] == brackets[0] else -1
            if depth < 0:
                return found.start()
        return len(self.code)

    def rest_of_block(self, inside: int) -> range:
        return range(inside, self.end_of_block(inside))

    def find(self, pattern: str, within: range | None = None) -> list[re.Match[str]]:
        within = range(len(self.code)) if within is None else within
        return list(re.compile(pattern).finditer(self.code, within.start, within.stop))

    def uses(self, name: str, within: range, follower: str = "") -> list[re.Match[str]]:
        return self.find(rf"(?<![\w.>:&]){re.escape(name)}\b(?={follower})", within)

    def elements(self, name: str, within: range) -> Iterator[tuple[str, bool]]:
        """The subscripts of each access, and whether it is written."""
        for use in self.uses(name, within, r"[(\[]"):
            end = use.end()
            while self.code[end : end + 1] in ("(", "["):
                end = self.end_of_block(end + 1, "()" if self.code[end] == "(" else "[]") + 1
            yield "".join(self.code[use.end() : end].split()), bool(re.compile(ASSIGNMENT).match(self.code, end))

    def kernel_at(self, offset: int) -> Kernel | None:
        return next((each for each in self.kernels if offset in each.body), None)

    def optional_parts(self) -> Iterator[range]:
        """What is under `#if`, but for a guard around most of the file."""
        opened = []
        for directive in self.find(r"#\s*(if|el|endif)"):
            if directive[1] != "if" and opened:
                part = range(opened.pop(), directive.start())
                if 2 * len(part) < len(self.code):
                    yield part
            if directive[1] != "endif":
                opened.append(directive.end())


def in_kernel(source: Source, uses: list[re.Match[str]], text: str) -> Iterator[Slip]:
    for use in uses:
        if kernel := source.kernel_at(use.start()):
            yield Slip(use.start(), use.end(), text, kernel.body)
            return


def copies_dropped(source: Source) -> Iterator[Slip]:
    """With `this->`, what is no member does not compile."""
    for copy in source.find(r"\b(?:auto|int|double|Real|real_t)[\s&]+(\w+)\s*=\s*(?:this->)?([a-z_]\w*(?:->\w+)*);"):
        if not source.kernel_at(copy.start()):
            uses = source.uses(copy[1], source.rest_of_block(copy.end()))
            yield from in_kernel(source, uses, f"this->{copy[2]}")


def pointers_of(source: Source, accessors: str) -> Iterator[tuple[re.Match[str], range, set[bool]]]:
    """MFEM's pointers, each with its scope and with whether its uses are in kernels."""
    for taken in source.find(rf"\b(\w+)\s*=\s*(?:Reshape\()?[\w.>-]+(?:\.|->)({accessors})\(\)"):
        scope = source.rest_of_block(taken.end())
        yield taken, scope, {bool(source.kernel_at(use.start())) for use in source.uses(taken[1], scope, r"[(\[]")}


def mirrors_in_kernels(source: Source) -> Iterator[Slip]:
    for mirror in MIRROR.finditer(source.code):
        yield from in_kernel(source, source.uses(mirror[2], source.rest_of_block(mirror.end()), r"\("), mirror[1])
    for half in source.find(r"\bd_view(?=\()"):
        yield from in_kernel(source, [half], "h_view")
    for taken, scope, in_kernels in pointers_of(source, "Read|Write|ReadWrite"):
        if in_kernels == {True}:
            yield Slip(taken.start(2), taken.start(2), "Host", scope)


def device_reads_on_host(source: Source) -> Iterator[Slip]:
    for mirror in MIRROR.finditer(source.code):
        for use in source.uses(mirror[1], source.rest_of_block(mirror.end()), r"\(")[:1]:
            yield Slip(use.start(), use.end(), mirror[2], range(*use.span()))
    for half in source.find(r"\bh_view(?=\()"):
        yield Slip(half.start(), half.end(), "d_view", range(*half.span()))
    for taken, scope, in_kernels in pointers_of(source, "Host(?:Read|Write|ReadWrite)"):
        if in_kernels == {False}:
            yield Slip(taken.start(2), taken.start(2) + len("Host"), "", scope)


def markers_removed(source: Source) -> Iterator[Slip]:
    for marked in source.find(rf"(KOKKOS_(?:FORCE)?INLINE_FUNCTION|{DEVICE})([\w\s:<>&*]*?)\b(\w+)\s*\([^;{{]*\{{"):
        if marked[2].strip() and "constexpr" not in source.code[marked.start() - 20 : marked.end(2)]:
            calls = source.uses(marked[3], range(marked.end(), len(source.code)), r"\(")
            for call in in_kernel(source, calls, ""):
                yield Slip(marked.start(1), marked.end(1), "inline" if "KOKKOS" in marked[1] else "", call.reach)


def deep_copies_removed(source: Source) -> Iterator[Slip]:
    """Only a mirror's one copy: another might make up for it."""
    for mirror in MIRROR.finditer(source.code):
        scope = source.rest_of_block(mirror.end())
        copies = source.find(r"(?:Kokkos::)?deep_copy\(\s*(\w+)[^;]*;", scope)
        copies = [each for each in copies if re.search(rf"\b{mirror[1]}\b", each[0])]
        if len(copies) != 1:
            continue
        before, after = range(scope.start, copies[0].start()), range(copies[0].end(), scope.stop)
        is_read = copies[0][1] == mirror[1] and any(not writes for _, writes in source.elements(mirror[1], after))
        is_filled = copies[0][1] == mirror[2] and any(writes for _, writes in source.elements(mirror[1], before))
        if is_read or is_filled:
            yield Slip(*copies[0].span(), ";", range(mirror.start(), scope.stop))


def fences_removed(source: Source) -> Iterator[Slip]:
    """Between work that fills a buffer, and the statement that sends or reads it."""
    for wait in source.find(rf"({WAIT})([^;]*;)"):
        sent = re.search(r"MPI_I?[Ss]end\(\s*(\w+)", wait[2])
        kernels = [each for each in source.kernels if source.code[each.body.stop : wait.start()].count(";") == 1]
        is_packed = sent and any(writes for each in kernels for _, writes in source.elements(sent[1], each.body))
        copy = re.search(r"cudaMemcpyAsync\(\s*&?(\w+)[^;]*DeviceToHost[^;]*;\s*$", source.code[: wait.start()][-400:])
        if is_packed or (copy and re.search(rf"\b{copy[1]}\b", wait[2]) and "cuda" not in wait[2]):
            yield Slip(*wait.span(1), ";", range(*wait.span()))


def barriers_removed(source: Source) -> Iterator[Slip]:
    """Between a write of shared memory and a read with other subscripts."""
    for kernel in source.kernels:
        declared = source.find(r"(?:__shared__|MFEM_SHARED)[^;\[]*?(\w+)\[|(\w+)\([^;]*team_scratch\(", kernel.body)
        barriers = source.find(BARRIER.pattern, kernel.body)
        edges = [declared[-1].end() if declared else 0, *(each.end() for each in barriers), kernel.body.stop]
        for barrier, start, stop in zip(barriers, edges, edges[2:], strict=False):
            for name in (each[1] or each[2] for each in declared):
                written = {at for at, writes in source.elements(name, range(start, barrier.start())) if writes}
                read = {at for at, writes in source.elements(name, range(barrier.end(), stop)) if not writes}
                if written and read - written:
                    yield Slip(*barrier.span(), ";", kernel.body)
                    break


def atomics_removed(source: Source) -> Iterator[Slip]:
    """Not where each thread may have an element of its own."""
    adders = r"(?:Kokkos::)?atomic_add|atomicAdd|(?:amrex::)?Gpu::Atomic::Add(?:NoRet)?"
    for add in source.find(rf"(?<=[;{{}})])\s*((?:{adders})\(\s*&(\w+(?:\(.*?\)|\[.*?\]))\s*,([^;]*)\);)"):
        kernel = source.kernel_at(add.start(1))
        subscripts = set(re.split(r"\s*,\s*", re.sub(r"^\w+.|.$", "", add[2]).strip()))
        if kernel and not subscripts & {*kernel.parameters, "threadIdx.x"} and add[2].count("(") == add[2].count(")"):
            yield Slip(*add.span(1), f"{add[2]} += {add[3]};", kernel.body)


KINDS: dict[str, Callable[[Source], Iterator[Slip]]] = {
    "local copy dropped": copies_dropped,
    "mirror in a kernel": mirrors_in_kernels,
    "device memory on the host": device_reads_on_host,
    "marker removed": markers_removed,
    "deep_copy removed": deep_copies_removed,
    "fence removed": fences_removed,
    "barrier removed": barriers_removed,
    "atomic removed": atomics_removed,
}


def slips_in(text: str) -> Iterator[tuple[str, Slip]]:
    """None under `#if`, where no build may compile it."""
    source = Source(text)
    optional = list(source.optional_parts())
    for kind, find in KINDS.items():
        yield from ((kind, slip) for slip in find(source) if not any(slip.begin in part for part in optional))


def planted(text: str, slip: Slip) -> str:
    """Every line keeps its number."""
    lost = text.count("\n", slip.begin, slip.end) - slip.text.count("\n")
    return text[: slip.begin] + slip.text + "\n" * lost + text[slip.end :]
