"""The definitions of Moore's Nim, run and compared with the solver."""

from gamecheck import games
from gamecheck.checking.answers import Answer
from gamecheck.checking.declare import claim
from gamecheck.games import Heaps, ImpartialGame
from gamecheck.logic import Expr, run

from .lists import items_of, listing
from .moore import MOORE, Table, columns_are_multiples, move
from .nim_compared import FEW_COUNTERS, MORE_COUNTERS, agrees_on_the_winner, nearby, solvers_search

LIMITS = (1, 2, 3)


def table(j: int, heaps: Heaps) -> Expr:
    return Table.table(j, listing(heaps))


@claim("definitions.moore-moves", over=FEW_COUNTERS)
def moves_are_the_solvers(heaps: Heaps) -> Answer:
    """For j = 1, 2 and 3, the proofs' moves in Moore's Nim are the solver's, and keep j."""
    for j in LIMITS:
        at, options = table(j, heaps), set(games.moore(j)(heaps))
        if {to for to in nearby(heaps) if run(move(at, table(j, to)))} != options:
            return False
        if any(run(move(at, table(j + 1, to))) for to in options):
            return False
    return True


@claim("definitions.moore-winner", over=FEW_COUNTERS)
def winner_is_the_solvers(heaps: Heaps) -> Answer:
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
