"""`gamecheck convert`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from .._runtime.outputs import Outputs
from ..errors import InputError
from .common import ForceOption, JsonOption, RescaleOption
from .game_input import GAME_HELP, SetOption, file_of, tree_named


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help=GAME_HELP)],
    target: Annotated[
        Path,
        typer.Argument(
            metavar="OUT",
            help="An .efg, .yaml or .json file for the tree, or .nfg or .csv for the strategic"
            " form; - is standard output.",
        ),
    ],
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="efg, yaml, json, nfg or csv. Default: OUT's ending."),
    ] = None,
    settings: SetOption = None,
    rescale: RescaleOption = False,
    reduced: Annotated[
        bool, typer.Option("--reduced", help="Use reduced strategies in .nfg and CSV.")
    ] = False,
    strategy_names: Annotated[
        bool,
        typer.Option(
            "--strategy-names", help="Name the strategies in .nfg. OpenSpiel cannot read them."
        ),
    ] = False,
    ascii_only: Annotated[
        bool, typer.Option("--ascii", help="Write .efg and .nfg labels in ASCII, for Gambit 16.")
    ] = False,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Write a game in another format.

    Example: gamecheck convert examples/market-entry.yaml market-entry.efg
    """
    from ..formats.text import STANDARD_STREAM, Remarks
    from ..formats.writing import format_named, game_text
    from ..games.words import counted, listed

    to_stream = str(target) == STANDARD_STREAM
    if not (to or target.suffix):
        raise InputError(f"{target}: no format is named; end OUT in one, or add --to yaml")
    format = format_named(to or target.suffix)
    for flag, given, formats in (
        ("--reduced", reduced, ("nfg", "csv")),
        ("--strategy-names", strategy_names, ("nfg",)),
        ("--ascii", ascii_only, ("efg", "nfg")),
    ):
        if given and format not in formats:
            raise InputError(f"{flag} is for {listed(formats)} output, not {format}")
    if to_stream and json:
        raise InputError("--json needs standard output for itself, so name a file for OUT")
    if not to_stream:
        _require_another_file(Path(file_of(str(source))), target)

    remarks = Remarks()
    game = tree_named(str(source), settings, rescale, remarks)
    text = game_text(
        game,
        format,
        reduced=reduced,
        strategy_names=strategy_names,
        ascii_only=ascii_only,
        remarks=remarks,
    )
    if to_stream:
        sys.stdout.buffer.write(text.encode())
    else:
        job = " ".join([os.path.realpath(source), *sorted(settings or ())])
        Outputs.beside(target, "convert", job, force=force).write({target.name: text})

    left_out = sorted(remarks.left_out)
    if left_out:
        remarks.note_once(f"Left out, as a game does not hold them: {listed(left_out)}.")
    remarks.print_notices()
    if json:
        from ..reporting.json_output import json_text

        facts = {"file": str(target), "format": format.value, "nodes": len(game.nodes)}
        print(json_text({**facts, "left_out": left_out}))
    elif not to_stream:
        from ..reporting.pictures import printable

        what = (
            "the strategic form" if format in ("nfg", "csv") else counted(len(game.nodes), "node")
        )
        print(f"Wrote {what} to {printable(str(target))}", file=sys.stderr)


def _require_another_file(source: Path, target: Path) -> None:
    """Links and redirection can give the input other names."""
    try:
        # Writing makes missing folders, after which `new/../game.efg` is the input too.
        written = Path(os.path.realpath(target)).stat()
        read = os.fstat(sys.stdin.fileno()) if str(source) == "-" else source.stat()
    except (OSError, ValueError, AttributeError):
        return
    if os.path.samestat(read, written):
        raise InputError(f"{target} is the input, which is never overwritten; choose another name")
    if not target.is_file():
        raise InputError(f"{target} is not an ordinary file; name a file, or - for standard output")
