"""One formula, as MathML and as Typst's mathematics."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Literal

from .blocks import Math
from .pdf import typst_string

_FORMAL = re.compile(r"[^\W\d][\w']*(?:\.[^\W\d][\w']*)*|\d+|:=|//|\. |\S")
_CONVENTIONAL = re.compile(r'"[^"]*"|[^\W\d_]+|\d+|:=|\S')
_KEYWORDS = {"if", "then", "else", "mod", "div", "any", "function", "Suppose", "Then"}
_SPACED = {*"=≠<>≤≥→↔⇒⇔↦∧∨+−·×⊕∈|%", ":=", "//"}
_BREAK_AFTER = {*"=≠<>≤≥→↔⇒⇔∧∨+⊕|,;:", ":=", ". "}
_BEFORE_A_SIGN = {*_SPACED, *"([,"}


@dataclass(frozen=True)
class _Atom:
    kind: Literal["name", "number", "sign", "words", "^", "_", "frac"]
    text: str = ""
    parts: tuple[tuple["_Atom", ...], ...] = ()


def _parse(math: Math) -> tuple[_Atom, ...]:
    if math.formal:
        return tuple(map(_atom, _FORMAL.findall(math.source)))
    return _group(iter(_CONVENTIONAL.findall(math.source)))


def _atom(token: str) -> _Atom:
    if token in _KEYWORDS or (token[0] == '"' and len(token) > 1):
        return _Atom("words", token.strip('"'))
    if token.isdigit():
        return _Atom("number", token)
    return _Atom("name" if token[0].isalpha() or len(token.strip("_")) > 2 else "sign", token)


def _group(tokens: Iterator[str]) -> tuple[_Atom, ...]:
    """Up to the brace that closes it. `‹` and `›` stand for the braces of a set."""

    def argument() -> tuple[_Atom, ...]:
        token = next(tokens)
        return _group(tokens) if token == "{" else (_atom(token),)

    atoms: list[_Atom] = []
    for token in tokens:
        if token == "}":
            break
        if token in ("^", "_"):
            atoms.append(_Atom("^" if token == "^" else "_", parts=((atoms.pop(),), argument())))
        elif token == "frac":
            atoms.append(_Atom("frac", parts=(argument(), argument())))
        else:
            atoms.append(_atom({"‹": "{", "›": "}"}.get(token, token)))
    return tuple(atoms)


def mathml(math: Math) -> str:
    """Browsers do not break a line inside `<math>`, so a formula is a run of short ones."""
    pieces: list[list[_Atom]] = [[]]
    for atom in _parse(math):
        pieces[-1].append(atom)
        if atom.kind == "words" or (atom.kind == "sign" and atom.text in _BREAK_AFTER):
            pieces.append([])
    return "<wbr>".join(
        f"<math>{_elements(tuple(piece), first=place == 0)}</math>"
        for place, piece in enumerate(pieces)
        if piece
    )


def _elements(atoms: tuple[_Atom, ...], first: bool = False) -> str:
    written = []
    for place, atom in enumerate(atoms):
        text = escape(atom.text.strip())
        match atom.kind:
            case "name":
                written.append(f"<mi>{text}</mi>")
            case "number":
                written.append(f"<mn>{text}</mn>")
            case "words":
                flush = atoms[place - 1].text in ("(", ":=") if place else first
                written.append(f"<mtext>{'' if flush else '&nbsp;'}{text}&nbsp;</mtext>")
            case "sign":
                unary = atom.text == "−" and (not place or atoms[place - 1].text in _BEFORE_A_SIGN)
                written.append(f"<mo{_spacing(atom.text, unary)}>{text}</mo>")
            case _:
                tag = {"^": "msup", "_": "msub", "frac": "mfrac"}[atom.kind]
                rows = "".join(f"<mrow>{_elements(part)}</mrow>" for part in atom.parts)
                written.append(f"<{tag}>{rows}</{tag}>")
    return "".join(written)


def _spacing(sign: str, unary: bool) -> str:
    """Spelt out, because a sign at the end of a piece would otherwise be read as a postfix."""
    if sign in _SPACED and not unary:
        return ' lspace=".25em" rspace=".25em"'
    if sign in (",", ";", ":", ". "):
        return f' lspace="0" rspace="{".2em" if sign in ",:" else ".45em"}"'
    return ' stretchy="false"' if sign in "()[]{}⌊⌋⌈⌉∑∏" else ' lspace="0" rspace="0"'


def typst_math(math: Math) -> str:
    return f"${_typst(_parse(math))}$"


def _typst(atoms: tuple[_Atom, ...]) -> str:
    """Typst would keep a space between a long name and its bracket."""
    gaps = ("" if atom.kind == "sign" and atom.text in "([])" else " " for atom in atoms)
    return "".join(gap + _typst_atom(atom) for gap, atom in zip(gaps, atoms, strict=True)).strip()


def _typst_atom(atom: _Atom) -> str:
    text = atom.text
    match atom.kind:
        case "name":
            return text if len(text) == 1 else f'class("normal", #box({typst_string(text)}))'
        case "number":
            return text
        case "words":
            return f"med {typst_string(text)} med"
        case "sign":
            named = {
                ":=": ":=",
                "//": 'class("binary", slash.double)',
                ". ": ". med",
                "|": "divides",
            }
            named |= {":": 'class("punctuation", colon)', ",": "comma", ";": "semi med", "·": "dot"}
            return named.get(text) or ("\\" + text if text.isascii() else text)
        case "frac":
            return f"frac({_typst(atom.parts[0])}, {_typst(atom.parts[1])})"
        case _:
            corner = "t" if atom.kind == "^" else "b"
            return f"attach({_typst(atom.parts[0])}, {corner}: {_typst(atom.parts[1])})"
