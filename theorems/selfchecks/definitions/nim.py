"""The definitions of the nim-sum, Nim and Moore's Nim, run beside the solver and Python."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from gamecheck import Fails, claim, games, suppose
from gamecheck.checking.answers import Answer
from gamecheck.checking.domains import NATURALS, Several
from gamecheck.checking.domains.small import SmallPositions
from gamecheck.games import Heaps, ImpartialGame, nim_sum
from gamecheck.games.heaps import with_heap
from gamecheck.logic import And, Expr, run

from ...bouton import definitions as nim
from ...lists import items_of, listing
from ...nim_variants.definitions import MOORE, Table, columns_are_multiples, move
from ...nimsum.definitions import digit, has_top_bit_of, top_place, xor
from ...positions.definitions import Impartial
from . import LONG_SEARCH, Search

FEW_COUNTERS = SmallPositions(max_heaps=3, up_to=(3, 4, 6))
MORE_COUNTERS = SmallPositions(max_heaps=3, up_to=(4, 7, 12))
MANY_HEAPS = SmallPositions(sampled_size=2, up_to=2)
NORMAL, MISERE = ImpartialGame(games.nim), ImpartialGame(games.nim, misere=True)
LIMITS = (1, 2, 3)


@claim("definitions.xor", over=Several({"a": NATURALS, "b": NATURALS}))
def xor_is_the_solvers(a: int, b: int) -> Answer:
    """The proofs' `xor` is the solver's nim-sum."""
    return bool(run(xor(a, b)) == nim_sum(a, b))


@claim("definitions.digits", over=Several({"n": NATURALS, "z": NATURALS}))
def digits_are_pythons(n: int, z: int) -> Answer:
    """The proofs' `digit`, `top_place` and `has_top_bit_of` agree with Python's bit operations."""
    suppose(z > 0, "a positive z")
    top = z.bit_length() - 1
    bit = n >> top & 1
    return bool(
        run(And(top_place(z) == top, digit(n, top) == bit, has_top_bit_of(n, z) == bool(bit)))
    )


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


def table(j: int, heaps: Heaps) -> Expr:
    return Table.table(j, listing(heaps))


@claim("definitions.moore-moves", over=FEW_COUNTERS)
def moores_moves_are_the_solvers(heaps: Heaps) -> Answer:
    """For j = 1, 2 and 3, the proofs' moves in Moore's Nim are the solver's, and keep j."""
    for j in LIMITS:
        at, options = table(j, heaps), set(games.moore(j)(heaps))
        if {to for to in nearby(heaps) if run(move(at, table(j, to)))} != options:
            return False
        if any(run(move(at, table(j + 1, to))) for to in options):
            return False
    return True


@claim("definitions.many-heaps", over=MANY_HEAPS, steps=LONG_SEARCH)
def moves_among_many_heaps(heaps: Heaps) -> Answer:
    """The proofs and the solver agree on taking one counter from each of a run of heaps: in Nim,
    and in Moore's Nim with just enough heaps a move and with one too few.
    """
    filled = [at for at, heap in enumerate(heaps) if heap]
    ends = (run_of for n in range(len(filled)) for run_of in (filled[: n + 1], filled[n : n + 1]))
    for touched in ends:
        to = tuple(heap - (at in touched) for at, heap in enumerate(heaps))
        if run(nim.move(listing(heaps), listing(to)), CUTS) != (to in games.nim(heaps)):
            return Fails(f"They differ on the move to {to} in Nim.")
        for j in range(max(len(touched) - 1, 1), len(touched) + 1):
            if run(move(table(j, heaps), table(j, to))) != (to in games.moore(j)(heaps)):
                return Fails(f"They differ on the move to {to} with j = {j}.")
    return True


@claim("definitions.moore-winner", over=FEW_COUNTERS)
def moores_winner_is_the_solvers(heaps: Heaps) -> Answer:
    """In Moore's Nim with j = 2, `is_n`, `beats` and `can_force_a_win` name the solver's winner."""
    solver = ImpartialGame(games.moore(2))
    search = solvers_search(MOORE, solver, lambda to: table(2, to), lambda at: items_of(at[-1]))
    return agrees_on_the_winner(MOORE, table(2, heaps), solver.outcome(heaps) == "N", search)


@claim("definitions.moore-columns", over=MORE_COUNTERS)
def columns_are_pythons(heaps: Heaps) -> Answer:
    """For j = 1, 2 and 3, `columns_are_multiples` of j + 1 agrees with Python's remainders."""
    places = range(sum(heaps).bit_length() + 1)
    columns = [sum(heap >> place & 1 for heap in heaps) for place in places]
    return all(
        run(
            columns_are_multiples(listing(heaps), j + 1), {columns_are_multiples: lambda *_: places}
        )
        == all(column % (j + 1) == 0 for column in columns)
        for j in LIMITS
    )
