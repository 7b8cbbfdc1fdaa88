"""The things to try. Python solves every position; `assets/play.js` only looks the answers up."""

from collections.abc import Iterable
from itertools import combinations_with_replacement, product

from ...games import Board, bite, bites, induction_solutions, nim, nim_sum
from ...games.examples import strategic_form_example
from ...games.labels import Labels
from ...games.words import listed, payoffs_text
from ...reporting.drawing.bites import winning_bites, winning_bites_svg
from ...reporting.drawing.svg import heaps_svg, tree_svg
from ...reporting.pages.blocks import Figure, Widget
from ...solving.steps import induction_steps
from .diagrams import binary_svg
from .examples.heaps import NIM
from .steps import step_text, steps_of

_NIM_STARTS = (3, 4, 5), (4, 6, 5), (3, 5, 7), (1, 2, 3)
_BOARDS = Board(3, 4), Board(4, 6), Board(5, 5), Board(2, 6)


def _key(position: Iterable[int]) -> str:
    return ",".join(map(str, position))


def induction_widget() -> Widget:
    game = strategic_form_example()
    labels = Labels(game)
    solutions, outcomes = [], []
    for profile, payoffs in induction_solutions(game):
        induction = induction_steps(game, profile)
        ties = [
            f"{labels.mover(at)} takes {labels.move(at, profile[at])} {labels.place(at)}"
            for at in (step.node for step in induction if len(step.best) > 1)
        ]
        steps = [
            {
                "node": step.node,
                "move": step.chosen,
                "value": payoffs_text(step.value),
                "text": step_text(game, step),
            }
            for step in induction
        ]
        ending = f"The outcome is {payoffs_text(payoffs)}."
        outcomes.append(f"If {listed(ties)}, the outcome is {payoffs_text(payoffs)}.")
        solutions.append({"ties": listed(ties), "steps": steps, "ending": ending})
    return Widget(
        "induction",
        {"svg": tree_svg(game, values="hidden", title="", key=False), "solutions": solutions},
        [Figure([tree_svg(game, solved=True, title="")], " ".join(outcomes)), steps_of(game)],
    )


def nim_widget() -> Widget:
    """With no winning move, the solver plays for time: it leaves as many counters as it can."""
    positions = {}
    for heaps in product(*(range(max(sizes) + 1) for sizes in zip(*_NIM_STARTS, strict=True))):
        wins = NIM.winning_moves(heaps)
        reply = wins[0] if wins else max(nim(heaps), key=sum, default=None)
        positions[_key(heaps)] = {"sum": nim_sum(*heaps), "wins": bool(wins), "reply": reply}
    first = _NIM_STARTS[0]
    caption = f"From {first}, a winning move leaves {listed(NIM.winning_moves(first), 'or')}."
    return Widget(
        "nim",
        {"starts": _NIM_STARTS, "positions": positions},
        [Figure([heaps_svg(first), binary_svg(*first)], caption)],
    )


def chomp_widget() -> Widget:
    """With no winning bite, the solver plays for time: it takes one square."""
    positions = {}
    for board in _BOARDS:
        for lengths in combinations_with_replacement(range(board.columns, -1, -1), board.rows):
            if rows := tuple(filter(None, lengths)):
                wins = winning_bites(rows)
                reply = next(iter(wins or bites(rows)[-1:]), None)
                after = reply and bite(rows, reply)
                positions[_key(rows)] = {"wins": bool(wins), "bite": reply, "reply": after}
    caption = "The solver finds these first bites by searching every position."
    return Widget(
        "chomp",
        {"starts": [board.position for board in _BOARDS], "positions": positions},
        [Figure([winning_bites_svg(board.position) for board in _BOARDS[:3]], caption)],
    )


WIDGETS = {"induction": induction_widget, "nim": nim_widget, "chomp": chomp_widget}
