"""The mathematics of an answer as a tree, by the grammar in `assets/answer.lark`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, Transformer, UnexpectedInput

from ....errors import InputError
from ....games.numbers import MAX_DIGITS, number_text, parse_number
from ....impartial.typed_numbers import TOO_LARGE, quoted
from .tokens import (
    ENDS_A_VALUE,
    STARTS_A_VALUE,
    Token,
    rewritten,
    with_neighbours,
    without_words,
)

SEPARATORS = ("gap", ",", ";", "and", "where", "or")
"""Of several in a row, the last in this order counts."""
RELATIONS = "=/≡/≠/</≤/>/≥/∈/∉/|/→"

_DEEPEST = 60
_SETS = "integers/naturals/positives"
_STARTS, _ENDS = "/".join([*STARTS_A_VALUE, "-", "not"]), "/".join(ENDS_A_VALUE)
_SYNONYMS = (
    "ann/bob/!/leaf =>",
    f"is {RELATIONS}/in => $2",
    f"{_ENDS} is {_STARTS}/{_SETS} => $1 = $3",
    "is =>",
    f"{_ENDS}/not in (/{_SETS} => $1 ∈ $3",
    "in =>",
    "=/≡ not => ≠",
    "not =/≡ => ≠",
    "not ∈ => ∉",
    "= ≡/≠/∉ => $2",
    "gives => →",
    "but => and",
    "if/with/after => where",
    ":/so/dash => ;",
    f"!{_ENDS} from number to => $1 $3 $4",
)


class Term(NamedTuple):
    """`kind` is a rule of the grammar. `signs` are its digits, letters, or signs between parts."""

    kind: str
    parts: tuple["Term", ...] = ()
    signs: tuple[str, ...] = ()

    def within(self) -> Iterator["Term"]:
        yield self
        for part in self.parts:
            yield from part.within()

    def letters(self) -> set[str]:
        return {each.signs[0] for each in self.within() if each.kind == "letters"}

    def __str__(self) -> str:
        parts = list(map(str, self.parts))
        if self.kind == "group":
            return f"({', '.join(parts)})"
        if len(parts) < 2:
            return " ".join([*(self.signs or [self.kind]), *parts])
        links = self.signs or [{"remainder": "mod", "span": "to"}.get(self.kind, "from")]
        return parts[0] + "".join(f" {x} {y}" for x, y in zip(links, parts[1:], strict=True))


class _Terms(Transformer[Any, Term]):
    def start(self, children: list[Term]) -> Term:
        return children[0]._replace(kind="group")

    group = start

    def __default__(self, data: str, children: list[Any], meta: object) -> Any:
        if data.startswith("_"):
            return super().__default__(data, children, meta)  # type: ignore[no-untyped-call]
        parts = tuple(child for child in children if isinstance(child, Term))
        signs = (str(child).strip("'") for child in children if isinstance(child, str))
        return Term(str(data), parts, tuple(signs))


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("assets/answer.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", transformer=_Terms())


def parse(tokens: Sequence[Token], *, products: bool = False) -> Term:
    """A group of the answer's items. With `products`, `12k` and `3(2)` are multiplied out."""
    signs = _separated(rewritten(without_words(tokens), *_SYNONYMS), products)
    spelt = [
        {"number": token.text, "letters": f"'{token.text.lower()}'"}.get(token.kind, token.kind)
        for token in signs
    ]
    try:
        term = _parser().parse(" ".join(spelt))
    except UnexpectedInput as fault:
        if getattr(getattr(fault, "token", None), "type", "") != "$END":
            typed = signs[" ".join(spelt)[: fault.pos_in_stream].count(" ")].text
            raise InputError(f"{quoted(typed)} is not understood where it stands") from None
        is_open = spelt.count("(") > spelt.count(")")
        raise InputError("a bracket is not closed" if is_open else "it breaks off") from None
    assert isinstance(term, Term)
    level: Sequence[Term] = [term]
    for _ in range(_DEEPEST):
        level = [part for each in level for part in each.parts]
    if level:
        raise InputError(f"it is nested more than {_DEEPEST} deep")
    return term


def _separated(tokens: Sequence[Token], products: bool) -> list[Token]:
    """With exactly one separator or operator between each two values."""
    done: list[Token] = []
    waiting: list[Token] = []
    for _, token, after in with_neighbours(rewritten(tokens, "( mod number ) => modulo $3")):
        if token.kind in SEPARATORS:
            waiting.append(token)
            continue
        is_a_sign = token.kind == "-" and after.tight and not token.tight and not products
        starts = token.kind in {*STARTS_A_VALUE, *_SETS.split("/"), "not", "label"} or is_a_sign
        is_labelled = len(done) > 1 and done[-2].kind == "label"
        if done and done[-1].kind in {*ENDS_A_VALUE, *_SETS.split("/")} and not is_labelled:
            is_a_line_break = {each.text for each in waiting} == {"\n"} and not starts
            if waiting and token.kind not in (")", "mod", "modulo") and not is_a_line_break:
                done.append(max(waiting, key=lambda each: SEPARATORS.index(each.kind)))
            elif starts:
                is_a_factor = products and token.tight and token.kind != "…"
                done.append(Token("*" if is_a_factor else "gap", token.text))
        done.append(token)
        waiting = []
    return done


def items_of(term: Term) -> Iterator[Term]:
    """Without the brackets around them."""
    if term.kind != "group":
        yield term
    for part in term.parts if term.kind == "group" else ():
        yield from items_of(part)


def is_arithmetic(term: Term) -> bool:
    kinds = ("number", "operation", "negative")
    return all(
        each.kind in kinds or (each.kind == "group" and len(each.parts) == 1)
        for each in term.within()
    )


def value_of(term: Term) -> Fraction:
    match term:
        case Term("number", _, (digits,)):
            return parse_number(digits)
        case Term("group", (inner,)):
            return value_of(inner)
        case Term("negative", (inner,)):
            return -value_of(inner)
        case Term("operation", (left, right), (sign,)):
            value = _operation(sign, value_of(left), value_of(right))
            if max(abs(value.numerator), value.denominator) < TOO_LARGE:
                return value
            raise _too_large()
    raise InputError(f"{quoted(str(term))} is not a number")


def _operation(sign: str, left: Fraction, right: Fraction) -> Fraction:
    if sign in ("+", "-", "*"):
        return {"+": left + right, "-": left - right, "*": left * right}[sign]
    if sign == "xor":
        return Fraction(natural(left) ^ natural(right))
    if sign == "^":
        bits = max(abs(left.numerator), left.denominator).bit_length() - 1
        if bits * natural(right) > TOO_LARGE.bit_length():
            raise _too_large()
        return left ** natural(right)
    if not right:
        raise InputError("it divides by zero")
    return {"/": left / right, "//": Fraction(left // right), "%": left % right}[sign]


def natural(value: Fraction) -> int:
    if value < 0 or value.denominator != 1:
        raise InputError(f"{number_text(value)} is not a whole number")
    return int(value)


def _too_large() -> InputError:
    return InputError(f"a number is over the limit of {MAX_DIGITS:,} digits")
