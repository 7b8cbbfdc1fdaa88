"""The strategic form as text: the first mover's rows, the second's columns, and so on in blocks."""

from itertools import product

from rich.cells import cell_len

from ..games.labels import Labels
from ..games.words import counted, payoffs_text
from ..solving.replies import OneShotDeviation
from ..solving.table import Cell, MarkedTable
from .pictures import printable
from .play_text import abridged, indented, one_shot_line, strategy_line

_PAGE_WIDTH = 100
_GAP = 3
_MOST_MARKS = 8


def table_lines(labels: Labels, table: MarkedTable) -> list[str]:
    cells = table.cells.values()
    threats = sorted({threat for cell in cells for threat in cell.threats})
    numbers = {threat: number for number, threat in enumerate(threats, 1)}
    nash = counted(sum(cell.nash for cell in cells), "Nash equilibrium", "Nash equilibria")
    perfect = sum(cell.subgame_perfect for cell in cells)
    lines = [
        f"Strategic form, {' × '.join(str(len(own)) for own in table.strategies)}:"
        f" {nash} in pure strategies, {perfect:,} subgame-perfect",
        *_blocks(labels, table, numbers),
        "",
        "  S  subgame-perfect, and so Nash",
    ]
    if threats:
        lines += [
            "  N  Nash only. The numbers are its incredible threats: moves off the path of play",
            "     that the mover would not make if play got there.",
            *indented(
                [f"{n}. {one_shot_line(labels, threat)}" for threat, n in numbers.items()], 5
            ),
        ]
    return lines


def _blocks(labels: Labels, table: MarkedTable, numbers: dict[OneShotDeviation, int]) -> list[str]:
    names = [
        [strategy_line(labels, player, strategy) for strategy in own]
        for player, own in enumerate(table.strategies)
    ]
    movers = [player for player, nodes in enumerate(labels.own_nodes) if nodes]
    down, across, outer = movers[:1], movers[1:2], movers[2:]

    def choices(players: list[int]) -> list[dict[int, int]]:
        places = product(*(range(len(names[player])) for player in players))
        return [dict(zip(players, place, strict=True)) for place in places]

    def heading(choice: dict[int, int]) -> str:
        return "".join(names[player][place] for player, place in choice.items())

    def entry(choice: dict[int, int]) -> str:
        key = tuple(choice.get(player, 0) for player in range(len(names)))
        return _cell_text(table.cells[key], numbers)

    rows = choices(down)
    stub = [" \\ ".join(labels.players[player] for player in movers[:2]), *map(heading, rows)]
    lines = []
    for block in choices(outer):
        fixed = "; ".join(f"{labels.players[p]} plays {names[p][n]}" for p, n in block.items())
        columns = [
            [heading(column), *(entry(block | row | column) for row in rows)]
            for column in choices(across)
        ]
        for number, panel in enumerate(_panels(stub, columns)):
            caption = [f"If {fixed}{' (continued)' * bool(number)}:"] * bool(fixed)
            lines += ["", *indented(caption + panel)]
    return lines


def _cell_text(cell: Cell, numbers: dict[OneShotDeviation, int]) -> str:
    threats = abridged(cell.threats, _MOST_MARKS, "threats", lambda threat: str(numbers[threat]))
    mark = " S" if cell.subgame_perfect else f" N{','.join(threats)}" if cell.nash else ""
    return payoffs_text(cell.payoffs) + mark


def _panels(stub: list[str], columns: list[list[str]]) -> list[list[str]]:
    """Columns that do not fit across the page go on below, with the row headings again."""
    stub = _padded(stub)
    panels: list[list[str]] = []
    for column in map(_padded, columns):
        if not panels or cell_len(panels[-1][0] + column[0]) > _PAGE_WIDTH:
            panels.append(stub)
        panels[-1] = [left + right for left, right in zip(panels[-1], column, strict=True)]
    return [[line.rstrip() for line in panel] for panel in panels]


def _padded(column: list[str]) -> list[str]:
    texts = list(map(printable, column))
    width = max(map(cell_len, texts)) + _GAP
    return [text + " " * (width - cell_len(text)) for text in texts]
