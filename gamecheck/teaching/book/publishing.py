"""The pages as files: a site to open from disk, and a handout."""

from collections.abc import Sequence
from importlib.resources import files

from ..._runtime.outputs import Outputs
from ...reporting.pages import (
    blocks_html,
    blocks_typst,
    compiled,
    stylesheet,
    templates,
    typst_preamble,
    typst_string,
)
from ...reporting.pages.blocks import Widget, anchors, walk
from .contents import Page, contents_table, opening

HANDOUT = "book.pdf"


def _resource(folder: str, name: str) -> str:
    return (files(__package__) / folder / name).read_text(encoding="utf-8")


def site_files(pages: Sequence[Page], *, with_handout: bool = False) -> dict[str, str]:
    places = {name: page.file for page in pages for name in (page.name, *anchors(page.blocks))}
    template = templates(__package__).get_template("page.html")
    site = {
        "book.css": str(stylesheet()) + _resource("assets", "book.css"),
        "play.js": _resource("assets", "play.js"),
    }
    for place, page in enumerate(pages):
        blocks = [*opening(page), *page.blocks, *([] if place else contents_table(pages))]
        site[page.file] = template.render(
            title=f"{page.title} · {pages[0].title}" if place else page.title,
            body=blocks_html(blocks, places),
            pages=pages,
            place=place,
            handout=HANDOUT * with_handout,
            scripted=any(isinstance(block, Widget) for block in walk(blocks)),
        )
    return site


def handout_pdf(pages: Sequence[Page]) -> bytes:
    front, *chapters = pages
    body = [*front.blocks, *(b for page in chapters for b in (*opening(page), *page.blocks))]
    names = (
        f"#let title = {typst_string(front.title)}\n#let subtitle = {typst_string(front.summary)}"
    )
    handout = _resource("templates", "handout.typ")
    return compiled("\n".join([typst_preamble(front.title), names, handout, blocks_typst(body)]))


def write_book(outputs: Outputs, pages: Sequence[Page], *, pdf: bool = False) -> None:
    handout = {HANDOUT: handout_pdf(pages)} if pdf else {}
    outputs.write({**site_files(pages, with_handout=pdf), **handout})
