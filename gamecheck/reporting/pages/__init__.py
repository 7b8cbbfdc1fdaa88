"""Pages in one look: a list of blocks becomes HTML, or Typst and then a PDF."""

from .html import blocks_html, page_html, stylesheet, templates
from .pdf import compiled, typst_preamble, typst_string
from .typesetting import blocks_typst, picture_typst

__all__ = [
    "blocks_html",
    "blocks_typst",
    "compiled",
    "page_html",
    "picture_typst",
    "stylesheet",
    "templates",
    "typst_preamble",
    "typst_string",
]
