"""The fast paths of `analyse` and `period`, each compared with the plain solver.

A kernel is checked as it is written and, where numba is installed, compiled as well. It is run in
short chunks, so that it must stop and go on many times.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from hypothesis import strategies as st

from ..checking.answers import Answer, Fails
from ..checking.declare import claim
from ..checking.domains import Domain
from ..checking.domains.rules import Amounts, OctalCodes, SubtractionSets
from ..checking.settings import Effort
from ..extras import is_installed
from ..fast.chomp_sieve import Sieve
from ..fast.chomp_values import ChompValues
from ..fast.kernels import Pace
from ..fast.octal import OctalValues
from ..fast.subtraction import SubtractionValues
from ..games import ImpartialGame, chomp, subtraction
from ..games.chomp import Rows
from ..games.heaps import octal_digits
from .periodicity import SUBTRACTION_HEAPS, octal_values

SAMPLES = (10, 25, 500)
CHUNK = 200

LARGE_BARS = ((6,) * 6, (9, 8, 8, 5, 2, 1), (17,) * 3)
"""Their blocks of positions span many words."""

SPARSE_CODES = ("0.16", "0.354")
"""Their masks change several times, and then most of their splits are skipped."""

WIDE_CODE = "4." + "3" * 260
"""Lasker's Nim, as far as its moves go. Its values outgrow a byte."""

SHORT_RUN, LONG_RUN = 40, 300


def paces() -> list[Pace]:
    return [Pace(compiled, CHUNK) for compiled in (False, True)[: 1 + is_installed("fast")]]


def paces_text() -> str:
    return "compiled and uncompiled" if is_installed("fast") else "uncompiled only"


def kernel_text(pace: Pace) -> str:
    return "the compiled kernel" if pace.compiled else "the uncompiled kernel"


@dataclass(frozen=True)
class ChompBars(Domain[Rows]):
    """Every small position, ragged or not, and then the large bars."""

    unit = ("square", "squares")

    has_kernel: bool
    all_up_to: int = 8

    def at(self, effort: Effort) -> Self:
        return replace(self, all_up_to=effort.pick((8, 10, 20)))

    def cases(self, size: int) -> Iterator[Rows]:
        def partitions(total: int, longest: int) -> Iterator[Rows]:
            for first in range(min(total, longest), 0, -1):
                rests = partitions(total - first, first) if first < total else [()]
                yield from ((first, *rest) for rest in rests)

        if size <= self.all_up_to:
            return partitions(size, size)
        return (bar for bar in LARGE_BARS if sum(bar) == size)

    def strategy(self) -> st.SearchStrategy[Rows]:
        lengths = st.lists(st.integers(1, 7), min_size=1, max_size=5)
        return lengths.map(lambda drawn: tuple(sorted(drawn, reverse=True)))

    def size(self, case: Rows) -> int:
        return sum(case)

    def default_size(self, effort: Effort) -> int:
        return self.size_limit

    @property
    def size_limit(self) -> int:
        return max(map(sum, LARGE_BARS))

    def _run_as(self, scope: str) -> str:
        return f"{scope}; {paces_text()}" if self.has_kernel else scope

    @property
    def sampled_scope(self) -> str:
        return self._run_as("bars within 5×7, ragged or not")

    def scope_up_to(self, size: int) -> str:
        small = f"every bar, ragged or not, of up to {self.size_text(min(size, self.all_up_to))}"
        large = [f"the rows {bar}" for bar in LARGE_BARS if sum(bar) <= size]
        return self._run_as(", ".join([small, *large]))


@dataclass(frozen=True)
class OctalRuns(Domain[dict[str, Any]]):
    """A `code` and the `largest_heap` to compute, which is the size."""

    unit = ("counter", "counters")

    most_places: int = 1
    sparse_run: int = LONG_RUN

    def at(self, effort: Effort) -> Self:
        most_places, sparse_run = effort.pick(((1, LONG_RUN), (2, LONG_RUN), (3, 4000)))
        return replace(self, most_places=most_places, sparse_run=sparse_run)

    def _runs(self) -> list[tuple[int, Sequence[str], str]]:
        codes = OctalCodes(largest_heap=SHORT_RUN)
        short = [code for places in range(self.most_places + 1) for code in codes.cases(places)]
        return [
            (SHORT_RUN, short, f"all octal codes with up to {codes.size_text(self.most_places)}"),
            (LONG_RUN, [WIDE_CODE], "a code whose values pass 255"),
            (self.sparse_run, SPARSE_CODES, " and ".join(SPARSE_CODES)),
        ]

    def cases(self, size: int) -> Iterator[dict[str, Any]]:
        if size in (SHORT_RUN, LONG_RUN, self.sparse_run):
            codes = (code for heap, codes, _ in self._runs() if heap == size for code in codes)
            yield from ({"code": code, "largest_heap": size} for code in codes)

    def strategy(self) -> st.SearchStrategy[dict[str, Any]]:
        codes = OctalCodes(largest_heap=99).strategy()
        return st.fixed_dictionaries({"code": codes, "largest_heap": st.integers(70, 99)})

    def size(self, case: dict[str, Any]) -> int:
        return int(case["largest_heap"])

    def default_size(self, effort: Effort) -> int:
        return self.at(effort).sparse_run

    @property
    def size_limit(self) -> int:
        return self.sparse_run

    @property
    def sampled_scope(self) -> str:
        return f"{OctalCodes(largest_heap=99).sampled_scope}; {paces_text()}"

    def scope_up_to(self, size: int) -> str:
        runs = [f"{name}, to heap {heap:,}" for heap, _, name in self._runs() if heap <= size]
        return "; ".join([*runs, paces_text()])


def reachable(bar: Rows) -> list[Rows]:
    """By the move rule, and not by the fast paths' own list of positions."""
    found, pending = {bar}, [bar]
    while pending:
        new = set(chomp(pending.pop())) - found
        found |= new
        pending += new
    return sorted(found)


def same_values(fast: OctalValues | SubtractionValues, plain: list[int], name: str) -> Answer:
    while len(fast.values) < len(plain):
        fast.advance(len(plain))
    for heap, (found, value) in enumerate(zip(fast.values, plain, strict=True)):
        if found != value:
            return Fails(f"g({heap}) is {value}, but {name} gives {found}.")
    return True


@claim("fast.chomp", over=ChompBars(has_kernel=True), samples=SAMPLES)
def chomp_outcomes(bar: Rows) -> Answer:
    """The sieve of bits gives the plain solver's outcome at every Chomp position within a bar,
    under normal and misère play.

    Proof. In dictionary order each position follows its options, so it is P unless some bite leads
    to a P-position already found. A bite in a row is the shortest bite in that row, or else leaves
    what a bite in that row leaves after the shortest. So the positions with a winning bite in a row
    follow from those in which that row is one square shorter.
    """
    positions = reachable(bar)
    for misere in (False, True):
        plain = ImpartialGame(chomp, misere=misere)
        for pace in paces():
            sieve = Sieve(bar, misere, pace)
            for rows in positions:
                if sieve.outcome(rows) != plain.outcome(rows):
                    return Fails(
                        f"Under {'misère' if misere else 'normal'} play {rows} is"
                        f" {plain.outcome(rows)}, but {kernel_text(pace)} says otherwise."
                    )
    return True


@claim("fast.chomp-values", over=ChompBars(has_kernel=False), samples=SAMPLES)
def chomp_values(bar: Rows) -> Answer:
    """The table of Chomp's Grundy values has the plain solver's at every position within a bar.

    Proof. The values after a bite in a row are the value after the shortest bite in that row, and
    the values after a bite in that row of what is left. The table keeps that set for each row, and
    takes the least number that is in none of them.
    """
    plain, table = ImpartialGame(chomp), ChompValues(limit=10**6)
    for rows in reversed(reachable(bar)):
        if table.value(rows) != plain.grundy(rows):
            return Fails(f"g{rows} is {plain.grundy(rows)}, but the table has {table.value(rows)}.")
    return True


@claim("fast.octal", over=OctalRuns(), samples=SAMPLES)
def rare_values(code: str, largest_heap: int) -> Answer:
    """In an octal game, the rare-values method gives each heap the mex of the values of all the
    options that the plain rule lists.

    Proof. Call a value common if it has an odd number of the bits of a mask, and otherwise rare. A
    nim-sum is common only if one part is rare. So once the splits with a rare part and the moves
    that do not split are tried, no common value that is missing can appear. The other splits are
    tried until the least missing value is common, or none is left: either way it is the mex.
    """
    plain = octal_values(code, largest_heap)
    for pace in paces():
        answer = same_values(OctalValues(octal_digits(code), pace), plain, kernel_text(pace))
        if answer is not True:
            return answer
    return True


@claim(
    "fast.subtraction",
    over=SubtractionSets(largest_heap=SUBTRACTION_HEAPS, up_to=(4, 6, 12)),
    samples=SAMPLES,
)
def subtraction_values(amounts: Amounts) -> Answer:
    """In a subtraction game, the list of the heaps' values has the plain solver's, under normal and
    misère play.

    Proof. By induction on the heap. Its options stand in the list, each as far from the end as the
    amount that is taken.
    """
    for misere in (False, True):
        game = ImpartialGame(subtraction(amounts), misere=misere)
        plain = [game.grundy((heap,)) for heap in range(SUBTRACTION_HEAPS + 1)]
        name = "the misère list" if misere else "the list"
        if (answer := same_values(SubtractionValues(amounts, misere), plain, name)) is not True:
            return answer
    return True
