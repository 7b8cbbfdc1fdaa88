"""HTML, from Jinja templates that escape everything they are given."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..pictures import printable
from .blocks import Block, anchors, inlines
from .mathematics import mathml


@cache
def templates(*packages: str) -> Environment:
    """Those in each package's `templates` folder, which can extend `base.html`."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, __package__)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["stylesheet"] = stylesheet
    environment.filters |= {
        "inlines": inlines,
        "kind": lambda value: "str" if isinstance(value, str) else type(value).__name__,
        "mathml": lambda math: Markup(mathml(math)),
        "printable": lambda text: "\n".join(map(printable, text.split("\n"))),
        "width": svg_width,
    }
    return environment


def svg_width(svg: str) -> int:
    found = re.search(r'width="(\d+)', svg)
    return int(found[1]) if found else 0


@cache
def stylesheet() -> Markup:
    return Markup((files(__package__) / "templates" / "style.css").read_text(encoding="utf-8"))


def blocks_html(blocks: Sequence[Block], places: Mapping[str, str] | None = None) -> Markup:
    """`places` names the file that holds each anchor outside these blocks."""
    here = dict.fromkeys(anchors(blocks), "")
    template = templates().get_template("blocks.html")
    return Markup(template.render(blocks=blocks, places={**(places or {}), **here}))


def page_html(title: str, blocks: Sequence[Block]) -> str:
    """One file that needs no other."""
    return templates().get_template("base.html").render(title=title, body=blocks_html(blocks))
