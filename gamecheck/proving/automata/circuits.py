"""Tables as formulas about truth values, which a solver goes through far faster than numbers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from ...logic import Bool, datatype
from ...logic.kernel import BOOL, Sort, Term, builtin, literal, variable
from ...logic.vocabulary import KERNEL
from ..reading.terms import FALSE, TRUE, both, either, negation
from .tables import digits_of


@cache
def register(size: int) -> Sort:
    """A record of so many truth values."""
    return datatype(f"Bits{size}", bits={f"b{place}": Bool for place in range(size)}).inner


def packed(bits: Sequence[Term]) -> Term:
    return KERNEL.constructors[register(len(bits)).name][0].make(*bits)


def bits_of(record: Term) -> list[Term]:
    return [field(record) for field in KERNEL.constructors[record.sort.name][0].fields]


def coded(code: int, size: int) -> Term:
    return packed([literal(bool(digit)) for digit in digits_of(code, size)])


def spells(bits: Sequence[Term], code: int) -> Term:
    pairs = zip(bits, digits_of(code, len(bits)), strict=True)
    return both(*(bit if digit else negation(bit) for bit, digit in pairs))


def truth_values(stem: str, count: int) -> list[Term]:
    return [variable(f"{stem}{n}", BOOL) for n in range(count)]


def looked_up(
    bits: Sequence[Term], table: Mapping[int, Term], otherwise: Term | None = None
) -> Term:
    """The entry for the code that the bits spell. Where there is none, `otherwise` or anything."""

    def among(codes: Sequence[int], place: int) -> Term | None:
        if not codes or place == len(bits):
            return table[codes[0]] if codes else otherwise
        mask = 1 << (len(bits) - 1 - place)
        high = among([code for code in codes if code & mask], place + 1)
        low = among([code for code in codes if not code & mask], place + 1)
        return _branch(bits[place], high, low) if high and low else high or low

    return among(list(table), 0) or FALSE


def is_among(bits: Sequence[Term], codes: Iterable[int]) -> Term:
    return looked_up(bits, dict.fromkeys(codes, TRUE), FALSE)


def record_for(bits: Sequence[Term], table: Mapping[int, int], size: int) -> Term:
    columns = (
        {key: TRUE if code >> place & 1 else FALSE for key, code in table.items()}
        for place in reversed(range(size))
    )
    return packed([looked_up(bits, column) for column in columns])


def _branch(bit: Term, high: Term, low: Term) -> Term:
    if high is low:
        return high
    if high in (TRUE, FALSE):
        return either(bit, low) if high is TRUE else both(negation(bit), low)
    if low in (TRUE, FALSE):
        return either(negation(bit), high) if low is TRUE else both(bit, high)
    return builtin("ite", bit, high, low)
