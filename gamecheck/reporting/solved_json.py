"""What `solve` says, as JSON. `docs/solving.md` describes the keys."""

from typing import Any

from ..errors import InputError
from ..games import Chance, Decision, Payoffs, Profile, Result, Strategy, Verdict
from ..games.labels import Labels
from ..games.numbers import digits_in, number_text
from ..games.paths import Edge, path_of_play
from ..solving.replies import Judgement, OneShotDeviation
from ..solving.solved import Solved
from ..solving.steps import Step
from ..solving.table import MarkedTable
from .json_output import json_text

MOST_DIGITS_IN_STEPS = 20_000_000

Data = dict[str, Any]
_WINNERS = {Result.WHITE_WINS: 0, Result.BLACK_WINS: 1, Result.DRAW: None}


def solved_json(solved: Solved) -> str:
    return json_text(solved_data(solved))


def solved_data(solved: Solved) -> Data:
    """Past the limit, the outcomes and their count are null: a part would pass for all."""
    game, labels, survey = solved.game, solved.labels, solved.survey
    steps, table, judgement = solved.steps, solved.table, solved.judgement
    if sum(digits_in(x) for step in steps or () for x in step.options) > MOST_DIGITS_IN_STEPS:
        raise InputError(
            f"the steps have over {MOST_DIGITS_IN_STEPS:,} digits, which is the limit for JSON."
            " Leave out --steps or --json"
        )
    return {
        "title": game.title,
        "players": list(game.players),
        "nodes": len(game.nodes),
        "outcomes": survey and [_payoffs(outcome.payoffs) for outcome in survey.outcomes],
        "equilibria": survey and str(survey.equilibria),
        "strategies": solved.strategy_counts,
        "limit": solved.limit or solved.unanswered,
        "decisions": labels.own_nodes,
        "solutions": [
            {
                "payoffs": _payoffs(solution.payoffs),
                "equilibria": solution.equilibria and str(solution.equilibria),
                "profile": _profile(labels, solution.profile),
                "path": _path(labels, solution.path),
            }
            for solution in solved.solutions
        ],
        "zermelo": solved.verdict and _verdict(labels, solved.verdict),
        "steps": steps and [_step(labels, step) for step in steps],
        "table": table and _table(labels, table),
        "judgement": judgement and _judgement(labels, judgement),
        "nash_outcomes": solved.nash_outcomes and list(map(_payoffs, solved.nash_outcomes)),
        "played": solved.played and {move: each._asdict() for move, each in solved.played.items()},
    }


def _payoffs(payoffs: Payoffs) -> list[str]:
    return list(map(number_text, payoffs))


def _profile(labels: Labels, profile: Profile) -> list[list[str]]:
    """A player's next node often shares her last one's moves, so their names are at hand."""
    nodes, last, names = labels.game.nodes, None, [""]
    strategies: list[list[str]] = []
    for own in labels.own_nodes:
        strategies.append(strategy := [])
        for at in own:
            if nodes[at] is not last:
                last, names = nodes[at], labels.moves(at)
            strategy.append(names[profile[at]])
    return strategies


def _moves(labels: Labels, strategy: Strategy) -> list[Data]:
    return [{"node": at, "move": labels.move(at, move)} for at, move in sorted(strategy.items())]


def _mover(labels: Labels, at: int) -> int | None:
    node = labels.game.nodes[at]
    return node.player if isinstance(node, Decision) else None


def _path(labels: Labels, path: list[Edge]) -> list[Data]:
    moves = []
    for at, move in path:
        node, to = labels.game.nodes[at], labels.game.children[at][move]
        odds = {"p": number_text(node.probabilities[move])} if isinstance(node, Chance) else {}
        name = labels.move(at, move)
        moves.append({"node": at, "player": _mover(labels, at), "move": name, "to": to, **odds})
    return moves


def _verdict(labels: Labels, verdict: Verdict) -> Data:
    return {
        "winner": _WINNERS[verdict.result],
        "strategies": [
            {"player": player, "moves": _moves(labels, strategy)}
            for player, strategy in verdict.strategies.items()
        ],
    }


def _step(labels: Labels, step: Step) -> Data:
    moves = labels.moves(step.node)
    return {
        "node": step.node,
        "player": _mover(labels, step.node),
        "options": dict(zip(moves, map(_payoffs, step.options), strict=True)),
        "best": [moves[move] for move in step.best],
        "chosen": None if step.chosen is None else moves[step.chosen],
        "value": _payoffs(step.value),
    }


def _one_shot(labels: Labels, deviation: OneShotDeviation) -> Data:
    return {
        "node": deviation.node,
        "player": deviation.player,
        "move": labels.move(deviation.node, deviation.move),
        "better": labels.move(deviation.node, deviation.better),
        "before": number_text(deviation.before),
        "after": number_text(deviation.after),
    }


def _table(labels: Labels, table: MarkedTable) -> Data:
    return {
        "strategies": [
            [[labels.move(*choice) for choice in strategy.items()] for strategy in strategies]
            for strategies in table.strategies
        ],
        "cells": [
            {
                "strategies": list(key),
                "payoffs": _payoffs(cell.payoffs),
                "nash": cell.nash,
                "subgame_perfect": cell.subgame_perfect,
                "threats": [_one_shot(labels, threat) for threat in cell.threats],
            }
            for key, cell in table.cells.items()
        ],
    }


def _judgement(labels: Labels, judgement: Judgement) -> Data:
    return {
        "profile": _profile(labels, judgement.profile),
        "payoffs": _payoffs(judgement.payoffs),
        "path": _path(labels, path_of_play(labels.game, judgement.profile)),
        "nash": judgement.nash,
        "subgame_perfect": judgement.subgame_perfect,
        "deviations": [
            {
                "player": deviation.player,
                "changes": _moves(labels, deviation.strategy),
                "before": number_text(deviation.before),
                "after": number_text(deviation.after),
            }
            for deviation in judgement.deviations
        ],
        "lapses": [_one_shot(labels, deviation) for deviation in judgement.lapses],
    }
