"""What a picture says about play: the chosen moves, the ties, and what each node is worth."""

from collections.abc import Mapping
from fractions import Fraction

from ...games import Chance, Decision, Game, Leaf, Payoffs


class Marks:
    """The profile may be partial. A node is then worth None if play from it is not settled."""

    def __init__(self, game: Game, profile: Mapping[int, int]) -> None:
        self._game = game
        self.profile = profile
        self._values: dict[int, Payoffs | None] = {}

    def followed(self, at: int) -> list[int]:
        """The children that play can go on to."""
        children = self._game.children[at]
        if isinstance(node := self._game.nodes[at], Chance):
            return [child for child, p in zip(children, node.probabilities, strict=True) if p]
        return [children[self.profile[at]]] if at in self.profile else []

    def value(self, root: int) -> Payoffs | None:
        unknown, pending = [], [root]
        while pending:
            if (at := pending.pop()) not in self._values:
                unknown.append(at)
                pending += self.followed(at)
        for at in reversed(unknown):
            self._values[at] = self._from_children(at)
        return self._values[root]

    def _from_children(self, at: int) -> Payoffs | None:
        node = self._game.nodes[at]
        if isinstance(node, Leaf):
            return node.payoffs
        below = [self._values[child] for child in self.followed(at)]
        known = [value for value in below if value is not None]
        if not below or len(known) < len(below):
            return None
        if isinstance(node, Decision):
            return known[0]
        odds = [p for p in node.probabilities if p]
        return tuple(
            sum((p * payoff for p, payoff in zip(odds, column, strict=True)), Fraction(0))
            for column in zip(*known, strict=True)
        )

    def is_tied(self, at: int, move: int) -> bool:
        """Whether this other move pays the mover just what her chosen one does."""
        node = self._game.nodes[at]
        if not isinstance(node, Decision) or self.profile.get(at, move) == move:
            return False
        chosen, other = self.value(at), self.value(self._game.children[at][move])
        return bool(chosen and other and chosen[node.player] == other[node.player])
