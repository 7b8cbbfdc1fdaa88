"""Writes the strategic form, as Gambit's `.nfg` or as CSV."""

from collections.abc import Iterator, Sequence
from itertools import chain, product

from ..errors import InputError
from ..games import Decision, Game, Payoffs, Strategy, play, pure_strategies, reduced_strategies
from ..games.numbers import number_text
from ..games.plain import distinct_names
from .gambit import braced, note_labels_outside_ascii, portable_number, quoted_list
from .spreadsheet import csv_text
from .stand_ins import StandIns
from .text import Remarks, joined, require_writable

MAX_CELLS = 1_000_000
MAX_CELLS_TIMES_NODES = 50_000_000

_NO_MOVE = "(no move)"


def nfg_text(
    game: Game,
    *,
    reduced: bool = False,
    strategy_names: bool = False,
    ascii_only: bool = False,
    remarks: Remarks | None = None,
) -> str:
    """OpenSpiel reads the file only without the strategies' names."""
    remarks = remarks or Remarks()
    strategies = _strategies(game, reduced)
    names = _names(game, strategies) if strategy_names else []
    numerals = map(str, range(max(len(game.players), *map(len, strategies)) + 1))
    labels = (game.title, *game.players, *chain(*names), *numerals)
    stand_ins = StandIns(labels, ascii_only=ascii_only)
    title = stand_ins.title(game.title)
    players = quoted_list(stand_ins.distinct(game.players, ["Chance", *_later(game.players)]))
    if strategy_names:
        listed = braced(quoted_list(stand_ins.distinct(own, _later(own))) for own in names)
    else:
        listed = braced(str(len(own)) for own in strategies)
    if stand_ins.originals:
        remarks.note_once("Labels that Gambit or OpenSpiel would refuse were respelt.")
    note_labels_outside_ascii(players + listed, remarks)
    # The first player's strategy changes fastest.
    cells = (_payoffs(game, cell) for cell in product(*reversed(strategies)))
    rows = (" ".join(portable_number(x, remarks) for x in cell) + "\n" for cell in cells)
    return joined(chain([f'NFG 1 R "{title}" {players} {listed}\n\n'], rows))


def _later(labels: Sequence[str]) -> list[str]:
    """Gambit 16 numbers a list and then renames it in order, so a later number is still taken."""
    places = {str(place): place for place in range(1, len(labels) + 1)}
    return [label for place, label in enumerate(labels, 1) if places.get(label, 0) > place]


def strategic_csv(game: Game, *, reduced: bool = False) -> str:
    """One row for each profile: each player's strategy, then each player's payoff."""
    strategies, players = _strategies(game, reduced), distinct_names(game.players)
    heading = [f"{player} {column}" for column in ("strategy", "payoff") for player in players]
    rows = (
        [*names, *map(number_text, _payoffs(game, cell))]
        for names, cell in zip(
            product(*_names(game, strategies)), product(*strategies), strict=True
        )
    )
    return csv_text(chain([heading], _within_the_size_limit(rows)))


def _within_the_size_limit(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    size = 0
    for row in rows:
        require_writable(size := size + sum(map(len, row)) + len(row))
        yield row


def _strategies(game: Game, reduced: bool) -> list[list[Strategy]]:
    if not game.players:
        raise InputError("a game with no players has no strategic form")
    limit = min(MAX_CELLS, MAX_CELLS_TIMES_NODES // len(game.nodes))
    cells = 1
    for player in range(len(game.players)):
        cells *= _count_up_to(limit + 1, game, player, reduced)
        if cells > limit:
            size = f" for a game of {len(game.nodes):,} nodes" if limit < MAX_CELLS else ""
            hint = "" if reduced else "try --reduced, or "
            raise InputError(
                f"the strategic form is over the limit of {limit:,} cells{size}; {hint}write the"
                " tree as .efg"
            )
    listing = reduced_strategies if reduced else pure_strategies
    return [list(listing(game, player)) for player in range(len(game.players))]


def _count_up_to(cap: int, game: Game, player: int, reduced: bool) -> int:
    """The number of strategies, or `cap`: the true count can have a million digits."""
    plans: dict[int, int] = {}
    for at in reversed(range(len(game.nodes))):
        node = game.nodes[at]
        below = [plans.pop(child) for child in game.children[at]]
        own = isinstance(node, Decision) and node.player == player
        count = len(below) if own else 1
        for factor in below:
            count = min(cap, count * factor)
        plans[at] = min(cap, sum(below)) if own and reduced else count
    return plans[0]


def _names(game: Game, strategies: list[list[Strategy]]) -> list[list[str]]:
    moves = {at: distinct_names(game.nodes[at].moves) for at in game.decisions()}
    size = 0
    names: list[list[str]] = []
    for own in strategies:
        spelt = []
        for strategy in own:
            spelt.append(", ".join(moves[at][move] for at, move in sorted(strategy.items())))
            require_writable(size := size + len(spelt[-1]))
        names.append(distinct_names([name or _NO_MOVE for name in spelt]))
    return names


def _payoffs(game: Game, cell: Sequence[Strategy]) -> Payoffs:
    profile: Strategy = {}
    for strategy in cell:
        profile |= strategy
    return play(game, profile)
