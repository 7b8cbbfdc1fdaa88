"""Z3's search for the smallest position at which a formula goes wrong.

Every move lowers the size. So the smallest position that breaks a P/N rule is also the smallest
that is labelled wrongly: its options are all labelled rightly.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import z3

from ...games.heaps import Heaps
from ...logic import FALSE, And, Expr, Int, Not, Or, constant
from ...logic.kernel import INT, subterms
from ..formulas.clock import Clock, OutOfBudget
from ..formulas.encoding import BitVectors, Integers, functions_in, needs_bits
from ..formulas.theorem import Theorem
from ..formulas.translation import Translation, total
from .game import Game
from .residues import after_moving

_BIT_WIDTHS = (8, 10, 12, 16, 24, 32, 48, 64)
_BITS_BEYOND_CONSTANTS = 8

Ways = Callable[[Integers, int], Sequence[Any]]
"""Given an encoding and the heaps' bits, the ways in which a position can be what is sought."""


@dataclass(frozen=True)
class Search:
    """`theorem` is what the search takes on trust."""

    ways: Ways
    in_bits: bool
    theorem: Theorem | None = None

    @property
    def is_limited(self) -> bool:
        """Whether its encoding is right only for heaps of the given bits."""
        return self.in_bits or self.theorem is not None


@dataclass(frozen=True)
class SearchResult:
    """No position of a size up to `clear` is one that was sought."""

    clear: int
    found: Heaps | None


def later_heaps(formula: Translation) -> list[Expr]:
    return [Int.variable(f"{heap.term.name}_after") for heap in formula.heaps]


def searches_for_faults(formula: Translation) -> list[Search]:
    def ways(encoding: Integers, _: int) -> list[Any]:
        return [encoding.encode(formula.fault)]

    if not formula.can_fault:
        return []
    return [Search(ways, in_bits=needs_bits(formula.fault))]


def searches_for_errors(game: Game, formula: Translation, theorem: Theorem | None) -> list[Search]:
    """The likeliest to succeed comes first. Each also stops where the formula has no value."""
    x, y, says_p = formula.heaps, later_heaps(formula), formula.holds
    won_at_once = game.rules.is_terminal(x) if game.misere else FALSE

    def rule_is_broken(encoding: Integers, _: int) -> list[Any]:
        encode = encoding.encode
        if game.rules.lists_its_moves:
            options = game.rules.listed_moves(x)
            to_p = Or(*(And(is_open, after_moving(formula, to)) for is_open, to in options))
            return [encode(Or(formula.fault, says_p == Or(won_at_once, to_p)))]
        to_p = And(game.rules.is_move(x, y), formula.at(y))
        none_to_p = z3.ForAll([encoding.variable(h.term.name) for h in y], encode(Not(to_p)))
        return [
            encode(Or(formula.fault, And(says_p, Or(won_at_once, to_p)))),
            z3.And(encode(Not(Or(says_p, won_at_once))), none_to_p),
        ]

    # A root is encoded by a side condition, which cannot go under a quantifier.
    has_rules = game.rules.lists_its_moves or "isqrt" not in functions_in(says_p)
    is_arithmetic = not needs_bits(Or(says_p, formula.fault))
    searches = []
    if has_rules and is_arithmetic:
        searches.append(Search(rule_is_broken, in_bits=False))
    if theorem:

        def theorem_differs(encoding: Integers, bits: int) -> list[Any]:
            return [encoding.encode(Or(formula.fault, says_p != theorem.in_logic(x, bits)))]

        if theorem.is_linear and is_arithmetic:
            searches.insert(0, Search(theorem_differs, in_bits=False, theorem=theorem))
        searches.append(Search(theorem_differs, in_bits=True, theorem=theorem))
    elif has_rules:
        searches.append(Search(rule_is_broken, in_bits=True))
    return searches


def smallest(
    search: Search, game: Game, formula: Translation, clear: int, clock: Clock
) -> SearchResult:
    """Climbs from the size `clear` until something is found, and then closes in by halving."""
    size = total(formula.heaps)

    @cache
    def encoded(bits: int) -> tuple[Integers, Sequence[Any]]:
        encoding = BitVectors(bits, clock) if search.in_bits else Integers(clock)
        return encoding, search.ways(encoding, bits)

    def find(bits: int, largest: int | None) -> Heaps | None:
        encoding, ways = encoded(bits if search.is_limited else 0)
        limits = [size > clear] if largest is None else [size > clear, size <= largest]
        within = encoding.encode(And(game.rules.is_position(formula.heaps), *limits))
        answers = (encoding.solve(z3.And(within, way), formula.heaps) for way in ways)
        return next(filter(None, answers), None)

    found = None
    with suppress(OutOfBudget):
        for bits in _bit_widths(formula):
            if (largest := (1 << bits) - 1) > clear:
                if found := find(bits, largest):
                    break
                clear = largest
        if not found and not search.is_limited:
            found = find(bits, None)
        # What is found first is often the only one, and then one query settles it.
        largest = sum(found) - 1 if found else clear
        while found and sum(found) - 1 > clear:
            if smaller := find(bits, largest):
                found = smaller
            else:
                clear = largest
            largest = (clear + sum(found)) // 2
    return SearchResult(clear, found)


def _bit_widths(formula: Translation) -> list[int]:
    terms = subterms(formula.holds.term, formula.fault.term)
    constants = (int(term.name) for term in terms if (term.kind, term.sort) == ("literal", INT))
    beyond = max((each.bit_length() for each in constants), default=0) + _BITS_BEYOND_CONSTANTS
    return [*_BIT_WIDTHS, beyond] if beyond > _BIT_WIDTHS[-1] else list(_BIT_WIDTHS)


def move_to_p(game: Game, formula: Translation, position: Heaps, clock: Clock) -> Heaps | None:
    """An option that the formula calls P. Undecided is OutOfBudget."""
    to = later_heaps(formula)
    wanted = And(game.rules.is_move(list(map(constant, position)), to), formula.at(to))
    bits = max(position).bit_length() + 1
    encoding = BitVectors(bits, clock) if needs_bits(wanted) else Integers(clock)
    return encoding.solve(encoding.encode(wanted), to)
