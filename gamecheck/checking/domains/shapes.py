"""Tree shapes. A shape lists each node's number of moves, parent first."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain, product
from string import ascii_lowercase

from ...games import Chance, Decision, Game, Leaf, Node, Payoffs
from .base import compositions

Shape = tuple[int, ...]
Owner = int | tuple[Fraction, ...]
"""A player, or chance's probabilities."""

_NAMES = ("Ann", "Bob", "Cat", "Dan")
WHITE_AND_BLACK = ("White", "Black")


@cache
def shapes_with_leaves(leaves: int) -> tuple[Shape, ...]:
    """Without one-move nodes, which would allow infinitely many."""
    if leaves == 1:
        return ((0,),)
    return tuple(
        (moves, *chain(*subtrees))
        for moves in range(2, leaves + 1)
        for split in compositions(leaves, moves, least=1)
        for subtrees in product(*map(shapes_with_leaves, split))
    )


@cache
def unordered_shapes(leaves: int) -> tuple[Shape, ...]:
    """One shape from each set of those that differ only in the order of moves."""
    return tuple(dict.fromkeys(map(_with_sorted_moves, shapes_with_leaves(leaves))))


def _with_sorted_moves(shape: Shape) -> Shape:
    subtrees: list[Shape] = []
    for moves in reversed(shape):
        below = sorted(subtrees.pop() for _ in range(moves))
        subtrees.append((moves, *chain(*below)))
    return subtrees[0]


@cache
def shapes_with_nodes(nodes: int) -> tuple[Shape, ...]:
    """One-move nodes included."""
    return tuple(
        (moves, *chain(*subtrees))
        for moves in range(nodes)
        for split in compositions(nodes - 1, moves, least=1)
        for subtrees in product(*map(shapes_with_nodes, split))
    )


def uniform_shape(moves: int, depth: int) -> Shape:
    shape: Shape = (0,)
    for _ in range(depth):
        shape = (moves, *shape * moves)
    return shape


def inner_depths(shape: Shape) -> list[int]:
    """The depth of each inner node."""
    depths, pending = [], [0]
    for moves in shape:
        depth = pending.pop()
        pending.extend([depth + 1] * moves)
        if moves:
            depths.append(depth)
    return depths


def player_names(players: int) -> tuple[str, ...]:
    return tuple(_NAMES[p] if p < len(_NAMES) else f"Player {p + 1}" for p in range(players))


def fixed_odds(moves: int, *, fair: bool) -> tuple[Fraction, ...]:
    """Unequal unless `fair`, so that a solver that ignores them is caught."""
    return odds_from([1] * moves if fair else range(1, moves + 1))


def odds_from(weights: Sequence[int]) -> tuple[Fraction, ...]:
    total = sum(weights)
    return tuple(Fraction(weight, total) for weight in weights)


def odds_text(*, fair: bool) -> str:
    return "fair chance" if fair else "chance at odds 1:2:…:k"


def assemble(
    shape: Iterable[int],
    owners: Iterable[Owner],
    payoffs: Iterable[Payoffs],
    players: tuple[str, ...],
) -> Game:
    """One owner per inner node and one payoff vector per leaf. Moves are named a, b, c…"""
    next_owner, next_payoffs = iter(owners), iter(payoffs)
    nodes: list[Node] = []
    named = 0
    for moves in shape:
        if not moves:
            nodes.append(Leaf(next(next_payoffs)))
        elif isinstance(owner := next(next_owner), int):
            nodes.append(_decision(owner, named, moves))
            named += moves
        else:
            faces = ("heads", "tails") if moves == 2 else tuple(map(str, range(1, moves + 1)))
            nodes.append(Chance(faces, owner))
    return Game(players, tuple(nodes), _nodes_checked=True)


@lru_cache(4096)
def _decision(player: int, first: int, moves: int) -> Decision:
    places = (divmod(n, len(ascii_lowercase)) for n in range(first, first + moves))
    return Decision(player, tuple(f"{ascii_lowercase[n]}{lap or ''}" for lap, n in places))
