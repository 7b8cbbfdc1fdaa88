"""Classic mistakes, each as the answers that someone who makes it could give."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..games import (
    Decision,
    Game,
    ImpartialGame,
    Payoffs,
    induction_outcomes,
    induction_solutions,
    nim,
    nim_sum,
    play,
)
from .request import Convention, TaskName
from .tasks import is_among, task_for
from .trees import in_turns

Mistake = Callable[[Any], Sequence[Any]]
_MISERE_NIM = ImpartialGame(nim, misere=True)


def _aiming_for(aim: Callable[[Payoffs], Payoffs], game: Game) -> list[Payoffs]:
    return [play(game, profile) for profile, _ in induction_solutions(game.with_payoffs(aim))]


def _alternating(game: Game, *, from_the_first_player: bool) -> list[Payoffs]:
    root = game.nodes[0]
    first = root.player if isinstance(root, Decision) and not from_the_first_player else 0
    return induction_outcomes(in_turns(game, first))


def _pooled(game: Game, at: int = 0) -> list[Payoffs]:
    node = game.nodes[at]
    if not isinstance(node, Decision):
        return induction_outcomes(game.subgame(at))
    pool = [outcome for child in game.children[at] for outcome in _pooled(game, child)]
    best = max(outcome[node.player] for outcome in pool)
    return [outcome for outcome in pool if outcome[node.player] == best]


_ALTERNATION = "assuming that the players take alternate turns, whoever a node says is to move"
_ON_TREES: list[tuple[str, Callable[[Game], list[Payoffs]]]] = [
    (
        "minimising the opponent's payoff, where each player should maximise her own",
        partial(_aiming_for, lambda u: (-u[-1], *(-u[0],) * (len(u) - 1))),
    ),
    (
        "minimising the opponent's payoff, as in minimax, though the game is not zero-sum",
        partial(_aiming_for, lambda u: (u[0], *(-u[0],) * (len(u) - 1))),
    ),
    (_ALTERNATION, partial(_alternating, from_the_first_player=True)),
    (_ALTERNATION, partial(_alternating, from_the_first_player=False)),
    (
        "maximising the first player's payoff, whoever is to move",
        partial(_aiming_for, lambda u: (u[0],) * len(u)),
    ),
    ("taking the worst move for the mover", partial(_aiming_for, lambda u: tuple(-x for x in u))),
]
_MISERE = "misère play, where taking the last counter loses, for normal play"


def _then(convert: Callable[[list[Payoffs]], Sequence[Any]]) -> list[tuple[str, Mistake]]:
    def answers(outcomes: Callable[[Game], list[Payoffs]], game: Game) -> Sequence[Any]:
        return convert(outcomes(game))

    return [(name, partial(answers, outcomes)) for name, outcomes in _ON_TREES]


MISTAKES: dict[TaskName, list[tuple[str, Mistake]]] = {
    TaskName.BACKWARD_INDUCTION: _then(list),
    TaskName.MINIMAX: _then(lambda outcomes: [outcome[0] for outcome in outcomes]),
    TaskName.ALL_OUTCOMES: [
        (
            "pooling tied outcomes, so the mover gets the best of her children's outcomes, as if"
            " she broke the ties below",
            lambda game: [_pooled(game)],
        ),
        (
            "breaking each tie one way only, which loses the other outcomes",
            lambda game: [[outcome] for outcome in induction_outcomes(game)],
        ),
        *_then(lambda outcomes: [outcomes]),
    ],
    TaskName.NIM_OUTCOME: [
        # With no counters there is no last one to take, and misère solvers differ.
        (
            _MISERE,
            lambda heaps: [_MISERE_NIM.outcome(heaps) == "N"] if any(heaps) else [True, False],
        ),
        ("swapping the winner and the loser", lambda heaps: [nim_sum(*heaps) == 0]),
        ("adding the heaps, where their nim-sum is needed", lambda heaps: [sum(heaps) % 2 == 1]),
    ],
    TaskName.NIM_MOVE: [(_MISERE, lambda heaps: _MISERE_NIM.winning_moves(heaps) or [None])],
}


def matching_mistake(task: TaskName, answers: Sequence[tuple[Any, Any]]) -> str | None:
    """The first mistake that explains every one of the (case, answer) pairs, if some are wrong."""

    def explains(mistake: Mistake) -> bool:
        return all(is_among(answer, mistake(case), case) for case, answer in answers)

    if explains(task_for(task, Convention()).right_answers):
        return None
    return next((name for name, mistake in MISTAKES[task] if explains(mistake)), None)
