"""The definitions of Grundy values, sums and heap games, run beside the solver.

A quantifier is tried on every position of the right shape, legal or not, so that the definition of
a move decides which ones count.
"""

from collections.abc import Iterator
from decimal import Decimal, localcontext
from itertools import compress, product
from typing import Any

from gamecheck import Fails, HeapPositions, claim
from gamecheck.checking.answers import Answer
from gamecheck.checking.domains import NATURALS, MoveGraph, Several
from gamecheck.checking.domains.rules import Amounts, GraphPairs, OctalCodes, SubtractionSets
from gamecheck.checking.domains.small import SmallCodes
from gamecheck.games import Heaps, ImpartialGame, game_sum, octal, subtraction, wythoff
from gamecheck.games.heaps import octal_digits
from gamecheck.logic import And, Bool, Expr, If, Int, Map, datatype, define, run

from ...grundy.definitions import Grundy, NumberSet, sum_of
from ...lists import items_of, length, listing
from ...periodicity.definitions import octal as formal_octal, subtraction as formal_subtraction
from ...positions.definitions import Impartial
from ...wythoff.definitions import WYTHOFF, TwoHeaps, is_golden_pair
from . import LONG_SEARCH, Search

Vertex = datatype("Vertex", vertex={"options": Map(Int, NumberSet), "number": Int})


@define(Vertex, Vertex, returns=Bool)
def follows_an_edge(at: Expr, to: Expr) -> Expr:
    earlier = And(to.number >= 0, to.number < at.number)
    return And(to.options == at.options, earlier, at.options[at.number][to.number])


def on_graphs(name: str, *, misere: bool) -> Grundy:
    ends = [follows_an_edge]
    return Grundy(
        Impartial(name, Vertex, follows_an_edge, lambda at: at.number, ends, misere=misere)
    )


GRAPH, MISERE_GRAPH = on_graphs("graph", misere=False), on_graphs("misere_graph", misere=True)
TWO_GRAPHS = Grundy(sum_of("two_graphs", GRAPH.game, GRAPH.game))


def vertices(graph: MoveGraph) -> list[Any]:
    def options(number: int) -> Any:
        return graph[number].__contains__

    return [("vertex", options, number) for number in range(len(graph))]


def value_among(grundy: Grundy, positions: list[Any]) -> Any:
    """The value of the last of these positions."""
    search = dict.fromkeys([grundy.has_option_worth, grundy.game.can_move], lambda *_: positions)
    return run(grundy.value(grundy.game.position.variable("at")), search, at=positions[-1])


def agree(what: str, defined: object, solved: object) -> Answer:
    return defined == solved or Fails(
        f"For {what}, the proofs have {defined}, the solver {solved}."
    )


@claim("definitions.grundy", over=GraphPairs(max_positions=3, up_to=(4, 5, 7)))
def values_are_the_solvers(first: MoveGraph, second: MoveGraph) -> Answer:
    """The proofs' Grundy values are the solver's: in normal play, in misère play and in a sum."""
    ones, others = vertices(first), vertices(second)
    pairs = [("beside", *pair) for pair in product(ones, others)]
    defined = (
        value_among(GRAPH, ones),
        value_among(MISERE_GRAPH, ones),
        value_among(TWO_GRAPHS, pairs),
    )
    x, y = len(first) - 1, len(second) - 1
    solved = (
        ImpartialGame(first.__getitem__).grundy(x),
        ImpartialGame(first.__getitem__, misere=True).grundy(x),
        ImpartialGame(game_sum(first.__getitem__, second.__getitem__)).grundy((x, y)),
    )
    return agree("normal play, misère play and the sum", defined, solved)


SUBTRACTION_HEAPS, OCTAL_HEAPS = 7, 4


@claim(
    "definitions.subtraction",
    over=SubtractionSets(largest_heap=SUBTRACTION_HEAPS, max_amount=4, up_to=(3, 4, 7)),
)
def subtraction_is_the_solvers(amounts: Amounts) -> Answer:
    """The proofs' subtraction games have the solver's values, and repeat where those do."""
    formal, listed, heaps = formal_subtraction, listing(amounts), range(SUBTRACTION_HEAPS + 1)
    search: Search = {
        formal.SUBTRACTION.has_option_worth: lambda at, _: [("pile", at[1], n) for n in heaps],
        formal.repeats_between: lambda *_: heaps,
    }
    g = [ImpartialGame(subtraction(amounts)).grundy((heap,)) for heap in heaps]
    windows = list(product((1, 2, 3), (0, 2), (3, 4)))
    return (
        agree(
            "the values",
            items_of(run(listing([formal.g(listed, n) for n in heaps]), search)),
            tuple(g),
        )
        and agree("the largest amount", run(formal.largest(listed)), max(amounts))
        and agree(
            "1..m",
            sorted(items_of(run(formal.one_to(max(amounts))))),
            list(range(1, max(amounts) + 1)),
        )
        and agree(
            "the windows that repeat",
            truths([formal.repeats_between(listed, *window) for window in windows], search),
            [g[start + p : end + p] == g[start:end] for p, start, end in windows],
        )
    )


@claim(
    "definitions.many-amounts",
    over=SubtractionSets(largest_heap=120, up_to=3),
    samples=(10, 10, 500),
    steps=LONG_SEARCH,
)
def amounts_are_the_solvers(amounts: Amounts) -> Answer:
    """From a heap of the largest amount, the proofs allow the solver's moves and no others."""
    heap, listed = max(amounts), listing(amounts)
    allowed = truths([formal_subtraction.allows(listed, heap - left) for left in range(heap + 1)])
    solved = sorted(left for (left,) in subtraction(amounts)((heap,)))
    return agree(f"the options of {heap}", list(compress(range(heap + 1), allowed)), solved)


def truths(formulas: list[Expr], search: Search | None = None) -> list[bool]:
    """Run at one go, so that they share their calls."""
    return list(map(bool, items_of(run(listing([If(each, 1, 0) for each in formulas]), search))))


def shapes_near(at: Any) -> Iterator[Any]:
    """The position with one of its heaps replaced by any one or two that fit in it."""
    if at[0] == "heap":
        heaps = [("heap", at[1], size) for size in range(at[2] + 1)]
        yield from heaps
        yield from (("beside", a, b) for a, b in product(heaps, heaps) if a[2] + b[2] <= at[2])
    else:
        yield from (("beside", left, at[2]) for left in shapes_near(at[1]))
        yield from (("beside", at[1], right) for right in shapes_near(at[2]))


def sizes(at: Any) -> Heaps:
    return (at[2],) if at[0] == "heap" else sizes(at[1]) + sizes(at[2])


def defined_options(position: Expr) -> set[Heaps]:
    at, (x, y) = run(position), formal_octal.Heaps.variables("x y")
    legal = (to for to in shapes_near(at) if run(formal_octal.move(x, y), x=at, y=to))
    return {tuple(sorted(sizes(to))) for to in legal}


@claim("definitions.octal", over=SmallCodes(largest_heap=OCTAL_HEAPS, up_to=(1, 1, 3)))
def octal_is_the_solvers(code: str) -> Answer:
    """The proofs' octal games have the solver's moves and values, and repeat where those do."""
    formal, heaps, game = formal_octal, range(OCTAL_HEAPS + 1), ImpartialGame(octal(code))
    digits = listing([int(digit) for digit in code if digit != "."])
    positions: dict[Heaps, Expr] = {(heap,): formal.Heaps.heap(digits, heap) for heap in heaps}
    positions[3, 2] = formal.Heaps.beside(positions[3,], positions[2,])
    for sized, position in positions.items():
        solved = {tuple(sorted(option)) for option in game.options(sized)}
        if not (same := agree(f"the options of {sized}", defined_options(position), solved)):
            return same
    search: Search = {
        formal.OCTAL.has_option_worth: lambda at, _: shapes_near(at),
        formal.repeats_between: lambda *_: heaps,
    }
    g = [game.grundy((heap,)) for heap in heaps]
    windows = list(product((1, 2), (0, 1), (2, 3)))
    formulas = [formal.g(digits, heap) == g[heap] for heap in heaps]
    formulas += [formal.repeats_between(digits, *window) for window in windows]
    repeats = [g[start + p : end + p] == g[start:end] for p, start, end in windows]
    return agree("the number of digits", run(length(digits)), len(octal_digits(code))) and agree(
        "each value and each window", truths(formulas, search), [True] * len(g) + repeats
    )


@claim(
    "definitions.long-codes",
    over=OctalCodes(largest_heap=48, up_to=1),
    samples=(10, 10, 500),
    steps=LONG_SEARCH,
)
def long_codes_are_the_solvers(code: str) -> Answer:
    """From heaps as long as the code and a little longer, the proofs have the solver's moves."""
    digits = listing([int(digit) for digit in code if digit != "."])
    last = len(octal_digits(code)) - 1
    for heap in (last, last + 2):
        solved = {tuple(sorted(option)) for option in octal(code)((heap,))}
        defined = defined_options(formal_octal.Heaps.heap(digits, heap))
        if not (same := agree(f"the options of {heap}", defined, solved)):
            return same
    return True


@claim(
    "definitions.wythoff",
    over=HeapPositions(min_heaps=2, max_heaps=2, sampled_size=4, up_to=(5, 8, 14)),
)
def wythoff_is_the_solvers(heaps: Heaps) -> Answer:
    """The proofs' moves and labels in Wythoff's game are the solver's."""
    here, near = TwoHeaps.heaps(*heaps), list(product(*(range(-1, heap + 2) for heap in heaps)))
    legal = truths([WYTHOFF.move(here, TwoHeaps.heaps(*to)) for to in near])
    is_n = run(WYTHOFF.is_n(here), {WYTHOFF.is_n: lambda _: [("heaps", *to) for to in near]})
    return agree("the options", list(compress(near, legal)), sorted(wythoff(heaps))) and agree(
        "the label", "N" if is_n else "P", ImpartialGame(wythoff).outcome(heaps)
    )


@claim("definitions.golden-pair", over=Several({"n": NATURALS}, up_to=(30, 100, 2000)))
def golden_pairs_are_floors(n: int) -> Answer:
    """Of the numbers near nφ, the proofs take ⌊nφ⌋ alone, as found with φ to 150 digits."""
    with localcontext(prec=150):
        floor = int(n * (1 + Decimal(5).sqrt()) / 2)
    near = range(floor - 2, floor + 3)
    taken = list(compress(near, truths([is_golden_pair(low, low + n) for low in near])))
    return taken == [floor] or Fails(f"⌊{n}φ⌋ is {floor}, but the proofs take {taken}.")
