"""The files that a run leaves."""

from contextlib import suppress
from pathlib import Path

from ..checking.claims import Claim
from ..checking.evidence import Record, Run
from ..checking.memory import file_stem, folder_of, remember
from ..checking.settings import Settings
from ..errors import InputError
from ..files import write_whole
from ..formats.efg_writer import efg_text
from ..games import Game
from .json_output import json_text, run_data
from .markdown import REPORT, linked_pictures, report_files
from .pages.report import HTML_REPORT, run_html


def write_reports(folder: Path, run: Run) -> None:
    files = report_files(run.records)
    _remove_old_pictures(folder, keep=set(files))
    for name, text in files.items():
        write_whole(folder / name, text)
    write_whole(folder / HTML_REPORT, run_html(run))
    write_whole(folder / "results.json", json_text(run_data(run)) + "\n")
    for record in run.records:
        if record.counterexample:
            save_games(folder / "games" / file_stem(record.id), record.counterexample.case)


def _remove_old_pictures(folder: Path, keep: set[str]) -> None:
    """Only those that the last report linked to, as anything else there is the user's."""
    with suppress(OSError, UnicodeError):
        for name in linked_pictures((folder / REPORT).read_text(encoding="utf-8")) - keep:
            (folder / name).unlink(missing_ok=True)


def save_games(stem: Path, case: object) -> list[Path]:
    """Each game in the case, as a file that `gamecheck solve` reads."""
    values = (
        {f".{name}": value for name, value in case.items()}
        if isinstance(case, dict)
        else {"": case}
    )
    games = {
        Path(f"{stem}{name}.efg"): game for name, game in values.items() if isinstance(game, Game)
    }
    for path, game in games.items():
        write_whole(path, efg_text(game))
    return list(games)


def keep_counterexample(claim: Claim, record: Record, settings: Settings) -> str:
    """Keeps the counterexample to a user's claim for the next run, and says where."""
    found = record.counterexample
    if not claim.file or found is None:
        return ""
    method = next(e.method for e in record.evidence if e.finding.counterexample is found)
    try:
        remember(claim, method, found, settings)
        paths = save_games(folder_of(claim) / method, found.case)
    except InputError as error:
        return f"It could not be saved. {error}"
    return "\n".join(f"Saved as: {path}" for path in paths)
