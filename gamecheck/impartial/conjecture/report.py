"""A conjecture's result as text and as JSON."""

import re
import textwrap
from dataclasses import dataclass
from typing import Any

from ...checking.evidence import SUPPORTING, ExitStatus, Status
from ...games.impartial import Parts
from ...logic import Lemma
from ...logic.certificates import deductions
from ...logic.printing import Printer, show
from ...reporting.drawing.svg import scene_svg
from ...reporting.notebook import page, preformatted
from ...reporting.pictures import printable
from ..rules import MOST_LISTED, either
from .findings import (
    automaton_lines,
    first_p_positions,
    p_positions_line,
    picture_of,
    position_text,
    table_lines,
    tried_lines,
)
from .proof_text import moves_read, proof_lines, rule_text, three_rules
from .refuting import Refutation
from .result import ConjectureResult

_WIDTH = 88
_EXIT_STATUSES = {
    Status.PROVED: ExitStatus.AS_EXPECTED,
    Status.BOUNDED: ExitStatus.AS_EXPECTED,
    Status.REFUTED: ExitStatus.FAILED,
    Status.ERROR: ExitStatus.FAILED,
    Status.UNKNOWN: ExitStatus.UNDECIDED,
}


@dataclass(frozen=True)
class Report:
    """`cited` is the status that the theorem which the result cites has earned here."""

    result: ConjectureResult
    cited: Status | None

    @property
    def error(self) -> str:
        if self.result.cites and self.cited in (Status.REFUTED, Status.ERROR):
            return f"the checks of {self.result.cites.id} end in {self.cited}"
        return self.result.error

    @property
    def status(self) -> Status:
        return Status.ERROR if self.error else self.result.status

    @property
    def exit_status(self) -> ExitStatus:
        if self.result.suspect and self.status is Status.BOUNDED:
            return ExitStatus.UNDECIDED
        return _EXIT_STATUSES[self.status]


def report_on(result: ConjectureResult) -> Report:
    if result.cites is None:
        return Report(result, None)
    if result.proved:  # The theorem's own proof is a part of this one.
        return Report(result, Status.PROVED)
    from ..citations import check_cited

    return Report(result, check_cited(result.cites.id).status)


def conjecture_data(report: Report) -> dict[str, Any]:
    result = report.result
    proved, refutation, cites = result.proved, result.refutation, result.cites
    automaton = result.automaton
    return {
        "rules": result.game.rules.name,
        "misere": result.game.misere,
        "grundy": result.game.grundy,
        "where": result.game.where and result.game.where.text,
        "formula": result.formula and result.formula.text,
        "automaton": automaton
        and {
            "start": 0,
            "accepting": sorted(automaton.accepting),
            "next": automaton.next,
            "digits": automaton.digits.name.lower(),
        },
        "p_positions": result.discovery and first_p_positions(result.game, result.discovery),
        "guessed": result.guessed,
        "heaps": result.game.heaps,
        "moves": moves_read(result),
        "measure": result.formal and show(result.formal.rank),
        "status": report.status,
        "scope": _scope(result),
        "bound": None if proved or result.bound < 0 else result.bound,
        "cases": result.cases,
        "proof": proved
        and {
            "statement": _statement(proved.lemma),
            "method": "theorem" if proved.theorem else "rules",
            "rules": three_rules(result.game, proved),
            "steps": len(deductions(proved.lemma.proof)),
        },
        "counterexample": refutation
        and {
            "value": refutation.position,
            "size": sum(refutation.position),
            "minimal": refutation.minimal,
            "scope": _positions(result),
            "reason": " ".join(_reason(result, refutation)),
            "formula_says": refutation.says,
            "grundy": refutation.value,
            "rule": refutation.rule,
            "move": _plain(refutation.move),
            "confirmed_by": refutation.confirmed_by,
        },
        "suspect": None if refutation else result.suspect,
        "obstacle": result.obstacle or None,
        "cites": [{"id": cites.id, "status": report.cited}] if cites else [],
        "error": report.error or None,
    }


def conjecture_text(report: Report) -> str:
    result, game = report.result, report.result.game
    if report.error:
        lines = [f"Nothing was shown, because gamecheck itself failed: {report.error}."]
    else:
        lines = [*_finding_text(result), *_verdict_text(report), *_citation_text(report)]
        if (
            result.guessed
            and game.heaps == 1
            and not (game.rules.heap_count or game.takes_a_number)
        ):
            lines = ["This is about a single heap. --heaps N asks about more.", "", *lines]
    where = f", where {game.where.text}" if game.where else ""
    title = f"{game.rules.name}{', misère' * game.misere}{where}: {_claim_text(result)}"
    body = (_wrapped(printable(line)) for line in lines)
    return "\n".join([f"{printable(title)} ({report.status})", "", *body])


def _claim_text(result: ConjectureResult) -> str:
    if result.pattern is None:
        return "no pattern was found"
    if result.formula is None:
        return "P exactly when the automaton accepts"
    return (
        f"{'the Grundy value is' if result.game.grundy else 'P exactly when'} {result.formula.text}"
    )


def _finding_text(result: ConjectureResult) -> list[str]:
    game, found = result.game, result.discovery
    if found and result.automaton:
        return [*automaton_lines(game, result.automaton), "", p_positions_line(game, found), ""]
    if found and found.sample.labels and not result.pattern:
        table = table_lines(game, found)
        return [*tried_lines(game, found), "", p_positions_line(game, found), *table, ""]
    return []


def _verdict_text(report: Report) -> list[str]:
    result, found = report.result, report.result.discovery
    guessed = ["The formula was found from small positions."] * bool(found and result.formula)
    if result.proved:
        return proof_lines(result, result.proved, _scope(result)) + guessed
    if result.refutation:
        return _refutation_text(result, result.refutation)
    if report.status is Status.BOUNDED:
        return _bound_text(result) + guessed
    if found and found.sample.labels:
        advice = "Give a FORMULA to have it checked, or raise --time-limit to look further."
    else:
        endless = ", or see whether play can go on for ever" * result.game.rules.may_be_endless
        advice = f"Time or moves ran out before any size was checked. Raise --time-limit{endless}."
    return list(filter(None, [advice, result.obstacle]))


def _citation_text(report: Report) -> list[str]:
    if not (cites := report.result.cites):
        return []
    standing = "which is proved here"
    if report.cited is not Status.PROVED:
        only = "only " if report.cited in SUPPORTING else ""
        standing = f"which is cited: here it is {only}{report.cited}"
    return [f"This rests on {cites.name} ({cites.id}), {standing}."]


def _wrapped(line: str) -> str:
    if any(mark in line for mark in "│┼▶"):
        return line
    indent = "     " if line.startswith("  ") else ""
    # The line is printable, so its only NULs are these, which keep "a + b ≤ 4" in one piece.
    joined = re.sub(" ([=≤<+−·^]) ", "\0\\1\0", line)
    filled = textwrap.fill(
        joined, _WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return filled.replace("\0", " ")


def _positions(result: ConjectureResult) -> str:
    game = result.game
    return game.rules.positions_text(game.heaps) + (
        f" where {game.where.text}" if game.where else ""
    )


def _up_to(result: ConjectureResult, size: int) -> str:
    is_long_power = size > 10**6 and size & (size + 1) == 0
    limit = f"< 2**{size.bit_length()}" if is_long_power else f"≤ {size}"
    return f"{' + '.join(result.game.names)} {limit}"


def _scope(result: ConjectureResult) -> str:
    if result.proved:
        return f"all {_positions(result)}"
    if result.bound < 0:
        return "no position"
    return f"all {_positions(result)} with {_up_to(result, result.bound)}"


def _statement(lemma: Lemma) -> str:
    return Printer([lemma.proof.formula]).closed(lemma.proof.formula)


def _bound_text(result: ConjectureResult) -> list[str]:
    sought = "tried" if result.obstacle else "found"
    lines = [
        f"It is right at {_scope(result)}. No proof was {sought}, so it may fail beyond.",
        *filter(None, [result.obstacle]),
    ]
    if result.formal and not result.formal.settler.obstacle:
        lines.append("A larger --time-limit may find one.")
    if result.formal and (cause := result.formal.settler.obstacle):
        lines.append(f"Automata could not decide it: {cause}.")
    if result.cases:
        solved = _up_to(result, result.solved)
        lines.append(f"The plain solver checked the {result.cases:,} positions with {solved}.")
    if result.bound > result.solved:
        lines.append(f"A search checked the rest against {_standard(result)}.")
    if result.suspect:
        lines.append(
            f"It is probably false: a search finds a rule broken at"
            f" {result.game.place(result.suspect)}, but nothing else here can confirm that."
        )
    return lines


def _standard(result: ConjectureResult) -> str:
    return result.compared_with.name if result.compared_with else "the three rules"


def _refutation_text(result: ConjectureResult, refutation: Refutation) -> list[str]:
    title = "Smallest counterexample" if refutation.minimal else "Counterexample"
    confirmation = {
        "solver": "on the plain solver",
        "rule": "by evaluating that rule directly; the position is too large for the plain solver",
        "theorem": f"by {refutation.theorem and refutation.theorem.name}; the position is too"
        " large for the plain solver",
    }[refutation.confirmed_by]
    lines = [
        f"{title}: {result.game.place(refutation.position)}",
        "",
        *_reason(result, refutation),
        "",
        f"Confirmed {confirmation}.",
    ]
    if result.bound > result.solved:
        lines.append(f"A search checked {_scope(result)} against {_standard(result)}.")
    elif result.cases:
        lines.append(f"The plain solver agrees with the formula at {_scope(result)}.")
    if not refutation.minimal:
        lines.append("A smaller counterexample may exist; a larger --time-limit may find it.")
    return lines


def _reason(result: ConjectureResult, refutation: Refutation) -> list[str]:
    says, move = refutation.says, refutation.move
    if result.game.grundy and refutation.confirmed_by == "rule":
        return [
            f"The formula gives {says}, but its options' values have the mex {refutation.value}."
        ]
    if result.game.grundy:
        return [f"The formula gives {says}, but the Grundy value is {refutation.value}."]
    truth = "N: the mover wins" if says == "P" else "P: the mover loses"
    if refutation.minimal or refutation.confirmed_by != "rule":
        lines = [f"The formula calls it {says}, but it is {truth}."]
    else:
        lines = [f"The formula calls it {says}, and is wrong here or at one of its options."]
    if refutation.rule:
        lines.append(
            f'It breaks rule {refutation.rule}, "{rule_text(result.game, refutation.rule)}".'
        )
    if refutation.rule == 1:
        lines.append("There is no move here.")
    elif refutation.rule == 3 and 0 < len(refutation.options) <= MOST_LISTED:
        options = either(list(map(position_text, refutation.options)))
        lines.append(f"Here the mover can only go to {options}, which the formula calls N.")
    elif refutation.rule == 3:
        lines.append("Here every move leads to a position that the formula calls N.")
    elif move is not None:
        shown = f"{position_text(refutation.position)} → {position_text(move)}"
        effect = "leads to a position that the formula also calls P" if refutation.rule else "wins"
        lines.append(f"The move {shown} {effect}.")
    return lines


def _plain(position: object) -> object:
    """A user's game may have positions of any kind."""
    if isinstance(position, int):
        return [position]
    if isinstance(position, tuple | Parts) and all(isinstance(heap, int) for heap in position):
        return list(position)
    return None if position is None else repr(position)


def conjecture_html(result: ConjectureResult) -> str:
    scene = result.automaton and picture_of(result.game, result.automaton)
    return page(scene_svg(scene) if scene else "", preformatted(conjecture_text(report_on(result))))
