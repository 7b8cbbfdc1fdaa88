"""Pages in one look: a list of blocks becomes HTML, or Typst and then a PDF."""

from .html import blocks_html, page_html, stylesheet, templates
from .pdf import compiled, require_typst, typst_preamble, typst_string, write_compiled
from .typesetting import blocks_typst, picture_typst

__all__ = [
    "blocks_html",
    "blocks_typst",
    "compiled",
    "page_html",
    "picture_typst",
    "require_typst",
    "stylesheet",
    "templates",
    "typst_preamble",
    "typst_string",
    "write_compiled",
]
