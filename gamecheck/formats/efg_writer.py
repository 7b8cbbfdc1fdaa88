"""Writes Gambit's `.efg` format, with every set and outcome described in full."""

from collections import Counter
from collections.abc import Iterator

from ..games import Decision, Game, Leaf
from .gambit import braced, note_labels_outside_ascii, portable_number, quoted_list
from .stand_ins import StandIns
from .text import Remarks, joined


def efg_text(game: Game, *, ascii_only: bool = False, remarks: Remarks | None = None) -> str:
    remarks = remarks or Remarks()
    move_lists = dict.fromkeys(node.moves for node in game.nodes)
    labels = (game.title, *game.players, *(move for moves in move_lists for move in moves))
    stand_ins = StandIns(labels, ascii_only=ascii_only)
    title, players = stand_ins.title(game.title), stand_ins.players(game.players)
    names = {moves: stand_ins.distinct(moves) for moves in move_lists}
    header = f'EFG 2 R "{title}" {quoted_list(players)}\n"{stand_ins.comment}"\n'
    text = joined(_lines(header, game, names, remarks))
    if stand_ins.originals:
        name, label = next(iter(stand_ins.originals.items()))
        remarks.note_once(
            f"Labels that Gambit or OpenSpiel would refuse have stand-ins, such as {name[:40]!r}"
            f" for {label[:40]!r}. gamecheck restores them from the file's comment."
        )
    note_labels_outside_ascii(text.partition("\n")[2] + "".join(players), remarks)
    return text


def _lines(
    header: str, game: Game, names: dict[tuple[str, ...], list[str]], remarks: Remarks
) -> Iterator[str]:
    yield header
    seen: Counter[object] = Counter()
    lists = {moves: quoted_list(own) for moves, own in names.items()}
    for node in game.nodes:
        kind = node.player if isinstance(node, Decision) else type(node)
        seen[kind] += 1
        if isinstance(node, Leaf):
            payoffs = braced([portable_number(payoff, remarks) for payoff in node.payoffs])
            yield f't "" {seen[kind]} "" {payoffs}\n'
        elif isinstance(node, Decision):
            yield f'p "" {node.player + 1} {seen[kind]} "" {lists[node.moves]} 0\n'
        else:
            pairs = zip(names[node.moves], node.probabilities, strict=True)
            moves = braced(f'"{name}" {portable_number(p, remarks)}' for name, p in pairs)
            yield f'c "" {seen[kind]} "" {moves} 0\n'
