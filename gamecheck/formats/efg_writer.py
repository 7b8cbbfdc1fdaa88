"""Writes Gambit's `.efg` format, with every set and outcome described in full."""

from collections import Counter
from collections.abc import Iterable

from ..games import Chance, Decision, Game, Leaf
from ..games.numbers import number_text


def efg_text(game: Game) -> str:
    lines = [f"EFG 2 R {_quoted(game.title)} {_braced(map(_quoted, game.players))}", '""']
    seen: Counter[object] = Counter()
    for node in game.nodes:
        kind = node.player if isinstance(node, Decision) else type(node)
        seen[kind] += 1
        match node:
            case Leaf(payoffs):
                lines.append(f't "" {seen[kind]} "" {_braced(map(number_text, payoffs))}')
            case Decision(player, moves):
                lines.append(f'p "" {player + 1} {seen[kind]} "" {_braced(map(_quoted, moves))} 0')
            case Chance(moves, probabilities):
                pairs = zip(map(_quoted, moves), map(number_text, probabilities), strict=True)
                lines.append(f'c "" {seen[kind]} "" {_braced(map(" ".join, pairs))} 0')
    return "\n".join(lines) + "\n"


def _quoted(label: str) -> str:
    return '"' + label.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _braced(items: Iterable[str]) -> str:
    return " ".join(["{", *items, "}"])
