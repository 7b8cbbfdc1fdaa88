"""The answer of `gamecheck analyse` for one position, as data and as text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from ..checking.evidence import ExitStatus
from ..games.impartial import LimitError, Outcome, Parts
from ..reporting.json_output import plain
from ..reporting.pictures import printable
from .analysis import Analysis
from .analyst import Analyst
from .rules import Rules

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
    verdict: Analysis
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
        return position_html(self)


def report_position(analyst: Analyst, position: Any, most_moves: int) -> PositionReport:
    verdict = analyst.analyse(position)
    moves: list[Any] | None = None
    complete = False
    if verdict.moves is not None:
        moves = []
        try:
            moves.extend(islice(verdict.moves, most_moves + 1))
            moves, complete = moves[:most_moves], len(moves) <= most_moves
        except LimitError as limit:
            moves, verdict = moves or None, replace(verdict, stopped=str(limit))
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
    if isinstance(position, Parts):
        return list(map(plain, position))
    if isinstance(position, frozenset):
        return sorted(map(plain, position), key=lambda item: (len(str(item)), str(item)))
    return [position] if isinstance(position, int) else plain(position)


def cites_data(cites: Sequence[str]) -> list[dict[str, str]]:
    return [{"id": claim_id} for claim_id in cites]


def report_text(report: PositionReport) -> str:
    verdict, position = report.verdict, report.position
    shown = report.rules.heading_text(position)
    heading = f"{play_text(report.rules, report.misere)} at {shown}: {_MEANINGS[verdict.outcome]}"
    return paragraphs(
        [heading, *_grundy_lines(report)],
        report.rules.diagram(position, report.moves or ()),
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
    if rules.may_be_endless and "limit" in stopped:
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
    return [heading, *(f"  {report.rules.move_text(report.position, move)}" for move in moves)]


def position_html(report: PositionReport) -> str:
    from ..reporting.drawing.svg import scene_svg
    from ..reporting.notebook import page, preformatted

    scene = report.rules.picture(report.position, report.moves or ())
    return page(scene_svg(scene) if scene else "", preformatted(report_text(report)))
