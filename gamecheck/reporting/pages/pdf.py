"""PDFs, by the `typst` package. Its fonts are built in, so every machine sets the same pages."""

from collections.abc import Mapping
from importlib.resources import files as package_files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ...errors import InputError
from ..pictures import printable


def require_typst() -> None:
    if find_spec("typst") is None:
        raise InputError(
            "a PDF needs the typst package. Install it with: python -m pip install typst"
        )


def typst_string(text: str) -> str:
    """A string literal. In markup, put `#` before it."""
    lines = (printable(line).replace("\\", "\\\\").replace('"', '\\"') for line in text.split("\n"))
    return '"' + "\\n".join(lines) + '"'


def typst_preamble(title: str) -> str:
    """The house style, and the functions that `blocks_typst` calls."""
    style = (package_files(__package__) / "templates" / "style.typ").read_text(encoding="utf-8")
    return f"#set document(title: {typst_string(title)}, date: none)\n{style}\n"


def pdf_bytes(typst_source: str, files: Mapping[str, str | bytes] | None = None) -> bytes:
    """The source can read `files`, by their relative names, and nothing else."""
    require_typst()
    import typst

    with TemporaryDirectory() as folder:
        for name, content in {**(files or {}), "main.typ": typst_source}.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        pdf: bytes = typst.compile(
            str(Path(folder, "main.typ")), root=folder, ignore_system_fonts=True
        )
        return pdf


def write_pdf(path: Path, pdf: bytes) -> None:
    try:
        path.write_bytes(pdf)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None
