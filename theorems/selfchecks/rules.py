"""Which numbers and codes make a game on heaps."""

import re
from fractions import Fraction
from functools import partial

from gamecheck import Fails, Lists, claim
from gamecheck.checking.answers import Answer
from gamecheck.checking.refusals import accepted, numbers_in, refusal
from gamecheck.games import moore, nim_sum, subtraction, wythoff
from gamecheck.games.heaps import octal_digits

from .trees import FEW

POINT = 9


@claim("rules.amounts", over=Lists((-2, 0, 1, 3), up_to=(3, 3, 5), sampled_length=5), samples=FEW)
def amounts(numbers: tuple[int, ...]) -> Answer:
    """Taking some amounts from a heap gives a game that has a move and always ends exactly when
    there is an amount and the least is positive. Each move then leaves less.

    Proof. An amount of 0 or less can be taken for ever. Positive amounts lower a natural number,
    and any of them can be taken from a heap of its own size.

    The solver must refuse other amounts, and likewise Moore's Nim on no heaps, the nim-sum of a
    negative number, and Wythoff's game on other than two heaps. A refusal must name the number.
    """
    least = min(numbers, default=0)
    for attempt, valid, culprits in (
        (partial(subtraction, numbers), least > 0, sorted(numbers)[:1]),
        (partial(moore, least), least > 0, [least]),
        (partial(nim_sum, *numbers), least >= 0, [least]),
        (partial(list, wythoff((1,) * len(numbers))), len(numbers) == 2, [len(numbers)]),
    ):
        why = refusal(attempt)
        if (why is None) != valid:
            return Fails(f"The solver {'refuses' if valid else 'accepts'} them, against the rule.")
        if not valid and not set(culprits) <= set(numbers_in(why)):
            return Fails(f"{why!r} does not name {culprits[0]}.")
    if least <= 0:
        return True
    heap = max(numbers)
    return {heap - left for (left,) in subtraction(numbers)((heap,))} == set(numbers)


def octal_value(code: str) -> Fraction | None:
    whole, _, places = code.partition(".")
    if len(whole) > 1 or not set(whole + places) <= set("01234567"):
        return None
    return Fraction(int(whole + places or "0", 8), 8 ** len(places))


@claim("rules.octal-codes", over=Lists((0, 4, 7, 8, POINT), sampled_length=5), samples=FEW)
def octal_codes(symbols: tuple[int, ...]) -> Answer:
    """An octal game depends only on the number that its code spells in base 8, so .7, 0.7 and 0.70
    are one game. It has a move, and none that changes nothing, exactly when that number is positive
    and its whole part is 0 or 4.

    Proof. A terminating expansion is unique apart from zeros at its ends, and a 0 allows no move.
    In the units place nothing is taken, so the bits 1 and 2 would leave the heap as it is.

    The solver reads each list as a code, with 9 for the point. It must refuse what is no such game,
    quote it, and offer a code that is one.
    """
    code = "".join(map(str, symbols)).replace(str(POINT), ".")
    value = octal_value(code)
    if value and int(value) in (0, 4):
        digits = []
        while value:
            digits.append(int(value))
            value = value % 1 * 8
        return list(octal_digits(code)) == digits or Fails(f"{code} has the digits {digits}.")
    why = refusal(partial(octal_digits, code)) or ""
    offered = re.findall(r"\d\.\d+", why.replace(repr(code), ""))
    helpful = repr(code) in why and any(accepted(partial(octal_digits, c)) for c in offered)
    return helpful or Fails(f"{code!r} is not refused with a code to use instead.")
