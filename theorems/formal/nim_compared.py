"""The definitions of Nim, run and compared with the solver."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from gamecheck import games
from gamecheck.checking.answers import Answer, Fails, suppose
from gamecheck.checking.declare import claim
from gamecheck.checking.domains.small import SmallPositions
from gamecheck.games import Heaps, ImpartialGame
from gamecheck.games.heaps import with_heap
from gamecheck.logic import Expr, run

from . import Search, nim
from .impartial import Impartial
from .lists import items_of, listing

FEW_COUNTERS = SmallPositions(max_heaps=3, up_to=(3, 4, 6))
MORE_COUNTERS = SmallPositions(max_heaps=3, up_to=(4, 7, 12))
NORMAL, MISERE = ImpartialGame(games.nim), ImpartialGame(games.nim, misere=True)


def nearby(heaps: Heaps) -> Iterator[Heaps]:
    """The options under any rule that takes counters, and positions that no such rule allows."""
    yield from product(*(range(heap + 1) for heap in heaps))
    for index, heap in enumerate(heaps):
        yield from (with_heap(heaps, index, size) for size in (-1, heap + 1))
    yield heaps[1:]
    yield (*heaps, 0)


def solvers_search(
    game: Impartial,
    solver: ImpartialGame[Heaps],
    written: Callable[[Heaps], Expr] = listing,
    heaps_of: Callable[[Any], Heaps] = items_of,
) -> Search:
    """The quantifiers try the solver's options, and three strategies: its best, one that takes the
    first option, and one that never moves.
    """

    def options(at: Any) -> list[Expr]:
        return [written(to) for to in solver.options(heaps_of(at))]

    def best(at: Any) -> Any:
        winning = solver.winning_moves(heaps_of(at))
        return run(written(winning[0])) if winning else hasty(at)

    def hasty(at: Any) -> Any:
        return next(map(run, options(at)), at)

    strategies = [lambda at: at, hasty, best]
    return {
        game.can_move: options,
        game.is_n: lambda at: [at, *options(at)],
        game.beats_all: lambda *_: strategies,
        game.can_force_a_win: lambda _: strategies,
    }


def agrees_on_the_winner(game: Impartial, at: Expr, wins: bool, search: Search) -> Answer:
    *_, best = search[game.can_force_a_win](at)
    strategy = game.strategy.variable("best")
    for question in (game.is_n(at), game.beats(strategy, strategy, at), game.can_force_a_win(at)):
        if run(question, search, best=best) != wins:
            return Fails(f"The solver differs on {question}.")
    return True


def indices(at: Any, _: Any) -> range:
    return range(-1, len(items_of(at)) + 1)


CUTS: Search = {
    nim.move: lambda at, to: product(indices(at, to), set(items_of(to))),
    nim.is_boutons_move: indices,
}


@claim("definitions.heaps", over=MORE_COUNTERS)
def heaps_are_the_solvers(heaps: Heaps) -> Answer:
    """The proofs' `nim_sum` is the solver's; `column`, `none_above_one` and `are_heaps` agree with
    plain Python.
    """
    at = listing(heaps)
    return bool(
        run(nim.nim_sum(at)) == games.nim_sum(*heaps)
        and all(run(nim.column(at, k)) == sum(h >> k & 1 for h in heaps) for k in range(4))
        and run(nim.none_above_one(at)) == all(heap <= 1 for heap in heaps)
        and run(nim.are_heaps(at))
        and not run(nim.are_heaps(listing([*heaps, -1])))
    )


@claim("definitions.nim-moves", over=FEW_COUNTERS)
def moves_are_the_solvers(heaps: Heaps) -> Answer:
    """The proofs' moves in Nim are the solver's."""
    found = {to for to in nearby(heaps) if run(nim.move(listing(heaps), listing(to)), CUTS)}
    return found == set(games.nim(heaps))


@claim("definitions.nim-winner", over=FEW_COUNTERS)
def winner_is_the_solvers(heaps: Heaps) -> Answer:
    """In Nim, `is_n`, `beats` and `can_force_a_win` name the solver's winner."""
    search = CUTS | solvers_search(nim.NIM, NORMAL)
    return agrees_on_the_winner(nim.NIM, listing(heaps), NORMAL.outcome(heaps) == "N", search)


@claim("definitions.misere-nim-winner", over=FEW_COUNTERS)
def misere_winner_is_the_solvers(heaps: Heaps) -> Answer:
    """In misère Nim, `is_n`, `beats` and `can_force_a_win` name the solver's winner."""
    game, wins = nim.MISERE_NIM, MISERE.outcome(heaps) == "N"
    return agrees_on_the_winner(game, listing(heaps), wins, CUTS | solvers_search(game, MISERE))


@claim("definitions.nim-winning-moves", over=FEW_COUNTERS)
def winning_moves_are_the_solvers(heaps: Heaps) -> Answer:
    """From an N-position, `is_boutons_move` picks out the solver's winning moves, and
    `number_of_winning_moves` counts them.
    """
    suppose(NORMAL.outcome(heaps) == "N", "an N-position")
    at, search = listing(heaps), CUTS | solvers_search(nim.NIM, NORMAL)
    picked = [to for to in games.nim(heaps) if run(nim.is_boutons_move(at, listing(to)), search)]
    counted = run(nim.number_of_winning_moves(at), search)
    return bool(picked == NORMAL.winning_moves(heaps) and counted == len(picked))
