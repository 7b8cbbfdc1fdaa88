"""What was found from the rules alone, in words and pictures: an automaton, or a table to study."""

import textwrap
from collections.abc import Iterator
from itertools import islice

from ...games.heaps import Heaps
from ...games.impartial import Parts
from ...games.words import listed
from ...proving.automata.tables import Automaton
from ...reporting.drawing.automata import MOST_STATES, arrows_of, automaton_scene
from ...reporting.drawing.scene import Scene
from ..grids import grid
from .discovery import Discovery
from .game import Game

_MOST_POSITIONS, _MOST_STATES_LISTED, _MOST_FAILURES = 14, 40, 3
_SIDE, _ROW = 24, 20


def position_text(position: object) -> str:
    if isinstance(position, Parts):
        return " + ".join(map(position_text, position))
    if not isinstance(position, list | tuple):
        return repr(position)
    return repr(position[0]) if len(position) == 1 else f"({', '.join(map(repr, position))})"


def first_p_positions(game: Game, found: Discovery) -> list[Heaps]:
    lost = (at for at, label in found.sample.labels.items() if bool(label) != game.grundy)
    unbroken = (at for at in lost if sum(at) < found.sample.side)
    return list(islice(unbroken, _MOST_POSITIONS))


def p_positions_line(game: Game, found: Discovery) -> str:
    first = ", ".join(map(position_text, first_p_positions(game, found)))
    return f"The first P-positions: {first or 'none'}."


def _digits_text(game: Game, automaton: Automaton) -> str:
    kind = "Zeckendorf" if automaton.digits.sparse else "binary"
    return f"one {kind} digit of {listed(game.names)}, highest place first"


def automaton_lines(game: Game, automaton: Automaton) -> list[str]:
    sparse = (
        " Those digits count 1, 2, 3, 5, 8, …, with no two 1s side by side."
        * automaton.digits.sparse
    )
    opening = (
        "No formula was found. The automaton starts in state 0, and at each step reads"
        f" {_digits_text(game, automaton)}.{sparse} A position is P if it ends in a state marked P."
        " With no arrow to follow, it is N."
    )
    arrows = arrows_of(automaton.next, automaton.accepting)
    lines = [opening, ""]
    for state, own in islice(arrows.items(), _MOST_STATES_LISTED):
        start = f"  {state:>2} {'P' if state in automaton.accepting else ' '} "
        for n, (to, letters) in enumerate(own.items(), 1):
            joint = ("─┬" if n < len(own) else "──") if n == 1 else " ├" if n < len(own) else " └"
            lines.append(
                f"{start if n == 1 else ' ' * len(start)}{joint}─ {' '.join(letters)} ─▶ {to}"
            )
        lines += [start] * (not own)
    more = len(arrows) - _MOST_STATES_LISTED
    return lines + [f"  … and {more} more states, which --json gives."] * (more > 0)


def picture_of(game: Game, automaton: Automaton) -> Scene | None:
    """None if it has too many states to draw."""
    if len(arrows_of(automaton.next, automaton.accepting)) > MOST_STATES:
        return None
    return automaton_scene(automaton.next, automaton.accepting, _digits_text(game, automaton))


def tried_lines(game: Game, found: Discovery) -> list[str]:
    sample = found.sample
    if not sample.labels:
        return []
    automata = "" if game.grundy else ", and automata on binary and Zeckendorf digits"
    lines = [
        f"Tried on the {len(sample.labels):,} positions with heaps below {sample.side}: periods,"
        f" cases made of comparisons, remainders, nim-sums and the golden ratio{automata}."
    ]
    failures = list(found.failed.items())[-_MOST_FAILURES:]
    return lines + [
        f"  `{textwrap.shorten(text, 60, placeholder=' …')}` fitted the smallest, but breaks a rule"
        f" at {game.place(at)}."
        for text, at in failures
    ]


def table_lines(game: Game, found: Discovery) -> list[str]:
    """Small positions, with any heap after the second at its least."""
    labels, rest = found.sample.labels, next(iter(found.sample.labels), ())[2:]

    def cell(position: Heaps) -> str:
        label = labels.get(position)
        return "" if label is None else str(label) if game.grundy else "·P"[label]

    if not labels:
        return []
    if game.heaps == 1:
        starts = range(0, min(found.sample.side, 6 * _ROW), _ROW)
        rows = [["", *(f"+{n}" for n in range(_ROW))]]
        rows += [[str(start), *(cell((start + n,)) for n in range(_ROW))] for start in starts]
        return ["Each row goes on from the heap at its left.", *_indented(rows)]
    down, across = (each[:_SIDE] for each in found.sample.box(found.sample.side)[:2])
    rows = [
        ["", *map(str, across)],
        *([str(a), *(cell((a, b, *rest)) for b in across)] for a in down),
    ]
    fixed = "".join(f", {name} = {size}" for name, size in zip(game.names[2:], rest, strict=True))
    return [f"Here a runs down, and b across{fixed}.", *_indented(rows)]


def _indented(rows: list[list[str]]) -> Iterator[str]:
    return (f"  {line}" for line in grid(rows))
