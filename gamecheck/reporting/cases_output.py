"""What `solve` says about a game with parameters, as text and as JSON."""

from collections.abc import Sequence
from typing import Any

from ..games import Decision
from ..games.labels import Labels
from ..games.numbers import number_text
from ..games.paths import Edge
from ..games.words import counted, listed
from ..solving.cases.solved import Case, SolvedCases
from .pictures import printable
from .play_text import MOST_MOVES, abridged, indented


def in_words(text: str) -> str:
    """As a textbook has it."""
    for typed, shown in (
        ("==", "="),
        ("<=", "≤"),
        (">=", "≥"),
        ("!=", "≠"),
        ("**", "^"),
        ("*", "·"),
    ):
        text = text.replace(typed, shown)
    return text


def outcome_text(outcome: Sequence[str]) -> str:
    return in_words(f"({', '.join(outcome)})")


def cases_text(solved: SolvedCases) -> str:
    game, labels = solved.game, Labels(solved.game.shape)
    ranges = [
        f"{name} is any number" if condition.text == "True" else in_words(condition.text)
        for name, condition in game.ranges.items()
        if name in game.parameters or condition.names - {name}
    ]
    ranges += (f"{name} = {number_text(value)}" for name, value in game.fixed.items())
    lines = [game.shape.title] * bool(game.shape.title) + [f"Parameters: {'; '.join(ranges)}", ""]
    if solved.limit:
        lines.append(f"Undecided: {solved.limit}. --set solves the game for given values.")
        return "\n".join(map(printable, lines))
    payees = f"as payoffs to ({', '.join(labels.players)})"
    lines.append(
        f"{counted(len(solved.cases), 'case')}. Each outcome, {payees}, with one way to it:"
    )
    for number, case in enumerate(solved.cases, 1):
        when = "Always" if case.when == "True" else f"If {in_words(case.when)}"
        lines += indented([f"{number}. {when}:", *indented(_outcomes(labels, case), 5)])
    lines += (f"{in_words(x)} at {name} ≈ {size:.4g}." for x, name, size in solved.roots)
    lines += ["", "Z3 has proved each case, and that just one applies at each point of the range."]
    return "\n".join(map(printable, lines))


def _outcomes(labels: Labels, case: Case) -> list[str]:
    def by(plays: list[tuple[Edge, ...]]) -> str:
        texts = [text for play in plays if (text := _play(labels, play))]
        return f"  by {listed(texts, 'or, for other values,')}" if texts else ""

    return [outcome_text(x) + by(plays) for x, plays in zip(case.outcomes, case.plays, strict=True)]


def _play(labels: Labels, play: tuple[Edge, ...]) -> str:
    """Chance's moves are named only where a decision follows."""
    game, steps = labels.game, list[str]()
    last: Edge | None = None
    for edge in play:
        if isinstance(game.nodes[edge.node], Decision):
            is_next = last is None or isinstance(game.nodes[last.node], Decision)
            lead = "" if last is None else " → " if is_next else f"; if {labels.move(*last)}, "
            steps.append(f"{lead}{labels.mover(edge.node)}: {labels.move(*edge)}")
        last = edge
    return "".join(abridged(steps, MOST_MOVES, "moves", str)).removeprefix("; ")


def cases_data(solved: SolvedCases) -> dict[str, Any]:
    game, labels = solved.game, Labels(solved.game.shape)

    def case_data(case: Case) -> dict[str, Any]:
        plays = [
            [[{"node": at, "move": labels.move(at, move)} for at, move in play] for play in own]
            for own in case.plays
        ]
        return {"when": case.when, "outcomes": list(map(list, case.outcomes)), "plays": plays}

    return {
        "title": game.shape.title,
        "players": list(game.shape.players),
        "nodes": len(game.shape.nodes),
        "parameters": {name: game.ranges[name].text for name in game.parameters},
        "limit": solved.limit,
        "cases": None if solved.limit else list(map(case_data, solved.cases)),
    }
