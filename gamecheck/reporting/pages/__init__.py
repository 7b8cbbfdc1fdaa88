"""Pages in one look: a list of blocks becomes HTML, or Typst and then a PDF."""

from .html import blocks_html, page_html, stylesheet, templates
from .pdf import pdf_bytes, require_typst, typst_preamble, typst_string
from .typesetting import blocks_typst

__all__ = [
    "blocks_html",
    "blocks_typst",
    "page_html",
    "pdf_bytes",
    "require_typst",
    "stylesheet",
    "templates",
    "typst_preamble",
    "typst_string",
]
