"""What happens when strategies are followed, from the root down."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from ..errors import InputError
from .display import markup
from .strategies import Profile, Strategy, pure_strategies
from .tree import Chance, Decision, Game, Leaf, Payoffs

_CERTAIN = Fraction(1)

MixedStrategy = Sequence[Fraction]
"""One probability for each of a player's pure strategies, in the order that they are listed."""


def endings(game: Game, profile: Profile, root: int = 0) -> Iterator[tuple[int, Fraction]]:
    """The leaves that play can reach, each with its probability."""
    pending = [(root, _CERTAIN)]
    while pending:
        at, reach = pending.pop()
        while isinstance(node := game.nodes[at], Decision):
            if at not in profile:
                raise InputError(f"the profile has no move at node {at}, which play reaches")
            at = game.children[at][profile[at]]
        if isinstance(node, Leaf):
            yield at, reach
        else:
            branches = zip(game.children[at], node.probabilities, strict=True)
            pending.extend((child, reach * p) for child, p in branches if p)


def play(game: Game, profile: Profile, root: int = 0) -> Payoffs:
    """The expected payoffs when everyone follows the profile in the subgame at `root`."""
    return _expectation(game, list(endings(game, profile, root)))


def play_mixed(game: Game, mixtures: Sequence[MixedStrategy]) -> Payoffs:
    """The expected payoffs when each player draws her pure strategy by lot.

    A node is reached when chance goes that way and each player has drawn one of the strategies
    that lead there.
    """
    if len(mixtures) != len(game.players):
        raise InputError(f"give one mixed strategy per player ({len(game.players)})")
    lots = [_lot(game, player, mixture) for player, mixture in enumerate(mixtures)]
    pending = [(0, _CERTAIN, lots)]
    reached = []
    while pending:
        at, luck, lots = pending.pop()
        match game.nodes[at]:
            case Leaf():
                reached.append((at, luck * prod(sum(p for _, p in lot) for lot in lots)))
            case Decision(mover):
                for move, child in enumerate(game.children[at]):
                    leading = [(s, p) for s, p in lots[mover] if s[at] == move]
                    pending.append((child, luck, [*lots[:mover], leading, *lots[mover + 1 :]]))
            case Chance(_, probabilities):
                branches = zip(game.children[at], probabilities, strict=True)
                pending.extend((child, luck * p, lots) for child, p in branches)
    return _expectation(game, reached)


def _lot(game: Game, player: int, mixture: MixedStrategy) -> list[tuple[Strategy, Fraction]]:
    strategies = list(pure_strategies(game, player))
    if len(mixture) != len(strategies) or min(mixture) < 0 or sum(mixture) != 1:
        raise InputError(
            f"a mixed strategy of {game.players[player]} needs {len(strategies)} probabilities"
            " that total 1, none negative"
        )
    return [(strategy, p) for strategy, p in zip(strategies, mixture, strict=True) if p]


def _expectation(game: Game, reached: list[tuple[int, Fraction]]) -> Payoffs:
    leaves = [(node.payoffs, p) for at, p in reached if isinstance(node := game.nodes[at], Leaf)]
    if len(leaves) == 1:
        return leaves[0][0]
    return tuple(
        sum((p * payoffs[player] for payoffs, p in leaves), Fraction(0))
        for player in range(len(game.players))
    )


class StrategicForm(dict[tuple[int, ...], Payoffs]):
    """A dict that also keeps its game, so that a notebook can label the table."""

    game: Game

    def _repr_html_(self) -> str:
        return markup(self)


def strategic_form(game: Game) -> StrategicForm:
    """Expected payoffs, keyed by the place of each player's strategy in `pure_strategies`."""
    numbered = [enumerate(pure_strategies(game, player)) for player in range(len(game.players))]
    form = StrategicForm()
    form.game = game
    for cell in product(*numbered):
        profile = {at: move for _, strategy in cell for at, move in strategy.items()}
        form[tuple(place for place, _ in cell)] = play(game, profile)
    return form
