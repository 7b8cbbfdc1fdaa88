"""The trees of an audit: as the function gets them, and the families that it is tried on."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from hypothesis import strategies as st

from ..checking.domains import Games
from ..checking.domains.shapes import Owner, Shape, inner_depths, shapes_with_leaves
from ..checking.domains.tree_edits import Editor, Tree, payoff_source
from ..checking.domains.variation import Scale
from ..games import Chance, Decision, Game, Leaf, Payoffs, Profile


def as_dicts(game: Game) -> object:
    """Each player is an index from 0, and each leaf a tuple."""
    subtrees: dict[int, object] = {}
    for at in reversed(range(len(game.nodes))):
        below = [subtrees.pop(child) for child in game.children[at]]
        match game.nodes[at]:
            case Leaf(payoffs):
                subtrees[at] = whole(payoffs)
            case Decision(player, moves):
                subtrees[at] = {"player": player, "moves": dict(zip(moves, below, strict=True))}
            case Chance(moves, odds):
                branches = ({"p": p, "then": then} for p, then in zip(odds, below, strict=True))
                subtrees[at] = {"chance": dict(zip(moves, branches, strict=True))}
    return subtrees[0]


def as_lists(game: Game, *, first_payoff_only: bool) -> object:
    subtrees: list[object] = []
    for node in reversed(game.nodes):
        if isinstance(node, Leaf):
            subtrees.append(whole(node.payoffs)[0] if first_payoff_only else whole(node.payoffs))
        else:
            subtrees.append([subtrees.pop() for _ in node.moves])
    return subtrees[0]


def whole(payoffs: Payoffs) -> tuple[Fraction | int, ...]:
    return tuple(x.numerator if type(x) is Fraction and x.denominator == 1 else x for x in payoffs)


def in_turns(game: Game, first: int = 0) -> Game:
    """The players move in rotation, whoever the nodes say."""
    depths = iter(inner_depths(tuple(map(len, game.children))))
    turns = (first + next(depths) if node.moves else 0 for node in game.nodes)
    nodes = (
        Decision(turn % len(game.players), node.moves) if isinstance(node, Decision) else node
        for node, turn in zip(game.nodes, turns, strict=True)
    )
    return replace(game, nodes=tuple(nodes))


class AuditedGames(Games):
    """Half of a search's trees repeat their subtrees, as real games repeat positions."""

    share_for_numbers = 0.1

    def varied_with(self, game: Game, profile: Profile, scale: Scale) -> tuple[Game, Profile]:
        if scale.happens(0.5):
            return super().varied_with(game, profile, scale)
        payoff = payoff_source(scale, scale.random.choice([range(3), range(5), range(-9, 10)]))
        editor = Editor(scale, len(game.players), chance=self.chance, payoff=payoff)
        return self._made(editor.with_shared_subtrees(self._most_leaves(max(scale.most, 12))))


class WithOneMoveNodes(AuditedGames):
    shapes_text = "at most one one-move node"

    def shapes(self, leaves: int) -> list[Shape]:
        plain = shapes_with_leaves(leaves)
        return [*plain, *((*s[:at], 1, *s[at:]) for s in plain for at in range(len(s)))]


class GamesInTurns(AuditedGames):
    shapes_text = "turns in rotation, no one-move nodes"

    def ownerships(self, shape: Shape) -> Iterator[tuple[Owner, ...]]:
        yield tuple(depth % len(self._names()) for depth in inner_depths(shape))

    def places(self, size: int) -> int:
        return len(list(self.shapes(size))) * self._count_labellings(size)

    def strategy(self) -> st.SearchStrategy[Game]:
        return super().strategy().map(in_turns)

    def _made(self, tree: Tree) -> tuple[Game, Profile]:
        return in_turns(super()._made(tree)[0]), {}


class InTurnsWithOneMoveNodes(GamesInTurns, WithOneMoveNodes):
    shapes_text = "turns in rotation, at most one one-move node"
