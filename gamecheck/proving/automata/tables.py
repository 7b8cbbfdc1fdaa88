"""Finite automata as tables. Nothing here is trusted.

A letter has one digit of each of several numbers, the first number's as its top bit. The highest
place is read first, and leading zeros change nothing.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from operator import add, mul
from typing import Any, Generic, TypeVar

from ..clock import Clock

State = TypeVar("State", bound=Hashable)

MOST_TRANSITIONS = 100_000
_SPARE_PLACES = 12


class BeyondAutomata(Exception):
    """The message says why no automaton was made."""


@dataclass(frozen=True)
class Digits:
    """Binary digits, or if they are `sparse`, Zeckendorf's."""

    name: str
    sparse: bool

    def letters(self, width: int, last: int) -> Sequence[tuple[int, int]]:
        """Each that may follow, with what must be remembered of it."""
        return _letters(width, last, self.sparse)

    def worths(self) -> Iterator[int]:
        """Of the places, from the last."""
        worth, following = 1, 2
        while True:
            yield worth
            worth, following = following, following + (worth if self.sparse else following)

    def places_for(self, number: int) -> int:
        return next(place for place, worth in enumerate(self.worths()) if worth > number)

    def word(self, numbers: Sequence[int], length: int) -> list[int]:
        left, letters = list(numbers), []
        for worth in reversed(list(islice(self.worths(), length))):
            letters.append(letter_of([each >= worth for each in left]))
            left = [each - worth * (each >= worth) for each in left]
        return letters


BINARY, ZECKENDORF = Digits("binary", False), Digits("Zeckendorf", True)


@cache
def _letters(width: int, last: int, sparse: bool) -> list[tuple[int, int]]:
    return [(letter, letter * sparse) for letter in range(1 << width) if not letter & last]


def letter_of(digits: Sequence[int]) -> int:
    return sum(digit << place for place, digit in enumerate(reversed(digits)))


def digits_of(letter: int, width: int) -> tuple[int, ...]:
    return tuple(letter >> place & 1 for place in reversed(range(width)))


def letters_within(tracks: Sequence[Any], own: Sequence[Any]) -> list[int]:
    """For each letter on the tracks, its part on some of them."""
    places = list(map(tracks.index, own))
    every = (digits_of(letter, len(tracks)) for letter in range(1 << len(tracks)))
    return [letter_of([digits[place] for place in places]) for digits in every]


@dataclass(frozen=True)
class Walk(Generic[State]):
    """The `reached` states, each with the last letter. In `next`, -1 marks a barred letter."""

    reached: list[tuple[State, int]]
    next: list[list[int]]


def walk(
    digits: Digits, width: int, start: State, step: Callable[[State, int], State], clock: Clock
) -> Walk[State]:
    numbers, found = {(start, 0): 0}, Walk([(start, 0)], [])
    for state, last in found.reached:
        clock.check()
        if len(numbers) << width > MOST_TRANSITIONS:
            raise BeyondAutomata(f"an automaton passed {MOST_TRANSITIONS:,} transitions")
        found.next.append(row := [-1] * (1 << width))
        for letter, remembered in digits.letters(width, last):
            if (after := (step(state, letter), remembered)) not in numbers:
                numbers[after] = len(numbers)
                found.reached.append(after)
            row[letter] = numbers[after]
    return found


@dataclass(frozen=True)
class Automaton:
    """It starts in state 0. Only the digits of real numbers matter to what it accepts."""

    digits: Digits
    next: tuple[tuple[int, ...], ...]
    accepting: frozenset[int]

    @property
    def width(self) -> int:
        return len(self.next[0]).bit_length() - 1

    def negated(self) -> "Automaton":
        return Automaton(self.digits, self.next, frozenset(range(len(self.next))) - self.accepting)

    def accepts(self, numbers: Sequence[int]) -> bool:
        state = 0
        for letter in self.digits.word(numbers, self.digits.places_for(max(numbers, default=0))):
            state = self.next[state][letter]
        return state in self.accepting

    def live(self) -> frozenset[int]:
        """The states from which it may still accept."""
        found = self.accepting
        while more := {
            n for n, row in enumerate(self.next) if n not in found and not found.isdisjoint(row)
        }:
            found |= more
        return found

    def least(
        self, weights: Sequence[int], order: Sequence[int], clock: Clock
    ) -> tuple[int, ...] | None:
        """The accepted numbers with the least weighted sum. Ties go by the tracks in `order`."""
        width = self.width
        paths = walk(self.digits, width, 0, lambda state, letter: self.next[state][letter], clock)
        ends = (n for n, (state, _) in enumerate(paths.reached) if state in self.accepting)
        best: dict[int, tuple[int, ...]] = dict.fromkeys(ends, (0,) * (1 + len(order) + width))
        units = [digits_of(letter, width) for letter in range(1 << width)]
        units = [(sum(map(mul, weights, unit)), *(unit[n] for n in order), *unit) for unit in units]
        spare, worths = _SPARE_PLACES, self.digits.worths()
        while best and spare:
            clock.check()
            spare, worth = spare - (0 in best), next(worths)
            costs = [[worth * each for each in unit] for unit in units]
            ways = (
                [
                    tuple(map(add, costs[letter], best[to]))
                    for letter, to in enumerate(row)
                    if to in best
                ]
                for row in paths.next
            )
            best = {n: min(each) for n, each in enumerate(ways) if each}
        return best[0][1 + len(order) :] if best else None

    def completions(self, known: Mapping[int, int]) -> Iterator[tuple[int, ...]]:
        """What it accepts with these numbers on some tracks, and none vastly larger elsewhere."""
        width, digits = self.width, self.digits
        length = digits.places_for(max(known.values(), default=0)) + 5 * _SPARE_PLACES
        word = digits.word([known.get(track, 0) for track in range(width)], length)
        fixed = letter_of([track in known for track in range(width)])
        worths = list(islice(digits.worths(), length))[::-1]

        def steps(place: int, state: int, last: int) -> Iterator[tuple[int, tuple[int, int]]]:
            for letter, remembered in digits.letters(width, last):
                if letter & fixed == word[place]:
                    yield letter, (self.next[state][letter], remembered)

        layers = [{(0, 0)}]
        for place in range(length):
            layers.append({to for at in layers[-1] for _, to in steps(place, *at)})
        layers[-1] = {at for at in layers[-1] if at[0] in self.accepting}
        for place in reversed(range(length)):
            onward = layers[place + 1]
            layers[place] = {
                at for at in layers[place] if any(to in onward for _, to in steps(place, *at))
            }
        pending = [(0, at, (0,) * width) for at in layers[0]]
        while pending:
            place, at, numbers = pending.pop()
            if place == length:
                yield numbers
                continue
            for letter, to in reversed(list(steps(place, *at))):
                if to in layers[place + 1]:
                    more = (worths[place] * digit for digit in digits_of(letter, width))
                    pending.append((place + 1, to, tuple(map(add, numbers, more))))


def smallest_automaton(
    digits: Digits, paths: Walk[State], accepts: Callable[[State], bool], clock: Clock
) -> tuple[Automaton, list[int]]:
    """By Moore's refinement. The list says which of its states each one that was reached became."""
    rows = [*paths.next, *[[-1] * len(paths.next[0])] * digits.sparse]
    is_final = [*(accepts(state) for state, _ in paths.reached), False]
    classes = [int(each) for each in is_final[: len(rows)]]
    while True:
        clock.check()
        numbers: dict[tuple[int, ...], int] = {}
        signs = (
            (own, *map(classes.__getitem__, row)) for own, row in zip(classes, rows, strict=True)
        )
        finer = [numbers.setdefault(sign, len(numbers)) for sign in signs]
        if finer == classes:
            break
        classes = finer
    accepting = frozenset(own for own, final in zip(classes, is_final, strict=False) if final)
    return Automaton(digits, tuple(sign[1:] for sign in numbers), accepting), classes
