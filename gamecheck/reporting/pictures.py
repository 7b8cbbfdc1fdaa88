"""Cases as text: a game as a tree, a Chomp bar as squares."""

from fractions import Fraction

from ..games import Board, Chance, Decision, Game, Leaf
from ..games.numbers import number_text
from ..games.plain import distinct_names
from ..games.words import payoffs_text, profile_text

# No-break spaces, and the joiners that Persian and Indic names need.
_HARMLESS = "\u00a0\u202f\u200c\u200d"
_MOST_NODES = 200
_LONGEST_SIDE = 30


def printable(text: str) -> str:
    """Control characters are spelt out, so that a label cannot command the terminal."""
    return "".join(
        c if c.isprintable() or c in _HARMLESS else c.encode("unicode_escape").decode()
        for c in text
    )


def picture(case: object) -> str:
    match case:
        case Game():
            return tree_picture(case)
        case Board():
            return board_picture(case)
        case dict():
            return _named_values(case)
        case _:
            return _inline(case)


def tree_picture(game: Game) -> str:
    players = distinct_names(game.players)
    lines = [f"Payoffs to ({', '.join(players)})"]
    pending = [(0, "", "")]
    while pending and len(lines) <= _MOST_NODES:
        at, lead, indent = pending.pop()
        node = game.nodes[at]
        moves = distinct_names(node.moves)
        match node:
            case Leaf(payoffs):
                lines.append(lead + payoffs_text(payoffs))
            case Decision(mover):
                lines.append(lead + players[mover])
            case Chance(_, probabilities):
                lines.append(lead + "chance")
                moves = [
                    f"{m} [{number_text(p)}]" for m, p in zip(moves, probabilities, strict=True)
                ]
        for place, child in reversed(list(enumerate(game.children[at]))):
            fork, stem = ("└─ ", "   ") if place == len(moves) - 1 else ("├─ ", "│  ")
            label = f"{printable(moves[place])} → "
            pending.append((child, indent + fork + label, indent + stem + " " * len(label)))
    if pending:
        lines.append(f"… and {len(game.nodes) - _MOST_NODES:,} more nodes")
    return "\n".join(map(printable, lines))


def board_picture(board: Board) -> str:
    heading = f"{board.rows}×{board.columns} bar"
    if max(board) > _LONGEST_SIDE:
        return heading
    squares = "\n".join(" ".join("#" * board.columns) for _ in range(board.rows))
    return f"{heading}, poison at X\nX{squares[1:]}"


def _named_values(values: dict[str, object]) -> str:
    game = next((value for value in values.values() if isinstance(value, Game)), None)
    blocks, short = [], []
    for name, value in values.items():
        if isinstance(value, Game | Board):
            blocks.append(f"{name}: {picture(value)}")
        elif isinstance(value, dict) and game and name == "profile":
            short.append(printable(f"{name} = {profile_text(game, value)}"))
        else:
            short.append(f"{name} = {_inline(value)}")
    return "\n\n".join(filter(None, [*blocks, "\n".join(short)]))


def _inline(value: object) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return number_text(value)
    return printable(str(value))
