"""Tells the answer from the reasons and remarks around it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from ....errors import InputError
from ....impartial.typed_numbers import quoted
from .tokens import WORDS, Token, kinds_in, rewritten, with_neighbours

Role = Literal["plain", "unclear", "remark", "reason", "denied", "unsure"]

_LINKS = frozenset({",", ";", ":", "and", "or", "→", "!"})
_PROSE = WORDS | {"ann", "bob", "if"}
_REMARKS = frozenset({"topic", "courtesy", "sound", "nimsum", "unsure"})
_MAKES_AN_ASIDE = _REMARKS | {"because", "so", "unknown", "fault", "denial"}
_OPENERS = frozenset({"because", "so", "but", "dash", "denial"})
_WORDS_OF_A_PLAIN_DENIAL = 2


class Clause(NamedTuple):
    """An `aside` follows a word such as `so`, or stands in brackets, and need not be an answer."""

    tokens: list[Token]
    role: Role
    aside: bool

    @property
    def is_said(self) -> bool:
        return self.role in ("plain", "unclear", "remark")

    def has(self, *kinds: str) -> bool:
        return not kinds_in(self.tokens).isdisjoint(kinds)


def clauses_of(tokens: Sequence[Token], openers: Collection[str] = ()) -> list[Clause]:
    """`openers` are further kinds of token that start a clause in this kind of answer."""
    found = list(_clauses(_with_dashes(tokens), _OPENERS | set(openers), False))
    for clause in found:
        doubts = (token.text for token in clause.tokens if token.kind == "doubt")
        if clause.is_said and clause.has("number", "letters") and (word := next(doubts, "")):
            raise InputError(f"{quoted(word)} leaves the answer in doubt")
    return found


def with_denials(tokens: Sequence[Token]) -> list[Token]:
    """`not` straight before a value starts a clause that is no part of the answer."""
    return rewritten(
        tokens, "!number/letters/) ≠ => $1 not", "not (/number/letters/step/ordinal => denial $2"
    )


def with_rejections(clause: Clause) -> Clause:
    """An item of a list is rejected by `(1, 2) does not work`, and perhaps by a longer sentence."""
    if not clause.is_said or not clause.has("number") or not clause.has("not", "fault", "unsure"):
        return clause
    kinds = [token.kind for token in reversed(clause.tokens)]
    after = takewhile(lambda kind: kind not in ("not", "fault", "number", ")"), kinds)
    end = len(list(after))
    is_plain = end <= _WORDS_OF_A_PLAIN_DENIAL and kinds[end] in ("not", "fault")
    return clause._replace(role="denied" if is_plain else "unsure")


def runs_in(tokens: Sequence[Token]) -> list[list[Token]]:
    """The stretches of mathematics between the words."""
    is_prose = {*_PROSE, *_OPENERS, "with", "after", "gives", "is", "in", "to", "from", "not"}
    groups = groupby(tokens, lambda token: token.kind in is_prose)
    return [list(run) for in_words, run in groups if not in_words]


def joined(clauses: Iterable[Clause]) -> list[Token]:
    return [token for clause in clauses for token in [Token("gap"), *clause.tokens]]


def _with_dashes(tokens: Sequence[Token]) -> list[Token]:
    return [
        token.as_a("dash") if token.kind == "-" and {before.kind, after.kind} & _PROSE else token
        for before, token, after in with_neighbours(tokens)
    ]


def _clauses(tokens: Sequence[Token], openers: Collection[str], aside: bool) -> Iterator[Clause]:
    outer, asides = _without_asides(tokens)
    in_reason = is_leading = False
    nothing_said = True
    for number, piece in enumerate(_pieces(outer, openers)):
        first = piece[0].kind
        if first in (";", "so") or (is_leading and first in (",", ":")):
            in_reason = False
        if first == "because" and not in_reason:
            in_reason, is_leading = True, nothing_said
        nothing_said = kinds_in(piece) == {";"}
        role = "reason" if in_reason else _role(piece)
        if in_reason and _role(piece) == "plain" and "also" in (x.text.lower() for x in piece[:2]):
            role = "unsure"
        yield Clause(piece, role, aside or (bool(number) and first in {*openers, ":", "→"}))
    for each in asides:
        yield from _clauses(each, openers, True)


def _role(tokens: Sequence[Token]) -> Role:
    kinds = kinds_in(tokens)
    if "denial" in kinds:
        return "denied"
    if kinds & _REMARKS:
        return "remark"
    return "unclear" if "unknown" in kinds else "plain"


def _without_asides(tokens: Sequence[Token]) -> tuple[list[Token], list[list[Token]]]:
    """Takes out the outermost brackets that hold prose."""
    outer: list[Token] = []
    asides: list[list[Token]] = []
    opened: list[int] = []
    for token in tokens:
        outer.append(token)
        if token.kind == "(":
            opened.append(len(outer) - 1)
        elif token.kind == ")" and opened:
            inside = outer[(start := opened.pop()) + 1 : -1]
            is_denied = "not" in kinds_in(inside) and not kinds_in(inside) & {"letters", "multiple"}
            if not opened and (is_denied or kinds_in(inside) & _MAKES_AN_ASIDE):
                asides.append(inside)
                del outer[start:]
    return outer, asides


def _pieces(tokens: Sequence[Token], openers: Collection[str]) -> Iterator[list[Token]]:
    """Cut before each opener, and at each link where prose starts or ends."""
    piece: list[Token] = []
    depth = 0
    for at, (before, token, after) in enumerate(with_neighbours(tokens)):
        ends_prose = before.kind in _PROSE or token.text in (".", ";")
        ahead = kinds_in(tokens[at + 1 : at + 4]) if token.kind in (";", ":") else {after.kind}
        is_a_cut = token.kind in _LINKS and (ends_prose or bool(ahead & (_PROSE | {"not"})))
        if piece and depth <= 0 and (token.kind in openers or is_a_cut):
            yield piece
            piece = []
        piece.append(token)
        depth += (token.kind == "(") - (token.kind == ")")
    if piece:
        yield piece
