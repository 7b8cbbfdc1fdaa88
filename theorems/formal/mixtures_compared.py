"""The definitions of mixed strategies, run beside the solver."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from gamecheck.checking.answers import Answer
from gamecheck.checking.declare import claim
from gamecheck.checking.domains import Games, MixedProfiles
from gamecheck.games import Game, MixedStrategy, play_mixed, strategic_form
from gamecheck.logic import run

from .mixtures import Table, Vector, blend, greatest, in_simplex, payoff, pure, pure_payoffs


def pays_as_the_solver(game: Game, mixtures: Sequence[MixedStrategy], player: int) -> bool:
    before, hers, after = mixtures[:player], mixtures[player], mixtures[player + 1 :]
    others, form = [*before, *after], strategic_form(game)
    theirs = list(product(*(range(len(mixture)) for mixture in others)))
    (p, q), table, n, m = Vector.variables("p q"), Table.variable("table"), len(hers), len(theirs)
    values: dict[str, Any] = {
        "p": hers.__getitem__,
        "q": lambda j: prod(mixture[s] for mixture, s in zip(others, theirs[j], strict=True)),
        "table": lambda j: lambda i: form[*theirs[j][:player], i, *theirs[j][player:]][player],
    }

    def paid(mixture: MixedStrategy) -> Fraction:
        return play_mixed(game, [*before, mixture, *after])[player]

    corners = [[Fraction(i == chosen) for i in range(n)] for chosen in range(n)]
    third = Fraction(1, 3)
    blended = [third * x + (1 - third) * y for x, y in zip(hers, corners[0], strict=True)]
    expected = [
        (payoff(p, q, table, n, m), paid(hers)),
        (payoff(blend(third, p, pure(0)), q, table, n, m), paid(blended)),
        (greatest(pure_payoffs(q, table, n, m), n), max(map(paid, corners))),
        (in_simplex(p, n), True),
        (in_simplex(pure(n), n), False),
        (in_simplex(blend(2, pure(0), pure(n - 1)), n), n == 1),
    ]
    return all(run(term, **values) == value for term, value in expected)


@claim(
    "definitions.mixed-strategies",
    over=MixedProfiles(
        Games(chance=True, small=True, sampled_leaves=3, payoffs=(0, 1), up_to=(2, 2, 3))
    ),
)
def mixed_strategies_are_the_solvers(game: Game, mixtures: tuple[MixedStrategy, ...]) -> Answer:
    """The proofs' mixed strategies pay what the solver's do, blended or not, and so does the best
    pure reply.
    """
    return all(pays_as_the_solver(game, mixtures, player) for player in range(len(game.players)))
