"""Domains of trees in which the players alternate and every node has as many moves."""

from collections.abc import Iterable, Iterator
from itertools import product

from hypothesis import strategies as st

from ...games import Game, Payoffs, Result
from .base import Domain
from .shapes import WHITE_AND_BLACK, assemble, inner_depths, uniform_shape


class UniformTrees(Domain[dict[str, int]]):
    """The number of `moves` at each node, at least 2, and the `depth`."""

    unit = ("leaf", "leaves")
    default_up_to = (256, 4096, 65536)
    sampled_scope = "uniform trees of up to 12 moves a node and 2,000 leaves"
    enumerated_scope = "every uniform tree of 2 to 6 moves a node and up to {size_text}"

    def cases(self, size: int) -> Iterator[dict[str, int]]:
        for moves in range(2, 7):
            depths = (depth for depth in range(size.bit_length()) if moves**depth == size)
            yield from ({"moves": moves, "depth": depth} for depth in depths)

    def strategy(self) -> st.SearchStrategy[dict[str, int]]:
        cases = st.fixed_dictionaries({"moves": st.integers(2, 12), "depth": st.integers(0, 5)})
        return cases.filter(lambda case: self.size(case) <= 2000)

    def size(self, case: dict[str, int]) -> int:
        return int(case["moves"] ** case["depth"])


class RoundGames(Domain[Game]):
    """White and Black move in turn for a fixed number of rounds, always with as many moves."""

    unit = ("leaf", "leaves")
    default_up_to = (4, 4, 9)
    sampled_scope = "games of up to 3 rounds and 64 leaves (win, draw or loss)"
    enumerated_scope = "every game of whole rounds with up to {size} leaves (win, draw or loss)"

    def cases(self, size: int) -> Iterator[Game]:
        for moves in range(2, size):
            for rounds in range(1, size.bit_length()):
                if moves ** (2 * rounds) == size:
                    for results in product(Result, repeat=size):
                        yield round_game(moves, rounds, results)

    def strategy(self) -> st.SearchStrategy[Game]:
        @st.composite
        def games(draw: st.DrawFn) -> Game:
            moves, rounds = draw(st.sampled_from([(2, 1), (3, 1), (4, 1), (2, 2), (2, 3)]))
            results = [draw(st.sampled_from(Result)) for _ in range(moves ** (2 * rounds))]
            return round_game(moves, rounds, results)

        return games()

    def size(self, case: Game) -> int:
        return len(case.leaves)


def round_game(moves: int, rounds: int, results: Iterable[Result]) -> Game:
    return alternating_tree(moves, 2 * rounds, (result.payoffs for result in results))


def alternating_tree(moves: int, depth: int, payoffs: Iterable[Payoffs]) -> Game:
    shape = uniform_shape(moves, depth)
    return assemble(shape, (d % 2 for d in inner_depths(shape)), payoffs, WHITE_AND_BLACK)
