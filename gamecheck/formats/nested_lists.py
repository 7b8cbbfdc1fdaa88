"""A minimax exercise: a list is a decision, and a number is what the first player gets."""

from typing import Any

from ..games import Decision, Game, Leaf, Node
from ..games.plain import PlainReader
from ..games.plain_fields import PlainError


def minimax_game(tree: list[Any]) -> Game:
    reader, nodes, path = PlainReader(), list[Node](), list[int]()
    pending: list[tuple[int, int, object]] = [(0, 0, tree)]
    while pending:
        depth, place, subtree = pending.pop()
        path[depth:] = [place]
        try:
            if not isinstance(subtree, list):
                nodes.append(Leaf(reader.zero_sum(reader.exact(subtree, ()))))
            elif not subtree:
                raise PlainError("a list is a decision, and needs at least one move")
            else:
                nodes.append(Decision(depth % 2, tuple(str(n + 1) for n in range(len(subtree)))))
                pending += reversed([(depth + 1, *each) for each in enumerate(subtree)])
        except PlainError as error:
            moves = " → ".join(["the outer list", *(f"item {n + 1}" for n in path[1:9])])
            raise PlainError(f"at {moves}{' → …' * (depth > 8)}: {error}", (*path[1:],)) from None
    return Game(("Max", "Min"), tuple(nodes))
