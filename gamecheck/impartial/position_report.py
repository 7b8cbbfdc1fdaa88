"""The answer of `gamecheck analyse` for one position, as data and as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..checking.evidence import ExitStatus
from ..games.display import markup
from ..games.impartial import Outcome
from ..reporting.json_output import plain
from ..reporting.pictures import printable
from .analyst import Analyst
from .chomp import bitten_square, board_lines
from .rules import Rules
from .verdict import Verdict

_MEANINGS = {
    "N": "N, the player to move wins",
    "P": "P, the player to move loses",
    None: "undecided",
}


@dataclass(frozen=True)
class PositionReport:
    """`moves` are the winning moves that are listed, and `complete` says that there is no other."""

    rules: Rules
    misere: bool
    position: Any
    verdict: Verdict
    moves: list[Any] | None
    complete: bool

    @property
    def outcome(self) -> Outcome | None:
        return self.verdict.outcome

    @property
    def grundy(self) -> int | None:
        return self.verdict.grundy

    @property
    def exit_status(self) -> ExitStatus:
        return ExitStatus.UNDECIDED if self.verdict.stopped else ExitStatus.AS_EXPECTED

    def _repr_html_(self) -> str:
        return markup(self, "position")


def report_position(analyst: Analyst, position: Any, most_moves: int) -> PositionReport:
    verdict = analyst.verdict(position)
    moves, complete = None, False
    if verdict.moves is not None:
        moves = list(islice(verdict.moves, most_moves + 1))
        moves, complete = moves[:most_moves], len(moves) <= most_moves
    return PositionReport(analyst.rules, analyst.misere, position, verdict, moves, complete)


def position_data(report: PositionReport) -> dict[str, Any]:
    verdict = report.verdict
    return {
        "rules": report.rules.name,
        "misere": report.misere,
        "position": plain_position(report.position),
        "outcome": verdict.outcome,
        "grundy": verdict.grundy,
        "winning_moves": report.moves and list(map(plain_position, report.moves)),
        "winning_moves_complete": report.complete,
        "why": "\n".join(verdict.why),
        "cites": cites_data(verdict.cites),
        "stopped": verdict.stopped or None,
    }


def plain_position(position: object) -> object:
    """A lone number is a list of one heap, as in the built-in games."""
    if isinstance(position, frozenset):
        return sorted(map(plain, position), key=lambda item: (len(str(item)), str(item)))
    return [position] if isinstance(position, int) else plain(position)


def cites_data(cites: Sequence[str]) -> list[dict[str, str]]:
    return [{"id": claim_id} for claim_id in cites]


def report_text(report: PositionReport) -> str:
    verdict, position = report.verdict, report.position
    is_chomp = report.rules.kind == "chomp"
    is_bar = is_chomp and position[0] == position[-1]
    shown = f"{len(position)}×{position[0]}" if is_bar else _position_text(report.rules, position)
    heading = f"{play_text(report.rules, report.misere)} at {shown}: {_MEANINGS[verdict.outcome]}"
    return paragraphs(
        [heading, *_grundy_lines(report)],
        board_lines(position, report.moves or ()) if is_chomp else [],
        verdict.why,
        _move_lines(report),
        stopped_lines(report.rules, verdict.stopped),
        cites_lines(verdict.cites),
    )


def play_text(rules: Rules, misere: bool) -> str:
    return f"{rules.name} (misère)" if misere else rules.name


def paragraphs(*blocks: Sequence[str]) -> str:
    return "\n\n".join("\n".join(map(printable, lines)) for lines in blocks if lines)


def stopped_lines(rules: Rules, stopped: str) -> list[str]:
    if not stopped:
        return []
    if rules.kind == "custom":
        return [
            f"Stopped: {stopped}.",
            "The game may be endless. If it is only large, see --limit.",
        ]
    advice = ["A larger --limit looks further."] if "limit of" in stopped else []
    return [f"Stopped: {stopped}.", *advice]


def cites_lines(cites: Sequence[str]) -> list[str]:
    if not cites:
        return []
    return [f"Cites {', '.join(cites)}.", "`gamecheck check ID` shows a claim's status here."]


def _grundy_lines(report: PositionReport) -> list[str]:
    verdict = report.verdict
    if verdict.grundy is not None:
        return [f"Grundy value: {verdict.grundy}"]
    if report.misere or verdict.stopped:
        return []
    return ["Grundy value: not 0. Finding it takes a long search; see --grundy and --limit."]


def _move_lines(report: PositionReport) -> list[str]:
    moves = report.moves
    if moves is None:
        return ["The winning moves are undecided."] if report.verdict.outcome else []
    if not moves:
        return []
    if report.complete:
        heading = "The one winning move:" if len(moves) == 1 else f"All {len(moves)} winning moves:"
    else:
        heading = f"Winning moves, only the first {len(moves):,} (--max-moves lists more):"
    return [heading, *(f"  {_move_text(report, move)}" for move in moves)]


def _position_text(rules: Rules, position: Any) -> str:
    """The user's positions are shown exactly as their function gets them."""
    return repr(position if rules.kind == "custom" or len(position) > 1 else position[0])


def _move_text(report: PositionReport, move: Any) -> str:
    if report.rules.kind != "chomp":
        return f"to {_position_text(report.rules, move)}"
    row, column = bitten_square(report.position, move)
    return f"bite row {row}, column {column} (from 0), to {_position_text(report.rules, move)}"
