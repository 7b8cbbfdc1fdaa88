"""PDFs, and PNGs of pictures, by the `typst` package."""

from importlib.resources import files
from typing import Literal

from ...extras import require
from ..pictures import printable

_PIXELS_PER_INCH = 300


def typst_string(text: str) -> str:
    """A string literal. In markup, put `#` before it."""
    lines = (printable(line).replace("\\", "\\\\").replace('"', '\\"') for line in text.split("\n"))
    return '"' + "\\n".join(lines) + '"'


def typst_preamble(title: str) -> str:
    """The house style, and the functions that `blocks_typst` calls."""
    style = (files(__package__) / "templates" / "style.typ").read_text(encoding="utf-8")
    return f"#set document(title: {typst_string(title)}, date: none)\n{style}\n"


def compiled(
    source: str, to: Literal["pdf", "png"] = "pdf", *, system_fonts: bool = False
) -> bytes:
    """With only Typst's built-in fonts, every machine sets the same pages."""
    require("pdf", f"a {to.upper()}")
    import typst

    content: bytes = typst.compile(
        source.encode(), format=to, ppi=_PIXELS_PER_INCH, ignore_system_fonts=not system_fonts
    )
    return content
