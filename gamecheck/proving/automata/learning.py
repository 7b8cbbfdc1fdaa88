"""The automaton that the small cases suggest. It is only a guess."""

from collections.abc import Mapping
from functools import cache

from ..clock import Clock
from .tables import Automaton, BeyondAutomata, Digits, digits_of, smallest_automaton, walk

Prefix = tuple[tuple[int, int], ...]
"""For each number, the value of its digits so far, and what a further 0 would add to that."""


def learned(
    digits: Digits, width: int, labels: Mapping[tuple[int, ...], int], side: int, clock: Clock
) -> Automaton | None:
    """Two beginnings lead to one state if no ending within the labels tells them apart.

    The labels cover all numbers below `side`. Those that have none are not accepted.
    """
    longest, shapes = digits.places_for(side) - 1, dict[object, int]()

    def extended(prefix: Prefix, letter: int) -> Prefix:
        pairs = zip(prefix, digits_of(letter, width), strict=True)
        return tuple(
            (x + more + d, x + d if digits.sparse else 2 * x + d) for (x, more), d in pairs
        )

    def accepts(prefix: Prefix) -> bool:
        return bool(labels.get(tuple(x for x, _ in prefix)))

    @cache
    def future(prefix: Prefix, last: int, depth: int) -> int:
        clock.check()
        is_past = any(x > most for (x, _), most in zip(prefix, largest, strict=True))
        later = (
            future(nowhere if is_past else extended(prefix, letter), after, depth - 1)
            for letter, after in (digits.letters(width, last) if depth else ())
        )
        return shapes.setdefault((accepts(prefix), *later), len(shapes))

    def step(prefix: Prefix, letter: int) -> Prefix:
        longer, last = extended(prefix, letter), letter * digits.sparse
        if (depth := longest - digits.places_for(max(longer)[0])) < 1:
            raise BeyondAutomata("the cases are too few")
        alike = (
            x
            for x in states.setdefault(last, [])
            if future(x, last, depth) == future(longer, last, depth)
        )
        if (found := next(alike, None)) is None:
            states[last].append(found := longer)
        return found

    largest = [max(column) for column in zip(*labels, strict=True)]
    nowhere = ((side, side),) * width
    states: dict[int, list[Prefix]] = {0: [((0, 0),) * width]}
    try:
        paths = walk(digits, width, states[0][0], step, clock)
    except BeyondAutomata:
        return None
    automaton, _ = smallest_automaton(digits, paths, accepts, clock)
    return automaton if all(automaton.accepts(at) == bool(x) for at, x in labels.items()) else None
