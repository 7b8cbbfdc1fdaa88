"""Find the P-positions of a subtraction game, and a formula for them all."""

from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import combinations
from math import lcm
from random import Random
from typing import Self

from ....errors import InputError
from ....games import Heaps, ImpartialGame, subtraction
from ....games.words import listed
from ....impartial.formulas.expressions import Node
from ....impartial.formulas.parsing import parse_formula
from ....impartial.games.subtraction import Subtraction
from ....impartial.periods import OutcomePattern, outcome_pattern
from ....reporting.pages.blocks import Block, Styled, Table
from ..question import Part, Question, Undecided, Worked, Wrong, paragraph
from ..reading.conditions import read_condition
from ..reading.heap_lists import read_heap_list
from ..reading.readings import judge

_LAST_HEAP = 24
_FIRST_TRIED = 200
_LONGEST_CYCLE = 10_000
_HEAPS_IN_A_ROW = 13


def _rules(amounts: Heaps) -> Subtraction:
    return Subtraction(",".join(map(str, amounts)))


@cache
def _pattern(amounts: Heaps) -> OutcomePattern:
    values = _rules(amounts).heap_values()
    period = values.find_period()
    if period is None:
        raise Undecided(f"no period was found for the amounts {listed(amounts)}")
    return outcome_pattern(values.values, period.preperiod, period.period)


@cache
def _instructive_amounts() -> list[Heaps]:
    """The pattern shows twice on the sheet, and is more than the multiples of one number."""
    return [
        amounts
        for size in (2, 3, 4)
        for amounts in combinations(range(1, 10), size)
        if (found := _pattern(amounts)).preperiod == 0 and 5 <= found.period <= _LAST_HEAP // 2
        if " in " in found.formula
    ]


def _is_polynomial(node: Node) -> bool:
    kinds = ("heap", "number", "+", "-", "*", "negative")
    return node.kind in kinds and all(map(_is_polynomial, node.parts))


def _cycle(node: Node) -> int | None:
    """A period of the formula, if n occurs only in remainders of polynomials by constants."""
    if node.kind == "%" and node.parts[1].kind == "number" and _is_polynomial(node.parts[0]):
        return abs(node.parts[1].number) or None
    cycles = [_cycle(part) for part in node.parts]
    return None if node.kind == "heap" or None in cycles else lcm(*filter(None, cycles))


@dataclass(frozen=True)
class FindPPositions(Question):
    kind = "positions"
    title = "Find the P-positions"

    amounts: Heaps
    last_heap: int

    @classmethod
    def generate(cls, random: Random) -> Self:
        return cls(random.choice(_instructive_amounts()), _LAST_HEAP)

    @cached_property
    def _solver(self) -> ImpartialGame[Heaps]:
        return ImpartialGame(subtraction(self.amounts))

    def _is_p(self, heap: int) -> bool:
        return self._solver.outcome((heap,)) == "P"

    def _why(self, heap: int) -> str:
        for (left,) in self._solver.winning_moves((heap,)):
            return f"{heap} is N: taking {heap - left} leaves {left}, which is P"
        if options := [left for (left,) in self._solver.options((heap,))]:
            return f"{heap} is P: every move leaves an N-position ({listed(options, 'or')})"
        return f"{heap} is P: there is no move from it"

    def setting(self) -> list[Block]:
        return [
            paragraph(
                f"There is one heap of $n$ counters. A move takes {listed(self.amounts, 'or')} of"
                " them, and whoever cannot move loses. A P-position is one that the player to move"
                " loses against best play."
            )
        ]

    def parts(self) -> list[Part]:
        return [
            Part(
                f"List the P-positions from 0 to {self.last_heap}.",
                "numbers: x, y, z, …",
                partial(
                    judge, partial(read_heap_list, self.amounts, self.last_heap), self._check_list
                ),
            ),
            Part(
                "Give a condition on $n$ that is true exactly at the P-positions, however large.",
                "a formula in n, in the style of: n mod 20 = 3 or n mod 20 = 17",
                partial(judge, read_condition, self._check_formula),
            ),
        ]

    def _check_list(self, given: list[int]) -> None:
        if beyond := [heap for heap in given if heap > self.last_heap]:
            raise Wrong(f"{beyond[0]} is beyond {self.last_heap}")
        for heap in range(self.last_heap + 1):
            if (heap in given) != self._is_p(heap):
                raise Wrong(self._why(heap) + ", so it is missing" * self._is_p(heap))

    def _check_formula(self, typed: str) -> None:
        try:
            formula = parse_formula(typed)
        except InputError as fault:
            # Its column would be one of the rewritten text, and its examples could be the answer.
            cause = str(fault).partition(". Examples")[0].partition(": ")[2]
            raise InputError(f"this is no formula: {cause or 'it is empty or too deep'}") from None
        pattern, cycle = _pattern(self.amounts), _cycle(formula.root)
        # Two periodic sequences that agree for a whole common period agree for ever.
        enough = pattern.preperiod + lcm(pattern.period, cycle) if cycle else None
        is_periodic = enough is not None and enough <= _LONGEST_CYCLE
        for heap in range(enough if enough and is_periodic else _FIRST_TRIED):
            try:
                holds = formula.holds((heap,))
            except InputError as fault:
                raise Wrong(str(fault).partition(". Guard")[0]) from None
            if holds != self._is_p(heap):
                raise Wrong(f"it is {str(holds).lower()} at n = {heap}, but {self._why(heap)}")
        if not is_periodic:
            self._prove(typed)

    def _prove(self, formula: str) -> None:
        from ....impartial.conjecture import check_conjecture

        verdict = check_conjecture(_rules(self.amounts), formula, time_limit=10)
        if found := verdict.refutation:
            raise Wrong(f"it calls {found.position[0]} a {found.says}-position, which it is not")
        if not verdict.proved:
            bound = max(verdict.bound, _FIRST_TRIED - 1)
            raise Undecided(
                verdict.error or f"it is right up to n = {bound:,}, but no proof was found beyond"
            )

    def worked(self) -> list[Worked]:
        heaps, pattern = range(self.last_heap + 1), _pattern(self.amounts)
        rows = [heaps[start : start + _HEAPS_IN_A_ROW] for start in heaps[::_HEAPS_IN_A_ROW]]
        tables = [
            Table(
                ["Heap", *map(str, row)],
                [["Kind", *(Styled("mark", "P") if self._is_p(heap) else "N" for heap in row)]],
                grid=True,
            )
            for row in rows
        ]
        lost = list(filter(self._is_p, heaps))
        upwards = (
            "Work upwards. A heap is N if some move leaves a P-position, and P if none does. For"
            f" example, {self._why(lost[-1])}."
        )
        reach, period = max(self.amounts), pattern.period
        residues = [heap for heap in lost if heap < period]
        repeats = (
            f"A heap's kind depends only on the {reach} heaps below it. The heaps from {period} to"
            f" {period + reach - 1} repeat those from 0 to {reach - 1}, so the pattern repeats"
            f" every {period} heaps for ever. Any equivalent condition is right."
        )
        return [
            Worked(", ".join(map(str, lost)), [paragraph(upwards), *tables]),
            Worked(f"n mod {period} in {{{', '.join(map(str, residues))}}}", [paragraph(repeats)]),
        ]
