"""The files that a run leaves."""

from contextlib import suppress
from pathlib import Path

from .._runtime.files import write_whole
from .._runtime.outputs import Outputs, looks_written_by
from ..checking.claims import Claim
from ..checking.evidence import Record, Run
from ..checking.memory import file_stem, folder_of, remember
from ..checking.settings import Settings
from ..errors import InputError
from ..formats.efg_writer import efg_text
from ..games import Game
from .json_output import json_text, run_data
from .markdown import REPORT, linked_pictures, report_files
from .pages.report import HTML_REPORT, run_html

RESULTS = "results.json"


def report_outputs(folder: Path, *, force: bool = False, force_option: str = "--force") -> Outputs:
    """Refuses at once if the reports could not be written after the run."""
    outputs = Outputs(folder, "check", force=force, force_option=force_option)
    outputs.allow(HTML_REPORT, RESULTS)
    # One that git has brought in is likely to be just what this run writes.
    if not looks_written_by("check", folder / REPORT):
        outputs.allow(REPORT)
    return outputs


def write_reports(outputs: Outputs, run: Run) -> None:
    files = report_files(run.records)
    files |= {HTML_REPORT: run_html(run), RESULTS: json_text(run_data(run)) + "\n"}
    for record in run.records:
        if record.counterexample:
            files |= _game_files(f"games/{file_stem(record.id)}", record.counterexample.case)
    # Only pictures that the last report linked to can be its own.
    linked: set[str] = set()
    with suppress(OSError, UnicodeError):
        linked = linked_pictures((outputs.folder / REPORT).read_text(encoding="utf-8"))
    outputs.write(files)
    outputs.remove(linked - set(files))


def _game_files(stem: str, case: object) -> dict[str, str]:
    """Each game in the case, as a file that `gamecheck solve` reads."""
    values = (
        {f".{name}": value for name, value in case.items()}
        if isinstance(case, dict)
        else {"": case}
    )
    return {f"{stem}{name}.efg": efg_text(x) for name, x in values.items() if isinstance(x, Game)}


def keep_counterexample(claim: Claim, record: Record, settings: Settings) -> str:
    """Keeps the counterexample to a user's claim for the next run, and says where."""
    found = record.counterexample
    if not claim.file or found is None:
        return ""
    method = next(e.method for e in record.evidence if e.finding.counterexample is found)
    try:
        remember(claim, method, found, settings)
        games = _game_files(method, found.case)
        for name, text in games.items():
            write_whole(folder_of(claim) / name, text)
    except InputError as error:
        return f"It could not be saved. {error}"
    return "\n".join(f"Saved as: {folder_of(claim) / name}" for name in games)
