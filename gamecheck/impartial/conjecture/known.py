"""The theorems that give a game's P-positions, to compare a formula with."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from math import isqrt

from ...games.heaps import Heaps, nim_sum
from ...logic import And, Expr, If, Or
from ...theorems.nimsum.definitions import xor
from ..formulas.translation import total
from .plain import Game

_LARGEST_PROBE = 1 << 1024


@dataclass(frozen=True)
class Theorem:
    """`in_logic` says what `is_p` does, for heaps of up to so many bits.

    `id` names its claim, and is empty for a formula that was proved on the spot.
    `probes` lists positions at which a near miss is likeliest to show.
    """

    id: str
    name: str
    is_p: Callable[[Heaps], bool]
    in_logic: Callable[[Sequence[Expr], int], Expr]
    is_linear: bool = False
    probes: Callable[[], Iterator[Heaps]] = lambda: iter(())


def _golden_pair(gap: int) -> Heaps:
    smaller = (gap + isqrt(5 * gap * gap)) // 2
    return smaller, smaller + gap


def _is_golden_pair(heaps: Sequence[Expr], bits: int) -> Expr:
    """A ratio of Fibonacci numbers stands for φ, which keeps the arithmetic linear.

    No fraction with a smaller denominator lies between the two, so smaller gaps round alike.
    """
    bottom, top = 1, 2
    while bottom < 1 << bits:
        bottom, top = top, bottom + top
    a, b = heaps
    return Or(
        *(
            And(x <= y, x * bottom <= (y - x) * top, (y - x) * top < (x + 1) * bottom)
            for x, y in ((a, b), (b, a))
        )
    )


def _fibonacci_pairs() -> Iterator[Heaps]:
    """At these gaps dφ is nearest to an integer, so any fraction for φ soon rounds wrongly."""
    gap, following = 1, 2
    while gap < _LARGEST_PROBE:
        yield from (_golden_pair(gap), _golden_pair(gap)[::-1])
        gap, following = following, gap + following


BOUTON = Theorem(
    "bouton.theorem",
    "Bouton's theorem",
    lambda heaps: nim_sum(*heaps) == 0,
    lambda heaps, _: reduce(xor, heaps) == 0,
)
MISERE_NIM = Theorem(
    "misere-nim.theorem",
    "the misère Nim theorem",
    lambda heaps: nim_sum(*heaps) == int(max(heaps) <= 1),
    lambda heaps, _: reduce(xor, heaps) == If(And(*(heap <= 1 for heap in heaps)), 1, 0),
)
WYTHOFF = Theorem(
    "wythoff.theorem",
    "Wythoff's theorem",
    lambda heaps: tuple(sorted(heaps)) == _golden_pair(max(heaps) - min(heaps)),
    _is_golden_pair,
    is_linear=True,
    probes=_fibonacci_pairs,
)
TWO_ROWS = Theorem(
    "chomp.two-rows",
    "the theorem on two rows",
    lambda rows: rows[0] == sum(rows[1:]) + 1,
    lambda rows, _: rows[0] == total(rows[1:]) + 1,
    is_linear=True,
)


def _moore(at_most: int) -> Theorem:
    def is_p(heaps: Heaps) -> bool:
        places = range(max(heaps).bit_length())
        return all(sum(heap >> n & 1 for heap in heaps) % (at_most + 1) == 0 for n in places)

    def in_logic(heaps: Sequence[Expr], bits: int) -> Expr:
        columns = (total(heap // (1 << n) % 2 for heap in heaps) for n in range(bits))
        return And(*(column % (at_most + 1) == 0 for column in columns))

    return Theorem("moore.theorem", "Moore's theorem", is_p, in_logic)


def theorem_for(game: Game) -> Theorem | None:
    match game.rules.kind, game.rules.numbers, game.misere:
        case ("nim", _, _) | ("moore", (1,), _):
            return MISERE_NIM if game.misere else BOUTON
        case "moore", (at_most,), False:
            return _moore(at_most)
        case "wythoff", _, False:
            return WYTHOFF
        case "chomp", _, False if game.heaps <= 2:
            return TWO_ROWS
    return None
