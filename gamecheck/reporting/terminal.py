"""Runs and the catalogue, on the terminal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from textwrap import fill

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..checking.claims import Claim
from ..checking.evidence import NOT_ACCEPTED, ExitStatus, Record, Run, Skip, Status
from ..checking.settings import Settings
from ..games.words import counted, listed
from .explain import (
    explained_once,
    grown_scopes,
    headline_scope,
    record_text,
    run_notes,
    self_checks_note,
)
from .pictures import printable

_COLOURS = {
    ExitStatus.AS_EXPECTED: "green",
    ExitStatus.FAILED: "bold red",
    ExitStatus.UNDECIDED: "yellow",
}
_DETAILED_UP_TO = 3
_NAMED_UP_TO = 8


def print_run(console: Console, run: Run, saved: Mapping[str, str]) -> None:
    """`saved` says, by claim, where its counterexample was kept."""
    records = explained_once(
        [r for r in run.shown if not run.interrupted or _has_something_to_show(r)]
    )
    if records:
        table = _table("Claim", "Status", "Scope")
        for record in records:
            table.add_row(Text(record.id), _status(record), Text(_scope(record, run)))
        _print_table(console, table)
    _print_skips(console, run.skipped)
    for record in records:
        if _is_detailed(record, run):
            console.print()
            print_wrapped(console, record_text(record, run.settings, saved.get(record.target, "")))
    console.print()
    print_wrapped(
        console, "\n".join([*self_checks_note(run), _summary(run.shown), *run_notes(run)])
    )


def _scope(record: Record, run: Run) -> str:
    rejected = any(e.finding.scope == NOT_ACCEPTED for e in record.evidence)
    if rejected and record.status in (Status.ERROR, Status.UNKNOWN) and _is_detailed(record, run):
        return f"{NOT_ACCEPTED}; see below"
    return grown_scopes(record) if run.settings.budget else headline_scope(record)


def _is_detailed(record: Record, run: Run) -> bool:
    few = len(run.records) <= _DETAILED_UP_TO and not run.settings.games
    # When a run is cut short, every claim that it did not finish has the same story.
    cut_short = run.interrupted or run.settings.budget
    surprises = {ExitStatus.FAILED} if cut_short else {ExitStatus.FAILED, ExitStatus.UNDECIDED}
    earned_nothing = any(e.finding.declined or e.lemma for e in record.evidence)
    for_its_author = record.file and (record.counterexample or earned_nothing)
    return bool(few or for_its_author or record.exit_status in surprises)


def _has_something_to_show(record: Record) -> bool:
    return record.status is not Status.UNKNOWN or any(e.finding.cases for e in record.evidence)


def print_wrapped(console: Console, text: str) -> None:
    """On a terminal, prose wraps under its own indent. Commands and indented blocks stay whole."""
    verbatim = False
    for previous, line in pairwise(["", *text.split("\n")]):
        indent = line[: len(line) - len(line.lstrip(" "))]
        if not previous:
            verbatim = len(indent) >= 4
        whole = (
            line.startswith(("Reproduce with", "Saved as")) or verbatim or not console.is_terminal
        )
        if not whole:
            hanging = indent + "    " * bool(indent)
            line = fill(
                line,
                console.width,
                subsequent_indent=hanging,
                break_on_hyphens=False,
                break_long_words=False,
            )
        console.print(Text(line), soft_wrap=True)


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings[:-1]:
        table.add_column(heading, no_wrap=True)
    table.add_column(headings[-1], overflow="fold")
    return table


def _print_table(console: Console, table: Table) -> None:
    """Without the spaces that Rich pads each line with."""
    with console.capture() as captured:
        console.print(table)
    print(*map(str.rstrip, captured.get().splitlines()), sep="\n", file=console.file)


def _status(record: Record) -> Text:
    incomplete = record.exit_status is ExitStatus.UNDECIDED and record.status is not Status.UNKNOWN
    surprise = record.exit_status is ExitStatus.FAILED and record.status is not Status.ERROR
    mark = " ?" * incomplete + " !" * surprise
    return Text(record.status + mark, style=_COLOURS[record.exit_status])


def _print_skips(console: Console, skipped: Iterable[Skip]) -> None:
    by_file: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for skip in skipped:
        by_file[skip.file][skip.reason].append(skip.id)
    for file, by_reason in by_file.items():
        lines = [
            f"  {reason}: {', '.join(ids) if len(ids) <= _NAMED_UP_TO else f'{len(ids)} claims'}"
            for reason, ids in by_reason.items()
        ]
        console.print()
        print_wrapped(console, "\n".join(map(printable, [f"Not applicable to {file}:", *lines])))


def _summary(records: Sequence[Record]) -> str:
    if not records:
        return "No claim applies, so nothing was checked."
    statuses = Counter(record.status for record in records)
    tally = listed(f"{statuses[status]} {status}" for status in Status if statuses[status])
    exits = Counter(record.exit_status for record in records)
    verdicts = [
        f"{exits[status]} {words}"
        for status, words in (
            (ExitStatus.FAILED, "not as expected"),
            (ExitStatus.UNDECIDED, "with a check left undecided"),
        )
        if exits[status]
    ]
    return f"{counted(len(records), 'claim')}: {tally}. {listed(verdicts or ['All as expected'])}."


def print_catalogue(console: Console, claims: Sequence[Claim], *, brief: bool) -> None:
    """If `brief`, the self-checks are only counted."""
    hidden = [claim for claim in claims if brief and claim.kind == "self-check"]
    table = _table("Claim", "Statement")
    for claim in claims:
        if claim not in hidden:
            table.add_row(Text(claim.id), Text(printable(claim.statement)))
    _print_table(console, table)
    if hidden:
        prefixes = listed(sorted({claim.id.partition(".")[0] for claim in hidden}), "or")
        count = counted(len(hidden), "self-check")
        print_wrapped(
            console, f"\nAnd {count} of gamecheck's own code. Name {prefixes} to list them."
        )


def print_claim(console: Console, claim: Claim, proof: str, settings: Settings) -> None:
    console.print(Text(claim.id, style="bold"))
    lead = ("False claim. ", "Corrected. ") if claim.expected == "fails" else ("", "")
    paragraphs = [lead[0] + claim.statement, *(lead[1] + text for text in claim.commentary)]
    if claim.corrected_by:
        paragraphs[-1] += f" See {claim.corrected_by}."
    plans = (f"  {check.method}: {check.plan(settings)}" for check in claim.checks)
    heading = f"`gamecheck check {claim.target}` sets out to check, at {settings.effort} effort:"
    paragraphs = [*map(printable, paragraphs), *filter(None, [proof]), "\n".join([heading, *plans])]
    print_wrapped(console, "\n" + "\n\n".join(paragraphs))
