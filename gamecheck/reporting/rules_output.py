"""What `solve` says about a game that is given by its rules, as text and as JSON."""

from itertools import islice
from typing import Any

from ..games.numbers import number_text
from ..games.rules import short
from ..games.words import counted, listed, payoffs_text
from ..solving.solved_rules import Move, SolvedRules, ZermeloCase
from .pictures import printable
from .play_text import MOST_MOVES, abridged, indented

_MOST_OUTCOMES, _MOST_OPTIONS, _FIRST_STATES = 20, 12, 5


def _forcers(case: ZermeloCase) -> list[int]:
    return [0, 1] if case.winner is None else [case.winner]


def rules_text(solved: SolvedRules, outcome: int = 1, *, strategy: bool = False) -> str:
    sections = [_summary(solved), _outcomes(solved), _first_moves(solved), _line(solved, outcome)]
    if case := solved.zermelo():
        sections.append([_verdict(solved, case)])
        sections[-1] += (x for who in _forcers(case) for x in _strategy(solved, who, strategy))
    return "\n\n".join("\n".join(map(printable, lines)) for lines in sections if lines)


def _summary(solved: SolvedRules) -> list[str]:
    graph, known = solved.graph, "one outcome" if solved.limit else "every outcome"
    return [graph.rules.title] * bool(graph.rules.title) + [
        f"{counted(solved.positions, 'state')} can be reached from {short(graph.states[0])}"
        + ", and play can repeat" * bool(graph.cycle),
        f"Strongly solved: {known} and best play are known at each of them.",
    ]


def _outcomes(solved: SolvedRules) -> list[str]:
    found, payees = solved.outcomes(), f"as payoffs to ({', '.join(solved.players)})"
    if solved.limit:
        return [
            f"The limit on outcomes was reached: {solved.limit}.",
            f"One outcome, {payees}, is {payoffs_text(found[0])}. There may be others, with other"
            " first moves.",
        ]
    if solved.graph.cycle:
        return [f"The value, {payees}: {payoffs_text(found[0])}"]

    def show(n: int) -> str:
        return f"{n + 1}. {payoffs_text(found[n])}"

    return [
        f"{counted(len(found), 'backward-induction outcome')}, {payees}:",
        *indented(abridged(range(len(found)), _MOST_OUTCOMES, "outcomes", show)),
    ]


def _mover(solved: SolvedRules, player: int | None) -> str:
    return "chance" if player is None else solved.players[player]


def _first_moves(solved: SolvedRules) -> list[str]:
    if not (options := solved.options()):
        return ["The game is over."]

    def show(move: str) -> str:
        return f"{move}: {listed(abridged(options[move], 4, 'outcomes', payoffs_text), 'or')}"

    mover, best = solved.graph.movers[0], solved.best_moves()
    what = "moves that keep the value" if solved.graph.cycle else "best moves"
    chosen = listed(abridged(best, MOST_MOVES, "moves", str))
    heading = "Chance moves." if mover is None else f"{_mover(solved, mover)}'s {what}: {chosen}."
    in_order = [*best, *(move for move in options if move not in set(best))]
    rows = [show(move) for move in in_order[:_MOST_OPTIONS]]
    rows += [f"… and {len(options) - len(rows):,} more"] * (len(options) > len(rows))
    return [heading, "After each move:", *indented(rows)]


def _line(solved: SolvedRules, outcome: int) -> list[str]:
    if not (steps := solved.steps(outcome=outcome)):
        return []

    def show(step: tuple[int, int]) -> str:
        move = solved.move(*step)
        return f"{_mover(solved, move.player)}: {move.move}"

    graph, (last, move) = solved.graph, steps[-1]
    end = graph.payoffs.get(graph.children[last][move])
    ending = payoffs_text(end) if end else "a state that has come before, and so on for ever"
    which = f" for outcome {outcome}" * (len(solved.outcomes()) > 1)
    luck = ", if chance takes its likeliest moves" * any(at in graph.odds for at, _ in steps)
    moves = abridged(steps, MOST_MOVES, "moves", show)
    return [f"A line of best play{which}{luck}:", f"  {' → '.join([*moves, ending])}"]


def _verdict(solved: SolvedRules, case: ZermeloCase) -> str:
    start = "Zermelo's case, taking the higher payoff as a win:"
    if case.winner is None:
        return f"{start} each player can force at least a draw."
    winner = solved.players[case.winner]
    if case.moves is None:
        return f"{start} {winner} can force a win, though perhaps only by playing for ever."
    moves = f"{counted(case.moves, 'move')}, counting both players'"
    return f"{start} {winner} can force a win in {moves}, but in no fewer."


def _strategy(solved: SolvedRules, player: int, is_whole: bool) -> list[str]:
    moves = list(islice(solved.strategy(player), None if is_whole else _FIRST_STATES + 1))
    lines = [f"at {each.state!r}: {each.move}" for each in moves]
    if not is_whole and len(lines) > _FIRST_STATES:
        lines[-1] = "… --strategy lists it all"
    name = solved.players[player]
    return indented([f"{name} does so by playing:", *indented(lines)] if lines else [])


def rules_data(solved: SolvedRules, outcome: int = 1, *, strategy: bool = False) -> dict[str, Any]:
    """Past the limit, the outcomes and the first moves are null: a part would pass for all."""

    def numbers(outcomes: Any) -> list[list[str]]:
        return [list(map(number_text, each)) for each in outcomes]

    def move_data(move: Move) -> dict[str, Any]:
        return {"state": repr(move.state), "player": move.player, "move": move.move}

    def verdict(case: ZermeloCase) -> dict[str, Any]:
        strategies = (
            {"player": who, "moves": list(map(move_data, solved.strategy(who)))}
            for who in _forcers(case)
        )
        is_listed = strategy or solved.graph.cycle
        return case._asdict() | {"strategies": list(strategies) if is_listed else None}

    is_whole, case = not solved.limit, solved.zermelo()
    options = {move: numbers(each) for move, each in solved.options().items()}
    return {
        "title": solved.graph.rules.title,
        "players": list(solved.players),
        "state": repr(solved.graph.states[0]),
        "positions": solved.positions,
        "cycles": bool(solved.graph.cycle),
        "solved": "strongly",
        "limit": solved.limit,
        "outcomes": numbers(solved.outcomes()) if is_whole else None,
        "first_moves": solved.best_moves() if is_whole else None,
        "options": options if is_whole else None,
        "line": [move_data(each) for each in solved.line(outcome=outcome)],
        "zermelo": case and verdict(case),
    }
