"""A proof of a conjecture in words."""

from collections.abc import Sequence
from textwrap import shorten

from ...logic.certificates import deductions
from ...logic.kernel import Term
from ...logic.printing import show
from ...proving.reading.terms import TRUE
from ..formulas.encoding import functions_in
from ..rules import either
from .game import Game
from .proofs import Proved
from .result import ConjectureResult

_MOST_MOVES_SHOWN, _LONGEST_MOVE, _LONGEST_RULE = 24, 60, 400


def rule_text(game: Game, number: int) -> str:
    if game.grundy:
        return (
            "every value is a natural number",
            "no move keeps the value",
            "each smaller value is reached by some move",
        )[number - 1]
    return (
        f"a position with no move is {'N' if game.misere else 'P'}",
        "every move from P leads to N",
        "some move from N leads to P" + (", if there is a move" if game.misere else ""),
    )[number - 1]


def _heaps_text(heaps: Sequence[Term]) -> str:
    return show(heaps[0]) if len(heaps) == 1 else f"({', '.join(map(show, heaps))})"


def three_rules(game: Game, proved: Proved) -> list[str]:
    how = ""
    if proved.theorem:
        how = proved.theorem.winning_move
    elif proved.digits:
        how = "an automaton finds the move, digit by digit"
    elif functions_in(*(heap for move in proved.moves for heap in move)):
        how = "change an operand that has the nim-sum's top bit, so as to make the sum right"
    elif (moves := list(map(_heaps_text, proved.moves))) and max(map(len, moves)) <= _LONGEST_MOVE:
        how = f"go to {either(moves)}"
    first, second, third = (rule_text(game, number) for number in (1, 2, 3))
    rules = first, second, f"{third}: {how}" if how else third
    return [f"{rule[0].upper()}{rule[1:]}." for rule in rules]


def moves_read(result: ConjectureResult) -> list[str] | None:
    if result.formal is None:
        return None
    return [
        f"{_heaps_text(result.formal.heaps)} → {_heaps_text(move.to)}"
        + ("" if move.condition is TRUE else f", if {show(move.condition)}")
        for move in result.formal.list.moves
    ]


def proof_lines(result: ConjectureResult, proved: Proved, scope: str) -> list[str]:
    game, steps = result.game, len(deductions(proved.lemma.proof))
    test = "the formula is true of" if result.formula else "the automaton accepts"
    opening = f"Call a position P if {test} it, and N if not. Then:"
    if game.grundy:
        opening = "Give each position the formula's value. Then:"
    elif proved.theorem:
        opening = f"{proved.theorem.summary} Call those positions P, and the others N. Then:"
    ends = (
        "Play ends"
        if proved.theorem or not result.formal
        else f"Each move lowers {show(result.formal.rank)}"
    )
    follows = (
        "these are the Grundy values" if game.grundy else "the mover can force a win exactly from N"
    )
    digits = f" It followed automata on {proved.digits.name} digits." if proved.digits else ""
    return [
        *([] if proved.theorem else _reading_lines(result)),
        opening,
        *(f"  {n}. {rule}" for n, rule in enumerate(three_rules(game, proved), 1)),
        f"{ends}, so by induction {follows}.",
        "",
        f"The kernel checked {steps} steps, for {scope}, however large.{digits}",
    ]


def _reading_lines(result: ConjectureResult) -> list[str]:
    moves = moves_read(result) or ["none"]
    more = len(moves) - _MOST_MOVES_SHOWN
    return [
        "The proof is about these moves, which were read from the game's source:",
        *(
            f"  {shorten(move, _LONGEST_RULE, placeholder=' … (--json has the rest)')}"
            for move in moves[:_MOST_MOVES_SHOWN]
        ),
        *[f"  … and {more} more, which --json gives"] * (more > 0),
        f"The game itself gives just these at the {result.compared:,} smallest positions.",
        "",
    ]
