"""Writes a picture in the format that its file's name asks for."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from .._runtime.extras import require
from .._runtime.outputs import Outputs
from ..errors import InputError

if TYPE_CHECKING:
    from ..reporting.drawing.scene import Scene

_EXTENSIONS = (".svg", ".pdf", ".png", ".tikz", ".tex")
_LARGEST_PNG_AREA = 8_000_000


def check_destination(file: str, out: Path | None) -> None:
    from ..games.words import listed

    if out is None:
        return
    try:
        is_input = out.samefile(file)
    except OSError:
        is_input = False
    if is_input:
        raise InputError(f"{out} is the input, and is never overwritten. Example: -o picture.svg")
    if out.suffix.lower() not in _EXTENSIONS:
        endings = listed(_EXTENSIONS, "or")
        raise InputError(f"{out}: the name must end in {endings}. Example: -o game.svg")
    if out.suffix.lower() in (".pdf", ".png"):
        require("pdf", f"drawing to {out.suffix}")


def write_picture(scene: "Scene", out: Path, command: str, *, force: bool) -> None:
    from ..reporting.drawing.svg import scene_svg
    from ..reporting.drawing.tikz import beyond_pdflatex, scene_tikz, standalone

    suffix, outputs = out.suffix.lower(), Outputs.beside(out, command, force=force)
    if suffix == ".svg":
        outputs.write({out.name: scene_svg(scene)})
    elif suffix in (".pdf", ".png"):
        outputs.write({out.name: _typeset(scene, out)})
    else:
        tikz = scene_tikz(scene)
        outputs.write({out.name: standalone(tikz) if suffix == ".tex" else tikz})
        if unusual := beyond_pdflatex(tikz):
            notice(
                f"Labels hold characters such as {' '.join(unusual[:3])}."
                " Use LuaLaTeX or XeLaTeX, with a font that has them."
            )
    notice(f"Wrote {out}")


def _typeset(scene: "Scene", out: Path) -> bytes:
    from ..reporting.drawing.svg import scene_svg
    from ..reporting.pages import compiled, picture_typst
    from ..reporting.pages.pdf import picture_png

    source, box = picture_typst(scene_svg(scene)), scene.box
    if out.suffix.lower() == ".pdf":
        return compiled(source, system_fonts=True)
    area = (box.right - box.left) * (box.bottom - box.top)
    if area > _LARGEST_PNG_AREA:
        raise InputError(f"{out}: the picture is too large for a PNG. Write .pdf or .svg instead")
    return picture_png(source, area)


def notice(text: str) -> None:
    from ..reporting.pictures import printable

    print(printable(text), file=sys.stderr)
