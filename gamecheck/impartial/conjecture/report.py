"""A conjecture's result as text and as JSON."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...checking.evidence import SUPPORTING, ExitStatus, Status
from ...logic import Lemma
from ...logic.certificates import deductions
from ...logic.printing import Printer
from ...reporting.notebook import page, preformatted
from ...reporting.pictures import printable
from ..rules import MOST_LISTED, either
from .deciding import ConjectureResult
from .proofs import Proved
from .refuting import Refutation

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
    return {
        "rules": result.game.rules.name,
        "misere": result.game.misere,
        "formula": result.formula.text,
        "guessed": result.guessed,
        "heaps": result.game.heaps,
        "moves": None if result.moves_read is None else _read_moves(result),
        "status": report.status,
        "scope": _scope(result),
        "bound": None if proved or result.bound < 0 else result.bound,
        "cases": result.cases,
        "proof": proved
        and {
            "statement": _statement(proved.lemma),
            "method": "theorem" if proved.theorem else "rules",
            "rules": _three_rules(result, proved),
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
    result = report.result
    play = ", misère" if result.game.misere else ""
    title = f"{result.game.rules.name}{play}: P exactly when {result.formula.text}"
    if report.error:
        lines = [f"Nothing was shown, because gamecheck itself failed: {report.error}."]
    elif result.proved:
        lines = _proof_text(result, result.proved)
    elif result.refutation:
        lines = _refutation_text(result, result.refutation)
    elif report.status is Status.BOUNDED:
        lines = _bound_text(result)
    else:
        advice = "Raise --time-limit"
        if result.game.rules.may_be_endless:
            advice += ", or see whether play can go on for ever"
        lines = [f"The time or the moves ran out before any size was checked. {advice}."]
        lines += filter(None, [result.obstacle])
    if result.guessed and not report.error:
        lines.append("The formula was guessed from the outcomes of small heaps.")
    if result.cites and not report.error:
        standing = "which is proved here"
        if report.cited is not Status.PROVED:
            only = "only " if report.cited in SUPPORTING else ""
            standing = f"which is cited: here it is {only}{report.cited}"
        lines.append(f"This rests on {result.cites.name} ({result.cites.id}), {standing}.")
    body = (_wrapped(printable(line)) for line in lines)
    return "\n".join([f"{printable(title)} ({report.status})", "", *body])


def _wrapped(line: str) -> str:
    indent = "     " if line.startswith("  ") else ""
    # The line is printable, so its only NULs are these, which keep "a + b ≤ 4" in one piece.
    joined = re.sub(" ([=≤<+^]) ", "\0\\1\0", line)
    filled = textwrap.fill(
        joined, _WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return filled.replace("\0", " ")


def _positions(result: ConjectureResult) -> str:
    return result.game.rules.positions_text(result.game.heaps)


def _up_to(result: ConjectureResult, size: int) -> str:
    is_long_power = size > 10**6 and size & (size + 1) == 0
    limit = f"< 2**{size.bit_length()}" if is_long_power else f"≤ {size}"
    return f"{' + '.join(result.formula.names)} {limit}"


def _scope(result: ConjectureResult) -> str:
    if result.proved:
        return f"all {_positions(result)}"
    if result.bound < 0:
        return "no position"
    return f"all {_positions(result)} with {_up_to(result, result.bound)}"


def _statement(lemma: Lemma) -> str:
    return Printer([lemma.proof.formula]).closed(lemma.proof.formula)


def _rule(result: ConjectureResult, number: int) -> str:
    terminal = "N" if result.game.misere else "P"
    return (
        f"a position with no move is {terminal}",
        "every move from P leads to N",
        "some move from N leads to P" + (", if there is a move" if result.game.misere else ""),
    )[number - 1]


def _three_rules(result: ConjectureResult, proved: Proved) -> list[str]:
    theorem, rules = proved.theorem, result.game.rules
    how = theorem.winning_move if theorem else rules.winning_move_text(proved.moves)
    first, second, third = (_rule(result, number) for number in (1, 2, 3))
    return [f"{rule[0].upper()}{rule[1:]}." for rule in (first, second, f"{third}: {how}")]


def _proof_text(result: ConjectureResult, proved: Proved) -> list[str]:
    opening = "Call a position P if the formula is true of it, and N if not. Then:"
    if proved.theorem:
        opening = f"{proved.theorem.summary} Call those positions P, and the others N. Then:"
    steps = len(deductions(proved.lemma.proof))
    return [
        *_reading_text(result),
        opening,
        *(f"  {n}. {rule}" for n, rule in enumerate(_three_rules(result, proved), 1)),
        "Play ends, so by induction the mover can force a win exactly from N.",
        "",
        f"The kernel checked {steps} steps, for {_scope(result)}, however large.",
    ]


def _read_moves(result: ConjectureResult) -> list[str]:
    def written(heaps: Sequence[str]) -> str:
        return heaps[0] if len(heaps) == 1 else f"({', '.join(heaps)})"

    return [
        f"{written(result.formula.names)} → {written([heap.text for heap in move.to])}"
        + ("" if move.condition.root.kind == "number" else f", if {move.condition.text}")
        for move in result.moves_read or ()
    ]


def _reading_text(result: ConjectureResult) -> list[str]:
    if result.moves_read is None:
        return []
    return [
        "The proof is about these moves, which were read from the function's source:",
        *(f"  {move}" for move in _read_moves(result) or ["none"]),
        f"The function itself gives just these at the {result.cases:,} smallest positions.",
        "",
    ]


def _bound_text(result: ConjectureResult) -> list[str]:
    sought = "tried" if result.obstacle else "found"
    lines = [
        f"The formula is right at {_scope(result)}. No proof was {sought}, so it may fail beyond.",
        *filter(None, [result.obstacle]),
    ]
    if result.cases:
        solved = _up_to(result, result.solved)
        lines.append(f"The plain solver checked the {result.cases:,} positions with {solved}.")
    if result.bound > result.solved:
        lines.append(f"Z3 checked the rest against {_standard(result)}.")
    if result.suspect:
        lines.append(
            f"It is probably false: Z3 finds a rule broken at"
            f" {result.formula.place(result.suspect)}, but nothing else here can confirm that."
        )
    return lines


def _standard(result: ConjectureResult) -> str:
    return result.compared_with.name if result.compared_with else "the three P/N rules"


def _refutation_text(result: ConjectureResult, refutation: Refutation) -> list[str]:
    title = "Smallest counterexample" if refutation.minimal else "Counterexample"
    confirmation = {
        "solver": "on the plain solver",
        "rule": "by evaluating that rule directly; the position is too large for the plain solver",
        "theorem": f"by {refutation.theorem and refutation.theorem.name}; the position is too"
        " large for the plain solver",
    }[refutation.confirmed_by]
    lines = [
        f"{title}: {result.formula.place(refutation.position)}",
        "",
        *_reason(result, refutation),
        "",
        f"Confirmed {confirmation}.",
    ]
    if result.bound > result.solved:
        lines.append(f"Z3 checked {_scope(result)} against {_standard(result)}.")
    elif result.cases:
        lines.append(f"The plain solver agrees with the formula at {_scope(result)}.")
    if not refutation.minimal:
        lines.append("A smaller counterexample may exist; a larger --time-limit may find it.")
    return lines


def _reason(result: ConjectureResult, refutation: Refutation) -> list[str]:
    says, move = refutation.says, refutation.move
    truth = "N: the mover wins" if says == "P" else "P: the mover loses"
    if refutation.minimal or refutation.confirmed_by != "rule":
        lines = [f"The formula calls it {says}, but it is {truth}."]
    else:
        lines = [f"The formula calls it {says}, and is wrong here or at one of its options."]
    if refutation.rule:
        lines.append(f'It breaks rule {refutation.rule}, "{_rule(result, refutation.rule)}".')
    if refutation.rule == 1:
        lines.append("There is no move here.")
    elif refutation.rule == 3 and 0 < len(refutation.options) <= MOST_LISTED:
        options = either(list(map(_position, refutation.options)))
        lines.append(f"Here the mover can only go to {options}, which the formula calls N.")
    elif refutation.rule == 3:
        lines.append("Here every move leads to a position that the formula calls N.")
    elif move is not None:
        shown = f"{_position(refutation.position)} → {_position(move)}"
        effect = "leads to a position that the formula also calls P" if refutation.rule else "wins"
        lines.append(f"The move {shown} {effect}.")
    return lines


def _position(position: object) -> str:
    if not isinstance(position, list | tuple):
        return repr(position)
    return repr(position[0]) if len(position) == 1 else f"({', '.join(map(repr, position))})"


def _plain(position: object) -> object:
    """A user's game may have positions of any kind."""
    if isinstance(position, int):
        return [position]
    if isinstance(position, tuple) and all(isinstance(heap, int) for heap in position):
        return list(position)
    return None if position is None else repr(position)


def conjecture_html(result: ConjectureResult) -> str:
    return page(preformatted(conjecture_text(report_on(result))))
