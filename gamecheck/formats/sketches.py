"""A tree as a drawing program stores it, and the game that it makes if nothing is missing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ..errors import InputError
from ..games import Chance, Decision, Game, Leaf, Node, Payoffs
from ..games.numbers import bounded_sum, distribution
from ..games.plain import most_nodes, size_fault
from .efg import ImperfectInformationError
from .text import FileError, Remarks

CHANCE = -1


@dataclass(eq=False)
class Sketch:
    """`move` and `probability` are those of the edge that leads to it."""

    line: int
    move: str = ""
    probability: Fraction | None = None
    player: int | None = None
    payoffs: Payoffs | None = None
    children: list["Sketch"] = field(default_factory=list)

    def walk(self) -> Iterator["Sketch"]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)


def hidden_information(source: str, line: int, other: int, nodes: int) -> FileError:
    error = ImperfectInformationError(
        source,
        line,
        f"imperfect information: an information set holds this node and the one on line {other}."
        " Backward induction needs perfect information.",
    )
    error.nodes = nodes
    return error


def finished_game(
    root: Sketch, players: Sequence[str], title: str, source: str, rescale: bool, remarks: Remarks
) -> Game:
    """A play pays the sum of the payoffs along it."""
    nodes: list[Node] = []
    above: dict[Sketch, Payoffs | None] = {root: None}
    rescaled: list[int] = []
    for sketch in root.walk():
        try:
            paid, own = above.pop(sketch), sketch.payoffs
            paid = tuple(map(bounded_sum, paid, own)) if paid and own else paid or own
            nodes.append(node := _node(sketch, paid, rescale))
            if len(nodes) > most_nodes(len(players)):
                raise InputError(size_fault())
        except InputError as error:
            raise FileError(source, sketch.line, str(error)) from None
        above.update(dict.fromkeys(sketch.children, paid))
        if own and sketch.children:
            remarks.left_out.add("outcomes on inner nodes (added to the leaves)")
        odds = tuple(child.probability for child in sketch.children)
        rescaled += [sketch.line] * (isinstance(node, Chance) and node.probabilities != odds)
    if rescaled:
        remarks.note_rescaling(source, rescaled[0], len(rescaled))
    remarks.left_out.add("the layout")
    return Game(tuple(players), tuple(nodes), title)


def _node(sketch: Sketch, paid: Payoffs | None, rescale: bool) -> Node:
    moves = tuple(child.move for child in sketch.children)
    if not moves:
        if paid is None:
            raise InputError("this leaf has no payoffs, so the file is only a drawing")
        return Leaf(paid)
    if sketch.player is None:
        raise InputError("this node has moves, but no player")
    if sketch.player != CHANCE:
        return Decision(sketch.player, moves)
    odds = [child.probability for child in sketch.children if child.probability is not None]
    if len(odds) < len(moves):
        line = next(child.line for child in sketch.children if child.probability is None)
        raise InputError(f"chance moves here, but the move on line {line} has no probability")
    return Chance(moves, distribution(odds, rescale=rescale))
