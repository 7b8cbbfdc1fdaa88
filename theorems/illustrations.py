"""What a topic's `examples.py` is written with. An example chooses its game, and takes every
result in its words from the solver.
"""

from collections.abc import Callable, Iterable

from gamecheck.games import Game, Strategy, pure_strategies
from gamecheck.reporting.pages.blocks import Block, Figure

from . import load_all

Illustration = list[Block | str]
"""A text in it is a paragraph, in the markup of the chapters."""

Example = Callable[[], Illustration]

_EXAMPLES: dict[str, Example] = {}


def example(*names: str) -> Callable[[Example], Example]:
    """A name is a theorem's id, or a word that a chapter calls for with a line `@word`."""

    def register(function: Example) -> Example:
        _EXAMPLES.update(dict.fromkeys(names, function))
        return function

    return register


def examples() -> dict[str, Example]:
    """Those in each topic's `examples.py`, by name."""
    load_all("examples")
    return _EXAMPLES


def shown(words: str, *svgs: str) -> Illustration:
    return [words, Figure(svgs)]


def strategy_name(game: Game, strategy: Strategy) -> str:
    """Its moves, run together."""
    return "".join(game.nodes[at].moves[move] for at, move in sorted(strategy.items()))


def strategy_names(game: Game) -> list[list[str]]:
    players = range(len(game.players))
    return [[strategy_name(game, each) for each in pure_strategies(game, p)] for p in players]


def position_key(position: Iterable[int]) -> str:
    return ",".join(map(str, position))
