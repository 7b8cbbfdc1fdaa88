"""Records in words, for the terminal and for pytest's failure messages."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import indent

from .._runtime.shell import command_line
from ..checking.evidence import (
    NOT_ACCEPTED,
    PLAIN_SOLVER,
    SUBJECTS,
    SUPPORTING,
    Counterexample,
    Evidence,
    ExitStatus,
    Record,
    Run,
    Status,
)
from ..checking.settings import Settings
from ..games.words import counted
from .pictures import picture, printable
from .snippets import python_test

_UNITS = {"proof": "step", "symbolic": "path"}


def explained_once(records: Sequence[Record]) -> list[Record]:
    """A failed step spoils each proof that cites its lemma. The others point to that lemma."""

    def failures(record: Record) -> list[str]:
        proofs = (e for e in record.evidence if e.method == "proof" and not e.supports)
        return [e.finding.detail for e in proofs if e.finding.scope == NOT_ACCEPTED]

    owners: dict[str, Record] = {}
    for record in records:
        for failure in failures(record):
            if failure not in owners or f'" of {record.id.replace("-", "_")} ' in failure:
                owners[failure] = record

    def told(evidence: Evidence, record: Record) -> Evidence:
        if (owner := owners.get(evidence.finding.detail, record)) is record:
            return evidence
        pointer = f"it rests on what fails in {owner.id}"
        return replace(evidence, finding=replace(evidence.finding, detail=pointer))

    return [replace(r, evidence=tuple(told(e, r) for e in r.evidence)) for r in records]


def headline_scope(record: Record) -> str:
    """How the status was reached: a line for each subject whose evidence earns it."""
    if record.status is Status.ERROR:
        broken = (e.finding.detail for e in record.evidence if e.finding.result is Status.ERROR)
        return _first_line(next(broken, "a proof and a counterexample contradict each other"))
    if counterexample := record.counterexample:
        return f"{'smallest' if counterexample.minimal else 'found'}: {counterexample.size_text}"
    if record.status is Status.UNKNOWN:
        return _first_line(
            next((e.finding.detail for e in record.evidence if e.finding.detail), "no evidence")
        )
    files = [e for e in record.evidence if e.method == "game-file"]
    passed = sum(e.finding.result is Status.SAMPLED for e in files)
    if passed > 1:
        return counted(passed, "game file")
    best = filter(None, map(record.strongest, SUBJECTS))
    scarce = [f"{e.method}: {e.finding.detail}" for e in record.evidence if e.finding.scarce]
    lines = (
        printable(f"{e.subject}: {e.finding.scope}")
        for e in best
        if e.finding.result is record.status
    )
    return "\n".join([*lines, *scarce])


def grown_scopes(record: Record) -> str:
    """After a budget, the bound that each sweep completed, whatever else earns the status."""
    swept = [e for e in record.evidence if e.finding.result is Status.BOUNDED]
    if record.status not in SUPPORTING or not swept:
        return headline_scope(record)
    proof = [headline_scope(record)] if record.status is Status.PROVED else []
    return "\n".join([*proof, *(printable(f"{e.method}: {e.finding.scope}") for e in swept)])


def run_notes(run: Run) -> list[str]:
    notes = []
    if run.settings.games and any(not record.file for record in run.records):
        notes.append(
            "These are the general theorems. For a game's own answer, use `gamecheck solve`."
        )
    if run.reused_shards:
        kept = counted(run.reused_shards, "shard")
        notes.append(f"Reused {kept} from earlier runs of the same code; --fresh reuses none.")
    if run.interrupted:
        resume = "" if run.settings.games else " Run it again, without --fresh, to resume."
        notes.append(f"Interrupted: only finished work is counted.{resume}")
    return notes


def _first_line(detail: str) -> str:
    return printable(detail.partition("\n")[0].removesuffix(":"))


def case_counts(evidence: Evidence) -> str:
    """Empty if nothing was run."""
    finding = evidence.finding
    counts = counted(finding.cases, _UNITS.get(evidence.method, "case"))
    aside = ((finding.unmet, "outside the hypotheses"), (finding.costly, "set aside as too costly"))
    others = [f", and {number:,} {why}" for number, why in aside if number]
    return counts + "".join(others) if finding.cases or others else ""


def evidence_line(evidence: Evidence) -> str:
    finding = evidence.finding
    if finding.declined:
        return printable(f"{evidence.method}: {finding.detail}")
    parts = [
        f"{evidence.method}: {finding.result}",
        finding.scope,
        case_counts(evidence),
        finding.detail,
    ]
    return "\n".join(map(printable, "; ".join(filter(None, parts)).split("\n")))


def evidence_text(record: Record) -> str:
    """Evidence about the solver and about the model, kept apart."""
    sections = []
    for subject, title in (("solver", "the Python solver"), ("model", "the logical model")):
        if lines := [evidence_line(e) for e in record.evidence if e.subject == subject]:
            sections.append(f"On {title}:\n" + indent("\n".join(lines), "  "))
    return "\n".join(sections)


def minimality(counterexample: Counterexample) -> str:
    if counterexample.minimal:
        return f"Nothing smaller fails among: {counterexample.scope}."
    return f"There may be smaller ones. Found among: {counterexample.scope}."


def confirmation(counterexample: Counterexample) -> str:
    if counterexample.confirmed_by == PLAIN_SOLVER:
        return "It was confirmed on the plain solver."
    return (
        f"It is too large for the plain solver, and was confirmed by {counterexample.confirmed_by}."
    )


def counterexample_text(counterexample: Counterexample) -> str:
    kind = "Smallest counterexample" if counterexample.minimal else "Counterexample"
    parts = (
        f"{kind} ({counterexample.size_text}):",
        indent(picture(counterexample.case), "    "),
        printable(f"{counterexample.reason} {minimality(counterexample)}".strip()),
        confirmation(counterexample),
    )
    return "\n\n".join(parts)


def reproduction(record: Record, settings: Settings) -> str:
    words = ["gamecheck", "check", record.target]
    found = record.counterexample
    effort, seed = (found and found.found_with) or (settings.effort, settings.seed)
    words += ["--effort", effort, "--seed", str(seed)]
    if settings.time_limit is not None:
        words += ["--time-limit", f"{settings.time_limit:g}"]
    if settings.budget:
        words += ["--budget", f"{settings.budget:g}s"]
    for method in settings.methods:
        words += ["--method", method]
    for name, _ in settings.games:
        words += ["--game", name]
    words += ["--rescale"] * settings.rescale
    return printable(command_line(*words))


def record_text(record: Record, settings: Settings, saved: str = "") -> str:
    parts = [printable(f"{record.id} is {record.status}: {record.statement}")]
    if record.status is Status.ERROR:
        parts[0] = printable(f"{record.id} is not shown: {record.statement}")
    elif record.expected == "fails" and record.status is not Status.REFUTED:
        parts.append("It is declared false, but no counterexample was found.")
    if record.contradiction:
        parts.append("A proof and a counterexample contradict each other.")
    if record.counterexample:
        parts += [counterexample_text(record.counterexample), *filter(None, [saved])]
        if record.file and record.function.isidentifier():
            snippet = python_test(record.function, record.counterexample)
            parts.append("As a test:\n\n" + indent(snippet, "    "))
    parts.append(evidence_text(record))
    if record.counterexample or record.exit_status is not ExitStatus.AS_EXPECTED:
        parts.append(f"Reproduce with: {reproduction(record, settings)}")
    return "\n\n".join(parts)


def self_checks_note(run: Run) -> list[str]:
    """One line for the self-checks that are not shown, if there are any."""
    passed = len(run.records) - len(run.shown)
    return [f"{counted(passed, 'self-check')} of gamecheck's own code passed."] * bool(passed)
