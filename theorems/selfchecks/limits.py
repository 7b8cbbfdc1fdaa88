"""How much work a game takes, and so where the solver's limits fall.

The figures are written out here, and are not read from the solver.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import count
from math import prod
from sys import getsizeof

from gamecheck import Fails, Lists, claim, suppose
from gamecheck.checking.answers import Answer
from gamecheck.checking.refusals import accepted, numbers_in, refusal
from gamecheck.games import Chance, Decision, Game, ImpartialGame, Leaf, Node
from gamecheck.solving.outcomes import OutcomeLimitError, survey_outcomes
from gamecheck.solving.table import marked_table, require_a_small_table

from .trees import FEW, moves

PLAYERS = ("I", "II")
NOTHING = Leaf((Fraction(0), Fraction(0)))


def ladder(widths: tuple[int, ...], length: int = 0) -> Game:
    """The players take turns, and only a last move goes on. Forced moves make up the length."""
    nodes: list[Node] = []
    for turn, width in enumerate(widths):
        nodes += [Decision(turn % 2, moves(width)), *[NOTHING] * (width - 1)]
    forced = [Decision(0, moves(1))] * (length - len(nodes) - 1)
    return Game(PLAYERS, (*nodes, *forced, NOTHING))


@claim(
    "limits.table", over=Lists((2, 73, 100, 137), up_to=(2, 2, 4), sampled_length=4), samples=FEW
)
def table(widths: tuple[int, ...]) -> Answer:
    """A player has as many strategies as the product of the numbers of moves at her nodes, and the
    strategic form has as many cells as that product over all decision nodes.

    Proof. A strategy picks a move at each of her nodes independently, and a cell picks a strategy
    for each player.

    The solver must allow exactly the tables of up to 10,000 cells whose cells × nodes are at most
    5,000,000. A refusal must give the table's sides, the limit, and the nodes if they lower it.
    """
    for game in (ladder(widths), ladder(widths, length=700)):
        cells, nodes = prod(widths), len(game.nodes)
        if cells <= 10_000 and cells * nodes <= 5_000_000:
            # The guard alone, as filling so large a table takes seconds.
            if not accepted(partial(require_a_small_table, game)):
                return Fails(f"The solver refuses {cells} cells for {nodes} nodes.")
            continue
        figures = [prod(widths[::2]), prod(widths[1::2])]
        figures += [5_000_000 // nodes, nodes] if 10_000 * nodes > 5_000_000 else [10_000]
        if numbers_in(refusal(partial(marked_table, game))) != figures:
            return Fails(f"The solver does not refuse the table with the figures {figures}.")
    return True


@claim("limits.steps", over=Lists((1, 40), up_to=(1, 1, 4), sampled_length=4), samples=(3, 3, 30))
def steps(extras: tuple[int, ...]) -> Answer:
    """If chance picks between subgames with a and b outcomes, then averaging them in turn forms
    a + ab partial sums.

    Proof. Each outcome of the first gives one partial sum, and these all differ. Each of them is
    then added to each outcome of the second.

    The solver gets a = 400 plus the list's total, and the least b for which these steps exceed
    200,000 plus 2 per node. It must stop, and name that limit.
    """
    a = 400 + sum(extras)
    b = next(b for b in count(1) if a + a * b > 200_000 + 2 * (a + b + 3))
    nodes: list[Node] = [Chance(moves(2), (Fraction(1, 2),) * 2)]
    for width in (a, b):
        nodes.append(Decision(1, moves(width)))
        nodes += [Leaf((Fraction(payoff), Fraction(0))) for payoff in range(width)]
    limit = 200_000 + 2 * len(nodes)
    try:
        survey_outcomes(Game(PLAYERS, tuple(nodes)))
    except OutcomeLimitError as error:
        return limit in numbers_in(str(error)) or Fails(f"The limit is {limit}, not: {error}.")
    return Fails(f"The solver takes {a + a * b} steps, though its limit is {limit}.")


@claim("limits.options", over=Lists((0, 1), sampled_length=9), samples=FEW)
def options(listed: tuple[int, ...]) -> Answer:
    """To tell whether a position has more than k options, it is enough to draw k + 1 of them, even
    if they never end.

    Proof. If the list ends sooner it has at most k, and otherwise it has more.

    The solver's limit on positions, which is 2,000,000 unless given, is also its k.
    """
    suppose(len(listed) >= 3, "room for the position and its two options")
    drawn: list[int] = []

    def rule(copies: int) -> Iterator[int]:
        for option in listed * copies:
            drawn.append(option)
            yield -option

    k = len(listed)
    if ImpartialGame(rule, limit=k).outcome(1) != "N" or ImpartialGame(rule).limit != 2_000_000:
        return Fails(f"The solver fails on {k} options, or has another limit by default.")
    drawn.clear()
    why = refusal(partial(ImpartialGame(rule, limit=k).outcome, 3))
    return (numbers_in(why) == [k] and len(drawn) == k + 1) or Fails(
        f"With a limit of {k}, the solver draws {len(drawn)} options and says {why!r}."
    )


@claim("limits.memory", over=Lists((0, 1, 4), sampled_length=5), samples=FEW)
def memory(lengths: tuple[int, ...]) -> Answer:
    """If each of n first moves starts a forced line, and the longest goes on for d moves more, then
    a depth-first search holds at most n + d options at once, and at some time that many.

    Proof. It holds the options of the open positions, which are those of one play: n at the start,
    and one for each forced move. It follows every line to its end.

    The solver gets positions of 10,000 bytes, and may hold 200 bytes for each position of its
    limit. A refusal must name the limit, how far play had gone, and memory if that is the cause.
    """
    suppose(lengths, "a first move")

    def position(line: int, left: int) -> bytes:
        return bytes([line, left]).ljust(10_000)

    def rule(here: bytes) -> list[bytes]:
        if here[0] == 0:
            return [position(line, left) for line, left in enumerate(lengths, start=1)]
        return [position(here[0], here[1] - 1)] if here[1] else []

    start, longest = position(0, 0), max(lengths)
    needed = (len(lengths) + longest) * getsizeof(start) // 200
    if not accepted(partial(ImpartialGame(rule, limit=needed).outcome, start)):
        return Fails(f"The solver stops, though a limit of {needed} gives it room.")
    why = refusal(partial(ImpartialGame(rule, limit=needed - 1).outcome, start)) or ""
    if numbers_in(why) != [needed - 1, longest] or "memory" not in why.lower():
        return Fails(f"Memory for {needed - 1} runs out after {longest} moves, not: {why!r}.")
    why = refusal(partial(ImpartialGame(lambda n: [n + 1], limit=len(lengths)).outcome, 0)) or ""
    return (numbers_in(why) == [len(lengths)] * 2 and "memory" not in why.lower()) or Fails(
        f"An endless line of small positions runs out of positions, not: {why!r}."
    )
