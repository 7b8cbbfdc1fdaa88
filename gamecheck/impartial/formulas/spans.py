"""The least and greatest values that an integer term can take."""

from collections.abc import Callable
from math import inf, isqrt

from ...logic.kernel import INT, Term, subterms
from ...logic.vocabulary import short

Span = tuple[float, float]
"""Each end is an integer, or infinite."""


def spans(term: Term, largest: Callable[[Term], float] = lambda _: inf) -> dict[Term, Span]:
    """For each integer subterm. A span holds wherever the operations under it are defined."""
    found: dict[Term, Span] = {}
    for part in subterms(term):
        if part.sort != INT:
            continue
        if part.kind == "variable":
            found[part] = 0, largest(part)
        elif part.kind == "literal":
            found[part] = int(part.name), int(part.name)
        else:
            found[part] = _span(
                short(part.name), [found[x] for x in part.arguments if x in found] or [(-inf, inf)]
            )
    return found


def _span(operation: str, arguments: list[Span]) -> Span:
    (low, high), (other_low, other_high) = arguments[0], arguments[-1]
    match operation:
        case "ite":
            return min(low, other_low), max(high, other_high)
        case "+":
            return _plus(low, other_low), _plus(high, other_high)
        case "-":
            return _plus(low, -other_high), _plus(high, -other_low)
        case "*":
            corners = [_times(x, y) for x in (low, high) for y in (other_low, other_high)]
            return min(corners), max(corners)
        case "div" if other_low == other_high > 0:
            return _over(low, other_low), _over(high, other_low)
        case "div":
            most = max(abs(low), abs(high))
            return (0 if min(low, other_low) >= 0 else -most), most
        case "mod":
            return 0, max(abs(other_low), abs(other_high), 1) - 1
        case "xor" | "bit_or" | "bit_and":
            most = max(high, other_high, 0)
            return 0, inf if most == inf else (1 << int(most).bit_length()) - 1
        case "isqrt":
            return 0, inf if high == inf else isqrt(max(int(high), 0))
    return -inf, inf


# Python's own arithmetic overflows where a long integer meets an infinity.


def _plus(x: float, y: float) -> float:
    return x if abs(x) == inf else y if abs(y) == inf else x + y


def _times(x: float, y: float) -> float:
    if x == 0 or y == 0:
        return 0
    if inf in (abs(x), abs(y)):
        return inf if (x > 0) == (y > 0) else -inf
    return x * y


def _over(x: float, divisor: float) -> float:
    return x if abs(x) == inf else x // divisor
