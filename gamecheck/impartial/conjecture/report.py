"""A verdict as text and as JSON."""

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
from .deciding import Verdict
from .known import WYTHOFF
from .proofs import Proved
from .refuting import Refutation

_MOST_LISTED = 12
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
    """`cited` is the status that the theorem which the verdict cites has earned here."""

    verdict: Verdict
    cited: Status | None

    @property
    def error(self) -> str:
        if self.verdict.cites and self.cited in (Status.REFUTED, Status.ERROR):
            return f"the checks of {self.verdict.cites.id} end in {self.cited}"
        return self.verdict.error

    @property
    def status(self) -> Status:
        return Status.ERROR if self.error else self.verdict.status

    @property
    def exit_status(self) -> ExitStatus:
        if self.verdict.suspect and self.status is Status.BOUNDED:
            return ExitStatus.UNDECIDED
        return _EXIT_STATUSES[self.status]


def report_on(verdict: Verdict) -> Report:
    if verdict.cites is None:
        return Report(verdict, None)
    if verdict.proved:  # The theorem's own proof is a part of this one.
        return Report(verdict, Status.PROVED)
    from ..citations import check_cited

    return Report(verdict, check_cited(verdict.cites.id).status)


def conjecture_data(report: Report) -> dict[str, Any]:
    verdict = report.verdict
    proved, refutation, cites = verdict.proved, verdict.refutation, verdict.cites
    return {
        "rules": verdict.game.rules.name,
        "misere": verdict.game.misere,
        "formula": verdict.formula.text,
        "guessed": verdict.guessed,
        "heaps": verdict.game.heaps,
        "moves": None if verdict.game.moves is None else _read_moves(verdict),
        "status": report.status,
        "scope": _scope(verdict),
        "bound": None if proved or verdict.bound < 0 else verdict.bound,
        "cases": verdict.cases,
        "proof": proved
        and {
            "statement": _statement(proved.lemma),
            "method": "theorem" if proved.theorem else "rules",
            "rules": _three_rules(verdict, proved),
            "steps": len(deductions(proved.lemma.proof)),
        },
        "counterexample": refutation
        and {
            "value": refutation.position,
            "size": sum(refutation.position),
            "minimal": refutation.minimal,
            "scope": _positions(verdict),
            "reason": " ".join(_reason(verdict, refutation)),
            "formula_says": refutation.says,
            "rule": refutation.rule,
            "move": _plain(refutation.move),
            "confirmed_by": refutation.confirmed_by,
        },
        "suspect": None if refutation else verdict.suspect,
        "obstacle": verdict.obstacle or None,
        "cites": [{"id": cites.id, "status": report.cited}] if cites else [],
        "error": report.error or None,
    }


def conjecture_text(report: Report) -> str:
    verdict = report.verdict
    play = ", misère" if verdict.game.misere else ""
    title = f"{verdict.game.rules.name}{play}: P exactly when {verdict.formula.text}"
    if report.error:
        lines = [f"Nothing was shown, because gamecheck itself failed: {report.error}."]
    elif verdict.proved:
        lines = _proof_text(verdict, verdict.proved)
    elif verdict.refutation:
        lines = _refutation_text(verdict, verdict.refutation)
    elif report.status is Status.BOUNDED:
        lines = _bound_text(verdict)
    else:
        advice = "Raise --time-limit"
        if verdict.game.rules.kind == "custom":
            advice += ", or see whether play can go on for ever"
        lines = [f"The time or the moves ran out before any size was checked. {advice}."]
        lines += filter(None, [verdict.obstacle])
    if verdict.guessed and not report.error:
        lines.append("The formula was guessed from the outcomes of small heaps.")
    if verdict.cites and not report.error:
        standing = "which is proved here"
        if report.cited is not Status.PROVED:
            only = "only " if report.cited in SUPPORTING else ""
            standing = f"which is cited: here it is {only}{report.cited}"
        lines.append(f"This rests on {verdict.cites.name} ({verdict.cites.id}), {standing}.")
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


def _positions(verdict: Verdict) -> str:
    heaps = verdict.game.heaps
    if verdict.game.rules.kind == "chomp":
        return "positions of one row" if heaps == 1 else f"positions of up to {heaps} rows"
    return "positions of one heap" if heaps == 1 else f"positions of {heaps} heaps"


def _up_to(verdict: Verdict, size: int) -> str:
    is_long_power = size > 10**6 and size & (size + 1) == 0
    limit = f"< 2**{size.bit_length()}" if is_long_power else f"≤ {size}"
    return f"{' + '.join(verdict.formula.names)} {limit}"


def _scope(verdict: Verdict) -> str:
    if verdict.proved:
        return f"all {_positions(verdict)}"
    if verdict.bound < 0:
        return "no position"
    return f"all {_positions(verdict)} with {_up_to(verdict, verdict.bound)}"


def _statement(lemma: Lemma) -> str:
    return Printer([lemma.proof.formula]).closed(lemma.proof.formula)


def _rule(verdict: Verdict, number: int) -> str:
    terminal = "N" if verdict.game.misere else "P"
    return (
        f"a position with no move is {terminal}",
        "every move from P leads to N",
        "some move from N leads to P" + (", if there is a move" if verdict.game.misere else ""),
    )[number - 1]


def _three_rules(verdict: Verdict, proved: Proved) -> list[str]:
    rules = verdict.game.rules
    if proved.theorem is WYTHOFF:
        how = "go to the pair that has the smaller heap in it, or else to the one with the same gap"
    elif proved.theorem:
        how = "lower a heap h to h ^ s, where s is the nim-sum"
        if verdict.game.misere:
            how += "; with at most one heap above 1, leave an odd number of 1s"
    elif verdict.game.moves is not None:
        how = "make one of the game's moves"
    elif rules.kind == "subtraction":
        how = f"take {_either(list(map(str, rules.numbers)))}"
    else:
        how = f"go to {_either(sorted(_position(move) for move in proved.moves))}"
    first, second, third = (_rule(verdict, number) for number in (1, 2, 3))
    return [f"{rule[0].upper()}{rule[1:]}." for rule in (first, second, f"{third}: {how}")]


def _proof_text(verdict: Verdict, proved: Proved) -> list[str]:
    if proved.theorem is WYTHOFF:
        opening = (
            "The formula is true exactly at the pairs (⌊nφ⌋, ⌊nφ⌋ + n) and their mirror images."
            " Call those positions P, and the others N. Then:"
        )
    elif proved.theorem:
        wanted = "0, or 1 if no heap is above 1" if verdict.game.misere else "0"
        opening = (
            f"By the laws of the nim-sum, the formula is true exactly when the nim-sum is {wanted}."
            " Call those positions P, and the others N. Then:"
        )
    else:
        opening = "Call a position P if the formula is true of it, and N if not. Then:"
    steps = len(deductions(proved.lemma.proof))
    return [
        *_reading_text(verdict),
        opening,
        *(f"  {n}. {rule}" for n, rule in enumerate(_three_rules(verdict, proved), 1)),
        "Play ends, so by induction the mover can force a win exactly from N.",
        "",
        f"The kernel checked {steps} steps, for {_scope(verdict)}, however large.",
    ]


def _read_moves(verdict: Verdict) -> list[str]:
    def written(heaps: Sequence[str]) -> str:
        return heaps[0] if len(heaps) == 1 else f"({', '.join(heaps)})"

    return [
        f"{written(verdict.formula.names)} → {written([heap.text for heap in move.to])}"
        + ("" if move.condition.root.kind == "number" else f", if {move.condition.text}")
        for move in verdict.game.moves or ()
    ]


def _reading_text(verdict: Verdict) -> list[str]:
    if verdict.game.moves is None:
        return []
    return [
        "The proof is about these moves, which were read from the function's source:",
        *(f"  {move}" for move in _read_moves(verdict) or ["none"]),
        f"The function itself gives just these at the {verdict.cases:,} smallest positions.",
        "",
    ]


def _bound_text(verdict: Verdict) -> list[str]:
    sought = "tried" if verdict.obstacle else "found"
    lines = [
        f"The formula is right at {_scope(verdict)}. No proof was {sought}, so it may fail beyond.",
        *filter(None, [verdict.obstacle]),
    ]
    if verdict.cases:
        solved = _up_to(verdict, verdict.solved)
        lines.append(f"The plain solver checked the {verdict.cases:,} positions with {solved}.")
    if verdict.bound > verdict.solved:
        lines.append(f"Z3 checked the rest against {_standard(verdict)}.")
    if verdict.suspect:
        lines.append(
            f"It is probably false: Z3 finds a rule broken at"
            f" {verdict.formula.place(verdict.suspect)}, but nothing else here can confirm that."
        )
    return lines


def _standard(verdict: Verdict) -> str:
    return verdict.compared_with.name if verdict.compared_with else "the three P/N rules"


def _refutation_text(verdict: Verdict, refutation: Refutation) -> list[str]:
    title = "Smallest counterexample" if refutation.minimal else "Counterexample"
    confirmation = {
        "solver": "on the plain solver",
        "rule": "by evaluating that rule directly; the position is too large for the plain solver",
        "theorem": f"by {refutation.theorem and refutation.theorem.name}; the position is too"
        " large for the plain solver",
    }[refutation.confirmed_by]
    lines = [
        f"{title}: {verdict.formula.place(refutation.position)}",
        "",
        *_reason(verdict, refutation),
        "",
        f"Confirmed {confirmation}.",
    ]
    if verdict.bound > verdict.solved:
        lines.append(f"Z3 checked {_scope(verdict)} against {_standard(verdict)}.")
    elif verdict.cases:
        lines.append(f"The plain solver agrees with the formula at {_scope(verdict)}.")
    if not refutation.minimal:
        lines.append("A smaller counterexample may exist; a larger --time-limit may find it.")
    return lines


def _reason(verdict: Verdict, refutation: Refutation) -> list[str]:
    says, move = refutation.says, refutation.move
    truth = "N: the mover wins" if says == "P" else "P: the mover loses"
    if refutation.minimal or refutation.confirmed_by != "rule":
        lines = [f"The formula calls it {says}, but it is {truth}."]
    else:
        lines = [f"The formula calls it {says}, and is wrong here or at one of its options."]
    if refutation.rule:
        lines.append(f'It breaks rule {refutation.rule}, "{_rule(verdict, refutation.rule)}".')
    if refutation.rule == 1:
        lines.append("There is no move here.")
    elif refutation.rule == 3 and 0 < len(refutation.options) <= _MOST_LISTED:
        options = _either(list(map(_position, refutation.options)))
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


def _either(items: Sequence[str]) -> str:
    if len(items) > _MOST_LISTED:
        items = [*items[:3], "…", items[-1]]
    return " or ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _plain(position: object) -> object:
    """A user's game may have positions of any kind."""
    if isinstance(position, int):
        return [position]
    if isinstance(position, tuple) and all(isinstance(heap, int) for heap in position):
        return list(position)
    return None if position is None else repr(position)


def conjecture_html(verdict: Verdict) -> str:
    return page(preformatted(conjecture_text(report_on(verdict))))
